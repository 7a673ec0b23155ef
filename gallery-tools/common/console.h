/* What a tool says: results on standard output; warnings and a progress bar on
 * standard error. Any thread may call. */
#pragma once

#include <glib.h>

/* Writes a result exactly as it is. */
void srcirls_print (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* One line on standard error, in which a file's name cannot act on the
 * terminal. A warning starts with the tool's name; a note does not. */
void srcirls_warn (const gchar *format, ...) G_GNUC_PRINTF (1, 2);
void srcirls_note (const gchar *format, ...) G_GNUC_PRINTF (1, 2);

/* Hands those lines to @write_line instead, or no longer if it is NULL. */
void srcirls_console_divert (
    void (*write_line) (const gchar *line, gpointer data), gpointer data);

/* @text as UTF-8 on one line, without control characters. */
gchar *srcirls_printable (const gchar *text);

/* "1 face" or "2 faces", as the arguments of "%u %s". */
#define SRCIRLS_COUNT(n, one, many) (guint) (n), ((n) == 1 ? (one) : (many))

/* There is one bar, and it is drawn only on a terminal. @total is in any unit.
 */
void srcirls_progress_begin (const gchar *label, gdouble total);
void srcirls_progress_advance (gdouble amount);
void srcirls_progress_end (void);
