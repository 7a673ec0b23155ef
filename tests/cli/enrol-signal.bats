#!/usr/bin/env bats
# The action signal `enrol`, through the programs in examples/.
# shellcheck disable=SC2154 # scenes.bash sets gallery

load ../support/helpers
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  cp "$gallery" own.gallery
  gallery=own.gallery
  film clip.y4m 320x240 10 3 s5:120:x=70+8*t:y=40 "s12:120:x=70+8*t:y=40:enable='gte(t,1)'" "s17:120:x=70+8*t:y=40:enable='gte(t,2)'"
}

# enrols_guests COMMAND...
enrols_guests() {
  run -0 "$@" "$gallery" clip.y4m
  [[ $output == $'Guest 1: enrolled\nGuest 2: enrolled' ]]
  appearances clip.y4m | holds 'map(.name) == ["s5", "Guest 1", "Guest 2"]'
  run -1 "$@" missing.gallery clip.y4m
  [[ $output == *'Something is missing: '*missing.gallery* ]]
}

@test "the C example enrols each stranger, and nobody else" {
  enrols_guests "$SRCIRLS_TEST_BUILD/examples/enrol-guests"
}

@test "the Python example does the same" {
  gst_python -c 'import gi' || skip "needs python3-gi"
  enrols_guests gst_python "$SRCIRLS_TEST_SOURCE/examples/enrol_guests.py"
}

@test "a face is not added to the name of someone else" {
  srcirls-gallery rename "$gallery" s6 'Guest 1'
  run -0 "$SRCIRLS_TEST_BUILD/examples/enrol-guests" "$gallery" clip.y4m
  [[ $output == $'Guest 1: not enrolled\nGuest 2: enrolled' ]]
}
