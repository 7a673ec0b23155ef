/* /api/visits and /api/strangers: the history, and corrections to it. */
#include "gallery-tools/common/edit.h"
#include "service/frigate/frigate.h"
#include "service/web/enrolment.h"

#define USUAL_LIMIT 50
#define MAX_LIMIT 1000

/* Of one stranger: the best pictures that are shown, and that are enrolled. */
#define SHOWN_PICTURES 4
#define ENROLLED_PICTURES 8

static gboolean
read_moment (const WebRequest *request, const gchar *name, gboolean is_end,
    gint64 *time, GError **error)
{
  const gchar *text = web_request_text (request, name);

  return !text || srcirls_moment_parse (text, is_end, time, error);
}

static gboolean
read_limit (const WebRequest *request, guint *limit, GError **error)
{
  gint64 number = USUAL_LIMIT;

  if (!web_request_number (request, "limit", MAX_LIMIT, &number, error))
    return FALSE;
  *limit = (guint) MAX (number, 1);
  return TRUE;
}

static gboolean
read_ids (const WebRequest *request, SrcirlsVisitFilter *filter, GError **error)
{
  gint64 stranger = 0;

  if (!web_request_number (request, "id", G_MAXINT64, &filter->id, error) ||
      !web_request_number (request, "stranger", G_MAXUINT, &stranger, error))
    return FALSE;
  filter->stranger = (guint) stranger;
  return TRUE;
}

/* The person whom @visit was named as, or nearly so; or NULL. */
static const gchar *
taken_for (const SrcirlsVisit *visit)
{
  if (srcirls_visit_was_nearly_named (visit))
    return visit->nearest_name;
  return visit->is_missing ? NULL : visit->name;
}

JsonObject *
web_visit_to_json (const SrcirlsVisit *visit)
{
  JsonObject *object = srcirls_visit_to_json (visit);
  g_autofree gchar *link = frigate_link_clip (visit->frigate_event);

  if (link)
    json_object_set_string_member (object, "frigate_clip", link);
  json_object_set_boolean_member (object, "scene", visit->has_scene);
  json_object_set_boolean_member (object, "clip", visit->has_clip);
  if (taken_for (visit))
    json_object_set_string_member (object, "taken_for", taken_for (visit));
  return object;
}

static void
add_visits (JsonObject *object, const gchar *member, const GArray *visits)
{
  JsonArray *list = web_json_add_array (object, member);

  for (guint i = 0; i < visits->len; i++)
    json_array_add_object_element (
        list, web_visit_to_json (&g_array_index (visits, SrcirlsVisit, i)));
}

gboolean
web_read_visit_filter (
    const WebRequest *request, SrcirlsVisitFilter *filter, GError **error)
{
  *filter = (SrcirlsVisitFilter){
    .name = web_request_text (request, "person"),
    .camera = web_request_text (request, "camera"),
    .status = web_request_text (request, "status"),
    .with_picture =
        g_strcmp0 (web_request_text (request, "picture"), "true") == 0,
  };
  return read_ids (request, filter, error) &&
      read_limit (request, &filter->limit, error) &&
      read_moment (request, "since", FALSE, &filter->since, error) &&
      read_moment (request, "until", TRUE, &filter->until, error) &&
      web_request_number (
          request, "until_id", G_MAXINT64, &filter->until_id, error);
}

gboolean
web_get_visits_summary (WebSite *site, WebRequest *request, GError **error)
{
  SrcirlsVisitFilter filter;
  g_autoptr (GArray) totals = web_read_visit_filter (request, &filter, error)
      ? srcirls_history_total (site->history, &filter, error)
      : NULL;
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *list = web_json_add_array (reply, "summary");

  for (guint i = 0; totals && i < totals->len; i++) {
    const SrcirlsTotal *total = &g_array_index (totals, SrcirlsTotal, i);
    JsonObject *object = json_object_new ();

    json_object_set_string_member (
        object, "status", srcirls_status_name (total->status));
    json_object_set_string_member (object, "name", total->name);
    json_object_set_int_member (object, "count", total->n_visits);
    srcirls_json_set_moment (object, "first_seen", total->first_seen);
    srcirls_json_set_moment (object, "last_seen", total->last_seen);
    json_array_add_object_element (list, object);
  }
  return totals && web_reply_json (request, reply);
}

gboolean
web_get_visits (WebSite *site, WebRequest *request, GError **error)
{
  SrcirlsVisitFilter filter;

  if (!web_read_visit_filter (request, &filter, error))
    return FALSE;

  g_autoptr (GArray) visits =
      srcirls_history_list (site->history, &filter, error);
  g_autoptr (JsonObject) reply = web_success_new ();

  if (!visits)
    return FALSE;
  add_visits (reply, "visits", visits);
  return web_reply_json (request, reply);
}

gboolean
web_get_visit_picture (WebSite *site, WebRequest *request, GError **error)
{
  gint64 id = 0;
  g_autoptr (GBytes) jpeg =
      web_request_number (request, "id", G_MAXINT64, &id, error)
      ? srcirls_history_get_picture (site->history, id, error)
      : NULL;

  return jpeg && web_reply (request, MHD_HTTP_OK, "image/jpeg", jpeg);
}

static gboolean
reply_with_media (WebSite *site, WebRequest *request, SrcirlsMediaKind kind,
    const gchar *type, GError **error)
{
  gint64 id = 0;
  g_autoptr (GBytes) data =
      web_request_number (request, "id", G_MAXINT64, &id, error)
      ? srcirls_history_get_media (site->history, id, kind, error)
      : NULL;

  return data && web_reply (request, MHD_HTTP_OK, type, data);
}

gboolean
web_get_visit_scene (WebSite *site, WebRequest *request, GError **error)
{
  return reply_with_media (
      site, request, SRCIRLS_MEDIA_SCENE, "image/jpeg", error);
}

gboolean
web_get_visit_clip (WebSite *site, WebRequest *request, GError **error)
{
  return reply_with_media (
      site, request, SRCIRLS_MEDIA_CLIP, "video/mp4", error);
}

static gboolean
add_stranger (WebSite *site, const SrcirlsStranger *stranger, JsonArray *list,
    GError **error)
{
  g_autoptr (GArray) best = srcirls_history_list (site->history,
      &(SrcirlsVisitFilter){ .stranger = stranger->id,
          .best_first = TRUE,
          .limit = SHOWN_PICTURES },
      error);
  if (!best)
    return FALSE;

  JsonObject *object = json_object_new ();

  json_object_set_int_member (object, "id", stranger->id);
  json_object_set_int_member (object, "count", stranger->n_visits);
  srcirls_json_set_moment (object, "first_seen", stranger->first_seen);
  srcirls_json_set_moment (object, "last_seen", stranger->last_seen);
  add_visits (object, "best", best);
  json_array_add_object_element (list, object);
  return TRUE;
}

gboolean
web_get_strangers (WebSite *site, WebRequest *request, GError **error)
{
  gint64 offset = 0;
  guint limit;

  if (!web_request_number (request, "offset", G_MAXINT, &offset, error) ||
      !read_limit (request, &limit, error))
    return FALSE;

  g_autoptr (GArray) strangers = srcirls_history_list_strangers (
      site->history, (guint) offset, limit, error);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *list = web_json_add_array (reply, "strangers");

  for (guint i = 0; strangers && i < strangers->len; i++)
    if (!add_stranger (
            site, &g_array_index (strangers, SrcirlsStranger, i), list, error))
      return FALSE;
  return strangers && web_reply_json (request, reply);
}

/* The visit `id`, or all of `stranger`, the best picture first. */
static GArray *
find_meant (WebSite *site, const WebRequest *request, GError **error)
{
  SrcirlsVisitFilter filter = { .best_first = TRUE };

  if (!read_ids (request, &filter, error))
    return NULL;
  if (!filter.id && !filter.stranger) {
    g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST,
        "give a visit's id, or a stranger");
    return NULL;
  }

  g_autoptr (GArray) visits =
      srcirls_history_list (site->history, &filter, error);
  if (visits && visits->len == 0) {
    g_set_error (
        error, WEB_ERROR, MHD_HTTP_NOT_FOUND, "there is no such visit");
    return NULL;
  }
  return g_steal_pointer (&visits);
}

/* What the gallery calls the file that a visit's face came from. */
static gchar *
source_of (const SrcirlsVisit *visit)
{
  return g_strdup_printf ("visit-%" G_GINT64_FORMAT "-%" G_GINT64_FORMAT ".jpg",
      visit->id, visit->began / 1000);
}

typedef struct {
  GHashTable *sources;
  const gchar *name;
  GHashTable *losers; /* the names that lose a face */
} Correction;

static gboolean
is_overruled (const SrcirlsEntry *entry, gpointer data)
{
  const Correction *correction = data;

  if (!g_hash_table_contains (correction->sources, entry->source) ||
      g_strcmp0 (entry->name, correction->name) == 0)
    return FALSE;
  if (entry->name)
    g_hash_table_add (correction->losers, g_strdup (entry->name));
  return TRUE;
}

/* Takes back the faces that an earlier correction gave to someone else. */
static gboolean
take_back (SrcirlsDraft *draft, const GArray *visits, const gchar *name,
    GError **error)
{
  g_autoptr (GHashTable) sources =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) losers =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  GHashTableIter iter;
  gpointer loser;

  for (guint i = 0; i < visits->len; i++)
    g_hash_table_add (
        sources, source_of (&g_array_index (visits, SrcirlsVisit, i)));
  srcirls_draft_remove (
      draft, is_overruled, &(Correction){ sources, name, losers });
  g_hash_table_iter_init (&iter, losers);
  while (g_hash_table_iter_next (&iter, &loser, NULL)) {
    g_autofree gchar *left = srcirls_edit_find_person (draft, loser, NULL);

    if (!left)
      return web_fail (error, MHD_HTTP_UNPROCESSABLE_CONTENT,
          "this is the only face of \"%s\"; rename or remove that person",
          (const gchar *) loser);
  }
  return TRUE;
}

static gboolean
add_pictures (WebSite *site, WebEnrolment *enrolment, const GArray *visits,
    GError **error)
{
  for (guint i = 0; i < MIN (visits->len, ENROLLED_PICTURES); i++) {
    const SrcirlsVisit *visit = &g_array_index (visits, SrcirlsVisit, i);

    if (!visit->has_picture)
      break;

    g_autofree gchar *source = source_of (visit);
    g_autoptr (GBytes) jpeg =
        srcirls_history_get_picture (site->history, visit->id, error);

    if (!jpeg)
      return FALSE;
    web_enrolment_add (enrolment, source, jpeg);
  }
  return TRUE;
}

/* Enrols from the visits that the request means, and corrects them. */
static gboolean
correct (
    WebSite *site, WebRequest *request, WebEnrolment *enrolment, GError **error)
{
  g_autoptr (GArray) visits = find_meant (site, request, error);

  if (!visits || !add_pictures (site, enrolment, visits, error))
    return FALSE;

  const SrcirlsVisit *best = &g_array_index (visits, SrcirlsVisit, 0);

  enrolment->dismissed_from = best->person ? best->person : best->nearest;

  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  if (!draft || !take_back (draft, visits, enrolment->name, error) ||
      !web_enrolment_run (enrolment, site->galleries, draft, error))
    return FALSE;

  for (guint i = enrolment->outcomes->len; i-- > 0;)
    if (g_array_index (enrolment->outcomes, SrcirlsOutcome, i) ==
        SRCIRLS_OUTCOME_SOMEONE_ELSE)
      g_array_remove_index (visits, i);

  g_autoptr (JsonObject) reply = web_enrolment_to_json (enrolment);
  SrcirlsPersonId person =
      web_galleries_find_person (site->galleries, NULL, enrolment->name);

  if (!srcirls_history_correct (site->history, visits, person, error))
    return FALSE;
  for (guint i = 0; i < visits->len; i++)
    frigate_correct (
        g_array_index (visits, SrcirlsVisit, i).frigate_event, enrolment->name);
  return web_reply_json (request, reply);
}

gboolean
web_post_visits_name (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (WebEnrolment) enrolment =
      web_enrolment_from_request (request, error);

  return enrolment && correct (site, request, enrolment, error);
}

gboolean
web_post_visits_dismiss (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (WebEnrolment) enrolment = web_enrolment_new (NULL, NULL);

  return correct (site, request, enrolment, error);
}

gboolean
web_post_visits_forget (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GArray) visits = find_meant (site, request, error);
  g_autoptr (JsonObject) reply = web_success_new ();
  guint64 token = web_undoing_make_token ();

  if (!visits || !srcirls_history_forget (site->history, visits, token, error))
    return FALSE;
  web_undoing_offer (site->undoing, token, NULL, reply);
  return web_reply_json (request, reply);
}
