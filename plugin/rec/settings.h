/* The properties of srcirlsrec. The caller holds the element's object lock. */
#pragma once

#include "stream/analyser.h"

typedef enum {
  SRCIRLS_MODE_AUTO,
  SRCIRLS_MODE_LIVE,
  SRCIRLS_MODE_OFFLINE
} SrcirlsMode;
typedef enum {
  SRCIRLS_BOXES_DETECT,
  SRCIRLS_BOXES_UPSTREAM
} SrcirlsBoxes;

typedef struct {
  gchar *gallery;
  gboolean track;
  gint mode;  /* SrcirlsMode */
  gint boxes; /* SrcirlsBoxes */
  guint min_face;
  gchar *ignore;
  gdouble stranger_rate;
  gint solver; /* SrcirlsSolverKind */
  gdouble lambda, tau;
  gboolean robust;
  gchar *device;
  gchar *snapshot_dir;
  guint64 snapshot_max_size;
} SrcirlsRecSettings;

/* The properties are construct ones, which sets their defaults. */
void srcirls_rec_settings_install (GObjectClass *object_class);
void srcirls_rec_settings_set (
    SrcirlsRecSettings *settings, guint id, const GValue *value);
void srcirls_rec_settings_get (
    SrcirlsRecSettings *settings, guint id, GValue *value);

SrcirlsRecSettings *srcirls_rec_settings_copy (
    const SrcirlsRecSettings *settings);
void srcirls_rec_settings_free (SrcirlsRecSettings *settings);

/* "x,y,width,height;..." as an array of SrcirlsBox. @text may be NULL. */
GArray *srcirls_parse_rectangles (const gchar *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsRecSettings, srcirls_rec_settings_free)
