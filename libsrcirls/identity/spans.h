/* Sets of times, each a GArray of SrcirlsSpan in order, of which no two touch.
 */
#pragma once

#include <gst/gst.h>

/* Someone who is out of sight for longer appears anew. */
#define SRCIRLS_MAX_ABSENCE (2 * GST_SECOND)

/* From @start up to, but without, @end. */
typedef struct {
  GstClockTime start, end;
} SrcirlsSpan;

GArray *srcirls_spans_new (void);

/* Quickest in the order of time. An empty span adds nothing. */
void srcirls_spans_add (GArray *spans, GstClockTime start, GstClockTime end);
void srcirls_spans_add_all (GArray *spans, const GArray *others);

/* A new set of the times that are in both. */
GArray *srcirls_spans_intersect (const GArray *a, const GArray *b);

GstClockTime srcirls_spans_length (const GArray *spans);
