#include "service/history/history-private.h"

#include "base/error.h"

static SrcirlsHistory *
history_new (const gchar *folder, const gchar *holder)
{
  SrcirlsHistory *self = g_new0 (SrcirlsHistory, 1);

  self->database = srcirls_database_new (folder, holder);
  g_rec_mutex_init (&self->changing);
  return self;
}

SrcirlsHistory *
srcirls_history_new_reader (const gchar *folder)
{
  return history_new (folder, NULL);
}

/* Whether the user must act before anything can be kept. */
static gboolean
is_refusal (const GError *error)
{
  if (error->domain == G_FILE_ERROR)
    return error->code != G_FILE_ERROR_NOSPC &&
        error->code != G_FILE_ERROR_AGAIN;
  return error->code == SRCIRLS_ERROR_INVALID ||
      error->code == SRCIRLS_ERROR_UNSUPPORTED;
}

SrcirlsHistory *
srcirls_history_open (const gchar *folder, const gchar *holder, GError **error)
{
  g_autoptr (SrcirlsHistory) self = history_new (folder, holder);
  g_autoptr (GError) failure = NULL;

  srcirls_history_begin (self, SRCIRLS_DATABASE_READ);
  if (srcirls_database_end (self->database, &failure) || !is_refusal (failure))
    return g_steal_pointer (&self);
  g_propagate_error (error, g_steal_pointer (&failure));
  return NULL;
}

void
srcirls_history_free (SrcirlsHistory *self)
{
  if (self->opening) {
    srcirls_history_begin (self, SRCIRLS_DATABASE_WRITE);
    srcirls_history_store_clock (self);
    srcirls_database_end (self->database, NULL);
  }
  srcirls_database_free (self->database);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  g_rec_mutex_clear (&self->changing);
  g_free (self);
}

/* Takes up the state of a file that has just been opened. */
static void
adopt (SrcirlsHistory *self, guint opening)
{
  sqlite3_stmt *query = srcirls_database_query (self->database,
      "SELECT time, owed, calendar,"
      " (SELECT seq FROM sqlite_sequence WHERE name = 'visits') FROM state",
      "");

  while (srcirls_database_next (self->database, query)) {
    gint64 last_visit = sqlite3_column_int64 (query, 3);

    self->clock = (SrcirlsAgeClock){ .time = sqlite3_column_int64 (query, 0),
      .owed = sqlite3_column_int64 (query, 1),
      .calendar = sqlite3_column_int64 (query, 2) };
    if (last_visit != self->last_visit)
      self->last_lost_visit = self->last_visit;
    self->last_visit = MAX (self->last_visit, last_visit);
    self->opening = opening;
    /* The last run may have been killed between erasing and overwriting. */
    self->needs_scrubbing = TRUE;
    self->chores_done = 0;
    g_atomic_int_set (&self->needs_following, TRUE);
  }
}

void
srcirls_history_begin (SrcirlsHistory *self, SrcirlsDatabaseAccess access)
{
  guint opening = srcirls_database_begin (self->database, access);

  if (opening != self->opening)
    adopt (self, opening);
  srcirls_age_clock_tick (
      &self->clock, srcirls_moment_now (), srcirls_uptime_now ());
}

void
srcirls_history_store_clock (SrcirlsHistory *self)
{
  srcirls_database_run (self->database,
      "UPDATE state SET time = ?, owed = ?, calendar = ?", "iii",
      self->clock.time, self->clock.owed, self->clock.calendar);
}

gchar *
srcirls_visits_list_ids (const GArray *visits)
{
  GString *list = g_string_new ("[0");

  for (guint i = 0; i < visits->len; i++)
    g_string_append_printf (
        list, ",%" G_GINT64_FORMAT, g_array_index (visits, SrcirlsVisit, i).id);
  return g_string_free (g_string_append_c (list, ']'), FALSE);
}

gboolean
srcirls_history_copy (
    const gchar *folder, const gchar *destination, GError **error)
{
  g_autoptr (SrcirlsHistory) self = srcirls_history_new_reader (folder);

  return srcirls_database_copy (self->database, destination, error);
}

gboolean
srcirls_history_verify (const gchar *folder, GError **error)
{
  g_autoptr (SrcirlsHistory) self = srcirls_history_new_reader (folder);

  return srcirls_database_verify (self->database, error);
}

gboolean
srcirls_history_is_lost (SrcirlsHistory *self)
{
  gboolean is_lost = srcirls_history_folder_lost_database (
      srcirls_database_lock_folder (self->database));

  srcirls_database_unlock_folder (self->database);
  return is_lost;
}

gchar *
srcirls_history_get_notice (SrcirlsHistory *self)
{
  gchar *notice = g_strdup (srcirls_history_folder_get_notice (
      srcirls_database_lock_folder (self->database)));

  srcirls_database_unlock_folder (self->database);
  return notice ? g_strchomp (notice) : NULL;
}

void
srcirls_history_clear_notice (SrcirlsHistory *self)
{
  srcirls_history_folder_clear_notice (
      srcirls_database_lock_folder (self->database));
  srcirls_database_unlock_folder (self->database);
}
