/* The upper tail of strangers' scores. A stranger's score is the best of their
 * matches with each person, and such maxima follow a Gumbel distribution, whose
 * tail is exponential. */
#pragma once

#include <glib.h>

typedef struct {
  gfloat location, scale;
} SrcirlsTail;

/* From @count scores, and for each the number of the stranger who got it: below
 * @n_people, of whom there are two or more. The tail is for a gallery with
 * @growth times as many people, and is widened for what so few scores leave
 * uncertain. */
SrcirlsTail srcirls_tail_fit (const gdouble *scores, const guint32 *people,
    guint count, guint n_people, gdouble growth);

/* The share of strangers with @score or more: above 0, and at most 1. It is 1
 * for a @tail that no fit could have made. */
gdouble srcirls_tail_chance (SrcirlsTail tail, gdouble score);
