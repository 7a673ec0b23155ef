/* The web page: an index of people, then for each video a timeline whose bars
 * lead to a card for each appearance. It has no script and loads nothing. */
#include "archive/formats.h"

#define N_AXIS_STEPS 4

static const gchar head[] =
    "<!DOCTYPE html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n"
    "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src "
    "'none'; img-src data:; style-src 'unsafe-inline'\">\n"
    "<meta name=\"viewport\" content=\"width=device-width\">\n"
    "<title>Who appears when</title>\n<style>\n"
    ":root{color-scheme:light dark}\n"
    "body{font:15px/1.4 system-ui,sans-serif;max-width:70em;margin:2em auto;"
    "padding:0 1em;overflow-wrap:anywhere}\n"
    "h2{font-size:1.15em;margin-top:2em;border-bottom:1px solid #8886}\n"
    "a{color:inherit}\n"
    "small,.axis{opacity:.7;font-size:12px}\n"
    ".known{--c:#1a9850}.unknown{--c:#e0612b}.undecided{--c:#888}\n"
    ".people{columns:16em;padding:0;list-style:none}\n"
    ".timeline{display:grid;grid-template-columns:min(12em,30%) 1fr;"
    "gap:3px 1em;align-items:center}\n"
    ".lane{position:relative;height:1.2em;background:#8882}\n"
    ".lane a{position:absolute;height:100%;min-width:3px;border-radius:3px;"
    "background:var(--c);opacity:.8}\n"
    ".lane a:hover{opacity:1}\n"
    ".axis{grid-column:2;display:flex;justify-content:space-between}\n"
    ".cards{display:flex;flex-wrap:wrap;gap:12px;margin-top:1em}\n"
    "figure{width:128px;margin:0;border-top:4px solid var(--c);"
    "scroll-margin:30vh}\n"
    "figure:target{outline:3px solid var(--c);outline-offset:3px}\n"
    "img{display:block;width:128px;height:128px;object-fit:cover}\n"
    "</style>\n<h1>Who appears when</h1>\n";

/* Positions of an appearance among the listings, which make its anchor. */
typedef struct {
  guint listing, appearance;
} Anchor;

static void
append_text (GString *out, const gchar *text)
{
  g_autofree gchar *valid = g_utf8_make_valid (text, -1);
  g_autofree gchar *escaped = g_markup_escape_text (valid, -1);

  g_string_append (out, escaped);
}

static void
append_caption (GString *out, const SrcirlsAppearance *appearance)
{
  g_string_append (out, "<bdi>");
  if (appearance->stranger)
    g_string_append_printf (out, "(stranger %u)", appearance->stranger);
  else
    append_text (out, srcirls_appearance_caption (appearance));
  g_string_append (out, "</bdi>");
}

static void
append_span (GString *out, const SrcirlsAppearance *appearance)
{
  srcirls_append_time (out, appearance->start);
  srcirls_append_time (g_string_append (out, "–"), appearance->end);
}

/* Named people in alphabetical order, then strangers, then the undecided. */
static gint
by_person (gconstpointer first, gconstpointer second, gpointer unused)
{
  const SrcirlsAppearance *a = first, *b = second;

  if (a->name && b->name) {
    gint order = g_utf8_collate (a->name, b->name);

    return order != 0 ? order : g_strcmp0 (a->name, b->name);
  }
  if (a->name || b->name)
    return a->name ? -1 : 1;
  if (a->status != b->status)
    return a->status == SRCIRLS_STATUS_UNKNOWN ? -1 : 1;
  return (a->stranger > b->stranger) - (a->stranger < b->stranger);
}

/* A tree from an appearance of each person to a GArray of all their Anchors. */
static GTree *
people_new (void)
{
  return g_tree_new_full (
      by_person, NULL, NULL, (GDestroyNotify) g_array_unref);
}

static void
people_add (GTree *people, const GPtrArray *listings, guint index)
{
  const SrcirlsListing *listing = listings->pdata[index];

  for (guint i = 0; i < listing->appearances->len; i++) {
    GArray *anchors = g_tree_lookup (people, listing->appearances->pdata[i]);

    if (!anchors) {
      anchors = g_array_new (FALSE, FALSE, sizeof (Anchor));
      g_tree_insert (people, listing->appearances->pdata[i], anchors);
    }
    g_array_append_vals (anchors, &(Anchor){ index, i }, 1);
  }
}

static void
append_index (GString *out, const GPtrArray *listings)
{
  g_autoptr (GTree) people = people_new ();

  for (guint i = 0; i < listings->len; i++)
    people_add (people, listings, i);
  g_string_append (out, "<ul class=\"people\">\n");
  for (GTreeNode *person = g_tree_node_first (people); person;
       person = g_tree_node_next (person)) {
    const GArray *anchors = g_tree_node_value (person);
    const Anchor *first = &g_array_index (anchors, Anchor, 0);

    g_string_append_printf (
        out, "<li><a href=\"#a%u-%u\">", first->listing, first->appearance);
    append_caption (out, g_tree_node_key (person));
    g_string_append_printf (out, "</a> <small>%u appearance%s</small>\n",
        anchors->len, anchors->len == 1 ? "" : "s");
  }
  g_string_append (out, "</ul>\n");
}

static void
append_percent (GString *out, GstClockTime part, GstClockTime whole)
{
  guint hundredths = gst_util_uint64_scale (part, 10000, MAX (whole, 1));

  g_string_append_printf (out, "%u.%02u%%", hundredths / 100, hundredths % 100);
}

static void
append_bar (GString *out, const SrcirlsListing *listing, Anchor anchor)
{
  const SrcirlsAppearance *appearance =
      listing->appearances->pdata[anchor.appearance];

  g_string_append_printf (out, "<a class=\"%s\" href=\"#a%u-%u\" style=\"left:",
      srcirls_status_name (appearance->status), anchor.listing,
      anchor.appearance);
  append_percent (out, appearance->start, listing->duration);
  append_percent (g_string_append (out, ";width:"),
      appearance->end - appearance->start, listing->duration);
  append_span (g_string_append (out, "\" title=\""), appearance);
  g_string_append (out, "\"></a>");
}

static void
append_timeline (GString *out, const GPtrArray *listings, guint index)
{
  const SrcirlsListing *listing = listings->pdata[index];
  g_autoptr (GTree) people = people_new ();

  people_add (people, listings, index);
  g_string_append (out, "<div class=\"timeline\">\n");
  for (GTreeNode *person = g_tree_node_first (people); person;
       person = g_tree_node_next (person)) {
    const GArray *anchors = g_tree_node_value (person);

    append_caption (g_string_append (out, "<div>"), g_tree_node_key (person));
    g_string_append (out, "</div><div class=\"lane\">");
    for (guint i = 0; i < anchors->len; i++)
      append_bar (out, listing, g_array_index (anchors, Anchor, i));
    g_string_append (out, "</div>\n");
  }
  g_string_append (out, "<div class=\"axis\">");
  for (guint i = 0; i <= N_AXIS_STEPS; i++) {
    srcirls_append_time (
        g_string_append (out, "<span>"), listing->duration * i / N_AXIS_STEPS);
    g_string_append (out, "</span>");
  }
  g_string_append (out, "</div>\n</div>\n");
}

static void
append_card (GString *out, const SrcirlsAppearance *appearance, Anchor anchor)
{
  g_string_append_printf (out, "<figure class=\"%s\" id=\"a%u-%u\">",
      srcirls_status_name (appearance->status), anchor.listing,
      anchor.appearance);
  if (appearance->portrait) {
    g_autofree gchar *jpeg =
        g_base64_encode (g_bytes_get_data (appearance->portrait, NULL),
            g_bytes_get_size (appearance->portrait));

    g_string_append_printf (
        out, "<img alt=\"\" src=\"data:image/jpeg;base64,%s\">", jpeg);
  }
  append_caption (g_string_append (out, "<figcaption>"), appearance);
  if (appearance->name)
    g_string_append_printf (out, " <small>%.2f</small>", appearance->score);
  append_span (g_string_append (out, "<br><small>"), appearance);
  g_string_append (out, "</small></figcaption></figure>\n");
}

void
srcirls_format_page (GString *out, const GPtrArray *listings)
{
  append_index (g_string_append (out, head), listings);
  for (guint i = 0; i < listings->len; i++) {
    const SrcirlsListing *listing = listings->pdata[i];

    append_text (g_string_append (out, "<h2>"), listing->file);
    g_string_append (out, "</h2>\n");
    if (listing->appearances->len == 0) {
      g_string_append (out, "<p>No faces.</p>\n");
      continue;
    }
    append_timeline (out, listings, i);
    g_string_append (out, "<div class=\"cards\">\n");
    for (guint j = 0; j < listing->appearances->len; j++)
      append_card (out, listing->appearances->pdata[j], (Anchor){ i, j });
    g_string_append (out, "</div>\n");
  }
  g_string_append (out, "</html>\n");
}
