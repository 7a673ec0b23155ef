#include "service/history/schema.h"

#include <string.h>

#include "gallery/gallery.h"
#include "service/history/visit.h"

/* `began` and `ended` are Unix milliseconds, and `stamp` is from age-clock.h.
 * `person` is who it was; without one, `nearest` is who was most alike. Both
 * are ids in `people`. A `corrected` verdict is the user's, and a `reviewed`
 * one was given after a later enrolment. `quality` is the picture's rank.
 * The last three are its SrcirlsSpan, whose end is NULL while it goes on. */
#define VISITS                                                             \
  "CREATE TABLE visits (id INTEGER PRIMARY KEY AUTOINCREMENT,"             \
  " camera TEXT NOT NULL, began INTEGER NOT NULL, ended INTEGER NOT NULL," \
  " stamp INTEGER NOT NULL DEFAULT 0, status TEXT NOT NULL,"               \
  " person INTEGER, nearest INTEGER, reason TEXT, score REAL,"             \
  " stranger INTEGER, corrected INTEGER NOT NULL DEFAULT 0,"               \
  " reviewed INTEGER NOT NULL DEFAULT 0, quality REAL,"                    \
  " frigate_event TEXT,"                                                   \
  " session INTEGER, stream_start INTEGER, stream_end INTEGER);"

#define INDEXES                                                             \
  "CREATE INDEX by_session ON visits (session, stream_start)"               \
  " WHERE session NOT NULL;"                                                \
  "CREATE INDEX by_time ON visits (began);"                                 \
  "CREATE INDEX by_stamp ON visits (stamp);"                                \
  "CREATE INDEX by_camera ON visits (camera, began);"                       \
  "CREATE INDEX by_status ON visits (status, began);"                       \
  "CREATE INDEX by_person ON visits (person, began) WHERE person NOT NULL;" \
  "CREATE INDEX by_stranger ON visits (stranger, began)"                    \
  " WHERE stranger NOT NULL;"                                               \
  "CREATE INDEX by_quality ON visits (stranger, quality)"                   \
  " WHERE stranger NOT NULL;"

/* `model` tells which features can be compared. `feature` is an array of
 * little-endian floats.
 *
 * SQLite overwrites a row that is deleted, but not the copies that it left when
 * it moved the row between pages. Only a row's start ever moves, so `padding`
 * keeps the face out of it. */
#define PICTURES                                                      \
  "CREATE TABLE pictures (visit INTEGER PRIMARY KEY,"                 \
  " padding BLOB DEFAULT (zeroblob(" SRCIRLS_HISTORY_PAGE_BYTES "))," \
  " model TEXT, feature BLOB, jpeg BLOB NOT NULL);"

/* A scene has a `visit`, and a clip has none. One that is `erased` is out of
 * sight, and goes once its parts have. A part's id is its medium's, shifted
 * left by 16 bits, plus its place. */
#define MEDIA                                                                \
  "CREATE TABLE media (id INTEGER PRIMARY KEY AUTOINCREMENT, visit INTEGER," \
  " session INTEGER NOT NULL, stream_start INTEGER NOT NULL,"                \
  " stream_end INTEGER NOT NULL, bytes INTEGER NOT NULL,"                    \
  " erased INTEGER NOT NULL DEFAULT 0);"                                     \
  "CREATE INDEX media_by_visit ON media (visit);"                            \
  "CREATE INDEX media_by_end ON media (session, stream_end);"                \
  "CREATE INDEX media_to_sweep ON media (erased) WHERE erased;"              \
  "CREATE TABLE parts (id INTEGER PRIMARY KEY,"                              \
  " padding BLOB DEFAULT (zeroblob(" SRCIRLS_HISTORY_PAGE_BYTES ")),"        \
  " data BLOB NOT NULL);"

/* A person's `id` is the gallery's. `faces` holds the little-endian 32-bit ids
 * of their faces, and `needs_review` says that some are new.
 *
 * `orders` are the galleries' removals and merges that have been carried out.
 * The `heir` of a removal is NULL, and the `person` of an undone order is 0. */
#define PEOPLE                                                            \
  "CREATE TABLE people (id INTEGER PRIMARY KEY, name TEXT NOT NULL,"      \
  " enrolled INTEGER NOT NULL DEFAULT 1, faces BLOB,"                     \
  " needs_review INTEGER NOT NULL DEFAULT 0);"                            \
  "CREATE TABLE orders (id INTEGER PRIMARY KEY, person INTEGER NOT NULL," \
  " heir INTEGER);"

/* One row. `model` is that of the last finished review. `needs_rewriting` says
 * that copies of erased rows may linger in `visits`. The last three are the
 * SrcirlsAgeClock. */
#define STATE                                                          \
  "CREATE TABLE state (last_stranger INTEGER NOT NULL DEFAULT 0,"      \
  " model TEXT, needs_rewriting INTEGER NOT NULL DEFAULT 0,"           \
  " time INTEGER NOT NULL DEFAULT 0, owed INTEGER NOT NULL DEFAULT 0," \
  " calendar INTEGER NOT NULL DEFAULT 0);"                             \
  "INSERT INTO state DEFAULT VALUES;"

#define COMMIT                                                               \
  "PRAGMA application_id = " G_STRINGIFY (                                   \
      SRCIRLS_HISTORY_APPLICATION_ID) ";"                                    \
                                      "PRAGMA user_version = " G_STRINGIFY ( \
                                          SRCIRLS_HISTORY_FORMAT) "; COMMIT"

static const gchar from_nothing[] = SRCIRLS_SQL_LAYOUT
    "BEGIN;" VISITS INDEXES PICTURES MEDIA PEOPLE STATE COMMIT;

/* Format 1 knew people by name. The age clock starts at the latest visit that
 * is not in the future. The pictures stay where they are. */
static const gchar from_format_1[] =
    "BEGIN IMMEDIATE;"
    "ALTER TABLE visits RENAME TO old_visits;"
    "ALTER TABLE people RENAME TO old_people;"
    "ALTER TABLE state RENAME TO old_state;" VISITS MEDIA PEOPLE STATE
    "UPDATE state SET last_stranger = (SELECT last_stranger FROM old_state),"
    " calendar = ifnull("
    "  (SELECT max(began) FROM old_visits WHERE began <= moment_now()), 0);"
    "INSERT INTO people (id, name, faces)"
    " SELECT person_id(name, faces), name, faces FROM"
    "  (SELECT name FROM old_visits UNION SELECT nearest FROM old_visits"
    "   UNION SELECT name FROM old_people)"
    " LEFT JOIN old_people USING (name) WHERE name NOT NULL;"
    "CREATE INDEX by_old_name ON people (name);"
    "INSERT INTO visits SELECT id, camera, began, ended,"
    " min(began - (SELECT calendar FROM state), 0), status,"
    " (SELECT id FROM people WHERE name = old.name),"
    " (SELECT id FROM people WHERE name = old.nearest),"
    " reason, score, stranger, corrected, 0, quality, NULL, NULL, NULL, NULL"
    " FROM old_visits AS old;"
    "DELETE FROM sqlite_sequence WHERE name = 'visits';"
    "UPDATE sqlite_sequence SET name = 'visits' WHERE name = 'old_visits';"
    "DROP INDEX by_old_name; DROP TABLE old_visits; DROP TABLE old_people;"
    "DROP TABLE old_state;" INDEXES COMMIT;

/* In memory alone: see undo.c. */
static const gchar undo_tables[] =
    "PRAGMA temp.auto_vacuum = FULL;"
    "CREATE TEMP TABLE undos (token INTEGER PRIMARY KEY, made INTEGER,"
    " person INTEGER, name TEXT, heir INTEGER);"
    "CREATE TEMP TABLE touched (token INTEGER, visit INTEGER, part TEXT);"
    "CREATE TEMP TABLE erased_visits AS SELECT * FROM visits LIMIT 0;"
    "CREATE TEMP TABLE erased_pictures AS SELECT * FROM pictures LIMIT 0;"
    "CREATE TEMP TABLE erased_media AS SELECT 0 AS token, * FROM media LIMIT 0;"
    "CREATE TEMP TABLE erased_parts AS SELECT * FROM parts LIMIT 0;";

/* A visit's clip is the longest-lasting one that has its beginning. */
static const gchar view[] =
    "CREATE TEMP VIEW named_visits AS SELECT visits.*, who.name,"
    " NOT who.enrolled AS missing, other.name AS nearest_name,"
    " (SELECT id FROM media WHERE visit = visits.id AND NOT erased) AS scene,"
    " (SELECT id FROM media WHERE session = visits.session AND +visit ISNULL"
    "  AND NOT erased AND stream_start <= visits.stream_start"
    "  AND stream_end BETWEEN visits.stream_start AND visits.stream_start + "
    "60000"
    "  ORDER BY stream_end DESC) AS clip FROM visits"
    " LEFT JOIN people AS who ON who.id = person"
    " LEFT JOIN people AS other ON other.id = nearest";

static const gchar view_of_format_1[] =
    "CREATE TEMP VIEW named_visits AS SELECT id, camera, began, ended, status,"
    " reason, score, stranger, quality, name, nearest AS nearest_name,"
    " 0 AS person, 0 AS nearest, 0 AS missing, NULL AS scene,"
    " NULL AS clip, NULL AS frigate_event FROM visits";

/* person_id(NAME, FACES): the id that a gallery of format 1 gives that person.
 */
static void
person_id (sqlite3_context *context, gint count, sqlite3_value **values)
{
  const gchar *name = (const gchar *) sqlite3_value_text (values[0]);
  guint32 first_face = 0;

  if (sqlite3_value_bytes (values[1]) >= (gint) sizeof first_face)
    memcpy (&first_face, sqlite3_value_blob (values[1]), sizeof first_face);
  sqlite3_result_int64 (
      context, (gint64) srcirls_person_id_in_format_1 (name, first_face));
}

static void
moment_now (sqlite3_context *context, gint count, sqlite3_value **values)
{
  sqlite3_result_int64 (context, srcirls_moment_now ());
}

static gint
upgrade (sqlite3 *connection, gint64 format)
{
  if (format == SRCIRLS_HISTORY_FORMAT)
    return SQLITE_OK;
  sqlite3_create_function (
      connection, "person_id", 2, SQLITE_UTF8, NULL, person_id, NULL, NULL);
  sqlite3_create_function (connection, "moment_now", 0,
      SQLITE_UTF8 | SQLITE_DETERMINISTIC, NULL, moment_now, NULL, NULL);
  return sqlite3_exec (
      connection, format == 0 ? from_nothing : from_format_1, NULL, NULL, NULL);
}

gint
srcirls_schema_prepare_writing (sqlite3 *connection, gint64 format)
{
  gint code = upgrade (connection, format);

  return code == SQLITE_OK
      ? sqlite3_exec (connection, undo_tables, NULL, NULL, NULL)
      : code;
}

gint
srcirls_schema_prepare_reading (sqlite3 *connection, gint64 format)
{
  return sqlite3_exec (
      connection, format == 1 ? view_of_format_1 : view, NULL, NULL, NULL);
}
