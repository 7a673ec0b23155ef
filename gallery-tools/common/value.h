/* A setting's value as users write it, in an option or a configuration file. */
#pragma once

#include <glib-object.h>

/* Initialises @value and sets it from @text, within the range of @spec. The
 * number of a spec named "...-size" may end in K, M, G or T. */
gboolean srcirls_value_parse (
    GParamSpec *spec, const gchar *text, GValue *value, GError **error);

/* The words that a boolean or an enumeration takes, as "a, b, c". */
gchar *srcirls_value_choices (const GParamSpec *spec);
