/* srcirlsoverlay: draws the boxes and names that srcirlsrec attached.
 *
 *   gst-launch-1.0 v4l2src ! srcirlsrec gallery=home.gallery ! \
 *       srcirlsoverlay ! videoconvert ! autovideosink
 */
#include <gst/video/gstvideofilter.h>

#include "plugin/elements.h"
#include "plugin/meta/meta.h"
#include "plugin/meta/orientation-tag.h"
#include "plugin/overlay/draw.h"
#include "plugin/overlay/paint.h"

G_DECLARE_FINAL_TYPE (GstSrcirlsOverlay, gst_srcirls_overlay, GST,
    SRCIRLS_OVERLAY, GstVideoFilter)

struct _GstSrcirlsOverlay {
  GstVideoFilter parent;
  SrcirlsStyle style; /* under the object lock */

  /* The streaming thread's own. */
  SrcirlsLabels *labels;
  GstVideoOrientationMethod orientation;
  gboolean warned;
};

G_DEFINE_TYPE (GstSrcirlsOverlay, gst_srcirls_overlay, GST_TYPE_VIDEO_FILTER)
GST_ELEMENT_REGISTER_DEFINE (srcirlsoverlay, "srcirlsoverlay", GST_RANK_NONE,
    gst_srcirls_overlay_get_type ())

enum {
  PROP_FONT = 1,
  PROP_SCALE,
  PROP_UNKNOWN_LABEL,
};

static void
gst_srcirls_overlay_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *pspec)
{
  SrcirlsStyle *style = &GST_SRCIRLS_OVERLAY (object)->style;

  GST_OBJECT_LOCK (object);
  if (id == PROP_SCALE) {
    style->scale = g_value_get_double (value);
  } else {
    gchar **text = id == PROP_FONT ? &style->font : &style->unknown_label;

    g_free (*text);
    *text = g_value_dup_string (value);
  }
  GST_OBJECT_UNLOCK (object);
}

static void
gst_srcirls_overlay_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *pspec)
{
  const SrcirlsStyle *style = &GST_SRCIRLS_OVERLAY (object)->style;

  GST_OBJECT_LOCK (object);
  if (id == PROP_SCALE)
    g_value_set_double (value, style->scale);
  else
    g_value_set_string (
        value, id == PROP_FONT ? style->font : style->unknown_label);
  GST_OBJECT_UNLOCK (object);
}

static void
draw (GstSrcirlsOverlay *self, GstVideoFrame *frame, const GArray *faces)
{
  GST_OBJECT_LOCK (self);
  g_autofree gchar *font = g_strdup (self->style.font);
  g_autofree gchar *unknown_label = g_strdup (self->style.unknown_label);
  SrcirlsStyle style = { font, unknown_label, self->style.scale };

  GST_OBJECT_UNLOCK (self);
  srcirls_draw_faces (frame, self->orientation, faces, &style, self->labels);
}

/* In place of the base class's, which maps every frame for writing, and so
 * copies shared pixels even when there is nothing to draw. */
static GstFlowReturn
gst_srcirls_overlay_transform_ip (GstBaseTransform *base, GstBuffer *buffer)
{
  GstSrcirlsOverlay *self = GST_SRCIRLS_OVERLAY (base);
  g_autoptr (SrcirlsState) state =
      srcirls_meta_require (buffer, GST_ELEMENT (self), &self->warned);
  GstVideoFrame frame;

  if (!self->parent.negotiated)
    return GST_FLOW_NOT_NEGOTIATED;
  if (state->faces->len == 0)
    return GST_FLOW_OK;
  if (!gst_video_frame_map (&frame, &self->parent.in_info, buffer,
          GST_MAP_READWRITE | GST_VIDEO_FRAME_MAP_FLAG_NO_REF)) {
    GST_ELEMENT_ERROR (self, STREAM, FORMAT,
        ("A frame cannot be written to, or is smaller than its caps say"),
        (NULL));
    return GST_FLOW_ERROR;
  }
  draw (self, &frame, state->faces);
  gst_video_frame_unmap (&frame);
  return GST_FLOW_OK;
}

static gboolean
gst_srcirls_overlay_sink_event (GstBaseTransform *base, GstEvent *event)
{
  GstSrcirlsOverlay *self = GST_SRCIRLS_OVERLAY (base);

  srcirls_orientation_follow (base->sinkpad, event, &self->orientation);
  return GST_BASE_TRANSFORM_CLASS (gst_srcirls_overlay_parent_class)
      ->sink_event (base, event);
}

static void
gst_srcirls_overlay_finalize (GObject *object)
{
  GstSrcirlsOverlay *self = GST_SRCIRLS_OVERLAY (object);

  srcirls_labels_free (self->labels);
  g_free (self->style.font);
  g_free (self->style.unknown_label);
  G_OBJECT_CLASS (gst_srcirls_overlay_parent_class)->finalize (object);
}

static void
gst_srcirls_overlay_init (GstSrcirlsOverlay *self)
{
  self->labels = srcirls_labels_new ();
  gst_base_transform_set_in_place (GST_BASE_TRANSFORM (self), TRUE);
  /* A frame too late for the screen may still be wanted by a recorder. */
  gst_base_transform_set_qos_enabled (GST_BASE_TRANSFORM (self), FALSE);
}

static void
gst_srcirls_overlay_class_init (GstSrcirlsOverlayClass *klass)
{
  const GParamFlags flags = G_PARAM_READWRITE | G_PARAM_CONSTRUCT |
      G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING;
  GObjectClass *object_class = G_OBJECT_CLASS (klass);
  GstElementClass *element_class = GST_ELEMENT_CLASS (klass);
  GstBaseTransformClass *transform_class = GST_BASE_TRANSFORM_CLASS (klass);

  object_class->set_property = gst_srcirls_overlay_set_property;
  object_class->get_property = gst_srcirls_overlay_get_property;
  object_class->finalize = gst_srcirls_overlay_finalize;
  transform_class->transform = NULL;
  transform_class->transform_ip = gst_srcirls_overlay_transform_ip;
  transform_class->sink_event = gst_srcirls_overlay_sink_event;

  g_object_class_install_property (object_class, PROP_FONT,
      g_param_spec_string ("font", "Font",
          "The family and style of the names, as Pango describes them",
          "Sans Bold", flags));
  g_object_class_install_property (object_class, PROP_SCALE,
      g_param_spec_double ("scale", "Scale",
          "Makes letters and lines larger or smaller; 1 suits the frame", 0.25,
          4, 1, flags));
  g_object_class_install_property (object_class, PROP_UNKNOWN_LABEL,
      g_param_spec_string ("unknown-label", "Unknown label",
          "The label of a stranger (empty: none)", "unknown", flags));

  srcirls_paint_add_pad_templates (element_class);
  gst_element_class_set_static_metadata (element_class, "Face overlay",
      "Filter/Editor/Video", "Draws the boxes and names that srcirlsrec found",
      GST_SRCIRLS_AUTHOR);
}
