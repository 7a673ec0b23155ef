/* Makes a backup of a configuration, its galleries and its history, whether the
 * service runs or not. Any thread may call. */
#pragma once

#include "base/file.h"

/* Writes it to @path, with passwords, for its owner alone. A file that is there
 * is replaced only if it is a backup, and only by a whole one. */
gboolean watch_backup_save (
    const gchar *config_path, const gchar *path, GError **error);

/* Without passwords or keys, as an open file that has no name. */
SrcirlsFile *watch_backup_make_download (
    const gchar *config_path, GError **error);

/* Deletes what a service that was killed while making a download left behind,
 * which would keep faces past their removal. */
void watch_backup_clear_download (const gchar *config_path);
