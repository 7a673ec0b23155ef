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
# The moment of silence that a sound encoder puts before the first frame does not count.
as_ffmpeg() {
  local times
  times=$(ffprobe -v quiet -select_streams v -of json \
    -show_entries frame=best_effort_timestamp_time:format=start_time "$1" |
    jq --compact-output '(.format.start_time | tonumber) as $start |
      .frames | map(.best_effort_timestamp_time | tonumber - $start) |
      (if .[0] < 0.05 then .[0] else 0 end) as $padding | map(. - $padding)')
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
  ln -sf "$(pkg-config --variable pluginsdir gstreamer-1.0)"/libgst{coreelements,app,playback,typefindfunctions,videoconvertscale,videoparsersbad,libav,vpx}.so plugins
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
  ff -i reel.mp4 -t 2 -vf "select='lt(n,5)+not(mod(n,10))'" -fps_mode vfr animated.gif
  as_ffmpeg animated.gif
  jq --slurp --exit-status '.[:-1] | map(.sum) | length == 9 and length == (unique | length)' frames
}

@test "a file that is cut off says so" {
  for kind in mkv mp4 ts m2ts; do
    ff -i reel.mp4 -c copy -movflags faststart whole.$kind
    shows '.cut == ""' whole.$kind
    head -c $(($(wc -c <whole.$kind) * 6 / 10 | 1)) whole.$kind >cut.$kind
    shows '(.cut | endswith("may be cut off")) and (.times | length) > 150' cut.$kind
  done
}

@test "a file with scrambled bytes gives frames or an error, and never a crash or a stall" {
  local kind seed
  for kind in mp4 mkv ts avi; do
    ff -i reel.mp4 -t 2 -preset ultrafast -g 10 -threads 1 -movflags faststart -c:v libx264 whole.$kind
    for seed in 1 2 3 4; do
      # Most of the damage is at the start, where the headers are.
      perl -0777 -pe "srand $seed;"' for my $n (1 .. 24) { substr($_, rand() ** 4 * length, 1) = chr rand 256 }' \
        whole.$kind >scrambled
      WITH_SOUND=1 run "$list_frames" scrambled $((seed % 2)) 9
      [[ $status -le 1 && $output != *'no frame came'* && $output != *Sanitizer* ]]
    done
  done
}

@test "one stream has the same frames, to the nanosecond, in any container" {
  local rate kind
  for rate in 25 30000/1001 60000/1001; do
    ff -i reel.mp4 -t 2 -r $rate -preset veryfast -threads 1 stream.mp4
    "$list_frames" stream.mp4 | grep sum >expected
    for kind in mov mkv ts m2ts flv nut; do
      ff -i stream.mp4 -c copy copy.$kind
      "$list_frames" copy.$kind | grep sum | diff expected -
    done
  done
}

# is_part_of_whole FILE START STOP: the range has what the file `whole` has there.
is_part_of_whole() {
  shows '(.times | length) > 0' "$@"
  diff <(grep sum frames) <(grep sum whole | awk -F '[:,]' -v start="$2" -v stop="$3" '$2 >= start && $2 < stop')
}

@test "a range has the frames and the times that the whole has there, and its sound" {
  ff -i reel.mp4 -c copy -output_ts_offset 100 offset.mkv -c copy reel.ts -c copy reel.flv \
    -c:v mpeg2video -bf 2 -c:a ac3 disc.vob -c:v mpeg4 -bf 2 -c:a pcm_s16le old.avi
  ff -ss 2.52 -i reel.mp4 -c copy trimmed.mp4
  for file in reel.mp4 offset.mkv reel.ts reel.flv disc.vob old.avi trimmed.mp4; do
    "$list_frames" $file >whole
    for start in 0.5 5 7.3; do
      is_part_of_whole $file $start 8
      jq --exit-status "(.sound[0] - $start | fabs < 0.05) and (.sound[1] - 8 | fabs < 0.05)" summary
    done
  done
}

@test "a range starts at the same key frame in any container, and after a seam" {
  ff -i reel.mp4 -preset veryfast -threads 1 -bf 0 -g 25 -sc_threshold 0 keys.mp4
  ff -i keys.mp4 -c copy keys.mkv -c copy keys.ts -c copy keys.h264
  cat keys.ts keys.ts >joined.ts
  python3 "$BATS_TEST_DIRNAME/recorders.py" dahua keys.h264 >keys.dav
  for file in keys.{mp4,mkv,ts,h264,dav} joined.ts; do
    "$list_frames" "$file" >whole
    GST_DEBUG=videodecoder:6 is_part_of_whole "$file" 9.5 10 2>log
    # From the key frame at 9 seconds to a little after the stop, not 250 frames.
    (($(grep -c 'gst_video_decoder_chain:' log) > 24 && $(grep -c 'gst_video_decoder_chain:' log) < 76))
  done
  is_part_of_whole joined.ts 20.5 21
  jq --exit-status '.sound[0] - 20.5 | fabs < 0.05' summary
}

@test "codecs old and new, raw video and Motion JPEG" {
  local file options
  while read -r file options; do
    # shellcheck disable=SC2086 # several words
    ff -i reel.mp4 -t 0.4 -threads 1 $options "$file"
    as_ffmpeg "$file"
  done <<END
vp8.webm -c:v libvpx -c:a libvorbis
vp9.webm -c:v libvpx-vp9 -deadline realtime -c:a libopus
av1.mkv -c:v libaom-av1 -cpu-used 8 -c:a flac
hevc.mp4 -c:v libx265 -x265-params log-level=none
prores.mov -c:v prores -c:a pcm_s24be
motion.avi -c:v mjpeg -c:a pcm_mulaw
palette.avi -c:v rawvideo -pix_fmt pal8 -s 161x121
raw.y4m -s 161x121
tape.dv -s 720x576 -ar 48000 -ac 2
old.ogv -c:v libtheora
END
  ff -i reel.mp4 -t 0.4 bare.mjpeg
  shows '(.times | length) == 10 and (.times[-1] | near(0.36))' bare.mjpeg
}

@test "a photo is turned as its EXIF tag says, in all eight ways" {
  local tag=0 stored
  # Flat blocks, which JPEG keeps exactly.
  ff -f lavfi -i "nullsrc=s=128x64,format=gray,geq='16*floor(X/32)+100*floor(Y/32)'" -frames:v 1 upright.png
  for stored in null hflip hflip,vflip vflip transpose=0 transpose=2 transpose=3 transpose=1; do
    ff -i upright.png -vf $stored -q 1 -pix_fmt yuvj444p stored.jpg
    {
      printf '\xff\xd8\xff\xe1\0\x22Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0%b\0\0\0\0\0\0' "\\x0$((tag += 1))"
      tail -c +3 stored.jpg
    } >tagged.jpg
    "$list_frames" tagged.jpg | grep sum >>seen
  done
  [[ $(wc -l <seen) == 8 && $(sort -u seen | wc -l) == 1 ]]
}

@test "a recording's date is read" {
  ff -i reel.mp4 -t 1 -c copy -metadata creation_time=2019-07-14T10:00:00Z dated.mp4
  shows '.date == ("2019-07-14T10:00:00Z" | fromdate)' dated.mp4
  shows '.date == 0' reel.mp4
}

@test "a pipe is read as a stream" {
  ff -i reel.mp4 -t 2 -c copy part.ts
  [[ $(gst-launch-1.0 -v srcirlssrc location=/dev/fd/7 7< <(cat part.ts) ! fakesink silent=false | grep -c chain) == "$(count_frames part.ts)" ]]
}

@test "a range with sound opens every time, on a busy machine too" {
  # shellcheck disable=SC2016 # for the inner shell
  seq 48 | WITH_SOUND=1 xargs -P 8 -I {} sh -c '"$0" reel.mp4 7.3 8 | tail -n 1' "$list_frames" >summaries
  jq --slurp --exit-status 'length == 48 and all(.sound[0] < 7.31 and .sound[1] >= 8)' summaries
}

@test "what cannot be read is refused at once, with the package to install" {
  need_command pkg-config
  ff -i reel.mp4 -t 0.2 -an -c:v libvpx web.webm -t 1 -vn sound.m4a
  head -c 30000 reel.mp4 >no-index.mp4
  run -1 without libav "$list_frames" reel.mp4
  [[ $output == reel.mp4:*H.264*decoder*gstreamer1.0-libav ]]
  GST_PLUGIN_FEATURE_RANK=avdec_vp8:NONE run -1 without vpx "$list_frames" web.webm
  [[ $output == web.webm:*VP8*decoder*gstreamer1.0-plugins-good ]]
  run -1 "$list_frames" sound.m4a
  [[ $output == *'it holds no video' ]]
  run -1 "$list_frames" no-index.mp4
  [[ $output == no-index.mp4:* && $output != *'no frame came'* ]]
}

@test "no file leads to another file, or to the network" {
  ff -i reel.mp4 -t 2 -c copy part.ts
  printf '%s\n' '#EXTM3U' '#EXT-X-TARGETDURATION:2' '#EXTINF:2,' part.ts '#EXT-X-ENDLIST' | tee list.m3u8 >list.mp4
  printf '%s\n' 'ffconcat version 1.0' 'file part.ts' >joined.avi
  printf '%s\n' v=0 'c=IN IP4 127.0.0.1' 'm=video 5004 RTP/AVP 96' 'a=rtpmap:96 H264/90000' >session.mkv
  ff -i reel.mp4 -t 2 -c copy -f dash dash.mpd
  for file in list.{m3u8,mp4} joined.avi session.mkv dash.mpd; do
    run -1 "$list_frames" "$file"
    [[ $output == *'it is a playlist'* ]]
  done
  # To FFmpeg, this name would stand for the numbered pictures.
  ff -i reel.mp4 -frames:v 9 %d.png
  cp 1.png %d.png
  shows '(.times | length) == 1' %d.png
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
