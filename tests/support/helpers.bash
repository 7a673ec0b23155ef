# shellcheck shell=bash
# Shared by every Bats file. tests/support/run-test sets the environment.

bats_require_minimum_version 1.5.0

need_models() {
  [[ -d ${SRCIRLS_MODEL_DIR-} ]] ||
    skip "needs OpenVINO and the models (srcirls-gallery fetch-models)"
}

need_data() {
  [[ -d ${SRCIRLS_TEST_DATA-} ]] || skip "needs the evaluation sets (SRCIRLS_TEST_DATA)"
}

need_orl() {
  [[ -d ${SRCIRLS_TEST_ORL-} ]] || skip "needs the ORL faces (scripts/setup --dev)"
}

need_command() {
  command -v "$1" >/dev/null || skip "needs the command $1"
}

need_element() {
  gst-inspect-1.0 --exists "$1" || skip "needs the GStreamer element $1"
}

# need_plain_build REASON: for what a sanitizer cannot run under, such as
# strace or a cap on address space.
need_plain_build() {
  [[ ! -v SRCIRLS_TEST_SANITIZER ]] || skip "not under a sanitizer: $1"
}

# gst_python ARGUMENT...: the system's Python, which has the GStreamer bindings.
gst_python() {
  "$SRCIRLS_TEST_SOURCE/tests/support/with-sanitizer" /usr/bin/python3 "$@"
}
