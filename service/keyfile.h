/* Reads groups of key=value lines. GKeyFile will not serve: it merges what is
 * given twice, knows no line numbers, and quotes a faulty line, password and
 * all. */
#pragma once

#include "gallery/replacement.h"

#define WATCH_MAX_CONFIG_BYTES (1 << 20)

typedef struct {
  guint line;
  gchar *key;
  gchar *value; /* NULL if nothing follows the = */
} WatchEntry;

typedef struct {
  guint line;
  gchar *name;
  GArray *entries; /* WatchEntry */
} WatchGroup;

/* Returns WatchGroup, in the file's order. No error quotes a value. */
GArray *watch_keyfile_read (const gchar *path, GError **error);

/* The three steps of that, for whoever needs the lines too. */
GBytes *watch_keyfile_load (const gchar *path, GError **error);
GStrv watch_keyfile_split (const gchar *path, GBytes *content, GError **error);
GArray *watch_keyfile_parse (const gchar *path, GStrv lines, GError **error);

/* The last two of those steps. */
GArray *watch_keyfile_parse_bytes (
    const gchar *path, GBytes *content, GError **error);

/* The groups of @text, if it is just the group @name with the keys and values
 * of @keys; or NULL. So no line feed, bracket or quote that was typed into a
 * form can add a key or change one. */
GArray *watch_keyfile_parse_back (
    const GString *text, const gchar *name, GHashTable *keys);

/* Writes @content, for its owner alone, as a replacement of @path that is yet
 * to be committed. Makes the folder if need be. */
SrcirlsReplacement *watch_keyfile_stage (
    const gchar *path, GBytes *content, GError **error);

/* The value of @key, or NULL. @group may be NULL. */
const gchar *watch_group_get (const WatchGroup *group, const gchar *key);

/* Appends an empty group to an array of WatchGroup. */
void watch_keyfile_add_group (GArray *groups, const gchar *name, guint line);

/* @name, a path that the file @path gives, made absolute. */
gchar *watch_keyfile_resolve (const gchar *path, const gchar *name);

/* Puts "PATH:LINE: " before @error, and returns FALSE. */
gboolean watch_keyfile_blame (const gchar *path, guint line, GError **error);
