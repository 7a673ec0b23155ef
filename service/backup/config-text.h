/* A configuration as text, in which single lines can be changed while the rest,
 * comments included, stays as the user wrote it. Its keys and values are not
 * checked, and the files that it names need not exist. */
#pragma once

#include "service/keyfile.h"

typedef struct {
  gchar *path;     /* absolute */
  GArray *groups;  /* WatchGroup, as they were read: changes do not show here */
  GPtrArray *keys; /* WatchKey: every entry of every group, in order */

  /*< private >*/
  GPtrArray *lines; /* NULL for one that was removed */
} WatchConfigText;

typedef struct {
  const WatchGroup *group;
  guint line;
  const gchar *name, *value; /* "" if nothing follows the = */
} WatchKey;

/* @path is where @content is, or is to be. */
WatchConfigText *watch_config_text_new (
    const gchar *path, GBytes *content, GError **error);
WatchConfigText *watch_config_text_load (const gchar *path, GError **error);
void watch_config_text_free (WatchConfigText *self);

/* The text with its changes. */
gchar *watch_config_text_print (const WatchConfigText *self);

/* Both return NULL if there is none. @group may be another text's, or NULL. */
const WatchGroup *watch_config_text_find_group (
    const WatchConfigText *self, const gchar *name);
const WatchKey *watch_config_text_find (
    const WatchConfigText *self, const WatchGroup *group, const gchar *name);

/* The key @name of [general], or else the first in any group; or NULL. */
const WatchKey *watch_config_text_find_first (
    const WatchConfigText *self, const gchar *name);

/* The history's folder as an absolute path, which is the default one unless
 * [history] gives another. */
gchar *watch_config_text_history_folder (const WatchConfigText *self);

/* Lines count from 1. A @text of NULL removes the line. */
const gchar *watch_config_text_get_line (
    const WatchConfigText *self, guint line);
void watch_config_text_set_line (
    WatchConfigText *self, guint line, const gchar *text);

/* Adds @text as a line after @line, or at the end. No line's number changes. */
void watch_config_text_add_line (
    WatchConfigText *self, guint line, const gchar *text);
void watch_config_text_append (WatchConfigText *self, const gchar *text);

/* Leaves the line as it is if it has that value already. */
void watch_config_text_set_value (
    WatchConfigText *self, const WatchKey *key, const gchar *value);

/* "NAME=VALUE", with quotes if the value needs them. */
gchar *watch_key_spell (const gchar *name, const gchar *value);

/* Whether @key names a password, a certificate or a private key to be read.
 * The key-file of [web] is none: the service makes that. */
gboolean watch_key_is_credential (const WatchKey *key);

/* Whether @key gives a video or a device by its path. */
gboolean watch_key_is_video_path (const WatchKey *key);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchConfigText, watch_config_text_free)
