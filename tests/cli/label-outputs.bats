#!/usr/bin/env bats
# The files that srcirls-label writes.

load ../support/helpers
load rotation
load ../support/label

names=("O'Neil, \"Jo\" <b>&" '=1+1' 'a/b+#' '李明')

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol "people/${names[0]}" 1
  enrol "people/${names[1]}" 2
  enrol "people/${names[3]}" 4
  enrol third 3
  srcirls-gallery build home.gallery people
  srcirls-gallery add home.gallery "${names[2]}" third/*
  make_video four.mp4 1 2 3 4
  make_video one.mp4 1 0
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{gallery,mp4} .
}

# The text of each cue as ffmpeg reads it, without invisible joiners.
cues() {
  ffmpeg -nostdin -v error -i "$1" -f ass - | tr -d '\r' |
    sed -n 's/\xe2\x81\xa0//g; s/^Dialogue:\([^,]*,\)\{9\}//p'
}

@test "awkward names arrive as text in every format" {
  srcirls-label home.gallery four.mp4 -o out --csv --srt --vtt
  printf '%s\n' "${names[@]}" >expected
  jq -r .name out/four.mp4.jsonl | diff expected -
  cues out/four.mp4.srt | diff expected -
  cues out/four.mp4.vtt | diff expected -
  python3 -c 'import csv, sys
for row in csv.DictReader(open(sys.argv[1], encoding="utf-8-sig")):
    print(row["name"])' out/four.mp4.csv | diff <(sed "s/^=/'=/" expected) -
}

@test "standard output gets what the files get" {
  srcirls-label home.gallery four.mp4 -o out --csv --srt --vtt --json --cache cache >printed
  cmp printed out/four.mp4.jsonl
  for format in csv srt vtt; do
    srcirls-label home.gallery four.mp4 --$format --cache cache | cmp - out/four.mp4.$format
  done
}

@test "the page is private and holds its thumbnails, in colour" {
  srcirls-label home.gallery four.mp4 one.mp4 --html page.html
  [[ $(stat -c %a page.html) == 600 ]]
  [[ $(grep -c '"data:image/jpeg;base64,' page.html) == 5 ]]
  grep -m 1 -o 'base64,[^"]*' page.html | cut -d , -f 2 | base64 -d >face.jpg
  read -r red _ blue < <(ffmpeg -nostdin -v error -i face.jpg -vf crop=2:2:2:2 \
    -pix_fmt rgb24 -f rawvideo - | od -An -tu1 -N3)
  ((red < 120 && blue > 220))
}

@test "the output folder mirrors the inputs" {
  mkdir -p shelf/{a,b/deep}
  cp one.mp4 shelf/a/clip.mp4
  cp one.mp4 shelf/b/deep/clip.mp4
  convert_video one.mp4 shelf/a/clip.mkv -c copy
  srcirls-label home.gallery shelf -o out --srt --cache cache
  diff <(find out -name '*.srt' | sort) - <<END
out/a/clip.mkv.srt
out/a/clip.mp4.srt
out/b/deep/clip.mp4.srt
END
  srcirls-label home.gallery shelf/a shelf/b/deep/clip.mp4 -o again --srt --cache cache
  diff -r out again
}

@test "a run can be repeated, but replaces nothing unasked" {
  srcirls-label home.gallery one.mp4 -o out --srt --annotate --cache cache
  before=$(stat -c '%i %y' out/*)
  srcirls-label home.gallery one.mp4 -o out --srt --annotate --cache cache
  [[ $(stat -c '%i %y' out/*) == "$before" ]]

  echo edited | tee out/one.mp4.srt >page.html
  run -1 srcirls-label home.gallery one.mp4 four.mp4 -o out --srt --cache cache
  [[ $output == *'out/one.mp4.srt: it exists'* && -s out/four.mp4.srt ]]
  run -1 srcirls-label home.gallery one.mp4 --html page.html
  run -1 srcirls-label - one.mp4 -o out --annotate --cache cache
  [[ $output == *'out/one.mp4.labelled.mp4: it exists'* ]]
  [[ $(cat out/one.mp4.srt page.html) == $'edited\nedited' ]]

  srcirls-label home.gallery one.mp4 -o out --srt --html page.html --overwrite --cache cache
  grep -q Neil out/one.mp4.srt
  grep -q Neil page.html
  [[ -z $(find . -name '.*.new') ]]
}

@test "a copy with an old name in it is never taken for current" {
  label() { srcirls-label home.gallery one.mp4 -o out --cache cache "$@"; }
  label --annotate
  cp out/one.mp4.labelled.mp4 old.mp4
  srcirls-gallery rename home.gallery "${names[0]}" Jo
  label --overwrite
  run -1 label --annotate
  [[ $output == *'labelled.mp4: it exists; --overwrite'* ]]
  label --annotate --overwrite
  run -1 cmp <(ffmpeg -nostdin -v error -i old.mp4 -an -f md5 -) \
    <(ffmpeg -nostdin -v error -i out/one.mp4.labelled.mp4 -an -f md5 -)
  label --annotate
}

@test "an input is never overwritten" {
  ln -s one.mp4 link.html
  for target in one.mp4 link.html home.gallery; do
    run -1 srcirls-label home.gallery one.mp4 --html $target --overwrite
    [[ $output == *'it is an input'* ]]
  done
  run -1 srcirls-label home.gallery "file://$PWD/one.mp4" --html one.mp4 --overwrite
  [[ $output == *'it is an input'* ]]
  mkdir out
  ln home.gallery out/one.mp4.jsonl
  run -1 srcirls-label home.gallery one.mp4 -o out --overwrite
  [[ $output == *'it is an input'* ]]
  cmp one.mp4 "$BATS_FILE_TMPDIR/one.mp4"
  cmp home.gallery "$BATS_FILE_TMPDIR/home.gallery"
}

streams() {
  ffprobe -v error -show_entries stream=codec_type,width,height -of csv=p=0 "$1" | sort | paste -sd ' '
}

# green_in VIDEO FRAME: counts the green pixels in the part that shows the face.
green_in() {
  ffmpeg -nostdin -v error -i "$1" -vf "select=eq(n\,$2),crop=120:150:26:45" -frames:v 1 \
    -pix_fmt rgb24 -f rawvideo - | od -An -v -tu1 -w3 |
    awk '$2 > $1 + 40 && $2 > $3 + 20 { n++ } END { print n + 0 }'
}

@test "the annotated copy has the name from the first frame, and the sound" {
  mkdir shelf
  mv one.mp4 'shelf/a ! b.mp4'
  srcirls-label home.gallery shelf -o shelf --annotate 2>errors
  [[ ! -s errors ]]
  copy='shelf/a ! b.mp4.labelled.mp4'
  [[ $(streams "$copy") == 'audio video,320,240' ]]
  [[ $(ffprobe -v error -select_streams v -show_entries stream=nb_frames -of csv=p=0 "$copy") == 50 ]]
  (($(green_in "$copy" 0) > 100 && $(green_in "$copy" 40) == 0))
  ffmpeg -nostdin -i "$copy" -vn -af volumedetect -f null - 2>&1 | grep -E 'mean_volume: -2[01]\.'
  [[ $(srcirls-label --print0 - shelf | tr '\0' ,) == 'shelf/a ! b.mp4,' ]]
}

@test "a video that is upside down with no tag has the box on the face" {
  # The face is turned where it is; in the upright scene it is on the right.
  convert_video one.mp4 turned.mp4 -an -vf crop=172:240:0:0,hflip,vflip,pad=320:240 -preset ultrafast
  srcirls-label home.gallery turned.mp4 -o out --annotate --video-direction 180
  (($(green_in out/turned.mp4.labelled.mp4 5) > 100))
}

@test "sideways, stretched, late and silent videos are copied upright" {
  mkdir shelf
  convert_video one.mp4 turned.mp4 -vf transpose=clock -an
  tag_rotation turned.mp4 shelf/phone.mp4 90
  convert_video one.mp4 shelf/stretched.ts -vf scale=160:240,setsar=2 -an -flags +ildct+ilme -q 2
  convert_video one.mp4 shelf/late.mkv -c copy -an -output_ts_offset 100
  convert_video one.mp4 shelf/bare.h264 -c copy
  srcirls-label home.gallery shelf/* -o out --annotate
  for video in phone.mp4 stretched.ts late.mkv bare.h264; do
    [[ $(story <out/$video.jsonl) == "${names[0]} 0 1" ]]
    [[ $(streams out/$video.labelled.mp4) == video,320,240 ]]
    (($(green_in out/$video.labelled.mp4 0) > 100))
  done
}
