/* The inference library, behind the few calls that we need. */
#pragma once

#include "image/image.h"

typedef struct {
  const gchar *graph;   /* a path */
  const gchar *weights; /* a path, or NULL if the graph holds them */
  const gchar *device;  /* NULL for the CPU */
  gint width, height;   /* of the input */
  gfloat black, white;  /* their values in the input, such as 0 and 255 */

  /* For a file that OpenVINO cannot read: the name, without its extension, of
   * our graph in graphs/. The file `graph` then gives only the weights. */
  const gchar *own_graph;
} SrcirlsNetworkSpec;

/* A compiled network, for one thread at a time. */
typedef struct _SrcirlsSession SrcirlsSession;

SrcirlsSession *srcirls_session_new (
    const SrcirlsNetworkSpec *spec, GError **error);
void srcirls_session_free (SrcirlsSession *session);

/* Runs the network with @input in each of its three planes. */
gboolean srcirls_session_run (
    SrcirlsSession *session, const SrcirlsImage *input, GError **error);

/* Runs it on planes of blue, green and red, from the packed pixels @rgb. */
gboolean srcirls_session_run_bgr (SrcirlsSession *session, const guint8 *rgb,
    gint width, gint height, GError **error);

/* The output of that name, or the first for NULL, until the next run. Fails
 * unless it has exactly @count values. */
const gfloat *srcirls_session_output (
    SrcirlsSession *session, const gchar *name, gsize count, GError **error);

/* How many values the first output had in the last run. */
gsize srcirls_session_output_size (SrcirlsSession *session);

/* The size of picture that the file @graph asks for; 0 where it takes any. */
gboolean srcirls_runtime_input_size (
    const gchar *graph, gint *width, gint *height, GError **error);

/* The library's name and version, or NULL in a build without it. */
gchar *srcirls_runtime_version (void);

/* The names of the devices that it can use. */
GStrv srcirls_runtime_devices (GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (SrcirlsSession, srcirls_session_free)
