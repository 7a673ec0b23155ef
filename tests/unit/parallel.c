/* The tools' parallel loop. */
#include "gallery-tools/common/parallel.h"

#include "base/error.h"

#define COUNT 5000

typedef struct {
  guint8 worked[COUNT];
  guint n_finished, failing;
} Record;

static gboolean
work (gpointer data, guint index, GError **error)
{
  Record *record = data;

  if (index % 1000 == 0)
    g_usleep (5000);
  record->worked[index]++;
  return index != record->failing ||
      srcirls_fail (error, SRCIRLS_ERROR_FAILED, "at %u", index);
}

static gboolean
finish (gpointer data, guint index, GError **error)
{
  Record *record = data;

  g_assert_cmpuint (index, ==, record->n_finished++);
  g_assert_cmpuint (record->worked[index], ==, 1);
  return TRUE;
}

static void
test_order (void)
{
  static const guint counts[] = { 0, 1, 7, COUNT };

  for (gsize i = 0; i < G_N_ELEMENTS (counts); i++) {
    Record record = { .failing = COUNT };

    g_assert_true (
        srcirls_parallel_for (counts[i], work, finish, &record, NULL));
    g_assert_cmpuint (record.n_finished, ==, counts[i]);
  }
}

static void
test_failure_stops_it (void)
{
  Record record = { .failing = 1000 };
  g_autoptr (GError) error = NULL;

  g_assert_false (srcirls_parallel_for (COUNT, work, finish, &record, &error));
  g_assert_cmpstr (error->message, ==, "at 1000");
  g_assert_cmpuint (record.n_finished, <=, 1000);
  g_assert_cmpuint (record.worked[COUNT - 1], ==, 0);
}

static gint n_at_once, n_inner_steps;

static gboolean
inner_step (gpointer data, guint index, GError **error)
{
  g_assert_cmpint (g_atomic_int_add (&n_at_once, 1), <, GPOINTER_TO_INT (data));
  g_thread_yield ();
  g_atomic_int_add (&n_at_once, -1);
  g_atomic_int_inc (&n_inner_steps);
  return TRUE;
}

static gboolean
outer_step (gpointer data, guint index, GError **error)
{
  return srcirls_parallel_for (20, inner_step, NULL, data, error);
}

static void
test_nested_loops_share_the_workers (void)
{
  for (guint jobs = 1; jobs <= 8; jobs *= 2) {
    n_inner_steps = 0;
    srcirls_workers_set_count (jobs);
    g_assert_true (srcirls_parallel_for (
        50, outer_step, NULL, GUINT_TO_POINTER (jobs), NULL));
    g_assert_cmpint (n_inner_steps, ==, 1000);
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  srcirls_parallel_parse_jobs ("--jobs", "8", NULL, NULL);
  g_test_add_func ("/parallel/order", test_order);
  g_test_add_func ("/parallel/failure-stops-it", test_failure_stops_it);
  g_test_add_func ("/parallel/nested-loops-share-the-workers",
      test_nested_loops_share_the_workers);
  return g_test_run ();
}
