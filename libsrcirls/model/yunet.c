/* After a first filter, the network is made of units: a mix of channels, and
 * then a filter on each channel. A unit makes its rows when the next one asks
 * for them, so most of its map never exists at once, and the work stays in the
 * processor's cache. */
#include "model/yunet.h"

#include <math.h>
#include <string.h>

#include "base/error.h"
#include "model/catalog.h"
#include "model/layers.h"

#define GROUP SRCIRLS_LAYER_GROUP
#define TAPS SRCIRLS_LAYER_TAPS
#define CACHE_LINE 64

/* Where a unit's input comes from. */
typedef enum {
  PICTURE, /* through the first filter */
  SAME,    /* the source's output */
  POOLED,  /* that, at half the size */
  MERGED,  /* that, plus the enlarged output of the unit before this one */
  HEAD,    /* as SAME; the unit gives the results, which may be negative */
} Feed;

typedef struct {
  Feed feed;
  guint source;
  gsize n_outputs;
  gint cell_side;
  gboolean kept; /* whole, since two units read it */
  const gchar *name;
} Unit;

static const Unit units[] = {
  [0] = { PICTURE, 0, 16, 2, FALSE, "backbone.model0.conv2" },
  [1] = { POOLED, 0, 16, 4, FALSE, "backbone.model1.conv1" },
  [2] = { SAME, 1, 32, 4, FALSE, "backbone.model1.conv2" },
  [3] = { SAME, 2, 32, 4, FALSE, "backbone.model2.conv1" },
  [4] = { SAME, 3, 64, 4, FALSE, "backbone.model2.conv2" },
  [5] = { POOLED, 4, 64, 8, FALSE, "backbone.model3.conv1" },
  [6] = { SAME, 5, 64, 8, TRUE, "backbone.model3.conv2" },
  [7] = { POOLED, 6, 64, 16, FALSE, "backbone.model4.conv1" },
  [8] = { SAME, 7, 64, 16, TRUE, "backbone.model4.conv2" },
  [9] = { POOLED, 8, 64, 32, FALSE, "backbone.model5.conv1" },
  [10] = { SAME, 9, 64, 32, FALSE, "backbone.model5.conv2" },
  [11] = { SAME, 10, 64, 32, TRUE, "neck.lateral_convs.2" },
  [12] = { MERGED, 8, 64, 16, TRUE, "neck.lateral_convs.1" },
  [13] = { MERGED, 6, 64, 8, FALSE, "neck.lateral_convs.0" },
  [14] = { HEAD, 13, GROUP, 8, FALSE, "0" },
  [15] = { HEAD, 12, GROUP, 16, FALSE, "1" },
  [16] = { HEAD, 11, GROUP, 32, FALSE, "2" },
};

#define N_UNITS G_N_ELEMENTS (units)

/* The file numbers the filters' tensors, but for those of the heads. */
#define FIRST_FILTER_NUMBER 420
#define FILTER_NUMBER_STEP 3

/* The file has four heads for each grid. We run them as one, with these
 * channels. */
enum {
  CLASS = 0,
  OBJECT = 1,
  BOX = 2,
  LANDMARKS = 6
};

static const struct {
  const gchar *name;
  gsize first, count;
} head_parts[] = { { "cls", CLASS, 1 }, { "obj", OBJECT, 1 },
  { "bbox", BOX, 4 }, { "kps", LANDMARKS, 10 } };

struct _SrcirlsYunet {
  const SrcirlsLayerKernels *kernels;
  SrcirlsLayer first, mixes[N_UNITS], filters[N_UNITS];
  GPtrArray *blocks; /* owns their weights */
};

/* A tensor's name is followed by a field of its values: a tag, a length whose
 * last byte is below 128, and the floats. The file is known to have it. */
static const guint8 *
find_tensor (GBytes *file, const gchar *name)
{
  g_autofree gchar *key =
      g_strdup_printf ("\x42%c%s\x4a", (gint) strlen (name), name);
  const guint8 *at = memmem (g_bytes_get_data (file, NULL),
      g_bytes_get_size (file), key, strlen (key));

  for (at += strlen (key); *at >= 128; at++)
    ;
  return at + 1;
}

static gfloat
read_float (const guint8 *tensor, gsize index)
{
  union {
    guint32 bits;
    gfloat value;
  } number;

  memcpy (&number, tensor + index * sizeof number, sizeof number);
  number.bits = GUINT32_FROM_LE (number.bits);
  return number.value;
}

static SrcirlsLayer
new_layer (SrcirlsYunet *self, gsize n_inputs, gsize n_outputs)
{
  gfloat *block =
      g_aligned_alloc0 ((n_inputs + 1) * n_outputs, sizeof *block, CACHE_LINE);

  g_ptr_array_add (self->blocks, block);
  return (SrcirlsLayer){ n_inputs, n_outputs, block + n_outputs, block };
}

/* Fills @count outputs from @first on. The weights of @n_planes inputs are
 * added up, since a grey picture is the same in all of them. */
static void
read_outputs (GBytes *file, const gchar *weights_name, const gchar *biases_name,
    SrcirlsLayer *layer, gsize first, gsize count, gsize n_planes)
{
  const guint8 *weights = find_tensor (file, weights_name);
  const guint8 *biases = find_tensor (file, biases_name);
  gsize n = layer->n_inputs;

  for (gsize i = 0; i < count; i++) {
    gsize output = first + i;
    gfloat *own =
        (gfloat *) layer->weights + output / GROUP * GROUP * n + output % GROUP;

    ((gfloat *) layer->biases)[output] = read_float (biases, i);
    for (gsize k = 0; k < n_planes * n; k++)
      own[k % n * GROUP] += read_float (weights, i * n_planes * n + k);
  }
}

static void
read_named (GBytes *file, const gchar *unit, guint step, SrcirlsLayer *layer,
    gsize first, gsize count)
{
  g_autofree gchar *weights = g_strdup_printf ("%s.conv%u.weight", unit, step);
  g_autofree gchar *biases = g_strdup_printf ("%s.conv%u.bias", unit, step);

  read_outputs (file, weights, biases, layer, first, count, 1);
}

static void
read_numbered (GBytes *file, guint place, SrcirlsLayer *layer, gsize n_planes)
{
  guint number = FIRST_FILTER_NUMBER + FILTER_NUMBER_STEP * place;
  g_autofree gchar *weights = g_strdup_printf ("%u", number);
  g_autofree gchar *biases = g_strdup_printf ("%u", number + 1);

  read_outputs (file, weights, biases, layer, 0, layer->n_outputs, n_planes);
}

static void
read_unit (SrcirlsYunet *self, GBytes *file, guint index)
{
  const Unit *unit = &units[index];
  SrcirlsLayer *mix = &self->mixes[index], *filter = &self->filters[index];

  *mix = new_layer (self, units[unit->source].n_outputs, unit->n_outputs);
  *filter = new_layer (self, TAPS, unit->n_outputs);
  if (unit->feed != HEAD) {
    read_named (file, unit->name, 1, mix, 0, unit->n_outputs);
    read_numbered (file, index + 1, filter, 1);
    return;
  }
  for (gsize i = 0; i < G_N_ELEMENTS (head_parts); i++) {
    g_autofree gchar *name = g_strdup_printf (
        "bbox_head.multi_level_%s.%s", head_parts[i].name, unit->name);

    read_named (file, name, 1, mix, head_parts[i].first, head_parts[i].count);
    read_named (
        file, name, 2, filter, head_parts[i].first, head_parts[i].count);
  }
}

static const SrcirlsLayerKernels *
kernels_of (guint lanes)
{
#ifdef __x86_64__
  if (lanes > srcirls_layers_portable.lanes)
    return lanes == srcirls_layers_avx2.lanes ? &srcirls_layers_avx2
                                              : &srcirls_layers_avx512;
#endif
  return &srcirls_layers_portable;
}

SrcirlsYunet *
srcirls_yunet_load (const gchar *path, guint lanes, GError **error)
{
  gchar *contents;
  gsize size;

  if (!g_file_get_contents (path, &contents, &size, error))
    return NULL;

  g_autoptr (GBytes) file = g_bytes_new_take (contents, size);
  g_autofree gchar *checksum =
      g_compute_checksum_for_bytes (G_CHECKSUM_SHA256, file);

  if (!g_str_equal (
          checksum, srcirls_model_files[SRCIRLS_MODEL_FILE_DETECTOR].sha256)) {
    g_set_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_WRONG_MODEL,
        "%s: the face detector's file is altered; get it again with "
        "`srcirls-gallery fetch-models`",
        path);
    return NULL;
  }

  SrcirlsYunet *self = g_new0 (SrcirlsYunet, 1);

  self->kernels = kernels_of (lanes);
  self->blocks = g_ptr_array_new_with_free_func (g_aligned_free);
  self->first = new_layer (self, TAPS, units[0].n_outputs);
  read_numbered (file, 0, &self->first, 3);
  for (guint i = 0; i < N_UNITS; i++)
    read_unit (self, file, i);
  return self;
}

void
srcirls_yunet_free (SrcirlsYunet *yunet)
{
  g_ptr_array_unref (yunet->blocks);
  g_free (yunet);
}

/* A unit at work. Row y of a ring of n rows is at y % n. */
typedef struct {
  gsize width, height;
  gsize row_size; /* of @mixed and @out, in floats */
  gsize n_mixed, n_done, n_held;
  gfloat *mixed; /* a ring of three */
  gfloat *out;   /* a ring of @n_held */
} Stage;

typedef struct {
  const SrcirlsYunet *yunet;
  const SrcirlsImage *picture;
  Stage stages[N_UNITS];
  gfloat *zeros, *input, *grey; /* rows that all stages share */
} Run;

static const gfloat *output_row (Run *run, guint index, gsize y);

static void
enter_picture (Run *run, gsize y)
{
  gsize width = run->picture->width;
  gsize pitch = srcirls_layer_grey_pitch (width / 2);

  /* The row above the picture is still 0. */
  for (gsize i = y == 0; i < 3; i++) {
    const guint8 *pixels = run->picture->pixels + (2 * y + i - 1) * width;
    gfloat *restrict values = run->grey + i * pitch + 1;

    for (gsize x = 0; x < width; x++)
      values[x] = pixels[x];
  }
  run->yunet->kernels->enter (
      &run->yunet->first, run->grey, run->input, width / 2);
}

/* Valid until another row is asked for. */
static const gfloat *
input_row (Run *run, guint index, gsize y)
{
  const SrcirlsLayerKernels *kernels = run->yunet->kernels;
  const Unit *unit = &units[index];
  gsize n_channels = run->yunet->mixes[index].n_inputs;
  gsize width = run->stages[index].width;

  if (unit->feed == PICTURE) {
    enter_picture (run, y);
  } else if (unit->feed == POOLED) {
    const gfloat *lower = output_row (run, unit->source, 2 * y + 1);

    kernels->pool (output_row (run, unit->source, 2 * y), lower, n_channels,
        run->input, width);
  } else if (unit->feed == MERGED) {
    const gfloat *coarse = output_row (run, index - 1, y / 2);

    kernels->merge (output_row (run, unit->source, y), coarse, n_channels,
        run->input, width);
  } else {
    return output_row (run, unit->source, y);
  }
  return run->input;
}

static gfloat *
mixed_row (const Run *run, const Stage *stage, gsize y)
{
  return y < stage->height ? stage->mixed + y % 3 * stage->row_size
                           : run->zeros;
}

static const gfloat *
output_row (Run *run, guint index, gsize y)
{
  const SrcirlsYunet *yunet = run->yunet;
  Stage *stage = &run->stages[index];

  for (; stage->n_done <= y; stage->n_done++) {
    gsize next = stage->n_done;
    const gfloat *rows[] = { next ? mixed_row (run, stage, next - 1)
                                  : run->zeros,
      mixed_row (run, stage, next), mixed_row (run, stage, next + 1) };

    for (; stage->n_mixed < MIN (next + 2, stage->height); stage->n_mixed++)
      yunet->kernels->mix (&yunet->mixes[index],
          input_row (run, index, stage->n_mixed),
          mixed_row (run, stage, stage->n_mixed), stage->width);
    yunet->kernels->filter (&yunet->filters[index], rows,
        units[index].feed == HEAD ? -G_MAXFLOAT : 0,
        stage->out + next % stage->n_held * stage->row_size, stage->width);
  }
  return stage->out + y % stage->n_held * stage->row_size;
}

/* Returns the one block that holds every row. */
static gfloat *
lay_out (Run *run)
{
  gsize total = 0, longest = 0;

  for (gsize i = 0; i < N_UNITS; i++) {
    Stage *stage = &run->stages[i];

    stage->width = run->picture->width / units[i].cell_side;
    stage->height = run->picture->height / units[i].cell_side;
    stage->row_size = srcirls_layer_pitch (stage->width) * units[i].n_outputs;
    stage->n_held = units[i].kept ? stage->height : 2;
    total += (3 + stage->n_held) * stage->row_size;
    longest = MAX (longest, stage->row_size);
  }

  gfloat *block =
      g_aligned_alloc0 (total + 3 * longest, sizeof *block, CACHE_LINE);
  gfloat *unused = block + 3 * longest;

  run->zeros = block;
  run->input = block + longest;
  run->grey = block + 2 * longest;
  for (Stage *stage = run->stages; stage < run->stages + N_UNITS; stage++) {
    stage->mixed = unused;
    stage->out = stage->mixed + 3 * stage->row_size;
    unused = stage->out + stage->n_held * stage->row_size;
  }
  return block;
}

static gfloat
logistic (gfloat value)
{
  return 1 / (1 + expf (-value));
}

static void
read_head (Run *run, guint index, gfloat min_confidence, GArray *cells)
{
  const Stage *stage = &run->stages[index];
  gsize lanes = run->yunet->kernels->lanes;
  gsize pitch = srcirls_layer_pitch (stage->width);
  gfloat least = min_confidence * min_confidence;
  /* Below this, the object's score alone is too low. */
  gfloat least_object = logf (least / (1 - least));

  for (gsize y = 0; y < stage->height; y++) {
    const gfloat *row = output_row (run, index, y);

    for (gsize x = 0; x < stage->width; x++) {
      const gfloat *pixel = row + x * lanes;
      gfloat values[GROUP];

      if (pixel[OBJECT] < least_object)
        continue;
      for (gsize i = 0; i < GROUP; i++)
        values[i] = pixel[i / lanes * lanes * pitch + i % lanes];

      SrcirlsYunetCell cell = { units[index].cell_side, (gint) x, (gint) y,
        .confidence =
            sqrtf (logistic (values[CLASS]) * logistic (values[OBJECT])),
        .centre = { values[BOX], values[BOX + 1] },
        .log_width = values[BOX + 2], .log_height = values[BOX + 3] };

      memcpy (cell.landmarks, values + LANDMARKS, sizeof cell.landmarks);
      if (cell.confidence >= min_confidence)
        g_array_append_val (cells, cell);
    }
  }
}

GArray *
srcirls_yunet_run (
    const SrcirlsYunet *yunet, const SrcirlsImage *input, gfloat min_confidence)
{
  GArray *cells = g_array_new (FALSE, FALSE, sizeof (SrcirlsYunetCell));
  Run run = { .yunet = yunet, .picture = input };
  gfloat *block = lay_out (&run);

  for (guint i = 0; i < N_UNITS; i++)
    if (units[i].feed == HEAD)
      read_head (&run, i, min_confidence, cells);
  g_aligned_free (block);
  return cells;
}
