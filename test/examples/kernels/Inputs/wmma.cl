// What docs/examples/kernels/matmul.mlir does, with clang's builtin.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
__kernel __attribute__((reqd_work_group_size(32, 1, 1))) void matmul(__global float *c, __global const half16 *a,
                                                                     __global const half16 *b, unsigned n, unsigned k) {
  unsigned lane = __builtin_amdgcn_workitem_id_x(), top = 16 * __builtin_amdgcn_workgroup_id_y(), steps = k / 16;
  for (unsigned side = 0; side < 2; side++) {
    unsigned column = 32 * __builtin_amdgcn_workgroup_id_x() + 16 * side + lane % 16;
    float8 sum = 0;
    for (unsigned i = 0; i < steps; i++)
      sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(a[(top + lane % 16) * steps + i], b[column * steps + i], sum);
    for (unsigned i = 0; i < 8; i++)
      c[(top + 2 * i + lane / 16) * n + column] = sum[i];
  }
}
