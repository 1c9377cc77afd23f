// arguments.c: lays out the arguments of a kernel.
//
// By default each buffer is a pointer at eight times its index, and the parameters follow with no gaps. Each key of
// `abi_layout` overrides its own part of that.
#include "amdgpu/codegen/abi/abi.h"

#include "support/suggest.h"

#include <stdlib.h>

enum { POINTER_SIZE = 8, SEGMENT_LIMIT = 64 << 10, ARGUMENT_LIMIT = SEGMENT_LIMIT / 4 };

#define LAYOUT_KEYS(X)                                                                                                 \
  X(CONSTANT_COUNT, constant_count)                                                                                    \
  X(DIRECT_COUNT, direct_arg_count)                                                                                    \
  X(DIRECT_NAMES, direct_arg_names)                                                                                    \
  X(DIRECT_OFFSETS, direct_arg_offsets)                                                                                \
  X(DIRECT_POSITIONS, direct_arg_parameter_indices)                                                                    \
  X(DIRECT_SIZES, direct_arg_sizes)                                                                                    \
  X(PARAMETER_COUNT, parameter_count)                                                                                  \
  X(RESOURCE_COUNT, resource_count)                                                                                    \
  X(RESOURCE_OFFSETS, resource_offsets)                                                                                \
  X(RESOURCE_POSITIONS, resource_parameter_indices)                                                                    \
  X(USES_POINTER, uses_kernarg_segment_ptr)
#define KEY_CONSTANT(constant, name) constant,
#define KEY_NAME(constant, name) #name,
typedef enum layout_key { LAYOUT_KEYS(KEY_CONSTANT) KEY_COUNT } layout_key;
static const char *const key_names[] = {LAYOUT_KEYS(KEY_NAME)};

// The keys that have a number for each buffer, or for each parameter.
static const struct column {
  layout_key key;
  bool is_of_buffers;
  size_t member;
} columns[] = {
    {RESOURCE_OFFSETS, true, offsetof(weft_kernel_argument, offset)},
    {RESOURCE_POSITIONS, true, offsetof(weft_kernel_argument, position)},
    {DIRECT_SIZES, false, offsetof(weft_kernel_argument, size)},
    {DIRECT_OFFSETS, false, offsetof(weft_kernel_argument, offset)},
    {DIRECT_POSITIONS, false, offsetof(weft_kernel_argument, position)},
};

static uint32_t length_of(const weft_kernel_abi *abi, const struct column *column) {
  return column->is_of_buffers ? abi->buffer_count : abi->argument_count - abi->buffer_count;
}

static uint32_t *cell_of(const weft_kernel_abi *abi, const struct column *column, uint32_t index) {
  return (uint32_t *)((char *)&abi->arguments[index + (column->is_of_buffers ? 0 : abi->buffer_count)] +
                      column->member);
}

static uint32_t constant_words(const weft_kernel_abi *abi) {
  uint32_t words = 0;
  for (uint32_t i = abi->buffer_count; i < abi->argument_count; i++)
    words += abi->arguments[i].size / 4;
  return words;
}

// The key of a parameter in `direct_arg_names`. Empty if memory runs out.
static weft_str name_key(weft_arena *arena, uint32_t index) {
  const char *key = weft_arena_format(arena, "arg%u", index);
  return weft_str_of(key ? key : "");
}

// ---- Reading `abi_layout`

typedef struct layout {
  weft_amdgpu_function *function;
  weft_kernel_abi *abi;
  const weft_attr *given[KEY_COUNT];
} layout;

#define LAYOUT_ERROR(self, ...)                                                                                        \
  weft_op_error((self)->function->context, (self)->function->op, "has an 'abi_layout' " __VA_ARGS__)

static bool read_keys(layout *self) {
  const weft_attr *dict = weft_low_kernel_def_abi_layout(self->function->op);
  for (uint32_t i = 0; i < weft_dict_count(dict); i++) {
    weft_named_attr entry = weft_dict_entry(dict, i);
    weft_suggestion suggestion = {.typed = weft_attr_bytes(entry.name)};
    uint32_t key = 0;
    while (key < KEY_COUNT && !weft_str_is(suggestion.typed, key_names[key]))
      weft_suggest_consider(&suggestion, weft_str_of(key_names[key++]));
    if (key == KEY_COUNT)
      return LAYOUT_ERROR(self, "with the unknown key '%s'%s", suggestion.typed.data, weft_suggest_text(&suggestion));
    self->given[key] = entry.value;
  }
  return true;
}

static bool read_number(const layout *self, layout_key key, const weft_attr *value, uint32_t most, uint32_t *number) {
  int64_t read =
      weft_attr_is(value, WEFT_ATTR_INTEGER) && weft_type_width(value->type) <= 64 ? weft_attr_int(value) : -1;
  if (read < 0 || read > most)
    return LAYOUT_ERROR(self, "whose '%s' needs integers from 0 to %u", key_names[key], most);
  *number = (uint32_t)read;
  return true;
}

// Leaves `count` alone if the key is not given.
static bool read_count(const layout *self, layout_key key, uint32_t *count) {
  return !self->given[key] || read_number(self, key, self->given[key], ARGUMENT_LIMIT, count);
}

static bool read_column(const layout *self, const struct column *column) {
  const weft_attr *list = self->given[column->key];
  uint32_t length = length_of(self->abi, column);
  if (list && (!weft_attr_is_sequence(list) || weft_attr_length(list) != length))
    return LAYOUT_ERROR(self, "whose '%s' is not a list of %u", key_names[column->key], length);
  for (uint32_t i = 0; list && i < length; i++)
    if (!read_number(self, column->key, weft_attr_item(self->function->context, list, i), SEGMENT_LIMIT,
                     cell_of(self->abi, column, i)))
      return false;
  return true;
}

// Parameters that are given no offsets follow all the buffers.
static void place_parameters(const weft_kernel_abi *abi) {
  uint32_t end = 0;
  for (weft_kernel_argument *argument = abi->arguments; argument < abi->arguments + abi->argument_count; argument++) {
    argument->offset = argument->is_buffer ? argument->offset : end;
    end = argument->offset + argument->size > end ? argument->offset + argument->size : end;
  }
}

static bool read_columns(const layout *self) {
  for (const struct column *column = columns; column < columns + WEFT_COUNT(columns); column++) {
    if (column->key == DIRECT_OFFSETS)
      place_parameters(self->abi);
    if (!read_column(self, column))
      return false;
  }
  return true;
}

static bool read_names(const layout *self) {
  const weft_attr *names = self->given[DIRECT_NAMES];
  const weft_kernel_abi *abi = self->abi;
  bool is_dict = weft_attr_is(names, WEFT_ATTR_DICT);
  uint32_t found = 0;
  for (uint32_t i = abi->buffer_count; is_dict && i < abi->argument_count; i++) {
    const weft_attr *name = weft_dict_get(names, name_key(self->function->arena, i - abi->buffer_count));
    if (weft_attr_is(name, WEFT_ATTR_STRING) && !weft_mc_symbol_problem(weft_attr_bytes(name))) {
      abi->arguments[i].name = name;
      found++;
    }
  }
  return !names || (is_dict && found == weft_dict_count(names)) ||
         LAYOUT_ERROR(self, "whose '%s' is not like {arg0 = \"name\"}, with at most an entry for each parameter",
                      key_names[DIRECT_NAMES]);
}

// ---- The values that stand for arguments

static bool add_resource(const layout *self, weft_value *value) {
  weft_amdgpu_function *function = self->function;
  const weft_op *op = weft_value_op(value);
  const weft_attr *properties = weft_low_resource_properties(op), *index = weft_dict_get(properties, WEFT_STR("index"));
  const weft_attr *stride = weft_dict_get(properties, WEFT_STR("cache_swizzle_stride"));
  weft_low_run run = weft_amdgpu_run(function, value->type);
  uint64_t number = weft_attr_is(index, WEFT_ATTR_INTEGER) ? (uint64_t)weft_attr_int(index) : UINT64_MAX;
  if (weft_low_resource_kind(op) != WEFT_LOW_PROVIDER_HAL_BINDING || run.registers != function->scalar ||
      4 * run.units != POINTER_SIZE)
    return weft_op_error(function->context, op, "cannot be compiled: a kernel's is a 'hal_binding' in '%s x2'",
                         function->scalar->name);
  if (weft_attr_is(stride, WEFT_ATTR_INTEGER) && weft_attr_int(stride))
    return weft_op_error(function->context, op, "cannot be compiled: a pointer has no 'cache_swizzle_stride'");
  if (number >= self->abi->buffer_count)
    return weft_op_error(function->context, op,
                         "needs an 'index' below %u; to leave gaps, give 'resource_count' in the kernel's 'abi_layout'",
                         self->abi->buffer_count);
  weft_kernel_argument *argument = &self->abi->arguments[number];
  if (argument->value) {
    weft_op_report(function->context, op, "has the index of another resource");
    return weft_note(function->context, weft_value_loc(argument->value), "it is defined here");
  }
  argument->value = value;
  return true;
}

static bool add_parameter(const layout *self, weft_value *value) {
  weft_amdgpu_function *function = self->function;
  weft_low_run run = weft_amdgpu_run(function, value->type);
  if (run.registers != function->scalar || run.units > WEFT_WIDEST_SCALAR_LOAD || run.units & (run.units - 1))
    return weft_error(function->context, weft_value_loc(value), "a kernel's parameter must be 1, 2, 4 or 8 of '%s'",
                      function->scalar->name);
  weft_kernel_argument *argument = &self->abi->arguments[self->abi->buffer_count + value->index];
  argument->value = value;
  argument->size = 4 * run.units;
  argument->name = weft_value_name(function->context, value);
  return true;
}

static bool make_arguments(const layout *self, weft_value_list resources) {
  weft_kernel_abi *abi = self->abi;
  const weft_block *entry = self->function->entry;
  uint32_t parameters = entry->argument_count;
  abi->buffer_count = resources.count;
  if (!read_count(self, RESOURCE_COUNT, &abi->buffer_count) || !read_count(self, DIRECT_COUNT, &parameters))
    return false;
  if (entry->argument_count && parameters != entry->argument_count)
    return LAYOUT_ERROR(self, "whose '%s' is not its %u parameters", key_names[DIRECT_COUNT], entry->argument_count);
  abi->argument_count = abi->buffer_count + parameters;
  bool ok = (abi->arguments = WEFT_NEW(self->function->arena, weft_kernel_argument, abi->argument_count)) != NULL;
  for (uint32_t i = 0; ok && i < abi->argument_count; i++)
    abi->arguments[i] = (weft_kernel_argument){NULL, POINTER_SIZE * i, i < abi->buffer_count ? POINTER_SIZE : 4, i,
                                               .is_buffer = i < abi->buffer_count};
  for (uint32_t i = 0; ok && i < resources.count; i++)
    ok = add_resource(self, resources.items[i]);
  for (uint32_t i = 0; ok && i < entry->argument_count; i++)
    ok = add_parameter(self, entry->arguments[i]);
  return ok;
}

// ---- Checking

static int compare_offsets(const void *left, const void *right) {
  const weft_kernel_argument *a = *(weft_kernel_argument *const *)left, *b = *(weft_kernel_argument *const *)right;
  return a->offset != b->offset ? (a->offset < b->offset ? -1 : 1) : (a > b) - (a < b);
}

static bool check_argument(const layout *self, const weft_kernel_argument *argument) {
  uint32_t alignment = argument->is_buffer ? POINTER_SIZE : 4;
  if (argument->position >= self->abi->argument_count || self->abi->by_position[argument->position])
    return LAYOUT_ERROR(self, "whose parameter indices are not each of 0 to %u once", self->abi->argument_count - 1);
  if (argument->offset % alignment)
    return LAYOUT_ERROR(self, "with an argument at %u, which is not a multiple of %u", argument->offset, alignment);
  if (!argument->size || argument->size % 4 ||
      (argument->value && argument->size != 4 * weft_amdgpu_run(self->function, argument->value->type).units))
    return LAYOUT_ERROR(self, "with the size %u, which is not that of its parameter's registers", argument->size);
  return true;
}

static bool order_arguments(const layout *self) {
  weft_kernel_abi *abi = self->abi;
  abi->by_offset = WEFT_NEW(self->function->arena, weft_kernel_argument *, abi->argument_count);
  abi->by_position = WEFT_NEW(self->function->arena, weft_kernel_argument *, abi->argument_count);
  if (!abi->by_offset || !abi->by_position)
    return false;
  for (uint32_t i = 0; i < abi->argument_count; i++) {
    if (!check_argument(self, &abi->arguments[i]))
      return false;
    abi->by_offset[i] = abi->by_position[abi->arguments[i].position] = &abi->arguments[i];
  }
  qsort(abi->by_offset, abi->argument_count, sizeof *abi->by_offset, compare_offsets);
  uint32_t end = 0;
  for (uint32_t i = 0; i < abi->argument_count; i++) {
    if (abi->by_offset[i]->offset < end)
      return LAYOUT_ERROR(self, "in which two arguments overlap at %u", abi->by_offset[i]->offset);
    if ((end = abi->by_offset[i]->offset + abi->by_offset[i]->size) > SEGMENT_LIMIT)
      return weft_op_error(self->function->context, self->function->op, "has more than %d bytes of arguments",
                           SEGMENT_LIMIT);
  }
  abi->descriptor.kernarg_size = (end + WEFT_KERNARG_ALIGNMENT - 1) / WEFT_KERNARG_ALIGNMENT * WEFT_KERNARG_ALIGNMENT;
  return true;
}

// Checks the keys that only repeat what the others say.
static bool check_totals(const layout *self) {
  weft_kernel_abi *abi = self->abi;
  uint32_t count = abi->argument_count, words = constant_words(abi), uses_pointer = 1;
  if (!read_count(self, PARAMETER_COUNT, &count) || !read_count(self, CONSTANT_COUNT, &words) ||
      (self->given[USES_POINTER] && !read_number(self, USES_POINTER, self->given[USES_POINTER], 1, &uses_pointer)))
    return false;
  if (count != abi->argument_count)
    return LAYOUT_ERROR(self, "whose '%s' is not its %u resources and parameters", key_names[PARAMETER_COUNT],
                        abi->argument_count);
  if (words != constant_words(abi))
    return LAYOUT_ERROR(self, "whose '%s' is not the %u words of its parameters", key_names[CONSTANT_COUNT],
                        constant_words(abi));
  uint32_t *has_pointer = &abi->descriptor.user_sgpr_kernarg_segment_ptr;
  for (uint32_t i = 0; i < abi->argument_count; i++)
    *has_pointer |= abi->arguments[i].value && abi->arguments[i].value->uses;
  if (*has_pointer && !uses_pointer)
    return LAYOUT_ERROR(self, "whose '%s' is false, but it reads its arguments", key_names[USES_POINTER]);
  *has_pointer |= self->given[USES_POINTER] && uses_pointer;
  return true;
}

bool weft_find_arguments(weft_amdgpu_function *function, weft_value_list resources) {
  layout self = {function, function->abi, {0}};
  return read_keys(&self) && make_arguments(&self, resources) && read_columns(&self) && read_names(&self) &&
         order_arguments(&self) && check_totals(&self);
}

// ---- Writing `abi_layout`

static const weft_attr *integer(weft_context *context, uint32_t value) {
  return weft_attr_signless(context, 64, value);
}

static const weft_attr *column_attr(const weft_amdgpu_function *function, const struct column *column) {
  uint32_t length = length_of(function->abi, column);
  const weft_attr **items = WEFT_NEW(function->arena, const weft_attr *, length);
  for (uint32_t i = 0; items && i < length; i++)
    if (!(items[i] = integer(function->context, *cell_of(function->abi, column, i))))
      return NULL;
  return items ? weft_attr_array(function->context, (weft_attr_list){items, length}) : NULL;
}

static const weft_attr *names_attr(const weft_amdgpu_function *function) {
  const weft_kernel_abi *abi = function->abi;
  weft_named_attr *entries = WEFT_NEW(function->arena, weft_named_attr, abi->argument_count);
  uint32_t count = 0;
  for (uint32_t i = abi->buffer_count; entries && i < abi->argument_count; i++) {
    if (!abi->arguments[i].name)
      continue;
    entries[count].value = abi->arguments[i].name;
    if (!(entries[count++].name =
              weft_attr_string(function->context, name_key(function->arena, i - abi->buffer_count))))
      return NULL;
  }
  return entries ? weft_attr_dict(function->context, entries, count) : NULL;
}

bool weft_record_arguments(weft_amdgpu_function *function) {
  weft_context *context = function->context;
  const weft_kernel_abi *abi = function->abi;
  if (!abi->argument_count)
    return true;
  weft_named_attr entries[KEY_COUNT] = {
      [CONSTANT_COUNT].value = integer(context, constant_words(abi)),
      [DIRECT_COUNT].value = integer(context, abi->argument_count - abi->buffer_count),
      [DIRECT_NAMES].value = names_attr(function),
      [PARAMETER_COUNT].value = integer(context, abi->argument_count),
      [RESOURCE_COUNT].value = integer(context, abi->buffer_count),
      [USES_POINTER].value = weft_attr_bool(context, abi->descriptor.user_sgpr_kernarg_segment_ptr),
  };
  for (const struct column *column = columns; column < columns + WEFT_COUNT(columns); column++)
    entries[column->key].value = column_attr(function, column);
  for (uint32_t key = 0; key < KEY_COUNT; key++)
    if (!entries[key].value || !(entries[key].name = weft_attr_string(context, weft_str_of(key_names[key]))))
      return false;
  const weft_attr *dict = weft_attr_dict(context, entries, KEY_COUNT);
  return dict && weft_op_set_attr(context, function->op, WEFT_STR("abi_layout"), dict);
}
