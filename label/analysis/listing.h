/* Who appears when in one video: the result that every format shows. */
#pragma once

#include "face/face.h"
#include "label/analysis/record.h"
#include "label/formats/spans.h"
#include "model/likeness.h"

/* The time for which a trace belongs to an appearance. */
typedef struct {
  GstClockTime start, end;
  guint trace; /* an index into the record's traces */
} SrcirlsTracePart;

/* One person's unbroken stay in the picture. */
typedef struct {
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

typedef struct {
  gchar *file; /* as shown to the user; need not be UTF-8 */
  GstClockTime duration;
  GPtrArray *appearances; /* SrcirlsAppearance, in the order of their start */
} SrcirlsListing;

SrcirlsListing *srcirls_listing_new (const gchar *file, GstClockTime duration);
void srcirls_listing_free (SrcirlsListing *listing);

/* Appends an undecided appearance, which @listing owns. */
SrcirlsAppearance *srcirls_listing_add (
    SrcirlsListing *listing, GstClockTime start, GstClockTime end);

/* The name, or else "(unknown)" or "(undecided)". */
const gchar *srcirls_appearance_caption (const SrcirlsAppearance *appearance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsListing, srcirls_listing_free)
