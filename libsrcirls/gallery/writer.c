#include "gallery/writer.h"

#include <string.h>

#include "base/error.h"
#include "gallery/format.h"

#define BUFFER_SIZE (256u << 10)

/* Gathers small pieces into large writes. */
typedef struct {
  const SrcirlsFile *file;
  guint64 offset;
  GByteArray *buffer;
} Output;

static gboolean
flush (Output *out, GError **error)
{
  gboolean written = srcirls_file_write (
      out->file, out->offset, out->buffer->data, out->buffer->len, error);

  out->offset += out->buffer->len;
  g_byte_array_set_size (out->buffer, 0);
  return written;
}

static gboolean
put (Output *out, gconstpointer data, gsize size, guint32 *checksum,
    GError **error)
{
  if (checksum)
    *checksum = srcirls_format_checksum (*checksum, data, size);
  g_byte_array_append (out->buffer, data, size);
  return out->buffer->len < BUFFER_SIZE || flush (out, error);
}

static gint
compare_entries (gconstpointer a, gconstpointer b)
{
  const gchar *first = ((const SrcirlsEntry *) a)->name;
  const gchar *second = ((const SrcirlsEntry *) b)->name;

  return first && second ? strcmp (first, second) : !first - !second;
}

guint32 *
srcirls_entries_sort (GArray *entries)
{
  guint32 *labels = g_new (guint32, entries->len + 1);
  guint32 label = 0;

  g_array_sort (entries, compare_entries);
  for (guint i = 0; i < entries->len; i++) {
    const SrcirlsEntry *entry = &g_array_index (entries, SrcirlsEntry, i);

    if (i > 0 && compare_entries (entry - 1, entry) != 0)
      label++;
    labels[i] = entry->name ? label : SRCIRLS_LABEL_STRANGER;
  }
  return labels;
}

GPtrArray *
srcirls_content_list_absent (const SrcirlsContent *content)
{
  g_autoptr (GHashTable) enrolled = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) all = srcirls_people_list (content->people);
  GPtrArray *absent = g_ptr_array_new ();

  for (guint i = 0; i < content->entries->len; i++) {
    const gchar *name = g_array_index (content->entries, SrcirlsEntry, i).name;

    if (name)
      g_hash_table_add (enrolled, (gchar *) name);
  }
  for (guint i = 0; i < all->len; i++) {
    if (!g_hash_table_contains (enrolled, all->pdata[i]))
      g_ptr_array_add (absent, all->pdata[i]);
  }
  return absent;
}

static void
append_person_ids (
    GByteArray *header, const SrcirlsPeople *people, const GPtrArray *names)
{
  for (guint i = 0; i < names->len; i++) {
    SrcirlsPersonId id = srcirls_people_find (people, names->pdata[i]);

    g_byte_array_append (header, (const guint8 *) &id, sizeof id);
  }
}

/* Past the limit the oldest are left out, so that no removal is ever refused.
 * Returns how many are written. */
static guint
append_orders (GByteArray *header, const GArray *orders)
{
  guint count = MIN (orders->len, SRCIRLS_FORMAT_MAX_ORDERS);

  for (guint i = orders->len - count; i < orders->len; i++)
    g_byte_array_append (header,
        (const guint8 *) &g_array_index (orders, SrcirlsOrder, i),
        sizeof (SrcirlsOrder));
  return count;
}

static void
append_text (GByteArray *header, const gchar *text)
{
  g_byte_array_append (header, (const guint8 *) text, strlen (text) + 1);
}

/* What follows the preamble, whose counts of it are set on the way. */
static GByteArray *
make_header (const SrcirlsContent *content, SrcirlsPreamble *preamble)
{
  g_autofree guint32 *labels = srcirls_entries_sort (content->entries);
  const SrcirlsEntry *entries = (gconstpointer) content->entries->data;
  guint count = content->entries->len;
  GByteArray *header = g_byte_array_new ();
  g_autoptr (GPtrArray) enrolled = g_ptr_array_new ();
  g_autoptr (GPtrArray) absent = srcirls_content_list_absent (content);

  for (guint i = 0; i < count; i++) {
    if (labels[i] == enrolled->len)
      g_ptr_array_add (enrolled, (gchar *) entries[i].name);
  }
  preamble->n_people = enrolled->len;
  preamble->n_absent = absent->len;
  append_person_ids (header, content->people, enrolled);
  append_person_ids (header, content->people, absent);
  preamble->n_orders =
      append_orders (header, srcirls_people_get_orders (content->people));

  preamble->n_faces = count;
  preamble->calibration_size = g_bytes_get_size (content->calibration);
  for (guint i = 0; i < count; i++)
    g_byte_array_append (header, (const guint8 *) &entries[i].dismissed_from,
        sizeof (SrcirlsPersonId));
  g_byte_array_append (header, (const guint8 *) labels, count * sizeof *labels);
  for (guint i = 0; i < count; i++)
    g_byte_array_append (
        header, (const guint8 *) &entries[i].crop.checksum, sizeof (guint32));
  g_byte_array_append (header, g_bytes_get_data (content->calibration, NULL),
      preamble->calibration_size);

  guint text_start = header->len;
  for (guint i = 0; i < enrolled->len; i++)
    append_text (header, enrolled->pdata[i]);
  for (guint i = 0; i < count; i++)
    append_text (header, entries[i].source);
  for (guint i = 0; i < absent->len; i++)
    append_text (header, absent->pdata[i]);
  preamble->text_size = header->len - text_start;
  return header;
}

static gboolean
put_features (Output *out, const SrcirlsContent *content, guint32 *checksum,
    GError **error)
{
  const SrcirlsEntry *entries = (gconstpointer) content->entries->data;
  gsize row_size = content->projection.dim * sizeof (gfloat);

  if (!put (out, g_bytes_get_data (content->projection_state, NULL),
          g_bytes_get_size (content->projection_state), checksum, error))
    return FALSE;
  for (guint i = 0; i < content->entries->len; i++) {
    if (!put (out, entries[i].feature, row_size, checksum, error))
      return FALSE;
  }
  for (guint i = 0; i < content->entries->len; i++) {
    if (!put (out, entries[i].copies, content->projection.n_copies * row_size,
            checksum, error))
      return FALSE;
  }
  return TRUE;
}

static gboolean
put_crops (Output *out, const SrcirlsContent *content, GError **error)
{
  gsize size = srcirls_crop_size (&content->projection);
  g_autofree guint8 *pixels = g_malloc (size);

  for (guint i = 0; i < content->entries->len; i++) {
    const SrcirlsEntry *entry =
        &g_array_index (content->entries, SrcirlsEntry, i);

    if (!srcirls_stored_crop_read (&entry->crop, pixels, size, error) ||
        !put (out, pixels, size, NULL, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
srcirls_gallery_write (
    const SrcirlsFile *file, const SrcirlsContent *content, GError **error)
{
  SrcirlsPreamble preamble = {
    .version = SRCIRLS_FORMAT_VERSION,
    .flags = content->cropped ? SRCIRLS_FORMAT_FLAG_CROPPED : 0,
    .dim = content->projection.dim,
    .seed = content->projection.seed,
    .crop_width = content->projection.crop_width,
    .crop_height = content->projection.crop_height,
    .n_copies = content->projection.n_copies,
    .state_size = g_bytes_get_size (content->projection_state),
  };
  g_autoptr (GByteArray) header = make_header (content, &preamble);
  g_autoptr (GByteArray) buffer = g_byte_array_new ();
  Output out = { file, sizeof preamble, buffer };

  if (preamble.n_absent > SRCIRLS_FORMAT_MAX_ABSENT)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "%s: a gallery remembers at most %d people without faces; delete the "
        "file to start again",
        file->path, SRCIRLS_FORMAT_MAX_ABSENT);
  if (!put (&out, header->data, header->len, NULL, error) ||
      !put_features (&out, content, &preamble.features_checksum, error) ||
      !put_crops (&out, content, error) || !flush (&out, error))
    return FALSE;

  memcpy (preamble.magic, SRCIRLS_FORMAT_MAGIC, sizeof preamble.magic);
  g_strlcpy (preamble.projection, content->projection.name,
      sizeof preamble.projection);
  preamble.header_checksum = srcirls_format_checksum (
      srcirls_format_preamble_checksum (&preamble), header->data, header->len);
  return srcirls_file_write (file, 0, &preamble, sizeof preamble, error);
}
