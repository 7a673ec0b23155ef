#!/usr/bin/env bats
# srcirlsmqttsink in launch lines: logins, TLS, and real faces. What it says, and
# how it bears a broker's moods, is in tests/unit/element-mqtt.c.

load ../support/helpers
load watch

password='pa ss"w0rd$'

# certify NAME [AUTHORITY [EXTENSION]]: makes NAME.key and NAME.crt.
certify() {
  openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj "/CN=$1" \
    ${2:+-CA "$2.crt" -CAkey "$2.key"} ${3:+-addext "$3"} -keyout "$1.key" -out "$1.crt" 2>/dev/null
}

setup_file() {
  export PATH=$PATH:/usr/sbin
  for command in mosquitto mosquitto_sub openssl; do need_command "$command"; done
  cd "$BATS_FILE_TMPDIR" || return
  certify authority
  certify impostor
  certify broker authority subjectAltName=DNS:localhost
  certify client authority
  mosquitto_passwd -b -c passwords jo "$password"
}

choose_ports() {
  : "${port:=$(free_port)}" "${open_port:=$(free_port)}"
}

# start_broker [SETTING...]: listens on $port with the settings, and on
# $open_port for anyone. It logs to the file log.
start_broker() {
  choose_ports
  printf '%s\n' "user $(id -un)" 'per_listener_settings true' \
    "listener $open_port 127.0.0.1" 'allow_anonymous true' \
    "listener $port 127.0.0.1" "$@" >broker.conf
  in_background mosquitto -c broker.conf 2>>log
  broker=$!
  eventually mosquitto_pub -h 127.0.0.1 -p "$open_port" -t ready -n 2>/dev/null
}

start_tls_broker() {
  local files=$BATS_FILE_TMPDIR
  start_broker 'allow_anonymous true' "cafile $files/authority.crt" \
    "certfile $files/broker.crt" "keyfile $files/broker.key" "$@"
}

# publish PROPERTY...
publish() {
  gst-launch-1.0 -v videotestsrc num-buffers=1 ! srcirlsmqttsink "port=$port" linger=60000 "$@"
}

# Prints the topics that the broker retains, and clears them. The subscriber
# ends at the first message that is not retained, which comes after them all.
retained() {
  local at=(-h 127.0.0.1 -p "$open_port") topic
  mosquitto_sub "${at[@]}" -t '#' --retained-only -F %t -W 90 >topics 3>&- &
  while kill -0 $! 2>/dev/null; do
    mosquitto_pub "${at[@]}" -t marker -m end
    sleep 0.1
  done
  wait $! || echo 'the subscriber failed'
  while read -r topic; do
    echo "$topic"
    mosquitto_pub "${at[@]}" -t "$topic" --retain --qos 1 -n
  done <topics
}

gets_in() {
  run -0 "$@"
  [[ $output != *'No connection'* && $(retained) == *srcirls/camera/availability* ]]
}

# is_kept_out CAUSE COMMAND...: the video still plays to its end.
is_kept_out() {
  run -0 "${@:2}"
  [[ $output == *"No connection to the MQTT broker at "*" port $port"*$1* && -z $(retained) ]]
}

# is_refused CAUSE PROPERTY...
is_refused() {
  run ! publish "${@:2}"
  [[ $output == *"$1"* && $output != *w0rd* ]]
}

@test "the password comes from the environment, or a file saved by any editor" {
  start_broker "password_file $BATS_FILE_TMPDIR/passwords"
  SRCIRLS_MQTT_PASSWORD=$password gets_in publish user=jo
  for form in '%s' '%s\n\n' '\xef\xbb\xbf%s\r\n'; do
    # shellcheck disable=SC2059
    printf "$form" "$password" >secret
    SRCIRLS_MQTT_PASSWORD=wrong gets_in publish user=jo password-file=secret
  done
}

@test "no password, right or wrong, is in the fullest log" {
  start_broker "password_file $BATS_FILE_TMPDIR/passwords"
  echo "$password" >secret
  export GST_DEBUG=9 GST_DEBUG_FILE=debug
  gets_in publish user=jo password-file=secret
  grep -q srcirlsmqttsink debug
  run -1 grep w0rd debug - <<<"$output"
  SRCIRLS_MQTT_PASSWORD=wrong-w0rd is_kept_out 'not authorised' publish user=jo
  run -1 grep w0rd debug - <<<"$output"
}

@test "TLS with an authority's file, or with the system's authorities" {
  start_tls_broker
  gets_in publish "ca-file=$BATS_FILE_TMPDIR/authority.crt"
  SSL_CERT_FILE=$BATS_FILE_TMPDIR/authority.crt gets_in publish tls=true
}

@test "TLS trusts no other authority, and no other host name" {
  start_tls_broker
  is_kept_out 'verify failed' publish tls=true
  SSL_CERT_FILE=$BATS_FILE_TMPDIR/authority.crt \
    is_kept_out 'verify failed' publish "ca-file=$BATS_FILE_TMPDIR/impostor.crt"
  is_kept_out 'host name' publish "ca-file=$BATS_FILE_TMPDIR/authority.crt" host=127.0.0.1
  SSL_CERT_FILE=$BATS_FILE_TMPDIR/authority.crt is_kept_out 'host name' publish tls=true host=127.0.0.1
  is_kept_out '' publish
}

@test "TLS never falls back to a plain broker" {
  start_broker 'allow_anonymous true'
  is_kept_out '' publish tls=true
}

@test "TLS with a client certificate" {
  start_tls_broker 'require_certificate true'
  export SSL_CERT_FILE=$BATS_FILE_TMPDIR/authority.crt
  is_kept_out '' publish tls=true
  gets_in publish "cert-file=$BATS_FILE_TMPDIR/client.crt" "key-file=$BATS_FILE_TMPDIR/client.key"
}

@test "the last will says that a killed pipeline is offline" {
  start_broker 'allow_anonymous true'
  in_background mosquitto_sub -h 127.0.0.1 -p "$port" -t srcirls/camera/availability >heard
  in_background gst-launch-1.0 -q videotestsrc is-live=true ! srcirlsmqttsink host=127.0.0.1 "port=$port"
  eventually grep -q online heard
  kill -KILL $!
  eventually grep -q offline heard
}

@test "a setting that cannot work is an error at the start" {
  choose_ports
  iconv -t UTF-16 <<<w0rd >utf16
  : >empty
  is_refused 'name or address' host=mqtt://jo:w0rd@localhost
  is_refused 'name or address' host=localhost:1883
  is_refused missing user=jo password-file=missing
  is_refused 'utf16 must be UTF-8' user=jo password-file=utf16
  is_refused 'first line' user=jo password-file=empty
  is_refused 'needs a user' password-file=empty
  is_refused missing.crt ca-file=missing.crt
  is_refused 'go together' cert-file=empty
  is_refused 'prefix "a/#"' 'prefix=a/#'
  is_refused 'camera must be' "camera=$(printf %0256d 0)"
}

@test "all 12 names of the doorway arrive, though the broker restarts midway" {
  need_models
  need_data
  need_plain_build "takes too long"
  doorway=$SRCIRLS_TEST_DATA/video/doorway
  srcirls-gallery build door.gallery "$doorway/enrol"
  start_broker 'allow_anonymous true'
  in_background mosquitto_sub -h 127.0.0.1 -p "$port" -t srcirls/tracked_object_update >heard
  in_background gst-launch-1.0 -q filesrc "location=$doorway/doorway.mp4" ! decodebin ! \
    srcirlsrec gallery=door.gallery ! tee name=t ! queue ! srcirlsenc ! \
    filesink location=frames buffer-mode=unbuffered \
    t. ! queue ! srcirlsmqttsink host=127.0.0.1 "port=$port" linger=30000
  pipeline=$!
  eventually grep -q '"name":"' heard
  kill "$broker"
  wait "$broker"
  eventually grep -q '"frame":705' frames
  start_broker 'allow_anonymous true'
  wait "$pipeline"
  eventually heard_just "$doorway/enrol"
}

# heard_just FOLDER: whether the names heard are those of its people.
heard_just() {
  diff <(ls "$1") <(jq --raw-output '.name // empty' heard | sort -u)
}
