#!/usr/bin/env bats
# A short, seeded run of the gallery fuzzer.

load ../support/helpers

@test "the gallery reader survives 20,000 forged files" {
  need_plain_build "the fuzzer brings its own"
  need_command clang
  make --silent -C "$SRCIRLS_TEST_BUILD" tests/fuzz/gallery-fuzzer
  cd "$BATS_TEST_TMPDIR"
  mkdir corpus
  run -0 env G_SLICE=always-malloc "$SRCIRLS_TEST_BUILD/tests/fuzz/gallery-fuzzer" \
    -seed=1 -runs=20000 -timeout=60 -print_coverage=1 corpus "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/
  [[ $output == *"Done 20000 runs"* ]]
  # Reached only past the checksums.
  grep -q '^COVERED_FUNC.* labels_rise \|^COVERED_FUNC.* srcirls_recogniser_judge ' <<<"$output"
}
