/* DeepStack's face API. Its clients look for some of its errors by their words.
 */
#include <math.h>

#include "base/error.h"
#include "enrolment/still.h"
#include "face/liveness.h"
#include "face/locate.h"
#include "gallery-tools/common/edit.h"
#include "gallery-tools/photo/photo.h"
#include "gallery/name.h"
#include "model/likeness.h"
#include "service/web/enrolment.h"

#define DETECTION_THRESHOLD 0.55

/* Clients take a name at a confidence of 0.8 at the highest. */
#define LEAST_KNOWN_CONFIDENCE 0.81

static gdouble
known_confidence (gdouble score)
{
  return LEAST_KNOWN_CONFIDENCE + (1 - LEAST_KNOWN_CONFIDENCE) * score;
}

/* Leaves @threshold as it is if the request has none. */
static gboolean
read_threshold (const WebRequest *request, gdouble *threshold, GError **error)
{
  const gchar *text = web_request_text (request, "min_confidence");
  gchar *end;

  if (!text)
    return TRUE;
  *threshold = g_ascii_strtod (text, &end);
  return (!*end && isfinite (*threshold)) ||
      web_fail (error, MHD_HTTP_BAD_REQUEST, "min_confidence is not a number");
}

static GBytes *
bytes_of (const WebField *file)
{
  return g_bytes_new_static (file->value->str, file->value->len);
}

static GBytes *
find_image (const WebRequest *request, GError **error)
{
  for (guint i = 0; i < request->fields->len; i++) {
    const WebField *field = request->fields->pdata[i];

    if (g_str_equal (field->name, "image"))
      return bytes_of (field);
  }
  g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST, "invalid image");
  return NULL;
}

/* For a photo that cannot be read. Returns FALSE. */
static gboolean
blame_image (GError **error)
{
  if (g_error_matches (*error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED) ||
      g_error_matches (*error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT))
    return FALSE;
  g_clear_error (error);
  return web_fail (error, MHD_HTTP_BAD_REQUEST, "invalid image");
}

static SrcirlsPhoto *
decode (GBytes *image, GError **error)
{
  SrcirlsPhoto *photo =
      srcirls_photo_decode ("image", image, WEB_MAX_PIXELS, error);

  if (!photo)
    blame_image (error);
  return photo;
}

/* Turns @photo if its faces are not upright. */
static GArray *
scan (SrcirlsRecogniser *recogniser, gboolean liveness, SrcirlsPhoto *photo,
    GError **error)
{
  g_autoptr (GArray) sightings =
      srcirls_still_sightings (srcirls_recogniser_get_detector (recogniser),
          srcirls_recogniser_get_projection (recogniser),
          (SrcirlsStillOptions){ .liveness = liveness }, &photo->luma, error);

  if (!sightings || !srcirls_sightings_lack_colour (sightings))
    return g_steal_pointer (&sightings);
  g_set_error_literal (
      error, WEB_ERROR, MHD_HTTP_BAD_REQUEST, SRCIRLS_LIVENESS_NEEDS_COLOUR);
  return NULL;
}

static JsonObject *
add_prediction (JsonArray *predictions, SrcirlsBox box, gdouble confidence)
{
  GstVideoRectangle pixels = srcirls_box_round (box);
  JsonObject *prediction = json_object_new ();

  srcirls_json_set_rounded (prediction, "confidence", confidence, 4);
  json_object_set_int_member (prediction, "x_min", pixels.x);
  json_object_set_int_member (prediction, "y_min", pixels.y);
  json_object_set_int_member (prediction, "x_max", pixels.x + pixels.w);
  json_object_set_int_member (prediction, "y_max", pixels.y + pixels.h);
  json_array_add_object_element (predictions, prediction);
  return prediction;
}

gboolean
web_deepstack_detect (WebSite *site, WebRequest *request, GError **error)
{
  gdouble threshold = DETECTION_THRESHOLD;
  g_autoptr (GBytes) image = find_image (request, error);

  if (!image || !read_threshold (request, &threshold, error))
    return FALSE;

  g_autoptr (SrcirlsPhoto) photo = decode (image, error);
  if (!photo)
    return FALSE;

  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  g_autoptr (GArray) faces = srcirls_locate_faces (
      srcirls_recogniser_get_detector (recogniser), &photo->luma, 0, error);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *predictions = web_json_add_array (reply, "predictions");

  for (guint i = 0; faces && i < faces->len; i++) {
    const SrcirlsDetection *face = &g_array_index (faces, SrcirlsDetection, i);

    if (face->confidence >= threshold)
      add_prediction (predictions,
          srcirls_luma_box_to_stored (&photo->luma, face->box),
          face->confidence);
  }
  return faces && web_reply_json (request, reply);
}

static GArray *
recognise (SrcirlsRecogniser *recogniser, gboolean liveness, GBytes *image,
    GError **error)
{
  g_autoptr (SrcirlsPhoto) photo = decode (image, error);
  g_autoptr (GArray) sightings =
      photo ? scan (recogniser, liveness, photo, error) : NULL;
  g_autoptr (GArray) faces = srcirls_faces_new ();

  for (guint i = 0; sightings && i < sightings->len; i++) {
    SrcirlsView *view =
        srcirls_sighting_best (&g_array_index (sightings, SrcirlsSighting, i));
    SrcirlsVerdict verdict;

    if (!srcirls_recogniser_judge (recogniser, &view, 1, &verdict, error))
      return NULL;
    srcirls_recogniser_report (recogniser, &photo->luma, view, &verdict, faces);
  }
  return sightings ? g_steal_pointer (&faces) : NULL;
}

gboolean
web_deepstack_recognize (WebSite *site, WebRequest *request, GError **error)
{
  gdouble threshold = 0;
  g_autoptr (GBytes) image = find_image (request, error);

  if (!image || !read_threshold (request, &threshold, error))
    return FALSE;

  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  g_autoptr (SrcirlsSettings) settings =
      web_galleries_get_settings (site->galleries);
  g_autoptr (GArray) faces =
      recognise (recogniser, settings->liveness, image, error);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *predictions = web_json_add_array (reply, "predictions");

  for (guint i = 0; faces && i < faces->len; i++) {
    const SrcirlsFace *face = &g_array_index (faces, SrcirlsFace, i);
    gdouble confidence = known_confidence (face->score);
    gboolean named = srcirls_face_name (face) && confidence >= threshold;
    JsonObject *prediction =
        add_prediction (predictions, face->box, named ? confidence : 0);

    json_object_set_string_member (
        prediction, "userid", named ? face->best : "unknown");
    if (face->reason)
      json_object_set_string_member (
          prediction, "reason", srcirls_reason_name (face->reason));
  }
  return faces && web_reply_json (request, reply);
}

static gchar *
read_userid (const WebRequest *request, GError **error)
{
  const gchar *userid = web_request_text (request, "userid");

  if (userid)
    return srcirls_name_normalise (userid, error);
  g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST, "userid not specified");
  return NULL;
}

/* How well the person called @candidate fits the @name that a client sent: 0 if
 * not at all. Double Take sends lower case, so other capitals fit too. The
 * exact spelling fits best, and then someone with faces. */
static guint
fit_of (const SrcirlsDraft *draft, const gchar *candidate, const gchar *name)
{
  g_autofree gchar *folded = g_utf8_casefold (name, -1);
  g_autofree gchar *other = g_utf8_casefold (candidate, -1);

  if (!g_str_equal (folded, other))
    return 0;

  g_autofree gchar *enrolled =
      srcirls_edit_find_person (draft, candidate, NULL);
  return g_str_equal (candidate, name) ? 3 : enrolled ? 2 : 1;
}

/* The name of the person who fits @name best, or else @name. Returns a copy. */
static gchar *
find_person (const SrcirlsDraft *draft, const gchar *name)
{
  g_autoptr (GPtrArray) names =
      srcirls_people_list (srcirls_draft_get_content (draft)->people);
  const gchar *found = name;

  for (guint i = 0, best = 0; i < names->len; i++) {
    guint fit = fit_of (draft, names->pdata[i], name);

    if (fit > best) {
      best = fit;
      found = names->pdata[i];
    }
  }
  return g_strdup (found);
}

static gboolean
refuse_registration (const WebEnrolment *enrolment, GError **error)
{
  guint count = enrolment->inputs->len;

  if ((*error)->domain != WEB_ERROR)
    return FALSE;
  (*error)->code = MHD_HTTP_BAD_REQUEST;
  if (web_enrolment_count (enrolment, SRCIRLS_OUTCOME_UNREADABLE) == count)
    return blame_image (error);
  if (web_enrolment_count (enrolment, SRCIRLS_OUTCOME_NO_FACE) < count)
    return FALSE;
  g_clear_error (error);
  return web_fail (error, MHD_HTTP_BAD_REQUEST, "no face detected");
}

gboolean
web_deepstack_register (WebSite *site, WebRequest *request, GError **error)
{
  g_autofree gchar *name = read_userid (request, error);
  g_autoptr (SrcirlsDraft) draft =
      name ? web_galleries_edit (site->galleries, error) : NULL;

  if (!draft)
    return FALSE;

  g_autofree gchar *person = find_person (draft, name);
  g_autofree gchar *enrolled = srcirls_edit_find_person (draft, person, NULL);
  g_autoptr (WebEnrolment) enrolment = web_enrolment_new (person, error);

  if (!enrolment || !web_enrolment_add_files (enrolment, request, error))
    return FALSE;
  if (!web_enrolment_run (enrolment, site->galleries, draft, error))
    return refuse_registration (enrolment, error);

  g_autoptr (JsonObject) reply = web_enrolment_to_json (enrolment);

  json_object_set_string_member (
      reply, "message", enrolled ? "face updated" : "face added");
  return web_reply_json (request, reply);
}

gboolean
web_deepstack_list (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  const SrcirlsGallery *gallery = srcirls_recogniser_get_gallery (recogniser);
  g_autoptr (JsonObject) reply = web_success_new ();
  JsonArray *names = web_json_add_array (reply, "faces");

  for (guint i = 0; i < gallery->n_people; i++)
    json_array_add_string_element (names, gallery->names[i]);
  return web_reply_json (request, reply);
}

/* Clients call this in order to retrain, so it is no order to remove the
 * person: they keep their id, and with it their visits. */
gboolean
web_deepstack_delete (WebSite *site, WebRequest *request, GError **error)
{
  g_autofree gchar *name = read_userid (request, error);
  g_autoptr (SrcirlsDraft) draft =
      name ? web_galleries_edit (site->galleries, error) : NULL;

  if (!draft)
    return FALSE;

  g_autofree gchar *person = find_person (draft, name);
  g_autoptr (JsonObject) reply = web_success_new ();

  if (srcirls_edit_remove_faces (draft, person) > 0 &&
      !web_galleries_save (site->galleries, draft, NULL, NULL, error))
    return FALSE;
  return web_reply_json (request, reply);
}

/* The view of the face that @file is mainly of. */
static SrcirlsView *
view_subject (
    SrcirlsRecogniser *recogniser, const WebField *file, GError **error)
{
  g_autoptr (GBytes) image = bytes_of (file);
  g_autoptr (SrcirlsPhoto) photo = decode (image, error);
  g_autoptr (GArray) sightings =
      photo ? scan (recogniser, FALSE, photo, error) : NULL;

  if (!sightings)
    return NULL;
  if (sightings->len > 0)
    return srcirls_view_ref (
        srcirls_sighting_best (srcirls_sightings_top (sightings)));
  g_set_error (error, WEB_ERROR, MHD_HTTP_BAD_REQUEST, "no face detected");
  return NULL;
}

/* As high as a known face's confidence if the two are one person by the
 * stranger rate. Otherwise a half at most, and lower the likelier by chance. */
static gdouble
similarity (const SrcirlsModel *model, const SrcirlsView *a,
    const SrcirlsView *b, gdouble stranger_rate)
{
  SrcirlsLikeness of_a = srcirls_likeness_of (model, a->feature);
  SrcirlsLikeness of_b = srcirls_likeness_of (model, b->feature);
  gdouble chance = srcirls_likeness_chance (&of_a, &of_b);

  return chance <= stranger_rate &&
          srcirls_view_grade (a) >= SRCIRLS_GRADE_FAIR &&
          srcirls_view_grade (b) >= SRCIRLS_GRADE_FAIR
      ? known_confidence (srcirls_score (chance))
      : MIN (srcirls_score (chance), 0.5);
}

gboolean
web_deepstack_match (WebSite *site, WebRequest *request, GError **error)
{
  g_autoptr (GPtrArray) files = web_request_files (request);
  g_autoptr (SrcirlsSettings) settings =
      web_galleries_get_settings (site->galleries);
  g_autoptr (SrcirlsRecogniser) recogniser =
      web_galleries_get_recogniser (site->galleries);
  const SrcirlsModel *model = srcirls_projection_get_model (
      srcirls_recogniser_get_projection (recogniser));

  if (files->len != 2)
    return web_fail (error, MHD_HTTP_BAD_REQUEST, "send two images");
  if (!model)
    return web_fail (error, MHD_HTTP_BAD_REQUEST,
        "matching needs a gallery with the learned projection");

  g_autoptr (SrcirlsView) a = view_subject (recogniser, files->pdata[0], error);
  g_autoptr (SrcirlsView) b =
      a ? view_subject (recogniser, files->pdata[1], error) : NULL;
  g_autoptr (JsonObject) reply = web_success_new ();

  if (!b)
    return FALSE;
  srcirls_json_set_rounded (reply, "similarity",
      similarity (model, a, b, settings->stranger_rate), 4);
  return web_reply_json (request, reply);
}
