# shellcheck shell=bash
# The stages that try the product as it reaches users.
source "$(dirname "${BASH_SOURCE[0]}")/steps.sh"

# Moves to an empty home folder, which lasts as long as the step.
enter_new_home() {
  home=$(mktemp -d)
  trap 'rm -rf "$home"' EXIT
  cd "$home" || return
}

# as_new_user [NAME=VALUE...] COMMAND...: with no variable but a login's.
as_new_user() {
  env -i HOME="$home" PATH="$home/.local/bin:/usr/local/bin:/usr/bin:/bin" "$@"
}

# try_main_job [NAME=VALUE...]: with the models where fetch-models leaves them,
# or else model-free.
try_main_job() {
  local models=${SRCIRLS_MODEL_DIR-$deps/models} options=(--cropped)
  if [[ -d $models ]]; then
    mkdir -p "$home/.local/share/srcirls"
    cp -rL --no-preserve=mode "$models" "$home/.local/share/srcirls/models"
    options=()
  fi
  as_new_user "$@" "$root/scripts/stages/main-job" "$deps/orl" "${options[@]}"
}

# expect_openvino_under DIR FILE...: the checkout's copy must not be what loads.
expect_openvino_under() {
  local dir=$1 file library
  shift
  have_system_openvino && return
  for file; do
    library=$(as_new_user ldd "$file" | sed -n 's/.*libopenvino_c.* => \(.*\) (.*/\1/p')
    [[ $library == "$dir"/* ]] || die "$file takes OpenVINO from '$library'"
  done
}

expect_no_files() {
  local left
  left=$(find "$1" ! -type d)
  [[ -z $left ]] || die "uninstalling left $left"
}

install_with_prefix() {
  enter_new_home
  local prefix=$home/prefix
  configure_in "$build/install" "${quick_build[@]}"
  make_in "$build/install" install prefix="$prefix"
  expect_openvino_under "$prefix" "$prefix/bin/srcirls-gallery" "$prefix"/lib/gstreamer-1.0/*.so
  try_main_job PATH="$prefix/bin:/usr/bin:/bin" GST_PLUGIN_PATH="$prefix/lib/gstreamer-1.0"
  make_in "$build/install" uninstall prefix="$prefix"
  expect_no_files "$prefix"
}

install_with_destdir() {
  enter_new_home
  configure_in "$build/install" "${quick_build[@]}"
  make_in "$build/install" install DESTDIR="$home/staged"
  ls "staged/usr/local/bin/srcirls-gallery" \
    "staged$(pkg-config --variable=pluginsdir gstreamer-1.0)/libgstsrcirls.so"
  ls staged/usr/local/lib/srcirls/libsrcirls.so
  have_system_openvino || ls staged/usr/local/lib/srcirls/libopenvino_c.so.*
  make_in "$build/install" uninstall DESTDIR="$home/staged"
  expect_no_files staged
}

exports_only_entry_points() {
  diff <(printf 'gst_plugin_srcirls_%s\n' get_desc register) \
    <(nm --dynamic --defined-only --format=just-symbols "$build/plugin/.libs/libgstsrcirls.so")
}

scan_loads_no_model() {
  enter_new_home
  as_new_user GST_PLUGIN_PATH="$build/plugin/.libs" GST_PLUGIN_SYSTEM_PATH= \
    SRCIRLS_MODEL_DIR="$home/models" strace -f -e trace=%file -o calls gst-inspect-1.0 srcirlsrec
  grep -q libgstsrcirls.so calls
  if grep -e "$home/models" -e _cpu_plugin -e _frontend calls; then
    die "scanning the plugin looked for a model or started the runtime"
  fi
}

# As on a machine that has only what set-up can download.
check_the_tarball() {
  export SRCIRLS_MODEL_DIR='' SRCIRLS_TEST_DATA='' SRCIRLS_TEST_ORL=$deps/orl
  test_files | XZ_OPT=-1 make_tests "$build" distcheck \
    DISTCHECK_CONFIGURE_FLAGS="--quiet ${quick_build[*]} CC='$(cached gcc)'"
}

install_from_clone() {
  [[ -e $root/.git ]] || skip_step "needs a git checkout"
  enter_new_home
  git clone --quiet "file://$root" clone
  # Spares a second download, and with the same options ccache has every object.
  mkdir -p clone/build/deps
  [[ ! -d $deps/openvino ]] || cp -a "$deps/openvino" clone/build/deps
  touch clone/build/.dev
  clone/scripts/setup
  [[ -z $(git -C clone status --porcelain | tee /dev/stderr) ]] || die "set-up left files that git sees"
  make_in clone/build install HOME="$home" prefix="$home/.local"
  rm -rf clone
  try_main_job
}

# Installing again, as an upgrade does, keeps the configuration and the gallery.
# Purging keeps the gallery.
try_the_service() {
  dpkg-query --control-show srcirls postinst | grep -q 'deb-systemd-invoke.*srcirls-watch'
  [[ $(stat -c '%U %a' /var/lib/srcirls) == 'srcirls 700' ]]
  [[ $(stat -c '%U %G %a' /etc/srcirls/watch.conf) == 'root srcirls 640' ]]
  as_root install -o srcirls people.gallery /var/lib/srcirls/home.gallery
  if [[ -d .local/share/srcirls ]]; then
    as_root cp -r --parents .local/share/srcirls /var/lib/srcirls
    as_root chown -R srcirls: /var/lib/srcirls
  fi
  as_root env -i HOME=/var/lib/srcirls PATH=/usr/bin:/bin setpriv --reuid srcirls --regid srcirls \
    --init-groups srcirls-watch --check /etc/srcirls/watch.conf
  echo '# mine' | as_root tee -a /etc/srcirls/watch.conf
  as_root dpkg --install srcirls.deb
  as_root grep '# mine' /etc/srcirls/watch.conf
  as_root dpkg --purge srcirls
  [[ ! -e /etc/srcirls ]]
  as_root cmp people.gallery /var/lib/srcirls/home.gallery
}

install_the_package() {
  local package page
  command -v dpkg-buildpackage >/dev/null || skip_step "needs Debian or Ubuntu"
  package=$(DPKG_DEB_COMPRESSOR_TYPE=gzip DPKG_DEB_COMPRESSOR_LEVEL=1 "$root/scripts/package")
  enter_new_home
  mv "$package" srcirls.deb
  lintian --fail-on error srcirls.deb
  dpkg-deb --contents srcirls.deb >contents
  for page in "$root"/docs/*.*; do
    grep -q "/doc/srcirls/${page##*/}$" contents || die "the package lacks docs/${page##*/}"
  done
  if as_new_user gst-inspect-1.0 --exists srcirlsrec || dpkg-query -s srcirls >/dev/null 2>&1 ||
    [[ -e /etc/srcirls || -e /var/lib/srcirls ]]; then
    skip_step "built, but not installed over the srcirls that this system has"
  fi
  ((EUID == 0)) || [[ -n ${CI-} ]] || skip_step "built; installed only as root or with CI set"
  trap 'as_root dpkg --purge srcirls; as_root rm -rf /var/lib/srcirls "$home"' EXIT
  as_root apt-get install -y -qq -o DPkg::Lock::Timeout=300 --no-install-recommends ./srcirls.deb
  expect_openvino_under /usr/lib /usr/bin/srcirls-gallery "$(dpkg -L srcirls | grep libgstsrcirls.so)"
  try_main_job
  try_the_service
}

stage_install() {
  step "install with a prefix" install_with_prefix
  step "install with destdir" install_with_destdir
  step "plugin exports only its entry points" exports_only_entry_points
  step "scanning loads no model" scan_loads_no_model
}

stage_distcheck() {
  suite distcheck check_the_tarball
}

stage_clone() {
  step "installed from a clone" install_from_clone
}

stage_package() {
  step "debian package" install_the_package
}
