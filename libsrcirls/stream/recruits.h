/* The best views of a stream's tracks, so that an application can enrol whom a
 * track shows. Any thread may call. */
#pragma once

#include "face/view.h"

typedef struct _SrcirlsRecruits SrcirlsRecruits;

/* For the gallery at @path. @device is for its projection. */
SrcirlsRecruits *srcirls_recruits_new (const gchar *path, const gchar *device);
SrcirlsRecruits *srcirls_recruits_ref (SrcirlsRecruits *recruits);
void srcirls_recruits_unref (SrcirlsRecruits *recruits);

/* Keeps @view if it could be enrolled, and is among the best of @track. */
void srcirls_recruits_offer (
    SrcirlsRecruits *recruits, guint track, SrcirlsView *view);

/* The track's views stay for a few seconds more, since an application hears of
 * a track later than the stream does. */
void srcirls_recruits_end (SrcirlsRecruits *recruits, guint track);

/* Drops the views of tracks that ended longer ago than that. */
void srcirls_recruits_expire (SrcirlsRecruits *recruits);

/* Adds the views of @track to the gallery as @name, by enrolment's rules.
 * Returns once the file is written. */
gboolean srcirls_recruits_enrol (
    SrcirlsRecruits *recruits, guint track, const gchar *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecruits, srcirls_recruits_unref)
