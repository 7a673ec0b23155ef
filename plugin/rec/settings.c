#include "plugin/rec/settings.h"

#include "base/error.h"
#include "base/limits.h"

#define AT_START                                                    \
  (G_PARAM_READWRITE | G_PARAM_CONSTRUCT | G_PARAM_STATIC_STRINGS | \
      GST_PARAM_MUTABLE_READY)
#define ANY_TIME \
  ((AT_START & ~GST_PARAM_MUTABLE_READY) | GST_PARAM_MUTABLE_PLAYING)

#define DEFAULT_SNAPSHOT_MAX_SIZE (G_GUINT64_CONSTANT (256) << 20)
#define MAX_RECTANGLES 256

/* A property's id is its field's offset, plus 1 since 0 is no id. */
#define ID(field) (G_STRUCT_OFFSET (SrcirlsRecSettings, field) + 1)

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
  static const GEnumValue values[] = {
    { SRCIRLS_SOLVER_IRLS, "IRLS on a working set of faces", "irls" },
    { SRCIRLS_SOLVER_IRLS_DENSE, "IRLS on all faces", "irls-dense" },
    { SRCIRLS_SOLVER_IRLS_GAUSS_SEIDEL, "IRLS by Gauss-Seidel sweeps",
        "irls-gauss-seidel" },
    { 0 },
  };

  return g_enum_register_static ("GstSrcirlsRecSolver", values);
}

void
srcirls_rec_settings_install (GObjectClass *object_class)
{
  const struct {
    guint id;
    GParamSpec *spec;
  } properties[] = {
    { ID (gallery),
        g_param_spec_string ("gallery", "Gallery",
            "The file from srcirls-gallery; it is read again when it changes",
            NULL, AT_START) },
    { ID (track),
        g_param_spec_boolean ("track", "Track",
            "Follow faces and weigh several views; if false, judge each frame "
            "alone",
            TRUE, AT_START) },
    { ID (mode),
        g_param_spec_enum ("mode", "Mode", "Where the analysis runs",
            mode_type (), SRCIRLS_MODE_AUTO, AT_START) },
    { ID (boxes),
        g_param_spec_enum ("boxes", "Boxes", "Where faces are looked for",
            boxes_type (), SRCIRLS_BOXES_DETECT, ANY_TIME) },
    { ID (min_face),
        g_param_spec_uint ("min-face", "Smallest face",
            "The least width to look for, in pixels; 0 is 32 up to 1080p, and "
            "in proportion above",
            0, SRCIRLS_MAX_PICTURE_SIDE, 0, AT_START) },
    { ID (ignore),
        g_param_spec_string ("ignore", "Ignore",
            "Rectangles that are left out, in pixels: "
            "\"x,y,width,height;...\"",
            NULL, ANY_TIME) },
    { ID (stranger_rate),
        g_param_spec_double ("stranger-rate", "Stranger rate",
            "The share of strangers that may get a name",
            SRCIRLS_MIN_STRANGER_RATE, SRCIRLS_MAX_STRANGER_RATE,
            SRCIRLS_DEFAULT_STRANGER_RATE, AT_START) },
    { ID (solver),
        g_param_spec_enum ("solver", "Solver", "How the sparse code is found",
            solver_type (), SRCIRLS_SOLVER_IRLS, AT_START) },
    { ID (lambda),
        g_param_spec_double ("lambda", "Lambda",
            "The solver's penalty; 0 is the one that suits the gallery", 0, 1,
            0, AT_START) },
    { ID (tau),
        g_param_spec_double ("tau", "Tau", "The exponent of the solver's norm",
            0.01, 1, 1, AT_START) },
    { ID (robust),
        g_param_spec_boolean ("robust", "Robust",
            "Allow for faces that are partly covered or corrupted", FALSE,
            AT_START) },
    { ID (device),
        g_param_spec_string ("device", "Device",
            "The OpenVINO device that runs the networks", "CPU", AT_START) },
    { ID (snapshot_dir),
        g_param_spec_string ("snapshot-dir", "Snapshot folder",
            "Where to save the best view of each track; unset, nothing is "
            "saved",
            NULL, AT_START) },
    { ID (snapshot_max_size),
        g_param_spec_uint64 ("snapshot-max-size", "Snapshot folder size",
            "The bytes of snapshots to keep, the oldest going first; 0 keeps "
            "all",
            0, G_MAXUINT64, DEFAULT_SNAPSHOT_MAX_SIZE, AT_START) },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (properties); i++)
    g_object_class_install_property (
        object_class, properties[i].id, properties[i].spec);
}

void
srcirls_rec_settings_set (
    SrcirlsRecSettings *settings, guint id, const GValue *value)
{
  gpointer field = G_STRUCT_MEMBER_P (settings, id - 1);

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
srcirls_rec_settings_get (SrcirlsRecSettings *settings, guint id, GValue *value)
{
  gpointer field = G_STRUCT_MEMBER_P (settings, id - 1);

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

SrcirlsRecSettings *
srcirls_rec_settings_copy (const SrcirlsRecSettings *settings)
{
  SrcirlsRecSettings *copy = g_memdup2 (settings, sizeof *settings);

  copy->gallery = g_strdup (settings->gallery);
  copy->ignore = g_strdup (settings->ignore);
  copy->device = g_strdup (settings->device);
  copy->snapshot_dir = g_strdup (settings->snapshot_dir);
  return copy;
}

void
srcirls_rec_settings_free (SrcirlsRecSettings *settings)
{
  g_free (settings->gallery);
  g_free (settings->ignore);
  g_free (settings->device);
  g_free (settings->snapshot_dir);
  g_free (settings);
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
