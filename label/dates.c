#include "label/dates.h"

#include "gallery-tools/photo/metadata.h"
#include "input/container.h"

/* Cameras whose clock was never set write 1904 or 1970. */
#define EARLIEST_DATE (366 * 24 * 3600)

/* In each pattern, the groups are the year, the month and so on, in order. */
#define GIVEN_BY_USER                       \
  "^(\\d{4})(?:-(\\d\\d)(?:-(\\d\\d)(?:[T " \
  "](\\d\\d):(\\d\\d)(?::(\\d\\d))?)?)?)?$"

/* As in VID_20190704_183000.mp4, or "2019-07-04 18.30.00.mp4". */
#define IN_FILE_NAME                                                      \
  "(?<!\\d)((?:19|20)\\d\\d)[-_.]?(\\d\\d)[-_.]?(\\d\\d)(?:[-_ T]| at )?" \
  "(\\d\\d)[-_.:h]?(\\d\\d)[-_.:m]?(\\d\\d)[^/]*$"

/* DAY/HOUR/CAMERA/MINUTE.SECOND.mp4, in UTC. */
#define IN_FRIGATE_PATH \
  "(\\d{4})-(\\d\\d)-(\\d\\d)/(\\d\\d)/[^/]+/(\\d\\d)\\.(\\d\\d)\\.mp4$"

enum {
  YEAR,
  MONTH,
  DAY,
  HOUR,
  MINUTE,
  SECOND,
  N_FIELDS
};

/* Sets @n_given to the number of fields that @text has. */
static GDateTime *
match_date (
    const GRegex *pattern, const gchar *text, GTimeZone *zone, gint *n_given)
{
  g_autoptr (GMatchInfo) match = NULL;
  gint fields[N_FIELDS] = { [MONTH] = 1, [DAY] = 1 };

  if (!g_regex_match (pattern, text, 0, &match))
    return NULL;
  *n_given = MIN (g_match_info_get_match_count (match) - 1, N_FIELDS);
  for (gint i = 0; i < *n_given; i++) {
    g_autofree gchar *digits = g_match_info_fetch (match, i + 1);

    fields[i] = (gint) g_ascii_strtoll (digits, NULL, 10);
  }
  return g_date_time_new (zone, fields[YEAR], fields[MONTH], fields[DAY],
      fields[HOUR], fields[MINUTE], fields[SECOND]);
}

gboolean
label_period_parse (const gchar *text, LabelPeriod *period)
{
  g_autoptr (GRegex) pattern =
      g_regex_new (GIVEN_BY_USER, G_REGEX_RAW, 0, NULL);
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  gint n_given = 0;
  g_autoptr (GDateTime) start = match_date (pattern, text, local, &n_given);
  gint last = n_given - 1;
  g_autoptr (GDateTime) end = start
      ? g_date_time_add_full (start, last == YEAR, last == MONTH, last == DAY,
            0, last == MINUTE, last == SECOND)
      : NULL;

  if (!end)
    return FALSE;
  /* No recording is dated earlier, and 0 would leave the period open. */
  period->since = MAX (g_date_time_to_unix (start), 1);
  period->until = MAX (g_date_time_to_unix (end), 1);
  return TRUE;
}

gboolean
label_period_is_open (const LabelPeriod *period)
{
  return period->since == 0 && period->until == 0;
}

gboolean
label_period_meets (const LabelPeriod *period, gint64 date, GstClockTime length)
{
  if (date == 0)
    return label_period_is_open (period);
  return (period->until == 0 || date < period->until) &&
      (date >= period->since || !GST_CLOCK_TIME_IS_VALID (length) ||
          (gdouble) length / GST_SECOND > (gdouble) (period->since - date));
}

void
label_period_narrow (const LabelPeriod *period, SrcirlsListing *listing)
{
  for (guint i = listing->appearances->len; i-- > 0;) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];
    GstClockTime seconds = appearance->start / GST_SECOND;

    if (!label_period_meets (period,
            listing->date ? listing->date + (gint64) seconds : 0,
            appearance->end - seconds * GST_SECOND))
      g_ptr_array_remove_index (listing->appearances, i);
  }
}

/* A Dahua recorder stamps its frames with its local clock. */
static gint64
read_recorder_clock (const AVFormatContext *format)
{
  if (!g_str_equal (format->iformat->name, "dhav") || format->start_time <= 0)
    return 0;

  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  gint64 clock = format->start_time / AV_TIME_BASE;
  gint interval = g_time_zone_adjust_time (local, G_TIME_TYPE_STANDARD, &clock);

  return clock - g_time_zone_get_offset (local, interval);
}

static gint64
read_date (const LabelInput *input, GstClockTime *length)
{
  if (input->is_photo) {
    g_auto (SrcirlsPhotoHeader) header = { 0 };

    srcirls_photo_read_header (input->path, &header);
    *length = GST_SECOND;
    return srcirls_photo_header_get_date (&header);
  }

  g_autoptr (SrcirlsContainer) container = srcirls_container_try (input->path);
  if (!container)
    return 0;
  if (container->format->duration > 0)
    *length = container->format->duration * GST_USECOND;

  gint64 date = srcirls_container_get_date (container);
  return date ? date : read_recorder_clock (container->format);
}

gint64
label_date_read (const LabelInput *input, GstClockTime *length)
{
  gint64 date = input->path ? read_date (input, length) : 0;

  return date >= EARLIEST_DATE ? date : 0;
}

typedef struct {
  GRegex *in_file_name, *in_frigate_path;
} Patterns;

static gpointer
compile_patterns (gpointer unused)
{
  static Patterns patterns;

  patterns.in_file_name = g_regex_new (IN_FILE_NAME, G_REGEX_RAW, 0, NULL);
  patterns.in_frigate_path =
      g_regex_new (IN_FRIGATE_PATH, G_REGEX_RAW, 0, NULL);
  return &patterns;
}

gint64
label_date_from_path (const gchar *path)
{
  static GOnce once = G_ONCE_INIT;
  const Patterns *patterns = g_once (&once, compile_patterns, NULL);
  g_autofree gchar *absolute = g_canonicalize_filename (path, NULL);
  g_autoptr (GTimeZone) local = g_time_zone_new_local ();
  g_autoptr (GTimeZone) utc = g_time_zone_new_utc ();
  gint n_given;
  g_autoptr (GDateTime) date =
      match_date (patterns->in_frigate_path, absolute, utc, &n_given);

  if (!date)
    date = match_date (patterns->in_file_name, absolute, local, &n_given);
  return date ? g_date_time_to_unix (date) : 0;
}
