#include "label/rendering/annotate.h"

#include "label/rendering/copy.h"
#include "plugin/meta/meta.h"

/* For the video's streaming thread. */
typedef struct {
  const LabelVideo *video;
  const GstVideoInfo *info; /* of the latest frame */
  GArray *parts;            /* Part: those still to come, the earliest last */
  GArray *current;          /* Part: those that have begun and are not over */
} Copy;

/* A time for which a trace is drawn as that appearance. */
typedef struct {
  SrcirlsTracePart part;
  const SrcirlsAppearance *appearance;
} Part;

static gint
by_falling_start (gconstpointer a, gconstpointer b)
{
  GstClockTime x = ((const Part *) a)->part.start;
  GstClockTime y = ((const Part *) b)->part.start;

  return (x < y) - (x > y);
}

static GArray *
list_parts (const SrcirlsListing *listing)
{
  GArray *parts = g_array_new (FALSE, FALSE, sizeof (Part));

  for (guint i = 0; i < listing->appearances->len; i++) {
    const SrcirlsAppearance *appearance = listing->appearances->pdata[i];

    for (guint j = 0; j < appearance->parts->len; j++) {
      SrcirlsTracePart part =
          g_array_index (appearance->parts, SrcirlsTracePart, j);

      part.start = MAX (part.start, appearance->start);
      part.end = MIN (part.end, appearance->end);
      if (part.start < part.end)
        g_array_append_vals (parts, &(Part){ part, appearance }, 1);
    }
  }
  g_array_sort (parts, by_falling_start);
  return parts;
}

static void
add_face (const Copy *copy, const Part *shown, GstClockTime time, GArray *faces)
{
  guint trace = shown->part.trace;
  SrcirlsBox box =
      srcirls_trace_box_at (copy->video->record->traces->pdata[trace], time);
  SrcirlsFace face = {
    .track = trace + 1,
    .box = srcirls_affine_apply_box (
        srcirls_affine_scaling (copy->info->width, copy->info->height, 0, 0),
        box),
    .status = shown->appearance->status,
    .best = (gchar *) shown->appearance->name,
    .score = shown->appearance->score,
  };

  if (box.width > 0)
    srcirls_faces_append (faces, &face);
}

static SrcirlsState *
state_at (Copy *copy, GstClockTime time)
{
  const Part *parts = (gpointer) copy->parts->data;
  guint n_to_come = copy->parts->len;
  SrcirlsState *state = srcirls_state_new ();

  while (n_to_come > 0 && parts[n_to_come - 1].part.start <= time)
    g_array_append_vals (copy->current, &parts[--n_to_come], 1);
  g_array_set_size (copy->parts, n_to_come);
  for (guint i = copy->current->len; i-- > 0;) {
    const Part *shown = &g_array_index (copy->current, Part, i);

    if (shown->part.end <= time)
      g_array_remove_index (copy->current, i);
    else
      add_face (copy, shown, time, state->faces);
  }
  return state;
}

static gboolean
attach_faces (gpointer data, const GstVideoInfo *info, GstBuffer *frame,
    GstClockTime time)
{
  Copy *copy = data;

  copy->info = info;

  g_autoptr (SrcirlsState) state = state_at (copy, time);

  srcirls_meta_attach (frame, state);
  return TRUE;
}

gboolean
label_annotate (const LabelVideo *video, guint threads, gint fd, GError **error)
{
  g_autoptr (GArray) parts = list_parts (video->listing);
  g_autoptr (GArray) current = g_array_new (FALSE, FALSE, sizeof (Part));
  Copy copy = { .video = video, .parts = parts, .current = current };

  return label_copy (video,
      &(LabelEdit){ "annotated", "srcirlsoverlay", attach_faces, &copy },
      threads, fd, error);
}
