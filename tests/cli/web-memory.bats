# The service's memory is bounded. bench/memory/run prints the figures.
# shellcheck disable=SC2154 # watch.bash sets watch

load ../support/helpers
load watch
load web

# recognise WIDTH HEIGHT: Ada is named in a picture of that size.
recognise() {
  convert "$SRCIRLS_TEST_ORL/s5/1.pgm" -gravity center -background gray -extent "$1x$2" picture.jpg
  call 200 v1/vision/face/recognize --form image=@picture.jpg
  replied '.predictions[0].userid == "Ada"'
}

allocated_megabytes() {
  awk '/^RssAnon:/ { print int($2 / 1024) }' "/proc/$watch/status"
}

@test "the service does not grow with pictures of varied sizes" {
  local before step
  need_models
  need_orl
  need_command convert
  need_plain_build "it holds on to freed memory"
  srcirls-gallery add --create home.gallery Ada "$SRCIRLS_TEST_ORL"/s5/{1,2,3}.pgm
  serve
  recognise 320 240
  before=$(allocated_megabytes)
  for step in {1..24}; do
    recognise $((160 + step * 7 % 24 * 70)) $((160 + step * 50))
  done
  echo "from $before to $(allocated_megabytes) MB"
  (($(allocated_megabytes) - before <= 16))
}
