#include "stream/settings.h"

#include "base/error.h"
#include "base/limits.h"

#define AT_START \
  (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_READY)
#define ANY_TIME \
  (G_PARAM_READWRITE | G_PARAM_STATIC_STRINGS | GST_PARAM_MUTABLE_PLAYING)
#define FIELD(name) G_STRUCT_OFFSET (SrcirlsSettings, name)

#define DEFAULT_SNAPSHOT_MAX_SIZE (G_GUINT64_CONSTANT (256) << 20)
#define MAX_RECTANGLES 256

static GType
mode_type (void)
{
  static const GEnumValue values[] = {
    { SRCIRLS_MODE_AUTO, "Live if the source is", "auto" },
    { SRCIRLS_MODE_LIVE, "Beside the stream, which never waits", "live" },
    { SRCIRLS_MODE_OFFLINE, "In the stream, with the same result on every run",
        "offline" },
    { 0 },
  };

  return g_enum_register_static ("GstSrcirlsRecMode", values);
}

static GType
boxes_type (void)
{
  static const GEnumValue values[] = {
    { SRCIRLS_BOXES_DETECT, "Search the frame", "detect" },
    { SRCIRLS_BOXES_UPSTREAM, "Look only in its region-of-interest metas",
        "upstream" },
    { 0 },
  };

  return g_enum_register_static ("GstSrcirlsRecBoxes", values);
}

static GType
solver_type (void)
{
  return g_enum_register_static ("GstSrcirlsRecSolver", srcirls_solver_kinds);
}

static SrcirlsSetting *
declare_settings (void)
{
  const SrcirlsSetting table[] = {
    { g_param_spec_string ("gallery", "Gallery",
          "The file from srcirls-gallery; it is read again when it changes",
          NULL, AT_START),
        FIELD (gallery), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_boolean ("track", "Track",
          "Follow faces and weigh several views; if false, judge each frame "
          "alone",
          TRUE, AT_START),
        FIELD (track), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_enum ("mode", "Mode", "Where the analysis runs",
          mode_type (), SRCIRLS_MODE_AUTO, AT_START),
        FIELD (mode), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_enum ("boxes", "Boxes", "Where faces are looked for",
          boxes_type (), SRCIRLS_BOXES_DETECT, ANY_TIME),
        FIELD (boxes), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_uint ("min-face", "Smallest face",
          "The least width of face to look for, in pixels; 0 is 32 up to "
          "1080p, and more above",
          0, SRCIRLS_MAX_PICTURE_SIDE, 0, AT_START),
        FIELD (min_face), SRCIRLS_FOR_SEARCH, "PIXELS" },
    { g_param_spec_enum ("video-direction", "Video direction",
          "How to turn the picture so that faces are upright; auto goes by "
          "the stream's tag and then by the faces",
          GST_TYPE_VIDEO_ORIENTATION_METHOD, GST_VIDEO_ORIENTATION_AUTO,
          AT_START),
        FIELD (direction), SRCIRLS_FOR_VIDEO, "TURN" },
    { g_param_spec_string ("ignore", "Ignore",
          "Rectangles that are left out, in pixels: \"x,y,width,height;...\"",
          NULL, ANY_TIME),
        FIELD (ignore), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_double ("stranger-rate", "Stranger rate",
          "The share of strangers that may get a name",
          SRCIRLS_MIN_STRANGER_RATE, SRCIRLS_MAX_STRANGER_RATE,
          SRCIRLS_DEFAULT_STRANGER_RATE, AT_START),
        FIELD (stranger_rate), SRCIRLS_FOR_NAMING, "RATE" },
    { g_param_spec_boolean ("robust", "Robust",
          "Allow for faces that are partly covered or corrupted", FALSE,
          AT_START),
        FIELD (robust), SRCIRLS_FOR_NAMING, NULL },
    { g_param_spec_boolean ("liveness", "Liveness",
          "Name only live faces, not prints of them; needs colour", FALSE,
          AT_START),
        FIELD (liveness), SRCIRLS_FOR_CAMERA_PICTURES, NULL },
    { g_param_spec_enum ("solver", "Solver", "How the sparse code is found",
          solver_type (), SRCIRLS_SOLVER_IRLS, AT_START),
        FIELD (solver), SRCIRLS_FOR_NAMING, "NAME" },
    { g_param_spec_double ("lambda", "Lambda",
          "The solver's penalty; 0 is the one that suits the gallery", 0, 1, 0,
          AT_START),
        FIELD (lambda), SRCIRLS_FOR_NAMING, "L" },
    { g_param_spec_double ("tau", "Tau",
          "The exponent of the norm that IRLS minimises", 0.001, 1,
          SRCIRLS_SOLVER_DEFAULT_TAU, AT_START),
        FIELD (tau), SRCIRLS_FOR_NAMING, "T" },
    { g_param_spec_double ("epsilon", "Epsilon",
          "The bound of l1-barrier on the residual; 0 is its usual one", 0, 1,
          0, AT_START),
        FIELD (epsilon), SRCIRLS_FOR_NAMING, "E" },
    { g_param_spec_string ("device", "Device",
          "The OpenVINO device that runs the networks", "CPU", AT_START),
        FIELD (device), SRCIRLS_FOR_NAMING, "NAME" },
    { g_param_spec_boolean ("decode-all", "Decode all",
          "Decode every frame, also while nothing happens", FALSE, AT_START),
        FIELD (decode_all), SRCIRLS_FOR_VIDEO, NULL },
    { g_param_spec_string ("snapshot-dir", "Snapshot folder",
          "Where to save the best view of each track; unset, nothing is saved",
          NULL, AT_START),
        FIELD (snapshot_dir), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_uint64 ("snapshot-max-size", "Snapshot folder size",
          "The bytes of snapshots to keep, the oldest going first; 0 keeps all",
          0, G_MAXUINT64, DEFAULT_SNAPSHOT_MAX_SIZE, AT_START),
        FIELD (snapshot_max_size), SRCIRLS_FOR_STREAMS, NULL },
    { g_param_spec_boolean ("portraits", "Portraits",
          "Hand each track's best picture to our elements downstream", FALSE,
          AT_START),
        FIELD (portraits), SRCIRLS_FOR_STREAMS, NULL },
    { NULL },
  };

  for (const SrcirlsSetting *setting = table; setting->spec; setting++)
    g_param_spec_ref_sink (setting->spec);
  return g_memdup2 (table, sizeof table);
}

const SrcirlsSetting *
srcirls_setting_table (void)
{
  static SrcirlsSetting *table;

  if (g_once_init_enter (&table))
    g_once_init_leave (&table, declare_settings ());
  return table;
}

const SrcirlsSetting *
srcirls_setting_find (const gchar *name)
{
  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++)
    if (g_str_equal (setting->spec->name, name))
      return setting;
  return NULL;
}

void
srcirls_settings_set (SrcirlsSettings *settings, const SrcirlsSetting *setting,
    const GValue *value)
{
  gpointer field = G_STRUCT_MEMBER_P (settings, setting->offset);

  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value))) {
    case G_TYPE_STRING:
      g_free (*(gchar **) field);
      *(gchar **) field = g_value_dup_string (value);
      break;
    case G_TYPE_BOOLEAN:
      *(gboolean *) field = g_value_get_boolean (value);
      break;
    case G_TYPE_ENUM:
      *(gint *) field = g_value_get_enum (value);
      break;
    case G_TYPE_UINT:
      *(guint *) field = g_value_get_uint (value);
      break;
    case G_TYPE_UINT64:
      *(guint64 *) field = g_value_get_uint64 (value);
      break;
    default:
      *(gdouble *) field = g_value_get_double (value);
  }
}

void
srcirls_settings_get (const SrcirlsSettings *settings,
    const SrcirlsSetting *setting, GValue *value)
{
  gpointer field = G_STRUCT_MEMBER_P (settings, setting->offset);

  switch (G_TYPE_FUNDAMENTAL (G_VALUE_TYPE (value))) {
    case G_TYPE_STRING:
      g_value_set_string (value, *(gchar **) field);
      break;
    case G_TYPE_BOOLEAN:
      g_value_set_boolean (value, *(gboolean *) field);
      break;
    case G_TYPE_ENUM:
      g_value_set_enum (value, *(gint *) field);
      break;
    case G_TYPE_UINT:
      g_value_set_uint (value, *(guint *) field);
      break;
    case G_TYPE_UINT64:
      g_value_set_uint64 (value, *(guint64 *) field);
      break;
    default:
      g_value_set_double (value, *(gdouble *) field);
  }
}

SrcirlsSettings *
srcirls_settings_new (void)
{
  SrcirlsSettings *settings = g_new0 (SrcirlsSettings, 1);

  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++)
    srcirls_settings_set (
        settings, setting, g_param_spec_get_default_value (setting->spec));
  return settings;
}

SrcirlsSettings *
srcirls_settings_copy (const SrcirlsSettings *settings)
{
  SrcirlsSettings *copy = g_new0 (SrcirlsSettings, 1);

  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++) {
    g_auto (GValue) value = G_VALUE_INIT;

    srcirls_settings_get (
        settings, setting, g_value_init (&value, setting->spec->value_type));
    srcirls_settings_set (copy, setting, &value);
  }
  return copy;
}

void
srcirls_settings_free (SrcirlsSettings *settings)
{
  for (const SrcirlsSetting *setting = srcirls_setting_table (); setting->spec;
       setting++)
    if (setting->spec->value_type == G_TYPE_STRING)
      g_free (G_STRUCT_MEMBER (gchar *, settings, setting->offset));
  g_free (settings);
}

SrcirlsRecogniserOptions
srcirls_settings_for_recogniser (const SrcirlsSettings *settings)
{
  return (SrcirlsRecogniserOptions){
    .solver = { .kind = settings->solver,
        .lambda = (gfloat) settings->lambda,
        .epsilon = (gfloat) settings->epsilon,
        .tau = settings->tau < 1 ? (gfloat) settings->tau : 0 },
    .robust = settings->robust,
    .stranger_rate = settings->stranger_rate,
    .device = settings->device,
  };
}

SrcirlsTrackerOptions
srcirls_settings_for_tracker (const SrcirlsSettings *settings)
{
  return (SrcirlsTrackerOptions){ .min_face = (gfloat) settings->min_face,
    .has_direction = settings->direction < GST_VIDEO_ORIENTATION_AUTO,
    .direction = settings->direction,
    .liveness = settings->liveness,
    .untracked = !settings->track };
}

static gboolean
parse_rectangle (const gchar *text, SrcirlsBox *box)
{
  g_auto (GStrv) words = g_strsplit (text, ",", 0);
  guint64 numbers[4];

  if (g_strv_length (words) != G_N_ELEMENTS (numbers))
    return FALSE;
  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    if (!g_ascii_string_to_unsigned (g_strstrip (words[i]), 10, 0,
            SRCIRLS_MAX_PICTURE_SIDE, &numbers[i], NULL))
      return FALSE;
  *box = (SrcirlsBox){ (gfloat) numbers[0], (gfloat) numbers[1],
    (gfloat) numbers[2], (gfloat) numbers[3] };
  return srcirls_box_area (*box) > 0;
}

GArray *
srcirls_parse_rectangles (const gchar *text, GError **error)
{
  g_autoptr (GArray) boxes = g_array_new (FALSE, FALSE, sizeof (SrcirlsBox));
  g_auto (GStrv) parts = g_strsplit (text ? text : "", ";", 0);

  for (gchar **part = parts; *part; part++) {
    SrcirlsBox box;

    if (!*g_strstrip (*part))
      continue;
    if (!parse_rectangle (*part, &box)) {
      g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
          "ignore: \"%s\" is not a rectangle; write x,y,width,height in "
          "pixels, with ; between rectangles",
          *part);
      return NULL;
    }
    if (boxes->len == MAX_RECTANGLES) {
      g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
          "ignore: more than %d rectangles", MAX_RECTANGLES);
      return NULL;
    }
    g_array_append_val (boxes, box);
  }
  return g_steal_pointer (&boxes);
}
