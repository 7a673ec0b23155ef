/* A listing as text. Each function appends to @out, in UTF-8. */
#pragma once

#include "label/formats/totals.h"

typedef void (*SrcirlsFormatFunc) (GString *out, const SrcirlsListing *listing);

void srcirls_format_json (GString *out, const SrcirlsListing *listing);

/* The first line, and the rows under it. Unless those are @all_ascii, the line
 * starts with the byte order mark that tells a spreadsheet they are UTF-8. */
const gchar *srcirls_csv_header (gboolean all_ascii);
void srcirls_format_csv (GString *out, const SrcirlsListing *listing);

/* Whole subtitle files. Cues never overlap: each lists everyone in view. */
void srcirls_format_srt (GString *out, const SrcirlsListing *listing);
void srcirls_format_vtt (GString *out, const SrcirlsListing *listing);

/* Appends @value, which is not negative, with one or more @decimals. */
void srcirls_append_decimal (GString *out, gdouble value, guint decimals);

/* Appends @time as 0:01:02.3. */
void srcirls_append_time (GString *out, GstClockTime time);

/* A line for each named person. The CSV has its own first line. */
void srcirls_format_totals_json (GString *out, const SrcirlsTotals *totals);
void srcirls_format_totals_csv (GString *out, const SrcirlsTotals *totals);
