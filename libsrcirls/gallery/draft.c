#include "gallery/draft-private.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"
#include "face/view.h"
#include "gallery/format.h"
#include "gallery/name.h"
#include "match/calibration.h"
#include "model/crop.h"
#include "solver/kernels.h"

/* Below the 1 that enrolment asks, so that another precision of the same model
 * does not silence a face at the margin. */
#define MIN_STORED_STRENGTH 0.9F

static gboolean
learns_from_faces (const SrcirlsDraft *self)
{
  return srcirls_projection_learns_from_faces (self->content.projection.name);
}

static void
forget_projection (SrcirlsDraft *self)
{
  if (!self->content.projection_state)
    return;
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  g_clear_pointer (&self->content.projection_state, g_bytes_unref);
  for (guint i = 0; i < self->content.entries->len; i++)
    entry_at (self, i)->feature = entry_at (self, i)->copies = NULL;
}

void
srcirls_draft_note_change (SrcirlsDraft *self)
{
  if (learns_from_faces (self))
    forget_projection (self);
}

static gboolean
append (SrcirlsDraft *self, const SrcirlsEntry *entry, GError **error)
{
  if (self->content.entries->len == SRCIRLS_MAX_GALLERY_FACES)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "%s: a gallery holds at most %d faces", self->path,
        SRCIRLS_MAX_GALLERY_FACES);
  g_array_append_val (self->content.entries, *entry);
  return TRUE;
}

/* The result and its @file last as long as the draft. */
static const SrcirlsGallery *
hold_gallery (SrcirlsDraft *self, const gchar *path, const SrcirlsFile **file,
    GError **error)
{
  SrcirlsFile *opened = srcirls_file_open (path, error);

  if (!opened)
    return NULL;
  g_ptr_array_add (self->files, opened);
  *file = opened;

  SrcirlsGallery *gallery =
      srcirls_gallery_read (opened, SRCIRLS_GALLERY_FEATURES, error);
  if (gallery)
    g_ptr_array_add (self->galleries, gallery);
  return gallery;
}

static SrcirlsEntry
entry_of (const SrcirlsGallery *gallery, const SrcirlsFile *file, guint face)
{
  gsize start = (gsize) face * gallery->projection.dim;

  return (SrcirlsEntry){
    .name = srcirls_gallery_name_of (gallery, face),
    .source = gallery->sources[face],
    .feature = gallery->features + start,
    .copies = gallery->copies + start * gallery->projection.n_copies,
    .crop = srcirls_gallery_find_crop (gallery, file, face),
    .dismissed_from = gallery->dismissed_from[face],
  };
}

static void
load_people (SrcirlsDraft *self, const SrcirlsGallery *gallery)
{
  SrcirlsPeople *people = self->content.people;

  for (guint i = 0; i < gallery->n_people; i++)
    srcirls_people_put (people, gallery->names[i], gallery->person_ids[i]);
  for (guint i = 0; i < gallery->n_absent; i++)
    srcirls_people_put (
        people, gallery->absent_names[i], gallery->absent_ids[i]);
  for (guint i = 0; i < gallery->n_orders; i++)
    srcirls_people_put_order (people, gallery->orders[i]);
}

/* A file that is no gallery, or is damaged, is replaced all the same. */
static void
inherit_people (SrcirlsDraft *self)
{
  g_autoptr (SrcirlsGallery) original =
      srcirls_gallery_open (self->path, SRCIRLS_GALLERY_HEADER, NULL);

  if (original)
    load_people (self, original);
}

static gboolean
load_original (SrcirlsDraft *self, GError **error)
{
  const SrcirlsFile *file;
  const SrcirlsGallery *gallery = hold_gallery (self, self->path, &file, error);

  if (!gallery)
    return FALSE;
  load_people (self, gallery);
  self->content.cropped = gallery->cropped;
  self->content.projection = gallery->projection;
  self->content.projection_state = g_bytes_ref (gallery->projection_state);
  g_array_set_size (self->content.entries, gallery->n_faces);
  for (guint i = 0; i < gallery->n_faces; i++)
    *entry_at (self, i) = entry_of (gallery, file, i);
  return TRUE;
}

SrcirlsDraft *
srcirls_draft_new (const gchar *path, SrcirlsDraftMode mode,
    const gchar *device, GError **error)
{
  g_autoptr (SrcirlsDraft) self = g_new0 (SrcirlsDraft, 1);

  self->path = g_strdup (path);
  self->device = g_strdup (device);
  self->content.projection.name = "learned";
  srcirls_projection_settle_crop (&self->content.projection);
  self->content.entries = g_array_new (FALSE, FALSE, sizeof (SrcirlsEntry));
  self->content.people = srcirls_people_new ();
  self->files =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_file_close);
  self->galleries =
      g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_gallery_unref);
  self->features = g_ptr_array_new_with_free_func (g_free);
  self->texts = g_string_chunk_new (4096);
  g_mutex_init (&self->features_lock);

  self->replacement = srcirls_replacement_begin (path, 0600, error);
  if (!self->replacement)
    return NULL;
  if (srcirls_replacement_has_original (self->replacement)) {
    if (mode == SRCIRLS_DRAFT_REFUSE) {
      g_set_error (error, G_FILE_ERROR, G_FILE_ERROR_EXIST,
          "%s: it exists already; --force replaces it", path);
      return NULL;
    }
    if (mode == SRCIRLS_DRAFT_REPLACE)
      inherit_people (self);
    if (mode == SRCIRLS_DRAFT_EXTEND && !load_original (self, error))
      return NULL;
  }
  return g_steal_pointer (&self);
}

SrcirlsDraft *
srcirls_draft_open (const gchar *path, const gchar *device, GError **error)
{
  g_autoptr (SrcirlsDraft) self =
      srcirls_draft_new (path, SRCIRLS_DRAFT_EXTEND, device, error);

  /* If there was nothing to extend, reading the file says why. */
  return self &&
          (srcirls_replacement_has_original (self->replacement) ||
              load_original (self, error))
      ? g_steal_pointer (&self)
      : NULL;
}

void
srcirls_draft_free (SrcirlsDraft *self)
{
  g_clear_pointer (&self->replacement, srcirls_replacement_free);
  g_clear_pointer (&self->projection, srcirls_projection_unref);
  g_clear_pointer (&self->scratch, srcirls_file_close);
  g_bytes_unref (self->content.projection_state);
  g_bytes_unref (self->content.calibration);
  g_array_unref (self->content.entries);
  srcirls_people_free (self->content.people);
  g_ptr_array_unref (self->files);
  g_ptr_array_unref (self->galleries);
  g_ptr_array_unref (self->features);
  g_string_chunk_free (self->texts);
  g_mutex_clear (&self->features_lock);
  g_free (self->device);
  g_free (self->path);
  g_free (self);
}

const SrcirlsContent *
srcirls_draft_get_content (const SrcirlsDraft *self)
{
  return &self->content;
}

static gboolean
store_crop (SrcirlsDraft *self, const SrcirlsImage *image,
    SrcirlsStoredCrop *crop, GError **error)
{
  gsize size = srcirls_crop_size (&self->content.projection);

  if (!self->scratch)
    self->scratch = srcirls_file_new_scratch (self->path, error);
  if (!self->scratch)
    return FALSE;
  *crop = (SrcirlsStoredCrop){
    .file = self->scratch,
    .offset = self->scratch->size,
    .checksum = srcirls_format_checksum (0, image->pixels, size),
  };
  self->scratch->size += size;
  return srcirls_file_write (
      self->scratch, crop->offset, image->pixels, size, error);
}

/* Brings a @crop of the size in @from to the draft's size. An aligned crop
 * gains or loses its margin, and the face in it keeps its scale. */
static gboolean
resize_crop (SrcirlsDraft *self, SrcirlsStoredCrop *crop,
    const SrcirlsProjectionParams *from, GError **error)
{
  const SrcirlsProjectionParams *to = &self->content.projection;

  if (from->crop_width == to->crop_width &&
      from->crop_height == to->crop_height)
    return TRUE;

  g_autoptr (SrcirlsImage) image = srcirls_stored_crop_load (crop, from, error);
  if (!image)
    return FALSE;

  SrcirlsLuma luma = srcirls_luma_from_image (image);
  g_autoptr (SrcirlsImage) resized = !self->content.cropped &&
          srcirls_crop_is_aligned (from->crop_width, from->crop_height) &&
          srcirls_crop_is_aligned (to->crop_width, to->crop_height)
      ? srcirls_crop_reframe (image, to->crop_width)
      : srcirls_luma_resize (&luma, to->crop_width, to->crop_height);
  return store_crop (self, resized, crop, error);
}

gboolean
srcirls_draft_configure (SrcirlsDraft *self, gboolean cropped,
    const SrcirlsProjectionParams *params, GError **error)
{
  SrcirlsProjectionParams before = self->content.projection;

  forget_projection (self);
  self->content.cropped = cropped;
  self->content.projection = *params;
  self->content.projection.name = g_intern_string (params->name);
  if (cropped && params->crop_width == SRCIRLS_WIDE_SIDE)
    self->content.projection.crop_width = self->content.projection.crop_height =
        SRCIRLS_ALIGNED_SIDE;
  for (guint i = 0; i < self->content.entries->len; i++) {
    if (!resize_crop (self, &entry_at (self, i)->crop, &before, error))
      return FALSE;
  }
  return TRUE;
}

/* All crops, in memory and in the file's order. */
typedef struct {
  SrcirlsCropSet set;
  guint32 *labels;
  const guint8 **crops;
  guint8 *pixels;
} LoadedCrops;

static void
loaded_crops_clear (LoadedCrops *loaded)
{
  g_free (loaded->labels);
  g_free (loaded->crops);
  g_free (loaded->pixels);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (LoadedCrops, loaded_crops_clear)

static gboolean
load_crops (SrcirlsDraft *self, LoadedCrops *loaded, GError **error)
{
  guint count = self->content.entries->len;
  gsize size = srcirls_crop_size (&self->content.projection);

  loaded->labels = srcirls_entries_sort (self->content.entries);
  loaded->crops = g_new (const guint8 *, count);
  loaded->pixels = g_try_malloc (count * size + 1);
  loaded->set = (SrcirlsCropSet){ count, loaded->crops, loaded->labels };
  if (!loaded->pixels)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED,
        "%s: there is not enough memory for its %u crops", self->path, count);
  for (guint i = 0; i < count; i++) {
    loaded->crops[i] = loaded->pixels + i * size;
    if (!srcirls_stored_crop_read (
            &entry_at (self, i)->crop, loaded->pixels + i * size, size, error))
      return FALSE;
  }
  return TRUE;
}

SrcirlsProjection *
srcirls_draft_fit (SrcirlsDraft *self, GError **error)
{
  SrcirlsContent *content = &self->content;
  g_auto (LoadedCrops) loaded = { 0 };

  if (self->projection)
    return self->projection;
  if (content->projection_state) {
    self->projection = srcirls_projection_restore (
        &content->projection, content->projection_state, self->device, error);
  } else {
    if (learns_from_faces (self) && !load_crops (self, &loaded, error))
      return NULL;
    self->projection = srcirls_projection_fit (
        &content->projection, &loaded.set, self->device, error);
  }
  if (!self->projection) {
    g_prefix_error (error, "%s: ", self->path);
    return NULL;
  }

  g_bytes_unref (content->projection_state);
  content->projection = *srcirls_projection_get_params (self->projection);
  content->projection_state =
      g_bytes_ref (srcirls_projection_get_state (self->projection));
  return self->projection;
}

static gfloat *
new_features (SrcirlsDraft *self, gsize count)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&self->features_lock);
  gfloat *feature = g_new0 (gfloat, count * self->content.projection.dim);

  g_ptr_array_add (self->features, feature);
  return feature;
}

gboolean
srcirls_draft_add (SrcirlsDraft *self, const gchar *name, const gchar *source,
    const SrcirlsImage *crop, const gfloat *feature, GError **error)
{
  g_return_val_if_fail (crop->width == self->content.projection.crop_width &&
          crop->height == self->content.projection.crop_height,
      FALSE);

  g_autofree gchar *storable = srcirls_text_make_storable (source);
  SrcirlsEntry entry = {
    .name = name ? g_string_chunk_insert_const (self->texts, name) : NULL,
    .source = g_string_chunk_insert (self->texts, storable),
  };

  srcirls_draft_note_change (self);
  if (name)
    srcirls_people_enrol (self->content.people, name);
  if (feature && self->projection)
    entry.feature = memcpy (new_features (self, 1), feature,
        self->content.projection.dim * sizeof *feature);
  return store_crop (self, crop, &entry.crop, error) &&
      append (self, &entry, error);
}

void
srcirls_draft_fake_copies (SrcirlsDraft *self, guint index)
{
  const SrcirlsProjectionParams *params = &self->content.projection;
  SrcirlsEntry *entry = entry_at (self, index);
  gfloat *copies = new_features (self, params->n_copies);

  for (gsize i = 0; i < params->n_copies; i++)
    memcpy (
        copies + i * params->dim, entry->feature, params->dim * sizeof *copies);
  entry->copies = copies;
}

static gboolean
shares_projection (const SrcirlsContent *content, const SrcirlsGallery *other)
{
  const SrcirlsProjectionParams *a = &content->projection;
  const SrcirlsProjectionParams *b = &other->projection;

  return content->projection_state && g_str_equal (a->name, b->name) &&
      a->dim == b->dim && a->seed == b->seed && a->n_copies == b->n_copies &&
      a->crop_width == b->crop_width && a->crop_height == b->crop_height &&
      g_bytes_equal (content->projection_state, other->projection_state);
}

static gboolean
check_alignment (
    const SrcirlsDraft *self, const SrcirlsGallery *other, GError **error)
{
  return other->cropped == self->content.cropped ||
      srcirls_fail (error, SRCIRLS_ERROR_INVALID,
          "%s: it was built %s --cropped and %s was not, so their faces are "
          "not aligned alike",
          other->path, other->cropped ? "with" : "without", self->path);
}

gboolean
srcirls_draft_take_faces (SrcirlsDraft *self, const SrcirlsGallery *other,
    const SrcirlsFile *file, const gchar *name, GError **error)
{
  srcirls_draft_note_change (self);

  gboolean shared = shares_projection (&self->content, other);
  for (guint i = 0; i < other->n_faces; i++) {
    SrcirlsEntry entry = entry_of (other, file, i);

    if (name && g_strcmp0 (entry.name, name) != 0)
      continue;
    if (!shared)
      entry.feature = entry.copies = NULL;
    if (!resize_crop (self, &entry.crop, &other->projection, error) ||
        !append (self, &entry, error))
      return FALSE;
  }
  return TRUE;
}

gboolean
srcirls_draft_import (SrcirlsDraft *self, const gchar *path, GError **error)
{
  const SrcirlsFile *file;
  const SrcirlsGallery *other = hold_gallery (self, path, &file, error);

  if (!other || !check_alignment (self, other, error))
    return FALSE;
  for (guint i = 0; i < other->n_people; i++)
    srcirls_people_import (
        self->content.people, other->names[i], other->person_ids[i]);
  return srcirls_draft_take_faces (self, other, file, NULL, error);
}

guint
srcirls_draft_remove (SrcirlsDraft *self, SrcirlsEntryTest test, gpointer data)
{
  guint count = self->content.entries->len, n_kept = 0;

  for (guint i = 0; i < count; i++) {
    if (!test (entry_at (self, i), data))
      *entry_at (self, n_kept++) = *entry_at (self, i);
  }
  g_array_set_size (self->content.entries, n_kept);
  if (n_kept < count)
    srcirls_draft_note_change (self);
  return count - n_kept;
}

static gboolean
is_repeat (const SrcirlsEntry *entry, gpointer seen)
{
  return !g_hash_table_add (seen,
      g_strdup_printf (
          "%08x%s", entry->crop.checksum, entry->name ? entry->name : ""));
}

guint
srcirls_draft_remove_repeats (SrcirlsDraft *self)
{
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  return srcirls_draft_remove (self, is_repeat, seen);
}

static gboolean
is_projected (const SrcirlsDraft *self, const SrcirlsEntry *entry)
{
  return entry->feature &&
      (entry->copies || self->content.projection.n_copies == 0);
}

static gboolean
make_feature (
    SrcirlsDraft *self, SrcirlsEntry *entry, const guint8 *crop, GError **error)
{
  gfloat *feature = new_features (self, 1);
  SrcirlsQuality quality;

  if (!srcirls_projection_apply (
          self->projection, crop, feature, &quality, error))
    return FALSE;
  if (quality.strength < MIN_STORED_STRENGTH)
    memset (feature, 0, self->content.projection.dim * sizeof *feature);
  entry->feature = feature;
  return TRUE;
}

/* The copies of a face that matches nobody match nobody either. */
static gboolean
make_copies (
    SrcirlsDraft *self, SrcirlsEntry *entry, const guint8 *crop, GError **error)
{
  const SrcirlsProjectionParams *params = &self->content.projection;
  gfloat *copies = new_features (self, params->n_copies);

  if (srcirls_dot (entry->feature, entry->feature, params->dim) > 0 &&
      !srcirls_projection_apply_copies (self->projection, crop, copies, error))
    return FALSE;
  entry->copies = copies;
  return TRUE;
}

gboolean
srcirls_draft_project (SrcirlsDraft *self, guint index, GError **error)
{
  SrcirlsEntry *entry = entry_at (self, index);

  if (is_projected (self, entry))
    return TRUE;

  g_autoptr (SrcirlsImage) crop =
      srcirls_stored_crop_load (&entry->crop, &self->content.projection, error);

  return crop &&
      (entry->feature || make_feature (self, entry, crop->pixels, error)) &&
      make_copies (self, entry, crop->pixels, error);
}

gboolean
srcirls_draft_needs_projecting (const SrcirlsDraft *self)
{
  for (guint i = 0; i < self->content.entries->len; i++) {
    if (!is_projected (self, entry_at (self, i)))
      return TRUE;
  }
  return !self->content.projection_state;
}

static gboolean
project_rest (SrcirlsDraft *self, GError **error)
{
  if (srcirls_draft_needs_projecting (self) && !srcirls_draft_fit (self, error))
    return FALSE;
  for (guint i = 0; i < self->content.entries->len; i++) {
    if (!srcirls_draft_project (self, i, error))
      return FALSE;
  }
  return TRUE;
}

static GBytes *
calibrate (SrcirlsDraft *self, gchar **shortfall, GError **error)
{
  g_auto (LoadedCrops) loaded = { 0 };

  if (!srcirls_projection_needs_calibration (self->content.projection.name))
    return g_bytes_new (NULL, 0);
  return load_crops (self, &loaded, error)
      ? srcirls_calibration_fit (
            &self->content.projection, &loaded.set, shortfall, error)
      : NULL;
}

gboolean
srcirls_draft_commit (SrcirlsDraft *self, gchar **shortfall, GError **error)
{
  if (!project_rest (self, error))
    return FALSE;
  self->content.calibration = calibrate (self, shortfall, error);
  return self->content.calibration &&
      srcirls_gallery_write (srcirls_replacement_get_file (self->replacement),
          &self->content, error) &&
      srcirls_replacement_commit (self->replacement, error);
}
