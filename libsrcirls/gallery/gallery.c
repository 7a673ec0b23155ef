/* The reader. A checksum only shows that the file is as it was written, so
 * every value is checked as well. */
#include "gallery/gallery.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "gallery/format.h"
#include "gallery/name.h"
#include "gallery/reader.h"
#include "solver/kernels.h"

#define UNIT_LENGTH_TOLERANCE 0.01f

typedef struct {
  SrcirlsGallery gallery;
  SrcirlsPreamble preamble;
  SrcirlsLayout at;
  GBytes *header; /* what follows the preamble */
  GBytes *features, *pixels;
  const gchar **texts; /* names, sources, absent names: each ends with NULL */
  SrcirlsPersonId *derived_ids; /* for format 1 */
  const guint8 **crops;
} Loaded;

static gboolean
damaged (const gchar *path, const gchar *cause, GError **error)
{
  return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
      "%s: the gallery is damaged: %s", path, cause);
}

static gboolean
check_range (const SrcirlsFile *file, const gchar *what, guint32 value,
    guint32 least, guint32 most, GError **error)
{
  return (value >= least && value <= most) ||
      srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
          "%s: the gallery is damaged or past a limit: its %s is %u, not %u "
          "to %u",
          file->path, what, value, least, most);
}

static gboolean
check_ranges (const SrcirlsFile *file, const SrcirlsPreamble *p, GError **error)
{
  return check_range (file, "number of faces", p->n_faces, 0,
             SRCIRLS_MAX_GALLERY_FACES, error) &&
      check_range (
          file, "number of people", p->n_people, 0, p->n_faces, error) &&
      check_range (file, "number of people without faces", p->n_absent, 0,
          SRCIRLS_FORMAT_MAX_ABSENT, error) &&
      check_range (file, "number of removals and merges", p->n_orders, 0,
          SRCIRLS_FORMAT_MAX_ORDERS, error) &&
      check_range (file, "number of copies", p->n_copies, 0, SRCIRLS_MAX_COPIES,
          error) &&
      check_range (file, "dimension", p->dim, 1, SRCIRLS_MAX_DIM, error) &&
      check_range (
          file, "crop width", p->crop_width, 1, SRCIRLS_MAX_CROP_SIDE, error) &&
      check_range (file, "crop height", p->crop_height, 1,
          SRCIRLS_MAX_CROP_SIDE, error) &&
      check_range (file, "size of text", p->text_size, 0,
          (p->n_people + p->n_faces + p->n_absent) *
              (SRCIRLS_MAX_NAME_BYTES + 1),
          error) &&
      check_range (file, "size of calibration", p->calibration_size, 0,
          SRCIRLS_FORMAT_MAX_CALIBRATION, error) &&
      check_range (file, "size of projection", p->state_size, 0,
          SRCIRLS_FORMAT_MAX_STATE, error);
}

static gboolean
read_preamble (Loaded *self, const SrcirlsFile *file, GError **error)
{
  SrcirlsPreamble *preamble = &self->preamble;
  gsize size = MIN (file->size, sizeof *preamble);

  if (!srcirls_file_read (file, 0, preamble, size, error))
    return FALSE;
  if (size == 0 ||
      memcmp (preamble->magic, SRCIRLS_FORMAT_MAGIC,
          MIN (size, sizeof preamble->magic)) != 0)
    return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
        "%s: it is %snot a srcirls gallery", file->path,
        size == 0 ? "empty, " : "");

  gsize own_size = srcirls_format_preamble_size (preamble);
  if (size < own_size)
    return damaged (file->path, "it is truncated inside its header", error);
  memset ((guint8 *) preamble + own_size, 0, sizeof *preamble - own_size);
  if (preamble->version < 1 || preamble->version > SRCIRLS_FORMAT_VERSION)
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "%s: the gallery is damaged or from a later release: its format "
        "version is %u, and this release reads 1 to %d",
        file->path, preamble->version, SRCIRLS_FORMAT_VERSION);
  if (!check_ranges (file, preamble, error))
    return FALSE;

  self->at = srcirls_format_layout (preamble);
  if (file->size != self->at.end) {
    g_autofree gchar *cause = g_strdup_printf ("it is %s, at %" G_GUINT64_FORMAT
                                               " bytes of %" G_GUINT64_FORMAT,
        file->size < self->at.end ? "truncated" : "too long", file->size,
        self->at.end);
    return damaged (file->path, cause, error);
  }
  return TRUE;
}

static gboolean
settings_are_sound (const SrcirlsPreamble *preamble)
{
  return (preamble->flags & ~SRCIRLS_FORMAT_FLAG_CROPPED) == 0 &&
      preamble->projection[sizeof preamble->projection - 1] == '\0' &&
      srcirls_text_is_storable (preamble->projection);
}

/* Points the names and the sources into @text, which must hold just them. */
static gboolean
split_text (Loaded *self, const gchar *text, gsize size)
{
  SrcirlsGallery *gallery = &self->gallery;
  const guint counts[] = { gallery->n_people, gallery->n_faces,
    gallery->n_absent };
  const gchar *end = text + size;
  const gchar **next =
      g_new0 (const gchar *, counts[0] + counts[1] + counts[2] + 3);

  gallery->names = self->texts = next;
  gallery->sources = gallery->names + gallery->n_people + 1;
  gallery->absent_names = gallery->sources + gallery->n_faces + 1;
  for (gsize list = 0; list < G_N_ELEMENTS (counts); list++, next++) {
    for (guint i = 0; i < counts[list]; i++) {
      const gchar *last = memchr (text, '\0', end - text);

      if (!last || !srcirls_text_is_storable (text))
        return FALSE;
      *next++ = text;
      text = last + 1;
    }
  }
  return text == end;
}

/* Both lists rise, so that walking them together shows in one pass that no name
 * is empty or there twice. */
static gboolean
names_rise (const SrcirlsGallery *gallery)
{
  const gchar *const *enrolled = gallery->names;
  const gchar *const *absent = gallery->absent_names;

  for (const gchar *previous = ""; *enrolled || *absent;) {
    const gchar *name =
        !*absent || (*enrolled && strcmp (*enrolled, *absent) < 0) ? *enrolled++
                                                                   : *absent++;

    if (strcmp (previous, name) >= 0)
      return FALSE;
    previous = name;
  }
  return TRUE;
}

/* Faces come person by person, with nobody left out, and strangers last. */
static gboolean
labels_rise (const SrcirlsGallery *gallery)
{
  guint n_seen = 0;

  for (guint i = 0; i < gallery->n_faces; i++) {
    guint32 label = gallery->labels[i];

    if (i > 0 && label < gallery->labels[i - 1])
      return FALSE;
    if (label == n_seen)
      n_seen++;
    else if (label > n_seen && label != SRCIRLS_LABEL_STRANGER)
      return FALSE;
  }
  return n_seen == gallery->n_people;
}

/* For format 1, which also does not say from whom a face was dismissed. */
static void
derive_person_ids (Loaded *self)
{
  SrcirlsGallery *gallery = &self->gallery;

  self->derived_ids =
      g_new0 (SrcirlsPersonId, gallery->n_people + gallery->n_faces + 1);
  gallery->person_ids = self->derived_ids;
  gallery->dismissed_from = self->derived_ids + gallery->n_people;
  for (guint face = 0, person = 0; person < gallery->n_people; face++) {
    if (gallery->labels[face] == person) {
      self->derived_ids[person] = srcirls_person_id_in_format_1 (
          gallery->names[person], gallery->ids[face]);
      person++;
    }
  }
}

static gboolean
add_new_id (GHashTable *seen, const SrcirlsPersonId *id)
{
  return *id != 0 && g_hash_table_add (seen, (gpointer) id);
}

/* Each person is enrolled, absent, or the subject of one order. */
static gboolean
person_ids_differ (const SrcirlsGallery *gallery)
{
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);

  /* The ids of the absent follow those of the enrolled. */
  for (guint i = 0; i < gallery->n_people + gallery->n_absent; i++) {
    if (!add_new_id (seen, &gallery->person_ids[i]))
      return FALSE;
  }
  for (guint i = 0; i < gallery->n_orders; i++) {
    const SrcirlsOrder *order = &gallery->orders[i];

    if (!add_new_id (seen, &order->person) || order->into == order->person)
      return FALSE;
  }
  return TRUE;
}

/* The part of the header that starts at @offset in the file. */
static gconstpointer
header_part (const Loaded *self, guint64 offset)
{
  return (const guint8 *) g_bytes_get_data (self->header, NULL) +
      (offset - self->at.people);
}

static gboolean
read_header (Loaded *self, const SrcirlsFile *file, GError **error)
{
  const SrcirlsPreamble *preamble = &self->preamble;
  const SrcirlsLayout *at = &self->at;
  SrcirlsGallery *gallery = &self->gallery;
  gsize size = at->state - at->people;

  self->header = srcirls_file_load (file, at->people, size, error);
  if (!self->header)
    return FALSE;

  gconstpointer header = g_bytes_get_data (self->header, NULL);
  if (srcirls_format_checksum (srcirls_format_preamble_checksum (preamble),
          header, size) != preamble->header_checksum)
    return damaged (file->path, "its header fails the checksum", error);
  if (!settings_are_sound (preamble))
    return damaged (file->path, "its settings make no sense", error);

  gallery->cropped = (preamble->flags & SRCIRLS_FORMAT_FLAG_CROPPED) != 0;
  gallery->projection = (SrcirlsProjectionParams){
    .name = preamble->projection,
    .dim = preamble->dim,
    .seed = preamble->seed,
    .crop_width = (gint) preamble->crop_width,
    .crop_height = (gint) preamble->crop_height,
    .n_copies = preamble->n_copies,
  };
  gallery->n_people = preamble->n_people;
  gallery->n_faces = preamble->n_faces;
  gallery->n_absent = preamble->n_absent;
  gallery->n_orders = preamble->n_orders;
  gallery->person_ids = header;
  gallery->orders = header_part (self, at->orders);
  gallery->dismissed_from = header_part (self, at->dismissals);
  gallery->labels = header_part (self, at->labels);
  gallery->ids = header_part (self, at->ids);
  gallery->calibration = g_bytes_new_from_bytes (
      self->header, at->calibration - at->people, preamble->calibration_size);

  if (!split_text (self, header_part (self, at->text), preamble->text_size) ||
      !names_rise (gallery))
    return damaged (file->path, "its names are malformed", error);
  if (!labels_rise (gallery))
    return damaged (file->path, "its faces do not fit its names", error);
  if (preamble->version == 1)
    derive_person_ids (self);
  gallery->absent_ids = gallery->person_ids + gallery->n_people;
  return person_ids_differ (gallery) ||
      damaged (file->path, "two of its people have one id", error);
}

static gboolean
is_unit_or_zero (const gfloat *feature, guint dim)
{
  gfloat squares = srcirls_dot (feature, feature, dim);

  return squares == 0 || fabsf (squares - 1) < UNIT_LENGTH_TOLERANCE;
}

static guint32
checksum_bytes (guint32 so_far, GBytes *bytes)
{
  return srcirls_format_checksum (
      so_far, g_bytes_get_data (bytes, NULL), g_bytes_get_size (bytes));
}

static gboolean
read_features (Loaded *self, const SrcirlsFile *file, GError **error)
{
  const SrcirlsLayout *at = &self->at;
  SrcirlsGallery *gallery = &self->gallery;
  gsize dim = gallery->projection.dim;

  gallery->projection_state =
      srcirls_file_load (file, at->state, at->features - at->state, error);
  if (!gallery->projection_state)
    return FALSE;
  gallery->projection.model = srcirls_projection_stored_model (
      gallery->projection.name, gallery->projection_state);
  self->features =
      srcirls_file_load (file, at->features, at->crops - at->features, error);
  if (!self->features)
    return FALSE;
  if (checksum_bytes (checksum_bytes (0, gallery->projection_state),
          self->features) != self->preamble.features_checksum)
    return damaged (file->path, "its features fail the checksum", error);

  gallery->features = g_bytes_get_data (self->features, NULL);
  gallery->copies = gallery->features + gallery->n_faces * dim;

  gsize n_rows = (gsize) gallery->n_faces * (1 + gallery->projection.n_copies);
  for (gsize i = 0; i < n_rows; i++) {
    if (!is_unit_or_zero (gallery->features + i * dim, dim))
      return damaged (file->path, "a feature is not of unit length", error);
  }
  return TRUE;
}

static gboolean
check_crop (const SrcirlsStoredCrop *crop, const guint8 *pixels, gsize size,
    GError **error)
{
  return srcirls_format_checksum (0, pixels, size) == crop->checksum ||
      damaged (crop->file->path, "one of its crops fails the checksum", error);
}

static gboolean
read_crops (Loaded *self, const SrcirlsFile *file, GError **error)
{
  SrcirlsGallery *gallery = &self->gallery;
  gsize size = srcirls_crop_size (&gallery->projection);

  self->pixels = srcirls_file_load (
      file, self->at.crops, self->at.end - self->at.crops, error);
  if (!self->pixels)
    return FALSE;

  const guint8 *pixels = g_bytes_get_data (self->pixels, NULL);
  self->crops = g_new0 (const guint8 *, gallery->n_faces + 1);
  gallery->crops = self->crops;
  for (guint i = 0; i < gallery->n_faces; i++) {
    SrcirlsStoredCrop crop = srcirls_gallery_find_crop (gallery, file, i);

    self->crops[i] = pixels + i * size;
    if (!check_crop (&crop, self->crops[i], size, error))
      return FALSE;
  }
  return TRUE;
}

SrcirlsGallery *
srcirls_gallery_read (
    const SrcirlsFile *file, SrcirlsGalleryDepth depth, GError **error)
{
  Loaded *self = g_atomic_rc_box_new0 (Loaded);
  g_autoptr (SrcirlsGallery) gallery = &self->gallery;

  gallery->path = g_strdup (file->path);
  if (!read_preamble (self, file, error) || !read_header (self, file, error))
    return NULL;
  if (depth >= SRCIRLS_GALLERY_FEATURES && !read_features (self, file, error))
    return NULL;
  if (depth >= SRCIRLS_GALLERY_CROPS && !read_crops (self, file, error))
    return NULL;
  return g_steal_pointer (&gallery);
}

SrcirlsStoredCrop
srcirls_gallery_find_crop (
    const SrcirlsGallery *gallery, const SrcirlsFile *file, guint face)
{
  const Loaded *self = (const Loaded *) gallery;

  return (SrcirlsStoredCrop){
    .file = file,
    .offset = self->at.crops + face * srcirls_crop_size (&gallery->projection),
    .checksum = gallery->ids[face],
  };
}

gsize
srcirls_crop_size (const SrcirlsProjectionParams *params)
{
  return (gsize) params->crop_width * params->crop_height;
}

gboolean
srcirls_stored_crop_read (
    const SrcirlsStoredCrop *crop, guint8 *pixels, gsize size, GError **error)
{
  return srcirls_file_read (crop->file, crop->offset, pixels, size, error) &&
      check_crop (crop, pixels, size, error);
}

SrcirlsImage *
srcirls_stored_crop_load (const SrcirlsStoredCrop *crop,
    const SrcirlsProjectionParams *params, GError **error)
{
  g_autoptr (SrcirlsImage) image =
      srcirls_image_new (params->crop_width, params->crop_height);

  return srcirls_stored_crop_read (
             crop, image->pixels, srcirls_crop_size (params), error)
      ? g_steal_pointer (&image)
      : NULL;
}

SrcirlsGallery *
srcirls_gallery_open (
    const gchar *path, SrcirlsGalleryDepth depth, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);

  return file ? srcirls_gallery_read (file, depth, error) : NULL;
}

SrcirlsGallery *
srcirls_gallery_verify (const gchar *path, GError **error)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);
  g_autoptr (SrcirlsGallery) gallery = file
      ? srcirls_gallery_read (file, SRCIRLS_GALLERY_FEATURES, error)
      : NULL;

  if (!gallery)
    return NULL;

  gsize size = srcirls_crop_size (&gallery->projection);
  g_autofree guint8 *pixels = g_malloc (size);
  for (guint i = 0; i < gallery->n_faces; i++) {
    SrcirlsStoredCrop crop = srcirls_gallery_find_crop (gallery, file, i);

    if (!srcirls_stored_crop_read (&crop, pixels, size, error))
      return NULL;
  }
  return g_steal_pointer (&gallery);
}

const gchar *
srcirls_gallery_name_of (const SrcirlsGallery *gallery, guint face)
{
  guint32 label = gallery->labels[face];

  return label == SRCIRLS_LABEL_STRANGER ? NULL : gallery->names[label];
}

SrcirlsPersonId
srcirls_gallery_person_of (const SrcirlsGallery *gallery, guint face)
{
  guint32 label = gallery->labels[face];

  return label == SRCIRLS_LABEL_STRANGER ? 0 : gallery->person_ids[label];
}

const gchar *
srcirls_gallery_find_name (
    const SrcirlsGallery *gallery, SrcirlsPersonId person)
{
  for (guint i = 0; i < gallery->n_people; i++) {
    if (gallery->person_ids[i] == person)
      return gallery->names[i];
  }
  for (guint i = 0; i < gallery->n_absent; i++) {
    if (gallery->absent_ids[i] == person)
      return gallery->absent_names[i];
  }
  return NULL;
}

static void
clear_loaded (gpointer data)
{
  Loaded *self = data;

  g_free (self->gallery.path);
  g_bytes_unref (self->gallery.calibration);
  g_bytes_unref (self->gallery.projection_state);
  g_bytes_unref (self->header);
  g_bytes_unref (self->features);
  g_bytes_unref (self->pixels);
  g_free (self->texts);
  g_free (self->derived_ids);
  g_free (self->crops);
}

void
srcirls_gallery_unref (SrcirlsGallery *gallery)
{
  g_atomic_rc_box_release_full (gallery, clear_loaded);
}
