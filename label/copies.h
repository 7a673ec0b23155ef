/* The same recording in several places, as in an album and in a year's folder.
 */
#pragma once

#include "base/fingerprint.h"
#include "label/sources.h"

/* Names a file's content by its size and its two ends, without reading it
 * through. Returns FALSE if it cannot be read. */
gboolean label_content_key (const gchar *path, SrcirlsFingerprint *key);

/* Sets `is_copy` on each LabelInput that was found in a folder, and has the
 * very bytes of an earlier input. */
void label_copies_mark (GPtrArray *inputs);
