/* One person's unbroken stay in the picture. */
#pragma once

#include "face/face.h"
#include "identity/spans.h"
#include "model/likeness.h"

/* The time for which a trace belongs to an appearance. */
typedef struct {
  GstClockTime start, end;
  guint trace; /* an index into the video's traces */
} SrcirlsTracePart;

typedef struct {
  const gchar *file; /* borrowed; one address for all of a video's, or NULL */
  GstClockTime start, end;
  GArray *spans; /* the times in between at which the face is there */
  SrcirlsStatus status;
  const gchar *name; /* the gallery's string; NULL unless KNOWN */
  gdouble score;
  guint stranger;            /* from 1, once strangers are grouped; else 0 */
  GBytes *portrait;          /* a JPEG, or NULL */
  gfloat merit;              /* of the portrait */
  SrcirlsLikeness *likeness; /* large; may be freed once compared */
  GArray *parts;             /* SrcirlsTracePart, in the order of their start */
} SrcirlsAppearance;

/* An array that frees its SrcirlsAppearance. */
GPtrArray *srcirls_appearances_new (void);

/* Appends an undecided one, with no spans or parts yet. */
SrcirlsAppearance *srcirls_appearances_add (
    GPtrArray *appearances, GstClockTime start, GstClockTime end);

/* Whether it has no name, but matches someone enrolled too well to be taken for
 * a stranger. */
gboolean srcirls_appearance_has_hint (const SrcirlsAppearance *appearance);

/* The name, or else "(unknown)" or "(undecided)". */
const gchar *srcirls_appearance_caption (const SrcirlsAppearance *appearance);
