/* /api/people: the gallery, and changes to it. */
#include "gallery-tools/common/edit.h"
#include "gallery/reader.h"
#include "image/picture.h"
#include "service/web/enrolment.h"

#define FACE_QUALITY 90

static gboolean
add_last_visit (
    WebSite *site, const gchar *name, JsonObject *person, GError **error)
{
  json_object_set_null_member (person, "last_visit");
  if (!site->history)
    return TRUE;

  g_autoptr (GArray) visits = srcirls_history_list (site->history,
      &(SrcirlsVisitFilter){ .person = name, .limit = 1 }, error);

  if (visits && visits->len > 0)
    json_object_set_object_member (person, "last_visit",
        srcirls_visit_to_json (&g_array_index (visits, SrcirlsVisit, 0)));
  return visits != NULL;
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

  for (guint i = 0; i < gallery->n_people; i++) {
    JsonObject *person = json_object_new ();

    json_array_add_object_element (people, person);
    json_object_set_string_member (person, "name", gallery->names[i]);
    web_json_add_array (person, "faces");
    if (!add_last_visit (site, gallery->names[i], person, error))
      return FALSE;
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
move_faces (WebSite *site, WebRequest *request,
    gboolean (*move) (SrcirlsDraft *, const gchar *, const gchar *, GError **),
    GError **error)
{
  const gchar *name = web_request_text (request, "name");
  const gchar *to = web_request_text (request, "to");

  if (!name || !to)
    return web_fail (error, MHD_HTTP_BAD_REQUEST, "give both name and to");

  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);
  return draft && move (draft, name, to, error) &&
      web_galleries_save (site->galleries, draft, NULL, NULL, error) &&
      reply_done (request);
}

gboolean
web_post_people_rename (WebSite *site, WebRequest *request, GError **error)
{
  return move_faces (site, request, srcirls_edit_rename, error);
}

gboolean
web_post_people_merge (WebSite *site, WebRequest *request, GError **error)
{
  return move_faces (site, request, srcirls_edit_merge, error);
}

gboolean
web_remove_person (
    WebSite *site, const gchar *name, const gchar *face, GError **error)
{
  g_autoptr (SrcirlsDraft) draft = web_galleries_edit (site->galleries, error);

  if (!draft || !srcirls_edit_remove (draft, name, face, error) ||
      !web_galleries_save (site->galleries, draft, NULL, NULL, error))
    return FALSE;
  if (!face)
    web_recent_clear (site->recent);
  return TRUE;
}

gboolean
web_post_people_remove (WebSite *site, WebRequest *request, GError **error)
{
  const gchar *name = web_request_text (request, "name");
  const gchar *face = web_request_text (request, "face");

  if (!name && !face)
    return web_fail (
        error, MHD_HTTP_BAD_REQUEST, "give a name, a face or both");
  return web_remove_person (site, name, face, error) && reply_done (request);
}
