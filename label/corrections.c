#include "label/corrections.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "gallery/replacement.h"

#define SUFFIX ".corrections"
#define LONGEST_VIDEO 1e9 /* seconds */

static gboolean
read_number (
    JsonObject *object, const gchar *member, gdouble most, gdouble *number)
{
  JsonNode *node = json_object_get_member (object, member);
  GType type = node ? json_node_get_value_type (node) : G_TYPE_INVALID;

  if (type != G_TYPE_DOUBLE && type != G_TYPE_INT64)
    return FALSE;
  *number = json_node_get_double (node);
  return *number >= 0 && *number <= most;
}

const gchar *
label_json_text (JsonObject *object, const gchar *member)
{
  JsonNode *node = json_object_get_member (object, member);

  return node && json_node_get_value_type (node) == G_TYPE_STRING
      ? json_node_get_string (node)
      : NULL;
}

gboolean
label_correction_parse (JsonObject *object, LabelCorrection *correction)
{
  const gchar *video = label_json_text (object, "video");
  gsize length = sizeof correction->video.hex - 1;
  gdouble time, x, y;

  if (!video || strspn (video, "0123456789abcdef") != length || video[length] ||
      !read_number (object, "time", LONGEST_VIDEO, &time) ||
      !read_number (object, "x", 1, &x) || !read_number (object, "y", 1, &y))
    return FALSE;
  g_strlcpy (correction->video.hex, video, length + 1);
  correction->anchor = (LabelAnchor){ (GstClockTime) (time * GST_SECOND),
    { (gfloat) x, (gfloat) y } };
  return TRUE;
}

gboolean
label_read_lines (const gchar *name, const gchar *text,
    gboolean (*take) (JsonObject *line, gpointer data, GError **error),
    gpointer data, GError **error)
{
  g_auto (GStrv) lines =
      g_regex_split_simple ("\r\n?|\n", text, G_REGEX_RAW, 0);

  for (guint i = 0; lines[i]; i++) {
    if (!*g_strstrip (lines[i]))
      continue;

    g_autoptr (JsonNode) node = json_from_string (lines[i], NULL);
    g_autoptr (GError) cause = NULL;

    if (!node || !JSON_NODE_HOLDS_OBJECT (node) ||
        !take (json_node_get_object (node), data, &cause))
      return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "%s, line %u: %s",
          name, i + 1,
          cause ? cause->message
                : "it is not a correction in the form that the page writes");
  }
  return TRUE;
}

static gboolean
take_stored (JsonObject *line, gpointer table, GError **error)
{
  const gchar *person = label_json_text (line, "person");
  LabelCorrection correction = { 0 };

  if (!label_correction_parse (line, &correction) ||
      !json_object_has_member (line, "person") ||
      (person &&
          !g_ascii_string_to_unsigned (
              person, 16, 1, G_MAXUINT64, &correction.person, NULL)))
    return FALSE;

  GArray *of_video = g_hash_table_lookup (table, correction.video.hex);
  if (!of_video) {
    of_video = g_array_new (FALSE, FALSE, sizeof correction);
    g_hash_table_insert (table, g_strdup (correction.video.hex), of_video);
  }
  g_array_append_val (of_video, correction);
  return TRUE;
}

/* A file that is not there is empty. */
static gchar *
read_text (const gchar *path, GError **error)
{
  gchar *text = NULL;

  if (!g_file_test (path, G_FILE_TEST_EXISTS))
    return g_strdup ("");
  g_file_get_contents (path, &text, NULL, error);
  return text;
}

GHashTable *
label_corrections_load (const gchar *gallery, GError **error)
{
  g_autofree gchar *path = g_strconcat (gallery, SUFFIX, NULL);
  g_autofree gchar *text = read_text (path, error);
  g_autoptr (GHashTable) table = g_hash_table_new_full (
      g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_array_unref);

  return text && label_read_lines (path, text, take_stored, table, error)
      ? g_steal_pointer (&table)
      : NULL;
}

static void
append_line (GString *out, const LabelCorrection *correction)
{
  g_autoptr (JsonObject) object = json_object_new ();
  g_autofree gchar *person = correction->person
      ? g_strdup_printf (SRCIRLS_PERSON_ID_FORMAT, correction->person)
      : NULL;

  json_object_set_string_member (object, "video", correction->video.hex);
  srcirls_json_set_time (object, "time", correction->anchor.time);
  srcirls_json_set_rounded (object, "x", correction->anchor.point.x, 4);
  srcirls_json_set_rounded (object, "y", correction->anchor.point.y, 4);
  json_object_set_string_member (object, "person", person);

  g_autofree gchar *line = srcirls_json_line (object);
  g_string_append (out, line);
}

gboolean
label_corrections_store (
    const gchar *gallery, const GArray *corrections, GError **error)
{
  g_autofree gchar *path = g_strconcat (gallery, SUFFIX, NULL);
  g_autoptr (SrcirlsReplacement) replacement =
      srcirls_replacement_begin (path, 0600, error);
  g_autofree gchar *before = replacement ? read_text (path, error) : NULL;

  if (!before)
    return FALSE;

  g_autoptr (GString) text = g_string_new (before);
  if (*before && !g_str_has_suffix (before, "\n"))
    g_string_append_c (text, '\n');
  for (guint i = 0; i < corrections->len; i++)
    append_line (text, &g_array_index (corrections, LabelCorrection, i));
  return srcirls_file_write (srcirls_replacement_get_file (replacement), 0,
             text->str, text->len, error) &&
      srcirls_replacement_commit (replacement, error);
}

/* Where boxes overlap, the one whose centre is nearest. NULL if there is none.
 */
static SrcirlsAppearance *
find_anchored (const LabelVideo *video, const LabelAnchor *anchor)
{
  const GPtrArray *appearances = video->listing->appearances;
  SrcirlsAppearance *found = NULL;
  gfloat least = G_MAXFLOAT;

  for (guint i = 0; i < appearances->len; i++) {
    SrcirlsBox box =
        label_video_find_face (video, appearances->pdata[i], anchor->time);
    SrcirlsPoint centre = srcirls_box_centre (box);
    gfloat distance =
        hypotf (centre.x - anchor->point.x, centre.y - anchor->point.y);

    if (srcirls_box_contains (box, anchor->point) && distance < least) {
      least = distance;
      found = appearances->pdata[i];
    }
  }
  return found;
}

void
label_corrections_apply (
    const GArray *corrections, const SrcirlsGallery *gallery, LabelVideo *video)
{
  for (guint i = 0; i < corrections->len; i++) {
    const LabelCorrection *correction =
        &g_array_index (corrections, LabelCorrection, i);
    const gchar *name = srcirls_gallery_find_name (gallery,
        srcirls_orders_follow (
            gallery->orders, gallery->n_orders, correction->person));
    SrcirlsAppearance *appearance = find_anchored (video, &correction->anchor);

    if (!appearance || (correction->person && !name))
      continue;
    appearance->name = name;
    appearance->status = name ? SRCIRLS_STATUS_KNOWN : SRCIRLS_STATUS_UNKNOWN;
    appearance->score = name ? 1 : 0;
  }
}

/* The middle of the longest time in which the face is in sight. */
static LabelAnchor
find_anchor (const LabelVideo *video, const SrcirlsAppearance *appearance)
{
  SrcirlsSpan longest = { appearance->start, appearance->start };

  for (guint i = 0; i < appearance->spans->len; i++) {
    SrcirlsSpan span = g_array_index (appearance->spans, SrcirlsSpan, i);

    if (span.end - span.start > longest.end - longest.start)
      longest = span;
  }

  GstClockTime time = longest.start + (longest.end - longest.start) / 2;
  return (LabelAnchor){ time,
    srcirls_box_centre (label_video_find_face (video, appearance, time)) };
}

GArray *
label_anchors_find (const LabelVideo *video)
{
  const GPtrArray *appearances = video->listing->appearances;
  GArray *anchors = g_array_new (FALSE, FALSE, sizeof (LabelAnchor));

  for (guint i = 0; i < appearances->len; i++) {
    LabelAnchor anchor = find_anchor (video, appearances->pdata[i]);

    g_array_append_val (anchors, anchor);
  }
  return anchors;
}
