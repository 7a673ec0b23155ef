#pragma once

#include "service/history/age-clock.h"
#include "service/history/history.h"

#define SRCIRLS_SQL_FILE_SIZE                         \
  "SELECT (page_count - freelist_count) * page_size " \
  "FROM pragma_page_count, pragma_freelist_count, pragma_page_size"

/* The ids in the JSON array that is the first parameter. */
#define SRCIRLS_SQL_LISTED "(SELECT value FROM json_each(?1))"

/* Whether a row of `parts` belongs to the medium with that id. */
#define SRCIRLS_SQL_PART_OF(medium) \
  "parts.id BETWEEN " medium " << 16 AND (" medium " << 16) + 65535"

struct _SrcirlsHistory {
  SrcirlsDatabase *database;

  /* Held through each change, which may take several transactions. It guards
   * all that follows but the atomic fields. */
  GRecMutex changing;
  guint opening; /* of the database, that the next three are from */
  SrcirlsAgeClock clock;
  gint64 last_visit;
  gint64 last_lost_visit; /* ids up to this were given in a file now lost */

  SrcirlsProjection *projection; /* of the strangers' memory, or NULL */
  gint64 chores_done;            /* an uptime */
  gboolean needs_scrubbing;

  gint is_held_up, needs_following, review_serial; /* atomic */
  _Atomic gint64 last_erasure;
};

/* Holds `changing` to the end of the block. */
#define SRCIRLS_HISTORY_CHANGE(self)                   \
  G_GNUC_UNUSED g_autoptr (GRecMutexLocker) changing = \
      g_rec_mutex_locker_new (&(self)->changing)

/* All below need `changing`, and a transaction unless they take a GError. */

/* history.c */

/* Begins a transaction, with the clock up to date. */
void srcirls_history_begin (SrcirlsHistory *self, SrcirlsDatabaseAccess access);
void srcirls_history_store_clock (SrcirlsHistory *self);

/* The ids of an array of SrcirlsVisit, for SRCIRLS_SQL_LISTED. */
gchar *srcirls_visits_list_ids (const GArray *visits);

/* erase.c */

/* Visits to erase: those for which @condition holds, at most @limit of them and
 * the oldest first. It may use @list as ?1, and @numbers as ?2 to ?4. */
typedef struct {
  const gchar *condition, *list;
  gint64 numbers[3];
  gint64 limit;  /* 0 for all */
  guint64 token; /* by which to undo it; 0 if it is no order */
} SrcirlsErasure;

gboolean srcirls_history_erase (
    SrcirlsHistory *self, SrcirlsErasure erasure, GError **error);

/* Deletes the scenes and clips that are marked as erased. */
gboolean srcirls_history_sweep (SrcirlsHistory *self, GError **error);

/* Outside a transaction: overwrites what is left of erased rows, or leaves that
 * to srcirls_history_tidy() if it cannot be done now. */
void srcirls_history_overwrite (SrcirlsHistory *self);

/* Writes a table afresh, which leaves no stale copy of a row that was deleted
 * or changed. */
void srcirls_history_rewrite (SrcirlsHistory *self, const gchar *table);

/* media.c */

/* Marks as erased all that shows the listed visits, before those are deleted.
 */
void srcirls_history_erase_media (
    SrcirlsHistory *self, const gchar *ids, guint64 token);

/* After the visits of @token are back. */
void srcirls_history_restore_media (SrcirlsHistory *self, guint64 token);

/* following.c */

/* Drops the names of missing people whom no visit mentions any more. */
void srcirls_history_drop_unmentioned (SrcirlsHistory *self);

/* undo.c. The first three are called before the change. */

void srcirls_history_keep_visits (
    SrcirlsHistory *self, guint64 token, const gchar *ids);
void srcirls_history_keep_media (
    SrcirlsHistory *self, guint64 token, gint64 id);
void srcirls_history_keep_person (
    SrcirlsHistory *self, const SrcirlsOrder *order);
void srcirls_history_expire_undos (SrcirlsHistory *self);

/* stranger-memory.c */

/* Runs @query, whose rows are the ids of strangers who gain or lose visits by
 * it. From then on they are remembered by the visits that they have. */
void srcirls_history_remember_anew (SrcirlsHistory *self, sqlite3_stmt *query);

/* Those of the listed visits that have a name now cease to be a stranger's. */
void srcirls_history_release_strangers (SrcirlsHistory *self, const gchar *ids);

/* Borrows the values, for a statement's parameter. */
GBytes *srcirls_history_wrap_feature (
    const SrcirlsProjection *projection, const gfloat *feature);
