// module.c: gives each function of a module its symbol and its code.
#include "amdgpu/codegen/output/output.h"

#include "ir/context.h"
#include "target.def.h"
#include "weft/text.h"

// ---- Symbols

static const weft_attr *attr_of(const weft_program_unit *unit, const char *name) {
  return weft_op_attr(unit->function.op, weft_str_of(name));
}

static bool is_declaration(const weft_program_unit *unit) {
  return weft_op_is(unit->function.op, &weft_low_func_decl_info);
}

// A kernel is protected unless it says otherwise, and a function only if it says so. So is a declaration, since a call
// is by distance, and cannot leave the code object.
static bool find_visibility(weft_program_unit *unit) {
  const weft_attr *options = attr_of(unit, "export_attrs"), *value = weft_dict_get(options, WEFT_STR("linkage"));
  weft_str word = weft_attr_is(value, WEFT_ATTR_STRING) ? weft_attr_bytes(value) : WEFT_STR("");
  bool is_local = weft_str_is(word, "dso_local");
  bool is_protected = unit->function.is_kernel ? weft_enum_value(&weft_low_linkage_info, attr_of(unit, "linkage")) !=
                                                     WEFT_LOW_LINKAGE_DEFAULT
                                               : is_local || is_declaration(unit);
  unit->visibility = is_protected ? WEFT_ELF_PROTECTED : WEFT_ELF_DEFAULT;
  return weft_dict_count(options) == (is_local || weft_str_is(word, "default")) ||
         weft_op_error(unit->function.context, unit->function.op,
                       "cannot be compiled: the only option of 'export' is 'linkage', 'default' or 'dso_local'");
}

static bool claim_name(weft_program *program, const weft_program_unit *unit, const weft_attr *name) {
  weft_context *context = program->context;
  const char *problem = weft_mc_symbol_problem(weft_attr_bytes(name));
  const weft_program_unit *other = weft_map_get_text(&program->units_by_name, weft_attr_bytes(name));
  if (!problem && !other)
    return weft_map_set_text(&program->units_by_name, &program->arena, weft_attr_bytes(name), unit);
  weft_op_report(context, unit->function.op, "cannot be called %s in the output: %s", weft_attr_text(context, name),
                 problem ? problem : "another function is");
  return other && weft_note(context, other->function.op->loc, "it is defined here");
}

static bool find_symbol(weft_program *program, weft_program_unit *unit) {
  const weft_op *op = unit->function.op;
  const weft_attr *imported = attr_of(unit, "import_symbol"), *exported = attr_of(unit, "export_symbol");
  const weft_attr *name = imported ? imported : exported ? exported : weft_symbol_name(op);
  if (attr_of(unit, "import_module"))
    return weft_op_error(program->context, op, "cannot be compiled: an object names no module to import from");
  unit->name = weft_attr_bytes(name);
  bool is_global =
      exported || unit->function.is_kernel || is_declaration(unit) || weft_symbol_visibility(op) == WEFT_PUBLIC;
  unit->binding = is_global ? WEFT_ELF_GLOBAL : WEFT_ELF_LOCAL;
  if (!claim_name(program, unit, name) || !find_visibility(unit))
    return false;
  if (!unit->function.is_kernel)
    return true;
  const char *text = weft_arena_format(&program->arena, "%s" WEFT_DESCRIPTOR_SUFFIX, unit->name.data);
  const weft_attr *descriptor = text ? weft_attr_string(program->context, weft_str_of(text)) : NULL;
  return descriptor && claim_name(program, unit, descriptor);
}

// ---- The processor. A file is for only one.

static bool is_generic(const weft_isa_processor *processor) {
  return processor->elf_flags >> WEFT_ELF_GENERIC_VERSION_SHIFT;
}

// Code for a generic processor allows for the quirks of all that can run its descriptor set.
static bool runs_on(const weft_low_target *target, const weft_isa *isa, const weft_isa_processor *processor) {
  if (target->processor && !is_generic(target->processor))
    return target->processor == processor;
  return target->isa == isa && target->set->processors >> (processor - isa->processors.items) & 1;
}

// NULL if the function's descriptor set has none.
static const weft_isa_processor *generic_processor(const weft_low_target *target) {
  const weft_isa_processor *all = target->isa->processors.items;
  for (uint32_t i = 0; i < target->isa->processors.count; i++)
    if (is_generic(&all[i]) && runs_on(target, target->isa, &all[i]))
      return &all[i];
  return NULL;
}

// A module that the author did not write is on no line.
static bool report_no_function(weft_context *context, const weft_op *module) {
  const weft_op *first = weft_walk_next(module, module);
  weft_position whole = weft_loc_position(context, module->loc);
  weft_loc loc = module->loc;
  if (whole.file && !whole.line)
    loc = first ? first->loc : weft_loc_first_line(context, loc);
  return weft_error(context, loc, "there is no function with a body, so the processor is not known");
}

// The first function that names a real processor decides, or else the first that names a generic one.
static bool choose_processor(weft_program *program, const weft_op *module, bool is_needed) {
  const weft_amdgpu_function *chooser = NULL;
  for (uint32_t i = 0; i < program->units.count; i++) {
    const weft_amdgpu_function *function = &program->units.items[i]->function;
    const weft_isa_processor *named = function->low.processor;
    bool is_better = named && (!program->processor || (is_generic(program->processor) && !is_generic(named)));
    if (program->units.items[i]->code && (!chooser || is_better)) {
      chooser = function;
      program->processor = named;
    }
  }
  if (!chooser)
    return !is_needed || report_no_function(program->context, module);
  if (!program->processor && is_needed && !(program->processor = generic_processor(&chooser->low)))
    return weft_op_error(program->context, chooser->op,
                         "needs a processor for this output; name one after its descriptor set, as in '(@%s)'",
                         chooser->low.isa->processors.items[__builtin_ctzll(chooser->low.set->processors)].name);
  for (uint32_t i = 0; program->processor && i < program->units.count; i++) {
    const weft_program_unit *unit = program->units.items[i];
    if (unit->code && !runs_on(&unit->function.low, chooser->low.isa, program->processor)) {
      weft_op_report(program->context, unit->function.op, "is not for '%s', and an output has only one processor",
                     program->processor->name);
      return weft_note(program->context, chooser->op->loc, "that is chosen here");
    }
  }
  return true;
}

// ---- Modules

static bool add_unit(weft_program *program, weft_op *op) {
  weft_program_unit *unit = WEFT_NEW(&program->arena, weft_program_unit, 1);
  if (!unit)
    return false;
  *unit = (weft_program_unit){.function = {.context = program->context,
                                           .arena = &program->arena,
                                           .symbols = program->symbols,
                                           .op = op,
                                           .is_kernel = weft_op_is(op, &weft_low_kernel_def_info)},
                              .index = program->units.count};
  unit->function.peak = program->needs_peaks ? &unit->peak : NULL;
  program->has_kernels |= unit->function.is_kernel;
  return find_symbol(program, unit) && WEFT_PUSH(&program->arena, program->units, unit) &&
         weft_map_set(&program->units_by_op, &program->arena, op, unit) &&
         (is_declaration(unit) ||
          (weft_amdgpu_open(&unit->function) && (unit->code = weft_amdgpu_compile(&unit->function))));
}

bool weft_program_compile(weft_program *program, weft_op *module) {
  if (!weft_amdgpu_inline_calls(program->context, module) ||
      !(program->symbols = weft_symbols_create(program->context)))
    return false;
  bool ok = true;
  for (weft_op *op = weft_walk_next(module, module); op && !program->context->heap.exhausted;
       op = weft_walk_skip(module, op)) {
    if (op->kind->dialect == &weft_low_dialect)
      ok &= add_unit(program, op);
    else if (!weft_op_implements(op, &weft_target_target_info))
      ok = weft_op_error(program->context, op, "cannot be compiled: only the functions of 'low' have machine code");
  }
  return ok && !program->context->heap.exhausted &&
         choose_processor(program, module, program->needs_processor || program->has_kernels) &&
         weft_program_find_needs(program);
}

void weft_program_free(weft_program *program) {
  weft_arena_free(&program->arena);
  weft_symbols_destroy(program->symbols);
}
