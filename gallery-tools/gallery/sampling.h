/* Runs a network over a folder of portraits, to learn its cohort. */
#pragma once

#include "model/cohort-fit.h"
#include "model/embedding.h"

/* Tries quickly whether @embedding recognises some of the faces in @folder when
 * they are taken again. Refuses a folder of too few. */
gboolean srcirls_try_network (SrcirlsEmbedding *embedding, const gchar *folder,
    const gchar *device, SrcirlsTrial *trial, GError **error);

/* Returns the stored form of the cohort. Refuses a folder of too few faces. */
GBytes *srcirls_learn_cohort (SrcirlsEmbedding *embedding, const gchar *folder,
    const gchar *device, GError **error);
