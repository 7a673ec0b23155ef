#include "gallery-tools/common/tagged.h"

#include <string.h>

#include "gallery-tools/common/console.h"
#include "gallery-tools/common/parallel.h"
#include "gallery-tools/photo/metadata.h"
#include "model/likeness.h"

/* Of one person's tags, so many are looked at, and so many enrolled. This
 * bounds the time and the memory, however large the library. */
#define MAX_TRIED 150
#define MAX_ENROLLED 36

/* A sibling who is tagged by mistake is tagged so more than once, and those
 * faces would vouch for each other. So among enough faces, each must be like a
 * share of the others, at a chance that two people hardly ever reach. */
#define MIN_FACES_TO_VOTE 7
#define MIN_SHARE_ALIKE 0.2
#define ALIKE_CHANCE 0.001

#define YEAR "(?<![0-9])(19|20)[0-9]{2}(?![0-9])"

typedef struct {
  const GArray *inputs;
  GPtrArray *faces; /* for each input, SrcirlsFaceTag; NULL if it has none */
  gboolean any_faces;
  GArray *result;
  guint n_left_out;
  const gchar *example; /* of those */
} Library;

static void
free_faces (gpointer faces)
{
  if (faces)
    g_array_unref (faces);
}

static const SrcirlsInput *
input_at (const GArray *inputs, guint index)
{
  return &g_array_index (inputs, SrcirlsInput, index);
}

static gboolean
read_faces (gpointer data, guint index, GError **unused)
{
  Library *self = data;
  const gchar *path = input_at (self->inputs, index)->path;
  g_autoptr (GError) error = NULL;
  g_autoptr (GArray) faces = srcirls_is_photo_file (path)
      ? srcirls_photo_read_faces (path, &error)
      : NULL;

  if (error)
    srcirls_warn ("%s, so its tags are not read", error->message);
  if (faces && faces->len > 0)
    self->faces->pdata[index] = g_steal_pointer (&faces);
  srcirls_progress_advance (1);
  return TRUE;
}

static Library
open_library (const GArray *inputs)
{
  Library self = { .inputs = inputs,
    .faces = g_ptr_array_new_with_free_func (free_faces),
    .result = srcirls_inputs_new () };

  g_ptr_array_set_size (self.faces, (gint) inputs->len);
  srcirls_progress_begin ("Reading tags", inputs->len);
  srcirls_parallel_for (inputs->len, read_faces, NULL, &self, NULL);
  srcirls_progress_end ();
  for (guint i = 0; i < inputs->len; i++)
    self.any_faces |= self.faces->pdata[i] != NULL;
  return self;
}

/* Whether the input at @index has a tag or a guess of @name. */
static gboolean
shows (const Library *self, guint index, const gchar *name)
{
  const GArray *faces = self->faces->pdata[index];

  for (guint i = 0; faces && i < faces->len; i++) {
    if (g_strcmp0 (g_array_index (faces, SrcirlsFaceTag, i).name, name) == 0)
      return TRUE;
  }
  return FALSE;
}

/* Takes the regions that a user has named in the input at @index, or those of
 * @only. If they have named none, it is taken @as_a_whole or left out. */
static void
take (Library *self, guint index, const gchar *only, gboolean as_a_whole)
{
  const SrcirlsInput *input = input_at (self->inputs, index);
  const GArray *faces = self->faces->pdata[index];
  guint before = self->result->len;

  for (guint i = 0; faces && i < faces->len; i++) {
    const SrcirlsFaceTag *tag = &g_array_index (faces, SrcirlsFaceTag, i);

    if (!tag->is_guess && (!only || g_str_equal (tag->name, only)))
      g_array_append_vals (self->result,
          &(SrcirlsInput){ .path = g_strdup (input->path),
              .name = g_strdup (tag->name),
              .region = tag->box },
          1);
  }
  if (self->result->len > before ||
      (input->in_folder && srcirls_is_named_as_xmp (input->path)))
    return;
  if (as_a_whole)
    g_array_append_vals (self->result,
        &(SrcirlsInput){ .path = g_strdup (input->path),
            .name = g_strdup (input->name),
            .nameless = input->nameless ? g_error_copy (input->nameless) : NULL,
            .in_folder = input->in_folder },
        1);
  else if (self->n_left_out++ == 0)
    self->example = input->path;
}

/* Keeps MAX_TRIED of each person's regions, spread evenly over the paths. In
 * most libraries those run through the years. */
static guint
thin_out (GArray *inputs)
{
  SrcirlsInput *all = (gpointer) inputs->data;
  guint n_kept = 0, count = inputs->len;

  for (guint first = 0, end; first < count; first = end) {
    guint64 n_regions = 0, seen = 0;

    for (end = first;
         end < count && g_strcmp0 (all[end].name, all[first].name) == 0; end++)
      n_regions += srcirls_input_is_region (&all[end]);
    for (guint i = first; i < end; i++) {
      SrcirlsInput input = all[i];

      if (srcirls_input_is_region (&input) &&
          ++seen * MAX_TRIED % n_regions >= MAX_TRIED)
        continue;
      all[i] = all[n_kept];
      all[n_kept++] = input;
    }
  }
  g_array_set_size (inputs, n_kept);
  return count - n_kept;
}

static GArray *
close_library (Library *self)
{
  srcirls_inputs_sort (self->result);

  guint n_untried = thin_out (self->result);
  if (self->n_left_out > 0)
    srcirls_note ("Left out %u %s in folders of tagged photos, such as %s.",
        SRCIRLS_COUNT (self->n_left_out, "file with no tag to enrol",
            "files with no tag to enrol"),
        self->example);
  if (n_untried > 0)
    srcirls_note ("Left out %u %s of people who have more than %d.",
        SRCIRLS_COUNT (n_untried, "tag", "tags"), MAX_TRIED);
  g_ptr_array_unref (self->faces);
  return self->result;
}

/* The folder under the top one that holds @path, or "" for a loose file. */
static gchar *
subfolder_of (const gchar *path, gsize top_length)
{
  const gchar *start = path + top_length + strspn (path + top_length, "/");
  const gchar *slash = strchr (start, '/');

  return g_strndup (start, slash ? slash - start : 0);
}

GArray *
srcirls_tagged_people (const GArray *inputs, const gchar *folder)
{
  Library self = open_library (inputs);
  g_autoptr (GHashTable) tagged =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GHashTable) of_a_person =
      g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GRegex) year = g_regex_new (YEAR, G_REGEX_RAW, 0, NULL);

  for (guint i = 0; i < inputs->len; i++) {
    const SrcirlsInput *input = input_at (inputs, i);

    if (self.faces->pdata[i])
      g_hash_table_add (tagged, subfolder_of (input->path, strlen (folder)));
    if (shows (&self, i, input->name))
      g_hash_table_add (
          of_a_person, subfolder_of (input->path, strlen (folder)));
  }
  for (guint i = 0; i < inputs->len; i++) {
    g_autofree gchar *subfolder =
        subfolder_of (input_at (inputs, i)->path, strlen (folder));
    gboolean is_album = g_hash_table_contains (tagged, subfolder) ||
        (self.any_faces && g_regex_match (year, subfolder, 0, NULL));

    take (&self, i, NULL,
        !is_album || g_hash_table_contains (of_a_person, subfolder));
  }
  return close_library (&self);
}

static gboolean
lies_in (const SrcirlsInput *input, const gchar *folder)
{
  gsize length = strlen (folder);

  return input->in_folder && length > 0 &&
      g_str_has_prefix (input->path, folder) &&
      (folder[length - 1] == '/' || input->path[length] == '/');
}

GArray *
srcirls_tagged_person (
    const GArray *inputs, const gchar *const *paths, const gchar *name)
{
  Library self = open_library (inputs);
  g_autofree gboolean *in_album = g_new0 (gboolean, inputs->len);

  for (; name && *paths; paths++) {
    g_autofree gchar *base = g_path_get_basename (*paths);
    gboolean is_album = FALSE;

    if (!g_file_test (*paths, G_FILE_TEST_IS_DIR) || g_str_equal (base, name))
      continue;
    for (guint i = 0; i < inputs->len; i++)
      is_album |=
          lies_in (input_at (inputs, i), *paths) && shows (&self, i, name);
    for (guint i = 0; is_album && i < inputs->len; i++)
      in_album[i] |= lies_in (input_at (inputs, i), *paths);
  }
  for (guint i = 0; i < inputs->len; i++)
    take (&self, i, name, name && !in_album[i]);
  return close_library (&self);
}

typedef struct {
  SrcirlsSubmission *source;
  SrcirlsLikeness likeness;
  gboolean is_wanted; /* a duplicate only votes */
  guint n_alike;
  gdouble distance; /* the chance against the likest face chosen so far */
} Candidate;

static void
count_votes (Candidate *all, guint count)
{
  for (guint i = 0; i < count; i++) {
    for (guint j = 0; j < i; j++) {
      gboolean alike = srcirls_likeness_chance (
                           &all[i].likeness, &all[j].likeness) <= ALIKE_CHANCE;

      all[i].n_alike += alike;
      all[j].n_alike += alike;
    }
  }
}

/* The face that is least like any chosen so far; at first, the most typical. */
static Candidate *
find_farthest (Candidate *all, guint count)
{
  Candidate *best = NULL;

  for (Candidate *next = all; next < all + count; next++) {
    if (next->is_wanted &&
        (!best || next->distance > best->distance ||
            (next->distance == best->distance &&
                next->n_alike > best->n_alike)))
      best = next;
  }
  return best;
}

void
srcirls_tagged_narrow (const SrcirlsInput *inputs, SrcirlsSubmission *sources,
    guint count, const SrcirlsSelectionRules *rules)
{
  g_autoptr (GArray) candidates = g_array_new (FALSE, TRUE, sizeof (Candidate));

  for (guint i = 0; rules->model && i < count; i++) {
    gboolean is_used = sources[i].outcome == SRCIRLS_OUTCOME_USED;

    if (srcirls_input_is_region (&inputs[i]) &&
        (is_used || sources[i].outcome == SRCIRLS_OUTCOME_DUPLICATE))
      g_array_append_vals (candidates,
          &(Candidate){ .source = &sources[i],
              .likeness = srcirls_likeness_of (rules->model,
                  srcirls_sighting_best (sources[i].chosen)->feature),
              .is_wanted = is_used,
              .distance = 1 },
          1);
  }

  Candidate *all = (gpointer) candidates->data, *chosen;
  guint n = candidates->len;
  gboolean vote = n >= MIN_FACES_TO_VOTE && !rules->keep_others;

  count_votes (all, n);
  for (guint i = 0; i < n; i++) {
    gboolean is_wrong = vote && all[i].n_alike < MIN_SHARE_ALIKE * (n - 1);

    all[i].is_wanted &= !is_wrong;
    all[i].source->outcome =
        is_wrong ? SRCIRLS_OUTCOME_SOMEONE_ELSE : SRCIRLS_OUTCOME_DUPLICATE;
  }
  for (guint n_chosen = 0;
       n_chosen < MAX_ENROLLED && (chosen = find_farthest (all, n));
       n_chosen++) {
    chosen->is_wanted = FALSE;
    chosen->source->outcome = SRCIRLS_OUTCOME_USED;
    for (guint i = 0; i < n; i++) {
      gdouble chance =
          srcirls_likeness_chance (&all[i].likeness, &chosen->likeness);

      all[i].distance = MIN (all[i].distance, chance);
    }
  }
}
