#!/usr/bin/env bats
# Galleries that earlier releases wrote (tests/pinned) open and name people.

load ../support/helpers
load gallery

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

@test "model-free galleries name their people, and no stranger" {
  sketch 2 9 >second.pgm
  sketch 8 9 >eighth.pgm
  sketch 20 9 >stranger.pgm
  for file in "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/{downsample,gradient,pca,random}.gallery; do
    echo "$file"
    gallery verify "$file"
    [[ $(people "$file") == "Zoë 李:4 p1:4 p2:4 p3:4 p4:4 p5:4 p6:4 p7:4" ]]
    # Eight people in 25 dimensions cannot support a lower rate: docs/method.md.
    rate=0.02
    [[ $file != */random.gallery ]] || rate=0.03
    [[ $(named "$file" second.pgm eighth.pgm stranger.pgm --stranger-rate "$rate" | xargs) == "p2 Zoë 李 null" ]]
    # Projected today, an enrolled picture still gives its stored feature.
    sketch 3 1 >enrolled.pgm
    gallery identify "$file" enrolled.pgm --solver nearest --coefficients --json |
      jq -e '.faces[0].coefficients[0] | .name == "p3" and .source == "1.pgm" and .value > 0.999'
  done
}

@test "a learned gallery suits the model" {
  need_models
  for file in "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/learned.gallery; do
    run -0 --separate-stderr gallery verify "$file"
    [[ $output == *"intact: 2 people, 2 faces" && -z $stderr ]]
  done
}

@test "a pinned gallery can be changed" {
  for file in "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/*.gallery; do
    install -m 600 "$file" copy
    gallery rename copy "$(gallery info copy --json | jq -r '.people[0].name')" Ada
    [[ $(people copy) == Ada:* ]]
  done
}

@test "the real gallery of 0.2.0 is the same after its first change" {
  need_models
  need_data
  ffmpeg -v error -ss 1 -i "$SRCIRLS_TEST_DATA/video/grid/probe/s1/clip2.webm" -frames:v 1 s1.png
  contents_of() { gallery info "$1" --faces --json && gallery identify "$1" s1.png --coefficients --json; }
  install -m 600 "$SRCIRLS_TEST_DATA/release-0.2.0/home.gallery" copy
  before=$(contents_of copy)
  gallery rename copy s1 s1
  gallery verify copy
  [[ $(number_at copy 8) == 2 && $(contents_of copy) == "$before" ]]
  [[ $(people copy) == "s1:4 s2:3 s4:1" && $(named copy s1.png) == s1 ]]
}

@test "a gallery of format 2 still knows who is absent, and a person's id" {
  file=$SRCIRLS_TEST_SOURCE/tests/pinned/0.3.0/gradient.gallery
  gallery info "$file" --json | jq -e '(.absent | map(.name)) == ["absent"] and .people[1].id == "32132cce4e158d05"'
}
