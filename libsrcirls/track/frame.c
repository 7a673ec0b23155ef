#include "track/frame.h"

gboolean
srcirls_frame_ignores (const SrcirlsFrame *frame, SrcirlsBox box)
{
  return srcirls_boxes_contain (frame->ignored,
      srcirls_affine_apply (
          frame->luma->scene_to_stored, srcirls_box_centre (box)));
}
