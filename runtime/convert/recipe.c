// recipe.c: carries out a lowering that is written as a rule.
//
// An op of the target gets converted operands and types. Any other is made as written, to be lowered in its turn. A
// rule applies only if each field of what it makes satisfies its constraint; regions and blocks are touched only after
// that.
#include "convert/converter.h"

#include "ir/enum.h"
#include "ir/eval.h"
#include "rewrite/formula.h"
#include "rewrite/match.h"
#include "verify/verifier.h"

typedef struct cook {
  weft_conversion *conversion;
  weft_arena *scratch;
  weft_scope scope; // of the op or type that is being lowered
  weft_builder builder;
} cook;

bool weft_lowering_passes(weft_context *context, const weft_lowering *lowering, const weft_op *op,
                          const weft_type *type) {
  if (!lowering->guard)
    return true;
  weft_scope scope = op ? weft_op_scope(context, op, NULL) : weft_attr_scope(context, type);
  return weft_datum_holds(weft_eval(&scope, lowering->guard));
}

// What a recipe's expression gives, as a list of none, one or several.
typedef struct yield {
  weft_datum whole;
  uint32_t count;
} yield;

static yield evaluate(const cook *self, const weft_recipe *recipe) {
  weft_datum whole = recipe ? weft_eval(&self->scope, recipe->expr) : WEFT_ABSENT;
  return (yield){whole, whole.kind == WEFT_DATUM_LIST ? whole.count : whole.kind != WEFT_DATUM_ABSENT};
}

// NULL if the item is absent.
static void *item_of(yield all, uint32_t index) {
  return (void *)(all.whole.kind == WEFT_DATUM_LIST ? all.whole.items[index] : all.whole).pointer;
}

static bool has_room(const weft_field *field, uint32_t count) {
  return count == 1 || field->cardinality == WEFT_VARIADIC || (!count && field->cardinality == WEFT_OPTIONAL);
}

// ---- Why a rule does not apply

// Keeps the first misfit of the op that is being lowered, and returns false.
static bool blame(const cook *self, weft_misfit misfit) {
  weft_converter *converter = self->conversion->converter;
  if (self->scope.op && !converter->misfit.field)
    converter->misfit = misfit;
  return false;
}

const char *weft_misfit_text(weft_context *context, weft_misfit misfit) {
  if (!misfit.field)
    return "";
  const char *text = weft_arena_format(&context->messages, "; the '%s' of '%s' must be %s, but would be %s",
                                       misfit.field->name, misfit.owner, misfit.field->constraint->summary,
                                       misfit.given ? weft_attr_text(context, misfit.given) : misfit.case_name);
  return text ? text : "";
}

// ---- Attributes

// The case, or the set of flags, with the same names in the field's enum.
static const weft_attr *translate(const cook *self, const weft_recipe *recipe, const char *owner,
                                  const weft_field *field, const weft_attr *attr) {
  int64_t value = weft_enum_value(recipe->from, attr->kind == WEFT_ATTR_DIALECT ? attr->children[0] : attr);
  weft_literal translated = {.constraint = field->constraint};
  for (const weft_enum_case *from = recipe->from->cases.items, *end = from + recipe->from->cases.count; from < end;
       from++) {
    if (recipe->from->separator ? !weft_enum_case_is_bit(from) || !(value & from->value) : value != from->value)
      continue;
    const weft_enum_case *to = weft_enum_find(recipe->to, weft_str_of(from->name));
    if (!to) {
      blame(self, (weft_misfit){owner, field, .case_name = from->name});
      return NULL;
    }
    translated.number |= to->value;
  }
  return weft_literal_attr(self->scope.context, &translated);
}

static const weft_attr *make_declared(const cook *self, const weft_recipe *recipe);

static const weft_attr *make_array(const cook *self, yield items) {
  const weft_attr **attrs = weft_arena_allocate(self->scratch, items.count * sizeof *attrs);
  for (uint32_t i = 0; attrs && i < items.count; i++)
    attrs[i] = item_of(items, i);
  return attrs ? weft_attr_array(self->scope.context, (weft_attr_list){attrs, items.count}) : NULL;
}

static bool make_attr(const cook *self, const weft_recipe *recipe, const char *owner, const weft_field *field,
                      bool converts, const weft_attr **attr) {
  *attr = NULL;
  if (recipe && recipe->declared)
    return (*attr = make_declared(self, recipe)) != NULL;
  weft_datum datum = evaluate(self, recipe).whole;
  if (datum.kind == WEFT_DATUM_LIST)
    return (*attr = make_array(self, (yield){datum, datum.count})) != NULL;
  if (datum.kind == WEFT_DATUM_INT)
    *attr = weft_slot_of_number(self->scope.context, field, datum.number);
  if (!recipe || datum.kind != WEFT_DATUM_ATTR)
    return *attr || field->cardinality != WEFT_SINGLE || field->fallback;
  bool needs_symbol = field->constraint && field->constraint->kinds == WEFT_KIND_BIT(WEFT_ATTR_SYMBOL);
  if (needs_symbol && datum.attr->kind == WEFT_ATTR_STRING)
    datum.attr = weft_attr_symbol(self->scope.context, datum.attr);
  if (!datum.attr)
    return false;
  *attr = recipe->to                                  ? translate(self, recipe, owner, field, datum.attr)
          : converts && weft_attr_is_type(datum.attr) ? weft_conversion_type(self->conversion, datum.attr)
                                                      : datum.attr;
  return *attr != NULL;
}

static bool slots_fit(const cook *self, const weft_scope *scope, const weft_definition *definition) {
  const weft_fields *slots = &definition->slots;
  for (uint32_t i = 0; i < slots->count; i++)
    if (scope->slots[i] && slots->items[i].constraint &&
        !weft_satisfies(scope, slots->items[i].constraint, scope->slots[i]))
      return blame(self, (weft_misfit){definition->name, &slots->items[i], .given = scope->slots[i]});
  return true;
}

static const weft_attr *make_declared(const cook *self, const weft_recipe *recipe) {
  const weft_fields *fields = &recipe->declared->definition.slots;
  const weft_attr *parameters[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < fields->count; i++)
    if (!make_attr(self, recipe->parts.items[i], recipe->declared->definition.name, &fields->items[i], true,
                   &parameters[i]))
      return NULL;
  const weft_attr *made = weft_attr_create(self->scope.context, recipe->declared, parameters);
  if (!made)
    return NULL;
  weft_scope scope = weft_attr_scope(self->scope.context, made);
  return slots_fit(self, &scope, &recipe->declared->definition) ? made : NULL;
}

const weft_type *weft_recipe_lower_type(weft_conversion *conversion, const weft_recipe *recipe, const weft_type *type) {
  cook self = {conversion, &conversion->context->scratch, .scope = weft_attr_scope(conversion->context, type)};
  return recipe->declared ? make_declared(&self, recipe) : evaluate(&self, recipe).whole.attr;
}

// ---- Ops. A list has no `items` if it cannot be made.

static weft_op *make_op(const cook *self, const weft_recipe *recipe);

// Whether a value is defined in a region of the op that is being lowered, and so cannot be seen from before it.
static bool is_inner(const cook *self, const weft_value *value) {
  const weft_op *old = self->scope.op;
  const weft_op *owner = value && weft_op_regions(old).count ? weft_value_block(value)->region->owner : NULL;
  while (owner && owner != old)
    owner = weft_op_parent(owner);
  return owner != NULL;
}

static weft_value_list make_values(const cook *self, const weft_recipe *recipe, bool converts) {
  weft_op *op = recipe && recipe->op ? make_op(self, recipe) : NULL;
  if (recipe && recipe->op && !op)
    return (weft_value_list){0};
  yield given = op ? (yield){.count = op->result_count} : evaluate(self, recipe);
  weft_value **values = weft_arena_allocate(self->scratch, given.count * sizeof *values);
  for (uint32_t i = 0; values && i < given.count; i++) {
    values[i] = op ? &op->results[i] : item_of(given, i);
    if (is_inner(self, values[i])) {
      weft_conversion_refuse(self->conversion, "its rule uses a value that is defined inside it");
      return (weft_value_list){0};
    }
    if (!(values[i] = converts ? weft_conversion_value(self->conversion, values[i]) : values[i]))
      return (weft_value_list){0};
  }
  return (weft_value_list){values, given.count};
}

static weft_type_list make_types(const cook *self, const weft_recipe *recipe, bool converts) {
  yield given = recipe->declared ? (yield){weft_datum_attr(make_declared(self, recipe)), 1} : evaluate(self, recipe);
  const weft_type **types = weft_arena_allocate(self->scratch, given.count * sizeof *types);
  for (uint32_t i = 0; types && i < given.count; i++)
    if (!(types[i] = converts ? weft_conversion_type(self->conversion, item_of(given, i)) : item_of(given, i)))
      return (weft_type_list){0};
  return (weft_type_list){types, given.count};
}

// Whether an integer type holds a number, taken as signed or as unsigned. A float rounds it.
static bool holds_number(const weft_type *type, int64_t number) {
  uint32_t width = type->kind == WEFT_TYPE_INTEGER ? weft_type_width(type) : 64;
  return width >= 64 || (width ? number >> width == 0 || number >> (width - 1) == -1 : number == 0);
}

// The attribute of a constant, from a number and a recipe for its type. NULL if there is none.
static const weft_attr *make_number(const cook *self, const weft_recipe *recipe, bool converts) {
  weft_context *context = self->scope.context;
  weft_datum number = evaluate(self, recipe).whole;
  weft_type_list types = make_types(self, recipe->parts.items[0], converts);
  if (number.kind != WEFT_DATUM_INT || types.count != 1 || !types.items)
    return NULL;
  if (!holds_number(weft_type_element(types.items[0]), number.number)) {
    weft_conversion_refuse(self->conversion, "its rule needs the number %lld, which does not fit in %s",
                           (long long)number.number, weft_attr_text(context, types.items[0]));
    return NULL;
  }
  return weft_scalar_constant(context, weft_scalar_of_number(context, number.number), types.items[0]);
}

static bool make_slot(const cook *self, const weft_recipe *recipe, const char *owner, const weft_field *field,
                      bool converts, const weft_attr **attr) {
  bool is_number = recipe && recipe->expr && recipe->parts.count;
  *attr = is_number ? make_number(self, recipe, converts) : NULL;
  return is_number ? *attr != NULL : !recipe || make_attr(self, recipe, owner, field, converts, attr);
}

static weft_block_list make_blocks(const cook *self, const weft_recipe *recipe) {
  yield given = evaluate(self, recipe);
  weft_block **blocks = weft_arena_allocate(self->scratch, given.count * sizeof *blocks);
  for (uint32_t i = 0; blocks && i < given.count; i++)
    blocks[i] = item_of(given, i);
  return (weft_block_list){blocks, given.count};
}

static bool group_fits(const cook *self, const weft_scope *scope, weft_field_kind kind, const weft_fields *fields) {
  for (uint8_t i = 0; i < fields->count; i++) {
    const weft_field *field = &fields->items[i];
    weft_group values = weft_op_group(scope->op, (weft_field_ref){.kind = (uint8_t)kind, .index = i});
    bool is_list = field->cardinality == WEFT_VARIADIC && field->constraint && field->constraint->kind == WEFT_IS_EQUAL;
    for (uint32_t k = 0; field->constraint && !is_list && k < values.count; k++)
      if (!weft_satisfies(scope, field->constraint, weft_group_item(values, k)->type))
        return blame(self, (weft_misfit){weft_op_name(scope->op), field, .given = weft_group_item(values, k)->type});
  }
  return true;
}

// An op that is lowered in its turn is gone before the verifier runs, yet its lowerings rely on its being valid. What
// is round it cannot be checked, as that is half converted, and so may its successors be.
static bool check_intermediate(const cook *self, const weft_op *op) {
  weft_scope scope = weft_op_scope(self->scope.context, op, NULL);
  return weft_op_edges(op).count || weft_verify_alone(&scope) ||
         weft_note(scope.context, op->loc, "it comes from the lowering of '%s'", weft_op_name(self->scope.op));
}

static bool is_of_target(const cook *self, const weft_op_info *info) {
  const weft_op_kind *kind = weft_op_kind_of(self->scope.context, info);
  return kind && kind->dialect == self->conversion->target;
}

static weft_op *make_op(const cook *self, const weft_recipe *recipe) {
  const weft_op_info *info = recipe->op;
  const weft_recipe *const *part = recipe->parts.items;
  bool converts = is_of_target(self, info);
  weft_value_list operands[WEFT_FIELD_LIMIT];
  const weft_attr *slots[WEFT_FIELD_LIMIT];
  weft_type_list results[WEFT_FIELD_LIMIT];
  weft_block_list successors[WEFT_FIELD_LIMIT];
  for (uint32_t i = 0; i < info->operands.count; i++)
    if (!(operands[i] = make_values(self, *part++, converts)).items ||
        !has_room(&info->operands.items[i], operands[i].count))
      return NULL;
  for (uint32_t i = 0; i < info->definition.slots.count; i++)
    if (!make_slot(self, *part++, info->definition.name, &info->definition.slots.items[i], converts, &slots[i]))
      return NULL;
  for (uint32_t i = 0; i < info->results.count; i++, part++) {
    results[i] = *part ? make_types(self, *part, converts) : (weft_type_list){0};
    if (*part && (!results[i].items || !has_room(&info->results.items[i], results[i].count)))
      return NULL;
  }
  part += info->regions.count;
  for (uint32_t i = 0; i < info->successors.count; i++)
    if (!(successors[i] = make_blocks(self, *part++)).items ||
        !has_room(&info->successors.items[i], successors[i].count))
      return NULL;
  weft_op *op = weft_op_build(&self->builder, info, &(weft_op_fields){operands, results, slots, successors, 0});
  if (!op)
    return NULL;
  weft_scope scope = weft_op_scope(self->scope.context, op, NULL);
  bool fits = group_fits(self, &scope, WEFT_OPERAND, &info->operands) &&
              group_fits(self, &scope, WEFT_RESULT, &info->results) && slots_fit(self, &scope, &info->definition);
  return fits && (converts || op->has_control || check_intermediate(self, op)) ? op : NULL;
}

// ---- Regions and successors, which only the outermost op has

static weft_region *region_for(const cook *self, const weft_recipe *recipe, uint32_t index) {
  return evaluate(self, recipe->parts.items[weft_place_count(recipe->op) + index]).whole.region;
}

static bool can_convert(const cook *self, const weft_region *region) {
  for (uint32_t i = 0; region && region->first && i < region->first->argument_count; i++)
    if (!weft_conversion_type(self->conversion, region->first->arguments[i]->type))
      return false;
  return true;
}

// Lowers the op that ends a block, ahead of its turn, until it is the one that the block's new owner needs.
static void lower_end(weft_converter *converter, const weft_block *block, const weft_op_info *wanted) {
  for (uint32_t depth = 0; depth < WEFT_LOWERING_DEPTH_LIMIT; depth++) {
    weft_op *end = block->last;
    bool is_foreign = end && !weft_op_is(end, wanted) && !weft_op_edges(end).count;
    const weft_treatment *how = is_foreign ? weft_converter_treatment(converter, end->kind) : NULL;
    if (!how || !how->lowerings.count || !weft_converter_lower(converter, end, how))
      return;
  }
}

static bool lower_ends(weft_converter *converter, const weft_op *op) {
  const weft_fields *fields = &op->kind->info->regions;
  for (uint32_t i = 0; i < fields->count; i++) {
    const weft_op_info *wanted = fields->items[i].region->terminator;
    weft_regions regions = weft_op_region_group(op, i);
    for (uint32_t k = 0; wanted && k < regions.count; k++)
      for (const weft_block *block = regions.items[k].first; block; block = block->next)
        lower_end(converter, block, wanted);
  }
  return !weft_converter_has_failed(converter);
}

static bool take_control(const cook *self, const weft_recipe *recipe, weft_op *op) {
  bool converts = is_of_target(self, recipe->op);
  weft_regions regions = weft_op_regions(op);
  for (uint32_t i = 0; converts && i < regions.count; i++)
    if (!can_convert(self, region_for(self, recipe, i)))
      return false;
  for (uint32_t i = 0; i < regions.count; i++) {
    weft_region *from = region_for(self, recipe, i);
    if (from && converts && from->first && !weft_conversion_block(self->conversion, from->first, NULL))
      return false;
    if (from)
      weft_region_take(&regions.items[i], from);
  }
  weft_edges edges = weft_op_edges(op);
  for (uint32_t i = 0; converts && i < edges.count; i++)
    if (!weft_conversion_block(self->conversion, edges.items[i].block, NULL))
      return false;
  return converts || (lower_ends(self->conversion->converter, op) && check_intermediate(self, op));
}

bool weft_recipe_lower_op(weft_conversion *conversion, const weft_recipe *recipe, weft_op *op) {
  weft_context *context = conversion->context;
  cook self = {conversion, &context->scratch, weft_op_scope(context, op, NULL), weft_conversion_before(conversion, op)};
  if (!recipe->op) {
    weft_value_list values = make_values(&self, recipe, true);
    return values.items && values.count == op->result_count && weft_conversion_replace(conversion, op, values.items);
  }
  weft_op *made = make_op(&self, recipe);
  if (!made || made->result_count != op->result_count || (made->has_control && !take_control(&self, recipe, made)))
    return false;
  made->extra = conversion->keeps_attributes ? op->extra : NULL;
  return weft_conversion_replace_op(conversion, op, made);
}
