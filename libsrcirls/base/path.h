#pragma once

#include <glib.h>

/* The same file as @path from any folder. Unlike g_canonicalize_filename(), it
 * is right where `..` follows a symbolic link; unlike realpath(), the file need
 * not exist, and may be a link that is later pointed elsewhere. */
gchar *srcirls_absolute_path (const gchar *path);
