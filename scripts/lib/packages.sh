# shellcheck shell=bash
# The system packages, by their Debian and Ubuntu names.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"

# To build, and to read the usual photos and videos.
# shellcheck disable=SC2034
build_packages=(
  autoconf automake gcc libc6-dev libtool make pkg-config
  ca-certificates python3-pip unzip jq
  libglib2.0-dev libgstreamer1.0-dev libgstreamer-plugins-base1.0-dev
  libgstreamer-plugins-bad1.0-dev libmicrohttpd-dev libsqlite3-dev libxxhash-dev
  libopenblas-dev libjpeg-dev libjson-glib-dev libcurl4-openssl-dev
  libavformat-dev libswscale-dev libgmime-3.0-dev libvips-dev libxml2-dev
  libpango1.0-dev libmosquitto-dev zlib1g-dev shared-mime-info
  gstreamer1.0-tools gstreamer1.0-plugins-base gstreamer1.0-plugins-good
  gstreamer1.0-plugins-bad gstreamer1.0-plugins-ugly gstreamer1.0-libav glib-networking
  fonts-dejavu-core
)

packaging_packages=(build-essential debhelper)

# For the tests.
test_packages=(
  bats bsdutils ccache git iproute2 man-db parallel procps python3-venv rsync strace time xz-utils
  chromium chromium-driver curl python3-selenium sqlite3
  faketime ffmpeg imagemagick libheif-examples libimage-exiftool-perl webp
  fonts-noto-cjk gstreamer1.0-opencv gstreamer1.0-x opencv-data
  mosquitto mosquitto-clients openssl openssh-client openssh-server
  python3-gi gir1.2-gst-plugins-base-1.0 gir1.2-gst-rtsp-server-1.0
)
# After Debian 12, the encoder that writes the tests' HEIC photos is a package of its own.
grep -qs "^12\." /etc/debian_version || test_packages+=(libheif-plugin-x265)

# For the other stages of scripts/check, each with the names between spaces.
declare -A stage_packages=(
  [long]='clang libclang-rt-dev llvm'
  [lint]='clang-format clang-tidy shellcheck eslint node-chalk node-strip-ansi node-text-table node-typescript'
  [package]="${packaging_packages[*]} lintian"
)
[[ $(uname -m) != x86_64 ]] || stage_packages[aarch64]='gcc-aarch64-linux-gnu libc6-dev-arm64-cross'

# These start servers as they are installed, so only CI gets them unasked.
if [[ -n ${CI-} ]]; then
  test_packages+=(nginx)
  stage_packages[long]+=' mariadb-server motion zoneminder'
fi

as_root() {
  if ((EUID == 0)); then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    die "there is no sudo here. As root, run: $*"
  fi
}

# install_packages NAME...: installs those that are missing, and says which.
install_packages() {
  local missing
  (($#)) || return 0
  if ! command -v apt-get >/dev/null; then
    say "This is neither Debian nor Ubuntu, so nothing is installed for you."
    say "You need what these Debian packages hold: $*"
    return
  fi
  mapfile -t missing < <(comm -23 <(printf '%s\n' "$@" | sort -u) \
    <(dpkg-query -W -f '${db:Status-Status} ${Package}\n' |
      sed -n 's/^installed //p' | sort -u))
  ((${#missing[@]})) || return 0
  say "Installing system packages: ${missing[*]}"
  # One broken source of the user's should not stop the others from serving.
  as_root apt-get update -qq >&2 || say "Some package lists are out of date."
  quietly as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
    -o DPkg::Lock::Timeout=300 --no-install-recommends "${missing[@]}" || return
  disable_servers "${missing[@]}"
}

# Debian starts a server as it installs it. The tests start their own, on
# loopback, and nobody who runs them has asked for an open port.
disable_servers() {
  local -A units=([mosquitto]=mosquitto.service [openssh-server]=ssh.service)
  local package
  [[ -d /run/systemd/system ]] || return 0
  for package; do
    [[ -v units[$package] ]] || continue
    say "Disabling the system service of $package, which the tests do not use."
    as_root systemctl disable --now "${units[$package]}"
    # Ubuntu starts it from a socket unit.
    [[ $package != openssh-server ]] || as_root systemctl disable --now ssh.socket
  done
}
