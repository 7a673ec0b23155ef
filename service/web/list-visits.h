/* srcirls-watch --visits: prints the history, while the service runs or not. */
#pragma once

#include <glib.h>

/* Starts as all zero. */
typedef struct {
  gboolean wanted, json;
  gchar *person, *camera, *since, *until;
} WebListOptions;

/* For srcirls_cli_parse(), which fills @options. */
GOptionGroup *web_list_option_group (WebListOptions *options);
void web_list_options_clear (WebListOptions *options);

/* Fails on options that make no sense. */
gboolean web_list_options_check (const WebListOptions *options, GError **error);

/* Prints the visits in @folder, the latest first. */
gboolean web_list_visits (
    const gchar *folder, const WebListOptions *options, GError **error);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (WebListOptions, web_list_options_clear)
