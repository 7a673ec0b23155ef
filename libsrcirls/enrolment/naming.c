#include "enrolment/naming.h"

#include <string.h>

#include "base/error.h"
#include "gallery/name.h"

/* The name, what file managers add to a copy, and the extension. */
#define LOOSE_FILE                                       \
  "^(.*?)(?:[ _.-]+[0-9]+| ?\\([0-9]+\\)|(?: -)? copy)*" \
  "(?:\\.[a-z0-9]{2,4})?$"

#define GIVEN_BY_CAMERA                                                     \
  "^(?:[0-9 "                                                               \
  "_.-]*$|P[0-9]{7}|(?:_?IMG|_MG|_?DSC[FN]?|PXL|VID|MVI|MOV|DJI|GOPR|PICT)" \
  "(?:[_-]?E?[0-9]{3}|$)|(?:WhatsApp (?:Image|Video)|Screen ?shot)\\b|"     \
  "(?:image|photo|picture|scan|video)[0-9]*$)"

#define FLAGS (G_REGEX_CASELESS | G_REGEX_RAW | G_REGEX_DOTALL)

gchar *
srcirls_name_from_path (const gchar *relative_path, GError **error)
{
  const gchar *slash = strchr (relative_path, G_DIR_SEPARATOR);

  if (slash) {
    g_autofree gchar *folder = g_strndup (relative_path, slash - relative_path);

    return srcirls_name_normalise (folder, error);
  }

  g_autoptr (GRegex) loose = g_regex_new (LOOSE_FILE, FLAGS, 0, NULL);
  g_autofree gchar *name =
      g_regex_replace (loose, relative_path, -1, 0, "\\1", 0, error);
  if (!name)
    return NULL;
  if (g_regex_match_simple (GIVEN_BY_CAMERA, name, FLAGS, 0)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "its file name is not a person's name; put it in a folder named after "
        "the person");
    return NULL;
  }
  return srcirls_name_normalise (name, error);
}
