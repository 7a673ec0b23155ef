/* What the latest views of one track say of who it is. */
#pragma once

#include "recognition/recogniser.h"
#include "stream/track.h"

#define SRCIRLS_DOSSIER_VIEWS 8

typedef struct {
  guint count;
  SrcirlsView *views[SRCIRLS_DOSSIER_VIEWS]; /* the oldest first */
  SrcirlsVerdict verdicts[SRCIRLS_DOSSIER_VIEWS];
  gboolean still;
  guint n_since_doubt; /* the views since the track may have changed hands */

  SrcirlsVerdict verdict; /* on the track */
  guint stranger;         /* see SrcirlsFace */
  gchar *snapshot;
} SrcirlsDossier;

SrcirlsDossier *srcirls_dossier_new (void);
void srcirls_dossier_free (SrcirlsDossier *dossier);

/* Adds the fresh view of @track. A @still picture is judged by itself. */
gboolean srcirls_dossier_add (SrcirlsDossier *dossier,
    SrcirlsRecogniser *recogniser, const SrcirlsTrack *track, gboolean still,
    GError **error);

/* Judges the views again, by a @recogniser with an equal projection. */
gboolean srcirls_dossier_rejudge (
    SrcirlsDossier *dossier, SrcirlsRecogniser *recogniser, GError **error);

/* Whether the latest view, by itself, gives the track's verdict. */
gboolean srcirls_dossier_is_confirmed (const SrcirlsDossier *dossier);

SrcirlsPace srcirls_dossier_pace (const SrcirlsDossier *dossier);
