#!/usr/bin/env bats
# Naming in video with default settings, on the evaluation sets. Each test prints its figures.
# shellcheck disable=SC2154 # scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup() {
  need_data
  need_models
  need_plain_build "the same code runs in shorter tests"
  set -o pipefail
  cd "$BATS_FILE_TMPDIR" || return
  lfw=$SRCIRLS_TEST_DATA/lfw
  doorway=$SRCIRLS_TEST_DATA/video/doorway
  grid=$SRCIRLS_TEST_DATA/video/grid
}

@test "a look-alike does not inherit a name, at a cut or in the next still picture" {
  local pair resident stranger
  use_gallery lfw-92 "$lfw/enrol"
  for pair in Ariel_Sharon:Gore_Vidal Ariel_Sharon:Alfredo_di_Stefano Bill_Gates:Ben_Chandler; do
    resident=("$lfw/probe/${pair%:*}"/*) stranger=("$lfw/strangers/${pair#*:}"/*)
    cp "${resident[0]}" 0.jpg
    cp "${stranger[0]}" 1.jpg
    ffmpeg -v error -y -framerate 0.5 -start_number 0 -i %d.jpg -vf fps=25 -pix_fmt yuv420p cut.y4m
    recognise frames cut.y4m | holds 'any(.[49].faces[]; .name) and all(.[50:][].faces[]; .name == null)'
    srcirls-label "$gallery" cut.y4m --json | holds 'map(select(.name) | .end) == [2]'
    gst-launch-1.0 -q multifilesrc location=%d.jpg caps=image/jpeg,framerate=1/1 ! jpegdec ! srcirlsrec gallery="$gallery" \
      ! srcirlsenc ! fdsink | holds 'map(any(.faces[]; .name)) == [true, false]'
  done
}

score_doorway() {
  recognise frames "$2" | jq -s --rawfile truth "$doorway/faces.tsv" --arg enrolled "$(ls "$doorway/enrol")" \
    -f "$SRCIRLS_TEST_SOURCE/tests/support/doorway.jq" | report "$1"
}

# Passes if each named appearance on standard input lies within a second of that
# person's labelled frames, which start a little after a face does, and end before it.
while_in_view() {
  jq -r 'select(.name) | [.name, (.start * 30 | round), (.end * 30 | round)] | @tsv' |
    awk 'NR == FNR { if (!($2 in first)) first[$2] = $1; last[$2] = $1; next }
      $2 < first[$1] - 30 || $3 > last[$1] + 30 { print; wrong = 1 }
      END { exit wrong }' "$doorway/faces.tsv" -
}

@test "the doorway through srcirls-label" {
  use_gallery doorway "$doorway/enrol"
  appearances "$doorway/doorway.mp4" --cache cache >labelled.json
  while_in_view <labelled.json
  # shellcheck disable=SC2016 # jq's variables
  jq -s --rawfile truth "$doorway/faces.tsv" 'map(select(.name)) as $named | ($named | map(.name)) as $names
    | [$truth | split("\n")[1:-1][] | split("\t") | select(IN(.[1]; $names[]) and (.[4] | tonumber) >= 32)
      | . as [$frame, $name] | (($frame | tonumber) + 0.5) / 30 | . as $time
      | any($named[]; .name == $name and .start <= $time and $time < .end)]
    | {people: ($names | unique | length), appearances: ($named | length), named: ((map(select(.)) | length) / length)}' labelled.json |
    report labelled | holds '.[0] | .people == 12 and .appearances <= 15 and .named >= 0.97'
}

@test "the doorway" {
  use_gallery doorway "$doorway/enrol"
  score_doorway doorway "$doorway/doorway.mp4" | holds '.[0] | .frames == 706 and .people_named == 12 and .wrong_names == 0
    and .strangers_unknown >= 10 and .enrolled_unknown == 0 and .boxed >= 0.98 and .named >= 0.93 and .tracks_a_person <= 1.5'
}

@test "the doorway, with a frame every 1.3 s of a stated 30 a second" {
  use_gallery doorway "$doorway/enrol"
  spoil sparse.mp4 "$doorway/doorway.mp4" 'select=not(mod(n\,40))' -vsync vfr -x264-params force-cfr=1 -preset ultrafast
  score_doorway sparse sparse.mp4 | holds '.[0] | .people_named >= 10 and .wrong_names == 0'
  appearances sparse.mp4 | holds 'map(.name // empty) | unique | length >= 10'
}

@test "the doorway at a frame a second: labelling names whom the element names" {
  use_gallery doorway "$doorway/enrol"
  spoil one-fps.mp4 "$doorway/doorway.mp4" fps=1 -preset ultrafast
  recognise events one-fps.mp4 | holds 'map(.name // empty) | unique | length == 12'
  appearances one-fps.mp4 | holds 'map(.name // empty) | unique | length == 12'
}

# cut_out VIDEO DIR EVERY: saves each enrolled person's labelled face, with a margin,
# from every EVERYth frame in which it is 32 pixels or wider.
cut_out() {
  ffmpeg -v error -nostdin -i "$1" -pix_fmt gray -f rawvideo - |
    python3 "$SRCIRLS_TEST_SOURCE/tests/support/cut-out-doorway.py" "$doorway" "$2" "$3"
}

# spoiled_meets KIND SHARE FILTER [OPTION]...: that share of the enrolled faces carry
# their name, and nobody gets a wrong verdict.
spoiled_meets() {
  spoil "$1.mp4" "$doorway/doorway.mp4" "$3" -preset ultrafast -crf 16 "${@:4}"
  use_gallery doorway "$doorway/enrol"
  score_doorway "$1" "$1.mp4" | holds ".[0] | .named >= $2 and .wrong_names == 0 and .enrolled_unknown == 0"
}

# own_photos_are_safe KIND: a gallery cut from the spoiled video itself names nobody wrongly.
own_photos_are_safe() {
  cut_out "$1.mp4" "$1" 12
  use_gallery "$1" "$1"
  score_doorway "$1, own photos" "$1.mp4" | holds '.[0] | .wrong_names == 0 and .people_named > 0'
}

@test "the doorway at 5 frames a second" {
  spoiled_meets slow 0.83 framestep=6
}

@test "a dark doorway" {
  spoiled_meets dark 0.84 'lutyuv=y=16+(val-16)/4,noise=c0s=4:c0f=t'
  own_photos_are_safe dark
}

@test "a noisy doorway" {
  spoiled_meets noisy 0.87 noise=c0s=14:c0f=t
  own_photos_are_safe noisy
}

@test "a blurred doorway" {
  spoiled_meets blurred 0.52 gblur=sigma=2.5
  own_photos_are_safe blurred
}

@test "a heavily compressed doorway" {
  spoiled_meets compressed 0.40 null -crf 38
  own_photos_are_safe compressed
}

# names_enrolled FILE PEOPLE: the element and srcirls-label each name that many people, and nobody else.
names_enrolled() {
  use_gallery doorway "$doorway/enrol"
  score_doorway "$1" "$1" | holds ".[0] | .people_named >= $2 and .wrong_names == 0"
  appearances "$1" | tee "$1.json" | holds "map(.name // empty) | unique | length >= $2"
  while_in_view <"$1.json"
}

@test "worse still: the doorway very dark, very blurred, or compressed by a slower encoder" {
  spoil darker.mp4 "$doorway/doorway.mp4" 'lutyuv=y=16+(val-16)*0.25,noise=c0s=12:c0f=t' -preset veryfast -crf 27
  # Hardly anybody can be named here, so this only asks for no wrong verdict.
  use_gallery doorway "$doorway/enrol"
  score_doorway darker darker.mp4 | holds '.[0] | .boxed >= 0.7 and .wrong_names == 0 and .enrolled_unknown == 0'
  spoil blurrier.mp4 "$doorway/doorway.mp4" gblur=sigma=3 -preset veryfast
  names_enrolled blurrier.mp4 10
  spoil smeared.mp4 "$doorway/doorway.mp4" null -preset veryfast -crf 38
  names_enrolled smeared.mp4 4
}

@test "the doorway's people, enrolled alone and ten at a time: no stranger is named" {
  local people=("$doorway"/enrol/*) person
  for person in "${people[@]}"; do
    mkdir "only-${person##*/}"
    ln -s "$person" "only-${person##*/}"
    use_gallery "only-${person##*/}" "only-${person##*/}"
    appearances "$doorway/doorway.mp4" --cache cache >alone.json
    holds 'any(.name)' <alone.json
    while_in_view <alone.json
  done
  mkdir ten
  ln -s "${people[@]:2}" ten
  use_gallery ten ten
  score_doorway 'ten of the doorway' "$doorway/doorway.mp4" | holds '.[0] | .people_named == 10 and .wrong_names == 0'
}

@test "dozens of near-duplicates a person give no wrong name" {
  cut_out "$doorway/doorway.mp4" duplicates 2
  use_gallery duplicates duplicates
  score_doorway duplicates "$doorway/doorway.mp4" | holds '.[0] | .wrong_names == 0 and .people_named == 12'
}

# grid_truth CLIP: the name that it should get, as JSON.
grid_truth() {
  local folder=${1%/*}
  if [[ $1 == "$grid"/probe/* ]]; then echo "\"${folder##*/}\""; else echo null; fi
}

# Of frames that each have their clip's `clip`, `truth` and `offset` in seconds.
grid_figures='group_by(.clip) | {clips: length,
  named_in_time: map(select(any(.offset <= 0.5 and .truth != null and .faces[0].name == .truth))) | length,
  wrong_names: [.[][] | select(any(.faces[].name; . != null) and ([.faces[].name // empty] - [.truth] != []))] | length}'
grid_target='.[0] == {clips: 25, named_in_time: 16, wrong_names: 0}'

@test "GRID, clip by clip" {
  local clip
  use_gallery grid "$grid/enrol"
  for clip in "$grid"/{probe,strangers}/*/*; do
    recognise frames "$clip" | jq --arg clip "$clip" --argjson truth "$(grid_truth "$clip")" '. + {$clip, $truth, offset: (.frame / 25)}'
  done | jq -s "$grid_figures" | report grid | holds "$grid_target"
}

@test "GRID, joined by hard cuts" {
  local clips=("$grid"/{probe,strangers}/*/*) index clip
  use_gallery grid "$grid/enrol"
  for index in "${!clips[@]}"; do
    clip=${clips[index * 7 % 25]}
    grid_truth "$clip" >>truths
    ffmpeg -v error -nostdin -i "$clip" -s 360x288 -frames:v 70 -pix_fmt yuv420p -f rawvideo - >>joined.yuv
  done
  ffmpeg -v error -f rawvideo -s 360x288 -r 25 -i joined.yuv joined.y4m
  # shellcheck disable=SC2016 # jq's variables
  recognise frames joined.y4m | jq --slurpfile truths truths '(.frame / 70 | floor) as $clip | . + {$clip, truth: $truths[$clip], offset: (.frame % 70 / 25)}' |
    jq -s "$grid_figures" | report 'grid, joined' | holds "$grid_target"
}

@test "GRID, each person enrolled alone from one clip: their clips are named, and no other" {
  local person name
  for person in "$grid"/enrol/*; do
    name=${person##*/}
    mkdir "grid-$name"
    ln -s "$person" "grid-$name"
    use_gallery "grid-$name" "grid-$name"
    appearances "$grid/probe" "$grid/strangers" --cache cache |
      holds "(map(select(.name).file) | unique) == (map(.file | select(contains(\"/probe/$name/\"))) | unique) and any(.name)"
  done
}

# shellcheck disable=SC2016 # jq's variable
@test "GRID: a stranger is unknown within two seconds, and identify agrees with the element" {
  local clip
  use_gallery grid "$grid/enrol"
  for clip in "$grid"/strangers/*/*; do
    recognise events "$clip" | holds '.[0].time as $start | any(.event == "unknown" and .time <= $start + 2)'
  done
  srcirls-gallery identify "$gallery" "$grid"/probe/s10 "$grid"/strangers/s27 --json |
    holds 'map(.faces | map(.name // .status)) == [["s10"], ["s10"], ["unknown"]]'
}

@test "GRID: a name ends with a dissolve, and a poor view of its owner raises no alarm" {
  local pair filter
  use_gallery grid "$grid/enrol"
  for pair in s32/clip2.mpg:other2 s32/clip2.mpg:other5 s2/clip4.mpg:other5 s10/clip2.mp4:s27; do
    spoil from.y4m "$grid/probe/${pair%:*}" scale=360:288,setsar=1,fps=25
    spoil to.y4m "$grid/strangers/${pair#*:}"/clip1.* scale=360:288,setsar=1,fps=25
    dissolve fade.y4m from.y4m to.y4m 1 2
    recognise frames fade.y4m | holds 'any(.[49].faces[]; .name) and all(.[75:][].faces[]; .name == null)'
    appearances fade.y4m | holds 'map(select(.name).end) | length == 1 and .[0] >= 2 and .[0] <= 3'
  done
  for filter in 'lutrgb=r=val*3:g=val*3:b=val*3' gblur=sigma=9,noise=c0s=10:c0f=t avgblur=sizeX=15:sizeY=1; do
    spoil poor.y4m "$grid/probe/s10/clip2.mp4" "$filter"
    recognise frames poor.y4m | holds '[.[].faces[]] | length > 0 and all(.name == "s10" or .reason)'
  done
}
