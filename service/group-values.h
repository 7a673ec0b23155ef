/* The values of a group's keys, checked against GParamSpecs: those of the
 * element that takes them, so that a key's name and range stand in one place.
 */
#pragma once

#include <gst/gst.h>

#include "service/keyfile.h"

/* On the spec of a file that is made if it is not there. */
#define WATCH_PARAM_MAY_BE_MISSING ((GParamFlags) (GST_PARAM_USER_SHIFT))

/* Appends to @specs, with references, the writable properties that the element
 * itself declares, but for those in @left_out. */
gboolean watch_specs_add_element (GPtrArray *specs, const gchar *factory,
    const gchar *const *left_out, GError **error);

/* Returns a field for each key of @group, which is in the file @path. A key
 * that is not in @specs, or is given twice, is an error. Paths are made
 * absolute, from the file's folder. */
GstStructure *watch_values_read (const gchar *path, const WatchGroup *group,
    const GPtrArray *specs, GError **error);

/* Sets those properties of @element that @settings has fields for. */
void watch_values_apply (const GstStructure *settings, GstElement *element);

/* An element, not floating, or an error that says what is not installed. */
GstElement *watch_make_element (const gchar *factory, GError **error);
