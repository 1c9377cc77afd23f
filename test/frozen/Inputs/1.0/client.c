// A program written against release 1.0. With arguments it is a compiler; with none it uses Weft as a library.
#include <stdio.h>

#include "func.def.h"
#include "stock.def.h"
#include "weft/analysis.h"
#include "weft/driver.h"
#include "weft/link.h"
#include "weft/symbol.h"
#include "weft/text.h"
#include "weft/verify.h"

bool weft_stock_take_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  const weft_op *shelf = weft_symbols_resolve(symbols, op, weft_stock_take_from(op));
  return weft_stock_take_amount(op) || weft_op_error(context, op, "takes nothing from a %s", weft_op_name(shelf));
}

bool weft_stock_titled_verify(weft_context *context, weft_symbols *symbols, weft_op *op) {
  (void)symbols;
  return weft_attr_bytes(weft_stock_shelf_title(op)).size || weft_op_error(context, op, "has no title");
}

bool weft_stock_count_merges_run(weft_pass *pass) {
  int64_t count = weft_stock_count_merges_start(pass->options);
  for (weft_op *op = pass->op; op; op = weft_walk_next(pass->op, op))
    count += weft_op_is(op, &weft_stock_merge_info);
  const weft_type *i64 = weft_type_integer(pass->context, 64, WEFT_SIGNLESS);
  const weft_attr *merges = weft_attr_integer(pass->context, i64, count);
  return merges && weft_op_set_attr(pass->context, pass->op, WEFT_STR("stock.merges"), merges);
}

static bool write_to_file(void *file, const void *bytes, size_t size) { return fwrite(bytes, 1, size, file) == size; }

static void report(void *file, weft_context *context, const weft_diagnostic *diagnostic) {
  weft_diagnostic_write(context, diagnostic, false, (weft_sink){write_to_file, file});
}

static void watch(void *file, weft_context *context, const weft_pass_info *pass, weft_op *op, bool is_after) {
  if (is_after)
    fprintf(file, "// %s ran on %s\n", weft_pass_name(pass), weft_attr_text(context, weft_symbol_name(op)));
}

static weft_op *read_module(weft_context *context, const char *text) {
  weft_op *module = weft_builtin_module_build(&(weft_builder){.context = context}, NULL, NULL);
  weft_block *block = module ? weft_block_create(context, weft_builtin_module_body(module)) : NULL;
  const weft_source *source = weft_source_add(context, "text", weft_str_of(text));
  return block && source && weft_parse_source(context, source, block) && weft_verify(context, module) ? module : NULL;
}

// Makes a function of one argument return that merged with itself.
static bool double_result(weft_context *context, weft_op *function) {
  weft_block *entry = weft_func_func_body(function)->first;
  weft_builder builder = {context, entry, entry->last, function->loc};
  weft_op *merge = weft_stock_merge_build(&builder, entry->arguments[0], entry->arguments[0]);
  if (merge)
    weft_use_set(entry->last->operands, weft_stock_merge_result(merge));
  return merge != NULL;
}

static bool use_library(weft_context *context) {
  weft_context_set_handler(context, (weft_diagnostic_handler){report, stdout});
  if (!weft_context_add_dialect(context, &weft_func_dialect) || !weft_context_add_dialect(context, &weft_stock_dialect))
    return false;
  weft_op *modules[] = {read_module(context, "func.func @twice(%x: i32) -> i32 { return %x : i32 }"),
                        read_module(context, "stock.shelf @low holds 2 with none")};
  const weft_pipeline *pipeline =
      weft_pipeline_parse(context, WEFT_STR("builtin.module(func.func(count-merges{start=10},canonicalize))"));
  return modules[0] && modules[1] && pipeline &&
         double_result(context, weft_builtin_module_body(modules[0])->first->first) && weft_link(context, modules, 2) &&
         weft_pipeline_run(context, pipeline, modules[0], &(weft_pipeline_options){.watch = watch, .state = stdout}) &&
         weft_op_write(context, modules[0], NULL, (weft_sink){write_to_file, stdout}) &&
         !read_module(context, "stock.shelf @s holds 1 with none %0 = stock.take 0 from @s : !stock.crate<i8>");
}

int main(int argc, char **argv) {
  if (argc > 1) {
    static const weft_dialect_info *const dialects[] = {&weft_stock_dialect, &weft_func_dialect, NULL};
    static const weft_backend *const backends[] = {NULL};
    return weft_compiler_main(&(weft_compiler){.name = "client", .dialects = dialects, .backends = backends}, argc,
                              argv);
  }
  weft_context *context = weft_context_create(NULL);
  bool succeeded = context && use_library(context);
  weft_context_destroy(context);
  return !succeeded;
}
