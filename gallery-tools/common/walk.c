#include "gallery-tools/common/walk.h"

#include <dirent.h>
#include <fnmatch.h>
#include <gio/gio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/file.h"
#include "gallery-tools/photo/photo.h"
#include "input/container.h"

static const gchar *const litter[] = {
  ".*",
  "*~",
  "*.bad",
  "*.bak",
  "*.tmp",
  "*.part",
  "*.crdownload",
  "*.thm",
  "*.lrv",
  "*.lrf",
  "Thumbs.db",
  "ehthumbs.db",
  "desktop.ini",
  "Icon\r",
  "__MACOSX",
  "@eaDir",
  "@Recycle",
  "@Recently-Snapshot",
  "#recycle",
  "#snapshot",
  "$RECYCLE.BIN",
  "System Volume Information",
  "lost+found",
};

/* Containers that are not filed under video/. */
static const gchar *const other_video_types[] = {
  "application/x-matroska",
  "application/ogg",
  "application/mxf",
  "application/vnd.ms-asf",
  "application/vnd.rn-realmedia",
};

/* Bare streams from cameras and recorders, which have no MIME type. */
static const gchar *const bare_videos[] = { "*.h264", "*.264", "*.h265",
  "*.265", "*.hevc", "*.mjpeg", "*.mjpg", "*.y4m" };

/* A folder that is being walked. */
typedef struct Ancestor {
  struct stat status;
  const struct Ancestor *parent;
} Ancestor;

static gboolean
matches_any (const gchar *name, const gchar *const *patterns, gsize count)
{
  for (gsize i = 0; i < count; i++) {
    if (fnmatch (patterns[i], name, FNM_CASEFOLD) == 0)
      return TRUE;
  }
  return FALSE;
}

static gint
is_wanted (const struct dirent *entry)
{
  return !matches_any (entry->d_name, litter, G_N_ELEMENTS (litter));
}

static gboolean
is_own_ancestor (const Ancestor *folder)
{
  for (const Ancestor *up = folder->parent; up; up = up->parent) {
    if (up->status.st_dev == folder->status.st_dev &&
        up->status.st_ino == folder->status.st_ino)
      return TRUE;
  }
  return FALSE;
}

/* Returns FALSE, with errno set, if @path is not a folder that can be listed.
 */
static gboolean
walk (const gchar *path, const Ancestor *parent, GPtrArray *files)
{
  Ancestor folder = { .parent = parent };
  struct dirent **entries;

  if (stat (path, &folder.status) != 0)
    return FALSE;
  if (is_own_ancestor (&folder))
    return TRUE;

  gint count = scandir (path, &entries, is_wanted, versionsort);
  if (count < 0)
    return FALSE;
  for (gint i = 0; i < count; i++) {
    g_autofree gchar *child = g_build_filename (path, entries[i]->d_name, NULL);

    if (entries[i]->d_type == DT_REG || !walk (child, &folder, files))
      g_ptr_array_add (files, g_steal_pointer (&child));
    free (entries[i]);
  }
  free (entries);
  return TRUE;
}

GPtrArray *
srcirls_walk (const gchar *folder, GError **error)
{
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);

  if (walk (folder, NULL, files))
    return g_steal_pointer (&files);
  srcirls_file_fail (folder, "list it", error);
  return NULL;
}

static gboolean
is_video_type (const gchar *type)
{
  return g_str_has_prefix (type, "video/") ||
      matches_any (type, other_video_types, G_N_ELEMENTS (other_video_types));
}

static gchar *
type_by_name (const gchar *path)
{
  return matches_any (path, bare_videos, G_N_ELEMENTS (bare_videos))
      ? g_strdup ("video/bare")
      : g_content_type_guess (path, NULL, 0, NULL);
}

gboolean
srcirls_is_video_file (const gchar *path)
{
  g_autofree gchar *by_name = type_by_name (path);

  if (is_video_type (by_name))
    return TRUE;

  g_autofree gchar *by_content = srcirls_sniff_type (path, NULL);

  /* libavformat knows more kinds, such as those of recorders, but is slower. */
  return by_content &&
      (is_video_type (by_content) ||
          (g_content_type_is_unknown (by_content) &&
              srcirls_container_holds_video (path)));
}

gboolean
srcirls_is_named_as_media (const gchar *path)
{
  g_autofree gchar *type = type_by_name (path);

  return g_str_has_prefix (type, "image/") || is_video_type (type);
}
