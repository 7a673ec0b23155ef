/* A gallery made ready to name faces, with its detector and projection.
 * Immutable and reference-counted; any number of threads may call at once. */
#pragma once

#include "face/face.h"
#include "face/view.h"
#include "gallery/gallery.h"
#include "match/decision.h"
#include "model/likeness.h"

/* All zero gives the defaults. */
typedef struct {
  SrcirlsSolverParams solver;
  gboolean robust;
  gdouble stranger_rate; /* the share of strangers that may get a name */
  const gchar *device;   /* an OpenVINO device name */
} SrcirlsRecogniserOptions;

typedef struct _SrcirlsRecogniser SrcirlsRecogniser;

/* Errors name the gallery's file. */
SrcirlsRecogniser *srcirls_recogniser_open (
    const gchar *path, const SrcirlsRecogniserOptions *options, GError **error);
SrcirlsRecogniser *srcirls_recogniser_ref (SrcirlsRecogniser *recogniser);
void srcirls_recogniser_unref (SrcirlsRecogniser *recogniser);

/* Compiles the networks now rather than at their first use, so that a bad model
 * or device is reported at once and the first face costs no more than others.
 */
gboolean srcirls_recogniser_prepare (
    SrcirlsRecogniser *recogniser, GError **error);

/* All borrowed. The detector is NULL for a gallery of crops. */
const SrcirlsGallery *srcirls_recogniser_get_gallery (
    const SrcirlsRecogniser *recogniser);
SrcirlsDetector *srcirls_recogniser_get_detector (
    const SrcirlsRecogniser *recogniser);
SrcirlsProjection *srcirls_recogniser_get_projection (
    const SrcirlsRecogniser *recogniser);

/* The enrolled faces that explain @view: an array of SrcirlsCoefficient, the
 * greatest magnitude first. A face's value includes those of its copies. */
GArray *srcirls_recogniser_explain (
    SrcirlsRecogniser *recogniser, const SrcirlsView *view, GError **error);

/* The name of an enrolled person, or NULL for SRCIRLS_LABEL_STRANGER. */
const gchar *srcirls_recogniser_get_name (
    const SrcirlsRecogniser *recogniser, guint32 label);

/* Judges each of @count projected views alone. */
gboolean srcirls_recogniser_judge (SrcirlsRecogniser *recogniser,
    SrcirlsView *const *views, guint count, SrcirlsVerdict *verdicts,
    GError **error);

/* The same, given the @others whom the views' camera or archive has shown. */
gboolean srcirls_recogniser_judge_among (SrcirlsRecogniser *recogniser,
    SrcirlsView *const *views, guint count, SrcirlsOthers others,
    SrcirlsVerdict *verdicts, GError **error);

/* Appends to @faces, an array from srcirls_faces_new(), the face that @view of
 * @luma shows, with its @verdict. */
void srcirls_recogniser_report (const SrcirlsRecogniser *recogniser,
    const SrcirlsLuma *luma, const SrcirlsView *view,
    const SrcirlsVerdict *verdict, GArray *faces);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecogniser, srcirls_recogniser_unref)
