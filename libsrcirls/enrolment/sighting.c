#include "enrolment/sighting.h"

/* Not reached by the middle one of three equal faces in a row. */
#define SUBJECT_RATIO 2.5F

/* Of the best view's merit: a weaker one is varied only by its blur. */
#define MIN_RELATIVE_MERIT 0.8F

static void
clear_sighting (gpointer data)
{
  g_ptr_array_unref (((SrcirlsSighting *) data)->views);
}

GArray *
srcirls_sightings_new (void)
{
  GArray *sightings = g_array_new (FALSE, FALSE, sizeof (SrcirlsSighting));

  g_array_set_clear_func (sightings, clear_sighting);
  return sightings;
}

SrcirlsSighting *
srcirls_sightings_add (GArray *sightings, SrcirlsView *view, gfloat dominance)
{
  SrcirlsSighting sighting = {
    .views =
        g_ptr_array_new_with_free_func ((GDestroyNotify) srcirls_view_unref),
    .dominance = dominance,
  };

  g_ptr_array_add (sighting.views, srcirls_view_ref (view));
  g_array_append_val (sightings, sighting);
  return &g_array_index (sightings, SrcirlsSighting, sightings->len - 1);
}

SrcirlsView *
srcirls_sighting_best (const SrcirlsSighting *sighting)
{
  return sighting->views->pdata[0];
}

SrcirlsSighting *
srcirls_sightings_top (const GArray *sightings)
{
  SrcirlsSighting *top = NULL;

  for (guint i = 0; i < sightings->len; i++) {
    SrcirlsSighting *sighting = &g_array_index (sightings, SrcirlsSighting, i);

    if (!top || sighting->dominance > top->dominance)
      top = sighting;
  }
  return top;
}

SrcirlsSighting *
srcirls_sightings_subject (const GArray *sightings)
{
  SrcirlsSighting *top = srcirls_sightings_top (sightings);
  gfloat total = 0;

  for (guint i = 0; i < sightings->len; i++)
    total += g_array_index (sightings, SrcirlsSighting, i).dominance;
  return top && top->dominance >= SUBJECT_RATIO * (total - top->dominance)
      ? top
      : NULL;
}

gboolean
srcirls_sightings_lack_colour (const GArray *sightings)
{
  for (guint i = 0; i < sightings->len; i++)
    if (srcirls_sighting_best (&g_array_index (sightings, SrcirlsSighting, i))
            ->liveness != SRCIRLS_LIVENESS_NO_COLOUR)
      return FALSE;
  return sightings->len > 0;
}

static gfloat
merit (const SrcirlsView *view)
{
  return srcirls_view_grade (view) < SRCIRLS_GRADE_GOOD
      ? 0
      : view->quality * view->detection.confidence;
}

static gint
compare_merit (gconstpointer a, gconstpointer b)
{
  gfloat first = merit (*(SrcirlsView *const *) a);
  gfloat second = merit (*(SrcirlsView *const *) b);

  return (first < second) - (first > second);
}

void
srcirls_views_thin (GPtrArray *views, guint count)
{
  g_ptr_array_sort (views, compare_merit);
  while (views->len > 1 &&
      merit (views->pdata[views->len - 1]) <=
          MIN_RELATIVE_MERIT * merit (views->pdata[0]))
    g_ptr_array_remove_index (views, views->len - 1);

  while (views->len > count) {
    guint spare = 1;
    gfloat most = -1;

    for (guint worse = 1; worse < views->len; worse++) {
      for (guint better = 0; better < worse; better++) {
        gfloat cosine =
            srcirls_view_similarity (views->pdata[better], views->pdata[worse]);

        if (cosine > most) {
          most = cosine;
          spare = worse;
        }
      }
    }
    g_ptr_array_remove_index (views, spare);
  }
}
