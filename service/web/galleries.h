/* The galleries that the service uses, kept up to date, and the history with
 * them. The first is the one that the page and the APIs work on. Any thread may
 * call. */
#pragma once

#include "gallery/draft.h"
#include "model/likeness.h"
#include "service/history/history.h"
#include "stream/settings.h"

typedef struct _WebGalleries WebGalleries;

/* @history may be NULL. */
WebGalleries *web_galleries_new (SrcirlsHistory *history);
void web_galleries_free (WebGalleries *self);

/* Who uses which gallery, and how. */
typedef struct {
  const gchar *camera; /* NULL for [general] */
  SrcirlsSettings *settings;
} WebGalleryUse;

/* Follows the galleries of an array of WebGalleryUse, in place of any others.
 * With @create, one that is missing is made empty. The calls below need one to
 * have succeeded. */
gboolean web_galleries_configure (
    WebGalleries *self, const GArray *uses, gboolean create, GError **error);

/* Brings the history into line with the galleries, if they have changed. */
gboolean web_galleries_update_history (WebGalleries *self, GError **error);

/* Of the first gallery. The caller owns each result. */
SrcirlsSettings *web_galleries_get_settings (WebGalleries *self);
SrcirlsRecogniser *web_galleries_get_recogniser (WebGalleries *self);
SrcirlsDraft *web_galleries_edit (WebGalleries *self, GError **error);

/* A reference to the recogniser of @camera, or else to the first gallery's. */
SrcirlsRecogniser *web_galleries_get_for_camera (
    WebGalleries *self, const gchar *camera, gboolean *tests_liveness);

/* The person whom @camera, or with NULL the first gallery, calls @name; or who
 * last had that name, since a camera can be a moment behind. 0 if none. */
SrcirlsPersonId web_galleries_find_person (
    WebGalleries *self, const gchar *camera, const gchar *name);

/* Of all the faces of @person. It is empty if the gallery has no model. */
SrcirlsLikeness web_likeness_of_person (
    const SrcirlsRecogniser *recogniser, SrcirlsPersonId person);

/* As srcirls_edit_save(), but it prints no warning. On return, the next request
 * and the history have the change. */
gboolean web_galleries_save (WebGalleries *self, SrcirlsDraft *draft,
    GHashTable *changed, GPtrArray *warnings, GError **error);
