#!/usr/bin/env bats
# The page of srcirls-label, in a browser.

load ../support/helpers
load ../support/label

name='<!--<script>"Jö" &amp;'

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  need_command chromedriver
  /usr/bin/python3 -c 'import selenium' || lack "needs python3-selenium"
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol "people/$name" 2
  srcirls-gallery build home.gallery people
  make_video story.mp4 0 1 3 2
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{gallery,mp4} .
}

browse() {
  env -u LD_PRELOAD HOME="$BATS_TEST_TMPDIR" /usr/bin/python3 "$BATS_TEST_DIRNAME/label/page.py" "$@"
}

@test "the page filters, totals and plays, also once moved with its videos" {
  video='shelf/</script> #1?%20é.mp4'
  mkdir -p 'before/shelf/<'
  cp story.mp4 "before/$video"
  convert_video story.mp4 before/shelf/ada.avi -ss 1 -t 1 -an -q 2
  (cd before && srcirls-label ../home.gallery "$video" shelf/ada.avi --html pages/who.html)
  mv before after
  browse watch after/pages/who.html "$name" "$video"
}

@test "the page gives one command that enrols strangers under any name" {
  # shellcheck disable=SC2016
  typed='-O'\''Neil $(touch ran) `touch ran`; "x" \ !!'
  make_video strangers.mp4 3 3 0 4
  srcirls-label - strangers.mp4 --discover "Jo's finds" --html who.html
  browse name who.html "$typed" >enrol.sh
  mkdir elsewhere
  (cd elsewhere && sh ../enrol.sh)
  [[ $(srcirls-label "Jo's finds.gallery" story.mp4 --json | story) == "unknown 1 2,$typed 2 3,unknown 3 4" ]]
  [[ ! -e elsewhere/ran ]]
  [[ $(srcirls-label "Jo's finds.gallery" strangers.mp4 --json | story) == *",Dee 3 4" ]]
}

@test "a correction holds for that one face, wherever the video moves and whatever she is called" {
  make_video ada.mp4 1 1
  make_video other.mp4 3 3
  convert_video ada.mp4 both.mp4 -i other.mp4 -filter_complex hstack -preset ultrafast
  srcirls-label home.gallery both.mp4 --html who.html --cache cache
  browse correct who.html | sh
  rm -r cache
  mv both.mp4 moved.mp4
  srcirls-gallery rename home.gallery Ada Augusta
  for _ in 1 2; do
    srcirls-label home.gallery moved.mp4 --cache cache --json |
      jq -se 'map([.name, .score]) | sort == [[null, 0], ["Augusta", 1]]'
  done
  [[ $(srcirls-label home.gallery ada.mp4 other.mp4 --json | story) == "Augusta 0 2,unknown 0 2" ]]
  srcirls-gallery remove home.gallery Augusta
  [[ $(srcirls-label home.gallery moved.mp4 --cache cache --json | story) == "unknown 0 2,unknown 0 2" ]]

  cp home.gallery.corrections before
  run -1 srcirls-label --apply home.gallery - <<<"$(jq -c '.name = "Zed"' before)"
  [[ $output == *'nobody in the gallery is called "Zed"'* ]]
  run -1 srcirls-label --apply home.gallery - <<<'{"name": "Ada", "video": 1}'
  [[ $output == *"line 1: it is not a correction"* ]]
  run -1 srcirls-label --apply home.gallery - <<<"$(jq -c 'del(.name)' before)"
  cmp before home.gallery.corrections
  run -0 srcirls-label --apply home.gallery - <<<"$(jq -sc '.[0] | .name = null | ., .' before | tr '\n' '\r')"
  [[ $output == 'Stored 2 corrections.' ]]
}

@test "the page shows a photo" {
  convert_video story.mp4 ada.jpg -ss 1.5 -frames:v 1
  srcirls-label home.gallery ada.jpg --html who.html
  browse photo who.html
}

@test "the page of a thousand videos lays out only what is in view" {
  mkdir shelf
  perl -e 'link "story.mp4", "shelf/v$_.mp4" for 1 .. 1000'
  srcirls-label home.gallery story.mp4 --cache cache
  srcirls-label home.gallery shelf --cache cache --html who.html >/dev/null
  browse many who.html
}
