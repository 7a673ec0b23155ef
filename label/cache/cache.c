/* An entry is named after the settings and every byte of its video. So that a
 * run need not read the whole archive, the folder .index remembers for each
 * path what the file there held, and the status it then had. It also
 * holds the listings. */
#include "label/cache/cache.h"

#include <glib/gstdio.h>
#include <stdint.h>

#include "base/file.h"
#include "base/fingerprint.h"
#include "base/log.h"
#include "base/path.h"
#include "label/cache/record-file.h"

SRCIRLS_LOG_CATEGORY ("srcirlscache", "The cache of srcirls-label");

/* A file system's clock may tick this slowly, so a file that is younger could
 * change again and keep its stamp. */
#define SETTLING_SECONDS 2

struct _SrcirlsCache {
  gchar *folder, *index;
  SrcirlsFingerprint recipe;
};

/* A file of the index. */
typedef struct {
  SrcirlsFingerprint stamp, content;
} Memo;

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
  GBytes *state = srcirls_projection_get_state (projection);
  SrcirlsFingerprint fitted = srcirls_fingerprint (
      g_bytes_get_data (state, NULL), g_bytes_get_size (state));
  g_autofree gchar *layout = srcirls_record_file_layout ();
  g_autofree gchar *recipe = g_strdup_printf ("%s %s %u %u %dx%d %s %s", layout,
      params->name, params->dim, params->seed, params->crop_width,
      params->crop_height, fitted.hex, settings);
  SrcirlsCache *cache = g_new (SrcirlsCache, 1);

  cache->folder = g_strdup (folder);
  cache->index = g_build_filename (folder, ".index", NULL);
  /* The index only saves time, so a cache that cannot be written still serves.
   */
  g_mkdir (cache->index, 0700);
  cache->recipe = srcirls_fingerprint_text (recipe);
  return cache;
}

void
srcirls_cache_free (SrcirlsCache *cache)
{
  g_free (cache->folder);
  g_free (cache->index);
  g_free (cache);
}

/* Differs once the file has been written to: programs put the time of
 * modification back, but none can set that of change. NULL if it is no file. */
static gchar *
take_stamp (const gchar *path, GStatBuf *status)
{
  if (g_stat (path, status) != 0 || !S_ISREG (status->st_mode))
    return NULL;
  return g_strdup_printf ("%ju %jd %jd.%ld %jd.%ld", (uintmax_t) status->st_ino,
      (intmax_t) status->st_size, (intmax_t) status->st_mtim.tv_sec,
      status->st_mtim.tv_nsec, (intmax_t) status->st_ctim.tv_sec,
      status->st_ctim.tv_nsec);
}

static gboolean
recall (const gchar *path, Memo *memo)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  Memo held;

  if (!file || !srcirls_file_read (file, 0, &held, sizeof held, NULL) ||
      !srcirls_fingerprint_equal (&held.stamp, &memo->stamp))
    return FALSE;
  *memo = held;
  return TRUE;
}

static void
remember (const gchar *path, const Memo *memo)
{
  g_file_set_contents_full (path, (const gchar *) memo, sizeof *memo,
      G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

SrcirlsCacheEntry *
srcirls_cache_entry_new (const SrcirlsCache *cache, const gchar *video)
{
  gint64 now = g_get_real_time () / G_USEC_PER_SEC;
  GStatBuf status;
  g_autofree gchar *stamp = take_stamp (video, &status);

  if (!stamp)
    return NULL;

  g_autofree gchar *absolute = srcirls_absolute_path (video);
  SrcirlsFingerprint place = srcirls_fingerprint_text (absolute);
  g_autofree gchar *memo_path =
      g_build_filename (cache->index, place.hex, NULL);
  Memo memo = { .stamp = srcirls_fingerprint_text (stamp) };

  if (!recall (memo_path, &memo)) {
    GST_INFO ("%s is new here or was touched: reading it through", video);
    if (!srcirls_fingerprint_file (video, &memo.content, NULL))
      return NULL;
    if (status.st_ctime + SETTLING_SECONDS < now)
      remember (memo_path, &memo);
  }

  SrcirlsFingerprint key[] = { cache->recipe, memo.content };
  SrcirlsFingerprint name = srcirls_fingerprint (key, sizeof key);
  SrcirlsCacheEntry *entry = g_new (SrcirlsCacheEntry, 1);

  entry->path = g_strdup_printf ("%s/%s.faces", cache->folder, name.hex);
  entry->listings = g_build_filename (cache->index, name.hex, NULL);
  entry->video = g_strdup (video);
  entry->stamp = g_steal_pointer (&stamp);
  return entry;
}

void
srcirls_cache_entry_free (SrcirlsCacheEntry *entry)
{
  g_free (entry->path);
  g_free (entry->listings);
  g_free (entry->video);
  g_free (entry->stamp);
  g_free (entry);
}

SrcirlsRecord *
srcirls_cache_entry_load (
    const SrcirlsCacheEntry *entry, gboolean with_portraits)
{
  SrcirlsRecord *record = srcirls_record_load (entry->path, with_portraits);

  GST_INFO ("%s: %s is %s", entry->video, entry->path,
      record ? "loaded" : "missing or damaged");
  return record;
}

static gboolean
is_untouched (const SrcirlsCacheEntry *entry)
{
  GStatBuf status;
  g_autofree gchar *stamp = take_stamp (entry->video, &status);

  return g_strcmp0 (stamp, entry->stamp) == 0;
}

gboolean
srcirls_cache_entry_store (
    const SrcirlsCacheEntry *entry, const SrcirlsRecord *record, GError **error)
{
  if (!is_untouched (entry)) {
    GST_INFO ("%s changed while it was read: not kept", entry->video);
    return TRUE;
  }
  return srcirls_record_save (record, entry->path, error);
}

static gchar *
locate_listing (
    const SrcirlsCacheEntry *entry, const SrcirlsJudgement *judgement)
{
  return g_strconcat (
      entry->listings, judgement->model ? ".likenesses" : ".verdicts", NULL);
}

SrcirlsListing *
srcirls_cache_entry_load_listing (const SrcirlsCacheEntry *entry,
    const SrcirlsJudgement *judgement, const gchar *file,
    SrcirlsRecord **record)
{
  GStatBuf status;
  g_autofree gchar *stamp = take_stamp (entry->path, &status);
  g_autofree gchar *path = locate_listing (entry, judgement);

  return stamp ? srcirls_listing_load (file, record, judgement, stamp, path)
               : NULL;
}

void
srcirls_cache_entry_store_listing (const SrcirlsCacheEntry *entry,
    const SrcirlsJudgement *judgement, const SrcirlsListing *listing,
    const SrcirlsRecord *record)
{
  GStatBuf status;
  g_autofree gchar *stamp = take_stamp (entry->path, &status);
  g_autofree gchar *path = locate_listing (entry, judgement);

  if (stamp && is_untouched (entry))
    srcirls_listing_save (listing, record, judgement, stamp, path);
}
