/* What one video shows of faces, whoever is enrolled: all that a cache keeps.
 * Times count from the first frame. */
#pragma once

#include "identity/trace.h"

/* The video's pictures, as a player shows them. */
typedef struct {
  gint width, height;
  gint fps_n, fps_d; /* 0/1 if the file states no rate */
} SrcirlsVideoShape;

typedef struct {
  SrcirlsVideoShape shape;
  gchar *warning; /* about the file, without its name; or NULL */
  GstClockTime duration;
  guint64 n_frames;
  gint64 date;       /* that the file states, in seconds since 1970; or 0 */
  GPtrArray *traces; /* SrcirlsTrace, in the order of their start */
} SrcirlsRecord;

SrcirlsRecord *srcirls_record_new (void);
void srcirls_record_free (SrcirlsRecord *record);

/* Appends an empty trace, which @record owns. */
SrcirlsTrace *srcirls_record_add_trace (
    SrcirlsRecord *record, GstClockTime start);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecord, srcirls_record_free)
