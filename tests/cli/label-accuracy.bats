#!/usr/bin/env bats
# srcirls-label on real video.

load ../support/helpers

setup() {
  need_models
  need_data
  need_plain_build "a long run"
  grid=$SRCIRLS_TEST_DATA/video/grid
  cd "$BATS_TEST_TMPDIR" || return
}

@test "GRID: each of the 25 clips is right" {
  srcirls-gallery build grid.gallery "$grid/enrol"
  srcirls-label grid.gallery "$grid/probe" "$grid/strangers" --json >all
  jq -se 'length == 25 and (map(.file) | unique | length) == 25 and all(
    (.file | split("/")) as $path |
    if $path[-3] == "probe" then .name == $path[-2] else .status == "unknown" end)' all
}

@test "GRID: discovery mixes nobody, and splits at most one person" {
  mkdir clips
  for clip in "$grid"/{probe,strangers}/*/*; do
    ln -s "$clip" "clips/$(basename "$(dirname "$clip")")_${clip##*/}"
  done
  srcirls-label - clips --discover found
  # A line for each folder and each person in it.
  find found -name '*.jpg' | awk -F '[/_]' '{ print $2, $4 }' | sort -u >pairs
  [[ $(cut -d ' ' -f 2 pairs | sort -u | wc -l) == 15 ]]
  [[ -z $(cut -d ' ' -f 1 pairs | uniq -d) ]]
  (($(cut -d ' ' -f 2 pairs | sort | uniq -d | wc -l) <= 1))
}
