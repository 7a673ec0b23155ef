# srcirls-watch against real RTSP and HTTP servers on loopback.
# shellcheck disable=SC2030,SC2031,SC2034,SC2154 # watch.bash shares $camera and $watch

load ../support/helpers
load watch

setup_file() {
  make_face_fixtures
  film long.mp4 300 92x112
  film large.mp4 300 184x224
}

# configure_door LINE...: one RTSP camera, on a new $port.
configure_door() {
  port=$(free_port)
  configure '[camera door]' "uri=rtsp://127.0.0.1:$port/live" "$@"
}

@test "SIGTERM and SIGINT end it cleanly, and whoever is in view leaves" {
  configure_door
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  for signal in TERM INT; do
    start_watch
    eventually has_events 1 known
    stop_watch $signal
    events_show 'map([.event, .name]) | .[1:] == [["known", "Ada"], ["leave", "Ada"]]'
    events_show 'all(.timestamp - now | fabs < 600)'
    [[ $(<log) == "srcirls-watch: door: receiving 92x112" ]]
  done
}

@test "SIGHUP reloads the configuration, and leaves unchanged cameras alone" {
  start_camera "$BATS_FILE_TMPDIR/long.mp4" 0
  uri=uri=rtsp://127.0.0.1:$(<listening)/live
  configure '[camera door]' "$uri" '[camera gone]' "$uri" '[camera changed]' "$uri"
  start_watch
  for name in door gone changed; do eventually has_events 1 known $name; done

  echo 'not a gallery' >bad.gallery
  for fault in min-face=wide gallery=bad.gallery; do
    configure '[camera door]' "$uri" "$fault"
    kill -HUP "$watch"
    eventually grep "not reloaded: .*${fault#*=}" log
  done
  events_show 'all(.event != "leave")'

  configure '[camera new]' "$uri" '[camera changed]' "$uri" timeout=20 '[camera door]' "$uri"
  kill -HUP "$watch"
  eventually has_events 1 known new
  eventually has_events 2 known changed
  events_show 'map(select(.event == "leave").camera) | sort == ["changed", "gone"]'
  stop_watch
  [[ $(grep -c 'door: receiving' log) == 1 ]]
}

@test "SIGHUP restarts the cameras whose password files have changed, and no others" {
  start_camera "$BATS_FILE_TMPDIR/long.mp4" 0
  uri=uri=rtsp://127.0.0.1:$(<listening)/live
  echo old | tee door.password >broker.password
  configure '[camera door]' "$uri" user=jo password-file=door.password '[camera yard]' "$uri" \
    '[mqtt]' host=127.0.0.1 "port=$(free_port)" linger=0 user=jo password-file=broker.password
  start_watch
  for name in door yard; do eventually has_events 1 known $name; done

  echo new >door.password
  kill -HUP "$watch"
  eventually has_events 2 known door
  run ! has_events 1 leave yard

  echo new >broker.password
  kill -HUP "$watch"
  eventually has_events 3 known door
  eventually has_events 2 known yard
  stop_watch
}

has_snapshots() {
  (($(find snapshots -name "*.jpg" | wc -l) >= $1))
}

@test "a reader that does not read stops neither a camera nor SIGTERM" {
  configure_door snapshot-dir=snapshots
  start_camera "$BATS_FILE_TMPDIR/face.mp4" "$port"
  mkfifo pipe
  exec {reader}<>pipe
  run -1 dd if=/dev/zero of=pipe oflag=nonblock
  in_background srcirls-watch watch.conf >pipe 2>&1
  watch=$!
  eventually has_snapshots 2
  stop_watch
  exec {reader}>&-
}

@test "a gallery that failed to reload is tried again, though it has not changed" {
  need_models
  local models=$SRCIRLS_MODEL_DIR
  srcirls-gallery add --create learned.gallery Zoe "$BATS_FILE_TMPDIR"/people/Ada/[1-3].pgm
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  configure_door gallery=home.gallery
  start_camera "$BATS_FILE_TMPDIR/large.mp4" "$port"
  SRCIRLS_MODEL_DIR=$PWD/models XDG_DATA_HOME=$PWD start_watch
  eventually has_events 1 known
  mv learned.gallery home.gallery
  eventually grep 'Keeping the gallery as it was' log
  ln -s "$models" models
  eventually events_show 'any(.name == "Zoe")'
  stop_watch
  [[ $(grep -c Keeping log) == 1 ]]
}

@test "a camera that is absent at first, dies, and returns at another size" {
  configure_door
  start_watch
  eventually grep 'door: reconnecting: .*connect' log
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  eventually has_events 1 known
  kill -KILL "$camera"
  eventually has_events 1 leave
  start_camera "$BATS_FILE_TMPDIR/large.mp4" "$port"
  eventually has_events 2 known
  stop_watch
  grep 'receiving 184x224' log
  tracks_are_whole
}

@test "a stream that ends is asked for again, and its track ids run on" {
  configure_door
  start_camera "$BATS_FILE_TMPDIR/face.mp4" "$port"
  start_watch
  eventually has_events 3 known
  stop_watch
  grep 'reconnecting after 20 frames: the stream has ended' log
  tracks_are_whole
}

# Whether no thread of the service wants a processor, at ten looks in a row.
is_idle() {
  for _ in {1..10}; do
    ! grep -qs '^State:.[RD]' "/proc/$watch"/task/*/status || return
  done
}

@test "many streams that end at once all close" {
  film brief.mp4 0.5 92x112
  start_camera brief.mp4 0
  configure
  for name in {1..40}; do
    printf '%s\n' "[camera $name]" "uri=rtsp://127.0.0.1:$(<listening)/live" >>watch.conf
  done
  start_watch
  eventually awk '/reconnecting/ { n++ } END { exit n < 80 }' log
  # decodebin leaks a pad if it is stopped while it plugs in a stream, so those
  # that have just begun are let finish.
  kill -STOP "$camera"
  eventually is_idle
  kill -KILL "$camera"
  stop_watch
  run ! grep 'does not close' log
}

@test "a camera that falls silent is reconnected, and the other runs on" {
  configure_door timeout=2
  start_camera "$BATS_FILE_TMPDIR/long.mp4" 0
  printf '%s\n' '[camera yard]' "uri=rtsp://127.0.0.1:$(<listening)/live" >>watch.conf
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  start_watch
  eventually has_events 1 known
  eventually has_events 1 known yard
  kill -STOP "$camera"
  eventually grep 'door: reconnecting.*no video for 2 s' log
  eventually has_events 1 leave
  kill -CONT "$camera"
  eventually has_events 2 known
  run ! has_events 1 leave yard
  stop_watch
  tracks_are_whole
}

@test "it stops while a camera accepts the connection and never answers" {
  configure_door timeout=3600
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  kill -STOP "$camera"
  start_watch
  eventually grep " 0100007F:$(printf %04X "$port") 01 " /proc/net/tcp
  stop_watch
  # It did not wait for the attempt to fail.
  run ! grep reconnecting log
}

@test "the pause grows while a camera is away, and its cause is told once" {
  port=$(free_port)
  in_background python3 -u -c '
import socket, sys, time
server = socket.create_server(("127.0.0.1", int(sys.argv[1])))
print(0)
while True:
    with server.accept()[0] as client:
        client.recv(4096)
        print(time.monotonic())
        client.sendall(b"HTTP/1.0 503 Busy\r\nContent-Length: 0\r\n\r\n")' "$port" >attempts
  eventually test -s attempts
  configure '[camera door]' "uri=http://127.0.0.1:$port/video"
  start_watch
  eventually jq -es 'length >= 5' attempts
  stop_watch
  jq -es '.[2] - .[1] >= 1 and .[3] - .[2] >= 2 and .[4] - .[3] >= 4' attempts
  [[ $(wc -l <log) == 1 ]]
  grep 503 log
}

@test "Motion JPEG over HTTP" {
  port=$(free_port)
  in_background ffmpeg -nostdin -v quiet -re -i "$BATS_FILE_TMPDIR/long.mp4" -q 2 \
    -f mpjpeg -listen 1 "http://127.0.0.1:$port/video"
  configure '[camera door]' "uri=http://127.0.0.1:$port/video"
  start_watch
  eventually has_events 1 known
  stop_watch
  events_show 'all(.time >= 0 and .timestamp > 0) and .[-1].name == "Ada"'
  tracks_are_whole
}

@test "video that falls ever further behind is given up" {
  port=$(free_port)
  in_background ffmpeg -nostdin -v quiet -readrate 0.05 -i "$BATS_FILE_TMPDIR/long.mp4" \
    -c:v mjpeg -q 2 -f matroska -cluster_time_limit 1 -flush_packets 1 \
    -listen 1 "http://127.0.0.1:$port/video"
  configure '[camera door]' "uri=http://127.0.0.1:$port/video" timeout=60
  start_watch
  eventually grep 'fallen 30 s behind' log
  stop_watch
}

# has_threads COUNT NAME
has_threads() {
  [[ $(cat "/proc/$watch"/task/*/comm 2>/dev/null | grep -cx "$2") -ge $1 ]]
}

# watch_six_cameras LINE...: the lines continue [mqtt]. Returns when all name Ada.
watch_six_cameras() {
  local name
  start_camera "$BATS_FILE_TMPDIR/long.mp4" 0
  configure '[mqtt]' host=127.0.0.1 "$@"
  for name in {1..6}; do
    printf '%s\n' "[camera $name]" "uri=rtsp://127.0.0.1:$(<listening)/live" >>watch.conf
  done
  start_watch
  for name in {1..6}; do eventually has_events 1 known "$name"; done
}

@test "an absent broker holds up neither the cameras nor, for long, the end" {
  watch_six_cameras "port=$(free_port)"
  stop_watch
  [[ $(grep -c 'not reached the MQTT broker' log) == 6 ]]
  tracks_are_whole
}

@test "at the end, the cameras wait for a silent broker all at once" {
  in_background python3 -u -c '
import signal, socket
server = socket.create_server(("127.0.0.1", 0))
print(server.getsockname()[1])
signal.pause()' >silent
  broker=$!
  eventually test -s silent
  watch_six_cameras "port=$(<silent)" linger=600000
  kill -TERM "$watch"
  eventually has_threads 6 closing
  kill "$broker"
  wait "$watch"
  [[ $(grep -c 'not reached the MQTT broker' log) == 6 ]]
}

@test "a device that is not plugged in is waited for" {
  configure '[camera door]' uri=/dev/video-that-is-not-there
  start_watch
  eventually grep 'door: reconnecting: .*video-that-is-not-there' log
  stop_watch
}

@test "each way to give a password logs in, and no log shows it" {
  local secret='hunter2@#:%x'
  port=$(free_port)
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port" viewer "$secret"
  printf '%s\r\n' "$secret" >password
  # Writing so much to the log slows the cameras' start.
  configure timeout=60 \
    '[camera pasted]' "uri=rtsp://viewer:$secret@127.0.0.1:$port/live" \
    '[camera escaped]' "uri=rtsp://viewer:hunter2%40%23%3A%25x@127.0.0.1:$port/live" \
    '[camera key]' "uri=rtsp://127.0.0.1:$port/live" user=viewer "password=$secret" \
    '[camera file]' "uri=rtsp://viewer@127.0.0.1:$port/live" password-file=password \
    '[camera wrong]' "uri=rtsp://viewer:hunter2@127.0.0.1:$port/live" \
    '[camera path]' "uri=rtsp://127.0.0.1:$port/user=viewer_password=hunter2-a" \
    '[camera query]' "uri=http://127.0.0.1:$(free_port)/video?password=hunter2-b"
  GST_DEBUG='4,rtsp*:9,soup*:9,GST_URI:9' start_watch
  for name in pasted escaped key file; do eventually has_events 1 known $name; done
  eventually grep 'wrong: reconnecting: .*401' log
  eventually grep 'path: reconnecting' log
  eventually grep 'query: reconnecting: cannot connect' log
  stop_watch
  mv log debug-log
  grep -q rtspsrc debug-log
  run ! grep -e hunter2 -e "$(printf viewer:hunter2@ | base64)" debug-log events
}

@test "without [mqtt] it opens no socket but to the camera" {
  need_command strace
  need_plain_build "strace"
  configure_door
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  in_background strace -D -f -o calls -e trace=connect,bind,listen srcirls-watch watch.conf >events
  watch=$!
  eventually has_events 1 known
  stop_watch
  grep AF_INET calls >sockets
  run ! grep -v "connect(.*htons($port)" sockets
}
