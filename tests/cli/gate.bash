# shellcheck shell=bash
# What the tests of srcirlsgate share: a fixed camera, and one visit to it.

# shellcheck disable=SC2034
x265=(-c:v libx265 -preset ultrafast -x265-params) plainly=log-level=none:pools=none:frame-threads=1:scenecut=0

# film_room FILE [NAME=VALUE...] [-- ENCODER OPTION...]: 8 seconds of a room at 25
# frames a second, with a key frame every 2. The first person is there from
# `from` to `to`, `width` pixels wide, at the expression `x`. `face` and `scene`
# are more filters, for the visitor and for the whole picture.
film_room() {
  local file=$1 from=4.6 to=5.6 width=64 x='100+20*t' face=null scene=noise=c0s=2:c0f=t
  local seconds=8 size=320x192
  shift
  while (($#)) && [[ $1 != -- ]]; do
    local "$1"
    shift
  done
  ffmpeg -nostdin -v error -y -f lavfi -i "testsrc2=s=$size:d=0.04,hue=s=0.3,gblur" \
    -i "$(pictures_of 1 | tail -n 1)" -filter_complex "
      [0]format=yuv420p,loop=-1:1,settb=1/25,setpts=N[room];
      [1]scale=$width:-2,format=yuva420p,loop=-1:1,settb=1/25,setpts=N,${face}[face];
      [room][face]overlay=x='$x':y=60:enable='between(t,$from-0.01,$to-0.01)',$scene" \
    -r 25 -t "$seconds" -c:v libx264 -threads 1 -g 50 -sc_threshold 0 -preset veryfast -bf 0 -crf 26 "${@:2}" "$file"
}

# pictures FILE GATE [ELEMENT...]: "SECONDS CHECKSUM" for each decoded frame.
# GATE is srcirlsgate with its properties, or identity.
pictures() {
  local codec=h264
  [[ $1 != *265* ]] || codec=h265
  # shellcheck disable=SC2086
  gst-launch-1.0 -q filesrc location="$1" ! parsebin ! ${codec}parse ! $2 ! \
    avdec_$codec max-threads=1 ! "${@:3}" ${3+!} checksumsink sync=false |
    awk '{ split($1, t, ":"); printf "%.2f %s\n", 60 * t[2] + t[3], $2 }'
}

# intact FILE FROM TO [ELEMENT...]: the gate passes every frame of that time, and
# whatever it passes decodes as without it, in order. Leaves `all` and `gated`.
intact() {
  pictures "$1" identity >all
  pictures "$1" srcirlsgate "${@:4}" >gated
  echo "$1: $(wc -l <gated) of $(wc -l <all) frames"
  awk -v from="$2" -v to="$3" '$1 >= from && $1 < to' all >visit
  [[ -s visit ]] || return
  sort -cnu gated || return
  ! grep -vxFf all gated && ! grep -vxFf gated visit
}

# at_most PERCENT: of the frames were passed in the last call of intact.
at_most() {
  (($(wc -l <gated) * 100 <= $(wc -l <all) * $1))
}
