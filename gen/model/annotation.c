// annotation.c: checks the attributes that a dialect lets any op carry, such as `dlti.dl_spec`.
#include "model/check.h"

void weft_check_annotations(weft_model *model, weft_unit *unit) {
  WEFT_VECTOR(weft_field) annotations = {0};
  weft_map seen = {0};
  for (uint32_t i = 0; i < unit->decls.count; i++) {
    const weft_decl *decl = unit->decls.items[i];
    if (decl->kind != WEFT_DECL_ANNOTATION)
      continue;
    const weft_term *name = decl->names;
    if (weft_map_get_text(&seen, name->text))
      weft_model_error(model, name->loc, "there is already an annotation '%s'", name->text.data);
    weft_map_set_text(&seen, &model->arena, name->text, decl);
    model->budget = 0;
    weft_checked_constraint checked = weft_check_inner_constraint(model, decl->types, (weft_env){.unit = unit});
    if (checked.target)
      weft_model_error(model, decl->types->loc, "only an op's attribute can name what its symbol must be");
    weft_field field = {name->text.data, WEFT_OPTIONAL,
                        .constraint = weft_constraint_on_attrs(model, checked).constraint};
    WEFT_MODEL_PUSH(model, annotations, field);
  }
  WEFT_SET_TABLE(unit->dialect.annotations, annotations);
}
