#include "gallery-tools/watch/secrets.h"

#include <gst/gst.h>
#include <stdio.h>

#define HIDDEN "***"

/* These last as long as the process: threads may log until it ends. */
static GSList *secrets;
static GRegex *after_scheme;

void
watch_secrets_add (const gchar *secret)
{
  if (secret && *secret)
    secrets = g_slist_prepend (secrets, g_strdup (secret));
}

gchar *
watch_secrets_hide (const gchar *text)
{
  if (g_once_init_enter (&after_scheme))
    g_once_init_leave (&after_scheme,
        g_regex_new ("(?<=://)\\S+|Authorization\\K.+", G_REGEX_RAW, 0, NULL));

  g_autofree gchar *cut =
      g_regex_replace_literal (after_scheme, text, -1, 0, HIDDEN, 0, NULL);
  GString *hidden = g_string_new (cut);

  for (const GSList *link = secrets; link; link = link->next)
    g_string_replace (hidden, link->data, HIDDEN, 0);
  return g_string_free (hidden, FALSE);
}

static void
log_hidden (GstDebugCategory *category, GstDebugLevel level, const gchar *file,
    const gchar *function, gint line, GObject *object, GstDebugMessage *message,
    gpointer data)
{
  /* In a dump of bytes, a secret cannot be told. */
  if (level >= GST_LEVEL_MEMDUMP)
    return;

  g_autofree gchar *text = gst_debug_log_get_line (
      category, level, file, function, line, object, message);
  g_autofree gchar *hidden = watch_secrets_hide (text);

  fputs (hidden, stderr);
}

void
watch_secrets_guard_debug_log (void)
{
  gst_debug_remove_log_function (NULL);
  gst_debug_add_log_function (log_hidden, NULL, NULL);
}
