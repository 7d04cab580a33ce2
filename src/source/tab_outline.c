#include "source/tab_outline.h"

#include "source/repair.h"

RtTabOutline rt_tab_outline(const RtTabText *tab) {
    size_t size;
    RtTabOutline parsed = {.repaired = rt_repair_source(tab->text, tab->size, &size)};
    parsed.outline =
        rt_outline(parsed.repaired ? parsed.repaired : tab->text, size <= RT_LARGEST_OUTLINED_SOURCE ? size : 0);
    return parsed;
}

void rt_tab_outline_free(RtTabOutline *parsed) {
    rt_outline_free(&parsed->outline);
    free(parsed->repaired);
}
