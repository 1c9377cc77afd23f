// number.h: the values that `eval` computes with, and how they become the bits of a type of data and back.
#ifndef WEFT_AMDGPU_SIM_NUMBER_H
#define WEFT_AMDGPU_SIM_NUMBER_H

#include "weft/internal/isa.h"

typedef __int128 weft_sim_integer;
typedef unsigned __int128 weft_sim_natural;

// Its expression says which.
typedef union weft_sim_number {
  weft_sim_integer integer;
  double real;
} weft_sim_number;

static inline uint64_t weft_sim_ones(uint32_t count) { return count < 64 ? (UINT64_C(1) << count) - 1 : UINT64_MAX; }

// ---- float.c. The data is a float. A NaN keeps its sign and as much of its payload as fits, so moves are exact.

double weft_sim_decode_float(const weft_isa_data *data, uint64_t bits);
// Rounds to nearest with ties to even, or else towards zero.
uint64_t weft_sim_encode_float(const weft_isa_data *data, double real, bool towards_zero);
// Turns a denormal into a zero of its sign.
uint64_t weft_sim_flush(const weft_isa_data *data, uint64_t bits);
// A double that rounds to the data as `a * b + c` does. If the data is narrower, `a * b` must fit in a double.
double weft_sim_fma(const weft_isa_data *data, double a, double b, double c);

// The number that the low bits of `bits` stand for.
static inline weft_sim_number weft_sim_from_bits(const weft_isa_data *data, uint64_t bits) {
  bits &= weft_sim_ones(data->bits);
  if (data->kind == WEFT_ISA_FLOAT)
    return (weft_sim_number){.real = weft_sim_decode_float(data, bits)};
  weft_sim_integer sign = data->kind == WEFT_ISA_SIGNED ? (weft_sim_integer)1 << (data->bits - 1) : 0;
  return (weft_sim_number){.integer = (bits ^ sign) - sign};
}

// Wraps or rounds.
static inline uint64_t weft_sim_to_bits(const weft_isa_data *data, weft_sim_number number) {
  return data->kind == WEFT_ISA_FLOAT ? weft_sim_encode_float(data, number.real, false)
                                      : (uint64_t)number.integer & weft_sim_ones(data->bits);
}

// ---- arithmetic.c

// Replaces `a` with what `expr` makes of it and `b`, in each of `lanes`. Its function needs nothing but its one or two
// arguments. Any values will do: integers wrap at 128 bits, and dividing one by zero gives 0.
void weft_sim_apply(const weft_isa_expr *expr, uint64_t lanes, weft_sim_number *a, const weft_sim_number *b);
// Hosts differ in the sign of a NaN that they make, and in which of two they pass on. This gives the first, made quiet.
double weft_sim_settle(double result, double x, double y);
// Towards zero, and saturating; a NaN is 0.
weft_sim_integer weft_sim_real_to_integer(const weft_isa_data *data, double real);

// Runs a statement with `lane` as each bit of `lanes`, lowest first.
#define WEFT_SIM_EACH_LANE(lanes)                                                                                      \
  for (uint64_t lanes_left = (lanes), lane; lanes_left && (lane = (uint64_t)__builtin_ctzll(lanes_left), true);        \
       lanes_left &= lanes_left - 1)

#endif
