#!/usr/bin/env bats
# Under strace: nothing opens a socket or writes a file unless it was asked to.
# The sockets of srcirls-watch with a camera are in watch-cameras.bats.
# shellcheck disable=SC2034,SC2154

load ../support/helpers
load watch
# shellcheck source=visitor.bash
source "$BATS_TEST_DIRNAME/visitor.bash"

setup_file() {
  need_command strace
  need_plain_build strace
  XDG_CACHE_HOME=$(realpath "$XDG_CACHE_HOME")
  make_visitor_fixtures
  cp "$gallery" home.gallery
  cp "$film" in.mp4
}

setup() {
  cd -P "$BATS_TEST_TMPDIR" || return
  cp -r "$BATS_FILE_TMPDIR"/{people,home.gallery,in.mp4} .
  photos=("people/$visitor"/*)
  started=()
}

# Reads strace's lines, and prints each socket, and each path that was made or
# opened for writing. A socketpair reaches nobody, and so does not count.
deeds() {
  sed -nE -e 's/^(socket|connect|bind)\(.*/&/p' \
    -e 's/^(open.*O_(WRONLY|RDWR|CREAT)|creat\().* = [0-9]+<([^>]*)>.*/\3/p' \
    -e 's/^(mkdir|mknod|rename|link|symlink).*[( ]"((\\.|[^"\\])*)"[^"]* = 0$/\2/p' |
    sed -e "s|^$PWD/||" -e "s|^$XDG_CACHE_HOME/|CACHE/|" | sort -u
}

# keeps_to OUTPUTS COMMAND...: the command succeeds, opens no socket, and writes
# only at paths that start with a match of the regular expression OUTPUTS.
keeps_to() {
  # The plugin registry, font lists, code made by ORC, and compiled networks.
  local harmless='/dev/null$|CACHE/gstreamer-1.0/|.*/fontconfig(/|$)|.*/orcexec\.' calls
  harmless+='|CACHE/srcirls($|/networks)|/memfd:network'
  calls=$(mktemp -d -p "$BATS_FILE_TMPDIR")
  strace --seccomp-bpf -ff -y -o "$calls/of" -e trace=%file,%network "${@:2}" >printed || return
  grep -q ^execve "$calls"/* || return
  ! cat "$calls"/* | deeds | grep -vE "^($harmless${1:+|$1})"
}

writes_nothing() {
  keeps_to '' "$@"
}

play=(gst-launch-1.0 -q filesrc location=in.mp4 ! decodebin ! srcirlsrec gallery=home.gallery)

@test "the subcommands that read a gallery write nothing" {
  writes_nothing srcirls-gallery info home.gallery --faces
  writes_nothing srcirls-gallery verify home.gallery
  writes_nothing srcirls-gallery identify home.gallery "${photos[0]}" in.mp4 --robust
  grep -qF "$visitor" printed
  writes_nothing srcirls-gallery evaluate home.gallery --probes people
  writes_nothing srcirls-gallery doctor
  writes_nothing srcirls-gallery fetch-models
}

@test "the subcommands that change a gallery write only that, and leave no copy" {
  mkdir kept
  keeps_to kept/ srcirls-gallery build kept/new.gallery people
  keeps_to kept/ srcirls-gallery add kept/new.gallery Ada in.mp4
  keeps_to kept/ srcirls-gallery rename kept/new.gallery Ada Bea
  keeps_to kept/ srcirls-gallery merge kept/new.gallery Bea "$visitor"
  keeps_to kept/ srcirls-gallery remove kept/new.gallery "$visitor"
  keeps_to kept/ srcirls-gallery merge kept/new.gallery --from home.gallery
  keeps_to kept/ srcirls-gallery reproject kept/new.gallery --projection gradient
  [[ $(ls -A kept) == new.gallery ]]
}

@test "sheets, exports and plots go only where they were sent" {
  mkdir sent
  keeps_to sent/ srcirls-gallery sheet home.gallery sent/sheet.pdf
  keeps_to sent/faces srcirls-gallery export home.gallery sent/faces
  mv "people/$visitor" strangers
  keeps_to sent/ srcirls-gallery evaluate home.gallery --probes people --strangers strangers --plot sent/plot.png
  [[ $(ls -Am sent) == 'faces, plot.png, sheet.pdf' ]]
}

@test "fitting a model's statistics writes only the model" {
  need_data
  mkdir faces models
  seq -f "$SRCIRLS_TEST_DATA/people/cohort/%g.jpg" 950 | xargs ln -s -t faces
  ln -s "$SRCIRLS_MODEL_DIR"/*.* models
  SRCIRLS_MODEL_DIR=$PWD/models
  keeps_to models/ srcirls-gallery add-model mine models/face_recognition_sface_*.onnx --faces faces
  keeps_to models/ srcirls-gallery fit-cohort retail-0095 models/again.cohort --faces faces
  [[ -s models/mine.model && -s models/again.cohort ]]
}

@test "every subcommand is tried above" {
  run -0 srcirls-gallery --help
  mapfile -t subcommands < <(sed -n '/^Commands:/,/^$/s/^  \([a-z-]*\) .*/\1/p' <<<"$output")
  ((${#subcommands[@]} > 10))
  for subcommand in "${subcommands[@]}"; do
    grep -qE "^  (keeps_to|writes_nothing) .*srcirls-gallery $subcommand( |$)" "$BATS_TEST_FILENAME"
  done
}

@test "srcirls-label writes only the outputs that were named" {
  writes_nothing srcirls-label home.gallery in.mp4
  grep -qF "$visitor" printed
  mkdir sent
  keeps_to sent/ srcirls-label home.gallery in.mp4 --csv --srt --vtt --annotate \
    --output-dir sent/labels --html sent/who.html --cache sent/cache
  keeps_to sent/ srcirls-label - in.mp4 --discover sent/people
  [[ $(ls -Am sent) == 'cache, labels, people, who.html' ]]
}

@test "srcirls-watch on a file writes nothing but the snapshots that were asked for" {
  printf '%s\n' '[camera door]' gallery=home.gallery uri=in.mp4 >watch.conf
  writes_nothing srcirls-watch watch.conf
  grep -q '"known"' printed
  echo snapshot-dir=snapshots >>watch.conf
  keeps_to 'snapshots(/|$)' srcirls-watch watch.conf
  compgen -G 'snapshots/*.jpg'
}

@test "the elements write nothing" {
  writes_nothing "${play[@]}" ! srcirlsoverlay ! srcirlsenc ! fdsink
  grep -q '"known"' printed
  writes_nothing "${play[@]}" mode=live ! srcirlsoverlay ! srcirlsenc format=events ! fdsink
  writes_nothing gst-inspect-1.0 srcirlsmqttsink
}

@test "the cache of networks is the same whoever was seen" {
  for person in s5 s6; do
    XDG_CACHE_HOME=$PWD/$person srcirls-gallery add --create "$person.gallery" "$person" \
      "$SRCIRLS_TEST_ORL/$person/1.pgm" --model sface
  done
  compgen -G 's5/srcirls/networks/*'
  diff -r s5/srcirls s6/srcirls
}

@test "the check sees a file that was not asked for, even one that is deleted again" {
  run -1 writes_nothing "${play[@]}" snapshot-dir=snapshots ! fakesink
  [[ $output == *snapshots/srcirls-*.jpg* ]]
  run -1 writes_nothing sh -c 'cp home.gallery copy && rm copy'
  [[ $output == copy ]]
}

@test "the check sees a socket" {
  PATH=$PATH:/usr/sbin
  need_command mosquitto
  port=$(free_port)
  in_background mosquitto -p "$port" 2>log
  eventually grep -q running log
  run -1 writes_nothing "${play[@]}" ! srcirlsmqttsink host=127.0.0.1 "port=$port"
  [[ $output == *"connect("*"htons($port)"* ]]
}
