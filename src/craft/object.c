#include "craft/object.h"

#include <stdlib.h>

static void destroy(RtResource *resource) {
    RtCraftObject *object = (RtCraftObject *)resource;
    if (object->clear) {
        object->clear(object);
    }
    rt_budget_give(object->budget, object->size);
    free(object);
}

void *rt_craft_create(size_t size, void (*clear)(void *object), RtBudget *budget, RtError *error) {
    if (!rt_budget_take(budget, size, error)) {
        return NULL;
    }
    RtCraftObject *object = rt_alloc(1, size);
    *object = (RtCraftObject){{.references = 1, .destroy = destroy}, budget, size, clear};
    return object;
}
