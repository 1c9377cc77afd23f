// rounding.c: prints what `narrow` of rounding.mlir makes of some numbers.
#include <math.h>
#include <stdio.h>

struct return_f32_f32_f32_f32_f32 {
  float field0, field1, field2, field3, field4;
};
struct return_f32_f32_f32_f32_f32 narrow(double x);

int main(void) {
  const double numbers[] = {1.5, -0.0, 0x1.0000008p0, 0x1.000001p0, -0x1.000001p0, -0x1p-150, 0x1p200, -INFINITY};
  for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++) {
    struct return_f32_f32_f32_f32_f32 r = narrow(numbers[i]);
    printf("%a: %a %a %a %a %a\n", numbers[i], r.field0, r.field1, r.field2, r.field3, r.field4);
  }
  return 0;
}
