/* A Header, the tracks, then the portraits. Structs are stored as they lie in
 * memory, so that loading is little more than reading.
 *
 * The tracks are a Summary; for each trace a TraceHead, its waypoints, its
 * views and their features; and the warning. */
#include "label/cache/record-file.h"

#include <string.h>

#include "base/file.h"
#include "base/fingerprint.h"
#include "label/cache/packing.h"

typedef struct {
  guint64 size;
  SrcirlsFingerprint fingerprint;
} __attribute__ ((packed)) Section;

typedef struct {
  Section tracks, portraits;
} Header;

typedef struct {
  SrcirlsVideoShape shape;
  GstClockTime duration;
  guint64 n_frames, n_traces;
  gint64 date;
} Summary;

typedef struct {
  GstClockTime start, end, last_seen;
  gfloat merit;
  guint32 n_waypoints, n_views, portrait_size;
} TraceHead;

gchar *
srcirls_record_file_layout (void)
{
  return g_strdup_printf ("%s %d %zu %zu %zu %zu", PACKAGE_STRING, G_BYTE_ORDER,
      sizeof (Summary), sizeof (TraceHead), sizeof (SrcirlsWaypoint),
      sizeof (SrcirlsView));
}

static void
put_trace (GString *out, const SrcirlsTrace *trace)
{
  const SrcirlsView *views = (gpointer) trace->views->data;
  TraceHead head = { trace->start, trace->end, trace->last_seen, trace->merit,
    trace->path->len, trace->views->len,
    trace->portrait ? g_bytes_get_size (trace->portrait) : 0 };

  srcirls_put (out, &head, sizeof head);
  srcirls_put (
      out, trace->path->data, head.n_waypoints * sizeof (SrcirlsWaypoint));
  for (guint i = 0; i < head.n_views; i++) {
    SrcirlsView view = views[i];

    view.crop = NULL;
    view.feature = NULL;
    srcirls_put (out, &view, sizeof view);
  }
  for (guint i = 0; i < head.n_views; i++)
    srcirls_put (out, views[i].feature, views[i].dim * sizeof (gfloat));
}

static void
end_section (const GString *out, gsize start, Section *section)
{
  section->size = out->len - start;
  section->fingerprint = srcirls_fingerprint (out->str + start, section->size);
}

gboolean
srcirls_record_save (
    const SrcirlsRecord *record, const gchar *path, GError **error)
{
  SrcirlsTrace **traces = (gpointer) record->traces->pdata;
  g_autoptr (GString) out = g_string_new (NULL);
  Summary summary = { record->shape, record->duration, record->n_frames,
    record->traces->len, record->date };
  Header header = { 0 };

  g_string_set_size (out, sizeof header);
  srcirls_put (out, &summary, sizeof summary);
  for (guint i = 0; i < summary.n_traces; i++)
    put_trace (out, traces[i]);
  if (record->warning)
    g_string_append (out, record->warning);
  end_section (out, sizeof header, &header.tracks);

  for (guint i = 0; i < summary.n_traces; i++)
    if (traces[i]->portrait)
      srcirls_put (out, g_bytes_get_data (traces[i]->portrait, NULL),
          g_bytes_get_size (traces[i]->portrait));
  end_section (out, sizeof header + header.tracks.size, &header.portraits);

  memcpy (out->str, &header, sizeof header);
  return g_file_set_contents_full (path, out->str, out->len,
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
      error);
}

static GBytes *
load_section (const SrcirlsFile *file, guint64 offset, const Section *section,
    SrcirlsCursor *cursor)
{
  g_autoptr (GBytes) bytes =
      srcirls_file_load (file, offset, section->size, NULL);

  if (!bytes)
    return NULL;
  cursor->data = g_bytes_get_data (bytes, &cursor->size);

  SrcirlsFingerprint found = srcirls_fingerprint (cursor->data, cursor->size);

  return srcirls_fingerprint_equal (&found, &section->fingerprint)
      ? g_steal_pointer (&bytes)
      : NULL;
}

static gboolean
take_views (SrcirlsCursor *cursor, guint count, SrcirlsTrace *trace)
{
  const guint8 *views = srcirls_take (cursor, count, sizeof (SrcirlsView));

  for (guint i = 0; views && i < count; i++) {
    SrcirlsView view;

    memcpy (&view, views + i * sizeof view, sizeof view);
    view.feature = (gfloat *) srcirls_take (cursor, view.dim, sizeof (gfloat));
    if (!view.feature)
      return FALSE;
    srcirls_trace_add_view (trace, &view, FALSE);
  }
  return views != NULL;
}

static gboolean
take_trace (
    SrcirlsCursor *tracks, SrcirlsCursor *portraits, SrcirlsRecord *record)
{
  TraceHead head;

  if (!srcirls_take_copy (tracks, &head, sizeof head))
    return FALSE;

  SrcirlsTrace *trace = srcirls_record_add_trace (record, head.start);
  gconstpointer path =
      srcirls_take (tracks, head.n_waypoints, sizeof (SrcirlsWaypoint));
  gconstpointer portrait = head.portrait_size > 0
      ? srcirls_take (portraits, head.portrait_size, 1)
      : NULL;

  if (!path)
    return FALSE;
  trace->end = head.end;
  trace->last_seen = head.last_seen;
  trace->merit = head.merit;
  g_array_append_vals (trace->path, path, head.n_waypoints);
  if (portrait)
    trace->portrait = g_bytes_new (portrait, head.portrait_size);
  return take_views (tracks, head.n_views, trace);
}

static SrcirlsRecord *
take_record (SrcirlsCursor *tracks, SrcirlsCursor *portraits)
{
  g_autoptr (SrcirlsRecord) record = srcirls_record_new ();
  Summary summary;

  if (!srcirls_take_copy (tracks, &summary, sizeof summary))
    return NULL;
  record->shape = summary.shape;
  record->duration = summary.duration;
  record->n_frames = summary.n_frames;
  record->date = summary.date;
  for (guint64 i = 0; i < summary.n_traces; i++)
    if (!take_trace (tracks, portraits, record))
      return NULL;
  if (tracks->size > 0)
    record->warning = g_strndup ((const gchar *) tracks->data, tracks->size);
  return g_steal_pointer (&record);
}

SrcirlsRecord *
srcirls_record_load (const gchar *path, gboolean with_portraits)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  g_autoptr (GBytes) track_bytes = NULL, portrait_bytes = NULL;
  SrcirlsCursor tracks = { 0 }, portraits = { 0 };
  Header header;

  if (!file || !srcirls_file_read (file, 0, &header, sizeof header, NULL) ||
      header.tracks.size > file->size - sizeof header ||
      header.portraits.size != file->size - sizeof header - header.tracks.size)
    return NULL;
  track_bytes = load_section (file, sizeof header, &header.tracks, &tracks);
  if (with_portraits)
    portrait_bytes = load_section (file, sizeof header + header.tracks.size,
        &header.portraits, &portraits);
  return track_bytes && (portrait_bytes || !with_portraits)
      ? take_record (&tracks, &portraits)
      : NULL;
}
