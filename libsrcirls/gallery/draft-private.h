/* What the files that make up the draft share. */
#pragma once

#include "gallery/draft.h"
#include "gallery/replacement.h"

struct _SrcirlsDraft {
  SrcirlsContent content; /* its state is NULL while a fit is due */
  gchar *path, *device;
  SrcirlsReplacement *replacement;
  SrcirlsProjection *projection;

  /* What the entries point into. */
  GPtrArray *files, *galleries, *features;
  GMutex features_lock;
  GStringChunk *texts;
  SrcirlsFile *scratch; /* new crops */
};

static inline SrcirlsEntry *
entry_at (const SrcirlsDraft *self, guint index)
{
  return &g_array_index (self->content.entries, SrcirlsEntry, index);
}

/* Call whenever faces come, go, or change their person. */
void srcirls_draft_note_change (SrcirlsDraft *self);

/* Adds the faces of @other that the person @name has, or all if it is NULL.
 * @other and its @file must last as long as the draft. */
gboolean srcirls_draft_take_faces (SrcirlsDraft *self,
    const SrcirlsGallery *other, const SrcirlsFile *file, const gchar *name,
    GError **error);
