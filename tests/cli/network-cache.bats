# The cache of the networks that OpenVINO compiles never changes a result.
load ../support/helpers

setup() {
  need_models
  need_orl
  cd "$BATS_TEST_TMPDIR" || return
  export XDG_CACHE_HOME=$PWD/cache
  mkdir -p photos/Ada
  cp "$SRCIRLS_TEST_ORL/s6/1.pgm" photos/Ada
  srcirls-gallery build compiled.gallery photos --model sface
  entries=(cache/srcirls/networks/*)
}

# Building over a copy keeps the person's id, which is otherwise random.
builds_the_same() {
  cp compiled.gallery again.gallery
  srcirls-gallery build again.gallery photos --model sface --force
  cmp compiled.gallery again.gallery
}

@test "cached networks give the same features, and are not written again" {
  stat -c %i "${entries[@]}" >before
  builds_the_same
  stat -c %i cache/srcirls/networks/* | cmp before
}

@test "an entry with damaged weights is made again" {
  for entry in "${entries[@]}"; do
    dd if=/dev/zero of="$entry" bs=1K seek=50 count=20 conv=notrunc status=none
  done
  sha256sum "${entries[@]}" >damaged
  builds_the_same
  run -1 sha256sum --check damaged
  [[ $output != *OK* ]]
}

@test "a cache that is cut short, or cannot be written, does no harm" {
  truncate --no-create --size=50000 "${entries[@]}"
  builds_the_same
  XDG_CACHE_HOME=$PWD/compiled.gallery builds_the_same
}

@test "a model is known by its content, not by its path" {
  mkdir models
  cp "$SRCIRLS_MODEL_DIR"/*face*.* models
  SRCIRLS_MODEL_DIR=$PWD/models srcirls-gallery build moved.gallery photos --model sface
  [[ $(echo cache/srcirls/networks/*) == "${entries[*]}" ]]
}

@test "an altered detector is refused" {
  mkdir models
  cp --no-preserve=mode "$SRCIRLS_MODEL_DIR"/*face*.* models
  truncate --size=-1000 models/*yunet*
  SRCIRLS_MODEL_DIR=$PWD/models run -1 srcirls-gallery build altered.gallery photos
  [[ $output == *yunet*'is altered'*fetch-models* ]]
}
