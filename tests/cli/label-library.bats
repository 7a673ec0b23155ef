#!/usr/bin/env bats
# srcirls-label on a shelf as people keep it: photos, copies, dates and sidecars.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load ../support/label

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol people/Ben 2
  srcirls-gallery build home.gallery people
  make_video two.mp4 1 2
  # 264x304: Ada at the top left, and Ben beside her.
  convert "$(pictures_of 1 | tail -n 1)" "$(pictures_of 2 | tail -n 1)" -bordercolor gray30 -border 20 \
    +append -background gray30 -extent 264x304 pair.png
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/{home.gallery,two.mp4,pair.png} .
  mkdir shelf
}

label() {
  srcirls-label home.gallery --cache "$BATS_FILE_TMPDIR/cache" "$@"
}

found() {
  srcirls-label --print0 - "$@" | tr '\0' ,
}

@test "folders are searched for photos, and each is read as it is shown" {
  cp two.mp4 shelf
  heif-enc -q 80 pair.png -o shelf/phone.heic >/dev/null
  convert pair.png -rotate 270 shelf/turned.jpg
  exiftool -q -overwrite_original -n -Orientation=6 shelf/turned.jpg
  head -c 3000 shelf/turned.jpg >shelf/cut.jpg
  run -1 --separate-stderr label shelf --json -o out --srt
  [[ $stderr == *"cut.jpg: the picture is truncated"* ]]
  [[ $(jq -r .name <<<"$output" | sort | xargs) == "Ada Ada Ada Ben Ben Ben" ]]
  [[ $(cd out && echo *) == "phone.heic.jsonl turned.jpg.jsonl two.mp4.jsonl two.mp4.srt" ]]
}

@test "a copy is counted and cut once, and previews and snapshots are left out" {
  mkdir shelf/{2019,Album,'#snapshot'}
  for place in 2019/a.mp4 Album/a.mp4 Album/a.LRF '#snapshot/a.mp4'; do cp two.mp4 "shelf/$place"; done
  [[ $(found shelf) == shelf/2019/a.mp4,shelf/Album/a.mp4, ]]
  label shelf --person Ada --totals --json --cut ada.mp4 | jq -e '.videos == 1 and .seconds > 0.8 and .seconds < 1.2'
  [[ $(ffprobe -v error -show_entries format=duration -of csv=p=0 ada.mp4) =~ ^(0\.[89]|1\.[01]) ]]
}

@test "--exclude takes a name, a folder or a path" {
  mkdir -p shelf/{a/old,b}
  touch shelf/{a/old/1.mp4,a/2.mp4,b/3.MOV,b/older.mp4}
  [[ $(found shelf --exclude old/ --exclude '*.mov') == shelf/a/2.mp4,shelf/b/older.mp4, ]]
  [[ $(found shelf --exclude 'a/*.mp4' --exclude shelf/b/older.mp4) == shelf/b/3.MOV, ]]
}

@test "appearances have their date, and --since and --until go by it" {
  export TZ=UTC-2
  convert_video two.mp4 shelf/eve.mp4 -c copy -metadata creation_time=2019-12-31T21:59:59Z
  convert pair.png shelf/photo.jpg
  exiftool -q -overwrite_original -DateTimeOriginal='2019:07:04 18:30:00' shelf/photo.jpg
  mkdir -p shelf/2021-03-01/10/door
  for name in VID_20200615_080000.mp4 2021-03-01/10/door/20.30.mp4 undated.mp4; do cp two.mp4 "shelf/$name"; done
  dates() { label shelf --json "$@" | jq -r 'select(.name == "Ada").date' | sort | xargs; }
  # The second run is from the cache.
  for _ in 1 2; do
    [[ $(dates) == "2019-07-04T18:30:00+02 2019-12-31T23:59:59+02 2020-06-15T08:00:00+02 2021-03-01T12:20:30+02 null" ]]
  done
  [[ $(dates --since 2019-07-04 --until 2019-07) == 2019-07-04T18:30:00+02 ]]
  run -0 --separate-stderr label shelf/{eve,undated}.mp4 --since 2020 --until 2020 --json
  [[ $(story <<<"$output") == "Ben 1 2" && $stderr == "Left out 1 file that has no date." ]]
  run -2 label shelf --since 2019-02-30
  run -2 label shelf --since 2020 --until 2019
}

@test "--xmp writes regions and people, keeps what was there, and its guesses are not enrolled" {
  mkdir shelf/trip
  cp two.mp4 shelf/trip
  convert pair.png -rotate 270 shelf/trip/a.jpg
  exiftool -q -overwrite_original -n -Orientation=6 -XMP:Rating=4 shelf/trip/a.jpg
  exiftool -q -XMP:Title='Tea & cake' -XMP:PersonInImage=Gran shelf/trip/two.mp4.xmp
  before=$(cat shelf/trip/{a.jpg,two.mp4} | cksum)
  for _ in 1 2; do label shelf --xmp -o shelf; done
  [[ $(cat shelf/trip/{a.jpg,two.mp4} | cksum) == "$before" ]]
  tags() { exiftool -json -struct -n "$1" | jq -e ".[0] | $2"; }
  tags shelf/trip/two.mp4.xmp '.Title == "Tea & cake" and .PersonInImage == ["Gran", "Ada", "Ben"]'
  # In the stored pixels, Ada is at the bottom left.
  tags shelf/trip/a.jpg.xmp '.Rating == 4 and (.RegionInfo | .AppliedToDimensions.W == 304 and
    ([.RegionList[] | [.Name, .Type, (.Area.X, .Area.Y | 4 * . | round)]] | sort) == [["Ada", "Face", 1, 3], ["Ben", "Face", 1, 1]])'
  run -1 srcirls-gallery build guessed shelf

  # A region that the user has renamed is theirs.
  sed -i 's|Name>Ben<|Name>Benedict<|' shelf/trip/a.jpg.xmp
  label shelf --xmp -o shelf
  tags shelf/trip/a.jpg.xmp '[.RegionInfo.RegionList[].Name] == ["Benedict", "Ada"]'
  srcirls-gallery build confirmed shelf
  [[ $(srcirls-label confirmed two.mp4 --json | story) == *",Benedict 1 2" ]]

  sed -i '/Guessed by srcirls: Ada/d' shelf/trip/a.jpg.xmp
  label shelf --xmp -o shelf
  tags shelf/trip/a.jpg.xmp '.PersonInImage == ["Ada"]'
  run -2 label shelf --xmp -o shelf --person Ada

  echo '<broken' >shelf/trip/a.jpg.xmp
  run -1 label shelf --xmp -o shelf --overwrite
  [[ $output == *"a.jpg.xmp: its XMP metadata is damaged"* && $(<shelf/trip/a.jpg.xmp) == '<broken' ]]
}

@test "a sidecar that --xmp copied does not hide the tags that are made or corrected later" {
  # tag NAME FILE: names the face on the left.
  tag() {
    exiftool -q -overwrite_original "-RegionInfo={RegionList=[{Name=$1,Type=Face,Area={X=0.25,Y=0.5,W=0.3,H=0.6}}]}" "$2"
  }
  enrolled() { srcirls-gallery build --force g shelf >&2 && srcirls-gallery info g --json | jq -r '.people[].name'; }
  convert pair.png shelf/a.jpg
  tag Wrong shelf/a.jpg
  label shelf --xmp -o shelf
  grep -q Wrong shelf/a.jpg.xmp
  tag InPhoto shelf/a.jpg
  [[ $(enrolled) == InPhoto ]]
  tag InLightroom shelf/a.xmp
  [[ $(enrolled) == InLightroom ]]
  tag InOurs shelf/a.jpg.xmp
  [[ $(enrolled) == InOurs ]]
}
