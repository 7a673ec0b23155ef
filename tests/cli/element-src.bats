#!/usr/bin/env bats
# srcirlssrc in an application: seeking, and the codes of its errors.

load ../support/helpers

ff() { ffmpeg -nostdin -v error -y "$@"; }

drive() { gst_python "$BATS_TEST_DIRNAME/drive-src.py" "$@"; }

setup() {
  need_command ffmpeg
  cd "$BATS_TEST_TMPDIR" || return
  ff -f lavfi -i testsrc2=s=160x120:r=25:d=6 -pix_fmt yuv420p -preset veryfast -threads 1 -g 25 reel.mp4
}

@test "it seeks to the frame, while paused, while playing and after the end" {
  ff -i reel.mp4 -c copy reel.ts
  for file in reel.{mp4,ts}; do
    drive "$file" 3.4:3.6 0:6 4.2: 1.02:1.1 5.8:9 7:8 >seen
    jq --exit-status --slurp '.[2] as $all | (.[0] | .can_seek and (.duration - 6 | fabs < 0.1))
      and ($all | length) == 150 and .[1] == $all[85:90] and .[3] == $all[105:108]
      and .[4] == [[1.02, $all[25][1]]] + $all[26:28] and .[5] == $all[145:] and .[6] == []' seen
  done
}

@test "a seek while frames are being decoded raises no error" {
  mapfile -t spans < <(yes $'4.2:\n1:1.1' | head -n 60)
  drive reel.mp4 "${spans[@]}" >seen
  jq --exit-status --slurp '.[1:] | length == 60 and all(length == 3)' seen
}

@test "where it cannot seek, it says so" {
  ff -i reel.mp4 -t 1 animated.gif
  drive animated.gif 0.5: | jq --exit-status --slurp '.[0].can_seek == false and .[1] == null'
}

@test "each error has the code that fits" {
  echo 'not a video' >text.mp4
  printf '%s\n' 'ffconcat version 1.0' 'file reel.mp4' >list.mp4
  head -c 9000 reel.mp4 >no-index.mp4
  while read -r location code; do
    drive "$location" | tee /dev/stderr | jq --exit-status ".error == \"GST_$code\""
  done <<END
rtsp:// RESOURCE_ERROR_SETTINGS
missing.mp4 RESOURCE_ERROR_NOT_FOUND
text.mp4 STREAM_ERROR_TYPE_NOT_FOUND
list.mp4 STREAM_ERROR_WRONG_TYPE
no-index.mp4 STREAM_ERROR_DEMUX
END
  GST_PLUGIN_FEATURE_RANK=avdec_h264:NONE,openh264dec:NONE drive reel.mp4 | tee /dev/stderr |
    jq --exit-status '.error == "GST_STREAM_ERROR_CODEC_NOT_FOUND" and (.text | contains("gstreamer1.0-libav"))'
}
