#!/usr/bin/env bats
# srcirls-label --cut.

load ../support/helpers
load rotation
load ../support/label

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol people/Bo 2
  srcirls-gallery build home.gallery people
  # From 0.6 to 0.8 of each second, a lamp is on and a tone sounds.
  make_video plain.mp4 3 1 0 0 0 1
  local on='between(mod(t,1),0.599,0.799)'
  convert_video plain.mp4 lit.mkv -f lavfi -i "aevalsrc='$on*sin(3000*t)/2':s=48000:d=6" -map 0:v -map 1 \
    -vf "drawbox=140:0:40:240:white:fill:enable='$on'" -c:v ffv1 -c:a pcm_s16le
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/{home.gallery,lit.mkv} .
}

# The times at which the lamp, in the middle of the picture, comes on.
flashes() {
  ffprobe -v error -f lavfi "movie=$1,crop=4:4,signalstats" -of csv=p=0 \
    -show_entries frame=pts_time:frame_tags=lavfi.signalstats.YAVG |
    awk -F , 'NF > 1 { if ($2 > 200 && !on) print $1; on = $2 > 200 }'
}

tones() {
  ffmpeg -nostdin -i "$1" -vn -af silencedetect=-25dB:0.1 -f null - 2>&1 |
    sed -n 's/.*silence_end: \([0-9.]*\).*/\1/p'
}

@test "videos of any size, rate and sound make one, with the sound in step" {
  local fast=(-preset ultrafast -threads 1)
  convert_video lit.mkv a.mp4 "${fast[@]}"
  convert_video lit.mkv b.mkv "${fast[@]}" -s 640x480 -r 30000/1001 -ar 22050 -ac 2 -c:a flac
  convert_video lit.mkv c.mp4 "${fast[@]}" -an -vf pad=320:400:0:80,transpose=clock -r 50
  tag_rotation c.mp4 phone.mp4 90
  convert_video lit.mkv d.ts -vf scale=160:240,setsar=2 -flags +ildct+ilme -q 2 -ac 6 -c:a ac3
  cp a.mp4 e.mp4
  run -0 --separate-stderr srcirls-label home.gallery a.mp4 b.mkv phone.mp4 d.ts e.mp4 \
    --person Ada --cut ada.mp4 --json
  [[ -z ${stderr?} && ${#lines[@]} == 10 && $(stat -c %a ada.mp4) == 600 ]]
  [[ $(ffprobe -v error -show_entries stream=width,height,r_frame_rate -select_streams v \
    -of csv=p=0 ada.mp4) == 320,240,25/1 ]]

  # The phone's pieces, the fifth and sixth, have no sound.
  paste <(flashes ada.mp4 | sed 5,6d) <(tones ada.mp4) | tee /dev/stderr |
    awk 'NF == 2 && $1 - $2 < 0.045 && $2 - $1 < 0.045 { n++ } END { exit n != 8 }'
  # She is upright in all of it, and nobody else is in it.
  srcirls-label home.gallery ada.mp4 --json |
    jq -se 'all(.name == "Ada") and (map(.end - .start) | add > 9 and add < 10.2)'
}

@test "a cut needs a person who appears, and replaces no input" {
  run -2 srcirls-label home.gallery lit.mkv --cut all.mp4
  run -1 srcirls-label home.gallery lit.mkv --person Bo --cut bo.mp4
  [[ $output == *'nothing to cut'* && ! -e bo.mp4 ]]
  run -1 srcirls-label home.gallery lit.mkv --person Ada --cut ./lit.mkv --overwrite
  [[ $output == *'it is an input'* ]]
}
