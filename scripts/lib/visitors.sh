# shellcheck shell=bash
# A small job made of the ORL faces: photos to enrol, and a video in which other
# pictures of those people, and of strangers, appear in turn.

# Everyone with ten intact pictures. Seven are enrolled and three are shown.
residents=(s5 s6 s10 s11 s12 s16 s18 s22 s26 s27 s34 s35 s40)
visitors=(s5 s6 s1 s10 s11 s13 s12 s24 s16)
visit_seconds=2

# lay_out_photos ORL DIR
lay_out_photos() {
  local person
  for person in "${residents[@]}"; do
    mkdir -p "$2/$person"
    cp "$1/$person"/[1-7].pgm "$2/$person"
  done
}

# film_visitors ORL [--cropped]: writes visitors.avi. A visit is 2 seconds: three
# pictures for half a second each, and then nobody. A stream of crops always has
# a face, so there the last picture stays.
film_visitors() {
  local pixels=$((92 * 112)) person pictures picture
  local scene=(videoscale ! 'video/x-raw,width=184,height=224' !
    videobox left=-148 right=-148 top=-68 bottom=-68)
  [[ ${2-} != --cropped ]] || scene=(identity)
  for person in "${visitors[@]}"; do
    mapfile -t pictures < <(printf '%s\n' "$1/$person"/*.pgm | sort -V | tail -n 3)
    [[ ${2-} != --cropped ]] || pictures+=("${pictures[2]}")
    for picture in "${pictures[@]}"; do
      for _ in {1..5}; do tail -c "$pixels" "$picture"; done
    done
    head -c $(((4 - ${#pictures[@]}) * 5 * pixels)) /dev/zero
  done | gst-launch-1.0 -q fdsrc ! rawvideoparse format=gray8 width=92 height=112 framerate=10/1 \
    ! videoconvert ! video/x-raw,format=I420 ! "${scene[@]}" ! jpegenc quality=95 ! avimux \
    ! filesink location=visitors.avi
}

# recognise GALLERY URI [PROPERTY=VALUE...]: prints the events, as JSON Lines.
# Without (ANY), uridecodebin finds no decoder for H.264 or MPEG video.
recognise() {
  gst-launch-1.0 -q uridecodebin uri="$2" caps='video/x-raw(ANY)' expose-all-streams=false \
    ! videoconvert ! srcirlsrec gallery="$1" "${@:3}" ! srcirlsenc format=events ! fdsink sync=false
}

file_uri() {
  jq -rn --arg path "$(realpath -- "$1")" '"file://" + ($path | split("/") | map(@uri) | join("/"))'
}

# Reads the events of visitors.avi, and prints for each visit, between tabs: its
# start, who it was, whom the pipeline saw, and right, WRONG or missed.
compare_with_truth() {
  jq -rs --arg residents "${residents[*]}" --arg visitors "${visitors[*]}" \
    --argjson length "$visit_seconds" '
    . as $events | $visitors | split(" ") | to_entries[] | .key as $visit | .value as $person
    | ($residents | split(" ") | any(. == $person)) as $enrolled
    | [$events[] | select(.time / $length | floor == $visit)] as $seen
    | ([$seen[] | select(.event == "known").name] | unique) as $names
    | [$visit * $length,
       if $enrolled then $person else "a stranger" end,
       if $names != [] then $names | join(", ")
       elif any($seen[]; .event == "unknown") then "unknown" else "undecided" end,
       if $names - [$person] != [] then "WRONG"
       elif $enrolled and $names == [] then "missed" else "right" end]
    | @tsv'
}
