/* Usage: synthesise GALLERY PEOPLE FACES_EACH
 *
 * Makes a `learned` gallery of random features and crops, for timing. */
#include <math.h>
#include <stdlib.h>

#include "gallery/draft.h"
#include "solver/kernels.h"

/* Half the person's own and half chance, so that two of their faces have a
 * cosine near 0.5. */
static void
make_feature (gfloat *feature, guint dim, guint person, GRand *rand)
{
  g_autoptr (GRand) own = g_rand_new_with_seed (person);

  for (gsize i = 0; i < dim; i++)
    feature[i] = (gfloat) (g_rand_double (own) - g_rand_double (rand));

  gfloat length = sqrtf (srcirls_dot (feature, feature, dim));
  for (gsize i = 0; i < dim; i++)
    feature[i] /= length;
}

static gboolean
synthesise (const gchar *path, guint n_people, guint n_each, GError **error)
{
  g_autoptr (SrcirlsDraft) draft =
      srcirls_draft_new (path, SRCIRLS_DRAFT_REFUSE, NULL, error);
  g_autoptr (GRand) rand = g_rand_new_with_seed (G_MAXUINT32);
  gfloat feature[SRCIRLS_MAX_MODEL_DIM];

  if (!draft || !srcirls_draft_fit (draft, error))
    return FALSE;

  const SrcirlsProjectionParams *params =
      &srcirls_draft_get_content (draft)->projection;
  g_autoptr (SrcirlsImage) crop =
      srcirls_image_new (params->crop_width, params->crop_height);

  for (gint i = 0; i < crop->width * crop->height; i++)
    crop->pixels[i] = (guint8) (i % crop->width + i / crop->width);
  for (guint face = 0; face < n_people * n_each; face++) {
    g_autofree gchar *name = g_strdup_printf ("Person %u", face / n_each);

    make_feature (feature, params->dim, face / n_each, rand);
    *(guint32 *) (gpointer) crop->pixels = face;
    if (!srcirls_draft_add (draft, name, "synthetic", crop, feature, error))
      return FALSE;
    srcirls_draft_fake_copies (draft, face);
  }
  return srcirls_draft_commit (draft, NULL, error);
}

int
main (int argc, char **argv)
{
  g_autoptr (GError) error = NULL;

  if (argc != 4) {
    g_printerr ("Usage: synthesise GALLERY PEOPLE FACES_EACH\n");
    return 2;
  }
  if (synthesise (argv[1], strtoul (argv[2], NULL, 10),
          strtoul (argv[3], NULL, 10), &error))
    return 0;
  g_printerr ("%s\n", error->message);
  return 1;
}
