/* Rescues what can still be read of a damaged history. */
#pragma once

#include <glib.h>

/* Copies it into @path, an empty file, in the format that it has. @damaged is
 * not changed. Returns the number of visits copied. On any failure to write,
 * such as a full disk, @path gets no table. */
gint64 srcirls_history_salvage (const gchar *damaged, const gchar *path);
