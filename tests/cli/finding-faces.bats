#!/usr/bin/env bats
# Which faces of a photo get a box.
# shellcheck disable=SC2016,SC2154 # jq's variables; scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
}

# collage FILE SIZE [PERSON:WIDTH:DEGREES:+X+Y]...: a grey photo with each person's picture.
collage() {
  local layers=() layer person width degrees place
  for layer in "${@:3}"; do
    IFS=: read -r person width degrees place <<<"$layer"
    layers+=(\( "$SRCIRLS_TEST_ORL/$person/7.pgm" -resize "$width" -background gray22 -rotate "$degrees"
      +repage \) -geometry "$place" -composite)
  done
  convert -depth 8 -size "$2" xc:gray22 "${layers[@]}" "$1"
}

# names_in PHOTO [OPTION]...
names_in() {
  srcirls-gallery identify "$gallery" --json "$@" | jq -r '[.faces[].name | tostring] | sort | join(" ")'
}

@test "the faces of a panorama are named" {
  collage wide.pgm 12000x1000 s5:110:0:+2000+400 s6:110:0:+9000+400
  [[ $(names_in wide.pgm) == "s5 s6" ]]
}

@test "a large photo of small faces is searched more finely" {
  collage large.pgm 4800x3200 s5:64:0:+3000+400
  [[ $(names_in large.pgm) == s5 ]]
}

@test "a rolled head among upright ones is named" {
  collage group.pgm 800x500 s5:110:0:+40+100 s6:110:-45:+300+100 s10:110:0:+620+100
  [[ $(names_in group.pgm) == "s10 s5 s6" ]]
}

@test "--min-face leaves out smaller faces, and reaches ones that the default passes over" {
  collage pair.pgm 4000x3000 s5:900:0:+200+200 s6:44:0:+3000+400
  [[ $(names_in pair.pgm --min-face 200) == s5 ]]
  [[ $(names_in pair.pgm --min-face 28 | wc -w) == 2 ]]
}

@test "a clip on its side gives boxes in its stored pixels" {
  film plain.y4m 400x300 5 1 s5:110:x=40:y=60
  ffmpeg -v error -nostdin -i plain.y4m -vf transpose=clock -threads 1 turned.y4m
  srcirls-gallery identify "$gallery" turned.y4m --json | holds '.[0].faces | length == 1 and
    (.[0] | .name == "s5" and (.box | (.[0] + .[2] / 2 - 165 | fabs) < 15 and (.[1] + .[3] / 2 - 95 | fabs) < 15))'
}

@test "in crowds, 88% of faces from 32 pixels get a box, and 97% from 128" {
  need_data
  need_plain_build "the same code runs in shorter tests"
  crowds=$SRCIRLS_TEST_DATA/people/crowds
  srcirls-gallery identify "$gallery" "$crowds" --json | jq -sc --rawfile table "$crowds.tsv" '
    def shared($a; $b; $axis): [0, ([$a, $b] | (map(.[$axis] + .[$axis + 2]) | min) - (map(.[$axis]) | max))] | max;
    def meet($a; $b): (shared($a; $b; 0) * shared($a; $b; 1)) as $both |
      $both >= 0.3 * ($a[2] * $a[3] + $b[2] * $b[3] - $both);
    [$table | rtrimstr("\n") | split("\n")[1:][] | split("\t") | {file: .[0], box: (.[1:5] | map(tonumber))}] as $truth |
    [.[] | (.file | split("/") | last) as $file | .faces[] | {$file, box}] as $found |
    def among($others): . as $one | any($others[]; .file == $one.file and meet(.box; $one.box));
    def share($width): [$truth[] | select(.box[2] >= $width) | among($found)] | (map(select(.)) | length) / length;
    {from_32: share(32), from_128: share(128), false_boxes: ($found | map(select(among($truth) | not)) | length)}' >figures
  echo "# $(<figures)" >&3
  holds '.[0] | .from_32 >= 0.88 and .from_128 >= 0.97 and .false_boxes <= 16' <figures
}
