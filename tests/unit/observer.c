/* The observer, on drawn faces. */
#include "identity/observer.h"
#include "sketches.h"

/* Shows @crop at @time, and returns the subject that is then in sight. */
static const SrcirlsSubject *
show (SrcirlsObserver *observer, guint8 *crop, GstClockTime time)
{
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 48, 48, crop });
  const GPtrArray *subjects = srcirls_observer_step (
      observer, &(SrcirlsFrame){ .luma = &luma, .time = time }, NULL);

  for (guint i = 0; i < subjects->len; i++)
    if (((SrcirlsSubject *) subjects->pdata[i])->track->visible)
      return subjects->pdata[i];
  g_assert_not_reached ();
}

static void
test_cuts_and_gaps (void)
{
  SrcirlsProjectionParams params = {
    .name = "downsample", .crop_width = 48, .crop_height = 48
  };
  g_auto (Sketches) faces = sketch (&params, 0, 2, 1, 1);
  g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
  g_autoptr (SrcirlsObserver) observer = srcirls_observer_new (
      NULL, projection, &(SrcirlsTrackerOptions){ 0 }, NULL);

  /* A cut begins a track in that very frame. */
  for (guint frame = 0; frame < 20; frame++) {
    const SrcirlsSubject *subject =
        show (observer, faces.crops[frame / 10], frame * GST_SECOND / 25);

    g_assert_cmpuint (subject->track->id, ==, frame / 10 + 1);
    g_assert_false (subject->marks & SRCIRLS_MARK_ALONE);
  }
  g_assert_true (show (observer, faces.crops[1], 2 * GST_SECOND)->marks &
      SRCIRLS_MARK_ALONE);
  srcirls_observer_reset (observer);
  g_assert_cmpuint (show (observer, faces.crops[1], 0)->track->id, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/observer/cuts-and-gaps", test_cuts_and_gaps);
  return g_test_run ();
}
