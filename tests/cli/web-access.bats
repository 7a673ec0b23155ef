# Who gets into the server of srcirls-watch, and its limits.
# shellcheck disable=SC2154 # the helpers set $url, $key, $watch and $programs

load ../support/helpers
load watch
load web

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
  stop_watch

  rm web.key
  resume
  [[ $(status api/status --cookie other) == 401 ]]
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

@test "TLS" {
  need_command openssl
  use_sketches
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test \
    -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt 2>/dev/null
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
  [[ $output == *'new.gallery will be made' ]]
  run -1 srcirls-watch other/watch.conf
  [[ $output == *'already in use'* && $(ls other) == $'clip.mp4\nwatch.conf' ]]
  stop_watch
}
