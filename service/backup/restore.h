/* Brings a backup back, and keeps all that it replaces. */
#pragma once

#include <glib.h>

/* The file at @config_path need not exist. Prints what became of each file, and
 * warns of what the user must still do. A faulty backup or a running service is
 * refused before any file is changed. */
gboolean watch_restore (
    const gchar *config_path, const gchar *backup_path, GError **error);
