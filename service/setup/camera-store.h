/* The cameras that were added on the page: [camera NAME] groups, in a file
 * beside the history. They name no local file but /dev/video*, since holding
 * the page's key gives no right to read this machine's files. */
#pragma once

#include "service/keyfile.h"

#define WATCH_STORE_FILE "cameras.conf"

/* Empty if there is no file at @path, or @path is NULL. */
GBytes *watch_store_load (const gchar *path, GError **error);

/* The WatchGroup of @content. Fails on one that the page could not have made.
 */
GArray *watch_store_parse (const gchar *path, GBytes *content, GError **error);

/* Whether the page may give @key that @value. No error quotes the value. */
gboolean watch_store_check_key (
    const gchar *key, const gchar *value, GError **error);

/* The text of @groups, in which the camera @name has just the keys and values
 * of @keys; or is left out, if @keys is NULL. */
GBytes *watch_store_edit (
    const GArray *groups, const gchar *name, GHashTable *keys, GError **error);
