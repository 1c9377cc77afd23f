// assemble.c: reads statements, one after another. After an error it goes on with the next line.
#include "amdgpu/asm/assembler.h"

#include "amdgpu/asm/listing.h"
#include "support/text.h"

// ---- Instructions

// A weft_mc_expression_reader. What cannot be evaluated yet is pending, and any error in it is found at the end.
static weft_mc_knowledge read_operand(void *state, const char **cursor, bool in_bars, int64_t *number) {
  weft_assembler *self = state;
  weft_arena_mark mark = weft_arena_save(&self->trees);
  weft_asm_value value;
  self->cursor = *cursor;
  const weft_asm_expr *expr = weft_asm_parse(self, in_bars);
  bool is_known = expr && weft_asm_evaluate(self, expr, &value) && !value.plus && !value.minus && !value.is_placed;
  weft_arena_rewind(&self->trees, mark);
  if (!expr)
    return WEFT_MC_NO_EXPRESSION;
  self->problem = NULL;
  *cursor = self->cursor;
  *number = is_known ? value.number : 0;
  return is_known ? WEFT_MC_KNOWN : WEFT_MC_PENDING;
}

static bool report_problem(weft_assembler *self, const weft_mc_problem *problem) {
  if (self->problem && problem->fault == WEFT_MC_MISSING_OPERAND && self->problem_position > problem->position)
    return weft_asm_report(self); // the operand starts as an expression, and goes wrong further on
  weft_buffer reason = {.heap = self->arena->heap};
  weft_mc_describe(&self->parser.target, problem, &reason);
  weft_report(self->object->context, WEFT_ERROR, weft_asm_loc(self, problem->position), "%.*s",
              WEFT_STR_ARG(weft_buffer_text(&reason)));
  weft_buffer_free(&reason);
  return false;
}

// Leaves a fixup in the packet of `size` bytes that comes next. `*unknown` gets a bit for each byte that it changes.
static bool defer_operand(weft_assembler *self, const weft_mc_packet *packet, weft_mc_pending pending, uint32_t size,
                          uint32_t *unknown) {
  const weft_mc_instruction *instruction = &packet->items[pending.item];
  self->cursor = pending.expression;
  weft_asm_fixup fixup = {WEFT_ASM_LITERAL,
                          4,
                          self->section,
                          self->section->bytes.size + size - 4,
                          weft_asm_parse(self, instruction->step.values[pending.operand].flags & WEFT_ISA_ABSOLUTE),
                          .position = pending.expression};
  *unknown = UINT32_C(0xf) << (size - 4);
  for (uint32_t i = 0; i < instruction->form->bindings.count; i++) {
    weft_isa_binding binding = instruction->form->bindings.items[i];
    if (binding.operand == pending.operand && binding.part == WEFT_ISA_PART_VALUE) {
      fixup = (weft_asm_fixup){WEFT_ASM_BRANCH, size,           self->section, self->section->bytes.size,
                               fixup.expr,      fixup.position, binding.field};
      *unknown = ((UINT32_C(1) << (binding.field.width + 7) / 8) - 1) << binding.field.position / 8;
    }
  }
  return fixup.expr && WEFT_PUSH(self->arena, self->fixups, fixup);
}

// An instruction is listed as its bytes decode, or as it was written if they depend on a symbol.
static void list_instruction(weft_assembler *self, weft_str text, const weft_mc_packet *packet, weft_str bytes,
                             uint32_t unknown) {
  weft_mc_packet decoded;
  if (unknown) {
    weft_buffer_format(self->listing.out, "\t%.*s", WEFT_STR_ARG(text));
    weft_asm_end_line(self->listing, text.size, bytes, unknown);
  } else {
    bool is_decoded = weft_mc_decode(self->decoder, bytes, &decoded) == bytes.size;
    weft_asm_list_packet(self->listing, &self->parser.target, is_decoded ? &decoded : packet, bytes);
  }
}

// Reads the line at `start` if it is an instruction. Otherwise it reports nothing, and fills in `problem`.
static bool take_instruction(weft_assembler *self, const char *start, weft_mc_problem *problem, bool *ok) {
  const char *end = start;
  weft_mc_packet packet;
  weft_mc_pending pending;
  uint8_t bytes[WEFT_MC_BYTE_LIMIT];
  if (!weft_mc_parse(&self->parser, &end, &packet, &pending, problem))
    return false;
  uint32_t size = weft_mc_encode(&packet, bytes), unknown = 0;
  weft_str code = {(const char *)bytes, size};
  *ok = weft_asm_expect_bytes(self, start) &&
        (!pending.expression || defer_operand(self, &packet, pending, size, &unknown));
  weft_buffer_put(&self->section->bytes, code);
  if (self->listing.out)
    list_instruction(self, weft_str_trim(weft_str_between(start, end)), &packet, code, unknown);
  self->cursor = end;
  return true;
}

// ---- Statements

static void list_text(weft_assembler *self, const char *indent, const char *start) {
  if (self->listing.out)
    weft_buffer_format(self->listing.out, "%s%.*s\n", indent,
                       WEFT_STR_ARG(weft_str_trim(weft_str_between(start, self->cursor))));
}

// Most lines are instructions, and no label or assignment can be read as one, so that is tried first.
static bool read_statement(weft_assembler *self) {
  const char *start = self->cursor;
  weft_mc_problem problem;
  weft_str name = {0};
  bool ok;
  self->problem = NULL;
  if (take_instruction(self, start, &problem, &ok))
    return ok;
  self->cursor = start;
  size_t digits = strspn(start, "0123456789");
  self->cursor += digits;
  bool has_name = digits || weft_asm_take_name(self, &name);
  if (has_name && weft_mc_skip_text(weft_asm_here(self), ":") && self->cursor[1] != ':') {
    self->cursor++;
    list_text(self, "", start);
    return digits ? weft_asm_define_numeric_label(self, (weft_str){start, digits})
                  : weft_asm_define_label(self, name, start);
  }
  if (has_name && !digits && weft_asm_accept(self, '=')) {
    ok = weft_asm_assign(self, name, start);
  } else if (*(self->cursor = start) == '.') {
    ok = weft_asm_read_directive(self);
  } else if (weft_mc_skip_text(start, "/*")) {
    self->cursor = self->end;
    return weft_asm_error(self, start, "this comment is never closed");
  } else {
    return report_problem(self, &problem);
  }
  list_text(self, "\t", start);
  return ok && weft_asm_expect_end(self);
}

static bool read_statements(weft_assembler *self) {
  bool ok = true;
  while (weft_asm_find_statement(self) && !self->arena->heap->exhausted) {
    if (read_statement(self))
      continue;
    ok = false;
    weft_asm_abandon_line(self);
  }
  return ok && !self->arena->heap->exhausted;
}

bool weft_assemble(const weft_source *source, weft_isa_target target, weft_object *object, weft_asm_listing listing) {
  weft_assembler self = {source,
                         source->text.data,
                         source->text.data + source->text.size,
                         object,
                         object->arena,
                         {.heap = object->arena->heap},
                         {target, object->arena, .read_expression = read_operand, .state = &self},
                         .listing = listing,
                         .section = weft_object_section_named(object, WEFT_STR(".text")),
                         .epoch = 1};
  bool ok = self.section && weft_mc_parser_start(&self.parser) &&
            (!listing.out || (self.decoder = weft_mc_decoder_create(self.arena, target))) && read_statements(&self);
  // After an error, what is still unknown is most likely its doing.
  if (ok) {
    self.is_ending = true;
    self.epoch++;
    ok = weft_asm_finish_symbols(&self) && weft_asm_finish_fixups(&self) && weft_asm_finish_kernels(&self);
  }
  weft_arena_free(&self.trees);
  return ok;
}
