#include "stream/state.h"

SrcirlsState *
srcirls_state_new (void)
{
  SrcirlsState *state = g_new0 (SrcirlsState, 1);

  state->faces = srcirls_faces_new ();
  state->withheld = srcirls_faces_new ();
  state->hidden = g_array_new (FALSE, FALSE, sizeof (guint));
  state->unreported = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));
  return state;
}

static void
copy_faces (GArray *to, const GArray *from)
{
  for (guint i = 0; i < from->len; i++)
    srcirls_faces_append (to, &g_array_index (from, SrcirlsFace, i));
}

SrcirlsState *
srcirls_state_copy (const SrcirlsState *state)
{
  SrcirlsState *copy = srcirls_state_new ();

  copy_faces (copy->faces, state->faces);
  copy_faces (copy->withheld, state->withheld);
  copy->age = state->age;
  g_array_append_vals (copy->hidden, state->hidden->data, state->hidden->len);
  g_array_append_vals (
      copy->unreported, state->unreported->data, state->unreported->len);
  copy->timestamp = state->timestamp;
  return copy;
}

void
srcirls_state_free (SrcirlsState *state)
{
  g_array_unref (state->faces);
  g_array_unref (state->hidden);
  g_array_unref (state->unreported);
  g_array_unref (state->withheld);
  g_free (state);
}

const SrcirlsFace *
srcirls_faces_find (const GArray *faces, guint track)
{
  for (guint i = 0; i < faces->len; i++)
    if (g_array_index (faces, SrcirlsFace, i).track == track)
      return &g_array_index (faces, SrcirlsFace, i);
  return NULL;
}

gboolean
srcirls_state_has_track (const SrcirlsState *state, guint track)
{
  if (srcirls_faces_find (state->faces, track) ||
      srcirls_faces_find (state->withheld, track))
    return TRUE;
  for (guint i = 0; i < state->hidden->len; i++)
    if (g_array_index (state->hidden, guint, i) == track)
      return TRUE;
  return FALSE;
}
