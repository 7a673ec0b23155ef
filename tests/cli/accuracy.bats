#!/usr/bin/env bats
# Naming photos with default settings, on the evaluation sets. Each test prints its figures.

load ../support/helpers
load ../support/scenes

setup() {
  need_data
  need_models
  need_plain_build "the same code runs in shorter tests"
  set -o pipefail
  cd "$BATS_TEST_TMPDIR" || return
  data=$SRCIRLS_TEST_DATA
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

@test "LFW" {
  measure lfw
  meets "LFW, 92 people" 0.15 98.5
  meets "LFW, one photo each" 0.15 92.5
  meets "LFW, 844 people" 0.15 93
}

# Most of the relatives who are named are filed under the wrong person: docs/benchmarks/naming.md.
@test "homes with children, and relatives" {
  measure families
  meets "Home with a toddler" 0.2 85
  meets "Home with a school child" 0.2 85
  meets Relatives 3.5 85
}

@test "strangers before the camera that took the enrolment" {
  measure cameras
  meets "One webcam (NUAA), alone" 0.3 93
  meets "One studio (ORL), alone" 0.3 93
  meets "One studio, ten at a time" 0.3 93
}

@test "masked photos lend no name, and most are refused with the reason" {
  measure masks
  meets "Masked, 20 photos" 0.5 0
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
    meets "$row" 0.3 0
  done < <(jq -r 'keys[] | select(test("ids") | not)' figures.json)
  meets "Children's ids" 1 0
}

@test "a home enrolled with the first model names most of its own, and no other toddler" {
  local home=$data/people/families/toddler/F0869
  srcirls-gallery build g "$home/enrol" --model retail-0095
  srcirls-gallery evaluate g --probes "$home/probe" --strangers "$data/people/strangers/age1-3" --json |
    report retail-0095 | holds '.[0] | .named_rightly >= 9 and .named_wrongly == 0 and .strangers_named <= 1'
}
