#!/usr/bin/env bats
# Enrolling from clips and URIs.

load ../support/helpers
load gallery

# film FILE PICTURE... [-- OPTION...]: a clip with sound, half a second a picture.
film() {
  local file=$1 frames
  frames=$(mktemp -d -p "$BATS_TEST_TMPDIR")
  shift
  for ((i = 0; $# > 0; i++)); do
    [[ $1 == -- ]] && shift && break
    convert "$1" -background gray25 -gravity center -extent 320x240 "$frames/$i.png"
    shift
  done
  ffmpeg -v error -framerate 2 -i "$frames/%d.png" -f lavfi -i sine -shortest -r 10 -pix_fmt yuv420p "$@" "$file"
}

setup() {
  need_faces
  need_command ffmpeg
  cd "$BATS_TEST_TMPDIR" || return
  ada=()
  for shot in 1 2 4 5 6 7 8 9 10; do ada+=("$(orl 5 "$shot")"); done
}

@test "a clip gives a few views of its main person, and none of a passer-by" {
  mkdir -p in/Ada
  film in/Ada/clip.mp4 "$(orl 6 1)" "${ada[@]}" "$(orl 10 1)"
  gallery build g in
  [[ $(people g) == Ada:[2-5] ]]
  [[ $(named g "$(orl 5 3)" "$(orl 6 1)" "$(orl 10 1)" | xargs) == "Ada null null" ]]
}

@test "a clip of two equals is skipped, unless one agrees with the photos" {
  side_by_side pair.png "$(orl 6 1)" "$(orl 5 9)"
  film pair.webm pair.png pair.png
  run -1 gallery add g --create Ada pair.webm
  [[ $output == *"pair.webm: it has several faces"* ]]
  gallery add g --create Ada pair.webm "$(orl 5 1)"
  [[ $(people g) == Ada:2 && $(named g "$(orl 6 1)") == null ]]
}

@test "a phone's sideways clip, a wrong extension and a URI all work" {
  film stored.mp4 "${ada[@]:0:2}" -- -vf transpose=clock
  ffmpeg -v error -i stored.mp4 -c copy -metadata:s:v rotate=90 'a !b=c%20.mp4'
  cp 'a !b=c%20.mp4' clip.jpg
  for input in 'a !b=c%20.mp4' clip.jpg "file://$PWD/clip.jpg"; do
    rm -f g
    gallery add g --create Ada "$input"
    [[ $(named g "$(orl 5 3)") == Ada ]]
  done
}

@test "--seconds reads only the start" {
  film clip.mkv "$(orl 6 1)" "$(orl 6 2)" "${ada[@]}"
  gallery add g --create Bob clip.mkv --seconds 0.9
  [[ $(named g "$(orl 6 3)" "$(orl 5 3)" | xargs) == "Bob null" ]]
}

@test "sound alone, a cut clip and a device that is no camera are refused by name" {
  ffmpeg -v error -f lavfi -i sine=d=1 sound.mp4
  film whole.mp4 "${ada[@]:0:2}"
  head -c 3000 whole.mp4 >cut.mp4
  for input in sound.mp4 cut.mp4 /dev/null; do
    run -1 gallery add g --create Ada "$input"
    [[ $output == *"skipped $input: cannot read the video: "* && ! -e g ]]
  done
}

@test "a password in a URI is never shown" {
  run -1 gallery add g --create Ada 'nonesuch://user:se/cr@et@camera/door?key=secret'
  [[ $output == *"nonesuch://***: "* && $output != *se/cr* && $output != *secret* ]]
}

@test "an interrupt leaves no file behind" {
  film clip.mp4 "${ada[@]}"
  mkdir out
  # shellcheck disable=SC2046
  srcirls-gallery add out/g --create Ada $(yes clip.mp4 | head -200) &
  writer=$!
  until [[ -e out/.g.new ]]; do sleep 0.05; done
  sleep 0.3
  kill -TERM "$writer"
  wait "$writer" || ended=$?
  [[ $ended == 143 && -z $(ls -A out) ]]
}
