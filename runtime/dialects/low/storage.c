// storage.c: verifies that what an op takes of some storage lies inside it.
//
// A view states its own length and is checked against its source, so no check has to look further than one op back.
#include "dialects/low/low.h"

#include <inttypes.h>

static int64_t entry_of(const weft_op *op, weft_str key) {
  const weft_attr *value = weft_dict_get(weft_op_attr(op, WEFT_STR("layout")), key);
  return value ? weft_attr_int(value) : 0;
}

static bool verify_inside(weft_context *context, const weft_op *op, const weft_value *storage, int64_t length) {
  const weft_op *origin = weft_value_op(storage);
  if (!weft_op_is(origin, &weft_low_storage_reserve_info) && !weft_op_is(origin, &weft_low_storage_view_info))
    return weft_op_error(context, op,
                         "uses storage that does not come from a 'low.storage.reserve' through views only");
  int64_t offset = entry_of(op, WEFT_STR("offset")), room = entry_of(origin, WEFT_STR("byte_length"));
  if (length <= room - offset)
    return true;
  weft_op_report(context, op, "needs %" PRId64 " byte%s at offset %" PRId64 ", but its storage has %" PRId64, length,
                 length == 1 ? "" : "s", offset, room);
  return weft_note(context, origin->loc, "it is defined here");
}

// Each lane has whole words of a value.
static int64_t bytes_of(const weft_context *context, const weft_value *value) {
  return INT64_C(4) * weft_low_run_words(weft_low_run_of(context, value->type));
}

bool weft_low_storage_view_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return verify_inside(context, op, weft_low_storage_view_source(op), entry_of(op, WEFT_STR("byte_length")));
}

bool weft_low_storage_address_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  const weft_isa_class *registers = weft_low_run_of(context, op->results->type).registers;
  if (registers && registers->bits != 32)
    return weft_op_error(context, op, "gives an address of 32 bits, but '%s' has %u", registers->name, registers->bits);
  return verify_inside(context, op, weft_low_storage_address_source(op), 1);
}

bool weft_low_spill_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return verify_inside(context, op, weft_low_spill_slot(op), bytes_of(context, weft_low_spill_source(op)));
}

bool weft_low_reload_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return verify_inside(context, op, weft_low_reload_slot(op), bytes_of(context, op->results));
}
