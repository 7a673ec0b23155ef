#!/usr/bin/env bats
# Cameras as they really are: snapshots, logins, certificates and webcams' modes.
# shellcheck disable=SC2154 # watch.bash sets $watch

load ../support/helpers
load watch
load web

list_frames=$SRCIRLS_TEST_BUILD/tests/cli/list-frames

setup_file() {
  need_command openssl
  export XDG_STATE_HOME=$BATS_FILE_TMPDIR/state
  make_face_fixtures
  film brief.mp4 0.3 92x112
  ffmpeg -nostdin -v error -i face.mp4 -frames:v 1 -q 2 ada.jpg
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=IPC \
    -keyout self.key -out self.crt
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=door \
    -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=CA:FALSE \
    -CA self.crt -CAkey self.key -keyout issued.key -out issued.crt
  for name in self issued; do cat $name.{crt,key} >$name.pem; done
}

# start_door OPTION...: mock-camera.py with Ada's picture; sets $door to HOST:PORT.
start_door() {
  rm -f served
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-camera.py" \
    "$BATS_FILE_TMPDIR/ada.jpg" "$@" >served
  eventually test -s served
  door=127.0.0.1:$(head -n 1 served)
}

# start_rtsp_door OPTION...: the same, before a server of three frames.
start_rtsp_door() {
  [[ -s listening ]] || start_camera "$BATS_FILE_TMPDIR/brief.mp4" 0
  start_door --rtsp-port "$(<listening)" "$@"
}

# GStreamer's HTTP session leaks in a way that no suppression can name.
without_leak_check() {
  LSAN_OPTIONS=${LSAN_OPTIONS-}:detect_leaks=0 "$@"
}

gives_frames() {
  without_leak_check "$list_frames" "$1" >frames && grep -q '"time"' frames
}

# is_refused LOCATION CAUSE
is_refused() {
  run -1 without_leak_check "$list_frames" "$1"
  [[ $output == *"$2"* ]]
}

fingerprint() {
  openssl x509 -in "$BATS_FILE_TMPDIR/$1.crt" -noout -fingerprint -sha256 | cut -d = -f 2
}

@test "a snapshot URL is polled, as one stream" {
  start_door --login jo:s3cret --offer MD5+qop
  configure '[camera door]' "uri=http://jo:s3cret@$door/snapshot.jpg"
  start_watch
  eventually has_events 1 known
  eventually awk -v goal=$(($(wc -l <served) + 10)) 'END { exit NR < goal }' served
  stop_watch
  events_show 'map([.event, .name]) | .[1:] == [["known", "Ada"], ["leave", "Ada"]]'
  events_show '.[-1].time - .[0].time > 1'
  [[ $(<log) == "srcirls-watch: door: receiving 92x112" ]]
}

@test "a snapshot camera that goes away is reported, and whoever is in view leaves" {
  start_door
  server=$!
  configure '[camera door]' "uri=http://$door/snapshot.jpg"
  start_watch
  eventually has_events 1 known
  kill "$server"
  eventually has_events 1 leave
  eventually grep 'door: reconnecting' log
  stop_watch
}

@test "Motion JPEG is not held back: a second of it gives a name" {
  start_door --frames 10
  configure '[camera door]' "uri=http://$door/video.mjpg" timeout=600
  start_watch
  eventually has_events 1 known
  stop_watch
}

@test "a certificate that is not trusted is named, with the way to trust it" {
  start_rtsp_door --tls "$BATS_FILE_TMPDIR/self.pem"
  is_refused "rtsps://$door/live" 'certificate is self-signed'
  [[ ${output##*fingerprint=} == "$(fingerprint self | tr -d : | tr A-F a-f)" ]]
  gives_frames "rtsps://$door/live#fingerprint=${output##*fingerprint=}"
  gives_frames "rtsps://$door/live#ca-file=$BATS_FILE_TMPDIR/self.crt"
  is_refused "rtsps://$door/live#fingerprint=$(fingerprint issued)" 'is not the one'
  is_refused "rtsps://$door/live#ca-file=$BATS_FILE_TMPDIR/issued.crt" 'is not in ca-file'
}

@test "an issuer's certificate vouches only for the host that it names" {
  local issuer=$BATS_FILE_TMPDIR/self.crt
  start_door --tls "$BATS_FILE_TMPDIR/issued.pem"
  is_refused "https://$door/snapshot.jpg" 'issuer is unknown'
  gives_frames "https://$door/snapshot.jpg#ca-file=$issuer"
  gives_frames "https://$door/snapshot.jpg#fingerprint=$(fingerprint issued)"
  is_refused "https://localhost:${door#*:}/snapshot.jpg#ca-file=$issuer" 'another host name'
}

@test "srcirls-watch takes ca-file and fingerprint, and checks them at once" {
  start_camera "$BATS_FILE_TMPDIR/face.mp4" 0
  start_rtsp_door --tls "$BATS_FILE_TMPDIR/self.pem"
  configure '[camera file]' "uri=rtsps://$door/live" "ca-file=$BATS_FILE_TMPDIR/self.crt" \
    '[camera pin]' "uri=rtsps://$door/live" "fingerprint=$(fingerprint self)" \
    '[camera none]' "uri=rtsps://$door/live"
  start_watch
  eventually has_events 1 known file
  eventually has_events 1 known pin
  eventually grep 'none: reconnecting: .*self-signed.*fingerprint=[0-9a-f]\{64\}$' log
  stop_watch
  run ! has_events 1 enter none

  for fault in 'rtsps fingerprint=AB:CD SHA-256' 'rtsps ca-file=watch.conf PEM' \
    "rtsp fingerprint=$(fingerprint self) rtsps://"; do
    read -r scheme key hint <<<"$fault"
    configure '[camera door]' "uri=$scheme://$door/live" "$key"
    run -1 srcirls-watch --check watch.conf
    [[ $output == *"$hint"* ]]
  done
}

@test "SIGHUP restarts a camera whose ca-file holds another certificate" {
  start_camera "$BATS_FILE_TMPDIR/face.mp4" 0
  start_rtsp_door --tls "$BATS_FILE_TMPDIR/self.pem"
  cp "$BATS_FILE_TMPDIR/self.crt" door.crt
  configure '[camera door]' "uri=rtsps://$door/live" ca-file=door.crt '[web]' port=0
  resume
  eventually has_events 1 known
  # Each connection reads the file, but only a restart counts from 0 again.
  cp "$BATS_FILE_TMPDIR/issued.crt" door.crt
  kill -HUP "$watch"
  eventually grep reloaded log
  shows api/status '.cameras[0].received == 0'
  stop_watch
}

@test "the logins that docs/cameras.md lists work, and the others are explained" {
  local offer protocols protocol
  while read -r offer protocols; do
    start_rtsp_door --login jo:s3cret --offer "$offer"
    for protocol in rtsp http; do
      if [[ $protocols == *$protocol* ]]; then
        gives_frames "$protocol://jo:s3cret@$door/live"
      else
        is_refused "$protocol://jo:s3cret@$door/live" 'allows an MD5 digest'
      fi
    done
  done <<END
basic rtsp http
MD5 rtsp http
SHA-256,MD5 rtsp http
MD5+qop http
SHA-256
END
}

@test "a password file is read as editors save it" {
  start_door --login jo:s3cret --offer basic
  printf '\xef\xbb\xbfs3cret\r\n' >password
  configure '[camera door]' "uri=http://jo@$door/snapshot.jpg" password-file=password
  start_watch
  eventually has_events 1 known
  stop_watch
  echo s3cret | iconv -t UTF-16 >password
  run -1 srcirls-watch --check watch.conf
  [[ $output == *'password must be UTF-8'* ]]
}

@test "a short password is not masked inside other words" {
  configure '[camera door]' "uri=http://jo:cam@127.0.0.1:$(free_port)/video"
  start_watch
  eventually grep 'cannot connect to the camera' log
  stop_watch
}

@test "a password in the path is neither printed nor stored" {
  local place
  start_door
  cp "$BATS_FILE_TMPDIR/crops.gallery" .
  for place in "http://$door/"{user=jo_password=hunter2/snapshot.jpg,jo/hunter2/door.jpg,jo/hunter2} \
    "http://$door/snapshot.jpg?password=hunter2" "rtsp://127.0.0.1:$(free_port)/jo/hunter2/1"; do
    without_leak_check srcirls-label crops.gallery "$place" --json --srt --output-dir out \
      --html out/page.html --overwrite >>said 2>&1 || [[ $place == rtsp* ]]
    without_leak_check srcirls-gallery add crops.gallery Ada "$place" >>said 2>&1 || :
  done
  find out >>said
  grep -F "\"file\":\"http://$door/snapshot.jpg#" said
  grep -F "\"file\":\"http://$door/***/door.jpg#" said
  grep 'srcirls-gallery: skipped rtsp://127.0.0.1:[0-9]*: .*connect' said
  run ! grep -r hunter2 said out crops.gallery
}

@test "addresses that differ only in what is hidden are kept apart, by a tag that gives nothing away" {
  start_door
  local places=("http://$door/"{jo,al}/door.jpg "http://$door/door.jpg"{,'?channel=1','?channel=2'}
    "http://jo:"{a,b}"@$door/door.jpg" "http://$door/"{front,back})
  names() { without_leak_check srcirls-label "$BATS_FILE_TMPDIR/crops.gallery" "$@" --json | jq -r .file; }
  names "${places[@]}" --output-dir out >first
  [[ $(sort -u first | wc -l) == 9 && $(find out -name '*.jsonl' | wc -l) == 9 ]]
  [[ $(sed -n 1p first) =~ ^http://$door/\*\*\*/door.jpg#([0-9a-f]{12})$ && -s out/$door/${BASH_REMATCH[1]}/door.jpg.jsonl ]]
  [[ $(sed -n 3p first) == "http://$door/door.jpg" && -z $(find out -name '*[*]*') ]]
  # The same in a later run, but not for someone without the key.
  [[ $(names "${places[1]}" --output-dir out) == "$(sed -n 2p first)" ]]
  [[ $(XDG_STATE_HOME=$PWD/other names "${places[1]}") == http*door.jpg#* ]]
  run -1 grep -F "$(XDG_STATE_HOME=$PWD/other names "${places[1]}")" first
  [[ $(stat -c %a "$XDG_STATE_HOME/srcirls/address-key") == 600 ]]
}

@test "what follows an @ in a query is not shown as the host" {
  is_refused "http://127.0.0.1:$(free_port)/video?user=jo@example.org&password=hunter2" 'write @ as %40'
  [[ $output != *hunter2* ]]
}

@test "the debug log hides a path, even one that holds another camera's password" {
  start_door
  configure '[camera door]' "uri=http://$door/jo/hunter2/snapshot.jpg" \
    '[camera yard]' "uri=http://jo:snapshot@$door/yard.jpg"
  GST_DEBUG='soup*:7' start_watch
  eventually has_events 1 known
  stop_watch
  run ! grep hunter2 log
  grep -qF 'GET *** HTTP' log
}

@test "RTSP streams that end all close, in srcirls-label and in a launch line" {
  start_camera "$BATS_FILE_TMPDIR/brief.mp4" 0
  uri=rtsp://127.0.0.1:$(<listening)/live
  srcirls-label "$BATS_FILE_TMPDIR/crops.gallery" "$uri?"{1..8} --jobs 8 --json >out
  [[ $(wc -l <out) == 8 ]]
  # The stream's time is up while frames still wait.
  timeout -s KILL 120 gst-launch-1.0 -q srcirlssrc "location=$uri" ! identity sleep-time=700000 ! fakesink
}

# with_webcam MODES COMMAND...: /dev/zero is that webcam. Prints the mode that the command takes.
with_webcam() {
  MOCK_MODES=$1 MOCK_JPEG=$BATS_FILE_TMPDIR/ada.jpg \
    LD_PRELOAD=$SRCIRLS_TEST_BUILD/tests/support/mock-webcam.so timeout 60 "${@:2}" >said
  grep -m 1 'GstV4l2Src.*caps = ' said | grep -oE 'image/jpeg|video/x-raw|width=\S+|framerate=\S+' |
    sed 's/.*)//; s/[/]1.*//; s/,//' | sort | paste -sd ' '
}

@test "the webcam line and the input take a fast mode, if there is one, raw or JPEG" {
  need_plain_build "the mock webcam is preloaded"
  local filter modes wanted
  filter=$(grep -m 1 -oP "v4l2src ! '\K[^']+" "$SRCIRLS_TEST_SOURCE/docs/webcam.md")
  grep -qF "'$filter' ! decodebin" "$SRCIRLS_TEST_SOURCE/pipelines/webcam"
  while IFS='|' read -r modes wanted; do
    [[ $(with_webcam "$modes" gst-launch-1.0 -v v4l2src device=/dev/zero num-buffers=2 ! "$filter" ! \
      decodebin ! srcirlsrec "gallery=$BATS_FILE_TMPDIR/crops.gallery" ! srcirlsoverlay ! fakesink) == "$wanted" ]]
    [[ $(with_webcam "$modes" gst-launch-1.0 -v srcirlssrc location=/dev/zero ! \
      fakesink num-buffers=2) == "$wanted" ]]
  done <<END
MJPG 92x112@30|30 92 image/jpeg
YUYV 1920x1080@5 YUYV 1280x720@10 YUYV 640x480@30 YUYV 160x120@30|30 640 video/x-raw
YUYV 1920x1080@5 MJPG 92x112@30|30 92 image/jpeg
YUYV 1920x1080@5|1920 5 video/x-raw
END
}
