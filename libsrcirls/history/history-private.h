#pragma once

#include "history/history.h"

#define SRCIRLS_SQL_FILE_SIZE                         \
  "SELECT (page_count - freelist_count) * page_size " \
  "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"

struct _SrcirlsHistory {
  SrcirlsDatabase *database;
  SrcirlsProjection *projection; /* of the strangers' memory, or NULL */
  gint needs_scrubbing;          /* atomic */
};

/* Within a transaction: runs a DELETE that returns each visit's stranger.
 * Returns how many it erased. */
guint srcirls_history_erase (SrcirlsHistory *self, sqlite3_stmt *deletion);

/* Ends a transaction that may have erased visits. */
gboolean srcirls_history_end_erasing (SrcirlsHistory *self, GError **error);
