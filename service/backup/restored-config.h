/* Fits a backup's configuration to this machine, and so decides where each file
 * of the backup goes. A place is one that the configuration here names, or is
 * beside one; the backup gives no more than a file's last name. */
#pragma once

#include "service/backup/bundle.h"
#include "service/backup/config-text.h"

typedef struct {
  gchar *text;
  gchar *history;     /* its folder, or NULL if the backup has none */
  gchar *page_folder; /* for the cameras and receivers of the page */

  /* A name in the bundle, to its absolute path. */
  GHashTable *galleries, *credentials;
  GPtrArray *notes; /* what is left for the user to do */
} WatchRestoredConfig;

/* @local is the configuration that is to be replaced; it may be empty. */
WatchRestoredConfig *watch_restored_config_new (
    WatchBundle *bundle, const WatchConfigText *local, GError **error);
void watch_restored_config_free (WatchRestoredConfig *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (WatchRestoredConfig, watch_restored_config_free)
