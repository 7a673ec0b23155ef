#include "stream/state.h"

SrcirlsState *
srcirls_state_new (void)
{
  SrcirlsState *state = g_new0 (SrcirlsState, 1);

  state->faces = srcirls_faces_new ();
  state->hidden = g_array_new (FALSE, FALSE, sizeof (guint));
  return state;
}

SrcirlsState *
srcirls_state_copy (const SrcirlsState *state)
{
  SrcirlsState *copy = srcirls_state_new ();

  for (guint i = 0; i < state->faces->len; i++)
    srcirls_faces_append (
        copy->faces, &g_array_index (state->faces, SrcirlsFace, i));
  g_array_append_vals (copy->hidden, state->hidden->data, state->hidden->len);
  copy->timestamp = state->timestamp;
  return copy;
}

void
srcirls_state_free (SrcirlsState *state)
{
  g_array_unref (state->faces);
  g_array_unref (state->hidden);
  g_free (state);
}

gboolean
srcirls_state_has_track (const SrcirlsState *state, guint track)
{
  for (guint i = 0; i < state->faces->len; i++)
    if (g_array_index (state->faces, SrcirlsFace, i).track == track)
      return TRUE;
  for (guint i = 0; i < state->hidden->len; i++)
    if (g_array_index (state->hidden, guint, i) == track)
      return TRUE;
  return FALSE;
}
