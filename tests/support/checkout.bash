# shellcheck shell=bash
# For the tests of scripts/.

# Makes $checkout, a copy of the scripts with nothing built, and moves beside it.
copy_scripts() {
  checkout="$(realpath "$BATS_TEST_TMPDIR")/my checkout"
  mkdir -p "$checkout/tests"
  cp -r "$SRCIRLS_TEST_SOURCE/scripts" "$checkout"
  cp -r "$SRCIRLS_TEST_SOURCE/tests/support" "$checkout/tests"
  chmod -R u+w "$checkout"
  cd "$BATS_TEST_TMPDIR" || return
}

# Gives $checkout the build under test, and a set-up with nothing left to do.
lend_build() {
  mkdir -p "$checkout/build/deps"
  ln -s "$SRCIRLS_TEST_BUILD"/{Makefile,bin,plugin} "$checkout/build"
  printf '#!/bin/sh\n' >"$checkout/scripts/setup"
}
