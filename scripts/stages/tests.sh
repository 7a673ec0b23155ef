# shellcheck shell=bash
# The stages that run the test suite, or its element tests, in some build.
source "$(dirname "${BASH_SOURCE[0]}")/steps.sh"

# The files that measure accuracy, soak, fuzz, or run whole video recorders.
long_tests='(accuracy|fuzz|/recorders|/soak|/watch-doorway|/yale)\.bats$'
# This one of them must keep up with live video, so no other runs beside it.
live_test=tests/cli/watch-doorway.bats

# Prints every test file. A large Bats file tends to take long, so those come
# first, and the short ones fill the gaps at the end.
test_files() {
  make_in "$build" print-BATS_TESTS | (cd "$root" && xargs ls -S)
  make_in "$build" print-check_PROGRAMS
}

element_tests() {
  test_files | grep '^tests/unit/element-'
}

# make_tests DIR check|distcheck [VARIABLE=VALUE...] <FILES: builds and runs
# those tests. Many of them mostly wait, so more files run at once than there
# are processors. VERBOSE prints the logs of failed files.
make_tests() {
  local files
  files=$(cat)
  make_in "$@" --jobs $((2 * jobs + 1)) VERBOSE=1 AM_COLOR_TESTS=no \
    TESTS="$(xargs <<<"$files")" check_PROGRAMS="$(sed '/\.bats$/d' <<<"$files" | xargs)"
}

check_quickly() {
  test_files | grep -vE "$long_tests" | make_tests "$build" check
}

check_at_length() {
  test_files | grep -E "$long_tests" | grep -v "$live_test" | make_tests "$build" check
}

check_live() {
  make_tests "$build" check <<<"$live_test"
}

check_under_asan() {
  configure_sanitized asan
  test_files | make_tests "$build/asan" check
}

check_under_tsan() {
  configure_sanitized tsan
  # The tools are not built, since no element test runs them.
  element_tests | make_tests "$build/tsan" check PROGRAMS= noinst_LTLIBRARIES=
}

check_under_leak_tracer() {
  local program
  element_tests | GST_TRACERS=leaks GST_DEBUG=GST_TRACER:7 G_DEBUG=fatal-warnings make_tests "$build" check
  for program in $(element_tests); do
    nm --dynamic "$build/$program" | grep -w gst_deinit >/dev/null ||
      die "$program never calls gst_deinit (), so the tracer cannot report"
  done
}

stage_tests() {
  suite tests check_quickly
}

stage_long() {
  suite live check_live
  suite long check_at_length
}

stage_asan() {
  suite asan check_under_asan
}

stage_tsan() {
  suite tsan check_under_tsan
}

stage_leaks() {
  suite leaks check_under_leak_tracer
}
