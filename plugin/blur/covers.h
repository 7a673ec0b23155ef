/* Decides what to hide in each frame, from where faces were seen before and
 * after it, and hides it under a mosaic. One thread at a time.
 *
 * A face is covered with a margin while it is in sight. Before it is found and
 * after it is lost, it is covered where it was nearest in time, by a cover that
 * grows with that time. A face that is kept shows through every cover, except
 * where a hidden face is in sight. */
#pragma once

#include "image/geometry.h"

/* A face is covered this long before it is found, if it is known by then. */
#define SRCIRLS_COVERS_LOOK_AHEAD GST_SECOND

typedef enum {
  SRCIRLS_COVER_HIDE,
  SRCIRLS_COVER_KEEP,
  SRCIRLS_COVER_REGION, /* any number of faces may be in it; it stays put */
} SrcirlsCoverKind;

/* Where a face or a region is for a time. */
typedef struct {
  GstClockTime start, end;
  guint track;    /* those of one track must not overlap in time */
  SrcirlsBox box; /* in fractions of the frame */
  SrcirlsCoverKind kind;
} SrcirlsPlacing;

typedef struct _SrcirlsCovers SrcirlsCovers;

SrcirlsCovers *srcirls_covers_new (void);
void srcirls_covers_free (SrcirlsCovers *self);

/* Add them in the order of their start, as far ahead as they are known. */
void srcirls_covers_add (SrcirlsCovers *self, const SrcirlsPlacing *placing);

/* Hides what must be hidden in the writable @frame, which is shown at @time and
 * has a format that can be painted. The time must not go back.
 * Returns FALSE if the frame cannot be written to; it must then be dropped. */
gboolean srcirls_covers_apply (SrcirlsCovers *self, const GstVideoInfo *info,
    GstBuffer *frame, GstClockTime time);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsCovers, srcirls_covers_free)
