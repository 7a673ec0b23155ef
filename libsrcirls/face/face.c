#include "face/face.h"

#include "face/portrait.h"

static void
face_clear (gpointer data)
{
  SrcirlsFace *face = data;

  g_free (face->best);
  g_free (face->snapshot);
  g_bytes_unref (face->embedding);
  g_clear_pointer (&face->portrait, srcirls_portrait_unref);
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
  if (from->embedding)
    g_bytes_ref (from->embedding);
  if (from->portrait)
    srcirls_portrait_ref (from->portrait);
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

static const gchar *const status_names[] = {
  [SRCIRLS_STATUS_UNDECIDED] = "undecided",
  [SRCIRLS_STATUS_KNOWN] = "known",
  [SRCIRLS_STATUS_UNKNOWN] = "unknown",
};

static const gchar *const reason_names[SRCIRLS_N_REASONS] = {
  [SRCIRLS_REASON_PENDING] = "pending",
  [SRCIRLS_REASON_SMALL] = "small",
  [SRCIRLS_REASON_BLURRED] = "blurred",
  [SRCIRLS_REASON_DARK] = "dark",
  [SRCIRLS_REASON_OVEREXPOSED] = "overexposed",
  [SRCIRLS_REASON_TURNED] = "turned",
  [SRCIRLS_REASON_COVERED] = "covered",
  [SRCIRLS_REASON_UNCLEAR] = "unclear",
  [SRCIRLS_REASON_WEAK_MATCH] = "weak-match",
  [SRCIRLS_REASON_COMMON] = "common",
  [SRCIRLS_REASON_AMBIGUOUS] = "ambiguous",
  [SRCIRLS_REASON_CHANGED] = "changed",
  [SRCIRLS_REASON_NOT_LIVE] = "not-live",
};

static guint
index_of (const gchar *name, const gchar *const *names, guint count)
{
  for (guint i = 0; i < count; i++)
    if (g_strcmp0 (name, names[i]) == 0)
      return i;
  return 0;
}

const gchar *
srcirls_status_name (SrcirlsStatus status)
{
  return status_names[status];
}

const gchar *
srcirls_reason_name (SrcirlsReason reason)
{
  return reason_names[reason];
}

SrcirlsStatus
srcirls_status_from_name (const gchar *name)
{
  return index_of (name, status_names, G_N_ELEMENTS (status_names));
}

SrcirlsReason
srcirls_reason_from_name (const gchar *name)
{
  return index_of (name, reason_names, G_N_ELEMENTS (reason_names));
}

const gchar *
srcirls_reason_phrase (SrcirlsReason reason)
{
  static const gchar *const phrases[SRCIRLS_N_REASONS] = {
    [SRCIRLS_REASON_PENDING] = "too few views so far",
    [SRCIRLS_REASON_SMALL] = "the face is too small",
    [SRCIRLS_REASON_BLURRED] = "the face is too blurred",
    [SRCIRLS_REASON_DARK] = "the face is too dark",
    [SRCIRLS_REASON_OVEREXPOSED] = "the face is overexposed",
    [SRCIRLS_REASON_TURNED] = "the face is turned away",
    [SRCIRLS_REASON_COVERED] = "the face is covered",
    [SRCIRLS_REASON_UNCLEAR] = "the face is not clear enough",
    [SRCIRLS_REASON_WEAK_MATCH] = "like someone enrolled, but not enough",
    [SRCIRLS_REASON_COMMON] = "many strangers of its kind match as well",
    [SRCIRLS_REASON_AMBIGUOUS] = "between two people",
    [SRCIRLS_REASON_CHANGED] = "it may be someone else by now",
    [SRCIRLS_REASON_NOT_LIVE] = "it looks like a print or a screen",
  };

  return phrases[reason] ? phrases[reason] : srcirls_reason_name (reason);
}
