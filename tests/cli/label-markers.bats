#!/usr/bin/env bats
# The markers of srcirls-label, read back with OpenTimelineIO.

load ../support/helpers
load ../support/label

name='<Jö> & "|D:9" \ '\'

setup_file() {
  need_models
  need_orl
  need_otio
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol "people/$name" 2
  srcirls-gallery build home.gallery people
  make_video ada.mp4 1 0 0 0 1
  make_video jo.mp4 2 0 0 0 0
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{gallery,mp4} .
}

mark() {
  srcirls-label home.gallery "$@" -o out --markers otio --markers edl --markers fcpxml
}

# markers FILE RATE
markers() {
  env -u LD_PRELOAD "$SRCIRLS_TEST_OTIO/bin/python" "$BATS_TEST_DIRNAME/label/read_markers.py" "$@"
}

# restamp FILE RATE OPTION...: frames 0 to 24 and 100 to 124 of it show Ada.
restamp() {
  convert_video ada.mp4 "$1" -an -vf "settb=1/($2),setpts=N" -r "$2" -q 2 "${@:3}"
}

# check FILE RATE FIRST SECOND: the timecodes of frames 0 and 100. A face that
# enters may be found a few frames late, which the JSON tells.
check() {
  local late format
  late=$(jq -s ".[1].start * ${2%DF} | round - 100" "out/$1.jsonl")
  ((late >= 0 && late < 10))
  printf '%s\t25\tAda\n%s%02d\t%d\tAda\n' "$3" "${4%??}" $((10#${4: -2} + late)) $((25 - late)) >expected
  for format in otio edl fcpxml; do
    markers "out/$1.$format" "$2" | diff expected -
  done
}

@test "markers are exact to the frame, from the file's own timecode" {
  restamp film.mov 24000/1001 -timecode 01:00:59:20
  restamp pal.mp4 25 -timecode 10:00:00:05
  restamp ntsc.mov 30000/1001 -timecode '01:00:57;00'
  restamp whole.mov 30000/1001 -timecode 01:00:57:00
  mark film.mov pal.mp4 ntsc.mov whole.mov
  check film.mov 24000/1001 01:00:59:20 01:01:04:00
  check pal.mp4 25 10:00:00:05 10:00:04:05
  check ntsc.mov 30000/1001DF '01:00:57;00' '01:01:00;12'
  check whole.mov 30000/1001 01:00:57:00 01:01:00:10
}

@test "at 59.94 too, with and without drop-frame" {
  convert_video ada.mp4 drop.mov -an -r 60000/1001 -q 2 -timecode '00:00:57;00'
  convert_video drop.mov whole.mov -c copy -timecode 00:00:57:00
  mark drop.mov whole.mov
  # Frame 240 is the first to show her again.
  late=$(jq -s '.[1].start * 60000 / 1001 | round - 240' out/drop.mov.jsonl)
  for format in otio edl fcpxml; do
    [[ $(markers out/drop.mov.$format 60000/1001DF | cut -f 1 | paste -sd ' ') == \
      "00:00:57;00 00:01:01;$(printf %02d $((4 + late)))" ]]
    [[ $(markers out/whole.mov.$format 60000/1001 | cut -f 1 | paste -sd ' ') == \
      "00:00:57:00 00:01:01:$(printf %02d "$late")" ]]
  done
}

@test "MXF and Matroska have a timecode, and a file with none starts at zero" {
  restamp tape.mxf 25 -timecode 09:59:58:00
  restamp tape.mkv 30000/1001 -timecode '00:09:57;00'
  mark tape.mxf tape.mkv ada.mp4
  check tape.mxf 25 09:59:58:00 10:00:02:00
  check tape.mkv 30000/1001DF '00:09:57;00' '00:10:00;10'
  check ada.mp4 25 00:00:00:00 00:00:04:00
}

@test "names stay text, and two people may enter on one frame" {
  video=$'<a> & "b"\n001.mp4'
  convert_video ada.mp4 "$video" -i jo.mp4 -filter_complex hstack -t 1 -preset ultrafast
  mark "$video" --cache cache
  for format in otio fcpxml; do
    [[ $(markers "out/$video.$format" 25 | cut -f 3) == "$name"$'\nAda' ]]
  done
  [[ $(markers "out/$video.edl" 25 | cut -f 3) == $'Ada\n'"${name/|/¦}" ]]
  [[ $(markers "out/$video.edl" 25 | cut -f 1,2 | xargs) == "00:00:00:00 25 00:00:00:01 24" ]]
  srcirls-label home.gallery "$video" --cache cache --markers edl | cmp - "out/$video.edl"
}
