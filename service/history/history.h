/* The visits that cameras saw, with their pictures, in a folder. Any thread may
 * call. Each call is whole or nothing, and is on the disk when it returns. What
 * is erased is overwritten. Errors are those of srcirls_database_end(). */
#pragma once

#include "face/portrait.h"
#include "gallery/gallery.h"
#include "service/history/database.h"
#include "service/history/visit.h"

#define SRCIRLS_HISTORY_FILE "history.sqlite"

/* A smaller limit of size is taken for a slip. */
#define SRCIRLS_HISTORY_MIN_BYTES 1000000

typedef struct _SrcirlsHistory SrcirlsHistory;

/* Touches nothing before the first call that reads or writes. */
SrcirlsHistory *srcirls_history_new (
    const gchar *folder, SrcirlsDatabaseAccess access);
void srcirls_history_free (SrcirlsHistory *self);

/* Both work on a history of any format, whether a service runs or not, and fail
 * with G_FILE_ERROR_NOENT if @folder has none. The copy is of one moment, and
 * @destination must be missing or empty. Verifying reads the whole file. */
gboolean srcirls_history_copy (
    const gchar *folder, const gchar *destination, GError **error);
gboolean srcirls_history_verify (const gchar *folder, GError **error);

/* Writing: history.c */

/* Stores a visit and sets its id or, if it has one, updates it; @portrait may
 * be NULL. It changes no verdict of the user's, brings back no visit that was
 * erased, and stores none of a person whom srcirls_history_follow() has not
 * seen enrolled. */
gboolean srcirls_history_save (SrcirlsHistory *self, SrcirlsVisit *visit,
    SrcirlsPortrait *portrait, GError **error);

/* The user's verdict on the SrcirlsVisit in @visits: they are of @name or, with
 * NULL, of nobody enrolled. */
gboolean srcirls_history_correct (SrcirlsHistory *self, const GArray *visits,
    const gchar *name, GError **error);

gboolean srcirls_history_forget (
    SrcirlsHistory *self, const GArray *visits, GError **error);

/* Erases the visits that began before @oldest, and then the oldest of the rest
 * until the file is within @max_bytes. */
gboolean srcirls_history_trim (
    SrcirlsHistory *self, gint64 oldest, guint64 max_bytes, GError **error);

/* Gives the strangers of earlier runs their ids back, as far as @projection
 * made their features. From then on, erasing visits clears their share of the
 * strangers' memory too. Call before other threads do. */
gboolean srcirls_history_restore_strangers (
    SrcirlsHistory *self, SrcirlsProjection *projection, GError **error);

/* Following the galleries: people.c */

/* Compares @galleries, an array of SrcirlsGallery, with those of the last call,
 * in this run or an earlier one. The visits of a person who was renamed or
 * merged take the new name, and those of one who was removed are erased. No
 * visit changes if the files are others than before, or one @is_new. */
gboolean srcirls_history_follow (SrcirlsHistory *self,
    const GPtrArray *galleries, gboolean is_new, GError **error);

/* Reading: query.c */

/* All zero lets every visit through. */
typedef struct {
  gint64 id;
  const gchar *person, *camera;
  const gchar *status; /* as srcirls_status_name() has it */
  guint stranger;
  gint64 since, until; /* of its beginning; @until is left out */
  gint64 until_id;     /* but for visits at @until with a lower id than this */
  gboolean best_first; /* by picture, rather than the latest first */
  guint limit;
} SrcirlsVisitFilter;

/* An array of SrcirlsVisit. */
GArray *srcirls_history_list (
    SrcirlsHistory *self, const SrcirlsVisitFilter *filter, GError **error);

/* Fails with G_FILE_ERROR_NOENT if there is none. */
GBytes *srcirls_history_get_picture (
    SrcirlsHistory *self, gint64 visit, GError **error);

typedef struct {
  guint id, n_visits;
  gint64 first_seen, last_seen;
} SrcirlsStranger;

/* An array of SrcirlsStranger, the most frequent first. */
GArray *srcirls_history_list_strangers (
    SrcirlsHistory *self, guint offset, guint limit, GError **error);

typedef struct {
  gint64 n_visits, n_bytes;
} SrcirlsHistorySize;

gboolean srcirls_history_measure (
    SrcirlsHistory *self, SrcirlsHistorySize *size, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsHistory, srcirls_history_free)
