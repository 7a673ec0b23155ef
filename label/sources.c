#include "label/sources.h"

#include <fnmatch.h>
#include <glib/gstdio.h>
#include <string.h>
#include <unistd.h>

#include "base/error.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/walk.h"
#include "gallery-tools/photo/metadata.h"
#include "input/address.h"
#include "input/container.h"
#include "input/secrets.h"

#define WEIGHT_IF_UNKNOWN 1e7

typedef struct {
  GPtrArray *inputs;
  GHashTable *seen; /* absolute paths and URIs */
  gchar *root;      /* the deepest folder over all paths, ending in "/" */
  const LabelExclusions *exclusions;
} Search;

static void
input_free (gpointer data)
{
  LabelInput *input = data;

  g_free (input->location);
  g_free (input->path);
  g_free (input->name);
  g_free (input->place);
  g_free (input);
}

/* Shortens @root until @path is the folder itself or lies under it. */
static void
widen_root (Search *search, const gchar *path, gboolean is_folder)
{
  g_autofree gchar *absolute = g_canonicalize_filename (path, NULL);
  g_autofree gchar *inside =
      g_build_path ("/", absolute, is_folder ? "/" : NULL, NULL);
  gsize length = 0;

  if (!search->root)
    search->root = g_strdup (inside);
  for (gsize i = 0; inside[i] && inside[i] == search->root[i]; i++)
    if (inside[i] == '/')
      length = i + 1;
  search->root[length] = '\0';
}

/* Motion JPEG starts as a photo does. */
static gboolean
is_photo (const gchar *path)
{
  return srcirls_is_named_as_media (path)
      ? !srcirls_is_video_file (path) && srcirls_is_photo_file (path)
      : srcirls_is_photo_file (path) && !srcirls_container_holds_video (path);
}

static void
add_input (Search *search, const gchar *location, gboolean in_folder)
{
  gboolean is_uri = srcirls_location_is_stream (location);
  GStatBuf status;

  if (!g_hash_table_add (search->seen,
          is_uri ? g_strdup (location)
                 : g_canonicalize_filename (location, NULL)))
    return;

  LabelInput *input = g_new0 (LabelInput, 1);

  input->location = g_strdup (location);
  input->path =
      is_uri ? g_filename_from_uri (location, NULL, NULL) : g_strdup (location);
  input->name = srcirls_location_unique_name (location);
  input->weight = input->path && g_stat (input->path, &status) == 0
      ? status.st_size
      : WEIGHT_IF_UNKNOWN;
  input->is_photo = input->path && is_photo (input->path);
  input->in_folder = in_folder;
  g_ptr_array_add (search->inputs, input);
}

static gboolean
is_our_copy (const gchar *path)
{
  return g_str_has_suffix (path, LABEL_COPY_SUFFIX) ||
      g_str_has_suffix (path, LABEL_BLUR_SUFFIX);
}

/* Whether we made @path from one of @videos, as a.mp4.srt is from a.mp4. */
static gboolean
is_output (const gchar *path, GHashTable *videos)
{
  const gchar *dot = strrchr (path, '.');
  g_autofree gchar *stem = g_strndup (path, dot ? dot - path : 0);

  return is_our_copy (path) || srcirls_is_named_as_xmp (path) ||
      g_hash_table_contains (videos, stem);
}

/* Whether a pattern fits some of the names in @path from @inside on. One with a
 * slash may also start where @path does. */
static gboolean
is_excluded (gchar **patterns, const gchar *path, const gchar *inside)
{
  for (; patterns && *patterns; patterns++) {
    g_autofree gchar *pattern = g_strdup (*patterns);

    if (g_str_has_suffix (pattern, "/"))
      pattern[strlen (pattern) - 1] = '\0';
    if (fnmatch (pattern, path, FNM_CASEFOLD | FNM_LEADING_DIR) == 0 &&
        strchr (pattern, '/'))
      return TRUE;
    for (const gchar *name = inside; name; name = strchr (name, '/')) {
      name += strspn (name, "/");
      if (fnmatch (pattern, name, FNM_CASEFOLD | FNM_LEADING_DIR) == 0)
        return TRUE;
    }
  }
  return FALSE;
}

static gboolean
add_folder (Search *search, const gchar *folder, GError **error)
{
  g_autoptr (GPtrArray) files = srcirls_walk (folder, error);
  g_autoptr (GHashTable) videos = g_hash_table_new (g_str_hash, g_str_equal);
  const gchar *other = NULL;
  guint n_others = 0;

  if (!files)
    return FALSE;
  for (guint i = 0; i < files->len; i++) {
    gchar *path = files->pdata[i];

    if (is_excluded (
            search->exclusions->patterns, path, path + strlen (folder)))
      continue;
    /* What cannot be looked into may hold videos, so it is tried and reported.
     */
    if (!is_our_copy (path) &&
        (g_access (path, R_OK) != 0 || srcirls_is_video_file (path) ||
            (!search->exclusions->photos && srcirls_is_photo_file (path)))) {
      add_input (search, path, TRUE);
      g_hash_table_add (videos, path);
    } else if (!is_output (path, videos) && n_others++ == 0) {
      other = path;
    }
  }
  if (g_hash_table_size (videos) == 0)
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: there is no video or photo in it", folder);
  if (other)
    srcirls_note ("Passed over %u %s, such as %s.",
        SRCIRLS_COUNT (
            n_others, "file that is no video", "files that are no videos"),
        other);
  return TRUE;
}

static gboolean
add_argument (Search *search, const gchar *argument, GError **error)
{
  gboolean is_folder = g_file_test (argument, G_FILE_TEST_IS_DIR);

  if (!srcirls_location_is_stream (argument))
    widen_root (search, argument, is_folder);
  else if (g_file_test (argument, G_FILE_TEST_EXISTS))
    return srcirls_fail (error, SRCIRLS_ERROR_INVALID,
        "%s: it is a device, not a file; for a camera, use srcirls-watch",
        argument);
  if (is_folder)
    return add_folder (search, argument, error);
  add_input (search, argument, FALSE);
  return TRUE;
}

/* A URI's place is its host, the tag of what its name hides, and its file. */
static gchar *
find_place_of_uri (const LabelInput *input)
{
  g_autofree gchar *shown = srcirls_location_name (input->location);
  const gchar *tag = input->name + strlen (shown);
  g_autoptr (GString) place =
      g_string_new (strstr (shown, "://") + strlen ("://"));

  if (*tag == '#') {
    g_string_replace (place, SRCIRLS_HIDDEN, "", 0);

    gsize host_length = strcspn (place->str, "/");

    g_string_insert (place, (gssize) host_length, tag);
    place->str[host_length] = '/';
  }

  g_autofree gchar *plain = g_uri_unescape_string (place->str, NULL);
  g_autofree gchar *path =
      g_canonicalize_filename (plain ? plain : place->str, "/");

  return g_strdup (g_path_skip_root (path));
}

static gchar *
find_place (const LabelInput *input, const gchar *root)
{
  if (srcirls_location_is_stream (input->location))
    return find_place_of_uri (input);

  g_autofree gchar *path = g_canonicalize_filename (input->location, NULL);

  return g_strdup (path + strlen (root));
}

GPtrArray *
label_inputs_find (
    gchar **arguments, const LabelExclusions *exclusions, gboolean *failed)
{
  g_autoptr (GHashTable) seen =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  Search search = { g_ptr_array_new_with_free_func (input_free), seen, NULL,
    exclusions };

  for (; *arguments; arguments++) {
    g_autoptr (GError) error = NULL;

    if (!add_argument (&search, *arguments, &error)) {
      srcirls_warn ("%s", error->message);
      *failed = TRUE;
    }
  }
  for (guint i = 0; i < search.inputs->len; i++) {
    LabelInput *input = search.inputs->pdata[i];

    input->place = find_place (input, search.root);
  }
  g_free (search.root);
  return search.inputs;
}
