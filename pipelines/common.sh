# shellcheck shell=bash
# What the pipeline scripts share. Copy it along with any of them.

# check_call LEAST MOST ARGUMENT...: answers --help, and refuses a wrong count.
check_call() {
  local help
  help=$(sed -n '2,/^[^#]/s/^# \?//p' "$0")
  if [[ ${3-} == -h || ${3-} == --help ]]; then
    echo "$help"
    exit
  elif (($# - 2 < $1 || $# - 2 > $2)); then
    echo "$help" >&2
    exit 2
  fi
}

# quoted TEXT: as a property's value, in which no character is pipeline syntax.
quoted() {
  local text=${1//\\/\\\\}
  printf '"%s"' "${text//\"/\\\"}"
}

# launch ELEMENT...
launch() {
  # With no desktop, autovideosink would try DirectFB, which crashes.
  export GST_PLUGIN_FEATURE_RANK=dfbvideosink:NONE,${GST_PLUGIN_FEATURE_RANK-}
  # The pipe keeps fdsink from rewinding a redirected file.
  gst-launch-1.0 --quiet "$@" | cat
}
