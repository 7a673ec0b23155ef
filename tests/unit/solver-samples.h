/* Seeded vectors, and plain arithmetic to judge the solvers by. */
#pragma once

#include <glib.h>
#include <math.h>

static inline gdouble
plain_dot (const gfloat *a, const gfloat *b, guint length)
{
  gdouble sum = 0;

  for (guint i = 0; i < length; i++)
    sum += (gdouble) a[i] * b[i];
  return sum;
}

static inline void
plain_axpy (gdouble alpha, const gfloat *x, gfloat *y, guint length)
{
  for (guint i = 0; i < length; i++)
    y[i] += (gfloat) (alpha * x[i]);
}

/* Returns the length that it had. */
static inline gdouble
make_unit (gfloat *vector, guint length)
{
  const gdouble norm = sqrt (plain_dot (vector, vector, length));

  for (guint i = 0; i < length && norm > 0; i++)
    vector[i] /= (gfloat) norm;
  return norm;
}

/* A unit vector: @centre, which may be NULL, plus noise of length @spread. */
static inline void
draw_near (
    GRand *rand, const gfloat *centre, gdouble spread, gfloat *out, guint dim)
{
  for (guint i = 0; i < dim; i++)
    out[i] = (gfloat) (g_rand_double (rand) + g_rand_double (rand) - 1);
  make_unit (out, dim);
  for (guint i = 0; i < dim && centre != NULL; i++)
    out[i] = centre[i] + (gfloat) spread * out[i];
  make_unit (out, dim);
}

/* Unit rows in runs of @run, each near the first of its run. */
static inline gfloat *
draw_rows (GRand *rand, guint count, guint dim, guint run, gdouble spread)
{
  gfloat *rows = g_new (gfloat, (gsize) count * dim + 1);

  for (gsize j = 0; j < count; j++)
    draw_near (rand, j % run == 0 ? NULL : rows + (j - j % run) * dim, spread,
        rows + j * dim, dim);
  return rows;
}
