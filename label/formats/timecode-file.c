/* Where containers keep the timecode of their first frame. */
#include "base/unaligned.h"

#include <string.h>

#include "base/file.h"
#include "label/formats/timecode.h"

/* MXF's metadata and Matroska's tags lie this near an end of the file. */
#define SEARCHED_BYTES (1024 * 1024)

/* In one box of a MOV or MP4 file. */
#define MAX_BOXES 1000

#define BOX_HEAD 8
#define TMCD_DROP_FRAME 1

/* The content of a box, as offsets in the file. */
typedef struct {
  guint64 start, end;
} Box;

static gboolean
read_in (
    const SrcirlsFile *file, Box box, guint64 offset, guint8 *data, gsize size)
{
  return offset + size <= box.end - box.start &&
      srcirls_file_read (file, box.start + offset, data, size, NULL);
}

/* Finds the next box of @type in @rest, and leaves there what follows it. */
static gboolean
next_box (const SrcirlsFile *file, Box *rest, const gchar *type, Box *found)
{
  guint8 head[2 * BOX_HEAD];

  for (guint i = 0; i < MAX_BOXES && read_in (file, *rest, 0, head, BOX_HEAD);
       i++) {
    guint64 size = GST_READ_UINT32_BE (head), head_size = BOX_HEAD;

    if (size == 0) {
      size = rest->end - rest->start;
    } else if (size == 1 && read_in (file, *rest, 0, head, sizeof head)) {
      size = GST_READ_UINT64_BE (head + BOX_HEAD);
      head_size = sizeof head;
    }
    if (size < head_size || size > rest->end - rest->start)
      return FALSE;
    *found = (Box){ rest->start + head_size, rest->start + size };
    rest->start += size;
    if (memcmp (head + 4, type, 4) == 0)
      return TRUE;
  }
  return FALSE;
}

static gboolean
find_box (const SrcirlsFile *file, Box parent, const gchar *type, Box *found)
{
  return next_box (file, &parent, type, found);
}

/* Reads the start of the first sample that the sample @table lists. */
static gboolean
read_first_sample (const SrcirlsFile *file, Box table, guint8 *data, gsize size)
{
  guint8 offset[8] = { 0 };
  Box chunks;

  return ((find_box (file, table, "stco", &chunks) &&
              read_in (file, chunks, 8, offset + 4, 4)) ||
             (find_box (file, table, "co64", &chunks) &&
                 read_in (file, chunks, 8, offset, 8))) &&
      GST_READ_UINT64_BE (offset) < file->size &&
      srcirls_file_read (file, GST_READ_UINT64_BE (offset), data, size, NULL);
}

/* QuickTime's timecode track holds a count of frames. Sony's cameras write a
 * track of their own instead, with the timecode in each sample. */
static gboolean
read_track (const SrcirlsFile *file, Box track, SrcirlsTimebase *timebase)
{
  guint8 description[25], sample[18];
  Box media, info, table, entries, entry;

  if (!find_box (file, track, "mdia", &media) ||
      !find_box (file, media, "minf", &info) ||
      !find_box (file, info, "stbl", &table) ||
      !find_box (file, table, "stsd", &entries) ||
      entries.end - entries.start < 8)
    return FALSE;
  entries.start += 8; /* the version and the count */

  if (find_box (file, entries, "tmcd", &entry) &&
      read_in (file, entry, 0, description, sizeof description) &&
      read_first_sample (file, table, sample, 4)) {
    srcirls_timebase_set_count (timebase, GST_READ_UINT32_BE (sample),
        description[24],
        GST_READ_UINT32_BE (description + 12) & TMCD_DROP_FRAME);
    return TRUE;
  }
  if (find_box (file, entries, "rtmd", &entry) &&
      read_first_sample (file, table, sample, sizeof sample))
    srcirls_timebase_set_timecode (
        timebase, sample[13], sample[14], sample[15], sample[17], sample[16]);
  return FALSE;
}

static void
read_mov (const SrcirlsFile *file, SrcirlsTimebase *timebase)
{
  Box movie, track;

  if (!find_box (file, (Box){ 0, file->size }, "moov", &movie))
    return;
  for (guint i = 0; i < MAX_BOXES && next_box (file, &movie, "trak", &track);
       i++)
    if (read_track (file, track, timebase))
      return;
}

/* What follows the first @mark in the bytes at @offset. */
static GBytes *
load_after (
    const SrcirlsFile *file, guint64 offset, const gchar *mark, gsize mark_size)
{
  gsize size = MIN (file->size - offset, SEARCHED_BYTES);
  g_autoptr (GBytes) bytes = srcirls_file_load (file, offset, size, NULL);
  const gchar *data = bytes ? g_bytes_get_data (bytes, NULL) : NULL;
  const gchar *found = data ? memmem (data, size, mark, mark_size) : NULL;

  if (!found)
    return NULL;

  gsize after = found + mark_size - data;

  return g_bytes_new_from_bytes (bytes, after, size - after);
}

/* The first Timecode Component of SMPTE 377: a length, then fields that each
 * have a tag and a length of two bytes. */
static void
read_mxf (const SrcirlsFile *file, SrcirlsTimebase *timebase)
{
  static const gchar key[] =
      "\x06\x0e\x2b\x34\x02\x53\x01\x01\x0d\x01\x01\x01\x01\x01\x14\x00";
  g_autoptr (GBytes) bytes = load_after (file, 0, key, sizeof key - 1);
  gsize size = 0, at = 1;
  const guint8 *set = bytes ? g_bytes_get_data (bytes, &size) : NULL;
  guint64 count = 0, set_size = size > 0 ? set[0] : 0;
  guint rate = 0, drop_frame = FALSE;

  if (set_size & 0x80)
    for (set_size = 0; at <= (set[0] & 0x7fU) && at < size; at++)
      set_size = set_size << 8 | set[at];
  for (size = MIN (size, at + set_size); at + 4 <= size;) {
    guint tag = GST_READ_UINT16_BE (set + at);
    gsize length = GST_READ_UINT16_BE (set + at + 2);
    const guint8 *value = set + at + 4;

    at += 4 + length;
    if (at > size)
      return;
    if (tag == 0x1501 && length == 8)
      count = GST_READ_UINT64_BE (value);
    else if (tag == 0x1502 && length == 2)
      rate = GST_READ_UINT16_BE (value);
    else if (tag == 0x1503 && length == 1)
      drop_frame = value[0];
  }
  srcirls_timebase_set_count (timebase, count, rate, drop_frame);
}

/* A TagName of TIMECODE; its TagString follows, after a language at most. */
static gboolean
read_matroska (
    const SrcirlsFile *file, guint64 offset, SrcirlsTimebase *timebase)
{
  static const gchar name[] = "\x45\xa3\x88TIMECODE";
  g_autoptr (GBytes) bytes = load_after (file, offset, name, sizeof name - 1);
  g_autoptr (GMatchInfo) match = NULL;

  if (!bytes)
    return FALSE;

  g_autoptr (GRegex) regex = g_regex_new (
      "\\x44\\x87\\x8b(\\d\\d:\\d\\d:\\d\\d[:;.]\\d\\d)", G_REGEX_RAW, 0, NULL);
  const gchar *text = g_bytes_get_data (bytes, NULL);
  guint fields[4];
  gint start;

  if (!text ||
      !g_regex_match_full (
          regex, text, MIN (g_bytes_get_size (bytes), 64), 0, 0, &match, NULL))
    return FALSE;
  g_match_info_fetch_pos (match, 1, &start, NULL);
  text += start;
  for (gsize i = 0; i < G_N_ELEMENTS (fields); i++)
    fields[i] = 10 * (text[3 * i] - '0') + text[3 * i + 1] - '0';
  srcirls_timebase_set_timecode (
      timebase, fields[0], fields[1], fields[2], fields[3], text[8] != ':');
  return TRUE;
}

void
srcirls_timebase_read_start (SrcirlsTimebase *timebase, const gchar *path)
{
  g_autoptr (SrcirlsFile) file = srcirls_file_open (path, NULL);
  guint8 magic[4];

  if (!file || !srcirls_file_read (file, 0, magic, sizeof magic, NULL))
    return;
  if (memcmp (magic, "\x06\x0e\x2b\x34", sizeof magic) == 0)
    read_mxf (file, timebase);
  else if (memcmp (magic, "\x1a\x45\xdf\xa3", sizeof magic) != 0)
    read_mov (file, timebase);
  else if (!read_matroska (file, 0, timebase) && file->size > SEARCHED_BYTES)
    read_matroska (file, file->size - SEARCHED_BYTES, timebase);
}
