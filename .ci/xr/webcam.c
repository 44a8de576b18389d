// Preloaded, it is the Video4Linux driver of /dev/video0: three bars, red, green and blue, over a grey foot.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <errno.h>
#include <linux/videodev2.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { WIDTH = 320, HEIGHT = 240, BYTES = WIDTH * HEIGHT * 3, SLOT = 1 << 18, BUFFERS = 2 };
static int camera = -1;

static int is_ours(const char *path) { return strcmp(path, "/dev/video0") == 0; }

static int open_camera(void) {
  static unsigned char picture[BYTES];
  for (int at = 0; at < BYTES; at++)
    picture[at] = at / 3 / WIDTH > 200 ? 128 : at / 3 % WIDTH * 3 / WIDTH == at % 3 ? 210 : 40;
  camera = memfd_create("video0", 0);
  if (ftruncate(camera, BUFFERS * SLOT)) return -1;
  for (int buffer = 0; buffer < BUFFERS; buffer++)
    if (pwrite(camera, picture, BYTES, buffer * SLOT) < 0) return -1;
  return camera;
}

#define OPEN(name)                                                               \
  int name(const char *path, int flags, int mode) {                              \
    int (*real)(const char *, int, int) = dlsym(RTLD_NEXT, #name);               \
    return is_ours(path) ? open_camera() : real(path, flags, mode);              \
  }
OPEN(open)
OPEN(open64)

#define STAT(name)                                                               \
  int name(int version, const char *path, void *facts) {                         \
    int (*real)(const char *, void *) = dlsym(RTLD_NEXT, "stat");                \
    return real(is_ours(path) ? "/dev/null" : path, facts);                      \
  }
STAT(__xstat)
STAT(__xstat64)

int ioctl(int file, unsigned long request, void *data) {
  int (*real)(int, unsigned long, void *) = dlsym(RTLD_NEXT, "ioctl");
  struct v4l2_buffer *buffer = data;
  if (file != camera || (request >> 8 & 255) != 'V') return real(file, request, data);
  switch ((unsigned)request) {
    case VIDIOC_QUERYCAP:
      ((struct v4l2_capability *)data)->capabilities = V4L2_CAP_VIDEO_CAPTURE | V4L2_CAP_STREAMING;
      return 0;
    case VIDIOC_S_FMT:
      ((struct v4l2_format *)data)->fmt.pix =
          (struct v4l2_pix_format){WIDTH, HEIGHT, V4L2_PIX_FMT_RGB24, V4L2_FIELD_NONE, WIDTH * 3, BYTES};
      return 0;
    case VIDIOC_REQBUFS:
      ((struct v4l2_requestbuffers *)data)->count = BUFFERS;
      return 0;
    case VIDIOC_QUERYBUF:
      buffer->length = BYTES, buffer->m.offset = buffer->index * SLOT;
      return 0;
    case VIDIOC_DQBUF:
      usleep(33333);
      buffer->index = 0, buffer->length = buffer->bytesused = BYTES;
      return 0;
    case VIDIOC_QBUF: case VIDIOC_STREAMON: case VIDIOC_STREAMOFF:
      return 0;
  }
  errno = EINVAL;
  return -1;
}
