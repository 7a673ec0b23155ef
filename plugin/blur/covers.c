#include "plugin/blur/covers.h"

#include <math.h>

#include "plugin/overlay/paint.h"

/* A face stays covered this long after it is lost, as when the head turns. */
#define HOLD (3 * GST_SECOND / 2)

/* On each side, in the face's own size. The margin takes in hair and ears. */
#define MARGIN 0.3F
#define MARGIN_PER_SECOND 1.0F
#define MAX_MARGIN 1.0F

/* A face at the edge of a region sticks out. In the frame's longer side. */
#define MAX_REGION_MARGIN 0.05F

/* Along the longer side of a face or a region. */
#define CELLS 3

struct _SrcirlsCovers {
  GQueue placings; /* SrcirlsPlacing, in the order of their start */
};

/* A track's placings around one moment. Either may be NULL. */
typedef struct {
  const SrcirlsPlacing *latest, *next;
} Neighbours;

typedef struct {
  GstVideoRectangle area;
  gint cell;
} Cover;

/* What is to be done to one frame. */
typedef struct {
  const GstVideoInfo *info;
  GArray *wide;  /* Cover: those through which kept faces show */
  GArray *tight; /* Cover: those through which nothing shows */
  GArray *kept;  /* GstVideoRectangle */
} Plan;

SrcirlsCovers *
srcirls_covers_new (void)
{
  return g_new0 (SrcirlsCovers, 1);
}

void
srcirls_covers_free (SrcirlsCovers *self)
{
  g_queue_clear_full (&self->placings, g_free);
  g_free (self);
}

void
srcirls_covers_add (SrcirlsCovers *self, const SrcirlsPlacing *placing)
{
  if (srcirls_box_area (placing->box) > 0)
    g_queue_push_tail (&self->placings, g_memdup2 (placing, sizeof *placing));
}

static SrcirlsBox
in_pixels (const Plan *plan, SrcirlsBox box)
{
  return srcirls_affine_apply_box (
      srcirls_affine_scaling (plan->info->width, plan->info->height, 0, 0),
      box);
}

/* @margin is in the size of @box. */
static void
add_cover (GArray *covers, SrcirlsBox box, gfloat margin)
{
  SrcirlsBox wider = srcirls_box_around (srcirls_box_centre (box),
      box.width * (1 + 2 * margin) + 1, box.height * (1 + 2 * margin) + 1);
  Cover cover = { srcirls_box_round (wider),
    (gint) ceilf (MAX (box.width, box.height) / CELLS) };

  g_array_append_val (covers, cover);
}

static void
plan_region (Plan *plan, SrcirlsBox box)
{
  gfloat most =
      MAX_REGION_MARGIN * (gfloat) MAX (plan->info->width, plan->info->height);

  add_cover (plan->wide, box, MIN (MARGIN, most / MAX (box.width, box.height)));
  add_cover (plan->tight, box, 0);
}

static void
plan_in_sight (Plan *plan, const SrcirlsPlacing *placing)
{
  SrcirlsBox box = in_pixels (plan, placing->box);
  GstVideoRectangle face = srcirls_box_round (box);

  if (placing->kind == SRCIRLS_COVER_KEEP) {
    g_array_append_val (plan->kept, face);
  } else if (placing->kind == SRCIRLS_COVER_REGION) {
    plan_region (plan, box);
  } else {
    add_cover (plan->wide, box, MARGIN);
    add_cover (plan->tight, box, 0);
  }
}

/* The face is at @placing only so much earlier or later. */
static void
plan_out_of_sight (
    Plan *plan, const SrcirlsPlacing *placing, GstClockTime apart)
{
  gfloat margin = MARGIN + MARGIN_PER_SECOND * (gfloat) apart / GST_SECOND;

  if (placing->kind == SRCIRLS_COVER_HIDE)
    add_cover (
        plan->wide, in_pixels (plan, placing->box), MIN (margin, MAX_MARGIN));
}

static void
plan_track (Plan *plan, const Neighbours *track, GstClockTime time)
{
  if (track->latest && time < track->latest->end) {
    plan_in_sight (plan, track->latest);
    return;
  }
  if (track->latest)
    plan_out_of_sight (plan, track->latest, time - track->latest->end);
  if (track->next)
    plan_out_of_sight (plan, track->next, track->next->start - time);
}

/* Also forgets the placings that are too old to matter. */
static void
plan_frame (SrcirlsCovers *self, Plan *plan, GstClockTime time)
{
  g_autoptr (GHashTable) by_track = g_hash_table_new (NULL, NULL);
  g_autoptr (GPtrArray) tracks = g_ptr_array_new_with_free_func (g_free);

  for (GList *link = self->placings.head, *after; link; link = after) {
    SrcirlsPlacing *placing = link->data;
    gpointer key = GUINT_TO_POINTER (placing->track);
    Neighbours *track = g_hash_table_lookup (by_track, key);

    after = link->next;
    if (placing->start > time + SRCIRLS_COVERS_LOOK_AHEAD)
      break;
    if (placing->end + HOLD < time) {
      g_queue_delete_link (&self->placings, link);
      g_free (placing);
      continue;
    }
    if (!track) {
      g_ptr_array_add (tracks, track = g_new0 (Neighbours, 1));
      g_hash_table_insert (by_track, key, track);
    }
    if (placing->start <= time)
      track->latest = placing;
    else if (!track->next)
      track->next = placing;
  }
  for (guint i = 0; i < tracks->len; i++)
    plan_track (plan, tracks->pdata[i], time);
}

static gint
coarsest_first (gconstpointer a, gconstpointer b)
{
  return ((const Cover *) b)->cell - ((const Cover *) a)->cell;
}

static void
paint_covers (GstVideoFrame *frame, const GArray *covers, const GArray *holes)
{
  for (guint i = 0; i < covers->len; i++) {
    const Cover *cover = &g_array_index (covers, Cover, i);

    srcirls_paint_mosaic (frame, cover->area, cover->cell, holes);
  }
}

gboolean
srcirls_covers_apply (SrcirlsCovers *self, const GstVideoInfo *info,
    GstBuffer *frame, GstClockTime time)
{
  g_autoptr (GArray) wide = g_array_new (FALSE, FALSE, sizeof (Cover));
  g_autoptr (GArray) tight = g_array_new (FALSE, FALSE, sizeof (Cover));
  g_autoptr (GArray) kept =
      g_array_new (FALSE, FALSE, sizeof (GstVideoRectangle));
  GstVideoFrame pixels;

  plan_frame (self, &(Plan){ info, wide, tight, kept }, time);
  if (wide->len == 0)
    return TRUE;
  if (!gst_video_frame_map (&pixels, info, frame,
          GST_MAP_READWRITE | GST_VIDEO_FRAME_MAP_FLAG_NO_REF))
    return FALSE;
  /* The coarsest go first, or finer cells would outline a large face. */
  g_array_sort (wide, coarsest_first);
  paint_covers (&pixels, wide, kept);
  if (kept->len > 0)
    paint_covers (&pixels, tight, NULL);
  gst_video_frame_unmap (&pixels);
  return TRUE;
}
