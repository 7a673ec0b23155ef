/* Turns the tracks of successive frames into a record. It keeps all that a
 * judge is told, and one portrait of each track. */
#pragma once

#include "input/clip.h"
#include "label/analysis/analyser.h"
#include "label/analysis/record.h"
#include "label/formats/spans.h"

typedef struct _SrcirlsRecorder SrcirlsRecorder;

/* Adds to @record, which must outlive the recorder. Only robust matching
 * needs the views' crops, which are many times the size of all else. */
SrcirlsRecorder *srcirls_recorder_new (
    SrcirlsRecord *record, gboolean keep_crops);
void srcirls_recorder_free (SrcirlsRecorder *recorder);

/* @tracks and the scene @luma are the tracker's, after its step on the frame
 * that is @shown then. The tracker may have turned the scene; boxes are kept
 * for the @picture as a player shows it. */
gboolean srcirls_recorder_step (SrcirlsRecorder *recorder,
    const GPtrArray *tracks, SrcirlsSpan shown, const SrcirlsLuma *picture,
    const SrcirlsLuma *luma, GError **error);

/* Ends the tracks that are still alive. */
gboolean srcirls_recorder_finish (SrcirlsRecorder *recorder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecorder, srcirls_recorder_free)

typedef struct _LabelRecorder LabelRecorder;

/* Adds to @record, which must outlive the recorder. For a part that begins
 * later than the video does, @opening is from label_recorder_keep_opening ();
 * otherwise it is NULL. */
LabelRecorder *label_recorder_new (const LabelAnalyser *analyser,
    SrcirlsRecord *record, const SrcirlsImage *opening);
void label_recorder_free (LabelRecorder *recorder);

/* What later parts need to know of a video's @first frame. The caller frees it.
 */
SrcirlsImage *label_recorder_keep_opening (
    const LabelAnalyser *analyser, const SrcirlsClipFrame *first);

gboolean label_recorder_step (
    LabelRecorder *recorder, const SrcirlsClipFrame *frame, GError **error);

/* Whether the last frame showed a face that is not part of the scenery. */
gboolean label_recorder_has_face (const LabelRecorder *recorder);

/* Ends the tracks that are still alive. */
gboolean label_recorder_finish (LabelRecorder *recorder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabelRecorder, label_recorder_free)
