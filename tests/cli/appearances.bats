#!/usr/bin/env bats
# One stream gives the same appearances however it is stored, split or read.
# shellcheck disable=SC2016,SC2154 # jq's variables; scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  set -o pipefail
}

# random_scene FILE SEED: 32 seconds, which srcirls-label splits at 16. On the left, someone slides in and
# keeps still across that seam. On the right, people follow each other at random, by cuts or after a pause.
random_scene() {
  RANDOM=$2
  local people=(s6 s10 s11 s12 s14 s17) time=$((RANDOM % 3)) end
  local actors=("s5:70:x='min(30,60*(t-$((1 + RANDOM % 12)))-80)':y=$((20 + RANDOM % 100))")
  while ((time < 28)); do
    end=$((time + 2 + RANDOM % 6))
    actors+=("${people[RANDOM % 6]}:$((80 + RANDOM % 30)):x=190+6*sin(2*t):y=$((40 + RANDOM % 40)):enable='between(t,$time.25,$end.24)'")
    time=$((end + RANDOM % 2 * (RANDOM % 5)))
  done
  film scene.y4m 320x240 10 32 "${actors[@]}"
  spoil "$1" scene.y4m noise=c0s=5:c0f=t -preset ultrafast -crf 22 -g $((10 + RANDOM % 30))
}

# Turns the element's frames into each verdict's stays, with absences of up to 2 seconds bridged.
element_stays='[.[] | .time as $time | .faces[] | select(.status != "undecided") | {who: (.name // .track), status, name, $time}]
  | group_by(.who) | map(reduce .[] as $face ([];
      if length > 0 and $face.time - last.end <= 2 then last.end = $face.time + 0.1
      else . + [$face + {start: $face.time, end: ($face.time + 0.1)}] end)) | add | .[]'

# agree FIRST SECOND EARLIER: each has the other's verdicts at all times, except that those of FIRST may begin
# EARLIER seconds before. A face is searched for every 0.2 seconds.
agree() {
  jq -en --slurpfile first "$1" --slurpfile second "$2" --argjson earlier "$3" '
    def stays: map(select(.status != "undecided")) | sort_by(.name, .end);
    [($first | stays), ($second | stays)] | (.[0] | length > 3) and (transpose | all(.[0].name == .[1].name
      and (.[0].end - .[1].end | fabs) < 0.11 and (.[1].start - .[0].start | . > -0.21 and . < $earlier + 0.21)))' >/dev/null && return
  head -n 50 "$1" "$2"
  return 1
}

story() {
  srcirls-label "$gallery" "$@" --json | jq -c 'del(.file)'
}

@test "a random scene has the same appearances in any container, in any number of parts, cached, and through the element" {
  local seed copy
  for seed in ${SRCIRLS_TEST_SEEDS:-1 2}; do
    echo "seed $seed"
    random_scene scene.mp4 "$seed"
    for copy in scene.mkv scene.ts scene.h264; do
      ffmpeg -v error -nostdin -y -i scene.mp4 -c copy $copy
    done
    GST_DEBUG=srcirlslabel:4 story scene.mp4 --jobs 2 --cache "cache$seed" >expected 2>log
    grep -q 'analysing in 2 parts' log
    holds 'map(select(.name == "s5").end) == [32]' <expected
    story scene.mp4 --cache "cache$seed" | diff expected -
    story scene.mkv --jobs 1 | diff expected -
    story scene.ts --jobs 3 | diff expected -

    # A bare stream has no length, so it is read in one part.
    GST_DEBUG=srcirlslabel:4 story scene.h264 >whole 2>log
    grep -q 'analysing in 1 parts' log
    agree expected whole 0
    recognise frames scene.mp4 | jq -cs "$element_stays" >element
    agree expected element 1
  done
}

@test "what the cache holds does not depend on the gallery" {
  film clip.y4m 480x240 10 3 s5:110:x=20+20*t:y=50 s12:110:x=330-20*t:y=50
  story clip.y4m --cache named | holds 'any(.name == "s5")'
  srcirls-label - clip.y4m --cache nameless
  cmp named/* nameless/*
}

@test "soft faces are discovered, each in a group of their own" {
  local person
  for person in s5 s6 s12; do
    film sharp.y4m 320x240 10 2 "$person:120:x=70+8*t:y=40"
    spoil "$person.y4m" sharp.y4m gblur=sigma=3
    spoil "$person-again.y4m" sharp.y4m gblur=sigma=3,hflip
  done
  srcirls-label - s*[0-9n].y4m --discover found --json | holds 'any(.status == "undecided")'
  [[ $(for group in found/*; do find "$group" -type f | grep -oP '_\Ks\d+' | xargs; done | sort | paste -sd ,) == 's12 s12,s5 s5,s6 s6' ]]
}
