# The web page of srcirls-watch, in Chromium.
# shellcheck disable=SC2154 # the helpers set $url, $key and $programs

load ../support/helpers
load gallery
load watch
load web

setup_file() {
  need_command chromedriver
  need_plain_build "the other tests of the server make the same requests"
  /usr/bin/python3 -c 'import selenium' || lack "needs python3-selenium"
}

# browse SCENARIO [ARGUMENT]...
browse() {
  NO_PROXY='*' no_proxy='*' /usr/bin/python3 -B "$programs/scenarios.py" "$1" "$url" "$key" "${@:2}"
}

@test "the manual's walk-through leads from no gallery to a named person, by the keyboard" {
  need_models
  need_orl
  need_command ffmpeg
  film_visit ada.mp4 5 1 120
  start_camera ada.mp4 0
  # Its configuration, with the test's camera and a free port.
  sed -n '/^    \[general\]/,/^    uri=/s/^    //p' "$SRCIRLS_TEST_SOURCE/docs/surveillance.md" |
    sed -e "s|^uri=/dev/video0$|uri=rtsp://127.0.0.1:$(<listening)/live|" -e '/^\[web\]$/a port=0' >watch.conf
  resume
  eventually grep login= log
  browse first-name "$(grep -o 'http[^ ]*login=.*' log)"
  stop_watch
  events_show 'any(.event == "known" and .name == "Ada")'
}

@test "people are added, renamed, merged and removed, and names stay text" {
  need_models
  need_orl
  for shot in 5/1 5/2 11/1; do
    convert "$SRCIRLS_TEST_ORL/s$shot.pgm" -bordercolor gray30 -border 30 "${shot/\//-}.jpg"
  done
  serve
  browse people "$PWD"/{5-1,5-2,11-1}.jpg
  stop_watch
}

@test "100,000 visits are paged and filtered on a phone, and another site gets nothing" {
  need_command sqlite3
  use_sketches
  install -D -m 600 "$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/history.sqlite" history/history.sqlite
  sqlite3 history/history.sqlite <"$programs/many-visits.sql"
  serve '[history]' keep-days=0
  browse many-visits
  shows api/people '.people | length == 8'
  stop_watch
}

@test "people who are no longer enrolled can be erased or merged, and Health tells of a lost history" {
  use_pinned
  sketch_people faces 3 5 6 7
  rm home.gallery
  gallery build home.gallery faces --cropped --projection gradient
  printf '%s\n' '[camera door]' "uri=rtsp://127.0.0.1:$(free_port)/live" >>watch.conf
  resume
  browse mishaps "$PWD/history/history.sqlite"
  stop_watch
}

@test "live labels keep apart, and a visit's clip from a live camera plays" {
  need_faces
  need_command ffmpeg
  side_by_side two.png "$(orl 5 1)" "$(orl 6 1)"
  ffmpeg -nostdin -v error -loop 1 -r 10 -i two.png -vf pad=320:240:20:20 -t 300 -pix_fmt yuv420p -c:v libx264 \
    -preset ultrafast -g 10 two.mp4
  gallery add --create home.gallery 'Ada Augusta, Countess of Lovelace' "$(orl 5 2)"
  gallery add home.gallery 'Benjamin of the long name' "$(orl 6 2)"
  start_camera two.mp4 0
  serve '[history]' '[camera door]' "uri=rtsp://127.0.0.1:$(<listening)/live"
  eventually shows api/visits '[.visits[] | select(.clip and .name)] | length == 2'
  browse happening
  stop_watch
}
