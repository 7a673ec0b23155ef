# The recipes of docs/recorders.md, with Debian's ZoneMinder and Motion.

load ../support/helpers
load watch
load web

name="Zoë O'Hara"

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  need_plain_build "other tests run the same programs under it"
  cd "$BATS_FILE_TMPDIR" || return
  mkdir -p "photos/$name"
  for shot in 1 2 3; do
    convert "$SRCIRLS_TEST_ORL/s5/$shot.pgm" -bordercolor gray30 -border 30 "photos/$name/$shot.jpg"
  done
  srcirls-gallery build home.gallery photos
  film_visit visit.mp4 5 7 3
}

# recipe PATTERN: the manual's line that matches.
recipe() {
  grep -m 1 "$1" "$SRCIRLS_TEST_SOURCE/docs/recorders.md"
}

@test "ZoneMinder's filter writes the names into the notes, from JPEGs and from MP4" {
  [[ -x /usr/bin/zmc && -x /usr/sbin/mariadbd ]] || skip "needs the packages zoneminder and mariadb-server"
  unshare --mount --net --pid --fork true || skip "needs root, to give ZoneMinder namespaces of its own"
  timeout --signal KILL 240 "$SRCIRLS_TEST_SOURCE/tests/support/run-zoneminder" "$BATS_FILE_TMPDIR"/{visit.mp4,home.gallery} \
    "$(recipe '^/usr/local/bin/zoneminder-names')" >notes
  diff notes <(printf '%s\tMotion: All\\nFaces: %s\n' 1 "$name" 2 "$name")
}

@test "Motion labels each movie, and its stream serves as a camera" {
  command -v motion >/dev/null || skip "needs the package motion"
  local port
  port=$(free_port)
  cp "$BATS_FILE_TMPDIR/home.gallery" .
  film_visit long.mp4 5 7 100
  {
    printf '%s\n' "target_dir $PWD" "netcam_url file://$PWD/long.mp4" 'width 320' 'height 240' 'threshold 50' \
      'movie_output on' 'movie_max_time 3' 'webcontrol_port 0' 'stream_localhost on' "stream_port $port"
    recipe '^on_movie_end' | sed "s|/var/lib/motion|$PWD|g"
    recipe '^stream_maxrate'
    recipe '^stream_quality'
  } >motion.conf
  in_background motion -n -c motion.conf -l motion.log
  printf '%s\n' '[general]' gallery=home.gallery '[camera door]' "$(recipe '^uri=http' | sed "s/8081/$port/")" >watch.conf
  no_proxy='*' start_watch
  eventually events_show "any(.name == \"$name\")"
  stop_watch
  eventually grep -rqs --include '*.srt' "$name" names
  grep -r --include '*.jsonl' "\"name\":\"$name\"" names
}
