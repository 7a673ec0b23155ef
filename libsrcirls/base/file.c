#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/error.h"

#define VECTOR_ALIGNMENT 64

gboolean
srcirls_file_fail (const gchar *path, const gchar *action, GError **error)
{
  gint cause = errno;

  g_set_error (error, G_FILE_ERROR, g_file_error_from_errno (cause),
      "%s: cannot %s: %s", path, action, g_strerror (cause));
  return FALSE;
}

SrcirlsFile *
srcirls_file_adopt (const gchar *path, gint fd)
{
  SrcirlsFile *file = g_new0 (SrcirlsFile, 1);

  file->path = g_strdup (path);
  file->fd = fd;
  return file;
}

SrcirlsFile *
srcirls_file_open (const gchar *path, GError **error)
{
  gint fd = open (path, O_RDONLY | O_CLOEXEC | O_NONBLOCK | O_NOCTTY);

  if (fd < 0) {
    srcirls_file_fail (path, "open it", error);
    return NULL;
  }

  g_autoptr (SrcirlsFile) file = srcirls_file_adopt (path, fd);
  struct stat status = { 0 };
  if (fstat (fd, &status) != 0 || !S_ISREG (status.st_mode)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID, "%s: it is %s",
        path,
        S_ISDIR (status.st_mode) ? "a folder, not a file"
                                 : "not a regular file");
    return NULL;
  }
  file->size = status.st_size;
  return g_steal_pointer (&file);
}

SrcirlsFile *
srcirls_file_new_scratch (const gchar *path, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);
  g_autofree gchar *name = g_build_filename (folder, ".srcirls-XXXXXX", NULL);
  gint fd = g_mkstemp_full (name, O_RDWR | O_CLOEXEC, 0600);

  if (fd < 0) {
    srcirls_file_fail (path, "write beside it", error);
    return NULL;
  }
  unlink (name);
  return srcirls_file_adopt (path, fd);
}

void
srcirls_file_close (SrcirlsFile *file)
{
  close (file->fd);
  g_free (file->path);
  g_free (file);
}

gboolean
srcirls_file_read (const SrcirlsFile *file, guint64 offset, gpointer data,
    gsize size, GError **error)
{
  for (gsize done = 0; done < size;) {
    gssize moved = pread (
        file->fd, (guint8 *) data + done, size - done, (off_t) (offset + done));

    if (moved == 0)
      return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
          "%s: it was truncated while being read", file->path);
    if (moved < 0 && errno != EINTR)
      return srcirls_file_fail (file->path, "read it", error);
    done += MAX (moved, 0);
  }
  return TRUE;
}

gboolean
srcirls_file_write (const SrcirlsFile *file, guint64 offset, gconstpointer data,
    gsize size, GError **error)
{
  for (gsize done = 0; done < size;) {
    gssize moved = pwrite (file->fd, (const guint8 *) data + done, size - done,
        (off_t) (offset + done));

    if (moved < 0 && errno != EINTR)
      return srcirls_file_fail (file->path, "write it", error);
    done += MAX (moved, 0);
  }
  return TRUE;
}

GBytes *
srcirls_file_load (
    const SrcirlsFile *file, guint64 offset, gsize size, GError **error)
{
  gpointer data = NULL;

  errno = posix_memalign (&data, VECTOR_ALIGNMENT, MAX (size, 1));
  if (errno != 0) {
    srcirls_file_fail (file->path, "read it", error);
    return NULL;
  }

  g_autoptr (GBytes) bytes =
      g_bytes_new_with_free_func (data, size, free, data);
  return srcirls_file_read (file, offset, data, size, error)
      ? g_steal_pointer (&bytes)
      : NULL;
}

gboolean
srcirls_file_check_distinct (
    const gchar *output, const gchar *input, GError **error)
{
  struct stat written, read;

  return stat (output, &written) != 0 || stat (input, &read) != 0 ||
      written.st_dev != read.st_dev || written.st_ino != read.st_ino ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: it is the input %s, which writing would destroy", output, input);
}
