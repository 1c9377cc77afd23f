// enum.c: checks enums and sets of flags, and numbers their cases.
#include "model/check.h"

#include "support/text.h"

// C's enumerators are ints, and the generated ones carry these values.
enum { VALUE_LIMIT = INT32_MAX };

// An enum counts up from 0. Flags take the lowest bit above those of the case before.
static int64_t next_value(bool is_flags, int64_t previous) {
  if (!is_flags)
    return previous + 1;
  int64_t bit = 1;
  while (bit <= previous)
    bit *= 2;
  return bit;
}

static const weft_constraint *check_storage(weft_model *model, const weft_entity *entity, int64_t *greatest) {
  const weft_term *storage = entity->decl->types;
  const weft_constraint *type = storage->kind == WEFT_TERM_NAME ? weft_primitive_type(model, storage->text) : NULL;
  int64_t width = type ? weft_exact_width(type) : 0;
  bool is_flags = entity->decl->kind == WEFT_DECL_FLAGS;
  *greatest = VALUE_LIMIT;
  if (type && type->kinds == WEFT_KIND(TYPE_INTEGER) && width > 0 && width <= 64) {
    width -= weft_exact_signedness(type) == WEFT_SIGNED;
    *greatest = width < 31 ? (INT64_C(1) << width) - 1 : VALUE_LIMIT;
    return type;
  }
  if (is_flags || !weft_term_is_name(storage, "string"))
    weft_model_error(model, storage->loc, "%s is stored as an integer type of at most 64 bits%s",
                     weft_decl_noun(entity->decl->kind), is_flags ? "" : ", or as 'string'");
  return NULL;
}

static void check_case(weft_model *model, const weft_entity *entity, const weft_decl *option, int64_t value) {
  const weft_term *name = option->names;
  const weft_decl *earlier = entity->decl->body;
  for (uint32_t i = 0; i < entity->enumeration->cases.count; i++, earlier = earlier->next) {
    const weft_enum_case *other = &entity->enumeration->cases.items[i];
    bool is_new = true;
    if (weft_str_is(name->text, other->name))
      is_new = !weft_model_error(model, name->loc, "there is already a case '%s'", other->name);
    else if (other->value == value)
      is_new = !weft_model_error(model, name->loc, "'%s' has the value %lld, as '%s' does", name->text.data,
                                 (long long)value, other->name);
    if (!is_new)
      weft_report(model->context, WEFT_NOTE, earlier->loc, "the other is declared here");
  }
  weft_model_claim(model, name->loc, "%s_%s", entity->c_name, name->text.data);
}

// Every value that flags can have must be printable, so there is a case for none and one for each bit.
static void check_flags(weft_model *model, const weft_entity *entity) {
  const weft_enum_info *flags = entity->enumeration;
  int64_t named_bits = 0, used_bits = 0;
  bool has_zero = false;
  for (uint32_t i = 0; i < flags->cases.count; i++) {
    int64_t value = flags->cases.items[i].value;
    has_zero |= value == 0;
    used_bits |= value;
    named_bits |= value & (value - 1) ? 0 : value;
  }
  if (!has_zero)
    weft_model_error(model, entity->decl->names->loc, "a set of flags needs a case for no flags, such as 'none = 0'");
  else if (named_bits != used_bits)
    weft_model_error(model, entity->decl->names->loc, "the bits 0x%llx have no case of their own",
                     (unsigned long long)(used_bits & ~named_bits));
  weft_str separator = weft_str_trim(weft_str_of(flags->separator));
  if (entity->decl->details && !weft_str_is(separator, ",") && !weft_str_is(separator, "|"))
    weft_model_error(model, entity->decl->details->loc, "flags are separated by ',' or '|', with or without spaces");
}

void weft_check_enum(weft_model *model, weft_entity *entity) {
  weft_enum_info *table = entity->enumeration;
  bool is_flags = entity->decl->kind == WEFT_DECL_FLAGS;
  int64_t greatest, value = -1;
  const weft_constraint *storage = check_storage(model, entity, &greatest);
  table->name = entity->full_name;
  if (is_flags)
    table->separator = entity->decl->details ? entity->decl->details->text.data : ", ";

  WEFT_VECTOR(weft_enum_case) cases = {0};
  for (const weft_decl *option = entity->decl->body; option; option = option->next) {
    if (option->value && option->value->kind != WEFT_TERM_INTEGER)
      weft_model_error(model, option->value->loc, "the value of a case is a number that is not negative");
    value = option->value ? option->value->number : next_value(is_flags, value);
    if (value > greatest) {
      weft_model_error(model, option->loc, "the value %lld is past this enum's limit of %lld", (long long)value,
                       (long long)greatest);
      return;
    }
    check_case(model, entity, option, value);
    if (!WEFT_MODEL_PUSH(model, cases, (weft_enum_case){option->names->text.data, value}))
      return;
    WEFT_SET_TABLE(table->cases, cases);
  }
  if (is_flags)
    check_flags(model, entity);
  entity->constraint = weft_constraint_new(
      model, (weft_constraint){.kind = WEFT_IS_ENUM,
                               .summary = weft_arena_format(&model->arena, "a value of %s", entity->name),
                               .kinds = WEFT_KIND_BIT(storage ? WEFT_ATTR_INTEGER : WEFT_ATTR_STRING),
                               .first = storage,
                               .enumeration = table});
}
