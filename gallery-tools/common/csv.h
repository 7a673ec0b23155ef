/* Users' text in tables for spreadsheets. */
#pragma once

#include <glib.h>

/* Tells Excel that the file is UTF-8. */
#define SRCIRLS_BYTE_ORDER_MARK "\ufeff"

/* The cell is always quoted, since some spreadsheets also split at semicolons
 * and tabs. An apostrophe keeps them from running the text as a formula. */
void srcirls_csv_append_cell (GString *out, const gchar *text);
