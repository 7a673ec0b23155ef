/* What one photo or clip shows: the people in it. */
#pragma once

#include "match/decision.h"

/* One person in one photo or clip. */
typedef struct {
  GPtrArray *views; /* projected SrcirlsView, the best first; never empty */
  gfloat dominance; /* only its ratio to the others' there means anything */
  gboolean judged;  /* in a clip, by a gallery, which gave this verdict: */
  SrcirlsVerdict verdict;
} SrcirlsSighting;

/* An array of SrcirlsSighting that frees their views. */
GArray *srcirls_sightings_new (void);

/* Appends a sighting with one view, which is referenced. */
SrcirlsSighting *srcirls_sightings_add (
    GArray *sightings, SrcirlsView *view, gfloat dominance);

SrcirlsView *srcirls_sighting_best (const SrcirlsSighting *sighting);

/* The most dominant, or NULL if there is none. */
SrcirlsSighting *srcirls_sightings_top (const GArray *sightings);

/* The most dominant if it far outweighs all others together; else NULL. */
SrcirlsSighting *srcirls_sightings_subject (const GArray *sightings);

/* Whether there are faces, and the liveness test found colour in none. One grey
 * face among others is only a picture on the wall. */
gboolean srcirls_sightings_lack_colour (const GArray *sightings);

/* Drops the poor SrcirlsView of one person, and then the worse of the two most
 * alike, until @count are left. The best view always stays, and comes first. */
void srcirls_views_thin (GPtrArray *views, guint count);
