// Builds the ops of test.def with their generated builders, and reads them with their generated accessors.
#include "check.h"
#include "support/heap.h"
#include "test.def.h"
#include "weft/internal/tables.h"
#include "weft/verify.h"

#define VALUES(...) ((weft_value_list){(weft_value *[]){__VA_ARGS__}, WEFT_COUNT(((weft_value *[]){__VA_ARGS__}))})

typedef struct scene {
  weft_context *context;
  weft_builder builder; // appends to a module
  const weft_type *index, *i32, *f32;
  weft_value *size, *count, *ratio; // one of each of those types
} scene;

static const weft_attr *int32(const scene *self, int64_t value) {
  return weft_attr_integer(self->context, self->i32, value);
}

static void test_declared_types(const scene *self) {
  const weft_type *fixed = weft_kit_fixed_type_get(self->context, NULL, int32(self, 8), int32(self, 4), NULL);
  CHECK(weft_kit_fixed_type_storage(fixed) == self->i32 && !weft_kit_fixed_type_is_signed(fixed));
  CHECK(weft_kit_fixed_type_whole(fixed) == 8 && weft_kit_fixed_type_fraction(fixed) == 4);
  CHECK(fixed == weft_kit_fixed_type_get(self->context, self->i32, int32(self, 8), int32(self, 4), NULL));
  CHECK(!weft_kit_fixed_type_get(self->context, NULL, NULL, NULL, NULL));

  CHECK(weft_kit_sized_bits(self->context, fixed) == 12);
  weft_type_list parts = weft_kit_sized_parts(self->context, fixed);
  CHECK(parts.count == 1 && parts.items[0] == self->i32);
  CHECK(weft_kit_sized_parts(self->context, weft_kit_token_type_get(self->context)).count == 0);
  CHECK(!weft_attr_implements(self->i32, &weft_kit_sized_info) && weft_kit_sized_bits(self->context, self->i32) == -1);
}

static void test_declared_attributes(const scene *self) {
  const weft_attr *parcel = weft_kit_parcel_attr_get(self->context, NULL, NULL);
  CHECK(weft_kit_parcel_attr_side(parcel) == WEFT_KIT_SIDE_LEFT);
  CHECK(weft_kit_parcel_attr_content(parcel) == weft_kit_feather_attr_get(self->context));
  CHECK(weft_kit_weighed_weight(self->context, weft_kit_parcel_attr_content(parcel)) == 1);
  CHECK(weft_kit_weighed_weight(self->context, weft_kit_stone_attr_get(self->context, int32(self, 9))) == 9);
}

static void test_defaults_and_enums(const scene *self) {
  const weft_type *i8 = weft_type_integer(self->context, 8, WEFT_SIGNLESS);
  const weft_attr *bright = weft_attr_integer(self->context, i8, WEFT_KIT_COLOR_BRIGHT);
  weft_op *op = weft_test_defaults_build(&self->builder, NULL, NULL, NULL, NULL, bright, NULL, NULL);
  CHECK(weft_test_defaults_count(op) == -3 && weft_test_defaults_checked(op));
  CHECK_TEXT(weft_attr_bytes(weft_test_defaults_label(op)), "none");
  CHECK(weft_test_defaults_element(op) == self->f32);
  CHECK(weft_test_defaults_color(op) == WEFT_KIT_COLOR_BRIGHT && weft_test_defaults_side(op) == WEFT_KIT_SIDE_RIGHT);
  CHECK(weft_kit_stone_attr_weight(weft_test_defaults_load(op)) == 2);
  CHECK(WEFT_KIT_COLOR_BLUE == 6 && WEFT_KIT_ACCESS_RUN == 4);
}

static void test_optional_and_variadic_fields(const scene *self) {
  weft_op *bare = weft_test_maybe_build(&self->builder, NULL, NULL);
  CHECK(!weft_test_maybe_input(bare) && !weft_test_maybe_output(bare));
  weft_op *full = weft_test_maybe_build(&self->builder, self->ratio, self->i32);
  CHECK(weft_test_maybe_input(full) == self->ratio && weft_test_maybe_output(full)->type == self->i32);

  weft_op *op = weft_test_groups_build(&self->builder, self->size, VALUES(self->count, self->count), NULL,
                                       VALUES(self->ratio, self->size), self->i32);
  CHECK(weft_test_groups_first(op) == self->size && !weft_test_groups_middle(op));
  CHECK(weft_test_groups_left(op).count == 2 && weft_test_groups_right(op).items[0].value == self->ratio);
  weft_results copies = weft_test_groups_copies(op);
  CHECK(copies.count == 2 && copies.items[0].type == self->f32 && copies.items[1].type == self->index);
  CHECK(weft_test_groups_extra(op) == &op->results[2]);

  CHECK(!weft_test_compare_build(&self->builder, self->size, NULL));
}

static void test_regions_and_interfaces(const scene *self) {
  weft_context *context = self->context;
  weft_op *loop = weft_test_loop_build(&self->builder, self->size, VALUES(self->ratio));
  CHECK(!weft_test_loop_counter(loop));
  weft_block *body = weft_block_create(context, weft_test_loop_body(loop));
  weft_value *counter = weft_block_add_argument(context, body, self->index, WEFT_LOC_UNKNOWN);
  weft_value *carried = weft_block_add_argument(context, body, self->f32, WEFT_LOC_UNKNOWN);
  weft_builder inside = {.context = context, .block = body};
  inside.next = weft_test_yield_build(&inside, VALUES(carried));
  CHECK(weft_test_loop_counter(loop) == counter && weft_test_loop_carried(loop).items[0] == carried);

  CHECK(weft_kit_task_priority(context, loop) == 1 && !weft_kit_task_urgent(context, loop));
  CHECK(!weft_kit_task_tag(context, loop) && weft_kit_task_input(context, loop) == self->size);
  CHECK(weft_kit_task_rest(context, loop).items[0].value == self->ratio);
  CHECK(weft_kit_task_kind(context, loop) == self->index && weft_kit_task_yields(context, loop).items[0] == self->f32);
  CHECK(weft_kit_nested_body(context, loop) == weft_test_loop_body(loop));
  CHECK(weft_kit_nested_entry(context, loop) == body && weft_kit_nested_last(context, loop) == inside.next);

  CHECK(weft_op_effects(loop) == 0);
  CHECK(weft_op_effects(weft_test_idle_build(&inside)) == 0);
  weft_op *move = weft_test_move_build(&inside, counter, carried, self->i32);
  CHECK(move->next == inside.next && weft_op_effects(loop) == weft_op_effects(move) && weft_op_effects(move) == 0xf);
  weft_effect write = weft_test_move_info.effects.items[1];
  CHECK(write.kind == WEFT_EFFECT_WRITE && write.has_field && write.field.index == 1);
}

// These ops are left incomplete, so they stay out of the module.
static void test_variadic_regions_and_successors(const scene *self) {
  const weft_builder nowhere = {.context = self->context};
  weft_op *cases = weft_test_cases_build(&nowhere, NULL, 2);
  weft_region *otherwise = weft_test_cases_otherwise(cases);
  CHECK(weft_test_cases_branches(cases).count == 2 && otherwise == &weft_op_regions(cases).items[2]);

  weft_block *blocks[] = {weft_block_create(self->context, otherwise), weft_block_create(self->context, otherwise)};
  weft_op *jump = weft_test_jump_build(&nowhere, blocks[1], VALUES(self->count), (weft_block_list){blocks, 2});
  CHECK(weft_test_jump_dest(jump) == blocks[1] && weft_test_jump_passed(jump).items[0].value == self->count);
  CHECK(weft_test_jump_others(jump).count == 2 && weft_test_jump_others(jump).items[0].block == blocks[0]);
  weft_op_erase(self->context, jump);
  weft_op_erase(self->context, cases);
}

int main(void) {
  weft_context *context = weft_context_create(NULL);
  if (!CHECK(context && weft_context_add_dialect(context, &weft_test_dialect)))
    return check_status();
  weft_op *module = weft_builtin_module_build(&(weft_builder){.context = context}, NULL, NULL);
  scene self = {.context = context,
                .builder = {.context = context, .block = weft_block_create(context, weft_builtin_module_body(module))},
                .index = weft_type_index(context),
                .i32 = weft_type_integer(context, 32, WEFT_SIGNLESS),
                .f32 = weft_type_float(context, WEFT_F32)};
  const weft_type *types[] = {self.index, self.i32, self.f32};
  weft_value *values =
      weft_test_source_outputs(weft_test_source_build(&self.builder, (weft_type_list){types, 3})).items;
  self.size = &values[0];
  self.count = &values[1];
  self.ratio = &values[2];

  test_declared_types(&self);
  test_declared_attributes(&self);
  test_defaults_and_enums(&self);
  test_optional_and_variadic_fields(&self);
  test_regions_and_interfaces(&self);
  test_variadic_regions_and_successors(&self);
  CHECK(weft_verify(context, module));
  weft_context_destroy(context);
  return check_status();
}
