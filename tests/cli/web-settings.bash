# shellcheck shell=bash
# For the browser tests of notifications and access. Load web.bash too.

need_browser() {
  need_command chromedriver
  need_plain_build "the other tests of the server make the same requests"
  /usr/bin/python3 -c 'import selenium' || lack "needs python3-selenium"
}

# browse_settings SCENARIO [ARGUMENT]...
browse_settings() {
  # shellcheck disable=SC2154 # web.bash sets them
  NO_PROXY='*' no_proxy='*' /usr/bin/python3 -B "$programs/settings.py" "$1" "$url" "$key" "${@:2}"
}
