#!/usr/bin/env bats
# Naming with default settings, on the evaluation sets. Each test prints its figures.

load ../support/helpers
load ../support/scenes

setup() {
  need_data
  need_models
  need_plain_build "the same code runs in shorter tests"
  set -o pipefail
  cd "$BATS_FILE_TMPDIR" || return
  lfw=$SRCIRLS_TEST_DATA/lfw
  doorway=$SRCIRLS_TEST_DATA/video/doorway
  grid=$SRCIRLS_TEST_DATA/video/grid
}

# Passes a line of figures on, and into the test's output.
report() {
  local figures
  figures=$(jq -c 'walk(if type == "number" then . * 10000 | round / 10000 else . end)')
  echo "# $1: $figures" >&3
  echo "$figures"
}

use_gallery() {
  gallery=$1.gallery
  [[ -e $gallery ]] || srcirls-gallery build "$gallery" "$2" 2>/dev/null
}

# lfw_meets NAME ENROL PROBES SHARE: a probe whose person was not enrolled is not named rightly.
lfw_meets() {
  use_gallery "$1" "$2"
  # shellcheck disable=SC2016 # jq's variables
  srcirls-gallery evaluate "$gallery" --probes "$3" --strangers "$lfw/strangers" --json |
    jq --argjson probes "$(find -L "$3" -type f | wc -l)" \
      '{rank_1: (.right / $probes), named: (.named_rightly / $probes), named_wrongly, strangers_named, strangers}' |
    report "$1" | tee "$1.json" | holds ".[0] | .named >= $4 and .strangers_named <= 0.002 * 2083"
}

# gather DIR FOLDER...: links the people's FOLDERs into DIR.
gather() {
  mkdir "$1"
  ln -s "${@:2}" "$1"
}

@test "LFW, 92 people" {
  lfw_meets lfw-92 "$lfw/enrol" "$lfw/probe" 0.98
  holds '.[0].rank_1 >= 0.99' <lfw-92.json
}

@test "a look-alike does not inherit a name, at a cut or in the next still picture" {
  local pair resident stranger
  use_gallery lfw-92 "$lfw/enrol"
  for pair in Ariel_Sharon:Gore_Vidal Ariel_Sharon:Alfredo_di_Stefano Bill_Gates:Ben_Chandler; do
    resident=("$lfw/probe/${pair%:*}"/*) stranger=("$lfw/strangers/${pair#*:}"/*)
    cp "${resident[0]}" 0.jpg
    cp "${stranger[0]}" 1.jpg
    ffmpeg -v error -y -framerate 0.5 -start_number 0 -i %d.jpg -vf fps=25 -pix_fmt yuv420p cut.y4m
    recognise frames cut.y4m | holds 'any(.[49].faces[]; .name) and all(.[50:][].faces[]; .name == null)'
    
    srcirls-label "$gallery" cut.y4m --json | holds 'map(select(.name) | .end) == [2]'
    gst-launch-1.0 -q multifilesrc location=%d.jpg caps=image/jpeg,framerate=1/1 ! jpegdec ! srcirlsrec gallery="$gallery" \
      ! srcirlsenc ! fdsink | holds 'map(any(.faces[]; .name)) == [true, false]'
  done
}

@test "LFW, 1 and 5 people" {
  local count people
  for count in 1 5; do
    mapfile -t people < <(find "$lfw/enrol" -mindepth 1 -maxdepth 1 | LC_ALL=C sort | sed -n "1,${count}p")
    gather "enrol-$count" "${people[@]}"
    gather "probe-$count" "${people[@]/#"$lfw/enrol"/$lfw/probe}"
    lfw_meets "lfw-$count" "enrol-$count" "probe-$count" 0.98
  done
}

@test "LFW, 92 people with one photo each" {
  local person photos
  for person in "$lfw"/enrol/*; do
    photos=("$person"/*)
    mkdir -p "single/${person##*/}"
    ln -s "${photos[0]}" "single/${person##*/}"
  done
  lfw_meets lfw-92-single single "$lfw/probe" 0.90
}

@test "LFW, 844 people" {
  gather enrol-844 "$lfw"/{enrol,crowd-enrol}/*
  gather probe-844 "$lfw"/{probe,crowd-probe}/*
  lfw_meets lfw-844 enrol-844 probe-844 0.90
}

score_doorway() {
  recognise frames "$2" | jq -s --rawfile truth "$doorway/faces.tsv" --arg enrolled "$(ls "$doorway/enrol")" \
    -f "$SRCIRLS_TEST_SOURCE/tests/support/doorway.jq" | report "$1"
}

@test "the doorway" {
  use_gallery doorway "$doorway/enrol"
  score_doorway doorway "$doorway/doorway.mp4" | holds '.[0] | .frames == 706 and .people_named == 12 and .wrong_names == 0
    and .strangers_unknown >= 10 and .enrolled_unknown == 0 and .boxed >= 0.98 and .named >= 0.9 and .tracks_a_person <= 1.5'
}

# cut_out VIDEO DIR EVERY: saves each enrolled person's labelled face, with a margin,
# from every EVERYth frame in which it is 32 pixels or wider.
cut_out() {
  ffmpeg -v error -nostdin -i "$1" -pix_fmt gray -f rawvideo - |
    python3 "$SRCIRLS_TEST_SOURCE/tests/support/cut-out-doorway.py" "$doorway" "$2" "$3"
}

@test "a spoiled doorway gives no wrong name, against clean photos or its own" {
  local -A spoil=([dark]='-vf lutyuv=y=16+(val-16)/4,noise=c0s=4:c0f=t' [noisy]='-vf noise=c0s=14:c0f=t'
    [blurred]='-vf gblur=sigma=2.5' [compressed]='-crf 38' [slow]='-vf framestep=6')
  local kind options
  for kind in dark noisy blurred compressed slow; do
    read -ra options <<<"${spoil[$kind]}"
    ffmpeg -v error -y -i "$doorway/doorway.mp4" -threads 1 -preset ultrafast -crf 16 "${options[@]}" spoiled.mp4
    use_gallery doorway "$doorway/enrol"
    score_doorway "$kind" spoiled.mp4 | holds '.[0] | .wrong_names == 0 and .boxed > 0.5'
    [[ $kind != slow ]] || continue

    cut_out spoiled.mp4 "$kind" 12
    run -0 srcirls-gallery build "$kind.gallery" "$kind"
    [[ $output == *"$kind/p"*'too poor to use'* ]]
    gallery=$kind.gallery
    score_doorway "$kind, own photos" spoiled.mp4 | holds '.[0].wrong_names == 0'
  done
}

@test "dozens of near-duplicates a person give no wrong name" {
  cut_out "$doorway/doorway.mp4" duplicates 2
  use_gallery duplicates duplicates
  score_doorway duplicates "$doorway/doorway.mp4" | holds '.[0] | .wrong_names == 0 and .people_named == 12'
}

# grid_truth CLIP: the name that it should get, as JSON.
grid_truth() {
  local folder=${1%/*}
  if [[ $1 == "$grid"/probe/* ]]; then echo "\"${folder##*/}\""; else echo null; fi
}

# Of frames that each have their clip's `clip`, `truth` and `offset` in seconds.
grid_figures='group_by(.clip) | {clips: length,
  named_in_time: map(select(any(.offset <= 0.5 and .truth != null and .faces[0].name == .truth))) | length,
  wrong_names: [.[][] | select(any(.faces[].name; . != null) and ([.faces[].name // empty] - [.truth] != []))] | length}'
grid_target='.[0] == {clips: 25, named_in_time: 16, wrong_names: 0}'

@test "GRID, clip by clip" {
  local clip
  use_gallery grid "$grid/enrol"
  for clip in "$grid"/{probe,strangers}/*/*; do
    recognise frames "$clip" | jq --arg clip "$clip" --argjson truth "$(grid_truth "$clip")" '. + {$clip, $truth, offset: (.frame / 25)}'
  done | jq -s "$grid_figures" | report grid | holds "$grid_target"
}

@test "GRID, joined by hard cuts" {
  local clips=("$grid"/{probe,strangers}/*/*) index clip
  use_gallery grid "$grid/enrol"
  for index in "${!clips[@]}"; do
    clip=${clips[index * 7 % 25]}
    grid_truth "$clip" >>truths
    ffmpeg -v error -nostdin -i "$clip" -s 360x288 -frames:v 70 -pix_fmt yuv420p -f rawvideo - >>joined.yuv
  done
  ffmpeg -v error -f rawvideo -s 360x288 -r 25 -i joined.yuv joined.y4m
  # shellcheck disable=SC2016 # jq's variables
  recognise frames joined.y4m | jq --slurpfile truths truths '(.frame / 70 | floor) as $clip | . + {$clip, truth: $truths[$clip], offset: (.frame % 70 / 25)}' |
    jq -s "$grid_figures" | report 'grid, joined' | holds "$grid_target"
}
