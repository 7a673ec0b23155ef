/* srcirlssrc: the video input of the srcirls tools, for a launch line. It gives
 * the decoded frames of a file, a camera's URI or a device. It cannot seek.
 *
 *   gst-launch-1.0 srcirlssrc location=in.mp4 ! srcirlsrec gallery=home.gallery
 *       ! srcirlsenc ! filesink location=faces.jsonl
 */
#include "input/input.h"
#include "plugin/elements.h"

#define GST_TYPE_SRCIRLS_SRC (gst_srcirls_src_get_type ())
G_DECLARE_FINAL_TYPE (GstSrcirlsSrc, gst_srcirls_src, GST, SRCIRLS_SRC, GstBin)

static GstStaticPadTemplate src_template = GST_STATIC_PAD_TEMPLATE (
    "src", GST_PAD_SRC, GST_PAD_ALWAYS, GST_STATIC_CAPS ("video/x-raw"));

struct _GstSrcirlsSrc {
  GstBin parent;

  GstPad *pad;
  gchar *location;        /* under the object lock */
  SrcirlsInputBin *input; /* above the state READY */
};

enum {
  PROP_LOCATION = 1,
};

G_DEFINE_TYPE (GstSrcirlsSrc, gst_srcirls_src, GST_TYPE_BIN)
GST_ELEMENT_REGISTER_DEFINE (
    srcirlssrc, "srcirlssrc", GST_RANK_NONE, GST_TYPE_SRCIRLS_SRC)

static void
gst_srcirls_src_set_property (
    GObject *object, guint id, const GValue *value, GParamSpec *spec)
{
  GstSrcirlsSrc *self = GST_SRCIRLS_SRC (object);

  GST_OBJECT_LOCK (self);
  g_free (self->location);
  self->location = g_value_dup_string (value);
  GST_OBJECT_UNLOCK (self);
}

static void
gst_srcirls_src_get_property (
    GObject *object, guint id, GValue *value, GParamSpec *spec)
{
  GST_OBJECT_LOCK (object);
  g_value_set_string (value, GST_SRCIRLS_SRC (object)->location);
  GST_OBJECT_UNLOCK (object);
}

static gboolean
open_input (GstSrcirlsSrc *self)
{
  g_auto (SrcirlsAddress) address = { 0 };
  g_autofree gchar *location = NULL;
  g_autoptr (GError) error = NULL;

  g_object_get (self, "location", &location, NULL);
  if (location && srcirls_address_init (&address, location, &error))
    self->input = srcirls_input_new (
        &address, &(SrcirlsInputOptions){ .live = !address.is_file }, &error);
  if (!self->input) {
    GST_ELEMENT_ERROR (self, RESOURCE, SETTINGS,
        ("%s", error ? error->message : "the property location is not set"),
        (NULL));
    return FALSE;
  }

  g_autoptr (GstPad) pad =
      gst_element_get_static_pad (GST_ELEMENT (self->input), "src");

  gst_bin_add (GST_BIN (self), GST_ELEMENT (self->input));
  return gst_ghost_pad_set_target (GST_GHOST_PAD (self->pad), pad);
}

static void
close_input (GstSrcirlsSrc *self)
{
  g_autoptr (SrcirlsInputBin) input = g_steal_pointer (&self->input);

  if (input) {
    srcirls_input_stop (input);
    gst_ghost_pad_set_target (GST_GHOST_PAD (self->pad), NULL);
    gst_bin_remove (GST_BIN (self), GST_ELEMENT (input));
  }
}

static GstStateChangeReturn
gst_srcirls_src_change_state (GstElement *element, GstStateChange transition)
{
  GstSrcirlsSrc *self = GST_SRCIRLS_SRC (element);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED && !open_input (self))
    return GST_STATE_CHANGE_FAILURE;
  if (transition == GST_STATE_CHANGE_PAUSED_TO_READY)
    close_input (self);

  GstStateChangeReturn result = GST_ELEMENT_CLASS (gst_srcirls_src_parent_class)
                                    ->change_state (element, transition);

  if (transition == GST_STATE_CHANGE_READY_TO_PAUSED &&
      result == GST_STATE_CHANGE_FAILURE)
    close_input (self);
  return result;
}

static void
gst_srcirls_src_finalize (GObject *object)
{
  g_free (GST_SRCIRLS_SRC (object)->location);
  G_OBJECT_CLASS (gst_srcirls_src_parent_class)->finalize (object);
}

static void
gst_srcirls_src_class_init (GstSrcirlsSrcClass *class)
{
  GObjectClass *object = G_OBJECT_CLASS (class);
  GstElementClass *element = GST_ELEMENT_CLASS (class);

  object->set_property = gst_srcirls_src_set_property;
  object->get_property = gst_srcirls_src_get_property;
  object->finalize = gst_srcirls_src_finalize;
  element->change_state = gst_srcirls_src_change_state;
  g_object_class_install_property (object, PROP_LOCATION,
      g_param_spec_string ("location", "Location",
          "A video file, a camera's URI, or a device such as /dev/video0", NULL,
          G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS |
              GST_PARAM_MUTABLE_READY));
  gst_element_class_add_static_pad_template (element, &src_template);
  gst_element_class_set_static_metadata (element, "Video input", "Source/Video",
      "Gives every frame of a file or a camera, decoded", GST_SRCIRLS_AUTHOR);
}

static void
gst_srcirls_src_init (GstSrcirlsSrc *self)
{
  self->pad = gst_ghost_pad_new_no_target_from_template (
      "src", gst_element_get_pad_template (GST_ELEMENT (self), "src"));
  gst_element_add_pad (GST_ELEMENT (self), self->pad);
}
