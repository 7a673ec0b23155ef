/* The network is a chain of blocks. Each mixes channels in 8 bits, may filter
 * them in floats, and rounds them to 8 bits for the next. It does all that for
 * one plane at a time, which stays in the processor's cache. */
#include "model/mbf.h"

#ifdef __x86_64__
#include <math.h>
#include <string.h>

#include "base/pool.h"
#include "base/processors.h"
#include "model/catalog.h"
#include "model/espdl.h"
#include "model/mbf-kernels.h"
#include "solver/kernels.h"

#define GROUP SRCIRLS_MBF_GROUP
#define SPAN SRCIRLS_MBF_SPAN
#define SIDE (2 * SRCIRLS_MBF_MAX_SIDE)
#define N_BLOCKS 34
#define ZERO 128 /* in a plane of bytes */

#define MAX_PIXELS (SRCIRLS_MBF_MAX_SIDE * SRCIRLS_MBF_MAX_SIDE)
#define MAX_PLANES_AT_MAX_SIDE 8

typedef struct {
  gsize side, n_planes;
  gfloat input_scale;
  SrcirlsMbfMix *mixes;      /* one for each plane */
  SrcirlsMbfFilter *filters; /* likewise, or NULL */
  gsize stride;
  gboolean bends; /* if not, its output is kept for the next block that adds */
  gboolean adds;
} Block;

struct _SrcirlsMbf {
  Block blocks[N_BLOCKS];
  SrcirlsPool workspaces;
};

typedef struct {
  _Alignas(64) gfloat mixed[(MAX_PIXELS + SRCIRLS_MBF_SLACK) * GROUP];
  gfloat filtered[(MAX_PIXELS + SRCIRLS_MBF_SLACK) * GROUP];
  gfloat kept[MAX_PLANES_AT_MAX_SIDE * MAX_PIXELS / 4 * GROUP];
  guint8 bytes[2][(MAX_PLANES_AT_MAX_SIDE * MAX_PIXELS + SRCIRLS_MBF_SLACK) *
      GROUP];
} Workspace;

static SrcirlsMbfFinish
read_finish (const SrcirlsEspdlNode *node, gsize plane, gfloat scale)
{
  const gint32 *biases = node->biases.values;
  SrcirlsMbfFinish finish = { .scale = scale };

  for (gsize i = 0; i < GROUP; i++) {
    finish.biases[i] = (gfloat) biases[plane * GROUP + i] * node->biases.step;
    finish.slopes[i] = 1;
  }
  return finish;
}

/* Which of the file's inputs is our input @index, if the block reads
 * @n_flattened pixels as one. The file has those channel by channel. */
static gsize
stored_input (gsize index, gsize n_flattened)
{
  gsize plane = index / GROUP / n_flattened,
        pixel = index / GROUP % n_flattened;

  return (plane * GROUP + index % GROUP) * n_flattened + pixel;
}

static void
set_weight (SrcirlsMbfSpan *span, gsize input, gsize output, gint8 weight)
{
  gsize k = input - span->first_plane * GROUP;

  span->weights[k / 4][output][k % 4] = weight;
  span->starts[output][k % 4 / 2] -= ZERO * weight;
}

/* The few weights that would saturate beside their neighbour go into further
 * spans, of one plane each. */
static void
read_mix (
    SrcirlsMbfMix *mix, const gint8 *weights, gsize n_inputs, gsize n_flattened)
{
  gsize n_planes = (n_inputs + GROUP - 1) / GROUP;
  gsize n_spans = (n_planes + SPAN - 1) / SPAN;
  SrcirlsMbfSpan *spans = g_aligned_alloc0 (
      n_spans + n_planes, sizeof *spans, _Alignof(SrcirlsMbfSpan));
  SrcirlsMbfSpan *further = NULL;
  const gint8 *previous = NULL;

  for (gsize i = 0; i < n_spans; i++) {
    spans[i].first_plane = i * SPAN;
    spans[i].n_planes = MIN (SPAN, n_planes - i * SPAN);
  }
  for (gsize k = 0; k < n_inputs; k++) {
    const gint8 *row = weights + stored_input (k, n_flattened) * GROUP;

    for (gsize i = 0; i < GROUP; i++) {
      gboolean saturates = k % 2 && ABS (previous[i] + row[i]) > ZERO;

      if (saturates && (!further || further->first_plane != k / GROUP)) {
        further = &spans[n_spans++];
        further->first_plane = k / GROUP;
        further->n_planes = 1;
      }
      set_weight (saturates ? further : &spans[k / GROUP / SPAN], k, i, row[i]);
      mix->starts[i] -= ZERO * row[i];
    }
    previous = row;
  }
  mix->n_spans = n_spans;
  mix->spans = memcpy (
      g_aligned_alloc (n_spans, sizeof *spans, _Alignof(SrcirlsMbfSpan)), spans,
      n_spans * sizeof *spans);
  g_aligned_free (spans);
}

static void
read_mixes (Block *block, const SrcirlsEspdlNode *node, gsize n_flattened)
{
  const gsize *shape = node->weights.shape;
  const gint8 *weights = node->weights.values;
  gsize n_inputs = shape[0] * shape[1] * shape[2];

  block->n_planes = shape[3] / GROUP;
  block->input_scale = 1 / node->input_step;
  block->stride = 1;
  block->mixes = g_new0 (SrcirlsMbfMix, block->n_planes);
  for (gsize plane = 0; plane < block->n_planes; plane++) {
    block->mixes[plane].finish =
        read_finish (node, plane, node->input_step * node->weights.step);
    read_mix (&block->mixes[plane], weights + plane * n_inputs * GROUP,
        n_inputs, n_flattened);
  }
}

static void
read_filters (Block *block, const SrcirlsEspdlNode *node)
{
  const gint8 *weights = node->weights.values;

  block->stride = node->stride;
  block->filters = g_new (SrcirlsMbfFilter, block->n_planes);
  for (gsize plane = 0; plane < block->n_planes; plane++) {
    SrcirlsMbfFilter *filter = &block->filters[plane];

    filter->finish = read_finish (node, plane, 1);
    for (gsize tap = 0; tap < 9; tap++)
      for (gsize i = 0; i < GROUP; i++)
        filter->taps[tap / 3][tap % 3][i] =
            (gfloat) *weights++ * node->weights.step;
  }
}

static void
read_slopes (Block *block, const SrcirlsEspdlNode *node)
{
  const gint8 *slopes = node->weights.values;

  block->bends = TRUE;
  for (gsize plane = 0; plane < block->n_planes; plane++) {
    SrcirlsMbfFinish *finish = block->filters ? &block->filters[plane].finish
                                              : &block->mixes[plane].finish;

    for (gsize i = 0; i < GROUP; i++)
      finish->slopes[i] = (gfloat) *slopes++ * node->weights.step;
  }
}

static SrcirlsMbf *
read_network (const guint8 *file)
{
  g_autoptr (GArray) nodes = srcirls_espdl_read (file);
  SrcirlsMbf *self = g_new0 (SrcirlsMbf, 1);
  Block *block = NULL;
  gsize side = SRCIRLS_MBF_MAX_SIDE;

  for (guint i = 0; i < nodes->len; i++) {
    const SrcirlsEspdlNode *node = &g_array_index (nodes, SrcirlsEspdlNode, i);
    gboolean flattens = g_str_equal (node->kind, "Gemm");
    gboolean convolves = g_str_equal (node->kind, "Conv");

    if (convolves && node->weights.shape[3] == 1) {
      read_filters (block, node);
      side /= node->stride;
    } else if (convolves || flattens) {
      block = block ? block + 1 : self->blocks;
      block->side = flattens ? 1 : side;
      read_mixes (block, node, flattens ? side * side : 1);
    } else if (g_str_equal (node->kind, "PRelu")) {
      read_slopes (block, node);
    } else if (g_str_equal (node->kind, "Add")) {
      block->adds = TRUE;
    }
  }
  g_assert (block == self->blocks + N_BLOCKS - 1);
  srcirls_pool_init (&self->workspaces, g_aligned_free);
  return self;
}

static SrcirlsMbf *
load (const gchar *path)
{
  g_autofree gchar *file = NULL, *checksum = NULL;
  gsize size;

  if (!g_file_get_contents (path, &file, &size, NULL))
    return NULL;
  checksum =
      g_compute_checksum_for_data (G_CHECKSUM_SHA256, (guint8 *) file, size);
  return g_str_equal (checksum, SRCIRLS_MBF_SHA256)
      ? read_network ((guint8 *) file)
      : NULL;
}

const SrcirlsMbf *
srcirls_mbf_get (const gchar *path)
{
  static GMutex lock;
  static GData *loaded;
  g_autoptr (GMutexLocker) locker = g_mutex_locker_new (&lock);

  if (srcirls_vector_lanes () >= 8 && !g_datalist_get_data (&loaded, path))
    g_datalist_set_data (&loaded, path, load (path));
  return g_datalist_get_data (&loaded, path);
}

/* The first block's inputs are 3x3 pixels around every second one, in three
 * colours. They fill two planes but for the last five values. */
static void
gather_picture (const SrcirlsImage *input, gfloat scale, guint8 *planes)
{
  guint8 levels[256], padded[SIDE + 1][SIDE + 1];

  for (gsize i = 0; i < G_N_ELEMENTS (levels); i++)
    levels[i] =
        (guint8) MIN (ZERO + lrintf (((gfloat) i / 127.5F - 1) * scale), 255);
  memset (padded, ZERO, sizeof padded);
  for (gsize y = 0; y < SIDE; y++)
    for (gsize x = 0; x < SIDE; x++)
      padded[y + 1][x + 1] = levels[input->pixels[y * SIDE + x]];
  for (gsize y = 0; y < SIDE; y += 2)
    for (gsize x = 0; x < SIDE; x += 2, planes += GROUP)
#pragma GCC unroll 27
      for (gsize k = 0; k < 27; k++)
        planes[k / GROUP * MAX_PIXELS * GROUP + k % GROUP] =
            padded[y + k / 9][x + k / 3 % 3];
}

static gsize
count_outputs (const Block *block)
{
  return block->side * block->side / (block->stride * block->stride);
}

static const gfloat *
run_plane (const Block *block, gsize plane, SrcirlsMbfMixer *mixer,
    const guint8 *in, Workspace *space)
{
  gsize size = count_outputs (block) * GROUP;
  gfloat *mixed = space->mixed;

  mixer (&block->mixes[plane], in, block->side * block->side, mixed);
  if (block->filters) {
    srcirls_mbf_filter (&block->filters[plane], mixed, block->side,
        block->stride, space->filtered);
    return space->filtered;
  }
  if (block->adds)
    srcirls_kernels_available ()[0]->axpy (
        1, space->kept + plane * size, mixed, size);
  if (!block->bends)
    memcpy (space->kept + plane * size, mixed, size * sizeof *mixed);
  return mixed;
}

void
srcirls_mbf_run (const SrcirlsMbf *mbf, guint lanes, const SrcirlsImage *input,
    gfloat *output)
{
  SrcirlsPool *pool = (SrcirlsPool *) &mbf->workspaces;
  Workspace *space = srcirls_pool_take (pool);
  SrcirlsMbfMixer *mixer =
      lanes == 16 ? srcirls_mbf_mix_avx512 : srcirls_mbf_mix_avx2;

  if (!space)
    space = g_aligned_alloc0 (1, sizeof *space, _Alignof(Workspace));
  gather_picture (input, mbf->blocks[0].input_scale, space->bytes[0]);
  for (gsize i = 0; i < N_BLOCKS; i++) {
    const Block *block = &mbf->blocks[i];
    gsize n_pixels = count_outputs (block);

    for (gsize plane = 0; plane < block->n_planes; plane++) {
      const gfloat *values =
          run_plane (block, plane, mixer, space->bytes[i % 2], space);

      if (i + 1 < N_BLOCKS)
        srcirls_mbf_quantise (values, n_pixels, block[1].input_scale,
            space->bytes[(i + 1) % 2] + plane * n_pixels * GROUP);
      else
        memcpy (output + plane * GROUP, values, GROUP * sizeof *output);
    }
  }
  srcirls_pool_give (pool, space);
}

#else

const SrcirlsMbf *
srcirls_mbf_get (const gchar *path)
{
  return NULL;
}

void
srcirls_mbf_run (const SrcirlsMbf *mbf, guint lanes, const SrcirlsImage *input,
    gfloat *output)
{
  g_assert_not_reached ();
}

#endif
