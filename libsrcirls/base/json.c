/* json-glib holds the values and quotes the strings. Its generator would write
 * 0.97 as 0.96999999999999997 and has no setting for that, so we walk the
 * containers and write the numbers. */
#include "base/json.h"

#include <math.h>

void
srcirls_json_set_rounded (
    JsonObject *object, const gchar *member, gdouble value, gint decimals)
{
  gdouble scale = pow (10, decimals);

  if (isfinite (value))
    json_object_set_double_member (
        object, member, round (value * scale) / scale);
  else
    json_object_set_null_member (object, member);
}

void
srcirls_json_set_time (
    JsonObject *object, const gchar *member, GstClockTime time)
{
  srcirls_json_set_rounded (object, member,
      GST_CLOCK_TIME_IS_VALID (time) ? (gdouble) time / GST_SECOND : NAN, 4);
}

void
srcirls_json_set_path (
    JsonObject *object, const gchar *member, const gchar *path)
{
  g_autofree gchar *text = g_utf8_make_valid (path, -1);

  json_object_set_string_member (object, member, text);
}

typedef struct {
  GString *text;
  JsonGenerator *generator;
} Writer;

static void write_node (Writer *writer, JsonNode *node);

static void
separate (Writer *writer)
{
  gchar last = writer->text->str[writer->text->len - 1];

  if (last != '{' && last != '[')
    g_string_append_c (writer->text, ',');
}

static void
write_member (
    JsonObject *object, const gchar *name, JsonNode *value, gpointer data)
{
  Writer *writer = data;
  g_autoptr (JsonNode) key = json_node_init_string (json_node_alloc (), name);

  separate (writer);
  write_node (writer, key);
  g_string_append_c (writer->text, ':');
  write_node (writer, value);
}

static void
write_element (JsonArray *array, guint index, JsonNode *value, gpointer writer)
{
  separate (writer);
  write_node (writer, value);
}

static void
write_node (Writer *writer, JsonNode *node)
{
  gchar number[G_ASCII_DTOSTR_BUF_SIZE];

  if (JSON_NODE_HOLDS_OBJECT (node)) {
    g_string_append_c (writer->text, '{');
    json_object_foreach_member (
        json_node_get_object (node), write_member, writer);
    g_string_append_c (writer->text, '}');
  } else if (JSON_NODE_HOLDS_ARRAY (node)) {
    g_string_append_c (writer->text, '[');
    json_array_foreach_element (
        json_node_get_array (node), write_element, writer);
    g_string_append_c (writer->text, ']');
  } else if (json_node_get_value_type (node) == G_TYPE_DOUBLE) {
    g_string_append (writer->text,
        g_ascii_formatd (
            number, sizeof number, "%.15g", json_node_get_double (node)));
  } else {
    json_generator_set_root (writer->generator, node);
    json_generator_to_gstring (writer->generator, writer->text);
  }
}

static GString *
write_root (JsonNode *root)
{
  g_autoptr (JsonGenerator) generator = json_generator_new ();
  Writer writer = { g_string_new (NULL), generator };

  write_node (&writer, root);
  /* The one control character that json-glib 1.6 leaves unescaped. */
  g_string_replace (writer.text, "\x1f", "\\u001f", 0);
  return writer.text;
}

gchar *
srcirls_json_quote (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autoptr (JsonNode) root = json_node_init_string (json_node_alloc (), valid);

  return g_string_free (write_root (root), FALSE);
}

gchar *
srcirls_json_line (JsonObject *object)
{
  g_autoptr (JsonNode) root =
      json_node_init_object (json_node_alloc (), object);

  return g_string_free (g_string_append_c (write_root (root), '\n'), FALSE);
}
