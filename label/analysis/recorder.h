/* Follows the faces of a video, or of a part of one, into a record. It keeps
 * all that is needed to judge them, and one portrait of each track. */
#pragma once

#include "identity/observer.h"
#include "identity/spans.h"
#include "label/analysis/record.h"

typedef struct _LabelRecorder LabelRecorder;

/* Adds to @record, which must outlive the recorder. Only robust matching needs
 * the views' crops, which are many times the size of all else. The other
 * arguments are those of srcirls_observer_new (). */
LabelRecorder *label_recorder_new (SrcirlsRecord *record, gboolean keep_crops,
    SrcirlsDetector *detector, SrcirlsProjection *projection,
    const SrcirlsTrackerOptions *options);
void label_recorder_free (LabelRecorder *recorder);

/* Takes the next @frame, which is @shown for that time. */
gboolean label_recorder_step (LabelRecorder *recorder,
    const SrcirlsFrame *frame, SrcirlsSpan shown, GError **error);

/* Whether the last frame showed a face that is not part of the scenery. */
gboolean label_recorder_has_face (const LabelRecorder *recorder);

/* Ends the tracks that are still alive. */
gboolean label_recorder_finish (LabelRecorder *recorder, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (LabelRecorder, label_recorder_free)
