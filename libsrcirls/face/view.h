/* One look at one face: its aligned crop, its feature and how good it is.
 * Immutable once projected, and reference-counted. */
#pragma once

#include "face/detector.h"
#include "face/face.h"
#include "face/liveness.h"
#include "face/quality.h"
#include "projection/projection.h"

typedef struct {
  SrcirlsDetection detection;
  SrcirlsLiveness liveness; /* whoever takes the view may set it */
  SrcirlsImage *crop;
  gfloat *feature; /* of unit length; NULL until projected */
  guint dim;
  gfloat quality;         /* see face/quality.h; 0 for a blank crop */
  SrcirlsReason weakness; /* the likeliest cause, should it not be clear */
  guint n_averaged;       /* the views of a mean; 0 for one that was taken */
} SrcirlsView;

/* Cuts a face out as @projection wants it, and projects it. */
SrcirlsView *srcirls_view_take (const SrcirlsLuma *luma,
    const SrcirlsDetection *detection, SrcirlsProjection *projection,
    GError **error);

/* Only cuts the face out, at the given size, aligned if it has landmarks. */
SrcirlsView *srcirls_view_new (const SrcirlsLuma *luma,
    const SrcirlsDetection *detection, gint crop_width, gint crop_height);

/* A view whose feature is the mean of those of @count projected @views of one
 * person, and which is otherwise like the best of them. It has no crop. */
SrcirlsView *srcirls_view_new_mean (SrcirlsView *const *views, guint count);

SrcirlsView *srcirls_view_ref (SrcirlsView *view);
void srcirls_view_unref (SrcirlsView *view);

/* The crop must have the size that @projection was made for. */
gboolean srcirls_view_project (
    SrcirlsView *view, SrcirlsProjection *projection, GError **error);

/* The cosine between two projected views: it ranks pairs, but what a value
 * means depends on the model and the kind of face. model/likeness.h decides. */
gfloat srcirls_view_similarity (const SrcirlsView *a, const SrcirlsView *b);

/* A view that is not projected yet gets the best grade that it could reach. */
SrcirlsGrade srcirls_view_grade (const SrcirlsView *view);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsView, srcirls_view_unref)
