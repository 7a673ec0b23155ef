#!/usr/bin/env bats
# Cameras that are turned or squeezed with no tag to say so, and rolled heads.
# shellcheck disable=SC2016,SC2154 # jq's variables; scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
}

# visit FILE FILTER: s5 walks across an empty scene from 1 s on.
visit() {
  film plain.y4m 400x300 10 3 "s5:110:x=40+40*t:y=60:enable='gte(t,1)'"
  ffmpeg -v error -nostdin -y -i plain.y4m -vf "$2,setsar=1" -threads 1 "$1"
}

# probes FILE: how many were spent on it.
probes() {
  GST_DEBUG=srcirlssearch:6 recognise frames "$1" 2>&1 >/dev/null | grep -c 'probe . of'
}

@test "a turned or squeezed camera names its first visitor, in stored pixels" {
  # With where the face's centre is in the last frame.
  for case in "transpose=clock 165 211" "transpose=cclock 135 189" "hflip,vflip 189 165" \
    "scale=200:300 105 135"; do
    read -r filter x y <<<"$case"
    visit turned.y4m "$filter"
    recognise frames turned.y4m | holds '(map(select(any(.faces[]; .name == "s5"))) | length >= 10) and
      (last.faces | length == 1 and (.[0].box |
        (.[0] + .[2] / 2 - $x | fabs) < 15 and (.[1] + .[3] / 2 - $y | fabs) < 15))' \
      --argjson x "$x" --argjson y "$y"
    run -0 srcirls-label "$gallery" turned.y4m
    [[ $output == *" s5"* ]]
  done
}

@test "video-direction fixes the turn, whatever the tag and the faces say" {
  visit turned.y4m transpose=clock
  recognise frames turned.y4m taginject tags=image-orientation=rotate-180 ! -- video-direction=90l |
    holds 'last.faces | map(.name) == ["s5"]'
  recognise frames turned.y4m -- video-direction=90r | holds 'all(.[].faces[]; .name == null)'
  run -0 srcirls-label "$gallery" turned.y4m --cache cache --video-direction 90r
  [[ $output != *" s5"* ]]
  run -0 srcirls-label "$gallery" turned.y4m --cache cache --video-direction 90l
  [[ $output == *" s5"* ]]
}

@test "a head rolled 45 degrees either way is named, in video and in a photo" {
  for angle in PI/4 -PI/4; do
    visit rolled.y4m "rotate=$angle:c=0x383838"
    recognise frames rolled.y4m | holds '.[-8:] | all(.faces | map(.name) == ["s5"])'
    ffmpeg -v error -nostdin -y -ss 2 -i rolled.y4m -frames:v 1 rolled.png
    srcirls-gallery identify "$gallery" rolled.png --json | holds 'map(.faces[].name) == ["s5"]'
  done
}

@test "a picture that lies upside down does not blind the camera to visitors" {
  film room.y4m 480x300 10 4 "s5:110:x=20+30*t:y=60:enable='gte(t,1)'"
  ffmpeg -v error -nostdin -i room.y4m -i "$SRCIRLS_TEST_ORL/s12/7.pgm" -threads 1 \
    -filter_complex '[1]hflip,vflip[picture];[0][picture]overlay=370:150' both.y4m
  recognise frames both.y4m | holds '.[-15:] | all(any(.faces[]; .name == "s5"))'
}

@test "an empty scene, and a camera known to be upright, are hardly probed" {
  film empty.y4m 400x300 5 20
  (($(probes empty.y4m) <= 6))
  film busy.y4m 400x300 5 20 's5:110:x=140+120*sin(t):y=60'
  (($(probes busy.y4m) <= 8))
}
