/* A libFuzzer target for a camera's ONVIF replies. The input is its answer to
 * the search, and its reply to every later request. Nothing is sent: libcurl
 * reads the reply from memory. */
#include <stdarg.h>
#include <sys/mman.h>

#include "base/file.h"
#include "gallery/name.h"
#include "service/http-client.h"
#include "service/setup/onvif-discovery.h"
#include "service/setup/onvif-streams.h"

#define HOST "192.0.2.2"

int LLVMFuzzerTestOneInput (const guint8 *data, size_t size);

static gint reply_fd;

/* Whatever a camera says, its password must go to no other host. */
static void
check_host (const gchar *address)
{
  g_autoptr (GUri) uri = g_uri_parse (
      address, G_URI_FLAGS_ENCODED | G_URI_FLAGS_PARSE_RELAXED, NULL);

  g_assert_nonnull (uri);
  g_assert_cmpstr (g_uri_get_host (uri), ==, HOST);
}

CURL *
watch_http_new (
    const gchar *url, const gchar *ca_file, const WatchCanceller *canceller)
{
  g_autofree gchar *file =
      g_strdup_printf ("file:///proc/self/fd/%d", reply_fd);
  CURL *curl = curl_easy_init ();

  check_host (url);
  curl_easy_setopt (curl, CURLOPT_URL, file);
  return curl;
}

/* A file has no HTTP status. */
#undef curl_easy_getinfo
CURLcode
curl_easy_getinfo (CURL *curl, CURLINFO info, ...)
{
  va_list arguments;

  g_assert_cmpint (info, ==, CURLINFO_RESPONSE_CODE);
  va_start (arguments, info);
  *va_arg (arguments, glong *) = 200;
  va_end (arguments);
  return CURLE_OK;
}

static void
try_answer (const guint8 *data, gsize size)
{
  g_autoptr (GArray) devices = onvif_devices_new ();

  onvif_read_answer (devices, (const gchar *) data, size, "7", HOST);
  for (guint i = 0; i < devices->len; i++) {
    const OnvifDevice *device = &g_array_index (devices, OnvifDevice, i);

    g_assert_true (srcirls_text_is_storable (device->name));
    check_host (device->address);
  }
}

static void
try_replies (const guint8 *data, gsize size)
{
  reply_fd = memfd_create ("reply", MFD_CLOEXEC);

  g_autoptr (SrcirlsFile) file = srcirls_file_adopt ("reply", reply_fd);
  g_autofree gchar *uri = NULL, *motion_uri = NULL;
  g_autoptr (GError) error = NULL;

  g_assert_true (srcirls_file_write (file, 0, data, size, NULL));
  if (onvif_choose_streams ("http://" HOST "/onvif", "viewer", "secret", &uri,
          &motion_uri, &error))
    check_host (uri);
  else
    g_assert_nonnull (error);
  if (motion_uri)
    check_host (motion_uri);
}

int
LLVMFuzzerTestOneInput (const guint8 *data, size_t size)
{
  try_answer (data, size);
  try_replies (data, size);
  return 0;
}
