/* Counts every allocation in the process, those of GLib and OpenBLAS too. */
#include "match/matcher.h"
#include "solver-samples.h"

static _Thread_local volatile guint allocations;

#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
__attribute__ ((visibility ("default"))) void __sanitizer_malloc_hook (
    const volatile void *block, size_t size);

void
__sanitizer_malloc_hook (const volatile void *block, size_t size)
{
  allocations++;
}
#else
#define COUNT_CALLS(name, parameters, arguments)                 \
  void *__libc_##name parameters;                                \
  __attribute__ ((visibility ("default"))) void *name parameters \
  {                                                              \
    allocations++;                                               \
    return __libc_##name arguments;                              \
  }

COUNT_CALLS (malloc, (size_t size), (size))
COUNT_CALLS (calloc, (size_t nmemb, size_t size), (nmemb, size))
COUNT_CALLS (realloc, (void *ptr, size_t size), (ptr, size))
#endif

static void
test_no_allocation (void)
{
  static const guint counts[] = { 20, 100, 400 };
  static const guint32 labels[400] = { 1, 2, 3 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  g_autofree gfloat *features = draw_rows (rand, 400, 40, 5, 1);

  for (guint kind = 0; kind < SRCIRLS_SOLVER_KINDS; kind++) {
    for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
      g_autoptr (SrcirlsMatcher) matcher = srcirls_matcher_new (features,
          labels, counts[i], 40, &(SrcirlsSolverParams){ .kind = kind }, NULL);
      SrcirlsMatch matches[4];

      /* The first call makes the workspace, which shows that counting works. */
      allocations = 0;
      g_assert_true (
          srcirls_matcher_match (matcher, features, 1, matches, NULL));
      g_assert_cmpuint (allocations, >, 0);
      allocations = 0;
      g_assert_true (
          srcirls_matcher_match (matcher, features, 4, matches, NULL));
      g_assert_cmpuint (allocations, ==, 0);
    }
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/matcher/no-allocation", test_no_allocation);
  return g_test_run ();
}
