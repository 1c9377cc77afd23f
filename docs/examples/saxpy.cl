__kernel void saxpy(__global float *y, __global const float *x, float a) {
  unsigned i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
               __builtin_amdgcn_workitem_id_x();
  y[i] += a * x[i];
}
