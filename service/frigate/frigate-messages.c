#include "service/frigate/frigate-messages.h"

#include <json-glib/json-glib.h>
#include <string.h>

#include "base/error.h"

#define MAX_EVENT_BYTES (1 << 20)
#define MAX_DEPTH 64
#define MAX_IDENTIFIER 100
#define MAX_PIXELS 1e6

/* JSON-GLib recurses without limit, leaks if the text has more than one value,
 * and is not safe with half a surrogate pair. No text that we use has a
 * surrogate, so each is made an ordinary letter. */
static gboolean
make_safe (gchar *text)
{
  gboolean in_string = FALSE;
  gint depth = 0;

  if (*g_strstrip (text) != '{')
    return FALSE;
  for (gchar *c = text; *c && depth <= MAX_DEPTH; c++) {
    if (depth == 0 && c > text)
      return FALSE;
    if (*c == '"') {
      in_string = !in_string;
    } else if (!in_string) {
      if (strchr ("'/#", *c)) /* it would take these for quotes or comments */
        return FALSE;
      depth += (*c == '[' || *c == '{') - (*c == ']' || *c == '}');
    } else if (*c == '\\' && c[1]) {
      c++;
      /* It takes any four characters after \u, even a closing quote. */
      if (*c == 'u' && strspn (c + 1, "0123456789abcdefABCDEF") < 4)
        return FALSE;
      if (*c == 'u' && g_ascii_tolower (c[1]) == 'd' &&
          g_ascii_xdigit_value (c[2]) >= 8)
        c[1] = '4';
    }
  }
  return depth <= MAX_DEPTH;
}

static JsonNode *
parse (const gchar *text, gsize size, gsize limit)
{
  if (size == 0 || size > limit || !g_utf8_validate_len (text, size, NULL))
    return NULL;

  g_autofree gchar *copy = g_strndup (text, size);

  return make_safe (copy) ? json_from_string (copy, NULL) : NULL;
}

/* The accessors take NULL, and a node of any type. */
static JsonNode *
member (JsonNode *node, const gchar *name)
{
  return node && JSON_NODE_HOLDS_OBJECT (node)
      ? json_object_get_member (json_node_get_object (node), name)
      : NULL;
}

static JsonNode *
element (JsonNode *node, guint index)
{
  return node && JSON_NODE_HOLDS_ARRAY (node) &&
          index < json_array_get_length (json_node_get_array (node))
      ? json_array_get_element (json_node_get_array (node), index)
      : NULL;
}

static gboolean
holds (JsonNode *node, GType type)
{
  return node && json_node_get_value_type (node) == type;
}

static const gchar *
text_of (JsonNode *node)
{
  return holds (node, G_TYPE_STRING) ? json_node_get_string (node) : "";
}

static gboolean
flag_of (JsonNode *node, gboolean otherwise)
{
  return holds (node, G_TYPE_BOOLEAN) ? json_node_get_boolean (node)
                                      : otherwise;
}

static gboolean
read_pixels (JsonNode *node, gdouble *pixels)
{
  if (!(holds (node, G_TYPE_INT64) || holds (node, G_TYPE_DOUBLE)) ||
      !(ABS (json_node_get_double (node)) <= MAX_PIXELS))
    return FALSE;
  *pixels = json_node_get_double (node);
  return TRUE;
}

static gboolean
lists (JsonNode *array, const gchar *word)
{
  for (guint i = 0; element (array, i); i++)
    if (g_str_equal (text_of (element (array, i)), word))
      return TRUE;
  return FALSE;
}

gboolean
frigate_is_identifier (const gchar *text)
{
  gsize length = strspn (text, G_CSET_A_2_Z G_CSET_a_2_z G_CSET_DIGITS "._-");

  return length > 0 && length <= MAX_IDENTIFIER && !text[length] &&
      text[0] != '.';
}

/* The stream that @input reads, as in rtsp://127.0.0.1:8554/NAME?video. */
static gchar *
stream_of_input (JsonNode *input, JsonNode *streams, guint port)
{
  g_autoptr (GUri) uri =
      g_uri_parse (text_of (member (input, "path")), G_URI_FLAGS_NONE, NULL);
  const gchar *path = uri ? g_uri_get_path (uri) : "";

  return *path && g_uri_get_port (uri) == (gint) port &&
          member (streams, path + 1)
      ? g_strdup (path + 1)
      : NULL;
}

/* Faces need the largest picture, which is the one that Frigate records. */
static gchar *
choose_stream (
    const gchar *name, JsonNode *camera, JsonNode *streams, guint port)
{
  JsonNode *inputs = member (member (camera, "ffmpeg"), "inputs");
  g_autofree gchar *other = NULL;

  for (guint i = 0; element (inputs, i); i++) {
    JsonNode *input = element (inputs, i);
    g_autofree gchar *stream = stream_of_input (input, streams, port);

    if (stream && lists (member (input, "roles"), "record"))
      return g_steal_pointer (&stream);
    if (!other)
      other = g_steal_pointer (&stream);
  }
  return member (streams, name) ? g_strdup (name) : g_steal_pointer (&other);
}

static void
add_camera (
    FrigateConfig *config, const gchar *name, JsonNode *node, JsonNode *streams)
{
  JsonNode *detect = member (node, "detect");
  JsonNode *tracked = member (member (node, "objects"), "track");
  FrigateCamera camera = {
    .name = g_strdup (name),
    .stream = choose_stream (name, node, streams, config->restream_port),
    .enabled = flag_of (member (node, "enabled"), TRUE),
    .detects = flag_of (member (detect, "enabled"), TRUE),
    .tracks_people = !tracked || lists (tracked, "person"),
  };

  if (!read_pixels (member (detect, "width"), &camera.width) ||
      !read_pixels (member (detect, "height"), &camera.height) ||
      camera.width < 1 || camera.height < 1)
    camera.width = camera.height = 0;
  g_array_append_val (config->cameras, camera);
}

static void
clear_camera (gpointer data)
{
  FrigateCamera *camera = data;

  g_free (camera->name);
  g_free (camera->stream);
}

static guint
read_restream_port (JsonNode *go2rtc)
{
  const gchar *colon =
      strrchr (text_of (member (member (go2rtc, "rtsp"), "listen")), ':');
  guint64 port = FRIGATE_RESTREAM_PORT;

  if (colon)
    g_ascii_string_to_unsigned (colon + 1, 10, 1, G_MAXUINT16, &port, NULL);
  return (guint) port;
}

FrigateConfig *
frigate_config_parse (const gchar *text, gsize size, GError **error)
{
  g_autoptr (JsonNode) root = parse (text, size, FRIGATE_MAX_CONFIG_BYTES);
  JsonNode *cameras = member (root, "cameras");
  JsonNode *go2rtc = member (root, "go2rtc");
  const gchar *prefix =
      text_of (member (member (root, "mqtt"), "topic_prefix"));

  if (!cameras || !JSON_NODE_HOLDS_OBJECT (cameras)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the reply is not Frigate's configuration; check the url");
    return NULL;
  }

  FrigateConfig *config = g_new (FrigateConfig, 1);
  g_autoptr (GList) names =
      json_object_get_members (json_node_get_object (cameras));

  *config = (FrigateConfig){
    .cameras = g_array_new (FALSE, FALSE, sizeof (FrigateCamera)),
    .topic_prefix = g_strdup (*prefix ? prefix : "frigate"),
    .restream_port = read_restream_port (go2rtc),
  };
  g_array_set_clear_func (config->cameras, clear_camera);
  for (const GList *name = names; name; name = name->next)
    if (frigate_is_identifier (name->data))
      add_camera (config, name->data, member (cameras, name->data),
          member (go2rtc, "streams"));
  return config;
}

void
frigate_config_free (FrigateConfig *config)
{
  g_array_unref (config->cameras);
  g_free (config->topic_prefix);
  g_free (config);
}

const FrigateCamera *
frigate_config_find (const FrigateConfig *config, const gchar *name)
{
  for (guint i = 0; config && i < config->cameras->len; i++) {
    const FrigateCamera *camera =
        &g_array_index (config->cameras, FrigateCamera, i);

    if (g_str_equal (camera->name, name))
      return camera;
  }
  return NULL;
}

gboolean
frigate_config_equal (const FrigateConfig *a, const FrigateConfig *b)
{
  if (a->cameras->len != b->cameras->len ||
      a->restream_port != b->restream_port ||
      !g_str_equal (a->topic_prefix, b->topic_prefix))
    return FALSE;
  for (guint i = 0; i < a->cameras->len; i++) {
    const FrigateCamera *one = &g_array_index (a->cameras, FrigateCamera, i);
    const FrigateCamera *other = &g_array_index (b->cameras, FrigateCamera, i);

    if (!g_str_equal (one->name, other->name) ||
        g_strcmp0 (one->stream, other->stream) != 0 ||
        one->width != other->width || one->height != other->height ||
        one->enabled != other->enabled || one->detects != other->detects ||
        one->tracks_people != other->tracks_people)
      return FALSE;
  }
  return TRUE;
}

gboolean
frigate_update_parse (FrigateUpdate *update, const gchar *text, gsize size)
{
  g_autoptr (JsonNode) root = parse (text, size, MAX_EVENT_BYTES);
  JsonNode *after = member (root, "after");
  JsonNode *time = member (after, "frame_time");
  gdouble edges[4]; /* left, top, right, bottom */

  *update = (FrigateUpdate){
    .id = g_strdup (text_of (member (after, "id"))),
    .camera = g_strdup (text_of (member (after, "camera"))),
    .frame_time = holds (time, G_TYPE_DOUBLE) ? json_node_get_double (time) : 0,
    .has_ended = g_str_equal (text_of (member (root, "type")), "end"),
  };
  for (guint i = 0; i < G_N_ELEMENTS (edges); i++)
    if (!read_pixels (element (member (after, "box"), i), &edges[i]))
      return FALSE;
  update->box = (SrcirlsBox){ (gfloat) edges[0], (gfloat) edges[1],
    (gfloat) (edges[2] - edges[0]), (gfloat) (edges[3] - edges[1]) };
  return g_str_equal (text_of (member (after, "label")), "person") &&
      frigate_is_identifier (update->id) &&
      frigate_is_identifier (update->camera) && update->box.width > 0 &&
      update->box.height > 0;
}

void
frigate_update_clear (FrigateUpdate *update)
{
  g_free (update->id);
  g_free (update->camera);
}
