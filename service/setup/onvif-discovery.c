#include "service/setup/onvif-discovery.h"

#include <gio/gio.h>
#include <gio/gnetworking.h>
#include <ifaddrs.h>
#include <string.h>

#include "base/error.h"
#include "gallery/name.h"
#include "service/setup/soap.h"

#define GROUP_ADDRESS "239.255.255.250"
#define GROUP_PORT 3702
#define NAME_SCOPE "onvif://www.onvif.org/name/"

/* The probe is sent once a round, since a datagram may be lost. */
#define N_ROUNDS 2
#define ROUND_TIME (3 * G_TIME_SPAN_SECOND / 2)
#define MAX_DEVICES 256
#define MAX_DATAGRAM_BYTES 65536

#define DISCOVERY "http://schemas.xmlsoap.org/ws/2005/04/discovery"
#define PROBE_HEADER                                          \
  "<a:MessageID>urn:uuid:%s</a:MessageID>"                    \
  "<a:To>urn:schemas-xmlsoap-org:ws:2005:04:discovery</a:To>" \
  "<a:Action>" DISCOVERY "/Probe</a:Action>"
#define PROBE_BODY                                        \
  "<d:Probe xmlns:d=\"" DISCOVERY "\" "                   \
  "xmlns:dn=\"http://www.onvif.org/ver10/network/wsdl\">" \
  "<d:Types>dn:NetworkVideoTransmitter</d:Types></d:Probe>"

static void
device_clear (gpointer data)
{
  OnvifDevice *device = data;

  g_free (device->name);
  g_free (device->host);
  g_free (device->address);
}

/* Returns whether there was a network to send it on. */
static gboolean
send_probe (GSocket *socket, const gchar *probe)
{
  g_autoptr (GSocketAddress) group =
      g_inet_socket_address_new_from_string (GROUP_ADDRESS, GROUP_PORT);
  const guint wanted = IFF_UP | IFF_MULTICAST;
  struct ifaddrs *interfaces;
  gboolean sent = FALSE;

  if (getifaddrs (&interfaces) != 0)
    return FALSE;
  for (const struct ifaddrs *at = interfaces; at; at = at->ifa_next) {
    const struct sockaddr_in *own = (gconstpointer) at->ifa_addr;

    /* A point-to-point link, such as a VPN, is no local network. */
    if (own && own->sin_family == AF_INET &&
        (at->ifa_flags & (wanted | IFF_POINTOPOINT)) == wanted &&
        setsockopt (g_socket_get_fd (socket), IPPROTO_IP, IP_MULTICAST_IF,
            &own->sin_addr, sizeof own->sin_addr) == 0)
      sent |= g_socket_send_to (
                  socket, group, probe, strlen (probe), NULL, NULL) > 0;
  }
  freeifaddrs (interfaces);
  return sent;
}

static GStrv
read_list (xmlNode *node, const gchar *name)
{
  g_autofree gchar *text = soap_text (node, name);

  return g_strsplit_set (text ? text : "", " \t\r\n", 0);
}

/* The password will go to this address, so an answer cannot name another host
 * than its own. Plain HTTP is preferred: cameras sign their own certificates,
 * and the login is a digest. */
static gchar *
read_address (xmlNode *match, const gchar *host)
{
  g_auto (GStrv) addresses = read_list (match, "XAddrs");
  gchar *chosen = NULL;

  for (gchar **text = addresses; *text; text++) {
    g_autoptr (GUri) uri = g_uri_parse (*text, G_URI_FLAGS_ENCODED, NULL);
    const gchar *scheme =
        uri && g_uri_get_host (uri) ? g_uri_get_scheme (uri) : "";

    if (g_str_equal (scheme, "http") ||
        (!chosen && g_str_equal (scheme, "https"))) {
      g_free (chosen);
      chosen = soap_join_address (uri, host, g_uri_get_path (uri), NULL);
    }
  }
  return chosen;
}

static gchar *
read_name (xmlNode *match, const gchar *host)
{
  g_auto (GStrv) scopes = read_list (match, "Scopes");

  for (gchar **scope = scopes; *scope; scope++) {
    g_autofree gchar *name = g_str_has_prefix (*scope, NAME_SCOPE)
        ? g_uri_unescape_string (*scope + strlen (NAME_SCOPE), NULL)
        : NULL;

    if (name && *name)
      return srcirls_text_make_storable (name);
  }
  return g_strdup (host);
}

static void
add_device (GArray *devices, xmlNode *match, const gchar *host)
{
  g_autofree gchar *address = read_address (match, host);

  if (!address || devices->len == MAX_DEVICES)
    return;
  for (guint i = 0; i < devices->len; i++)
    if (g_str_equal (g_array_index (devices, OnvifDevice, i).address, address))
      return;

  OnvifDevice device = { read_name (match, host), g_strdup (host),
    g_steal_pointer (&address) };

  g_array_append_val (devices, device);
}

GArray *
onvif_devices_new (void)
{
  GArray *devices = g_array_new (FALSE, FALSE, sizeof (OnvifDevice));

  g_array_set_clear_func (devices, device_clear);
  return devices;
}

void
onvif_read_answer (GArray *devices, const gchar *text, gsize size,
    const gchar *id, const gchar *host)
{
  g_autoptr (xmlDoc) answer = soap_parse (text, size);
  xmlNode *root = xmlDocGetRootElement (answer);
  g_autofree gchar *relates_to = soap_text (root, "RelatesTo");

  if (relates_to && g_str_has_suffix (relates_to, id))
    add_device (devices, soap_find (root, "ProbeMatch"), host);
}

static void
receive_answer (GSocket *socket, const gchar *id, GArray *devices)
{
  g_autofree gchar *text = g_malloc (MAX_DATAGRAM_BYTES);
  g_autoptr (GSocketAddress) sender = NULL;
  gssize size = g_socket_receive_from (
      socket, &sender, text, MAX_DATAGRAM_BYTES, NULL, NULL);

  if (size <= 0)
    return;

  g_autofree gchar *host = g_inet_address_to_string (
      g_inet_socket_address_get_address (G_INET_SOCKET_ADDRESS (sender)));

  onvif_read_answer (devices, text, (gsize) size, id, host);
}

GArray *
onvif_discover (GError **error)
{
  g_autoptr (GSocket) socket = g_socket_new (G_SOCKET_FAMILY_IPV4,
      G_SOCKET_TYPE_DATAGRAM, G_SOCKET_PROTOCOL_UDP, error);
  if (!socket)
    return NULL;

  g_autoptr (GArray) devices = onvif_devices_new ();
  g_autofree gchar *id = g_uuid_string_random ();
  g_autofree gchar *header = g_strdup_printf (PROBE_HEADER, id);
  g_autofree gchar *probe = g_strdup_printf (SOAP_ENVELOPE, header, PROBE_BODY);

  g_socket_set_blocking (socket, FALSE);
  for (guint round = 0; round < N_ROUNDS; round++) {
    gint64 now = g_get_monotonic_time (), end = now + ROUND_TIME;

    if (!send_probe (socket, probe)) {
      g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
          "this machine is on no local network that could be searched");
      return NULL;
    }
    for (; now < end; now = g_get_monotonic_time ())
      if (g_socket_condition_timed_wait (
              socket, G_IO_IN, end - now, NULL, NULL))
        receive_answer (socket, id, devices);
  }
  return g_steal_pointer (&devices);
}
