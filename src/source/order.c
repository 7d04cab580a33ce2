#include "source/order.h"

#include "base/map.h"
#include "base/str.h"
#include "source/tab_outline.h"

// How surely one tab must follow another.
typedef enum Need {
    NEED_NONE,
    NEED_LIKELY,  // a function that it calls while loading uses the name, or it copies a class that the other adds to
    NEED_CERTAIN, // its own top level uses the name
} Need;

typedef struct Site {
    size_t tab;
    size_t index; // a token for a definition, a function for a function
} Site;

typedef RT_ARRAY(Site) Sites;

typedef struct Unit {
    RtTabOutline parsed;
    bool *reached; // for each function
} Unit;

typedef struct Graph {
    Unit *units;
    size_t count;
    // Each maps a name to Sites.
    RtMap definitions; // "A" or "A.b", assigned at top level
    RtMap members;     // "A", when "A.b" is
    RtMap functions;   // by the last part of the name, but A:init is under "A", which is how it is called
    Need *needs;       // [user * count + definer]
} Graph;

static uint64_t key_of(const char *name) {
    return rt_hash(name, strlen(name), 0);
}

// Frees `name`.
static void add_site(RtMap *map, char *name, Site site) {
    Sites *sites = rt_map_get(map, key_of(name));
    if (!sites) {
        sites = rt_new(Sites);
        rt_map_set(map, key_of(name), sites);
    }
    *rt_array_push(sites) = site;
    free(name);
}

// Frees `name`.
static const Sites *sites_of(const RtMap *map, char *name) {
    static const Sites none = {0};
    const Sites *sites = rt_map_get(map, key_of(name));
    free(name);
    return sites ? sites : &none;
}

static void free_sites(void *sites) {
    rt_array_free((Sites *)sites);
    free(sites);
}

static Unit read_unit(const RtTabText *tab) {
    Unit unit = {rt_tab_outline(tab)};
    unit.reached = rt_alloc(unit.parsed.outline.functions.count, sizeof *unit.reached);
    return unit;
}

static void free_unit(Unit *unit) {
    rt_tab_outline_free(&unit->parsed);
    free(unit->reached);
}

static void index_unit(Graph *graph, size_t tab) {
    const RtOutline *outline = &graph->units[tab].parsed.outline;
    rt_array_each (reference, &outline->references) {
        size_t length = rt_reference_length(reference);
        if (reference->global && reference->assigned && reference->function == 0) {
            Site site = {tab, reference->first};
            add_site(&graph->definitions, rt_reference_text(outline, reference, length), site);
            if (length > 1) {
                add_site(&graph->members, rt_reference_text(outline, reference, length - 1), site);
            }
        }
    }
    for (size_t i = 1; i < outline->functions.count; i++) {
        if (outline->functions.items[i].name != RT_OUTLINE_NONE) {
            const RtReference *name = &outline->references.items[outline->functions.items[i].name];
            bool is_init = name->last > name->first && rt_token_is(&outline->tokens, name->last, "init");
            add_site(&graph->functions, rt_token_text(&outline->tokens, name->last - (is_init ? 2 : 0)),
                     (Site){tab, i});
        }
    }
}

static void need_sites(Graph *graph, size_t user, const Sites *sites, Need need) {
    rt_array_each (site, sites) {
        Need *present = &graph->needs[user * graph->count + site->tab];
        *present = site->tab != user && need > *present ? need : *present;
    }
}

// `before` is the token of the use, or RT_OUTLINE_NONE for one in a function.
static bool defines_itself(const Sites *definitions, size_t user, size_t before) {
    bool found = false;
    rt_array_each (site, definitions) {
        found |= site->tab == user && site->index < before;
    }
    return found;
}

static void note_use(Graph *graph, size_t user, const RtOutline *outline, const RtReference *reference) {
    bool direct = reference->function == 0;
    size_t length = rt_reference_length(reference);
    for (size_t names = 1; names + reference->assigned <= length; names++) {
        const Sites *definitions = sites_of(&graph->definitions, rt_reference_text(outline, reference, names));
        if (!defines_itself(definitions, user, direct ? reference->first : RT_OUTLINE_NONE)) {
            need_sites(graph, user, definitions, direct ? NEED_CERTAIN : NEED_LIKELY);
        }
    }
    if (!reference->assigned) {
        need_sites(graph, user, sites_of(&graph->members, rt_reference_text(outline, reference, length)), NEED_LIKELY);
    }
}

// Notes what the top level of `user` uses, and the functions that it may call.
static void trace(Graph *graph, size_t user) {
    for (size_t i = 0; i < graph->count; i++) {
        memset(graph->units[i].reached, 0, graph->units[i].parsed.outline.functions.count * sizeof(bool));
    }
    Sites pending = {0};
    *rt_array_push(&pending) = (Site){user, 0};
    while (pending.count > 0) {
        Site function = pending.items[--pending.count];
        const RtOutline *outline = &graph->units[function.tab].parsed.outline;
        rt_array_each (reference, &outline->references) {
            if (reference->function != function.index) {
                continue;
            }
            if (reference->global) {
                note_use(graph, user, outline, reference);
            }
            const Sites *callees = sites_of(&graph->functions, rt_token_text(&outline->tokens, reference->last));
            for (size_t i = 0; reference->called && i < callees->count; i++) {
                bool *reached = &graph->units[callees->items[i].tab].reached[callees->items[i].index];
                if (!*reached) {
                    *reached = true;
                    *rt_array_push(&pending) = callees->items[i];
                }
            }
        }
    }
    rt_array_free(&pending);
}

// The first tab that waits for nothing; in a cycle, the first whose wait is least sure.
static size_t next_tab(const Graph *graph, const bool *placed) {
    size_t best = 0;
    int least = NEED_CERTAIN + 1;
    for (size_t user = 0; user < graph->count && least > NEED_NONE; user++) {
        int wait = NEED_NONE;
        for (size_t other = 0; other < graph->count; other++) {
            int need = placed[other] ? NEED_NONE : graph->needs[user * graph->count + other];
            wait = need > wait ? need : wait;
        }
        if (!placed[user] && wait < least) {
            least = wait;
            best = user;
        }
    }
    return best;
}

void rt_order_tabs(RtTabTexts *tabs) {
    size_t count = tabs->count;
    if (count < 2) {
        return;
    }
    Graph graph = {.units = rt_alloc(count, sizeof(Unit)), .count = count};
    graph.needs = rt_alloc(count * count, sizeof(Need));
    for (size_t i = 0; i < count; i++) {
        graph.units[i] = read_unit(&tabs->items[i]);
        index_unit(&graph, i);
    }
    for (size_t i = 0; i < count; i++) {
        trace(&graph, i);
    }

    RtTabText *unordered = rt_copy(tabs->items, count * sizeof *tabs->items);
    bool *placed = rt_alloc(count, sizeof *placed);
    rt_array_each (slot, tabs) {
        size_t next = next_tab(&graph, placed);
        placed[next] = true;
        *slot = unordered[next];
        free_unit(&graph.units[next]);
    }
    rt_map_free(&graph.definitions, free_sites);
    rt_map_free(&graph.members, free_sites);
    rt_map_free(&graph.functions, free_sites);
    free(placed);
    free(unordered);
    free(graph.needs);
    free(graph.units);
}
