#!/usr/bin/env bats
# Help, wrong calls, completion and `doctor`.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mapfile -t commands < <(gallery --help | sed -n '/^Commands/,/^$/s/^  \([a-z-]*\) .*/\1/p')
  ((${#commands[@]} == 16))
}

# completions WORD...: what bash offers for the last word.
completions() {
  source "$SRCIRLS_TEST_SOURCE/gallery-tools/gallery/completions/srcirls-gallery"
  COMP_WORDS=(srcirls-gallery "$@")
  COMP_CWORD=$#
  _srcirls_gallery
  printf '%s\n' "${COMPREPLY[@]}"
}

@test "every subcommand has help with examples, and a version" {
  for command in "${commands[@]}"; do
    run -0 gallery "$command" --help
    [[ $output == *"Examples:"*"  srcirls-gallery $command"* ]]
    [[ $(gallery "$command" --version) == "$(gallery --version)" ]]
  done
  [[ $(gallery --version) == "srcirls-gallery "[0-9]*.*.* ]]
}

@test "the manual and the man page have every subcommand and option" {
  sed 's/\\-/-/g' "$SRCIRLS_TEST_SOURCE/gallery-tools/gallery/srcirls-gallery.1" >page
  for command in "${commands[@]}"; do
    for word in "$command" $(gallery "$command" --help | grep -oP '^  (-., )?\K--[a-z-]+'); do
      echo "$word"
      grep -qwe "$word" page
      grep -qwe "$word" "$SRCIRLS_TEST_SOURCE/docs/galleries.md"
    done
  done
}

@test "a wrong call exits with 2, says why, and writes nothing" {
  for call in "" frobnicate info "info a b" "info a --colour" "build g" "add g Ada" "remove g" \
    "remove g Ada --stranger" "merge g Ada" "evaluate g" "evaluate g --probes d --plot p.png" \
    "build g . --projection magic" "build g . --dim 0" "build g . --seed -1" "build g . --jobs 0" \
    "identify g p --solver magic" "identify g p --tau 2" "identify g p --lambda nan" \
    "identify g p --epsilon 0.1" "identify g p --stranger-rate 1" "add g Ada p --seconds soon" \
    "add g Ada p --seconds 0"; do
    # shellcheck disable=SC2086
    run -2 --separate-stderr gallery $call
    [[ -z $output && $stderr == "srcirls-gallery: "*"--help\`." && ! -e g ]]
  done
}

@test "bash completes subcommands, options, their values and people" {
  sketch_people in 2 1
  mv in/p1 "in/Ada \$(touch x)"
  gallery build g in --cropped
  [[ $(completions re | xargs) == "remove rename reproject" ]]
  [[ $(completions build g in --cr) == --cropped ]]
  [[ $(completions identify g --solver irls- | xargs) == "irls-dense irls-gauss-seidel" ]]
  [[ $(completions build --projection p) == pca ]]
  [[ $(completions remove g A) == 'Ada\ \$\(touch\ x\)' && ! -e x ]]
  [[ $(completions merge g Ada p) == p2 ]]
}

@test "doctor finds a working installation" {
  need_models
  run -0 gallery doctor
  for found in srcirlsrec "Devices: CPU" "Models that run on CPU" JPEG H.264; do
    [[ $output == *"found    $found"* ]]
  done
}

@test "doctor fails on missing models, a bad device and a missing plugin" {
  SRCIRLS_MODEL_DIR=$PWD run -1 gallery doctor
  [[ $output == *"MISSING  the face detector"*fetch-models* ]]
  run -1 gallery doctor --device NONESUCH
  GST_PLUGIN_PATH='' GST_PLUGIN_SYSTEM_PATH_1_0=$PWD GST_REGISTRY=$PWD/registry run -1 gallery doctor
  [[ $output == *"MISSING  srcirlsrec"*"MISSING  H.264: install the package"* ]]
}
