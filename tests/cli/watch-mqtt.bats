# What srcirls-watch leaves on a real broker. tests/home-assistant/run shows the
# same to Home Assistant.
# shellcheck disable=SC2154 # watch.bash sets $camera

load ../support/helpers
load watch

setup_file() {
  export PATH=$PATH:/usr/sbin
  need_command mosquitto
  need_command mosquitto_sub
  make_face_fixtures
  film long.mp4 300 92x112
}

# configure_site MQTT_LINE...: a broker, and a camera on $port that is not yet there.
configure_site() {
  if [[ ! -v broker_port ]]; then
    broker_port=$(free_port) port=$(free_port)
    printf '%s\n' "listener $broker_port 127.0.0.1" 'allow_anonymous true' "user $(id -un)" >broker.conf
    in_background mosquitto -c broker.conf 2>/dev/null
    eventually mosquitto_pub -h 127.0.0.1 -p "$broker_port" -t up -n 2>/dev/null
    cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  fi
  printf '%s\n' '[camera door]' "uri=rtsp://127.0.0.1:$port/live" gallery=home.gallery \
    '[mqtt]' host=127.0.0.1 "port=$broker_port" "$@" >watch.conf
}

# retained FILTER [FORMAT]: the subscriber ends at the first message that is not
# retained, which comes after them all.
retained() {
  local at=(-h 127.0.0.1 -p "$broker_port")
  mosquitto_sub "${at[@]}" -t "$1" -t marker -F "${2-%p}" --retained-only 2>/dev/null 3>&- &
  while kill -0 $! 2>/dev/null; do mosquitto_pub "${at[@]}" -t marker -m end; done
}

# holds FILTER TEXT [FORMAT], and its opposite
holds() { retained "$1" "${3-%p}" | grep -a "$2"; }
lacks() { ! holds "$@"; }

# has_sensors COUNT: of people, for Home Assistant.
has_sensors() { [[ $(retained 'homeassistant/sensor/#' | grep -c ' last seen"') == "$1" ]]; }

@test "a camera is online only while it sends video" {
  configure_site
  start_watch
  eventually holds srcirls/door/availability offline
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  eventually holds srcirls/door/availability online
  kill -KILL "$camera"
  eventually holds srcirls/door/availability offline
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  eventually holds srcirls/door/availability online
  eventually holds srcirls/door/person Ada
  lacks '#' 'picture\|/image/' %t
  stop_watch
}

@test "a person who is renamed or removed, even while it is stopped, leaves no trace" {
  configure_site pictures=true
  start_camera "$BATS_FILE_TMPDIR/long.mp4" "$port"
  start_watch
  eventually holds 'srcirls/people/last_seen/+' '"name":"Ada","camera":"door","seen":"20'
  eventually holds srcirls/door/picture ^ffd8 %x
  eventually has_sensors 10

  srcirls-gallery rename home.gallery Ada Zoe
  eventually holds 'srcirls/people/last_seen/+' Zoe
  eventually lacks '#' '"Ada'
  stop_watch

  srcirls-gallery remove home.gallery Zoe
  configure_site
  start_watch
  eventually lacks '#' '"Zoe'
  eventually lacks '#' 'picture\|/image/' %t
  eventually has_sensors 9
  stop_watch
}
