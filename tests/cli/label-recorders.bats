#!/usr/bin/env bats
# srcirls-label on what recorders, cameras with two lenses and still cameras write.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers
load ../support/label

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol people/Bo 2
  srcirls-gallery build home.gallery people
  make_video both.mp4 1 2
  make_video ada.mp4 1
  make_video bo.mp4 2
  convert_video both.mp4 bare.h264 -c copy
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{gallery,mp4,h264} .
}

record() {
  python3 "$BATS_TEST_DIRNAME/recorders.py" "$@"
}

# is_audible VIDEO SECONDS
is_audible() {
  ffmpeg -nostdin -i "$1" -vn -af volumedetect -f null - 2>&1 | grep -E 'mean_volume: -[0-3]?[0-9]\.'
  ffprobe -v error -select_streams a -show_entries stream=duration -of json "$1" |
    jq -e "(.streams[0].duration | tonumber) - $2 | fabs < 0.15"
}

@test "a folder's search finds Dahua's files, and counts what it passes over" {
  mkdir shelf
  convert_video both.mp4 bare.h265 -preset ultrafast -x265-params log-level=none:bframes=0
  record dahua bare.h264 >shelf/a.dav
  record dahua bare.h265 >shelf/b.dav
  head -c 5000 /dev/zero >shelf/c.idx
  echo notes >shelf/notes.txt
  for _ in 1 2; do
    run -0 --separate-stderr srcirls-label home.gallery shelf --json --output-dir shelf
    [[ $(story <<<"$output") == 'Ada 0 1,Bo 1 2,Ada 0 1,Bo 1 2' ]]
    [[ $stderr == 'Passed over 2 files that are no videos, such as shelf/c.idx.' ]]
  done
}

@test "G.711 sound in a program stream reaches the copy and the cut" {
  record g711 bare.h264 >recorder.mp4
  run -0 --separate-stderr srcirls-label home.gallery recorder.mp4 --person Bo --annotate -o out --cut bo.cut.mp4
  [[ -z $stderr ]]
  is_audible out/recorder.mp4.labelled.mp4 2
  is_audible bo.cut.mp4 1
}

@test "sound that cannot be decoded is not lost in silence" {
  convert_video ada.mp4 known.mkv -c copy
  LC_ALL=C sed 's/A_AAC/A_XYZ/' known.mkv >odd.mkv
  run -0 --separate-stderr srcirls-label home.gallery odd.mkv --person Ada --annotate -o out --cut ada.cut.mp4
  [[ $(grep -c 'odd.mkv: 1 sound track is left out' <<<"$stderr") == 2 ]]
}

@test "a track for each lens is read, and copied side by side" {
  convert_video ada.mp4 lenses.insv -i bo.mp4 -map 0 -map 1:v -c copy -f mp4
  run -0 --separate-stderr srcirls-label home.gallery lenses.insv --json --annotate -o out
  [[ $(jq -s 'sort_by(.name)[]' <<<"$output" | story) == 'Ada 0 1,Bo 0 1' && -z $stderr ]]
  [[ $(ffprobe -v error -select_streams v -show_entries stream=width,nb_frames -of csv=p=0 out/*.mp4) == 640,25 ]]
}

@test "a smaller track is named as unread, and a cover is not" {
  convert_video bo.mp4 preview.mkv -i ada.mp4 -map 0:v -map 1:v -s:v:0 160x120 -preset ultrafast
  run -0 --separate-stderr srcirls-label home.gallery preview.mkv --json
  [[ $(story <<<"$output") == 'Ada 0 1' && $stderr == *'preview.mkv: only 1 of its 2 video tracks was read'* ]]
  convert_video bo.mp4 cover.jpg -frames:v 1 -s 640x480
  convert_video ada.mp4 covered.mp4 -i cover.jpg -map 0 -map 1 -c copy -disposition:v:1 attached_pic
  run -0 --separate-stderr srcirls-label home.gallery covered.mp4 --json
  [[ $(story <<<"$output") == 'Ada 0 1' && -z $stderr ]]
}

@test "a photo is labelled as a video of one second" {
  for kind in jpg png webp tiff; do convert_video ada.mp4 ada.$kind -frames:v 1 -vf format=rgb24; done
  # Phones put further pictures after the photo.
  convert_video bo.mp4 extra.jpg -frames:v 1
  cat ada.jpg extra.jpg >phone.jpg
  for photo in ada.{jpg,png,webp,tiff} phone.jpg; do
    [[ $(srcirls-label home.gallery "$photo" --json | story) == 'Ada 0 1' ]]
  done
}
