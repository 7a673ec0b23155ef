#include "face/face.h"

static void
face_clear (gpointer data)
{
  SrcirlsFace *face = data;

  g_free (face->best);
  g_free (face->snapshot);
}

GArray *
srcirls_faces_new (void)
{
  GArray *faces = g_array_new (FALSE, TRUE, sizeof (SrcirlsFace));

  g_array_set_clear_func (faces, face_clear);
  return faces;
}

void
srcirls_face_assign (SrcirlsFace *to, const SrcirlsFace *from)
{
  face_clear (to);
  *to = *from;
  to->best = g_strdup (from->best);
  to->snapshot = g_strdup (from->snapshot);
}

void
srcirls_faces_append (GArray *faces, const SrcirlsFace *face)
{
  SrcirlsFace copy = { 0 };

  srcirls_face_assign (&copy, face);
  g_array_append_val (faces, copy);
}

const gchar *
srcirls_face_name (const SrcirlsFace *face)
{
  return face->status == SRCIRLS_STATUS_KNOWN ? face->best : NULL;
}

const gchar *
srcirls_status_name (SrcirlsStatus status)
{
  static const gchar *const names[] = {
    [SRCIRLS_STATUS_UNDECIDED] = "undecided",
    [SRCIRLS_STATUS_KNOWN] = "known",
    [SRCIRLS_STATUS_UNKNOWN] = "unknown",
  };

  return names[status];
}
