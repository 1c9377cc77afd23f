// For each point, finds the first of the nearest of `count` centres. The distance comes from distance.mlir.
unsigned byte_distance(uint2 p, uint2 q);

__kernel void nearest(__global unsigned *choices, __global const uint2 *points, __global const uint2 *centres,
                      unsigned count) {
  unsigned i = __builtin_amdgcn_workgroup_id_x() * __builtin_amdgcn_workgroup_size_x() +
               __builtin_amdgcn_workitem_id_x();
  unsigned least = ~0u;
  for (unsigned centre = 0; centre < count; centre++) {
    unsigned apart = byte_distance(points[i], centres[centre]);
    if (apart < least) {
      least = apart;
      choices[i] = centre;
    }
  }
}
