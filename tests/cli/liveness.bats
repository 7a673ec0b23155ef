#!/usr/bin/env bats
# Telling live faces from prints.
# shellcheck disable=SC2016,SC2154 # jq's variables; scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

refusal='liveness needs colour, and the picture is grey or infrared'

setup_file() {
  enrol_cast
}

# Enrols three live frames of each person of the spoof set, and leaves the rest in probes.
enrol_spoof() {
  local person frames
  need_data
  need_models
  spoof=$SRCIRLS_TEST_DATA/people/spoof gallery=$BATS_FILE_TMPDIR/spoof.gallery
  cd "$BATS_FILE_TMPDIR" || return
  [[ ! -e $gallery ]] || return 0
  mkdir probes
  for person in "$spoof"/live/*; do
    frames=("$person"/*)
    mkdir -p "enrol/${person##*/}"
    ln -s "${frames[0]}" "${frames[9]}" "${frames[19]}" "enrol/${person##*/}"
    ln -s "${frames[@]:1:8}" "${frames[@]:10:9}" probes
  done
  srcirls-gallery build "$gallery" enrol
}

# count_named ARGUMENT...: how many pictures identify gives a name.
count_named() {
  srcirls-gallery identify "$gallery" --json "$@" | jq -s 'map(select(any(.faces[]; .name))) | length'
}

# names FILE [PROPERTY=VALUE]...
names() {
  recognise frames "$1" -- "${@:2}" | jq -sc '[.[].faces[].name | values] | unique'
}

@test "a grey or tinted photo is refused by name" {
  enter_studio
  convert "$SRCIRLS_TEST_ORL/s5/7.pgm" -bordercolor gray30 -border 60 -write grey.png \
    -colorspace sRGB -type TrueColor -fill '#c080d0' -tint 100 -quality 70 infrared.jpg
  [[ $(count_named grey.png infrared.jpg) == 2 ]]
  run -1 --separate-stderr srcirls-gallery identify "$gallery" --liveness grey.png infrared.jpg
  [[ -z $output && $stderr == *"grey.png: $refusal"*"infrared.jpg: $refusal" ]]
}

@test "a grey format is an error, and grey video in a colour format a warning that names nobody" {
  enter_studio
  film night.y4m 320x240 10 1 's5:110:x=60+40*t:y=40'
  [[ $(names night.y4m) == '["s5"]' ]]
  recognise frames night.y4m -- liveness=true |
    holds 'all(.[].faces[]; .name == null) and last.faces[0].reason == "not-live"'
  run -0 gst-launch-1.0 filesrc location=night.y4m ! decodebin ! \
    srcirlsrec gallery="$gallery" liveness=true ! fakesink
  [[ $(grep -c "^WARNING.*$refusal" <<<"$output") == 1 ]]
  run ! recognise frames night.y4m videoconvert ! video/x-raw,format=GRAY8 ! -- liveness=true
  [[ $output == *"$refusal"* ]]
  run -1 srcirls-gallery identify "$gallery" --liveness night.y4m
  [[ $output == *"night.y4m: $refusal" ]]
}

@test "without its model, liveness fails at once and the rest works" {
  enter_studio
  cp -rs "$(realpath "$SRCIRLS_MODEL_DIR")" models
  chmod -R u+w models
  rm models/MiniFASNetV2.onnx
  export SRCIRLS_MODEL_DIR=$PWD/models
  [[ $(count_named "$SRCIRLS_TEST_ORL/s5/7.pgm") == 1 ]]
  run -1 srcirls-gallery identify "$gallery" --liveness "$SRCIRLS_TEST_ORL/s5/7.pgm"
  [[ $output == *"the liveness model is missing"*fetch-models* ]]
  run ! gst-launch-1.0 videotestsrc num-buffers=1 ! srcirlsrec gallery="$gallery" liveness=true ! fakesink
  [[ $output == *"the liveness model is missing"* ]]
}

@test "in video a print gets no name, even straight after the live face" {
  enrol_spoof
  cat "$spoof"/{live,print}/0003/* | ffmpeg -v error -y -f image2pipe -framerate 10 -i - \
    -pix_fmt yuv420p -threads 1 swap.y4m
  recognise frames swap.y4m | holds 'any(.[20:][].faces[]; .name == "0003")'
  recognise frames swap.y4m -- liveness=true | holds 'any(.[:20][].faces[]; .name == "0003") and
    all(.[20:][].faces[]; .name == null) and any(.[20:][].faces[]; .reason == "not-live")'
}

@test "at most 1% of prints are named, and 90% of the live faces that were" {
  need_plain_build "the same code runs in shorter tests"
  enrol_spoof
  prints=$(count_named "$spoof"/print/*) passed=$(count_named "$spoof"/print/* --liveness)
  live=$(count_named probes) kept=$(count_named probes --liveness)
  echo "# of 140 prints, $prints named and $passed with liveness; of 136 live, $live and $kept" >&3
  ((prints >= 70 && passed <= 1 && live >= 120 && 10 * kept >= 9 * live))
}

@test "nobody is lost on the doorway or in the talking clips" {
  need_data
  need_models
  need_plain_build "the same code runs in shorter tests"
  video=$SRCIRLS_TEST_DATA/video gallery=$BATS_TEST_TMPDIR/gallery
  srcirls-gallery build "$gallery" "$video/doorway/enrol"
  without=$(names "$video/doorway/doorway.mp4")
  [[ $(jq length <<<"$without") == 12 && $(names "$video/doorway/doorway.mp4" liveness=true) == "$without" ]]
  gallery=$BATS_TEST_TMPDIR/grid
  srcirls-gallery build "$gallery" "$video/grid/enrol"
  for clip in "$video"/grid/probe/*/*; do
    [[ $(names "$clip" liveness=true) == "[\"$(basename "${clip%/*}")\"]" ]]
  done
}
