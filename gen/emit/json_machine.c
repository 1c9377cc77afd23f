// json_machine.c: the outline of a machine: its register classes, processors, encodings and instructions.
#include "emit/json.h"

#include "model/isa.h"

static void put_class(weft_json *json, const weft_machine *machine, uint32_t index) {
  weft_json_number(json, "bits", machine->isa.classes.items[index].bits);
  weft_json_number(json, "count", machine->isa.classes.items[index].count);
}

static void put_processor(weft_json *json, const weft_machine *machine, uint32_t index) {
  weft_json_open(json, "features", '[');
  for (uint32_t i = 0; i < machine->isa.features.count; i++)
    if (machine->isa.processors.items[index].features >> i & 1)
      weft_json_text(json, NULL, machine->isa.features.items[i]);
  weft_json_close(json, ']');
}

static void put_encoding(weft_json *json, const weft_machine *machine, uint32_t index) {
  const weft_encoding *encoding = &machine->encodings[index];
  weft_json_number(json, "bits", encoding->width);
  weft_json_open(json, "fields", '[');
  for (uint32_t i = 0; i < encoding->parts.count; i++) {
    const weft_encoding_part *part = &encoding->parts.items[i];
    weft_json_open(json, NULL, '{');
    weft_json_term(json, "name", part->decl->names, (weft_env){0});
    weft_json_number(json, "low", part->field.position);
    weft_json_number(json, "bits", part->field.width);
    if (part->decl->value)
      weft_json_number(json, "value", part->decl->value->number);
    else
      weft_json_null(json, "value");
    weft_json_close(json, '}');
  }
  weft_json_close(json, ']');
}

void weft_json_machine(weft_json *json, const char *key, const weft_machine *machine) {
  static const struct {
    const char *key;
    weft_decl_kind kind;
    void (*put_rest)(weft_json *json, const weft_machine *machine, uint32_t index);
  } lists[] = {{"registers", WEFT_DECL_REGISTER, put_class},
               {"processors", WEFT_DECL_PROCESSOR, put_processor},
               {"encodings", WEFT_DECL_ENCODING, put_encoding},
               {"instructions", WEFT_DECL_INST, NULL}};
  weft_json_open(json, key, '{');
  for (size_t k = 0; k < WEFT_COUNT(lists); k++) {
    const weft_isa_names *names = weft_machine_names(machine, lists[k].kind);
    weft_json_open(json, lists[k].key, '[');
    for (uint32_t i = 0; i < names->in_order.count; i++) {
      weft_json_open_named(json, names->in_order.items[i]->term->text, names->in_order.items[i]->decl->doc);
      if (lists[k].put_rest)
        lists[k].put_rest(json, machine, i);
      weft_json_close(json, '}');
    }
    weft_json_close(json, ']');
  }
  weft_json_close(json, '}');
}
