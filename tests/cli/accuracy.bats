#!/usr/bin/env bats
# Naming photos with default settings, on the evaluation sets. Each test prints its figures.
# Each floor is just under what docs/benchmarks/naming.md reports.

load ../support/helpers
load ../support/scenes

setup() {
  need_models
  need_plain_build "the same code runs in shorter tests"
  set -o pipefail
  cd "$BATS_TEST_TMPDIR" || return
  if [[ $BATS_TEST_DESCRIPTION == 'the ORL faces'* ]]; then
    need_orl
    data=$SRCIRLS_TEST_ORL
  else
    need_data
    data=$SRCIRLS_TEST_DATA
  fi
}

# measure SET...: by bench/strangers, into figures.json.
measure() {
  PATH=$SRCIRLS_TEST_BUILD/bench/strangers:$PATH \
    python3 -B "$SRCIRLS_TEST_SOURCE/bench/strangers/benchmark.py" "$data" --json --sets "$@" |
    report "$*" >figures.json
}

# meets ROW STRANGERS OWN: the percentages named, at most and at least. Nobody gets another's name.
meets() {
  jq --arg row "$1" '.[$row]' figures.json | holds ".[0] | .strangers > 0 and .named_wrongly == 0
    and 100 * .strangers_named <= $2 * .strangers and 100 * .named_rightly >= $3 * .probes"
}

# seldom_unknown ROW OWN [STRANGERS]: the percentages called `unknown`, at most and at least.
seldom_unknown() {
  jq --arg row "$1" '.[$row]' figures.json | holds ".[0] | .probes > 0
    and 100 * .called_unknown <= $2 * .probes and 100 * .strangers_unknown >= ${3-0} * .strangers"
}

@test "the ORL faces, from one photo, in sunglasses and all in one condition" {
  local size
  measure orl
  meets "ORL, one photo each" 0.3 98.5
  seldom_unknown "ORL, one photo each" 1 99
  meets "ORL, seen in sunglasses" 0.3 97
  for size in 1 5 20; do
    meets "ORL in sunglasses, $size enrolled" 1 94.5
    meets "ORL in infrared, $size enrolled" 1 94
  done
}

@test "real cameras: CCTV, profiles, from above, and in sunglasses" {
  local row
  measure views
  meets "Real CCTV frames" 0.6 25
  meets Profiles 0.9 62
  meets "From the side and above" 1.5 72
  meets "All angles" 0.7 65
  meets "Drawn sunglasses" 0.3 90
  holds '[.[0][]] | 100 * (map(.strangers_named) | add) <= 0.3 * (map(.strangers) | add)' <figures.json
  holds '[.[0][]] | 100 * (map(.called_unknown) | add) <= 1.5 * (map(.probes) | add)' <figures.json
  while read -r row; do
    seldom_unknown "$row" 2
  done < <(jq -r 'keys[]' figures.json)
}

@test "a condition that the gallery shares with the strangers names few of them" {
  local size
  measure shared
  meets "Real infrared, 5 enrolled" 0 98
  for size in 1 5 20; do
    meets "Side and above, $size enrolled" 1 0
    meets "Above, $size enrolled" 1.2 0
    meets "LFW in sunglasses, $size enrolled" 0.5 93
    meets "LFW in infrared, $size enrolled" 0.7 91
  done
}

@test "LFW" {
  measure lfw
  meets "LFW, 92 people" 0.15 99.3
  meets "LFW, one photo each" 0.15 95
  meets "LFW, 844 people" 0.15 95
  seldom_unknown "LFW, 92 people" 0.5 92.5
}

# Most of the relatives who are named are filed under the wrong person: docs/benchmarks/naming.md.
@test "homes with children, and relatives" {
  measure families
  meets "Home with a toddler" 0.2 88
  meets "Home with a school child" 0.2 92
  meets Relatives 3.1 85
}

@test "strangers before the camera that took the enrolment" {
  measure cameras
  meets "One webcam (NUAA), alone" 0.1 99
  meets "One studio (ORL), alone" 0.1 99
  meets "One studio, ten at a time" 0.2 99
}

@test "people in masks are named, but masked photos lend no name and most are refused" {
  measure masks
  meets "Real masks" 0 69
  seldom_unknown "Real masks" 2.4
  meets "Masked, 20 photos" 0.3 0
  run gallery_of_masks
  (($(grep -c 'the face is covered' <<<"$output") >= 15))
}

gallery_of_masks() {
  local number
  for number in {1..40}; do
    mkdir -p "masks/p$number"
    ln -s "$data/people/masked/$number.jpg" "masks/p$number"
  done
  srcirls-gallery build masks.gallery masks
}

@test "each age and group that the fit did not see, and children's ids" {
  local row
  measure held-out
  holds '.[0] | length == 17' <figures.json
  while read -r row; do
    meets "$row" 0.3 55
  done < <(jq -r 'keys[] | select(test("ids") | not)' figures.json)
  meets "Children's ids" 1 0
}

@test "a home enrolled with the first model names most of its own, and no other toddler" {
  local home=$data/people/families/toddler/F0869
  srcirls-gallery build g "$home/enrol" --model retail-0095
  srcirls-gallery evaluate g --probes "$home/probe" --strangers "$data/people/strangers/age1-3" --json |
    report retail-0095 | holds '.[0] | .named_rightly >= 10 and .named_wrongly == 0 and .strangers_named <= 1'
}
