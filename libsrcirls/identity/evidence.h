/* Who a track shows, by the verdicts on its views: a bounded sequential test.
 *
 * The track has one candidate, an enrolled person or "a stranger". Views that
 * agree add points, and others take them away; at a threshold the candidate is
 * the verdict. Only a view that would give the verdict by itself adds much,
 * since a track's views are alike: a plain sum would add a look-alike up to a
 * name. */
#pragma once

#include "identity/trace.h"
#include "match/decision.h"

/* A plain value. All zero has seen nothing. */
typedef struct {
  /*< private >*/
  SrcirlsVerdict candidate; /* KNOWN or UNKNOWN while it has points */
  SrcirlsVerdict latest;    /* on the latest view */
  gint points;
  gboolean viewed;
  gboolean broken;    /* since the latest view */
  gboolean suspended; /* the verdict waits for a view that bears it out */
  gboolean contested; /* a view has named someone else than the candidate */
} SrcirlsEvidence;

/* Takes in a frame's @marks, and the verdict on its @view or NULL. Frames may
 * come in reverse order, to give a name backwards. */
void srcirls_evidence_step (
    SrcirlsEvidence *evidence, SrcirlsMarks marks, const SrcirlsVerdict *view);

/* The verdict on the track. While another face in the frame @shares its name,
 * it keeps that only if its latest view gives it too. */
SrcirlsVerdict srcirls_evidence_verdict (
    const SrcirlsEvidence *evidence, gboolean shares);

/* Whether the track is probably a stranger's, which only clear views can show:
 * its latest view was fair and matched nobody, and none has hinted at a name.
 */
gboolean srcirls_evidence_awaits_clear_view (const SrcirlsEvidence *evidence);

/* Whether both are KNOWN, as one person. */
gboolean srcirls_verdicts_share_name (
    const SrcirlsVerdict *a, const SrcirlsVerdict *b);

/* Logs the latest view of @track, whose nearest person is @name or NULL, and
 * what it has made of the verdict. */
void srcirls_evidence_log (
    const SrcirlsEvidence *evidence, guint track, const gchar *name);
