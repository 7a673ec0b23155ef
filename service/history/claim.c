/* The lock is on the folder itself, so deleting the files in it ends no claim.
 */
#include "service/history/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"

#define HOLDER_FILE "holder"

struct _SrcirlsClaim {
  gchar *folder, *holder_file, *holder;
  SrcirlsFile *locked;
};

static gboolean
refuse (const SrcirlsClaim *self, GError **error)
{
  g_autofree gchar *holder = NULL;

  g_file_get_contents (self->holder_file, &holder, NULL, NULL);
  return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
      "%s: this history is in use by %s. Stop that, or give this "
      "configuration another 'dir' in [history]",
      self->folder, holder ? g_strchomp (holder) : "another service");
}

static gboolean
is_held (const SrcirlsClaim *self)
{
  GStatBuf named, locked;

  return self->locked && g_stat (self->folder, &named) == 0 &&
      fstat (self->locked->fd, &locked) == 0 && named.st_dev == locked.st_dev &&
      named.st_ino == locked.st_ino;
}

gboolean
srcirls_claim_renew (SrcirlsClaim *self, GError **error)
{
  if (is_held (self))
    return TRUE;

  gint fd = g_mkdir_with_parents (self->folder, 0700) == 0
      ? g_open (self->folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0)
      : -1;
  if (fd < 0)
    return srcirls_file_fail (self->folder, "keep the history here", error);

  g_autoptr (SrcirlsFile) folder = srcirls_file_adopt (self->folder, fd);

  if (flock (fd, LOCK_EX | LOCK_NB) != 0)
    return errno == EWOULDBLOCK
        ? refuse (self, error)
        : srcirls_file_fail (self->folder, "lock the history", error);
  g_clear_pointer (&self->locked, srcirls_file_close);
  self->locked = g_steal_pointer (&folder);
  /* On a full disk the claim holds without a name. */
  g_remove (self->holder_file);
  g_file_set_contents_full (self->holder_file, self->holder, -1,
      G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
  return TRUE;
}

SrcirlsClaim *
srcirls_claim_take (const gchar *folder, const gchar *holder, GError **error)
{
  g_autoptr (SrcirlsClaim) self = g_new0 (SrcirlsClaim, 1);

  self->folder = g_strdup (folder);
  self->holder_file = g_build_filename (folder, HOLDER_FILE, NULL);
  self->holder = g_strdup_printf ("%s (process %d)\n", holder, getpid ());
  return srcirls_claim_renew (self, error) ? g_steal_pointer (&self) : NULL;
}

void
srcirls_claim_free (SrcirlsClaim *self)
{
  g_clear_pointer (&self->locked, srcirls_file_close);
  g_free (self->folder);
  g_free (self->holder_file);
  g_free (self->holder);
  g_free (self);
}
