/* An entry's name is a hash of the settings and the video's path. It holds the
 * record as a GVariant, after a hash of that and of the video's stamp: one
 * comparison finds both a damaged entry and a stale one. Only the release that
 * wrote an entry reads it, so structs are stored as they lie in memory. */
#include "archive/cache.h"

#include <glib/gstdio.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

/* Start, end, merit, path, portrait; and each view with its feature. */
#define TRACE_TYPE "(ttdayaya(ayay))"
#define RECORD_TYPE "(tta" TRACE_TYPE ")"
#define SEAL_SIZE 64

struct _SrcirlsCache {
  gchar *folder;
  gchar *recipe;
  guint dim;
};

SrcirlsCache *
srcirls_cache_open (const gchar *folder, const SrcirlsProjection *projection,
    const gchar *settings, GError **error)
{
  if (g_mkdir_with_parents (folder, 0700) != 0) {
    srcirls_file_fail (folder, "make the cache", error);
    return NULL;
  }

  const SrcirlsProjectionParams *params =
      srcirls_projection_get_params (projection);
  g_autofree gchar *state = g_compute_checksum_for_bytes (
      G_CHECKSUM_SHA256, srcirls_projection_get_state (projection));
  SrcirlsCache *cache = g_new (SrcirlsCache, 1);

  cache->folder = g_strdup (folder);
  cache->dim = params->dim;
  cache->recipe = g_strdup_printf ("%s %s %d %zu %s %u %u %dx%d %s %s",
      PACKAGE_STRING, RECORD_TYPE, G_BYTE_ORDER, sizeof (SrcirlsView),
      params->name, params->dim, params->seed, params->crop_width,
      params->crop_height, state, settings);
  return cache;
}

void
srcirls_cache_free (SrcirlsCache *cache)
{
  g_free (cache->folder);
  g_free (cache->recipe);
  g_free (cache);
}

/* In hexadecimal, SEAL_SIZE long. */
static gchar *
hash_with (const gchar *key, gconstpointer data, gsize size)
{
  return g_compute_hmac_for_data (
      G_CHECKSUM_SHA256, (const guchar *) key, strlen (key), data, size);
}

SrcirlsCacheEntry *
srcirls_cache_entry_new (const SrcirlsCache *cache, const gchar *video)
{
  g_autofree gchar *real = realpath (video, NULL);
  GStatBuf status;

  if (!real || g_stat (real, &status) != 0 || !S_ISREG (status.st_mode))
    return NULL;

  g_autofree gchar *name = hash_with (cache->recipe, real, strlen (real));
  SrcirlsCacheEntry *entry = g_new (SrcirlsCacheEntry, 1);

  entry->path = g_strdup_printf ("%s/%s.faces", cache->folder, name);
  entry->dim = cache->dim;
  /* Programs put the time of modification back; none can set that of change. */
  entry->stamp = g_strdup_printf ("%s %jd %jd.%ld %jd.%ld", name,
      (intmax_t) status.st_size, (intmax_t) status.st_mtim.tv_sec,
      status.st_mtim.tv_nsec, (intmax_t) status.st_ctim.tv_sec,
      status.st_ctim.tv_nsec);
  return entry;
}

void
srcirls_cache_entry_free (SrcirlsCacheEntry *entry)
{
  g_free (entry->path);
  g_free (entry->stamp);
  g_free (entry);
}

static GVariant *
pack_bytes (gconstpointer data, gsize size)
{
  return g_variant_new_fixed_array (G_VARIANT_TYPE_BYTE, data, size, 1);
}

static GVariant *
pack_trace (const SrcirlsTrace *trace)
{
  GVariantBuilder views;
  gsize portrait_size = 0;
  gconstpointer portrait = trace->portrait
      ? g_bytes_get_data (trace->portrait, &portrait_size)
      : NULL;

  g_variant_builder_init (&views, G_VARIANT_TYPE ("a(ayay)"));
  for (guint i = 0; i < trace->views->len; i++) {
    SrcirlsView view = g_array_index (trace->views, SrcirlsView, i);
    const gfloat *feature = g_steal_pointer (&view.feature);

    g_variant_builder_add (&views, "(@ay@ay)", pack_bytes (&view, sizeof view),
        pack_bytes (feature, view.dim * sizeof *feature));
  }
  return g_variant_new ("(ttd@ay@aya(ayay))", trace->start, trace->end,
      (gdouble) trace->merit,
      pack_bytes (
          trace->path->data, trace->path->len * sizeof (SrcirlsWaypoint)),
      pack_bytes (portrait, portrait_size), &views);
}

gboolean
srcirls_cache_entry_store (
    const SrcirlsCacheEntry *entry, const SrcirlsRecord *record, GError **error)
{
  GVariantBuilder traces;

  g_variant_builder_init (&traces, G_VARIANT_TYPE ("a" TRACE_TYPE));
  for (guint i = 0; i < record->traces->len; i++)
    g_variant_builder_add_value (
        &traces, pack_trace (record->traces->pdata[i]));

  g_autoptr (GVariant) packed = g_variant_ref_sink (
      g_variant_new (RECORD_TYPE, record->duration, record->n_frames, &traces));
  gsize size = g_variant_get_size (packed);
  g_autofree gchar *contents = g_malloc (SEAL_SIZE + size);

  g_variant_store (packed, contents + SEAL_SIZE);

  g_autofree gchar *seal = hash_with (entry->stamp, contents + SEAL_SIZE, size);

  memcpy (contents, seal, SEAL_SIZE);
  return g_file_set_contents_full (entry->path, contents, SEAL_SIZE + size,
      G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING, 0600,
      error);
}

static gboolean
unpack_view (GVariant *packed, guint dim, SrcirlsTrace *trace)
{
  g_autoptr (GVariant) fields = NULL, feature = NULL;
  SrcirlsView view;

  g_variant_get (packed, "(@ay@ay)", &fields, &feature);
  if (g_variant_get_size (fields) != sizeof view ||
      g_variant_get_size (feature) != dim * sizeof (gfloat))
    return FALSE;
  g_variant_store (fields, &view);
  view.dim = dim;
  view.feature = (gfloat *) g_variant_get_data (feature);
  srcirls_trace_add_view (trace, &view, FALSE);
  return TRUE;
}

static gboolean
unpack_trace (GVariant *packed, guint dim, SrcirlsTrace *trace)
{
  g_autoptr (GVariant) path = NULL, portrait = NULL, views = NULL;
  gdouble merit;

  g_variant_get (packed, "(ttd@ay@ay@a(ayay))", &trace->start, &trace->end,
      &merit, &path, &portrait, &views);
  trace->merit = merit;
  g_array_append_vals (trace->path, g_variant_get_data (path),
      g_variant_get_size (path) / sizeof (SrcirlsWaypoint));
  if (g_variant_get_size (portrait) > 0)
    trace->portrait = g_bytes_new (
        g_variant_get_data (portrait), g_variant_get_size (portrait));
  for (gsize i = 0; i < g_variant_n_children (views); i++) {
    g_autoptr (GVariant) view = g_variant_get_child_value (views, i);

    if (!unpack_view (view, dim, trace))
      return FALSE;
  }
  return TRUE;
}

SrcirlsRecord *
srcirls_cache_entry_load (const SrcirlsCacheEntry *entry)
{
  g_autofree gchar *contents = NULL;
  gsize size;

  if (!g_file_get_contents (entry->path, &contents, &size, NULL) ||
      size < SEAL_SIZE)
    return NULL;
  size -= SEAL_SIZE;

  g_autofree gchar *seal = hash_with (entry->stamp, contents + SEAL_SIZE, size);

  if (memcmp (contents, seal, SEAL_SIZE) != 0)
    return NULL;

  g_autoptr (GVariant) packed =
      g_variant_ref_sink (g_variant_new_from_data (G_VARIANT_TYPE (RECORD_TYPE),
          contents + SEAL_SIZE, size, FALSE, NULL, NULL));
  g_autoptr (GVariant) traces = NULL;
  g_autoptr (SrcirlsRecord) record = srcirls_record_new ();

  g_variant_get (packed, "(tt@a" TRACE_TYPE ")", &record->duration,
      &record->n_frames, &traces);
  for (gsize i = 0; i < g_variant_n_children (traces); i++) {
    g_autoptr (GVariant) trace = g_variant_get_child_value (traces, i);

    if (!unpack_trace (trace, entry->dim, srcirls_record_add_trace (record, 0)))
      return NULL;
  }
  return g_steal_pointer (&record);
}
