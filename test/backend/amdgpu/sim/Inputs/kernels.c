// Kernels that compile both for AMDGPU and for the host. kernels.py reads the line above each:
//   grid, workgroup, the type and count of the output, those of the input, and n
// An output whose type has a `~` need only be close to the host's.
#include "device.h"

#define ADD(place, value) __atomic_fetch_add(place, value, __ATOMIC_RELAXED)
#define MIN __builtin_elementwise_min
#define MAX __builtin_elementwise_max

// LAUNCH 200 64 f32[200] f32[400] 190
KERNEL saxpy(f32 *out, const f32 *in, u32 n) {
  u32 i = INDEX(x);
  if (i < n)
    out[i] = 2.5f * in[i] + in[n + i];
}

// LAUNCH 256 128 u32[2] u32[256] 250
KERNEL reduction(u32 *out, const u32 *in, u32 n) {
  SHARED u32 sums[128];
  u32 item = ITEM(x);
  sums[item] = INDEX(x) < n ? in[INDEX(x)] : 0;
  for (u32 step = GROUP_SIZE(x) / 2; barrier(), step; step /= 2)
    if (item < step)
      sums[item] += sums[item + step];
  if (item == 0)
    out[GROUP(x)] = sums[0];
}

// LAUNCH 16,16 8,8 f32[256] f32[512] 16
KERNEL matrix_product(f32 *out, const f32 *in, u32 n) {
  SHARED f32 left[8][8], right[8][8];
  u32 x = ITEM(x), y = ITEM(y), column = INDEX(x), row = INDEX(y);
  f32 sum = 0;
  for (u32 tile = 0; tile < n; tile += 8) {
    left[y][x] = in[row * n + tile + x];
    right[y][x] = in[n * n + (tile + y) * n + column];
    barrier();
    for (u32 k = 0; k < 8; k++)
      sum = __builtin_fmaf(left[y][k], right[k][x], sum);
    barrier();
  }
  out[row * n + column] = sum;
}

// LAUNCH 192 96 u32[16] u8[500] 500
KERNEL histogram(u32 *out, const u8 *in, u32 n) {
  SHARED u32 bins[16];
  if (ITEM(x) < 16)
    bins[ITEM(x)] = 0;
  barrier();
  for (u32 i = INDEX(x); i < n; i += GRID_SIZE(x))
    ADD(&bins[in[i] % 16], 1);
  barrier();
  if (ITEM(x) < 16)
    ADD(&out[ITEM(x)], bins[ITEM(x)]);
}

// LAUNCH 80 40 u64[8] u64[80] 0
KERNEL atomics(u64 *out, const u64 *in, u32 n) {
  u64 value = in[INDEX(x)], seen = 0;
  ADD(&out[0], value);
  __atomic_fetch_max(&out[1], value, __ATOMIC_RELAXED);
  __atomic_fetch_xor(&out[2], value, __ATOMIC_RELAXED);
  __atomic_fetch_min((i32 *)&out[3], (i32)value, __ATOMIC_RELAXED);
  __atomic_fetch_or((u32 *)&out[4], 1u << value % 29, __ATOMIC_SEQ_CST);
  ADD(&out[5], ADD((u32 *)&out[6], 3));
  while (!__atomic_compare_exchange_n(&out[7], &seen, seen * 3 + 1, 0, __ATOMIC_RELAXED, __ATOMIC_RELAXED))
    ;
}

// LAUNCH 70 64 u32[70] u16[70] 40
KERNEL divergent_loops(u32 *out, const u16 *in, u32 n) {
  u32 value = in[INDEX(x)], total = 0;
  for (u32 step = 0; value > 1 && step < n; step++) {
    value = value % 2 ? 3 * value + 1 : value / 2;
    switch (value % 5) {
    case 0: continue;
    case 1: total += step; break;
    case 3:
      for (u32 rest = value % 16; rest; rest &= rest - 1)
        total ^= rest << step % 8;
      break;
    default:
      if (total > 3000)
        goto done;
    }
    total++;
  }
done:
  out[INDEX(x)] = total;
}

// LAUNCH 64 64 u64[640] u64[128] 12345
KERNEL division(u64 *out, const u64 *in, u32 n) {
  u64 a = in[INDEX(x)], b = in[64 + INDEX(x)] >> INDEX(x) | 2, *row = out + 10 * INDEX(x);
  row[0] = a / b, row[1] = a % b;
  row[2] = (i64)a / (i64)(b ^ -(a & 1) << 2 & ~1ul), row[3] = (i64)a % (i64)(b & ~1ul);
  row[4] = (u32)a / (u32)b, row[5] = (i32)a % (i32)(b & ~1ul);
  row[6] = (u16)a / (u16)b, row[7] = (i8)a / (i8)b;
  row[8] = in[0] / n + in[1] % (in[2] | 1), row[9] = a / 1000 + (i64)a % 7;
}

// LAUNCH 64 32 u32[1536] u32[192] 77
KERNEL bits(u32 *out, const u32 *in, u32 n) {
  u32 a = in[INDEX(x)], b = in[64 + INDEX(x)], c = in[128 + INDEX(x)], *next = out + 24 * INDEX(x);
  u64 wide = (u64)a << 32 | b;
  *next++ = __builtin_popcount(a) + __builtin_clz(b | 1) * 64 + __builtin_ctz(c | 1u << 31) * 4096;
  *next++ = __builtin_bitreverse32(a), *next++ = __builtin_bswap32(b), *next++ = __builtin_rotateleft32(a, b);
  *next++ = (a & b) | (~a & c), *next++ = a ^ b ^ c, *next++ = (a >> 5 & 0x3ff) + ((i32)(b << 7) >> 20);
  *next++ = MIN(MIN(a, b), c), *next++ = MAX(MIN((i32)a, 1000), -1000), *next++ = MAX(MIN(a, b), c);
  *next++ = (a & 0xffffff) * (b & 0xffffff) + c, *next++ = (u64)a * b >> 32, *next++ = (i64)(i32)a * (i32)b >> 32;
  *next++ = wide >> c % 64, *next++ = (i64)wide >> c % 64 >> 16, *next++ = wide << c % 64 >> 24;
  *next++ = __builtin_elementwise_add_sat(a, b), *next++ = __builtin_elementwise_sub_sat((i32)a, (i32)b);
  *next++ = (u16)((u16)a * (u32)(u16)b + (u16)c), *next++ = (i16)a >> c % 16, *next++ = MAX((i16)a, (i16)b);
  *next++ = __builtin_bitreverse32(n) + __builtin_popcountl(~(u64)n) + __builtin_clz(n) + (n >> 2 & 15) + MIN(n, in[0]);
  *next++ = wide * wide >> 29, *next++ = wide < (u64)c << 31;
}

#define ARITHMETIC(type)                                                                                               \
  type a = in[INDEX(x)], b = in[128 + INDEX(x)], c = in[256 + INDEX(x)], *next = out + 16 * INDEX(x);                  \
  *next++ = a + b, *next++ = a - b, *next++ = a * b, *next++ = a / b, *next++ = 1 / c;                                 \
  *next++ = __builtin_elementwise_sqrt(__builtin_elementwise_abs(a));                                                  \
  *next++ = __builtin_elementwise_fma(a, -b, c);                                                                       \
  *next++ = __builtin_elementwise_floor(a), *next++ = __builtin_elementwise_ceil(b);                                   \
  *next++ = __builtin_elementwise_trunc(c), *next++ = __builtin_elementwise_rint(a);                                   \
  *next++ = __builtin_elementwise_copysign(a, b == b ? b : 1), *next++ = a < b ? c : a >= c ? b : 4;                   \
  *next++ = __builtin_elementwise_maxnum(a + 0, c + 0), *next++ = (type)n * in[3] + in[4];                             \
  *next++ = __builtin_isnan(a) + 2 * __builtin_isinf(b) + 4 * __builtin_isnormal(c)

// A float type with `!` has any bit patterns and the special values; without, moderate values.
// LAUNCH 128 64 f16[2048] f16![384] 3
KERNEL halves(f16 *out, const f16 *in, u32 n) { ARITHMETIC(f16); }

// LAUNCH 128 64 f32[2048] f32![384] 3
KERNEL singles(f32 *out, const f32 *in, u32 n) { ARITHMETIC(f32); }

// LAUNCH 128 64 f64[2048] f64![384] 3
KERNEL doubles(f64 *out, const f64 *in, u32 n) { ARITHMETIC(f64); }

// LAUNCH 64 64 f64[768] f64[64] 5
KERNEL conversions(f64 *out, const f64 *in, u32 n) {
  f64 a = in[INDEX(x)], large = a * 1e15, *next = out + 12 * INDEX(x);
  f32 single = a;
  *next++ = single, *next++ = (f16)single, *next++ = (i32)(a * 1000), *next++ = (u32)(single * single);
  *next++ = (i64)large, *next++ = (f32)(i64)large, *next++ = (f32)(u64)(a * a * 1e12), *next++ = (i64)(single * 1e9f);
  *next++ = (i16)(f16)single, *next++ = (f16)(i16)a, *next++ = (f32)(u8)(i32)a, *next++ = __builtin_ldexp(a, n);
}

// LAUNCH 64 64 f16[512] f16[384] 0
KERNEL packed(VECTOR(f16, 2) * out, const VECTOR(f16, 2) * in, u32 n) {
  VECTOR(f16, 2) a = in[INDEX(x)], b = in[64 + INDEX(x)], c = in[128 + INDEX(x)], *next = out + 4 * INDEX(x);
  VECTOR(u16, 2) i = __builtin_bit_cast(VECTOR(u16, 2), a), j = __builtin_bit_cast(VECTOR(u16, 2), b);
  *next++ = a * b.yx - c, *next++ = __builtin_elementwise_fma(a, b.xx, -c);
  *next++ = __builtin_elementwise_minnum(a, c);
  *next++ = __builtin_bit_cast(VECTOR(f16, 2), MAX(i * j + (i >> (j & 7)), j - i) & 0x7bff);
}

#define ORDERS(a, b) (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b)
#define COMPARE(type, i, j) ORDERS(((const type *)in)[i], ((const type *)in)[j])
#define COMPARE_ALL(i, j)                                                                                              \
  *next++ = COMPARE(i16, i, j), *next++ = COMPARE(u16, i, j), *next++ = COMPARE(i32, i, j);                            \
  *next++ = COMPARE(u32, i, j), *next++ = COMPARE(i64, i, j), *next++ = COMPARE(u64, i, j);                            \
  *next++ = COMPARE(f16, i, j), *next++ = COMPARE(f32, i, j), *next++ = COMPARE(f64, i, j)

// LAUNCH 64 64 u8[576] f32![128] 0
KERNEL comparisons(u8 *out, const void *in, u32 n) {
  u8 *next = out + 9 * INDEX(x);
  u32 i = INDEX(x), j = i * 5 % 64;
  COMPARE_ALL(i, j);
}

// What depends only on the workgroup goes to the scalar unit, which has floats on gfx1150.
// LAUNCH 24 1 u64[768] f32[48] 9
KERNEL uniform(u64 *restrict out, const u32 *restrict in, u32 n) {
  u32 i = GROUP(x), j = i * 5 % 24, a = in[i], b = in[24 + i];
  u64 wide = (u64)a << 32 | b, *next = out + 32 * i;
  f32 x = ((const f32 *)in)[i], y = ((const f32 *)in)[24 + i];
  f16 h = x, k = y;
  COMPARE_ALL(i, j);
  *next++ = (i8)a + (i16)b, *next++ = __builtin_abs((i32)a) - MAX((i32)a, (i32)b) + MIN((i32)a, 5) * MAX(a, b);
  *next++ = (i64)wide >> n ^ wide >> i ^ wide << j, *next++ = __builtin_bitreverse64(wide) + __builtin_ctzl(wide);
  *next++ = ~(a & b) + ~(a | n) * ~(a ^ b) + (a | ~b), *next++ = ((i32)(a << 3) >> 9) + (i64)(i32)a * (i32)b;
  *next++ = wide - a * (u64)n, *next++ = (a << 16 | b & 0xffff) + (a >> 16 | b & 0xffff0000) + __builtin_popcount(b);
  *next++ = (i32)(x * y + x - 3), *next++ = (u32)__builtin_fmaf(x, x, 1000),
  *next++ = (i32)((f32)a / 8 - (f32)(i32)b / 4);
  *next++ = (i32)(__builtin_floorf(x) * __builtin_ceilf(y) + __builtin_truncf(y) * __builtin_rintf(x));
  *next++ = (i32)(__builtin_fminf(x, y) * __builtin_fmaxf(x, 2)), *next++ = (i32)(h * k + h - k);
}

// LAUNCH 64 64 u32[16] u32[64] 0
KERNEL shared_atomics(u32 *out, const u32 *in, u32 n) {
  SHARED u32 words[16] __attribute__((aligned(8)));
  u32 item = ITEM(x), value = in[item];
  if (item < 16)
    words[item] = item < 8 ? ~item : 0;
  barrier();
  __atomic_fetch_sub(&words[0], value, __ATOMIC_RELAXED);
  __atomic_fetch_and(&words[1], ~(1u << value % 23), __ATOMIC_RELAXED);
  __atomic_fetch_xor(&words[2], value, __ATOMIC_RELAXED);
  __atomic_fetch_min(&words[3], value, __ATOMIC_RELAXED);
  __atomic_fetch_max((i32 *)&words[4], value, __ATOMIC_RELAXED);
  ADD((u64 *)&words[6], (u64)value << 9);
  ADD((f32 *)&words[8], (f32)(value % 64));
  ADD(&words[9], __atomic_exchange_n(&words[10], 5, __ATOMIC_RELAXED));
  ADD((f64 *)&words[12], (f64)value);
  barrier();
  if (item < 16)
    out[item] = words[item];
}

// Items of each size go through LDS and through scratch memory.
// LAUNCH 32 32 u32[32] u32[128] 3
KERNEL widths(u32 *out, const VECTOR(u32, 4) * in, u32 n) {
  typedef union {
    VECTOR(u32, 4) quads[32];
    u64 pairs[64];
    i16 shorts[256];
    i8 bytes[512];
  } block;
  SHARED block shared;
  block own;
  u32 item = ITEM(x), a = in[item].x;
  shared.quads[item] = in[item];
  shared.bytes[16 * item + a % 16] = a >> 16, shared.shorts[8 * item + a % 7] = a >> 16;
  barrier();
  for (u32 i = 0; i < 32; i++)
    own.quads[i] = shared.quads[(i + a) % 32];
  own.bytes[a % 511] = a >> 8, own.shorts[a % 251] = a, own.pairs[a % 61] += a;
#define MIX(from)                                                                                                      \
  from.bytes[a % 509] + (u8)from.bytes[a % 511] + from.shorts[a % 256] + (u16)from.shorts[a % 251] +                   \
      from.pairs[a % 61] % 1001
  out[item] = MIX(own) + 3 * (MIX(shared));
}

typedef struct record {
  u64 wide;
  u16 items[21];
} record;

__attribute__((noinline)) static u32 fibonacci(u32 n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
__attribute__((noinline)) static u32 square(u32 n) { return n * n + ITEM(x); }
__attribute__((noinline)) static record turn(record before, u32 by) {
  record after = {before.wide * 5};
  for (u32 i = 0; i < 21; i++)
    after.items[(i + by) % 21] = before.items[i] + i;
  return after;
}

// The table needs relocations, and the recursion a dynamic stack.
u32 (*functions[])(u32) = {fibonacci, square};
static const u16 primes[] = {2, 3, 5, 7, 11, 13, 17, 19};

// LAUNCH 48 48 u32[48] u8[48] 7
KERNEL calls(u32 *out, const u8 *in, u32 n) {
  u32 value = in[INDEX(x)];
  record turned = turn((record){value, {1, primes[value % 8], 3}}, value);
  out[INDEX(x)] = functions[value / 8 % 2](value % n) + turned.items[value % 20] * turned.wide;
}

// LAUNCH 7,5,6 4,3,4 u32[420] u8[1] 0
KERNEL three_dimensions(u32 *out, const u8 *in, u32 n) {
  u32 *row = out + 2 * ((INDEX(z) * GRID_SIZE(y) + INDEX(y)) * GRID_SIZE(x) + INDEX(x));
  row[0] = ITEM(x) + 100 * ITEM(y) + 10000 * ITEM(z);
  row[1] = GROUP(x) + 100 * GROUP(y) + 10000 * GROUP(z);
}

#ifndef __AMDGPU__
static u64 ballot(u32 condition) {
  u64 mask = 0;
  for (u32 lane = 0; lane < WAVE; lane++)
    mask |= (u64)from_lane(lane, condition) << lane;
  return mask;
}

static i32 item_of(u32 word, u32 shift, u32 width, u32 is_signed) {
  word <<= 32 - width - shift;
  return is_signed ? (i32)word >> (32 - width) : (i32)(word >> (32 - width));
}

static i64 dot(u32 width, u32 a_is_signed, u32 a, u32 b_is_signed, u32 b, i64 sum) {
  for (u32 shift = 0; shift < 32; shift += width)
    sum += item_of(a, shift, width, a_is_signed) * item_of(b, shift, width, b_is_signed);
  return sum;
}

static u32 either(u32 condition, u32 a, u32 b) { return condition ? a : b; }
#endif

// LAUNCH 128 128 u32[2048] u32[128] 5
KERNEL cross_lane(u32 *out, const u32 *in, u32 n) {
  u32 a = in[INDEX(x)], lane = ITEM(x) % WAVE, row = lane & ~15, *next = out + 16 * INDEX(x);
  *next++ = ACROSS(__builtin_amdgcn_mbcnt_hi(-1, __builtin_amdgcn_mbcnt_lo(-1, 0)), lane);
  *next++ = ACROSS(__builtin_amdgcn_readfirstlane(a), from_lane(0, a));
  *next++ = ACROSS(__builtin_amdgcn_readlane(a, n), from_lane(n, a));
  *next++ = ACROSS(__builtin_amdgcn_ballot_w64(a & 1), ballot(a & 1)) % 1000003;
  *next++ = ACROSS(__builtin_amdgcn_ds_bpermute((lane & 32 | a % 32) * 4, a), from_lane(lane & 32 | a % 32, a));
  *next++ = ACROSS(__builtin_amdgcn_ds_permute((lane ^ 9) * 4, a), from_lane(lane ^ 9, a));
  *next++ = ACROSS(__builtin_amdgcn_ds_swizzle(a, 5 << 10 | 31), from_lane(lane ^ 5, a));
  *next++ = ACROSS(__builtin_amdgcn_update_dpp(0u, a, 0x1b, 15, 15, 0), from_lane(lane ^ 3, a));
  *next++ =
      ACROSS(__builtin_amdgcn_update_dpp(n, a, 0x112, 15, 15, 0), either(lane % 16 < 2, n, from_lane(lane - 2, a)));
  *next++ = a + ACROSS(__builtin_amdgcn_update_dpp(0u, a, 0x123, 15, 15, 1), from_lane(row | (lane - 3) % 16, a));
  *next++ = ACROSS(__builtin_amdgcn_update_dpp(0u, a, 0x166, 15, 15, 1), from_lane(lane ^ 6, a));
  *next++ = ACROSS(__builtin_amdgcn_mov_dpp8(a, 001234567), from_lane(lane ^ 7, a));
  *next++ = ACROSS(__builtin_amdgcn_permlane16(0, a, 0x89abcdef, 0x01234567, 0, 0), from_lane(lane ^ 15, a));
  *next++ = ACROSS(__builtin_amdgcn_permlanex16(0, a, 0x76543210, 0xfedcba98, 0, 0), from_lane(lane ^ 16, a));
  *next++ = WAVE == 32 ? 0 : ACROSS(__builtin_amdgcn_permlane64(a), from_lane(lane ^ 32, a));
  *next++ = ACROSS(__builtin_amdgcn_udot4(a, in[0], n, 0), dot(8, 0, a, 0, in[0], n));
}

// The product of two matrices of 16 by 16, twice. The items are small integers, so the order of the sums is no matter.
// LAUNCH WAVE WAVE f32[256] i8[512] 0
KERNEL wmma(f32 *out, const i8 *in, u32 n) {
  enum { COUNT = 256 / WAVE };
  u32 column = ITEM(x) % 16, first_row = ITEM(x) / 16;
  VECTOR(f32, COUNT) sum = 1;
#ifdef __AMDGPU__
  VECTOR(f16, 16) left, right;
  for (u32 k = 0; k < 16; k++)
    left[k] = in[column * 16 + k], right[k] = in[256 + k * 16 + column];
  for (u32 i = 0; i < 2; i++)
#if WAVE == 32
    sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w32(left, right, sum);
#else
    sum = __builtin_amdgcn_wmma_f32_16x16x16_f16_w64(left, right, sum);
#endif
#else
  for (u32 i = 0; i < COUNT; i++)
    for (u32 k = 0; k < 16; k++)
      sum[i] += 2 * in[(first_row + i * WAVE / 16) * 16 + k] * in[256 + k * 16 + column];
#endif
  for (u32 i = 0; i < COUNT; i++)
    out[(first_row + i * WAVE / 16) * 16 + column] = sum[i];
}

// LAUNCH 64 64 u32[512] u32[192] 0
KERNEL integer_dots(u32 *out, const u32 *in, u32 n) {
  u32 a = in[INDEX(x)], b = in[64 + INDEX(x)], c = in[128 + INDEX(x)], *next = out + 8 * INDEX(x);
  u32 near_top = ~(c % 65536), near_signed_top = 0x7fffffff - c % 8192;
  *next++ = ACROSS(__builtin_amdgcn_udot8(a, b, c, 0), dot(4, 0, a, 0, b, c));
  *next++ = ACROSS(__builtin_amdgcn_sudot4(1, a, 1, b, c, 0), dot(8, 1, a, 1, b, c));
  *next++ = ACROSS(__builtin_amdgcn_sudot4(1, a, 0, b, c, 0), dot(8, 1, a, 0, b, c));
  *next++ = ACROSS(__builtin_amdgcn_sudot4(0, a, 1, b, c, 0), dot(8, 0, a, 1, b, c));
  *next++ = ACROSS(__builtin_amdgcn_sudot8(1, a, 1, b, c, 0), dot(4, 1, a, 1, b, c));
  *next++ = ACROSS(__builtin_amdgcn_sudot8(0, a, 1, b, c, 0), dot(4, 0, a, 1, b, c));
  *next++ = ACROSS(__builtin_amdgcn_udot4(a, b, near_top, 1), MIN(dot(8, 0, a, 0, b, near_top), 0xffffffffl));
  *next++ = ACROSS(__builtin_amdgcn_sudot4(1, a, 1, b, near_signed_top, 1),
                   MIN(dot(8, 1, a, 1, b, near_signed_top), 0x7fffffffl));
}

// The items are small integers, so nothing is rounded.
// LAUNCH 64 64 f32[256] i8[320] 0
KERNEL float_dots(f32 *out, const i8 *in, u32 n) {
  const i8 *items = in + 5 * INDEX(x);
  f32 a = items[0] / 16, b = items[1] / 16, c = items[2] / 16, d = items[3] / 16, sum = items[4] / 2;
  f32 *next = out + 4 * INDEX(x);
  VECTOR(f16, 2) left = {a, b}, right = {c, d};
#define BRAIN(x) (__builtin_bit_cast(u32, x) >> 16)
  VECTOR(i16, 2) brain_left = {BRAIN(a), BRAIN(b)}, brain_right = {BRAIN(c), BRAIN(d)};
  *next++ = ACROSS(__builtin_amdgcn_fdot2(left, right, sum, 0), a * c + b * d + sum);
  *next++ = ACROSS(__builtin_amdgcn_fdot2_f16_f16(left, right, sum), a * c + b * d + sum);
  *next++ = ACROSS(__builtin_amdgcn_fdot2_f32_bf16(brain_left, brain_right, sum, 0), a * c + b * d + sum);
  *next++ =
      (u16)ACROSS(__builtin_amdgcn_fdot2_bf16_bf16(brain_left, brain_right, BRAIN(sum)), BRAIN(a * c + b * d + sum));
}

#define TRANSCENDENTALS(x)                                                                                             \
  *next++ = __builtin_elementwise_exp2(x), *next++ = __builtin_elementwise_exp(x);                                     \
  *next++ = __builtin_elementwise_log2(x), *next++ = __builtin_elementwise_log(x);                                     \
  *next++ = __builtin_elementwise_sin(x), *next++ = __builtin_elementwise_cos(x)

// LAUNCH 64 64 f32~[384] f32[64] 0
KERNEL transcendentals(f32 *out, const f32 *in, u32 n) {
  f32 x = in[INDEX(x)] / 16, *next = out + 6 * INDEX(x);
  TRANSCENDENTALS(x);
}

// LAUNCH 64 64 f16~[384] f32[64] 0
KERNEL half_transcendentals(f16 *out, const f32 *in, u32 n) {
  f16 x = in[INDEX(x)] / 32, *next = out + 6 * INDEX(x);
  TRANSCENDENTALS(x);
}

// Raw buffers, whose records are bytes. The last work-items are out of range.
#ifdef __AMDGPU__
#define RESOURCE(base, size) __builtin_amdgcn_make_buffer_rsrc((void *)(base), 0, size, 0x31004000)
#define LOAD(bits, T, base, size, at) __builtin_amdgcn_raw_buffer_load_b##bits(RESOURCE(base, size), at, 0, 0)
#define STORE(bits, T, base, size, at, x) __builtin_amdgcn_raw_buffer_store_b##bits(x, RESOURCE(base, size), at, 0, 0)
#define ATOMIC(name, operation, T, base, size, at, x)                                                                  \
  __builtin_amdgcn_raw_ptr_buffer_atomic_##name(x, RESOURCE(base, size), at, 0, 0)
#else
#define AT(T, base, at) ((T *)((char *)(base) + (at)))
#define LOAD(bits, T, base, size, at) ((at) < (size) ? *AT(T, base, at) : (T)0)
#define STORE(bits, T, base, size, at, x) ((at) < (size) ? *AT(T, base, at) = (x), 0 : 0)
#define ATOMIC(name, operation, T, base, size, at, x)                                                                  \
  ((at) < (size) ? __atomic_fetch_##operation(AT(T, base, at), x, __ATOMIC_RELAXED) : 0)
#endif

// LAUNCH 64 64 u32[1024] u32[256] 48
KERNEL buffer_accesses(u32 *out, const u32 *in, u32 n) {
  typedef VECTOR(u32, 2) two;
  typedef VECTOR(u32, 4) four;
  u32 from = 16 * INDEX(x), to = 64 * INDEX(x), in_size = 16 * n, out_size = 64 * (n + 8);
  STORE(128, four, out, out_size, to, LOAD(128, four, in, in_size, from) + 1);
  STORE(64, two, out, out_size, to + 16, LOAD(64, two, in, in_size, from + 8) + 2);
  STORE(32, u32, out, out_size, to + 24, LOAD(32, u32, in, in_size, from + 4) + 3);
  STORE(16, u16, out, out_size, to + 30, LOAD(16, u16, in, in_size, from + 6) + 4);
  STORE(8, u8, out, out_size, to + 33, LOAD(8, u8, in, in_size, from + 3) + 5);
  STORE(32, u32, out, out_size, to + 36, (i8)LOAD(8, u8, in, in_size, from + 9));
  STORE(32, u32, out, out_size, to + 40, (i16)LOAD(16, u16, in, in_size, from + 10));
}

// LAUNCH 64 64 u32[160] u8[64] 48
KERNEL buffer_atomics(u32 *out, const u8 *in, u32 n) {
  u32 i = INDEX(x), *own = out + 32, *old = out + 96;
  ATOMIC(add_i32, add, u32, out, 24, 4 * (i % 8), in[i]);
  ATOMIC(fadd_f32, add, f32, out + 8, 32, 4 * (i % 8), (f32)in[i]);
  ATOMIC(fmax_f32, max, f32, out + 16, 32, 4 * (i % 8), (f32)in[i]);
  ATOMIC(fmin_f32, min, f32, out + 24, 32, 4 * (i % 8), -1.0f - in[i]);
  ATOMIC(add_i32, add, u32, own, 4 * n, 4 * i, in[i]);
  old[i] = ATOMIC(add_i32, add, u32, own, 4 * n, 4 * i, i);
}
