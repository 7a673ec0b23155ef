/* What is reported of a face: the content of the metadata and of the JSON. */
#pragma once

#include <glib.h>

#include "image/geometry.h"

typedef enum {
  SRCIRLS_STATUS_UNDECIDED,
  SRCIRLS_STATUS_KNOWN,
  SRCIRLS_STATUS_UNKNOWN,
} SrcirlsStatus;

typedef struct {
  guint track;    /* from 1; 0 where faces are not tracked */
  SrcirlsBox box; /* in stored pixels */
  SrcirlsStatus status;
  gchar *best; /* the nearest person, or NULL; their name if KNOWN */
  gdouble score;
  guint stranger;  /* from 1, the same when a stranger returns; else 0 */
  gchar *snapshot; /* the path of the track's picture, or NULL */
} SrcirlsFace;

/* An array of SrcirlsFace that frees their strings. */
GArray *srcirls_faces_new (void);

/* Appends a copy of @face, with copies of its strings. */
void srcirls_faces_append (GArray *faces, const SrcirlsFace *face);

/* Replaces @to, a face in such an array, with a copy of another. */
void srcirls_face_assign (SrcirlsFace *to, const SrcirlsFace *from);

/* NULL unless the face is KNOWN. */
const gchar *srcirls_face_name (const SrcirlsFace *face);

/* "undecided", "known" or "unknown". */
const gchar *srcirls_status_name (SrcirlsStatus status);
