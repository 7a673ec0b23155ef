/* The stated limits. Past one, input is refused with SRCIRLS_ERROR_LIMIT. */
#pragma once

/* Of a photo or a video frame. */
#define SRCIRLS_MAX_PICTURE_SIDE 32768
#define SRCIRLS_MAX_PICTURE_PIXELS 256000000

/* In one frame; beyond it the least certain faces are left out. */
#define SRCIRLS_MAX_FRAME_FACES 256

#define SRCIRLS_MAX_GALLERY_FACES 200000
#define SRCIRLS_MAX_DIM 4096
#define SRCIRLS_MAX_MODEL_DIM 1024
#define SRCIRLS_MAX_CROP_SIDE 144
#define SRCIRLS_MAX_COPIES 4 /* blurred ones, of each enrolled face */

/* In bytes of UTF-8: a name must fit in a file name. */
#define SRCIRLS_MAX_NAME_BYTES 255
