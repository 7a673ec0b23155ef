/* When something was recorded. Dates are in seconds since 1970, and 0 is none.
 * A date without a zone is read as local time. */
#pragma once

#include "label/analysis/listing.h"
#include "label/sources.h"

/* From @since up to, but not including, @until. 0 leaves that end open. */
typedef struct {
  gint64 since, until;
} LabelPeriod;

/* The year, month, day, minute or second that a user has named, as in "2019" or
 * "2019-07-04 18:30". Returns FALSE if @text is no such date. */
gboolean label_period_parse (const gchar *text, LabelPeriod *period);
gboolean label_period_is_open (const LabelPeriod *period);

/* Whether a recording of that @length, which may be unknown, reaches into
 * @period. One without a @date lies only in a period that is open. */
gboolean label_period_meets (
    const LabelPeriod *period, gint64 date, GstClockTime length);

/* Keeps the appearances that reach into @period. */
void label_period_narrow (const LabelPeriod *period, SrcirlsListing *listing);

/* The date inside the file. Sets @length if the file states one. */
gint64 label_date_read (const LabelInput *input, GstClockTime *length);

/* The date that phones and recorders put in a file's path. */
gint64 label_date_from_path (const gchar *path);
