#include "gallery-tools/gallery/sampling.h"

#include <math.h>

#include "base/error.h"
#include "face/locate.h"
#include "face/view.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/walk.h"
#include "gallery-tools/photo/photo.h"
#include "solver/kernels.h"

/* More pictures cost time and teach little, so a larger folder is thinned. */
#define MOST_PICTURES 20000

#define WANTED_COPIES 2500

#define TRIAL_PICTURES 120

/* A picture gives a sample, and perhaps a spoiled copy. */
typedef struct {
  SrcirlsSample face, copy;
} Pair;

typedef struct {
  SrcirlsEmbedding *embedding;
  gboolean trial;

  SrcirlsDetector *detector;
  GPtrArray *paths;
  guint dim, count;
  gfloat *outputs; /* two rows a picture */
  Pair *pairs;
  gint n_found; /* pictures with a face, whatever the network made of it */

  GArray *samples; /* the faces, then the copies */
  guint n_faces;
} Sampling;

static void
sampling_clear (Sampling *self)
{
  g_clear_pointer (&self->detector, srcirls_detector_unref);
  g_clear_pointer (&self->paths, g_ptr_array_unref);
  g_clear_pointer (&self->samples, g_array_unref);
  g_free (self->outputs);
  g_free (self->pairs);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Sampling, sampling_clear)

static gboolean
take_sample (const Sampling *self, const SrcirlsImage *crop, gfloat *output,
    SrcirlsSample *sample, GError **error)
{
  if (!srcirls_embedding_run (self->embedding, crop, output, error))
    return FALSE;
  if (isnormal (srcirls_dot (output, output, self->dim)))
    sample->output = output;
  srcirls_measure_cues (crop, sample->cues);
  return TRUE;
}

/* A file with no face in it is passed over. */
static gboolean
sample_picture (gpointer data, guint index, GError **error)
{
  Sampling *self = data;
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (
      self->paths->pdata[(gsize) index * self->paths->len / self->count], NULL);

  srcirls_progress_advance (1);
  if (!photo)
    return TRUE;

  g_autoptr (GArray) faces =
      srcirls_locate_faces (self->detector, &photo->luma, 0, error);

  if (!faces || faces->len == 0)
    return faces != NULL;
  g_atomic_int_inc (&self->n_found);

  g_autoptr (SrcirlsView) view = srcirls_view_new (&photo->luma,
      srcirls_dominant_face (faces, &photo->luma), SRCIRLS_WIDE_SIDE,
      SRCIRLS_WIDE_SIDE);
  guint period = self->trial ? 1 : MAX (self->count / WANTED_COPIES, 2);
  gfloat *output = self->outputs + 2 * (gsize) index * self->dim;
  Pair *pair = &self->pairs[index];

  if (!take_sample (self, view->crop, output, &pair->face, error))
    return FALSE;
  if (!pair->face.output || index % period != 0)
    return TRUE;
  pair->copy.original = output;
  pair->copy.spoil = self->trial ? SRCIRLS_SPOIL_RETAKE
                                 : index / period % SRCIRLS_SPOIL_RETAKE;
  srcirls_spoil (view->crop, pair->copy.spoil, index / period);
  return take_sample (self, view->crop, output + self->dim, &pair->copy, error);
}

static gboolean
refuse_few (const gchar *folder, guint count, const gchar *what, GError **error)
{
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "%s: too few faces: %u %s, and at least %d different people are needed "
      "to learn how alike strangers are; a few thousand are better",
      folder, count, what, SRCIRLS_MIN_COHORT_FACES);
}

/* The pictures are evenly spread over the folder. */
static gboolean
sample_folder (
    Sampling *self, const gchar *folder, const gchar *device, GError **error)
{
  self->paths = srcirls_walk (folder, error);
  if (!self->paths)
    return FALSE;
  if (self->paths->len < SRCIRLS_MIN_COHORT_FACES)
    return refuse_few (folder, self->paths->len, "files are in it", error);
  self->detector = srcirls_detector_open (device, error);
  if (!self->detector)
    return FALSE;

  self->dim = srcirls_embedding_get_model (self->embedding)->dim;
  self->count =
      MIN (self->paths->len, self->trial ? TRIAL_PICTURES : MOST_PICTURES);
  self->outputs = g_new (gfloat, 2 * (gsize) self->count * self->dim);
  self->pairs = g_new0 (Pair, self->count);
  srcirls_progress_begin (
      self->trial ? "Trying the network" : "Learning", self->count);
  gboolean done =
      srcirls_parallel_for (self->count, sample_picture, NULL, self, error);
  srcirls_progress_end ();

  self->samples = g_array_new (FALSE, FALSE, sizeof (SrcirlsSample));
  for (guint i = 0; i < self->count; i++)
    if (self->pairs[i].face.output)
      g_array_append_val (self->samples, self->pairs[i].face);
  self->n_faces = self->samples->len;
  for (guint i = 0; i < self->count; i++)
    if (self->pairs[i].copy.output)
      g_array_append_val (self->samples, self->pairs[i].copy);
  return done;
}

gboolean
srcirls_try_network (SrcirlsEmbedding *embedding, const gchar *folder,
    const gchar *device, SrcirlsTrial *trial, GError **error)
{
  g_auto (Sampling) self = { .embedding = embedding, .trial = TRUE };

  if (!sample_folder (&self, folder, device, error))
    return FALSE;
  if (self.n_found < TRIAL_PICTURES / 10)
    return refuse_few (folder, (guint) self.n_found,
        "were found in a sample of " G_STRINGIFY (TRIAL_PICTURES) " files",
        error);
  *trial = srcirls_score_trial (
      (gpointer) self.samples->data, self.samples->len, self.dim);
  return TRUE;
}

GBytes *
srcirls_learn_cohort (SrcirlsEmbedding *embedding, const gchar *folder,
    const gchar *device, GError **error)
{
  g_auto (Sampling) self = { .embedding = embedding };

  if (!sample_folder (&self, folder, device, error))
    return NULL;
  if (self.n_faces < SRCIRLS_MIN_COHORT_FACES) {
    refuse_few (folder, self.n_faces, "were found", error);
    return NULL;
  }
  srcirls_print (
      "Learning from %u faces in %u files.\n", self.n_faces, self.count);
  return srcirls_cohort_fit (
      (gpointer) self.samples->data, self.samples->len, self.dim, error);
}
