/* Usage: trials MODEL SCRATCH.gallery
 *
 * Enrols and judges as srcirls-gallery does, but looks at each picture only
 * once, however many galleries it meets. It answers each line of standard
 * input, whose fields are parted by tabs, with one line:
 *
 *   person NAME PICTURE...   the number of faces enrolled
 *   probe PICTURE            the dominant face's status, best and chance
 *   visit PICTURE            its id as a stranger, or 0 if it is not clear
 *   new SOLVER               starts an empty gallery
 *
 * A PICTURE is a path, which may follow "sunglasses:" or "infrared:". */
#include <stdio.h>

#include "bench/strangers/conditions.h"
#include "enrolment/selection.h"
#include "enrolment/still.h"
#include "face/locate.h"
#include "gallery-tools/common/cli.h"
#include "gallery-tools/common/scanner.h"
#include "gallery-tools/photo/photo.h"
#include "gallery/draft.h"
#include "identity/strangers.h"

typedef struct {
  const gchar *path;
  SrcirlsProjectionParams params;
  SrcirlsScanner scanner;
  GHashTable *scanned; /* the sightings of each picture */
  SrcirlsDraft *draft;
  SrcirlsRecogniserOptions options;
  SrcirlsRecogniser *recogniser; /* from the first probe on */
} Trials;

static GError *failure;

static void
must (gboolean done)
{
  if (!done)
    g_error ("%s", failure ? failure->message : "a line is out of order");
}

static GArray *
scan_in_condition (Trials *self, const gchar *condition, const gchar *path)
{
  g_autoptr (SrcirlsPhoto) photo = srcirls_photo_load (path, &failure);

  must (photo != NULL);

  SrcirlsBox bounds = srcirls_luma_bounds (&photo->luma);
  g_autoptr (SrcirlsImage) picture =
      srcirls_image_new ((gint) bounds.width, (gint) bounds.height);
  SrcirlsLuma luma = srcirls_luma_from_image (picture);
  g_autoptr (GArray) faces =
      srcirls_locate_faces (self->scanner.detector, &photo->luma, 0, &failure);

  must (faces != NULL);
  if (faces->len == 0)
    return srcirls_sightings_new ();
  srcirls_luma_sample_box (&photo->luma, bounds, picture);
  draw_condition (picture, srcirls_dominant_face (faces, &luma), condition);
  return srcirls_still_sightings (self->scanner.detector,
      self->scanner.projection, (SrcirlsStillOptions){ 0 }, &luma, &failure);
}

static GArray *
scan (Trials *self, const gchar *picture)
{
  GArray *sightings = g_hash_table_lookup (self->scanned, picture);

  if (!sightings) {
    g_auto (GStrv) parts = g_strsplit (picture, ":", 2);

    sightings = *picture != '/' && parts[1]
        ? scan_in_condition (self, parts[0], parts[1])
        : srcirls_scan (&self->scanner, picture, NULL, &failure);
    must (sightings != NULL);
    g_hash_table_insert (self->scanned, g_strdup (picture), sightings);
  }
  return sightings;
}

static SrcirlsView *
dominant_view (Trials *self, const gchar *picture)
{
  const SrcirlsSighting *top = srcirls_sightings_top (scan (self, picture));

  return top ? srcirls_sighting_best (top) : NULL;
}

static void
start_gallery (Trials *self, const gchar *solver)
{
  for (gint kind = 0; kind < SRCIRLS_SOLVER_KINDS; kind++)
    if (g_str_equal (srcirls_solver_kinds[kind].value_nick, solver))
      self->options.solver.kind = kind;
  g_clear_pointer (&self->recogniser, srcirls_recogniser_unref);
  g_clear_pointer (&self->draft, srcirls_draft_free);
  self->draft =
      srcirls_draft_new (self->path, SRCIRLS_DRAFT_REPLACE, NULL, &failure);
  must (self->draft &&
      srcirls_draft_configure (self->draft, FALSE, &self->params, &failure) &&
      srcirls_draft_fit (self->draft, &failure));
  printf ("\n");
}

static void
enrol (Trials *self, const gchar *name, gchar **pictures)
{
  guint count = g_strv_length (pictures), n_used = 0;
  g_autofree SrcirlsSubmission *submissions = g_new0 (SrcirlsSubmission, count);
  g_autoptr (GPtrArray) enrolled = g_ptr_array_new ();

  for (guint i = 0; i < count; i++)
    submissions[i].sightings = scan (self, pictures[i]);
  srcirls_select_faces (submissions, count, enrolled,
      &(SrcirlsSelectionRules){
          .model = srcirls_projection_get_model (self->scanner.projection),
          .one_person = TRUE });
  for (guint i = 0; i < count; i++) {
    if (submissions[i].outcome != SRCIRLS_OUTCOME_USED)
      continue;

    const SrcirlsView *view = srcirls_sighting_best (submissions[i].chosen);

    must (self->draft &&
        srcirls_draft_add (
            self->draft, name, "photo", view->crop, view->feature, &failure));
    n_used++;
  }
  printf ("%u\n", n_used);
}

static void
probe (Trials *self, const gchar *picture)
{
  SrcirlsView *view = dominant_view (self, picture);
  SrcirlsVerdict verdict = { .label = SRCIRLS_LABEL_STRANGER, .chance = 1 };

  if (!self->recogniser) {
    must (self->draft && srcirls_draft_commit (self->draft, NULL, &failure));
    self->recogniser =
        srcirls_recogniser_open (self->path, &self->options, &failure);
    must (self->recogniser != NULL);
  }
  must (!view ||
      srcirls_recogniser_judge (
          self->recogniser, &view, 1, &verdict, &failure));

  const gchar *best =
      srcirls_recogniser_get_name (self->recogniser, verdict.label);

  printf ("%s\t%s\t%g\n", srcirls_status_name (verdict.status),
      best ? best : "", verdict.chance);
}

static void
visit (Trials *self, const gchar *picture)
{
  SrcirlsView *view = dominant_view (self, picture);

  printf ("%u\n",
      view && srcirls_view_grade (view) == SRCIRLS_GRADE_CLEAR
          ? srcirls_strangers_identify (self->scanner.projection, &view, 1, 0)
          : 0);
}

int
main (int argc, char **argv)
{
  static Trials self;
  g_autofree gchar *line = NULL;
  gsize size = 0;

  if (argc != 3) {
    g_printerr ("Usage: trials MODEL SCRATCH.gallery\n");
    return 2;
  }
  srcirls_cli_init ("trials");
  self.path = argv[2];
  self.params =
      (SrcirlsProjectionParams){ .name = "learned", .model = argv[1] };
  srcirls_projection_settle_crop (&self.params);
  self.scanned = g_hash_table_new (g_str_hash, g_str_equal);
  self.scanner.projection =
      srcirls_projection_fit (&self.params, NULL, NULL, &failure);
  must (self.scanner.projection != NULL);
  self.scanner.detector = srcirls_detector_open (NULL, &failure);
  must (self.scanner.detector != NULL);

  while (getline (&line, &size, stdin) > 0) {
    g_auto (GStrv) fields = g_strsplit (g_strchomp (line), "\t", 0);

    must (fields[0] && fields[1]);
    if (g_str_equal (fields[0], "new"))
      start_gallery (&self, fields[1]);
    else if (g_str_equal (fields[0], "person"))
      enrol (&self, fields[1], fields + 2);
    else if (g_str_equal (fields[0], "probe"))
      probe (&self, fields[1]);
    else
      visit (&self, fields[1]);
  }
  return 0;
}
