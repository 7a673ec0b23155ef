/* --html: one web page that plays the videos from each appearance. */
#pragma once

#include "label/options.h"
#include "label/video.h"

/* Drops the portraits of @listing that a page of @n_videos has no room for. */
void label_page_thin_portraits (SrcirlsListing *listing, guint n_videos);

/* Appends the page of @videos, an array of LabelVideo, and thins their
 * portraits. Its links are relative to the folder of --html, which must exist.
 */
void label_page_format (
    GString *out, const LabelOptions *options, const GPtrArray *videos);

/* Whether single appearances can be corrected on the page, which then needs
 * each video's anchors. That takes a gallery, and a list of everyone. */
gboolean label_page_takes_corrections (const LabelOptions *options);
