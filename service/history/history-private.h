#pragma once

#include "service/history/history.h"

#define SRCIRLS_SQL_FILE_SIZE                         \
  "SELECT (page_count - freelist_count) * page_size " \
  "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"

struct _SrcirlsHistory {
  SrcirlsDatabase *database;
  SrcirlsProjection *projection; /* of the strangers' memory, or NULL */
  gint needs_scrubbing;          /* atomic */
};

/* Within a transaction: runs a DELETE that returns each visit's id and
 * stranger, and deletes their pictures.
 * Returns how many it erased. */
guint srcirls_history_erase (SrcirlsHistory *self, sqlite3_stmt *deletion);

/* Within a transaction: writes the table of visits afresh, which leaves no
 * stale copy of a row that was deleted or changed. */
void srcirls_history_rewrite (SrcirlsHistory *self);

/* Ends a transaction that may have erased visits. */
gboolean srcirls_history_end_erasing (SrcirlsHistory *self, GError **error);
