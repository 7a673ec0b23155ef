/* Records kept in a folder, a file for each video's content, wherever that
 * video lies. Any number of threads, processes and hosts may share the folder.
 */
#pragma once

#include "label/cache/listing-file.h"

typedef struct _SrcirlsCache SrcirlsCache;

/* Makes @folder if need be, for its owner alone. @settings must hold all else
 * that the record depends on, apart from the video and this release. */
SrcirlsCache *srcirls_cache_open (const gchar *folder,
    const SrcirlsProjection *projection, const gchar *settings, GError **error);
void srcirls_cache_free (SrcirlsCache *cache);

/* The place of one video in the cache, and the state that video was in. */
typedef struct {
  gchar *path;
  gchar *listings; /* the start of their files' paths */
  gchar *video, *stamp;
} SrcirlsCacheEntry;

/* Call before decoding the video. Reads it through, unless it is where it was
 * and untouched. Returns NULL unless @video is a file that can be read. */
SrcirlsCacheEntry *srcirls_cache_entry_new (
    const SrcirlsCache *cache, const gchar *video);
void srcirls_cache_entry_free (SrcirlsCacheEntry *entry);

/* NULL if the entry is missing or damaged. */
SrcirlsRecord *srcirls_cache_entry_load (
    const SrcirlsCacheEntry *entry, gboolean with_portraits);

/* Atomic. Stores nothing if the video has been touched since @entry was made.
 */
gboolean srcirls_cache_entry_store (const SrcirlsCacheEntry *entry,
    const SrcirlsRecord *record, GError **error);

/* The same for the listing of the stored record. An entry keeps the latest that
 * has likenesses, and the latest that has none. */
SrcirlsListing *srcirls_cache_entry_load_listing (
    const SrcirlsCacheEntry *entry, const SrcirlsJudgement *judgement,
    const gchar *file, SrcirlsRecord **record);
void srcirls_cache_entry_store_listing (const SrcirlsCacheEntry *entry,
    const SrcirlsJudgement *judgement, const SrcirlsListing *listing,
    const SrcirlsRecord *record);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsCache, srcirls_cache_free)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsCacheEntry, srcirls_cache_entry_free)
