// module.c: a module, its functions and their linkage.
#include "spirv/write/writer.h"

#include "builtin.def.h"
#include "weft/text.h"

enum { MAGIC = 0x07230203, UNREGISTERED_GENERATOR = 0 };

// ---- Recursion

// Where the search is in a function that it has entered.
typedef struct frame {
  const weft_op *function, *op;
} frame;

// A depth-first search from one function. `states` maps those that are done to the writer, and those that are on the
// stack to themselves.
static void search_calls(weft_spirv_writer *self, weft_map *states, const weft_op *function) {
  WEFT_VECTOR(frame) stack = {0};
  while (!self->failed && (function || stack.count)) {
    if (function && !weft_map_get(states, function))
      self->failed |= !weft_map_set(states, &self->arena, function, function) ||
                      !WEFT_PUSH(&self->arena, stack, (frame){function, function});
    function = NULL;
    if (!stack.count)
      return;
    frame *top = &stack.items[stack.count - 1];
    self->op = top->op = weft_walk_next(top->function, top->op);
    if (!top->op) {
      self->failed |= !weft_map_set(states, &self->arena, top->function, self);
      stack.count--;
    } else if (weft_op_is(top->op, &weft_spirv_function_call_info)) {
      const weft_attr *callee = weft_spirv_function_call_callee(top->op);
      function = weft_symbols_resolve(self->symbols, top->op, callee);
      if (function && weft_map_get(states, function) == function)
        weft_spirv_fail(self, "%s is recursive, which a shader cannot be", weft_attr_text(self->context, callee));
    }
  }
}

// ---- Functions

static void write_linkage(weft_spirv_writer *self, const weft_op *function, uint32_t id) {
  const weft_attr *name = weft_symbol_name(function), *stated = weft_spirv_func_linkage_attributes(function);
  const weft_attr *visibility = weft_op_attr(function, WEFT_STR("sym_visibility"));
  bool is_declaration = !weft_spirv_func_body(function)->first;
  weft_spirv_linkage_type linkage = is_declaration ? WEFT_SPIRV_LINKAGE_TYPE_IMPORT : WEFT_SPIRV_LINKAGE_TYPE_EXPORT;
  if (stated) {
    name = weft_spirv_linkage_attributes_attr_linkage_name(stated);
    linkage = weft_spirv_linkage_type_attr_value(weft_spirv_linkage_attributes_attr_linkage_type(stated));
  } else if (!is_declaration && visibility && !weft_str_is(weft_attr_bytes(visibility), "public")) {
    return;
  }
  if (is_declaration != (linkage == WEFT_SPIRV_LINKAGE_TYPE_IMPORT))
    weft_spirv_fail(self, "a function is imported if it has no body, and only then");
  if (linkage == WEFT_SPIRV_LINKAGE_TYPE_LINK_ONCE_ODR)
    weft_spirv_need_extension(self, WEFT_SPIRV_EXTENSION_SPV_KHR_LINKONCE_ODR);
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_DECORATIONS, WEFT_SPIRV_OP_DECORATE);
  weft_spirv_word(draft, id);
  weft_spirv_word(draft, WEFT_SPIRV_LINKAGE);
  weft_spirv_string(self, draft, weft_attr_bytes(name));
  weft_spirv_word(draft, linkage);
  weft_spirv_end(self, draft);
}

static uint32_t function_control(weft_spirv_writer *self, const weft_op *function) {
  uint32_t control = weft_spirv_function_control_attr_value(weft_spirv_func_function_control(function));
  if (control & WEFT_SPIRV_FUNCTION_CONTROL_OPT_NONE_INTEL)
    weft_spirv_fail(self, "OptNoneINTEL is not supported");
  return weft_op_attr(function, WEFT_STR("no_inline")) ? control | WEFT_SPIRV_FUNCTION_CONTROL_DONT_INLINE : control;
}

static void write_function(weft_spirv_writer *self, weft_op *function) {
  self->op = function;
  uint32_t id = weft_spirv_function_id(self, function);
  weft_spirv_draft name = weft_spirv_begin(self, WEFT_SPIRV_NAMES, WEFT_SPIRV_OP_NAME);
  weft_spirv_word(name, id);
  weft_spirv_string(self, name, weft_attr_bytes(weft_symbol_name(function)));
  weft_spirv_end(self, name);
  write_linkage(self, function, id);

  const weft_type *type = weft_spirv_func_function_type(function);
  weft_type_list inputs = weft_type_inputs(type), results = weft_type_results(type);
  if (results.count)
    weft_spirv_need_to_pass(self, results.items[0], false);
  uint32_t type_id = weft_spirv_type_id(self, type), control = function_control(self, function);
  uint32_t result_id = weft_spirv_type_id(self, results.count ? results.items[0] : NULL);
  WEFT_SPIRV_PUT(self, WEFT_SPIRV_CODE, weft_spirv_opcode(self, function), result_id, id, control, type_id);
  const weft_block *entry = weft_spirv_func_body(function)->first;
  for (uint32_t i = 0; i < inputs.count; i++) {
    uint32_t input_id = weft_spirv_type_id(self, inputs.items[i]), parameter = weft_spirv_new_id(self);
    WEFT_SPIRV_PUT(self, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_FUNCTION_PARAMETER, input_id, parameter);
    if (entry)
      entry->arguments[i]->mark = parameter;
  }
  if (entry)
    weft_spirv_write_body(self, function);
  WEFT_SPIRV_PUT(self, WEFT_SPIRV_CODE, WEFT_SPIRV_OP_FUNCTION_END);
}

// Declarations come before definitions.
static void write_functions(weft_spirv_writer *self, const weft_block *body) {
  weft_map states = {0};
  for (weft_op *op = body->first; op && !self->failed; op = op->next) {
    self->op = op;
    if (!weft_op_is(op, &weft_spirv_func_info))
      weft_spirv_fail(self, "a module holds only functions");
    else if (!weft_spirv_func_body(op)->first)
      write_function(self, op);
    else if (self->is_shader)
      search_calls(self, &states, op);
  }
  for (weft_op *op = body->first; op && !self->failed; op = op->next)
    if (weft_spirv_func_body(op)->first)
      write_function(self, op);
}

// ---- The module

// A `spirv.module` states its models. Otherwise they are Vulkan's, or for an environment with no Shader, OpenCL's.
static void write_models(weft_spirv_writer *self, const weft_op *module) {
  weft_spirv_addressing_model addressing = WEFT_SPIRV_ADDRESSING_MODEL_LOGICAL;
  weft_spirv_memory_model memory = WEFT_SPIRV_MEMORY_MODEL_GLSL450;
  if (weft_op_is(module, &weft_spirv_module_info)) {
    addressing = weft_spirv_addressing_model_attr_value(weft_spirv_module_addressing_model(module));
    memory = weft_spirv_memory_model_attr_value(weft_spirv_module_memory_model(module));
  } else if (!self->is_shader && weft_spirv_has_capability(self->triple, WEFT_SPIRV_CAPABILITY_KERNEL)) {
    memory = WEFT_SPIRV_MEMORY_MODEL_OPEN_CL;
    if (weft_spirv_has_capability(self->triple, WEFT_SPIRV_CAPABILITY_ADDRESSES))
      addressing = WEFT_SPIRV_ADDRESSING_MODEL_PHYSICAL64;
  }
  self->is_logical = addressing == WEFT_SPIRV_ADDRESSING_MODEL_LOGICAL;
  weft_spirv_need(self, memory == WEFT_SPIRV_MEMORY_MODEL_OPEN_CL ? WEFT_SPIRV_CAPABILITY_KERNEL
                                                                  : WEFT_SPIRV_CAPABILITY_SHADER);
  if (memory == WEFT_SPIRV_MEMORY_MODEL_VULKAN)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_VULKAN_MEMORY_MODEL);
  if (addressing == WEFT_SPIRV_ADDRESSING_MODEL_PHYSICAL_STORAGE_BUFFER64)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_PHYSICAL_STORAGE_BUFFER_ADDRESSES);
  else if (!self->is_logical)
    weft_spirv_need(self, WEFT_SPIRV_CAPABILITY_ADDRESSES);
  WEFT_SPIRV_PUT(self, WEFT_SPIRV_MODEL, WEFT_SPIRV_OP_MEMORY_MODEL, addressing, memory);
}

bool weft_spirv_write_module(weft_context *context, weft_op *module, const weft_attr *triple, weft_sink sink) {
  weft_spirv_writer self = {context,
                            triple,
                            weft_spirv_has_capability(triple, WEFT_SPIRV_CAPABILITY_SHADER),
                            .arena.heap = &context->heap,
                            .symbols = weft_symbols_create(context),
                            .op = module};
  if (!self.symbols)
    return weft_context_finish(context, false);
  for (size_t i = 0; i < WEFT_SPIRV_SECTION_COUNT; i++)
    self.sections[i].heap = &context->heap;
  // The first word is written as an opcode would be.
  weft_spirv_draft header = weft_spirv_begin(&self, WEFT_SPIRV_HEADER, MAGIC);
  write_models(&self, module);
  // It is the linker that needs this, and not the device that the environment describes.
  WEFT_SPIRV_PUT(&self, WEFT_SPIRV_CAPABILITIES, WEFT_SPIRV_OP_CAPABILITY, WEFT_SPIRV_CAPABILITY_LINKAGE);
  write_functions(&self, weft_op_is(module, &weft_spirv_module_info) ? weft_spirv_module_body(module)->first
                                                                     : weft_builtin_module_body(module)->first);
  weft_spirv_word(header, 1 << 16 | (uint32_t)weft_spirv_vce_attr_version(triple) << 8);
  weft_spirv_word(header, UNREGISTERED_GENERATOR);
  weft_spirv_word(header, self.last_id + 1);
  weft_spirv_word(header, 0);

  bool ok = weft_context_finish(context, !self.failed);
  for (size_t i = 0; i < WEFT_SPIRV_SECTION_COUNT; i++) {
    ok = ok && (!self.sections[i].size || sink.write(sink.state, self.sections[i].data, self.sections[i].size));
    weft_buffer_free(&self.sections[i]);
  }
  weft_symbols_destroy(self.symbols);
  weft_arena_free(&self.arena);
  return ok;
}
