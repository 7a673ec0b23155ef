# scripts/demo, on the build under test.
# shellcheck disable=SC2154

load ../support/helpers
load ../support/checkout

setup() {
  need_orl
  copy_scripts
  lend_build
  cp -rL "$SRCIRLS_TEST_ORL" "$checkout/build/deps/orl"
  cp "$checkout/scripts/requirements/orl.txt" "$checkout/build/deps/orl/.pin"
}

teardown() {
  [[ ! -v proxy ]] || kill "$proxy"
}

# Sends every download to a local proxy that refuses it.
refuse_downloads() {
  python3 -u -m http.server --bind 127.0.0.1 0 >proxy.log 2>&1 3>&- &
  proxy=$!
  timeout 30 sh -c 'until grep -q " port " proxy.log; do sleep 0.1; done'
  https_proxy=http://127.0.0.1:$(sed -n 's/.* port \([0-9]*\).*/\1/p' proxy.log)
  export https_proxy no_proxy='' NO_PROXY=''
}

@test "the demo names every resident and no stranger, and does so again" {
  need_models
  run -0 --separate-stderr "$checkout/scripts/demo"
  [[ ${lines[1]} =~ ^\ +0\ s\ +s5\ +s5\ +right$ ]]
  [[ ${lines[-1]} == '9 right, 0 missed, 0 wrong' ]]
  [[ $stderr == *Olivetti* ]]
  grep -q '>s5<\|"s5"' "$checkout/build/demo/who.html"
  copy=$(sed -n 's/^Play \(.*\) to see the names drawn in.$/\1/p' <<<"$stderr")
  gst-launch-1.0 -q filesrc location="$copy" ! decodebin ! fakesink
  first=$output
  run -0 --separate-stderr "$checkout/scripts/demo"
  [[ $output == "$first" ]]
}

@test "without the models the demo says so, and does the job model-free" {
  refuse_downloads
  SRCIRLS_MODEL_DIR=$PWD/none run -0 --separate-stderr "$checkout/scripts/demo"
  [[ $stderr == *'using a model-free projection'* ]]
  [[ ${lines[-1]} =~ ^[6-9]\ right,\ [0-3]\ missed,\ 0\ wrong$ ]]
}

@test "the demo takes the user's photos and video, by any name" {
  need_models
  source "$checkout/scripts/lib/visitors.sh"
  film_visitors "$SRCIRLS_TEST_ORL"
  mv visitors.avi 'a "clip" #1 100% é!.avi'
  mkdir -p 'my photos/Zoë N'
  cp "$SRCIRLS_TEST_ORL"/s6/[1-5].pgm 'my photos/Zoë N'
  run -0 --separate-stderr "$checkout/scripts/demo" 'my photos' 'a "clip" #1 100% é!.avi'
  [[ $(grep -v 'a stranger' <<<"$output") =~ ^[23](\.[0-9])?\ s.Zoë\ N$ ]]
}

@test "the demo plays H.264 with sound, as a phone records it" {
  need_models
  need_command ffmpeg
  source "$checkout/scripts/lib/visitors.sh"
  film_visitors "$SRCIRLS_TEST_ORL"
  ffmpeg -nostdin -v error -i visitors.avi -f lavfi -i sine -t 4 -pix_fmt yuv420p -c:v libx264 in.mp4
  mkdir photos
  cp -r "$SRCIRLS_TEST_ORL/s6" photos
  run -0 --separate-stderr "$checkout/scripts/demo" photos in.mp4
  [[ ${lines[-1]} == *s6 ]]
}

@test "the demo names an input that is missing or is no video" {
  need_models
  mkdir photos
  cp -r "$SRCIRLS_TEST_ORL/s6" photos
  run -1 "$checkout/scripts/demo" nowhere in.mp4
  [[ $output == 'demo: nowhere: no such folder' ]]
  run -1 "$checkout/scripts/demo" photos in.mp4
  [[ $output == 'demo: in.mp4: no such file' ]]
  run -1 "$checkout/scripts/demo" photos photos
  [[ $output == 'demo: photos: it is a folder; give one video' ]]
  echo 'not a video' >in.mp4
  run -1 "$checkout/scripts/demo" photos in.mp4
  [[ ${lines[-1]} == 'demo: could not play '*in.mp4 ]]
}

@test "the truth table marks a wrong name, a named stranger and a miss" {
  source "$checkout/scripts/lib/visitors.sh"
  run -0 compare_with_truth <<'END'
{"event":"known","time":0.3,"name":"s5"}
{"event":"known","time":2.3,"name":"s5"}
{"event":"known","time":4.3,"name":"s6"}
{"event":"unknown","time":6.3,"name":null}
{"event":"unknown","time":10.3,"name":null}
END
  [[ $(cut -f 4 <<<"$output" | head -n 6 | xargs) == 'right WRONG WRONG missed missed right' ]]
}
