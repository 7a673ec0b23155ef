#include "image/geometry.h"

#include <math.h>

SrcirlsPoint
srcirls_box_centre (SrcirlsBox box)
{
  return (SrcirlsPoint){ box.x + box.width / 2, box.y + box.height / 2 };
}

SrcirlsBox
srcirls_box_around (SrcirlsPoint centre, gfloat width, gfloat height)
{
  return (
      SrcirlsBox){ centre.x - width / 2, centre.y - height / 2, width, height };
}

gfloat
srcirls_box_area (SrcirlsBox box)
{
  return box.width * box.height;
}

gboolean
srcirls_box_contains (SrcirlsBox box, SrcirlsPoint point)
{
  return point.x >= box.x && point.x < box.x + box.width && point.y >= box.y &&
      point.y < box.y + box.height;
}

gboolean
srcirls_boxes_contain (const GArray *boxes, SrcirlsPoint point)
{
  for (guint i = 0; boxes && i < boxes->len; i++)
    if (srcirls_box_contains (g_array_index (boxes, SrcirlsBox, i), point))
      return TRUE;
  return FALSE;
}

GstVideoRectangle
srcirls_box_round (SrcirlsBox box)
{
  gint left = (gint) lroundf (box.x), top = (gint) lroundf (box.y);

  return (GstVideoRectangle){ left, top,
    (gint) lroundf (box.x + box.width) - left,
    (gint) lroundf (box.y + box.height) - top };
}

SrcirlsBox
srcirls_box_intersect (SrcirlsBox a, SrcirlsBox b)
{
  gfloat left = MAX (a.x, b.x), top = MAX (a.y, b.y);
  gfloat right = MIN (a.x + a.width, b.x + b.width);
  gfloat bottom = MIN (a.y + a.height, b.y + b.height);

  return (
      SrcirlsBox){ left, top, MAX (right - left, 0), MAX (bottom - top, 0) };
}

SrcirlsBox
srcirls_box_union (SrcirlsBox a, SrcirlsBox b)
{
  if (srcirls_box_area (a) == 0 || srcirls_box_area (b) == 0)
    return srcirls_box_area (a) == 0 ? b : a;

  gfloat left = MIN (a.x, b.x), top = MIN (a.y, b.y);
  gfloat right = MAX (a.x + a.width, b.x + b.width);
  gfloat bottom = MAX (a.y + a.height, b.y + b.height);

  return (SrcirlsBox){ left, top, right - left, bottom - top };
}

gfloat
srcirls_box_overlap (SrcirlsBox a, SrcirlsBox b)
{
  gfloat common = srcirls_box_area (srcirls_box_intersect (a, b));

  if (common <= 0)
    return 0;
  return common / (srcirls_box_area (a) + srcirls_box_area (b) - common);
}

SrcirlsPoint
srcirls_affine_apply (SrcirlsAffine map, SrcirlsPoint point)
{
  return (SrcirlsPoint){ map.xx * point.x + map.xy * point.y + map.x0,
    map.yx * point.x + map.yy * point.y + map.y0 };
}

SrcirlsBox
srcirls_affine_apply_box (SrcirlsAffine map, SrcirlsBox box)
{
  return srcirls_box_around (
      srcirls_affine_apply (map, srcirls_box_centre (box)),
      fabsf (map.xx) * box.width + fabsf (map.xy) * box.height,
      fabsf (map.yx) * box.width + fabsf (map.yy) * box.height);
}

SrcirlsAffine
srcirls_affine_then (SrcirlsAffine first, SrcirlsAffine second)
{
  SrcirlsPoint origin =
      srcirls_affine_apply (second, (SrcirlsPoint){ first.x0, first.y0 });

  return (SrcirlsAffine){
    .xx = second.xx * first.xx + second.xy * first.yx,
    .xy = second.xx * first.xy + second.xy * first.yy,
    .x0 = origin.x,
    .yx = second.yx * first.xx + second.yy * first.yx,
    .yy = second.yx * first.xy + second.yy * first.yy,
    .y0 = origin.y,
  };
}

SrcirlsAffine
srcirls_affine_invert (SrcirlsAffine map)
{
  gfloat determinant = map.xx * map.yy - map.xy * map.yx;
  SrcirlsAffine linear = {
    .xx = map.yy / determinant,
    .xy = -map.xy / determinant,
    .yx = -map.yx / determinant,
    .yy = map.xx / determinant,
  };

  return srcirls_affine_then (
      srcirls_affine_scaling (1, 1, -map.x0, -map.y0), linear);
}

SrcirlsAffine
srcirls_affine_scaling (gfloat x_scale, gfloat y_scale, gfloat x0, gfloat y0)
{
  return (SrcirlsAffine){ .xx = x_scale, .x0 = x0, .yy = y_scale, .y0 = y0 };
}

SrcirlsAffine
srcirls_affine_turning (
    gfloat scale, gfloat degrees, SrcirlsPoint from, SrcirlsPoint to)
{
  gfloat radians = degrees * (gfloat) G_PI / 180;
  gfloat along = scale * cosf (radians), across = scale * sinf (radians);

  return srcirls_affine_then (srcirls_affine_scaling (1, 1, -from.x, -from.y),
      (SrcirlsAffine){ along, -across, to.x, across, along, to.y });
}
