# Accuracy on Extended Yale B and ORL, through the command line. The floors are
# for any one split; docs/benchmarks/paper.md has the means.

load ../support/helpers

setup() {
  cd "$BATS_TEST_TMPDIR" || return
  yale=${SRCIRLS_TEST_DATA-}/yaleb
}

# enrol DIR OPTION...
enrol() {
  srcirls-gallery build faces.gallery "$@" --cropped
}

# expect CONDITION PROBES OPTION...: CONDITION is jq, on the report.
expect() {
  srcirls-gallery evaluate faces.gallery --json --probes "${@:2}" |
    tee /dev/stderr | jq --exit-status ".probes > 0 and ($1)"
}

# every_other_person DIR: copies them to hosts/.
every_other_person() {
  local people=("$1"/*/) i
  mkdir hosts
  for ((i = 0; i < ${#people[@]}; i += 2)); do
    cp -R "${people[i]%/}" hosts
  done
}

@test "the random projection beats the paper, clean and masked" {
  need_data
  need_plain_build "the same code runs in shorter tests"
  enrol "$yale/half/enrol" --projection random --dim 504
  expect '.accuracy >= 0.975' "$yale/half/probe"
  expect '.accuracy >= 0.94' "$yale/half/probe-masked"
}

@test "down-sampling and eigenfaces reach their published figures" {
  need_data
  enrol "$yale/half/enrol" --projection downsample
  expect '.accuracy >= 0.96' "$yale/half/probe"
  rm faces.gallery
  enrol "$yale/half/enrol" --projection pca
  expect '.accuracy >= 0.873' "$yale/half/probe" --solver nearest
}

@test "the default for crops is 99.5% right, clean and masked" {
  need_data
  enrol "$yale/half/enrol"
  expect '.accuracy >= 0.995 and .named_wrongly == 0' "$yale/half/probe"
  expect '.accuracy >= 0.995 and .named_wrongly == 0' "$yale/half/probe-masked"
}

@test "with half of the people enrolled, they are named and the others are not" {
  need_data
  every_other_person "$yale/half/enrol"
  enrol hosts
  expect '.named_rightly_rate >= 0.9 and .strangers_named_rate <= 0.01' "$yale/half/probe"
}

@test "no model-free projection names strangers, with any kind of solver" {
  need_data
  need_plain_build "the same code runs in shorter tests"
  every_other_person "$yale/half/enrol"
  for projection in random downsample pca gradient; do
    rm -f faces.gallery
    enrol hosts --projection "$projection"
    for solver in irls nearest; do
      expect '.strangers > 500 and .strangers_named_rate <= 0.01' "$yale/half/probe" --solver "$solver"
    done
  done
}

@test "--robust matches RRC under blocks and noise" {
  need_data
  need_plain_build "it would take minutes, and the unit test covers the code"
  enrol "$yale/subsets/enrol"
  for goal in block30:0.998 block40:0.967 block50:0.874 noise70:1 noise80:0.996 noise90:0.671; do
    expect ".accuracy >= ${goal#*:} and .named_wrongly == 0" "$yale/subsets/${goal%:*}" --robust
  done
}

@test "--robust names covered faces, but not covered strangers" {
  need_data
  need_plain_build "it would take minutes, and the unit test covers the code"
  every_other_person "$yale/subsets/enrol"
  enrol hosts
  expect '.named_rightly_rate >= 0.7 and .strangers_named == 0' "$yale/subsets/block30" --robust
}

@test "--robust leaves a learned gallery of unposed photos no worse" {
  need_data
  need_models
  need_plain_build "it would take minutes, and the unit test covers the code"
  every_other_person "$SRCIRLS_TEST_DATA/lfw/enrol"
  srcirls-gallery build faces.gallery hosts
  plain=$(srcirls-gallery evaluate faces.gallery --json --probes "$SRCIRLS_TEST_DATA/lfw/probe")
  expect "$plain as \$plain | .right >= \$plain.right and .named_rightly >= \$plain.named_rightly
    and .strangers_named <= \$plain.strangers_named" "$SRCIRLS_TEST_DATA/lfw/probe" --robust
}

@test "on ORL, the default for crops names most people and no stranger" {
  need_orl
  for person in "$SRCIRLS_TEST_ORL"/*/; do
    photos=("$person"*.pgm) name=$(basename "$person")
    ((${#photos[@]} >= 7)) || continue
    mkdir -p "all/$name" "probes/$name"
    cp "${photos[@]:0:5}" "all/$name"
    cp "${photos[@]:5}" "probes/$name"
  done
  every_other_person all
  enrol hosts
  expect '.accuracy >= 0.9 and .named_rightly_rate >= 0.5 and .named_wrongly == 0
    and .strangers > 0 and .strangers_named == 0' probes
}

@test "a gallery too small to calibrate says so, ranks people and names nobody" {
  need_orl
  for person in "$SRCIRLS_TEST_ORL"/*/; do
    photos=("$person"*.pgm) name=$(basename "$person")
    ((${#photos[@]} >= 7)) || continue
    mkdir -p "hosts/$name" "probes/$name"
    cp "${photos[0]}" "hosts/$name"
    cp "${photos[@]:1}" "probes/$name"
    ((++enrolled < 2)) || break
  done
  run -0 enrol hosts
  [[ $output == *"too few faces"* ]]
  expect '.accuracy >= 0.9 and .named_rightly == 0' probes
  expect '.accuracy >= 0.9 and .named_rightly == 0' probes --robust
}
