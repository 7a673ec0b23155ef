/* One look at one face: its aligned crop, its feature and how good it is.
 * Immutable once projected, and reference-counted. */
#pragma once

#include "face/detector.h"
#include "projection/projection.h"

/* The side of a crop aligned by landmarks. */
#define SRCIRLS_ALIGNED_SIDE 128

typedef struct {
  SrcirlsDetection detection;
  SrcirlsImage *crop;
  gfloat *feature; /* of unit length; NULL until projected */
  guint dim;
  gfloat strength; /* see srcirls_projection_apply() */
} SrcirlsView;

/* Cuts the face out at the given size, aligned if it has landmarks. */
SrcirlsView *srcirls_view_new (const SrcirlsLuma *luma,
    const SrcirlsDetection *detection, gint crop_width, gint crop_height);
SrcirlsView *srcirls_view_ref (SrcirlsView *view);
void srcirls_view_unref (SrcirlsView *view);

/* The crop must have the size that @projection was made for. */
gboolean srcirls_view_project (
    SrcirlsView *view, SrcirlsProjection *projection, GError **error);

/* The cosine of the angle between two projected views. */
gfloat srcirls_view_similarity (const SrcirlsView *a, const SrcirlsView *b);

/* Whether a projected view is good enough to tell people apart. */
gboolean srcirls_view_is_usable (const SrcirlsView *view);

/* Whether it is so good that a failure to match means another person. */
gboolean srcirls_view_is_clear (const SrcirlsView *view);

/* Why the view must not be enrolled, as a phrase for the user ("the face is too
 * small"), or NULL if it may be. Poor faces resemble each other, so one in a
 * gallery lends its name to strangers. */
const gchar *srcirls_view_flaw (const SrcirlsView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsView, srcirls_view_unref)
