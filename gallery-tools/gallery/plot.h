/* The plot of `evaluate`. */
#pragma once

#include "gallery-tools/gallery/tally.h"

/* Draws the share of probes named rightly against the share of strangers named,
 * for every threshold on the score, and marks the setting that was used. Sorts
 * the tally's scores. */
gboolean srcirls_plot_rates (
    SrcirlsTally *tally, const gchar *path, GError **error);
