#!/usr/bin/env bats
# People keep their ids, and only `remove` and `merge` record an order.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  sketch_people in 4 1 2
  gallery build g in --cropped --projection downsample --dim 16
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp -r "$BATS_FILE_TMPDIR"/{g,in} .
  one=$(id_of g p1) two=$(id_of g p2)
}

# orders GALLERY: "PERSON INTO" for each, read as docs/gallery-format.md says.
orders() {
  local ids=$(($(number_at "$1" 52) + $(number_at "$1" 80)))
  od -An -v -tx8 -w24 -j $((88 + 8 * ids)) -N $((24 * $(number_at "$1" 84))) "$1" |
    cut -d ' ' -f 3,4 | sed 's/ 0\{16\}$/ removed/' | xargs
}

ids() {
  gallery info "$1" --json | jq -r '.people[].id'
}

@test "two galleries of the same photos share no id" {
  gallery build other in --cropped --projection downsample --dim 16
  [[ $({ ids g && ids other; } | sort -u | grep -cE '^[0-9a-f]{16}$') == 8 ]]
}

@test "ids stay through new faces, a swap of names and another projection" {
  gallery add g p1 in/p3/1.pgm
  gallery rename g p1 spare
  gallery rename g p2 p1
  gallery rename g spare p2
  gallery remove g p2 --face 1.pgm
  gallery reproject g --projection random --dim 9
  [[ $(id_of g p2) == "$one" && $(id_of g p1) == "$two" && -z $(orders g) ]]
}

@test "a removal is recorded without the name, which is then free for someone new" {
  gallery rename g p1 Augusta
  gallery remove g Augusta
  run -1 grep -q Augusta g
  gallery add g Augusta in/p1
  [[ $(orders g) == "$one removed" && $(id_of g Augusta) != "$one" ]]
}

@test "a merge is recorded, but not one of a person into themselves" {
  gallery merge g p1 p1
  gallery merge g p1 p2
  gallery remove g p2
  [[ $(orders g) == "$one $two $two removed" ]]
}

@test "whoever loses their last face is absent, until enrolled again, merged or removed" {
  run -0 --separate-stderr gallery remove g p1 --face 1.pgm --face 2.pgm
  [[ $stderr == *'"p1" has no face left'* && -z $(orders g) && $(people g) == p2:* ]]
  [[ $(gallery info g) == *$'but not removed:\n  - p1'* ]]
  cp g removed
  cp g merged
  gallery add g p1 in/p1/2.pgm
  gallery remove removed p1
  gallery merge merged p1 p2
  [[ $(id_of g p1) == "$one" && $(orders removed) == "$one removed" && $(orders merged) == "$one $two" ]]
  for file in g removed merged; do gallery info "$file" --json | jq -e '.absent == []'; done
}

@test "build --force keeps ids and orders, and says whom it drops" {
  three=$(id_of g p3)
  gallery remove g p3
  gallery add g --stranger in/p3/1.pgm
  mv in/p1 away
  run -0 --separate-stderr gallery build --force g in --cropped
  [[ $(grep -c dropped <<<"$stderr") == 2 && $stderr == *'dropped "p1"'*'dropped 1 face'* ]]
  [[ $(id_of g p2) == "$two" && $(id_of g p3) != "$three" && $(orders g) == "$three removed" ]]
  mv away in/p1
  run -0 gallery build --force g in --cropped
  [[ $output != *dropped* && $(id_of g p1) == "$one" ]]
}

@test "merge --from takes in ids, but no order, and brings back no removed id" {
  cp g copy
  gallery remove copy p2
  gallery remove g p1
  gallery merge g --from copy
  [[ $(id_of g p1) != "$one" && $(id_of g p2) == "$two" && $(orders g) == "$one removed" ]]

  mkdir more
  cp -r in/p2 more/p2
  cp -r in/p3 more/new
  gallery build other more --cropped
  gallery merge g --from other --from other
  [[ $(id_of g new) == "$(id_of other new)" && $(id_of g p2) == "$two" ]]
  [[ $(orders g) == "$one removed $(id_of other p2) $two" ]]
}

@test "people of format 1 have the same ids anywhere, in any release, and after a write" {
  mkdir elsewhere
  install -m 600 "$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/pca.gallery" elsewhere/old
  before=$(ids "$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/pca.gallery")
  [[ $(number_at elsewhere/old 8) == 1 && $(id_of elsewhere/old p1) == d62ee88dd41f3fb3 ]]
  gallery remove elsewhere/old p1 --face 1.pgm
  [[ $(number_at elsewhere/old 8) == 2 && $(ids elsewhere/old) == "$before" ]]
}

@test "a gallery of format 1 keeps its model and narrow crops, and merges either way" {
  need_faces
  faces() { gallery info "$1" --faces --json | jq -c '[.model, .crop, .people[0].list]'; }
  install -m 600 "$SRCIRLS_TEST_SOURCE/tests/pinned/0.1.0/learned.gallery" old
  before=$(faces old)
  gallery add old Zed "$(orl 5 1)" "$(orl 5 2)"
  [[ $(faces old) == "$before" && $before == '["retail-0095",[128,128],'* ]]

  gallery add new --create Yan "$(orl 10 1)" "$(orl 10 2)"
  [[ $(faces new) == *'[144,144]'* ]]
  cp old narrow
  gallery merge old --from new
  gallery merge new --from narrow
  [[ $(faces old) == "$before" && $(faces new) == *'[144,144]'* ]]
  gallery reproject narrow --model "$(gallery info new --json | jq -r .model)"
  [[ $(named narrow "$(orl 5 3)" "$(orl 12 1)" | xargs) == "Zed null" ]]
  for file in old new; do
    gallery verify "$file"
    [[ $(named "$file" "$(orl 5 3)" "$(orl 10 3)" "$(orl 12 1)" | xargs) == "Zed Yan null" ]]
  done
}

@test "info gives the command that moves a gallery to a newer model" {
  need_faces
  gallery add "my home" --create --model retail-0095 Ada "$(orl 5 1)"
  command=$(gallery info "my home" | tail -n 1)
  [[ $command == *"srcirls-gallery reproject "* ]]
  eval "$command"
  [[ $(gallery info "my home") != *reproject* && $(named "my home" "$(orl 5 3)") == Ada ]]
}
