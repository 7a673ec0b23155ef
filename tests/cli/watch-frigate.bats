# [frigate], against a stand-in for its API, a real broker and an RTSP server.
# shellcheck disable=SC2154 # watch.bash and web.bash set $watch and $url

load ../support/helpers
load watch
load web
load ../support/scenes

# In pair.mp4, s5 is on the left and s10 on the right. The stand-in's pictures
# are half as large as ours.
left='[5,10,75,120]' right='[125,10,195,120]'

setup_file() {
  export PATH=$PATH:/usr/sbin
  need_command mosquitto
  need_command mosquitto_pub
  need_command ffmpeg
  need_orl
  need_models
  cd "$BATS_FILE_TMPDIR" || return
  enrol_cast
  film pair-once.mp4 400x240 10 2 's5:92:35+12*sin(t*PI):40' 's10:92:275-12*sin(t*PI):40'
  ffmpeg -nostdin -v error -f lavfi -i color=gray:s=320x240:r=10 -vf noise=alls=30:allf=t -t 1 \
    -pix_fmt yuv420p -c:v libx264 -preset ultrafast noise-once.mp4
  for name in pair noise; do
    ffmpeg -nostdin -v error -stream_loop 150 -i $name-once.mp4 -c copy $name.mp4
  done
}

start_broker() {
  printf '%s\n' "listener $broker_port 127.0.0.1" 'allow_anonymous true' "user $(id -un)" >broker.conf
  in_background mosquitto -c broker.conf 2>/dev/null
  broker=$!
  eventually publish up '' 2>/dev/null
}

# publish TOPIC PAYLOAD [OPTION]...: as Frigate, whose prefix is nvr.
publish() { mosquitto_pub -h 127.0.0.1 -p "$broker_port" -q 1 -t "nvr/$1" -m "${@:2}"; }

# tell TYPE ID BOX [LABEL]
tell() {
  publish events "$(jq -nc --arg type "$1" --arg id "$2" --argjson box "$3" --arg kind "${4-person}" \
    '{$id, camera: "door", "label": $kind, sub_label: null, frame_time: now, $box} | {$type, before: ., after: .}')"
}

# start_frigate [OPTION]...
start_frigate() {
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-frigate.py" \
    frigate.json "$port" "$@" >>labels 2>>requests
  frigate=$!
  publish available online -r
}

stop_frigate() {
  kill "$frigate"
  wait "$frigate" || :
  publish available offline -r
}

# prepare VIDEO: all but Frigate's API, which is to be on $port.
prepare() {
  broker_port=$(free_port) port=$(free_port)
  start_broker
  start_camera "$BATS_FILE_TMPDIR/$1.mp4" 0
  cp "$BATS_FILE_TMPDIR/cast.gallery" home.gallery
  jq -n --arg port "$(<listening)" '{detect: {enabled: true, width: 200, height: 120}} as $camera | {
    mqtt: {topic_prefix: "nvr"},
    go2rtc: {rtsp: {listen: ":\($port)"}, streams: {live: ["rtsp://*:*@camera/1"], attic: []}},
    cameras: {shed: $camera, attic: ($camera + {enabled: false}),
      door: ($camera + {ffmpeg: {inputs: [{path: "rtsp://127.0.0.1:\($port)/live", roles: ["record"]}]}})}}' >frigate.json
}

# serve_frigate LINE...: the lines continue [frigate].
serve_frigate() {
  serve '[history]' '[mqtt]' host=127.0.0.1 "port=$broker_port" '[frigate]' "$@"
}

# has_listened COUNT: how often it has begun to follow the events.
has_listened() { (($(grep -c 'decoded while it reports a person' log) >= $1)); }

has_trouble() { shows api/status ".frigate_trouble // \"\" | contains(\"$1\")"; }

# labelled JSON: the latest label of each event.
labelled() { jq -se --argjson all "$1" 'map({(.id): .name}) | add == $all' labels; }

# frames KIND: how many the camera has received, or its gate has held back.
frames() { call 200 api/status && jq ".cameras[0].$1" reply; }

# gate_is open|closed: over the next 20 frames.
gate_is() {
  local held received
  held=$(frames held) received=$(frames received)
  eventually shows api/status ".cameras[0].received >= $received + 20"
  held=$(($(frames held) - held))
  if [[ $1 == open ]]; then ((held <= 0)); else ((held >= 9)); fi
}

@test "two people each get their own name, a link to their clip, and the user's correction" {
  prepare pair
  start_frigate
  serve_frigate "url=http://127.0.0.1:$port/"
  eventually has_listened 1
  eventually shows api/status '[.cameras[] | [.name, .state]] == [["door", "online"]]'
  grep 'does not restream shed' log

  publish events '{"type": "new", "after": {"id": ['
  tell new 1.5-car "$left" car
  tell new gone-1 "$left"
  eventually grep 'gone-1/sub_label.* 404' requests
  tell end gone-1 "$left"
  tell new 1.5-left "$left"
  tell new 1.5-right "$right"
  eventually labelled '{"1.5-left": "s5", "1.5-right": "s10"}'
  jq -se 'length == 2 and all(.score > 0)' labels
  tell end 1.5-left "$left"
  tell end 1.5-right "$right"

  # The link and the correction outlast a restart of the service.
  stop_watch
  stop_frigate
  resume
  shows 'api/visits?person=s5' ".visits[0].frigate_clip == \"http://127.0.0.1:$port/api/events/1.5-left/clip.mp4\""
  call 200 api/visits/name -d "id=$(jq '.visits[0].id' reply)" --data-urlencode 'name=Zoë "Z" 李' -d keep=true
  eventually grep 'cannot set a name' log
  start_frigate
  eventually labelled '{"1.5-left": "Zoë \"Z\" 李", "1.5-right": "s10"}'
  call 200 'api/visits?person=s10'
  call 200 api/visits/dismiss -d "id=$(jq '.visits[-1].id' reply)"
  eventually labelled '{"1.5-left": "Zoë \"Z\" 李", "1.5-right": ""}'
  stop_watch
}

@test "a person opens the gate, which judges for itself without Frigate, its detection or the broker" {
  prepare noise
  start_frigate
  serve_frigate "url=http://127.0.0.1:$port" '[camera door]' min-face=24
  eventually has_listened 1
  eventually shows api/status '.cameras[0].state == "online"'
  eventually gate_is closed
  tell new 1.5-a "$left"
  eventually gate_is open
  tell end 1.5-a "$left"
  eventually gate_is closed

  publish door/detect/state OFF -r
  eventually gate_is open
  publish door/detect/state ON -r
  tell new 1.5-b "$left"
  stop_frigate
  eventually grep 'decoded whenever they show motion' log
  has_trouble 'has not said that it is online'

  # It comes back with another camera, and 1.5-b has had no end.
  jq '.go2rtc.streams.shed = []' frigate.json >changed.json
  mv changed.json frigate.json
  start_frigate
  eventually shows api/status '[.cameras[].name] == ["door", "shed"]'
  eventually gate_is closed

  kill "$broker"
  wait "$broker"
  eventually has_trouble 'cannot reach the broker'
  eventually gate_is open
  start_broker
  publish available online -r
  eventually gate_is closed
  stop_watch
}

@test "over TLS it wants a trusted certificate and an admin, and logs in again after a restart" {
  need_command openssl
  need_command faketime
  prepare pair
  # Like Frigate's own after its first year: for no host, and expired.
  faketime '2 years ago' openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes \
    -subj '/O=FRIGATE DEFAULT CERT/CN=*' -keyout frigate.key -out frigate.crt 2>/dev/null
  cat frigate.crt frigate.key >frigate.pem
  locked=(--tls frigate.pem --login 'ada:op"en sesame')
  start_frigate "${locked[@]}" --role viewer
  serve_frigate "url=https://127.0.0.1:$port" user=ada password=not-this-one
  eventually grep 'certificate is self-signed' log
  has_trouble 'certificate is self-signed'
  run ! grep /api/ requests

  grep -o 'fingerprint=[0-9a-f]*' log >>watch.conf
  kill -HUP "$watch"
  eventually grep 'refused the login' log
  has_trouble 'refused the login'
  sed -i 's/^password=.*/password=op"en sesame/; s/^fingerprint=.*/ca-file=frigate.crt/' watch.conf
  kill -HUP "$watch"
  eventually has_listened 1
  tell new 1.5-a "$left"
  eventually grep 'needs the role admin' log
  has_trouble 'needs the role admin'

  stop_frigate
  start_frigate "${locked[@]}"
  eventually has_listened 2
  tell new 1.5-b "$left"
  eventually labelled '{"1.5-b": "s5"}'
  eventually shows api/status 'has("frigate_trouble") | not'

  call 200 api/backup
  grep -a 'user=ada' reply
  run ! grep -a sesame reply log
  stop_watch
}

@test "a certificate from a trusted issuer must be for Frigate's host" {
  need_command openssl
  prepare noise
  new_key=(-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes)
  openssl req -x509 "${new_key[@]}" -subj /CN=issuer -keyout issuer.key -out issuer.crt 2>/dev/null
  for host in DNS:elsewhere.invalid IP:127.0.0.1; do
    openssl req -x509 "${new_key[@]}" -subj /CN=frigate -CA issuer.crt -CAkey issuer.key \
      -addext "subjectAltName=$host" -keyout frigate.key -out frigate.crt 2>/dev/null
    cat frigate.crt issuer.crt frigate.key >"${host%%:*}.pem"
  done
  start_frigate --tls DNS.pem
  serve_frigate "url=https://127.0.0.1:$port" ca-file=issuer.crt cameras=porch
  eventually grep 'certificate is for another host name' log
  run ! grep /api/ requests
  stop_frigate
  start_frigate --tls IP.pem
  eventually grep 'no camera named porch' log
  shows api/status '.cameras == []'
  stop_watch
}

@test "--check names what is wrong in [frigate], and connects to nothing" {
  cp "$BATS_FILE_TMPDIR/cast.gallery" home.gallery
  refuses() {
    printf '%s\n' '[general]' gallery=home.gallery '[frigate]' "${@:2}" >watch.conf
    run -1 srcirls-watch --check watch.conf
    [[ $output == *watch.conf:[0-9]*"$1"* ]]
  }
  refuses "'url' is missing" '[mqtt]'
  refuses 'url must be like http://' url=127.0.0.1:5000 '[mqtt]'
  refuses 'needs an [mqtt] group' url=http://127.0.0.1:5000
  refuses 'restream must be like rtsp://' url=http://127.0.0.1:5000 restream=8554 '[mqtt]'
  refuses 'may hold no login' url=http://127.0.0.1:5000 browser-url=http://a:b@127.0.0.1 '[mqtt]'
  refuses 'a password but no user' url=http://127.0.0.1:5000 password=secret '[mqtt]'
  sed -i /^password/d watch.conf
  run -0 srcirls-watch --check watch.conf
  [[ $output == 'and the cameras of Frigate at 127.0.0.1' ]]
}
