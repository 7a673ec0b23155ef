#include "gallery-tools/common/value.h"

#include <math.h>
#include <string.h>

#include "base/error.h"

/* A number of bytes may end in K, M, G or T, as powers of 1000. */
static gboolean
parse_number (
    const GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  static const gchar prefixes[] = "KMGT";
  gboolean is_size = g_str_has_suffix (spec->name, "-size");
  gboolean is_whole =
      !G_VALUE_HOLDS_DOUBLE (value) && !G_VALUE_HOLDS_FLOAT (value);
  GValue parsed = G_VALUE_INIT;
  gchar *end;
  gdouble number = g_ascii_strtod (text, &end);

  if (end != text && is_size &&
      g_regex_match_simple ("^ ?[KMGT]B?$", end, G_REGEX_CASELESS, 0)) {
    const gchar *prefix = strchr (prefixes, g_ascii_toupper (end[*end == ' ']));

    number = round (number * pow (1000, (gdouble) (prefix - prefixes + 1)));
  } else if (end == text || *end || !isfinite (number) ||
      (is_whole && number != floor (number))) {
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID, "'%s' is not %s", text,
        is_size        ? "a size, such as 500M or 2G"
            : is_whole ? "a whole number"
                       : "a number, such as 0.5");
  }

  /* No setting takes a negative number, and only a size needs 64 bits. */
  if (number < 0 || number > (is_size ? 1e18 : 1e9))
    return srcirls_fail (
        error, SRCIRLS_ERROR_INVALID, "%s is out of range", text);
  g_value_set_double (g_value_init (&parsed, G_TYPE_DOUBLE), number);
  return g_value_transform (&parsed, value);
}

gchar *
srcirls_value_choices (const GParamSpec *spec)
{
  if (spec->value_type == G_TYPE_BOOLEAN)
    return g_strdup ("true, false");

  const GEnumValue *choice = G_PARAM_SPEC_ENUM (spec)->enum_class->values;
  GString *choices = g_string_new (choice->value_nick);

  while ((++choice)->value_nick)
    g_string_append_printf (choices, ", %s", choice->value_nick);
  return g_string_free (choices, FALSE);
}

/* Not gst_value_deserialize (), which would need GStreamer to be started. */
static gboolean
parse_choice (
    const GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  if (G_VALUE_HOLDS_ENUM (value)) {
    const GEnumValue *choice =
        g_enum_get_value_by_nick (G_PARAM_SPEC_ENUM (spec)->enum_class, text);

    if (choice) {
      g_value_set_enum (value, choice->value);
      return TRUE;
    }
  } else if (g_regex_match_simple (
                 "^(true|yes|t|1|false|no|f|0)$", text, G_REGEX_CASELESS, 0)) {
    g_value_set_boolean (value, strchr ("tTyY1", text[0]) != NULL);
    return TRUE;
  }

  g_autofree gchar *choices = srcirls_value_choices (spec);

  return srcirls_fail (
      error, SRCIRLS_ERROR_INVALID, "'%s' is not one of: %s", text, choices);
}

static gboolean
check_range (GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  if (!g_param_value_validate (spec, value))
    return TRUE;
  if (G_VALUE_HOLDS_DOUBLE (value))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s is out of range: it takes %g to %g", text,
        G_PARAM_SPEC_DOUBLE (spec)->minimum,
        G_PARAM_SPEC_DOUBLE (spec)->maximum);
  return srcirls_fail (
      error, SRCIRLS_ERROR_INVALID, "%s is out of range", text);
}

gboolean
srcirls_value_parse (
    GParamSpec *spec, const gchar *text, GValue *value, GError **error)
{
  g_value_init (value, spec->value_type);
  if (G_VALUE_HOLDS_STRING (value)) {
    g_value_set_string (value, text);
    return TRUE;
  }
  if (G_VALUE_HOLDS_BOOLEAN (value) || G_VALUE_HOLDS_ENUM (value))
    return parse_choice (spec, text, value, error);
  return parse_number (spec, text, value, error) &&
      check_range (spec, text, value, error);
}
