/* Whose picture a file is, by where it lies and what it is called. */
#pragma once

#include <glib.h>

/* The normalised name for the file at @relative_path in a folder of people:
 * that of its first folder, or for a loose file its own name without extension
 * and counter ("Ada_2.JPG", "Ada (3).jpeg"). Fails on a name that a camera
 * gave. */
gchar *srcirls_name_from_path (const gchar *relative_path, GError **error);
