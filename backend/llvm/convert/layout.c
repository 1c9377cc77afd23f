// layout.c: reads the two kinds of data layout: MLIR's `dlti.dl_spec`, and LLVM's string in `llvm.data_layout`.
//
// The string is specifications with `-` between them. Each is a letter or two, and then numbers with `:` between them;
// see "Data Layout" in LLVM's language reference.
#include "llvm/convert/convert.h"

#include "dlti.def.h"
#include "support/text.h"
#include "weft/verify.h"

uint32_t weft_llvm_layout_index_width(const weft_op *op) {
  for (; op; op = weft_op_parent(op)) {
    const weft_attr *layout = weft_dict_get(op->extra, WEFT_STR("dlti.dl_spec"));
    const weft_attr *entries =
        weft_attr_is_a(layout, &weft_dlti_dl_spec_attr_info) ? weft_dlti_dl_spec_attr_entries(layout) : NULL;
    for (uint32_t i = 0; entries && i < entries->count; i++) {
      const weft_attr *width = weft_dlti_dl_entry_attr_value(entries->children[i]);
      if (weft_dlti_dl_entry_attr_key(entries->children[i])->kind == WEFT_TYPE_INDEX &&
          width->kind == WEFT_ATTR_INTEGER && (uint64_t)weft_attr_int(width) <= WEFT_INTEGER_WIDTH_LIMIT)
        return (uint32_t)weft_attr_int(width);
    }
  }
  return 0;
}

enum { NUMBER_LIMIT = 1 << 24, KEPT_NUMBERS = 5 };

typedef struct specification {
  weft_str text;
  char letter;
  uint32_t count, numbers[KEPT_NUMBERS]; // one that is left out before the first `:` is 0
  bool is_numeric;                       // it has nothing but numbers after its letters
} specification;

// Takes the next one from `rest`.
static specification next_specification(weft_str *rest) {
  const char *end = rest->data + rest->size, *dash = memchr(rest->data, '-', rest->size), *at = rest->data;
  specification self = {weft_str_between(at, dash ? dash : end), *at, 1, .is_numeric = true};
  *rest = weft_str_between(dash ? dash + 1 : end, end);
  end = at + self.text.size;
  while (at < end && (*at | 0x20) >= 'a' && (*at | 0x20) <= 'z')
    at++;
  for (uint32_t number = 0; at < end; at++) {
    bool is_digit = *at >= '0' && *at <= '9';
    self.count += *at == ':';
    number = is_digit && number < NUMBER_LIMIT ? number * 10 + (uint32_t)(*at - '0') : is_digit ? number : 0;
    self.is_numeric &= is_digit ? number < NUMBER_LIMIT : *at == ':' && at + 1 < end && at[1] != ':';
    if (self.count <= KEPT_NUMBERS)
      self.numbers[self.count - 1] = number;
  }
  return self;
}

static bool is_alignment(uint32_t bits) { return bits % 8 == 0 && !(bits & (bits - 1)); }

// The alignment at `index` is needed, and the preferred one after it is not.
static bool has_alignments(const specification *self, uint32_t index, uint32_t most) {
  return self->is_numeric && self->count > index && self->count <= most && is_alignment(self->numbers[index]) &&
         (self->numbers[index] || self->letter == 'a') &&
         (self->count == index + 1 ||
          (is_alignment(self->numbers[index + 1]) && self->numbers[index + 1] >= self->numbers[index]));
}

static bool is_valid(const specification *self) {
  switch (self->text.size ? self->letter : 0) {
  case 'e':
  case 'E': return self->text.size == 1;
  case 'm': return self->text.size == 3 && self->text.data[1] == ':' && strchr("elmoxwa", self->text.data[2]);
  case 'p': return self->numbers[1] && has_alignments(self, 2, 5);
  case 'i':
  case 'f':
  case 'v': return self->numbers[0] && has_alignments(self, 1, 3);
  case 'a': return has_alignments(self, 1, 3);
  case 'S':
  case 'F': return self->is_numeric && self->count == 1 && is_alignment(self->numbers[0]);
  case 'A':
  case 'G':
  case 'P': return self->is_numeric && self->count == 1 && self->text.size > 1;
  case 'n': return self->is_numeric && self->text.size > 1;
  default: return self->letter == 's'; // which LLVM ignores
  }
}

bool weft_llvm_layout_check(weft_context *context, const weft_op *op, const weft_attr *layout) {
  if (layout->kind != WEFT_ATTR_STRING)
    return weft_op_error(context, op, "has an 'llvm.data_layout' that is not a string");
  for (weft_str rest = weft_attr_bytes(layout); rest.size;) {
    specification next = next_specification(&rest);
    if (!is_valid(&next) || (!rest.size && rest.data[-1] == '-'))
      return weft_op_error(context, op, "cannot have a data layout with the specification '%.*s'",
                           WEFT_STR_ARG(is_valid(&next) ? WEFT_STR("") : next.text));
  }
  return true;
}

uint32_t weft_llvm_layout_pointer_width(const weft_op *op, int64_t address_space) {
  const weft_attr *layout = NULL;
  for (; op && !layout; op = weft_op_parent(op))
    layout = weft_dict_get(op->extra, WEFT_STR("llvm.data_layout"));
  uint32_t usual = 64, own = 0;
  for (weft_str rest = weft_attr_is(layout, WEFT_ATTR_STRING) ? weft_attr_bytes(layout) : WEFT_STR(""); rest.size;) {
    specification next = next_specification(&rest);
    if (next.letter == 'p' && is_valid(&next)) {
      usual = next.numbers[0] ? usual : next.numbers[1];
      own = next.numbers[0] == address_space ? next.numbers[1] : own;
    }
  }
  return own ? own : usual;
}
