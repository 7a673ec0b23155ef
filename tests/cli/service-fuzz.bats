#!/usr/bin/env bats
# Short, seeded runs of the service's fuzzers.

load ../support/helpers

# fuzz NAME FUNCTION: the function is deep in the reader, and must be reached.
fuzz() {
  need_plain_build "the fuzzer brings its own"
  need_command clang
  make --silent -C "$SRCIRLS_TEST_BUILD" "tests/fuzz/$1-fuzzer"
  cd "$BATS_TEST_TMPDIR" || return
  mkdir corpus
  run -0 env G_SLICE=always-malloc G_DEBUG=fatal-warnings "$SRCIRLS_TEST_BUILD/tests/fuzz/$1-fuzzer" \
    -seed=1 -runs=500 -print_coverage=1 corpus "$SRCIRLS_TEST_SOURCE/tests/fuzz/seeds/$1"
  grep -q "^COVERED_FUNC.* $2 " <<<"$output"
}

@test "backups" {
  fuzz backup watch_unredact
}

@test "Frigate's messages" {
  fuzz frigate frigate_config_find
}

@test "ONVIF replies" {
  fuzz onvif read_stream_uri
}
