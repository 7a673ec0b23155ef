# shellcheck shell=bash
# For the tests of the page's cameras. Load web.bash and web-settings.bash too.

# send STATUS ACTION [KEY=VALUE]...
send() {
  local field options=()
  for field in "${@:3}"; do options+=(--data-urlencode "$field"); done
  call "$1" "api/cameras/$2" --request POST "${options[@]}"
}

# is_online NAME
is_online() {
  # shellcheck disable=SC2016 # jq's variable
  shows api/status '.cameras[] | select(.name == $name) | .state == "online"' --arg name "$1"
}

# browse_cameras SCENARIO [ARGUMENT]...
browse_cameras() {
  # shellcheck disable=SC2154 # web.bash sets them
  NO_PROXY='*' no_proxy='*' "${inside[@]}" /usr/bin/python3 -B "$programs/camera_setup.py" "$1" "$url" "$key" "${@:2}"
}
