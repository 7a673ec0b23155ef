/* The people whom Frigate follows on one camera, and which of our tracks is the
 * face of each. Frigate's boxes come seldom and late, so each is compared with
 * where the faces were around its time, and no one frame decides: each frame is
 * a vote for or against a pair of a track and an event.
 *
 * Times are monotonic seconds. It has no lock of its own. */
#pragma once

#include "stream/state.h"

/* The sub label of @event should now be @name, or none if that is NULL. */
typedef void (*FrigateLabelFunc) (
    const gchar *event, const gchar *name, gdouble score, gpointer data);

typedef struct _FrigateScene FrigateScene;

FrigateScene *frigate_scene_new (FrigateLabelFunc on_label, gpointer data);
void frigate_scene_free (FrigateScene *scene);

/* For how many seconds the places of the faces are remembered. */
#define FRIGATE_MAX_BOX_AGE 2.0

/* @box is in fractions of the picture's width and height, and is of the frame
 * that we saw at @time. */
void frigate_scene_update (FrigateScene *scene, const gchar *id, SrcirlsBox box,
    gboolean has_ended, gdouble time);

/* For when contact is lost. A later update takes an event up again. */
void frigate_scene_end_all (FrigateScene *scene, gdouble now);

/* Whether a person is there, or was in the last @seconds. */
gboolean frigate_scene_is_occupied (
    const FrigateScene *scene, gdouble seconds, gdouble now);

/* Takes the votes and verdicts of a frame of that size. */
void frigate_scene_see (FrigateScene *scene, const SrcirlsState *state,
    gint width, gint height, gdouble now);

/* The numbers of tracks start again, since the camera was opened anew. */
void frigate_scene_forget_tracks (FrigateScene *scene);

/* The id of the latest event that @track belongs to, or NULL. */
const gchar *frigate_scene_find_event (const FrigateScene *scene, guint track);

/* The user has named that event, so no verdict changes its label any more. */
void frigate_scene_leave_to_user (FrigateScene *scene, const gchar *id);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (FrigateScene, frigate_scene_free)
