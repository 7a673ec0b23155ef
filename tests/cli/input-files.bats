#!/usr/bin/env bats
# Every frame that ffmpeg shows, at a player's time, from files as they really are.

load ../support/helpers
load ../support/label

list_frames=$SRCIRLS_TEST_BUILD/tests/cli/list-frames

ff() { ffmpeg -nostdin -v error -y "$@"; }

# Twelve seconds with sound, B-frames, and a key frame every five.
setup_file() {
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  ff -f lavfi -i testsrc2=s=160x120:r=25:d=12 -f lavfi -i sine=d=12 -pix_fmt yuv420p \
    -preset veryfast -threads 1 -g 125 -sc_threshold 0 -b:v 400k reel.mp4
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  ln -s "$BATS_FILE_TMPDIR/reel.mp4" .
}

# shows FILTER LOCATION [START STOP]: whether the jq filter holds for the summary, with its .times.
shows() {
  WITH_SOUND=1 "$list_frames" "${@:2}" >frames
  jq --slurp --compact-output '.[-1] + {times: .[:-1] | map(.time)}' frames >summary
  jq --compact-output '.times |= [length, first, last]' summary
  jq --exit-status "def near(\$to): . - \$to | fabs < 0.05; $1" summary
}

# as_ffmpeg FILE: the same frames at the same times, within two milliseconds, and no warning.
as_ffmpeg() {
  local times
  times=$(ffprobe -v quiet -select_streams v -of json \
    -show_entries frame=best_effort_timestamp_time:format=start_time "$1" |
    jq --compact-output '(.format.start_time | tonumber) as $start |
      .frames | map(.best_effort_timestamp_time | tonumber - $start)')
  shows ".cut == \"\" and (.times | length) == ($times | length) and
    ([.times, $times] | transpose | all(.[0] - .[1] | fabs < 0.002))" "$1"
}

count_frames() {
  ffprobe -v quiet -select_streams v -count_frames -show_entries stream=nb_read_frames -of json "$1" |
    jq --raw-output '.streams[0].nb_read_frames'
}

# without PLUGIN COMMAND...
without() {
  mkdir -p plugins
  ln -sf "$(pkg-config --variable pluginsdir gstreamer-1.0)"/libgst{coreelements,app,playback,typefindfunctions,videoconvertscale,isomp4,videoparsersbad,asf,libav}.so plugins
  rm -f "plugins/libgst$1.so" registry
  GST_PLUGIN_SYSTEM_PATH_1_0=$PWD/plugins GST_PLUGIN_PATH='' GST_REGISTRY=$PWD/registry "${@:2}"
}

@test "common containers" {
  for kind in mp4 mkv ts flv; do
    ff -i reel.mp4 -t 2 -c copy copy.$kind
    as_ffmpeg copy.$kind
  done
  ff -i reel.mp4 -c copy -movflags frag_keyframe fragments.mp4
  shows '(.times | length) == 300 and .cut == ""' fragments.mp4
  ff -i reel.mp4 -t 1 -c:v wmv2 -c:a wmav2 windows.wmv
  as_ffmpeg windows.wmv
}

@test "an MP4 that was trimmed after a key frame plays to its end, in a launch line too" {
  ff -ss 7.52 -i reel.mp4 -c copy trimmed.mp4
  as_ffmpeg trimmed.mp4
  shows '(.times[-1] | near(4.44)) and (.duration | near(4.48))' trimmed.mp4
  [[ $(gst-launch-1.0 -v srcirlssrc location=trimmed.mp4 ! fakesink silent=false | grep -c chain) == 112 ]]
}

@test "a sound track that trimming left empty does not break the annotated copy" {
  need_models
  ff -i reel.mp4 -f lavfi -i sine=d=3 -map 0:v -map 1 -c:v copy short-sound.mp4
  ff -ss 7.52 -i short-sound.mp4 -c copy trimmed.mp4
  srcirls-label - trimmed.mp4 --annotate --output-dir copies
  [[ $(count_frames copies/trimmed.mp4.labelled.mp4) == 112 ]]
}

@test "a picture that starts late, or ends early, keeps its place beside the sound" {
  ff -i reel.mp4 -t 2 -c copy short.mp4
  for kind in mkv mp4; do
    ff -itsoffset 3 -i short.mp4 -f lavfi -i sine=d=12 -map 0:v -map 1 -c:v copy late.$kind
    as_ffmpeg late.$kind
    shows '(.first_picture | near(3)) and (.sound[0] | near(0)) and (.sound[1] | near(12))' late.$kind
  done
}

@test "times count from the start of the file, whatever its timestamps" {
  for kind in mkv mp4 ts; do
    ff -i reel.mp4 -t 2 -c copy -output_ts_offset 100 offset.$kind
    as_ffmpeg offset.$kind
  done
}

@test "recordings that were joined with cat follow one another" {
  for kind in vob ts; do
    for start in 0 6; do ff -ss $start -t 6 -i reel.mp4 -c:v mpeg2video -bf 2 -c:a ac3 $start.$kind; done
    cat {0,6}.$kind >joined.$kind
    shows '(.times | length) == 300 and .cut == "" and (.times | to_entries |
      all(.value - .key / 25 | fabs < 0.1)) and (.sound[1] - 12 | fabs < 0.1)' joined.$kind
  done
}

@test "a transport stream with lost packets gives as many frames as ffmpeg" {
  ff -i reel.mp4 -c copy whole.ts -c copy -an camcorder.m2ts
  split -b 18800 --filter='head -c 18612' whole.ts >lossy.ts
  split -b 19200 --filter='head -c 19008' camcorder.m2ts >lossy.m2ts
  for file in lossy.{ts,m2ts}; do
    shows "(.times | length) >= $(count_frames "$file") and (.times[-1] | near(11.97)) and .cut == \"\"" "$file"
  done
}

@test "a GIF ends, and each frame keeps its delay" {
  ff -i reel.mp4 -t 2 -vf "select='lt(n,5)+not(mod(n,10))'" -vsync vfr animated.gif
  # gst-libav's demuxers leak their reader, from a stack too short to suppress.
  ASAN_OPTIONS=${ASAN_OPTIONS-}:detect_leaks=0 as_ffmpeg animated.gif
  jq --slurp --exit-status 'map(.sum) | length == (unique | length)' frames
}

@test "a file that is cut off says so" {
  for kind in mkv mp4 ts m2ts; do
    ff -i reel.mp4 -c copy -movflags faststart whole.$kind
    shows '.cut == ""' whole.$kind
    head -c $(($(wc -c <whole.$kind) * 6 / 10 | 1)) whole.$kind >cut.$kind
    shows '(.cut | endswith("may be cut off")) and (.times | length) > 150' cut.$kind
  done
}

@test "a range has the frames and the times that the whole has there, and its sound" {
  ff -i reel.mp4 -c copy -output_ts_offset 100 offset.mkv -c copy reel.ts
  ff -ss 2.52 -i reel.mp4 -c copy trimmed.mp4
  for file in reel.mp4 offset.mkv reel.ts trimmed.mp4; do
    "$list_frames" $file >whole
    for start in 0.5 5 7.3; do
      shows "(.sound[0] | near($start)) and (.sound[1] | near(8))" $file $start 8
      diff <(grep time frames) <(grep time whole | awk -F '[:,]' -v start=$start '$2 >= start && $2 < 8')
    done
  done
}

@test "a range with sound opens every time, on a busy machine too" {
  # shellcheck disable=SC2016 # for the inner shell
  seq 48 | WITH_SOUND=1 xargs -P 8 -I {} sh -c '"$0" reel.mp4 7.3 8 | tail -n 1' "$list_frames" >summaries
  jq --slurp --exit-status 'length == 48 and all(.sound[0] < 7.31 and .sound[1] >= 8)' summaries
}

@test "what cannot be read is refused at once, with the package to install" {
  need_command pkg-config
  ff -i reel.mp4 -t 1 -c:v wmv2 -c:a wmav2 windows.wmv -t 1 -vn sound.m4a -t 1 animated.gif
  head -c 30000 reel.mp4 >no-index.mp4
  run -1 without asf "$list_frames" windows.wmv
  [[ $output == windows.wmv:*'(ASF) demuxer'*gstreamer1.0-plugins-ugly ]]
  run -1 without libav "$list_frames" reel.mp4
  [[ $output == reel.mp4:*H.264*decoder*gstreamer1.0-libav ]]
  run -1 without libav "$list_frames" animated.gif
  [[ $output == animated.gif:*GIF*gstreamer1.0-libav ]]
  run -1 "$list_frames" sound.m4a
  [[ $output == *'it holds no video' ]]
  run -1 "$list_frames" no-index.mp4
  [[ $output == no-index.mp4:* && $output != *'no frame came'* ]]
}

@test "a playlist in a file does not lead to the network" {
  printf '%s\n' '#EXTM3U' '#EXT-X-TARGETDURATION:2' '#EXTINF:2,' part.ts '#EXT-X-ENDLIST' >list.m3u8
  ff -i reel.mp4 -t 2 -c copy part.ts
  run -1 "$list_frames" list.m3u8
  [[ $output == *'it is a playlist'* ]]
}

# The mean red, green and blue of a picture, or of a video's first frame.
mean_colour() {
  ff -i "$1" -frames:v 1 -vf "${2-null},format=rgb24,scale=1:1:flags=area" -f rawvideo - | od -An -tu1
}

is_near_colour() {
  echo "$1 against $2"
  awk '{ for (i = 1; i <= 3; i++) if (($i - $(i + 3)) ^ 2 > 8 ^ 2) exit 1 }' <<<"$1 $2"
}

@test "HDR video gives thumbnails and copies in its own colours" {
  need_models
  need_orl
  local sdr=setparams=range=tv:color_primaries=bt709:color_trc=bt709:colorspace=bt709 corner=crop=32:32:280:200
  make_video plain.mp4 1
  ff -i plain.mp4 -an -vf "$sdr" -preset ultrafast sdr.mp4
  for kind in hlg:arib-std-b67 pq:smpte2084; do
    ff -i sdr.mp4 -vf "zscale=p=bt2020:t=${kind#*:}:m=bt2020nc:npl=203,format=yuv420p10le" \
      -c:v libx265 -preset ultrafast -x265-params log-level=none "${kind%:*}.mp4"
  done
  for name in sdr hlg pq; do
    srcirls-label - $name.mp4 --discover $name --annotate --output-dir copies
    is_near_colour "$(mean_colour $name/*/*.jpg)" "$(mean_colour sdr/*/*.jpg)"
    is_near_colour "$(mean_colour copies/$name.mp4.labelled.mp4 $corner)" "$(mean_colour sdr.mp4 $corner)"
    run ! grep -E 'bt2020|smpte2084|arib' <(ffprobe -v quiet -show_streams copies/$name.mp4.labelled.mp4)
  done
}
