# shellcheck shell=bash
# What every script needs: where things are, and how to speak to the user.

root=$(cd -P "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
build=$root/build
deps=$build/deps # what set-up downloads or unpacks
shared=$(dirname "$root")/shared

say() {
  printf '%s\n' "$*" >&2
}

die() {
  say "$(basename "$0"): $*"
  exit 1
}

# quietly COMMAND...: shows its output only if it fails. Meanwhile a terminal
# shows the latest line.
quietly() {
  local log line status=0
  log=$(mktemp)
  "$@" 2>&1 | tee "$log" | while IFS= read -r line; do
    [[ ! -t 2 ]] || printf '\r\e[K  %.70s' "${line//[[:cntrl:]]/}" >&2
  done || status=$?
  [[ ! -t 2 ]] || printf '\r\e[K' >&2
  ((status == 0)) || cat "$log" >&2
  rm "$log"
  return "$status"
}

# Prints the comment at the top of the running script.
help_text() {
  sed -n '2,/^[^#]/s/^# \?//p' "$0"
}

wrong_call() {
  help_text >&2
  exit 2
}

take_no_arguments() {
  case "$*" in
    '') ;;
    -h | --help) help_text && exit ;;
    *) wrong_call ;;
  esac
}

# use_build DIR: puts the tools, the plugin and the man pages built in DIR on the paths.
use_build() {
  export PATH=$1/bin:$PATH
  export GST_PLUGIN_PATH=$1/plugin/.libs${GST_PLUGIN_PATH:+:$GST_PLUGIN_PATH}
  # GStreamer reads the versioned variable in place of the plain one.
  if [[ -v GST_PLUGIN_PATH_1_0 ]]; then
    export GST_PLUGIN_PATH_1_0=$1/plugin/.libs:$GST_PLUGIN_PATH_1_0
  fi
  export MANPATH=$1/man:${MANPATH-}
  use_shared_models
}

# have_openvino DIR: whether the build in DIR can run the models.
have_openvino() {
  grep -q '^OPENVINO_LIBS = .' "$1/Makefile"
}

use_shared_models() {
  if [[ ! -v SRCIRLS_MODEL_DIR && -d $shared/models ]]; then
    export SRCIRLS_MODEL_DIR=$shared/models
  fi
}

# Prints the folder of evaluation sets, unpacking them the first time. Fails
# where there are none.
evaluation_data() {
  if [[ -v SRCIRLS_TEST_DATA ]]; then
    [[ -d $SRCIRLS_TEST_DATA ]] && realpath "$SRCIRLS_TEST_DATA"
    return
  fi
  if [[ ! -d $deps/data ]]; then
    [[ -f $shared/data/unpack ]] || return 1
    say "Unpacking the evaluation sets into $deps/data"
    rm -rf "$deps/data.part"
    python3 "$shared/data/unpack" "$deps/data.part" >&2 || return
    mv "$deps/data.part" "$deps/data"
  fi
  echo "$deps/data"
}
