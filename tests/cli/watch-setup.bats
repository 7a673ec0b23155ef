# The cameras that are added on the page.
# shellcheck disable=SC2154 # the helpers set $url, $key and $watch

load ../support/helpers
load watch
load web
load web-settings
load watch-setup

store=history/cameras.conf

# Sets $door to the address of a camera with the login viewer and $password.
start_door() {
  need_command ffmpeg
  password='s3cret #"x'
  [[ -f door.mp4 ]] ||
    ffmpeg -nostdin -v error -f lavfi -i testsrc=s=320x240:r=5 -t 120 -pix_fmt yuv420p -c:v libx264 -preset ultrafast -g 5 door.mp4
  start_camera door.mp4 0 viewer "$password"
  door=rtsp://127.0.0.1:$(<listening)/live
}

# Sets $nowhere to a server on loopback at which nothing listens.
start_empty() {
  nowhere=127.0.0.1:$(free_port)
  use_sketches
  serve '[history]' "$@"
}

@test "a camera is added, changed, paused and removed, and outlasts a restart" {
  start_door
  start_empty
  cp watch.conf before.conf
  send 200 add 'name=Zoë "door" #1' "uri=$door" user=viewer "password=$password"
  eventually is_online 'Zoë "door" #1'
  [[ $(stat -c %a $store) == 600 ]]
  send 409 add 'name=Zoë "door" #1' "uri=$door"

  send 200 change 'name=Zoë "door" #1' min-face=64 'ignore=0,0,10,10'
  send 200 change 'name=Zoë "door" #1' min-face=
  stop_watch
  resume
  eventually is_online 'Zoë "door" #1'
  # shellcheck disable=SC2016 # jq's variable
  shows api/cameras '.cameras[0] | .has_password and .keys == {uri: $door, user: "viewer", ignore: "0,0,10,10"}' --arg door "$door"

  send 200 change 'name=Zoë "door" #1' paused=true
  shows api/status '.cameras == []'
  shows api/cameras '.cameras[0].paused'
  kill -HUP "$watch"
  eventually grep reloaded log
  shows api/status '.cameras == []'
  send 200 change 'name=Zoë "door" #1' paused=false
  eventually is_online 'Zoë "door" #1'

  send 200 remove 'name=Zoë "door" #1'
  send 404 remove 'name=Zoë "door" #1'
  shows api/cameras '.cameras == []'
  run -1 grep s3cret $store log
  cmp watch.conf before.conf
  stop_watch
}

@test "the page names no local file, and a fault changes nothing" {
  start_empty '[camera own]' uri=/dev/video63 paused=true
  echo secret >file
  for uri in file "$PWD/file" "file://$PWD/file" "FILE://$PWD/file" "pushfile://$PWD/file" /dev/null "/dev/video0/../..$PWD/file" \
    "v4l2://$PWD/file" fd://0 "rtsps://$nowhere/#ca-file=$PWD/file"; do
    send 400 add name=a "uri=$uri"
    send 400 test "uri=$uri"
    send 400 add name=a "uri=rtsp://$nowhere/" "motion-uri=$uri"
  done
  for field in password-file=file ca-file=file gallery=home.gallery snapshot-dir=. device=./file; do
    send 400 add name=a "uri=rtsp://$nowhere/" user=u "$field"
    replied '.error | contains("names a local file")'
  done
  for field in $'user=u\npassword-file=file' $'user=u\rca-file=file' min-face=many ignore=1,2 colour=red; do
    send 400 add name=a "uri=rtsp://$nowhere/" "$field"
    replied '.error | contains("cameras.conf") | not'
  done
  send 400 add name=a "uri=rtsp://$nowhere/" "user=$(printf %020000d 0)"
  for query in %=1 a%00 'a=1&%zz=2'; do
    send 400 add name=a "uri=rtsp://$nowhere/?$query" "motion-uri=rtsp://$nowhere/"
    send 400 add name=a "uri=rtsp://$nowhere/" "motion-uri=rtsp://$nowhere/?$query"
  done
  send 400 add 'name=a] #' "uri=rtsp://$nowhere/"
  send 400 add "uri=rtsp://$nowhere/"
  send 400 add name=a
  send 409 add name=own "uri=rtsp://$nowhere/"
  send 409 change name=own paused=false
  send 409 remove name=own
  shows api/cameras '.cameras == [{name: "own", origin: "file", paused: true, has_password: false, keys: null}]'
  [[ ! -e $store ]]

  # An edit of the file waits for its SIGHUP.
  echo half-written >>watch.conf
  send 200 add name=webcam uri=/dev/video62 paused=true
  stop_watch

  sed -i '$d' watch.conf
  echo password-file=../file >>$store
  run -1 srcirls-watch watch.conf --check
  [[ $output == *"cameras.conf:6: 'password-file' names a local file"* ]]
}

@test "no reply holds a password, and another server does not get it" {
  start_empty
  send 200 add name=a "uri=rtsp://viewer:s3cret@$nowhere/live?token=t0ken" "motion-uri=rtsp://low:s3cret@$nowhere/sub" paused=true
  shows api/cameras '.cameras[0].has_password'
  run -1 grep 's3cret\|t0ken' reply

  # What was shown may be sent back.
  shown=$(jq -r '.cameras[0].keys.uri' reply)
  send 200 change name=a "uri=$shown" motion-uri=
  grep t0ken $store
  send 400 change name=a "uri=${shown/127.0.0.1/localhost}"
  send 502 test name=a
  run -1 grep 's3cret\|t0ken' reply log

  send 200 change name=a "uri=rtsp://$nowhere/other"
  grep s3cret $store
  send 400 change name=a "motion-uri=rtsp://127.0.0.1:$(free_port)/sub"
  for other in "rtsp://localhost:${nowhere#*:}/" "rtsp://127.0.0.1:$(free_port)/" "http://$nowhere/"; do
    send 200 change name=a "uri=rtsp://$nowhere/" user=viewer password=s3cret
    send 200 change name=a "uri=$other"
    run -1 grep s3cret $store
  done

  call 200 api/view-key/new -X POST
  key=$(jq -r .key reply) call 403 api/cameras
  stop_watch
}

@test "a test shows a picture or the cause, and stores nothing" {
  start_door
  start_empty
  send 502 test "uri=rtsp://$nowhere/live"
  replied '.error | test("connect"; "i")'
  send 502 test "uri=$door" user=viewer password=wrong
  replied '.error | test("password")'
  send 200 test "uri=$door" user=viewer "password=$password"
  replied '.width == 320 and .height == 240'
  [[ $(jq -r .frame.jpeg reply | base64 -d | ffprobe -v error -show_entries stream=width -of csv=p=0 -) == 320 ]]
  [[ ! -e $store && ! -s events ]]

  # The stored password serves its own server alone, though the other would take it.
  send 200 add name=door "uri=$door" user=viewer "password=$password" paused=true
  send 200 test name=door
  start_door
  send 502 test name=door "uri=$door"
  replied '.error | test("password")'
  stop_watch
}

@test "a test says whether faces are large enough" {
  need_models
  need_orl
  need_command ffmpeg
  film_visit near.mp4 5 1 30
  ffmpeg -nostdin -v error -i near.mp4 -s 144x108 -preset ultrafast -g 10 far.mp4
  ffmpeg -nostdin -v error -i near.mp4 -vf crop=64:48:0:0 -preset ultrafast -g 10 wall.mp4
  serve
  for pair in near:large far:small wall:none; do
    start_camera "${pair%:*}.mp4" 0
    send 200 test "uri=rtsp://127.0.0.1:$(<listening)/live"
    replied ".faces == \"${pair#*:}\" and .needed_width == 48"
  done
  stop_watch
}

# has_waiting COUNT
has_waiting() { (($(grep -c waiting onvif.log) >= $1)); }

@test "ONVIF copes with a digest login and a wrong clock, chooses well, and has a limit" {
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-onvif.py" >onvif.log 2>/dev/null
  eventually test -s onvif.log
  onvif=http://127.0.0.1:$(<onvif.log)
  start_empty
  send 400 add name=a "onvif=$onvif/device" user=viewer password=wrong paused=true
  send 200 add name=a "onvif=$onvif/device" user=viewer password=s3cret paused=true
  grep -xF 'uri=rtsp://127.0.0.1:1/main?a=1&b=2' $store
  grep -xF 'motion-uri=rtsp://127.0.0.1:1/small?a=1&b=2' $store

  for _ in 1 2 3; do in_background send 502 test "onvif=$onvif/silent"; done
  eventually has_waiting 3
  send 503 test "uri=rtsp://$nowhere/"
  shows api/cameras '.cameras | length == 1'
}

@test "damaged ONVIF replies are refused, or lead to the same host" {
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-onvif.py" damaged >onvif.log 2>/dev/null
  eventually test -s onvif.log
  start_empty
  curl --silent --noproxy '*' --header "Authorization: Bearer $key" --output /dev/null --write-out '%{http_code}\n' \
    --data "onvif=http://127.0.0.1:$(<onvif.log)/device&user=viewer&password=s3cret&paused=true" \
    "${url}api/cameras/add?name=[1-120]" >statuses
  (($(grep -c 200 statuses) >= 10 && $(grep -c '400\|502' statuses) >= 10))
  run -1 grep -vx '200\|400\|502' statuses
  run -1 grep -P 'uri=(?!rtsp\w*://127\.0\.0\.1(:\d+)?([/?]|$))' $store
  stop_watch
}

@test "a backup holds the page's cameras, and the page's own has no passwords" {
  start_empty
  send 200 add name=a "uri=rtsp://$nowhere/live" user=viewer password=s3cret paused=true
  call 200 api/backup
  mv reply page.backup
  run -1 grep s3cret page.backup
  stop_watch
  srcirls-watch watch.conf --backup whole.backup

  mkdir whole bare
  srcirls-watch whole/watch.conf --restore whole.backup
  cmp $store whole/$store
  [[ $(stat -c %a whole/$store) == 600 ]]
  run -0 srcirls-watch bare/watch.conf --restore page.backup
  [[ $output == *"under Cameras"* ]]
  grep -x "uri=rtsp://$nowhere/live" bare/$store
  srcirls-watch bare/watch.conf --check
  srcirls-watch watch.conf --restore page.backup
  grep -x password=s3cret $store
}

@test "without a history, the page's cameras and receivers are backed up all the same" {
  use_sketches
  touch .download.new .download.history.new
  serve
  [[ ! -e .download.new && ! -e .download.history.new ]]
  send 200 add name=a uri=/dev/video62 paused=true
  call 200 api/notifications/add --data name=phone --data "url=http://127.0.0.1:$(free_port)/"
  stop_watch
  srcirls-watch watch.conf --backup whole.backup
  mkdir new
  srcirls-watch new/watch.conf --restore whole.backup
  diff -r history new/history
}

@test "a camera of Frigate's takes settings from the page" {
  start_door
  port=$(free_port)
  jq -n --arg port "$(<listening)" '{go2rtc: {rtsp: {listen: ":\($port)"}, streams: {live: []}},
    cameras: {live: {detect: {enabled: true, width: 320, height: 240}}}}' >frigate.json
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-frigate.py" frigate.json "$port" >/dev/null 2>&1
  start_empty '[mqtt]' host=127.0.0.1 "port=$(free_port)" linger=0 '[frigate]' "url=http://127.0.0.1:$port"
  eventually shows api/cameras '[.cameras[] | [.name, .origin, .keys]] == [["live", "frigate", {}]]'
  send 409 remove name=live
  send 400 change name=live "motion-uri=rtsp://$nowhere/"
  send 200 change name=live user=viewer "password=$password" ignore=0,0,10,10
  eventually is_online live
  send 200 change name=live paused=true
  shows api/status '.cameras == []'
  send 200 remove name=live
  shows api/cameras '.cameras[0] | .origin == "frigate" and (.paused | not)'
  stop_watch
}

@test "on a phone, a camera is tested, added, drawn on, paused and removed" {
  need_browser
  start_door
  start_empty
  browse_cameras by-address "$door" "$password" $store
}
