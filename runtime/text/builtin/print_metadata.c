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
  open_list(printer, 2, 0, WEFT_STR("builtin"));
  for (uint32_t i = 0; i < blobs.count; i++)
    print_resource(printer, i, blobs.items[i]);
  close_list(printer, 2);
}

// `first` is how many groups the section has already.
static void print_groups(weft_printer *printer, size_t first, const weft_resource_groups *groups) {
  for (uint32_t i = 0; i < groups->list.count; i++) {
    const weft_resource_group *group = groups->list.items[i];
    open_list(printer, 2, first + i, group->owner);
    for (uint32_t j = 0; j < group->resources.count; j++)
      print_resource(printer, j, &group->resources.items[j]);
    close_list(printer, 2);
  }
}

void weft_print_metadata(weft_printer *printer, weft_blob_list blobs) {
  const weft_resources *resources = &printer->context->resources;
  bool has_dialects = blobs.count || resources->unregistered.list.count;
  if (!has_dialects && !resources->external.list.count)
    return;
  weft_put(printer, "\n{-#");
  if (has_dialects) {
    open_list(printer, 1, 0, WEFT_STR("dialect_resources"));
    if (blobs.count)
      print_blobs(printer, blobs);
    print_groups(printer, blobs.count ? 1 : 0, &resources->unregistered);
    close_list(printer, 1);
  }
  if (resources->external.list.count) {
    open_list(printer, 1, has_dialects ? 1 : 0, WEFT_STR("external_resources"));
    print_groups(printer, 0, &resources->external);
    close_list(printer, 1);
  }
  weft_put(printer, "\n#-}\n");
}
