# The history of srcirls-watch, through its API and --visits.
# shellcheck disable=SC2154 # the helpers set $url, $key, $watch and $programs
# shellcheck disable=SC2030,SC2031 # each test sets its own time zone

load ../support/helpers
load gallery
load watch
load web

setup_file() {
  [[ -d ${SRCIRLS_TEST_ORL-} ]] && command -v ffmpeg >/dev/null || return 0
  film_visit "$BATS_FILE_TMPDIR/ada1.mp4" 5 1
  film_visit "$BATS_FILE_TMPDIR/ada2.mp4" 5 2
  film_visit "$BATS_FILE_TMPDIR/ben1.mp4" 6 1
}

need_visitors() {
  need_models
  need_orl
  need_command ffmpeg
  ln -s "$BATS_FILE_TMPDIR"/*.mp4 .
}

is_reviewed() {
  [[ $(sqlite3 history/history.sqlite 'SELECT max(needs_review) FROM people') == 0 ]]
}

# save_picture CAMERA FILE
save_picture() {
  call 200 "api/visits?camera=$1"
  call 200 "api/visits/picture?id=$(jq '.visits[0].id' reply)"
  mv reply "$2"
}

@test "a stranger keeps an id through kill -9, is named in one call, and is erased whole" {
  need_visitors
  serve '[history]'
  play one ada1.mp4
  play two ben1.mp4
  [[ $(stat -c %a history history/history.sqlite | xargs) == '700 600' ]]
  save_picture one ada.jpg
  save_picture two ben.jpg
  [[ $(convert ada.jpg -format '%[fx:p{0,0}.b > 2 * p{0,0}.r]' info:) == 1 ]]
  kill -KILL "$watch"
  wait "$watch" || :

  serve '[history]'
  play three ada2.mp4
  shows api/strangers '[.strangers[] | [.id, .count]] == [[1, 2], [2, 1]]'
  call 200 api/visits/name --data stranger=1 --data-urlencode 'name=Ada <b>'
  replied '.added == 2'
  shows api/strangers '[.strangers[].id] == [2]'
  play four ada1.mp4
  shows api/visits '[.visits[].name] == ["Ada <b>", "Ada <b>", null, "Ada <b>"]'
  shows api/people '.people[0].last_visit.camera == "four"'

  call 409 api/visits/name --data stranger=2 --data-urlencode 'name=Ada <b>'
  replied '.error | contains("looks like someone else")'

  is_stored ada.jpg
  call 200 api/people/remove --data-urlencode 'name=Ada <b>'
  shows api/visits '[.visits[].camera] == ["two"]'
  run -1 is_stored ada.jpg
  run -1 grep -r 'Ada <b>' history home.gallery
  shows api/events '.events == []'

  is_stored ben.jpg
  call 200 api/visits/forget --data stranger=2
  run -1 is_stored ben.jpg
  play five ben1.mp4
  replied '.visits[0].stranger == 3'
  shows api/events '.events != []'
  call 200 api/visits/forget --data stranger=3
  shows api/events '.events == []'
  stop_watch
}

@test "\"this is not Ada\" holds for the next visit, and can be taken back" {
  need_visitors
  srcirls-gallery add --create home.gallery Ada "$SRCIRLS_TEST_ORL"/s5/1.pgm
  serve '[history]'
  play one ada2.mp4
  replied '.visits[0].name == "Ada"'
  call 200 api/visits/dismiss --data id=1
  shows api/visits '.visits[0] | .name == null and .status == "unknown"'
  printf '%s\n' '[camera two]' uri=ada2.mp4 >>watch.conf
  kill -HUP "$watch"
  eventually has_events 1 leave two
  run -1 has_events 1 known two

  call 200 api/visits/name --data id=1 --data name=Ada
  shows api/people '.dismissed == [] and (.people[0].faces | length) == 2'
  play three ada2.mp4
  replied '.visits[0].name == "Ada"'
  stop_watch
}

@test "a dismissed face goes to its owner, but not to the one it was dismissed from" {
  need_visitors
  srcirls-gallery add --create home.gallery Ada "$(orl 5 1)"
  serve '[history]'
  play one ben1.mp4
  replied '.visits[0] | .nearest == "Ada" and .taken_for == null'
  play two ada2.mp4
  replied '.visits[0].taken_for == "Ada"'
  call 200 api/visits/dismiss --data id=1
  call 200 api/visits/dismiss --data id=2

  srcirls-gallery add home.gallery Ada "$(orl 5 3)"
  srcirls-gallery add home.gallery Ben "$(orl 6 2)"
  eventually shows api/people '[.people[].faces, .dismissed | length] == [2, 2, 1]'
  play three ben1.mp4
  shows api/visits '[.visits[].name] == ["Ben", null, null]'
  stop_watch
}

@test "enrolling names earlier visits, also after a change of model, but overrules nobody" {
  need_visitors
  need_command sqlite3
  srcirls-gallery add --create --model sface home.gallery Carla "$(orl 11 1)"
  serve '[history]'
  play one ada1.mp4
  play two ben1.mp4
  play three ada2.mp4
  play four ada2.mp4
  call 200 api/visits/name --data id=4 --data name=Twin
  eventually shows api/visits '[.visits[].name] == ["Twin", "Twin", null, "Twin"]'
  stop_watch

  srcirls-gallery remove home.gallery Twin --face "$(jq -r '.visits[0] | "visit-4-\(.began | floor).jpg"' reply)"
  srcirls-gallery reproject home.gallery --model mbf
  srcirls-gallery add home.gallery Ada "$(orl 5 3)"
  serve '[history]'
  eventually is_reviewed
  play five ben1.mp4
  shows api/visits '[.visits[] | .name // .stranger] == [2, "Twin", "Twin", 2, "Twin"]'
  srcirls-gallery add home.gallery Ben "$(orl 6 2)" "$(orl 6 3)"
  eventually shows api/visits '[.visits[].name] == ["Ben", "Twin", "Twin", "Ben", "Twin"]'
  shows api/strangers '.strangers == []'
  stop_watch
}

@test "an order can be undone, but after a kill it stands and has left nothing" {
  need_visitors
  srcirls-gallery add --create home.gallery Adalind "$(orl 5 1)"
  srcirls-gallery add home.gallery Ben "$(orl 6 2)"
  serve '[history]'
  play one ada2.mp4
  save_picture one ada.jpg
  call 409 api/people/merge --data 'name=Adalind&to=Ben&check=true'
  for order in 'people/merge?name=Adalind&to=Ben' 'people/remove?name=Adalind' 'visits/forget?id=1'; do
    call 200 "api/$order" --request POST
    undo=$(jq -r .undo reply)
    shows 'api/visits?person=Adalind' '.visits == []'
    call 200 api/undo --data "undo=$undo"
    call 410 api/undo --data "undo=$undo"
    shows api/people '[.people[] | [.name, .last_visit.id]] == [["Adalind", 1], ["Ben", null]]'
    save_picture one again.jpg
    cmp ada.jpg again.jpg
  done

  call 200 api/people/remove --data name=Adalind
  kill -KILL "$watch"
  wait "$watch" || :
  run -1 is_stored ada.jpg
  run -1 grep -r Adalind history home.gallery
  # Or the camera would play its file again, and make a new visit.
  sed -i '/^\[camera one\]/,$d' watch.conf
  resume
  shows api/visits '.visits == []'
  stop_watch
}

@test "random changes, restarts and kills erase the visits that were ordered erased, and no others" {
  need_command ffmpeg
  use_sketches
  sketch_people faces 24 1 2 3
  python3 -B "$programs/random_changes.py" "${SRCIRLS_TEST_SEED:-19}" 70
}

@test "a full disk stops no camera, and loses no stored visit" {
  need_visitors
  need_command prlimit
  serve '[history]'
  play one ada1.mp4
  prlimit --pid "$watch" --fsize=4096:
  printf '%s\n' '[camera two]' uri=ben1.mp4 >>watch.conf
  kill -HUP "$watch"
  eventually has_events 1 leave two
  eventually shows api/status '.history | .lost == 1 and .trouble and .visits == 1'
  eventually grep 'visits are not being kept' log
  [[ $(grep -c 'visits are not being kept' log) == 1 ]]

  prlimit --pid "$watch" --fsize=unlimited:
  play three ada2.mp4
  shows api/visits '[.visits[].camera] == ["three", "one"]'
  stop_watch
  grep 'visits are being kept again' log
}

@test "without [web], visits are kept all the same, even if the disk is full at the start" {
  need_visitors
  srcirls-gallery add --create home.gallery Ada "$SRCIRLS_TEST_ORL"/s5/1.pgm
  printf '%s\n' '[general]' gallery=home.gallery '[history]' '[camera door]' uri=ada2.mp4 >watch.conf
  run -0 bash -c 'ulimit -f 1 && exec srcirls-watch watch.conf'
  [[ $output == *'"name":"Ada"'* && $output == *'visits are not being kept'* ]]
  srcirls-watch watch.conf
  [[ $(listed --person Ada) == 1 && ! -e web.key ]]
}

@test "the history of every release opens whole" {
  for file in "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/history.sqlite; do
    rm -rf history
    use_pinned "$file"
    diff <(srcirls-watch watch.conf --visits --json) "${file%.sqlite}.jsonl"
    cmp "$file" history/history.sqlite
    resume
    diff <(srcirls-watch watch.conf --visits --json) "${file%.sqlite}.jsonl"
    shows api/people '.missing == []'
    call 200 'api/visits/picture?id=1'
    [[ $(identify -format '%m %w' reply) == 'JPEG 16' ]]
    shows api/strangers '[.strangers[] | [.id, .count]] == [[7, 1]]'
    if [[ $file != */0.2.0/* ]]; then
      call 200 'api/visits/scene?id=1'
      [[ $(identify -format '%m' reply) == JPEG ]]
      call 200 'api/visits/clip?id=1'
      [[ $(ffprobe -v error -count_frames -show_entries stream=nb_read_frames -of csv=p=0 reply) == 20 ]]
    fi
    stop_watch
  done
}

@test "what 0.2.0 stored opens in another folder, and follows changes made before the first start" {
  need_models
  local stored=${SRCIRLS_TEST_DATA-}/release-0.2.0
  [[ -d $stored ]] || lack "needs the data set release-0.2.0"
  cp -rL --no-preserve=mode "$stored"/. .
  serve '[history]' keep-days=0
  diff <(srcirls-watch watch.conf --visits --json) visits.jsonl
  stop_watch

  rm -r history
  cp -rL --no-preserve=mode "$stored"/. .
  srcirls-gallery rename home.gallery s1 Ada
  srcirls-gallery remove home.gallery s2
  resume
  shows api/visits '[.visits[].name] == ["s4", "Ada", null, "s4", "Ada", null]'
  stop_watch
}

@test "filters find both visits of autumn's repeated hour" {
  need_command sqlite3
  use_pinned
  # 02:30 in summer time, and an hour later 02:30 in winter time.
  sqlite3 history/history.sqlite "UPDATE visits SET began = 1000 * (unixepoch('2027-10-30 22:30') + id * 3600)"
  export TZ=CET-1CEST,M3.5.0,M10.5.0/3
  [[ $(listed --since 2027-10-31T02:15 --until 2027-10-31T02:45) == '3 2' ]]
  [[ $(listed --since 2027-10-31T02:15+01:00) == '4 3' ]]
}

@test "--visits filters by person, camera and time" {
  use_pinned
  export TZ=UTC-2
  [[ $(listed) == '4 3 2 1' && $(listed --person p2) == '4 1' && $(listed --camera garden) == '3 2' ]]
  [[ $(listed --person $'Zoe\xcc\x88 李') == 2 && $(listed --person p2 --camera garden) == '' ]]
  [[ $(listed --since 2027-01-03) == '4 3' && $(listed --until 2027-01-02T14:00) == 1 ]]
  [[ $(listed --since 2027-01-02T12:00Z --until 1799000000) == '3 2' ]]
  run -0 srcirls-watch watch.conf --visits
  [[ ${lines[0]} == *Visit*Who && ${lines[2]} =~ 3\ +2027-01-03\ 14:00:00\ +5.0\ +garden\ +\(stranger\ 7\) ]]
  run -2 srcirls-watch watch.conf --visits --since noon
  [[ $output == *"'noon' is not a time"* ]]
  run -2 srcirls-watch watch.conf --person p2
}

@test "visits follow srcirls-gallery's rename, merge and remove, but not a lost gallery" {
  use_pinned
  resume
  srcirls-gallery rename home.gallery p2 Ada
  eventually shows 'api/visits?person=Ada' '.visits | length == 2'
  stop_watch

  srcirls-gallery merge home.gallery Ada p3
  srcirls-gallery remove home.gallery 'Zoë 李'
  resume
  shows api/visits '[.visits[].name] == ["p3", null, "p3"]'
  stop_watch

  need_models
  rm home.gallery
  resume
  shows api/visits '[.visits[] | [.name, .enrolled]] == [["p3", false], [null, null], ["p3", false]]'
  call 200 api/people/remove --data name=p3
  shows api/visits '[.visits[].id] == [3]'
  run -1 grep -r p3 history
  stop_watch
}

@test "no trace of a name stays among 100,000 visits" {
  need_command sqlite3
  need_plain_build "it repeats calls that other tests make"
  use_pinned
  sqlite3 history/history.sqlite <"$programs/many-visits.sql"
  resume
  call 200 api/people/rename --data name=p3 --data to=Quentin
  grep -rq Quentin history
  call 200 api/people/remove --data name=Quentin
  run -1 grep -rc Quentin history
  shows api/status '.history.visits == 100000 - 7143'
  stop_watch
}

@test "a history of a later release is refused, and left alone" {
  need_command sqlite3
  use_pinned
  sqlite3 history/history.sqlite 'PRAGMA user_version = 3'
  cp history/history.sqlite before
  run -1 srcirls-watch watch.conf
  [[ $output == *'history.sqlite: the history has version 3, and needs a later release'* ]]
  cmp before history/history.sqlite
}

@test "metrics, and a reload that changes [web]" {
  need_visitors
  serve '[history]' '[camera say "hi" \o/]' uri=ada1.mp4
  eventually shows api/status '.cameras[0].state == "ended" and .history.visits == 1'
  call 200 metrics
  grep -Fx 'srcirls_camera_online{camera="say \"hi\" \\o/"} 0' reply
  grep -Fx 'srcirls_events_total{event="unknown"} 1' reply
  run -1 grep -vE '^(# (HELP|TYPE) srcirls_.*|srcirls_[a-z_]+(\{.*\})? [0-9.e+-]+)$' reply
  sed -i s/port=0/port=1/ watch.conf
  kill -HUP "$watch"
  eventually grep 'not reloaded: .*needs a restart' log
  call 200 api/status
  stop_watch
}
