// data.c: checks a type of data: what number its bits stand for, and which of those an instruction can hold.
#include "model/isa/check.h"

#include "support/float.h"

// Data that another is built on comes before it, so none can be built on itself.
static const weft_isa_data *require_earlier(weft_isa_checker *checker, const weft_isa_name *user,
                                            const weft_term *term) {
  const weft_isa_name *name = weft_isa_require(checker, WEFT_DECL_DATA, weft_isa_global(term));
  if (name && name->index >= user->index)
    weft_model_error(checker->model, term->loc, "'%s' must be declared before '%s'", name->term->text.data,
                     user->term->text.data);
  return name && name->index < user->index ? &checker->data[name->index] : NULL;
}

static bool read_inline(weft_isa_checker *checker, const weft_isa_data *data, const weft_decl *property,
                        weft_isa_inline *run) {
  int64_t least = data->bits < 63 ? -(INT64_C(1) << (data->bits - 1)) : INT64_MIN, code;
  int64_t most = data->bits < 63 ? (INT64_C(1) << data->bits) - 1 : INT64_MAX;
  weft_isa_ref constant = weft_isa_global(property->names);
  if (weft_term_is_call(property->names, "range")) {
    int64_t bound = least < -WEFT_ISA_CODE_LIMIT ? WEFT_ISA_CODE_LIMIT : -least - 1;
    if (!weft_isa_interval(checker, constant, -bound - 1, bound, &run->first, &run->last))
      return false;
    if (property->details)
      return weft_isa_error(checker, property->details->loc, "only a single constant can have a spelling");
  } else {
    if (!weft_isa_number(checker, constant, least, most, &run->first) ||
        (property->details && !weft_isa_check_spelling(checker, property->details, "_.-")))
      return false;
    run->first = run->last = weft_isa_wrap(data, run->first);
    run->text = property->details ? property->details->text.data : NULL;
  }
  if (!weft_isa_number(checker, weft_isa_global(property->value), 0, WEFT_ISA_CODE_LIMIT, &code))
    return false;
  run->code = (uint32_t)code;
  return true;
}

static bool read_format(weft_isa_checker *checker, const weft_decl *property, weft_isa_data *data) {
  weft_float_format format;
  if (property->names->kind != WEFT_TERM_NAME || !weft_float_find(property->names->text, &format) ||
      weft_float_width(format) > 64)
    return weft_isa_error(checker, property->names->loc, "expected a float format of up to 64 bits, such as 'f32'");
  data->format = (int32_t)format;
  if (weft_isa_property_is(property, "reals"))
    return true;
  data->kind = WEFT_ISA_FLOAT;
  data->takes_modifiers = true;
  return weft_float_width(format) == data->bits ||
         weft_isa_error(checker, property->names->loc, "'%s' does not have %u bits", weft_float_name(format),
                        data->bits);
}

static bool read_literal(weft_isa_checker *checker, const weft_decl *property, weft_isa_data *data) {
  int64_t code;
  if (!weft_isa_number(checker, weft_isa_global(property->names), 0, WEFT_ISA_CODE_LIMIT, &code))
    return false;
  data->literal = (int32_t)code;
  data->literal_is_high = weft_isa_property_is(property, "high_literal");
  return (data->literal_is_high ? data->bits == 64 : data->bits <= 64) ||
         weft_isa_error(checker, property->loc, "a literal has 32 bits, which are all or half of its data");
}

typedef WEFT_VECTOR(weft_isa_inline) inline_list;

static bool copy_constants(weft_isa_checker *checker, const weft_isa_data *other, weft_isa_data *data,
                           inline_list *inlines) {
  data->literal = other->literal;
  data->literal_is_high = other->literal_is_high;
  data->format = data->format < 0 ? other->format : data->format;
  for (uint32_t i = 0; i < other->inlines.count; i++) {
    weft_isa_inline run = other->inlines.items[i];
    if (run.text && other->bits < data->bits &&
        other->bits < 63) // a float's sign does not spread, as an integer's does
      run.first = run.last = run.first & ((INT64_C(1) << other->bits) - 1);
    if (!WEFT_MODEL_PUSH(checker->model, *inlines, run))
      return false;
  }
  return true;
}

static bool read_property(weft_isa_checker *checker, const weft_isa_name *name, const weft_decl *property,
                          inline_list *inlines) {
  weft_isa_data *data = &checker->data[name->index];
  weft_isa_inline run = {0};
  if (weft_isa_property_is(property, "inline"))
    return read_inline(checker, data, property, &run) && WEFT_MODEL_PUSH(checker->model, *inlines, run);
  if (weft_isa_property_is(property, "float") || weft_isa_property_is(property, "reals"))
    return read_format(checker, property, data);
  if (weft_isa_property_is(property, "literal") || weft_isa_property_is(property, "high_literal"))
    return read_literal(checker, property, data);
  if (weft_isa_property_is(property, "constants")) {
    const weft_isa_data *other = require_earlier(checker, name, property->names);
    return other && copy_constants(checker, other, data, inlines);
  }
  if (weft_isa_property_is(property, "items"))
    return (data->item = require_earlier(checker, name, property->names)) &&
           ((!data->item->item && data->item->kind != WEFT_ISA_MASK && data->bits % data->item->bits == 0) ||
            weft_isa_error(checker, property->names->loc, "'%s' is not a whole number of these", data->name));
  if (weft_isa_property_is(property, "half"))
    return (data->picks_half = data->bits <= 16) || weft_isa_error(checker, property->loc, "half a word has 16 bits");
  if (weft_isa_property_is(property, "modifiers"))
    data->takes_modifiers = true;
  else
    data->kind = weft_isa_property_is(property, "signed") ? WEFT_ISA_SIGNED : WEFT_ISA_MASK;
  return true;
}

bool weft_isa_check_data(weft_isa_checker *checker, const weft_isa_name *name) {
  weft_isa_data *data = &checker->data[name->index];
  int64_t bits;
  if (!weft_isa_number(checker, weft_isa_global(name->decl->types), 1, WEFT_ISA_BIT_LIMIT, &bits))
    return false;
  *data = (weft_isa_data){.name = name->term->text.data, .bits = (uint32_t)bits, .format = -1, .literal = -1};
  inline_list inlines = {0};
  bool ok = true;
  for (const weft_decl *property = name->decl->body; property; property = property->next)
    ok &= read_property(checker, name, property, &inlines);
  WEFT_SET_TABLE(data->inlines, inlines);
  return ok && (bits <= 64 || data->item ||
                weft_isa_error(checker, name->term->loc, "data of more than 64 bits says what its 'items' are"));
}
