# shellcheck shell=bash
# Python environments for the linters and benchmarks, under build/venv. Each is
# made on first use and again when its pins change.
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

# venv NAME REQUIREMENTS: prints the folder of an environment that holds the
# packages pinned in the file REQUIREMENTS.
venv() {
  local dir=$build/venv/$1
  if ! cmp -s "$2" "$dir/.pin"; then
    say "Installing the Python packages of $2 into $dir"
    python3 -m venv --clear "$dir" >&2 || return
    pin_packages "$dir" "$2" || return
  fi
  echo "$dir"
}

# Prints the folder of an environment with the face_recognition package and its
# command. dlib's makers publish no binary, so it is conda-forge's where there
# is a micromamba, and is otherwise compiled, which takes some minutes.
face_recognition_venv() {
  local dir=$build/venv/face_recognition pins=$root/scripts/requirements/face_recognition.txt
  if ! command -v micromamba >/dev/null; then
    install_packages cmake g++ libopenblas-dev make python3-dev python3-venv || return
    venv face_recognition "$pins"
    return
  fi
  if ! cmp -s "$pins" "$dir/.pin"; then
    say "Installing dlib and face_recognition into $dir"
    rm -rf "$dir"
    micromamba create --quiet --yes --prefix "$dir" --channel conda-forge \
      python=3.11 pip "$(grep '^dlib==' "$pins")=cpu*" >&2 || return
    pin_packages "$dir" "$pins" || return
  fi
  echo "$dir"
}

pin_packages() {
  "$1/bin/python" -m pip install --quiet --disable-pip-version-check \
    --root-user-action ignore --requirement "$2" >&2 && cp "$2" "$1/.pin"
}
