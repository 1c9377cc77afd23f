// memory_test.c: fails each allocation of a compile in turn, through the library and through the driver.
//
// Every run must end in the error "out of memory" or in what a run with enough memory gives, and must free all that it
// was given. The one argument is a folder for files.
#include "fixture.h"
#include "support/text.h"
#include "weft/amdgpu.h"
#include "weft/driver.h"

#include <dirent.h>
#include <fcntl.h>
#include <limits.h>
#include <unistd.h>

extern const weft_dialect_info weft_boundaries_dialect, weft_scf_dialect, weft_low_dialect, weft_amdgpu_dialect;
extern const weft_dialect_info weft_buffers_dialect, weft_transform_dialect;
extern const weft_backend weft_c_backend, weft_llvm_backend, weft_spirv_backend, weft_amdgpu_backend;

// ---- The allocator

typedef struct faults {
  long first, last; // the requests that fail, counted from 0
  long requests, live;
} faults;

static void *resize(void *state, void *memory, size_t size) {
  faults *self = state;
  if (!size) {
    self->live--;
    free(memory);
    return NULL;
  }
  long request = self->requests++;
  if (request >= self->first && request <= self->last)
    return NULL;
  self->live += !memory;
  return realloc(memory, size);
}

// A job appends all that can be seen of its result to `outcome`. It returns false if it was told that memory ran out.
typedef bool job(const weft_allocator *allocator, weft_buffer *outcome);

static weft_heap heap;

static bool run_with(job *run, faults *plan, weft_buffer *outcome) {
  outcome->size = 0;
  return run(&(weft_allocator){.resize = resize, .state = plan, .chunk_size = 1}, outcome);
}

// `landmark` is a part of the right outcome, which shows that the job does what it is meant to.
static void fail_each_request(const char *name, job *run, const char *landmark) {
  weft_buffer right = {.heap = &heap}, outcome = {.heap = &heap};
  faults none = {.first = LONG_MAX};
  bool is_sound = CHECK(run_with(run, &none, &right)) && CHECK(none.live == 0) &&
                  CHECK(weft_str_find(weft_buffer_text(&right), weft_str_of(landmark)) != NULL);
  if (!is_sound)
    fprintf(stderr, "%s gives:\n%.*s\n", name, WEFT_STR_ARG(weft_buffer_text(&right)));
  for (long i = 0; is_sound && i < 2 * none.requests; i++) {
    faults plan = {.first = i / 2, .last = i % 2 ? LONG_MAX : i / 2};
    bool had_memory = run_with(run, &plan, &outcome);
    is_sound = CHECK(plan.live == 0) &&
               CHECK(!had_memory || weft_str_equal(weft_buffer_text(&outcome), weft_buffer_text(&right)));
    if (!is_sound)
      fprintf(stderr, "%s, failing request %ld%s, gives:\n%.*s\n", name, plan.first, i % 2 ? " and on" : "",
              WEFT_STR_ARG(weft_buffer_text(&outcome)));
  }
  weft_buffer_free(&right);
  weft_buffer_free(&outcome);
}

// ---- The library

static const char program[] = "module @lib attributes {t.level = 2 : i32} {\n"
                              "  func.func nested @done(i32 {t.in}) -> (i1 {t.out})\n"
                              "  func.func @sum(%step: i32) -> i32 attributes {no_inline} {\n"
                              "    %f = constant @done : (i32) -> i1\n"
                              "    cf.br ^start\n"
                              "  ^loop(%total: i32):\n"
                              "    %next = arith.addi %total, %zero overflow<nsw> : i32\n"
                              "    %stop = call_indirect %f(%next) : (i32) -> i1\n"
                              "    cf.cond_br %stop weights([1, 9]), ^exit, ^loop(%next : i32)\n"
                              "  ^start:\n"
                              "    %zero = arith.constant 0 : i32\n"
                              "    %again = arith.constant 0 : i32\n"
                              "    cf.switch %step : i32, [default: ^loop(%again : i32), 7: ^never]\n"
                              "  ^never:\n"
                              "    %p = ub.poison : i1 loc(\"a.c\":1:2)\n"
                              "    cf.assert %p, \"a\\tb\"\n"
                              "    ub.unreachable\n"
                              "  ^exit:\n"
                              "    return %next : i32\n"
                              "  }\n"
                              "}\n"
                              "%r:2 = \"t.op\"() <{uses = [@lib::@done]}> ({\n"
                              "  \"t.use\"(%r#1) {m = affine_map<(i) -> (i + 1)>} : (f32) -> ()\n"
                              "}) : () -> (tensor<2xf32>, f32)\n";

static bool has_memory(void) { return strcmp(last_error, "out of memory") != 0; }

// After a call that reports no errors has failed, the next one that does must say why.
static bool finish_job(bool succeeded, weft_buffer *outcome) {
  if (context && !succeeded && !*last_error)
    weft_context_add_dialect(context, &weft_builtin_dialect);
  weft_buffer_format(outcome, "%s: %s", succeeded ? "accepted" : "refused", last_error);
  bool had_memory = context && (succeeded || has_memory());
  weft_context_destroy(context);
  return had_memory;
}

static bool print(const weft_op *op, weft_print_options options, weft_buffer *out) {
  return weft_op_write(context, op, &options, weft_buffer_sink(out));
}

// A renaming that fails must leave every name and reference as it was.
static bool rename_callee(weft_op *module) {
  weft_op *callee = find_op(module, "func.func", 0), *user = find_op(module, "func.constant", 0);
  const weft_attr *name = weft_symbol_name(callee), *reference = weft_func_constant_value(user);
  weft_symbols *symbols = weft_symbols_create(context);
  bool renamed = symbols && weft_symbols_rename(symbols, callee, WEFT_STR("finished"));
  CHECK(renamed || (weft_symbol_name(callee) == name && weft_func_constant_value(user) == reference));
  weft_symbols_destroy(symbols);
  return renamed;
}

static bool compile_program(const weft_allocator *allocator, weft_buffer *outcome) {
  weft_op *module = open_context(allocator) ? try_parse(program) : NULL;
  weft_op *copy = module && weft_verify(context, module) ? weft_op_clone(context, module) : NULL;
  return finish_job(copy && rename_callee(copy) && weft_verify(context, copy) &&
                        print(module, (weft_print_options){.locations = true}, outcome) &&
                        print(copy, (weft_print_options){.generic = true}, outcome),
                    outcome);
}

static const char *bad_program;

static bool compile_bad_program(const weft_allocator *allocator, weft_buffer *outcome) {
  weft_op *module = open_context(allocator) ? try_parse(bad_program) : NULL;
  return finish_job(module && weft_verify(context, module), outcome);
}

static const char kernel[] =
    "low.func.def public target<amdgpu.rdna3.core>(@gfx1100) @same(%v: reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>) {\n"
    "  low.return %v : reg<amdgpu.vgpr>\n"
    "}\n"
    "low.kernel.def target<amdgpu.rdna3.core>(@gfx1100) workgroup_size(8, 8, 1) @fill(%n: reg<amdgpu.sgpr>) {\n"
    "  %y = low.live_in<amdgpu.workitem_id.y> : reg<amdgpu.vgpr>\n"
    "  %p = low.resource<hal_binding> {index = 0, source_type = hal.buffer} : reg<amdgpu.sgpr x2>\n"
    "  %v = low.copy %n : reg<amdgpu.sgpr> -> reg<amdgpu.vgpr>\n"
    "  %w = low.func.call @same(%v) : (reg<amdgpu.vgpr>) -> (reg<amdgpu.vgpr>)\n"
    "  low.op<amdgpu.global_store_b32_saddr>(%y, %w, %p) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>, reg<amdgpu.sgpr x2>)\n"
    "  low.return\n"
    "}\n";

static const char *kernel_text;

// The context starts with no dialects.
static bool compile_kernel(const weft_allocator *allocator, weft_buffer *outcome) {
  if (!(context = weft_context_create(allocator)))
    return false;
  last_error[0] = 0;
  weft_context_set_handler(context, (weft_diagnostic_handler){keep_error, NULL});
  bool succeeded = weft_amdgpu_compile_text(context, "jit", weft_str_of(kernel_text), weft_buffer_sink(outcome));
  CHECK(succeeded == (outcome->size > 0));
  return finish_job(succeeded, outcome);
}

static void test_library(void) {
  kernel_text = kernel;
  fail_each_request("a kernel", compile_kernel, "fill.kd");
  kernel_text = "low.kernel.def target<amdgpu.rdna3.core> @k() { low.return }";
  fail_each_request("a kernel for no processor", compile_kernel, "needs a processor");
  fail_each_request("a program", compile_program, "[@lib::@finished]");
  bad_program = "func.func @f(%a: i32) {\n  %b = arith.addi %a, %a : i64\n}";
  fail_each_request("a parse error", compile_bad_program, "refused: '%a' is used as i64");
  bad_program = "func.func @f(%a: i32) {\n  call @f() : () -> ()\n  return\n}";
  fail_each_request("a verifier error", compile_bad_program, "refused: 'func.call' op passes ()");
}

// ---- The driver

static const char function[] =
    "low.func.def target<amdgpu.gfx11.generic.core>(@gfx1100) @f(%a: reg<amdgpu.vgpr>, %b: reg<amdgpu.vgpr>)\n"
    "    -> (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) {\n"
    "  %c = low.op<amdgpu.v_add_u32>(%a, %b) : (reg<amdgpu.vgpr>, reg<amdgpu.vgpr>) -> reg<amdgpu.vgpr>\n"
    "  low.return %c, %a : reg<amdgpu.vgpr>, reg<amdgpu.vgpr>\n"
    "}\n";

static const char pieces[] = "func.func private @f()\n"
                             "// -----\n"
                             "// expected-error-re @below {{'{{.*}}' is not defined}}\n"
                             "cf.assert %x, \"\"\n";

static const char control_flow[] =
    "func.func @f(%c: i1, %n: index, %k: i64) -> index {\n"
    "  %r = scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) init (%n) -> index {\n"
    "    scf.reduce(%i : index) { ^bb0(%a: index, %b: index): scf.reduce.return %b : index }\n"
    "  }\n"
    "  scf.while : () -> () { scf.condition(%c) } do { scf.if %c {} scf.yield }\n"
    "  scf.index_switch %n case 1 { scf.yield } default { scf.yield }\n"
    "  cf.cond_br %c, ^ping(%r : index), ^pong\n"
    "^ping(%x: index):\n"
    "  cf.cond_br %c, ^pong, ^exit\n"
    "^pong:\n"
    "  cf.br ^ping(%n : index)\n"
    "^exit:\n"
    "  return %x : index\n"
    "}\n";

// Something for each part of canonicalize that allocates.
static const char reducible[] =
    "func.func @f(%n: index, %x: i8, %c: i1) -> i8 {\n"
    "  %r:2 = scf.for %i = %n to %n step %n iter_args(%a = %x, %b = %x) -> (i8, i8) { scf.yield %b, %a : i8, i8 }\n"
    "  %s = scf.if %c -> i8 { cf.assert %c, \"\"  scf.yield %r#0 : i8 } else { %k = arith.constant 3 : i8  scf.yield "
    "%k : i8 }\n"
    "  cf.switch %x : i8, [default: ^a(%x : i8), 1: ^empty, 2: ^a(%x : i8), 3: ^a(%s : i8)]\n"
    "^empty: cf.br ^b\n"
    "^a(%unused: i8): return %s : i8\n"
    "^b: return %x : i8\n"
    "}\n";

// Every symbol is private, so that it can be linked with itself.
static const char symbols[] = "func.func private @a(%t: tensor<1xi8>) -> tensor<1xi8> { return %t : tensor<1xi8> }\n"
                              "func.func private @b(%t: tensor<1xi8>) -> tensor<1xi8> { return %t : tensor<1xi8> }\n"
                              "func.func private @c(%t: tensor<1xi8>) -> (memref<i8>, tensor<1xi8>) {\n"
                              "  %m, %u = call @c(%t) : (tensor<1xi8>) -> (memref<i8>, tensor<1xi8>)\n"
                              "  %r = call @b(%u) {t.uses = [@a]} : (tensor<1xi8>) -> tensor<1xi8>\n"
                              "  return %m, %r : memref<i8>, tensor<1xi8>\n"
                              "}\n"
                              "%t = tensor.empty() : tensor<1xi8>\n"
                              "%same = tensor.empty() : tensor<1xi8>\n"
                              "%r:2 = func.call @c(%same) : (tensor<1xi8>) -> (memref<i8>, tensor<1xi8>)\n"
                              "%s = func.call @a(%t) : (tensor<1xi8>) -> tensor<1xi8>\n";

static const char calls[] = "func.func private @leaf(%a: i1) -> i1 { cf.br ^exit ^exit: return %a : i1 }\n"
                            "func.func private @middle(%a: i1) -> i1 {\n"
                            "  %b = call @leaf(%a) : (i1) -> i1\n"
                            "  %c = call @leaf(%b) : (i1) -> i1\n"
                            "  return %c : i1\n"
                            "}\n"
                            "func.func @top(%a: i1) -> i1 { %b = call @middle(%a) : (i1) -> i1 return %b : i1 }\n";

static const char algebra[] = "func.func @f(%x: i8) -> (i8, vector<2xf32>) {\n"
                              "  %three = arith.constant 3 : i8\n"
                              "  %nine = arith.muli %three, %three : i8\n"
                              "  %a = arith.addi %nine, %x overflow<nsw> : i8\n"
                              "  %b = arith.subi %a, %three overflow<nsw> : i8\n"
                              "  %v = arith.constant dense<[1.0, 2.0]> : vector<2xf32>\n"
                              "  %w = arith.mulf %v, %v : vector<2xf32>\n"
                              "  return %b, %w : i8, vector<2xf32>\n"
                              "}\n";

// What `control_flow` leaves of the writer of SPIR-V.
static const char shader[] = "func.func private @two(memref<4xi8>, vector<2xi8>) -> (i1, vector<2xi8>)\n"
                             "func.func @f(%m: memref<4xi8>, %v: vector<2xi8>) -> vector<2xi8> {\n"
                             "  %k = arith.constant dense<[1, 2]> : vector<2xi8>\n"
                             "  %c, %w = call @two(%m, %k) : (memref<4xi8>, vector<2xi8>) -> (i1, vector<2xi8>)\n"
                             "  %x = scf.execute_region -> vector<2xi8> { scf.yield %w : vector<2xi8> }\n"
                             "  %y = arith.select %c, %v, %x : vector<2xi8>\n"
                             "  %z = arith.maxsi %y, %v : vector<2xi8>\n"
                             "  %b = arith.constant 1.5 : bf16\n"
                             "  %h = arith.bitcast %b : bf16 to f16\n"
                             "  spirv.Branch ^exit\n"
                             "^exit: return %z : vector<2xi8>\n"
                             "}\n";

// Its buffers need copies, flags and counted references.
static const char tensors[] =
    "!T = tensor<1xi8>\n"
    "func.func private @same(%t: !T) -> !T { return %t : !T }\n"
    "func.func @f(%t: !T, %c: i1, %i: index, %x: i8) -> (!T, !T) {\n"
    "  %k = arith.constant dense<1> : !T\n"
    "  %d = tensor.from_elements %x : !T\n"
    "  %e = call @same(%d) : (!T) -> !T\n"
    "  %s = scf.if %c -> !T { %a = arith.addi %k, %t : !T scf.yield %a : !T } else { scf.yield %k : !T }\n"
    "  cf.br ^start\n"
    "^start: cf.br ^loop(%e, %s : !T, !T)\n"
    "^loop(%p: !T, %q: !T):\n"
    "  %u = tensor.insert %x into %k[%i] : !T\n"
    "  %r:2 = call @f(%p, %c, %i, %x) : (!T, i1, index, i8) -> (!T, !T)\n"
    "  %v = arith.select %c, %r#0, %q : !T\n"
    "  cf.cond_br %c, ^loop(%v, %v : !T, !T), ^exit\n"
    "^exit: return %v, %u : !T, !T\n"
    "}\n";

// What `control_flow` leaves of the writer of C.
static const char buffers[] = "memref.global @int : memref<2xf32> = dense<[1.5, 2.0]>\n"
                              "func.func private @abs(i8) -> (i8, f32)\n"
                              "func.func @f(%x: i8, %n: index) -> memref<?xi8> attributes {llvm.emit_c_interface} {\n"
                              "  %callee = constant @abs : (i8) -> (i8, f32)\n"
                              "  %y, %z = call_indirect %callee(%x) : (i8) -> (i8, f32)\n"
                              "  %g = memref.get_global @int : memref<2xf32>\n"
                              "  %m = memref.alloc(%n) : memref<?xi8>\n"
                              "  %v = memref.view %m[%n][] : memref<?xi8> to memref<2xf32>\n"
                              "  memref.copy %g, %v : memref<2xf32> to memref<2xf32>\n"
                              "  %fixed = memref.alloca() : memref<f32>\n"
                              "  %sized = memref.alloca(%n) : memref<?xi8>\n"
                              "  memref.store %z, %fixed[] : memref<f32>\n"
                              "  %q, %c = arith.addui_extended %x, %y : i8, i1\n"
                              "  memref.store %q, %sized[%n] : memref<?xi8>\n"
                              "  cf.assert %c, \"no carry\"\n"
                              "  return %m : memref<?xi8>\n"
                              "}\n";

// Something for each part of the way to LLVM IR that allocates.
static const char host[] =
    "memref.global constant @table : memref<2xi8> = dense<[1, 2]>\n"
    "func.func private @two(memref<*xi8>) -> (i1, vector<2x2xi8>) attributes {llvm.emit_c_interface}\n"
    "func.func @f(%m: memref<2xi8, strided<[?]>>, %i: index) -> vector<2x2xi8> attributes {llvm.emit_c_interface} {\n"
    "  %table = memref.get_global @table : memref<2xi8>\n"
    "  memref.copy %table, %m : memref<2xi8> to memref<2xi8, strided<[?]>>\n"
    "  %new = memref.alloc(%i) : memref<?xi8>\n"
    "  %any = memref.cast %new : memref<?xi8> to memref<*xi8>\n"
    "  %c, %v = call @two(%any) : (memref<*xi8>) -> (i1, vector<2x2xi8>)\n"
    "  cf.assert %c, \"no\"\n"
    "  %sum = arith.addi %v, %v : vector<2x2xi8>\n"
    "  cf.cond_br %c, ^exit(%sum : vector<2x2xi8>), ^exit(%v : vector<2x2xi8>)\n"
    "^exit(%w: vector<2x2xi8>):\n"
    "  return %w : vector<2x2xi8>\n"
    "}\n";

static const char statements[] =
    "func.func private @two(%x: i8) -> (i8, i8) { return %x, %x : i8, i8 }\n"
    "func.func @f(%n: index, %x: i8, %c: i1) -> i8 {\n"
    "  %m = memref.alloca() : memref<2xi8>\n"
    "  %r = scf.for %i = %n to %n step %n iter_args(%a = %x) -> i8 {\n"
    "    %b = memref.load %m[%i] : memref<2xi8>\n"
    "    %d = arith.shli %a, %b : i8\n"
    "    scf.yield %d : i8\n"
    "  }\n"
    "  %w = scf.while (%a = %r) : (i8) -> i8 { scf.condition(%c) %a : i8 } do { ^bb0(%b: i8): scf.yield %b : i8 }\n"
    "  %s:2 = call @two(%w) : (i8) -> (i8, i8)\n"
    "  return %s#1 : i8\n"
    "}\n";

static char *flags[2];

// Appends a file to `out`, and removes it. Returns whether there was one.
static bool take_file(const char *path, weft_buffer *out) {
  FILE *file = fopen(path, "rb");
  if (!file)
    return false;
  for (int c; (c = getc(file)) != EOF;)
    weft_buffer_put_char(out, (char)c);
  fclose(file);
  return remove(path) == 0;
}

static int run_quietly(const weft_compiler *compiler, int argc, char **argv) {
  int console = dup(STDERR_FILENO), errors = open("errors", O_WRONLY | O_CREAT | O_TRUNC, 0666);
  dup2(errors, STDERR_FILENO);
  int status = weft_compiler_main(compiler, argc, argv);
  dup2(console, STDERR_FILENO);
  close(errors);
  close(console);
  return status;
}

static bool run_driver(const weft_allocator *allocator, weft_buffer *outcome) {
  static const weft_dialect_info *const dialects[] = {
      &weft_func_dialect,       &weft_scf_dialect,     &weft_low_dialect,       &weft_amdgpu_dialect,
      &weft_boundaries_dialect, &weft_buffers_dialect, &weft_transform_dialect, NULL};
  static const weft_backend *const backends[] = {&weft_amdgpu_backend, &weft_c_backend, &weft_llvm_backend,
                                                 &weft_spirv_backend, NULL};
  char *argv[] = {"opt", "input", "-o", "output", flags[0], flags[1], NULL};
  int status = run_quietly(&(weft_compiler){"opt", dialects, backends, NULL, allocator}, flags[1] ? 6 : 5, argv);
  take_file("errors", outcome);
  const weft_str report = WEFT_STR("opt: error: out of memory\n");
  bool ran_out = weft_str_starts_with(weft_buffer_text(outcome), report);
  weft_buffer_format(outcome, "status %d\n", status);
  bool has_output = take_file("output", outcome);
  return !ran_out || status != 1 || has_output;
}

static void write_file(const char *path, const char *text) {
  FILE *file = fopen(path, "w");
  CHECK(file && fputs(text, file) >= 0 && fclose(file) == 0);
}

static void fail_driver(const char *input, char *first_flag, char *second_flag, const char *landmark) {
  write_file("input", input);
  flags[0] = first_flag;
  flags[1] = second_flag;
  fail_each_request(first_flag, run_driver, landmark);
  remove("input");
}

static const char script[] =
    "!O = !transform.any_op\n"
    "!V = !transform.any_value\n"
    "func.func private @f(%a: tensor<?xi8> {t.a}, %b: i8, %c: i8) -> i8 { return %b : i8 }\n"
    "func.func @g(%a: tensor<4xi8>, %b: i8) -> i8 {\n"
    "  %0 = builtin.unrealized_conversion_cast %a, %b, %b : tensor<4xi8>, i8, i8 to i8\n"
    "  return %0 : i8\n"
    "}\n"
    "module attributes {transform.with_named_sequence} {\n"
    "transform.named_sequence @__transform_main(%root: !O) {\n"
    "  %op = transform.structured.match ops{[\"builtin.unrealized_conversion_cast\"]} in %root : (!O) -> !O\n"
    "  %g = transform.get_parent_op %op {deduplicate} : (!O) -> !O\n"
    "  %in = transform.get_operand %op[all] : (!O) -> !V\n"
    "  %out = transform.get_result %op[0] : (!O) -> !V\n"
    "  transform.func.cast_and_call @f(%in) -> %out after %op {\n"
    "    transform.type_conversion.tensor.cast_shape_dynamic_dims\n"
    "  } : (!O, !V, !V) -> !O\n"
    "  transform.apply_dce to %g : !O\n"
    "  %m:2 = transform.func.deduplicate_func_args @f at %root : (!O) -> (!O, !O)\n"
    "  transform.yield\n"
    "}}\n";

static void fail_loading(void) {
  write_file("tiny.def", "dialect tiny; op make { result r: i8; syntax \"it\"; }");
  fail_driver("tiny.make it", "--load=tiny.def", NULL, "%0 = tiny.make it");
  remove("tiny.def");
}

static void test_driver(void) {
  fail_driver(function, "--verify-roundtrip", NULL, "low.return %c, %a");
  fail_driver(control_flow, "--convert-scf-to-cf", "--lift-cf-to-scf", "scf.while");
  fail_driver(reducible, "--canonicalize=region-simplify=aggressive", NULL, "1: ^bb1(%arg1");
  fail_driver(control_flow, "--emit=dot", NULL, "f0_b1 -> f0_b2");
  fail_driver(symbols, "--cse", "--duplicate-function-elimination", "#1) {t.uses = [@a]}");
  fail_driver(symbols, "--symbol-privatize=exclude=a", "--symbol-dce", "private @b");
  fail_driver(symbols, "--buffer-results-to-out-params", "--scalarize-single-element-tensor-return", "memref.copy");
  fail_driver(symbols, "--link=input", NULL, "call @c_1");
  fail_driver(calls, "--pass-pipeline=builtin.module(inline{default-pipeline=cse})", NULL, "cf.br ^bb4");
  fail_driver(algebra, "--canonicalize", NULL, "arith.addi %arg0, %c6_i8 overflow<nsw>");
  fail_driver(script, "--transform-interpreter", NULL, "call @f(%cast, %arg1)");
  fail_driver(statements, "--convert-to-emitc=lower-to-cpp=false", NULL, "struct @return_i8_i8");
  fail_driver(statements, "--convert-to-emitc=lower-to-cpp=false", "--emit=c", "} while (");
  fail_driver(control_flow, "--emit=c", NULL, "goto block");
  fail_driver(buffers, "--emit=c", NULL, "void _mlir_ciface_f(");
  fail_driver(control_flow, "--emit=spirv", NULL, "status 0");
  fail_driver(shader, "--emit=spirv", NULL, "GLSL.std.450");
  fail_driver(tensors, "--one-shot-bufferize=bufferize-function-boundaries",
              "--buffer-deallocation-pipeline=private-function-dynamic-ownership", "memref<index>");
  fail_driver("func.func @f(%m: memref<i8>, %t: tensor<i8>) -> tensor<i8> { return %t : tensor<i8> }", "--emit=c", NULL,
              "malloc(");
  fail_driver(host, "--emit=llvm", NULL, "@_mlir_ciface_f(");
  fail_loading();
  fail_driver(function, "--emit=asm", NULL, "add_nc_u32");
  fail_driver(function, "--emit=bin", NULL, "status 0");
  fail_driver(pieces, "--verify-diagnostics", "--split-input-file", "status 0");
  fail_driver(pieces, "--verify-diagnostics=only-expected", "--split-input-file", "status 0");

  DIR *folder = opendir(".");
  for (const struct dirent *entry; (entry = readdir(folder));) // no temporary file is left
    CHECK(strcmp(entry->d_name, ".") == 0 || strcmp(entry->d_name, "..") == 0);
  closedir(folder);
}

int main(int argc, char **argv) {
  if (CHECK(argc == 2 && chdir(argv[1]) == 0)) {
    test_library();
    test_driver();
  }
  return check_status();
}
