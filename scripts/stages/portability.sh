# shellcheck shell=bash
# The stages that build for systems unlike this one.
source "$(dirname "${BASH_SOURCE[0]}")/steps.sh"

check_on_newest_gstreamer() {
  local prefix=$deps/gstreamer-1.28
  command -v micromamba >/dev/null || skip_step "needs micromamba"
  if [[ ! -e $prefix/.complete ]]; then
    rm -rf "$prefix"
    micromamba create --quiet --yes --prefix "$prefix" --channel conda-forge \
      gstreamer=1.28 gst-plugins-base gst-plugins-good gst-plugins-bad glib expat zlib
    touch "$prefix/.complete"
  fi
  mkdir -p "$prefix/tools"
  ln -sf "$prefix"/bin/gst-* "$prefix/tools"
  export PKG_CONFIG_PATH=$prefix/lib/pkgconfig:$prefix/share/pkgconfig PATH=$prefix/tools:$PATH
  # An old-style run path also serves the libraries that ours load.
  configure_in "$build/gstreamer" "${quick_build[@]}" \
    "LDFLAGS=-L$prefix/lib -Wl,--disable-new-dtags,-rpath,$prefix/lib"
  grep -q 'define HAVE_ANALYTICS' "$build/gstreamer/config.h" || die "GstAnalytics was not found"
  element_tests | make_tests "$build/gstreamer" check
}

try_without_openvino() {
  local dir=$build/no-openvino
  # That folder does not exist. With the same options, ccache has every object.
  configure_in "$dir" --without-openvino "${quick_build[@]}" OPENVINO_CFLAGS='-isystem openvino/include'
  make_in "$dir"
  if ldd "$dir/bin/srcirls-gallery" "$dir/plugin/.libs/libgstsrcirls.so" | grep libopenvino; then
    die "OpenVINO is linked all the same"
  fi
  enter_new_home
  as_new_user PATH="$dir/bin:$PATH" GST_PLUGIN_PATH="$dir/plugin/.libs" \
    "$root/scripts/stages/main-job" "$deps/orl" --cropped
  # Asked for a model that needs it, it must say what it lacks.
  if "$dir/bin/srcirls-gallery" build learned.gallery "$deps/orl" --model sface 2>error; then
    die "an SFace gallery was built without OpenVINO"
  fi
  grep OpenVINO error
}

# Debian's cross compiler has only the C library's headers. The others are this
# system's, which declare the same on both architectures.
compile_for_aarch64() {
  command -v aarch64-linux-gnu-gcc >/dev/null || skip_step "needs aarch64-linux-gnu-gcc"
  each_c_file aarch64-linux-gnu-gcc -c {} -o /dev/null -idirafter "/usr/include/$(gcc -print-multiarch)"
}

# Prints the results as `make check` does, so that they are counted one by one.
# The tests on the evaluation sets have run already, so the sets stay outside.
check_on_debian_13() {
  local status=0
  export SRCIRLS_TEST_DATA=''
  scripts/in-debian-13 scripts/check tests package >"$logs/debian-13-output.log" 2>&1 || status=$?
  scripts/in-debian-13 cat build/logs/results || :
  echo =====
  ((status == 0)) || tail -n 400 "$logs/debian-13-output.log"
  return "$status"
}

stage_debian_13() {
  if ((EUID == 0)); then
    suite debian-13 check_on_debian_13
  else
    record SKIP "debian-13 # needs root"
  fi
}

stage_gstreamer() {
  suite gstreamer check_on_newest_gstreamer
}

stage_no_openvino() {
  step "without openvino" try_without_openvino
}

stage_aarch64() {
  step "compiles for aarch64" compile_for_aarch64
}
