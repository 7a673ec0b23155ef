# shellcheck shell=bash
# For the tests of srcirls-watch. They wait for conditions, never for a time, so
# a busy machine only makes them slower.

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  started=()
}

teardown() {
  kill -KILL "${started[@]}" 2>/dev/null || :
  wait "${started[@]}" 2>/dev/null || :
  [[ ! -f log ]] || tail -20 log
}

# in_background COMMAND...: runs it until the test ends; its id is in $!.
in_background() {
  "$@" 3>&- &
  started+=($!)
}

# eventually COMMAND...
eventually() {
  local deadline=$((SECONDS + 90))
  until "$@" >/dev/null; do
    ((SECONDS < deadline)) || { echo "never true: $*" && return 1; }
    sleep 0.1
  done
}

# Prints an unused port. It is below those that the system hands out, so another
# test's server will not be given it meanwhile.
free_port() {
  local port
  while port=$((11000 + SRANDOM % 21000)) && grep -qs ":$(printf %04X "$port") " /proc/net/tcp{,6}; do :; done
  echo "$port"
}

# start_camera VIDEO PORT [USER PASSWORD]: sets $camera to the server's id.
start_camera() {
  /usr/bin/python3 -c 'import gi; gi.require_version("GstRtspServer", "1.0")' ||
    skip "needs python3-gi and gir1.2-gst-rtsp-server-1.0"
  rm -f listening
  GST_PLUGIN_PATH='' GST_REGISTRY=$BATS_FILE_TMPDIR/registry in_background \
    /usr/bin/python3 "$SRCIRLS_TEST_SOURCE/bench/watch/rtsp_camera.py" "$@" >listening
  # shellcheck disable=SC2034
  camera=$!
  eventually test -s listening
}

# Runs watch.conf, into the files events and log.
start_watch() {
  # GStreamer's HTTP session leaks 48 bytes as it is finalised, in a way that no
  # suppression can name.
  local leaks=1
  ! grep -q '^uri=http' watch.conf || leaks=0
  LSAN_OPTIONS=${LSAN_OPTIONS-}:detect_leaks=$leaks in_background srcirls-watch watch.conf >events 2>log
  watch=$!
}

# stop_watch [SIGNAL]: fails unless it exits with 0.
stop_watch() {
  kill "-${1-TERM}" "$watch"
  wait "$watch"
}

# events_show FILTER: whether the jq filter is true of the array of all events.
events_show() {
  jq --exit-status --slurp "$1" events
}

# has_events COUNT EVENT [CAMERA]
has_events() {
  events_show "map(select(.event == \"$2\" and .camera == \"${3-door}\")) | length >= $1"
}

# Each track of each camera enters once, first, and leaves once, last.
tracks_are_whole() {
  events_show 'length > 0 and (group_by([.camera, .track]) | all(map(.event) |
    .[0] == "enter" and .[-1] == "leave" and (.[1:-1] - ["known", "unknown", "unidentified"]) == []))'
}

# Makes, with no model, a gallery of crops and face.mp4, which shows Ada.
make_face_fixtures() {
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  local people person
  mapfile -t people < <(find "$SRCIRLS_TEST_ORL" -name '*.pgm' -printf '%h\n' |
    sort | uniq -c | sort -srn | awk 'NR <= 10 { $1 = ""; print substr($0, 2) }')
  mkdir people
  ln -s "${people[0]}" people/Ada
  for person in "${people[@]:1}"; do ln -s "$person" people/; done
  srcirls-gallery build crops.gallery people --cropped
  film face.mp4 2 92x112
}

# film FILE SECONDS SIZE
film() {
  local photos=("$BATS_FILE_TMPDIR"/people/Ada/*.pgm)
  ffmpeg -nostdin -v error -loop 1 -r 10 -i "${photos[0]}" -t "$2" -s "$3" \
    -pix_fmt yuv420p -c:v libx264 -preset ultrafast -g 10 "$1"
}

# configure LINE...: writes watch.conf, with that gallery.
configure() {
  printf '%s\n' '[general]' "gallery=$BATS_FILE_TMPDIR/crops.gallery" "$@" >watch.conf
}
