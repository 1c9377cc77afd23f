// Kernels that show what a launch gives them.
typedef float float4 __attribute__((ext_vector_type(4)));
typedef struct pair {
  int first, second;
} pair;

__kernel void idle(__global void *data) {}

__kernel void values(__global double *out, char a, unsigned short b, long c, float4 d, double e, pair f) {
  out[0] = a, out[1] = b, out[2] = c, out[3] = d.w, out[4] = e, out[5] = f.second;
}

// For each axis: the whole workgroups, the size of one, what is left over, and the grid. Then the number of axes.
__kernel void shape(__global unsigned *out) {
  __constant unsigned *words = (__constant unsigned *)__builtin_amdgcn_implicitarg_ptr();
  __constant unsigned short *halves = (__constant unsigned short *)words;
  __constant unsigned *packet = (__constant unsigned *)__builtin_amdgcn_dispatch_ptr();
  for (int axis = 0; axis < 3; axis++)
    *out++ = words[axis], *out++ = halves[6 + axis], *out++ = halves[9 + axis], *out++ = packet[3 + axis];
  *out = halves[32];
}

__kernel __attribute__((reqd_work_group_size(4, 1, 1))) void mirror(__global int *data, __local char *bytes,
                                                                    __local int *words) {
  int item = __builtin_amdgcn_workitem_id_x();
  bytes[item] = item;
  words[item] = data[item];
  __builtin_amdgcn_fence(__ATOMIC_SEQ_CST, "workgroup");
  data[item] = words[3 - item] * 10 + bytes[item ^ 1];
}

__kernel void stack(__global int *data) {
  volatile __private int *words = __builtin_alloca(4 * *data + 4);
  words[*data] = 7;
  *data += words[*data];
}

int counter = 40;
int *pointer = &counter;
__kernel void variables(__global int *out) { *out = *pointer += 2; }
