/* Each format holds a timeline of one clip, and both start at the video's own
 * timecode, so a marker has the same place on either. */
#include "label/formats/markers.h"

#include "base/json.h"
#include "gallery/name.h"

/* In frames from midnight. */
typedef struct {
  guint64 start, length;
} Range;

typedef struct {
  Range range;
  const gchar *name;
} Marker;

static Range
range_of (const SrcirlsMarkedClip *clip, GstClockTime start, GstClockTime end)
{
  guint64 first = srcirls_timebase_frame_at (&clip->timebase, start);
  guint64 after = srcirls_timebase_frame_at (&clip->timebase, end);

  return (Range){ first, MAX (after - first, 1) };
}

static Range
whole_range (const SrcirlsMarkedClip *clip)
{
  return range_of (clip, 0, clip->listing->duration);
}

static GArray *
list_markers (const SrcirlsMarkedClip *clip)
{
  const GPtrArray *appearances = clip->listing->appearances;
  GArray *markers = g_array_new (FALSE, FALSE, sizeof (Marker));

  for (guint i = 0; i < appearances->len; i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];
    Marker marker = { range_of (clip, appearance->start, appearance->end),
      appearance->name };

    if (marker.name)
      g_array_append_val (markers, marker);
  }
  return markers;
}

/* The file's name, on one line. */
static gchar *
title_of (const SrcirlsMarkedClip *clip)
{
  g_autofree gchar *base = g_path_get_basename (clip->listing->file);

  return srcirls_text_make_storable (base);
}

/* OpenTimelineIO */

static JsonObject *
otio_new (const gchar *schema, const gchar *name)
{
  JsonObject *object = json_object_new ();

  json_object_set_string_member (object, "OTIO_SCHEMA", schema);
  if (name) {
    json_object_set_string_member (object, "name", name);
    json_object_set_object_member (object, "metadata", json_object_new ());
  }
  return object;
}

static JsonObject *
otio_time (const SrcirlsTimebase *timebase, guint64 frames)
{
  JsonObject *time = otio_new ("RationalTime.1", NULL);

  json_object_set_double_member (
      time, "rate", (gdouble) timebase->fps_n / timebase->fps_d);
  json_object_set_double_member (time, "value", frames);
  return time;
}

static void
otio_set_range (JsonObject *object, const gchar *member,
    const SrcirlsTimebase *timebase, Range range)
{
  JsonObject *value = otio_new ("TimeRange.1", NULL);

  json_object_set_object_member (
      value, "start_time", otio_time (timebase, range.start));
  json_object_set_object_member (
      value, "duration", otio_time (timebase, range.length));
  json_object_set_object_member (object, member, value);
}

static JsonObject *
otio_clip (const SrcirlsMarkedClip *clip, const gchar *title)
{
  const SrcirlsTimebase *timebase = &clip->timebase;
  g_autoptr (GArray) markers = list_markers (clip);
  JsonObject *object = otio_new ("Clip.1", title);
  JsonObject *media = otio_new ("ExternalReference.1", title);
  JsonArray *array = json_array_new ();

  srcirls_json_set_path (media, "target_url", clip->uri);
  otio_set_range (media, "available_range", timebase, whole_range (clip));
  json_object_set_object_member (object, "media_reference", media);
  otio_set_range (object, "source_range", timebase, whole_range (clip));
  for (guint i = 0; i < markers->len; i++) {
    const Marker *marker = &g_array_index (markers, Marker, i);
    JsonObject *element = otio_new ("Marker.2", marker->name);

    json_object_set_string_member (element, "color", "BLUE");
    otio_set_range (element, "marked_range", timebase, marker->range);
    json_array_add_object_element (array, element);
  }
  json_object_set_array_member (object, "markers", array);
  return object;
}

static JsonObject *
otio_parent (const gchar *schema, const gchar *name, JsonObject *child)
{
  JsonObject *parent = otio_new (schema, name);
  JsonArray *children = json_array_new ();

  json_array_add_object_element (children, child);
  json_object_set_array_member (parent, "children", children);
  return parent;
}

static void
format_otio (GString *out, const SrcirlsMarkedClip *clip)
{
  g_autofree gchar *title = title_of (clip);
  JsonObject *timeline = otio_new ("Timeline.1", title);
  JsonObject *track = otio_parent ("Track.1", "Video", otio_clip (clip, title));
  g_autoptr (JsonNode) root = json_node_new (JSON_NODE_OBJECT);

  json_object_set_string_member (track, "kind", "Video");
  json_object_set_object_member (timeline, "global_start_time",
      otio_time (&clip->timebase, clip->timebase.start));
  json_object_set_object_member (
      timeline, "tracks", otio_parent ("Stack.1", "tracks", track));
  json_node_take_object (root, timeline);

  /* With all its digits: readers know 29.97 by its exact value. */
  g_autofree gchar *text = json_to_string (root, TRUE);

  g_string_append_printf (out, "%s\n", text);
}

/* CMX3600. A marker is an event of one frame with a note of Resolve's. */

static void
append_edl_event (GString *out, const SrcirlsTimebase *timebase, guint number,
    const Marker *marker)
{
  guint64 frame = marker->range.start;
  g_autofree gchar *in = srcirls_timebase_format (timebase, frame);
  g_autofree gchar *until = srcirls_timebase_format (timebase, frame + 1);
  g_autoptr (GString) name = g_string_new (marker->name);

  /* The note has no escapes; a broken bar looks the most like its separator. */
  g_string_replace (name, "|", "\u00a6", 0);
  g_string_append_printf (out,
      "%03u  001      V     C        %s %s %s %s\r\n"
      " |C:ResolveColorBlue |M:%s |D:%" G_GUINT64_FORMAT "\r\n\r\n",
      number, in, until, in, until, name->str, marker->range.length);
}

static void
format_edl (GString *out, const SrcirlsMarkedClip *clip)
{
  g_autoptr (GArray) markers = list_markers (clip);
  g_autofree gchar *title = title_of (clip);
  guint64 free_frame = 0;

  g_string_append_printf (out, "TITLE: %s\r\nFCM: %s\r\n\r\n", title,
      clip->timebase.drop_frame ? "DROP FRAME" : "NON-DROP FRAME");
  for (guint i = 0; i < markers->len; i++) {
    Marker marker = g_array_index (markers, Marker, i);
    guint64 end = marker.range.start + marker.range.length;

    /* Resolve keeps one marker a frame, so the next starts a frame late. */
    marker.range.start = MAX (marker.range.start, free_frame);
    marker.range.length =
        MAX (end, marker.range.start + 1) - marker.range.start;
    free_frame = marker.range.start + 1;
    append_edl_event (out, &clip->timebase, i + 1, &marker);
  }
}

/* FCPXML 1.8, which Final Cut Pro and Resolve both import. */

static void
append_attribute (GString *out, const gchar *name, const gchar *text)
{
  g_autoptr (GString) valid = g_string_new (text);

  /* Characters that a name may hold and XML may not. */
  g_string_replace (valid, "\ufffe", "\ufffd", 0);
  g_string_replace (valid, "\uffff", "\ufffd", 0);

  g_autofree gchar *escaped = g_markup_escape_text (valid->str, -1);

  g_string_append_printf (out, " %s=\"%s\"", name, escaped);
}

static void
append_seconds (GString *out, const gchar *name,
    const SrcirlsTimebase *timebase, guint64 frames)
{
  g_string_append_printf (out, " %s=\"%" G_GUINT64_FORMAT "/%us\"", name,
      frames * timebase->fps_d, timebase->fps_n);
}

static void
append_range (GString *out, const gchar *start_name,
    const SrcirlsTimebase *timebase, Range range)
{
  append_seconds (out, start_name, timebase, range.start);
  append_seconds (out, "duration", timebase, range.length);
}

static void
append_fcpxml_resources (
    GString *out, const SrcirlsMarkedClip *clip, const gchar *title)
{
  g_autofree gchar *uri = g_uri_escape_string (
      clip->uri, G_URI_RESERVED_CHARS_ALLOWED_IN_PATH "%[]", FALSE);

  g_string_append_printf (out,
      "  <resources>\n    <format id=\"r1\" width=\"%d\" height=\"%d\"",
      clip->shape.width, clip->shape.height);
  append_seconds (out, "frameDuration", &clip->timebase, 1);
  g_string_append (out, "/>\n    <asset id=\"r2\" format=\"r1\"");
  append_attribute (out, "name", title);
  append_attribute (out, "src", uri);
  append_range (out, "start", &clip->timebase, whole_range (clip));
  g_string_append (out, " hasVideo=\"1\" hasAudio=\"1\"/>\n  </resources>\n");
}

static void
format_fcpxml (GString *out, const SrcirlsMarkedClip *clip)
{
  const SrcirlsTimebase *timebase = &clip->timebase;
  const gchar *counting = timebase->drop_frame ? "DF" : "NDF";
  g_autoptr (GArray) markers = list_markers (clip);
  g_autofree gchar *title = title_of (clip);

  g_string_append (out,
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<!DOCTYPE fcpxml>\n"
      "<fcpxml version=\"1.8\">\n");
  append_fcpxml_resources (out, clip, title);
  g_string_append (out, "  <library>\n    <event name=\"srcirls\">\n");
  append_attribute (g_string_append (out, "      <project"), "name", title);
  g_string_append (out, ">\n        <sequence format=\"r1\"");
  append_range (out, "tcStart", timebase, whole_range (clip));
  append_attribute (out, "tcFormat", counting);
  g_string_append (out, ">\n          <spine>\n");
  g_string_append (out, "            <asset-clip ref=\"r2\" format=\"r1\"");
  append_attribute (out, "name", title);
  append_seconds (out, "offset", timebase, timebase->start);
  append_range (out, "start", timebase, whole_range (clip));
  append_attribute (out, "tcFormat", counting);
  g_string_append (out, ">\n");
  for (guint i = 0; i < markers->len; i++) {
    const Marker *marker = &g_array_index (markers, Marker, i);

    g_string_append (out, "              <marker");
    append_range (out, "start", timebase, marker->range);
    append_attribute (out, "value", marker->name);
    g_string_append (out, "/>\n");
  }
  g_string_append (out,
      "            </asset-clip>\n          </spine>\n        </sequence>\n"
      "      </project>\n    </event>\n  </library>\n</fcpxml>\n");
}

const SrcirlsMarkerFormat *
srcirls_marker_format_find (const gchar *name)
{
  static const SrcirlsMarkerFormat formats[] = {
    { "otio", format_otio },
    { "edl", format_edl },
    { "fcpxml", format_fcpxml },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (formats); i++)
    if (g_str_equal (name, formats[i].name))
      return &formats[i];
  return NULL;
}
