/* The compressed frames that a gate has not passed on yet. Whatever is dropped
 * from it, what comes out can be decoded without damage. */
#pragma once

#include "plugin/gate/headers.h"

typedef struct {
  GstBuffer *buffer;
  GstClockTime time;
  SrcirlsHeaders headers;
} SrcirlsHeldFrame;

/* All zero is empty. */
typedef struct {
  GQueue frames; /* SrcirlsHeldFrame, in decoding order */
  gsize bytes;
  guint n_keys;
  gboolean broken;  /* frames are missing since the last key frame that left */
  gboolean spliced; /* frames are missing before it */
} SrcirlsBacklog;

/* Takes over the frame's buffer, which must be writable. */
void srcirls_backlog_add (
    SrcirlsBacklog *backlog, const SrcirlsHeldFrame *frame);

/* Says that the newest frame stays for a while: its memory is given back to
 * whoever lent it, which may be a camera's small pool. */
void srcirls_backlog_keep (SrcirlsBacklog *backlog);

/* The oldest frame, or NULL. */
const SrcirlsHeldFrame *srcirls_backlog_peek (SrcirlsBacklog *backlog);

/* Removes the oldest frame. Its buffer is the caller's, or is NULL if it needs
 * frames that were dropped. */
SrcirlsHeldFrame srcirls_backlog_take (
    SrcirlsBacklog *backlog, SrcirlsHeaderReader *reader);

/* Drops the frames before the newest key frame, and returns TRUE if that is now
 * the oldest. Unless @at_end, it waits while leading frames may yet come, since
 * they may show something and need the frames before. */
gboolean srcirls_backlog_skip_to_key (SrcirlsBacklog *backlog, gboolean at_end);

/* Drops all frames, and with them the rest of their group. */
void srcirls_backlog_drop (SrcirlsBacklog *backlog);

/* Empties it for a new stream. */
void srcirls_backlog_reset (SrcirlsBacklog *backlog);
