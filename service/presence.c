/* The sign is a read lock on one byte of the file's folder, which the file's
 * name chooses. A lock on the file itself would be lost when an editor replaces
 * it. */
#include "service/presence.h"

#include <fcntl.h>
#include <stdlib.h>

/* Opens the folder, and sets the byte of @lock. */
static SrcirlsFile *
open_folder (const gchar *config_path, struct flock *lock)
{
  g_autofree gchar *path = realpath (config_path, NULL);
  g_autofree gchar *folder = g_path_get_dirname (path ? path : config_path);
  g_autofree gchar *name = g_path_get_basename (path ? path : config_path);
  gint fd = open (folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  lock->l_start = g_str_hash (name);
  lock->l_len = 1;
  return fd < 0 ? NULL : srcirls_file_adopt (folder, fd);
}

SrcirlsFile *
watch_presence_show (const gchar *config_path)
{
  struct flock lock = { .l_type = F_RDLCK };
  g_autoptr (SrcirlsFile) folder = open_folder (config_path, &lock);

  return folder && fcntl (folder->fd, F_OFD_SETLK, &lock) == 0
      ? g_steal_pointer (&folder)
      : NULL;
}

gboolean
watch_presence_is_shown (const gchar *config_path)
{
  struct flock lock = { .l_type = F_WRLCK };
  g_autoptr (SrcirlsFile) folder = open_folder (config_path, &lock);

  return folder && fcntl (folder->fd, F_OFD_GETLK, &lock) == 0 &&
      lock.l_type != F_UNLCK;
}
