/* srcirlsrec: finds the faces in video, names them from a gallery, and attaches
 * the result as metadata. It never changes a pixel.
 *
 *   gst-launch-1.0 v4l2src ! srcirlsrec gallery=home.gallery ! \
 *       srcirlsoverlay ! videoconvert ! autovideosink
 */
#include <gst/video/gstvideofilter.h>

#include "base/error.h"
#include "base/limits.h"
#include "base/processors.h"
#include "base/workers.h"
#include "live/demand.h"
#include "live/live.h"
#include "plugin/elements.h"
#include "plugin/meta/meta.h"
#include "plugin/meta/orientation-tag.h"
#include "plugin/rec/queries.h"
#include "stream/events.h"
#include "stream/settings.h"

static GstStaticPadTemplate sink_template =
    GST_STATIC_PAD_TEMPLATE ("sink", GST_PAD_SINK, GST_PAD_ALWAYS,
        GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (SRCIRLS_LUMA_FORMATS)));
static GstStaticPadTemplate src_template =
    GST_STATIC_PAD_TEMPLATE ("src", GST_PAD_SRC, GST_PAD_ALWAYS,
        GST_STATIC_CAPS (GST_VIDEO_CAPS_MAKE (SRCIRLS_LUMA_FORMATS)));

G_DECLARE_FINAL_TYPE (
    GstSrcirlsRec, gst_srcirls_rec, GST, SRCIRLS_REC, GstVideoFilter)

struct _GstSrcirlsRec {
  GstVideoFilter parent;

  /* Under the object lock. */
  SrcirlsSettings *settings;
  gboolean settings_changed, embeddings;
  SrcirlsGalleryMonitor *gallery; /* the analyser's */
  SrcirlsRecruits *recruits;      /* the streaming thread reads it freely */
  SrcirlsLiveStats stats;         /* the streaming thread reads it freely */

  /* The streaming thread's own, from start to stop. */
  SrcirlsAnalyser *analyser;
  SrcirlsLive *live;
  SrcirlsEvents *events;
  SrcirlsDemand *demand;
  SrcirlsMode mode;
  SrcirlsBoxes boxes;
  GArray *ignored;
  GstVideoOrientationMethod orientation;
  gboolean source_is_live, in_stream;
  GstClockTime last_time;
};

/* The settings are numbered from 1. */
#define PROP_STATS 1000
#define PROP_EMBEDDINGS 1001

G_DEFINE_TYPE (GstSrcirlsRec, gst_srcirls_rec, GST_TYPE_VIDEO_FILTER)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlsrec, "srcirlsrec", GST_RANK_NONE, gst_srcirls_rec_get_type ())

static void
gst_srcirls_rec_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_EMBEDDINGS)
    self->embeddings = g_value_get_boolean (value);
  else
    srcirls_settings_set (
        self->settings, &srcirls_setting_table ()[id - 1], value);
  self->settings_changed = TRUE;
  GST_OBJECT_UNLOCK (self);
}

static GstStructure *
describe_stats (const SrcirlsLiveStats *stats)
{
  return gst_structure_new ("stats", "analysed", G_TYPE_UINT64, stats->analysed,
      "skipped", G_TYPE_UINT64, stats->skipped, "undecoded", G_TYPE_UINT64,
      stats->undecoded, "seconds", G_TYPE_DOUBLE, stats->seconds, "overloaded",
      G_TYPE_BOOLEAN, stats->overloaded, NULL);
}

static void
gst_srcirls_rec_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (object);

  GST_OBJECT_LOCK (self);
  if (id == PROP_STATS)
    g_value_take_boxed (value, describe_stats (&self->stats));
  else if (id == PROP_EMBEDDINGS)
    g_value_set_boolean (value, self->embeddings);
  else
    srcirls_settings_get (
        self->settings, &srcirls_setting_table ()[id - 1], value);
  GST_OBJECT_UNLOCK (self);
}

/* Posts @error as a message of that @type, with the GStreamer code that fits.
 */
static void
post_problem (GstSrcirlsRec *self, GstMessageType type, const GError *error)
{
  static const struct {
    GQuark (*domain) (void);
    gint code, resource_code;
  } codes[] = {
    { g_file_error_quark, G_FILE_ERROR_NOENT, GST_RESOURCE_ERROR_NOT_FOUND },
    { g_file_error_quark, G_FILE_ERROR_ACCES,
        GST_RESOURCE_ERROR_NOT_AUTHORIZED },
    { g_file_error_quark, G_FILE_ERROR_NOSPC,
        GST_RESOURCE_ERROR_NO_SPACE_LEFT },
    { srcirls_error_quark, SRCIRLS_ERROR_NO_MODEL,
        GST_RESOURCE_ERROR_NOT_FOUND },
    { srcirls_error_quark, SRCIRLS_ERROR_DAMAGED, GST_RESOURCE_ERROR_READ },
    { srcirls_error_quark, SRCIRLS_ERROR_INVALID, GST_RESOURCE_ERROR_SETTINGS },
    { srcirls_error_quark, SRCIRLS_ERROR_WRONG_MODEL,
        GST_RESOURCE_ERROR_SETTINGS },
  };
  gint code = GST_RESOURCE_ERROR_FAILED;

  for (gsize i = 0; i < G_N_ELEMENTS (codes); i++)
    if (g_error_matches (error, codes[i].domain (), codes[i].code))
      code = codes[i].resource_code;
  gst_element_message_full (GST_ELEMENT (self), type, GST_RESOURCE_ERROR, code,
      g_strdup (error->message), NULL, __FILE__, GST_FUNCTION, __LINE__);
}

static void
post_warning (const GError *problem, gpointer self)
{
  post_problem (self, GST_MESSAGE_WARNING, problem);
}

static void
post_error (GstSrcirlsRec *self, const GError *error)
{
  post_problem (self, GST_MESSAGE_ERROR, error);
}

static void
post_event (const SrcirlsEvent *event, gpointer self)
{
  gst_element_post_message (self, srcirls_event_to_message (event, self));
}

/* A copy of the settings, or NULL if they are as they were last taken. */
static SrcirlsSettings *
take_settings (GstSrcirlsRec *self, gboolean always)
{
  SrcirlsSettings *settings = NULL;

  GST_OBJECT_LOCK (self);
  if (always || self->settings_changed)
    settings = srcirls_settings_copy (self->settings);
  self->settings_changed = FALSE;
  GST_OBJECT_UNLOCK (self);
  return settings;
}

/* The settings that may change while playing. */
static gboolean
apply_frame_settings (
    GstSrcirlsRec *self, const SrcirlsSettings *settings, GError **error)
{
  GArray *ignored = srcirls_parse_rectangles (settings->ignore, error);

  self->boxes = settings->boxes;
  if (!ignored)
    return FALSE;
  g_clear_pointer (&self->ignored, g_array_unref);
  self->ignored = ignored;
  return TRUE;
}

static void
show_gallery (GstSrcirlsRec *self, SrcirlsGalleryMonitor *gallery)
{
  GST_OBJECT_LOCK (self);
  self->gallery = gallery;
  GST_OBJECT_UNLOCK (self);
}

/* Takes @recruits, which may be NULL. */
static void
set_recruits (GstSrcirlsRec *self, SrcirlsRecruits *recruits)
{
  GST_OBJECT_LOCK (self);
  g_clear_pointer (&self->recruits, srcirls_recruits_unref);
  self->recruits = recruits;
  GST_OBJECT_UNLOCK (self);
}

static gboolean
gst_srcirls_rec_enrol (GstSrcirlsRec *self, guint track, const gchar *name)
{
  g_autoptr (SrcirlsRecruits) recruits = NULL;
  g_autoptr (GError) problem = NULL;

  GST_OBJECT_LOCK (self);
  if (self->recruits)
    recruits = srcirls_recruits_ref (self->recruits);
  GST_OBJECT_UNLOCK (self);

  if (!recruits)
    g_set_error_literal (&problem, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the element is not running");
  else if (srcirls_recruits_enrol (recruits, track, name, &problem))
    return TRUE;
  g_prefix_error (&problem, "Track %u was not enrolled: ", track);
  post_warning (problem, self);
  return FALSE;
}

/* In bytes. Anything less was surely meant in another unit. */
#define LEAST_SNAPSHOT_CAP 10000

static gboolean
open_analyser (
    GstSrcirlsRec *self, const SrcirlsSettings *settings, GError **error)
{
  SrcirlsRecogniserOptions recognition =
      srcirls_settings_for_recogniser (settings);
  SrcirlsAnalyserOptions options = {
    .tracker = srcirls_settings_for_tracker (settings),
    .snapshot_dir = settings->snapshot_dir,
    .snapshot_max_bytes = settings->snapshot_max_size,
    .portraits = settings->portraits ||
        srcirls_query_portraits (GST_BASE_TRANSFORM_SRC_PAD (self)),
    .recruits = self->recruits,
    .warn = post_warning,
    .warn_data = self,
  };

  g_object_get (self, "embeddings", &options.embeddings, NULL);
  if (!settings->gallery)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "No gallery: set gallery=FILE, to a file made by `srcirls-gallery "
        "build`");
  if (settings->snapshot_max_size > 0 &&
      settings->snapshot_max_size < LEAST_SNAPSHOT_CAP)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "snapshot-max-size is in bytes, and %" G_GUINT64_FORMAT
        " would delete nearly every snapshot: give %d or more, or 0 for no "
        "limit",
        settings->snapshot_max_size, LEAST_SNAPSHOT_CAP);
  self->analyser =
      srcirls_analyser_new (settings->gallery, &recognition, &options, error);
  return self->analyser != NULL;
}

/* Tells of the start and the end of an overload. */
static void
update_stats (GstSrcirlsRec *self, SrcirlsLiveStats stats)
{
  SrcirlsLiveStats before = self->stats;

  GST_OBJECT_LOCK (self);
  self->stats = stats;
  GST_OBJECT_UNLOCK (self);

  if (stats.overloaded && !before.overloaded)
    GST_ELEMENT_WARNING (self, CORE, CLOCK,
        ("The processors are overloaded: shedding frames, so visits may be "
         "missed"),
        (NULL));
  if (before.overloaded && !stats.overloaded)
    GST_ELEMENT_INFO (self, CORE, CLOCK,
        ("Shed to overload so far: %" G_GUINT64_FORMAT
         " frames not analysed, %" G_GUINT64_FORMAT " not decoded",
            stats.skipped, stats.undecoded),
        (NULL));
}

static void
end_tracks (GstSrcirlsRec *self)
{
  if (self->live) {
    srcirls_live_reset (self->live);
    update_stats (self, srcirls_live_get_stats (self->live));
  } else if (self->analyser) {
    srcirls_analyser_reset (self->analyser);
  }
  self->in_stream = FALSE;
}

static gboolean
gst_srcirls_rec_stop (GstBaseTransform *base)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (base);

  end_tracks (self);
  g_clear_pointer (&self->live, srcirls_live_free);
  show_gallery (self, NULL);
  g_clear_pointer (&self->analyser, srcirls_analyser_free);
  set_recruits (self, NULL);
  g_clear_pointer (&self->events, srcirls_events_free);
  g_clear_pointer (&self->demand, srcirls_demand_free);
  g_clear_pointer (&self->ignored, g_array_unref);
  return TRUE;
}

static gboolean
gst_srcirls_rec_start (GstBaseTransform *base)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (base);
  g_autoptr (SrcirlsSettings) settings = take_settings (self, TRUE);
  g_autoptr (GError) error = NULL;

  /* In a playing pipeline, events arrive while the gallery is still loading. */
  GST_PAD_STREAM_LOCK (GST_BASE_TRANSFORM_SINK_PAD (base));
  set_recruits (
      self, srcirls_recruits_new (settings->gallery, settings->device));
  if (apply_frame_settings (self, settings, &error) &&
      open_analyser (self, settings, &error)) {
    show_gallery (self, srcirls_analyser_get_monitor (self->analyser));
    self->events = srcirls_events_new (post_event, self);
    self->demand =
        srcirls_demand_new (GST_BASE_TRANSFORM_SINK_PAD (base), FALSE);
    srcirls_demand_configure (
        self->demand, settings->min_face, settings->decode_all);
  } else {
    gst_srcirls_rec_stop (base);
  }
  update_stats (self, (SrcirlsLiveStats){ 0 });
  self->mode = settings->mode;
  self->orientation = GST_VIDEO_ORIENTATION_IDENTITY;
  self->in_stream = FALSE;
  GST_PAD_STREAM_UNLOCK (GST_BASE_TRANSFORM_SINK_PAD (base));

  if (error)
    post_error (self, error);
  return error == NULL;
}

/* Only once frames flow can a source be asked whether it is live. */
static void
begin_stream (GstSrcirlsRec *self)
{
  g_autoptr (GstQuery) query = gst_query_new_latency ();

  self->source_is_live = FALSE;
  if (gst_pad_peer_query (GST_BASE_TRANSFORM_SINK_PAD (self), query))
    gst_query_parse_latency (query, &self->source_is_live, NULL, NULL);

  gboolean beside = self->mode == SRCIRLS_MODE_LIVE ||
      (self->mode == SRCIRLS_MODE_AUTO && self->source_is_live);

  if (beside && !self->live) {
    self->live = srcirls_live_new (self->analyser, self->demand);
  } else if (!beside && self->live) {
    g_clear_pointer (&self->live, srcirls_live_free);
    srcirls_analyser_reset (self->analyser);
  }
  self->last_time = GST_CLOCK_TIME_NONE;
  self->in_stream = TRUE;
}

static gboolean
gst_srcirls_rec_set_info (GstVideoFilter *filter, GstCaps *in_caps,
    GstVideoInfo *info, GstCaps *out_caps, GstVideoInfo *out_info)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (filter);

  if (MAX (info->width, info->height) > SRCIRLS_MAX_PICTURE_SIDE ||
      (gint64) info->width * info->height > SRCIRLS_MAX_PICTURE_PIXELS) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT,
        ("Frames of %dx%d are too large: the limit is %d pixels a side and %d "
         "in all",
            info->width, info->height, SRCIRLS_MAX_PICTURE_SIDE,
            SRCIRLS_MAX_PICTURE_PIXELS),
        (NULL));
    return FALSE;
  }
  if (info->width != filter->in_info.width ||
      info->height != filter->in_info.height)
    end_tracks (self);
  return TRUE;
}

static gboolean
gst_srcirls_rec_sink_event (GstBaseTransform *base, GstEvent *event)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (base);

  srcirls_orientation_follow (
      GST_BASE_TRANSFORM_SINK_PAD (base), event, &self->orientation);

  switch (GST_EVENT_TYPE (event)) {
    case GST_EVENT_STREAM_START:
    case GST_EVENT_FLUSH_STOP:
      end_tracks (self);
      break;
    case GST_EVENT_SEGMENT:
      /* A seek that does not flush. */
      if (!self->source_is_live)
        end_tracks (self);
      break;
    case GST_EVENT_EOS:
      end_tracks (self);
      if (self->events)
        srcirls_events_finish (self->events);
      break;
    default:
      break;
  }
  return GST_BASE_TRANSFORM_CLASS (gst_srcirls_rec_parent_class)
      ->sink_event (base, event);
}

static gboolean
gst_srcirls_rec_query (
    GstBaseTransform *base, GstPadDirection direction, GstQuery *query)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (base);

  if (!srcirls_query_is_for_gallery (query))
    return GST_BASE_TRANSFORM_CLASS (gst_srcirls_rec_parent_class)
        ->query (base, direction, query);

  GST_OBJECT_LOCK (self);
  if (self->gallery)
    srcirls_query_set_gallery (query, self->gallery);
  GST_OBJECT_UNLOCK (self);
  return TRUE;
}

static GArray *
upstream_regions (GstBuffer *buffer)
{
  GArray *regions = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));
  gpointer cursor = NULL;
  GstMeta *meta;

  while ((meta = gst_buffer_iterate_meta_filtered (
              buffer, &cursor, GST_VIDEO_REGION_OF_INTEREST_META_API_TYPE))) {
    const GstVideoRegionOfInterestMeta *roi =
        (GstVideoRegionOfInterestMeta *) meta;
    SrcirlsBox box = { (gfloat) roi->x, (gfloat) roi->y, (gfloat) roi->w,
      (gfloat) roi->h };

    g_array_append_val (regions, box);
  }
  return regions;
}

/* Sets the frame's time, going by the frame rate where timestamps are missing,
 * and whether it is a picture by itself. */
static void
time_frame (GstSrcirlsRec *self, GstBuffer *buffer, SrcirlsFrame *frame)
{
  const GstVideoInfo *info = &GST_VIDEO_FILTER (self)->in_info;
  GstClockTime interval = GST_BUFFER_DURATION (buffer), last = self->last_time;
  SrcirlsSupply supply;

  if (!GST_CLOCK_TIME_IS_VALID (interval) && info->fps_n > 0)
    interval = gst_util_uint64_scale_int (GST_SECOND, info->fps_d, info->fps_n);
  if (srcirls_demand_get_supply (self->demand, &supply) &&
      GST_CLOCK_TIME_IS_VALID (supply.interval))
    frame->interval = interval = supply.interval;
  frame->time = GST_BUFFER_PTS (buffer);
  if (!GST_CLOCK_TIME_IS_VALID (frame->time) &&
      GST_CLOCK_TIME_IS_VALID (interval))
    frame->time = GST_CLOCK_TIME_IS_VALID (last) ? last + interval : 0;

  if (GST_CLOCK_TIME_IS_VALID (interval))
    frame->still = interval >= SRCIRLS_STILL_INTERVAL;
  else if (GST_CLOCK_TIME_IS_VALID (last) &&
      GST_CLOCK_TIME_IS_VALID (frame->time))
    frame->still = frame->time >= last + SRCIRLS_STILL_INTERVAL;
  else
    frame->still = !self->source_is_live;
  self->last_time = frame->time;
}

static SrcirlsState *
analyse_in_turn (GstSrcirlsRec *self, const SrcirlsFrame *frame, GError **error)
{
  gdouble arrived = (gdouble) g_get_real_time () / G_USEC_PER_SEC;
  SrcirlsLiveStats stats = self->stats;

  srcirls_workers_enter ();
  gdouble began = srcirls_thread_time ();
  SrcirlsState *state = srcirls_analyser_step (self->analyser, frame, error);
  stats.seconds += srcirls_thread_time () - began;
  srcirls_workers_leave ();

  stats.analysed++;
  update_stats (self, stats);
  if (state && self->source_is_live)
    state->timestamp = arrived;
  if (state)
    srcirls_demand_report (self->demand, state->faces->len > 0);
  return state;
}

static SrcirlsState *
analyse (GstSrcirlsRec *self, GstBuffer *buffer, GError **error)
{
  g_autoptr (GArray) regions =
      self->boxes == SRCIRLS_BOXES_UPSTREAM ? upstream_regions (buffer) : NULL;
  GstVideoFrame video;

  if (!gst_video_frame_map (
          &video, &GST_VIDEO_FILTER (self)->in_info, buffer, GST_MAP_READ)) {
    g_set_error_literal (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "A frame cannot be read as its caps describe it");
    return NULL;
  }

  SrcirlsLuma stored = srcirls_luma_from_frame (&video);
  SrcirlsLuma upright = srcirls_luma_turn (&stored, self->orientation);
  SrcirlsFrame frame = {
    .luma = &upright, .regions = regions, .ignored = self->ignored
  };

  time_frame (self, buffer, &frame);

  SrcirlsState *state = self->live
      ? srcirls_live_step (self->live, &frame, &video, error)
      : analyse_in_turn (self, &frame, error);

  if (self->live)
    update_stats (self, srcirls_live_get_stats (self->live));
  gst_video_frame_unmap (&video);
  return state;
}

/* Not transform_frame_ip, which maps for writing and so copies shared pixels.
 */
static GstFlowReturn
gst_srcirls_rec_transform_ip (GstBaseTransform *base, GstBuffer *buffer)
{
  GstSrcirlsRec *self = GST_SRCIRLS_REC (base);
  g_autoptr (SrcirlsSettings) settings = take_settings (self, FALSE);
  g_autoptr (GError) problem = NULL;
  g_autoptr (GError) error = NULL;

  if (!self->analyser)
    return GST_FLOW_FLUSHING;
  if (settings && !apply_frame_settings (self, settings, &problem))
    post_warning (problem, self);
  if (!self->in_stream)
    begin_stream (self);

  g_autoptr (SrcirlsState) state = analyse (self, buffer, &error);

  if (!state) {
    post_error (self, error);
    return GST_FLOW_ERROR;
  }
  srcirls_meta_attach (buffer, state);
  srcirls_events_step (
      self->events, state, srcirls_stream_time (&base->segment, buffer));
  return GST_FLOW_OK;
}

static void
gst_srcirls_rec_finalize (GObject *object)
{
  srcirls_settings_free (GST_SRCIRLS_REC (object)->settings);
  G_OBJECT_CLASS (gst_srcirls_rec_parent_class)->finalize (object);
}

static void
gst_srcirls_rec_init (GstSrcirlsRec *self)
{
  self->settings = srcirls_settings_new ();
  /* Or late frames would be dropped here, for everything downstream too. */
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), FALSE);
}

static void
gst_srcirls_rec_class_init (GstSrcirlsRecClass *klass)
{
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);
  const SrcirlsSetting *table = srcirls_setting_table ();

  object_class->set_property = gst_srcirls_rec_set_property;
  object_class->get_property = gst_srcirls_rec_get_property;
  object_class->finalize = gst_srcirls_rec_finalize;
  for (guint i = 0; table[i].spec; i++)
    g_object_class_install_property (object_class, i + 1, table[i].spec);
  g_object_class_install_property (object_class, PROP_STATS,
      g_param_spec_boxed ("stats", "Statistics",
          "Frames analysed, and frames shed under overload", GST_TYPE_STRUCTURE,
          G_PARAM_READABLE | G_PARAM_STATIC_STRINGS));

  g_object_class_install_property (object_class, PROP_EMBEDDINGS,
      g_param_spec_boolean ("embeddings", "Embeddings",
          "Put each face's embedding in the metadata", FALSE,
          G_PARAM_READWRITE | GST_PARAM_MUTABLE_READY |
              G_PARAM_STATIC_STRINGS));

  /* gboolean enrol (guint track, const gchar *name) */
  g_signal_new_class_handler ("enrol", G_TYPE_FROM_CLASS (klass),
      G_SIGNAL_RUN_LAST | G_SIGNAL_ACTION, G_CALLBACK (gst_srcirls_rec_enrol),
      NULL, NULL, NULL, G_TYPE_BOOLEAN, 2, G_TYPE_UINT, G_TYPE_STRING);

  transform_class->start = gst_srcirls_rec_start;
  transform_class->stop = gst_srcirls_rec_stop;
  transform_class->sink_event = gst_srcirls_rec_sink_event;
  transform_class->query = gst_srcirls_rec_query;
  transform_class->transform = NULL;
  transform_class->transform_ip = gst_srcirls_rec_transform_ip;
  GST_VIDEO_FILTER_CLASS (klass)->set_info = gst_srcirls_rec_set_info;

  gst_element_class_add_static_pad_template (element_class, &sink_template);
  gst_element_class_add_static_pad_template (element_class, &src_template);
  gst_element_class_set_static_metadata (element_class, "Face recogniser",
      "Filter/Analyzer/Video",
      "Names the faces in video from a gallery, by sparse representation",
      GST_SRCIRLS_AUTHOR);
}
