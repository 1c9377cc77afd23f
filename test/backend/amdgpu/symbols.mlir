// Any name that is accepted reaches the object file as it is, and leaves the bytes alone.
// REQUIRES: llvm-22
// RUN: weft-opt %s --emit=asm | llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx1100 -filetype=obj -o %t.o
// RUN: llvm-objcopy-22 -O binary --only-section=.text %t.o %t.text
// RUN: weft-opt %s --emit=bin -o %t.bin
// RUN: cmp %t.text %t.bin
// RUN: llvm-readelf-22 -s %t.o | FileCheck %s

// CHECK-DAG: 8 FUNC LOCAL DEFAULT {{[0-9]+}} v0{{$}}
low.func.def target<amdgpu.rdna3.core> @v0() {
  low.return
}

// CHECK-DAG: 8 FUNC LOCAL DEFAULT {{[0-9]+}} max{{$}}
low.func.def target<amdgpu.rdna3.core> @max() {
  low.return
}

// CHECK-DAG: 8 FUNC LOCAL DEFAULT {{[0-9]+}} s_endpgm{{$}}
low.func.def target<amdgpu.rdna3.core> @s_endpgm() {
  low.return
}

// CHECK-DAG: 8 FUNC LOCAL DEFAULT {{[0-9]+}} 1{{$}}
low.func.def target<amdgpu.rdna3.core> @"1"() {
  low.return
}

// CHECK-DAG: 8 FUNC GLOBAL DEFAULT {{[0-9]+}} a"b\c; d@é{{$}}
low.func.def public target<amdgpu.rdna3.core> @"a\22b\\c; d@é"() {
  low.return
}

// CHECK-DAG: 8 FUNC GLOBAL PROTECTED {{[0-9]+}} outer{{$}}
low.func.def target<amdgpu.rdna3.core> export("outer", {linkage = dso_local}) @inner() {
  low.return
}
