// environment.c: the parts of a target environment's text that no syntax can state.
#include "spirv.def.h"

#include "support/heap.h"
#include "weft/internal/tables.h"
#include "weft/text.h"

// ---- Versions

static const char versions[][5] = {"v1.0", "v1.1", "v1.2", "v1.3", "v1.4", "v1.5", "v1.6"};

const weft_attr *weft_spirv_vce_attr_version_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  weft_context *context = weft_parser_context(parser);
  for (uint32_t i = 0; i < WEFT_COUNT(versions); i++)
    if (weft_parser_accept_text(parser, versions[i]))
      return weft_attr_signless(context, 32, i);
  weft_parser_expected(parser, "a version from v1.0 to v1.6");
  return NULL;
}

void weft_spirv_vce_attr_version_print(weft_printer *printer, const weft_attr *attr, const weft_attr *const *slots) {
  (void)slots;
  weft_print_text(printer, versions[weft_attr_int(attr)]);
}

// ---- Settings: `name = value`, read in any order and printed in that of a table

typedef enum setting_kind { NUMBER, NUMBERS, LIST } setting_kind; // an i32; an array of those; any list

typedef struct setting {
  const char *name; // NULL ends a table
  setting_kind kind;
  int32_t usual; // a number that is not kept, or 0
} setting;

static const setting limits[] = {
    {"max_compute_shared_memory_size", NUMBER, 16384},
    {"max_compute_workgroup_invocations", NUMBER, 128},
    {"max_compute_workgroup_size", LIST, 0},
    {"subgroup_size", NUMBER, 32},
    {"min_subgroup_size", NUMBER, 0},
    {"max_subgroup_size", NUMBER, 0},
    {"cooperative_matrix_properties_khr", LIST, 0},
    {"cooperative_matrix_properties_nv", LIST, 0},
    {0},
};
static const setting launch[] = {
    {"workgroup_size", NUMBERS, 0}, {"subgroup_size", NUMBER, 0}, {"target_width", NUMBER, 0}, {0}};

static const weft_attr *with(weft_context *context, const weft_attr *dict, const char *name, const weft_attr *value) {
  return dict && value ? weft_dict_with(context, dict, weft_attr_string(context, weft_str_of(name)), value) : NULL;
}

static const weft_attr *parse_value(weft_parser *parser, setting_kind kind) {
  const weft_type *i32 = weft_type_integer(weft_parser_context(parser), 32, WEFT_SIGNLESS);
  const weft_attr *value = i32 ? weft_parse_attr(parser, kind == NUMBER ? i32 : NULL) : NULL;
  bool fits = weft_attr_is(value, kind == NUMBER ? WEFT_ATTR_INTEGER : WEFT_ATTR_ARRAY);
  for (uint32_t i = 0; fits && kind == NUMBERS && i < value->count; i++)
    fits = value->children[i]->kind == WEFT_ATTR_INTEGER;
  if (value && !fits)
    weft_parser_expected(parser, kind == NUMBER ? "an integer" : kind == LIST ? "a list" : "a list of integers");
  return fits ? value : NULL;
}

static const weft_attr *parse_settings(weft_parser *parser, const setting *table) {
  weft_context *context = weft_parser_context(parser);
  const weft_attr *dict = weft_attr_dict(context, NULL, 0);
  uint32_t seen = 0;
  do {
    uint32_t i = 0;
    while (table[i].name && (seen >> i & 1 || !weft_parser_accept_text(parser, table[i].name)))
      i++;
    if (!table[i].name && !seen)
      break;
    if (!table[i].name || !weft_parser_accept_text(parser, "=")) {
      weft_parser_expected(parser, table[i].name ? "'='" : "the name of a setting that has not been given");
      return NULL;
    }
    seen |= 1U << i;
    const weft_attr *value = parse_value(parser, table[i].kind);
    if (!value || !table[i].usual || weft_attr_int(value) != table[i].usual)
      dict = with(context, dict, table[i].name, value);
  } while (dict && weft_parser_accept_text(parser, ","));
  return dict;
}

static void print_settings(weft_printer *printer, const weft_attr *dict, const setting *row) {
  for (const char *separator = ""; row->name; row++) {
    const weft_attr *value = weft_dict_get(dict, weft_str_of(row->name));
    if (!value)
      continue;
    weft_print_text(printer, separator);
    weft_print_text(printer, row->name);
    weft_print_text(printer, " = ");
    weft_print_untyped(printer, value);
    separator = ", ";
  }
}

const weft_attr *weft_spirv_resource_limits_attr_limits_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  return parse_settings(parser, limits);
}

void weft_spirv_resource_limits_attr_limits_print(weft_printer *printer, const weft_attr *attr,
                                                  const weft_attr *const *slots) {
  (void)slots;
  print_settings(printer, attr, limits);
}

const weft_attr *weft_spirv_entry_point_abi_attr_settings_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  return parse_settings(parser, launch);
}

void weft_spirv_entry_point_abi_attr_settings_print(weft_printer *printer, const weft_attr *attr,
                                                    const weft_attr *const *slots) {
  (void)slots;
  print_settings(printer, attr, launch);
}

// ---- A device: `api=Vulkan, AMD:DiscreteGPU:12, `, of which any part may be missing

static const weft_enum_case *accept_case(weft_parser *parser, const weft_enum_info *cases) {
  for (uint32_t i = 0; i < cases->cases.count; i++)
    if (weft_parser_accept_text(parser, cases->cases.items[i].name))
      return &cases->cases.items[i];
  return NULL;
}

// The first case is `Unknown`, which is not kept.
static const weft_attr *with_case(weft_parser *parser, const weft_attr *dict, const char *name,
                                  const weft_enum_case *found, const char *what) {
  weft_context *context = weft_parser_context(parser);
  if (!found) {
    weft_parser_expected(parser, what);
    return NULL;
  }
  return found->value ? with(context, dict, name, weft_attr_string(context, weft_str_of(found->name))) : dict;
}

static const weft_attr *before_comma(weft_parser *parser, const weft_attr *dict) {
  return dict && (weft_parser_accept_text(parser, ",") || weft_parser_expected(parser, "','")) ? dict : NULL;
}

const weft_attr *weft_spirv_target_env_attr_device_parse(weft_parser *parser, const weft_attr *const *slots) {
  (void)slots;
  weft_context *context = weft_parser_context(parser);
  const weft_attr *dict = weft_attr_dict(context, NULL, 0);
  if (weft_parser_accept_text(parser, "api")) {
    const weft_enum_case *api =
        weft_parser_accept_text(parser, "=") ? accept_case(parser, &weft_spirv_client_api_info) : NULL;
    dict = before_comma(parser, with_case(parser, dict, "api", api, "'=' and a client API"));
  }
  const weft_enum_case *vendor = dict ? accept_case(parser, &weft_spirv_vendor_info) : NULL;
  if (!vendor)
    return dict;
  dict = with_case(parser, dict, "vendor", vendor, NULL);
  if (weft_parser_accept_text(parser, ":"))
    dict = with_case(parser, dict, "type", accept_case(parser, &weft_spirv_device_type_info), "a type of device");
  if (dict && weft_parser_accept_text(parser, ":"))
    dict = with(context, dict, "id", parse_value(parser, NUMBER));
  return before_comma(parser, dict);
}

static void print_word(weft_printer *printer, const char *before, const weft_attr *word) {
  weft_print_text(printer, before);
  weft_print_text(printer, word ? weft_attr_bytes(word).data : "Unknown");
}

void weft_spirv_target_env_attr_device_print(weft_printer *printer, const weft_attr *attr,
                                             const weft_attr *const *slots) {
  (void)slots;
  const weft_attr *api = weft_dict_get(attr, WEFT_STR("api")), *vendor = weft_dict_get(attr, WEFT_STR("vendor")),
                  *type = weft_dict_get(attr, WEFT_STR("type")), *id = weft_dict_get(attr, WEFT_STR("id"));
  if (api) {
    print_word(printer, " api=", api);
    weft_print_text(printer, ",");
  }
  if (!vendor && !type && !id)
    return;
  print_word(printer, " ", vendor);
  if (type || id)
    print_word(printer, ":", type);
  if (id) {
    weft_print_text(printer, ":");
    weft_print_untyped(printer, id);
  }
  weft_print_text(printer, ",");
}
