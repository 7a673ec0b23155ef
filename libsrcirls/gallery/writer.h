/* Writes a gallery file, holding only its header and a buffer in memory. */
#pragma once

#include "gallery/reader.h"

typedef struct {
  const gchar *name; /* storable and not empty; NULL for a stranger */
  const gchar *source;
  const gfloat *feature;
  const gfloat *copies; /* the features of its blurred copies, in rows */
  SrcirlsStoredCrop crop;

  /* Of a stranger's face: the person whom the user said it is not, or 0. */
  SrcirlsPersonId dismissed_from;
} SrcirlsEntry;

typedef struct {
  gboolean cropped;
  SrcirlsProjectionParams projection;
  GBytes *projection_state;
  GBytes *calibration;
  GArray *entries;       /* SrcirlsEntry */
  SrcirlsPeople *people; /* holds the name of every entry, and the absent */
} SrcirlsContent;

/* Puts @entries in the file's order: by name, with strangers last, and
 * otherwise as they were. Returns their labels. */
guint32 *srcirls_entries_sort (GArray *entries);

/* The names of the people who have no entry, in rising order. The caller owns
 * the array alone. */
GPtrArray *srcirls_content_list_absent (const SrcirlsContent *content);

/* Sorts the entries and writes them to an empty @file. Fails if a crop is not
 * as it was stored. */
gboolean srcirls_gallery_write (
    const SrcirlsFile *file, const SrcirlsContent *content, GError **error);
