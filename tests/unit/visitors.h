/* For the tests of snapshots and strangers: real faces from LFW. */
#pragma once

#include <glob.h>

#include "face/locate.h"
#include "face/view.h"
#include "gallery-tools/photo/photo.h"

/* Skips the test and returns NULL without the models. */
static inline SrcirlsProjection *
open_learned (void)
{
  SrcirlsProjectionParams params = { .name = "learned",
    .crop_width = SRCIRLS_WIDE_SIDE,
    .crop_height = SRCIRLS_WIDE_SIDE };
  g_autoptr (GError) error = NULL;

  if (!g_getenv ("SRCIRLS_MODEL_DIR")) {
    g_test_skip ("needs OpenVINO and the models");
    return NULL;
  }

  SrcirlsProjection *learned =
      srcirls_projection_fit (&params, NULL, NULL, &error);
  g_assert_no_error (error);
  return learned;
}

/* Skips the test and returns FALSE without the evaluation sets. */
static inline gboolean
find_lfw (const gchar *part, glob_t *photos)
{
  const gchar *data = g_getenv ("SRCIRLS_TEST_DATA");

  if (!data) {
    g_test_skip ("needs the evaluation sets (SRCIRLS_TEST_DATA)");
    return FALSE;
  }

  g_autofree gchar *pattern =
      g_build_filename (data, "lfw", part, "*", "*.jpg", NULL);
  g_assert_cmpint (glob (pattern, 0, NULL, photos), ==, 0);
  return TRUE;
}

/* The projected subject of a picture, or NULL unless it could be enrolled. */
static inline SrcirlsView *
view_subject (SrcirlsDetector *detector, SrcirlsProjection *learned,
    const SrcirlsLuma *luma)
{
  g_autoptr (GArray) faces = srcirls_locate_faces (detector, luma, 0, NULL);
  const SrcirlsDetection *face = srcirls_dominant_face (faces, luma);

  if (!face)
    return NULL;

  g_autoptr (SrcirlsView) view = srcirls_view_take (luma, face, learned, NULL);

  return srcirls_view_grade (view) < SRCIRLS_GRADE_GOOD
      ? NULL
      : g_steal_pointer (&view);
}
