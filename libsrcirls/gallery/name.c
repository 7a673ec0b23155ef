#include "gallery/name.h"

#include <string.h>

#include "base/error.h"
#include "base/limits.h"

static gboolean
is_control (gunichar c)
{
  return c < 0x20 || (c >= 0x7f && c < 0xa0) || c == 0x2028 || c == 0x2029;
}

gboolean
srcirls_text_is_storable (const gchar *text)
{
  if (strlen (text) > SRCIRLS_MAX_NAME_BYTES ||
      !g_utf8_validate (text, -1, NULL))
    return FALSE;
  for (const gchar *at = text; *at; at = g_utf8_next_char (at)) {
    if (is_control (g_utf8_get_char (at)))
      return FALSE;
  }
  return TRUE;
}

gchar *
srcirls_text_make_storable (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  GString *storable = g_string_new (NULL);

  for (const gchar *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    if (g_utf8_next_char (at) - valid > SRCIRLS_MAX_NAME_BYTES)
      break;
    g_string_append_unichar (storable, is_control (c) ? '?' : c);
  }
  return g_string_free (storable, FALSE);
}

gchar *
srcirls_name_normalise (const gchar *name, GError **error)
{
  g_autofree gchar *shown = srcirls_text_make_storable (name);

  if (!g_utf8_validate (name, -1, NULL)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the name \"%s\" is not UTF-8", shown);
    return NULL;
  }

  g_autofree gchar *composed = g_utf8_normalize (name, -1, G_NORMALIZE_NFC);
  gsize length = strlen (g_strstrip (composed));
  if (length > SRCIRLS_MAX_NAME_BYTES)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_LIMIT,
        "the name \"%s...\" has %zu bytes; the limit is %d", shown, length,
        SRCIRLS_MAX_NAME_BYTES);
  else if (length == 0)
    g_set_error (
        error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID, "a name cannot be empty");
  else if (!srcirls_text_is_storable (composed))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "the name \"%s\" has a line break or a control character", shown);
  else
    return g_steal_pointer (&composed);
  return NULL;
}
