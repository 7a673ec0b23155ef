# [notify NAME], and the same from the page, against a receiver on loopback.
# shellcheck disable=SC2154,SC2016 # the helpers set variables; jq has its own

load ../support/helpers
load watch
load web
load web-settings

setup_file() {
  export no_proxy='*'
  make_face_fixtures
  # Ada, a black picture that ends her track, and Ada again.
  ffmpeg -nostdin -v error -stream_loop 2 -i face.mp4 -vf 'drawbox=t=fill:c=black:enable=between(t\,1\,4.5)' \
    -c:v libx264 -preset ultrafast twice.mp4
}

# start_receiver [CERTIFICATE KEY]: sets $hook to its address.
start_receiver() {
  in_background python3 "$SRCIRLS_TEST_SOURCE/tests/support/mock-receiver.py" "$@" >receiving
  eventually test -s receiving
  hook=http${1+s}://127.0.0.1:$(<receiving)
}

# posted PATH FILTER [JQ OPTION]...: whether the filter is true of the posts to that path.
posted() {
  jq --exit-status --slurp --arg path "/$1" "${@:3}" "map(select(.path == \$path)) | $2" posts >/dev/null ||
    { cut -c-400 posts && return 1; }
}

# camera NAME [VIDEO]: the lines of its group.
camera() {
  printf '%s\n' "[camera $1]" "uri=$BATS_FILE_TMPDIR/${2-face.mp4}"
}

# serve_crops LINE...
serve_crops() {
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  serve "$@"
}

# visit CAMERA: Ada comes to a new camera of the running service.
visit() {
  camera "$1" >>watch.conf
  kill -HUP "$watch"
  eventually has_events 1 leave "$1"
}

@test "a webhook gets the event as printed, by its filters and its cooldown" {
  start_receiver
  configure "$(camera door twice.mp4)" "$(camera 'yard, north')" \
    '[notify all]' "url=$hook/all" \
    '[notify eager]' "url=$hook/eager" cooldown=0 cameras=door \
    '[notify yard]' "url=$hook/yard" $'cameras=attic, Yard\\,\xc2\xa0north' 'people=Ben, ADA' token=t0ken pictures=true \
    '[notify ben]' "url=$hook/ben" people=Ben \
    '[notify others]' "url=$hook/others" when=stranger,unidentified cameras='yard\, north'
  srcirls-watch watch.conf >events
  has_events 2 known
  posted all 'map(.text | fromjson | select(.name) | .camera) | sort == ["door", "yard, north"]'
  posted all 'all(.headers | .["Content-Type"] == "application/json" and .Authorization == null)'
  posted eager 'map(.text | fromjson | select(.name)) == ($events | map(select(.event == "known" and .camera == "door")))' \
    --slurpfile events events
  posted yard 'length == 1 and .[0].headers.Authorization == "Bearer t0ken" and
    (.[0].text | fromjson | .camera == "yard, north" and (.picture | startswith("/9j/")))'
  posted ben 'all(.text | fromjson | .name == null)'
  posted others 'length == 0'
  [[ $(grep -c picture posts) == 1 ]]
}

@test "ntfy gets a sentence, in which names stay text, over TLS" {
  need_command openssl
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=ntfy \
    -addext subjectAltName=IP:127.0.0.1 -keyout tls.key -out tls.crt 2>/dev/null
  start_receiver tls.crt tls.key
  local name='Zoë "李" =?UTF-8?B?QQ==?= %s \n'
  cp "$BATS_FILE_TMPDIR/crops.gallery" home.gallery
  srcirls-gallery rename home.gallery Ada "$name"
  configure "$(camera 'Tür: 1')" gallery=home.gallery \
    '[notify text]' "url=$hook/text" format=ntfy ca-file=tls.crt \
    '[notify face]' "url=$hook/face" format=ntfy ca-file=tls.crt pictures=true \
    '[notify wary]' "url=$hook/wary-topic" format=ntfy
  srcirls-watch watch.conf >events 2>log
  posted text 'length == 1 and (.[0] | .ascii and .headers.Title == "Tür: 1" and .text == $said)' --arg said "$name is at Tür: 1."
  posted face 'length == 1 and (.[0] | .ascii and .headers.Message == ($said | split("\\") | join("\\\u2060")) and (.base64 | startswith("/9j/")))' \
    --arg said "$name is at Tür: 1."
  posted wary-topic 'length == 0'
  grep 'cannot notify wary: .*certificate' log
  run ! grep wary-topic log
}

@test "a masked visitor is unidentified, and a stranger is a stranger" {
  need_models
  start_receiver
  mkdir -p photos/Ada
  for shot in 1 2 3; do convert "$SRCIRLS_TEST_ORL/s5/$shot.pgm" -bordercolor gray30 -border 30 "photos/Ada/$shot.jpg"; done
  srcirls-gallery build home.gallery photos
  film_visit stranger.mp4 11 1
  convert "$SRCIRLS_TEST_ORL/s11/1.pgm" -fill gray85 -draw 'roundrectangle 10,62 82,108 14,14' masked.png
  ffmpeg -nostdin -v error -f lavfi -i color=0x3050b0:s=320x240:r=5 -loop 1 -r 5 -i masked.png \
    -filter_complex '[0][1]overlay=90+40*sin(t/2):60' -t 7 -pix_fmt yuv420p -c:v libx264 -preset ultrafast -qp 12 masked.mp4
  printf '%s\n' '[general]' gallery=home.gallery '[camera door]' uri=masked.mp4 '[camera yard]' uri=stranger.mp4 \
    '[notify phone]' "url=$hook/phone" format=ntfy '[notify hook]' "url=$hook/hook" when=unidentified pictures=true >watch.conf
  srcirls-watch watch.conf >events
  cat events
  tracks_are_whole
  posted hook 'map(.text | fromjson | [.camera, .event, .picture[:4]]) == [["door", "unidentified", "/9j/"]]'
  posted phone 'map(.text) | sort | length == 2 and .[0] == "A stranger is at yard." and
    (.[1] | startswith("Someone at door could not be identified"))'
}

@test "a failing receiver is retried in order and shown in Health, and holds up nobody" {
  start_receiver
  echo 503 >answer-flaky
  echo hang >answer-slow
  echo 302 >answer-moved
  serve_crops '[notify flaky]' "url=$hook/flaky" '[notify slow]' "url=$hook/slow" \
    '[notify moved]' "url=$hook/moved" '[notify sound]' "url=$hook/sound"
  visit door
  visit yard
  eventually shows api/status '.notifications | map([.sent, .waiting, .lost]) == [[0, 2, 0], [0, 2, 0], [0, 0, 2], [2, 0, 0]]'
  replied '.notifications[0] | .failing and (.last_error | endswith("status 503"))'
  rm answer-flaky
  eventually shows api/status '.notifications[0] | .sent == 2 and (.failing | not)'
  posted flaky 'map(select(.answer == "200") | .text | fromjson | .camera) == ["door", "yard"]'
  posted elsewhere 'length == 0'
  stop_watch
  [[ $(grep -c 'cannot notify flaky' log) == 1 ]]
  grep 'giving up 2 notifications for slow' log
}

@test "only the latest hundred messages wait" {
  # Ada comes 110 times.
  ffmpeg -nostdin -v error -i "$BATS_FILE_TMPDIR/face.mp4" -t 550 \
    -vf 'fps=1,tpad=stop=-1:stop_mode=clone,drawbox=t=fill:c=black:enable=mod(n\,5)' -c:v libx264 -preset ultrafast -qp 0 crowd.mp4
  serve_crops '[notify dead]' "url=http://127.0.0.1:$(free_port)/" cooldown=0 when=known '[camera door]' uri=crowd.mp4
  eventually has_events 110 known
  eventually shows api/status '.notifications[0] | .waiting == 100 and .lost == 10 and .failing'
  stop_watch
}

@test "the page's receivers outlast a restart, and no reply or download holds a secret" {
  start_receiver
  serve_crops '[history]' '[notify fixed]' "url=$hook/video" token=s3cret-1
  cp watch.conf original.conf
  [[ $(status api/notifications/add -d name=phone -d "url=$hook/a") == 401 ]]
  call 200 api/notifications/try -d name=phone -d "url=$hook/s3cret-2"
  call 200 api/notifications/add -d name=phone -d "url=$hook/s3cret-2" -d token=s3cret-3
  call 409 api/notifications/add -d name=phone -d "url=$hook/a"
  call 409 api/notifications/remove -d name=fixed
  call 200 api/notifications/change -d name=phone -d format=ntfy --data-urlencode 'people=Ada, # "x"'
  [[ $(stat -c %a history/notifications.conf) == 600 ]]
  cmp watch.conf original.conf
  stop_watch
  resume
  visit door
  eventually posted s3cret-2 'map(.text) == ["{\"event\":\"test\"}\n", "Ada is at door."] and .[1].headers.Authorization == "Bearer s3cret-3"'
  shows api/status '.notifications | map([.name, .stored, .server, .people]) == [["fixed", false, $hook, []], ["phone", true, $hook, ["Ada", "# \"x\""]]]' --arg hook "$hook"
  run ! grep 's3cret\|/video' reply log
  call 200 api/backup
  grep -a "url=$hook/\*\*\*" reply
  run ! grep -a "s3cret\|$hook/video" reply

  echo 401 >answer-new
  call 200 api/notifications/change -d name=phone -d "url=$hook/new"
  call 502 api/notifications/try -d name=phone
  replied '.error | endswith("status 401: check the token")'
  posted new '.[0].headers.Authorization == null'
  call 200 api/notifications/remove -d name=phone
  call 404 api/notifications/try -d name=phone
  run ! grep phone history/notifications.conf
  stop_watch
}

@test "faulty settings are refused by their cause, without quoting a secret" {
  local fault
  for fault in 'url=ftp://127.0.0.1/s3cret|must be an address' 'format=ntfy|must end in the topic' 'format=xml|json or ntfy' \
    'when=know|one or more of known' 'cooldown=-1|cooldown: ' 'token=Bearer s3cret|one word'; do
    configure "$(camera door)" '[notify a]' "${fault%|*}"
    [[ $fault == url=* ]] || echo 'url=http://127.0.0.1:1' >>watch.conf
    run -1 srcirls-watch watch.conf --check
    [[ $output == *watch.conf:[56]:*"${fault#*|}"* && $output != *s3cret* ]]
  done

  serve_crops
  local add=(api/notifications/add -d url=http://127.0.0.1:1/a)
  call 400 "${add[@]}" -d name=a -d when=know
  replied '.error | startswith("'\''when'\'' takes")'
  call 400 "${add[@]}" -d name=a -d token-file=web.key
  call 400 "${add[@]}" -d name=a -d people=Ada%0Atoken-file=web.key
  call 400 "${add[@]}" -d name=a -d people=%FF
  call 400 "${add[@]}" -d 'name=a] #'
  for number in {1..32}; do call 200 "${add[@]}" -d "name=$number"; done
  call 400 "${add[@]}" -d name=33
  stop_watch
}

@test "a notification is set up, tried, changed and removed on a phone" {
  need_browser
  start_receiver
  echo 500 >answer-broken
  serve_crops '[notify old]' "url=$hook/broken" "$(camera door)"
  browse_settings notifications "$hook"
  posted topic 'map(.text) == ["This is a test. It works.", "This is a test. It works."]'
  stop_watch
}

@test "a notification of the page follows its people through a rename and a merge" {
  start_receiver
  serve_crops
  other=$(srcirls-gallery info home.gallery --json | jq -r '.people[1].name')
  call 200 api/notifications/add -d name=ada -d "url=$hook/ada" -d token=t0ken -d people=ADA,Zed
  call 200 api/notifications/add -d name=all -d "url=$hook/all"
  call 200 api/people/rename -d name=Ada --data-urlencode 'to=King, Ada'
  shows api/status '.notifications | map(.people) == [["Zed", "King, Ada"], []]'
  call 200 api/people/merge --data-urlencode 'name=King, Ada' -d "to=$other"
  stop_watch
  resume
  visit door
  eventually posted ada 'map(select(.headers.Authorization == "Bearer t0ken") | .text | fromjson | .name) == [$other]' --arg other "$other"
  stop_watch
}
