/* Writes lines to a file descriptor from a thread of its own, so that a reader
 * who stops reading holds up nobody. Any thread may call. */
#pragma once

#include <glib.h>

/* Lines beyond this many waiting bytes are dropped. */
#define WATCH_MAX_UNREAD_BYTES (16 << 20)

typedef struct _WatchPrinter WatchPrinter;

/* Wakes the default main context when it falls idle or fails. */
WatchPrinter *watch_printer_new (gint fd);

/* Waits for the reader only as long as it reads, and frees @printer. Fails if
 * any line has not been written. */
gboolean watch_printer_close (WatchPrinter *printer, GError **error);

/* Returns FALSE if @line is the first of a run that is dropped. */
gboolean watch_printer_add (WatchPrinter *printer, const gchar *line);

gboolean watch_printer_is_idle (WatchPrinter *printer);

/* After a write has failed, nothing more is written. */
gboolean watch_printer_has_failed (WatchPrinter *printer);
