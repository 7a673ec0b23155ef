#!/usr/bin/env bats
# srcirlsgate, on each kind of stream, against the same run without it.

load ../support/helpers
load ../support/label
# shellcheck source=gate.bash
source "$BATS_TEST_DIRNAME/gate.bash"

setup_file() {
  need_orl
  need_command ffmpeg
  need_element avdec_h264
  need_element checksumsink
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

@test "of an empty room, only key frames are decoded" {
  film_room empty.mp4 from=99 to=99
  intact empty.mp4 0 0.01
  [[ $(awk '$1 > 1 { print $1 }' gated | paste -sd ' ') == '2.00 4.00 6.00' ]]
}

@test "a visit shorter than a group is decoded from its first frame" {
  film_room short.mp4 from=5 to=5.2
  intact short.mp4 5 5.2
  at_most 40
}

@test "the smallest face that is looked for opens the gate, at any quality" {
  for quality in 20 28 36; do
    film_room small.mp4 width=40 x=100 -- -crf $quality
    intact small.mp4 4.6 4.9
  done
  at_most 40
}

@test "a small face that creeps or fades in is not missed" {
  film_room creep.mp4 width=40 from=4.2 to=5.8 'x=min(0,40*(t-5.2))'
  intact creep.mp4 4.2 5.8
  at_most 50
  film_room fade.mp4 width=40 from=4.2 to=5.8 x=100 face=fade=in:st=4.2:d=1:alpha=1
  intact fade.mp4 4.2 5.8
  at_most 50
}

@test "rain and sensor noise hide no small face" {
  for noise in 4 6 12; do
    film_room noisy.mp4 width=40 x=100 scene=noise=c0s=$noise:c0f=t
    intact noisy.mp4 4.6 4.9
  done
  film_room rain.mp4 width=40 x=100 "scene=split[dry][drops];
    [drops]scale=iw:ih/12,noise=c0s=100:c0f=t+u,lutyuv='y=255*gt(val,222)',scale=iw:ih*12[rain];
    [dry][rain]blend=c0_mode=lighten:c0_opacity=0.7"
  intact rain.mp4 4.6 4.9
}

@test "the gate closes again after the light has changed, and sees a visit in the new light" {
  film_room light.mp4 from=8.6 to=9.2 seconds=10 "scene=eq=brightness='-0.15*clip(t-1.5\,0\,1)':eval=frame,noise=c0s=2:c0f=t"
  intact light.mp4 8.6 9.2
  at_most 60
}

@test "a constant bit rate hides no visit, with filler or without" {
  for rate in 30k 100k 600k; do
    film_room cbr.mkv width=40 x=100 -- -crf -1 -b:v $rate -maxrate $rate -bufsize $rate \
      -x264-params nal-hrd=cbr
    intact cbr.mkv 4.6 4.9
  done
  film_room tight.mp4 width=40 x=100 -- -crf -1 -b:v 100k -maxrate 100k -bufsize 4k -tune zerolatency
  intact tight.mp4 4.6 4.9
}

@test "long groups and intra refresh" {
  film_room long.mp4 seconds=16 -- -g 250
  intact long.mp4 4.6 5.6
  at_most 45
  film_room refresh.mp4 -- -intra-refresh 1
  intact refresh.mp4 4.6 5.6
}

@test "B-frames, slices, fields and open groups of H.264" {
  film_room b.mkv -- -bf 3 -preset medium
  intact b.mkv 4.6 5.6
  at_most 45
  for options in slices=4:cabac=0 interlaced=1 open-gop=1:bframes=3; do
    film_room odd.mp4 -- -x264-params $options
    intact odd.mp4 4.6 5.6
  done
}

@test "H.265, also when a visit starts in the leading frames of an open group" {
  film_room h265.mp4 -- "${x265[@]}" "$plainly"
  intact h265.mp4 4.6 5.6
  at_most 45
  film_room h265.mkv from=5.92 to=6.6 -- "${x265[@]}" "$plainly:bframes=3:b-adapt=0:open-gop=1:log2-max-poc-lsb=6"
  intact h265.mkv 5.92 6.6
  at_most 55
  film_room bare.h265 -- "${x265[@]}" "$plainly:bframes=0:open-gop=0"
  intact bare.h265 4.6 5.6
  at_most 45
}

@test "OpenH264's streams" {
  need_element openh264enc
  film_room raw.mkv -- -crf 0 -preset ultrafast
  for control in 'off qp-min=28 qp-max=28' 'quality bitrate=200000' 'bitrate bitrate=60000'; do
    # shellcheck disable=SC2086
    gst-launch-1.0 -q filesrc location=raw.mkv ! decodebin ! videoconvert ! \
      openh264enc gop-size=50 multi-thread=1 scene-change-detection=false rate-control=$control ! \
      h264parse ! matroskamux ! filesink location=open.mkv
    intact open.mkv 4.6 5.6
  done
}

@test "in a real room, nobody's coming or going is missed" {
  need_data
  convert_video "$SRCIRLS_TEST_DATA/video/room.mp4" room.mp4 -c copy -t 48
  intact room.mp4 5.5 9
  for span in '18 20.5' '22.7 26' '43 46'; do
    awk -v from="${span% *}" -v to="${span#* }" '$1 >= from && $1 < to' all >visit
    run -1 grep -vxFf gated visit
  done
}

@test "max-gap leaves out only frames that the others do not need" {
  film_room busy.mp4 from=0 to=8 'x=120+90*sin(3*t)' seconds=4 -- -bf 3 -x264-params b-adapt=0:b-pyramid=none
  pictures busy.mp4 identity >all
  pictures busy.mp4 'srcirlsgate max-gap=125000000' >gated
  run -1 grep -vxFf all gated
  at_most 55
  awk 'NR > 1 && $1 - last > 0.125 { exit 1 } { last = $1 }' gated
}

@test "other codecs pass through" {
  ffmpeg -nostdin -v error -f lavfi -i color=s=64x64:d=2 -c:v mpeg4 other.avi
  [[ $(gst-launch-1.0 -q filesrc location=other.avi ! parsebin ! srcirlsgate ! decodebin ! \
    checksumsink sync=false | wc -l) == 50 ]]
}
