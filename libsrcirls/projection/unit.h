/* Features, and the pictures they are learned from, have unit length. */
#pragma once

#include <glib.h>

/* Fails, and changes nothing, if @vector has no direction. */
gboolean srcirls_scale_to_unit (gfloat *vector, guint length);
