/* Stands in for the Kinect runtime. It plays bodies.bin, rows of a time and 75 floats, with a passer-by beside them.
 * Like the runtime, it gives no frame while one is held. It also fails if a body is leaked or released twice. */
#include "orders.h"

typedef struct { void **table; long references; } Object;
typedef struct { int type; float x, y, z; int state; } Joint;

#define MOST_ROWS 2000
#define PARTICIPANT 3
#define PASSER_BY 1
static float rows[MOST_ROWS][76];
static int row_count, row;
static long long given = -1;
static ULONGLONG began;
static void *sensor_table[20], *source_table[12], *reader_table[10], *frame_table[7], *body_table[19];
static Object sensor = {sensor_table}, source = {source_table}, reader = {reader_table}, frame = {frame_table}, bodies[6];

static HRESULT no_interface(Object *self, void *id, void **out) { *out = NULL; return E_NOINTERFACE; }
static ULONG add_reference(Object *self) { return ++self->references; }
static ULONG release(Object *self) {
  if (self->references <= 0) TerminateProcess(GetCurrentProcess(), 2);
  return --self->references;
}
static HRESULT hand_out(Object *object, Object **out) { add_reference(*out = object); return S_OK; }
static HRESULT succeed(Object *self) { return S_OK; }
static HRESULT is_available(Object *self, BOOLEAN *out) { *out = !ordered("unplugged"); return S_OK; }
static HRESULT body_source(Object *self, Object **out) { return hand_out(&source, out); }
static HRESULT open_reader(Object *self, Object **out) { return hand_out(&reader, out); }

static HRESULT latest_frame(Object *self, Object **out) {
  misbehave();
  long long loop_ms = 1000 * rows[row_count - 1][0] + 33, now_ms = GetTickCount64() - began;
  for (row = 0; row + 1 < row_count && 1000 * rows[row + 1][0] <= now_ms % loop_ms;) row++;
  long long number = now_ms / loop_ms * row_count + row;
  if (number == given || frame.references || ordered("unplugged")) return E_PENDING;
  given = number;
  return hand_out(&frame, out);
}

static HRESULT refresh_bodies(Object *self, UINT capacity, Object **out) {
  if (capacity != 6) return E_INVALIDARG;
  for (int body = 0; body < 6; body++) {
    if (bodies[body].references > 20) return E_OUTOFMEMORY;
    if (!out[body]) hand_out(&bodies[body], &out[body]);
  }
  return S_OK;
}
static HRESULT floor_plane(Object *self, float *out) { out[0] = out[2] = 0, out[1] = 1, out[3] = 1.15f; return S_OK; }
static HRESULT relative_time(Object *self, long long *out) { *out = given * 333333; return S_OK; }

static HRESULT joints(Object *self, UINT capacity, Joint *out) {
  if (capacity != 25) return E_INVALIDARG;
  for (int joint = 0; joint < 25; joint++) {
    float *place = &rows[row][1 + 3 * joint], aside = self == &bodies[PASSER_BY] ? 1.5f - 0.02f * row : 0;
    out[joint] = (Joint){joint, place[0] + aside, place[1], place[2] - (aside != 0) * 0.8f, 2};
  }
  return S_OK;
}
static HRESULT tracking_id(Object *self, UINT64 *out) { *out = 72057594037927936ULL + (self - bodies); return S_OK; }
static HRESULT is_tracked(Object *self, BOOLEAN *out) {
  *out = self == &bodies[PARTICIPANT] || (self == &bodies[PASSER_BY] && row > 40);
  return S_OK;
}

__declspec(dllexport) HRESULT GetDefaultKinectSensor(Object **out) {
  FILE *file = fopen("bodies.bin", "rb");
  if (!file) return E_FAIL;
  row_count = fread(rows, sizeof rows[0], MOST_ROWS, file);
  fclose(file);
  void **tables[] = {sensor_table, source_table, reader_table, frame_table, body_table};
  for (int table = 0; table < 5; table++)
    tables[table][0] = no_interface, tables[table][1] = add_reference, tables[table][2] = release;
  for (int body = 0; body < 6; body++) bodies[body].table = body_table;
  sensor_table[6] = sensor_table[7] = succeed, sensor_table[9] = is_available, sensor_table[12] = body_source;
  source_table[8] = open_reader, reader_table[6] = latest_frame;
  frame_table[3] = refresh_bodies, frame_table[4] = floor_plane, frame_table[5] = relative_time;
  body_table[3] = joints, body_table[14] = tracking_id, body_table[15] = is_tracked;
  began = GetTickCount64();
  return hand_out(&sensor, out);
}
