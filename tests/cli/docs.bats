#!/usr/bin/env bats
# The commands, settings and links that the README and docs/ show. A command is
# run as written, or docs/not-run.txt says why not.
# shellcheck disable=SC2030,SC2031,SC2154

load ../support/helpers
load ../support/checkout
load watch

support=$BATS_TEST_DIRNAME/docs

pages() {
  (cd "$SRCIRLS_TEST_SOURCE" && find ./*.md docs -name '*.md' | sed 's|^\./||' | sort)
}

is_excused() {
  local pattern
  while read -r pattern; do
    # shellcheck disable=SC2053
    [[ $1 != $pattern ]] || return 0
  done < <(grep '^[^# ]' "$support/not-run.txt")
  return 1
}

# commands_of PAGE [FILE]: those that are to be run.
commands_of() {
  local command
  awk -f "$support/commands.awk" "${2-$SRCIRLS_TEST_SOURCE/$1}" | while read -r command; do
    is_excused "$1: $command" || echo "$command"
  done
}

# Whether the command can be trusted to stay in its folder and on loopback: one
# call of a program that we know, with no absolute path, URI or option for a host.
is_contained() {
  local programs='mv|srcirls-(gallery|label)|gst-(launch|inspect)-1\.0|mosquitto_[ps]ub|(pipelines|examples)/[-_.a-z]+'
  local ways_out='[;&|`$]|://|[ =>]/|\.\./|^mosquitto.* -(h|p|L|-)|(rtsp|tcp|udp|http)[a-z]*(src|sink)'
  local webcam_caps="'video/x-raw,framerate=[15/1,60/1];image/jpeg;video/x-raw'"
  set -- "${1% | cat}"
  [[ ${1#scripts/run } =~ ^($programs)( |$) && ! ${1/"$webcam_caps"/} =~ $ways_out ]]
}

# Anyone may use the plain port; the one with TLS wants the docs' login.
start_broker() {
  export BROKER_PORT BROKER_TLS_PORT SSL_CERT_FILE=$PWD/broker.crt XDG_CONFIG_HOME=$PWD
  BROKER_PORT=$(free_port) BROKER_TLS_PORT=$(free_port)
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost \
    -keyout broker.key -out broker.crt 2>/dev/null
  mosquitto_passwd -b -c passwords door secret
  printf '%s\n' "user $(id -un)" 'per_listener_settings true' \
    "listener $BROKER_PORT 127.0.0.1" 'allow_anonymous true' \
    "listener $BROKER_TLS_PORT 127.0.0.1" 'password_file passwords' \
    'certfile broker.crt' 'keyfile broker.key' >broker.conf
  in_background mosquitto -c broker.conf 2>broker.log
  eventually grep -q running broker.log
  # The clients' default options. The subscriber ends at its first message.
  printf '%s\n' '-h 127.0.0.1' "-p $BROKER_PORT" | tee mosquitto_pub >mosquitto_sub
  printf '%s\n' '-C 1' '-W 30' >>mosquitto_sub
}

# Fills $checkout with the files that the docs name.
furnish_checkout() {
  local faces=$SRCIRLS_TEST_ORL
  copy_scripts
  lend_build
  cp -r "$SRCIRLS_TEST_SOURCE"/{pipelines,examples} "$checkout"
  cd "$checkout" || return
  chmod -R u+w .
  mkdir -p {photos,probe}/{Ada,Ben} home/Videos
  cp "$faces"/s5/[1-3].pgm photos/Ada
  cp "$faces"/s6/[1-3].pgm photos/Ben
  cp "$faces/s5/7.pgm" probe/Ada
  cp "$faces/s6/7.pgm" probe/Ben
  ffmpeg -nostdin -v error -loop 1 -r 15 -i "$faces/s5/7.pgm" -t 1 \
    -vf pad=320:240:160:80:gray -pix_fmt yuv420p in.mp4
  ffmpeg -nostdin -v error -i "$faces/s5/8.pgm" -vf pad=320:240:160:80:gray visitor.jpg
  cp in.mp4 home/Videos/party.mp4
  install -D visitor.jpg snapshots/srcirls-20270101T093012.041522Z-5be1c07a.jpg
  srcirls-gallery build home.gallery photos
  srcirls-gallery build yale.gallery photos --cropped
  echo secret >mqtt.password
}

# run_commands COMMAND...: in turn, in a fresh copy of $checkout, which lacks the
# gallery or the models if a command is to make them. What they print is added to
# PAGE.said.
run_commands() (
  local command transcript=$BATS_TEST_TMPDIR/${page##*/}.said
  cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")" && cp -a "$checkout/." . || return
  REAL_GST_LAUNCH=$(command -v gst-launch-1.0)
  export REAL_GST_LAUNCH HOME=$PWD/home PATH=$support/stand-ins:$PATH \
    SRCIRLS_MODEL_MIRROR=file://$SRCIRLS_MODEL_DIR
  unset PARALLEL_SSH
  [[ $(command -v ssh) == "$support"/* ]] || return
  [[ $* != *'build home.gallery'* ]] || rm home.gallery
  [[ $* != *fetch-models* ]] || export SRCIRLS_MODEL_DIR=$PWD/models
  for command; do
    is_contained "$command" || { echo "cannot run this; mend it, or add it to not-run.txt: $command" && return 1; }
    if ! timeout 300 bash -o pipefail -c "$command" </dev/null >said 2>&1 || grep -qE 'WARNING|CRITICAL' said; then
      echo "failed: $command" && cat said && return 1
    fi
    cat said >>"$transcript"
  done
)

prepare_to_run() {
  need_models
  need_orl
  need_plain_build "other tests run the same programs under it"
  PATH=$PATH:/usr/sbin
  for command in ffmpeg mosquitto mosquitto_sub openssl parallel rsync; do need_command "$command"; done
  start_broker
  furnish_checkout
}

@test "the commands of every page work" {
  prepare_to_run
  failed=() count=0
  for page in $(pages); do
    mapfile -t commands < <(commands_of "$page")
    ((${#commands[@]} == 0)) || run_commands "${commands[@]}" || failed+=("$page")
    count=$((count + ${#commands[@]}))
  done
  echo "$count commands; pages that failed: ${failed[*]}"
  ((count > 25 && ${#failed[@]} == 0))
  grep -q "u'door'" "$BATS_TEST_TMPDIR/broker.log"
  # These two walk-throughs end as they say. web-page.bats follows the third.
  grep '"event":"known".*"name":"Ada"' "$BATS_TEST_TMPDIR/webcam.md.said"
  grep -m 1 -A 1 'Videos/party.mp4$' <(sed -n '/family.gallery/,$p' "$BATS_TEST_TMPDIR/labelling.md.said") | grep ' Ada$'
}

# run_old_manual RELEASE PAGES: that many pages have commands. A page whose
# commands are still today's has been run above.
run_old_manual() {
  local pinned=$support/$1/commands.txt
  prepare_to_run
  mapfile -t old_pages < <(grep -v '^#' "$pinned" | cut -d : -f 1 | uniq)
  ((${#old_pages[@]} == $2))
  for page in "${old_pages[@]}"; do
    mapfile -t commands < <(sed -n "s|^$page: ||p" "$pinned")
    [[ -f $SRCIRLS_TEST_SOURCE/$page && $(commands_of "$page") == "$(printf '%s\n' "${commands[@]}")" ]] ||
      run_commands "${commands[@]}"
  done
}

@test "the commands of the manual of 0.1.0 still work" {
  run_old_manual 0.1.0 11
}

@test "the commands of the manual of 0.2.0 still work" {
  run_old_manual 0.2.0 13
}

@test "the commands of the manual of 0.3.0 still work" {
  run_old_manual 0.3.0 14
}

@test "a command that is wrong, or that cannot be run here, is caught" {
  prepare_to_run
  cat >page.md <<'END'
Text

    $ srcirls-gallery info \
      home.gallery --jsno
    output

```sh
frobnicate in.mp4 # a comment
scripts/check
```
END
  mapfile -t commands < <(commands_of page.md page.md)
  [[ ${commands[*]} == 'srcirls-gallery info home.gallery --jsno frobnicate in.mp4' ]]
  run -1 run_commands "${commands[0]}"
  [[ $output == failed:*--jsno* ]]
  run -1 run_commands "${commands[1]}"
  [[ $output == 'cannot run this'* ]]
  run -1 is_contained 'srcirls-label home.gallery rtsp://camera.invalid/'
}

@test "the configurations of this manual and the earlier ones are valid" {
  need_models
  mkdir nobody
  srcirls-gallery build home.gallery nobody
  for release in 0.1.0 0.2.0 0.3.0; do
    for file in "$support/$release"/*.conf; do cat "$file" >"$release-${file##*/}"; done
  done
  awk -f "$support/configurations.awk" "$SRCIRLS_TEST_SOURCE"/docs/*.md
  for file in ./*.conf; do
    grep -q ^gallery= "$file" || printf '%s\n' '[general]' gallery=home.gallery >>"$file"
    grep -qE '^\[(camera|web)' "$file" || printf '%s\n' '[camera door]' uri=rtsp://127.0.0.1/ >>"$file"
    sed -n 's/^[a-z-]*-file=\([^ ]*\).*/\1/p' "$file" | while read -r named; do echo secret >"$named"; done
    srcirls-watch --check "$file"
  done
}

# The names by which a link reaches the page's headings.
anchors() {
  sed -nE 's/^#+ +(.*)/\L\1/p' "$1" | sed -e 's/[^[:alnum:] _-]//g' -e 's/ /-/g'
}

# broken_links PAGE...
broken_links() {
  local page link target
  for page; do
    grep -oP '\]\(\K(?![a-z]+:)[^) ]+' "$page" | while read -r link; do
      target=$(dirname "$page")/${link%#*}
      [[ $link != '#'* ]] || target=$page
      [[ -e $target && ($link != *'#'* || $'\n'$(anchors "$target")$'\n' == *$'\n'"${link#*#}"$'\n'*) ]] ||
        echo "$page: $link"
    done
  done
}

@test "every relative link leads to a file, and to a heading if it names one" {
  cat >page.md <<'END'
# A `b`, c
[1](#a-b-c) [2](page.md#a-b) [3](gone.md) [4](page.md) [5](https://example.org)
END
  [[ $(broken_links page.md) == $'page.md: page.md#a-b\npage.md: gone.md' ]]
  cd "$SRCIRLS_TEST_SOURCE"
  mapfile -t all < <(pages)
  run -0 broken_links "${all[@]}"
  [[ -z $output ]]
}
