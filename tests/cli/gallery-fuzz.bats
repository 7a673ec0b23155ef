#!/usr/bin/env bats
# A short, seeded run of the gallery fuzzer.

load ../support/helpers
load gallery

@test "the gallery reader survives 20,000 forged files" {
  need_plain_build "the fuzzer brings its own"
  need_command clang
  make --silent -C "$SRCIRLS_TEST_BUILD" tests/fuzz/gallery-fuzzer
  cd "$BATS_TEST_TMPDIR"
  mkdir corpus
  # Of today's format, with an absent person, a removal and a merge.
  sketch_people in 5 1
  gallery build corpus/seed in --cropped --projection downsample --dim 4
  gallery remove corpus/seed p1
  gallery remove corpus/seed p2 --face 1.pgm
  gallery merge corpus/seed p3 p4
  run -0 env G_SLICE=always-malloc "$SRCIRLS_TEST_BUILD/tests/fuzz/gallery-fuzzer" \
    -seed=1 -runs=20000 -timeout=60 -print_coverage=1 corpus "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/
  [[ $output == *"Done 20000 runs"* ]]
  # Reached only past the checksums.
  grep -q '^COVERED_FUNC.* srcirls_recogniser_judge ' <<<"$output"
  grep -q '^COVERED_FUNC.* srcirls_gallery_find_name ' <<<"$output"
}
