/* A listing as a file of the cache, which spares judging its record again while
 * the gallery stays the same. It holds no name, portrait or box. */
#pragma once

#include "base/fingerprint.h"
#include "gallery/gallery.h"
#include "label/analysis/listing.h"

/* What listings are judged by. */
typedef struct {
  const SrcirlsGallery *gallery; /* or NULL */
  const SrcirlsModel
      *model; /* to keep the likenesses, which are of it; or NULL */
  SrcirlsFingerprint fingerprint;
  GHashTable *labels; /* of each name */
} SrcirlsJudgement;

/* @settings must hold all else that a verdict depends on. */
void srcirls_judgement_init (SrcirlsJudgement *judgement,
    const SrcirlsGallery *gallery, const SrcirlsModel *model,
    const gchar *settings);
void srcirls_judgement_clear (SrcirlsJudgement *judgement);

/* @stamp tells @record from any other. A failure only costs time later. */
void srcirls_listing_save (const SrcirlsListing *listing,
    const SrcirlsRecord *record, const SrcirlsJudgement *judgement,
    const gchar *stamp, const gchar *path);

/* The listing of @file, and its @record without the traces. NULL if @path is
 * missing, damaged, or of another judgement or stamp. */
SrcirlsListing *srcirls_listing_load (const gchar *file, SrcirlsRecord **record,
    const SrcirlsJudgement *judgement, const gchar *stamp, const gchar *path);
