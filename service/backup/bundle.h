/* The file of a backup: an SQLite database that holds named files, and ends
 * in a checksum. docs/backups.md gives the format. */
#pragma once

#include "base/file.h"

/* The names that a bundle may hold. A gallery's ends in the suffix, and that of
 * a password, a certificate or a key starts with the folder. */
#define WATCH_BUNDLE_CONFIG "watch.conf"
#define WATCH_BUNDLE_HISTORY "history/history.sqlite"
#define WATCH_BUNDLE_RECEIVERS "history/notifications.conf"
#define WATCH_BUNDLE_CAMERAS "history/cameras.conf"
#define WATCH_BUNDLE_GALLERY_SUFFIX ".gallery"
#define WATCH_BUNDLE_CREDENTIALS "credentials/"

typedef struct _WatchBundle WatchBundle;

void watch_bundle_free (WatchBundle *self);

/* A path that leads to the open @file, whatever it is called on the disk. */
gchar *watch_file_link (const SrcirlsFile *file);

/* Writing. @file is empty, and has a name on the disk until this returns. */
WatchBundle *watch_bundle_create (const SrcirlsFile *file, GError **error);
gboolean watch_bundle_add_file (WatchBundle *self, const gchar *name,
    const SrcirlsFile *file, GError **error);
gboolean watch_bundle_add_text (
    WatchBundle *self, const gchar *name, const gchar *text, GError **error);
gboolean watch_bundle_finish (WatchBundle *self, GError **error);

/* Whether the file at @path starts like a bundle, sound or not. */
gboolean watch_bundle_is_at (const gchar *path);

/* Reading. Trusts nothing in the file, and checks all of it. */
WatchBundle *watch_bundle_open (const gchar *path, GError **error);
gboolean watch_bundle_has (WatchBundle *self, const gchar *name);
gboolean watch_bundle_extract (WatchBundle *self, const gchar *name,
    const SrcirlsFile *into, GError **error);

/* For a file of one piece, which is as much as a configuration may have. */
GBytes *watch_bundle_read (
    WatchBundle *self, const gchar *name, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchBundle, watch_bundle_free)
