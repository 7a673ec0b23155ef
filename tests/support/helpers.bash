# shellcheck shell=bash
# Shared by every Bats file. tests/support/run-test sets the environment.

bats_require_minimum_version 1.5.0

# lack REASON: skips the test or, from setup_file, every test of the file.
lack() {
  local index
  # Before 1.9, Bats takes a skip in setup_file for a failure.
  if [[ ${FUNCNAME[*]} == *' setup_file '* && $BATS_VERSION == 1.[5-8].* ]]; then
    # shellcheck disable=SC2154
    for index in "${!tests_to_run[@]}"; do
      echo "ok $((BATS_FILE_FIRST_TEST_NUMBER_IN_SUITE + index + 1)) ${tests_to_run[index]} # skip $1" >&3
    done
    trap - EXIT
    exit 0
  fi
  skip "$1"
}

need_models() {
  [[ -d ${SRCIRLS_MODEL_DIR-} ]] ||
    lack "needs OpenVINO and the models (srcirls-gallery fetch-models)"
}

need_data() {
  [[ -d ${SRCIRLS_TEST_DATA-} ]] || lack "needs the evaluation sets (SRCIRLS_TEST_DATA)"
}

need_orl() {
  [[ -d ${SRCIRLS_TEST_ORL-} ]] || lack "needs the ORL faces (scripts/setup --dev)"
}

need_command() {
  command -v "$1" >/dev/null || lack "needs the command $1"
}

need_element() {
  gst-inspect-1.0 --exists "$1" || lack "needs the GStreamer element $1"
}

# need_plain_build REASON: for what a sanitizer cannot run under, such as
# strace or a cap on address space.
need_plain_build() {
  [[ ! -v SRCIRLS_TEST_SANITIZER ]] || lack "not under a sanitizer: $1"
}

# gst_python ARGUMENT...: the system's Python, which has the GStreamer bindings.
gst_python() {
  "$SRCIRLS_TEST_SOURCE/tests/support/with-sanitizer" /usr/bin/python3 "$@"
}
