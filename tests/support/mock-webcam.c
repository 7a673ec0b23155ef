/* Preloaded, this makes /dev/zero a webcam for the real v4l2src. MOCK_MODES
 * lists its modes, as in "YUYV 1920x1080@5 MJPG 1280x720@30". Raw frames are
 * zeros, and every JPEG frame is the file MOCK_JPEG. */
#include <errno.h>
#include <fcntl.h>
#include <glib.h>
#include <linux/videodev2.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#define MAX_MODES 16

typedef struct {
  guint32 format, width, height, rate;
} Mode;

static Mode modes[MAX_MODES], chosen;
static guint n_modes;
static gint camera = -1;

static guint32
next_number (gchar **text)
{
  return strtoul (*text + 1, text, 10);
}

static void
read_modes (void)
{
  gchar *text = getenv ("MOCK_MODES");

  for (n_modes = 0; text && *text && n_modes < MAX_MODES;
       text += *text == ' ') {
    Mode *mode = &modes[n_modes++];

    mode->format = v4l2_fourcc (text[0], text[1], text[2], text[3]);
    text += 4;
    mode->width = next_number (&text);
    mode->height = next_number (&text);
    mode->rate = next_number (&text);
  }
  chosen = modes[0];
}

/* The mode number @index of those that have what is not 0 in @wanted. */
static const Mode *
find_mode (Mode wanted, guint index)
{
  for (const Mode *mode = modes; mode < modes + n_modes; mode++) {
    gboolean repeats_format = mode > modes && mode[-1].format == mode->format;

    if ((wanted.format ? mode->format == wanted.format : !repeats_format) &&
        (!wanted.width || mode->width == wanted.width) && index-- == 0)
      return mode;
  }
  return NULL;
}

static gboolean
settle_format (struct v4l2_pix_format *format, gboolean choose)
{
  const Mode *mode =
      find_mode ((Mode){ format->pixelformat, format->width, 0, 0 }, 0);

  if (!mode)
    mode = modes;
  if (choose)
    chosen = *mode;
  *format = (struct v4l2_pix_format){
    .width = mode->width,
    .height = mode->height,
    .pixelformat = mode->format,
    .field = V4L2_FIELD_NONE,
    .bytesperline = mode->format == V4L2_PIX_FMT_YUYV ? 2 * mode->width : 0,
    .sizeimage = 2 * mode->width * mode->height,
    .colorspace = V4L2_COLORSPACE_SRGB,
  };
  return TRUE;
}

static gboolean
list_modes (guint32 request, gpointer data)
{
  struct v4l2_fmtdesc *format = data;
  struct v4l2_frmsizeenum *size = data;
  struct v4l2_frmivalenum *rate = data;
  const Mode *mode = NULL;

  if (request == VIDIOC_ENUM_FMT &&
      (mode = find_mode ((Mode){ 0 }, format->index))) {
    format->pixelformat = mode->format;
  } else if (request == VIDIOC_ENUM_FRAMESIZES &&
      (mode = find_mode (
           (Mode){ .format = size->pixel_format }, size->index))) {
    size->type = V4L2_FRMSIZE_TYPE_DISCRETE;
    size->discrete =
        (struct v4l2_frmsize_discrete){ mode->width, mode->height };
  } else if (request == VIDIOC_ENUM_FRAMEINTERVALS &&
      (mode = find_mode (
           (Mode){ rate->pixel_format, rate->width, 0, 0 }, rate->index))) {
    rate->type = V4L2_FRMIVAL_TYPE_DISCRETE;
    rate->discrete = (struct v4l2_fract){ 1, mode->rate };
  }
  return mode != NULL;
}

static gboolean
answer (guint32 request, gpointer data)
{
  struct v4l2_format *format = data;
  struct v4l2_input *input = data;

  switch (request) {
    case VIDIOC_ENUMINPUT:
      input->type = V4L2_INPUT_TYPE_CAMERA;
      return input->index == 0;
    case VIDIOC_G_FMT:
      format->fmt.pix.pixelformat = chosen.format;
      format->fmt.pix.width = chosen.width;
      return settle_format (&format->fmt.pix, FALSE);
    case VIDIOC_TRY_FMT:
    case VIDIOC_S_FMT:
      return settle_format (&format->fmt.pix, request == VIDIOC_S_FMT);
    case VIDIOC_G_PARM:
    case VIDIOC_S_PARM:
      ((struct v4l2_streamparm *) data)->parm.capture =
          (struct v4l2_captureparm){ .capability = V4L2_CAP_TIMEPERFRAME,
            .timeperframe = { 1, chosen.rate } };
      return TRUE;
    default:
      return list_modes (request, data);
  }
}

int
ioctl (int fd, unsigned long request, ...)
{
  va_list rest;

  va_start (rest, request);
  gpointer data = va_arg (rest, gpointer);
  va_end (rest);

  if ((guint32) request == VIDIOC_QUERYCAP) {
    camera = fd;
    read_modes ();
    *(struct v4l2_capability *) data = (struct v4l2_capability){
      .capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_READWRITE,
    };
    return 0;
  }
  if (fd != camera)
    return (int) syscall (SYS_ioctl, fd, request, data);
  errno = EINVAL;
  return answer (request, data) ? 0 : -1;
}

ssize_t
read (int fd, void *buf, size_t nbytes)
{
  if (fd == camera)
    usleep (G_USEC_PER_SEC / chosen.rate);
  if (fd != camera || chosen.format != V4L2_PIX_FMT_MJPEG)
    return syscall (SYS_read, fd, buf, nbytes);

  const gchar *path = getenv ("MOCK_JPEG");
  gint file = path ? open (path, O_RDONLY) : -1;
  ssize_t size = syscall (SYS_read, file, memset (buf, 0, nbytes), nbytes);

  close (file);
  /* v4l2src takes a short read for one that was interrupted. */
  return size < 0 ? size : (ssize_t) nbytes;
}
