# shellcheck shell=bash
# Configuring and compiling: the main build and its variants.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

jobs=${SRCIRLS_JOBS:-$(nproc)}
# These let ccache serve one folder with another's objects.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1
# Or ccache preprocesses each new file once more before it is compiled.
export CCACHE_DEPEND=1

# cached COMPILER: prints the command, behind ccache where there is one.
cached() {
  if command -v ccache >/dev/null; then echo "ccache $1"; else echo "$1"; fi
}

have_system_openvino() {
  pkg-config --exists openvino
}

openvino_option() {
  if have_system_openvino; then
    echo --with-openvino
  elif [[ -d $deps/openvino ]]; then
    echo "--with-openvino=$deps/openvino"
  else
    echo --without-openvino
  fi
}

# configure_in DIR OPTION...: does nothing if DIR has these options already.
configure_in() {
  local dir=$1 options
  shift
  options=(CC="$(cached "${CC:-gcc}")" "$(openvino_option)" "$@")
  if [[ ! -x $root/configure ]]; then
    (cd "$root" && autoreconf --install 2>&1 | { grep -v -e installing -e '^libtoolize' || :; } >&2)
  fi
  if [[ -f $dir/Makefile && -f $dir/.options && $(<"$dir/.options") == "${options[*]}" ]]; then
    return
  fi
  mkdir -p "$dir"
  rm -f "$dir/.options"
  (cd "$dir" && "$(realpath --relative-to=. "$root")/configure" --quiet "${options[@]}") >&2 || return
  make_in "$dir" mostlyclean >/dev/null
  echo "${options[*]}" >"$dir/.options"
}

make_in() {
  make --silent --no-print-directory --jobs "$jobs" -C "$@" LIBTOOLFLAGS=--silent
}

# configure_sanitized NAME: the variant asan (with UBSan) or tsan, in $build/NAME.
configure_sanitized() {
  local -A sanitizers=([asan]='address,undefined' [tsan]=thread)
  configure_in "$build/$1" --enable-werror "--enable-sanitizers=${sanitizers[$1]}" 'CFLAGS=-O2 -g1'
}
