/* /api/people: the gallery, and changes to it. */
#include "gallery-tools/common/edit.h"
#include "gallery/name.h"
#include "gallery/reader.h"
#include "identity/comparison.h"
#include "image/picture.h"
#include "service/web/enrolment.h"

#define FACE_QUALITY 90

/* Appends to @list a person with their `id`, `name` and `last_visit`. */
static gboolean
add_person (WebSite *site, JsonArray *list, SrcirlsPersonId id,
    const gchar *name, GError **error)
{
  g_autofree gchar *text = g_strdup_printf (SRCIRLS_PERSON_ID_FORMAT, id);
  JsonObject *person = json_object_new ();

  json_array_add_object_element (list, person);
  json_object_set_string_member (person, "id", text);
  json_object_set_string_member (person, "name", name);
  json_object_set_null_member (person, "last_visit");
  if (!site->history)
    return TRUE;

  g_autoptr (GArray) visits = srcirls_history_list (
      site->history, &(SrcirlsVisitFilter){ .person = id, .limit = 1 }, error);

  if (visits && visits->len > 0)
    json_object_set_object_member (person, "last_visit",
        web_visit_to_json (&g_array_index (visits, SrcirlsVisit, 0)));
  return visits != NULL;
}

static GArray *
list_missing (WebSite *site, GError **error)
{
  if (!site->history)
    return g_array_new (FALSE, FALSE, sizeof (SrcirlsMissingPerson));
  /* Without this, the list could disagree with the gallery for a moment. */
  web_galleries_update_history (site->galleries, NULL);
  return srcirls_history_list_missing (site->history, error);
}

static gboolean
add_missing (WebSite *site, JsonArray *list, GError **error)
{
  g_autoptr (GArray) missing = list_missing (site, error);

  for (guint i = 0; missing && i < missing->len; i++) {
    const SrcirlsMissingPerson *person =
        &g_array_index (missing, SrcirlsMissingPerson, i);

    if (!add_person (site, list, person->id, person->name, error))
      return FALSE;
    json_object_set_int_member (
        json_array_get_object_element (list, i), "visits", person->n_visits);
  }
  return missing != NULL;
}

gboolean
web_get_people (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  const SrcirlsGallery *gallery = srcirls_recogniser_get_gallery (recogniser);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *people = web_json_add_array (reply, "people");
  JsonArray *dismissed = web_json_add_array (reply, "dismissed");

  if (!add_missing (site, web_json_add_array (reply, "missing"), error))
    return FALSE;
  for (guint i = 0; i < gallery->n_people; i++) {
    if (!add_person (
            site, people, gallery->person_ids[i], gallery->names[i], error))
      return FALSE;
    web_json_add_array (json_array_get_object_element (people, i), "faces");
  }
  for (guint i = 0; i < gallery->n_faces; i++) {
    g_autofree gchar *id = g_strdup_printf (SRCIRLS_ID_FORMAT, gallery->ids[i]);
    guint32 label = gallery->labels[i];

    json_array_add_string_element (label == SRCIRLS_LABEL_STRANGER
            ? dismissed
            : json_object_get_array_member (
                  json_array_get_object_element (people, label), "faces"),
        id);
  }
  return web_reply_json (request, reply);
}

static gboolean
reply_with_crop (WebRequest *request, const SrcirlsImage *crop, GError **error)
{
  SrcirlsLuma luma = srcirls_luma_from_image (crop);
  g_autoptr (SrcirlsPicture) picture =
      srcirls_picture_cut (&luma, srcirls_luma_bounds (&luma), G_MAXINT);
  g_autoptr (GBytes) jpeg =
      srcirls_picture_encode (picture, FACE_QUALITY, error);

  return jpeg && web_reply (request, MHD_HTTP_OK, "image/jpeg", jpeg);
}

gboolean
web_get_face (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *text = web_request_text (request, "id");
  g_autoptr (SrcirlsSettings) settings =
      web_galleries_get_settings (site->galleries);
  g_autoptr (SrcirlsFile) file = srcirls_file_open (settings->gallery, error);
  g_autoptr (SrcirlsGallery) gallery =
      file ? srcirls_gallery_read (file, SRCIRLS_GALLERY_HEADER, error) : NULL;
  guint64 id = G_MAXUINT64;

  if (!gallery)
    return FALSE;
  if (text)
    g_ascii_string_to_unsigned (text, 16, 0, G_MAXUINT32, &id, NULL);
  for (guint i = 0; i < gallery->n_faces; i++) {
    if (gallery->ids[i] != id)
      continue;

    SrcirlsStoredCrop stored = srcirls_gallery_find_crop (gallery, file, i);
    g_autoptr (SrcirlsImage) crop =
        srcirls_stored_crop_load (&stored, &gallery->projection, error);

    return crop && reply_with_crop (request, crop, error);
  }
  return web_fail (error, MHD_HTTP_NOT_FOUND, "there is no face with that id");
}

gboolean
web_post_people_add (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (WebEnrolment) enrolment =
      web_enrolment_from_request (request, error);

  if (!enrolment || !web_enrolment_add_files (enrolment, request, error))
    return FALSE;

  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  if (!draft || !web_enrolment_run (enrolment, site->galleries, draft, error))
    return FALSE;

  g_autoptr (JsonObject) reply = web_enrolment_to_json (enrolment);
  return web_reply_json (request, reply);
}

static gboolean
reply_done (WebRequest *request)
{
  g_autoptr (JsonObject) reply = web_success_new ();

  return web_reply_json (request, reply);
}

static gboolean
update_notifications (WebSite *site, const gchar *from, const gchar *to,
    gboolean is_merge, GError **error)
{
  g_autofree gchar *old = srcirls_name_normalise (from, error);
  g_autofree gchar *name = old ? srcirls_name_normalise (to, error) : NULL;

  if (name && notifier_follow_name (site->notifier, old, name, is_merge, error))
    return TRUE;
  g_prefix_error (
      error, "the name has changed, but not in the notifications: ");
  return FALSE;
}

gboolean
web_post_people_rename (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *name = web_request_text (request, "name");
  const gchar *to = web_request_text (request, "to");

  if (!name || !to)
    return web_fail (error, MHD_HTTP_BAD_REQUEST, "give both name and to");

  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  return draft && srcirls_edit_rename (draft, name, to, error) &&
      web_galleries_save (site->galleries, draft, NULL, NULL, error) &&
      update_notifications (site, name, to, FALSE, error) &&
      reply_done (request);
}

/* 0 if the field is absent or is no id. */
static guint64
read_id (const WebRequest *request, const gchar *field)
{
  const gchar *text = web_request_text (request, field);
  guint64 id = 0;

  if (text)
    g_ascii_string_to_unsigned (text, 16, 0, G_MAXUINT64, &id, NULL);
  return id;
}

static SrcirlsPersonId
find_in_gallery (const SrcirlsDraft *draft, const gchar *name)
{
  g_autofree gchar *stored = srcirls_name_normalise (name, NULL);

  return stored
      ? srcirls_people_find (srcirls_draft_get_content (draft)->people, stored)
      : 0;
}

/* The person whom a request means by its `id`, or else by its `name`. */
typedef struct {
  SrcirlsPersonId id;
  const gchar *name; /* in the gallery; NULL if only the history knows them */
} Meant;

static gboolean
find_missing (WebSite *site, const gchar *name, Meant *meant, GError **error)
{
  g_autoptr (GArray) missing = list_missing (site, error);
  g_autofree gchar *stored = name ? srcirls_name_normalise (name, NULL) : NULL;
  SrcirlsPersonId id = meant->id;
  guint count = 0;

  if (!missing)
    return FALSE;
  for (guint i = 0; i < missing->len; i++) {
    const SrcirlsMissingPerson *person =
        &g_array_index (missing, SrcirlsMissingPerson, i);

    if (id ? person->id == id : g_strcmp0 (person->name, stored) == 0) {
      meant->id = person->id;
      count++;
    }
  }
  if (count > 1)
    return web_fail (error, MHD_HTTP_CONFLICT,
        "several people had the name \"%s\"; give the id of one", stored);
  if (count == 0 && !name)
    return web_fail (error, MHD_HTTP_NOT_FOUND, "nobody has that id");
  /* The gallery has the words for a name that nobody has. */
  meant->name = count == 0 ? name : NULL;
  return TRUE;
}

static gboolean
find_meant (WebSite *site, const WebRequest *request, const SrcirlsDraft *draft,
    Meant *meant, GError **error)
{
  const SrcirlsPeople *people = srcirls_draft_get_content (draft)->people;
  g_autoptr (GPtrArray) names = srcirls_people_list (people);
  const gchar *name = web_request_text (request, "id")
      ? NULL
      : web_request_text (request, "name");

  *meant =
      (Meant){ name ? find_in_gallery (draft, name) : read_id (request, "id"),
        NULL };
  for (guint i = 0; i < names->len; i++)
    if (srcirls_people_find (people, names->pdata[i]) == meant->id)
      meant->name = names->pdata[i];
  return meant->name || find_missing (site, name, meant, error);
}

/* Removes the person @name, or merges them into @into. */
static gboolean
order_in_gallery (WebSite *site, SrcirlsDraft *draft, const gchar *name,
    const gchar *into, JsonObject *reply, GError **error)
{
  g_autoptr (SrcirlsSettings) settings =
      web_galleries_get_settings (site->galleries);
  g_autoptr (SrcirlsFile) before = srcirls_file_open (settings->gallery, error);
  guint64 earlier = srcirls_draft_last_order (draft);

  if (!before ||
      !(into ? srcirls_edit_merge (draft, name, into, error)
             : srcirls_edit_remove (draft, name, NULL, error)) ||
      !web_galleries_save (site->galleries, draft, NULL, NULL, error))
    return FALSE;
  if (srcirls_draft_last_order (draft) != earlier)
    web_undoing_offer (site->undoing, srcirls_draft_last_order (draft),
        g_steal_pointer (&before), reply);
  return TRUE;
}

static gboolean
order_in_history (WebSite *site, const SrcirlsDraft *draft,
    SrcirlsPersonId person, const gchar *into, JsonObject *reply,
    GError **error)
{
  g_autofree gchar *heir =
      into ? srcirls_edit_find_person (draft, into, error) : NULL;
  SrcirlsOrder order = { web_undoing_make_token (), person,
    heir ? find_in_gallery (draft, heir) : 0 };

  if ((into && !heir) ||
      !srcirls_history_carry_out (site->history, &order, error))
    return FALSE;
  web_undoing_offer (site->undoing, order.id, NULL, reply);
  return TRUE;
}

/* Where there is no model, or one of them has no faces, nothing can be said. */
static gboolean
check_alike (
    WebSite *site, SrcirlsPersonId one, SrcirlsPersonId other, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  SrcirlsLikeness a = web_likeness_of_person (recogniser, one);
  SrcirlsLikeness b = web_likeness_of_person (recogniser, other);

  return a.weight == 0 || b.weight == 0 || srcirls_identity_is_same (&a, &b) ||
      web_fail (error, MHD_HTTP_CONFLICT,
          "these two do not look like the same person");
}

/* To remove the person whom @request means, or to merge them into @into. */
static gboolean
give_order (
    WebSite *site, WebRequest *request, const gchar *into, GError **error)
{
  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  g_autoptr (JsonObject) reply = web_success_new ();
  Meant meant;

  if (!draft || !find_meant (site, request, draft, &meant, error))
    return FALSE;
  if (into && g_strcmp0 (web_request_text (request, "check"), "true") == 0 &&
      !check_alike (site, meant.id, find_in_gallery (draft, into), error))
    return FALSE;

  g_autofree gchar *name = g_strdup (meant.name);

  if (name ? !order_in_gallery (site, draft, name, into, reply, error)
           : !order_in_history (site, draft, meant.id, into, reply, error))
    return FALSE;
  if (!into)
    web_recent_clear (site->recent);
  else if (name && !update_notifications (site, name, into, TRUE, error))
    return FALSE;
  return web_reply_json (request, reply);
}

static gboolean
means_someone (const WebRequest *request)
{
  return web_request_text (request, "name") || web_request_text (request, "id");
}

gboolean
web_post_people_merge (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *to = web_request_text (request, "to");

  if (!means_someone (request) || !to)
    return web_fail (error, MHD_HTTP_BAD_REQUEST, "give both name and to");
  return give_order (site, request, to, error);
}

gboolean
web_post_people_remove (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *face = web_request_text (request, "face");

  if (!means_someone (request) && !face)
    return web_fail (
        error, MHD_HTTP_BAD_REQUEST, "give a name, a face or both");
  if (!face)
    return give_order (site, request, NULL, error);

  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  return draft &&
      srcirls_edit_remove (
          draft, web_request_text (request, "name"), face, error) &&
      web_galleries_save (site->galleries, draft, NULL, NULL, error) &&
      reply_done (request);
}

gboolean
web_post_undo (WebSite *site, WebRequest *request, GError **error)
{
  return web_undoing_undo (site->undoing, read_id (request, "undo"), error) &&
      reply_done (request);
}
