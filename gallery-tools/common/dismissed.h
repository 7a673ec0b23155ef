/* Faces that are enrolled as strangers keep everyone like them from a name.
 * That must end once their owner is enrolled. */
#pragma once

#include "gallery/draft.h"
#include "model/model.h"

/* The entries of @draft from @n_original on have just been added. Each person
 * among them takes over the earlier strangers' faces that are surely theirs,
 * except those of which the user said that they are not that person. Without a
 * @model it does nothing. */
void srcirls_take_over_dismissed (
    SrcirlsDraft *draft, guint n_original, const SrcirlsModel *model);
