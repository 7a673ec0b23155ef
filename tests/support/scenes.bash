# shellcheck shell=bash
# Videos staged from the ORL faces, and ways to run srcirlsrec on them.

# Enrolled from pictures 1 to 5. Everyone else is a stranger.
cast=(s5 s6 s10 s11)

# Builds cast.gallery, where there are faces and models to do it with.
enrol_cast() {
  local person
  [[ -d ${SRCIRLS_TEST_ORL-} && -d ${SRCIRLS_MODEL_DIR-} ]] || return 0
  for person in "${cast[@]}"; do
    mkdir -p "$BATS_FILE_TMPDIR/cast/$person"
    cp "$SRCIRLS_TEST_ORL/$person"/[1-5].pgm "$BATS_FILE_TMPDIR/cast/$person"
  done
  srcirls-gallery build "$BATS_FILE_TMPDIR/cast.gallery" "$BATS_FILE_TMPDIR/cast"
}

enter_studio() {
  need_orl
  need_models
  cd "$BATS_TEST_TMPDIR" || return
  gallery=$BATS_FILE_TMPDIR/cast.gallery
}

# film FILE SIZE FPS SECONDS [PERSON:WIDTH:OVERLAY]...: a grey scene with a picture
# of each person, scaled to WIDTH (the face takes three quarters of that) and
# placed by the options of ffmpeg's overlay filter. Later ones stand in front.
film() {
  local file=$1 size=$2 fps=$3 seconds=$4 inputs=() graph='[0]null' count=0 actor person width place
  for actor in "${@:5}"; do
    IFS=: read -r person width place <<<"$actor"
    inputs+=(-framerate "$fps" -loop 1 -i "$SRCIRLS_TEST_ORL/$person/7.pgm")
    count=$((count + 1))
    graph+="[under$count];[$count]scale=$width:-2[face$count];[under$count][face$count]overlay=$place"
  done
  ffmpeg -v error -nostdin -y -f lavfi -i "color=0x383838:s=$size:r=$fps" "${inputs[@]}" \
    -filter_complex "$graph" -t "$seconds" -threads 1 "$file"
}

# dissolve FILE FIRST SECOND SECONDS START: fades from one film to the other.
dissolve() {
  ffmpeg -v error -nostdin -y -i "$2" -i "$3" -filter_complex "xfade=duration=$4:offset=$5" -pix_fmt yuv420p -threads 1 "$1"
}

# spoil FILE FROM FILTER [OPTION]...
spoil() {
  ffmpeg -v error -nostdin -y -i "$2" -vf "$3" -pix_fmt yuv420p -threads 1 "${@:4}" "$1"
}

# appearances FILE: what srcirls-label finds, as JSON Lines.
appearances() {
  srcirls-label "$gallery" "$@" --json --jobs 1
}

# recognise FORMAT FILE [ELEMENT !]... -- [PROPERTY=VALUE]...: prints JSON Lines.
recognise() {
  local format=$1 file=$2 before=()
  shift 2
  while (($#)) && [[ $1 != -- ]]; do
    before+=("$1")
    shift
  done
  gst-launch-1.0 -q filesrc location="$file" ! decodebin ! "${before[@]}" \
    srcirlsrec gallery="$gallery" "${@:2}" ! srcirlsenc format="$format" ! fdsink | cat
  return "${PIPESTATUS[0]}"
}

# holds FILTER [JQ OPTION]...: passes if FILTER is true of the array of all lines
# on standard input, and shows them if not.
holds() {
  local lines
  lines=$(cat)
  jq -es "${@:2}" "length > 0 and ($1)" <<<"$lines" >/dev/null && return
  head -n 200 <<<"$lines"
  return 1
}

# Passes a line of figures on, and into the test's output.
report() {
  local figures
  figures=$(jq -c 'walk(if type == "number" then . * 10000 | round / 10000 else . end)')
  echo "# $1: $figures" >&3
  echo "$figures"
}

# use_gallery NAME FOLDER: builds it once, in the current folder.
use_gallery() {
  gallery=$1.gallery
  [[ -e $gallery ]] || srcirls-gallery build "$gallery" "$2" 2>/dev/null
}
