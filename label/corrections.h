/* What a user has said about single appearances. It is kept beside the gallery,
 * as GALLERY.corrections, and holds in every later run with that gallery. */
#pragma once

#include "base/fingerprint.h"
#include "base/json.h"
#include "label/video.h"

/* Finds an appearance again, however later runs cut or name it: a moment, and a
 * point on the face in fractions of the picture. */
typedef struct {
  GstClockTime time;
  SrcirlsPoint point;
} LabelAnchor;

typedef struct {
  SrcirlsFingerprint video; /* from label_content_key () */
  LabelAnchor anchor;
  SrcirlsPersonId person; /* 0 for nobody who is enrolled */
} LabelCorrection;

/* Reads all but the person from the members video, time, x and y. */
gboolean label_correction_parse (
    JsonObject *object, LabelCorrection *correction);

/* The member if it is a string, or else NULL. */
const gchar *label_json_text (JsonObject *object, const gchar *member);

/* Calls @take for each line of JSON Lines, until it returns FALSE. The error
 * then starts with @name and the line's number. */
gboolean label_read_lines (const gchar *name, const gchar *text,
    gboolean (*take) (JsonObject *line, gpointer data, GError **error),
    gpointer data, GError **error);

/* Returns a GArray of LabelCorrection for each video's key, oldest first. */
GHashTable *label_corrections_load (const gchar *gallery, GError **error);

/* Appends the LabelCorrection in @corrections to the file, atomically. */
gboolean label_corrections_store (
    const gchar *gallery, const GArray *corrections, GError **error);

/* These two need the record's traces. The first follows renames and merges, and
 * ignores a correction to someone whom @gallery no longer has. */
void label_corrections_apply (const GArray *corrections,
    const SrcirlsGallery *gallery, LabelVideo *video);

/* Returns a LabelAnchor for each appearance. */
GArray *label_anchors_find (const LabelVideo *video);
