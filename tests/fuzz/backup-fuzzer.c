/* A libFuzzer target for a restore, up to where it would write. An input that
 * starts like a database is a backup, and gets a right checksum. Any other is
 * the configuration of a sound backup. */
#include <glib/gstdio.h>
#include <string.h>
#include <xxhash.h>

#include "service/backup/restored-config.h"
#include "service/setup/camera-store.h"

#define SITE "/nonexistent/site/"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

/* The configurations that the backup replaces. */
static const gchar *const local_texts[] = { "",
  "[general]\ngallery=data/home.gallery\n[web]\nport=1\n[history]\ndir=visits\n"
  "[camera door]\nuri=rtsp://viewer:secret@door/live\npassword-file=door" };

static void
write_database (const SrcirlsFile *file, const guint8 *data, gsize size)
{
  XXH128_canonical_t checksum;

  XXH128_canonicalFromHash (&checksum, XXH3_128bits (data, size));
  g_assert_true (srcirls_file_write (file, 0, data, size, NULL) &&
      srcirls_file_write (file, size, &checksum, sizeof checksum, NULL));
}

static void
write_around_config (const SrcirlsFile *file, const gchar *text)
{
  g_autoptr (WatchBundle) bundle = watch_bundle_create (file, NULL);
  const gchar *const names[] = { WATCH_BUNDLE_CONFIG, WATCH_BUNDLE_HISTORY,
    WATCH_BUNDLE_CAMERAS, "home.gallery", "b.gallery", "credentials/door" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    g_assert_true (watch_bundle_add_text (bundle, names[i], text, NULL));
  g_assert_true (watch_bundle_finish (bundle, NULL));
}

static void
check_place (gpointer name, gpointer path, gpointer unused)
{
  g_autofree gchar *place = g_canonicalize_filename (path, NULL);

  g_assert_true (g_str_has_prefix (place, SITE));
}

static WatchConfigText *
parse (const gchar *text, GError **error)
{
  g_autoptr (GBytes) content = g_bytes_new (text, strlen (text));

  return watch_config_text_new (SITE "watch.conf", content, error);
}

static void
try_restore (WatchBundle *bundle, const gchar *local_text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (WatchConfigText) local = parse (local_text, NULL);
  g_autoptr (WatchRestoredConfig) config =
      watch_restored_config_new (bundle, local, &error);

  g_assert_true (!config != !error);
  if (!config)
    return;
  g_hash_table_foreach (config->galleries, check_place, NULL);
  g_hash_table_foreach (config->credentials, check_place, NULL);
  check_place (NULL, config->page_folder, NULL);

  g_autoptr (WatchConfigText) restored = parse (config->text, &error);
  g_assert_no_error (error);
}

static void
try_backup (const gchar *path)
{
  g_autoptr (WatchBundle) bundle = watch_bundle_open (path, NULL);
  if (!bundle)
    return;

  g_autoptr (GBytes) cameras =
      watch_bundle_read (bundle, WATCH_BUNDLE_CAMERAS, NULL);
  g_autoptr (GArray) groups =
      cameras ? watch_store_parse (WATCH_STORE_FILE, cameras, NULL) : NULL;

  for (gsize i = 0; i < G_N_ELEMENTS (local_texts); i++)
    try_restore (bundle, local_texts[i]);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  g_autofree gchar *path = NULL;
  gint fd = g_file_open_tmp (NULL, &path, NULL);
  g_autoptr (SrcirlsFile) file = srcirls_file_adopt (path, fd);
  g_autofree gchar *text = g_strndup ((const gchar *) data, size);

  if (g_str_has_prefix (text, "SQLite"))
    write_database (file, data, size);
  else
    write_around_config (file, text);
  try_backup (path);
  g_unlink (path);
  return 0;
}
