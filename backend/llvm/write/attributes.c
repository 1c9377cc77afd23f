// attributes.c: "Parameter Attributes" and "Function Attributes", of definitions, declarations and calls.
#include "llvm/write/writer.h"

#include "support/text.h"
#include "weft/text.h"

// ---- Parameters

typedef enum bearer { ANYTHING, POINTER, INTEGER } bearer;
typedef enum argument { NOTHING, TYPE, NUMBER, ALIGNMENT } argument;

static const struct parameter_attributes {
  bearer bearer;
  argument argument;
  const char *names; // after `llvm.`
} parameter_attributes[] = {
    {ANYTHING, NOTHING, " noundef inreg returned immarg "},
    {ANYTHING, ALIGNMENT, " alignstack "},
    {INTEGER, NOTHING, " signext zeroext allocalign "},
    {POINTER, NOTHING,
     " noalias nonnull nocapture nofree nest readnone readonly writeonly writable allocptr dead_on_unwind "
     "dead_on_return "},
    {POINTER, TYPE, " byval byref sret inalloca preallocated elementtype "},
    {POINTER, NUMBER, " dereferenceable dereferenceable_or_null "},
    {POINTER, ALIGNMENT, " align "},
};

static void put_parameter_attribute(weft_llvm_writer *self, const struct parameter_attributes *row, const char *name,
                                    const weft_attr *value, const weft_type *type) {
  if ((row->bearer == POINTER && !weft_attr_is_a(type, &weft_llvm_ptr_type_info)) ||
      (row->bearer == INTEGER && type->kind != WEFT_TYPE_INTEGER))
    weft_llvm_fail(self, "'llvm.%s' does not apply to %s", name, weft_attr_text(self->context, type));
  bool fits = row->argument == TYPE ? weft_attr_is_type(value)
                                    : value->kind == (row->argument == NOTHING ? WEFT_ATTR_UNIT : WEFT_ATTR_INTEGER);
  if (!fits) {
    weft_llvm_fail(self, "'llvm.%s' cannot be %s", name, weft_attr_text(self->context, value));
    return;
  }
  if (row->argument == NUMBER && !weft_attr_int(value))
    return; // it promises nothing
  weft_buffer_format(&self->out, " %s%s", name, row->argument == NOTHING ? "" : "(");
  if (row->argument == TYPE)
    weft_llvm_put_type(self, value);
  else if (row->argument == NUMBER)
    weft_llvm_put_number(self, "", (uint64_t)weft_attr_int(value));
  else if (row->argument == ALIGNMENT)
    weft_llvm_put_alignment(self, "", value);
  weft_llvm_put(self, row->argument == NOTHING ? "" : ")");
}

void weft_llvm_put_parameter_attributes(weft_llvm_writer *self, const weft_attr *list, uint32_t index,
                                        const weft_type *type) {
  const weft_attr *dict = list && index < list->count ? list->children[index] : NULL;
  const weft_str prefix = weft_str_of("llvm.");
  for (uint32_t i = 0; i < weft_dict_count(dict); i++) {
    weft_named_attr entry = weft_dict_entry(dict, i);
    if (!weft_str_starts_with(weft_attr_bytes(entry.name), prefix))
      continue;
    weft_str name = weft_str_after(weft_attr_bytes(entry.name), prefix.size);
    size_t row = 0;
    while (row < WEFT_COUNT(parameter_attributes) && !weft_llvm_is_among(name, parameter_attributes[row].names))
      row++;
    if (row < WEFT_COUNT(parameter_attributes))
      put_parameter_attribute(self, &parameter_attributes[row], name.data, entry.value, type);
    else
      weft_report(self->context, WEFT_WARNING, self->op->loc, "the attribute %s is not written to LLVM IR",
                  weft_attr_text(self->context, entry.name));
  }
}

void weft_llvm_put_result(weft_llvm_writer *self, const weft_op *op, const weft_type *type) {
  bool is_call = weft_op_is(op, &weft_llvm_call_info);
  int64_t convention = weft_llvm_cconv_attr_value(is_call ? weft_llvm_call_c_conv(op) : weft_llvm_func_c_conv(op));
  if (convention == WEFT_LLVM_CONVENTION_FASTCC)
    weft_llvm_put(self, " fastcc");
  else if (convention)
    weft_llvm_put_number(self, " cc ", (uint64_t)convention);
  if (type)
    weft_llvm_put_parameter_attributes(self, is_call ? weft_llvm_call_res_attrs(op) : weft_llvm_func_res_attrs(op), 0,
                                       type);
  weft_llvm_put(self, " ");
  weft_llvm_put_type(self, type);
}

// ---- Functions

// What `passthrough` may name. Any other name is a string to LLVM too.
static const char keywords[] =
    " alwaysinline builtin cold convergent disable_sanitizer_instrumentation fn_ret_thunk_extern hot inlinehint "
    "jumptable minsize mustprogress naked nobuiltin nocallback nocf_check noduplicate nofree noimplicitfloat noinline "
    "nomerge nonlazybind noprofile norecurse noredzone noreturn nosanitize_bounds nosanitize_coverage nosync nounwind "
    "null_pointer_is_valid optdebug optforfuzzing optnone optsize presplitcoroutine returns_twice safestack "
    "sanitize_address sanitize_hwaddress sanitize_memory sanitize_memtag sanitize_thread shadowcallstack skipprofile "
    "speculatable speculative_load_hardening ssp sspreq sspstrong strictfp uwtable willreturn ";
static const char keywords_with_codes[] = " allockind allocsize memory uwtable vscale_range ";

static void put_pair(weft_llvm_writer *self, weft_str name, const weft_attr *value) {
  weft_llvm_put(self, " ");
  weft_llvm_put_string(self, name);
  if (value) {
    weft_llvm_put(self, "=");
    weft_llvm_put_string(self, weft_attr_bytes(value));
  }
}

static void put_passthrough(weft_llvm_writer *self, const weft_attr *item) {
  bool is_pair = item->kind == WEFT_ATTR_ARRAY && item->count == 2;
  const weft_attr *key = is_pair ? item->children[0] : item, *value = is_pair ? item->children[1] : NULL;
  if (key->kind != WEFT_ATTR_STRING || (value && value->kind != WEFT_ATTR_STRING)) {
    weft_llvm_fail(self, "each item of 'passthrough' must be a string, or a list of two");
    return;
  }
  weft_str name = weft_attr_bytes(key);
  bool is_keyword = weft_llvm_is_among(name, keywords), is_stack_alignment = weft_str_is(name, "alignstack");
  if (is_keyword && !value)
    weft_buffer_format(&self->out, " %s", name.data);
  else if (is_stack_alignment && value && weft_llvm_is_among(weft_attr_bytes(value), " 1 2 4 8 16 32 64 128 256 "))
    weft_buffer_format(&self->out, " alignstack(%s)", weft_attr_bytes(value).data);
  else if (is_keyword || is_stack_alignment || weft_llvm_is_among(name, keywords_with_codes))
    weft_llvm_fail(self, "%s is not supported in 'passthrough'", weft_attr_text(self->context, item));
  else
    put_pair(self, name, value);
}

// The first parameter is for all memory that is not named. Naming only what differs from it keeps the text readable to
// versions of LLVM that know fewer kinds.
static void put_memory_effects(weft_llvm_writer *self, const weft_attr *effects) {
  static const char *const kinds[] = {"", "argmem", "inaccessiblemem", "errnomem", "target_mem0", "target_mem1"};
  for (size_t i = 0; i < WEFT_COUNT(kinds); i++) {
    const char *access = weft_enum_name(&weft_llvm_mod_ref_info, weft_attr_int(effects->children[i]));
    if (!i)
      weft_buffer_format(&self->out, " memory(%s", access);
    else if (effects->children[i] != effects->children[0])
      weft_buffer_format(&self->out, ", %s: %s", kinds[i], access);
  }
  weft_llvm_put(self, ")");
}

void weft_llvm_put_function_attributes(weft_llvm_writer *self, const weft_op *op) {
  static const struct {
    const char *field, *text;
  } fields[] = {{"no_inline", "noinline"},    {"always_inline", "alwaysinline"}, {"optimize_none", "optnone"},
                {"no_unwind", "nounwind"},    {"will_return", "willreturn"},     {"convergent", "convergent"},
                {"target_cpu", "target-cpu"}, {"tune_cpu", "tune-cpu"}};
  for (uint32_t slot = 0; slot < op->kind->slot_count; slot++) {
    const weft_attr *value = weft_op_slots(op)[slot];
    if (weft_attr_is_a(value, &weft_llvm_memory_effects_attr_info))
      put_memory_effects(self, value);
    if (!weft_attr_is(value, WEFT_ATTR_UNIT) && !weft_attr_is(value, WEFT_ATTR_STRING))
      continue;
    for (size_t i = 0; i < WEFT_COUNT(fields); i++) {
      if (!weft_str_is(weft_attr_bytes(op->kind->slot_names[slot]), fields[i].field))
        continue;
      if (value->kind == WEFT_ATTR_STRING)
        put_pair(self, weft_str_of(fields[i].text), value);
      else
        weft_buffer_format(&self->out, " %s", fields[i].text);
    }
  }
  const weft_attr *more = weft_op_is(op, &weft_llvm_func_info) ? weft_llvm_func_passthrough(op) : NULL;
  for (uint32_t i = 0; more && i < more->count; i++)
    put_passthrough(self, more->children[i]);
}
