#include "service/web/logins.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "gallery-tools/common/console.h"

struct _WebLogins {
  gchar *folder;

  GMutex lock;
  GQueue unsaved; /* the names that have no file, the oldest first */
  gboolean warned;
};

WebLogins *
web_logins_new (const gchar *folder)
{
  WebLogins *self = g_new0 (WebLogins, 1);

  self->folder = g_strdup (folder);
  g_mutex_init (&self->lock);
  return self;
}

void
web_logins_free (WebLogins *self)
{
  g_queue_clear_full (&self->unsaved, g_free);
  g_mutex_clear (&self->lock);
  g_free (self->folder);
  g_free (self);
}

static gboolean
has_expired (const gchar *name)
{
  return g_ascii_strtoll (name, NULL, 10) < g_get_real_time () / G_USEC_PER_SEC;
}

/* Deletes the logins that have expired, and leaves room for one more. */
static void
make_room (WebLogins *self)
{
  g_autoptr (GDir) folder = g_dir_open (self->folder, 0, NULL);
  g_autofree gchar *oldest = NULL;
  guint count = 0;

  for (const gchar *name; folder && (name = g_dir_read_name (folder));) {
    g_autofree gchar *path = g_build_filename (self->folder, name, NULL);

    if (has_expired (name)) {
      g_unlink (path);
      continue;
    }
    count++;
    if (!oldest || strcmp (path, oldest) < 0) {
      g_free (oldest);
      oldest = g_steal_pointer (&path);
    }
  }
  if (count >= WEB_MAX_LOGINS)
    g_unlink (oldest);
  if (self->unsaved.length >= WEB_MAX_LOGINS)
    g_free (g_queue_pop_head (&self->unsaved));
}

void
web_logins_add (WebLogins *self, const gchar *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *path = g_build_filename (self->folder, name, NULL);
  g_autoptr (GError) error = NULL;

  make_room (self);
  if (g_mkdir_with_parents (self->folder, 0700) != 0)
    srcirls_file_fail (self->folder, "make it", &error);
  else if (g_file_set_contents_full (
               path, "", 0, G_FILE_SET_CONTENTS_NONE, 0600, &error))
    return;

  g_queue_push_tail (&self->unsaved, g_strdup (name));
  /* The name of a login's file is no secret: it is not the cookie. */
  if (!self->warned)
    srcirls_warn ("logins will end at the next restart: %s", error->message);
  self->warned = TRUE;
}

static GList *
find_unsaved (WebLogins *self, const gchar *name)
{
  return g_queue_find_custom (&self->unsaved, name, (GCompareFunc) strcmp);
}

gboolean
web_logins_has (WebLogins *self, const gchar *name)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *path = g_build_filename (self->folder, name, NULL);

  return !has_expired (name) &&
      (g_file_test (path, G_FILE_TEST_EXISTS) || find_unsaved (self, name));
}

gboolean
web_logins_remove (WebLogins *self, const gchar *name, GError **error)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->lock);
  g_autofree gchar *path = g_build_filename (self->folder, name, NULL);
  GList *unsaved = find_unsaved (self, name);

  if (unsaved) {
    g_free (unsaved->data);
    g_queue_delete_link (&self->unsaved, unsaved);
    return TRUE;
  }
  if (g_unlink (path) != 0)
    return errno == ENOENT || srcirls_file_fail (path, "delete it", error);

  /* Or a power cut could bring the login back. */
  gint folder = g_open (self->folder, O_RDONLY | O_CLOEXEC | O_DIRECTORY, 0);

  if (folder >= 0) {
    fsync (folder);
    close (folder);
  }
  return TRUE;
}
