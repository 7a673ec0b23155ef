#!/usr/bin/env bats
# Choosing a model, and adding one.

load ../support/helpers
load gallery

setup() {
  need_faces
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p models in/{Ada,Bo}
  ln -s "$SRCIRLS_MODEL_DIR"/*.* models
  installed=$SRCIRLS_MODEL_DIR
  export SRCIRLS_MODEL_DIR=$PWD/models
  sface=models/face_recognition_sface_2021dec_int8bq.onnx
  cp "$(orl 5 1)" "$(orl 5 2)" "$(orl 5 3)" in/Ada
  cp "$(orl 6 1)" in/Bo
}

# names_with MODEL: g has that model, names its people, and no stranger.
names_with() {
  [[ $(gallery info g --json | jq -r .model) == "$1" ]]
  [[ $(named g "$(orl 5 7)" "$(orl 6 2)" "$(orl 10 1)" | xargs) == "Ada Bo null" ]]
}

# portraits COUNT: links so many of the cohort's into faces/.
portraits() {
  mkdir faces
  seq -f "$SRCIRLS_TEST_DATA/people/cohort/%g.jpg" "$1" | xargs ln -s -t faces
}

@test "a gallery keeps its model until it is reprojected for another" {
  gallery build g in --model retail-0095
  gallery add g Bo "$(orl 6 3)"
  gallery reproject g
  names_with retail-0095
  run -1 gallery add g Bo "$(orl 6 4)" --create --model sface
  [[ $output == *"reproject --model"* ]]
  gallery reproject g --model sface
  names_with sface
}

@test "add --create takes a model, and the default is mbf" {
  gallery add a Ada in/Ada --create --model retail-0095
  gallery add b Ada in/Ada --create
  [[ $(gallery info a) == *"Model: retail-0095"* && $(gallery info b) == *"Model: mbf"* ]]
  run -2 gallery build c in --model ../nothing
  [[ $output == *'there is no model "../nothing"'* ]]
}

@test "files of two releases are not used together" {
  [[ -d $installed/fp16 ]] || skip "needs the unquantised retail-0095 in fp16/"
  ln -sf "$installed"/fp16/*.bin models
  run -1 gallery build g in --model retail-0095
  [[ $output == *"not of one release"*fetch-models* ]]
  ln -sf "$installed"/fp16/*.xml models
  gallery build g in --model retail-0095
  names_with retail-0095
}

@test "info says who would gain from more photos" {
  gallery build g in
  [[ $(gallery info g) == *$'Would gain from more photos:\n  - Bo: fewer than 3 faces' ]]
  gallery add g Bo "$(orl 10 1)" "$(orl 11 1)" --keep
  gallery info g --json | jq -e '[.people[].needs_photos] | .[0] == null and (.[1] | test("fail to match"))'
}

@test "add-model refuses a bad name, a bad file and too few faces, and leaves nothing" {
  local before
  before=$(contents models)
  for name in mbf sface ../up .hidden face_detection_yunet_2023mar; do
    run -2 gallery add-model "$name" "$sface" --faces in
  done
  run -2 gallery add-model mine "$sface" --faces in --range 0,2
  run -1 gallery add-model mine "$(orl 5 1)" --faces in
  [[ $output == *"$(orl 5 1)"* ]]
  run -1 gallery add-model mine models/face_detection_yunet_2023mar.onnx --faces in
  [[ $output == *"no face embedding"* ]]
  run -1 gallery add-model mine "$sface" --faces in
  [[ $output == *"in: too few faces: 4 files"* && $(contents models) == "$before" ]]
}

@test "add-model refuses a network that does not tell faces apart" {
  need_data
  portraits 900
  run -1 gallery add-model mine "$sface" --faces faces --range 0,1
  [[ $output == *"does not tell faces apart"*--range* && ! -e models/mine.onnx ]]
}

@test "SFace under another name tells toddlers apart" {
  need_data
  need_plain_build "cohort.c fits a cohort too"
  local home=$SRCIRLS_TEST_DATA/people/families/toddler/F0869
  portraits 1500
  run -0 gallery add-model mine "$sface" --faces faces
  [[ $output == *"128 dimensions, from 112x112 pixels in the range 0,255"* ]]
  gallery build g in --model mine
  names_with mine
  gallery build home "$home/enrol" --model mine
  gallery evaluate home --probes "$home/probe" --strangers "$SRCIRLS_TEST_DATA/people/strangers/age1-3" --json |
    tee /dev/stderr | jq -e '.named_rightly_rate >= 0.8 and .named_wrongly == 0 and .strangers_named <= 1'

  flip_byte models/mine.model 5000
  run -1 gallery verify g
  [[ $output == *"mine.model: it is damaged"* ]]
  rm models/mine.model
  run -1 gallery identify g "$(orl 5 7)"
  [[ $output == *'there is no model "mine"'* ]]
  gallery reproject g --model sface
  names_with sface
}
