/* The judge of a track: is this still the same person, and who is it? The
 * element, srcirls-label and the gallery's clips all ask here. */
#pragma once

#include "match/decision.h"

/* The latest views that vote. */
#define SRCIRLS_JUDGE_VIEWS 8

/* A match that fewer strangers reach hints at the person. */
#define SRCIRLS_HINT_CHANCE 0.005

/* What befell a track in one frame. */
typedef enum {
  SRCIRLS_MARK_VIEWED = 1 << 0,   /* a view was taken */
  SRCIRLS_MARK_ALONE = 1 << 1,    /* of a still picture: no other will come */
  SRCIRLS_MARK_BREAK = 1 << 2,    /* the face may be another's from here on */
  SRCIRLS_MARK_ALTERED = 1 << 3,  /* it has changed by degrees, as in a fade */
  SRCIRLS_MARK_FAMILIAR = 1 << 4, /* the view is surely like the earlier ones */
} SrcirlsMarks;

#define SRCIRLS_MARKS_CHANGE (SRCIRLS_MARK_BREAK | SRCIRLS_MARK_ALTERED)

typedef enum {
  SRCIRLS_IDENTITY_SAME,
  SRCIRLS_IDENTITY_UNSURE,
  SRCIRLS_IDENTITY_OTHER,
} SrcirlsIdentity;

/* Whether a view shows the person of some earlier views, given the @chance that
 * a stranger is as like them. It needs no gallery. More is asked of a face that
 * was not @followed from those views without a break, and only a @clear view
 * can prove another person. */
SrcirlsIdentity srcirls_judge_identity (
    gdouble chance, gboolean followed, gboolean clear);

/* A plain value. */
typedef struct {
  /*< private >*/
  SrcirlsVerdict votes[SRCIRLS_JUDGE_VIEWS]; /* the oldest first */
  guint n_votes;
  guint n_against;      /* usable views in a row that do not hint at the name */
  SrcirlsMarks changes; /* since the last view */
  SrcirlsVerdict verdict;
} SrcirlsJudge;

void srcirls_judge_init (SrcirlsJudge *judge);

/* Takes in a frame's @marks, and the verdict on its @view or NULL. Frames may
 * come in reverse order, to give a name backwards. */
void srcirls_judge_step (
    SrcirlsJudge *judge, SrcirlsMarks marks, const SrcirlsVerdict *view);

/* The verdict on the track. While another face in the frame @shares its name,
 * it keeps that only if its latest view gives it too. */
SrcirlsVerdict srcirls_judge_verdict (
    const SrcirlsJudge *judge, gboolean shares);

/* Logs the latest view of @track, whose nearest person is @name or NULL, and
 * what it has made of the verdict. */
void srcirls_judge_log (
    const SrcirlsJudge *judge, guint track, const gchar *name);
