#!/usr/bin/env bats
# Enrolment from the faces that a photo manager has tagged.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

setup() {
  need_faces
  cd "$BATS_TEST_TMPDIR" || return
}

# pair FILE SHOT: 264x304, with person 5 at the top left and person 10 beside.
pair() {
  mkdir -p "$(dirname "$1")"
  convert "$(orl 5 "$2")" "$(orl 10 "$2")" -bordercolor gray30 -border 20 +append -background gray30 -extent 264x304 "$1"
}

# region NAME X Y [W H]
region() {
  echo "{Area={X=$2,Y=$3,W=${4:-0.3},H=${5:-0.3},Unit=normalized},Name=$1,Type=Face}"
}

# mark FILE REGIONS
mark() {
  exiftool -q -overwrite_original "-XMP-mwg-rs:RegionInfo={RegionList=[$2]}" "$1"
}

both() {
  echo "$(region Ada 0.25 0.27),$(region Ben 0.75 0.27)"
}

@test "tags name people, in either form, inside the photo or beside it, and albums are nobody" {
  pair in/2019/mwg.jpg 1
  mark in/2019/mwg.jpg "$(both),{Area={X=0.5,Y=0.8,W=0.2,H=0.2},Name=Rex,Type=Pet},$(region Unknown 0.25 0.27)"
  pair in/Holiday/microsoft.jpg 4
  exiftool -q -overwrite_original '-RegionInfoMP={Regions=[{PersonDisplayName=Ben,Rectangle=0.6|, 0.12|, 0.3|, 0.3}]}' in/Holiday/microsoft.jpg
  pair in/Holiday/digikam.png 9
  mark in/Holiday/digikam.png.xmp "$(both)"
  # Lightroom names its sidecar so, and writes fields as attributes.
  pair in/Holiday/lightroom.jpg 6
  mark in/Holiday/lightroom.jpg "$(region Old 0.25 0.27)"
  exiftool -q -api Compact=Shorthand "-XMP-mwg-rs:RegionInfo={RegionList=[$(region Ada 0.25 0.27)]}" in/Holiday/lightroom.xmp
  pair in/Holiday/untagged.jpg 5
  mkdir in/2018 in/Cy in/train
  cp "$(orl 11 1)" in/2018
  cp "$(orl 11 2)" in/train
  cp "$(orl 12 1)" in/Cy

  run -0 --separate-stderr gallery build g in
  [[ $(people g) == "Ada:3 Ben:3 Cy:1" && $stderr == *"Left out 2 files"* && $stderr != *skipped* ]]
  [[ $(named g "$(orl 5 7)" "$(orl 10 7)" "$(orl 11 3)" | xargs) == "Ada Ben null" ]]

  gallery add one --create Ben in/Holiday
  gallery add all --create --tagged in/2019 in/Cy
  [[ $(people one) == Ben:2 && $(people all) == "Ada:1 Ben:1" ]]
  run -1 gallery add all --tagged in/Cy
}

@test "tags are read inside PNG, WebP, TIFF and HEIC too" {
  pair pair.png 1
  mkdir -p in/album
  for kind in png webp tif; do convert pair.png -type TrueColor "in/album/a.$kind"; done
  heif-enc pair.png -o in/album/a.heic >/dev/null
  for file in in/album/*; do mark "$file" "$(region "${file##*.}" 0.25 0.27)"; done
  gallery build g in
  [[ $(people g) == "heic:1 png:1 tif:1 webp:1" ]]
}

@test "regions follow every EXIF orientation" {
  undone=(-flop "-rotate 180" -flip -transpose "-rotate 270" -transverse "-rotate 90")
  # Where Ada then lies in the stored pixels.
  places=("0.75 0.27" "0.75 0.73" "0.25 0.73" "0.27 0.25" "0.27 0.75" "0.73 0.75" "0.73 0.25")
  pair upright.png 1
  mkdir -p in/album
  for turn in 2 3 4 5 6 7 8; do
    # shellcheck disable=SC2086
    convert upright.png ${undone[turn - 2]} +repage "in/album/$turn.jpg"
    # shellcheck disable=SC2086
    exiftool -q -overwrite_original -n -Orientation="$turn" \
      "-XMP-mwg-rs:RegionInfo={RegionList=[$(region "p$turn" ${places[turn - 2]})]}" "in/album/$turn.jpg"
  done
  gallery build g in
  [[ $(people g) == "p2:1 p3:1 p4:1 p5:1 p6:1 p7:1 p8:1" ]]
  for turn in 3 4 5 6 7 8; do gallery merge g "p$turn" p2; done
  [[ $(named g "$(orl 5 2)" "$(orl 10 2)" | xargs) == "p2 null" ]]
}

@test "wrong tags are left out, even several of one other person" {
  mkdir -p in/album
  mark tag.xmp "$(region Ada 0.5 0.5 0.8 0.8)"
  for shot in 5/{1..10} 10/{1,2}; do
    cp "$(orl "${shot%/*}" "${shot#*/}")" "in/album/${shot/\//-}.pgm"
    cp tag.xmp "in/album/${shot/\//-}.xmp"
  done
  gallery build g in
  gallery info g --faces --json | jq -e '[.people[0].list[].source] | length >= 7 and all(startswith("5-"))'
}

@test "of hundreds of tags, some are tried, and at most 36 different faces are enrolled" {
  mkdir -p in/album
  mark tag.xmp "$(region Ada 0.5 0.5 0.8 0.8)"
  # Two tags in three are of one photo.
  for i in $(seq 160); do
    ln -s "$(orl 5 $((i % 3 ? 1 : i / 3 % 10 + 1)))" "in/album/$i.pgm"
    ln -s ../../tag.xmp "in/album/$i.xmp"
  done
  run -0 --separate-stderr gallery build g in
  [[ $stderr == "Left out 10 tags of people who have more than 150." ]]
  gallery info g --json | jq -e '.faces >= 7 and .faces <= 10'

  # With --keep, these count as so many different views of her.
  rm in/album/*.pgm
  i=0
  for shot in {5,6,10,11,12,16,18}/{1..10}; do
    ln -s "$(orl "${shot%/*}" "${shot#*/}")" "in/album/$((++i)).pgm"
  done
  gallery build many in --keep
  [[ $(people many) == Ada:36 ]]
}

@test "damaged tags are reported, and the photo is still used" {
  mkdir -p in/Ada
  cp "$(orl 5 1)" "$(orl 5 2)" in/Ada
  echo '<x:xmpmeta' >in/Ada/1.pgm.xmp
  echo '<!DOCTYPE r [<!ENTITY e SYSTEM "2.pgm">]><r>&e;</r>' >in/Ada/2.xmp
  run -0 --separate-stderr gallery build g in
  [[ $(grep -c 'xmp: its XMP metadata is damaged' <<<"$stderr") == 2 && $(people g) == Ada:2 ]]
}

@test "a no-break space in a tag makes no second person" {
  for shot in 1 2; do pair "in/2020/$shot.jpg" $shot; done
  mark in/2020/1.jpg "$(region 'Ada King' 0.25 0.27)"
  mark in/2020/2.jpg "$(region $'Ada\xc2\xa0King' 0.25 0.27)"
  gallery build g in
  [[ $(people g) == 'Ada King:2' ]]
}
