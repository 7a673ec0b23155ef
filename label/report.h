/* What srcirls-label prints: appearances as they come, or totals at the end. */
#pragma once

#include "label/formats/totals.h"
#include "label/options.h"
#include "label/video.h"

typedef struct {
  const LabelOptions *options;
  SrcirlsTotals *totals; /* with --totals */
  GString *text;
} LabelReport;

/* Unless @all_ascii, some file or person may have a name that is not. */
void label_report_begin (
    LabelReport *report, const LabelOptions *options, gboolean all_ascii);
void label_report_add (LabelReport *report, const LabelVideo *video);

/* Adds an array of LabelVideo, with the best appearances of all first. */
void label_report_add_ranked (LabelReport *report, const GPtrArray *videos);

void label_report_end (LabelReport *report);
void label_report_clear (LabelReport *report);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LabelReport, label_report_clear)
