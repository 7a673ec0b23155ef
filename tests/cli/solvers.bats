# Every solver, through the command line, on real faces.

load ../support/helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
}

# split_orl: the first four intact pictures of a person are enrolled, and the
# fifth is a probe.
split_orl() {
  local person pictures
  need_orl
  for person in "$SRCIRLS_TEST_ORL"/s*; do
    pictures=("$person"/*.pgm)
    ((${#pictures[@]} >= 5)) || continue
    mkdir -p {enrol,probe}/"${person##*/}"
    cp "${pictures[@]:0:4}" "enrol/${person##*/}"
    cp "${pictures[4]}" "probe/${person##*/}"
  done
}

# build_random FOLDER DIM
build_random() {
  srcirls-gallery build --force faces.gallery "$1" --cropped --projection random --dim "$2"
}

# accuracy FOLDER OPTION...
accuracy() {
  srcirls-gallery evaluate faces.gallery --json --probes "$@" | jq -e 'select(.failed == 0).accuracy'
}

at_least() {
  echo "is $1 at least $2?"
  jq -en "$1 >= $2"
}

@test "every solver names most faces rightly" {
  split_orl
  build_random enrol 64
  for solver in irls irls-dense irls-gauss-seidel gpsr; do
    at_least "$(accuracy probe --solver "$solver")" 0.75
  done
  at_least "$(accuracy probe --solver l1-barrier)" 0.6
  at_least "$(accuracy probe --solver nearest)" 0.6
  at_least "$(accuracy probe --tau 0.5)" 0.75
  at_least "$(accuracy probe --tau 0.5 --solver irls-dense)" 0.75
}

@test "given a lambda, the lasso solvers find the same coefficients" {
  split_orl
  build_random enrol 504
  for solver in irls irls-dense irls-gauss-seidel gpsr; do
    srcirls-gallery identify faces.gallery probe --json --coefficients --solver "$solver" --lambda 0.01 |
      jq -s 'map(.faces[0] | .best as $best | [.coefficients[] | select(.name == $best).value] | add)' >"$solver.json"
  done
  for solver in irls irls-dense irls-gauss-seidel; do
    at_least 0.05 "$(jq -s 'transpose | map(.[0] - .[1] | fabs) | add / length' "$solver.json" gpsr.json)"
  done
}

@test "l1-barrier says when its bound cannot be met" {
  split_orl
  build_random enrol 504
  probes=(probe/*/*)
  run -1 --separate-stderr srcirls-gallery identify faces.gallery "${probes[0]}" --solver l1-barrier --epsilon 0.001
  # shellcheck disable=SC2154
  [[ $stderr == *"${probes[0]}"*"cannot meet the bound epsilon = 0.001"* ]]
}

@test "a wrong solver or setting is a wrong call" {
  run -2 srcirls-gallery identify faces.gallery face.pgm --solver lars
  [[ $output == *"is not one of: irls, irls-dense"* ]]
  run -2 srcirls-gallery identify faces.gallery face.pgm --tau 2
  [[ $output == *"--tau: 2 is out of range: it takes 0.001 to 1"* ]]
  run -2 srcirls-gallery identify faces.gallery face.pgm --epsilon 0.1
  [[ $output == *"epsilon is for the solver l1-barrier"* ]]
}

@test "irls reaches Wright's accuracy on Yale B, and holds up under a mask" {
  need_data
  build_random "$SRCIRLS_TEST_DATA/yaleb/half/enrol" 504
  at_least "$(accuracy "$SRCIRLS_TEST_DATA/yaleb/half/probe")" 0.981
  at_least "$(accuracy "$SRCIRLS_TEST_DATA/yaleb/half/probe-masked")" 0.94
}
