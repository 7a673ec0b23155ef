/* Values one after another, as they lie in memory: the cache's files. */
#pragma once

#include <glib.h>
#include <string.h>

static inline void
srcirls_put (GString *out, gconstpointer data, gsize size)
{
  if (size > 0)
    g_string_append_len (out, data, size);
}

/* What is left to read. */
typedef struct {
  const guint8 *data;
  gsize size;
} SrcirlsCursor;

/* NULL if there are not @count items of @size left. They may be unaligned. */
static inline gconstpointer
srcirls_take (SrcirlsCursor *cursor, gsize count, gsize size)
{
  const guint8 *data = cursor->data;

  if (count > cursor->size / size)
    return NULL;
  cursor->data += count * size;
  cursor->size -= count * size;
  return data;
}

static inline gboolean
srcirls_take_copy (SrcirlsCursor *cursor, gpointer to, gsize size)
{
  gconstpointer data = srcirls_take (cursor, 1, size);

  if (data)
    memcpy (to, data, size);
  return data != NULL;
}
