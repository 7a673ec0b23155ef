/* When a track wants a view and whose it takes it for, on scripted views; and
 * the tracker on drawn faces. */
#include "sketches.h"
#include "track/track-private.h"
#include "track/tracker.h"

#define FRAME_TIME 0.04
#define SURELY_SAME 1e-7
#define PERHAPS_SAME 5e-4
#define STRANGER 0.9

static const SrcirlsBox box = { 0, 0, 100, 100 };

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsTrackState, srcirls_track_free)

/* Offers a view that is @clear, or else too poor to use. Returns the track's
 * marks, which are none if it refused the view. */
static SrcirlsMarks
offer (SrcirlsTrackState *track, gdouble chance, gboolean clear, gdouble now)
{
  guint8 pixels[] = { 0, 255 };
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 2, 1, pixels });
  g_autoptr (SrcirlsView) view = srcirls_view_new (
      &luma, &(SrcirlsDetection){ .box = box, .confidence = 0.95F }, 2, 2);

  view->feature = g_new0 (gfloat, 1);
  view->strength = clear ? 1.5F : 0.1F;
  g_clear_pointer (&track->track.fresh, srcirls_view_unref);
  track->track.marks = 0;
  srcirls_track_take_view (track, view, NULL, chance, FALSE, now);
  return track->track.marks & ~SRCIRLS_MARK_ALTERED;
}

/* It has had one clear view, at time 0, and its picture never changes. */
static SrcirlsTrackState *
viewed_track (void)
{
  SrcirlsTrackState *track = srcirls_track_new (1, box, 0);
  gfloat *values = track->track.follower.patch.values;

  values[0] = (gfloat) sqrt (0.5);
  values[1] = -values[0];
  track->viewed_patch = track->track.follower.patch;
  offer (track, 1, TRUE, 0);
  return track;
}

static void
test_followed (void)
{
  g_autoptr (SrcirlsTrackState) track = viewed_track ();

  g_assert_cmphex (offer (track, SURELY_SAME, TRUE, 1), ==,
      SRCIRLS_MARK_VIEWED | SRCIRLS_MARK_FAMILIAR);
  g_assert_cmphex (
      offer (track, PERHAPS_SAME, TRUE, 2), ==, SRCIRLS_MARK_VIEWED);
  g_assert_cmphex (offer (track, STRANGER, TRUE, 3), ==, 0);
  g_assert_false (track->track.doubted);

  /* A poor view proves nothing, either way. */
  g_assert_cmphex (offer (track, STRANGER, FALSE, 4), ==,
      SRCIRLS_MARK_VIEWED | SRCIRLS_MARK_BREAK);
  g_assert_true (track->track.doubted);
}

static void
test_after_a_break (void)
{
  g_autoptr (SrcirlsTrackState) track = viewed_track ();

  srcirls_track_hide (track);
  g_assert_true (track->track.marks & SRCIRLS_MARK_BREAK);
  srcirls_track_place (track, box, 1);
  g_assert_nonnull (srcirls_track_wants_view (track, TRUE, FALSE, 1));
  g_assert_true (offer (track, PERHAPS_SAME, TRUE, 1) & SRCIRLS_MARK_BREAK);
  g_assert_false (offer (track, SURELY_SAME, TRUE, 2) & SRCIRLS_MARK_BREAK);
  g_assert_false (track->track.doubted);

  /* A doubt that good views do not settle ends the track. */
  srcirls_track_place (track, (SrcirlsBox){ 80, 0, 100, 100 }, 3);
  g_assert_cmphex (offer (track, PERHAPS_SAME, TRUE, 3), !=, 0);
  g_assert_cmphex (offer (track, PERHAPS_SAME, TRUE, 4), !=, 0);
  g_assert_cmphex (offer (track, PERHAPS_SAME, TRUE, 5), ==, 0);
}

static guint
count_views (SrcirlsStatus settled, gdouble seconds)
{
  g_autoptr (SrcirlsTrackState) track = viewed_track ();

  track->track.settled = settled;
  for (gint frame = 1; frame * FRAME_TIME < seconds; frame++)
    if (srcirls_track_wants_view (track, FALSE, FALSE, frame * FRAME_TIME))
      offer (track, SURELY_SAME, TRUE, frame * FRAME_TIME);
  return track->n_views;
}

static void
test_views_are_spared (void)
{
  g_assert_cmpuint (count_views (SRCIRLS_STATUS_UNDECIDED, 0.5), >=, 3);
  g_assert_cmpuint (count_views (SRCIRLS_STATUS_UNDECIDED, 61), <, 45);
  g_assert_cmpuint (count_views (SRCIRLS_STATUS_KNOWN, 5), ==, 3);
}

static void
test_a_named_face_is_watched (void)
{
  g_autoptr (SrcirlsTrackState) track = viewed_track ();

  track->track.settled = SRCIRLS_STATUS_KNOWN;
  g_assert_null (srcirls_track_wants_view (track, TRUE, FALSE, 0.3));
  track->track.follower.patch = (SrcirlsPatch){ 0 };
  g_assert_nonnull (srcirls_track_wants_view (track, TRUE, FALSE, 0.3));
  offer (track, SURELY_SAME, TRUE, 0.3);
  g_assert_true (track->track.marks & SRCIRLS_MARK_ALTERED);
}

/* Shows @crop at @time, and returns the track that is then in sight. */
static const SrcirlsTrack *
show (SrcirlsTracker *tracker, guint8 *crop, GstClockTime time)
{
  SrcirlsLuma luma = srcirls_luma_from_image (&(SrcirlsImage){ 48, 48, crop });
  const GPtrArray *tracks = srcirls_tracker_step (
      tracker, &(SrcirlsFrame){ .luma = &luma, .time = time }, NULL);

  for (guint i = 0; i < tracks->len; i++)
    if (((SrcirlsTrack *) tracks->pdata[i])->visible)
      return tracks->pdata[i];
  g_assert_not_reached ();
}

static void
test_tracker (void)
{
  SrcirlsProjectionParams params = {
    .name = "downsample", .crop_width = 48, .crop_height = 48
  };
  g_auto (Sketches) faces = sketch (&params, 0, 2, 1, 1);
  g_autoptr (SrcirlsProjection) projection = fit_to (&params, &faces);
  g_autoptr (SrcirlsTracker) tracker =
      srcirls_tracker_new (NULL, projection, &(SrcirlsTrackerOptions){ 0 });

  /* A cut begins a track in that very frame. */
  for (guint frame = 0; frame < 20; frame++) {
    const SrcirlsTrack *track =
        show (tracker, faces.crops[frame / 10], frame * GST_SECOND / 25);

    g_assert_cmpuint (track->id, ==, frame / 10 + 1);
    g_assert_false (track->marks & SRCIRLS_MARK_ALONE);
  }
  g_assert_true (show (tracker, faces.crops[1], 2 * GST_SECOND)->marks &
      SRCIRLS_MARK_ALONE);
  srcirls_tracker_reset (tracker);
  g_assert_cmpuint (show (tracker, faces.crops[1], 0)->id, ==, 3);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/track/followed", test_followed);
  g_test_add_func ("/track/after-a-break", test_after_a_break);
  g_test_add_func ("/track/views-are-spared", test_views_are_spared);
  g_test_add_func (
      "/track/named-face-is-watched", test_a_named_face_is_watched);
  g_test_add_func ("/tracker/cuts-and-gaps", test_tracker);
  return g_test_run ();
}
