# shellcheck shell=bash
# The stages that run the test suite, or its element tests, in some build.
source "$(dirname "${BASH_SOURCE[0]}")/steps.sh"

# make_check DIR [VARIABLE=VALUE...]; VERBOSE prints the logs of failed files.
# The tests of cameras mostly wait, so one more file runs than there are jobs.
make_check() {
  make_in "$@" --jobs $((jobs + 1)) check VERBOSE=1 AM_COLOR_TESTS=no
}

element_tests() {
  make_in "$build" print-check_PROGRAMS | grep '^tests/unit/element-' | paste -sd ' '
}

# check_elements DIR: builds no other test.
check_elements() {
  local programs
  programs=$(element_tests)
  make_check "$1" check_PROGRAMS="$programs" BATS_TESTS=
}

check_under_asan() {
  configure_sanitized asan
  make_check "$build/asan"
}

check_under_tsan() {
  configure_sanitized tsan
  check_elements "$build/tsan"
}

check_under_leak_tracer() {
  local program
  GST_TRACERS=leaks GST_DEBUG=GST_TRACER:7 G_DEBUG=fatal-warnings check_elements "$build"
  for program in $(element_tests); do
    nm --dynamic "$build/$program" | grep -w gst_deinit >/dev/null ||
      die "$program never calls gst_deinit (), so the tracer cannot report"
  done
}

stage_tests() {
  suite tests make_check "$build"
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
