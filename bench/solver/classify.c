/* Usage: classify FEATURES LABELS PROBES PROBES_A_CALL LAMBDA
 *
 * Times the default solver on files of native floats and 32-bit labels. Prints
 * one JSON object: CPU seconds, the bytes that the matcher holds, and the label
 * given to each probe. A LAMBDA of 0 is the default. */
#include "gallery-tools/common/cli.h"
#include "match/matcher.h"
#include "solver/blas.h"

#include <malloc.h>
#include <stdio.h>
#include <time.h>

#define PRODUCTS 20

enum {
  FEATURES,
  LABELS,
  PROBES,
  INPUTS
};

static gdouble
cpu_seconds (void)
{
  struct timespec now;

  clock_gettime (CLOCK_PROCESS_CPUTIME_ID, &now);
  return (gdouble) now.tv_sec + (gdouble) now.tv_nsec / 1e9;
}

static gsize
allocated_bytes (void)
{
  const struct mallinfo2 info = mallinfo2 ();

  return info.uordblks + info.hblkhd;
}

/* The least time of one matrix-vector product over the features. */
static gdouble
time_product (const gfloat *features, guint count, guint dim)
{
  g_autofree gfloat *out = g_new0 (gfloat, count);
  gdouble least = G_MAXDOUBLE;

  for (guint i = 0; i < PRODUCTS; i++) {
    const gdouble start = cpu_seconds ();
    gdouble spent;

    srcirls_blas_gemv (
        SRCIRLS_BLAS_PLAIN, count, dim, 1, features, dim, features, 0, out);
    spent = cpu_seconds () - start;
    least = MIN (least, spent);
  }
  return least;
}

static gboolean
run (GBytes **inputs, guint batch, gfloat lambda, GError **error)
{
  const gfloat *features = g_bytes_get_data (inputs[FEATURES], NULL);
  const gfloat *probes = g_bytes_get_data (inputs[PROBES], NULL);
  const guint count = g_bytes_get_size (inputs[LABELS]) / sizeof (guint32);
  const gsize row_bytes = g_bytes_get_size (inputs[FEATURES]) / count;
  const guint dim = row_bytes / sizeof (gfloat);
  const guint n_probes = g_bytes_get_size (inputs[PROBES]) / row_bytes;
  g_autofree SrcirlsMatch *matches = g_new (SrcirlsMatch, n_probes);
  const gsize bytes_before = allocated_bytes ();
  const gdouble start = cpu_seconds ();
  g_autoptr (SrcirlsMatcher) matcher =
      srcirls_matcher_new (features, g_bytes_get_data (inputs[LABELS], NULL),
          count, dim, &(SrcirlsSolverParams){ .lambda = lambda }, error);
  const gdouble prepared = cpu_seconds ();
  gdouble solved;
  gsize bytes;

  if (matcher == NULL)
    return FALSE;
  for (gsize i = 0; i < n_probes; i += batch)
    if (!srcirls_matcher_match (matcher, probes + i * dim,
            MIN (batch, n_probes - i), matches + i, error))
      return FALSE;
  solved = cpu_seconds ();
  bytes = allocated_bytes () - bytes_before;

  printf ("{\"prepare\":%.9f,\"solve\":%.9f,\"product\":%.9f,\"bytes\":%zu,"
          "\"labels\":[",
      prepared - start, solved - prepared, time_product (features, count, dim),
      bytes);
  for (guint i = 0; i < n_probes; i++)
    printf ("%s%u", i > 0 ? "," : "", matches[i].best.label);
  puts ("]}");
  return TRUE;
}

int
main (int argc, char **argv)
{
  g_autoptr (GPtrArray) inputs =
      g_ptr_array_new_with_free_func ((GDestroyNotify) g_bytes_unref);
  g_autoptr (GError) error = NULL;
  guint64 batch;

  if (argc != INPUTS + 3 ||
      !g_ascii_string_to_unsigned (
          argv[INPUTS + 1], 10, 1, G_MAXUINT, &batch, NULL))
    return srcirls_cli_wrong_call ("bench/solver/run calls this program");
  for (guint i = 0; i < INPUTS; i++) {
    gchar *data;
    gsize size;

    if (!g_file_get_contents (argv[1 + i], &data, &size, &error))
      return srcirls_cli_fail (error);
    g_ptr_array_add (inputs, g_bytes_new_take (data, size));
  }
  if (!run ((GBytes **) inputs->pdata, batch,
          (gfloat) g_ascii_strtod (argv[INPUTS + 2], NULL), &error))
    return srcirls_cli_fail (error);
  return srcirls_cli_finish (SRCIRLS_EXIT_DONE);
}
