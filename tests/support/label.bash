# shellcheck shell=bash
# What the tests of srcirls-label share: short videos made of ORL faces.

need_otio() {
  [[ -d ${SRCIRLS_TEST_OTIO-} ]] || lack "needs OpenTimelineIO (scripts/setup --dev)"
}

# With no plugin, GStreamer decodes nothing.
without_decoding() {
  GST_PLUGIN_SYSTEM_PATH_1_0='' GST_PLUGIN_PATH='' GST_REGISTRY=$PWD/registry "$@"
}

# orl_people N: the N people who have the most intact pictures.
orl_people() {
  find "$SRCIRLS_TEST_ORL" -name '*.pgm' -printf '%h\n' | sort | uniq -c |
    sort -s -k 1,1nr | awk -v n="$1" 'NR <= n { sub(/^ *[0-9]+ /, ""); print }'
}

# pictures_of N: those of the Nth person, from 1.
pictures_of() {
  find "$(orl_people "$1" | tail -n 1)" -name '*.pgm' | sort -V
}

# enrol FOLDER N: copies all but the last picture of the Nth person.
enrol() {
  mkdir -p "$1"
  pictures_of "$2" | head -n -1 | xargs -d '\n' cp -t "$1"
}

# make_video FILE N...: shows each person's last picture for a second, on a blue
# ground of 320x240, with a tone. Person 0 is nobody.
make_video() {
  local file=$1 inputs=() graph='' parts='' person i=0
  shift
  for person; do
    if ((person == 0)); then
      inputs+=(-f lavfi -t 1 -i color=0x6090f0:s=92x112:r=25)
    else
      inputs+=(-loop 1 -t 1 -i "$(pictures_of "$person" | tail -n 1)")
    fi
    graph+="[$i]format=yuv420p,pad=320:240:40:64:0x6090f0,setsar=1[v$i];"
    parts+="[v$((i++))]"
  done
  mkdir -p "$(dirname "$file")"
  ffmpeg -nostdin -v error "${inputs[@]}" -f lavfi -t $# -i sine=440 \
    -filter_complex "$graph${parts}concat=$#" -preset ultrafast "file:$file"
}

# convert_video FROM TO OPTION...
convert_video() {
  ffmpeg -nostdin -v error -i "$1" "${@:3}" "$2"
}

# Reads JSON Lines, and prints "NAME START END" for each, in whole seconds.
story() {
  jq -r '"\(.name // .status) \(.start | round) \(.end | round)"' | paste -sd ,
}
