# shellcheck shell=bash
# Shared by the tests of srcirls-gallery.

gallery() {
  srcirls-gallery "$@"
}

# sketch PERSON SHOT [WIDTH HEIGHT]: a made-up face as a PGM on standard output.
# Both are numbers. Shots of one person differ in their light. The pinned
# galleries were made from these, so the formula must stay as it is.
sketch() {
  awk -v person="$1" -v shot="$2" -v width="${3:-16}" -v height="${4:-16}" 'BEGIN {
    print "P2", width, height, 255
    for (y = 0; y < height; y++)
      for (x = 0; x < width; x++) {
        level = 120
        for (wave = 1; wave <= 6; wave++) {
          seed = 7 * person + wave
          level += 14 * sin(20 * sin(seed * seed) * x / width + 20 * cos(seed * seed * 3) * y / height + seed)
        }
        print int(level * (0.9 + 0.1 * sin(shot) + 0.2 * cos(2 * shot) * (x / width - 0.5)) + 3 * sin(shot * (x + 3) * (y + 5)))
      }
  }'
}

# sketch_people DIR PEOPLE SHOT...: folders p1, p2, ... with those shots.
sketch_people() {
  local person shot
  for person in $(seq "$2"); do
    mkdir -p "$1/p$person"
    for shot in "${@:3}"; do
      sketch "$person" "$shot" >"$1/p$person/$shot.pgm"
    done
  done
}

# orl PERSON SHOT: the path of a real face. People 5, 6, 10, 11, 12, 16 and 18
# have all of the shots 1 to 10.
orl() {
  echo "$SRCIRLS_TEST_ORL/s$1/$2.pgm"
}

# side_by_side FILE PICTURE...: a group photo.
side_by_side() {
  convert "${@:2}" -bordercolor gray30 -border 20 +append "$1"
}

need_faces() {
  need_models
  need_orl
}

# people GALLERY: "NAME:FACES NAME:FACES ..."
people() {
  gallery info "$1" --json | jq -r '[.people[] | "\(.name):\(.faces)"] | join(" ")'
}

# named GALLERY PICTURE [OPTION...]: the names given there, or null.
named() {
  gallery identify "$@" --json | jq -r '[.faces[].name | tostring] | join(" ")'
}

# number_at FILE OFFSET: the 32-bit number there.
number_at() {
  od -An -tu4 -j "$2" -N 4 "$1" | tr -d ' '
}

# without_ids GALLERY: its bytes, but for people's ids and the orders.
without_ids() {
  local ids=$(($(number_at "$1" 52) + $(number_at "$1" 80))) orders
  orders=$(number_at "$1" 84)
  head -c 84 "$1" | tail -c +17
  tail -c +$((89 + 8 * ids + 24 * orders)) "$1"
}

# same_faces GALLERY GALLERY: they differ at most in those.
same_faces() {
  cmp <(without_ids "$1") <(without_ids "$2")
}

# id_of GALLERY NAME: the id of that person, with or without faces.
id_of() {
  gallery info "$1" --json | jq -er --arg name "$2" '(.people[], .absent[]) | select(.name == $name).id'
}

# capped COMMAND...: with 500 MB of data and 10 s of CPU time.
capped() (
  ulimit -d 500000 -t 10
  OPENBLAS_NUM_THREADS=1 "$@"
)

# flip_byte FILE OFFSET
flip_byte() {
  local byte
  byte=$(od -An -tu1 -j "$2" -N 1 "$1")
  printf '%b' "\\0$(printf %o $((byte ^ 1)))" | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
}

# contents DIR: the names in it, hidden ones too, on one line.
contents() {
  find "$1" -mindepth 1 -maxdepth 1 -printf '%f\n' | sort | paste -sd ' '
}
