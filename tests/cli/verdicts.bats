#!/usr/bin/env bats
# Videos that tempt a wrong verdict, from the element and from srcirls-label.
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

# name_ends_between FILE FROM TO: s5 is named until FROM seconds, and not after TO.
name_ends_between() {
  recognise frames "$1" | holds "map(select(any(.faces[]; .name)).time) | max | . >= $2 - 0.05 and . < $3"
  appearances "$1" | holds "map(select(.name)) | length == 1 and .[0].name == \"s5\" and .[0].end >= $2 and .[0].end <= $3"
}

@test "a name does not outlast a dissolve, quick or slow" {
  local seconds
  film first.y4m 320x240 25 4 s5:120:x=70:y=40
  film second.y4m 320x240 25 4 s12:120:x=76:y=44
  for seconds in 0.4 1 3; do
    dissolve clip.y4m first.y4m second.y4m $seconds 1
    name_ends_between clip.y4m 1 "1 + $seconds"
  done
}

@test "a name is not given backwards through a dissolve" {
  film first.y4m 320x240 25 2 s12:120:x=70:y=40
  film second.y4m 320x240 25 2 s5:120:x=70:y=40
  dissolve clip.y4m first.y4m second.y4m 1 1
  appearances clip.y4m | holds 'map(select(.name).start) | length == 1 and .[0] > 1 and .[0] < 2.5'
}

@test "a name does not pass to a stranger when the face has grown tiny" {
  film first.y4m 320x240 25 3 s5:120:x=100:y=47
  film second.y4m 320x240 25 2 s12:120:x=100:y=47
  dissolve near.y4m first.y4m second.y4m 0.4 2.4
  spoil clip.y4m near.y4m "pad=1120:840:400:300:0x383838,zoompan=z='max(1,3.5-in/16)':x=iw/2-iw/zoom/2:y=ih/2-ih/zoom/2:d=1:s=320x240"
  name_ends_between clip.y4m 1 2.8
}

@test "a tiny stranger who cuts in leaves a gap in the name" {
  film clip.y4m 320x240 25 3 s5:44:x=120:y=80 "s12:44:x=120:y=80:enable='between(t,1,1.99)'"
  recognise frames clip.y4m | holds '[.[:25], .[25:50], .[50:] | [.[].faces[].name // empty] | unique] == [["s5"], [], ["s5"]]'
  appearances clip.y4m | holds 'map(select(.name)) | length == 2 and .[0].end <= 1 and .[1].start >= 2'
}

@test "a name ends at a hard cut in blocky video, even between faces that sway" {
  local stranger
  for stranger in s12 s14 s17; do
    film clean.y4m 320x240 25 2 s5:70:x=120:y=80 "$stranger:70:x=120:y=80:enable='gte(t,1.2)'"
    spoil clip.avi clean.y4m "rotate='0.15*sin(9*t)',pad=640:480,noise=c0s=10:c0f=t" -c:v mpeg4
    name_ends_between clip.avi 1.2 1.2
  done
}

@test "strangers who follow each other by cuts are kept apart, each with their own picture" {
  local person shots=() second=0
  for person in s2 s8 s18 s22 s12 s13 s14 s17; do
    shots+=("$person:100:x=70:y=40:enable='gte(t,$((second++)))'")
  done
  film clip.y4m 320x240 10 8 "${shots[@]}"
  srcirls-label - clip.y4m --json --discover found | holds 'map([.start, .end]) == [range(8) | [., . + 1]]'
  [[ $(md5sum found/*/* | cut -d ' ' -f 1 | sort -u | wc -l) == 8 ]]
}

@test "an enrolled person who tilts their head is never unknown" {
  local angle
  film level.y4m 320x240 10 3 s5:120:x=100+4*t:y=40
  for angle in 'between(t,1,2)*0.7' '-between(t,1,2)*1.1' 'clip(t-1,0,1)*0.9'; do
    spoil clip.y4m level.y4m "rotate='$angle':c=0x383838"
    recognise events clip.y4m | holds 'any(.name == "s5") and all(.event != "unknown")'
  done
}

@test "in a slideshow each slide is judged by itself" {
  local slides=() person second=0
  for person in s5 s12 s5 s13 s6 s10; do
    slides+=("$person:120:x=70:y=40:enable='eq(n,$((second++)))'")
  done
  film clip.y4m 320x240 1 6 "${slides[@]}"
  recognise frames clip.y4m | holds 'map(.faces[0].name) == ["s5", null, "s5", null, "s6", "s10"]'
  appearances clip.y4m | holds 'map(select(.name) | [.name, .start, .end]) == [["s5", 0, 1], ["s5", 2, 3], ["s6", 4, 5], ["s10", 5, 6]]'
}

@test "a name that dissolves away and turns up beside the stranger sits on one face" {
  film first.y4m 480x240 25 2 s5:120:x=40:y=40
  film second.y4m 480x240 25 2 s12:120:x=40:y=40 "s5:120:x=300:y=40:enable='gte(t,1)'"
  dissolve clip.y4m first.y4m second.y4m 1 1
  srcirls-label "$gallery" clip.y4m --json | holds 'any(.name == null and .start < 2 and .end > 2.9)'
  recognise frames clip.y4m | holds '.[-1].faces | sort_by(.box) | map(.name) == [null, "s5"]'
}

@test "an enrolled person who is overexposed, blurred or masked is never unknown" {
  local filter
  film sharp.y4m 320x240 25 2 s5:120:x=70+4*t:y=40
  for filter in 'lutyuv=y=min(val*3\,255)' gblur=sigma=6,noise=c0s=10:c0f=t avgblur=sizeX=9:sizeY=1 \
    drawbox=x=88:y=124:w=92:h=56:c=0xc8c8c8:t=fill; do
    spoil clip.y4m sharp.y4m "$filter"
    recognise frames clip.y4m | holds 'all(.[].faces[]; .name == "s5" or .reason)'
    appearances clip.y4m | jq -es 'all(.name == "s5" or .status == "undecided")'
  done
}

@test "strangers who face the camera for two seconds are unknown" {
  local person
  for person in s12 s13 s14 s16 s17; do
    film clip.y4m 320x240 15 2 "$person:120:x=70+4*t:y=40"
    recognise events clip.y4m | holds 'map(.event) == ["enter", "unknown", "leave"]'
  done
}

# room FILE SECONDS [ACTOR]...: a noisy camera's view of a wall with a small picture of s5.
room() {
  film clean.y4m 480x360 10 "$2" s5:70:x=200:y=60 "${@:3}"
  spoil "$1" clean.y4m noise=c0s=6:c0f=t
}

@test "a portrait on the wall is not reported, even after someone has stood in front" {
  room clip.y4m 12 "s6:150:x=160+80*max(0\,t-8)+200*min(0\,t-5):y=20"
  recognise events clip.y4m | holds 'any(.name == "s6") and all(.best != "s5")'
  appearances clip.y4m | holds 'map(.name // empty) == ["s6"]'
  room empty.y4m 2
  [[ -z $(recognise events empty.y4m) && -z $(appearances empty.y4m) ]]
}

@test "someone who barely stirs, someone who came and keeps still, and a still picture are named" {
  room clip.y4m 3 "s6:70:x=40+2*gte(t\,1):y=200" "s10:70:x=360:y=200:enable='gte(t,1)'"
  recognise frames clip.y4m | holds '.[-1].faces | map(.name) | sort == ["s10", "s6"]'
  recognise frames clean.y4m | holds 'any(.[9].faces[]; .name == "s5")'
  spoil still.png clip.y4m null -frames:v 1
  recognise frames still.png | holds '.[0].faces | map(.name) | sort == ["s5", "s6"]'
}

@test "a portrait that is hung later is reported for a minute, and then no more" {
  film clean.y4m 320x240 2 70 "s5:56:x=120:y=60:enable='gte(t,2)'"
  spoil clip.y4m clean.y4m noise=c0s=6:c0f=t
  recognise events clip.y4m | holds 'map(.event) == ["enter", "known", "leave"] and .[2].time > 60 and .[2].time < 68'
}

@test "the log says why a face has no name" {
  film clip.y4m 320x240 25 1 s12:120:x=70:y=40
  GST_DEBUG='srcirls*:5' GST_DEBUG_NO_COLOR=1 recognise events clip.y4m >events.json 2>log
  grep -q 'track 1: the view is nearest to s[0-9]* (chance .*the track is now: unknown' log
  grep -q 'track 1: view 1, .* pixels wide' log
}
