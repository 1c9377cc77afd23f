// argument.c: the syntax of --arg.
//
//   TYPE=V,...   TYPE[N]   TYPE[N]=iota   TYPE[N]=V   TYPE[N]=V,...   lds[BYTES]   FILE.npy
#include "amdgpu/tools/run/run.h"

#include "support/text.h"

#include <inttypes.h>
#include <stdio.h>

typedef struct parser {
  weft_context *context;
  const weft_command *command;
  const char *text;
  weft_run_argument *argument;
  uint64_t count; // of its items
} parser;

weft_str weft_run_take_item(weft_str *list) {
  const char *comma = memchr(list->data, ',', list->size);
  weft_str item = comma ? weft_str_between(list->data, comma) : *list;
  *list = comma ? weft_str_after(*list, item.size + 1) : (weft_str){0};
  return item;
}

static uint64_t count_items(weft_str list) {
  uint64_t count = 0;
  for (; list.data; count++)
    weft_run_take_item(&list);
  return count;
}

static bool parse_type(weft_str name, weft_run_type *type) {
  uint64_t bits;
  if (!name.size || !weft_run_parse_unsigned(weft_str_after(name, 1), 64, &bits) || bits % 8)
    return false;
  *type = (weft_run_type){name.data[0], (uint8_t)(bits / 8)};
  return weft_run_type_exists(*type);
}

static void store(const parser *self, uint64_t index, uint64_t bits) {
  size_t size = self->argument->type.size;
  memcpy(self->argument->passed.bytes + index * size, &bits, size);
}

static bool parse_item(const parser *self, weft_str item, uint64_t *bits) {
  weft_run_type type = self->argument->type;
  return weft_run_parse_number(type, item, &self->context->scratch, bits) ||
         weft_usage_error(self->command, "'%.*s' is not a value of %c%d, in --arg=%s", WEFT_STR_ARG(item), type.letter,
                          8 * type.size, self->text);
}

// Integers wrap around, and floats are rounded.
static bool fill_iota(const parser *self) {
  for (uint64_t i = 0; i < self->count; i++) {
    char digits[24];
    uint64_t bits = i;
    if (self->argument->type.letter == 'f' &&
        !parse_item(self, (weft_str){digits, (size_t)snprintf(digits, sizeof digits, "%" PRIu64, i)}, &bits))
      return false;
    store(self, i, bits);
  }
  return true;
}

static bool fill_from_list(const parser *self, weft_str list) {
  uint64_t given = count_items(list), bits = 0;
  if (given != 1 && given != self->count)
    return weft_usage_error(self->command, "--arg=%s needs one value or %" PRIu64 ", but has %" PRIu64, self->text,
                            self->count, given);
  for (uint64_t i = 0; list.data || i < self->count; i++) {
    if (list.data && !parse_item(self, weft_run_take_item(&list), &bits))
      return false;
    if (i < self->count)
      store(self, i, bits);
  }
  return true;
}

// Reads "[N]", if it is there.
static bool parse_length(parser *self, const char **cursor) {
  if (**cursor != '[')
    return true;
  weft_str digits = {*cursor + 1, strcspn(*cursor + 1, "]")};
  uint64_t most = WEFT_RUN_SIZE_LIMIT / self->argument->type.size;
  if (!digits.data[digits.size] || !weft_run_parse_unsigned(digits, most, &self->count))
    return weft_usage_error(self->command, "expected a length of at most %" PRIu64 " in brackets, in --arg=%s", most,
                            self->text);
  *cursor += digits.size + 2;
  return true;
}

static bool names_file(const char *text) {
  const char *dot = strrchr(text, '.');
  return dot && strcmp(dot, ".npy") == 0;
}

bool weft_run_parse_argument(weft_context *context, const weft_command *command, const char *text,
                             weft_run_argument *argument) {
  *argument = (weft_run_argument){.type = {'u', 1}, .path = names_file(text) ? text : NULL};
  weft_launch_argument *passed = &argument->passed;
  weft_str name = {text, strcspn(text, "[=")};
  const char *cursor = text + name.size;
  passed->kind = argument->path             ? WEFT_LAUNCH_BUFFER
                 : *cursor != '['           ? WEFT_LAUNCH_VALUE
                 : weft_str_is(name, "lds") ? WEFT_LAUNCH_LDS
                                            : WEFT_LAUNCH_BUFFER;
  if (argument->path)
    return true;
  if (passed->kind != WEFT_LAUNCH_LDS && (!*cursor || !parse_type(name, &argument->type)))
    return weft_usage_error(command, "--arg=%s is not a value such as u32=5, a buffer such as f32[64], or a .npy file",
                            text);
  parser self = {context, command, text, argument, count_items(weft_str_of(text))};
  if (!parse_length(&self, &cursor))
    return false;
  if (*cursor && (*cursor != '=' || passed->kind == WEFT_LAUNCH_LDS))
    return weft_usage_error(command, "unexpected '%s' in --arg=%s", cursor, text);
  passed->size = self.count * argument->type.size;
  if (passed->kind != WEFT_LAUNCH_LDS && !(passed->bytes = WEFT_NEW(&context->arena, uint8_t, passed->size)))
    return false;
  bool is_iota = passed->kind == WEFT_LAUNCH_BUFFER && strcmp(cursor, "=iota") == 0;
  return !*cursor || (is_iota ? fill_iota(&self) : fill_from_list(&self, weft_str_of(cursor + 1)));
}
