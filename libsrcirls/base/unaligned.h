/* Include this first to use GST_READ_UINT32_BE () and the like at any address.
 * GStreamer's quick forms cast the pointer, which C leaves undefined. */
#pragma once

#include <gst/gstconfig.h>

#undef GST_HAVE_UNALIGNED_ACCESS
#define GST_HAVE_UNALIGNED_ACCESS 0
