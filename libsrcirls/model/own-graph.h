/* The graphs that we generate for networks whose files OpenVINO cannot read.
 * graphs/README.md explains them. */
#pragma once

#include <glib.h>

/* The XML of the graph of that @name, which must be built in. */
GBytes *srcirls_own_graph_xml (const gchar *name);

/* What that graph points into: the publisher's file at @path, followed by the
 * graph's own constants. NULL if the file cannot be read. */
GBytes *srcirls_own_graph_data (const gchar *name, const gchar *path);
