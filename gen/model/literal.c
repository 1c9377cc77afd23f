// literal.c: turns a term into a constant of a constraint, as a default is, and checks that each default satisfies it.
#include "model/check.h"

#include "ir/eval.h"
#include "verify/verifier.h"

// ---- Reading

static bool read_case(weft_model *model, const weft_term *term, const weft_constraint *wanted, weft_literal *literal) {
  const weft_enum_info *enumeration = wanted->enumeration;
  const weft_enum_case *option = term->kind == WEFT_TERM_NAME ? weft_enum_find(enumeration, term->text) : NULL;
  if (option) {
    literal->number = option->value;
    literal->text = wanted->first ? NULL : option->name;
    return true;
  }
  if (term->kind == WEFT_TERM_MEMBER || term->kind == WEFT_TERM_STRING)
    weft_model_error(model, term->loc, "write just the name of a case, as in '= %s'", term->text.data);
  else
    weft_report_no_case(model, term->loc, enumeration, term->span);
  return false;
}

// A signless type takes what fits it as signed or as unsigned.
static bool fits(int64_t number, int64_t width, weft_signedness signedness) {
  if (number < 0)
    return signedness != WEFT_UNSIGNED && (width >= 64 || (-number - 1) >> (width - 1) == 0);
  return width >= 64 || number >> (width - (signedness == WEFT_SIGNED)) == 0;
}

static bool read_integer(const weft_term *term, const weft_constraint *type, int64_t *number) {
  bool is_negated = weft_term_is_unary(term, "-");
  const weft_term *digits = is_negated ? term->first : term;
  int64_t width = weft_exact_width(type);
  *number = is_negated ? -digits->number : digits->number;
  if (width == 1 && weft_term_is_truth(term)) {
    *number = weft_term_is_name(term, "true");
    return true;
  }
  return digits->kind == WEFT_TERM_INTEGER && width > 0 && fits(*number, width, weft_exact_signedness(type));
}

// Reads a term as the number or text that an attribute with that constraint would hold.
static bool read_value(weft_model *model, const weft_term *term, const weft_constraint *wanted, weft_literal *literal) {
  if (wanted->kind == WEFT_IS_ENUM)
    return read_case(model, term, wanted, literal);
  literal->text = term->kind == WEFT_TERM_STRING ? term->text.data : NULL;
  const weft_constraint *type = weft_constraint_integer_type(wanted);
  if (type ? read_integer(term, type, &literal->number) : literal->text && wanted->kinds == WEFT_KIND(ATTR_STRING))
    return true;
  weft_model_error(model, term->loc, "this cannot be the default of something that must be %s%s", wanted->summary,
                   wanted->kinds == WEFT_KIND(ATTR_FLOAT) ? "; a float can only be optional" : "");
  return false;
}

// The type or attribute that a term is the name of, if it has no parameters.
static const weft_constraint *named_constant(weft_model *model, const weft_term *term, weft_env env, bool on_types) {
  weft_entity *entity = weft_unit_find(model, env.unit, term, 1 << (on_types ? WEFT_DECL_TYPE : WEFT_DECL_ATTRIBUTE));
  if (entity && !entity->parts.count)
    return weft_check_named_constraint(model, entity, term, env).constraint;
  return on_types && term->kind == WEFT_TERM_NAME ? weft_primitive_type(model, term->text) : NULL;
}

// A declared attribute with one parameter is written as that parameter.
static const weft_constraint *held_by(weft_model *model, const weft_constraint *constraint) {
  weft_entity *wrapper = constraint->kind == WEFT_IS_DECLARED ? weft_model_entity(model, constraint->declared) : NULL;
  if (!wrapper || wrapper->parts.count != 1)
    return constraint;
  weft_part *parameter = wrapper->parts.items[0];
  return weft_check_part(model, wrapper, parameter) ? weft_constraint_core(parameter->field->constraint) : NULL;
}

const weft_literal *weft_check_literal(weft_model *model, const weft_term *term, weft_env env,
                                       const weft_constraint *constraint, bool on_types) {
  term = weft_env_substitute(term, &env);
  weft_literal *literal = term ? WEFT_MODEL_NEW(model, weft_literal) : NULL;
  if (!literal)
    return NULL;
  const weft_constraint *core = weft_constraint_core(constraint);
  literal->constraint = core->kind == WEFT_IS_ENUM ? NULL : named_constant(model, term, env, on_types);
  if (literal->constraint)
    return literal;
  if (on_types) {
    weft_model_error(model, term->loc, "a default type is the name of one type, such as 'index'");
    return NULL;
  }
  literal->constraint = core;
  const weft_constraint *held = held_by(model, core);
  return held && read_value(model, term, held, literal) ? literal : NULL;
}

// ---- Defaults

// A default must satisfy its own constraint, which the engine is the best judge of.
static void check_default(weft_model *model, const weft_entity *entity, const weft_part *part) {
  const weft_field *field = part->field;
  weft_context *context = model->context;
  const weft_attr *value = weft_literal_attr(context, field->fallback);
  if (!value)
    return;
  if (!field->constraint->reads_fields &&
      !weft_satisfies_slowly(&(weft_scope){.context = context}, field->constraint, value))
    weft_model_error(model, part->loc, "the default of '%s' in '%s' is not %s", part->name, entity->name,
                     field->constraint->summary);
  else if (weft_attr_definition(value) && !weft_verify_declared(context, value, part->loc))
    model->failures++;
}

void weft_check_defaults(weft_model *model, weft_entity *entity) {
  weft_arena_mark mark = weft_arena_save(&model->context->scratch);
  for (uint32_t i = 0; i < entity->parts.count; i++)
    if (entity->parts.items[i]->field->fallback)
      check_default(model, entity, entity->parts.items[i]);
  weft_arena_rewind(&model->context->scratch, mark);
}
