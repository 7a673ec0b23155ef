#include "service/web/review.h"

#include "gallery-tools/common/scanner.h"
#include "identity/comparison.h"
#include "service/web/site.h"

/* Someone who has gained faces. */
typedef struct {
  SrcirlsPersonId id;
  SrcirlsLikeness likeness;
} Candidate;

/* What it takes to judge the visits of one camera, as that camera would. */
typedef struct {
  SrcirlsRecogniser *recogniser;
  gchar *model;
  GArray *candidates;
} Panel;

struct _WebReview {
  SrcirlsHistory *history;
  WebGalleries *galleries;

  guint serial;       /* of the history, when this review began */
  gchar *model;       /* of the first gallery */
  GArray *people;     /* the SrcirlsPersonId of the candidates */
  GHashTable *panels; /* a SrcirlsRecogniser to its Panel */
  gint64 before;      /* visits below this id are still to do; 0 when idle */
};

static void
panel_free (gpointer data)
{
  Panel *panel = data;

  srcirls_recogniser_unref (panel->recogniser);
  g_array_unref (panel->candidates);
  g_free (panel->model);
  g_free (panel);
}

WebReview *
web_review_new (SrcirlsHistory *history, WebGalleries *galleries)
{
  WebReview *self = g_new0 (WebReview, 1);

  self->history = history;
  self->galleries = galleries;
  self->people = g_array_new (FALSE, FALSE, sizeof (SrcirlsPersonId));
  self->panels = g_hash_table_new_full (NULL, NULL, NULL, panel_free);
  return self;
}

void
web_review_free (WebReview *self)
{
  g_hash_table_unref (self->panels);
  g_array_unref (self->people);
  g_free (self->model);
  g_free (self);
}

static const Panel *
find_panel (WebReview *self, SrcirlsRecogniser *recogniser)
{
  Panel *panel = g_hash_table_lookup (self->panels, recogniser);

  if (panel)
    return panel;
  panel = g_new (Panel, 1);
  *panel = (Panel){ srcirls_recogniser_ref (recogniser),
    srcirls_history_name_model (srcirls_recogniser_get_projection (recogniser)),
    g_array_new (FALSE, FALSE, sizeof (Candidate)) };
  for (guint i = 0; i < self->people->len; i++) {
    SrcirlsPersonId id = g_array_index (self->people, SrcirlsPersonId, i);
    Candidate candidate = { id, web_likeness_of_person (recogniser, id) };

    g_array_append_val (panel->candidates, candidate);
  }
  g_hash_table_insert (self->panels, recogniser, panel);
  return panel;
}

/* Judging a picture costs as much as thousands of these comparisons. */
static gboolean
resembles_candidate (const Panel *panel, GBytes *feature)
{
  const SrcirlsProjection *projection =
      srcirls_recogniser_get_projection (panel->recogniser);
  const SrcirlsModel *model = srcirls_projection_get_model (projection);

  if (!model || !feature ||
      g_bytes_get_size (feature) !=
          srcirls_projection_get_params (projection)->dim * sizeof (gfloat))
    return panel->candidates->len > 0;

  SrcirlsLikeness seen =
      srcirls_likeness_of (model, g_bytes_get_data (feature, NULL));

  for (guint i = 0; i < panel->candidates->len; i++)
    if (srcirls_identity_may_be_same (
            &seen, &g_array_index (panel->candidates, Candidate, i).likeness))
      return TRUE;
  return FALSE;
}

/* NULL if the picture is gone, or no face clearly is its subject. */
static SrcirlsView *
view_picture (WebReview *self, const Panel *panel, gint64 visit)
{
  SrcirlsScanner scanner = {
    .detector = srcirls_recogniser_get_detector (panel->recogniser),
    .projection = srcirls_recogniser_get_projection (panel->recogniser),
  };
  g_autoptr (GBytes) jpeg =
      srcirls_history_get_picture (self->history, visit, NULL);
  g_autoptr (GArray) found = jpeg
      ? srcirls_scan_picture (&scanner, "visit", jpeg, WEB_MAX_PIXELS, NULL)
      : NULL;
  const SrcirlsSighting *subject =
      found ? srcirls_sightings_subject (found) : NULL;

  return subject ? srcirls_view_ref (srcirls_sighting_best (subject)) : NULL;
}

/* Anyone else was enrolled when the camera judged the visit, by many views. */
static gboolean
name_if_candidate (WebReview *self, const Panel *panel, gint64 visit,
    SrcirlsView *view, GError **error)
{
  SrcirlsVerdict verdict;

  if (!srcirls_recogniser_judge (panel->recogniser, &view, 1, &verdict, error))
    return FALSE;
  if (verdict.status != SRCIRLS_STATUS_KNOWN || verdict.narrow)
    return TRUE;

  SrcirlsPersonId person = srcirls_recogniser_get_gallery (panel->recogniser)
                               ->person_ids[verdict.label];

  for (guint i = 0; i < panel->candidates->len; i++)
    if (g_array_index (panel->candidates, Candidate, i).id == person)
      return srcirls_history_name_visit (
          self->history, visit, person, verdict.score, error);
  return TRUE;
}

static gboolean
look_again (WebReview *self, const SrcirlsUnnamed *visit, GError **error)
{
  gboolean tests_liveness;
  g_autoptr (SrcirlsRecogniser) recogniser = web_galleries_get_for_camera (
      self->galleries, visit->camera, &tests_liveness);
  const Panel *panel = find_panel (self, recogniser);
  gboolean is_outdated = g_strcmp0 (visit->model, panel->model) != 0;
  g_autoptr (SrcirlsView) view =
      is_outdated || resembles_candidate (panel, visit->feature)
      ? view_picture (self, panel, visit->id)
      : NULL;

  if (!view)
    return TRUE;
  if (is_outdated &&
      !srcirls_history_set_feature (self->history, visit->id,
          srcirls_recogniser_get_projection (recogniser), view->feature, error))
    return FALSE;
  /* A stored picture shows too little to tell a print from a face. */
  return tests_liveness ||
      name_if_candidate (self, panel, visit->id, view, error);
}

static gboolean
begin (WebReview *self, guint serial, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (self->galleries);
  SrcirlsProjection *projection =
      srcirls_recogniser_get_projection (recogniser);
  g_autofree gchar *model = srcirls_history_name_model (projection);
  gboolean is_due;

  g_array_set_size (self->people, 0);
  g_hash_table_remove_all (self->panels);
  if ((self->model && !g_str_equal (model, self->model) &&
          !srcirls_history_restore_strangers (
              self->history, projection, error)) ||
      !srcirls_history_begin_review (
          self->history, model, self->people, &is_due, error))
    return FALSE;
  g_free (self->model);
  self->model = g_steal_pointer (&model);
  self->serial = serial;
  self->before = is_due ? G_MAXINT64 : 0;
  return TRUE;
}

gboolean
web_review_step (WebReview *self, GError **error)
{
  guint serial = srcirls_history_get_review_serial (self->history);
  g_auto (SrcirlsUnnamed) visit = { 0 };

  if ((serial != self->serial && !begin (self, serial, error)) ||
      !self->before ||
      !srcirls_history_find_unnamed (
          self->history, self->before, &visit, error))
    return FALSE;
  if (visit.id ? !look_again (self, &visit, error)
               : !srcirls_history_end_review (
                     self->history, serial, self->model, error))
    return FALSE;
  self->before = visit.id;
  if (!self->before)
    g_hash_table_remove_all (self->panels);
  return self->before != 0;
}
