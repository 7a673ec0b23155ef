#!/usr/bin/env bats
# Files and playlists on a web server.

load ../support/helpers
load watch

list_frames=$SRCIRLS_TEST_BUILD/tests/cli/list-frames

ff() { ffmpeg -nostdin -v error -y "$@"; }

setup_file() {
  make_face_fixtures
}

# serve FOLDER [--no-ranges]: sets $site to its address, and logs to `requests`.
serve() {
  rm -f serving
  in_background python3 "$BATS_TEST_DIRNAME/file-server.py" "$@" >serving 2>requests
  eventually test -s serving
  site=http://127.0.0.1:$(<serving)
}

# GStreamer's HTTP session leaks in a way that no suppression can name.
fetch() {
  LSAN_OPTIONS=${LSAN_OPTIONS-}:detect_leaks=0 WITH_SOUND=1 "$list_frames" "$site/$1"
}

@test "a file on a web server gives what the same file gives here" {
  mkdir site
  ff -f lavfi -i testsrc2=s=160x120:r=25:d=6 -f lavfi -i sine=d=6 -vf noise=c0s=40:c0f=t -pix_fmt yuv420p \
    -preset ultrafast -threads 1 -g 50 -b:v 4M site/index-last.mp4
  ff -ss 3.52 -i site/index-last.mp4 -c copy -movflags faststart site/trimmed.mp4
  ff -i site/index-last.mp4 -c copy site/whole.ts -c copy -output_ts_offset 100 site/offset.mkv -frames:v 1 site/photo.jpg
  head -c 900000 site/offset.mkv >site/cut.mkv
  for ranges in '' --no-ranges; do
    serve site $ranges
    for file in site/*; do
      fetch "${file#site/}" >fetched
      WITH_SOUND=1 "$list_frames" "$file" | diff - fetched
    done
    [[ $ranges ]] || grep -q '" 206 ' requests
  done
  run -1 fetch missing.mp4
  [[ $output == *'missing.mp4: '*'Not Found'* ]]
}

@test "a playlist of a finished recording is read, outside the service" {
  mkdir site
  ff -f lavfi -i testsrc2=s=160x120:r=25:d=2 -pix_fmt yuv420p -c:v libx264 -g 25 -hls_time 1 site/index.m3u8
  serve site
  [[ $(fetch index.m3u8 | grep -c sum) == 50 ]]
}

@test "an HLS camera is refused, at once if its address shows it, and the others go on" {
  mkdir site
  ffmpeg -nostdin -v error -i "$BATS_FILE_TMPDIR/face.mp4" -c copy -hls_segment_type fmp4 site/index.m3u8
  cp site/index.m3u8 site/live
  ffmpeg -nostdin -v error -i "$BATS_FILE_TMPDIR/face.mp4" -frames:v 1 -q 2 site/ada.jpg
  serve site
  for path in index.m3u8 'door/INDEX.M3U8?key=hunter2' manifest.mpd; do
    configure '[camera yard]' "uri=$site/$path"
    run -1 srcirls-watch --check watch.conf
    [[ $output == *yard*'HLS or DASH'*RTSP* && $output != *hunter2* ]]
  done

  configure '[camera yard]' "uri=$site/live" '[camera door]' "uri=$site/ada.jpg"
  start_watch
  eventually grep 'yard: reconnecting: .*HLS or DASH' log
  eventually has_events 1 known door
  stop_watch
  run -1 grep -E 'init\.mp4|\.m4s' requests
}
