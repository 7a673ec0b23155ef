# Finding cameras by ONVIF. The service and the camera each run in a network
# namespace that is joined only to the other, so no probe leaves the test.
# shellcheck disable=SC2154 # the helpers set $url and $key

load ../support/helpers
load watch
load web
load web-settings
load watch-setup

setup_file() {
  [[ -d ${SRCIRLS_TEST_ONVIF-} ]] || lack "needs ipycam (scripts/setup --dev)"
  need_command ip
  need_command ffmpeg
  unshare --map-root-user --net ip link add name near type veth peer name far || lack "needs network namespaces"
}

is_asleep() {
  [[ $(<"/proc/$1/comm") == sleep ]]
}

# From here on, the service and curl run in a namespace with only loopback.
isolate() {
  in_background unshare --map-root-user --net sleep infinity
  eventually is_asleep $!
  inside=(nsenter --target $! --user --net --preserve-credentials)
  "${inside[@]}" ip link set lo up
  # shellcheck disable=SC2317 # the helpers call them
  curl() { "${inside[@]}" curl "$@"; }
  # shellcheck disable=SC2317
  srcirls-watch() { exec "${inside[@]}" srcirls-watch "$@"; }
}

# start_onvif_camera CLAIMED_HOST: at 192.0.2.2.
start_onvif_camera() {
  in_background "${inside[@]}" unshare --net sleep infinity
  eventually is_asleep $!
  local beyond=(nsenter --target $! --user --net --preserve-credentials)
  "${inside[@]}" ip -batch - <<EOT
link add name near type veth peer name far netns $!
address add 192.0.2.1/24 dev near
link set near up
EOT
  "${beyond[@]}" ip -batch - <<EOT
link set lo up
address add 192.0.2.2/24 dev far
link set far up
route add 224.0.0.0/4 dev far
EOT
  LD_PRELOAD='' in_background "${beyond[@]}" "$SRCIRLS_TEST_ONVIF/bin/python" -B \
    "$SRCIRLS_TEST_SOURCE/tests/support/onvif-camera.py" 192.0.2.2 "$1" viewer s3cret >camera.log
  eventually grep ready camera.log
}

finds_one() {
  send 200 find && replied '.cameras | length == 1'
}

@test "a camera is found and its streams are chosen, whatever host it claims" {
  isolate
  use_sketches
  serve '[history]'
  send 502 find
  replied '.error | contains("no local network")'

  start_onvif_camera 192.0.2.3
  onvif=http://192.0.2.2:8080/onvif/device_service
  finds_one
  replied ".cameras == [{name: \"Porch <b>\", host: \"192.0.2.2\", onvif: \"$onvif\"}]"

  send 400 add name=porch "onvif=$onvif" user=viewer password=wrong
  replied '.error | contains("refused the user and password")'
  send 400 add name=porch "onvif=file://$PWD/watch.conf"
  send 502 add name=porch onvif=http://192.0.2.2:8081/
  send 200 add name=porch "onvif=$onvif" user=viewer password=s3cret
  shows api/cameras '.cameras[0].keys == {user: "viewer",
    uri: "rtsp://192.0.2.2:8554/video_main", "motion-uri": "rtsp://192.0.2.2:8554/video_sub"}'
  eventually is_online porch
  shows api/status '.cameras[0].width == 640'

  # ONVIF never gets a stored password.
  send 400 change name=porch "onvif=$onvif"
  # Nothing has tried to reach the claimed host.
  [[ -z $("${inside[@]}" ip neighbour show 192.0.2.3) ]]
  stop_watch
}

@test "on a phone, a camera is found and added" {
  need_browser
  isolate
  use_sketches
  serve '[history]'
  start_onvif_camera 192.0.2.2
  finds_one
  browse_cameras found s3cret
}
