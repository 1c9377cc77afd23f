// What kernels.c needs of a GPU, and the same on the host, where host.c makes a thread of each work-item.
typedef signed char i8;
typedef unsigned char u8;
typedef short i16;
typedef unsigned short u16;
typedef int i32;
typedef unsigned u32;
typedef long i64;
typedef unsigned long u64;
typedef _Float16 f16;
typedef float f32;
typedef double f64;
#define VECTOR(type, count) type __attribute__((ext_vector_type(count)))

#ifndef WAVE
#define WAVE 32
#endif

#ifdef __AMDGPU__

#define KERNEL __attribute__((amdgpu_kernel, visibility("protected"))) void
#define SHARED static __attribute__((address_space(3), loader_uninitialized))
#define ITEM(axis) __builtin_amdgcn_workitem_id_##axis()
#define GROUP(axis) __builtin_amdgcn_workgroup_id_##axis()
#define GROUP_SIZE(axis) __builtin_amdgcn_workgroup_size_##axis()
#define GRID_SIZE(axis) __builtin_amdgcn_grid_size_##axis()

static inline void barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

// A builtin that reads other lanes, and what it gives in terms of from_lane.
#define ACROSS(builtin, meaning) (builtin)

#else

typedef struct sizes {
  u32 x, y, z;
} sizes;
extern _Thread_local sizes host_item;
extern sizes host_group, host_group_size, host_grid_size;

#define KERNEL void
#define SHARED static
#define ITEM(axis) host_item.axis
#define GROUP(axis) host_group.axis
#define GROUP_SIZE(axis) host_group_size.axis
#define GRID_SIZE(axis) host_grid_size.axis
#define ACROSS(builtin, meaning) (meaning)

void barrier(void);
// What a lane of this wave gives as `value`. The whole workgroup must call it.
u32 from_lane(u32 lane, u32 value);

#endif

#define INDEX(axis) (GROUP(axis) * GROUP_SIZE(axis) + ITEM(axis))
