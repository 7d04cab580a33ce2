#include "files/sandbox/ledger.h"

#include "platform/file.h"

#include <inttypes.h>

#define LINE_FORMAT "%016" PRIx64 " %016" PRIx64 "\n"
#define LINE_SIZE 34
#define SPARE_LINES 1000

uint64_t rt_ledger_mark(const char *real) {
    RtFileInfo info = rt_link_info(real);
    uint64_t file[] = {info.size, (uint64_t)info.modified}, folder[] = {info.inode, (uint64_t)info.created};
    uint64_t facts = rt_hash(info.kind == RT_FILE_FOLDER ? folder : file, sizeof file, 0);
    const char *name = rt_path_name(real);
    return info.kind == RT_FILE_MISSING ? 0 : rt_hash(name, strlen(name), facts) | 1;
}

// Reads the lines that are new, which another run of the program may have added.
static void catch_up(RtLedger *ledger) {
    FILE *file = fopen(ledger->path, "rb");
    if (!file) {
        return;
    }
    if (rt_file_info(ledger->path).size < (uint64_t)ledger->bytes_read) {
        ledger->bytes_read = 0;
    }
    fseek(file, ledger->bytes_read, SEEK_SET);
    for (char line[LINE_SIZE + 1], *rest; fgets(line, sizeof line, file);) {
        rt_map_remove(&ledger->marks, strtoull(line, &rest, 16));
        uint64_t mark = strtoull(rest, NULL, 16);
        if (mark) {
            rt_map_set(&ledger->marks, mark, ledger);
        }
    }
    ledger->bytes_read = ftell(file);
    fclose(file);
}

static void compact(RtLedger *ledger) {
    RtBuffer text = {0};
    for (size_t i = 0; i < ledger->marks.capacity; i++) {
        if (ledger->marks.slots[i].value) {
            rt_buffer_printf(&text, LINE_FORMAT, (uint64_t)0, ledger->marks.slots[i].key);
        }
    }
    if (rt_file_write(ledger->path, text.items, text.count, NULL)) {
        ledger->bytes_read = (long)text.count;
    }
    rt_array_free(&text);
}

bool rt_ledger_has(RtLedger *ledger, uint64_t mark) {
    if (!rt_map_get(&ledger->marks, mark)) {
        catch_up(ledger);
    }
    return rt_map_get(&ledger->marks, mark) != NULL;
}

void rt_ledger_replace(RtLedger *ledger, uint64_t old_mark, uint64_t new_mark) {
    FILE *file = old_mark != new_mark ? fopen(ledger->path, "ab") : NULL;
    if (!file) {
        return;
    }
    fprintf(file, LINE_FORMAT, old_mark, new_mark);
    fclose(file);
    catch_up(ledger);
    if ((size_t)ledger->bytes_read / LINE_SIZE > 2 * ledger->marks.count + SPARE_LINES) {
        compact(ledger);
    }
}

void rt_ledger_free(RtLedger *ledger) {
    rt_map_free(&ledger->marks, NULL);
    free(ledger->path);
}
