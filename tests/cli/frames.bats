#!/usr/bin/env bats
# What srcirlsrec makes of a single frame, however it is stored.
# shellcheck disable=SC2154,SC2030,SC2031 # scenes.bash sets gallery and cast; run sets output

load ../support/helpers
load rotation
load ../support/scenes

setup_file() {
  enrol_cast
}

setup() {
  enter_studio
  set -o pipefail
}

# like_identify PICTURE PIXELS: the frames on standard input have the one face
# that identify finds in PICTURE, within PIXELS.
like_identify() {
  # shellcheck disable=SC2016 # jq's variables
  holds 'all(.faces | length == 1 and (.[0] | .name == "s5" and .best == $photo.best
      and (.score - $photo.score | fabs) < 0.02
      and ([.box, $photo.box] | transpose | all(.[0] - .[1] | fabs <= $pixels))))' \
    --argjson photo "$(srcirls-gallery identify "$gallery" "$1" --json | jq '.faces[0]')" --argjson pixels "$2"
}

@test "every pixel format gives what identify gives" {
  film one.png 320x240 1 1 s5:120:x=70:y=40
  local formats format pipelines=()
  formats=$(gst-inspect-1.0 srcirlsrec | grep 'format: {' | uniq | grep -oP '\(string\)\K\w+')
  [[ $(wc -w <<<"$formats") -gt 40 ]]
  for format in $formats; do
    pipelines+=(filesrc location=one.png ! pngdec ! videoconvert dither=none
      ! "video/x-raw,format=$format" ! srcirlsrec gallery="$gallery" track=false ! srcirlsenc ! filesink location="$format.json")
  done
  gst-launch-1.0 -q "${pipelines[@]}"
  [[ $(cat ./*.json | wc -l) == "$(wc -w <<<"$formats")" ]]
  cat ./*.json | like_identify one.png 1
}

@test "an odd size, with its padded rows, gives what identify gives" {
  film one.png 320x240 1 1 s5:120:x=70:y=40
  ffmpeg -v error -i one.png -vf format=rgb24,crop=301:233:0:0 odd.png
  recognise frames odd.png videoconvert ! video/x-raw,format=I420 ! -- track=false | like_identify odd.png 1
}

@test "the pixels pass untouched" {
  film clip.y4m 320x240 25 0.4 s5:120:x=70:y=40
  gst-launch-1.0 -q filesrc location=clip.y4m ! decodebin ! filesink location=before
  gst-launch-1.0 -q filesrc location=clip.y4m ! decodebin ! srcirlsrec gallery="$gallery" ! filesink location=after
  cmp before after
}

@test "with wide pixels the box is in stored ones" {
  film one.png 320x240 1 1 s5:120:x=100:y=40
  recognise frames one.png videoscale add-borders=false ! video/x-raw,width=160,height=240,pixel-aspect-ratio=2/1 ! |
    holds '.[0].faces[0] | .name == "s5" and (.box[0] + .box[2] / 2 - 75 | fabs) < 6 and .box[3] > 2 * .box[2]'
}

@test "interlaced video of someone who moves is recognised" {
  film fast.y4m 720x480 60 1 's5:130:x=20+500*t:y=100'
  ffmpeg -v error -i fast.y4m -vf interlace=lowpass=off,setsar=8/9 -pix_fmt yuv411p -top 1 combed.dv
  recognise events combed.dv | holds '[.[] | select(.event == "known").name] == ["s5"]'
}

@test "a phone's sideways video is recognised, flipped upstream or not" {
  film upright.y4m 240x320 25 1 s5:120:x=20:y=20
  ffmpeg -v error -i upright.y4m -vf transpose=clock stored.mp4
  tag_rotation stored.mp4 phone.mp4 90
  recognise frames phone.mp4 | holds '.[-1].faces[0] | .name == "s5" and .box[0] > 150'
  recognise frames phone.mp4 videoflip video-direction=auto ! | holds '.[-1].faces[0] | .name == "s5" and .box[0] < 60'
}

@test "a still picture gets a verdict" {
  local type
  for type in png jpg; do
    film "two.$type" 400x240 1 1 s5:120:x=30:y=40 s12:120:x=230:y=40
    recognise frames "two.$type" | holds 'length == 1 and (.[0].faces | sort_by(.box) | map(.name // .status)) == ["s5", "unknown"]'
  done
}

@test "a face of 32 pixels in 1080p is found, and one that fills the frame is named" {
  film far.y4m 1920x1080 10 0.4 s5:43:x=1500:y=900
  # Only the second frame shows that so small a face is no portrait on a wall.
  recognise frames far.y4m | holds '.[1:] | length == 3 and all(.faces | length == 1 and .[0].box[2] < 38)'
  film near.y4m 1920x1080 10 0.4 s5:1100:x=400:y=-200
  recognise frames near.y4m | holds '.[-1].faces | length == 1 and .[0].name == "s5"'
  film tight.y4m 480x560 10 0.4 s5:520:x=-20:y=-60
  recognise frames tight.y4m | holds '.[-1].faces | length == 1 and .[0].name == "s5"'
}

@test "a lit face on a dark ground is found" {
  local person
  for person in "${cast[@]}"; do
    ffmpeg -v error -i "$SRCIRLS_TEST_ORL/$person/7.pgm" -vf pad=640:480:200:200:black "$person.png"
  done
  srcirls-gallery identify "$gallery" ./*.png --json | holds 'length == 4 and all(.file == "./\(.faces[0].name).png")'
}

@test "min-face sets the smallest face" {
  film sizes.y4m 640x360 10 0.3 s5:24:x=50:y=50 s6:80:x=200:y=50 s10:220:x=380:y=20
  recognise frames sizes.y4m -- min-face=14 | holds '.[-1].faces | length == 3'
  recognise frames sizes.y4m | holds '.[-1].faces | length == 2'
  recognise frames sizes.y4m -- min-face=120 | holds '.[-1].faces | map(.name) == ["s10"]'
}

@test "a search in tiles finds each face once, on a seam and larger than a tile's overlap" {
  film sizes.png 1920x1080 1 1 s5:24:x=1800:y=1000 s6:60:x=690:y=100 s10:400:x=500:y=500
  recognise frames sizes.png -- min-face=14 | holds '.[0].faces | sort_by(.box) | length == 3 and (.[:2] | map(.name)) == ["s10", "s6"]'
}

@test "a relative path to the gallery is right in a linked folder" {
  mkdir -p real/inner
  ln -s real/inner link
  cp "$gallery" real/here.gallery
  cd link
  gst-launch-1.0 -q videotestsrc num-buffers=1 ! srcirlsrec gallery=../here.gallery ! fakesink
}

@test "ignore keeps a place out, and a malformed one is an error" {
  film wall.y4m 400x240 10 0.5 s5:120:x=30:y=40 s6:120:x=230:y=40
  local track
  for track in true false; do
    recognise frames wall.y4m -- ignore=0,0,200,240 track=$track | holds '[.[].faces[].best] | unique == ["s6"]'
  done
  run ! recognise frames wall.y4m -- ignore=0,0,200
  [[ $output == *'"0,0,200" is not a rectangle'* ]]
}

@test "boxes=upstream looks in the boxes of facedetect, and nowhere else" {
  need_element facedetect
  need_plain_build "OpenCV's TBB loads a library in a way that it forbids"
  film clip.y4m 320x240 10 1 s5:120:x=70:y=40
  recognise frames clip.y4m -- boxes=upstream | holds 'all(.faces == [])'
  recognise frames clip.y4m videoconvert ! facedetect display=false ! -- boxes=upstream |
    holds '.[-1].faces | map([.track, .name]) == [[1, "s5"]]'
}

@test "black and noise name nobody" {
  local pattern
  for pattern in black snow; do
    gst-launch-1.0 -q videotestsrc pattern=$pattern num-buffers=60 ! srcirlsrec gallery="$gallery" ! srcirlsenc ! fdsink |
      holds 'length == 60 and all(.faces == [])'
  done
}

# refused CAUSE [PROPERTY=VALUE]...
refused() {
  run ! gst-launch-1.0 videotestsrc num-buffers=1 ! srcirlsrec "${@:2}" ! fakesink
  [[ $output == *$1* ]]
}

@test "a gallery that cannot be used is an error with its name and the cause" {
  head -c 3000 "$gallery" >short.gallery
  cp "$gallery" altered.gallery
  printf 'XXXX' | dd of=altered.gallery bs=1 seek=5000 conv=notrunc status=none
  refused 'set gallery=FILE'
  refused 'absent.gallery*No such file' gallery=absent.gallery
  refused 'short.gallery*truncated' gallery=short.gallery
  refused 'altered.gallery*checksum' gallery=altered.gallery
  refused 'Device with "NOWHERE"' gallery="$gallery" device=NOWHERE

  cp -r --no-preserve=mode "$SRCIRLS_MODEL_DIR" models
  find models -maxdepth 1 -type f ! -name "face_detection*" -exec truncate --size=+1 {} +
  SRCIRLS_MODEL_DIR=models refused 'cast.gallery*not of one release*fetch-models' gallery="$gallery"
  SRCIRLS_MODEL_DIR=nowhere refused 'face embedding is missing*srcirls-gallery fetch-models' gallery="$gallery"
}
