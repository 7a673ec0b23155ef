/* Short names for content. They tell files apart and show damage; they are no
 * defence against someone who forges a file. */
#pragma once

#include <glib.h>

typedef struct {
  gchar hex[33];
} SrcirlsFingerprint;

SrcirlsFingerprint srcirls_fingerprint (gconstpointer data, gsize size);
SrcirlsFingerprint srcirls_fingerprint_text (const gchar *text);

/* Reads every byte of the file, at the speed of the disk. */
gboolean srcirls_fingerprint_file (
    const gchar *path, SrcirlsFingerprint *fingerprint, GError **error);

gboolean srcirls_fingerprint_equal (
    const SrcirlsFingerprint *a, const SrcirlsFingerprint *b);
