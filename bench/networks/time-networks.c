/* Times the detector and the default embedding on our layers and on OpenVINO,
 * and prints the table of docs/benchmarks/networks.md. */
#include <stdio.h>
#include <stdlib.h>

#include "base/processors.h"
#include "model/catalog.h"
#include "model/mbf.h"
#include "model/runtime.h"
#include "model/yunet.h"

#define ROUNDS 101
#define MBF_SIDE 112
#define MBF_DIM 512

static gint
compare_times (gconstpointer first, gconstpointer second)
{
  const gdouble *a = first, *b = second;

  return (*a > *b) - (*a < *b);
}

static gdouble
median_milliseconds (gdouble *seconds)
{
  qsort (seconds, ROUNDS, sizeof *seconds, compare_times);
  return 1000 * seconds[ROUNDS / 2];
}

/* Ours is @yunet, or else @mbf. The two sides take turns, so that a slow spell
 * falls on both, and run once beforehand to have the cache to themselves. */
static gboolean
print_row (const gchar *title, const SrcirlsNetworkSpec *spec,
    const SrcirlsYunet *yunet, const SrcirlsMbf *mbf, GError **error)
{
  g_autoptr (SrcirlsSession) session = srcirls_session_new (spec, error);
  g_autoptr (SrcirlsImage) input =
      srcirls_image_new (spec->width, spec->height);
  gdouble ours[ROUNDS], theirs[ROUNDS];
  gfloat output[MBF_DIM];

  if (!session)
    return FALSE;
  for (gint i = 0; i < spec->width * spec->height; i++)
    input->pixels[i] = (guint8) g_random_int ();
  for (gsize round = 0; round < ROUNDS; round++) {
    for (gint turn = 0; turn < 4; turn++) {
      gdouble began = srcirls_thread_time ();

      if (turn >= 2 && !srcirls_session_run (session, input, error))
        return FALSE;
      if (turn < 2 && yunet)
        g_array_unref (srcirls_yunet_run (yunet, input, 0.5F));
      else if (turn < 2)
        srcirls_mbf_run (mbf, srcirls_vector_lanes (), input, output);
      (turn < 2 ? ours : theirs)[round] = srcirls_thread_time () - began;
    }
  }

  gdouble our_time = median_milliseconds (ours);
  gdouble their_time = median_milliseconds (theirs);

  printf ("| %s, %dx%d | %.2f | %.2f | %.1f |\n", title, spec->width,
      spec->height, our_time, their_time, their_time / our_time);
  return TRUE;
}

static gboolean
print_table (GError **error)
{
  g_autofree gchar *detector =
      srcirls_model_find (SRCIRLS_MODEL_FILE_DETECTOR, error);
  g_autofree gchar *embedding =
      detector ? srcirls_model_find (SRCIRLS_MODEL_FILE_MBF, error) : NULL;
  g_autoptr (SrcirlsYunet) yunet = embedding
      ? srcirls_yunet_load (detector, srcirls_vector_lanes (), error)
      : NULL;
  const SrcirlsMbf *mbf = yunet ? srcirls_mbf_get (embedding) : NULL;
  SrcirlsNetworkSpec look = { detector, NULL, NULL, 96, 96, 0, 255, NULL };
  SrcirlsNetworkSpec search = { detector, NULL, NULL, 416, 320, 0, 255, NULL };
  SrcirlsNetworkSpec view = { embedding, NULL, NULL, MBF_SIDE, MBF_SIDE, -1, 1,
    "mbf" };

  if (!yunet)
    return FALSE;
  puts ("| | srcirls, ms | OpenVINO, ms | Times faster |\n|---|--:|--:|--:|");
  return print_row ("A close look at a face", &look, yunet, NULL, error) &&
      print_row (
          "A search of 800x600 at half size", &search, yunet, NULL, error) &&
      (!mbf || print_row ("The embedding `mbf`", &view, NULL, mbf, error));
}

int
main (void)
{
  g_autoptr (GError) error = NULL;

  if (print_table (&error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
