#include "gallery-tools/photo/module.h"

#include <dlfcn.h>

#include "base/error.h"

/* As it starts, libvips sets this variable if it is unset. By then we have
 * threads, and changing the environment under them is not safe. */
__attribute__ ((constructor)) static void
set_vips_home (void)
{
  g_setenv ("VIPSHOME", VIPS_HOME, FALSE);
}

typedef struct {
  const SrcirlsDecoder *decoder;
  gchar *failure; /* why there is none */
} Module;

/* It lies beside our library. */
static gpointer
open_module (gpointer unused)
{
  static Module module;
  Dl_info library = { 0 };

  dladdr (dlsym (RTLD_DEFAULT, "srcirls_file_open"), &library);

  g_autofree gchar *folder = g_path_get_dirname (library.dli_fname);
  g_autofree gchar *path =
      g_build_filename (folder, SRCIRLS_DECODER_FILE, NULL);
  gpointer handle = dlopen (path, RTLD_LAZY);
  const SrcirlsDecoder *(*start) (void) = NULL;

  if (handle)
    *(gpointer *) &start = dlsym (handle, SRCIRLS_DECODER_START);
  module.decoder = start ? start () : NULL;
  if (!module.decoder)
    module.failure = g_strdup (start ? "it failed to start" : dlerror ());
  return &module;
}

const SrcirlsDecoder *
srcirls_decoder_get (SrcirlsPhotoKind kind, GError **error)
{
  static GOnce once = G_ONCE_INIT;
  const Module *module = g_once (&once, open_module, NULL);

  if (!module->decoder)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_FAILED,
        "libvips cannot be loaded: %s", module->failure);
  else if (!module->decoder->has_loader (srcirls_photo_kind_loader (kind)))
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_UNSUPPORTED,
        "the installed libvips has no loader for %s",
        srcirls_photo_kind_name (kind));
  else
    return module->decoder;
  return NULL;
}
