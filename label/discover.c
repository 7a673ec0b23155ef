#include "label/discover.h"

#include <glib/gstdio.h>
#include <string.h>

#include "base/error.h"
#include "base/file.h"
#include "gallery-tools/common/console.h"
#include "gallery-tools/common/walk.h"
#include "identity/grouping.h"
#include "label/formats/formats.h"
#include "label/output.h"
#include "label/video.h"

/* A gallery gains little from more. */
#define MAX_PICTURES 12

/* Of a video's name, which leaves room for the rest in any script. */
#define MAX_NAME_CHARACTERS 50

gboolean
label_discover_prepare (
    const gchar *folder, const SrcirlsProjection *projection, GError **error)
{
  const gchar *name = srcirls_projection_get_params (projection)->name;

  if (!srcirls_projection_tells_strangers_apart (projection))
    return srcirls_fail (error, SRCIRLS_ERROR_UNSUPPORTED,
        "--discover needs a gallery with the learned projection, or - for "
        "none: %s cannot tell strangers apart",
        name);
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return srcirls_file_fail (folder, "make the folder", error);

  g_autoptr (GPtrArray) files = srcirls_walk (folder, error);

  return files &&
      (files->len == 0 ||
          srcirls_fail (error, SRCIRLS_ERROR_INVALID,
              "%s: it is not empty; --discover needs a new folder", folder));
}

/* Says where the picture is from: "01_party.mp4_0-12-03.5.jpg". */
static gchar *
name_picture (guint number, const SrcirlsAppearance *appearance)
{
  g_autofree gchar *base = g_path_get_basename (appearance->file);
  g_autofree gchar *video = srcirls_printable (base);
  GString *name = g_string_new (NULL);

  if (g_utf8_strlen (video, -1) > MAX_NAME_CHARACTERS)
    *g_utf8_offset_to_pointer (video, MAX_NAME_CHARACTERS) = '\0';
  g_string_printf (name, "%02u_%s_", number, video);
  srcirls_append_time (name, appearance->start);
  g_string_append (name, ".jpg");
  /* What a Windows share or a memory card would refuse. */
  return g_strdelimit (g_string_free (name, FALSE), "\\:*?\"<>|", '-');
}

static gboolean
write_person (const gchar *folder, const GPtrArray *appearances, GError **error)
{
  if (g_mkdir_with_parents (folder, 0700) != 0)
    return srcirls_file_fail (folder, "make the folder", error);
  for (guint i = 0; i < MIN (appearances->len, MAX_PICTURES); i++) {
    const SrcirlsAppearance *appearance = appearances->pdata[i];
    GBytes *jpeg = appearance->portrait;
    g_autofree gchar *name = name_picture (i + 1, appearance);
    g_autofree gchar *path = g_build_filename (folder, name, NULL);

    if (jpeg &&
        !g_file_set_contents_full (path, g_bytes_get_data (jpeg, NULL),
            g_bytes_get_size (jpeg),
            G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_ONLY_EXISTING,
            LABEL_MODE_FACES, error))
      return FALSE;
  }
  return TRUE;
}

gchar *
label_discover_folder (const gchar *folder, guint number, guint n_groups)
{
  g_autofree gchar *last = g_strdup_printf ("%03u", n_groups);

  return g_strdup_printf (
      "%s/stranger-%0*u", folder, (gint) strlen (last), number);
}

gboolean
label_discover (const gchar *folder, const GPtrArray *videos, GError **error)
{
  g_autoptr (GPtrArray) all = g_ptr_array_new ();

  for (guint i = 0; i < videos->len; i++)
    g_ptr_array_extend (all,
        ((LabelVideo *) videos->pdata[i])->listing->appearances, NULL, NULL);

  g_autoptr (GPtrArray) people = srcirls_group_strangers (all);

  for (guint i = 0; i < people->len; i++) {
    g_autofree gchar *path = label_discover_folder (folder, i + 1, people->len);

    if (!write_person (path, people->pdata[i], error))
      return FALSE;
  }
  srcirls_note (
      "Found %u %s.", SRCIRLS_COUNT (people->len, "stranger", "strangers"));
  if (people->len > 0)
    srcirls_note ("In %s, rename the folders of those you know and delete the "
                  "rest, then give it to `srcirls-gallery build`.",
        folder);
  return TRUE;
}
