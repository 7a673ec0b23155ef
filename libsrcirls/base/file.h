/* A regular file, read and written at offsets. Any number of threads may use
 * one at once. Errors name its path. */
#pragma once

#include <glib.h>

typedef struct {
  gchar *path;
  gint fd;
  guint64 size; /* when it was opened; its writer may keep it up */
} SrcirlsFile;

/* For reading. Refuses a folder, a pipe or a device, without blocking. */
SrcirlsFile *srcirls_file_open (const gchar *path, GError **error);

/* A file with no name, beside @path, that only this process can read. */
SrcirlsFile *srcirls_file_new_scratch (const gchar *path, GError **error);

/* Takes over @fd. */
SrcirlsFile *srcirls_file_adopt (const gchar *path, gint fd);
void srcirls_file_close (SrcirlsFile *file);

/* Both move all @size bytes, or fail. */
gboolean srcirls_file_read (const SrcirlsFile *file, guint64 offset,
    gpointer data, gsize size, GError **error);
gboolean srcirls_file_write (const SrcirlsFile *file, guint64 offset,
    gconstpointer data, gsize size, GError **error);

/* Reads into new memory, aligned for vector code. Lack of memory is an error
 * like another. */
GBytes *srcirls_file_load (
    const SrcirlsFile *file, guint64 offset, gsize size, GError **error);

/* Fails if writing @output would destroy @input: both exist and are one file,
 * by whatever paths or links. */
gboolean srcirls_file_check_distinct (
    const gchar *output, const gchar *input, GError **error);

/* Sets @error from errno, as "PATH: cannot ACTION: CAUSE". Returns FALSE. */
gboolean srcirls_file_fail (
    const gchar *path, const gchar *action, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsFile, srcirls_file_close)
