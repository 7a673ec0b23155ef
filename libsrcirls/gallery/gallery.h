/* A gallery in memory: immutable, and independent of its
 * file once opened. */
#pragma once

#include "gallery/people.h"
#include "projection/projection.h"

/* How a face's id is shown and given. */
#define SRCIRLS_ID_FORMAT "%08x"

/* How much of the file to read and check; each includes those above it. */
typedef enum {
  SRCIRLS_GALLERY_HEADER,
  SRCIRLS_GALLERY_FEATURES,
  SRCIRLS_GALLERY_CROPS,
} SrcirlsGalleryDepth;

typedef struct {
  gchar *path;
  gboolean cropped; /* pictures are face crops, and need no detector */
  SrcirlsProjectionParams projection;
  GBytes *calibration;

  guint n_people;
  const gchar *const *names;
  const SrcirlsPersonId *person_ids; /* one for each name */

  /* People who have lost all their faces, but whom nobody removed. Enrolling
   * such a name again restores its id. */
  guint n_absent;
  const gchar *const *absent_names;
  const SrcirlsPersonId *absent_ids;

  /* Oldest first. The person of an order is neither enrolled nor absent. */
  guint n_orders;
  const SrcirlsOrder *orders;

  guint n_faces;
  const guint32 *labels; /* an index into names, or SRCIRLS_LABEL_STRANGER */
  const guint32 *ids;    /* of each face: the checksum of its crop */
  const gchar *const *sources; /* the name of the file each face came from */
  const SrcirlsPersonId *dismissed_from; /* as in SrcirlsEntry */

  /* From SRCIRLS_GALLERY_FEATURES. */
  GBytes *projection_state;
  const gfloat *features; /* n_faces rows of projection.dim */
  const gfloat
      *copies; /* for each face in turn, the rows of its blurred copies */

  /* From SRCIRLS_GALLERY_CROPS. */
  const guint8 *const *crops;
} SrcirlsGallery;

/* Trusts nothing in the file. Errors name @path. */
SrcirlsGallery *srcirls_gallery_open (
    const gchar *path, SrcirlsGalleryDepth depth, GError **error);

void srcirls_gallery_unref (SrcirlsGallery *gallery);

/* Whose face that is: a name, or NULL for a stranger. */
const gchar *srcirls_gallery_name_of (
    const SrcirlsGallery *gallery, guint face);

/* The same as an id, or 0 for a stranger. */
SrcirlsPersonId srcirls_gallery_person_of (
    const SrcirlsGallery *gallery, guint face);

/* The name of an enrolled or absent person, or NULL. It looks through all. */
const gchar *srcirls_gallery_find_name (
    const SrcirlsGallery *gallery, SrcirlsPersonId person);

/* Checks the crops too, holding one at a time, and returns the gallery open to
 * SRCIRLS_GALLERY_FEATURES. */
SrcirlsGallery *srcirls_gallery_verify (const gchar *path, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsGallery, srcirls_gallery_unref)
