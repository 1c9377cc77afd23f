// poly_main.c: calls the functions of poly-to-c.mlir.
#include <stdint.h>
#include <stdio.h>

int32_t product(int32_t a, int32_t x);
int64_t map(int64_t x);
int8_t wrap(int8_t x);

int main(void) {
  printf("product %d\nmap %d\nwrap %d\n", (int)product(4, 3), (int)map(10), wrap(5));
  return 0;
}
