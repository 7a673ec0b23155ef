#!/usr/bin/env bats
# The scripts in pipelines/, as they are. There is no camera or screen here, so
# a film stands in for the one and a picture file for the other. Only rtsp is
# live, so that a busy machine cannot make the others miss their short film.

load ../support/helpers
load rotation
load watch
# shellcheck source=visitor.bash
source "$BATS_TEST_DIRNAME/visitor.bash"

pipelines=$SRCIRLS_TEST_SOURCE/pipelines

setup_file() {
  need_command convert
  make_visitor_fixtures
  mkdir bin
  ln -s "$film" film.mp4
  cat >bin/gst-launch-1.0 <<END
#!/usr/bin/env bash
for word; do
  shift
  case \$word in
    v4l2src | libcamerasrc)
      set -- "\$@" filesrc location="$PWD/film.mp4" ! decodebin ! videoconvert ! videoscale ! \\
        videorate ! \$CAMERA_FORMAT ! identity ;;
    device=*) echo "\$word" >device ;;
    autovideosink) set -- "\$@" video/x-raw,format=RGB ! pnmenc ! multifilesink location=shown.ppm ;;
    *) set -- "\$@" "\$word" ;;
  esac
done
exec "$(command -v gst-launch-1.0)" "\$@"
END
  chmod +x bin/gst-launch-1.0
}

# with_camera FORMAT SCRIPT ARGUMENT...
with_camera() {
  CAMERA_FORMAT=$1 PATH=$BATS_FILE_TMPDIR/bin:$PATH "$pipelines/$2" "${@:3}" >events
}

# Prints the box, as WIDTHxHEIGHT+X+Y, round all that is the green of a known face.
green_area() {
  convert shown.ppm -fuzz 10% -fill black +opaque '#3ddc84' -format '%@\n' info:
}

names_the_visitor() {
  [[ $(jq --raw-output 'select(.event == "known").name' events | sort -u) == "$visitor" ]] &&
    [[ $(green_area) =~ ^[1-9][0-9]+x[1-9][0-9]+ ]]
}

@test "webcam" {
  with_camera video/x-raw,format=YUY2 webcam "$gallery" /dev/video7
  names_the_visitor
  [[ $(<device) == 'device="/dev/video7"' ]]
}

@test "webcam-mjpeg" {
  with_camera 'video/x-raw,format=Y42B ! jpegenc' webcam-mjpeg "$gallery"
  names_the_visitor
}

@test "raspberry-pi, from after the camera" {
  with_camera video/x-raw raspberry-pi "$gallery"
  names_the_visitor
}

@test "upstream-boxes" {
  need_element facedetect
  need_plain_build "OpenCV's TBB loads a library in a way that it forbids"
  with_camera video/x-raw,format=YUY2 upstream-boxes "$gallery"
  names_the_visitor
}

@test "video-file" {
  with_camera '' video-file "$gallery" "$film"
  names_the_visitor
  tail -n 1 events | jq --exit-status '.event == "leave"'
}

@test "with no screen, the events are still printed" {
  env -u DISPLAY -u WAYLAND_DISPLAY GST_PLUGIN_FEATURE_RANK=kmssink:NONE \
    "$pipelines/video-file" "$gallery" "$film" >events
  grep -q '"known"' events
}

@test "video-file shows a phone's sideways video upright, and its name too" {
  with_camera '' video-file "$gallery" "$film"
  read -r width height _ < <(green_area | tr x+ '  ')
  ffmpeg -nostdin -v error -i "$film" -vf transpose=cclock turned.mp4
  tag_rotation turned.mp4 phone.mp4 270
  with_camera '' video-file "$gallery" phone.mp4
  names_the_visitor
  [[ $(identify -format %wx%h shown.ppm) == 320x240 ]]
  read -r turned_width turned_height _ < <(green_area | tr x+ '  ')
  (((width - turned_width) ** 2 + (height - turned_height) ** 2 < 50))
}

@test "rtsp" {
  port=$(free_port)
  ffmpeg -nostdin -v error -stream_loop 120 -i "$film" -an -c copy long.mp4
  start_camera long.mp4 "$port" jo s3cret
  PATH=$BATS_FILE_TMPDIR/bin:$PATH in_background \
    "$pipelines/rtsp" "$gallery" "rtsp://jo:s3cret@127.0.0.1:$port/live" >events
  script=$!
  eventually names_the_visitor
  # shellcheck disable=SC2154
  kill "$camera"
  wait "$script" || :
}

@test "rtsp keeps the password out of its errors" {
  run ! "$pipelines/rtsp" "$gallery" "rtsp://jo:s3cret@127.0.0.1:$(free_port)/live"
  [[ $output == *connect* && $output != *s3cret* ]]
}

@test "the real v4l2src links, and names a camera that is not there" {
  for script in webcam webcam-mjpeg; do
    run ! "$pipelines/$script" "$gallery" "$PWD/no camera"
    [[ $output == *"$PWD/no camera"* ]]
  done
}

# in_a_loop COMMAND...: runs it three times between two lines of the shell's, all into one file.
in_a_loop() {
  "$@" | cat >once
  [[ -s once ]]
  { echo first && for _ in 1 2 3; do "$@"; done && echo last; } >all.jsonl
  cat <(echo first) once once once <(echo last) | diff - all.jsonl
}

@test "the README's line and a script keep every line when they are looped into one file" {
  local line
  ln -s "$film" in.mp4
  ln -s "$gallery" home.gallery
  line=$(grep -m 1 -o 'gst-launch-1.0 .*fdsink.*' "$SRCIRLS_TEST_SOURCE/README.md")
  in_a_loop sh -c "$line"
  # As 0.2.0's README had it.
  in_a_loop sh -c "${line% | cat}"
  in_a_loop sh -c "${line% ! fdsink*} ! queue ! fdsink"
  in_a_loop "$pipelines/quiet-recording" home.gallery in.mp4
}

@test "every fdsink in the manual and the scripts writes to a pipe" {
  cd "$SRCIRLS_TEST_SOURCE"
  # A command's lines are joined. Only `launch` is known to end in a pipe.
  grep -qE '^  gst-launch-1.0 .* \| cat$' pipelines/common.sh
  find README.md docs examples pipelines ./*/*.1 -type f ! -name '*.png' \
    -exec sed -s ':a; /\\$/ { N; s/\\\n//; ba }' {} + | grep -a '! *fdsink' >"$BATS_TEST_TMPDIR/lines"
  (($(wc -l <"$BATS_TEST_TMPDIR/lines") >= 10))
  run -1 grep -vE '^launch |fdsink[^|]* \| ' "$BATS_TEST_TMPDIR/lines"
}

@test "each script explains itself, and refuses a wrong call" {
  for script in raspberry-pi rtsp upstream-boxes video-file webcam webcam-mjpeg; do
    run -0 "$pipelines/$script" --help
    [[ ${lines[0]} == "Usage: $script GALLERY"* ]]
    run -2 "$pipelines/$script"
    run -2 "$pipelines/$script" 1 2 3
  done
}
