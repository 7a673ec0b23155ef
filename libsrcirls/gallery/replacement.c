#include "gallery/replacement.h"

#include <errno.h>
#include <fcntl.h>
#include <linux/limits.h>
#include <stdio.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <unistd.h>

#include "base/error.h"

#define MAX_LINKS 40
#define ACL_ATTRIBUTE "system.posix_acl_access"

struct _SrcirlsReplacement {
  gchar *target; /* the path, past its links */
  gchar *folder;
  gchar *pending; /* the new file's path */
  SrcirlsFile *file;
  gboolean has_original;
  mode_t mode;
};

static SrcirlsReplacement *latest;

/* Unlike realpath (), this follows a link to a file that is yet to be. */
static gchar *
follow_links (const gchar *path)
{
  gchar *target = g_strdup (path);

  for (gint i = 0; i < MAX_LINKS; i++) {
    g_autofree gchar *link = g_file_read_link (target, NULL);

    if (!link)
      break;

    g_autofree gchar *folder = g_path_get_dirname (target);
    g_free (target);
    target = g_path_is_absolute (link) ? g_steal_pointer (&link)
                                       : g_build_filename (folder, link, NULL);
  }
  return target;
}

static gboolean
is_at (const SrcirlsFile *file, const gchar *path)
{
  struct stat opened, named;

  return fstat (file->fd, &opened) == 0 && lstat (path, &named) == 0 &&
      opened.st_dev == named.st_dev && opened.st_ino == named.st_ino;
}

/* Only whoever holds the lock on the file at that path may move or delete it.
 * A file that someone else made is waited for but never written, as they might
 * still have it open. */
static gboolean
take_lock (SrcirlsReplacement *self, const gchar *path, GError **error)
{
  const gint flags = O_RDWR | O_CLOEXEC | O_NOFOLLOW;

  while (!self->file) {
    gint fd = open (self->pending, flags | O_CREAT | O_EXCL, 0600);
    gboolean made = fd >= 0;

    if (!made && errno != EEXIST)
      return srcirls_file_fail (path, "write in its folder", error);
    if (!made && (fd = open (self->pending, flags)) < 0) {
      if (errno == ENOENT)
        continue;
      return srcirls_file_fail (self->pending, "lock it", error);
    }

    g_autoptr (SrcirlsFile) file = srcirls_file_adopt (path, fd);
    if (TEMP_FAILURE_RETRY (flock (fd, LOCK_EX)) != 0)
      return srcirls_file_fail (self->pending, "lock it", error);
    if (!is_at (file, self->pending))
      continue;
    if (made)
      self->file = g_steal_pointer (&file);
    else if (unlink (self->pending) != 0)
      return srcirls_file_fail (self->pending, "delete it", error);
  }
  return TRUE;
}

static gboolean
check_target (const gchar *path, GError **error)
{
  struct stat status;

  if (stat (path, &status) != 0)
    return (errno == ENOENT && *path) ||
        srcirls_file_fail (path, "write it", error);
  return S_ISREG (status.st_mode) ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: it is not a regular file, so it cannot be replaced", path);
}

static gboolean
inherit_owner (SrcirlsReplacement *self, GError **error)
{
  struct stat original;

  self->has_original = stat (self->target, &original) == 0;
  if (!self->has_original)
    return TRUE;
  self->mode = original.st_mode & ALLPERMS;
  return fchown (self->file->fd, original.st_uid, original.st_gid) == 0 ||
      srcirls_file_fail (self->file->path, "keep its owner and group", error);
}

SrcirlsReplacement *
srcirls_replacement_begin (const gchar *path, mode_t mode, GError **error)
{
  g_autoptr (SrcirlsReplacement) self = g_new0 (SrcirlsReplacement, 1);

  self->target = follow_links (path);
  self->folder = g_path_get_dirname (self->target);
  self->mode = mode;

  g_autofree gchar *name = g_path_get_basename (self->target);
  self->pending = g_strdup_printf ("%s/.%s.new", self->folder, name);
  if (!check_target (path, error) || !take_lock (self, path, error) ||
      !inherit_owner (self, error))
    return NULL;
  g_atomic_pointer_set (&latest, self);
  return g_steal_pointer (&self);
}

gboolean
srcirls_replacement_has_original (const SrcirlsReplacement *self)
{
  return self->has_original;
}

const SrcirlsFile *
srcirls_replacement_get_file (const SrcirlsReplacement *self)
{
  return self->file;
}

static gboolean
set_permissions (SrcirlsReplacement *self)
{
  g_autofree gpointer acl = g_malloc (XATTR_SIZE_MAX);
  gssize size = getxattr (self->target, ACL_ATTRIBUTE, acl, XATTR_SIZE_MAX);
  gint fd = self->file->fd;

  if (size > 0)
    return fsetxattr (fd, ACL_ATTRIBUTE, acl, size, 0) == 0;

  /* Drops what the folder's default ACL gave. FAT has no modes to set. */
  fremovexattr (fd, ACL_ATTRIBUTE);
  return fchmod (fd, self->mode) == 0 || errno == EPERM || errno == ENOTSUP;
}

gboolean
srcirls_replacement_commit (SrcirlsReplacement *self, GError **error)
{
  if (!set_permissions (self) || fsync (self->file->fd) != 0 ||
      rename (self->pending, self->target) != 0)
    return srcirls_file_fail (self->file->path, "write it", error);
  flock (self->file->fd, LOCK_UN);

  /* The change is made and visible, so it is too late to report a failure. */
  gint folder = open (self->folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY);
  if (folder >= 0) {
    fsync (folder);
    close (folder);
  }
  return TRUE;
}

static void
abandon (const SrcirlsReplacement *self)
{
  if (self && self->file && is_at (self->file, self->pending))
    unlink (self->pending);
}

void
srcirls_replacement_abandon_latest (void)
{
  abandon (g_atomic_pointer_get (&latest));
}

void
srcirls_replacement_free (SrcirlsReplacement *self)
{
  abandon (self);
  g_atomic_pointer_compare_and_exchange (&latest, self, NULL);
  g_clear_pointer (&self->file, srcirls_file_close);
  g_free (self->pending);
  g_free (self->folder);
  g_free (self->target);
  g_free (self);
}
