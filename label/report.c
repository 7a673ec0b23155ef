#include "label/report.h"

#include <stdio.h>

#include "gallery-tools/common/console.h"
#include "label/formats/formats.h"
#include "label/sidecars.h"

static void
format_table (GString *out, const SrcirlsListing *listing)
{
  g_autofree gchar *file = srcirls_printable (listing->file);
  g_autoptr (GDateTime) date =
      listing->date ? g_date_time_new_from_unix_local (listing->date) : NULL;
  g_autofree gchar *when = date ? g_date_time_format (date, "  (%F %T)") : NULL;

  g_string_append_printf (out, "%s%s\n", file, when ? when : "");
  if (listing->appearances->len == 0)
    g_string_append (out, "  no faces\n");
  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    srcirls_append_time (g_string_append (out, "  "), appearance->start);
    srcirls_append_time (g_string_append (out, " - "), appearance->end);
    if (appearance->name)
      srcirls_append_decimal (
          g_string_append (out, "  "), appearance->score, 2);
    else
      g_string_append (out, "      ");
    g_string_append (out, "  ");
    g_string_append (out, srcirls_appearance_caption (appearance));
    g_string_append_c (out, '\n');
  }
}

/* In columns of a terminal. */
static guint
width_of (const gchar *text)
{
  guint width = 0;

  for (const gchar *at = text; *at; at = g_utf8_next_char (at)) {
    gunichar c = g_utf8_get_char (at);

    width += g_unichar_iszerowidth (c) ? 0 : 1 + g_unichar_iswide (c);
  }
  return width;
}

static void
format_totals_table (GString *out, const SrcirlsTotals *totals)
{
  g_autoptr (GPtrArray) list = srcirls_totals_list (totals);
  SrcirlsTotal **people = (gpointer) list->pdata;
  guint width = width_of ("Name"), count = 0;

  for (; count < list->len && people[count]->name; count++)
    width = MAX (width, width_of (people[count]->name));
  g_string_append_printf (
      out, "%-*s   On screen  Videos  First seen\n", (gint) width, "Name");
  for (guint i = 0; i < count; i++) {
    g_autofree gchar *file = srcirls_printable (people[i]->first_file);
    g_autoptr (GString) time = g_string_new (NULL);

    srcirls_append_time (time, people[i]->on_screen);
    g_string_append_printf (out, "%s%*s %11s  %6u  %s at ", people[i]->name,
        (gint) (width - width_of (people[i]->name)), "", time->str,
        people[i]->n_videos, file);
    srcirls_append_time (out, people[i]->first_start);
    g_string_append_c (out, '\n');
  }
}

static void
flush (LabelReport *report)
{
  srcirls_print ("%s", report->text->str);
  fflush (stdout);
  g_string_truncate (report->text, 0);
}

void
label_report_begin (
    LabelReport *report, const LabelOptions *options, gboolean all_ascii)
{
  report->options = options;
  report->text = g_string_new (NULL);
  if (options->totals)
    report->totals = srcirls_totals_new ();
  else if (options->csv && !options->json &&
      !label_options_print_one_video (options))
    srcirls_print ("%s", srcirls_csv_header (all_ascii));
}

static void
format_rows (LabelReport *report, const SrcirlsListing *listing)
{
  if (report->options->json)
    srcirls_format_json (report->text, listing);
  else if (report->options->csv)
    srcirls_format_csv (report->text, listing);
  else if (listing->appearances->len > 0 ||
      !label_options_ask_for_someone (report->options))
    format_table (report->text, listing);
}

void
label_report_add (LabelReport *report, const LabelVideo *video)
{
  const LabelOptions *options = report->options;

  if (report->totals) {
    srcirls_totals_add (report->totals, video->listing);
    return;
  }
  if (!label_options_print_one_video (options))
    format_rows (report, video->listing);
  else if (options->markers)
    label_format_markers (report->text, video, options->markers[0]);
  else if (options->srt)
    srcirls_format_srt (report->text, video->listing);
  else
    srcirls_format_vtt (report->text, video->listing);
  flush (report);
}

typedef struct {
  const SrcirlsListing *listing;
  SrcirlsAppearance *appearance;
} Hit;

static gint
by_score (gconstpointer a, gconstpointer b)
{
  gdouble x = ((const Hit *) a)->appearance->score;
  gdouble y = ((const Hit *) b)->appearance->score;

  return (x < y) - (x > y);
}

/* Hits that follow each other in one video share a heading in the table. */
static void
format_hits (LabelReport *report, const GArray *hits)
{
  const Hit *all = (gpointer) hits->data;
  g_autoptr (GPtrArray) run = g_ptr_array_new ();

  for (guint i = 0; i < hits->len; i++) {
    g_ptr_array_add (run, all[i].appearance);
    if (i + 1 == hits->len || all[i + 1].listing != all[i].listing) {
      SrcirlsListing part = *all[i].listing;

      part.appearances = run;
      format_rows (report, &part);
      g_ptr_array_set_size (run, 0);
    }
  }
}

void
label_report_add_ranked (LabelReport *report, const GPtrArray *videos)
{
  g_autoptr (GArray) hits = g_array_new (FALSE, FALSE, sizeof (Hit));

  for (guint i = 0; i < videos->len; i++) {
    const LabelVideo *video = videos->pdata[i];
    const GPtrArray *appearances = video->listing->appearances;

    if (report->totals || label_options_print_one_video (report->options))
      label_report_add (report, video);
    else
      for (guint j = 0; j < appearances->len; j++)
        g_array_append_vals (
            hits, &(Hit){ video->listing, appearances->pdata[j] }, 1);
  }
  g_array_sort (hits, by_score);
  format_hits (report, hits);
  flush (report);
}

void
label_report_end (LabelReport *report)
{
  if (!report->totals)
    return;
  if (report->options->json)
    srcirls_format_totals_json (report->text, report->totals);
  else if (report->options->csv)
    srcirls_format_totals_csv (report->text, report->totals);
  else
    format_totals_table (report->text, report->totals);
  flush (report);
}

void
label_report_clear (LabelReport *report)
{
  g_clear_pointer (&report->totals, srcirls_totals_free);
  if (report->text)
    g_string_free (report->text, TRUE);
}
