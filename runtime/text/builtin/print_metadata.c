// print_metadata.c: prints the resources of a file. parse_metadata.c has the grammar.
#include "text/builtin/print.h"

// Starts the line of item `index` in a list that is `level` deep.
static void start_item(weft_printer *printer, size_t level, size_t index, weft_str name) {
  weft_put(printer, index ? ",\n" : "\n");
  weft_buffer_put_repeated(printer->out, ' ', 2 * level);
  weft_print_name(printer, name);
  weft_put(printer, ": ");
}

static void open_list(weft_printer *printer, size_t level, size_t index, weft_str name) {
  start_item(printer, level, index, name);
  weft_put_char(printer, '{');
}

static void close_list(weft_printer *printer, size_t level) {
  weft_put_char(printer, '\n');
  weft_buffer_put_repeated(printer->out, ' ', 2 * level);
  weft_put_char(printer, '}');
}

static void print_resource(weft_printer *printer, size_t index, const weft_resource *resource) {
  start_item(printer, 3, index, resource->key);
  switch (resource->kind) {
  case WEFT_RESOURCE_BOOL: weft_buffer_put(printer->out, resource->data); break;
  case WEFT_RESOURCE_STRING: weft_print_string(printer, resource->data); break;
  case WEFT_RESOURCE_BLOB:
    weft_put(printer, "\"0x");
    weft_buffer_put_hex(printer->out, &resource->alignment, sizeof resource->alignment);
    weft_buffer_put_hex(printer->out, resource->data.data, resource->data.size);
    weft_put_char(printer, '"');
    break;
  }
}

static void print_blobs(weft_printer *printer, weft_blob_list blobs) {
  open_list(printer, 1, 0, WEFT_STR("dialect_resources"));
  open_list(printer, 2, 0, WEFT_STR("builtin"));
  for (uint32_t i = 0; i < blobs.count; i++)
    print_resource(printer, i, blobs.items[i]);
  close_list(printer, 2);
  close_list(printer, 1);
}

static void print_external(weft_printer *printer, size_t index, const weft_resources *resources) {
  open_list(printer, 1, index, WEFT_STR("external_resources"));
  for (uint32_t i = 0; i < resources->external.count; i++) {
    const weft_resource_group *group = resources->external.items[i];
    open_list(printer, 2, i, group->owner);
    for (uint32_t j = 0; j < group->resources.count; j++)
      print_resource(printer, j, &group->resources.items[j]);
    close_list(printer, 2);
  }
  close_list(printer, 1);
}

void weft_print_metadata(weft_printer *printer, weft_blob_list blobs) {
  const weft_resources *resources = &printer->context->resources;
  if (!blobs.count && !resources->external.count)
    return;
  weft_put(printer, "\n{-#");
  if (blobs.count)
    print_blobs(printer, blobs);
  if (resources->external.count)
    print_external(printer, blobs.count ? 1 : 0, resources);
  weft_put(printer, "\n#-}\n");
}
