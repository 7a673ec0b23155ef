/* Shows HDR video on an ordinary screen: PQ or HLG in BT.2020, as BT.709. */
#pragma once

#include <gst/video/video.h>

gboolean srcirls_transfer_is_hdr (GstVideoTransferFunction transfer);

/* Turns @n_pixels of ARGB64 into as many of RGBx, at the start of @pixels.
 * Colours up to nearly paper white are kept, and brighter ones compressed. */
void srcirls_hdr_map (
    GstVideoTransferFunction transfer, gpointer pixels, gsize n_pixels);

/* From now on, HDR frames that enter @element are mapped first, to RGBx. */
void srcirls_hdr_map_input_of (GstElement *element);
