# srcirls-watch --backup and --restore, and the page's download.
# shellcheck disable=SC2154 # the helpers set $url, $key and $watch

load ../support/helpers
load watch
load web

setup_file() {
  need_command sqlite3
  make_face_fixtures
}

# make_site LINE...: a gallery and a history with visits. The lines end watch.conf.
make_site() {
  use_sketches
  install -D -m 600 "$SRCIRLS_TEST_SOURCE/tests/pinned/0.2.0/history.sqlite" history/history.sqlite
  printf '%s\n' '# Our house' '[general]' 'gallery = home.gallery  # all of us' '[web]' port=0 \
    '[history]' keep-days=0 "$@" >watch.conf
}

# visits [CONFIG]
visits() {
  srcirls-watch "${1-watch.conf}" --visits --json | jq -c '[.id, .camera, .name]'
}

unpack() {
  python3 "$BATS_TEST_DIRNAME/read-backup.py" unpack "$@"
}

# Prints each file under the folder with its checksum.
survey() {
  find "$1" -type f ! -name holder -exec cksum {} + | sort
}

# alter SQL: makes bad.backup of good.backup, with a right checksum.
alter() {
  python3 "$BATS_TEST_DIRNAME/read-backup.py" alter good.backup bad.backup "$1"
}

# forge NAME FILE: the same, with that file in it.
forge() {
  local hex
  hex=$(od -An -v -tx1 "$2" | tr -d ' \n')
  alter "REPLACE INTO files VALUES ('$1', length(x'$hex')); REPLACE INTO pieces VALUES ('$1', 0, x'$hex')"
}

@test "a backup of a running service brings every visit to an empty folder" {
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  serve '[history]'
  for camera in one two three; do play $camera "$BATS_FILE_TMPDIR/face.mp4"; done
  visits >before
  [[ $(grep -c Ada before) == 3 ]]
  srcirls-watch watch.conf --backup all.backup
  [[ $(stat -c %a all.backup) == 600 && -z $(find . -name '.?*') ]]
  stop_watch

  srcirls-watch new/place/watch.conf --restore all.backup
  diff before <(visits new/place/watch.conf)
  cmp home.gallery new/place/home.gallery
  cmp watch.conf new/place/watch.conf
  [[ -z $(find new -name '.?*' -o -type f -perm /077) ]]
  cd new/place
  sed -i '/^\[camera/,$d' watch.conf
  resume
  shows 'api/visits?person=Ada' '.visits | length == 3'
  call 200 "api/visits/picture?id=$(jq '.visits[0].id' reply)"
  stop_watch
}

@test "backups made while visits and people change are each whole" {
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  serve '[history]'
  play door "$BATS_FILE_TMPDIR/face.mp4"
  in_background bash -c 'while :; do
    srcirls-gallery rename home.gallery Ada Bea; srcirls-gallery rename home.gallery Bea Ada; done' &>/dev/null
  for n in 1 2 3; do srcirls-watch watch.conf --backup $n.backup; done
  kill $!
  stop_watch
  for n in 1 2 3; do
    srcirls-watch $n/watch.conf --restore $n.backup
    cd $n
    sed -i '/^\[camera/,$d' watch.conf
    resume
    call 200 api/people
    eventually shows "api/visits?person=$(jq -r '.people[].name | select(IN("Ada", "Bea"))' reply)" '.visits | length == 1'
    stop_watch
    cd "$BATS_TEST_TMPDIR"
  done
}

@test "a restore keeps what it replaces, also the visits that a crash left in the log" {
  make_site
  visits >old
  srcirls-watch watch.conf --backup old.backup
  cp watch.conf old.conf
  cp home.gallery old.gallery
  resume
  play door "$BATS_FILE_TMPDIR/face.mp4"
  kill -KILL "$watch"
  wait "$watch" || :
  srcirls-gallery rename home.gallery p1 Dan
  cp watch.conf new.conf
  cp home.gallery new.gallery
  visits >new
  run ! cmp old new

  run -0 srcirls-watch watch.conf --restore old.backup
  [[ $output == *"/home.gallery: restored; the old one is "*/before-restore-*/home.gallery* ]]
  diff old <(visits)
  cmp old.conf watch.conf
  cmp old.gallery home.gallery
  cmp new.conf before-restore-*/watch.conf
  cmp new.gallery before-restore-*/home.gallery
  local kept=(history/before-restore-*)

  # However soon another follows.
  run -0 srcirls-watch watch.conf --restore old.backup
  [[ $output == *'/home.gallery: unchanged'* ]]
  echo "dir=${kept[0]}" >>watch.conf
  diff new <(visits)
}

@test "a restore makes good a deleted history" {
  make_site
  visits >before
  resume
  srcirls-watch watch.conf --backup all.backup
  stop_watch
  rm history/history.sqlite*
  run -1 srcirls-watch watch.conf --check
  run -1 srcirls-watch watch.conf --backup all.backup
  resume
  stop_watch
  srcirls-watch watch.conf --restore all.backup
  run -0 srcirls-watch watch.conf --check
  [[ -z $output && ! -s history/notice ]]
  diff before <(visits)
}

@test "on a new machine, everything goes where that machine keeps it" {
  mkdir -p old/secrets new/etc new/state
  cd old
  echo hunter2 >secrets/door
  cp "$BATS_FILE_TMPDIR/crops.gallery" 'secrets/the #staff'
  make_site '[camera door]' uri=rtsp://jo@127.0.0.1:1/live "password-file=$PWD/secrets/door" \
    'gallery="secrets/the #staff"' '[camera yard]' uri=rtsp://jo:hunter3@127.0.0.1:1/live gallery=./home.gallery
  printf '%s\n' '[notify phone]' url=http://127.0.0.1:1/topic >history/notifications.conf
  visits >../before
  srcirls-watch watch.conf --backup ../all.backup
  cd "$BATS_TEST_TMPDIR"
  mv old gone
  sed "s|/var/lib/srcirls|$PWD/new/state|" "$SRCIRLS_TEST_SOURCE/service/watch.conf" >new/etc/watch.conf
  chmod 640 new/etc/watch.conf
  ((EUID != 0)) || { chown 842:842 new/state && chgrp 842 new/etc/watch.conf; }

  run -0 srcirls-watch new/etc/watch.conf --restore all.backup
  [[ $output != *srcirls-watch:* && ! -e old ]]
  diff before <(visits new/etc/watch.conf)
  run -0 srcirls-watch new/etc/watch.conf --check
  [[ ${lines[0]} == "door: rtsp, with $PWD/new/state/the #staff.gallery" ]]
  [[ ${lines[1]} == "yard: rtsp, with $PWD/new/state/home.gallery" ]]
  cmp {gone,new/state}/history/notifications.conf
  cmp gone/secrets/door new/etc/credentials/door
  grep -x -e "key-file=$PWD/new/state/web.key" -e keep-days=0 -e 'uri=.*hunter3.*' -c new/etc/watch.conf | grep -x 3
  run ! grep port=0 new/etc/watch.conf
  [[ $(stat -c %a:%g new/etc/{watch.conf,credentials/door} | uniq) == 640:$(stat -c %g new/state) ]]
  [[ $(stat -c %u new/state{,/*.gallery,/history,/history/history.sqlite} | uniq | wc -l) == 1 ]]
}

@test "the download has no secret, and restores with those that are still here" {
  need_command openssl
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
    -keyout client.key -out client.crt 2>/dev/null
  cat client.crt client.key >both.pem
  echo hunter2-a >door.password
  local at=127.0.0.1:1
  make_site '# password=hunter2-b' \
    '[camera a] # hunter2-c' "uri=rtsp://jo:hunter2@#d@$at/Streaming/Channels/101" \
    '[camera b]' "uri=rtsp://$at/cam/realmonitor?channel=1&subtype=0" user=jo 'password="hunter2 e"' \
    '[camera front door]' "uri=rtsp://jo@$at/front_door" password-file=door.password \
    '[camera d]' "uri=rtsp://$at/user=jo_password=hunter2_channel=1" \
    '[camera e]' "uri=rtsp://$at/video.cgi?pwd=hunter2" \
    '[camera f]' "uri=rtsp://$at/aBhunter2CdEf" \
    '[camera g]' "uri=rtsp://hunter2@$at/live#hunter2" \
    '[mqtt]' host=127.0.0.1 port=1 linger=0 user=jo password-file=door.password \
    ca-file=client.crt cert-file=both.pem key-file=client.key
  printf '%s\n' '[notify phone]' "url=http://$at/hunter2-f" >history/notifications.conf
  resume
  visits >before
  call 200 api/backup --dump-header head
  mv reply page.backup
  stop_watch
  grep -i '^content-disposition: attachment; filename="srcirls-.*\.backup"' head
  [[ -z $(find . -name '.?*') ]]
  unpack page.backup unpacked
  run -1 grep -r -e hunter2 -e 'PRIVATE KEY' -e "$key" page.backup unpacked
  grep -Fx -e "uri=rtsp://jo:***@$at/Streaming/Channels/101" -e "uri=rtsp://jo@$at/front_door" \
    -e "uri=rtsp://$at/cam/realmonitor?channel=1&subtype=0" -e "uri=rtsp://$at/video.cgi?***" \
    -c unpacked/watch.conf | grep -x 4
  cmp client.crt unpacked/credentials/client.crt

  cp watch.conf whole.conf
  run -0 srcirls-watch watch.conf --restore page.backup
  [[ $output != *'fill in'* ]]
  diff <(grep '^[^#].*=' whole.conf) <(grep '=' watch.conf)

  # A password is not given to another host than it was for.
  sed -i "s|$at/cam/|127.0.0.2:1/cam/|" watch.conf
  run -0 srcirls-watch watch.conf --restore page.backup
  [[ $output == *"fill in the *** of 'password' in [camera b]"* ]]
  run ! grep 'hunter2 e' watch.conf

  run -0 srcirls-watch new/watch.conf --restore page.backup
  [[ $output == *"'uri' in [camera a]"*"'key-file' in [mqtt]"*'mend this before you start'* ]]
  sed -i '/^cert-file\|^key-file/d' new/watch.conf
  diff before <(visits new/watch.conf)
}

@test "a running service is not restored over, with a history or without" {
  make_site
  srcirls-watch watch.conf --backup all.backup
  cp watch.conf other.conf
  resume
  run -1 srcirls-watch watch.conf --restore all.backup
  [[ $output == *'watch.conf: srcirls-watch is running on it'* ]]
  run -1 srcirls-watch other.conf --restore all.backup
  [[ $output == *'this history is in use by'* ]]
  stop_watch

  serve
  sed -i 's/^port/port /' watch.conf
  run -1 srcirls-watch "$PWD/./watch.conf" --restore all.backup
  [[ $output == *'is running on it'* && -z $(find . -name 'before-restore*') ]]
  stop_watch
  srcirls-watch watch.conf --restore all.backup
}

@test "a damaged backup is refused, and changes nothing" {
  mkdir site
  cd site
  make_site
  srcirls-watch watch.conf --backup ../good.backup
  cd "$BATS_TEST_TMPDIR"
  survey site >before
  local size
  size=$(stat -c %s good.backup)
  for length in 0 50 4096 $((size / 2)) $((size - 1)); do
    head -c $length good.backup >bad.backup
    run -1 srcirls-watch site/watch.conf --restore bad.backup
    [[ $output == *'bad.backup: '@(the backup is damaged|it is not a backup)* ]]
  done
  for sql in "DELETE FROM pieces WHERE name LIKE '%.gallery'" \
    'UPDATE files SET size = size + 1' 'UPDATE pieces SET start = 1' 'DROP TABLE files'; do
    alter "$sql"
    run -1 srcirls-watch site/watch.conf --restore bad.backup
    [[ $output == *'bad.backup: the backup is damaged'* ]]
  done
  alter 'PRAGMA user_version = 2'
  run -1 srcirls-watch site/watch.conf --restore bad.backup
  [[ $output == *'needs a later release'* ]]
  run -1 srcirls-watch site/watch.conf --restore site/history/history.sqlite
  [[ $output == *'not a backup'* ]]

  RANDOM=1
  for _ in {1..12}; do
    cp good.backup bad.backup
    printf 'damage' | dd of=bad.backup bs=1 seek=$(((RANDOM << 15 | RANDOM) % size)) conv=notrunc status=none
    run -1 srcirls-watch site/watch.conf --restore bad.backup
  done
  diff before <(survey site)
}

@test "a mutated backup with a right checksum is restored in its folder, or refused whole" {
  make_site
  printf '%s\n' '[camera door]' uri=rtsp://127.0.0.1:1/live user=viewer 'password=***' >history/cameras.conf
  srcirls-watch watch.conf --backup good.backup
  mkdir mutated sites
  python3 "$BATS_TEST_DIRNAME/read-backup.py" mutate good.backup mutated 40
  local number refused=0
  for number in {0..39}; do
    run srcirls-watch "sites/$number/site/watch.conf" --restore "mutated/$number.backup"
    echo "$number: $status: $output"
    [[ $status == [01] && $output != *CRITICAL* && $output != *Sanitizer* ]]
    ((status == 0)) || [[ -n $output && -z $(find sites -path "sites/$number/*" -type f ! -name holder) ]]
    refused=$((refused + status))
  done
  ((refused >= 10 && refused < 40))
  [[ -z $(find sites -type f ! -path 'sites/*/site/*') ]]
}

@test "no path in a backup is written to" {
  mkdir site outside
  cd site
  make_site
  srcirls-watch watch.conf --backup ../good.backup
  cd "$BATS_TEST_TMPDIR"
  for name in ../outside/a.gallery "$PWD/outside/a.gallery" credentials/../../outside/a .profile credentials/.a; do
    forge "$name" site/watch.conf
    run -1 srcirls-watch new/watch.conf --restore bad.backup
    [[ $output == *'a name that is not allowed'* ]]
  done
  for line in gallery=../outside/home.gallery gallery=watch.conf password-file=home.gallery password-file=../outside/a; do
    printf '%s\n' '[camera door]' "$line" >forged
    forge watch.conf forged
    run -1 srcirls-watch new/watch.conf --restore bad.backup
    [[ $output == *"does not hold the '${line%=*}'"* ]]
  done
  [[ ! -e new ]]

  printf '%s\n' '[general]' gallery=home.gallery '[web]' "key-file=$PWD/outside/key" '[history]' dir=../outside >forged
  forge watch.conf forged
  srcirls-watch new/watch.conf --restore bad.backup
  [[ -s new/history/history.sqlite && -z $(ls -A outside) ]]
  run ! grep outside new/watch.conf

  # Nor is anything put in place of a gallery or a history that is none.
  for name in home.gallery history/history.sqlite; do
    forge $name forged
    run -1 srcirls-watch site/watch.conf --restore bad.backup
    [[ $output == *'cannot be used'* && -z $(find site -name 'before-restore*' -o -name '.?*') ]]
  done
}

@test "a backup replaces only a backup, and only with a whole one" {
  make_site
  for file in home.gallery watch.conf history/history.sqlite; do
    run -1 srcirls-watch watch.conf --backup $file
    [[ $output == *"$file: it exists and is not a backup"* ]]
  done
  for _ in 1 2; do srcirls-watch watch.conf --backup all.backup; done
  cp all.backup good.backup
  run -1 prlimit --fsize=$(($(stat -c %s all.backup) - 5000)) srcirls-watch watch.conf --backup all.backup
  [[ $output == *'all.backup: cannot write it'* ]]
  truncate -s 3000 history/history.sqlite
  run -1 srcirls-watch watch.conf --backup all.backup
  [[ $output == *history.sqlite* ]]
  rm -r history
  truncate -s -100 home.gallery
  run -1 srcirls-watch watch.conf --backup all.backup
  [[ $output == *home.gallery* && -z $(find . -name '.?*') ]]
  cmp all.backup good.backup
  run -2 srcirls-watch watch.conf --backup a --restore b
  run -2 srcirls-watch watch.conf --backup a --check
}

@test "a restore that runs out of room changes nothing" {
  make_site
  srcirls-watch watch.conf --backup all.backup
  srcirls-gallery rename home.gallery p1 Dan
  cksum home.gallery watch.conf history/history.sqlite >before
  run -1 prlimit --fsize=10000 srcirls-watch watch.conf --restore all.backup
  diff before <(cksum home.gallery watch.conf history/history.sqlite)
  [[ $output == *'cannot write it'* && -z $(find . -name 'before-restore*' -o -name '.?*') ]]
}

@test "a history of many pieces is read by the manual's words alone" {
  make_site
  sqlite3 history/history.sqlite 'UPDATE pictures SET jpeg = randomblob(1500000)'
  srcirls-watch watch.conf --backup all.backup
  unpack all.backup unpacked
  srcirls-watch new/watch.conf --restore all.backup
  for folder in unpacked new; do
    cmp <(sqlite3 history/history.sqlite .dump | sort) <(sqlite3 $folder/history/history.sqlite .dump | sort)
    cmp home.gallery $folder/home.gallery
  done
}

@test "the backup of every release is restored whole" {
  for file in "$SRCIRLS_TEST_SOURCE"/tests/pinned/*/home.backup; do
    cd "$(mktemp -d -p "$BATS_TEST_TMPDIR")"
    srcirls-watch watch.conf --restore "$file"
    diff <(srcirls-watch watch.conf --visits --json) "${file%/*}/history.jsonl"
    [[ $(srcirls-gallery verify home.gallery) == *'8 people, 33 faces' && $(cat credentials/*) == 'made up' ]]
    resume
    shows api/cameras '[.cameras[] | [.name, .origin, .paused]] | sort == [["door", "file", false], ["garden", "page", true]]'
    shows api/status '[.notifications[] | [.name, .people]] == [["phone", ["p2"]]]'
    shows api/people '.missing == []'
    call 200 'api/visits/clip?id=1'
    stop_watch
  done
}
