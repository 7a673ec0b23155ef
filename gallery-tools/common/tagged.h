/* Enrolment from the faces that a photo manager has named in XMP regions. */
#pragma once

#include "enrolment/selection.h"
#include "gallery-tools/common/inputs.h"

/* Each of these returns new inputs, person by person, in which a tagged photo
 * has become one input for each of its regions. docs/galleries.md states what
 * becomes of the untagged files. They print what they leave out. */

/* For the @inputs of srcirls_inputs_of_people (@folder). */
GArray *srcirls_tagged_people (const GArray *inputs, const gchar *folder);

/* For the @inputs that srcirls_inputs_list () made of @paths, all of them given
 * for @name. If that is NULL, everyone tagged is taken, and no untagged file.
 */
GArray *srcirls_tagged_person (
    const GArray *inputs, const gchar *const *paths, const gchar *name);

/* After srcirls_select_faces () on one person's @sources: leaves out the tags
 * that are of someone else, and all but a varied few dozen of the rest. Those
 * that are merely not needed become duplicates. */
void srcirls_tagged_narrow (const SrcirlsInput *inputs,
    SrcirlsSubmission *sources, guint count,
    const SrcirlsSelectionRules *rules);
