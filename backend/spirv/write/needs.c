// needs.c: the capabilities and extensions that a module declares, and what calls for them (3.7 and 3.31).
#include "spirv/write/writer.h"

#include "ir/enum.h"

#define CAPABILITY(name) WEFT_SPIRV_CAPABILITY_##name
#define EXTENSION(name) WEFT_SPIRV_EXTENSION_SPV_KHR_##name

void weft_spirv_need_extension(weft_spirv_writer *self, weft_spirv_extension extension) {
  const weft_attr *none = weft_attr_array(self->context, (weft_attr_list){0});
  const weft_attr *version = self->triple->children[WEFT_SPIRV_VCE_ATTR_VERSION_SLOT];
  const weft_attr *core = none ? weft_spirv_vce_attr_get(self->context, version, none, none) : NULL;
  if (!core || weft_spirv_has_extension(core, extension))
    return;
  const char *name = weft_enum_name(&weft_spirv_extension_info, extension);
  if (!weft_spirv_has_extension(self->triple, extension))
    weft_spirv_fail(self, "it needs the extension %s, which the target environment lacks", name);
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_EXTENSIONS, WEFT_SPIRV_OP_EXTENSION);
  weft_spirv_string(self, draft, weft_str_of(name));
  weft_spirv_end_once(self, draft, -1);
}

// The capabilities that came with an extension, as runs of their numbers.
static const struct {
  weft_spirv_capability first, last;
  weft_spirv_extension extension;
} origins[] = {
    {CAPABILITY(STORAGE_BUFFER16BIT_ACCESS), CAPABILITY(STORAGE_INPUT_OUTPUT16), EXTENSION(16BIT_STORAGE)},
    {CAPABILITY(STORAGE_BUFFER8BIT_ACCESS), CAPABILITY(STORAGE_PUSH_CONSTANT8), EXTENSION(8BIT_STORAGE)},
    {CAPABILITY(VARIABLE_POINTERS_STORAGE_BUFFER), CAPABILITY(VARIABLE_POINTERS), EXTENSION(VARIABLE_POINTERS)},
    {CAPABILITY(VULKAN_MEMORY_MODEL), CAPABILITY(VULKAN_MEMORY_MODEL), EXTENSION(VULKAN_MEMORY_MODEL)},
    {CAPABILITY(PHYSICAL_STORAGE_BUFFER_ADDRESSES), CAPABILITY(PHYSICAL_STORAGE_BUFFER_ADDRESSES),
     EXTENSION(PHYSICAL_STORAGE_BUFFER)},
};

void weft_spirv_need(weft_spirv_writer *self, weft_spirv_capability capability) {
  weft_spirv_draft draft = weft_spirv_begin(self, WEFT_SPIRV_CAPABILITIES, WEFT_SPIRV_OP_CAPABILITY);
  weft_spirv_word(draft, capability);
  weft_spirv_end_once(self, draft, -1);
  if (draft.section->size == draft.start)
    return;
  if (!weft_spirv_has_capability(self->triple, capability))
    weft_spirv_fail(self, "it needs the capability %s, which the target environment lacks",
                    weft_enum_name(&weft_spirv_capability_info, capability));
  for (size_t i = 0; i < WEFT_COUNT(origins); i++)
    if (capability >= origins[i].first && capability <= origins[i].last)
      weft_spirv_need_extension(self, origins[i].extension);
}

void weft_spirv_need_values(weft_spirv_writer *self, uint32_t narrow) {
  if (narrow & WEFT_SPIRV_HOLDS_I8)
    weft_spirv_need(self, CAPABILITY(INT8));
  if (narrow & WEFT_SPIRV_HOLDS_I16)
    weft_spirv_need(self, CAPABILITY(INT16));
  if (narrow & WEFT_SPIRV_HOLDS_F16)
    weft_spirv_need(self, CAPABILITY(FLOAT16));
}

// What a pointer into each storage class needs, and what it does to hold 8 and 16 bits. Matrix, which is 0 and is none
// of these, stands for nothing; and for narrow scalars, for whatever they need as values.
static const struct {
  weft_spirv_storage_class storage;
  weft_spirv_capability always, for_8_bits, for_16_bits;
} storages[] = {
    {WEFT_SPIRV_STORAGE_CLASS_FUNCTION, 0, 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_WORKGROUP, 0, 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_CROSS_WORKGROUP, 0, 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT, 0, 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_PRIVATE, CAPABILITY(SHADER), 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_GENERIC, CAPABILITY(GENERIC_POINTER), 0, 0},
    {WEFT_SPIRV_STORAGE_CLASS_INPUT, 0, 0, CAPABILITY(STORAGE_INPUT_OUTPUT16)},
    {WEFT_SPIRV_STORAGE_CLASS_OUTPUT, CAPABILITY(SHADER), 0, CAPABILITY(STORAGE_INPUT_OUTPUT16)},
    {WEFT_SPIRV_STORAGE_CLASS_UNIFORM, CAPABILITY(SHADER), CAPABILITY(UNIFORM_AND_STORAGE_BUFFER8BIT_ACCESS),
     CAPABILITY(STORAGE_UNIFORM16)},
    {WEFT_SPIRV_STORAGE_CLASS_PUSH_CONSTANT, CAPABILITY(SHADER), CAPABILITY(STORAGE_PUSH_CONSTANT8),
     CAPABILITY(STORAGE_PUSH_CONSTANT16)},
    {WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER, CAPABILITY(SHADER), CAPABILITY(STORAGE_BUFFER8BIT_ACCESS),
     CAPABILITY(STORAGE_BUFFER16BIT_ACCESS)},
};

static void need_to_store(weft_spirv_writer *self, weft_spirv_capability capability, uint32_t narrow) {
  if (narrow && capability)
    weft_spirv_need(self, capability);
  else
    weft_spirv_need_values(self, narrow);
}

void weft_spirv_need_storage(weft_spirv_writer *self, weft_spirv_storage_class storage, uint32_t narrow) {
  size_t i = 0;
  while (i < WEFT_COUNT(storages) && storages[i].storage != storage)
    i++;
  if (i == WEFT_COUNT(storages)) {
    weft_spirv_fail(self, "the storage class %s is not supported",
                    weft_enum_name(&weft_spirv_storage_class_info, storage));
    return;
  }
  if (storages[i].always)
    weft_spirv_need(self, storages[i].always);
  if (storage == WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER)
    weft_spirv_need_extension(self, EXTENSION(STORAGE_BUFFER_STORAGE_CLASS));
  need_to_store(self, storages[i].for_8_bits, narrow & WEFT_SPIRV_HOLDS_I8);
  need_to_store(self, storages[i].for_16_bits, narrow & ~(uint32_t)WEFT_SPIRV_HOLDS_I8);
}

// 2.16.1 has the rules for logical pointers.
void weft_spirv_need_to_pass(weft_spirv_writer *self, const weft_type *type, bool is_argument) {
  if (!self->is_logical || !weft_attr_is_a(type, &weft_spirv_ptr_type_info))
    return;
  weft_spirv_storage_class storage = weft_spirv_ptr_type_storage(type);
  bool is_shared = storage == WEFT_SPIRV_STORAGE_CLASS_WORKGROUP;
  bool is_local = storage == WEFT_SPIRV_STORAGE_CLASS_FUNCTION || storage == WEFT_SPIRV_STORAGE_CLASS_PRIVATE ||
                  storage == WEFT_SPIRV_STORAGE_CLASS_UNIFORM_CONSTANT;
  if (is_argument && (is_shared || is_local))
    return;
  if (is_shared || storage == WEFT_SPIRV_STORAGE_CLASS_STORAGE_BUFFER)
    weft_spirv_need(self, is_shared ? CAPABILITY(VARIABLE_POINTERS) : CAPABILITY(VARIABLE_POINTERS_STORAGE_BUFFER));
  else
    weft_spirv_fail(self, "with logical addressing, a pointer into %s cannot be %s",
                    weft_enum_name(&weft_spirv_storage_class_info, storage),
                    is_argument ? "an argument" : "returned, or chosen at run time");
}
