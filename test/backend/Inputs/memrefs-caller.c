// Calls the functions of memrefs.mlir through their C interface, and prints what memrefs.expected has.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct matrix {
  float *allocated, *aligned;
  int64_t offset, sizes[2], strides[2];
} matrix;

typedef struct row {
  int32_t *allocated, *aligned;
  int64_t offset, size, stride;
} row;

// NOLINTBEGIN(bugprone-reserved-identifier): the names are MLIR's
float _mlir_ciface_sum(matrix *m);
void _mlir_ciface_compact(matrix *result, matrix *m);
int32_t _mlir_ciface_prime(int64_t i, int64_t j);
int64_t _mlir_ciface_count(void);
void _mlir_ciface_squares(int64_t n);
void _mlir_ciface_show(row *r);
// NOLINTEND(bugprone-reserved-identifier)

void _mlir_ciface_show(row *r) {
  printf("squares");
  for (int64_t i = 0; i < r->size; i++)
    printf(" %d", r->aligned[r->offset + i * r->stride]);
  printf("\n");
}

int main(void) {
  float data[20];
  for (int i = 0; i < 20; i++)
    data[i] = (float)i;
  matrix transposed = {data, data, 6, {3, 2}, {1, 5}}, copy;
  printf("sum %g\n", _mlir_ciface_sum(&transposed));

  _mlir_ciface_compact(&copy, &transposed);
  printf("compact %dx%d, strides %d %d, misaligned by %d:", (int)copy.sizes[0], (int)copy.sizes[1],
         (int)copy.strides[0], (int)copy.strides[1], (int)((uintptr_t)copy.aligned % 256));
  for (int i = 0; i < 6; i++)
    printf(" %g", copy.aligned[copy.offset + i]);
  printf("\n");
  free(copy.allocated);

  printf("primes %d %d\n", _mlir_ciface_prime(0, 2), _mlir_ciface_prime(1, 1));
  _mlir_ciface_count();
  printf("count %d\n", (int)_mlir_ciface_count());
  _mlir_ciface_squares(5);
}
