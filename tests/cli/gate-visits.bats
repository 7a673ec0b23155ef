#!/usr/bin/env bats
# Behind srcirlsgate, the element and the tools name whom they name without it.

load ../support/helpers
load ../support/label
# shellcheck source=gate.bash
source "$BATS_TEST_DIRNAME/gate.bash"
load watch

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  need_element avdec_h264
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol people/Bo 2
  srcirls-gallery build home.gallery people
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  # shellcheck disable=SC2034
  started=()
  cp "$BATS_FILE_TMPDIR/home.gallery" .
}

# same_visit FILE: srcirls-label finds Ada once, and at the same times as when it
# decodes everything.
same_visit() {
  srcirls-label home.gallery "$1" --json --decode-all >all
  GST_DEBUG=srcirlsgate:4 srcirls-label home.gallery "$1" --json >gated 2>log
  cat all gated
  jq -en --slurpfile all all --slurpfile gated gated '[$all[], $gated[]] |
    map(.name) == ["Ada", "Ada"] and
    (.[0].start - .[1].start | fabs) < 0.2 and (.[0].end - .[1].end | fabs) < 0.15'
}

# How many groups the last same_visit mostly held back.
groups_held() {
  grep -cE 'passed [1-9] of [0-9]{2,} frames' log
}

@test "small, short and slow visits are labelled as without the gate" {
  for visit in 'width=52 x=100' 'from=5 to=5.7' 'from=3 to=7 x=min(20,30*(t-5.2))'; do
    # shellcheck disable=SC2086
    film_room visit.mp4 $visit
    same_visit visit.mp4
    (($(groups_held) >= 1))
  done
}

@test "a still face that comes with a key frame is seen, however the decoder delays it" {
  film_room plain.mp4 from=4 to=5.6 x=100
  film_room b-frames.mkv from=4 to=5.6 x=100 -- -bf 3
  film_room h265.mp4 from=4 to=5.6 x=100 -- "${x265[@]}" "$plainly:bframes=0"
  for video in plain.mp4 b-frames.mkv h265.mp4; do
    same_visit $video
    (($(groups_held) >= 1))
  done
}

@test "times are right in streams that start late, or have no container" {
  film_room visit.mp4
  convert_video visit.mp4 late.ts -c copy -output_ts_offset 100
  convert_video visit.mp4 bare.h264 -c copy
  for video in late.ts bare.h264; do
    same_visit $video
    jq -e '.start > 4.5 and .end < 5.7' gated
    (($(groups_held) >= 1))
  done
}

@test "srcirlsrec holds the gate open for a face that does not move, across queues" {
  film_room still.mp4 from=2 to=5.6 x=100
  intact still.mp4 2 5.6 queue ! srcirlsrec gallery=home.gallery ! queue
  at_most 60
  intact still.mp4 0 8 srcirlsrec gallery=home.gallery decode-all=true
}

@test "a camera that is held back is not taken for lost, and its visitor is named" {
  film_room slow.mp4 seconds=16 from=7 to=16 -- -g 150
  start_camera slow.mp4 0
  printf '[camera door]\ngallery=home.gallery\nuri=rtsp://127.0.0.1:%s/live\ntimeout=4\n' \
    "$(<listening)" >watch.conf
  GST_DEBUG=srcirlsgate:4 in_background srcirls-watch watch.conf >events 2>log
  eventually grep -q '"Ada"' events
  run -1 grep 'no video' log
  grep -E 'passed [0-9]{1,2} of 150 frames' log
}

# film_both_streams: main.mp4 has noise in which the gate could not close by
# itself, and sub.mp4 is half as large. Both show a clock at the top left.
film_both_streams() {
  film_room main.mp4 seconds=40 from=9 to=40 x=100 "scene=drawbox=0:0:48:24:white:fill:enable='mod(floor(2*t),2)',noise=c0s=8:c0f=t"
  convert_video main.mp4 sub.mp4 -s 160x96 -preset ultrafast -g 25
}

# watch_both_streams SUB-PORT LINE...
watch_both_streams() {
  start_camera main.mp4 0
  printf '%s\n' '[camera door]' gallery=home.gallery "uri=rtsp://127.0.0.1:$(<listening)/live" \
    "motion-uri=rtsp://127.0.0.1:$1/live" "${@:2}" >watch.conf
  GST_DEBUG=srcirlsgate:4 in_background srcirls-watch watch.conf >events 2>log
  eventually grep -q '"Ada"' events
}

@test "a still second stream closes the gate of a noisy camera, and motion in it opens the gate" {
  film_both_streams
  start_camera sub.mp4 0
  watch_both_streams "$(<listening)" ignore=0,0,56,32
  (($(groups_held) >= 1))
}

@test "the gate stays open while the second stream fails" {
  film_room main.mp4 seconds=40 from=5 to=40 x=100
  watch_both_streams "$(free_port)"
  grep 'door (motion-uri): reconnecting' log
  run -1 groups_held
}

@test "the pipeline script" {
  film_room visit.mp4
  ffmpeg -nostdin -v error -f lavfi -i sine=d=8 -i visit.mp4 -map 0 -map 1 -c:v copy 'sound "first".mkv'
  GST_DEBUG=srcirlsgate:4 "$SRCIRLS_TEST_SOURCE/pipelines/quiet-recording" home.gallery \
    'sound "first".mkv' >events 2>log
  events_show 'any(.event == "known" and .name == "Ada")'
  (($(groups_held) >= 1))
}

# pick WORD...: one of them, by $RANDOM, in $picked.
pick() {
  shift $((RANDOM % $#))
  picked=$1
}

# film_random_scene SEED FILE: a room of random light, noise and encoding, where
# a small head looks round the edge at regular times, which invite the gate to
# take it for usual.
film_random_scene() {
  local rate group light noise crf width period stay
  RANDOM=$1
  pick 10 15 25 && rate=$picked
  pick 2 3 4 && group=$picked
  pick 0.2 0.3 0.5 1 && light=$picked
  pick 0 1 2 3 5 && noise=$picked
  pick 20 24 28 && crf=$picked
  pick 46 52 64 && width=$picked
  pick 1 2 && period=$((picked * group))
  pick 1.2 1.5 1.8 && stay=$picked
  echo "$rate fps, group $group s, light $light, noise $noise, crf $crf, $width px for $stay s in $period"
  film_room "$2" from=$((RANDOM % 2 * group)) to=99 seconds=$((3 * period + group)) width="$width" \
    "x=W-w*clip(min(mod(t,$period)-0.1,$stay-mod(t,$period))/0.4,0,1)" \
    "scene=hue=s=0,lutyuv=y=16+(val-16)*$light,fps=$rate,noise=c0s=$noise:c0f=t" \
    -- -r "$rate" -g $((rate * group)) -crf "$crf"
}

@test "in random scenes, whoever is named without the gate is named with it" {
  local n_named=0 n_held=0
  for seed in $(seq "${SRCIRLS_TEST_SCENES:-8}"); do
    film_random_scene "$seed" scene.mp4
    srcirls-label home.gallery scene.mp4 --json --decode-all >all
    GST_DEBUG=srcirlsgate:4 srcirls-label home.gallery scene.mp4 --json >gated 2>log
    jq -n --slurpfile all all --slurpfile gated gated '$all[] | select(.name) | . as $visit |
      select($gated | any(.name == $visit.name and .start < $visit.end and .end > $visit.start) | not)' |
      tee -a lost
    n_named=$((n_named + $(jq -s 'map(select(.name)) | length' all)))
    n_held=$((n_held + $(groups_held || :)))
  done
  echo "$n_named named, $n_held groups held"
  [[ ! -s lost ]]
  ((n_named >= 16 && n_held >= 4))
}
