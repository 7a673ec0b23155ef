/* Finds ONVIF cameras on the local networks, by WS-Discovery over IPv4. */
#pragma once

#include <glib.h>

typedef struct {
  gchar *name;    /* as the camera calls itself, or else its host */
  gchar *host;    /* the IP address that the answer came from */
  gchar *address; /* of its ONVIF service, always on that host */
} OnvifDevice;

/* Sends a probe on each network, and returns the OnvifDevice that answer within
 * three seconds. It logs in nowhere. */
GArray *onvif_discover (GError **error);

/* Two steps of that. The second adds the camera that @text tells of, if @text
 * is a sound answer to the probe @id. It came from @host. */
GArray *onvif_devices_new (void);
void onvif_read_answer (GArray *devices, const gchar *text, gsize size,
    const gchar *id, const gchar *host);
