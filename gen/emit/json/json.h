// json.h: what the files that write the model as JSON need of each other.
#ifndef WEFT_GEN_EMIT_JSON_JSON_H
#define WEFT_GEN_EMIT_JSON_JSON_H

#include "emit/emit.h"
#include "emit/json/writer.h"

// ---- entity.c

// A term's source text, or null.
void weft_json_term(weft_json *json, const char *key, const weft_term *term, weft_env env);
// An array of those.
void weft_json_terms(weft_json *json, const char *key, const weft_term *list, weft_env env);
// Opens an object, and gives it a "name" and a "doc".
void weft_json_open_named(weft_json *json, weft_str name, weft_str doc);
// The object of anything but a class.
void weft_json_entity(weft_json *json, const weft_model *model, const weft_entity *entity);

// ---- machine.c

void weft_json_machine(weft_json *json, const char *key, const weft_machine *machine);

#endif
