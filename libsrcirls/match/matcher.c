#include "match/matcher.h"

#include "base/pool.h"
#include "solver/kernels.h"

#include <math.h>

#define NONE G_MAXUINT32

/* A group is the faces that share a label. */
struct _SrcirlsMatcher {
  const gfloat *features;
  const guint32 *labels;
  guint count, dim;
  guint32 *group_of;    /* by face */
  guint32 *faces;       /* ordered by group */
  guint32 *group_start; /* in faces, with one more for the end */
  guint groups;
  guint32 strangers; /* their group, or NONE */
  SrcirlsSolver *solver;
  const SrcirlsKernels *kernels;
  SrcirlsPool workspaces;
};

typedef struct {
  SrcirlsSolverWorkspace *solver;
  /* Chains a code's coefficients by group. Between probes, all are NONE. */
  guint32 *first;
  guint32 *next;
  gfloat *remainder;
} Workspace;

typedef struct {
  guint32 group;
  gfloat residual;
} Rank;

static void
free_workspace (gpointer data)
{
  Workspace *workspace = data;

  srcirls_solver_workspace_free (workspace->solver);
  g_free (workspace->first);
  g_free (workspace->next);
  g_free (workspace->remainder);
  g_free (workspace);
}

static Workspace *
take_workspace (SrcirlsMatcher *matcher)
{
  Workspace *workspace = srcirls_pool_take (&matcher->workspaces);

  if (workspace != NULL)
    return workspace;
  workspace = g_new (Workspace, 1);
  workspace->solver = srcirls_solver_workspace_new (matcher->solver);
  workspace->first = g_new (guint32, matcher->groups);
  workspace->next = g_new (guint32, matcher->count);
  workspace->remainder = g_new (gfloat, matcher->dim);
  for (guint group = 0; group < matcher->groups; group++)
    workspace->first[group] = NONE;
  return workspace;
}

static gint
compare_by_label (gconstpointer a, gconstpointer b, gpointer data)
{
  const guint32 *labels = data;
  const guint32 left = labels[*(const guint32 *) a];
  const guint32 right = labels[*(const guint32 *) b];

  return (left > right) - (left < right);
}

static void
group_faces (SrcirlsMatcher *matcher)
{
  g_autoptr (GArray) order =
      g_array_sized_new (FALSE, FALSE, sizeof (guint32), matcher->count);
  const guint32 *labels = matcher->labels;

  for (guint32 face = 0; face < matcher->count; face++)
    g_array_append_val (order, face);
  g_array_sort_with_data (order, compare_by_label, (gpointer) labels);
  matcher->faces = g_array_steal (order, NULL);
  matcher->group_of = g_new (guint32, matcher->count);
  matcher->group_start = g_new (guint32, matcher->count + 1);
  matcher->strangers = NONE;
  for (guint i = 0; i < matcher->count; i++) {
    const guint32 face = matcher->faces[i];

    if (i == 0 || labels[face] != labels[matcher->faces[i - 1]])
      matcher->group_start[matcher->groups++] = i;
    matcher->group_of[face] = matcher->groups - 1;
    if (labels[face] == SRCIRLS_LABEL_STRANGER)
      matcher->strangers = matcher->groups - 1;
  }
  matcher->group_start[matcher->groups] = matcher->count;
}

SrcirlsMatcher *
srcirls_matcher_new (const gfloat *features, const guint32 *labels, guint count,
    guint dim, const SrcirlsSolverParams *params, GError **error)
{
  SrcirlsSolver *solver =
      srcirls_solver_new (features, count, dim, params, error);
  SrcirlsMatcher *matcher;

  if (solver == NULL)
    return NULL;
  matcher = g_new0 (SrcirlsMatcher, 1);
  matcher->features = features;
  matcher->labels = labels;
  matcher->count = count;
  matcher->dim = dim;
  matcher->solver = solver;
  matcher->kernels = srcirls_kernels_available ()[0];
  group_faces (matcher);
  srcirls_pool_init (&matcher->workspaces, free_workspace);
  return matcher;
}

void
srcirls_matcher_free (SrcirlsMatcher *matcher)
{
  srcirls_pool_clear (&matcher->workspaces);
  srcirls_solver_free (matcher->solver);
  g_free (matcher->group_of);
  g_free (matcher->faces);
  g_free (matcher->group_start);
  g_free (matcher);
}

static const gfloat *
feature_of (const SrcirlsMatcher *matcher, guint32 face)
{
  return matcher->features + (gsize) face * matcher->dim;
}

/* A face is never the negative of a person: coefficients that sum to less than
 * nothing explain none of it, however well they fit. */
static gfloat
residual_of_chain (const SrcirlsMatcher *matcher, Workspace *workspace,
    const gfloat *probe, const SrcirlsCode *code, guint32 link)
{
  gfloat *remainder = workspace->remainder;
  gfloat sum = 0;

  for (guint32 i = link; i != NONE; i = workspace->next[i])
    sum += code->coefficients[i].value;
  if (sum <= 0)
    return 1;
  memcpy (remainder, probe, matcher->dim * sizeof (gfloat));
  for (; link != NONE; link = workspace->next[link])
    matcher->kernels->axpy (-code->coefficients[link].value,
        feature_of (matcher, code->coefficients[link].index), remainder,
        matcher->dim);
  return sqrtf (matcher->kernels->dot (remainder, remainder, matcher->dim));
}

static void
keep_lesser (Rank *kept, Rank offered)
{
  if (offered.residual < kept->residual)
    *kept = offered;
}

static void
rank_by_residual (const SrcirlsMatcher *matcher, Workspace *workspace,
    const gfloat *probe, const SrcirlsCode *code, Rank *best, Rank *rival)
{
  for (guint i = 0; i < code->count; i++) {
    const guint32 group = matcher->group_of[code->coefficients[i].index];

    workspace->next[i] = workspace->first[group];
    workspace->first[group] = i;
  }
  for (guint i = 0; i < code->count; i++) {
    Rank rank = { .group = matcher->group_of[code->coefficients[i].index] };

    if (workspace->first[rank.group] == NONE)
      continue;
    rank.residual = residual_of_chain (
        matcher, workspace, probe, code, workspace->first[rank.group]);
    workspace->first[rank.group] = NONE;
    if (rank.group != matcher->strangers && rank.residual < best->residual) {
      keep_lesser (rival, *best);
      *best = rank;
    } else {
      keep_lesser (rival, rank);
    }
  }
}

/* The group of the nearest face outside @excluded, or NONE. */
static guint32
nearest_group (
    const SrcirlsMatcher *matcher, const SrcirlsCode *code, guint32 excluded)
{
  gfloat greatest = -INFINITY;
  guint32 nearest = NONE;

  for (guint face = 0; face < matcher->count; face++) {
    if (code->correlations[face] > greatest &&
        matcher->group_of[face] != excluded) {
      greatest = code->correlations[face];
      nearest = matcher->group_of[face];
    }
  }
  return nearest;
}

static SrcirlsCandidate
describe (const SrcirlsMatcher *matcher, const gfloat *probe,
    const SrcirlsCode *code, Rank rank)
{
  /* The correlations may be rough: all near the top are taken again. */
  const gfloat roughness = 0.01f;
  SrcirlsCandidate candidate = { SRCIRLS_LABEL_STRANGER, 1, 0 };
  const guint32 *begin, *end;
  gfloat top = -1;

  if (rank.group == NONE)
    return candidate;
  begin = matcher->faces + matcher->group_start[rank.group];
  end = matcher->faces + matcher->group_start[rank.group + 1];
  candidate = (SrcirlsCandidate){ matcher->labels[*begin], rank.residual, -1 };
  for (const guint32 *face = begin; face < end; face++)
    top = MAX (top, code->correlations[*face]);
  for (const guint32 *face = begin; face < end; face++)
    if (code->correlations[*face] >= top - roughness)
      candidate.similarity = fmaxf (candidate.similarity,
          matcher->kernels->dot (
              feature_of (matcher, *face), probe, matcher->dim));
  return candidate;
}

static SrcirlsMatch
classify (const SrcirlsMatcher *matcher, Workspace *workspace,
    const gfloat *probe, const SrcirlsCode *code)
{
  Rank best = { NONE, 1 }, rival = { NONE, 1 };

  rank_by_residual (matcher, workspace, probe, code, &best, &rival);
  if (best.group == NONE)
    best.group = nearest_group (matcher, code, matcher->strangers);
  if (rival.group == NONE)
    rival.group = nearest_group (matcher, code, best.group);
  return (SrcirlsMatch){ describe (matcher, probe, code, best),
    describe (matcher, probe, code, rival) };
}

gboolean
srcirls_matcher_match (SrcirlsMatcher *matcher, const gfloat *probes,
    guint count, SrcirlsMatch *matches, GError **error)
{
  Workspace *workspace = take_workspace (matcher);
  guint done;

  for (done = 0; done < count; done++) {
    const gfloat *probe = probes + (gsize) done * matcher->dim;
    const SrcirlsCode *code =
        srcirls_solver_solve (workspace->solver, probe, error);

    if (code == NULL)
      break;
    matches[done] = classify (matcher, workspace, probe, code);
  }
  srcirls_pool_give (&matcher->workspaces, workspace);
  return done == count;
}

static void
collect_parts (const SrcirlsMatcher *matcher, const SrcirlsCode *code,
    guint32 label, GArray *parts)
{
  SrcirlsCoefficient nearest = { .index = NONE, .value = 1 };

  for (guint i = 0; i < code->count; i++)
    if (code->coefficients[i].value > 0 &&
        matcher->labels[code->coefficients[i].index] == label)
      g_array_append_val (parts, code->coefficients[i]);
  for (guint face = 0; parts->len == 0 && face < matcher->count; face++)
    if (matcher->labels[face] == label &&
        (nearest.index == NONE ||
            code->correlations[face] > code->correlations[nearest.index]))
      nearest.index = face;
  if (nearest.index != NONE)
    g_array_append_val (parts, nearest);
}

gboolean
srcirls_matcher_reconstruct (SrcirlsMatcher *matcher, const gfloat *probe,
    SrcirlsMatch *match, GArray *parts, GError **error)
{
  Workspace *workspace = take_workspace (matcher);
  const SrcirlsCode *code =
      srcirls_solver_solve (workspace->solver, probe, error);

  g_array_set_size (parts, 0);
  if (code != NULL) {
    *match = classify (matcher, workspace, probe, code);
    collect_parts (matcher, code, match->best.label, parts);
  }
  srcirls_pool_give (&matcher->workspaces, workspace);
  return code != NULL;
}

static gint
compare_by_magnitude (gconstpointer a, gconstpointer b)
{
  const gfloat left = fabsf (((const SrcirlsCoefficient *) a)->value);
  const gfloat right = fabsf (((const SrcirlsCoefficient *) b)->value);

  return (left < right) - (left > right);
}

GArray *
srcirls_matcher_explain (
    SrcirlsMatcher *matcher, const gfloat *probe, GError **error)
{
  Workspace *workspace = take_workspace (matcher);
  const SrcirlsCode *code =
      srcirls_solver_solve (workspace->solver, probe, error);
  GArray *coefficients = NULL;

  if (code != NULL) {
    coefficients = g_array_new (FALSE, FALSE, sizeof (SrcirlsCoefficient));
    g_array_append_vals (coefficients, code->coefficients, code->count);
    g_array_sort (coefficients, compare_by_magnitude);
  }
  srcirls_pool_give (&matcher->workspaces, workspace);
  return coefficients;
}
