# What can befall the history: a second service, a wrong clock, damage, other
# programs and a full disk. None of it needs a model.
# shellcheck disable=SC2154 # the helpers set $url, $key, $watch and $programs

load ../support/helpers
load gallery
load watch
load web

# visit CAMERA: p2 comes by.
visit() {
  need_command ffmpeg
  if [[ ! -e p2.mkv ]]; then
    sketch 2 9 >p2.pgm
    ffmpeg -nostdin -v error -loop 1 -r 10 -i p2.pgm -t 2 -c:v ffv1 p2.mkv
  fi
  grep -q stranger-rate watch.conf || sed -i '/^gallery=/a stranger-rate=0.1' watch.conf
  play "$1" p2.mkv
}

# restart: without the cameras, whose files would be played again.
restart() {
  stop_watch
  sed -i '/^\[camera/,$d' watch.conf
  resume
}

@test "a second service on one history is refused, by the name of the first" {
  use_pinned
  resume
  sed s/home.gallery/other.gallery/ watch.conf >second.conf
  run -1 srcirls-watch second.conf
  [[ $output == *"in use by srcirls-watch $PWD/watch.conf (process $watch)"* && ! -e other.gallery ]]
  srcirls-watch watch.conf --check
  kill -KILL "$watch"
  wait "$watch" || :
  resume
  stop_watch
}

@test "a wrong clock erases nothing, whether it is set at a restart or while running" {
  use_sketches
  set_clock -40d
  serve '[history]'
  visit slow
  for offset in +0 +365d -365d +5d +40d; do
    set_clock "$offset"
    visit "at${offset#+}"
    restart
    set_clock +0
    restart
  done
  shows api/visits '[.visits[].id] | sort == [range(1; 7)]'
  shows api/visits '.visits[0].began - .visits[-1].began > 729 * 86400'
  stop_watch
}

@test "setting the clock does not lengthen a visit" {
  need_command ffmpeg
  use_sketches
  sketch 2 9 >p2.pgm
  ffmpeg -nostdin -v error -loop 1 -r 10 -i p2.pgm -t 300 -s 64x64 -pix_fmt yuv420p -c:v libx264 -preset ultrafast -g 10 p2.mp4
  start_camera p2.mp4 0
  set_clock +0
  serve '[history]' '[camera door]' "uri=rtsp://127.0.0.1:$(<listening)/live"
  eventually shows api/visits '.visits != []'
  set_clock +3d
  stop_watch
  srcirls-watch watch.conf --visits --json | jq -es 'length > 0 and all(.ended > .began and .ended < .began + 3600)'
}

@test "old visits go, also one with a date in the future" {
  need_command sqlite3
  use_pinned
  sed -i s/keep-days=0/keep-days=1.5/ watch.conf
  sqlite3 history/history.sqlite 'UPDATE visits SET began = (unixepoch() - (4 - id) * 86400) * 1000'
  resume
  shows api/visits '[.visits[].id] == [4, 3]'
  sqlite3 -cmd '.timeout 60000' history/history.sqlite 'UPDATE visits SET began = began + 1e10 WHERE id = 4'
  sed -i s/keep-days=1.5/keep-days=0.00002/ watch.conf
  restart
  eventually shows api/visits '.visits == []'
  stop_watch
}

@test "a deleted history is begun anew, and Health and --check say so" {
  use_pinned
  resume
  for lost in history/history.sqlite history; do
    rm -r "$lost"
    visit "after-${#lost}"
    shows api/status '.history | .visits == 1 and (.notice | test("deleted.*--restore"))'
    [[ $(listed | wc -w) == 1 ]]
    run -0 srcirls-watch watch.conf --check
    [[ $output == *'found deleted'* ]]
    call 200 api/history/clear-notice --request POST
    shows api/status '.history.notice == null'
  done
  run -1 srcirls-watch watch.conf
  [[ $output == *'in use by'* ]]
  stop_watch

  rm history/history.sqlite
  run -1 srcirls-watch watch.conf --check
  [[ $output == *'history.sqlite: the history has been deleted'* ]]
  resume
  shows api/status '.history.notice | contains("deleted")'
  stop_watch
}

@test "a damaged history is set aside as it is, and visits are kept again" {
  for damage in 'head -c 5000' 'tr \000-\177 \200-\377'; do
    rm -rf history
    # shellcheck disable=SC2086 # a command with its arguments
    $damage <"$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/history.sqlite" >before
    use_pinned before
    run -1 srcirls-watch watch.conf --check
    [[ $output == *history.sqlite*--restore* ]]
    resume
    visit one
    shows api/status '.history.notice | test("damaged.*damaged-1.sqlite")'
    grep 'found damaged' log
    cmp before history/damaged-1.sqlite
    stop_watch
  done

  sed -i '/^\[camera/,$d' watch.conf
  resume
  seq 10000 >history/history.sqlite
  visit two
  shows api/status '.history | .visits == 1 and (.notice | contains("damaged-2.sqlite"))'
  stop_watch
}

@test "what can be read of a damaged history is rescued" {
  need_command sqlite3
  use_pinned
  sqlite3 history/history.sqlite "
    WITH RECURSIVE numbers (n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM numbers WHERE n < 2000)
    INSERT INTO visits (id, camera, began, ended, status, name) SELECT n, 'door', n, n, 'known', 'p1' FROM numbers"
  resume
  stop_watch
  cp history/history.sqlite whole
  # A page in the middle of the table, and its first one, which has four pictures.
  for place in 20 0; do
    cp whole history/history.sqlite
    read -r page n_rows < <(sqlite3 -separator ' ' whole \
      "SELECT pageno, ncell FROM dbstat WHERE name = 'visits' AND pagetype = 'leaf' ORDER BY path LIMIT 1 OFFSET $place")
    dd if=/dev/zero of=history/history.sqlite bs=1024 seek=$((page - 1)) count=1 conv=notrunc status=none
    run -1 srcirls-watch watch.conf --check
    resume
    status api/visits?limit=1000 --header "Authorization: Bearer $key"
    status "api/visits?limit=1000&until=1.1" --header "Authorization: Bearer $key"
    shows api/status ".history | .visits <= 2000 - $n_rows and .visits > 2000 - 1.2 * $n_rows and .notice"
    shows 'api/visits?person=p1' '.visits[0].id == 2000'
    stop_watch
    srcirls-watch watch.conf --check
    [[ $(sqlite3 history/history.sqlite 'SELECT count(*) FROM pictures') == $((place ? 4 : 0)) ]]
  done
}

# hold STATEMENT: another program runs it in a transaction, until let_go.
hold() {
  need_command sqlite3
  rm -f orders answers
  mkfifo orders
  in_background sh -c 'exec sqlite3 history/history.sqlite <orders >answers'
  exec {holder}>orders
  printf '%s\n' '.timeout 60000' "$1;" 'SELECT count(*) FROM visits;' >&"$holder"
  eventually test -s answers
}

let_go() {
  exec {holder}>&-
}

@test "a program that reads the history holds up nothing but the overwriting" {
  use_pinned
  resume
  hold BEGIN
  call 200 api/people/remove --data-urlencode 'name=Zoë 李'
  call 200 api/visits/forget --data id=3
  visit one
  shows api/status '.history | .visits == 3 and .held_up and .trouble == null'
  grep -r Zoë history
  let_go
  eventually shows api/status '.history.held_up == null'
  run -1 grep -r Zoë history
  stop_watch
}

@test "a visit waits for a program that writes to the history" {
  use_pinned
  resume
  visit one
  hold 'BEGIN IMMEDIATE'
  printf '%s\n' '[camera two]' uri=p2.mkv >>watch.conf
  kill -HUP "$watch"
  eventually grep 'visits are not being kept' log
  let_go
  eventually shows 'api/visits?camera=two' '.visits[0].name == "p2"'
  shows api/status '.history.lost == 0'
  stop_watch
}

@test "on a full disk, Forget frees space" {
  need_command sqlite3
  need_command unshare
  unshare --map-root-user --mount mount -t tmpfs none . || skip "may not mount a small disk"
  use_pinned
  sqlite3 history/history.sqlite "
    WITH RECURSIVE numbers (n) AS (SELECT 5 UNION ALL SELECT n + 1 FROM numbers WHERE n < 104)
    INSERT INTO visits (id, camera, began, ended, status, stranger) SELECT n, 'door', n, n, 'unknown', 8 FROM numbers;
    INSERT INTO pictures (visit, jpeg) SELECT id, randomblob(30000) FROM visits WHERE stranger = 8"
  mv history/history.sqlite .
  in_background unshare --map-root-user --mount sh -c \
    'mount -t tmpfs -o size=10m none history && cp history.sqlite history && exec srcirls-watch watch.conf' >events 2>log
  watch=$!
  await_server
  local disk=/proc/$watch/cwd/history
  # With a clip of 2 MB, which is more than the reserve.
  nsenter --target "$watch" --user --mount --preserve-credentials --wd sqlite3 -cmd '.timeout 60000' history/history.sqlite "
    UPDATE visits SET session = 1, stream_start = 0, stream_end = 0 WHERE id = 5;
    INSERT INTO media VALUES (1, NULL, 1, 0, 9000, 2000000, 0);
    INSERT INTO parts (id, data) SELECT 65536 + id, randomblob(32768) FROM visits LIMIT 61;
    PRAGMA wal_checkpoint(TRUNCATE)"
  shows 'api/visits?id=5' '.visits[0].clip'
  run -1 cp /dev/zero "$disk/filler"
  call 200 api/visits/forget --data stranger=8
  shows api/status '.history.visits == 4'
  head -c 4500000 /dev/zero >"$disk/more"
  stop_watch
}
