# srcirls-watch on real surveillance video.
# shellcheck disable=SC2154 # watch.bash sets $watch

load ../support/helpers
load watch

setup_file() {
  need_models
  need_data
  export doorway=$SRCIRLS_TEST_DATA/video/doorway
  srcirls-gallery build "$BATS_FILE_TMPDIR/door.gallery" "$doorway/enrol"
}

start_broker() {
  PATH=$PATH:/usr/sbin in_background mosquitto -c broker.conf 2>/dev/null
  broker=$!
  eventually mosquitto_pub -h 127.0.0.1 -p "$port" -t up -n 2>/dev/null
}

# The subscriber has as many distinct events as were printed.
all_delivered() {
  (($(sort -u received | wc -l) >= $1))
}

@test "live over RTSP, with the broker restarted: 12 names, none wrong, no frame lost" {
  need_command mosquitto_sub
  need_plain_build "it must keep up with live video"
  port=$(free_port)
  printf '%s\n' "listener $port 127.0.0.1" 'allow_anonymous true' "user $(id -un)" \
    'persistence true' "persistence_location $PWD/" >broker.conf
  start_broker
  # A lasting session, so that the broker keeps what comes before it is back.
  subscribe=(mosquitto_sub -h 127.0.0.1 -p "$port" -t srcirls/door/events -q 1 -c -i test)
  "${subscribe[@]}" -E
  in_background "${subscribe[@]}" >received
  start_camera "$doorway/doorway.mp4" 0
  printf '%s\n' '[mqtt]' host=127.0.0.1 "port=$port" '[camera door]' timeout=60 \
    "uri=rtsp://127.0.0.1:$(<listening)/live" "gallery=$BATS_FILE_TMPDIR/door.gallery" >watch.conf
  start_watch

  eventually has_events 4 known
  kill "$broker"
  wait "$broker"
  eventually has_events 8 known
  start_broker
  eventually grep 'reconnecting after' log
  kill -KILL "$camera"
  stop_watch

  grep 'reconnecting after 706 frames: the stream has ended' log
  eventually all_delivered "$(wc -l <events)"
  diff <(jq -r 'select(.event == "known") | .name' received | sort -u) <(ls "$doorway/enrol")
  # Each name is announced while that person is in the picture.
  jq -r 'select(.event == "known") | [.name, .time * 30] | @tsv' received | awk '
    NR == FNR { if (!($2 in first)) first[$2] = $1; last[$2] = $1; next }
    $2 < first[$1] - 15 || $2 > last[$1] + 30 { print "wrong:", $0; failed = 1 }
    END { exit failed }' "$doorway/faces.tsv" -
  tracks_are_whole
}

@test "a stranger keeps an id from camera to camera, and can be enrolled from a snapshot" {
  local grid=$SRCIRLS_TEST_DATA/video/grid clip
  cp "$BATS_FILE_TMPDIR/door.gallery" .
  printf '%s\n' '[general]' gallery=door.gallery snapshot-dir=snapshots >watch.conf
  for clip in "$grid"/probe/s{1,2,4}/clip[34].* "$grid"/strangers/other[1-3]/*; do
    printf '%s\n' "[camera ${clip#"$grid"/*/}]" "uri=$clip" >>watch.conf
  done
  srcirls-watch watch.conf >events
  events_show 'map(select(.event == "unknown") | [(.camera | split("/")[0]), .stranger]) |
    length >= 9 and all(.[1] > 0) and (unique | length) == 6 and (unique_by(.[1]) | length) == 6'

  srcirls-gallery add door.gallery Ada \
    "$(jq -r 'select(.event == "leave" and .camera == "s1/clip3.webm") | .snapshot' events)"
  srcirls-watch watch.conf >events
  events_show 'map(select(.event == "known") | [.camera, .name]) | sort ==
    [["s1/clip3.webm", "Ada"], ["s1/clip4.mpg", "Ada"]]'
}
