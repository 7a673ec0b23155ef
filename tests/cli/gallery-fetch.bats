#!/usr/bin/env bats
# `fetch-models`, against a server of our own on loopback.

load ../support/helpers
load gallery

setup() {
  need_models
  cd "$BATS_TEST_TMPDIR" || return
  models=$SRCIRLS_MODEL_DIR
  mkfifo port
  "$SRCIRLS_TEST_BUILD/tests/cli/mirror-server" "$models" >port 2>refused 3>&- &
  server=$!
  url=http://127.0.0.1:$(head -1 port)
  export no_proxy=127.0.0.1 SRCIRLS_MODEL_MIRROR=$url/absent SRCIRLS_MODEL_DIR=$PWD/new/models
}

teardown() {
  [[ ! -v server ]] || kill "$server"
}

all_arrived() {
  [[ $(find "$1" -type f -perm 644 | wc -l) == 6 ]]
  for file in "$1"/*; do cmp "$file" "$models/${file##*/}"; done
}

@test "the models arrive through a redirect, and only once" {
  gallery fetch-models --mirror "$url/redirect/"
  all_arrived new/models
  run -0 gallery fetch-models
  [[ $(grep -c 'there already' <<<"$output") == 6 ]]
}

@test "by default they go to the user's data folder, where they are found" {
  unset SRCIRLS_MODEL_DIR
  export XDG_DATA_HOME=$PWD/data SRCIRLS_MODEL_MIRROR=$url/plain
  gallery fetch-models
  all_arrived data/srcirls/models
  run -0 gallery doctor
  [[ $output == *"found    $PWD/data/srcirls/models/"* ]]
}

@test "a damaged model is fetched again" {
  gallery fetch-models --mirror "$url/plain"
  flip_byte new/models/*.bin 100
  run -0 gallery fetch-models --mirror "$url/plain"
  [[ $(grep -c downloaded <<<"$output") == 1 ]]
  all_arrived new/models
}

@test "a bad download is reported, and leaves no file" {
  for fault in altered:checksum long:checksum cut:"bytes" absent:404 loop:redirects; do
    run -1 gallery fetch-models --mirror "$url/${fault%:*}"
    [[ $output == *"$url/***/face_detection_yunet_2023mar.onnx: cannot download it: "*"${fault#*:}"* && ! -e new ]]
  done
}

# Both addresses are HTTPS, so the server cannot stand in for them. As a proxy
# that refuses, it sees which are asked for, and nothing leaves the machine.
@test "a model's second address is tried when the first fails, but not in place of a mirror" {
  gallery fetch-models --mirror "$url/plain"
  rm new/models/*sface*
  export https_proxy=$url
  run -1 gallery fetch-models
  [[ ! -s refused ]]
  SRCIRLS_MODEL_MIRROR='' run -1 gallery fetch-models
  [[ $(<refused) == $'huggingface.co:443\nmedia.githubusercontent.com:443' ]]
  [[ $output == *huggingface.co/*'trying another address'*githubusercontent.com/*'cannot download it'* ]]
}
