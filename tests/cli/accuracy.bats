#!/usr/bin/env bats
# Naming photos with default settings, on the evaluation sets. Each test prints its figures.

load ../support/helpers
load ../support/scenes

setup() {
  need_data
  need_models
  need_plain_build "the same code runs in shorter tests"
  set -o pipefail
  cd "$BATS_FILE_TMPDIR" || return
  lfw=$SRCIRLS_TEST_DATA/lfw
}

# lfw_meets NAME ENROL PROBES SHARE: a probe whose person was not enrolled is not named rightly.
lfw_meets() {
  use_gallery "$1" "$2"
  # shellcheck disable=SC2016 # jq's variables
  srcirls-gallery evaluate "$gallery" --probes "$3" --strangers "$lfw/strangers" --json |
    jq --argjson probes "$(find -L "$3" -type f | wc -l)" \
      '{rank_1: (.right / $probes), named: (.named_rightly / $probes), named_wrongly, strangers_named, strangers}' |
    report "$1" | tee "$1.json" | holds ".[0] | .named >= $4 and .strangers_named <= 0.002 * 2083"
}

# gather DIR FOLDER...: links the people's FOLDERs into DIR.
gather() {
  mkdir "$1"
  ln -s "${@:2}" "$1"
}

@test "LFW, 92 people" {
  lfw_meets lfw-92 "$lfw/enrol" "$lfw/probe" 0.98
  holds '.[0].rank_1 >= 0.99' <lfw-92.json
}

@test "LFW, 1 and 5 people" {
  local count people
  for count in 1 5; do
    mapfile -t people < <(find "$lfw/enrol" -mindepth 1 -maxdepth 1 | LC_ALL=C sort | sed -n "1,${count}p")
    gather "enrol-$count" "${people[@]}"
    gather "probe-$count" "${people[@]/#"$lfw/enrol"/$lfw/probe}"
    lfw_meets "lfw-$count" "enrol-$count" "probe-$count" 0.98
  done
}

@test "LFW, 92 people with one photo each" {
  local person photos
  for person in "$lfw"/enrol/*; do
    photos=("$person"/*)
    mkdir -p "single/${person##*/}"
    ln -s "${photos[0]}" "single/${person##*/}"
  done
  lfw_meets lfw-92-single single "$lfw/probe" 0.90
}

@test "LFW, 844 people" {
  gather enrol-844 "$lfw"/{enrol,crowd-enrol}/*
  gather probe-844 "$lfw"/{probe,crowd-probe}/*
  lfw_meets lfw-844 enrol-844 probe-844 0.90
}
