/* A seal, then a Summary; for each appearance a Head, its spans and perhaps its
 * likeness; and the warning. */
#include "label/cache/listing-file.h"

#include "label/cache/packing.h"

typedef struct {
  SrcirlsVideoShape shape;
  GstClockTime duration;
  guint64 n_frames, n_appearances;
  gint64 date;
} Summary;

typedef struct {
  GstClockTime start, end;
  gdouble score;
  guint32 status, label, n_spans, has_likeness;
} Head;

void
srcirls_judgement_init (SrcirlsJudgement *judgement,
    const SrcirlsGallery *gallery, const SrcirlsModel *model,
    const gchar *settings)
{
  SrcirlsFingerprint parts[4] = { srcirls_fingerprint_text (settings) };

  judgement->gallery = gallery;
  judgement->model = model;
  judgement->labels = g_hash_table_new (g_str_hash, g_str_equal);
  if (gallery) {
    gsize count = gallery->n_faces, size = 0;
    gconstpointer calibration = gallery->calibration
        ? g_bytes_get_data (gallery->calibration, &size)
        : NULL;

    parts[1] = srcirls_fingerprint (calibration, size);
    parts[2] = srcirls_fingerprint (gallery->labels, count * sizeof (guint32));
    parts[3] = srcirls_fingerprint (
        gallery->features, count * gallery->projection.dim * sizeof (gfloat));
    for (guint i = 0; i < gallery->n_people; i++)
      g_hash_table_insert (judgement->labels, (gpointer) gallery->names[i],
          GUINT_TO_POINTER (i));
  }
  judgement->fingerprint = srcirls_fingerprint (parts, sizeof parts);
}

void
srcirls_judgement_clear (SrcirlsJudgement *judgement)
{
  g_clear_pointer (&judgement->labels, g_hash_table_unref);
}

/* One comparison finds both a damaged file and a stale one. */
static SrcirlsFingerprint
seal_of (
    SrcirlsCursor body, const SrcirlsJudgement *judgement, const gchar *stamp)
{
  SrcirlsFingerprint parts[] = { srcirls_fingerprint (body.data, body.size),
    judgement->fingerprint, srcirls_fingerprint_text (stamp) };

  return srcirls_fingerprint (parts, sizeof parts);
}

static void
put_appearance (GString *out, const SrcirlsAppearance *appearance,
    const SrcirlsJudgement *judgement)
{
  Head head = { appearance->start, appearance->end, appearance->score,
    appearance->status, SRCIRLS_LABEL_STRANGER, appearance->spans->len,
    judgement->model && appearance->likeness->weight > 0 };

  if (appearance->name)
    head.label = GPOINTER_TO_UINT (
        g_hash_table_lookup (judgement->labels, appearance->name));
  srcirls_put (out, &head, sizeof head);
  srcirls_put (
      out, appearance->spans->data, head.n_spans * sizeof (SrcirlsSpan));
  if (head.has_likeness) {
    gfloat values[SRCIRLS_LIKENESS_VALUES (SRCIRLS_MAX_MODEL_DIM)];

    srcirls_likeness_pack (appearance->likeness, values);
    srcirls_put (out, values,
        SRCIRLS_LIKENESS_VALUES (judgement->model->dim) * sizeof *values);
  }
}

void
srcirls_listing_save (const SrcirlsListing *listing,
    const SrcirlsRecord *record, const SrcirlsJudgement *judgement,
    const gchar *stamp, const gchar *path)
{
  g_autoptr (GString) out = g_string_new (NULL);
  Summary summary = { record->shape, record->duration, record->n_frames,
    listing->appearances->len, record->date };

  srcirls_put (out, &summary, sizeof summary);
  for (guint i = 0; i < summary.n_appearances; i++)
    put_appearance (out, listing->appearances->pdata[i], judgement);
  if (record->warning)
    g_string_append (out, record->warning);

  SrcirlsFingerprint seal = seal_of (
      (SrcirlsCursor){ (guint8 *) out->str, out->len }, judgement, stamp);

  g_string_prepend_len (out, seal.hex, sizeof seal);
  /* In place, since the seal shows a file that was left half written. */
  g_file_set_contents_full (
      path, out->str, out->len, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
}

static gboolean
take_appearance (SrcirlsCursor *cursor, const SrcirlsJudgement *judgement,
    SrcirlsListing *listing)
{
  const SrcirlsGallery *gallery = judgement->gallery;
  gfloat values[SRCIRLS_LIKENESS_VALUES (SRCIRLS_MAX_MODEL_DIM)];
  gconstpointer spans;
  Head head;

  if (!srcirls_take_copy (cursor, &head, sizeof head) ||
      !(spans = srcirls_take (cursor, head.n_spans, sizeof (SrcirlsSpan))))
    return FALSE;

  SrcirlsAppearance *appearance =
      srcirls_listing_add (listing, head.start, head.end);

  appearance->status = head.status;
  appearance->score = head.score;
  if (gallery && head.label < gallery->n_people)
    appearance->name = gallery->names[head.label];
  g_array_append_vals (appearance->spans, spans, head.n_spans);
  if (!head.has_likeness)
    return TRUE;
  if (!judgement->model ||
      !srcirls_take_copy (cursor, values,
          SRCIRLS_LIKENESS_VALUES (judgement->model->dim) * sizeof *values))
    return FALSE;
  srcirls_likeness_unpack (appearance->likeness, judgement->model, values);
  return TRUE;
}

static gboolean
take_seal (SrcirlsCursor *cursor, const SrcirlsJudgement *judgement,
    const gchar *stamp)
{
  SrcirlsFingerprint found, expected;

  if (!srcirls_take_copy (cursor, &found, sizeof found))
    return FALSE;
  expected = seal_of (*cursor, judgement, stamp);
  return srcirls_fingerprint_equal (&found, &expected);
}

SrcirlsListing *
srcirls_listing_load (const gchar *file, SrcirlsRecord **record,
    const SrcirlsJudgement *judgement, const gchar *stamp, const gchar *path)
{
  g_autofree gchar *contents = NULL;
  SrcirlsCursor cursor;
  Summary summary;

  if (!g_file_get_contents (path, &contents, &cursor.size, NULL))
    return NULL;
  cursor.data = (guint8 *) contents;
  if (!take_seal (&cursor, judgement, stamp) ||
      !srcirls_take_copy (&cursor, &summary, sizeof summary))
    return NULL;

  g_autoptr (SrcirlsListing) listing =
      srcirls_listing_new (file, summary.duration);

  for (guint64 i = 0; i < summary.n_appearances; i++)
    if (!take_appearance (&cursor, judgement, listing))
      return NULL;
  *record = srcirls_record_new ();
  (*record)->shape = summary.shape;
  (*record)->duration = summary.duration;
  (*record)->n_frames = summary.n_frames;
  (*record)->date = summary.date;
  if (cursor.size > 0)
    (*record)->warning = g_strndup ((const gchar *) cursor.data, cursor.size);
  return g_steal_pointer (&listing);
}
