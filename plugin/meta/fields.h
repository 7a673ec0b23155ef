/* A frame's state as the plain values that docs/metadata.md lists. */
#pragma once

#include "stream/state.h"

GstStructure *srcirls_face_to_structure (const SrcirlsFace *face);

void srcirls_state_write (const SrcirlsState *state, GstStructure *structure);

/* Any program may have written @structure: what makes no sense is left out. */
SrcirlsState *srcirls_state_read (const GstStructure *structure);
