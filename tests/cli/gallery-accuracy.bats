#!/usr/bin/env bats
# Enrolment on the evaluation sets.

load ../support/helpers
load gallery

setup() {
  need_data
  cd "$BATS_TEST_TMPDIR" || return
  data=$SRCIRLS_TEST_DATA
}

@test "Yale B builds as it is distributed" {
  gallery build g "$data/yaleb/raw" --cropped --projection downsample --dim 30
  gallery info g --json | jq -e '(.people | length) == 38 and .faces >= 2414 and .crop == [84, 96]'
}

@test "planted photos are caught, right ones stay, and LFW's probes are found" {
  need_models
  need_plain_build "the same code runs in shorter tests"
  cp -r "$data/lfw/enrol" in
  strangers=("$data"/lfw/strangers/*/*)
  i=0
  for folder in in/*; do cp "${strangers[i++ * 20]}" "$folder/planted.jpg"; done
  gallery build g in
  gallery info g --faces --json | jq -e '[.people[].list[].source == "planted.jpg"] |
    (map(select(.)) | length) <= 0.05 * 92 and (map(select(not)) | length) >= 0.99 * 460'
  gallery evaluate g --probes "$data/lfw/probe" --json | jq -e '.accuracy >= 0.99'
}

@test "GRID builds from its clips, and names the others and no stranger" {
  need_models
  gallery build g "$data/video/grid/enrol"
  gallery evaluate g --probes "$data/video/grid/probe" --strangers "$data/video/grid/strangers" --json |
    jq -e '.named_rightly == 16 and .strangers == 9 and .strangers_named == 0'
}
