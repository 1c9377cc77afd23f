// A type that is spelt again is not read again. One that only starts like it, or has a `>` of its own inside, is.
// RUN: weft-opt %s | FileCheck %s

// CHECK: @f(%a: reg<amdgpu.vgpr x1>, %b: reg<amdgpu.vgpr x1>, %c: reg<amdgpu.vgpr x2>,
// CHECK-SAME: %d: reg<amdgpu.vgpr x2 : vector<2xi32>>, %e: reg<amdgpu.vgpr x2 : vector<2xi32>>)
low.func.def target<amdgpu.rdna3.core> @f(%a: reg<amdgpu.vgpr>, %b: reg<amdgpu.vgpr>, %c: reg<amdgpu.vgpr x2>,
    %d: reg<amdgpu.vgpr x2 : vector<2xi32>>, %e: reg<amdgpu.vgpr x2 : vector<2xi32>>) {
  low.return
}
