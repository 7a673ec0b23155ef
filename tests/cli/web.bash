# shellcheck shell=bash
# For the tests of [web] and [history]. Load watch.bash too.

# shellcheck disable=SC2034
programs=$SRCIRLS_TEST_SOURCE/tests/cli/web

# serve LINE...: writes watch.conf, with home.gallery and a free port; then runs
# it. The lines continue [web].
serve() {
  printf '%s\n' '[general]' gallery=home.gallery '[web]' port=0 "$@" >watch.conf
  resume
}

# Runs watch.conf, and sets $url, which ends in a slash, and $key.
resume() {
  rm -f log
  start_watch
  await_server
}

await_server() {
  need_command curl
  eventually grep -s ' serving http' log
  url=$(grep -o 'https\?://[^ ]*' log | head -1)
  key=$(<web.key)
}

# status PATH [CURL OPTION]...: prints the reply's status, and saves its body as
# the file reply. It sends no key of itself.
status() {
  curl --silent --noproxy '*' --output reply --write-out '%{http_code}' "${@:2}" "$url$1"
}

# call STATUS PATH [CURL OPTION]...: with the key; fails on another status.
call() {
  local got
  got=$(status "$2" --header "Authorization: Bearer $key" "${@:3}")
  [[ $got == "$1" ]] || { echo "$2: $got: $(head -c 500 reply)" && return 1; }
}

# replied FILTER [JQ OPTION]...: whether the filter is true of the last reply.
replied() {
  jq --exit-status "${@:2}" "$1" reply >/dev/null || { head -c 2000 reply && return 1; }
}

# shows PATH FILTER [JQ OPTION]...
shows() {
  call 200 "$1" && replied "${@:2}"
}

# A gallery that needs no model, with the people p1 to p7 and "Zoë 李".
use_sketches() {
  install -m 600 "$SRCIRLS_TEST_SOURCE/tests/pinned/0.1.0/gradient.gallery" home.gallery
}

# film_visit FILE PERSON SHOT [SECONDS]: an ORL face before a blue wall.
film_visit() {
  ffmpeg -nostdin -v error -f lavfi -i color=0x3050b0:s=320x240:r=10 -loop 1 -r 10 \
    -i "$SRCIRLS_TEST_ORL/s$2/$3.pgm" -filter_complex '[0][1]overlay=90+40*sin(t/2):60' -t "${4-2}" -threads 1 \
    -pix_fmt yuv420p -c:v libx264 -preset ultrafast -qp 12 -g 10 "$1"
}

# play NAME FILE: adds a camera to the running service, and waits until its
# visit is in the history.
play() {
  printf '%s\n' "[camera $1]" "uri=$2" >>watch.conf
  # shellcheck disable=SC2154 # watch.bash sets it
  kill -HUP "$watch"
  eventually has_events 1 leave "$1"
  eventually shows "api/visits?camera=$1" '.visits[0].status | IN("known", "unknown")'
}

# use_pinned [HISTORY]: four visits from January 2027, and their gallery.
use_pinned() {
  use_sketches
  install -D -m 600 "${1-$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/history.sqlite}" history/history.sqlite
  printf '%s\n' '[general]' gallery=home.gallery '[web]' port=0 '[history]' keep-days=0 >watch.conf
}

# listed [OPTION]...: the ids of the visits.
listed() {
  srcirls-watch watch.conf --visits --json "$@" | jq -r .id | xargs
}

# is_stored FILE: whether the middle of that file is anywhere in the history.
is_stored() {
  python3 -c '
import pathlib, sys
picture = pathlib.Path(sys.argv[1]).read_bytes()
marks = [picture[at : at + 32] for at in (len(picture) // 2, len(picture) // 2 + 500)]
sys.exit(not any(m in f.read_bytes() for m in marks for f in pathlib.Path("history").iterdir()))' "$1"
}

# set_clock OFFSET: from now on the service's calendar is off by that much.
set_clock() {
  echo "$1" >clock.new
  mv clock.new clock
  [[ ! -e bin ]] || return 0
  need_command faketime
  need_plain_build "faketime must be the first library"
  mkdir bin
  printf '%s\n' '#!/bin/sh' \
    "export FAKETIME_TIMESTAMP_FILE='$PWD/clock' FAKETIME_NO_CACHE=1 NO_FAKE_STAT=1 DONT_FAKE_MONOTONIC=1" \
    "LD_PRELOAD='$(faketime -m now printenv LD_PRELOAD)' exec '$(command -v srcirls-watch)' \"\$@\"" >bin/srcirls-watch
  chmod +x bin/srcirls-watch
  PATH=$PWD/bin:$PATH
}
