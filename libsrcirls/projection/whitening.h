/* Within-person whitening: centres vectors, and shrinks the directions in which
 * one person's pictures differ from each other. */
#pragma once

#include <glib.h>

/* A whitening is this many floats: the centre, then the columns of a lower
 * triangular matrix, each from the diagonal down. */
gsize srcirls_whitening_size (guint dim);

/* Learns from @count rows of @dim values, which it spoils. A person's mirror
 * image, whose values are in the order of @mirror, counts as one more picture
 * of them, so one photo a person will do. Returns NULL if a row is not finite.
 */
gfloat *srcirls_whitening_fit (gfloat *rows, const guint32 *labels, guint count,
    guint dim, const guint *mirror);

void srcirls_whitening_apply (
    const gfloat *whitening, guint dim, gfloat *vector);
