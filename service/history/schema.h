/* The history's tables, and the way to them from each earlier format. */
#pragma once

#include <glib.h>
#include <sqlite3.h>

#define SRCIRLS_HISTORY_APPLICATION_ID 0x53524948 /* "SRIH" */
#define SRCIRLS_HISTORY_FORMAT 2

#define SRCIRLS_HISTORY_PAGE_BYTES "1024"

/* For a new file. */
#define SRCIRLS_SQL_LAYOUT                         \
  "PRAGMA page_size = " SRCIRLS_HISTORY_PAGE_BYTES \
  "; PRAGMA auto_vacuum = FULL;"

/* For each connection: deleted rows are overwritten, and no copy goes to a
 * temporary file. */
#define SRCIRLS_SQL_SETTINGS                               \
  "PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY;" \
  "PRAGMA synchronous = FULL;"

/* Both return SQLite's result code. */

/* Brings a file of @format, or an empty one with 0, to the present format, in
 * one transaction. Then makes the connection's tables for undoing. */
gint srcirls_schema_prepare_writing (sqlite3 *connection, gint64 format);

/* Makes the connection's view `named_visits`, which is the same for a file of
 * any @format. It changes nothing in the file. */
gint srcirls_schema_prepare_reading (sqlite3 *connection, gint64 format);
