/* What is reported of a face: the content of the metadata and of the JSON. */
#pragma once

#include <glib.h>

#include "image/geometry.h"
#include "model/alignment.h"

typedef enum {
  SRCIRLS_STATUS_UNDECIDED,
  SRCIRLS_STATUS_KNOWN,
  SRCIRLS_STATUS_UNKNOWN,
} SrcirlsStatus;

/* Why a face is undecided. */
typedef enum {
  SRCIRLS_REASON_NONE,
  SRCIRLS_REASON_PENDING, /* too few views so far */
  SRCIRLS_REASON_SMALL,
  SRCIRLS_REASON_BLURRED,
  SRCIRLS_REASON_DARK,
  SRCIRLS_REASON_OVEREXPOSED,
  SRCIRLS_REASON_TURNED,
  SRCIRLS_REASON_COVERED,
  SRCIRLS_REASON_UNCLEAR,    /* a poor view, with no plainer cause */
  SRCIRLS_REASON_WEAK_MATCH, /* like someone enrolled, but not enough */
  SRCIRLS_REASON_COMMON,     /* many strangers of its kind match as well */
  SRCIRLS_REASON_AMBIGUOUS,  /* between two people */
  SRCIRLS_REASON_CHANGED,    /* the track may be someone else's by now */
  SRCIRLS_REASON_NOT_LIVE,
  SRCIRLS_N_REASONS
} SrcirlsReason;

typedef struct _SrcirlsPortrait SrcirlsPortrait;

typedef struct {
  guint track;    /* from 1; 0 where faces are not tracked */
  SrcirlsBox box; /* in stored pixels */
  SrcirlsStatus status;
  SrcirlsReason reason; /* NONE unless UNDECIDED */
  gchar *best;          /* the nearest person, or NULL; their name if KNOWN */
  gdouble score;
  guint stranger;  /* from 1, the same when a stranger returns; else 0 */
  gchar *snapshot; /* the path of the track's picture, or NULL */
  SrcirlsPortrait *portrait; /* that picture itself, or NULL */

  /* From the detector's latest look. Landmarks are in fractions of the box, so
   * that they move with it; docs/metadata.md defines the rest. */
  gboolean has_landmarks;
  SrcirlsPoint landmarks[SRCIRLS_N_LANDMARKS];
  gdouble roll, turn;
  GBytes *embedding; /* gfloat; NULL unless it was asked for */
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

/* The word that users see, such as "blurred"; NULL for SRCIRLS_REASON_NONE. */
const gchar *srcirls_reason_name (SrcirlsReason reason);

/* The same for a message: "the face is too blurred". */
const gchar *srcirls_reason_phrase (SrcirlsReason reason);

/* The inverses. A word that names nothing, or NULL, gives the first value. */
SrcirlsStatus srcirls_status_from_name (const gchar *name);
SrcirlsReason srcirls_reason_from_name (const gchar *name);
