// Runs a kernel of kernels.c on the host: one workgroup at a time, with a thread for each work-item.
#include "device.h"

#include <pthread.h>

_Thread_local sizes host_item;
sizes host_group, host_group_size, host_grid_size;

static pthread_barrier_t meeting;
static void (*kernel)(void *, const void *, u32);
static void *output;
static const void *input;
static u32 number;

void barrier(void) { pthread_barrier_wait(&meeting); }

u32 from_lane(u32 lane, u32 value) {
  static u32 values[1024];
  values[host_item.x] = value;
  barrier();
  value = values[host_item.x / WAVE * WAVE + lane % WAVE];
  barrier();
  return value;
}

static void *work(void *item) {
  host_item = *(sizes *)item;
  kernel(output, input, number);
  return 0;
}

static void run_workgroup(void) {
  static sizes items[1024];
  pthread_t threads[1024];
  u32 count = 0;
  for (host_item.z = 0; ITEM(z) < GROUP_SIZE(z) && INDEX(z) < GRID_SIZE(z); host_item.z++)
    for (host_item.y = 0; ITEM(y) < GROUP_SIZE(y) && INDEX(y) < GRID_SIZE(y); host_item.y++)
      for (host_item.x = 0; ITEM(x) < GROUP_SIZE(x) && INDEX(x) < GRID_SIZE(x); host_item.x++)
        items[count++] = host_item;
  pthread_barrier_init(&meeting, 0, count);
  for (u32 i = 0; i < count; i++)
    pthread_create(&threads[i], 0, work, &items[i]);
  for (u32 i = 0; i < count; i++)
    pthread_join(threads[i], 0);
  pthread_barrier_destroy(&meeting);
}

void launch(void (*function)(void *, const void *, u32), const sizes *grid, const sizes *group, void *out,
            const void *in, u32 n) {
  kernel = function, host_grid_size = *grid, host_group_size = *group, output = out, input = in, number = n;
  for (host_group.z = 0; GROUP(z) * group->z < grid->z; host_group.z++)
    for (host_group.y = 0; GROUP(y) * group->y < grid->y; host_group.y++)
      for (host_group.x = 0; GROUP(x) * group->x < grid->x; host_group.x++)
        run_workgroup();
}
