/* GMime reads the headers, which clients write in many ways. It is given one
 * part's headers at a time, never the whole body: it would build every part and
 * header in memory, without a limit, for a client that has shown no key yet. */
#include "service/web/form.h"

#include <gmime/gmime.h>
#include <microhttpd.h>
#include <string.h>

#define LINE_END "\r\n"
#define BLANK_LINE LINE_END LINE_END

typedef struct {
  const gchar *start, *end;
} Span;

/* Returns the end of @span if @text is not in it. */
static const gchar *
find (Span span, const gchar *text)
{
  const gchar *found =
      memmem (span.start, span.end - span.start, text, strlen (text));

  return found ? found : span.end;
}

static gboolean
starts_with (Span span, const gchar *text)
{
  return (gsize) (span.end - span.start) >= strlen (text) &&
      memcmp (span.start, text, strlen (text)) == 0;
}

static GString *
unescape (Span span)
{
  GString *text = g_string_new_len (span.start, span.end - span.start);

  /* A zero would end the text early. */
  for (gsize i = 0; i < text->len; i++)
    if (text->str[i] == '+')
      text->str[i] = ' ';
    else if (text->str[i] == '\0')
      text->str[i] = '\1';
  return g_string_truncate (text, MHD_http_unescape (text->str));
}

static gboolean
read_url_encoded (Span rest, WebFormFunc take, gpointer data)
{
  /* As when the form comes from a file. */
  while (rest.end > rest.start && strchr (LINE_END, rest.end[-1]))
    rest.end--;
  while (rest.start < rest.end) {
    Span field = { rest.start, find (rest, "&") };
    const gchar *equals = find (field, "=");
    g_autoptr (GString) name = unescape ((Span){ field.start, equals });
    g_autoptr (GString) value =
        unescape ((Span){ equals + (equals < field.end), field.end });

    if (!take (name->str, NULL, value->str, value->len, data))
      return FALSE;
    rest.start = field.end + 1;
  }
  return TRUE;
}

static GMimeObject *
parse_head (Span head)
{
  GMimeStream *stream =
      g_mime_stream_mem_new_with_buffer (head.start, head.end - head.start);
  GMimeParser *parser = g_mime_parser_new_with_stream (stream);
  GMimeObject *parsed = g_mime_parser_construct_part (parser, NULL);

  g_object_unref (parser);
  g_object_unref (stream);
  return parsed;
}

/* @part runs from the end of one boundary to the start of the next. */
static gboolean
read_part (Span part, WebFormFunc take, gpointer data)
{
  const gchar *blank = find (part, BLANK_LINE);

  if (blank == part.end || blank - part.start > WEB_MAX_PART_HEAD_BYTES)
    return FALSE;

  const gchar *value = blank + strlen (BLANK_LINE);
  GMimeObject *head =
      parse_head ((Span){ find (part, LINE_END) + strlen (LINE_END), value });
  if (!head)
    return FALSE;

  const gchar *name =
      g_mime_object_get_content_disposition_parameter (head, "name");
  gboolean taken = take (name ? name : "",
      g_mime_object_get_content_disposition_parameter (head, "filename"), value,
      part.end - value, data);

  g_object_unref (head);
  return taken;
}

static gboolean
read_multipart (
    Span rest, const gchar *boundary, WebFormFunc take, gpointer data)
{
  g_autofree gchar *delimiter = g_strconcat (LINE_END "--", boundary, NULL);
  const gchar *opening = delimiter + strlen (LINE_END);
  const gchar *next = find (rest, opening);

  for (gsize length = strlen (opening); next < rest.end;
       length = strlen (delimiter)) {
    rest.start = next + length;
    if (starts_with (rest, "--"))
      return TRUE;
    next = find (rest, delimiter);
    if (!read_part ((Span){ rest.start, next }, take, data))
      return FALSE;
  }
  return FALSE;
}

static gpointer
start_gmime (gpointer unused)
{
  g_mime_init ();
  return NULL;
}

gboolean
web_form_read (
    const gchar *type, const GString *body, WebFormFunc take, gpointer data)
{
  static GOnce started = G_ONCE_INIT;

  if (!type || body->len == 0)
    return TRUE;
  if (strlen (type) > WEB_MAX_PART_HEAD_BYTES)
    return FALSE;
  g_once (&started, start_gmime, NULL);

  GMimeContentType *parsed = g_mime_content_type_parse (NULL, type);
  const gchar *boundary =
      g_mime_content_type_get_parameter (parsed, "boundary");
  Span whole = { body->str, body->str + body->len };
  gboolean is_sound = TRUE;

  if (g_mime_content_type_is_type (parsed, "multipart", "form-data"))
    is_sound = boundary && read_multipart (whole, boundary, take, data);
  else if (g_mime_content_type_is_type (
               parsed, "application", "x-www-form-urlencoded"))
    is_sound = read_url_encoded (whole, take, data);
  g_object_unref (parsed);
  return is_sound;
}
