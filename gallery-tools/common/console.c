#include "gallery-tools/common/console.h"

#include <stdio.h>
#include <unistd.h>

#define BAR_WIDTH 24
#define REDRAW_INTERVAL (G_USEC_PER_SEC / 10)
#define ERASE_LINE "\r\033[K"

static GMutex lock;
static struct {
  gchar *label; /* NULL while there is no bar */
  gdouble total, done;
  gint64 began_at, drawn_at;
  gboolean visible;
} bar;
static struct {
  void (*write_line) (const gchar *line, gpointer data);
  gpointer data;
} diversion;

static void
erase_bar (void)
{
  if (bar.visible)
    fputs (ERASE_LINE, stderr);
  bar.visible = FALSE;
}

static void
draw_bar (gint64 now)
{
  gdouble share = bar.total > 0 ? CLAMP (bar.done / bar.total, 0, 1) : 0;
  gdouble seconds = (gdouble) (now - bar.began_at) / G_USEC_PER_SEC;
  g_autofree gchar *filled = g_strnfill ((gsize) (share * BAR_WIDTH), '#');

  fprintf (stderr, ERASE_LINE "%s [%-*s] %3d%%", bar.label, BAR_WIDTH, filled,
      (gint) (100 * share));
  if (seconds >= 2 && share >= 0.001) {
    gint left = (gint) (seconds * (1 - share) / share);

    fprintf (stderr, ", %d:%02d left", left / 60, left % 60);
  }
  bar.drawn_at = now;
  bar.visible = TRUE;
}

void
srcirls_progress_begin (const gchar *label, gdouble total)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (!isatty (STDERR_FILENO) || g_strcmp0 (g_getenv ("TERM"), "dumb") == 0)
    return;
  g_free (bar.label);
  bar.label = srcirls_printable (label);
  bar.total = total;
  bar.done = 0;
  bar.began_at = g_get_monotonic_time ();
  draw_bar (bar.began_at);
}

void
srcirls_progress_advance (gdouble amount)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  gint64 now = g_get_monotonic_time ();

  bar.done += amount;
  if (bar.label && now - bar.drawn_at >= REDRAW_INTERVAL)
    draw_bar (now);
}

void
srcirls_progress_end (void)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  erase_bar ();
  g_clear_pointer (&bar.label, g_free);
}

gchar *
srcirls_printable (const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  GString *printable = g_string_new (NULL);

  for (const gchar *at = valid; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    g_string_append_unichar (printable, g_unichar_iscntrl (c) ? '?' : c);
  }
  return g_string_free (printable, FALSE);
}

void
srcirls_print (const gchar *format, ...)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);
  va_list arguments;

  if (bar.visible && isatty (STDOUT_FILENO))
    erase_bar ();
  va_start (arguments, format);
  vprintf (format, arguments);
  va_end (arguments);
}

G_GNUC_PRINTF (2, 0)
static void
say (const gchar *speaker, const gchar *format, va_list arguments)
{
  g_autofree gchar *text = g_strdup_vprintf (format, arguments);
  g_autofree gchar *printable = srcirls_printable (text);
  g_autofree gchar *line = g_strconcat (
      speaker ? speaker : "", speaker ? ": " : "", printable, "\n", NULL);
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  erase_bar ();
  if (diversion.write_line)
    diversion.write_line (line, diversion.data);
  else
    fputs (line, stderr);
}

void
srcirls_console_divert (
    void (*write_line) (const gchar *line, gpointer data), gpointer data)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  diversion.write_line = write_line;
  diversion.data = data;
}

void
srcirls_warn (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say (g_get_application_name (), format, arguments);
  va_end (arguments);
}

void
srcirls_note (const gchar *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  say (NULL, format, arguments);
  va_end (arguments);
}
