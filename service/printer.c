#include "service/printer.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"

#define READER_PATIENCE G_TIME_SPAN_SECOND

/* Shared with the thread, which is left behind if it is stuck in write(). */
struct _WatchPrinter {
  gint fd;
  GThread *thread;

  GMutex lock;
  GCond changed;
  GQueue lines; /* the first stays until it is written */
  gsize n_bytes;
  guint64 n_dropped;
  gboolean dropping, closing;
  gint failure; /* an errno */
};

static void
clear (gpointer data)
{
  WatchPrinter *self = data;

  g_queue_clear_full (&self->lines, g_free);
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->lock);
}

/* Not through stdio, whose lock exit() would wait for. Returns an errno. */
static gint
write_all (gint fd, const gchar *text)
{
  while (*text) {
    gssize written = write (fd, text, strlen (text));

    if (written >= 0)
      text += written;
    else if (errno == EAGAIN)
      poll (&(struct pollfd){ .fd = fd, .events = POLLOUT }, 1, -1);
    else if (errno != EINTR)
      return errno;
  }
  return 0;
}

static gpointer
write_lines (gpointer data)
{
  WatchPrinter *self = data;

  g_mutex_lock (&self->lock);
  while (!self->closing && !self->failure) {
    const gchar *line = g_queue_peek_head (&self->lines);

    if (!line) {
      g_cond_wait (&self->changed, &self->lock);
      continue;
    }
    g_mutex_unlock (&self->lock);
    gint failure = write_all (self->fd, line);
    g_mutex_lock (&self->lock);

    self->failure = failure;
    self->n_bytes -= strlen (line);
    g_free (g_queue_pop_head (&self->lines));
    g_cond_broadcast (&self->changed);
    if (failure || self->lines.length == 0) {
      self->dropping = FALSE;
      g_main_context_wakeup (NULL);
    }
  }
  g_mutex_unlock (&self->lock);
  g_atomic_rc_box_release_full (self, clear);
  return NULL;
}

WatchPrinter *
watch_printer_new (gint fd)
{
  WatchPrinter *self = g_atomic_rc_box_new0 (WatchPrinter);

  self->fd = fd;
  g_mutex_init (&self->lock);
  g_cond_init (&self->changed);
  self->thread =
      g_thread_new ("printer", write_lines, g_atomic_rc_box_acquire (self));
  return self;
}

static gboolean
is_idle (const WatchPrinter *self)
{
  return self->failure || self->lines.length == 0;
}

gboolean
watch_printer_close (WatchPrinter *printer, GError **error)
{
  g_mutex_lock (&printer->lock);
  while (!is_idle (printer) &&
      g_cond_wait_until (&printer->changed, &printer->lock,
          g_get_monotonic_time () + READER_PATIENCE))
    continue;

  gboolean stuck = !is_idle (printer);
  guint64 n_lost = printer->n_dropped + printer->lines.length;
  gint failure = printer->failure;

  printer->closing = TRUE;
  g_cond_broadcast (&printer->changed);
  g_mutex_unlock (&printer->lock);

  if (stuck)
    g_thread_unref (printer->thread);
  else
    g_thread_join (printer->thread);
  g_atomic_rc_box_release_full (printer, clear);
  if (failure)
    return srcirls_fail (
        error, SRCIRLS_ERROR_FAILED, "%s", g_strerror (failure));
  return n_lost == 0 ||
      srcirls_fail (error, SRCIRLS_ERROR_FAILED,
          "its reader has missed %" G_GUINT64_FORMAT " lines", n_lost);
}

gboolean
watch_printer_add (WatchPrinter *printer, const gchar *line)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&printer->lock);
  gboolean was_dropping = printer->dropping;

  if (printer->n_bytes + strlen (line) > WATCH_MAX_UNREAD_BYTES) {
    printer->n_dropped++;
    printer->dropping = TRUE;
    return was_dropping;
  }
  printer->n_bytes += strlen (line);
  g_queue_push_tail (&printer->lines, g_strdup (line));
  g_cond_broadcast (&printer->changed);
  return TRUE;
}

gboolean
watch_printer_is_idle (WatchPrinter *printer)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&printer->lock);

  return is_idle (printer);
}

gboolean
watch_printer_has_failed (WatchPrinter *printer)
{
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&printer->lock);

  return printer->failure != 0;
}
