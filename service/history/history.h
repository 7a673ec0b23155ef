/* The visits that cameras saw, with their pictures, in a folder. Any thread may
 * call. A change is on the disk when its call returns. Only an order or a limit
 * erases a visit, and what is erased is overwritten. Errors are those of
 * srcirls_database_end(). */
#pragma once

#include "face/portrait.h"
#include "service/history/database.h"
#include "service/history/visit.h"

/* A smaller limit of size is taken for a slip. */
#define SRCIRLS_HISTORY_MIN_BYTES 1000000

/* For how long an order can be undone. */
#define SRCIRLS_UNDO_SECONDS 60

typedef struct _SrcirlsHistory SrcirlsHistory;

/* Opening: history.c */

/* Only reads, a history of any format, whether a service runs or not. */
SrcirlsHistory *srcirls_history_new_reader (const gchar *folder);

/* Claims the history for @holder, as claim.h says, and makes or migrates it.
 * Fails if it is another's, or is not ours to change. Any other trouble, such
 * as a full disk, is left for later calls to report. */
SrcirlsHistory *srcirls_history_open (
    const gchar *folder, const gchar *holder, GError **error);
void srcirls_history_free (SrcirlsHistory *self);

/* Both work on a history of any format, whether a service runs or not, and fail
 * with G_FILE_ERROR_NOENT if @folder has none. The copy is of one moment, and
 * @destination must be missing or empty. Verifying reads the whole file. */
gboolean srcirls_history_copy (
    const gchar *folder, const gchar *destination, GError **error);
gboolean srcirls_history_verify (const gchar *folder, GError **error);

/* Whether the history is gone from a folder that had one. */
gboolean srcirls_history_is_lost (SrcirlsHistory *self);

/* Tells of a history that was deleted or damaged, and what to do, until it is
 * cleared. NULL if there is nothing to tell. */
gchar *srcirls_history_get_notice (SrcirlsHistory *self);
void srcirls_history_clear_notice (SrcirlsHistory *self);

/* Writing: save.c */

/* Stores a visit and sets its id or, if it has one, updates it; @portrait may
 * be NULL. It changes no verdict of the user's, brings back no visit that was
 * erased, and stores none of a person who was removed. */
gboolean srcirls_history_save (SrcirlsHistory *self, SrcirlsVisit *visit,
    SrcirlsPortrait *portrait, GError **error);

/* The user's verdict on the SrcirlsVisit in @visits: they are of @person or,
 * with 0, of nobody enrolled. */
gboolean srcirls_history_correct (SrcirlsHistory *self, const GArray *visits,
    SrcirlsPersonId person, GError **error);

/* Scenes and clips: media.c */

typedef enum {
  SRCIRLS_MEDIA_SCENE,
  SRCIRLS_MEDIA_CLIP,
} SrcirlsMediaKind;

typedef struct {
  gint64 visit; /* whose scene it is; 0 for a clip, which visits may share */
  SrcirlsSpan span;
  GBytes *data;
} SrcirlsMedia;

/* A scene replaces the visit's earlier one. Nothing is stored that shows no
 * visit, or one that was just erased. */
gboolean srcirls_history_add_media (
    SrcirlsHistory *self, const SrcirlsMedia *media, GError **error);

/* Fails with G_FILE_ERROR_NOENT if there is none. */
GBytes *srcirls_history_get_media (
    SrcirlsHistory *self, gint64 visit, SrcirlsMediaKind kind, GError **error);

/* Erasing: erase.c. It works on a full disk. With a visit go all scenes and
 * clips that show it. */

/* @token is any number but 0, by which to undo it. */
gboolean srcirls_history_forget (
    SrcirlsHistory *self, const GArray *visits, guint64 token, GError **error);

/* 0 is no limit. */
typedef struct {
  gdouble keep_days;
  guint64 max_bytes;
} SrcirlsRetention;

/* Call it about once a second. Erases the visits that are too old both by the
 * calendar and by age-clock.h. While the file is too large, it then erases the
 * oldest clips, scenes and visits, in that order. It also finishes any
 * overwriting that had to wait. */
gboolean srcirls_history_tidy (
    SrcirlsHistory *self, SrcirlsRetention retention, GError **error);

/* When an order last erased anything in this run, in Unix microseconds; or 0.
 */
gint64 srcirls_history_get_last_erasure (SrcirlsHistory *self);

/* Whether another program that reads the file keeps erased visits from being
 * overwritten. */
gboolean srcirls_history_is_held_up (SrcirlsHistory *self);

/* People: following.c */

/* Takes the names from @galleries, an array of SrcirlsGallery, and carries out
 * each of their orders once. An order waits while its person is listed in any
 * of them. Someone who is merely missing keeps their visits. */
gboolean srcirls_history_follow (
    SrcirlsHistory *self, const GPtrArray *galleries, GError **error);

/* Whether to call the above again, even if no gallery has changed. */
gboolean srcirls_history_needs_following (SrcirlsHistory *self);

/* Erases a person's visits, with those that were nearly named as theirs, or
 * gives them all to another. The order's id is the token by which to undo it.
 */
gboolean srcirls_history_carry_out (
    SrcirlsHistory *self, const SrcirlsOrder *order, GError **error);

/* Undoing: undo.c */

/* Brings back what was erased or merged under @token, if it is still in memory.
 * That is for at least SRCIRLS_UNDO_SECONDS. */
gboolean srcirls_history_undo (
    SrcirlsHistory *self, guint64 token, GError **error);

/* The strangers' memory: stranger-memory.c */

/* Gives the strangers of earlier runs their ids back, as far as @projection
 * made their features. From then on, erasing visits clears their share of the
 * strangers' memory too. Call it again when the projection changes. */
gboolean srcirls_history_restore_strangers (
    SrcirlsHistory *self, SrcirlsProjection *projection, GError **error);

/* The same for projections whose features can be compared. */
gchar *srcirls_history_name_model (const SrcirlsProjection *projection);

/* A second look at the visits that have no name: unnamed.c */

/* A review is due after people gain faces, and after a change of model. This
 * number changes whenever one may have become due. */
guint srcirls_history_get_review_serial (SrcirlsHistory *self);

/* Appends to @people the SrcirlsPersonId of those who have gained faces, and
 * sets whether any review @is_due with that @model. */
gboolean srcirls_history_begin_review (SrcirlsHistory *self, const gchar *model,
    GArray *people, gboolean *is_due, GError **error);

/* Does nothing if @serial is out of date. Until then, the review is due again
 * after a restart. */
gboolean srcirls_history_end_review (
    SrcirlsHistory *self, guint serial, const gchar *model, GError **error);

/* A visit with a picture, and with no name or correction. */
typedef struct {
  gint64 id;
  gchar *camera, *model;
  GBytes *feature;
} SrcirlsUnnamed;

void srcirls_unnamed_clear (SrcirlsUnnamed *visit);

/* Finds the latest whose id is below @before. Its id is 0 if there is none. */
gboolean srcirls_history_find_unnamed (
    SrcirlsHistory *self, gint64 before, SrcirlsUnnamed *visit, GError **error);

/* Replaces the feature of a visit's picture with one that @projection made. */
gboolean srcirls_history_set_feature (SrcirlsHistory *self, gint64 visit,
    const SrcirlsProjection *projection, const gfloat *feature, GError **error);

/* Names a visit, unless it has a name or a correction by now. */
gboolean srcirls_history_name_visit (SrcirlsHistory *self, gint64 visit,
    SrcirlsPersonId person, gdouble score, GError **error);

/* Reading: query.c */

/* All zero lets every visit through. */
typedef struct {
  gint64 id;
  SrcirlsPersonId person;
  const gchar *name, *camera;
  const gchar *status; /* as srcirls_status_name() has it */
  guint stranger;
  gint64 since, until; /* of its beginning; @until is left out */
  gint64 until_id;     /* but for visits at @until with a lower id than this */
  gboolean with_picture;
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

/* The visits of one person, of all strangers, or of all who are undecided. */
typedef struct {
  SrcirlsStatus status;
  gchar *name;
  guint n_visits;
  gint64 first_seen, last_seen;
} SrcirlsTotal;

/* An array of SrcirlsTotal, people first and the most frequent first. */
GArray *srcirls_history_total (
    SrcirlsHistory *self, const SrcirlsVisitFilter *filter, GError **error);

/* Someone whom the visits mention, and who is in no gallery now. */
typedef struct {
  SrcirlsPersonId id;
  gchar *name;
  guint n_visits;
} SrcirlsMissingPerson;

/* An array of SrcirlsMissingPerson, by name. */
GArray *srcirls_history_list_missing (SrcirlsHistory *self, GError **error);

typedef struct {
  gint64 n_visits, n_bytes;
} SrcirlsHistorySize;

gboolean srcirls_history_measure (
    SrcirlsHistory *self, SrcirlsHistorySize *size, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (SrcirlsUnnamed, srcirls_unnamed_clear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsHistory, srcirls_history_free)
