#!/usr/bin/env bats
# pipelines/label-on-hosts, with two SSH servers of our own on loopback.

load ../support/helpers
load ../support/label

setup_file() {
  need_models
  need_orl
  need_plain_build "its set-up does not survive an SSH login; label.bats runs the tool under it"
  for command in ffmpeg parallel rsync ssh /usr/sbin/sshd; do need_command $command; done
  cd "$BATS_FILE_TMPDIR" || return
  enrol people/Ada 1
  srcirls-gallery build home.gallery people
  make_video ada.mp4 1
  make_video stranger.mp4 2
  ssh-keygen -q -t ed25519 -N '' -f host-key
  ssh-keygen -q -t ed25519 -N '' -f user-key
  # Run by root, sshd insists on this empty folder.
  ((EUID != 0)) || mkdir -p /run/sshd
}

# Gives the host a home of its own, this test's environment, and a srcirls-label
# that notes its video and then runs the home's `fate`, if there is one.
furnish_host() {
  local home=$PWD/$1
  mkdir -p "$home/bin"
  cat >"$home/login" <<END
$(declare -px | grep -E '^declare -x (PATH|GST_|G_SLICE|XDG_|SRCIRLS_MODEL|[A-Z]+SAN_)')
export HOME=${home@Q} PATH=${home@Q}/bin:\$PATH SESSION=\$PPID
cd && eval "\$SSH_ORIGINAL_COMMAND"
END
  cat >"$home/bin/srcirls-label" <<END
#!/usr/bin/env bash
echo "\${!#}" >>~/videos
$(printf %q "$(command -v srcirls-label)") "\$@" || exit
[[ ! -f ~/fate ]] || source ~/fate
END
  chmod +x "$home/bin/srcirls-label"
}

start_host() {
  local port keys=$BATS_FILE_TMPDIR
  furnish_host "$1"
  port=$(python3 -c 'import socket
with socket.create_server(("127.0.0.1", 0)) as s: print(s.getsockname()[1])')
  cat >"$1/sshd_config" <<END
ListenAddress 127.0.0.1:$port
HostKey "$keys/host-key"
AuthorizedKeysFile "$keys/user-key.pub"
PidFile "$PWD/$1/pid"
AuthenticationMethods publickey
StrictModes no
PermitUserRC no
SetEnv "HOME=$PWD/$1"
ForceCommand exec bash --norc "$PWD/$1/login"
END
  cat >>ssh_config <<END
Host $1
  HostName 127.0.0.1
  Port $port
  IdentityFile "$keys/user-key"
  IdentityAgent none
  UserKnownHostsFile "$PWD/known_hosts"
  BatchMode yes
END
  echo "[127.0.0.1]:$port $(<"$keys/host-key.pub")" >>known_hosts
  /usr/sbin/sshd -f "$PWD/$1/sshd_config" -E "$PWD/$1/log" 3>&-
  timeout 90 sh -c "until [ -s $1/pid ]; do sleep 0.05; done"
}

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  export HOME=$PWD PARALLEL_HOME=$PWD/.parallel PARALLEL_SSH="ssh -F $PWD/ssh_config"
  mkdir -p "$PARALLEL_HOME" 'shelf/2020 trip'
  cp "$BATS_FILE_TMPDIR/home.gallery" .
  for name in 1 2 "2020 trip/it's {} \$HOME; 李"; do
    cp "$BATS_FILE_TMPDIR/ada.mp4" "shelf/$name.mp4"
  done
  for name in 3 4; do ln -s "$BATS_FILE_TMPDIR/stranger.mp4" shelf/$name.mp4; done
  (cd shelf && srcirls-label ../home.gallery . --json) >expected
  start_host north
  start_host south
}

teardown() {
  for pid in "$BATS_TEST_TMPDIR"/{north,south}/pid; do
    [[ ! -f $pid ]] || kill "$(<"$pid")"
  done
}

on_hosts() {
  timeout 120 "$SRCIRLS_TEST_SOURCE/pipelines/label-on-hosts" "$@"
}

@test "when a host dies midway, the other does its videos" {
  # It has sent the results of its second video, but never says it is done.
  cat >south/fate <<'END'
(($(wc -l <~/videos) < 2)) || kill "$(<~/pid)" "$SESSION"
END
  on_hosts home.gallery shelf work 1/north 1/south >merged
  diff expected merged
  [[ ! -f south/pid && $(wc -l <south/videos) == 2 && $(wc -l <north/videos) == 4 ]]
  [[ -z $(find north -name '*.mp4' -o -name '*.gallery') ]]
}

@test "an interrupted run resumes, with new videos and a host that is gone" {
  kill "$(<south/pid)"
  cat >north/fate <<'END'
(($(wc -l <~/videos) < 3)) || { rm ~/fate && kill -- -"$(<~/run)"; }
END
  setsid "$SRCIRLS_TEST_SOURCE/pipelines/label-on-hosts" --shared home.gallery shelf work 1/north 3>&- &
  echo $! >north/run
  wait $! || interrupted=yes
  [[ $interrupted ]]

  cp shelf/1.mp4 shelf/0.mp4
  head -n 1 expected | sed 's/1\.mp4/0.mp4/' >new
  on_hosts --shared home.gallery shelf work 1/north 1/south >merged
  cat expected new | diff - merged
  [[ $(sort north/videos | uniq -d) == "$(sed -n 3p north/videos)" ]]

  run -1 on_hosts --shared home.gallery shelf work north -- --min-face 60
  [[ $output == *'another gallery, archive or options'* ]]
}

@test "a video that has changed is redone, and no other" {
  on_hosts --shared home.gallery shelf work north >merged
  cp -p shelf/1.mp4 before.mp4
  cp "$BATS_FILE_TMPDIR/stranger.mp4" shelf/1.mp4
  touch -r before.mp4 shelf/1.mp4
  ln -sf "$BATS_FILE_TMPDIR/ada.mp4" shelf/4.mp4
  (cd shelf && srcirls-label ../home.gallery . --json) >expected
  run -1 cmp expected merged
  # A video that is missing for now loses nothing.
  mv shelf/2.mp4 north/videos .
  for _ in 1 2; do
    on_hosts --shared home.gallery shelf work north | diff expected -
    [[ $(sort north/videos | paste -sd ' ') == './1.mp4 ./4.mp4' ]]
  done
}

@test "hosts fill one cache from their copies, and a search here decodes nothing" {
  on_hosts home.gallery shelf work north south -- --cache "$PWD/cache" >merged
  cp "$(pictures_of 1 | head -n 1)" Ada.pgm
  without_decoding srcirls-label - shelf --cache cache --like Ada.pgm --json >hits
  [[ $(wc -l <hits) == "$(grep -c '"Ada"' merged)" && -s hits ]]
}

@test "the hosts apply the corrections, and keep no copy of them" {
  rm -r shelf/[234]*
  srcirls-label home.gallery shelf --html who.html >/dev/null
  video=$(grep -oP '"\K[0-9a-f]{32}(?=")' who.html | head -n 1)
  srcirls-label --apply home.gallery - <<<"{\"video\": \"$video\", \"name\": null, \"time\": 0.5, \"x\": 0.27, \"y\": 0.52}"
  [[ $(on_hosts home.gallery shelf work north | story) == 'unknown 0 1' ]]
  [[ -z $(find north -name '*.corrections') ]]
  rm home.gallery.corrections
  run -1 on_hosts home.gallery shelf work north
  [[ $output == *'other corrections'* ]]
}

@test "a broken video is reported, and the rest are merged" {
  rm shelf/[234].mp4
  echo 'not a video' >shelf/broken.mp4
  run -1 --separate-stderr on_hosts home.gallery shelf work north
  diff <(grep -v '/[234]\.mp4' expected) - <<<"$output"
  [[ ${stderr?} == *broken.mp4* ]]
}
