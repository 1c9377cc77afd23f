#include "ir/resources.h"

#include "ir/context.h"

// Points `text` at a copy that lives as long as the context.
static bool keep(weft_context *context, weft_str *text) {
  text->data = weft_arena_copy(&context->arena, *text);
  return text->data != NULL;
}

bool weft_resources_add_blob(weft_context *context, weft_resource blob) {
  weft_resource *kept = WEFT_NEW(&context->arena, weft_resource, 1);
  if (!kept || !keep(context, &blob.key) || !keep(context, &blob.data))
    return false;
  *kept = blob;
  return weft_map_set_text(&context->resources.blobs, &context->arena, blob.key, kept);
}

static weft_resource_group *find_or_add_group(weft_context *context, weft_resource_groups *groups, weft_str owner) {
  weft_resource_group *group = weft_map_get_text(&groups->by_owner, owner);
  if (group)
    return group;
  group = WEFT_NEW(&context->arena, weft_resource_group, 1);
  if (!group || !keep(context, &owner))
    return NULL;
  group->owner = owner;
  bool added = WEFT_PUSH(&context->arena, groups->list, group) &&
               weft_map_set_text(&groups->by_owner, &context->arena, owner, group);
  return added ? group : NULL;
}

bool weft_resources_add(weft_context *context, weft_resource_groups *groups, weft_str owner, weft_resource resource) {
  weft_resource_group *group = find_or_add_group(context, groups, owner);
  return group && keep(context, &resource.key) && keep(context, &resource.data) &&
         WEFT_PUSH(&context->arena, group->resources, resource);
}

const weft_resource *weft_resources_find_blob(const weft_context *context, const weft_attr *attr) {
  return weft_map_get_text(&context->resources.blobs, weft_attr_bytes(attr));
}
