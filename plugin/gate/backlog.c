#include "plugin/gate/backlog.h"

void
srcirls_backlog_add (SrcirlsBacklog *backlog, const SrcirlsHeldFrame *frame)
{
  g_queue_push_tail (&backlog->frames, g_memdup2 (frame, sizeof *frame));
  backlog->bytes += gst_buffer_get_size (frame->buffer);
  backlog->n_keys += frame->headers.key;
}

void
srcirls_backlog_keep (SrcirlsBacklog *backlog)
{
  SrcirlsHeldFrame *newest = g_queue_peek_tail (&backlog->frames);
  g_autoptr (GstBuffer) copy =
      newest ? gst_buffer_copy_deep (newest->buffer) : NULL;

  if (copy)
    gst_buffer_replace (&newest->buffer, copy);
}

const SrcirlsHeldFrame *
srcirls_backlog_peek (SrcirlsBacklog *backlog)
{
  return g_queue_peek_head (&backlog->frames);
}

static SrcirlsHeldFrame
pop (SrcirlsBacklog *self)
{
  g_autofree SrcirlsHeldFrame *oldest = g_queue_pop_head (&self->frames);

  self->bytes -= gst_buffer_get_size (oldest->buffer);
  self->n_keys -= oldest->headers.key;
  return *oldest;
}

SrcirlsHeldFrame
srcirls_backlog_take (SrcirlsBacklog *backlog, SrcirlsHeaderReader *reader)
{
  SrcirlsHeldFrame frame = pop (backlog);

  if (frame.headers.key) {
    backlog->spliced = backlog->broken;
    backlog->broken = FALSE;
  }
  if (backlog->broken || (backlog->spliced && frame.headers.leading)) {
    gst_clear_buffer (&frame.buffer);
  } else if (backlog->spliced && frame.headers.open_group) {
    srcirls_header_reader_mark_splice (reader, frame.buffer);
  }
  return frame;
}

static void
drop_oldest (SrcirlsBacklog *self)
{
  gst_buffer_unref (pop (self).buffer);
  self->broken = TRUE;
}

gboolean
srcirls_backlog_skip_to_key (SrcirlsBacklog *backlog, gboolean at_end)
{
  const SrcirlsHeldFrame *newest = g_queue_peek_tail (&backlog->frames);

  if (backlog->n_keys == 0)
    return FALSE;
  if (!at_end && !srcirls_backlog_peek (backlog)->headers.key &&
      (newest->headers.open_group || newest->headers.leading))
    return FALSE;
  while (backlog->n_keys > 1 || !srcirls_backlog_peek (backlog)->headers.key)
    drop_oldest (backlog);
  return TRUE;
}

void
srcirls_backlog_drop (SrcirlsBacklog *backlog)
{
  while (backlog->frames.length > 0)
    drop_oldest (backlog);
}

void
srcirls_backlog_reset (SrcirlsBacklog *backlog)
{
  srcirls_backlog_drop (backlog);
  *backlog = (SrcirlsBacklog){ 0 };
}
