#!/usr/bin/env bats
# A hardware decoder that fails gives way to software. mock-decoder.c stands in for it.
# shellcheck disable=SC2154 # run sets stderr

load ../support/helpers
load watch
load web

list_frames=$SRCIRLS_TEST_BUILD/tests/cli/list-frames

setup_file() {
  make_face_fixtures
  ffmpeg -nostdin -v error -f lavfi -i testsrc2=s=160x120:r=25:d=2 -pix_fmt yuv420p -bf 0 -g 10 -threads 1 reel.mp4
  "$list_frames" reel.mp4 | grep sum >software
  mkdir plugins
  cp "$SRCIRLS_TEST_BUILD/tests/cli/mock-decoder.so" plugins
  cp "$XDG_CACHE_HOME"/gstreamer-1.0/registry.*.bin registry || :
  export GST_PLUGIN_PATH=$PWD/plugins:$GST_PLUGIN_PATH GST_REGISTRY=$PWD/registry
}

# decode FAILURE: writes the frames to `frames`, and sets $decoder.
decode() {
  MOCK_DECODER=$1 run -0 --separate-stderr "$list_frames" "$BATS_FILE_TMPDIR/reel.mp4"
  grep sum <<<"$output" >frames
  decoder=$(jq -r .decoder <<<"${lines[-1]}")
}

@test "a hardware decoder that works is used" {
  decode never
  [[ $decoder == mockh264dec && -z $stderr && $(wc -l <frames) == 50 ]]
}

@test "one that has no device is passed over" {
  decode open
  diff "$BATS_FILE_TMPDIR/software" frames
  [[ $decoder == avdec_h264 ]]
}

@test "one that fails, or gives frames that cannot be read, is replaced, and no frame is lost" {
  for failure in 0 memory; do
    decode $failure
    diff "$BATS_FILE_TMPDIR/software" frames
    [[ $decoder == avdec_h264 && $stderr == *'hardware decoder mockh264dec'*'in software' ]]
  done
  decode 27
  diff <(cut -d , -f 1 "$BATS_FILE_TMPDIR/software") <(cut -d , -f 1 frames)
  diff <(tail -n 23 "$BATS_FILE_TMPDIR/software") <(tail -n 23 frames)
  [[ $stderr == *'in software' ]]
}

@test "so is one that fails only when a short video ends" {
  ffmpeg -nostdin -v error -i "$BATS_FILE_TMPDIR/reel.mp4" -frames:v 5 -c copy short.mp4
  MOCK_DECODER=end "$list_frames" short.mp4 | grep sum | diff <(head -n 5 "$BATS_FILE_TMPDIR/software") -
}

@test "doctor names the decoder that would be used" {
  MOCK_DECODER=never run srcirls-gallery doctor
  [[ $output == *'H.264: mockh264dec'* ]]
  MOCK_DECODER=open run srcirls-gallery doctor
  [[ $output == *'H.264: avdec_h264'* ]]
}

@test "a camera goes on in software, and the service says so" {
  start_camera "$BATS_FILE_TMPDIR/face.mp4" 0
  configure '[web]' port=0 '[camera door]' "uri=rtsp://127.0.0.1:$(<listening)/live"
  MOCK_DECODER=1 resume
  eventually has_events 1 known
  eventually shows api/status '.cameras[0].decoder == "avdec_h264"'
  stop_watch
  grep 'door: the hardware decoder mockh264dec' log
}
