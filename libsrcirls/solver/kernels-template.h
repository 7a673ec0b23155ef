/* The kernels, written once for vectors of any width. The file that includes
 * this defines KERNELS, the set's symbol; LANES, the floats in a vector; and
 * TARGET, the attribute that selects the instructions. */
#include "solver/kernels.h"

#include <math.h>

#ifdef __clang__
#pragma STDC FP_CONTRACT ON
#else
#pragma GCC optimize("fp-contract=fast", "no-math-errno")
#endif

#define UNROLL _Pragma ("GCC unroll 8")

/* Tiles of sums that fit in the registers. */
#define TILE_HEIGHT 4
#define TILE_WIDTH (LANES == 16 ? 4 : 2)
#define PANEL (LANES < 8 ? LANES : 8)

#define PREFETCH_ROWS 16

typedef gfloat Vector __attribute__ ((vector_size (4 * LANES), may_alias));
typedef gfloat LooseVector
    __attribute__ ((vector_size (4 * LANES), may_alias, aligned (4)));
typedef gint32 Mask __attribute__ ((vector_size (4 * LANES), may_alias));
typedef gfloat Quad __attribute__ ((vector_size (16)));

#define VECTOR_AT(pointer) (*(Vector *) (pointer))
#define LOOSE_AT(pointer) (*(LooseVector *) (pointer))

TARGET static inline gfloat
sum_lanes (Vector vector)
{
  union {
    Vector whole;
    Quad quads[LANES / 4];
  } parts = { vector };
  Quad sum = parts.quads[0];

  for (guint i = 1; i < LANES / 4; i++)
    sum += parts.quads[i];
  return (sum[0] + sum[2]) + (sum[1] + sum[3]);
}

TARGET static gfloat
dot (const gfloat *a, const gfloat *b, guint length)
{
  const LooseVector *left = (const LooseVector *) a;
  const LooseVector *right = (const LooseVector *) b;
  const gsize vectors = length / LANES;
  Vector sums[4] = { 0 };
  gfloat sum;
  gsize k = 0;

  for (; k + 4 <= vectors; k += 4)
    UNROLL for (gsize r = 0; r < 4; r++) sums[r] += left[k + r] * right[k + r];
  for (; k < vectors; k++)
    sums[0] += left[k] * right[k];
  sum = sum_lanes ((sums[0] + sums[1]) + (sums[2] + sums[3]));
  for (gsize i = vectors * LANES; i < length; i++)
    sum += a[i] * b[i];
  return sum;
}

TARGET static void
axpy (gfloat alpha, const gfloat *restrict x, gfloat *restrict y, guint length)
{
  for (gsize i = 0; i < length; i++)
    y[i] += alpha * x[i];
}

/* A tile that overhangs an edge repeats the last row or column. */
TARGET static void
products (const gfloat *const *left, guint n_left, const gfloat *const *right,
    guint n_right, guint length, gfloat *out, guint stride)
{
  const gsize whole = length / LANES * LANES;

  for (gsize top = 0; top < n_left; top += TILE_HEIGHT) {
    for (gsize side = 0; side < n_right; side += TILE_WIDTH) {
      Vector sums[TILE_HEIGHT][TILE_WIDTH] = { 0 };
      gsize rows[TILE_HEIGHT], columns[TILE_WIDTH];

      UNROLL for (guint i = 0; i < TILE_HEIGHT; i++) rows[i] =
          MIN (top + i, n_left - 1);
      UNROLL for (guint j = 0; j < TILE_WIDTH; j++) columns[j] =
          MIN (side + j, n_right - 1);
      for (gsize k = 0; k < whole; k += LANES)
        UNROLL for (guint i = 0; i < TILE_HEIGHT; i++)
            UNROLL for (guint j = 0; j < TILE_WIDTH; j++) sums[i][j] +=
            LOOSE_AT (left[rows[i]] + k) * LOOSE_AT (right[columns[j]] + k);
      UNROLL for (guint i = 0; i < TILE_HEIGHT; i++)
          UNROLL for (guint j = 0; j < TILE_WIDTH; j++)
              out[rows[i] * stride + columns[j]] = sum_lanes (sums[i][j]);
    }
  }
  for (gsize k = whole; k < length; k++)
    for (gsize i = 0; i < n_left; i++)
      for (gsize j = 0; j < n_right; j++)
        out[i * stride + j] += left[i][k] * right[j][k];
}

TARGET static void
subtract (const gfloat *const *rows, const gfloat *x, guint count, guint length,
    gfloat *restrict out)
{
  gsize i = 0;

  for (; i + PANEL <= count; i += PANEL) {
    for (gsize k = 0; k < length; k++) {
      gfloat rest = out[k];

      UNROLL for (gsize r = 0; r < PANEL; r++) rest -=
          x[i + r] * rows[i + r][k];
      out[k] = rest;
    }
  }
  for (; i < count; i++)
    axpy (-x[i], rows[i], out, length);
}

/* One vector's width of a panel of U's rows. What lies under the diagonal, or
 * right of b, is stored as 0. */
TARGET static inline __attribute__ ((always_inline)) void
factor_tile (const SrcirlsWeightedSystem *system, gsize top, gsize side,
    gboolean on_diagonal)
{
  static const gint32 lane_numbers[16] __attribute__ ((aligned (64))) = { 0, 1,
    2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15 };
  const Mask columns = *(const Mask *) lane_numbers + (gint32) side;
  const Mask inside = columns <= (gint32) system->size;
  const gsize stride = system->stride;
  gfloat *const factor = system->factor;
  Vector rest[PANEL];

  UNROLL for (gsize r = 0; r < PANEL; r++) rest[r] =
      VECTOR_AT (system->gram + (top + r) * stride + side);
  for (const gfloat *row = factor; row < factor + top * stride; row += stride)
    UNROLL for (gsize r = 0; r < PANEL; r++) rest[r] -=
        row[top + r] * VECTOR_AT (row + side);

  UNROLL for (gsize r = 0; r < PANEL; r++)
  {
    const gsize i = top + r;
    gfloat *row = factor + i * stride;
    Mask kept = inside;

    if (on_diagonal) {
      gfloat own;

      VECTOR_AT (row + side) = rest[r];
      /* Only rounding can make it negative, as it does among equal atoms. */
      own = MAX (row[i], 0);
      system->inverse_pivots[i] =
          i < system->size ? 1 / __builtin_sqrtf (own + system->weights[i]) : 0;
      kept &= columns > (gint32) i;
    }
    rest[r] = (Vector) ((Mask) (rest[r] * system->inverse_pivots[i]) & kept);
    VECTOR_AT (row + side) = rest[r];
    UNROLL for (gsize below = r + 1; below < PANEL; below++) rest[below] -=
        row[top + below] * rest[r];
  }
}

/* Factoring has turned b into inverse (U') b. With -1 in x against that column,
 * each row of U x sums to 0. */
TARGET static void
substitute_back (const SrcirlsWeightedSystem *system)
{
  const gsize size = system->size, stride = system->stride;
  gfloat *const x = system->x;

  memset (x, 0, srcirls_padded (size + 1) * sizeof (gfloat));
  for (gsize panel = (size + PANEL - 1) / PANEL; panel-- > 0;) {
    const gsize top = panel * PANEL;
    const gfloat *rows = system->factor + top * stride;
    Vector sums[PANEL] = { 0 };
    gfloat rest[PANEL];

    x[size] = -1;
    for (gsize side = top / LANES * LANES; side <= size; side += LANES)
      UNROLL for (gsize r = 0; r < PANEL; r++) sums[r] +=
          VECTOR_AT (rows + r * stride + side) * VECTOR_AT (x + side);
    UNROLL for (gsize r = 0; r < PANEL; r++) rest[r] = -sum_lanes (sums[r]);
    UNROLL for (gint r = PANEL - 1; r >= 0; r--)
    {
      const gfloat value = rest[r] * system->inverse_pivots[top + r];

      x[top + r] = value;
      UNROLL for (gint above = 0; above < r; above++) rest[above] -=
          rows[above * stride + top + r] * value;
    }
  }
}

TARGET static void
solve (const SrcirlsWeightedSystem *shared)
{
  /* A copy, which the compiler knows that no store changes. */
  const SrcirlsWeightedSystem system = *shared;

  for (gsize top = 0; top < system.size; top += PANEL) {
    gsize side = top / LANES * LANES;

    factor_tile (&system, top, side, TRUE);
    for (side += LANES; side <= system.size; side += LANES)
      factor_tile (&system, top, side, FALSE);
  }
  substitute_back (&system);
}

/* Magnitudes order as their bits do, and loops over integers vectorise. */
typedef union {
  gfloat value;
  gint32 bits;
} FloatBits;

TARGET static gfloat
greatest_magnitude (const gfloat *values, guint count)
{
  gint32 greatest = 0;

  for (gsize i = 0; i < count; i++) {
    const gint32 bits = (FloatBits){ values[i] }.bits & G_MAXINT32;

    greatest = MAX (greatest, bits);
  }
  return (FloatBits){ .bits = greatest }.value;
}

TARGET static guint
count_above (const gfloat *values, guint count, gfloat bound)
{
  guint above = 0;

  for (gsize i = 0; i < count; i++)
    above += __builtin_fabsf (values[i]) > bound;
  return above;
}

TARGET static gfloat
quantise (const gfloat *values, guint length, gint levels, gint16 *out)
{
  const gfloat greatest = greatest_magnitude (values, length);
  const gfloat scale = (gfloat) levels / greatest;

  if (!isfinite (scale) || !isfinite (greatest)) {
    memset (out, 0, length * sizeof *out);
    return 0;
  }
  for (gsize i = 0; i < length; i++)
    out[i] = (gint16) (gint32) (values[i] * scale +
        __builtin_copysignf (0.5F, values[i]));
  return greatest / (gfloat) levels;
}

TARGET static inline gsize
row_at (const guint32 *indices, gsize count, gsize place)
{
  place = MIN (place, count - 1);
  return indices != NULL ? indices[place] : place;
}

TARGET static void
scan (const gint8 *rows, const gfloat *steps, const guint32 *indices,
    guint count, guint length, const gint16 *vector, gfloat step, gfloat *out)
{
  const gsize stride = srcirls_padded_bytes (length);

  for (gsize top = 0; top < count; top += TILE_HEIGHT) {
    gint32 sums[TILE_HEIGHT] = { 0 };
    gsize chosen[TILE_HEIGHT];

    UNROLL for (gsize r = 0; r < TILE_HEIGHT; r++)
    {
      const gsize ahead = row_at (indices, count, top + r + PREFETCH_ROWS);

      chosen[r] = row_at (indices, count, top + r);
      for (gsize k = 0; k < stride; k += 64)
        __builtin_prefetch (rows + ahead * stride + k);
    }
    for (gsize k = 0; k < stride; k++)
      UNROLL for (gsize r = 0; r < TILE_HEIGHT; r++) sums[r] +=
          (gint16) rows[chosen[r] * stride + k] * vector[k];
    UNROLL for (gsize r = 0; r < TILE_HEIGHT; r++) out[chosen[r]] =
        (gfloat) sums[r] * steps[chosen[r]] * step;
  }
}

const SrcirlsKernels KERNELS = {
  .name = G_STRINGIFY (KERNELS),
  .dot = dot,
  .axpy = axpy,
  .products = products,
  .subtract = subtract,
  .solve = solve,
  .quantise = quantise,
  .scan = scan,
  .greatest_magnitude = greatest_magnitude,
  .count_above = count_above,
};
