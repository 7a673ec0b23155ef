#!/usr/bin/env bats
# `build` and `add` on folders as people keep them.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  mkdir in
}

# give NAME PERSON SHOT...: real faces in the folder in/NAME.
give() {
  mkdir -p "in/$1"
  for shot in "${@:3}"; do cp "$(orl "$2" "$shot")" "in/$1/s$2-$shot.pgm"; done
}

@test "subfolders, links and loose files count; litter does not" {
  mkdir -p in/Ada/2019/summer in/Ada/@eaDir in/.git in/__MACOSX/Ada elsewhere
  sketch 1 1 >in/Ada/2019/summer/a.pgm
  sketch 1 2 >in/Ada.jpg
  sketch 1 3 >in/Ada_2.JPG
  sketch 1 4 >"in/Ada (3).jpeg"
  sketch 2 1 >elsewhere/b.pgm
  sketch 3 1 >"in/R2D2 - Copy.png"
  sketch 4 1 | tee in/Ada/{._a.pgm,@eaDir/a.pgm,a.pgm.bad,a.pgm~} in/.git/a.pgm in/__MACOSX/Ada/a.pgm >in/IMG_1234.jpg
  ln -s ../elsewhere in/Bob
  ln -s .. in/Ada/loop
  echo words | tee in/README in/Ada/notes.txt >in/Ada/Thumbs.db
  mkfifo in/Ada/pipe
  run -0 --separate-stderr gallery build g in/ --cropped
  [[ $(people g) == "Ada:4 Bob:1 R2D2:1" ]]
  [[ $output == *"Used 6 of 7 files"*"1 without a name"*"Passed over 3"* ]]
  [[ $stderr == *"in/IMG_1234.jpg: its file name is not a person's name"* ]]
}

@test "bad files are reported and skipped" {
  sketch_people in 2 1 2
  cp in/p1/1.pgm in/p1/copy.pgm
  head -c 100 in/p1/1.pgm >in/p1/cut.pgm
  : >in/p1/empty.jpg
  echo words >in/p1/text.png
  echo words >in/p1/text.mp4
  ln -s nowhere in/p1/broken.jpg
  mkdir in/blank
  convert -size 16x16 xc:gray in/blank/wall.png
  run -0 --separate-stderr gallery build g in --cropped
  [[ $(people g) == "p1:2 p2:2" ]]
  [[ $output == *"Used 4 of 11 files"*"1 duplicate"*"5 unreadable"*"1 with no face"* ]]
  for file in copy.pgm cut.pgm empty.jpg text.png text.mp4 broken.jpg wall.png; do
    [[ $stderr == *"skipped in/"*"/$file: "* ]]
  done
  [[ $stderr == *'"blank" is not enrolled'* ]]
}

@test "names stay text in any script and locale, and accents are composed" {
  names=('O'\''Neil, "Jo" <b>&' 李明 '%s \n' $'Zoe\xcc\x88' $'Zo\xc3\xab' $'two\nlines' $'Latin\xe9')
  for i in "${!names[@]}"; do
    mkdir "in/${names[i]}"
    sketch "$i" 1 >"in/${names[i]}/"$'caf\xe9\e[2J.pgm'
  done
  LC_ALL=C run -0 gallery build g in --cropped
  [[ $output == *"line break"* && $output == *"not UTF-8"* && $output != *$'\e'* ]]
  [[ $(LC_ALL=C people g) == '%s \n:1 O'\''Neil, "Jo" <b>&:1 Zoë:2 李明:1' ]]
  LC_ALL=C gallery remove g $'Zoe\xcc\x88'
  [[ $(people g) != *Zo* ]]
}

@test "the crop size is the commonest, divided to fit" {
  mkdir in/a
  sketch 1 1 64 48 >in/a/0.pgm
  sketch 1 2 168 192 >in/a/1.pgm
  sketch 1 3 168 192 >in/a/2.pgm
  gallery build g in --cropped
  gallery info g --json | jq -e '.crop == [84, 96] and .projection == "gradient" and .cropped and .faces == 3'
}

@test "a gallery is the same on any number of threads, and differs by seed" {
  sketch_people in 6 1 2 3 4
  gallery build one in --cropped --projection random --dim 30 --jobs 1
  gallery build many in --cropped --projection random --dim 30 --jobs 7
  gallery build other in --cropped --projection random --dim 30 --seed 5
  same_faces one many
  run -1 same_faces one other
}

@test "build replaces a file only with --force, and only with something of use" {
  sketch_people in 2 1
  echo precious >g
  run -1 gallery build g in --cropped
  [[ $output == *"g: it exists already"* && $(<g) == precious ]]
  mkdir -p bad/Ada
  : >bad/Ada/empty.jpg
  run -1 gallery build g bad --cropped --force
  run -1 gallery build g missing --cropped --force
  run -1 gallery build g in --cropped --force --projection random --dim 4000
  [[ $(<g) == precious ]]
  gallery build g in --cropped --force
  [[ $(people g) == "p1:1 p2:1" ]]
}

@test "an empty gallery is valid and names nobody" {
  sketch 1 1 >probe.pgm
  for projection in gradient pca random downsample; do
    gallery build "$projection" in --cropped --projection "$projection"
    gallery verify "$projection"
    gallery identify "$projection" probe.pgm --json | jq -e '.faces[0] | .name == null and .best == null'
    gallery add "$projection" Ada probe.pgm
    gallery remove "$projection" Ada
    [[ -z $(people "$projection") ]]
  done
}

@test "a missing model is named, with the command that gets it" {
  need_models
  SRCIRLS_MODEL_DIR=$PWD run -1 gallery build g in
  [[ $output == *"is missing"*"srcirls-gallery fetch-models"* && $(ls -A) == in ]]
}

@test "in a group, the face that agrees is taken, even if it is the smaller" {
  need_faces
  give Ada 5 1 2
  side_by_side in/Ada/group.png \( "$(orl 6 1)" -resize 250% \) "$(orl 5 9)"
  gallery build g in
  [[ $(people g) == Ada:3 && $(named g "$(orl 6 1)") == null ]]
}

@test "with only groups, the face that recurs is taken" {
  need_faces
  mkdir in/Ada
  side_by_side in/Ada/1.png "$(orl 6 1)" "$(orl 5 1)"
  side_by_side in/Ada/2.png "$(orl 5 7)" "$(orl 10 1)"
  gallery build g in
  [[ $(named g "$(orl 5 3)" "$(orl 6 1)" "$(orl 10 1)" | xargs) == "Ada null null" ]]
}

@test "a face that dominates is taken, and a group of equals is skipped" {
  need_faces
  mkdir in/{Ada,Pair,Row}
  side_by_side in/Ada/1.png \( "$(orl 5 1)" -resize 250% \) "$(orl 6 1)"
  side_by_side in/Pair/1.png "$(orl 10 1)" "$(orl 11 1)"
  side_by_side in/Pair/2.png "$(orl 11 5)" "$(orl 10 5)"
  side_by_side in/Row/1.png "$(orl 12 1)" "$(orl 16 1)" "$(orl 18 1)"
  run -0 gallery build g in
  [[ $output == *"Row/1.png: it has several faces"*"Skipped 3 with several faces"* ]]
  [[ $(people g) == Ada:1 && $(named g "$(orl 5 3)") == Ada ]]
}

@test "someone else is not added to a person with two photos" {
  need_faces
  gallery add g --create Ada "$(orl 5 1)" "$(orl 5 2)"
  run -1 gallery add g Ada "$(orl 6 1)"
  [[ $output == *"someone else"* && $(people g) == Ada:2 ]]
}

@test "someone else is left out, also as two copies, unless --keep" {
  need_faces
  give Ada 5 1 2 6
  give Ada 6 1
  convert "$(orl 6 1)" -quality 90 in/Ada/s6-copy.jpg
  run -0 gallery build g in
  [[ $output == *"s6-1.pgm: it looks like someone else"* && $(people g) == Ada:3 ]]
  run -1 gallery add g Ada "$(orl 10 1)"
  [[ $output == *"someone else"*"nothing was written"* ]]
  gallery add g Ada "$(orl 10 1)" --keep
  gallery build kept in --keep
  [[ $(people g) == Ada:4 && $(people kept) == Ada:4 ]]
}

@test "photos that agree with each other stay; two that disagree do not" {
  need_faces
  give Ada 5 1 2 6
  give Ada 6 1 4
  give Either 10 1
  give Either 12 1
  run -0 gallery build g in
  [[ $(people g) == Ada:5 && $output == *'"Either" is not enrolled'* ]]
}

@test "the same person under two names is reported" {
  need_faces
  give Ada 5 1 2
  give Bob 6 1 2
  give Mum 5 7
  run -0 gallery build g in
  [[ $(grep -c 'same person' <<<"$output") == 1 && $output == *'"Ada" and "Mum" look like the same'* ]]
  run -0 gallery add g Dad "$(orl 6 4)"
  [[ $(grep -c 'same person' <<<"$output") == 1 && $output == *'"Dad" and "Bob"'* ]]
}

@test "copies are stored once, and poor pictures are named" {
  need_faces
  give Ada 5 1 2
  convert "$(orl 5 1)" -resize 200% in/Ada/z-large.jpg
  convert "$(orl 5 7)" -blur 0x4.5 in/Ada/blurred.png
  convert -size 200x200 -seed 1 plasma: in/Ada/sky.png
  run -0 gallery build g in
  [[ $output == *"blurred.png: too poor to use: "* && $output == *"sky.png: no face"* ]]
  [[ $output == *"z-large.jpg: it is a duplicate"* ]]
  gallery add g Ada "$(orl 5 2)"
  [[ $(people g) == Ada:2 ]]
}

@test "progress is drawn on a terminal only" {
  need_command script
  sketch_people in 2 1
  TERM=xterm run -0 script -qec "srcirls-gallery build g in --cropped" /dev/null
  [[ $output == *"Enrolling ["* ]]
  run -0 gallery build g in --cropped --force
  [[ $output != *Enrolling* ]]
}

@test "a bad device fails once, not for each file" {
  need_faces
  give Ada 5 1 2
  run -1 gallery build g in --device NONESUCH
  [[ $output == *NONESUCH* && $output != *skipped* ]]
}
