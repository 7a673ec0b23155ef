#include "service/backup/bundle.h"

#include <sqlite3.h>
#include <string.h>
#include <xxhash.h>

#include "base/error.h"

#define APPLICATION_ID "SRIB"
#define APPLICATION_ID_OFFSET 68 /* in SQLite's header */
#define FORMAT 1
#define PIECE_BYTES (1 << 20)
#define CHECKSUM_BYTES sizeof (XXH128_canonical_t)

/* The caller makes the write atomic, so SQLite needs no journal. */
#define SCHEMA                                                               \
  "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; BEGIN;"              \
  "PRAGMA application_id = 0x53524942;"                                      \
  "PRAGMA user_version = " G_STRINGIFY (                                     \
      FORMAT) ";"                                                            \
              "CREATE TABLE backup (made TEXT NOT NULL);"                    \
              "INSERT INTO backup VALUES (strftime('%Y-%m-%dT%H:%M:%SZ'));"  \
              "CREATE TABLE files (name TEXT PRIMARY KEY, size INTEGER NOT " \
              "NULL);"                                                       \
              "CREATE TABLE pieces (name TEXT NOT NULL, start INTEGER NOT "  \
              "NULL,"                                                        \
              " data BLOB NOT NULL, PRIMARY KEY (name, start))"

/* No name leads out of a folder, or is hidden. */
#define PLAIN_NAME "[^./\\x00-\\x1f][^/\\x00-\\x1f]*"
#define NAME_PATTERN                                              \
  "\\A(\\Q" WATCH_BUNDLE_CONFIG "\\E|\\Q" WATCH_BUNDLE_HISTORY    \
  "\\E|\\Q" WATCH_BUNDLE_RECEIVERS "\\E|\\Q" WATCH_BUNDLE_CAMERAS \
  "\\E|" PLAIN_NAME "\\Q" WATCH_BUNDLE_GALLERY_SUFFIX             \
  "\\E|" WATCH_BUNDLE_CREDENTIALS PLAIN_NAME ")\\z"

G_DEFINE_AUTOPTR_CLEANUP_FUNC (sqlite3_stmt, sqlite3_finalize)

struct _WatchBundle {
  gchar *path;
  sqlite3 *database;
  const SrcirlsFile *output; /* NULL when reading */
  GHashTable *sizes;         /* a name, to the guint64 size of that file */
};

static WatchBundle *
bundle_new (const gchar *path)
{
  WatchBundle *self = g_new0 (WatchBundle, 1);

  self->path = g_strdup (path);
  self->sizes = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, g_free);
  return self;
}

void
watch_bundle_free (WatchBundle *self)
{
  sqlite3_close (self->database);
  g_hash_table_unref (self->sizes);
  g_free (self->path);
  g_free (self);
}

static gboolean
fail_as_damaged (const WatchBundle *self, const gchar *cause, GError **error)
{
  return srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
      "%s: the backup is damaged or cut short: %s", self->path, cause);
}

static gboolean
check (const WatchBundle *self, gint code, GError **error)
{
  if (code == SQLITE_OK || code == SQLITE_ROW || code == SQLITE_DONE)
    return TRUE;
  if (!self->output)
    return fail_as_damaged (self, sqlite3_errmsg (self->database), error);
  g_set_error (error, G_FILE_ERROR,
      code == SQLITE_FULL ? G_FILE_ERROR_NOSPC : G_FILE_ERROR_IO,
      "%s: cannot write it: %s", self->path, sqlite3_errmsg (self->database));
  return FALSE;
}

static gboolean
execute (WatchBundle *self, const gchar *sql, GError **error)
{
  return check (
      self, sqlite3_exec (self->database, sql, NULL, NULL, NULL), error);
}

/* @name, unless it is NULL, is the first parameter. */
static sqlite3_stmt *
prepare (WatchBundle *self, const gchar *sql, const gchar *name, GError **error)
{
  sqlite3_stmt *query = NULL;

  if (check (self, sqlite3_prepare_v2 (self->database, sql, -1, &query, NULL),
          error) &&
      name)
    sqlite3_bind_text (query, 1, name, -1, SQLITE_STATIC);
  return query;
}

static gboolean
read_number (
    WatchBundle *self, const gchar *sql, gint64 *number, GError **error)
{
  g_autoptr (sqlite3_stmt) query = prepare (self, sql, NULL, error);

  if (!query || !check (self, sqlite3_step (query), error))
    return FALSE;
  *number = sqlite3_column_int64 (query, 0);
  return TRUE;
}

gchar *
watch_file_link (const SrcirlsFile *file)
{
  return g_strdup_printf ("/proc/self/fd/%d", file->fd);
}

WatchBundle *
watch_bundle_create (const SrcirlsFile *file, GError **error)
{
  g_autoptr (WatchBundle) self = bundle_new (file->path);
  g_autofree gchar *link = watch_file_link (file);

  self->output = file;
  return check (self,
             sqlite3_open_v2 (
                 link, &self->database, SQLITE_OPEN_READWRITE, "unix-none"),
             error) &&
          execute (self, SCHEMA, error)
      ? g_steal_pointer (&self)
      : NULL;
}

static gboolean
add_name (WatchBundle *self, const gchar *name, guint64 size, GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      prepare (self, "INSERT INTO files VALUES (?, ?)", name, error);

  if (!query)
    return FALSE;
  sqlite3_bind_int64 (query, 2, (gint64) size);
  return check (self, sqlite3_step (query), error);
}

static gboolean
add_piece (WatchBundle *self, const gchar *name, guint64 start,
    gconstpointer data, gsize size, GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      prepare (self, "INSERT INTO pieces VALUES (?, ?, ?)", name, error);

  if (!query)
    return FALSE;
  sqlite3_bind_int64 (query, 2, (gint64) start);
  sqlite3_bind_blob64 (query, 3, data, size, SQLITE_STATIC);
  return check (self, sqlite3_step (query), error);
}

gboolean
watch_bundle_add_file (WatchBundle *self, const gchar *name,
    const SrcirlsFile *file, GError **error)
{
  g_autofree guint8 *piece = g_malloc (PIECE_BYTES);

  for (guint64 start = 0; start < file->size; start += PIECE_BYTES) {
    gsize size = MIN (file->size - start, PIECE_BYTES);

    if (!srcirls_file_read (file, start, piece, size, error) ||
        !add_piece (self, name, start, piece, size, error))
      return FALSE;
  }
  return add_name (self, name, file->size, error);
}

gboolean
watch_bundle_add_text (
    WatchBundle *self, const gchar *name, const gchar *text, GError **error)
{
  gsize size = strlen (text);

  if (size > PIECE_BYTES)
    return srcirls_fail (error, SRCIRLS_ERROR_LIMIT,
        "%s: %s would be over 1 MiB", self->path, name);
  return add_piece (self, name, 0, text, size, error) &&
      add_name (self, name, size, error);
}

/* Of the first @size bytes of @file. */
static gboolean
compute_checksum (const SrcirlsFile *file, guint64 size,
    XXH128_canonical_t *checksum, GError **error)
{
  g_autofree guint8 *piece = g_malloc (PIECE_BYTES);
  XXH3_state_t *state = XXH3_createState ();
  gboolean whole = TRUE;

  XXH3_128bits_reset (state);
  for (guint64 start = 0; whole && start < size; start += PIECE_BYTES) {
    gsize length = MIN (size - start, PIECE_BYTES);

    whole = srcirls_file_read (file, start, piece, length, error);
    if (whole)
      XXH3_128bits_update (state, piece, length);
  }
  XXH128_canonicalFromHash (checksum, XXH3_128bits_digest (state));
  XXH3_freeState (state);
  return whole;
}

/* SQLite has no checksums, and ignores what follows its last page. */
gboolean
watch_bundle_finish (WatchBundle *self, GError **error)
{
  XXH128_canonical_t checksum;
  gint64 size;

  return execute (self, "COMMIT", error) &&
      read_number (self,
          "SELECT page_count * page_size FROM pragma_page_count, "
          "pragma_page_size",
          &size, error) &&
      compute_checksum (self->output, size, &checksum, error) &&
      srcirls_file_write (self->output, size, &checksum, CHECKSUM_BYTES, error);
}

static gboolean
verify_checksum (
    const WatchBundle *self, const SrcirlsFile *file, GError **error)
{
  guint64 size = file->size - CHECKSUM_BYTES;
  XXH128_canonical_t stored, found;

  return srcirls_file_read (file, size, &stored, CHECKSUM_BYTES, error) &&
      compute_checksum (file, size, &found, error) &&
      (memcmp (&stored, &found, CHECKSUM_BYTES) == 0 ||
          fail_as_damaged (self, "its checksum is wrong", error));
}

static gboolean
starts_like_bundle (const SrcirlsFile *file)
{
  gchar id[sizeof APPLICATION_ID] = { 0 };

  return srcirls_file_read (
             file, APPLICATION_ID_OFFSET, id, sizeof id - 1, NULL) &&
      g_str_equal (id, APPLICATION_ID);
}

gboolean
watch_bundle_is_at (const gchar *path)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);

  return file && starts_like_bundle (file);
}

/* The database can neither run code of its own nor make side files. */
static gboolean
open_database (WatchBundle *self, const SrcirlsFile *file, GError **error)
{
  g_autofree gchar *link = watch_file_link (file);
  g_autofree gchar *uri = g_strconcat ("file:", link, "?immutable=1", NULL);
  gint64 format;

  if (!check (self,
          sqlite3_open_v2 (uri, &self->database,
              SQLITE_OPEN_READONLY | SQLITE_OPEN_URI, NULL),
          error))
    return FALSE;
  sqlite3_db_config (self->database, SQLITE_DBCONFIG_ENABLE_VIEW, 0, NULL);
  sqlite3_db_config (self->database, SQLITE_DBCONFIG_TRUSTED_SCHEMA, 0, NULL);
  sqlite3_limit (self->database, SQLITE_LIMIT_LENGTH, 2 * PIECE_BYTES);
  return read_number (self, "PRAGMA user_version", &format, error) &&
      (format == FORMAT ||
          srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
              "%s: the backup has format %" G_GINT64_FORMAT ", and needs a "
              "later release: this one reads format %d",
              self->path, format, FORMAT));
}

/* The files cannot be larger than the bundle, which has @room bytes. */
static gboolean
read_names (WatchBundle *self, guint64 room, GError **error)
{
  g_autoptr (sqlite3_stmt) query =
      prepare (self, "SELECT name, size FROM files", NULL, error);
  gint code;

  if (!query)
    return FALSE;
  while ((code = sqlite3_step (query)) == SQLITE_ROW) {
    const gchar *name = (const gchar *) sqlite3_column_text (query, 0);
    guint64 size = sqlite3_column_int64 (query, 1);

    if (!name || !g_regex_match_simple (NAME_PATTERN, name, G_REGEX_RAW, 0))
      return fail_as_damaged (
          self, "a file has a name that is not allowed", error);
    if (size > room)
      return fail_as_damaged (self, "a file has a wrong size", error);
    room -= size;
    g_hash_table_insert (
        self->sizes, g_strdup (name), g_memdup2 (&size, sizeof size));
  }
  return check (self, code, error);
}

static gboolean
fail_for_file (const WatchBundle *self, const gchar *name, GError **error)
{
  g_autofree gchar *cause =
      g_strdup_printf ("%s is missing or incomplete", name);

  return fail_as_damaged (self, cause, error);
}

/* Copies the file @name to @file or to @memory. The other is NULL. */
static gboolean
read_pieces (WatchBundle *self, const gchar *name, const SrcirlsFile *file,
    GByteArray *memory, GError **error)
{
  const guint64 *total = g_hash_table_lookup (self->sizes, name);
  g_autoptr (sqlite3_stmt) query = prepare (self,
      "SELECT start, data FROM pieces WHERE name = ? ORDER BY start", name,
      error);
  guint64 done = 0;
  gint code;

  if (!query)
    return FALSE;
  if (!total || (memory && *total > PIECE_BYTES))
    return fail_for_file (self, name, error);
  while ((code = sqlite3_step (query)) == SQLITE_ROW) {
    gconstpointer data = sqlite3_column_blob (query, 1);
    gsize size = sqlite3_column_bytes (query, 1);

    if ((guint64) sqlite3_column_int64 (query, 0) != done ||
        size > *total - done)
      return fail_for_file (self, name, error);
    if (file && !srcirls_file_write (file, done, data, size, error))
      return FALSE;
    if (memory)
      g_byte_array_append (memory, data, size);
    done += size;
  }
  return check (self, code, error) &&
      (done == *total || fail_for_file (self, name, error));
}

WatchBundle *
watch_bundle_open (const gchar *path, GError **error)
{
  g_autoptr (WatchBundle) self = bundle_new (path);
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, error);

  if (!file)
    return NULL;
  if (!starts_like_bundle (file)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: it is not a backup of srcirls-watch", path);
    return NULL;
  }
  return open_database (self, file, error) &&
          verify_checksum (self, file, error) &&
          read_names (self, file->size, error)
      ? g_steal_pointer (&self)
      : NULL;
}

gboolean
watch_bundle_has (WatchBundle *self, const gchar *name)
{
  return g_hash_table_contains (self->sizes, name);
}

gboolean
watch_bundle_extract (WatchBundle *self, const gchar *name,
    const SrcirlsFile *into, GError **error)
{
  return read_pieces (self, name, into, NULL, error);
}

GBytes *
watch_bundle_read (WatchBundle *self, const gchar *name, GError **error)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();

  return read_pieces (self, name, NULL, content, error)
      ? g_byte_array_free_to_bytes (g_steal_pointer (&content))
      : NULL;
}
