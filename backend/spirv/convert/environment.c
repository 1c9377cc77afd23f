// environment.c: what a version, with its capabilities and extensions, allows.
#include "spirv/convert/lowering.h"

// A capability, and one that it declares implicitly (SPIR-V 1.6, section 3.31). There is no circle.
#define C(name) WEFT_SPIRV_CAPABILITY_##name
// clang-format off
static const uint16_t implications[][2] = {
    {C(ATOMIC_STORAGE), C(SHADER)}, {C(CLIP_DISTANCE), C(SHADER)}, {C(CULL_DISTANCE), C(SHADER)},
    {C(DEMOTE_TO_HELPER_INVOCATION), C(SHADER)}, {C(DERIVATIVE_CONTROL), C(SHADER)}, {C(DRAW_PARAMETERS), C(SHADER)},
    {C(FLOAT16IMAGE_AMD), C(SHADER)}, {C(FRAGMENT_DENSITY_EXT), C(SHADER)}, {C(FRAGMENT_FULLY_COVERED_EXT), C(SHADER)},
    {C(FRAGMENT_MASK_AMD), C(SHADER)}, {C(FRAGMENT_SHADER_PIXEL_INTERLOCK_EXT), C(SHADER)},
    {C(FRAGMENT_SHADER_SAMPLE_INTERLOCK_EXT), C(SHADER)}, {C(FRAGMENT_SHADER_SHADING_RATE_INTERLOCK_EXT), C(SHADER)},
    {C(FRAGMENT_SHADING_RATE_KHR), C(SHADER)}, {C(GEOMETRY), C(SHADER)}, {C(IMAGE_GATHER_BIAS_LOD_AMD), C(SHADER)},
    {C(IMAGE_GATHER_EXTENDED), C(SHADER)}, {C(IMAGE_MS_ARRAY), C(SHADER)}, {C(IMAGE_QUERY), C(SHADER)},
    {C(IMAGE_READ_WRITE_LOD_AMD), C(SHADER)}, {C(INPUT_ATTACHMENT), C(SHADER)}, {C(INT64IMAGE_EXT), C(SHADER)},
    {C(INTEGER_FUNCTIONS2INTEL), C(SHADER)}, {C(INTERPOLATION_FUNCTION), C(SHADER)}, {C(MESH_SHADING_EXT), C(SHADER)},
    {C(MIN_LOD), C(SHADER)}, {C(MULTI_VIEW), C(SHADER)}, {C(PHYSICAL_STORAGE_BUFFER_ADDRESSES), C(SHADER)},
    {C(RAY_QUERY_KHR), C(SHADER)}, {C(RAY_QUERY_PROVISIONAL_KHR), C(SHADER)}, {C(RAY_TRACING_KHR), C(SHADER)},
    {C(RAY_TRACING_MOTION_BLUR_NV), C(SHADER)}, {C(RAY_TRACING_NV), C(SHADER)},
    {C(RAY_TRACING_PROVISIONAL_KHR), C(SHADER)}, {C(RUNTIME_DESCRIPTOR_ARRAY), C(SHADER)},
    {C(SAMPLED_CUBE_ARRAY), C(SHADER)}, {C(SAMPLED_IMAGE_ARRAY_DYNAMIC_INDEXING), C(SHADER)},
    {C(SAMPLED_RECT), C(SHADER)}, {C(SAMPLE_RATE_SHADING), C(SHADER)}, {C(SHADER_CLOCK_KHR), C(SHADER)},
    {C(SHADER_NON_UNIFORM), C(SHADER)}, {C(SHADER_SM_BUILTINS_NV), C(SHADER)}, {C(SPARSE_RESIDENCY), C(SHADER)},
    {C(STENCIL_EXPORT_EXT), C(SHADER)}, {C(STORAGE_BUFFER_ARRAY_DYNAMIC_INDEXING), C(SHADER)},
    {C(STORAGE_IMAGE_ARRAY_DYNAMIC_INDEXING), C(SHADER)}, {C(STORAGE_IMAGE_EXTENDED_FORMATS), C(SHADER)},
    {C(STORAGE_IMAGE_MULTISAMPLE), C(SHADER)}, {C(STORAGE_IMAGE_READ_WITHOUT_FORMAT), C(SHADER)},
    {C(STORAGE_IMAGE_WRITE_WITHOUT_FORMAT), C(SHADER)}, {C(TESSELLATION), C(SHADER)},
    {C(TRANSFORM_FEEDBACK), C(SHADER)}, {C(UNIFORM_BUFFER_ARRAY_DYNAMIC_INDEXING), C(SHADER)},
    {C(VARIABLE_POINTERS_STORAGE_BUFFER), C(SHADER)}, {C(WORKGROUP_MEMORY_EXPLICIT_LAYOUT16BIT_ACCESS_KHR), C(SHADER)},
    {C(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_KHR), C(SHADER)}, {C(SHADER), C(MATRIX)}, {C(DEVICE_ENQUEUE), C(KERNEL)},
    {C(FLOAT16BUFFER), C(KERNEL)}, {C(FP_FAST_MATH_MODE_INTEL), C(KERNEL)}, {C(IMAGE_BASIC), C(KERNEL)},
    {C(LITERAL_SAMPLER), C(KERNEL)}, {C(NAMED_BARRIER), C(KERNEL)}, {C(PIPES), C(KERNEL)}, {C(VECTOR16), C(KERNEL)},
    {C(INT64ATOMICS), C(INT64)}, {C(GENERIC_POINTER), C(ADDRESSES)}, {C(IMAGE1D), C(SAMPLED1D)},
    {C(IMAGE_BUFFER), C(SAMPLED_BUFFER)}, {C(UNIFORM_TEXEL_BUFFER_ARRAY_DYNAMIC_INDEXING), C(SAMPLED_BUFFER)},
    {C(UNIFORM_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(SAMPLED_BUFFER)},
    {C(GROUP_NON_UNIFORM_ARITHMETIC), C(GROUP_NON_UNIFORM)}, {C(GROUP_NON_UNIFORM_BALLOT), C(GROUP_NON_UNIFORM)},
    {C(GROUP_NON_UNIFORM_CLUSTERED), C(GROUP_NON_UNIFORM)}, {C(GROUP_NON_UNIFORM_QUAD), C(GROUP_NON_UNIFORM)},
    {C(GROUP_NON_UNIFORM_ROTATE_KHR), C(GROUP_NON_UNIFORM)}, {C(GROUP_NON_UNIFORM_SHUFFLE), C(GROUP_NON_UNIFORM)},
    {C(GROUP_NON_UNIFORM_SHUFFLE_RELATIVE), C(GROUP_NON_UNIFORM)}, {C(GROUP_NON_UNIFORM_VOTE), C(GROUP_NON_UNIFORM)},
    {C(STORAGE_UNIFORM16), C(STORAGE_BUFFER16BIT_ACCESS)},
    {C(UNIFORM_AND_STORAGE_BUFFER8BIT_ACCESS), C(STORAGE_BUFFER8BIT_ACCESS)},
    {C(VECTOR_COMPUTE_INTEL), C(VECTOR_ANY_INTEL)}, {C(DOT_PRODUCT_INPUT4X8BIT), C(INT8)},
    {C(IMAGE_MIPMAP), C(IMAGE_BASIC)}, {C(IMAGE_READ_WRITE), C(IMAGE_BASIC)}, {C(SUBGROUP_DISPATCH), C(DEVICE_ENQUEUE)},
    {C(PIPE_STORAGE), C(PIPES)}, {C(STORAGE_TEXEL_BUFFER_ARRAY_DYNAMIC_INDEXING), C(IMAGE_BUFFER)},
    {C(STORAGE_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(IMAGE_BUFFER)},
    {C(TESSELLATION_POINT_SIZE), C(TESSELLATION)}, {C(GEOMETRY_POINT_SIZE), C(GEOMETRY)},
    {C(GEOMETRY_SHADER_PASSTHROUGH_NV), C(GEOMETRY)}, {C(GEOMETRY_STREAMS), C(GEOMETRY)},
    {C(MULTI_VIEWPORT), C(GEOMETRY)}, {C(IMAGE_CUBE_ARRAY), C(SAMPLED_CUBE_ARRAY)}, {C(IMAGE_RECT), C(SAMPLED_RECT)},
    {C(WORKGROUP_MEMORY_EXPLICIT_LAYOUT8BIT_ACCESS_KHR), C(WORKGROUP_MEMORY_EXPLICIT_LAYOUT_KHR)},
    {C(VARIABLE_POINTERS), C(VARIABLE_POINTERS_STORAGE_BUFFER)},
    {C(RAY_TRAVERSAL_PRIMITIVE_CULLING_KHR), C(RAY_QUERY_KHR)},
    {C(RAY_TRAVERSAL_PRIMITIVE_CULLING_KHR), C(RAY_TRACING_KHR)},
    {C(SAMPLE_MASK_OVERRIDE_COVERAGE_NV), C(SAMPLE_RATE_SHADING)}, {C(PER_VIEW_ATTRIBUTES_NV), C(MULTI_VIEW)},
    {C(INPUT_ATTACHMENT_ARRAY_DYNAMIC_INDEXING), C(INPUT_ATTACHMENT)},
    {C(INPUT_ATTACHMENT_ARRAY_NON_UNIFORM_INDEXING), C(INPUT_ATTACHMENT)},
    {C(INPUT_ATTACHMENT_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(SAMPLED_IMAGE_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(STORAGE_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(STORAGE_IMAGE_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(STORAGE_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(UNIFORM_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(UNIFORM_TEXEL_BUFFER_ARRAY_NON_UNIFORM_INDEXING), C(SHADER_NON_UNIFORM)},
    {C(SHADER_VIEWPORT_INDEX_LAYER_EXT), C(MULTI_VIEWPORT)},
    {C(SHADER_VIEWPORT_MASK_NV), C(SHADER_VIEWPORT_INDEX_LAYER_EXT)},
    {C(SHADER_STEREO_VIEW_NV), C(SHADER_VIEWPORT_MASK_NV)}, {C(B_FLOAT16COOPERATIVE_MATRIX_KHR), C(B_FLOAT16TYPE_KHR)},
    {C(B_FLOAT16DOT_PRODUCT_KHR), C(B_FLOAT16TYPE_KHR)},
};
// clang-format on

// The extensions that the back end may ask about, and the version that took each into the core.
static const uint8_t incorporations[][2] = {
    {WEFT_SPIRV_EXTENSION_SPV_KHR_16BIT_STORAGE, WEFT_SPIRV_VERSION_V1_3},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_STORAGE_BUFFER_STORAGE_CLASS, WEFT_SPIRV_VERSION_V1_3},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_VARIABLE_POINTERS, WEFT_SPIRV_VERSION_V1_3},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_FLOAT_CONTROLS, WEFT_SPIRV_VERSION_V1_4},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_NO_INTEGER_WRAP_DECORATION, WEFT_SPIRV_VERSION_V1_4},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_8BIT_STORAGE, WEFT_SPIRV_VERSION_V1_5},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_PHYSICAL_STORAGE_BUFFER, WEFT_SPIRV_VERSION_V1_5},
    {WEFT_SPIRV_EXTENSION_SPV_KHR_VULKAN_MEMORY_MODEL, WEFT_SPIRV_VERSION_V1_5},
};

static const weft_attr *array_of(weft_context *context, weft_spirv_cases cases) {
  weft_arena_mark mark = weft_arena_save(&context->scratch);
  const weft_attr **items = WEFT_NEW(&context->scratch, const weft_attr *, cases.count);
  for (uint32_t i = 0; items && i < cases.count; i++)
    if (!(items[i] = weft_spirv_number(context, cases.items[i])))
      items = NULL;
  const weft_attr *array = items ? weft_attr_array(context, (weft_attr_list){items, cases.count}) : NULL;
  weft_arena_rewind(&context->scratch, mark);
  return array;
}

const weft_attr *weft_spirv_triple(weft_context *context, weft_spirv_version version, weft_spirv_cases capabilities,
                                   weft_spirv_cases extensions) {
  return weft_spirv_vce_attr_get(context, weft_spirv_number(context, version), array_of(context, capabilities),
                                 array_of(context, extensions));
}

const weft_attr *weft_spirv_triple_of(const weft_op *op) {
  for (; op; op = weft_op_parent(op)) {
    const weft_attr *environment = weft_dict_get(op->extra, WEFT_STR("spirv.target_env"));
    if (weft_attr_is_a(environment, &weft_spirv_target_env_attr_info))
      return weft_spirv_target_env_attr_triple(environment);
  }
  return NULL;
}

static bool lists(const weft_attr *cases, int64_t value) {
  for (uint32_t i = 0; i < cases->count; i++)
    if (weft_attr_int(cases->children[i]) == value)
      return true;
  return false;
}

bool weft_spirv_has_capability(const weft_attr *triple, weft_spirv_capability capability) {
  if (lists(weft_spirv_vce_attr_capabilities(triple), capability))
    return true;
  for (uint32_t i = 0; i < WEFT_COUNT(implications); i++)
    if (implications[i][1] == capability && weft_spirv_has_capability(triple, implications[i][0]))
      return true;
  return false;
}

bool weft_spirv_has_extension(const weft_attr *triple, weft_spirv_extension extension) {
  for (uint32_t i = 0; i < WEFT_COUNT(incorporations); i++)
    if (incorporations[i][0] == extension && weft_spirv_vce_attr_version(triple) >= incorporations[i][1])
      return true;
  return lists(weft_spirv_vce_attr_extensions(triple), extension);
}
