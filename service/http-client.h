/* What all the HTTP requests that the service makes have in common. */
#pragma once

#include <curl/curl.h>
#include <glib.h>

/* Is asked at least once a second while a request lasts. */
typedef struct {
  gboolean (*is_cancelled) (gpointer data); /* may be NULL */
  gpointer data;
} WatchCanceller;

/* A request for @url that takes ten seconds at most and follows no redirection.
 * With @ca_file, only the issuers in it are trusted. @canceller must outlive
 * the request. */
CURL *watch_http_new (
    const gchar *url, const gchar *ca_file, const WatchCanceller *canceller);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)
