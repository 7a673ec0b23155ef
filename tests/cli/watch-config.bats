# The configuration of srcirls-watch, and files in place of cameras.
# shellcheck disable=SC2154 # run sets $stderr

load ../support/helpers
load watch

setup_file() {
  make_face_fixtures
}

# refused MESSAGE LINE...: lines after a sound [general] give that error alone.
refused() {
  configure "${@:2}"
  run -1 --separate-stderr srcirls-watch --check watch.conf
  echo "$stderr"
  [[ $stderr == "srcirls-watch: "*"$1"* && $stderr != *$'\n'* ]]
  [[ $stderr != *hunter2* && -z $output ]]
}

door=('[camera door]' uri=rtsp://127.0.0.1/live)

@test "a file is read once, and gives the lines of srcirlsenc with the camera's name" {
  local name="O'Neil, \"Jo\" <b>& ! 李明 a/b+#"
  cp "$BATS_FILE_TMPDIR/face.mp4" 'a ! b%20.mp4'
  configure "[camera $name]" 'uri=a ! b%20.mp4'
  srcirls-watch watch.conf >events
  gst-launch-1.0 -q filesrc location="$BATS_FILE_TMPDIR/face.mp4" ! decodebin ! \
    srcirlsrec gallery="$BATS_FILE_TMPDIR/crops.gallery" ! srcirlsenc format=events ! \
    filesink location=expected
  tracks_are_whole
  diff <(jq -cS . events) <(jq -cS --arg name "$name" '.camera = $name' expected)
}

@test "a broken file fails, and the other is still read" {
  echo "no video" >broken.mp4
  ffmpeg -v error -f lavfi -i sine -t 0.1 sound.mka
  configure '[camera broken]' uri=broken.mp4 '[camera sound]' uri=sound.mka \
    '[camera door]' "uri=file://$BATS_FILE_TMPDIR/face.mp4"
  run -1 bash -c 'srcirls-watch watch.conf >events'
  [[ $output == *"broken: "* && $output == *"sound: "*"no video"* ]]
  has_events 1 known
}

@test "events that cannot be written are a failure" {
  configure '[camera door]' "uri=$BATS_FILE_TMPDIR/face.mp4" '[camera away]' uri=/dev/absent
  run -1 bash -c 'timeout 60 srcirls-watch watch.conf >/dev/full'
  [[ $output == *"standard output: No space left"* ]]
}

@test "a camera's keys win, and paths start at the file's folder" {
  mkdir etc
  cp "$BATS_FILE_TMPDIR/crops.gallery" etc/own.gallery
  configure snapshot-dir=all '[camera door]' "uri=$BATS_FILE_TMPDIR/face.mp4" \
    '[camera yard]' "uri=$BATS_FILE_TMPDIR/face.mp4" snapshot-dir=own gallery=own.gallery \
    'snapshot-max-size=1.5 MB'
  mv watch.conf etc
  srcirls-watch etc/watch.conf >events
  diff <(jq -r 'select(.event == "leave") | .snapshot' events | sort) <(realpath etc/{all,own}/*)
}

@test "the file as editors save it and people type it" {
  cp "$BATS_FILE_TMPDIR/crops.gallery" 'a #1.gallery'
  printf '%s\n' '; old' ' [ camera  door ] # front' $'\turi = rtsp://127.0.0.1/a#b  # new' '' \
    'robust = yes' '[general]' 'gallery = "a #1.gallery"  ' 'timeout=2.5' >typed
  printf '\xef\xbb\xbf' | cat - typed >bom
  sed 's/$/\r/' typed >crlf
  tr '\n' '\r' <typed >cr
  head -c -1 typed >unended
  for file in typed bom crlf cr unended; do
    run -0 srcirls-watch --check $file
    [[ $output == "door: rtsp, with $PWD/a #1.gallery" ]]
  done
  iconv -t UTF-16 typed >wide
  run -1 srcirls-watch wide
  [[ $output == *"wide: "*UTF-8* ]]
}

@test "a misspelt key or group is named, with its line" {
  refused "watch.conf:5: unknown key 'min-fase' in [camera door], which takes: uri " \
    "${door[@]}" min-fase=40
  refused "watch.conf:3: unknown key 'uri' in [general]" uri=rtsp://a:hunter2@127.0.0.1/
  refused "watch.conf:4: unknown key 'password' in [mqtt]" '[mqtt]' password=hunter2 "${door[@]}"
  refused "watch.conf:3: unknown group [camra door]" '[camra door]'
  refused "watch.conf:3: unknown group [camera]" '[camera]'
}

@test "what is given twice, or not at all" {
  refused "watch.conf:5: the key 'uri' is given twice in [camera door]" "${door[@]}" uri=x
  refused "watch.conf:5: [camera  door] is given twice, first on line 3" "${door[@]}" '[camera  door]'
  refused "watch.conf:3: [general] is given twice" '[general]'
  refused "watch.conf:3: [camera door]: the key 'uri' is missing" '[camera door]'
  refused "watch.conf: there is no [camera NAME] group"
  refused "a password but no user" "${door[@]}" password=hunter2
  refused "give the password once" '[camera door]' uri=rtsp://a:hunter2@127.0.0.1/ password=hunter2
  printf '%s\n' "${door[@]}" >watch.conf
  run -1 srcirls-watch watch.conf
  [[ $output == *"'gallery' is missing"* ]]
  echo timeout=3 >watch.conf
  run -1 srcirls-watch watch.conf
  [[ $output == *"watch.conf:1: the key 'timeout' comes before any [group]" ]]
}

@test "bad values" {
  refused "watch.conf:3: timeout: '1,5' is not a number" timeout=1,5
  refused "timeout: 0 is out of range" timeout=0
  refused "timeout: 'nan' is not" timeout=nan
  refused "min-face: -4 is out of range" min-face=-4
  refused "stranger-rate: '1%' is not" stranger-rate=1%
  refused "robust: 'maybe' is not one of: true, false" robust=maybe
  refused "snapshot-max-size: '5 parsecs' is not a size" 'snapshot-max-size=5 parsecs'
  refused "snapshot-dir: no value" snapshot-dir=
  refused "snapshot-dir: no value" 'snapshot-dir= # later'
  refused "port: 70000 is out of range" '[mqtt]' port=70000
  refused "port: '18.5' is not a whole number" '[mqtt]' port=18.5
  refused "ca-file: $PWD/absent: No such file" '[mqtt]' ca-file=absent
  refused "quick" solver=quick "${door[@]}"
  refused "1,2,3" "${door[@]}" ignore=1,2,3
  refused "door: $PWD/watch.conf" "${door[@]}" gallery=watch.conf
}

@test "a limit that would erase nearly everything is refused" {
  for size in 500 2 1 500K 999999 0.0005G; do
    refused "watch.conf:4: max-size: $size is only " '[history]' "max-size=$size" "${door[@]}"
    refused "snapshot-max-size: $size is only " "${door[@]}" "snapshot-max-size=$size"
  done
  refused "'0.5' is not a size" '[history]' max-size=0.5
  refused "'2,5G' is not a size" '[history]' max-size=2,5G
  refused "keep-days: -1 is out of range" '[history]' keep-days=-1
  refused "'1y' is not a number" '[history]' keep-days=1y
  refused "'1,000' is not a number" '[history]' keep-days=1,000
  refused "keep-days: no value" '[history]' keep-days=
  refused "unknown key 'keep_days'" '[history]' keep_days=365
  refused "[camera yard]: it shares its snapshot-dir with [camera door]" snapshot-dir=all \
    "${door[@]}" snapshot-max-size=0 '[camera yard]' "${door[1]}" snapshot-dir=./all/
  for size in 0 1M 1000000 2G; do
    configure '[history]' "max-size=$size" "${door[@]}" "snapshot-max-size=$size"
    srcirls-watch --check watch.conf
  done
}

@test "a faulty uri or line is never quoted" {
  refused "watch.conf:4: expected [group]" '[camera door]' 'uri rtsp://a:hunter2@127.0.0.1/'
  refused "watch.conf:4: expected [group]" '[camera door]' 'password="hunter2'
  refused "does not start like rtsp://" '[camera door]' uri=rtsp:/a:hunter2@127.0.0.1/
  refused "starts with rstp://" '[camera door]' uri=rstp://a:hunter2@127.0.0.1/
  refused "is not of the form" '[camera door]' uri=rtsp://a:hunter2/live
  refused "write / as %2F" '[camera door]' uri=rtsp://a:1/hunter2@127.0.0.1/
}

@test "limits" {
  mapfile -t many < <(seq -f '[camera %g]' 257)
  refused "watch.conf:259: more than 256 cameras" "${many[@]}"
  run -1 srcirls-watch /dev/zero
  [[ $output == *"too large"* ]]
}

@test "wrong calls" {
  run -2 srcirls-watch
  run -2 srcirls-watch one two
  run -1 srcirls-watch absent.conf
  [[ $output == *absent.conf*"No such file"* ]]
}

@test "the example is sound as it comes, and with all its comments taken in" {
  echo secret | tee mqtt-password >front-door-password
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  sed 's|/var/lib/srcirls/||' "$SRCIRLS_TEST_SOURCE/service/watch.conf" >watch.conf
  srcirls-watch --check watch.conf
  sed -e 's/^#\([[a-z]\)/\1/' -e 's|/var/lib/srcirls/||' -e 's/192.168.1.20/127.0.0.1/' \
    "$SRCIRLS_TEST_SOURCE/service/watch.conf" >watch.conf
  run -0 srcirls-watch --check watch.conf
  grep -xF "desk: v4l2, with $PWD/home.gallery, to MQTT" <<<"$output"
}

@test "the manual and the man page have every key" {
  for group in mqtt 'camera door'; do
    configure "[$group]" x=1
    run -1 srcirls-watch watch.conf
    [[ $output == *"which takes: "* ]]
    for key in ${output#*which takes: }; do
      grep -qF "\`$key\`" "$SRCIRLS_TEST_SOURCE/docs/surveillance.md"
      grep -qF -- "${key//-/\\-}" "$SRCIRLS_TEST_SOURCE/service/srcirls-watch.1"
    done
  done
}

# holds_hangup PID: whether it runs srcirls-watch, which blocks or catches SIGHUP.
holds_hangup() {
  [[ $(readlink "/proc/$1/exe") == *srcirls-watch ]] && grep -qE '^Sig(Blk|Cgt):.*[13579bdf]$' "/proc/$1/status"
}

@test "SIGHUP while it starts is a reload" {
  configure '[camera door]' uri=/dev/absent
  # It cannot get past reading this file until the signal has come.
  mkfifo slow.conf
  in_background srcirls-watch slow.conf 2>log
  watch=$!
  eventually holds_hangup "$watch"
  kill -HUP "$watch"
  exec {writer}>slow.conf
  cp watch.conf next.conf
  mv next.conf slow.conf
  cat watch.conf >&"$writer"
  exec {writer}>&-
  eventually grep 'reloaded slow.conf' log
  stop_watch
}

@test "what the unit sends to the journal holds no names" {
  grep -x StandardOutput=null "$SRCIRLS_TEST_SOURCE/service/srcirls-watch.service"
  grep -x StandardError=journal "$SRCIRLS_TEST_SOURCE/service/srcirls-watch.service"
  configure '[history]' '[camera door]' "uri=$BATS_FILE_TMPDIR/face.mp4"
  srcirls-watch watch.conf >events 2>log
  events_show 'any(.name == "Ada")'
  [[ $(<log) == 'srcirls-watch: door: receiving 92x112' ]]
}

@test "the container's log holds no names, unless it is asked to" {
  configure '[camera door]' "uri=$BATS_FILE_TMPDIR/face.mp4"
  export SRCIRLS_MODEL_DIR=$PWD/models SRCIRLS_MODEL_MIRROR=file://$PWD/none
  run -0 "$SRCIRLS_TEST_SOURCE/examples/start-container"
  [[ $output == *'door: receiving'* && $output != *Ada* ]]
  SRCIRLS_LOG_EVENTS=1 "$SRCIRLS_TEST_SOURCE/examples/start-container" >events
  events_show 'any(.name == "Ada")'
}

@test "systemd accepts the unit" {
  need_command systemd-analyze
  sed "s|^ExecStartPre=-|&$SRCIRLS_TEST_BUILD/bin/|" \
    "$SRCIRLS_TEST_SOURCE/service/srcirls-watch.service" >watch.service
  run -0 systemd-analyze verify --man=no ./watch.service
  [[ $output != *watch.service* ]]
}
