# The DeepStack face API of srcirls-watch.
# shellcheck disable=SC2154 # the helpers set $url, $key and $programs

load ../support/helpers
load watch
load web
load gallery

setup_file() {
  need_models
  need_orl
  cd "$BATS_FILE_TMPDIR" || return
  for shot in ada:5/{1,2,3} ben:6/{1,2} eve:10/1; do
    convert "$SRCIRLS_TEST_ORL/s${shot#*:}.pgm" -resize 150% -background gray30 \
      -extent 640x480-200-100 -quality 92 "${shot%:*}${shot#*/}.jpg"
  done
  convert -size 640x480 xc:gray wall.jpg
}

start() {
  ln -s "$BATS_FILE_TMPDIR"/*.jpg .
  serve '[history]'
}

@test "the stock clients, deepstack-python and deepstack-sdk" {
  [[ -d ${SRCIRLS_TEST_DEEPSTACK-} ]] || skip "needs DeepStack's clients (scripts/setup --dev)"
  start
  LD_PRELOAD='' NO_PROXY='*' "$SRCIRLS_TEST_DEEPSTACK/bin/python" -B "$programs/deepstack_clients.py" "$url" "$key"
  stop_watch
}

@test "register adds, whatever the capitals, and explains a refusal" {
  start
  call 200 v1/vision/face/register --form userid=Ada --form image=@ada1.jpg
  call 200 v1/vision/face/register --form userid=ada --form a=@ada2.jpg --form a=@wall.jpg
  replied '.message == "face updated" and .skipped == [{file: "wall.jpg", reason: "no face was found"}]'
  call 200 v1/vision/face/register --form userid=Ada --form image=@ada1.jpg
  call 400 v1/vision/face/register --form userid=Ada --form image=@ben1.jpg
  replied '.error | contains("looks like someone else")'
  shows api/people '[.people[] | [.name, (.faces | length)]] == [["Ada", 2]]'

  call 400 v1/vision/face/register --form userid=Ben --form image=@wall.jpg
  replied '. == {success: false, error: "no face detected"}'
  call 400 v1/vision/face/register --form userid=Ben --form image=@watch.conf
  replied '.error == "invalid image"'
  call 400 v1/vision/face/register --form image=@ben1.jpg
  replied '.error == "userid not specified"'
  call 200 v1/vision/face/delete --form userid=Nobody
  stop_watch
}

@test "delete takes faces in any capitals, and register brings the same person back" {
  start
  call 200 v1/vision/face/register --form userid=Ada --form image=@ada1.jpg
  file=$(sed -n 's/^gallery *= *//p' watch.conf)
  id=$(id_of "$file" Ada)
  call 200 v1/vision/face/delete --form userid=ADA
  call 200 v1/vision/face/list --request POST
  replied '.faces == []'
  call 200 v1/vision/face/recognize --form image=@ada2.jpg
  replied '[.predictions[].userid] == ["unknown"]'
  # No order is recorded, which is what keeps her visits.
  [[ $(number_at "$file" 84) == 0 ]]
  stop_watch

  serve '[history]'
  call 200 v1/vision/face/register --form userid=ada --form image=@ada3.jpg
  replied '.message == "face added" and .name == "Ada"'
  [[ $(id_of "$file" Ada) == "$id" && $(people "$file") == Ada:1 ]]
  stop_watch
}

@test "an animation is read as its first frame, and a GIF is no photo" {
  start
  call 200 v1/vision/face/register --form userid=Ada --form image=@ada1.jpg
  img2webp -lossy ada2.jpg ben1.jpg -o both.webp
  call 200 v1/vision/face/recognize --form image=@both.webp
  replied '[.predictions[].userid] == ["Ada"]'
  convert ada2.jpg ada.gif
  call 400 v1/vision/face/recognize --form image=@ada.gif
  replied '.error == "invalid image"'
  stop_watch
}

@test "min_confidence never names a stranger, and match tells people apart" {
  start
  call 200 v1/vision/face/register --form userid=Ada --form image=@ada1.jpg
  call 200 v1/vision/face/recognize --form image=@eve1.jpg --form min_confidence=0
  replied '[.predictions[] | [.userid, .confidence]] == [["unknown", 0]]'
  call 200 v1/vision/face/recognize/ --form image=@ada2.jpg --form min_confidence=0.8
  replied '.predictions[0] | .userid == "Ada" and .confidence > 0.8 and .confidence <= 1'
  call 200 v1/vision/face/recognize --form image=@wall.jpg
  replied '. == {success: true, predictions: []}'
  head -c 2000 ada1.jpg >cut.jpg
  call 400 v1/vision/face/recognize --form image=@cut.jpg
  replied '.error == "invalid image"'

  call 200 v1/vision/face/match --form image1=@ada1.jpg --form image2=@ada2.jpg
  replied '.similarity > 0.8'
  call 200 v1/vision/face/match --form image1=@ada1.jpg --form image2=@ben1.jpg
  replied '.similarity <= 0.5'
  call 400 v1/vision/face/match --form image1=@ada1.jpg --form image2=@wall.jpg
  stop_watch
}

@test "recognize says why liveness cannot be tested, and does not blame the image" {
  ln -s "$BATS_FILE_TMPDIR"/*.jpg .
  printf '%s\n' '[general]' gallery=home.gallery liveness=true '[web]' port=0 >watch.conf
  resume
  call 400 v1/vision/face/recognize --form image=@ada1.jpg
  replied '.error | startswith("liveness needs colour")'
  call 200 v1/vision/face/recognize --form image=@wall.jpg
  stop_watch

  use_sketches
  resume
  convert -size 64x64 gradient:red-green colour.png
  call 500 v1/vision/face/recognize --form image=@colour.png
  replied '.error | contains("the gallery is for cropped faces")'
  stop_watch
}
