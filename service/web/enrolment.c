#include "service/web/enrolment.h"

#include "gallery-tools/common/enrol.h"
#include "gallery/name.h"

WebEnrolment *
web_enrolment_new (const gchar *name, GError **error)
{
  gchar *stored = name ? srcirls_name_normalise (name, error) : NULL;

  if (name && !stored)
    return NULL;

  WebEnrolment self = {
    .name = stored,
    .inputs = srcirls_inputs_new (),
    .outcomes = g_array_new (FALSE, FALSE, sizeof (SrcirlsOutcome)),
    .reasons = g_ptr_array_new_with_free_func (g_free),
    .warnings = g_ptr_array_new_with_free_func (g_free),
  };
  return g_memdup2 (&self, sizeof self);
}

void
web_enrolment_free (WebEnrolment *self)
{
  g_free (self->name);
  g_array_unref (self->inputs);
  g_array_unref (self->outcomes);
  g_ptr_array_unref (self->reasons);
  g_ptr_array_unref (self->warnings);
  g_free (self);
}

WebEnrolment *
web_enrolment_from_request (const WebRequest *request, GError **error)
{
  const gchar *name = web_request_text (request, "name");
  WebEnrolment *self = web_enrolment_new (name ? name : "", error);

  if (self)
    self->keep = g_strcmp0 (web_request_text (request, "keep"), "true") == 0;
  return self;
}

void
web_enrolment_add (WebEnrolment *self, const gchar *source, GBytes *picture)
{
  SrcirlsInput input = { .path = srcirls_text_make_storable (source),
    .name = g_strdup (self->name),
    .picture = g_bytes_ref (picture) };

  g_array_append_val (self->inputs, input);
}

gboolean
web_enrolment_add_files (
    WebEnrolment *self, const WebRequest *request, GError **error)
{
  g_autoptr (GPtrArray) files = web_request_files (request);

  if (files->len == 0 || files->len > WEB_MAX_PICTURES)
    return web_fail (error, MHD_HTTP_BAD_REQUEST,
        "send from 1 to %d pictures, as the files of a form", WEB_MAX_PICTURES);
  for (guint i = 0; i < files->len; i++) {
    const WebField *file = files->pdata[i];
    g_autoptr (GBytes) picture =
        g_bytes_new_static (file->value->str, file->value->len);

    web_enrolment_add (self, file->file_name, picture);
  }
  return TRUE;
}

static void
note_outcome (const SrcirlsEnrolled *enrolled, gpointer data)
{
  WebEnrolment *self = data;

  g_array_append_vals (self->outcomes, &enrolled->outcome, 1);
  g_ptr_array_add (self->reasons, g_strdup (enrolled->reason));
}

guint
web_enrolment_count (const WebEnrolment *self, SrcirlsOutcome outcome)
{
  guint count = 0;

  for (guint i = 0; i < self->outcomes->len; i++)
    count += g_array_index (self->outcomes, SrcirlsOutcome, i) == outcome;
  return count;
}

static gboolean
refuse (const WebEnrolment *self, GError **error)
{
  g_autoptr (GHashTable) said = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GString) reasons = g_string_new (NULL);

  for (guint i = 0; i < self->reasons->len; i++)
    if (g_hash_table_add (said, self->reasons->pdata[i]))
      g_string_append_printf (reasons, "%s%s", reasons->len ? "; " : "",
          (const gchar *) self->reasons->pdata[i]);

  gboolean keep_helps =
      web_enrolment_count (self, SRCIRLS_OUTCOME_SOMEONE_ELSE) ||
      web_enrolment_count (self, SRCIRLS_OUTCOME_DISPUTED);

  if (reasons->len == 0)
    return web_fail (error, MHD_HTTP_UNPROCESSABLE_CONTENT,
        "there is no picture to enrol from");
  return web_fail (error,
      keep_helps ? MHD_HTTP_CONFLICT : MHD_HTTP_UNPROCESSABLE_CONTENT,
      "no picture could be used: %s", reasons->str);
}

gboolean
web_enrolment_run (WebEnrolment *self, WebGalleries *galleries,
    SrcirlsDraft *draft, GError **error)
{
  g_autoptr (GHashTable) changed = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (SrcirlsSettings) settings = web_galleries_get_settings (galleries);
  SrcirlsEnrolOptions options = {
    .keep = self->keep,
    .device = settings->device,
    .max_pixels = WEB_MAX_PIXELS,
  };
  const GArray *entries = srcirls_draft_get_content (draft)->entries;
  guint n_original = entries->len;

  if (!srcirls_enrol (draft, self->inputs, &options, note_outcome, self, error))
    return FALSE;
  for (guint i = n_original; !self->name && i < entries->len; i++)
    srcirls_draft_set_dismissed_from (draft, i, self->dismissed_from);
  if (web_enrolment_count (self, SRCIRLS_OUTCOME_USED) == 0 &&
      web_enrolment_count (self, SRCIRLS_OUTCOME_DUPLICATE) == 0)
    return refuse (self, error);
  if (self->name)
    g_hash_table_add (changed, self->name);
  return web_galleries_save (galleries, draft, changed, self->warnings, error);
}

JsonObject *
web_enrolment_to_json (const WebEnrolment *self)
{
  JsonObject *object = web_success_new ();

  json_object_set_string_member (object, "name", self->name);
  json_object_set_int_member (
      object, "added", web_enrolment_count (self, SRCIRLS_OUTCOME_USED));

  JsonArray *skipped = web_json_add_array (object, "skipped");
  JsonArray *warnings = web_json_add_array (object, "warnings");

  for (guint i = 0; i < self->reasons->len; i++) {
    if (!self->reasons->pdata[i])
      continue;

    JsonObject *picture = json_object_new ();

    json_object_set_string_member (
        picture, "file", g_array_index (self->inputs, SrcirlsInput, i).path);
    srcirls_json_set_path (picture, "reason", self->reasons->pdata[i]);
    json_array_add_object_element (skipped, picture);
  }
  for (guint i = 0; i < self->warnings->len; i++)
    json_array_add_string_element (warnings, self->warnings->pdata[i]);
  return object;
}
