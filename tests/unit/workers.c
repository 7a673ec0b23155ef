/* The pool of workers, and how many it has. */
#include "base/workers.h"

#include <math.h>
#include <sys/resource.h>
#include <unistd.h>

#include "base/processors.h"
#include "tests/unit/scratch.h"

/* Stands for the root of the file system. */
static const gchar *root;

static void
write_file (const gchar *name, const gchar *text)
{
  g_autofree gchar *path = g_build_filename (root, name, NULL);
  g_autofree gchar *folder = g_path_get_dirname (path);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  g_assert_true (g_file_set_contents (path, text, -1, NULL));
}

static gdouble
read_quota (void)
{
  return srcirls_read_quota (root);
}

static void
test_quota_of_a_container (void)
{
  root = make_scratch_folder ();
  g_assert_true (isinf (read_quota ()));
  write_file ("proc/self/cgroup", "0::/\n");
  write_file ("sys/fs/cgroup/cpu.max", "max 100000\n");
  g_assert_true (isinf (read_quota ()));
  write_file ("sys/fs/cgroup/cpu.max", "150000 100000\n");
  g_assert_cmpfloat (read_quota (), ==, 2);
}

static void
test_quota_of_a_unit (void)
{
  root = make_scratch_folder ();
  write_file ("proc/self/cgroup", "0::/system.slice/a.service\n");
  write_file ("sys/fs/cgroup/system.slice/a.service/cpu.max", "500000 100000");
  g_assert_cmpfloat (read_quota (), ==, 5);
  write_file ("sys/fs/cgroup/system.slice/cpu.max", "30000 10000");
  g_assert_cmpfloat (read_quota (), ==, 3);
}

static void
test_quota_of_version_1 (void)
{
  root = make_scratch_folder ();
  write_file ("proc/self/cgroup", "2:cpu:/docker/1\n1:memory:/docker/1\n");
  write_file ("sys/fs/cgroup/cpu/cpu.cfs_period_us", "100000\n");
  write_file ("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "-1\n");
  g_assert_true (isinf (read_quota ()));
  write_file ("sys/fs/cgroup/cpu/cpu.cfs_quota_us", "50000\n");
  g_assert_cmpfloat (read_quota (), ==, 1);
}

static GAsyncQueue *runs;

static void
note_run (gpointer data)
{
  g_async_queue_push (runs, data);
}

static void
test_earliest_deadline_first (void)
{
  static gdouble deadlines[] = { 3, 1, 0, 2 };
  SrcirlsWork *works[G_N_ELEMENTS (deadlines)];

  runs = g_async_queue_new ();
  srcirls_workers_set_count (1);
  srcirls_workers_enter ();
  for (gsize i = 0; i < G_N_ELEMENTS (works); i++) {
    works[i] = srcirls_work_new (note_run, &deadlines[i]);
    srcirls_work_request (works[i], deadlines[i]);
    srcirls_work_request (works[i], -1);
  }
  g_clear_pointer (&works[2], srcirls_work_free);
  g_assert_cmpint (g_async_queue_length (runs), ==, 0);
  srcirls_workers_leave ();

  for (gint deadline = 1; deadline <= 3; deadline++) {
    const gdouble *run = g_async_queue_pop (runs);

    g_assert_cmpfloat (*run, ==, deadline);
  }
  for (gsize i = 0; i < G_N_ELEMENTS (works); i++)
    g_clear_pointer (&works[i], srcirls_work_free);
  g_assert_cmpint (g_async_queue_length (runs), ==, 0);
  g_clear_pointer (&runs, g_async_queue_unref);
}

static void
read_niceness (gpointer niceness)
{
  *(gint *) niceness = getpriority (PRIO_PROCESS, gettid ());
}

static void
test_work_beside_needs_no_worker (void)
{
  gint before, beside, after;

  read_niceness (&before);
  srcirls_workers_set_count (1);
  srcirls_workers_enter ();
  srcirls_workers_run_beside (read_niceness, &beside);
  srcirls_workers_run_beside (read_niceness, &beside);
  srcirls_workers_leave ();
  read_niceness (&after);
  g_assert_cmpint (beside, ==, MIN (before + 5, 19));
  g_assert_cmpint (after, ==, before);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/workers/quota/container", test_quota_of_a_container);
  g_test_add_func ("/workers/quota/unit", test_quota_of_a_unit);
  g_test_add_func ("/workers/quota/version-1", test_quota_of_version_1);
  g_test_add_func ("/workers/earliest-first", test_earliest_deadline_first);
  g_test_add_func ("/workers/beside", test_work_beside_needs_no_worker);
  return g_test_run ();
}
