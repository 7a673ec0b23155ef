#!/usr/bin/env bats
# A short run of bench/soak.

load ../support/helpers

setup() {
  need_models
  need_orl
  need_plain_build "it holds on to freed memory"
  PATH=$PATH:/usr/sbin need_command mosquitto
  cd "$BATS_TEST_TMPDIR" || return
}

soak() {
  python3 -B "$SRCIRLS_TEST_SOURCE/bench/soak/soak.py" "$SRCIRLS_TEST_ORL" "$@"
}

@test "memory, descriptors and threads are flat while people come and go" {
  run -0 soak 150000
  [[ ${lines[-1]} == 'Flat after the warm-up.' ]]
}

@test "a pipeline that leaks, or does no work, fails the soak" {
  cat >gst-launch-1.0 <<'END'
#!/usr/bin/python3
import sys, threading
kept = []
while frames := sys.stdin.buffer.read(1 << 20):
    kept += [frames, open("events", "w")]
    threading.Thread(target=threading.Event().wait, daemon=True).start()
END
  chmod +x gst-launch-1.0
  PATH=$PWD:$PATH run -1 soak 1000
  for fault in {'resident KiB','anonymous KiB',descriptors,threads}' grew' 'no stranger' 'not both galleries'; do
    [[ $output == *"$fault"* ]]
  done
}
