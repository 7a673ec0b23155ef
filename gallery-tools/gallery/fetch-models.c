#include <curl/curl.h>

#include "base/error.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery/replacement.h"
#include "input/clip.h"
#include "model/catalog.h"

#define MIRROR_VARIABLE "SRCIRLS_MODEL_MIRROR"
#define MAX_REDIRECTS 10L
#define CONNECT_SECONDS 15L
#define STALL_SECONDS 30L

static const SrcirlsUsage usage = {
  NULL,
  0,
  0,
  "Downloads the built-in models (18 MB), unless they are there.\n"
  "They go to $SRCIRLS_MODEL_DIR, else to "
  "~/.local/share/srcirls/models.",
  "Examples:\n"
  "  srcirls-gallery fetch-models\n"
  "  srcirls-gallery fetch-models --mirror https://files.example.org/models",
};

G_DEFINE_AUTOPTR_CLEANUP_FUNC (CURL, curl_easy_cleanup)

typedef struct {
  const SrcirlsModelFile *model;
  GByteArray *content;
} Download;

static gboolean
is_genuine (const SrcirlsModelFile *model, gconstpointer content, gsize size)
{
  g_autofree gchar *checksum =
      g_compute_checksum_for_data (G_CHECKSUM_SHA256, content, size);

  return g_str_equal (checksum, model->sha256);
}

static gboolean
is_installed (const SrcirlsModelFile *model, const gchar *path)
{
  g_autofree gchar *content = NULL;
  gsize size;

  return g_file_get_contents (path, &content, &size, NULL) &&
      is_genuine (model, content, size);
}

static size_t
receive (char *data, size_t one, size_t size, void *user_data)
{
  Download *download = user_data;

  if (download->content->len + size > download->model->size)
    return 0;
  g_byte_array_append (download->content, (guint8 *) data, size);
  srcirls_progress_advance ((gdouble) size);
  return size;
}

static gboolean
transfer (Download *download, const gchar *url, GError **error)
{
  g_autoptr (CURL) curl = curl_easy_init ();
  gchar cause[CURL_ERROR_SIZE] = "";

  curl_easy_setopt (curl, CURLOPT_URL, url);
  curl_easy_setopt (curl, CURLOPT_PROTOCOLS_STR, "https,http,file");
  curl_easy_setopt (curl, CURLOPT_USERAGENT, PACKAGE_NAME "/" PACKAGE_VERSION);
  curl_easy_setopt (curl, CURLOPT_FOLLOWLOCATION, 1L);
  curl_easy_setopt (curl, CURLOPT_MAXREDIRS, MAX_REDIRECTS);
  curl_easy_setopt (curl, CURLOPT_FAILONERROR, 1L);
  curl_easy_setopt (curl, CURLOPT_CONNECTTIMEOUT, CONNECT_SECONDS);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt (curl, CURLOPT_LOW_SPEED_TIME, STALL_SECONDS);
  curl_easy_setopt (curl, CURLOPT_ERRORBUFFER, cause);
  curl_easy_setopt (curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt (curl, CURLOPT_WRITEDATA, download);

  srcirls_progress_begin (
      download->model->role, (gdouble) download->model->size);
  CURLcode code = curl_easy_perform (curl);
  srcirls_progress_end ();

  /* A write error means that more came than the file has. */
  if (code != CURLE_OK && code != CURLE_WRITE_ERROR)
    return srcirls_fail (error, SRCIRLS_ERROR_FAILED, "%s",
        *cause ? cause : curl_easy_strerror (code));
  return (code == CURLE_OK &&
             is_genuine (download->model, download->content->data,
                 download->content->len)) ||
      srcirls_fail (error, SRCIRLS_ERROR_DAMAGED,
          "the download has the wrong checksum, and was not kept");
}

static GByteArray *
download_from (const SrcirlsModelFile *model, const gchar *url, GError **error)
{
  g_autoptr (GByteArray) content = g_byte_array_new ();
  g_autofree gchar *shown = srcirls_location_name (url);

  if (transfer (&(Download){ model, content }, url, error))
    return g_steal_pointer (&content);
  g_prefix_error (error, "%s: cannot download it: ", shown);
  return NULL;
}

static gboolean
save (const GByteArray *content, const gchar *path, GError **error)
{
  g_autofree gchar *folder = g_path_get_dirname (path);

  if (g_mkdir_with_parents (folder, 0755) != 0)
    return srcirls_file_fail (folder, "make it", error);

  g_autoptr (SrcirlsReplacement) replacement =
      srcirls_replacement_begin (path, 0644, error);
  return replacement &&
      srcirls_file_write (srcirls_replacement_get_file (replacement), 0,
          content->data, content->len, error) &&
      srcirls_replacement_commit (replacement, error);
}

static gboolean
fetch (const SrcirlsModelFile *model, const gchar *mirror, GError **error)
{
  g_autofree gchar *folder = srcirls_model_download_dir ();
  g_autofree gchar *path = g_build_filename (folder, model->name, NULL);

  if (is_installed (model, path)) {
    srcirls_print ("%s: there already\n", path);
    return TRUE;
  }

  g_autofree gchar *mirrored =
      mirror && *mirror ? g_build_path ("/", mirror, model->name, NULL) : NULL;
  const gchar *spare = mirrored ? NULL : model->urls[1];
  g_autoptr (GByteArray) content =
      download_from (model, mirrored ? mirrored : model->urls[0], error);

  if (!content && spare) {
    srcirls_warn ("%s; trying another address", (*error)->message);
    g_clear_error (error);
    content = download_from (model, spare, error);
  }
  if (!content)
    return FALSE;
  if (!save (content, path, error))
    return FALSE;
  srcirls_print ("%s: downloaded\n", path);
  return TRUE;
}

gint
srcirls_fetch_models_main (gchar **argv)
{
  g_autofree gchar *option = NULL;
  const GOptionEntry entries[] = {
    { "mirror", 0, 0, G_OPTION_ARG_FILENAME, &option,
        "Take the files from this folder's URL (default: $" MIRROR_VARIABLE
        ", else their publishers)",
        "URL" },
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  for (gsize i = 0; i < SRCIRLS_N_MODEL_FILES; i++) {
    if (!fetch (&srcirls_model_files[i],
            option ? option : g_getenv (MIRROR_VARIABLE), &error))
      return srcirls_cli_fail (error);
  }
  return SRCIRLS_EXIT_DONE;
}
