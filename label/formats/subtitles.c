/* SRT and WebVTT. Many players show one cue at a time, so a new cue begins
 * whenever someone comes or goes. */
#include "label/formats/formats.h"

#define WORD_JOINER "\u2060"

typedef struct {
  gboolean numbered;
  gchar decimal_mark;
  const gchar *const (*escapes)[2]; /* in order; ends with NULL */
} Dialect;

/* SRT has no escapes, so an invisible character breaks up what players take for
 * a tag, an entity, a style or a time. */
static const gchar *const srt_escapes[][2] = {
  { "<", "<" WORD_JOINER },
  { "&", "&" WORD_JOINER },
  { "{", "{" WORD_JOINER },
  { "\\", "\\" WORD_JOINER },
  { "-->", "--" WORD_JOINER ">" },
  { NULL },
};

static const gchar *const vtt_escapes[][2] = {
  { "&", "&amp;" },
  { "<", "&lt;" },
  { ">", "&gt;" },
  { NULL },
};

typedef struct {
  guint64 milliseconds;
  gboolean arrives;
  const SrcirlsAppearance *appearance;
} Change;

static gint
by_time (gconstpointer a, gconstpointer b)
{
  guint64 x = ((const Change *) a)->milliseconds;
  guint64 y = ((const Change *) b)->milliseconds;

  return (x > y) - (x < y);
}

static GArray *
list_changes (const SrcirlsListing *listing)
{
  GArray *changes = g_array_new (FALSE, FALSE, sizeof (Change));

  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    Change both[] = {
      { GST_TIME_AS_MSECONDS (appearance->start), TRUE, appearance },
      { GST_TIME_AS_MSECONDS (appearance->end), FALSE, appearance },
    };

    if (appearance->status != SRCIRLS_STATUS_UNDECIDED)
      g_array_append_vals (changes, both, G_N_ELEMENTS (both));
  }
  g_array_sort (changes, by_time);
  return changes;
}

static void
append_stamp (GString *out, const Dialect *dialect, guint64 milliseconds)
{
  guint seconds = milliseconds / 1000;

  g_string_append_printf (out, "%02u:%02u:%02u%c%03u", seconds / 3600,
      seconds / 60 % 60, seconds % 60, dialect->decimal_mark,
      (guint) (milliseconds % 1000));
}

static void
append_caption (
    GString *out, const Dialect *dialect, const SrcirlsAppearance *appearance)
{
  g_autoptr (GString) line =
      g_string_new (srcirls_appearance_caption (appearance));

  for (guint i = 0; dialect->escapes[i][0]; i++)
    g_string_replace (line, dialect->escapes[i][0], dialect->escapes[i][1], 0);
  g_string_append_printf (out, "%s\n", line->str);
}

static void
append_cues (
    GString *out, const Dialect *dialect, const SrcirlsListing *listing)
{
  g_autoptr (GArray) changes = list_changes (listing);
  g_autoptr (GPtrArray) in_view = g_ptr_array_new ();
  guint n_cues = 0;

  for (guint i = 0; i + 1 < changes->len; i++) {
    const Change *change = &g_array_index (changes, Change, i);
    guint64 until = change[1].milliseconds;

    if (change->arrives)
      g_ptr_array_add (in_view, (gpointer) change->appearance);
    else
      g_ptr_array_remove (in_view, (gpointer) change->appearance);
    if (in_view->len == 0 || until == change->milliseconds)
      continue;
    if (dialect->numbered)
      g_string_append_printf (out, "%u\n", ++n_cues);
    append_stamp (out, dialect, change->milliseconds);
    append_stamp (g_string_append (out, " --> "), dialect, until);
    g_string_append_c (out, '\n');
    for (guint j = 0; j < in_view->len; j++)
      append_caption (out, dialect, in_view->pdata[j]);
    g_string_append_c (out, '\n');
  }
}

void
srcirls_format_srt (GString *out, const SrcirlsListing *listing)
{
  append_cues (out, &(Dialect){ TRUE, ',', srt_escapes }, listing);
}

void
srcirls_format_vtt (GString *out, const SrcirlsListing *listing)
{
  g_string_append (out, "WEBVTT\n\n");
  append_cues (out, &(Dialect){ FALSE, '.', vtt_escapes }, listing);
}
