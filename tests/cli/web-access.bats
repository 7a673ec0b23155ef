# Who gets into the server of srcirls-watch, and its limits.
# shellcheck disable=SC2154 # the helpers set $url, $key, $watch and $programs

load ../support/helpers
load watch
load web
load web-settings

@test "it listens on loopback, with a key for its owner alone that is in no log" {
  use_sketches
  GST_DEBUG='srcirls*:9' serve
  [[ $url == http://127.0.0.1:* && $(stat -c %a web.key) == 600 && ${#key} -ge 32 ]]
  [[ $(status "api/status?api_key=$key") == 200 && $(status "$key") == 401 ]]
  call 404 "$key"
  stop_watch
  grep -q 'api/status: 200' log
  run -1 grep -F "$key" log events

  local first=$key
  resume
  [[ $key == "$first" ]]
  stop_watch
}

@test "every path but the health check needs the key" {
  use_sketches
  serve '[history]'
  [[ $(status health) == 200 ]]
  replied '. == {success: true}'
  mapfile -t paths < <(sed -n 's|^  { "/\([^"]*\)",.*|\1|p' "$SRCIRLS_TEST_SOURCE/service/web/router.c")
  ((${#paths[@]} > 20))
  for path in "${paths[@]}" app.js index.html nothing health/x; do
    [[ $path != health ]] || continue
    [[ $(status "$path") == 401 && $(status "$path" --data name=p1 --data api_key=) == 401 ]]
    run -1 grep p1 reply
    [[ -z $path || $path == *.* || $path == nothing || $path == health/x || $path == log* ]] ||
      grep -qF "/${path#v1/vision/face/}\`" "$SRCIRLS_TEST_SOURCE/docs/web-api.md"
  done
  [[ $(status v1/vision/face/list --data api_key=wrong) == 401 ]]
  replied '. == {success: false, error: "Incorrect api key"}'
  [[ $(status v1/vision/face/list --data "api_key=$key") == 200 ]]
  [[ $(status v1/vision/face/list --form "api_key=$key") == 200 ]]
  replied '.faces | length == 8'
  call 405 api/people/remove
  call 404 ../web.key --path-as-is
  stop_watch
}

@test "a key file may come from any editor, but not be empty" {
  use_sketches
  printf '\xef\xbb\xbf my key \r\n' >web.key
  serve
  key='my key' call 200 api/status
  stop_watch
  echo >web.key
  run -1 srcirls-watch watch.conf
  [[ $output == *'web.key: a key is one line'* ]]
}

@test "a login outlasts a restart, but not a logout or a new key" {
  use_sketches
  printf '%s\n' '[general]' gallery=home.gallery '[web]' "port=$(free_port)" >watch.conf
  resume
  [[ $(status login --data "api_key=$key" --cookie-jar jar --dump-header head) == 303 ]]
  grep -i '^set-cookie: .*HttpOnly; SameSite=Strict' head
  grep -i '^location: \./' head
  run -1 grep -F "$key" head
  status login --data "api_key=$key" --cookie-jar other
  stop_watch

  resume
  [[ $(status api/status --cookie jar) == 200 ]]
  [[ $(status logout --cookie jar --data '' --header 'X-Requested-With: test') == 200 ]]
  [[ $(status api/status --cookie jar) == 401 && $(status api/status --cookie other) == 200 ]]
  kill -KILL "$watch"
  wait "$watch" || :

  resume
  [[ $(status api/status --cookie jar) == 401 && $(status api/status --cookie other) == 200 ]]
  stop_watch

  rm web.key
  resume
  [[ $(status api/status --cookie other) == 401 ]]
  stop_watch
}

@test "where logins cannot be saved, they end at a restart" {
  use_sketches
  touch web.key.logins
  printf '%s\n' '[general]' gallery=home.gallery '[web]' "port=$(free_port)" >watch.conf
  resume
  for jar in jar other; do status login --data "api_key=$key" --cookie-jar $jar; done
  eventually grep 'logins will end at the next restart' log
  [[ $(status logout --cookie jar --data '' --header 'X-Requested-With: test') == 200 ]]
  [[ $(status api/status --cookie jar) == 401 && $(status api/status --cookie other) == 200 ]]
  stop_watch
  resume
  [[ $(status api/status --cookie jar) == 401 && $(status api/status --cookie other) == 401 ]]
  stop_watch
}

@test "other programs' cookies do not hide a login" {
  use_sketches
  serve
  status login --data "api_key=$key" --cookie-jar jar
  ours=$(awk '/srcirls-/ { print $6 "=" $7 }' jar)
  for other in 'list=a,b' 'json={"a": 1, "b": "c"}' 'quote="open' 'two words' 'a=\b' "${ours%=*}=stale"; do
    [[ $(status api/status --header "Cookie: $other; $ours; $other") == 200 ]]
    [[ $(status api/status --header "Cookie: $other; x$ours") == 401 ]]
  done
  stop_watch
}

# reload COUNT: waits for the answer to the SIGHUP with that number.
reload() {
  kill -HUP "$watch"
  eventually awk "/reloaded/ { n++ } END { exit n < $1 }" log
}

@test "SIGHUP takes up a new key, and keeps the old one over a faulty file" {
  use_sketches
  serve
  status login --data "api_key=$key" --cookie-jar jar
  reload 1
  [[ $(status api/status --cookie jar) == 200 ]]
  : >web.key
  reload 2
  grep 'not reloaded: .*web.key' log
  call 200 api/status

  key=second call 401 api/status
  echo second >web.key
  reload 3
  key=second call 200 api/status
  call 401 api/status
  [[ $(status api/status --cookie jar) == 401 ]]
  rm web.key
  reload 4
  key=$(<web.key) call 200 api/status
  key=second call 401 api/status
  stop_watch
}

@test "what a browser sends for another site's page is refused" {
  use_sketches
  serve
  status login --data "api_key=$key" --cookie-jar jar
  [[ $(status api/people/remove --cookie jar --data name=p1) == 401 ]]
  [[ $(status api/people --cookie jar --header 'Sec-Fetch-Site: same-site') == 403 ]]
  [[ $(status api/people --cookie jar --dump-header head --header 'Origin: http://localhost') == 200 ]]
  replied '.people | length == 8'
  run -1 grep -i '^access-control' head
  grep -i "^content-security-policy: default-src 'none'" head
  stop_watch
}

@test "guessing is slowed, but not those who are logged in" {
  use_sketches
  echo 'a weak key' >web.key
  serve
  status login --data "api_key=$key" --cookie-jar jar
  local began=$SECONDS
  curl --silent --noproxy '*' --parallel --parallel-immediate --output 'guess#1' \
    --write-out '%{http_code}\n' "${url}api/status?api_key=guess[1-60]" >statuses 2>/dev/null
  (($(grep -c 401 statuses) <= 12 + SECONDS - began))
  (($(grep -c '401\|429' statuses) == 60))
  [[ $(status api/status --cookie jar) == 200 ]]
  eventually call 200 api/status
  stop_watch
}

# fetch_all URL: asks for all that curl makes of it at once, and prints the statuses.
fetch_all() {
  curl --silent --noproxy '*' --parallel --parallel-immediate --output 'fetched#1-#2' \
    --write-out '%{http_code}\n' "$1" 2>/dev/null
}

@test "a key that the user chose cannot be told from the guesses around it" {
  use_sketches
  echo guess77 >web.key
  serve
  fetch_all "${url}api/status?api_key=wrong[1-10]&n=[1-1]"
  # Five clients keep every turn taken, so even the right key is sometimes refused.
  for client in {1..5}; do
    in_background curl --silent --noproxy '*' "${url}api/status?api_key=$client-[1-9999]" >/dev/null
  done
  eventually call 429 api/status
  stop_watch
}

@test "stale keys and cookies from one address do not hold up the right key" {
  use_sketches
  echo 'a weak key' >web.key
  serve
  fetch_all "${url}api/status?n=[1-30]&api_key=stale[1-5]" >statuses
  for n in {1..20}; do
    status api/status --header "Cookie: srcirls-$(tr -d / <<<"${url##*:}")=9999999999.$n" >>statuses
    echo >>statuses
  done
  [[ $(grep -c 401 statuses) == 170 ]]
  call 200 api/status
  stop_watch
}

@test "the key that the service made is never held up" {
  use_sketches
  serve
  for client in {1..5}; do
    in_background curl --silent --noproxy '*' --no-buffer "${url}api/status?api_key=$client-[1-9999]" >>guessed
  done
  eventually grep 'too many wrong keys' guessed
  [[ $(fetch_all "${url}api/status?n=[1-40]&api_key={$key}" | grep -c 200) == 40 ]]
  stop_watch
}

@test "forms as .NET and other clients write them" {
  use_sketches
  serve
  # post TYPE BODY, in which KEY stands for the key.
  post() {
    printf %b "${2//KEY/$key}" >body
    status "${3-v1/vision/face/list}" --header "Content-Type: $1" --data-binary @body
  }
  local dotnet='Content-Type: text/plain; charset=utf-8\r\nContent-Disposition: form-data; name=api_key\r\n\r\nKEY'
  local usual='content-disposition: form-data; name="api_key"\r\n\r\nKEY'
  for part in "$dotnet" "$usual"; do
    for type in 'boundary="a-1"' 'boundary=a-1; charset=UTF-8' 'charset=utf-8;BOUNDARY=a-1'; do
      [[ $(post "multipart/form-data; $type" "--a-1\r\n$part\r\n--a-1--\r\n") == 200 ]]
    done
  done
  [[ $(post 'multipart/form-data; boundary=--=_a/1' "preamble\r\n----=_a/1\r\n$usual\r\n----=_a/1--") == 200 ]]
  [[ $(post 'application/x-www-form-urlencoded; charset=UTF-8' 'flag&rate=5%&api_key=KEY\n') == 200 ]]
  [[ $(post 'multipart/form-data; boundary=a' "--a\r\n$usual\r\n--a") == 400 ]]

  # The picture is found under its unquoted name, and arrives whole.
  local file='Content-Disposition: form-data; name=image; filename=a.pgm; filename*=utf-8'\'\''Zo%C3%AB.pgm\r\n\r\n'
  [[ $(post 'multipart/form-data; boundary="a"' \
    "--a\r\n$dotnet\r\n--a\r\n${file}P5 96 96 255\n$(printf '\\r\\n\\x00--b%.0s' {1..1536})\r\n--a--\r\n" \
    v1/vision/face/recognize) == 200 ]]
  stop_watch
}

@test "a form that is cut or changed anywhere gets an answer" {
  use_sketches
  serve
  python3 "$BATS_TEST_DIRNAME/broken-forms.py" "${url}v1/vision/face/list" "$key"
  stop_watch
}

@test "requests that are too large or broken are refused" {
  use_sketches
  serve
  head -c 34000000 /dev/zero >large
  call 413 v1/vision/face --form image=@large
  replied '.error == "a request has 32 MiB at most"'
  run ! curl --silent --fail --noproxy '*' --header 'Transfer-Encoding: chunked' --form image=@large "${url}v1/vision/face"
  call 413 v1/vision/face/list --data "$(printf 'f%d=1&' {1..300})"
  call 400 v1/vision/face --header 'Content-Type: multipart/form-data; boundary=x' --data-binary $'--x\r\nbroken'
  printf 'P5 9000 9000 255\n' >huge.pgm
  call 400 v1/vision/face/recognize --form image=@huge.pgm
  replied '.error | contains("limit")'
  call 400 api/people/remove --data name=p1%00x
  call 400 api/people/rename --data name=p1 --data to=%ff
  shows api/people '.people | length == 8'
  stop_watch
}

@test "an address in a request is never opened" {
  use_sketches
  serve
  call 400 v1/vision/face/recognize --data-urlencode "image=${url}health"
  echo "${url}health" >address
  call 422 api/people/add --form name=Ada --form "picture=@address;filename=${url}health"
  call 200 metrics
  grep -Fx 'srcirls_http_replies_total{status="2xx"} 0' reply
  stop_watch
}

@test "slow clients hold up nobody, and do not delay the end" {
  use_sketches
  serve
  in_background python3 "$programs/slow_clients.py" "$url" 300 >connected
  eventually test -s connected
  call 200 api/status --max-time 15
  stop_watch
}

# certify NAME: makes NAME.key and NAME.crt.
certify() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" \
    -addext subjectAltName=IP:127.0.0.1 -keyout "$1.key" -out "$1.crt" 2>/dev/null
}

@test "SIGHUP takes up a new certificate, but not half of one" {
  need_command openssl
  use_sketches
  certify old
  certify new
  cp old.crt tls.crt
  cp old.key tls.key
  serve tls-cert-file=tls.crt tls-key-file=tls.key
  cp new.crt tls.crt
  reload 1
  grep 'not reloaded: .*tls.crt' log
  call 200 api/status --cacert old.crt
  cp new.key tls.key
  reload 2
  for _ in {1..5}; do call 200 api/status --cacert new.crt; done
  run ! call 200 api/status --cacert old.crt
  stop_watch
}

@test "TLS" {
  need_command openssl
  use_sketches
  certify tls
  serve tls-cert-file=tls.crt tls-key-file=tls.key
  [[ $url == https://* ]]
  call 303 login --data '' --cacert tls.crt --dump-header head
  grep -i '^set-cookie: .*; Secure' head
  stop_watch

  echo nonsense >tls.key
  run -1 srcirls-watch watch.conf
  [[ $output == *'tls.key: they are not a certificate and its'* ]]
  sed -i /tls-key-file/d watch.conf
  run -1 srcirls-watch --check watch.conf
  [[ $output == *'give both tls-cert-file and tls-key-file'* ]]
}

@test "a port that is taken is reported, and --check makes nothing" {
  use_sketches
  serve
  mkdir other
  touch other/clip.mp4
  printf '%s\n' '[general]' gallery=new.gallery '[history]' '[camera door]' uri=clip.mp4 \
    '[web]' "port=$(tr -d / <<<"${url##*:}")" >other/watch.conf
  run -0 srcirls-watch --check other/watch.conf
  [[ $output == *'new.gallery will be made' && $(ls other) == $'clip.mp4\nwatch.conf' ]]
  run -1 srcirls-watch other/watch.conf
  [[ $output == *'already in use'* && ! -e other/new.gallery && ! -e other/web.key ]]
  stop_watch
}

# Sets $invitation to the path and query of the address that the first start prints.
await_invitation() {
  eventually grep 'login=' log
  invitation=$(grep -o '?login=.*' log)
}

@test "the first start prints an address that logs the owner in once" {
  echo damaged >home.gallery
  printf '%s\n' '[general]' gallery=home.gallery '[web]' port=0 >watch.conf
  run -1 srcirls-watch watch.conf
  use_sketches
  serve
  await_invitation
  grep -F "$url$invitation" log
  [[ $(status "api/status$invitation") == 401 && $(status "${invitation}0") == 401 ]]
  [[ $(status "$invitation" --cookie-jar jar) == 200 && $(status "$invitation") == 401 ]]
  [[ $(status api/status --cookie jar) == 200 ]]
  replied '.view_only == false'
  stop_watch
  resume
  stop_watch
  run ! grep login= log
}

@test "that address expires" {
  use_sketches
  set_clock +0
  serve
  await_invitation
  set_clock +11m
  [[ $(status "$invitation") == 401 ]]
  grep -q 'has expired' reply
  stop_watch
}

@test "the view-only key reads, changes nothing, and can be withdrawn" {
  use_pinned
  resume
  call 200 api/view-key/new -X POST
  local view_key path paths
  view_key=$(jq -r .key reply)
  [[ $(stat -c %a web.key.view) == 600 ]]
  [[ $(status login -d "api_key=$view_key" --cookie-jar jar) == 303 ]]
  local cookie
  cookie="$(awk '/srcirls/ { print $7 }' jar)"
  stop_watch
  resume
  local as_viewer=(--cookie "srcirls-$(cut -d : -f 3 <<<"${url%/}")=$cookie" --header 'X-Requested-With: x')
  key=$view_key shows api/visits '.visits | length == 4'
  [[ $(status '?api_key=anything' "${as_viewer[@]}") == 200 && $(status api/status "${as_viewer[@]}") == 200 ]]
  replied .view_only
  run ! grep "$view_key" reply log

  mapfile -t paths < <(grep -oP '"/\K(api|v1)[^"]*(?=", POST)' "$SRCIRLS_TEST_SOURCE/service/web/router.c")
  ((${#paths[@]} > 15))
  for path in "${paths[@]}"; do
    [[ $(status "$path" -d "api_key=$view_key") == 403 && $(status "$path" -X POST "${as_viewer[@]}") == 403 ]]
  done
  key=$view_key call 403 api/backup

  call 200 api/view-key/new -X POST
  view_key=$(jq -r .key reply)
  [[ $(status api/status "${as_viewer[@]}") == 401 ]]
  call 200 api/view-key/remove -X POST
  key=$view_key call 401 api/status
  echo 'our own words' >web.key.view
  kill -HUP "$watch"
  key='our own words' eventually shows api/status .view_only
  stop_watch
}

@test "on a phone, the owner comes in by that address, and makes a key for the household" {
  need_browser
  use_sketches
  serve
  await_invitation
  browse_settings household "$url$invitation"
  stop_watch
}

@test "the named origin may frame the page, and no other" {
  use_sketches
  local origin port
  for origin in '*' 'https://*.example.org' 'http://a.example.org/path' "http://a; script-src *"; do
    printf '%s\n' '[general]' gallery=home.gallery '[web]' "frame-origin=$origin" >watch.conf
    run -1 srcirls-watch watch.conf --check
    [[ $output == *'frame-origin takes'* ]]
  done
  need_browser
  port=$(free_port)
  serve "frame-origin=https://home.example.org http://localhost:$port/"
  browse_settings framed "$port"
  stop_watch
}

@test "behind nginx, as the manual has it, a login holds and a large upload arrives" {
  [[ -x /usr/sbin/nginx ]] || skip "needs the package nginx"
  use_sketches
  serve
  local port
  port=$(free_port)
  cat >nginx.conf <<END
daemon off; master_process off; user $(id -un) $(id -gn); pid nginx.pid; events {}
http {
  access_log off;
  $(printf '%s_temp_path temp; ' client_body proxy fastcgi uwsgi scgi)
  server {
    listen 127.0.0.1:$port;
    $(sed -n "/^location/,/^}/{s|http://127.0.0.1:8420/|$url|;p}" "$SRCIRLS_TEST_SOURCE/docs/web.md")
  }
}
END
  in_background /usr/sbin/nginx -p "$PWD" -c nginx.conf -e stderr
  url=http://127.0.0.1:$port/srcirls/
  eventually call 200 health
  [[ $(status login -d "api_key=$key" --cookie-jar jar) == 303 && $(status api/status --cookie jar) == 200 ]]
  head -c 20M /dev/zero >large
  call 200 v1/vision/face/list -F image=@large
  stop_watch
}
