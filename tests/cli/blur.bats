#!/usr/bin/env bats
# srcirls-label --blur and srcirlsblur, on staged scenes and on the doorway.
# shellcheck disable=SC2154 # scenes.bash sets gallery

load ../support/helpers
load ../support/scenes
load rotation

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  set -o pipefail
}

count_hidden() {
  python3 "$BATS_TEST_DIRNAME/count-hidden.py" "$@"
}

# Ten frames of s5 and s6, who are enrolled, and of s12, who is not.
film_three() {
  film three.y4m 480x200 10 1 s5:120:x=20:y=20 s6:120:x=180:y=20 s12:120:x=340:y=20
  {
    printf 'frame\tperson\tx\ty\twidth\theight\n'
    for frame in {0..9}; do printf "$frame\t%s\t%s\t60\t70\t80\n" s5 45 s6 205 s12 365; done
  } >faces.tsv
}

# shows_only COPY PERSON...
shows_only() {
  count_hidden three.y4m "$1" 480x200 faces.tsv "${@:2}" | holds '.[0] | .hidden == 1 and (.kept == 0 or .visible == 1)'
}

# through_element OUTPUT PROPERTY... -- PROPERTY...: those of srcirlsrec, then of srcirlsblur.
through_element() {
  local words=("${@:2}")
  # shellcheck disable=SC2068 # the separator becomes two words
  gst-launch-1.0 -q srcirlssrc location="${film-three.y4m}" ! srcirlsrec gallery="$gallery" \
    ${words[@]/#--/! srcirlsblur} ! y4menc ! filesink location="$1"
}

@test "--blur shows the enrolled, or those to keep, and a copy made for others is not taken for current" {
  film_three
  srcirls-label "$gallery" three.y4m --blur -o out --cache cache
  shows_only out/three.y4m.blurred.mp4 s5 s6
  [[ $(stat -c %a out/three.y4m.blurred.mp4) == 600 && $(ls out) == three.y4m.blurred.mp4 ]]
  run -1 srcirls-label "$gallery" three.y4m --blur --keep s6 -o out --cache cache
  [[ $output == *'blurred.mp4: it exists'* ]]
  srcirls-label "$gallery" three.y4m --blur --keep s6 -o out --cache cache --overwrite --json
  grep -q '"s5"' out/three.y4m.jsonl
  shows_only out/three.y4m.blurred.mp4 s6
  srcirls-label - three.y4m --blur -o all
  shows_only all/three.y4m.blurred.mp4

  run -1 srcirls-label "$gallery" three.y4m --blur --keep s12 -o out
  [[ $output == *'nobody in it is called "s12"'* ]]
  ffmpeg -v error -i three.y4m -frames:v 1 three.png
  run -1 srcirls-label "$gallery" three.png --blur -o out
  [[ $output == *'only if it is a JPEG'* && ! -e out/three.png.blurred.mp4 ]]
  run -2 srcirls-label "$gallery" three.y4m --blur
  run -2 srcirls-label "$gallery" three.y4m --keep s5 -o out
  run -2 srcirls-label "$gallery" three.y4m --blur --person s5 -o out
}

@test "a phone's video is blurred upright, with every sound track, and without its tags and cover" {
  film_three
  ffmpeg -v error -i three.y4m -frames:v 1 cover.jpg
  ffmpeg -v error -i three.y4m -f lavfi -i sine=d=1 -map 0 -map 1 -map 1 -vf transpose=clock -crf 10 stored.mp4
  tag_rotation stored.mp4 turned.mp4 90
  ffmpeg -v error -i turned.mp4 -i stored.mp4 -i cover.jpg -map 0:v -map 1:a -map 2 -c copy -disposition:v:1 attached_pic \
    -metadata title=Secret -metadata location=+51.5000-000.1000/ -metadata:s:a handler_name=Secret phone.mp4
  srcirls-label "$gallery" phone.mp4 --blur -o out
  shows_only out/phone.mp4.blurred.mp4 s5 s6
  [[ $(ffprobe -v error -show_entries stream=codec_type -of csv=p=0 out/*.mp4 | sort | paste -sd ' ') == 'audio audio video' ]]
  run -1 grep -E 'Secret|location' <(ffprobe -v error -show_format -show_streams out/*.mp4 | grep TAG)
}

@test "a portrait on the wall is hidden, although it is not reported" {
  film wall.y4m 480x200 10 2 s12:48:x=340:y=20
  spoil three.y4m wall.y4m noise=c0s=4:c0f=t
  { printf 'frame\tperson\tx\ty\twidth\theight\n' && printf '%s\ts12\t350\t36\t28\t32\n' {0..19}; } >faces.tsv
  recognise frames three.y4m | holds 'all(.faces == [])'
  through_element element.y4m --
  shows_only element.y4m
  for _ in decoded cached; do
    srcirls-label "$gallery" three.y4m --blur -o out --cache cache --overwrite
    shows_only out/three.y4m.blurred.mp4
  done
}

@test "the element hides an ignore region, and in live mode shows no stranger" {
  film_three
  through_element ignored.y4m ignore=160,0,160,200 -- keep=s6,s12
  shows_only ignored.y4m
  through_element live.y4m mode=live -- keep=none
  shows_only live.y4m
}

@test "every format that the overlay takes is hidden" {
  local format pipelines=()
  film_three
  ffmpeg -v error -i three.y4m -frames:v 1 one.png
  for format in $(gst-inspect-1.0 srcirlsoverlay | grep -m 1 'format: {' | grep -oP '\(string\)\K\w+'); do
    pipelines+=(filesrc location=one.png ! pngdec ! videoconvert dither=none ! "video/x-raw,format=$format"
      ! srcirlsrec gallery="$gallery" track=false ! srcirlsblur ! videoconvert dither=none ! "video/x-raw,format=GRAY8"
      ! filesink location="$format.grey")
  done
  gst-launch-1.0 -q "${pipelines[@]}"
  cat ./*.grey | ffmpeg -v error -f rawvideo -pix_fmt gray -s 480x200 -i - all.y4m
  ffmpeg -v error -y -loop 1 -i one.png -frames:v "$(find . -name '*.grey' | wc -l)" -pix_fmt gray three.y4m
  awk -F '\t' -v OFS='\t' 'NR == 1; $1 == "0" { for ($1 = 0; $1 < 99; $1++) print }' faces.tsv >many.tsv
  count_hidden three.y4m all.y4m 480x200 many.tsv s5 s6 | holds '.[0] | .strangers > 30 and .hidden == 1 and .visible == 1'
}

@test "on the doorway, strangers are hidden and the enrolled are not" {
  need_plain_build "a long run"
  need_data
  local doorway=$SRCIRLS_TEST_DATA/video/doorway people
  local film=$doorway/doorway.mp4
  use_gallery doorway "$doorway/enrol"
  mapfile -t people < <(ls "$doorway/enrol")
  srcirls-label "$gallery" "$film" --blur -o out --cache cache >/dev/null
  count_hidden "$film" out/*.mp4 800x600 "$doorway/faces.tsv" "${people[@]}" | report --blur |
    holds '.[0] | .hidden >= 0.995 and .visible >= 0.87'
  through_element element.y4m --
  count_hidden "$film" element.y4m 800x600 "$doorway/faces.tsv" "${people[@]}" | report srcirlsblur |
    holds '.[0] | .hidden >= 0.99 and .visible >= 0.8'

  # With one person kept, the eleven others are hidden from srcirls itself.
  srcirls-label "$gallery" "$film" --blur --keep "${people[0]}" -o one --cache cache >/dev/null
  [[ $(srcirls-label "$gallery" one/*.mp4 --json | jq -r '.name // empty' | sort -u) == "${people[0]}" ]]
}
