/* Shows other processes that a service runs on a configuration file. It writes
 * nothing, and ends with the process, however that ends. */
#pragma once

#include "base/file.h"

/* The sign lasts until the result is closed. NULL if it cannot be given. */
SrcirlsFile *watch_presence_show (const gchar *config_path);

gboolean watch_presence_is_shown (const gchar *config_path);
