/* Stands in for SteamVR's client library, under Valve's own loader. A person stands at x = 0.5, turned 90 degrees to
 * the left, with two controllers and three trackers. The slots are those of IVRSystem_023. */
#include "orders.h"

typedef struct { float matrix[3][4], velocities[6]; int result; char is_valid, is_connected; } Pose;
typedef struct { unsigned packet; UINT64 pressed, touched; float axes[5][2]; } Buttons;
static const struct { int kind, hand; const char *serial; float x, y, z; } devices[] = {
  {1, 0, "HMD", 0.5f, 1.7f, 0}, {4, 0, "BASE", 2, 2, 2}, {2, 2, "C-R", 0.2f, 1.1f, -0.3f}, {2, 1, "C-L", 0.2f, 1.1f, 0.3f},
  {3, 0, "T-R", 0.5f, 0.1f, -0.1f}, {3, 0, "T-H", 0.6f, 1, 0}, {3, 0, "T-L", 0.5f, 0.1f, 0.1f},
};
#define DEVICES 7
#define BACKGROUND 3
#define STANDING 1
static void *system_table[47];

static void poses(int universe, float ahead, Pose *out, unsigned count) {
  misbehave();
  memset(out, 0, count * sizeof *out);
  for (int at = 0; at < DEVICES && universe == STANDING; at++)
    out[at] = (Pose){{{0, 0, 1, devices[at].x}, {0, 1, 0, devices[at].y}, {-1, 0, 0, devices[at].z}}, {0}, 200, 1, 1};
  if (ordered("unplugged")) out[3].is_valid = 0;
}
static int hand(unsigned at) { return devices[at].hand; }
static int kind(unsigned at) { return devices[at].kind; }
static unsigned serial(unsigned at, int property, char *out, unsigned room, int *error) {
  unsigned needed = strlen(devices[at].serial) + 1;
  *error = room < needed ? 3 : 0;
  if (!*error) strcpy(out, devices[at].serial);
  return needed;
}
static char next_event(unsigned *event, unsigned size) { *event = 700; return ordered("quit"); }
static char buttons(unsigned at, Buttons *out, unsigned size) {
  *out = (Buttons){1, ordered("menu") << 1, 0, {{0}, {devices[at].hand == 2 ? 0.75f : 0}}};
  return size == sizeof *out;
}
static void acknowledge_quit(void) { fclose(fopen("acknowledged", "w")); }

static int init(void *self, int application, const char *more) { return application != BACKGROUND ? 1 : ordered("quit") ? 121 : 0; }
static int nothing(void *self) { return 0; }
static void *find(void *self, const char *name, int *error) {
  system_table[11] = poses, system_table[18] = hand, system_table[19] = kind, system_table[27] = serial;
  system_table[29] = next_event, system_table[34] = buttons, system_table[44] = acknowledge_quit;
  int is_known = !strcmp(name, "FnTable:IVRSystem_023");
  if (error) *error = is_known ? 0 : 105;
  return is_known ? system_table : NULL;
}
static const char *no_words(void *self, int error) { return ""; }
static void *core_table[] = {init, nothing, nothing, find, nothing, no_words, no_words}, **core = core_table;

__declspec(dllexport) void *VRClientCoreFactory(const char *name, int *error) { return &core; }
