#!/usr/bin/env bats
# The subcommands that change a gallery or show its faces.

load ../support/helpers
load gallery

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  sketch_people in 6 1 2 3 4
  gallery build g in --cropped --projection random --dim 60
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$BATS_FILE_TMPDIR"/{g,in} .
}

best() {
  gallery identify "$@" --json | jq -r '.faces[0].best'
}

@test "add and remove leave the file as if it had been built so" {
  sketch_people more 7 1 2
  for projection in random downsample pca gradient; do
    gallery build -f g in --cropped --projection "$projection" --dim 25
    cp g before
    gallery add g p7 more/p7
    [[ $(best g more/p7/1.pgm) == p7 ]]
    gallery remove g p7
    same_faces g before
  done
}

@test "single faces are removed by id or by file" {
  id=$(gallery info g --faces --json | jq -r '.people[0].list[] | select(.source == "2.pgm").id')
  run -1 gallery remove g p1 --face "$id" --face 9.pgm
  [[ $output == *'"9.pgm" is no face of p1'* && $(people g) == p1:4* ]]
  gallery remove g p1 --face "$id" --face 4.pgm
  gallery info g --faces --json | jq -e '[.people[0].list[].source] == ["1.pgm", "3.pgm"]'
}

@test "rename refuses a name in use, and merge joins the two" {
  run -1 gallery rename g p1 p2
  [[ $output == *merge* ]]
  run -1 gallery rename g nobody p9
  run -2 gallery rename g p1 ""
  gallery rename g p1 "z, a"
  [[ $(best g in/p1/1.pgm) == "z, a" ]]
  gallery add g "z, a" in/p2/1.pgm
  gallery merge g "z, a" p2
  [[ $(people g) == "p2:8 p3:4 p4:4 p5:4 p6:4" ]]
}

@test "merge takes in galleries of other projections and crop sizes" {
  mkdir -p other/p9
  sketch 9 1 32 32 >other/p9/1.pgm
  sketch 9 2 >probe.pgm
  gallery build o other --cropped
  cp g twin
  gallery merge g --from o --from twin
  [[ $(people g) == "p1:4 p2:4 p3:4 p4:4 p5:4 p6:4 p9:1" && $(best g probe.pgm) == p9 ]]
  run -1 gallery merge g --from "$SRCIRLS_TEST_SOURCE/tests/pinned/0.1.0/learned.gallery"
  [[ $output == *"not aligned alike"* ]]
}

@test "reproject gives what a build would, without the photos" {
  gallery build direct in --cropped --projection pca --dim 10
  rm -r in
  gallery reproject g --projection pca --dim 10
  same_faces g direct
}

@test "a gallery for another model is refused until it is reprojected" {
  need_faces
  [[ -d $SRCIRLS_MODEL_DIR/fp16 ]] || skip "needs the embedding's FP16 files, in fp16/ beside the models"
  gallery add home --create --model retail-0095 Ada "$(orl 5 1)" "$(orl 5 2)"
  mkdir models
  ln -s "$SRCIRLS_MODEL_DIR"/*.onnx "$SRCIRLS_MODEL_DIR"/fp16/* models
  SRCIRLS_MODEL_DIR=$PWD/models
  for call in "verify home" "identify home $(orl 5 3)" "add home Bob $(orl 6 1)"; do
    # shellcheck disable=SC2086
    run -1 gallery $call
    [[ $output == *"home: "*"another model"* ]]
  done
  gallery reproject home
  [[ $(named home "$(orl 5 3)") == Ada ]]
}

@test "faces too poor for the model match nobody after reproject" {
  need_models
  run -0 gallery reproject g --projection learned
  [[ $output == *'of "p1" is too poor for the learned projection'* ]]
  [[ $(named g in | sort -u) == null ]]
}

@test "removing a person needs no model, and leaves nothing of them" {
  need_faces
  gallery add home --create Ada "$(orl 5 1)"
  cp home before
  gallery add home Bob "$(orl 6 1)" "$(orl 6 2)"
  SRCIRLS_MODEL_DIR=$PWD gallery remove home Bob
  same_faces home before
  [[ $(contents .) == "before g home in" ]]
}

@test "a face added as a stranger stops getting a name" {
  need_faces
  gallery add home --create Ada "$(orl 5 1)" "$(orl 5 2)"
  gallery add home Bob "$(orl 6 1)" "$(orl 6 2)"
  [[ $(named home "$(orl 5 7)") == Ada ]]
  gallery add home --stranger "$(orl 5 7)"
  [[ $(named home "$(orl 5 7)" "$(orl 6 3)" | xargs) == "null Bob" ]]
  gallery info home --json | jq -e '.strangers.faces == 1 and (.people | length) == 2'
  gallery remove home --stranger
  [[ $(named home "$(orl 5 7)") == Ada ]]
}

@test "export saves the very crops, privately, and inside its folder" {
  gallery rename g p1 ../out
  gallery rename g p2 ..
  gallery add g --stranger in/p3/1.pgm
  gallery export g crops
  [[ $(contents crops) == "%2E. %2E.%2Fout .strangers p3 p4 p5 p6" ]]
  [[ -z $(find crops -perm /077) ]]
  gallery build again crops --cropped
  ids() { gallery info "$1" --faces --json | jq '[.people[].list[].id] | sort'; }
  [[ $(ids again) == "$(ids g)" ]]
  run -1 gallery export g crops
  gallery export g one p4
  [[ $(find one -type f | wc -l) == 4 ]]
}

@test "sheet draws each crop, and replaces a file only with --force" {
  gallery rename g p2 '李 <b>&'
  gallery sheet g all.png
  [[ $(identify -format %wx%h all.png) == 1368x176 && $(stat -c %a all.png) == 600 ]]
  run -1 gallery sheet g all.png p3
  gallery sheet g all.png p3 --force
  compare -metric AE \( all.png -crop 16x16+8+8 +repage \) in/p3/1.pgm null:
  # Cairo 1.16 leaks an array in each PDF.
  LSAN_OPTIONS=${LSAN_OPTIONS-}:detect_leaks=0 gallery sheet g all.pdf
  [[ $(head -c 4 all.pdf) == %PDF ]]
  run -1 gallery sheet g other.png nobody
  run -2 gallery sheet g other.doc
}
