// read_metadata.c: the note that describes the kernels of a code object, which is a MessagePack map.
//
// It is read in one pass, with no tree. A value that is of no interest is passed over by counting the items that are
// still to come, so nesting costs no stack.
#include "amdgpu/object/read.h"

#include "support/text.h"

#include <inttypes.h>

typedef struct reader {
  const weft_loaded_object *object;
  const weft_map *kernels;
  weft_str rest;
  weft_str key; // the last that was read, for messages
} reader;

#define FAIL(self, ...) WEFT_LOADED_ERROR((self)->object, __VA_ARGS__)

// ---- MessagePack

typedef enum item_kind { OTHER, UNSIGNED, SIGNED, STRING, BYTES, EXTENSION, ARRAY, MAP } item_kind;

// An item's first byte is `first` plus a number below `span`. If it has a `width`, its number is in that many bytes
// after the first, highest first. The number of a string is its length, and that of a map counts its pairs.
typedef struct format {
  uint8_t first, span, width;
  item_kind kind;
} format;

static const format formats[] = {
    {0x00, 128, 0, UNSIGNED}, {0x80, 16, 0, MAP},      {0x90, 16, 0, ARRAY},    {0xa0, 32, 0, STRING},
    {0xc0, 1, 0, OTHER},      {0xc2, 2, 0, UNSIGNED},  {0xc4, 1, 1, BYTES},     {0xc5, 1, 2, BYTES},
    {0xc6, 1, 4, BYTES},      {0xc7, 1, 1, EXTENSION}, {0xc8, 1, 2, EXTENSION}, {0xc9, 1, 4, EXTENSION},
    {0xca, 1, 4, OTHER},      {0xcb, 1, 8, OTHER},     {0xcc, 1, 1, UNSIGNED},  {0xcd, 1, 2, UNSIGNED},
    {0xce, 1, 4, UNSIGNED},   {0xcf, 1, 8, UNSIGNED},  {0xd0, 1, 1, SIGNED},    {0xd1, 1, 2, SIGNED},
    {0xd2, 1, 4, SIGNED},     {0xd3, 1, 8, SIGNED},    {0xd4, 1, 2, OTHER},     {0xd5, 1, 3, OTHER},
    {0xd6, 1, 5, OTHER},      {0xd7, 1, 9, OTHER},     {0xd8, 1, 17, OTHER},    {0xd9, 1, 1, STRING},
    {0xda, 1, 2, STRING},     {0xdb, 1, 4, STRING},    {0xdc, 1, 2, ARRAY},     {0xdd, 1, 4, ARRAY},
    {0xde, 1, 2, MAP},        {0xdf, 1, 4, MAP},       {0xe0, 32, 0, OTHER},
};

typedef struct item {
  item_kind kind;
  uint64_t number;
  weft_str text;
} item;

static bool take(reader *self, uint64_t size, weft_str *taken) {
  if (size > self->rest.size)
    return FAIL(self, "the metadata ends in the middle of a value");
  *taken = (weft_str){self->rest.data, size};
  self->rest = weft_str_after(self->rest, size);
  return true;
}

// Reads an item, but not those inside it.
static bool read_item(reader *self, item *result) {
  weft_str bytes;
  if (!take(self, 1, &bytes))
    return false;
  uint8_t first = (uint8_t)bytes.data[0];
  const format *found = formats;
  while (first >= found->first + found->span)
    found++;
  if (first < found->first)
    return FAIL(self, "the metadata has a value that starts with 0x%02x, which MessagePack does not use", first);
  if (!take(self, found->width, &bytes))
    return false;
  *result = (item){found->kind, .number = first - found->first};
  for (size_t i = 0; i < bytes.size; i++)
    result->number = result->number << 8 | (uint8_t)bytes.data[i];
  if (found->kind == SIGNED && (uint8_t)bytes.data[0] < 0x80)
    result->kind = UNSIGNED;
  bool has_text = found->kind == STRING || found->kind == BYTES || found->kind == EXTENSION;
  return !has_text || take(self, result->number + (found->kind == EXTENSION), &result->text);
}

static bool skip_value(reader *self) {
  for (uint64_t left = 1; left; left--) {
    item next;
    if (!read_item(self, &next))
      return false;
    left += next.kind == MAP ? 2 * next.number : next.kind == ARRAY ? next.number : 0;
  }
  return true;
}

static bool expect(reader *self, item_kind kind, item *result) {
  static const char *const names[] = {
      [UNSIGNED] = "a number of 32 bits", [STRING] = "a string", [ARRAY] = "an array", [MAP] = "a map"};
  return read_item(self, result) &&
         ((result->kind == kind && result->number <= UINT32_MAX) ||
          FAIL(self, "expected %s in the metadata, after '%.*s'", names[kind], WEFT_STR_ARG(self->key)));
}

// Reads a number, or the start of an array or a map.
static bool read_number(reader *self, item_kind kind, uint32_t *number) {
  item next;
  if (!expect(self, kind, &next))
    return false;
  *number = (uint32_t)next.number;
  return true;
}

static bool read_string(reader *self, weft_str *text) {
  item next;
  if (!expect(self, STRING, &next))
    return false;
  *text = next.text;
  return true;
}

// ---- Maps whose keys are known

typedef struct entry {
  const char *key;
  uint32_t *number; // one of these three is given
  weft_str *text;
  bool (*read)(reader *self, weft_loaded_kernel *kernel);
  bool is_optional, is_seen;
} entry;

static bool read_value(reader *self, entry *known, weft_loaded_kernel *kernel) {
  if (known->is_seen)
    return FAIL(self, "a map in the metadata has '%s' twice", known->key);
  known->is_seen = true;
  return known->number ? read_number(self, UNSIGNED, known->number)
         : known->text ? read_string(self, known->text)
                       : known->read(self, kernel);
}

static bool read_map(reader *self, entry *entries, size_t entry_count, weft_loaded_kernel *kernel) {
  uint32_t count;
  if (!read_number(self, MAP, &count))
    return false;
  for (; count; count--) {
    if (!read_string(self, &self->key))
      return false;
    size_t i = 0;
    while (i < entry_count && !weft_str_is(self->key, entries[i].key))
      i++;
    if (!(i < entry_count ? read_value(self, &entries[i], kernel) : skip_value(self)))
      return false;
  }
  for (size_t i = 0; i < entry_count; i++)
    if (!entries[i].is_optional && !entries[i].is_seen)
      return FAIL(self, "a map in the metadata lacks '%s'", entries[i].key);
  return true;
}

static bool read_array(reader *self, bool (*read)(reader *, weft_loaded_kernel *), weft_loaded_kernel *kernel) {
  uint32_t count;
  bool ok = read_number(self, ARRAY, &count);
  for (uint32_t i = 0; ok && i < count; i++)
    ok = read(self, kernel);
  return ok;
}

// ---- Kernels

static bool read_parameter(reader *self, weft_loaded_kernel *kernel) {
  weft_loaded_parameter parameter = {0};
  entry entries[] = {
      {".offset", .number = &parameter.offset},
      {".size", .number = &parameter.size},
      {".value_kind", .text = &parameter.kind},
      {".pointee_align", .number = &parameter.pointee_alignment, .is_optional = true},
  };
  if (!read_map(self, entries, WEFT_COUNT(entries), kernel))
    return false;
  if (parameter.pointee_alignment & (parameter.pointee_alignment - 1))
    return FAIL(self, "the metadata has an alignment of %" PRIu32 ", which is not a power of two",
                parameter.pointee_alignment);
  return WEFT_PUSH(&self->object->context->arena, kernel->parameters, parameter);
}

static bool read_parameters(reader *self, weft_loaded_kernel *kernel) {
  return read_array(self, read_parameter, kernel);
}

static bool read_required_workgroup(reader *self, weft_loaded_kernel *kernel) {
  uint32_t count;
  bool ok = read_number(self, ARRAY, &count) &&
            (count == 3 || FAIL(self, "'.reqd_workgroup_size' in the metadata must have three numbers"));
  for (uint32_t i = 0; ok && i < 3; i++)
    ok = read_number(self, UNSIGNED, &kernel->required_workgroup[i]);
  return ok;
}

static bool check_agrees(const reader *self, const weft_loaded_kernel *kernel, const char *what, uint32_t described,
                         uint32_t actual) {
  return described == actual ||
         FAIL(self, "the %s of '%.*s' is %" PRIu32 " in its descriptor, but %" PRIu32 " in the metadata", what,
              WEFT_STR_ARG(kernel->name), actual, described);
}

static bool check_parameters(const reader *self, const weft_loaded_kernel *kernel) {
  for (uint32_t i = 0; i < kernel->parameters.count; i++) {
    const weft_loaded_parameter *parameter = &kernel->parameters.items[i];
    if ((uint64_t)parameter->offset + parameter->size > kernel->kernarg_size)
      return FAIL(self, "argument %" PRIu32 " of '%.*s' lies outside the %" PRIu32 " bytes of its arguments", i,
                  WEFT_STR_ARG(kernel->name), kernel->kernarg_size);
  }
  return true;
}

// A kernel's symbol comes after most of what is said of it, so that is gathered first.
static bool read_kernel(reader *self, weft_loaded_kernel *described) {
  weft_str symbol = {0};
  uint32_t lds_size = 0, scratch_size = 0, wave_size = 0, is_uniform = 0;
  *described = (weft_loaded_kernel){.has_metadata = true};
  entry entries[] = {
      {".symbol", .text = &symbol},
      {".kernarg_segment_size", .number = &described->kernarg_size},
      {".group_segment_fixed_size", .number = &lds_size},
      {".private_segment_fixed_size", .number = &scratch_size},
      {".wavefront_size", .number = &wave_size},
      {".max_flat_workgroup_size", .number = &described->workgroup_limit},
      {".uniform_work_group_size", .number = &is_uniform, .is_optional = true},
      {".reqd_workgroup_size", .read = read_required_workgroup, .is_optional = true},
      {".args", .read = read_parameters, .is_optional = true},
  };
  if (!read_map(self, entries, WEFT_COUNT(entries), described))
    return false;
  weft_loaded_kernel *kernel = weft_map_get_text(self->kernels, symbol);
  if (!kernel || kernel->has_metadata)
    return FAIL(self, "the metadata describes '%.*s'%s", WEFT_STR_ARG(symbol),
                kernel ? " twice" : ", which is not the symbol of a kernel's descriptor");
  described->name = kernel->name;
  described->descriptor_address = kernel->descriptor_address;
  described->entry = kernel->entry;
  described->descriptor = kernel->descriptor;
  described->needs_whole_workgroups = is_uniform;
  *kernel = *described;
  const weft_descriptor *descriptor = &kernel->descriptor;
  return check_agrees(self, kernel, "LDS size", lds_size, descriptor->group_segment_fixed_size) &&
         check_agrees(self, kernel, "scratch size", scratch_size, descriptor->private_segment_fixed_size) &&
         check_agrees(self, kernel, "wave size", wave_size, descriptor->wavefront_size32 ? 32 : 64) &&
         check_parameters(self, kernel);
}

static bool read_kernels(reader *self, weft_loaded_kernel *described) {
  return read_array(self, read_kernel, described);
}

bool weft_loaded_read_metadata(const weft_loaded_object *object, const weft_map *kernels, weft_str note) {
  reader self = {object, kernels, note, WEFT_STR(WEFT_ELF_NOTE_OWNER)};
  entry entries[] = {{"amdhsa.kernels", .read = read_kernels}};
  return read_map(&self, entries, WEFT_COUNT(entries), &(weft_loaded_kernel){0}) &&
         (!self.rest.size || FAIL(&self, "the metadata goes on after its map"));
}
