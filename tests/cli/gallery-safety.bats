#!/usr/bin/env bats
# A gallery is never lost or laid open, and damage and excess are refused.

load ../support/helpers
load gallery

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  sketch_people in 3 1
  sketch 9 1 128 128 >face.pgm
  mkdir -p large/p9
  cp face.pgm large/p9
  gallery build g large --cropped --projection downsample --dim 16
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  face=$BATS_FILE_TMPDIR/face.pgm
  cp "$BATS_FILE_TMPDIR/g" .
}

@test "200 kills during writes lose no change that reported success" {
  for i in $(seq 3); do gallery add g "large $i" "$BATS_FILE_TMPDIR/in"; done
  RANDOM=1
  # Reading from this waits for less than it takes to start sleep.
  mkfifo silent
  exec {silent}<>silent
  # In microseconds. It follows the time that a write takes on this machine.
  window=10000
  for ((i = 0, kills = 0; kills < 200; i++)); do
    rm -f .g.new
    srcirls-gallery add g --stranger "$face" "$BATS_FILE_TMPDIR/in" >/dev/null 2>&1 &
    writer=$!
    # From the moment that it takes the lock. Bash may leave a finished writer
    # unreaped here, which would still take signals but has no program.
    until [[ -e .g.new || ! -e /proc/$writer/exe ]]; do read -rt 0.0001 -u "$silent" || :; done
    printf -v delay 0.%06d $((RANDOM % window + 1))
    read -rt "$delay" -u "$silent" || :
    kill -KILL "$writer" 2>/dev/null || :
    if wait "$writer" 2>/dev/null; then
      gallery remove g --stranger >/dev/null
      window=$((window / 2 + 1))
    else
      window=$((window < 10000 ? window * 5 / 4 + 1 : window))
      kills=$((kills + 1))
    fi
    ((i % 10 > 0)) || gallery rename g "$(gallery info g --json | jq -r '.people[0].name')" "a$i" >/dev/null
    gallery verify g >/dev/null
    ((i < 2000))
  done
  echo "# $kills kills in $i writes" >&3
  [[ $(people g) == "a$(((i - 1) / 10 * 10)):3 large 2:3 large 3:3 p9:1" ]]
}

@test "what a killed writer left is cleared away, not written to" {
  echo leftover >kept
  ln kept .g.new
  gallery add g Ada "$face"
  [[ $(contents .) == "g kept" && $(<kept) == leftover ]]
}

@test "20 adds at once are all kept" {
  writers=()
  for i in $(seq 20); do
    gallery add g "person $i" "$face" &
    writers+=($!)
  done
  for writer in "${writers[@]}"; do wait "$writer"; done
  gallery verify g
  gallery info g --json | jq -e '.people | length == 21'
}

@test "a full disk fails the change and harms nothing" {
  mkdir disk
  unshare -rm mount -t tmpfs none disk || skip "needs a private mount namespace"
  for size in 20k 40k 60k; do
    # shellcheck disable=SC2016
    run -0 unshare -rm bash -ec 'mount -t tmpfs -o "size=$1" none disk && cp g disk
      srcirls-gallery add disk/g Ada "$2" && exit 1
      cmp g disk/g && ls -A disk' - "$size" "$face"
    [[ $output == *"disk/g: cannot write it: No space left on device"$'\n'g ]]
  done
}

@test "a cap on file size fails the change and harms nothing" {
  run -1 bash -c 'ulimit -f 20 && exec "$@"' - srcirls-gallery add g Ada "$face"
  [[ $output == *"g: cannot write it: File too large" && $(ls -A) == g ]]
  cmp g "$BATS_FILE_TMPDIR/g"
}

@test "a new gallery is private; a replaced one keeps its mode, owner and links" {
  umask 0
  gallery build new "$BATS_FILE_TMPDIR/in" --cropped
  [[ $(stat -c %a new) == 600 ]]
  chmod 640 g
  ((EUID != 0)) || chown 123:456 g
  before=$(stat -c '%a %u %g' g)
  mkdir links
  ln -s ../g links/old
  ln -s ../future links/dangling
  gallery add links/old Ada "$face"
  gallery build links/dangling "$BATS_FILE_TMPDIR/in" --cropped
  [[ $(stat -c '%a %u %g' g) == "$before" && $(people g) == Ada* ]]
  [[ -L links/old && -L links/dangling && -f future ]]
}

@test "what is no regular file is neither read nor replaced" {
  mkfifo pipe
  mkdir folder
  for path in pipe folder; do
    run -1 timeout 20 srcirls-gallery info "$path"
    [[ $output == *"$path: it is "* ]]
    run -1 timeout 20 srcirls-gallery build --force "$path" "$BATS_FILE_TMPDIR/in" --cropped
  done
  [[ -p pipe && -d folder ]]
}

@test "whoever meets a damaged part refuses the file, and leaves it" {
  size=$(stat -c %s g)
  for part in "header 90 info" "features $((size - 16384 - 9)) identify" "crops $((size - 9)) verify"; do
    read -r name offset reader <<<"$part"
    cp "$BATS_FILE_TMPDIR/g" g
    flip_byte g "$offset"
    cp g damaged
    if [[ $reader == identify ]]; then run -1 gallery identify g "$face"; else run -1 gallery "$reader" g; fi
    [[ $output == *"g: the gallery is damaged: "*"$name fail"* ]]
    run -1 gallery add g Ada "$face"
    cmp g damaged
  done
  # A damaged crop goes with its face.
  gallery remove g p9
  gallery verify g
}

@test "a missing, truncated or foreign file is named with the cause" {
  head -c 1000 g >short
  run -1 gallery info short
  [[ $output == *"short: the gallery is damaged: it is truncated"* ]]
  run -1 gallery add "$face" Ada "$face"
  [[ $output == *"face.pgm: it is not a srcirls gallery" ]]
  run -1 gallery add missing Ada "$face"
  [[ $output == *"missing: cannot open it: No such file"* && ! -e missing ]]
}

@test "pictures past the limits are refused under a cap on memory and time" {
  need_plain_build "a cap on memory"
  printf 'P5 32769 1 255\n' >wide.pgm
  printf 'P6 20000 20000 255\n' >vast.ppm
  convert -size 16x16 gradient: vast.jpg
  frame=$(LC_ALL=C grep -obUaP '\xff\xc0' vast.jpg | head -1 | LC_ALL=C cut -d : -f 1)
  printf '\x75\x30\x75\x30' | dd of=vast.jpg bs=1 seek=$((frame + 5)) conv=notrunc status=none
  ffmpeg -v error -f lavfi -i color=size=32770x16 -frames:v 1 wide.png
  convert -size 16x16 gradient: padded.png
  truncate -s 3G padded.png
  convert -size 16x16 gradient: vast.bmp
  printf '\x30\x75\0\0\x30\x75' | dd of=vast.bmp bs=1 seek=18 conv=notrunc status=none
  ffmpeg -v error -f lavfi -i color=size=32770x16 -frames:v 1 -pix_fmt rgb24 wide.tiff -frames:v 1 wide.jxl
  for file in wide.pgm vast.ppm vast.jpg vast.bmp wide.png wide.tiff wide.jxl padded.png; do
    run -1 capped gallery identify g "$file"
    [[ $output == *"$file: "*"past the limit of "* ]]
  done
}

@test "galleries and names past the limits are refused under a cap on memory and time" {
  need_plain_build "a cap on memory"
  cp g many
  printf '\x41\x0d\x03\x00' | dd of=many bs=1 seek=56 conv=notrunc status=none
  run -1 capped gallery verify many
  [[ $output == *"number of faces is 200001, not 0 to 200000" ]]
  run -2 capped gallery add g "$(printf '%0256d' 0)" "$face"
  [[ $output == *"has 256 bytes; the limit is 255"* ]]
  capped gallery add g "$(printf '%0255d' 0)" "$face"
}

@test "results that cannot be written are a failure" {
  run -1 bash -c 'srcirls-gallery info g >/dev/full'
  [[ $output == *"cannot write to standard output"* ]]
}

@test "no command writes over its own input, by any path or link" {
  cp g g.png
  ln -s g.png soft.png
  ln g.png hard.png
  mkdir -p people/p9
  convert "$face" people/p9/face.png
  cp people/p9/face.png kept
  for path in g.png ./people/../g.png soft.png hard.png; do
    run -1 gallery sheet --force g.png "$path"
    [[ $output == *"it is the input g.png"* ]]
  done
  run -1 gallery evaluate g.png --probes people --strangers people --plot soft.png
  run -1 gallery evaluate g --probes people --strangers people --plot people/p9/face.png
  run -1 gallery build --force people/p9/face.png people --cropped --projection downsample
  cmp g g.png
  cmp kept people/p9/face.png
}

@test "a short option's value may follow it at once" {
  gallery identify -j1 g "$face"
  run -2 gallery identify -j0 g "$face"
}
