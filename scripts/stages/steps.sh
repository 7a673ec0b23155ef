# shellcheck shell=bash
# Running the steps of scripts/check and counting their results.
source "$(dirname "${BASH_SOURCE[0]}")/../lib/build.sh"

# Shared, so that ccache serves one stage with the objects of another.
# shellcheck disable=SC2034
quick_build=(--enable-werror CFLAGS=-O1)

# start_counting DIR: the folder for this run's logs.
start_counting() {
  logs=$1
  mkdir -p "$logs"
  : >"$logs/results"
}

# record PASS|FAIL|SKIP WHAT
record() {
  echo "$1: $2" | tee -a "$logs/results"
}

# Ends a step as skipped.
skip_step() {
  echo "$*"
  exit 77
}

# attempt NAME COMMAND...: runs the command in a subshell that ends at its first
# failure, and sets `log` and `outcome`. Never call this or `step` as a
# condition: Bash would then carry on past failures inside the command.
attempt() {
  log=$logs/${1//[^a-z0-9]/-}.log
  shift
  set +e
  (set -e; "$@") >"$log" 2>&1 </dev/null
  outcome=$?
  set -e
}

record_attempt() {
  case $outcome in
    0) record PASS "$1" ;;
    77) record SKIP "$1 # $(tail -n 1 "$log")" ;;
    *)
      tail -n 100 "$log"
      record FAIL "$1 # see $log"
      ;;
  esac
}

# step NAME COMMAND...: one result.
step() {
  attempt "$@"
  record_attempt "$1"
}

# suite NAME COMMAND...: a result for each test of the `make check` that the
# command runs. A command that fails otherwise, or runs no test, is a failure.
# The results end at the first rule; the logs of failed files follow it.
suite() {
  local results
  attempt "$@"
  results=$(sed -nE "s/^(PASS|SKIP|FAIL): /&$1: /p; s/^XFAIL: /SKIP: $1: /p
    s/^(XPASS|ERROR): /FAIL: $1: /p; /^=====/q" "$log")
  if [[ -n $results ]]; then
    echo "$results" >>"$logs/results"
    echo "$1: $(summary <<<"$results")"
    sed -n 's/^SKIP: .* # SKIP/  skipped:/p' <<<"$results" | sort | uniq -c
  elif ((outcome == 0)); then
    record FAIL "$1 # ran no test"
  fi
  if grep -q '^FAIL' <<<"$results"; then
    sed -n '/^=====/,$p' "$log" | grep -vE '^(ok|PASS|SKIP)\b' | head -n 300 || :
  elif ((outcome != 0)); then
    record_attempt "$1"
  fi
}

summary() {
  awk -F: '{ n[$1]++ }
    END { printf "%d passed, %d failed, %d skipped\n", n["PASS"], n["FAIL"], n["SKIP"] }'
}

# Prints the failures and the closing line, and exits.
finish_counting() {
  local status=0
  echo
  if grep '^FAIL' "$logs/results"; then status=1; fi
  summary <"$logs/results"
  exit "$status"
}
