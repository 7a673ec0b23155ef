/* A file on a web server, read at offsets, with the logins and certificates of
 * any other address. It is not stored. One thread at a time may use it. */
#pragma once

#include "input/address.h"

typedef struct _SrcirlsWebFile SrcirlsWebFile;

/* Waits for the first bytes. Errors hold no secret. */
SrcirlsWebFile *srcirls_web_file_new (
    const SrcirlsAddress *address, GError **error);
void srcirls_web_file_free (SrcirlsWebFile *self);

/* In bytes, or -1 if the server does not say, as for a camera's stream. */
gint64 srcirls_web_file_get_size (SrcirlsWebFile *self);

/* FALSE once the server has refused to start in the middle. Each step back then
 * downloads the file again. */
gboolean srcirls_web_file_can_seek (SrcirlsWebFile *self);

/* Like pread (): returns the count of bytes, 0 at the end, or -1. */
gssize srcirls_web_file_read (
    SrcirlsWebFile *self, guint64 offset, guint8 *data, gsize size);
