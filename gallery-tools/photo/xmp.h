/* The people in XMP metadata: the face regions of the Metadata Working Group
 * (MWG) and of Microsoft, and IPTC's list of the people shown. */
#pragma once

#include "image/geometry.h"

typedef struct {
  gchar *name; /* as a gallery stores it */

  /* In fractions of the stored picture, before its EXIF orientation is applied.
   * Without an area, it only says that the person is shown. */
  SrcirlsBox box;
  gboolean is_guess; /* srcirls wrote it, and nobody has renamed it */
} SrcirlsFaceTag;

/* An array of SrcirlsFaceTag that frees their names. */
GArray *srcirls_face_tags_new (void);

typedef struct _SrcirlsXmp SrcirlsXmp;

/* Errors start with @name. Nothing in @text can make it read another file. */
SrcirlsXmp *srcirls_xmp_parse (const gchar *name, GBytes *text, GError **error);
SrcirlsXmp *srcirls_xmp_load (const gchar *path, GError **error);
SrcirlsXmp *srcirls_xmp_new (void);
void srcirls_xmp_free (SrcirlsXmp *self);

/* The sidecars that a photo or video has: "a.jpg.xmp" first, then "a.xmp". */
GStrv srcirls_xmp_find_sidecars (const gchar *path);
gboolean srcirls_is_named_as_xmp (const gchar *path);

/* The named face regions, as SrcirlsFaceTag. Programs write the same faces in
 * both forms, so Microsoft's count only if a user has named none of MWG's. */
GArray *srcirls_xmp_get_faces (const SrcirlsXmp *self);

/* A new sidecar starts as a copy of other XMP, in which the user may go on
 * tagging. So it is marked as a copy, and it counts as one until someone
 * changes its tags. Our guesses make no difference to that. */
void srcirls_xmp_mark_as_copy (SrcirlsXmp *self);
gboolean srcirls_xmp_is_copy (const SrcirlsXmp *self);

/* The picture's size that the regions were drawn on; 0 if it is not stated. */
void srcirls_xmp_get_size (const SrcirlsXmp *self, gint *width, gint *height);

/* Replaces our earlier guesses with the SrcirlsFaceTag in @guesses, and keeps
 * all else. A face or a name that a user has tagged gets no second region.
 * @width and @height are those of the stored picture. */
void srcirls_xmp_set_guesses (
    SrcirlsXmp *self, const GArray *guesses, gint width, gint height);

/* Appends the text of a sidecar. */
void srcirls_xmp_format (const SrcirlsXmp *self, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsXmp, srcirls_xmp_free)
