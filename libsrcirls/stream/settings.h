/* What a user can set. Each setting is declared once, in settings.c, with its
 * name, range, default and help. The properties of srcirlsrec, the tools'
 * options and the keys of srcirls-watch all follow from that. */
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
  gint direction; /* GstVideoOrientationMethod */
  gchar *ignore;
  gdouble stranger_rate;
  gint solver; /* SrcirlsSolverKind */
  gdouble lambda, tau, epsilon;
  gboolean robust, liveness;
  gchar *device;
  gboolean decode_all;
  gchar *snapshot_dir;
  guint64 snapshot_max_size;
  gboolean portraits;
} SrcirlsSettings;

/* The jobs that a setting bears on. A tool offers the settings of its jobs. */
typedef enum {
  SRCIRLS_FOR_STREAMS = 1 << 0, /* the element's alone */
  SRCIRLS_FOR_NAMING = 1 << 1,
  SRCIRLS_FOR_SEARCH = 1 << 2,
  SRCIRLS_FOR_VIDEO = 1 << 3,
  SRCIRLS_FOR_CAMERA_PICTURES = 1 << 4, /* as opposed to films and albums */
} SrcirlsSettingUse;

typedef struct {
  GParamSpec *spec;
  gsize offset; /* of its field in SrcirlsSettings */
  SrcirlsSettingUse use;
  const gchar *placeholder; /* for its value in --help */
} SrcirlsSetting;

/* All of them, ending with one that has no spec. Never freed. */
const SrcirlsSetting *srcirls_setting_table (void);

/* NULL if there is none of that name. */
const SrcirlsSetting *srcirls_setting_find (const gchar *name);

/* With the defaults. */
SrcirlsSettings *srcirls_settings_new (void);
SrcirlsSettings *srcirls_settings_copy (const SrcirlsSettings *settings);
void srcirls_settings_free (SrcirlsSettings *settings);

/* @value has the type of the setting's spec. */
void srcirls_settings_set (SrcirlsSettings *settings,
    const SrcirlsSetting *setting, const GValue *value);
void srcirls_settings_get (const SrcirlsSettings *settings,
    const SrcirlsSetting *setting, GValue *value);

/* The parts that the library's objects take. They borrow the strings. */
SrcirlsRecogniserOptions srcirls_settings_for_recogniser (
    const SrcirlsSettings *settings);
SrcirlsTrackerOptions srcirls_settings_for_tracker (
    const SrcirlsSettings *settings);

/* "x,y,width,height;..." as an array of SrcirlsBox. @text may be NULL. */
GArray *srcirls_parse_rectangles (const gchar *text, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsSettings, srcirls_settings_free)
