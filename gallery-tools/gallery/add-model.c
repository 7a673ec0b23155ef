/* `add-model`, and `fit-cohort`, which does its last step for a known model. */
#include <unistd.h>

#include "base/error.h"
#include "base/file.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/common/setting-options.h"
#include "gallery-tools/gallery/commands.h"
#include "gallery-tools/gallery/sampling.h"
#include "model/catalog.h"

#define FACES_OPTION(folder)                                               \
  {                                                                        \
    "faces", 0, 0, G_OPTION_ARG_FILENAME, folder,                          \
        "Portraits of a few thousand different people, of all ages", "DIR" \
  }

static const SrcirlsUsage add_usage = {
  "NAME FILE.onnx --faces DIR",
  2,
  2,
  "Adds a face embedding of your own, for `--model NAME`. It must take planar\n"
  "RGB aligned to the ArcFace template. It learns from DIR how alike\n"
  "strangers look, and puts the model where `fetch-models` puts the others.",
  "Examples:\n"
  "  srcirls-gallery add-model r50 w600k_r50.onnx --faces portraits/",
};

static const SrcirlsUsage fit_usage = {
  "MODEL FILE --faces DIR",
  2,
  2,
  "Learns from DIR how alike strangers look to a built-in model, and writes\n"
  "those statistics to FILE, in the form that the build takes.",
  "Examples:\n"
  "  srcirls-gallery fit-cohort mbf mbf.cohort --faces portraits/",
};

/* The values of black and white in a network's input. */
typedef struct {
  const gchar *name;
  gfloat black, white;
} Range;

static const Range ranges[] = {
  { "0,255", 0, 255 },
  { "-1,1", -1, 1 },
  { "0,1", 0, 1 },
};

/* The share of the trial's faces that a network must recognise. */
#define LEAST_RECOGNISED 0.85

typedef struct {
  const gchar *name, *path;
  gchar *faces, *range, *device;
} Request;

static void
request_clear (Request *request)
{
  g_free (request->faces);
  g_free (request->range);
  g_free (request->device);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Request, request_clear)

static gboolean
allows (const Request *request, const Range *range)
{
  return !request->range || g_str_equal (request->range, range->name);
}

/* Before the long work, and not after it. */
static gboolean
prepare_folder (GError **error)
{
  g_autofree gchar *folder = srcirls_model_download_dir ();

  return (g_mkdir_with_parents (folder, 0755) == 0 &&
             access (folder, W_OK) == 0) ||
      srcirls_file_fail (folder, "put a model there", error);
}

static SrcirlsEmbedding *
open_network (const Request *request, const Range *range, SrcirlsModel *model,
    GError **error)
{
  *model = (SrcirlsModel){
    .name = request->name, .black = range->black, .white = range->white
  };
  return srcirls_embedding_open_new (
      model, request->path, request->device, error);
}

/* The one with which the network tells faces apart best. */
static const Range *
choose_range (const Request *request, GError **error)
{
  const Range *chosen = NULL;
  SrcirlsTrial best = { 0 };

  for (const Range *range = ranges; range < ranges + G_N_ELEMENTS (ranges);
       range++) {
    SrcirlsModel model;
    SrcirlsTrial trial;

    if (!allows (request, range))
      continue;

    g_autoptr (SrcirlsEmbedding) embedding =
        open_network (request, range, &model, error);

    if (!embedding ||
        !srcirls_try_network (
            embedding, request->faces, request->device, &trial, error))
      return NULL;
    if (trial.recognised >= LEAST_RECOGNISED &&
        (!chosen || trial.margin > best.margin)) {
      chosen = range;
      best = trial;
    } else if (!chosen && trial.recognised > best.recognised) {
      best = trial;
    }
  }
  if (!chosen)
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID,
        "%s: the network does not tell faces apart: it recognised %.0f%% of "
        "them when mirrored and in another light, and %.0f%% are needed. Is it "
        "a face embedding%s, and does %s show each person once?",
        request->path, 100 * best.recognised, 100 * LEAST_RECOGNISED,
        request->range ? ", is --range right" : "", request->faces);
  return chosen;
}

static gboolean
add_model (const Request *request, GError **error)
{
  gchar *content;
  gsize size;

  if (!g_file_get_contents (request->path, &content, &size, error))
    return FALSE;

  g_autoptr (GBytes) network = g_bytes_new_take (content, size);
  const Range *range =
      prepare_folder (error) ? choose_range (request, error) : NULL;
  SrcirlsModel model;
  g_autoptr (SrcirlsEmbedding) embedding =
      range ? open_network (request, range, &model, error) : NULL;
  g_autoptr (GBytes) cohort = embedding
      ? srcirls_learn_cohort (embedding, request->faces, request->device, error)
      : NULL;

  if (!cohort || !srcirls_model_install (&model, network, cohort, error))
    return FALSE;
  srcirls_print ("Added the model %s: %u dimensions, from %dx%d pixels in the "
                 "range %s. Use it with --model %s.\n",
      model.name, model.dim, model.width, model.height, range->name,
      model.name);
  return TRUE;
}

gint
srcirls_add_model_main (gchar **argv)
{
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    FACES_OPTION (&request.faces),
    { "range", 0, 0, G_OPTION_ARG_STRING, &request.range,
        "Black and white in its input: 0,255 or 0,1 or -1,1 (default: "
        "whichever works best)",
        "LOW,HIGH" },
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &request.device),
    SRCIRLS_JOBS_OPTION,
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&add_usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;
  gboolean has_range = FALSE;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!request.faces)
    return srcirls_cli_wrong_call ("--faces DIR is needed");
  for (gsize i = 0; i < G_N_ELEMENTS (ranges); i++)
    has_range |= allows (&request, &ranges[i]);
  if (!has_range)
    return srcirls_cli_wrong_call (
        "--range is 0,255 or 0,1 or -1,1, not \"%s\"", request.range);
  if (!srcirls_model_check_new_name (args[0], &error))
    return srcirls_cli_wrong_call ("%s", error->message);

  request.name = args[0];
  request.path = args[1];
  return add_model (&request, &error) ? SRCIRLS_EXIT_DONE
                                      : srcirls_cli_fail (error);
}

gint
srcirls_fit_cohort_main (gchar **argv)
{
  g_auto (Request) request = { 0 };
  const GOptionEntry entries[] = {
    FACES_OPTION (&request.faces),
    SRCIRLS_DEVICE_OPTION (G_OPTION_ARG_STRING, &request.device),
    SRCIRLS_JOBS_OPTION,
    G_OPTION_ENTRY_NULL,
  };
  g_auto (GStrv) args = srcirls_cli_parse (&fit_usage, entries, NULL, argv);
  g_autoptr (GError) error = NULL;

  if (!args)
    return SRCIRLS_EXIT_WRONG_CALL;
  if (!request.faces)
    return srcirls_cli_wrong_call ("--faces DIR is needed");
  if (!g_str_has_suffix (args[1], ".cohort"))
    return srcirls_cli_wrong_call ("FILE must end in .cohort");

  const SrcirlsModel *model = srcirls_model_get (args[0], &error);

  if (!model)
    return srcirls_cli_fail (error);

  /* Its present statistics must not shape the new ones. */
  SrcirlsModel unfitted = *model;

  unfitted.cohort = (SrcirlsCohort){ 0 };

  g_autoptr (SrcirlsEmbedding) embedding =
      srcirls_embedding_open (&unfitted, request.device, &error);
  g_autoptr (GBytes) cohort = embedding
      ? srcirls_learn_cohort (embedding, request.faces, request.device, &error)
      : NULL;

  if (!cohort ||
      !g_file_set_contents (args[1], g_bytes_get_data (cohort, NULL),
          (gssize) g_bytes_get_size (cohort), &error))
    return srcirls_cli_fail (error);
  return SRCIRLS_EXIT_DONE;
}
