// backend.c: the outputs of the AMDGPU back end: the functions of a module, one after another, as a listing or as the
// bytes that an assembler would make of it. Both go through the same steps, so both refuse the same modules.
#include "amdgpu/codegen/code.h"

#include "codegen.def.h"
#include "ir/context.h"
#include "low.def.h"
#include "target.def.h"
#include "weft/driver.h"
#include "weft/symbol.h"
#include "weft/text.h"

typedef struct module_writer {
  weft_context *context;
  weft_symbols *symbols;
  bool is_listing;
  weft_buffer out;
  weft_arena arena;
  weft_map names; // the function that has each name in the output
} module_writer;

// How a function appears in the output.
typedef struct linkage {
  const weft_attr *name;
  bool is_global, is_protected;
} linkage;

// ---- Symbols

static bool read_export_attrs(weft_context *context, const weft_op *function, linkage *symbol) {
  const weft_attr *options = weft_low_func_def_export_attrs(function);
  const weft_attr *value = weft_dict_get(options, WEFT_STR("linkage"));
  weft_str word = weft_attr_is(value, WEFT_ATTR_STRING) ? weft_attr_bytes(value) : WEFT_STR("");
  symbol->is_protected = weft_str_is(word, "dso_local");
  return weft_dict_count(options) == (symbol->is_protected || weft_str_is(word, "default")) ||
         weft_op_error(context, function,
                       "cannot be compiled: the only option of 'export' is 'linkage', 'default' or 'dso_local'");
}

static bool find_linkage(module_writer *writer, const weft_op *function, linkage *symbol) {
  weft_context *context = writer->context;
  const weft_attr *exported = weft_low_func_def_export_symbol(function);
  symbol->name = exported ? exported : weft_symbol_name(function);
  symbol->is_global = exported || weft_symbol_visibility(function) == WEFT_PUBLIC;
  const char *problem = weft_mc_symbol_problem(weft_attr_bytes(symbol->name));
  if (problem)
    return weft_op_error(context, function, "cannot be called %s in the output: %s",
                         weft_attr_text(context, symbol->name), problem);
  const weft_op *other = weft_map_get(&writer->names, symbol->name);
  if (other) {
    weft_op_report(context, function, "cannot be called %s in the output: another function is",
                   weft_attr_text(context, symbol->name));
    return weft_note(context, other->loc, "it is defined here");
  }
  return read_export_attrs(context, function, symbol) &&
         weft_map_set(&writer->names, &writer->arena, symbol->name, function);
}

// ---- The listing

typedef void packet_writer(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out);

static void put_code(const weft_code *code, packet_writer *put, weft_buffer *out) {
  for (uint32_t i = 0; i < code->blocks.count; i++) {
    for (const weft_code_op *op = code->blocks.items[i].first; op; op = op->next) {
      weft_mc_packet packet;
      weft_code_packet(op, &packet);
      put(&code->function->target, &packet, out);
    }
  }
}

static void put_line(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out) {
  weft_buffer_put_char(out, '\t');
  weft_mc_print(target, packet, out);
  weft_buffer_put_char(out, '\n');
}

static void put_symbol(weft_buffer *out, const char *before, linkage symbol, const char *after) {
  weft_buffer_put_text(out, before);
  weft_mc_print_symbol(weft_attr_bytes(symbol.name), out);
  weft_buffer_put_text(out, after);
}

static void list_function(const weft_code *code, linkage symbol, weft_buffer *out) {
  const weft_low_target *target = &code->function->low;
  weft_buffer_format(out, "\n; %s", target->processor ? target->processor->name : target->set->name);
  if (target->wave_size)
    weft_buffer_format(out, ", wave%u", target->wave_size);
  weft_buffer_put_char(out, '\n');
  if (symbol.is_global)
    put_symbol(out, "\t.globl ", symbol, "\n");
  if (symbol.is_protected)
    put_symbol(out, "\t.protected ", symbol, "\n");
  put_symbol(out, "\t.p2align 2\n\t.type ", symbol, ",@function\n");
  put_symbol(out, "", symbol, ":\n");
  put_code(code, put_line, out);
  put_symbol(out, "\t.size ", symbol, ", .-");
  put_symbol(out, "", symbol, "\n");
}

// ---- Modules

static void put_bytes(const weft_isa_target *target, const weft_mc_packet *packet, weft_buffer *out) {
  uint8_t bytes[WEFT_MC_BYTE_LIMIT];
  (void)target;
  weft_buffer_put(out, (weft_str){(const char *)bytes, weft_mc_encode(packet, bytes)});
}

static bool write_function(module_writer *writer, weft_op *op) {
  weft_arena arena = {.heap = &writer->context->heap};
  weft_amdgpu_function function = {.context = writer->context, .arena = &arena, .symbols = writer->symbols, .op = op};
  linkage symbol;
  const weft_code *code =
      find_linkage(writer, op, &symbol) && weft_amdgpu_open(&function) ? weft_amdgpu_compile(&function) : NULL;
  bool ok = code && (!code->callees.count || weft_op_error(writer->context, op, "cannot be compiled: it makes a call"));
  if (ok && writer->is_listing)
    list_function(code, symbol, &writer->out);
  else if (ok)
    put_code(code, put_bytes, &writer->out);
  weft_arena_free(&arena);
  return ok;
}

// Goes on after an error, to report the first in each function.
static bool write_ops(module_writer *writer, weft_op *module) {
  bool ok = true;
  for (weft_op *op = weft_walk_next(module, module); op && !writer->context->heap.exhausted;
       op = weft_walk_skip(module, op)) {
    if (weft_op_is(op, &weft_low_func_def_info))
      ok &= write_function(writer, op);
    else if (!weft_op_implements(op, &weft_target_target_info))
      ok = weft_op_error(writer->context, op, "cannot be compiled: only 'low.func.def' has machine code");
  }
  return ok;
}

// The sink gets nothing unless every function compiles.
static bool write_module(weft_context *context, weft_op *module, weft_sink sink, bool is_listing) {
  module_writer writer = {.context = context, .is_listing = is_listing};
  writer.out.heap = writer.arena.heap = &context->heap;
  writer.symbols = weft_symbols_create(context);
  weft_buffer_put_text(&writer.out, is_listing ? "\t.text\n" : "");
  bool ok = weft_context_finish(context, writer.symbols && write_ops(&writer, module));
  weft_str text = weft_buffer_text(&writer.out);
  ok = ok && sink.write(sink.state, text.data, text.size);
  weft_buffer_free(&writer.out);
  weft_arena_free(&writer.arena);
  weft_symbols_destroy(writer.symbols);
  return ok;
}

static bool write_listing(weft_context *context, weft_op *module, weft_sink sink) {
  return write_module(context, module, sink, true);
}

static bool write_bytes(weft_context *context, weft_op *module, weft_sink sink) {
  return write_module(context, module, sink, false);
}

static const weft_output outputs[] = {
    {"asm", "AMDGPU assembly, as llvm-mc reads it", false, write_listing},
    {"bin", "AMDGPU machine code, with no container", true, write_bytes},
};

const weft_backend weft_amdgpu_backend = {{outputs, WEFT_COUNT(outputs)}, &weft_codegen_dialect};
