#include "solver/solver.h"
#include "base/error.h"
#include "base/limits.h"
#include "solver-samples.h"

typedef struct {
  const gfloat *atoms;
  guint count, dim;
  const gfloat *y;
} Case;

/* Returns all of x, or NULL. */
static gfloat *
try_solve (Case problem, SrcirlsSolverParams params, GError **error)
{
  g_autoptr (SrcirlsSolver) solver = srcirls_solver_new (
      problem.atoms, problem.count, problem.dim, &params, error);
  g_autoptr (SrcirlsSolverWorkspace) workspace =
      srcirls_solver_workspace_new (solver);
  const SrcirlsCode *code = srcirls_solver_solve (workspace, problem.y, error);
  gfloat *x;

  if (code == NULL)
    return NULL;
  x = g_new0 (gfloat, problem.count + 1);
  for (guint i = 0; i < code->count; i++) {
    g_assert_cmpuint (code->coefficients[i].index, <, problem.count);
    g_assert_cmpfloat (x[code->coefficients[i].index], ==, 0);
    g_assert_true (isfinite (code->coefficients[i].value));
    x[code->coefficients[i].index] = code->coefficients[i].value;
  }
  return x;
}

static gfloat *
solve (Case problem, SrcirlsSolverParams params)
{
  g_autoptr (GError) error = NULL;
  gfloat *x = try_solve (problem, params, &error);

  g_assert_no_error (error);
  return x;
}

static gfloat *
residual_of (Case problem, const gfloat *x)
{
  gfloat *rest = g_memdup2 (problem.y, problem.dim * sizeof (gfloat));

  for (gsize j = 0; j < problem.count; j++)
    if (x[j] != 0)
      plain_axpy (-x[j], problem.atoms + j * problem.dim, rest, problem.dim);
  return rest;
}

static gdouble
distance (const gfloat *a, const gfloat *b, guint length)
{
  return sqrt (fabs (plain_dot (a, a, length) - 2 * plain_dot (a, b, length) +
      plain_dot (b, b, length)));
}

/* By the lasso's optimality conditions, which need no second solver. */
static void
assert_optimal (Case problem, const gfloat *x, gdouble lambda, gdouble slack)
{
  g_autofree gfloat *rest = residual_of (problem, x);

  for (gsize j = 0; j < problem.count; j++) {
    const gdouble correlation =
        plain_dot (problem.atoms + j * problem.dim, rest, problem.dim);

    g_assert_cmpfloat (fabs (correlation), <, lambda + slack);
    if (fabsf (x[j]) > slack)
      g_assert_cmpfloat_with_epsilon (
          correlation, copysign (lambda, x[j]), slack);
  }
}

/* Makes @y from @sparsity atoms, and returns their coefficients. */
static gfloat *
plant (GRand *rand, Case problem, guint sparsity, gfloat *y)
{
  gfloat *x = g_new0 (gfloat, problem.count);
  gdouble norm;

  memset (y, 0, problem.dim * sizeof *y);
  for (gsize i = 0; i < sparsity; i++) {
    const gsize j = i * problem.count / sparsity;

    x[j] = (gfloat) g_rand_double_range (rand, -1, 1);
    x[j] *= x[j] * x[j];
    plain_axpy (x[j], problem.atoms + j * problem.dim, y, problem.dim);
  }
  norm = make_unit (y, problem.dim);
  for (guint j = 0; j < problem.count; j++)
    x[j] /= (gfloat) norm;
  return x;
}

static SrcirlsSolverParams
params_for (SrcirlsSolverKind kind, gfloat lambda, gfloat epsilon)
{
  return kind == SRCIRLS_SOLVER_L1_BARRIER
      ? (SrcirlsSolverParams){ .kind = kind, .epsilon = epsilon }
      : (SrcirlsSolverParams){ .kind = kind, .lambda = lambda };
}

static void
test_planted (void)
{
  static const guint counts[] = { 23, 67, 68, 301 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (1);
  gfloat y[67];

  for (guint i = 0; i < G_N_ELEMENTS (counts); i++) {
    g_autofree gfloat *atoms = draw_rows (rand, counts[i], 67, 1, 0);
    const Case problem = { atoms, counts[i], 67, y };
    g_autofree gfloat *planted = plant (rand, problem, 6, y);

    for (guint kind = 0; kind < SRCIRLS_SOLVER_NEAREST; kind++) {
      g_autofree gfloat *x = solve (problem, params_for (kind, 1e-3F, 2e-3F));

      g_test_message (
          "%s, %u atoms", srcirls_solver_kinds[kind].value_nick, counts[i]);
      g_assert_cmpfloat (distance (x, planted, counts[i]), <, 0.01);
    }
  }
}

static void
test_convex_solvers_agree (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (2);
  gfloat y[48];

  for (guint trial = 0; trial < 8; trial++) {
    const guint count = trial % 2 ? 30 : 250;
    const gfloat lambda = trial % 4 < 2 ? 0.1F : 0.02F;
    g_autofree gfloat *atoms = draw_rows (rand, count, 48, 5, 1);
    const Case problem = { atoms, count, 48, y };
    g_autofree gfloat *reference = NULL, *rest = NULL;

    draw_near (rand, atoms, 0.7, y, 48);
    reference = solve (problem, params_for (SRCIRLS_SOLVER_GPSR, lambda, 0));
    assert_optimal (problem, reference, lambda, lambda / 100);
    rest = residual_of (problem, reference);
    for (guint kind = 0; kind < SRCIRLS_SOLVER_NEAREST; kind++) {
      g_autofree gfloat *x = solve (problem,
          params_for (
              kind, lambda, (gfloat) sqrt (plain_dot (rest, rest, 48))));

      g_test_message (
          "%s, trial %u", srcirls_solver_kinds[kind].value_nick, trial);
      g_assert_cmpfloat (distance (x, reference, count), <, 0.025);
    }
  }
}

static void
test_bound_out_of_reach (void)
{
  const gfloat atoms[] = { 1, 0, 0, 0, 1, 0 }, y[] = { 0.6F, 0, 0.8F };
  g_autoptr (GError) error = NULL;

  g_assert_null (try_solve ((Case){ atoms, 2, 3, y },
      params_for (SRCIRLS_SOLVER_L1_BARRIER, 0, 0), &error));
  g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID);
  g_assert_true (g_pattern_match_simple ("*= 0.05*than 0.8", error->message));
}

/* Past the sparsity at which l1 gives out. */
static void
test_tau_recovers_more (void)
{
  const SrcirlsSolverKind kind = SRCIRLS_SOLVER_IRLS_DENSE;
  const guint trials = 12;
  g_autoptr (GRand) rand = g_rand_new_with_seed (3);
  guint recovered[2] = { 0 };
  gfloat y[50];

  for (guint trial = 0; trial < trials; trial++) {
    g_autofree gfloat *atoms = draw_rows (rand, 200, 50, 1, 0);
    const Case problem = { atoms, 200, 50, y };
    g_autofree gfloat *planted = plant (rand, problem, 22, y);

    for (guint i = 0; i < 2; i++) {
      g_autofree gfloat *x = solve (problem,
          (SrcirlsSolverParams){ kind, 2e-5F, .tau = i == 0 ? 1 : 0.5F });

      recovered[i] += distance (x, planted, 200) < 0.01;
    }
  }
  g_test_message ("l1 %u, l_tau %u", recovered[0], recovered[1]);
  g_assert_cmpuint (recovered[1], >=, recovered[0] + trials / 2);
}

static void
test_tau_on_working_set (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (6);
  g_autofree gfloat *atoms = draw_rows (rand, 300, 64, 5, 1);
  g_autofree gfloat *l1 = NULL, *x = NULL, *rest = NULL;
  gfloat y[64];
  const Case problem = { atoms, 300, 64, y };
  guint before = 0, after = 0;

  draw_near (rand, atoms, 0.7, y, 64);
  l1 = solve (problem, (SrcirlsSolverParams){ .lambda = 0.01F });
  x = solve (problem, (SrcirlsSolverParams){ .lambda = 0.01F, .tau = 0.5F });
  rest = residual_of (problem, x);
  for (gsize j = 0; j < 300; j++) {
    before += l1[j] != 0;
    after += x[j] != 0;
    if (fabsf (x[j]) > 0.01F)
      g_assert_cmpfloat_with_epsilon (plain_dot (atoms + j * 64, rest, 64),
          copysign (0.01 / sqrtf (fabsf (x[j])), x[j]), 1e-3);
  }
  g_assert_cmpuint (after, >, 0);
  g_assert_cmpuint (after, <, before / 2);
}

/* Galleries of every shape, with copies, near copies and blank atoms. */
static void
test_working_set_is_optimal (void)
{
  static const gdouble spreads[] = { 0, 1e-3, 0.05, 0.3, 1 };
  g_autoptr (GRand) rand = g_rand_new_with_seed (4);

  for (guint trial = 0; trial < (g_test_thorough () ? 20000 : 400); trial++) {
    const guint dim = g_rand_int_range (rand, 16, 270);
    const guint count = (guint) exp (g_rand_double_range (rand, 0, 9));
    const gdouble spread = spreads[trial % G_N_ELEMENTS (spreads)];
    const guint run = g_rand_int_range (rand, 1, spread < 0.01 ? 5 : 50);
    g_autofree gfloat *atoms = draw_rows (rand, count, dim, run, spread);
    g_autofree gfloat *y = g_new (gfloat, dim), *x = NULL;
    const Case problem = { atoms, count, dim, y };

    draw_near (rand, atoms, trial % 7 * 0.5, y, dim);
    if (trial % 3 == 0)
      memset (atoms + (gsize) (count / 2) * dim, 0, dim * sizeof *atoms);
    x = solve (problem, params_for (SRCIRLS_SOLVER_IRLS, 0.1F, 0));
    assert_optimal (problem, x, 0.1, 0.004);
  }
}

static void
test_largest_gallery (void)
{
  g_autoptr (GRand) rand = g_rand_new_with_seed (5);
  g_autofree gfloat *atoms =
      draw_rows (rand, SRCIRLS_MAX_GALLERY_FACES, 32, 5, 0.5);
  gfloat y[32];
  const Case problem = { atoms, SRCIRLS_MAX_GALLERY_FACES, 32, y };
  g_autofree gfloat *x = NULL;

  draw_near (rand, NULL, 0, y, 32);
  x = solve (problem, params_for (SRCIRLS_SOLVER_IRLS, 0.1F, 0));
  assert_optimal (problem, x, 0.1, 0.004);
}

static void
test_degenerate (void)
{
  const gfloat atoms[] = { 0.6F, 0.8F, 0, 0 }, zero[] = { 0, 0 };
  const gfloat spoilt[] = { NAN, 1 };

  for (guint kind = 0; kind < SRCIRLS_SOLVER_KINDS; kind++) {
    const SrcirlsSolverParams params = params_for (kind, 0.1F, 0.1F);
    g_autofree gfloat *none = solve ((Case){ NULL, 0, 2, atoms }, params);
    g_autofree gfloat *blank = solve ((Case){ atoms, 2, 2, zero }, params);
    g_autoptr (GError) error = NULL;

    g_assert_nonnull (none);
    g_assert_true (blank[0] == 0 && blank[1] == 0);
    for (guint count = 1; count <= 2; count++) {
      g_autofree gfloat *x = solve ((Case){ atoms, count, 2, atoms }, params);

      g_assert_cmpfloat_with_epsilon (
          x[0], kind == SRCIRLS_SOLVER_NEAREST ? 1 : 0.9, 0.002);
      g_assert_cmpfloat (x[1], ==, 0);
    }
    g_assert_null (try_solve ((Case){ atoms, 2, 2, spoilt }, params, &error));
    g_assert_error (error, SRCIRLS_ERROR, SRCIRLS_ERROR_INVALID);
  }
}

static void
test_bad_params (void)
{
  static const struct {
    SrcirlsSolverParams params;
    const gchar *start;
  } cases[] = {
    { { .kind = SRCIRLS_SOLVER_KINDS }, "there is no solver" },
    { { .lambda = -1 }, "lambda must" },
    { { .lambda = 1 }, "lambda must" },
    { { .lambda = NAN }, "lambda must" },
    { { .tau = 1.5F }, "tau must" },
    { { .epsilon = INFINITY }, "epsilon must" },
    { { .epsilon = 0.1F }, "epsilon is for" },
    { { .kind = SRCIRLS_SOLVER_GPSR, .tau = 0.5F }, "tau is for" },
  };

  for (guint i = 0; i < G_N_ELEMENTS (cases); i++) {
    g_autoptr (GError) error = NULL;

    g_assert_null (srcirls_solver_new (NULL, 0, 8, &cases[i].params, &error));
    g_assert_true (g_str_has_prefix (error->message, cases[i].start));
  }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/solver/planted", test_planted);
  g_test_add_func ("/solver/convex-solvers-agree", test_convex_solvers_agree);
  g_test_add_func ("/solver/bound-out-of-reach", test_bound_out_of_reach);
  g_test_add_func ("/solver/tau-recovers-more", test_tau_recovers_more);
  g_test_add_func ("/solver/tau-on-working-set", test_tau_on_working_set);
  g_test_add_func ("/solver/working-set-optimal", test_working_set_is_optimal);
  g_test_add_func ("/solver/largest-gallery", test_largest_gallery);
  g_test_add_func ("/solver/degenerate", test_degenerate);
  g_test_add_func ("/solver/bad-params", test_bad_params);
  return g_test_run ();
}
