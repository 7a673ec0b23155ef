#!/usr/bin/env bats
# Tracks and their names over time, in videos whose truth is known.
# shellcheck disable=SC2154 # scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  set -o pipefail
}

@test "a visit gives the same events at 5 and at 60 frames a second, on the bus too" {
  local fps
  for fps in 5 60; do
    film clip.y4m 480x240 $fps 5 "s5:110:x=20+60*t:y=50:enable='between(t,0.5,2)'" "s12:110:x=350:y=50:enable='gte(t,3)'"
    recognise events clip.y4m >events.json
    holds 'group_by(.track) | map(map([.event, .name])) == [[["enter", null], ["known", "s5"], ["leave", "s5"]],
      [["enter", null], ["unknown", null], ["leave", null]]]' <events.json
    holds '(.[] | select(.event == "known").time) < 1.05 and all(has("timestamp") | not)' <events.json
  done
  gst-launch-1.0 -m filesrc location=clip.y4m ! decodebin ! srcirlsrec gallery="$gallery" ! fakesink |
    grep -oP 'srcirls, event=\(string\)\K\w+' | diff - <(jq -r .event events.json)
}

@test "one lucky frame names nobody" {
  film clip.y4m 320x240 25 2 s12:120:x=70:y=40 "s5:120:x=70:y=40:enable='between(t,0.99,1.01)'"
  recognise frames clip.y4m | holds 'any(.[].faces[]; .best == "s5" and .score > 0.5) and all(.[].faces[]; .name == null)'
}

@test "a name is not carried past a cut to someone in the same place" {
  film clip.y4m 320x240 25 3 s5:120:x=70:y=40 "s12:120:x=70:y=40:enable='gte(t,1)'" "s6:120:x=70:y=40:enable='gte(t,2)'"
  recognise frames clip.y4m | holds '[.[:25], .[25:50], .[50:] | [.[].faces[].name // empty] | unique] == [["s5"], [], ["s6"]]'
}

@test "a name does not pass on when two people cross, whoever is in front" {
  local resident='s5:110:x=20+110*t:y=50' stranger='s12:110:x=350-110*t:y=50'
  film behind.y4m 480x240 25 3 "$resident" "$stranger"
  film ahead.y4m 480x240 25 3 "$stranger" "$resident"
  for clip in behind.y4m ahead.y4m; do
    recognise frames $clip | holds '.[-1].faces | sort_by(.box) | map(.name) == [null, "s5"]'
    # A named box is at the middle of the resident's picture, or on the part of it that the stranger's leaves free.
    # shellcheck disable=SC2016 # jq's variables
    recognise frames $clip | holds 'all(.time as $t | .faces[] | select(.name) | .box[0] + .box[2] / 2
      | (. - (75 + 110 * $t) | fabs) as $to_resident | (. - (405 - 110 * $t) | fabs) as $to_stranger
      | $to_resident < 25 or ($to_resident < 55 and $to_stranger > 55))'
  done
}

@test "someone who stands still keeps their track and name" {
  film clip.y4m 320x240 5 30 s5:120:x=70:y=40
  recognise frames clip.y4m | holds 'all(.[1:][]; .faces | map([.track, .name]) == [[1, "s5"]])'
}

@test "two faces of one person are both named, each on its own evidence" {
  film clip.y4m 480x240 25 1 s5:120:x=30:y=40 s5:90:x=300:y=60
  recognise frames clip.y4m | holds '.[-1].faces | map(.name) == ["s5", "s5"]'
}

@test "one person under two names is undecided" {
  cp "$gallery" twins.gallery
  srcirls-gallery add twins.gallery Twin "$SRCIRLS_TEST_ORL"/s5/[689].pgm
  film clip.y4m 320x240 25 1 s5:120:x=70:y=40
  gallery=twins.gallery recognise frames clip.y4m | holds 'all(.faces[0].status == "undecided")'
}

@test "offline, the output is the same on one core and on all" {
  film clip.y4m 480x240 25 2 's5:110:x=20+110*t:y=50' 's12:110:x=350-110*t:y=50'
  recognise frames clip.y4m >expected
  holds 'length == 50 and any(.[].faces[]; .name == "s5")' <expected
  taskset -c 0 gst-launch-1.0 -q filesrc location=clip.y4m ! decodebin ! queue ! srcirlsrec gallery="$gallery" ! srcirlsenc ! fdsink | cmp expected
}

@test "a live source keeps every frame, and its events have timestamps" {
  film one.png 320x240 1 1 s5:120:x=70:y=40
  gst-launch-1.0 -q filesrc location=one.png ! pngdec ! imagefreeze is-live=true num-buffers=150 ! video/x-raw,framerate=25/1 \
    ! srcirlsrec gallery="$gallery" ! tee name=both ! queue ! srcirlsenc ! filesink location=frames.json \
    both. ! queue ! srcirlsenc format=events ! filesink location=events.json
  holds 'length == 150 and .[0].faces == []' <frames.json
  holds 'any(.name == "s5") and all(.timestamp - now | fabs < 600)' <events.json
}

@test "with nothing to say, srcirlsenc lets a tee preroll" {
  timeout 60 gst-launch-1.0 -q videotestsrc num-buffers=300 ! srcirlsrec gallery="$gallery" ! tee name=both \
    ! queue ! srcirlsenc format=events ! filesink location=events.json both. ! queue ! fakesink
  [[ -e events.json && ! -s events.json ]]
}

@test "a snapshot is saved when asked for, and can be enrolled" {
  film clip.y4m 320x240 25 1 s12:120:x=70:y=40
  snapshot=$(recognise events clip.y4m -- snapshot-dir=seen | jq -r 'select(.event == "unknown").snapshot')
  cp "$gallery" more.gallery
  srcirls-gallery add more.gallery Guest "$snapshot"
  gallery=more.gallery recognise events clip.y4m | holds 'any(.name == "Guest")'
}

@test "a snapshot-max-size that lacks its unit is refused, and erases nothing" {
  film clip.y4m 320x240 25 0.2 s12:120:x=70:y=40
  recognise events clip.y4m -- snapshot-dir=seen
  run ! recognise events clip.y4m -- snapshot-dir=seen snapshot-max-size=256
  [[ $output == *'is in bytes'* && -n $(ls seen) ]]
}
