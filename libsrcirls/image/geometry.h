/* Points, boxes and affine maps. Pixel (0, 0) covers the square from (0, 0) to
 * (1, 1), so its centre is (0.5, 0.5). */
#pragma once

#include <gst/video/video.h>

typedef struct {
  gfloat x, y;
} SrcirlsPoint;

typedef struct {
  gfloat x, y, width, height;
} SrcirlsBox;

/* x' = xx x + xy y + x0, y' = yx x + yy y + y0 */
typedef struct {
  gfloat xx, xy, x0;
  gfloat yx, yy, y0;
} SrcirlsAffine;

SrcirlsPoint srcirls_box_centre (SrcirlsBox box);
SrcirlsBox srcirls_box_around (
    SrcirlsPoint centre, gfloat width, gfloat height);
gfloat srcirls_box_area (SrcirlsBox box);
gboolean srcirls_box_contains (SrcirlsBox box, SrcirlsPoint point);

/* Whether any of @boxes, an array of SrcirlsBox or NULL, holds @point. */
gboolean srcirls_boxes_contain (const GArray *boxes, SrcirlsPoint point);

/* With each edge at the nearest pixel boundary. */
GstVideoRectangle srcirls_box_round (SrcirlsBox box);

/* Has no area if the two do not meet. */
SrcirlsBox srcirls_box_intersect (SrcirlsBox a, SrcirlsBox b);

/* A box without area adds nothing. */
SrcirlsBox srcirls_box_union (SrcirlsBox a, SrcirlsBox b);

/* Intersection over union, 0 to 1. */
gfloat srcirls_box_overlap (SrcirlsBox a, SrcirlsBox b);

SrcirlsPoint srcirls_affine_apply (SrcirlsAffine map, SrcirlsPoint point);

/* The least box that holds the image of @box. */
SrcirlsBox srcirls_affine_apply_box (SrcirlsAffine map, SrcirlsBox box);

/* The map that applies @first, then @second. */
SrcirlsAffine srcirls_affine_then (SrcirlsAffine first, SrcirlsAffine second);
SrcirlsAffine srcirls_affine_invert (SrcirlsAffine map);

/* Scales each axis, then moves the origin to (@x0, @y0). */
SrcirlsAffine srcirls_affine_scaling (
    gfloat x_scale, gfloat y_scale, gfloat x0, gfloat y0);

/* Scales, turns clockwise by @degrees, and puts the point @from at @to. */
SrcirlsAffine srcirls_affine_turning (
    gfloat scale, gfloat degrees, SrcirlsPoint from, SrcirlsPoint to);
