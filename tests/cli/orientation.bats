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

# probes FILE: what was spent on it, in probes of the full size.
probes() {
  GST_DEBUG=srcirlssearch:6 recognise frames "$1" 2>&1 >/dev/null |
    grep -oP 'probe . of . costs \K[0-9.]+' | jq -s 'add | ceil'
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

# turn_face FILE PERSON FILTER: a square film of one turned face.
turn_face() {
  film upright.y4m 200x200 10 2 "$2:110:x=30+15*t:y=30"
  spoil "$1" upright.y4m "$3"
}

@test "under a ceiling camera all four are named at once, each in their own place" {
  turn_face north.y4m s5 null
  turn_face east.y4m s6 transpose=clock
  turn_face south.y4m s10 hflip,vflip
  turn_face west.y4m s11 transpose=cclock
  ffmpeg -v error -nostdin -i north.y4m -i east.y4m -i south.y4m -i west.y4m -threads 1 \
    -filter_complex 'xstack=4:layout=0_0|w0_0|0_h0|w0_h0' ceiling.y4m
  recognise frames ceiling.y4m | holds '.[5:] | all(.faces | map([.name, (.box[0, 1] / 200 | floor)]) | sort
    == [["s10", 0, 1], ["s11", 1, 1], ["s5", 0, 0], ["s6", 1, 0]])'
  appearances ceiling.y4m | holds 'map(select(.start <= 0.2 and .end == 2).name) | sort == ["s10", "s11", "s5", "s6"]'
}

@test "someone who comes and lies down is named beside someone upright" {
  film room.y4m 480x240 10 6 's5:110:x=30+8*sin(3*t):y=50'
  ffmpeg -v error -nostdin -i room.y4m -i "$SRCIRLS_TEST_ORL/s6/7.pgm" -threads 1 \
    -filter_complex "[1]transpose=clock[lying];[0][lying]overlay=x='max(300,480-200*(t-2))':y=100" both.y4m
  recognise frames both.y4m | holds '(.[2:] | all(any(.faces[]; .name == "s5"))) and (.[55:] | all(any(.faces[]; .name == "s6")))'
}

@test "a phone that is turned midway leaves a gap of a second at most" {
  film steady.y4m 300x300 10 6 's5:110:x=60+8*t:y=60'
  spoil turned.y4m steady.y4m "rotate='if(gte(t,3),PI/2,0)'"
  recognise frames turned.y4m | holds '.[2:30] + .[40:] | all(.faces | map(.name) == ["s5"])'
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
