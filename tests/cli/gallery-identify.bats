#!/usr/bin/env bats
# `identify` and `evaluate`.
# shellcheck disable=SC2154 # Bats sets stderr

load ../support/helpers
load gallery

setup_file() {
  cd "$BATS_FILE_TMPDIR" || return
  sketch_people enrol 8 1 2 3 4
  sketch_people probes 10 5 6 7 8 9 10 11
  mkdir strangers
  mv probes/p9 probes/p10 strangers
  gallery build g enrol --cropped --projection random --dim 100
}

setup() {
  cd "$BATS_FILE_TMPDIR" || return
}

@test "identify prints a line a picture, in order, on any number of threads" {
  mapfile -t files < <(find probes -type f | sort -r)
  run -0 gallery identify g "${files[@]}" --json --jobs 3
  [[ $(jq -r .file <<<"$output") == "$(printf '%s\n' "${files[@]}")" ]]
  [[ $output == "$(gallery identify g "${files[@]}" --json --jobs 1)" ]]
  jq -es 'all(.faces[0].best == (.file | split("/")[1]) and .faces[0].box == [0, 0, 16, 16] and
    (.faces[0] | keys) == ["best", "box", "name", "score", "status"])' <<<"$output"
}

@test "an unreadable picture fails identify, and the rest are done" {
  run -1 --separate-stderr gallery identify g missing.png enrol/p2/1.pgm g
  [[ $output == "enrol/p2/1.pgm: p2 (score "* ]]
  [[ $stderr == *"missing.png: cannot open it: No such file"*"g: it is not a picture" ]]
}

@test "every solver, and --robust, finds the person" {
  for options in "--solver "{irls,irls-dense,irls-gauss-seidel,gpsr,nearest} \
    "--solver l1-barrier --epsilon 0.3" "--tau 0.5" "--lambda 0.05" --robust; do
    # shellcheck disable=SC2086
    gallery identify g probes/p3/5.pgm --json $options | jq -e '.faces[0].best == "p3"'
  done
}

@test "a picture that the solver gives up on fails alone" {
  run -1 --separate-stderr gallery identify g enrol strangers/p9/5.pgm --solver l1-barrier --epsilon 0.01 -j 1
  [[ ${#lines[@]} == 32 && $stderr == *"strangers/p9/5.pgm: "* ]]
}

@test "--coefficients shows the enrolled faces that explain a probe" {
  gallery identify g enrol/p4/3.pgm --coefficients --json |
    jq -e '.faces[0].coefficients[0] | .name == "p4" and .source == "3.pgm" and .index == 14'
  run -0 gallery identify g enrol/p4/3.pgm --coefficients
  [[ ${lines[1]} == "  +0."*"p4, from 3.pgm" ]]
}

@test "evaluate counts what identify says, at any stranger rate" {
  for rate in 1e-9 0.1; do
    right=$(named g probes --stranger-rate "$rate" | grep -c ^p || :)
    wrong=$(named g strangers --stranger-rate "$rate" | grep -c ^p || :)
    counts+=("$right")
    gallery evaluate g --probes probes --strangers strangers --stranger-rate "$rate" --json |
      jq -e ".probes == 56 and .accuracy == 1 and .named_rightly == $right and
        .strangers == 14 and .strangers_named == $wrong and .ms_per_face > .classify_ms_per_face"
  done
  ((counts[0] < counts[1]))
}

@test "evaluate reports confusions, unreadable probes and people not enrolled" {
  mixed=$BATS_TEST_TMPDIR/mixed
  mkdir -p "$mixed"/{p1,p2,visitor}
  cp probes/p1/5.pgm probes/p3/{6,7}.pgm "$mixed/p1"
  cp probes/p4/5.pgm "$mixed/p2"
  cp strangers/p9/5.pgm "$mixed/visitor"
  : >"$mixed/p2/empty.jpg"
  echo words >"$mixed/p2/notes.txt"
  gallery evaluate g --probes "$mixed" --json | jq -e '.probes == 5 and .right == 1 and .failed == 1 and
    .strangers == 1 and .confusions == [{truth: "p1", best: "p3", count: 2}, {truth: "p2", best: "p4", count: 1}]'
  run -0 gallery evaluate g --probes "$mixed"
  [[ $output == *"Right at rank 1     20.00%  (1 of 5)"*"2  p1 taken for p3"* ]]
  mkdir "$BATS_TEST_TMPDIR/empty"
  run -1 gallery evaluate g --probes "$BATS_TEST_TMPDIR/empty"
}

@test "--plot draws the curve" {
  gallery evaluate g --probes probes --strangers strangers --plot "$BATS_TEST_TMPDIR/rates.png"
  convert "$BATS_TEST_TMPDIR/rates.png" -format %c histogram:info: | grep -i '#0073B'
  gallery evaluate g --probes probes --strangers strangers --plot "$BATS_TEST_TMPDIR/rates.svg"
  grep -q '</svg>' "$BATS_TEST_TMPDIR/rates.svg"
}

@test "all faces of a photo are identified, and the dominant one is evaluated" {
  need_faces
  cd "$BATS_TEST_TMPDIR"
  gallery add home --create Ada "$(orl 5 1)" "$(orl 5 2)"
  gallery add home Bob "$(orl 6 1)" "$(orl 6 2)"
  side_by_side Bob.png "$(orl 5 3)" \( "$(orl 6 3)" -resize 200% \) "$(orl 10 1)"
  convert -size 300x200 xc:gray Ada.png
  gallery identify home Bob.png --json | jq -e '[.faces | sort_by(.box)[].name] == ["Ada", "Bob", null]'
  [[ $(gallery identify home Ada.png) == "Ada.png: no face" ]]
  gallery evaluate home --probes . --json | jq -e '.probes == 2 and .named_rightly == 1 and .no_face == 1'
}
