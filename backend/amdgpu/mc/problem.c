// problem.c: says what is wrong with an instruction.
#include "amdgpu/mc/notation.h"
#include "amdgpu/mc/scan.h"
#include "support/suggest.h"
#include "support/text.h"

#include <inttypes.h>

static void describe_mnemonic(const weft_isa *isa, const weft_mc_problem *problem, weft_buffer *out) {
  weft_suggestion suggestion = {.typed = weft_str_between(problem->position, weft_mc_skip_word(problem->position))};
  if (!suggestion.typed.size) {
    weft_buffer_put_text(out, "expected an instruction");
    return;
  }
  if (problem->instruction && weft_str_is(suggestion.typed, problem->instruction->mnemonic)) {
    weft_buffer_format(out, "'%s' cannot be the %s half of a pair", problem->instruction->mnemonic,
                       problem->instruction->forms.items[0].slot == 2 ? "first" : "second");
    return;
  }
  for (uint32_t i = 0; i < isa->instructions.count; i++)
    if (isa->instructions.items[i].forms.count)
      weft_suggest_consider(&suggestion, weft_str_of(isa->instructions.items[i].mnemonic));
  weft_buffer_format(out, "unknown instruction '%.*s'%s", WEFT_STR_ARG(suggestion.typed),
                     weft_suggest_text(&suggestion));
}

static void describe_places(const weft_isa *isa, const weft_isa_operand *operand, weft_buffer *out) {
  const char *places[WEFT_ISA_CLASS_LIMIT + 2];
  uint32_t count = 0;
  for (uint32_t i = 0; i < isa->classes.count; i++)
    if (operand->classes >> i & 1)
      places[count++] = isa->classes.items[i].name;
  if (operand->traits & (WEFT_ISA_TAKES_INLINE | WEFT_ISA_TAKES_LITERAL))
    places[count++] = operand->traits & WEFT_ISA_TAKES_LITERAL ? "a constant" : "an inline constant";
  if (operand->traits & WEFT_ISA_TAKES_OFF)
    places[count++] = "off";
  for (uint32_t i = 0; i < count; i++)
    weft_buffer_format(out, "%s%s", !i ? "" : i + 1 < count ? ", " : " or ", places[i]);
}

// The first value in its range that has a spelling.
static void put_example(const weft_isa_operand *operand, weft_buffer *out) {
  int64_t value = (int64_t)operand->notation->spellings.items[0].value;
  weft_buffer_put_text(out, ", as in '");
  weft_mc_print_immediate(operand->notation, value < operand->least ? operand->least : value, out);
  weft_buffer_put_char(out, '\'');
}

// Continues "'operand' of 'mnemonic' ".
static void describe_operand(const weft_isa_target *target, const weft_mc_problem *problem, weft_buffer *out) {
  const weft_isa_operand *operand = problem->instruction->operands.items[problem->operand];
  weft_buffer_format(out, "'%s' of '%s' ", operand->name, problem->instruction->mnemonic);
  switch (problem->fault) {
  case WEFT_MC_MISSING_OPERAND: weft_buffer_put_text(out, "is missing"); break;
  case WEFT_MC_NEEDS_MODIFIER:
    weft_buffer_put_text(out, "or another modifier is needed"), put_example(operand, out);
    break;
  case WEFT_MC_BAD_IMMEDIATE:
    weft_buffer_put_text(out, "is not written like this, but in its own way"), put_example(operand, out);
    break;
  case WEFT_MC_REPEATED_MODIFIER: weft_buffer_put_text(out, "is given twice"); break;
  case WEFT_MC_WRONG_PLACE: weft_buffer_put_text(out, "must be "), describe_places(target->isa, operand, out); break;
  case WEFT_MC_CONSTANT_TOO_WIDE:
    weft_buffer_format(out, "does not fit in %s",
                       operand->data->bits < 32 ? operand->data->name : "the 32 bits of a literal");
    break;
  case WEFT_MC_OUT_OF_RANGE:
    weft_buffer_format(out, "is out of range: %" PRId64 " is not from %" PRId64 " to %" PRId64, problem->number,
                       operand->least, operand->most);
    break;
  case WEFT_MC_RESERVED: weft_buffer_format(out, "has no meaning for %" PRId64, problem->number); break;
  case WEFT_MC_NO_HALF: weft_buffer_put_text(out, "must be a whole register, with no '.l' or '.h'"); break;
  case WEFT_MC_WRONG_SIZE:
    weft_buffer_format(out, problem->number ? "must be %" PRId64 " register%s here" : "must be off here",
                       problem->number, problem->number == 1 ? "" : "s");
    break;
  case WEFT_MC_NO_SIGN_MODIFIER: weft_buffer_put_text(out, "takes no 'neg' or 'abs' in this form"); break;
  case WEFT_MC_NO_LITERAL: weft_buffer_put_text(out, "cannot be a literal here, but only an inline constant"); break;
  case WEFT_MC_PAST_LAST_REGISTER: weft_buffer_put_text(out, "goes past the last register of its class"); break;
  case WEFT_MC_MISALIGNED:
    weft_buffer_put_text(
        out, "is misaligned: a pair of scalar registers starts at an even one, and a longer run at a multiple of 4");
    break;
  case WEFT_MC_SAME_BANK:
    weft_buffer_format(out, "is in the same register bank as the other half's: the %s of a pair must differ modulo %u",
                       problem->detail, (uint32_t)problem->number);
    break;
  default:
    if (!operand->data && problem->number < operand->least)
      weft_buffer_put_text(out, "is missing"), put_example(operand, out);
    else
      weft_buffer_put_text(out, operand->data
                                    ? "cannot be this in this form, which the suffix or the other operands call for"
                                    : "does not suit this form");
  }
}

static void describe_features(const weft_isa_target *target, const weft_isa_instruction *row, weft_buffer *out) {
  weft_buffer_format(out, "this processor lacks '%s', which needs the feature", row->mnemonic);
  for (uint32_t i = 0; i < target->isa->features.count; i++)
    if ((row->features & ~target->features) >> i & 1)
      weft_buffer_format(out, " '%s'", target->isa->features.items[i]);
}

void weft_mc_describe(const weft_isa_target *target, const weft_mc_problem *problem, weft_buffer *out) {
  const weft_isa_instruction *row = problem->instruction;
  switch (problem->fault) {
  case WEFT_MC_FINE: break;
  case WEFT_MC_UNKNOWN_MNEMONIC: describe_mnemonic(target->isa, problem, out); break;
  case WEFT_MC_EXPECTED: weft_buffer_format(out, "expected %s", problem->detail); break;
  case WEFT_MC_UNKNOWN_MODIFIER:
    weft_buffer_format(out, "'%s' takes no such operand or modifier", row->mnemonic);
    break;
  case WEFT_MC_BROKEN_RULE: weft_buffer_format(out, "'%s' %s", row->mnemonic, problem->detail); break;
  case WEFT_MC_LACKS_FEATURE: describe_features(target, row, out); break;
  case WEFT_MC_TWO_LITERALS:
    weft_buffer_format(out, "'%s' would need two literals, but there is room for one", row->mnemonic);
    break;
  case WEFT_MC_CONSTANT_BUS:
    weft_buffer_format(
        out,
        "the constant bus gives '%s' at most %u of its scalar registers and literals; copy one to a vector register",
        row->mnemonic, row->scalar_limit);
    break;
  default: describe_operand(target, problem, out);
  }
}
