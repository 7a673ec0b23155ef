#include "service/history/folder.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <unistd.h>

#include "base/file.h"
#include "service/history/claim.h"
#include "service/history/salvage.h"

/* Enough to empty the write-ahead log into the database, and then to log the
 * erasure of a visit. */
#define RESERVE_BYTES (512 << 10)

#define HOW_TO_RESTORE                                             \
  "To bring back lost visits from a backup, stop the service and " \
  "run `srcirls-watch CONFIG --restore FILE`."

struct _SrcirlsHistoryFolder {
  gchar *path, *database, *notice_file, *reserve;
  SrcirlsClaim *claim;
  GString *notice;
  gboolean had_database;
};

SrcirlsHistoryFolder *
srcirls_history_folder_new (const gchar *path)
{
  SrcirlsHistoryFolder *self = g_new0 (SrcirlsHistoryFolder, 1);
  g_autofree gchar *notice = NULL;

  self->path = g_strdup (path);
  self->database = g_build_filename (path, SRCIRLS_HISTORY_FILE, NULL);
  self->notice_file = g_build_filename (path, "notice", NULL);
  self->reserve = g_build_filename (path, "reserve", NULL);
  self->had_database =
      g_file_get_contents (self->notice_file, &notice, NULL, NULL);
  self->notice = g_string_new (notice);
  return self;
}

void
srcirls_history_folder_free (SrcirlsHistoryFolder *self)
{
  g_clear_pointer (&self->claim, srcirls_claim_free);
  g_string_free (self->notice, TRUE);
  g_free (self->path);
  g_free (self->database);
  g_free (self->notice_file);
  g_free (self->reserve);
  g_free (self);
}

static goffset
size_of (const gchar *path)
{
  GStatBuf status;

  return g_stat (path, &status) == 0 ? status.st_size : 0;
}

/* On a full disk the notice lasts only as long as this process. */
static void
write_notice (const SrcirlsHistoryFolder *self)
{
  g_file_set_contents_full (self->notice_file, self->notice->str, -1,
      G_FILE_SET_CONTENTS_CONSISTENT, 0600, NULL);
}

static void
note_loss (SrcirlsHistoryFolder *self, const gchar *what)
{
  g_autoptr (GDateTime) now = g_date_time_new_now_local ();
  g_autofree gchar *time = g_date_time_format (now, "%F at %R");

  g_string_append_printf (self->notice, "On %s, %s %s " HOW_TO_RESTORE "\n",
      time, self->database, what);
  self->had_database = FALSE;
  write_notice (self);
}

gboolean
srcirls_history_folder_lost_database (const SrcirlsHistoryFolder *self)
{
  return self->had_database && size_of (self->database) == 0;
}

/* SQLite would let everyone read it. Its side files take this one's mode. */
static gboolean
make_database (const SrcirlsHistoryFolder *self, GError **error)
{
  gint fd = g_open (self->database, O_RDWR | O_CREAT | O_CLOEXEC, 0600);

  if (fd < 0)
    return srcirls_file_fail (self->database, "keep the history here", error);
  close (fd);
  return TRUE;
}

gboolean
srcirls_history_folder_prepare (
    SrcirlsHistoryFolder *self, const gchar *holder, GError **error)
{
  if (!self->claim)
    self->claim = srcirls_claim_take (self->path, holder, error);
  if (!self->claim || !srcirls_claim_renew (self->claim, error))
    return FALSE;
  if (srcirls_history_folder_lost_database (self))
    note_loss (self, "was found deleted or emptied. A new history was begun.");
  return make_database (self, error);
}

void
srcirls_history_folder_confirm (SrcirlsHistoryFolder *self)
{
  self->had_database = TRUE;
  write_notice (self);
}

void
srcirls_history_folder_set_aside (SrcirlsHistoryFolder *self)
{
  g_autofree gchar *aside = NULL;

  for (guint n = 1; !aside || g_file_test (aside, G_FILE_TEST_EXISTS); n++) {
    g_free (aside);
    aside = g_strdup_printf ("%s/damaged-%u.sqlite", self->path, n);
  }
  if (g_rename (self->database, aside) != 0)
    return;

  g_autofree gchar *log = g_strconcat (self->database, "-wal", NULL);
  g_autofree gchar *log_index = g_strconcat (self->database, "-shm", NULL);
  g_autofree gchar *log_aside = g_strconcat (aside, "-wal", NULL);

  g_rename (log, log_aside);
  g_remove (log_index);

  gint64 n_rescued = make_database (self, NULL)
      ? srcirls_history_salvage (aside, self->database)
      : 0;
  g_autofree gchar *what = g_strdup_printf (
      "was found damaged, and was moved to %s. That file still holds faces: "
      "delete it when you no longer need it. A new history was begun with the "
      "visits that could be read (%" G_GINT64_FORMAT ").",
      aside, n_rescued);

  note_loss (self, what);
}

const gchar *
srcirls_history_folder_get_notice (const SrcirlsHistoryFolder *self)
{
  return self->notice->len > 0 ? self->notice->str : NULL;
}

void
srcirls_history_folder_clear_notice (SrcirlsHistoryFolder *self)
{
  g_string_truncate (self->notice, 0);
  write_notice (self);
}

void
srcirls_history_folder_reserve (SrcirlsHistoryFolder *self, gboolean take)
{
  if (take && size_of (self->reserve) >= RESERVE_BYTES)
    return;

  gint fd =
      take ? g_open (self->reserve, O_WRONLY | O_CREAT | O_CLOEXEC, 0600) : -1;

  if (fd < 0 || posix_fallocate (fd, 0, RESERVE_BYTES) != 0)
    g_remove (self->reserve);
  if (fd >= 0)
    close (fd);
}
