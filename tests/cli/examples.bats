#!/usr/bin/env bats
# The programs in examples/, which read the metadata as anyone else would.

load ../support/helpers
# shellcheck source=visitor.bash
source "$BATS_TEST_DIRNAME/visitor.bash"

setup_file() {
  make_visitor_fixtures
  gst-launch-1.0 -q filesrc location=/dev/stdin ! decodebin ! srcirlsrec gallery=/dev/fd/4 ! \
    srcirlsenc ! filesink location=frames <"$film" 4<"$gallery"
  jq --raw-output '.faces[] | select(.name) | "\(.name) \(.box | join(" "))"' frames >expected
  [[ -s expected ]]
}

# agrees_with_srcirlsenc COMMAND...
agrees_with_srcirlsenc() {
  "$@" "$gallery" "$film" >"$BATS_TEST_TMPDIR/printed"
  diff "$BATS_FILE_TMPDIR/expected" "$BATS_TEST_TMPDIR/printed"
  run -1 "$@" missing.gallery "$film"
  [[ $output == *missing.gallery* ]]
}

@test "the C example prints the faces" {
  agrees_with_srcirlsenc "$SRCIRLS_TEST_BUILD/examples/read-faces"
}

@test "the C example builds with GStreamer alone" {
  local flags
  read -ra flags < <(pkg-config --cflags --libs gstreamer-1.0)
  cc "$SRCIRLS_TEST_SOURCE/examples/read-faces.c" "${flags[@]}" -o "$BATS_TEST_TMPDIR/a.out"
}

@test "the Python example prints the faces" {
  gst_python -c 'import gi' || skip "needs python3-gi"
  agrees_with_srcirlsenc gst_python "$SRCIRLS_TEST_SOURCE/examples/read_faces.py"
}
