// Something of each kind that clang puts in an object.
__constant int table[5] = {1, 2, 3, 4, 5};
__constant char text[] = "hi\n\"x\377";
__global int counter = 3;
__global long zeros[10];
__global int *__global pointer = &counter;
static __global int kept[4];
__attribute__((visibility("default"))) __global int open = 7;
int elsewhere(int);

__attribute__((noinline)) static int tally(int x) { return x * kept[x]++ + table[x] + text[x]; }
__attribute__((noinline)) int descend(int x) { return x ? descend(x - 1) * descend(x / 2) + tally(x) : open; }

__kernel __attribute__((reqd_work_group_size(64, 1, 1))) void loop(__global int *a, int n, __local int *y) {
  for (int i = 0; i < n; i++)
    a[i] += tally(y[i]) + *pointer;
}

__kernel void calls(__global int *a) { a[0] = descend(a[1]) + elsewhere(a[2]); }
