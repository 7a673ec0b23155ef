/* A record as a file of the cache. Only the release that wrote it reads it. */
#pragma once

#include "label/analysis/record.h"

/* Differs between builds that could not read each other's files. */
gchar *srcirls_record_file_layout (void);

/* Atomic, and for the owner alone. The views' crops are not kept. */
gboolean srcirls_record_save (
    const SrcirlsRecord *record, const gchar *path, GError **error);

/* NULL if the file is missing or damaged. The portraits are most of it, and are
 * read only @with_portraits. */
SrcirlsRecord *srcirls_record_load (const gchar *path, gboolean with_portraits);
