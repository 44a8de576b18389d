/* A check tells a stand-in what to do by making a file of that name in the working folder. */
#include <stdio.h>
#include <string.h>
#include <windows.h>

static int ordered(const char *name) { return GetFileAttributesA(name) != INVALID_FILE_ATTRIBUTES; }

static void misbehave(void) {
  if (DeleteFileA("hang")) Sleep(INFINITE);
  if (DeleteFileA("crash")) TerminateProcess(GetCurrentProcess(), 0xC0000005);
}
