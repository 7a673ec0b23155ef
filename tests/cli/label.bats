#!/usr/bin/env bats
# srcirls-label: its inputs, its results, and the cache.

load ../support/helpers
load ../support/label

setup_file() {
  need_models
  need_orl
  need_command ffmpeg
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  enrol people/Bo 2
  enrol others/Cy 3
  srcirls-gallery build home.gallery people
  srcirls-gallery build other.gallery others
  make_video story.mp4 0 1 3 2
  make_video ada.mp4 1
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  cp "$BATS_FILE_TMPDIR"/*.{gallery,mp4} .
}

whole_story='Ada 1 2,unknown 2 3,Bo 3 4'

@test "a person is named from their first frame, and a stranger in their place is not" {
  srcirls-label home.gallery story.mp4 --json >out
  [[ $(story <out) == "$whole_story" ]]
  jq -se '.[0] | keys_unsorted == ["file", "start", "end", "status", "name", "score"]
    and .file == "story.mp4" and .start < 1.15 and .end < 2.05 and .score > 0.5' out
  jq -se '.[2].start >= 3' out
}

@test "the default output is a table, and nothing else is said" {
  run --separate-stderr srcirls-label home.gallery ada.mp4
  [[ $output =~ ^ada.mp4$'\n'\ \ 0:00:00.0\ -\ 0:00:01.0\ \ [01]\.[0-9]{2}\ \ Ada$ ]]
  [[ -z ${stderr?} ]]
}

@test "a terminal shows progress" {
  need_command script
  TERM=xterm script -qec 'srcirls-label home.gallery story.mp4 >out' /dev/null >screen
  grep -q 'Labelling \[' screen
}

@test "a short absence is bridged, but not a long one or a cut to someone else" {
  make_video gaps.mp4 1 0 1 0 0 0 1 3 1
  [[ $(srcirls-label home.gallery gaps.mp4 --json | story) == 'Ada 0 3,Ada 6 7,unknown 7 8,Ada 8 9' ]]
}

@test "times count from the start of the file" {
  convert_video story.mp4 late.mkv -c copy -output_ts_offset 100
  convert_video story.mp4 late.ts -c copy -output_ts_offset 100
  convert_video story.mp4 bare.h264 -c copy
  for video in late.mkv late.ts bare.h264; do
    [[ $(srcirls-label home.gallery $video --json 2>&1 | story) == "$whole_story" ]]
  done
}

@test "folders are walked, in order, and each video is read once" {
  mkdir -p shelf/2020
  cp ada.mp4 'shelf/2020/a ! b %20 #1?.mp4'
  cp ada.mp4 shelf/no-extension
  cp ada.mp4 shelf/.hidden.mp4
  echo notes >shelf/notes.txt
  ln -s .. shelf/2020/loop
  srcirls-label home.gallery shelf shelf/no-extension "file://$PWD/ada.mp4" --json >out
  diff <(jq -r .file out) - <<END
shelf/2020/a ! b %20 #1?.mp4
shelf/no-extension
file://$PWD/ada.mp4
END
}

@test "broken files are reported, and the rest are done" {
  : >empty.mp4
  echo 'not a video' >text.mp4
  head -c 3000 story.mp4 >cut.mp4
  convert_video story.mp4 sound.m4a -vn -c copy
  mkdir nothing
  run -1 --separate-stderr srcirls-label home.gallery \
    empty.mp4 text.mp4 cut.mp4 ada.mp4 sound.m4a missing.mp4 nothing --json
  [[ $(story <<<"$output") == 'Ada 0 1' ]]
  for name in empty.mp4 text.mp4 cut.mp4 sound.m4a missing.mp4 nothing; do
    [[ ${stderr?} == *"srcirls-label: $name: "* ]]
  done
}

@test "a video that is cut off is labelled as far as it goes, with a warning" {
  convert_video story.mp4 whole.mkv -c:v mjpeg -q 3 -an
  head -c $(($(stat -c %s whole.mkv) / 3)) whole.mkv >cut.mkv
  for decoding in env without_decoding; do
    run -0 --separate-stderr "$decoding" srcirls-label home.gallery cut.mkv --json --cache cache
    [[ $(jq -r .name <<<"$output") == Ada && ${stderr?} == *'cut.mkv: '*'may be cut off' ]]
  done
}

@test "a wrong call says why" {
  run -2 srcirls-label home.gallery
  run -2 srcirls-label home.gallery ada.mp4 --json --csv
  run -2 srcirls-label home.gallery ada.mp4 --html --json
  run -2 srcirls-label home.gallery ada.mp4 --annotate
  [[ $output == *--output-dir* ]]
  run -2 srcirls-label home.gallery ada.mp4 story.mp4 --srt
  [[ $output == *--output-dir* ]]
  run -2 srcirls-label home.gallery ada.mp4 story.mp4 --markers edl
  run -2 srcirls-label home.gallery ada.mp4 --markers aaf
  [[ $output == *'otio, edl or fcpxml'* ]]
  run -2 srcirls-label - ada.mp4 --person Ada
  run -1 srcirls-label missing.gallery ada.mp4
  [[ $output == *missing.gallery* ]]
}

@test "a gallery of crops, with no model, labels a video of crops" {
  for person in 1 3 4 5 6; do enrol crops/$person $person; done
  enrol crops/Bo 2
  srcirls-gallery build --cropped crops.gallery crops
  ffmpeg -nostdin -v error -loop 1 -t 1 -i "$(pictures_of 2 | head -n 1)" -c ffv1 crop.mkv
  export SRCIRLS_MODEL_DIR=$PWD
  [[ $(srcirls-label crops.gallery crop.mkv --json --cache cache | story) == 'Bo 0 1' ]]
  [[ $(srcirls-label crops.gallery crop.mkv --json --robust | story) == 'Bo 0 1' ]]
  run -1 srcirls-label crops.gallery crop.mkv --discover found
  [[ $output == *'cannot tell strangers apart'* ]]
}

@test "the cache serves another gallery without decoding, with the same result" {
  srcirls-label - story.mp4 --cache cache
  for gallery in home other; do
    srcirls-label $gallery.gallery story.mp4 --json --html plain.html --overwrite >plain
    without_decoding srcirls-label $gallery.gallery story.mp4 --cache cache \
      --json --html cached.html --overwrite >cached
    cmp plain cached
    cmp plain.html cached.html
  done
  [[ $(story <cached) == 'unknown 1 2,Cy 2 3,unknown 3 4' ]]
  [[ $(stat -c %a cache cache/* | paste -sd ' ') == '700 600' ]]
  run -1 without_decoding srcirls-label home.gallery story.mp4 --cache cache --min-face 60
}

@test "cached verdicts give way to a new name, a new face and a new rate" {
  ask() { without_decoding srcirls-label home.gallery story.mp4 --cache cache --json "$@"; }
  srcirls-label home.gallery story.mp4 --cache cache --json >first
  ask | cmp - first
  ask --stranger-rate 1e-9 | cmp - <(srcirls-label home.gallery story.mp4 --json --stranger-rate 1e-9)
  srcirls-gallery rename home.gallery Ada Zoe
  [[ $(ask | story) == 'Zoe 1 2,unknown 2 3,Bo 3 4' ]]
  srcirls-gallery add home.gallery Cy "$BATS_FILE_TMPDIR"/others/Cy/*
  [[ $(ask | story) == 'Zoe 1 2,Cy 2 3,Bo 3 4' ]]
  truncate -s -9 cache/.index/*
  [[ $(ask | story) == 'Zoe 1 2,Cy 2 3,Bo 3 4' ]]
}

@test "the cache notices a changed video and a damaged entry" {
  srcirls-label home.gallery ada.mp4 --cache cache
  touch -r ada.mp4 story.mp4
  cp -p story.mp4 ada.mp4
  [[ $(srcirls-label home.gallery ada.mp4 --cache cache --json | story) == "$whole_story" ]]
  truncate -s -100 cache/*
  [[ $(srcirls-label home.gallery ada.mp4 --cache cache --json | story) == "$whole_story" ]]
  without_decoding srcirls-label home.gallery ada.mp4 --cache cache
}

@test "the cache follows a video that is moved, copied or given another mode" {
  srcirls-label home.gallery story.mp4 --cache cache
  mkdir shelf
  mv story.mp4 shelf/moved.mp4
  chmod 400 shelf/moved.mp4
  cp shelf/moved.mp4 ada.mp4
  for video in shelf ada.mp4 "file://$PWD/ada.mp4"; do
    [[ $(without_decoding srcirls-label home.gallery "$video" --cache cache --json | story) == "$whole_story" ]]
  done
}

@test "--person keeps one person, and given twice the times they share" {
  make_video left.mp4 1 1 1 0
  make_video right.mp4 3 2 2 2
  convert_video left.mp4 both.mp4 -i right.mp4 -filter_complex hstack -preset ultrafast
  ask() { srcirls-label home.gallery both.mp4 ada.mp4 --cache cache "$@"; }
  [[ $(ask --json --person Ada | story) == 'Ada 0 3,Ada 0 1' ]]
  [[ $(ask --json --person Ada --person Bo | story) == 'Ada 1 3,Bo 1 3' ]]
  [[ $(ask --person Bo | grep -c mp4) == 1 ]]
  run -1 ask --person Cy
  [[ $output == *'nobody in it is called "Cy"'* ]]
}

@test "--totals count the frames that show the face, and not a cutaway" {
  make_video cutaway.mp4 1 0 1 2
  ask() { srcirls-label home.gallery story.mp4 cutaway.mp4 --cache cache --totals "$@"; }
  ask --json | jq -se 'map([.name, (.seconds | round), .videos, .appearances, .first_file, (.first_start | round)])
    == [["Ada", 3, 2, 2, "story.mp4", 1], ["Bo", 2, 2, 2, "story.mp4", 3]]
    and (.[0].seconds | . > 2.7 and . < 3.1)'
  run -0 ask --csv --person Bo
  [[ ${lines[0]} == name,seconds,videos,appearances,first_file,first_start && ${#lines[@]} == 2 ]]
  [[ ${lines[1]} == \"Bo\",[12].???,2,2,\"story.mp4\",3.??? ]]
  run -0 ask
  [[ ${lines[1]} == 'Ada    0:00:0'?.?'       2  story.mp4 at 0:00:01.'? ]]
}

@test "--like finds the person of a photo with no gallery, the best hit first" {
  cp "$(pictures_of 3 | head -n 1)" Cy.pgm
  make_video other.mp4 3 0 2 4
  convert_video other.mp4 poor.mp4 -vf scale=160:120 -crf 30
  ask() { srcirls-label - poor.mp4 ada.mp4 story.mp4 --cache cache "$@"; }
  ask --like Cy.pgm --json -o out --markers edl >hits
  [[ $(story <hits) == 'Cy 2 3,Cy 0 1' && $(jq -r .file hits | paste -sd ' ') == 'story.mp4 poor.mp4' ]]
  jq -se '.[0].score >= .[1].score' hits
  grep -q '|M:Cy ' out/story.mp4.edl
  [[ ! -s out/ada.mp4.jsonl ]]
  run -0 --separate-stderr ask --like Cy.pgm --like "$(pictures_of 3 | sed -n 2p)" --totals --json
  [[ $(jq .videos <<<"$output") == 2 && -z ${stderr?} ]]

  run -0 --separate-stderr ask --like "$(pictures_of 5 | head -n 1)"
  [[ -z $output && ${stderr?} == 'No appearance was found in 3 videos.' ]]
}

@test "--like refuses a photo that does not show one person" {
  convert_video story.mp4 nobody.png -frames:v 1
  convert_video ada.mp4 two.png -i "$(pictures_of 2 | head -n 1)" -filter_complex overlay=200:64 -frames:v 1
  run -1 srcirls-label - ada.mp4 --like nobody.png
  [[ $output == *'nobody.png: no face'* ]]
  run -1 srcirls-label - ada.mp4 --like two.png
  [[ $output == *'two.png: it shows 2 people'* ]]
  cp "$(pictures_of 1 | head -n 1)" Ada.pgm
  run -1 srcirls-label - ada.mp4 --like Ada.pgm --html Ada.pgm --overwrite
  [[ $output == *'it is an input'* ]]
}

@test "a long video is analysed in parts, with one result for any number of jobs" {
  # The cut is at 16 seconds, while Ada is in view.
  make_video short.mp4 0 3 0 1 1 2 0 0
  convert_video short.mp4 long.mp4 -an -vf setpts=4*PTS -r 25 -g 100 -preset ultrafast
  GST_DEBUG=srcirlslabel:4 srcirls-label home.gallery long.mp4 --json --jobs 2 --cache cache >two 2>log
  grep -q 'analysing in 2 parts' log
  [[ $(story <two) == 'unknown 4 8,Ada 12 20,Bo 20 24' ]]
  srcirls-label home.gallery long.mp4 --json --jobs 1 | cmp - two
  srcirls-label home.gallery long.mp4 --json --totals --cache cache | jq -se '.[0].seconds > 7.5'
}

@test "discovered strangers, renamed, make a gallery" {
  make_video more.mp4 3 3 0 2
  srcirls-label - story.mp4 more.mp4 --discover found
  [[ $(echo found/*) == 'found/stranger-001 found/stranger-002 found/stranger-003' ]]
  [[ $(stat -c %a found) == 700 ]]
  mv found/stranger-001 found/Most
  mv found/stranger-002 found/Second
  rm -r found/stranger-003
  srcirls-gallery build found.gallery found
  [[ $(srcirls-label found.gallery story.mp4 --json | story) == 'unknown 1 2,Most 2 3,Second 3 4' ]]

  run -1 srcirls-label - story.mp4 --discover found --overwrite
  [[ $output == *'found: it is not empty'* ]]
}

@test "discovery leaves out the people who are enrolled" {
  srcirls-label home.gallery story.mp4 --discover found
  [[ $(echo found/*/*) == found/stranger-001/01_story.mp4_0-00-02.?.jpg ]]
}

@test "the manual and the completion know every option" {
  local folder=$SRCIRLS_TEST_SOURCE/label option
  # shellcheck disable=SC1091
  source "$folder/completion/srcirls-label"
  COMP_WORDS=(srcirls-label --) COMP_CWORD=1 _srcirls_label srcirls-label -- srcirls-label
  for option in $(srcirls-label --help | grep -oE -- '--[a-z0-9-]+'); do
    sed 's/\\-/-/g' "$folder/srcirls-label.1" | grep -q -- "$option"
    [[ " ${COMPREPLY[*]} " == *" $option "* ]]
  done
}
