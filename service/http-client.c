#include "service/http-client.h"

#define TIMEOUT_SECONDS 10L

static int
ask_canceller (void *data, curl_off_t to_get, curl_off_t got,
    curl_off_t to_send, curl_off_t sent)
{
  const WatchCanceller *canceller = data;

  return canceller->is_cancelled && canceller->is_cancelled (canceller->data);
}

CURL *
watch_http_new (
    const gchar *url, const gchar *ca_file, const WatchCanceller *canceller)
{
  CURL *curl = curl_easy_init ();

  if (ca_file) {
    curl_easy_setopt (curl, CURLOPT_CAINFO, ca_file);
    curl_easy_setopt (curl, CURLOPT_CAPATH, NULL);
  }
  curl_easy_setopt (curl, CURLOPT_URL, url);
  curl_easy_setopt (curl, CURLOPT_USERAGENT, "srcirls/" PACKAGE_VERSION);
  curl_easy_setopt (curl, CURLOPT_XFERINFOFUNCTION, ask_canceller);
  curl_easy_setopt (curl, CURLOPT_XFERINFODATA, canceller);
  curl_easy_setopt (curl, CURLOPT_NOPROGRESS, 0L);
  curl_easy_setopt (curl, CURLOPT_NOSIGNAL, 1L);
  curl_easy_setopt (curl, CURLOPT_TIMEOUT, TIMEOUT_SECONDS);
  return curl;
}
