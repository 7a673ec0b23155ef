# That the sanitizer runs can fail and pass correct code, and that skipping works.

load ../support/helpers

setup() {
  need_plain_build "it makes sanitized programs of its own"
  cd "$BATS_TEST_TMPDIR" || return
  mkdir -p tests
  ln -s "$SRCIRLS_TEST_BUILD/tests/support" tests
}

# compile SANITIZERS <SOURCE: makes this folder a build with the one program ./test.
compile() {
  local flags
  read -ra flags < <(pkg-config --cflags --libs glib-2.0)
  gcc -x c - -o test "-fsanitize=$1" "${flags[@]}"
  echo "SANITIZER_CFLAGS = -fsanitize=$1" >Makefile
}

run_test() {
  GST_PLUGIN_SYSTEM_PATH='' "$SRCIRLS_TEST_SOURCE/tests/support/run-test" . "$@"
}

@test "a leak fails the file even if the test ignores the exit status" {
  compile address,undefined <<'END'
#include <glib.h>
int main (void) { for (int i = 0; i < 9; i++) g_strdup_printf ("%d", i); }
END
  run -99 run_test sh -c './test; exit 0'
  [[ $output == *'detected memory leaks'* ]]
}

@test "GLib's quark tables are no leak, but our block of the same size is" {
  compile address,undefined <<'END'
#include <glib.h>
static gpointer leak (gpointer unused) { return (gpointer) (gsize) !g_malloc (32768); }
int main (int argc, char **argv) {
  char name[16];
  if (argv[1]) g_thread_join (g_thread_new ("leak", leak, NULL));
  for (int i = 0; i < 9000; i++) g_quark_from_string (g_snprintf (name, 16, "%d", i) ? name : "");
}
END
  run -0 run_test ./test
  run -99 run_test ./test leak
  [[ $output == *'32768 byte(s) leaked in 1 allocation'* ]]
}

@test "ThreadSanitizer passes what a GMutex guards, and fails what it does not" {
  compile thread <<'END'
#include <glib.h>
static GMutex lock;
static int count;
static gpointer work (gpointer guarded) {
  for (int i = 0; i < 100; i++) {
    if (guarded) g_mutex_lock (&lock);
    count++;
    if (guarded) g_mutex_unlock (&lock);
    g_usleep (100);
  }
  return NULL;
}
int main (int argc, char **argv) {
  GThread *other = g_thread_new ("other", work, argv[1]);
  work (argv[1]);
  g_thread_join (other);
}
END
  run -0 run_test ./test guarded
  run -99 run_test ./test
  [[ $output == *'data race'* ]]
}

@test "a need that setup_file finds unmet skips every test of the file" {
  printf '%s\n' "load '$SRCIRLS_TEST_SOURCE/tests/support/helpers'" \
    'setup_file() { need_command no-such-tool; false; }' \
    '@test a { false; }' '@test b { false; }' >needy.bats
  run -0 "$BATS_ROOT/bin/bats" --tap needy.bats
  [[ $(grep -c '^ok [12] .* # skip needs the command no-such-tool' <<<"$output") == 2 ]]
}
