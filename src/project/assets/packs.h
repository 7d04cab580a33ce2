// What is known of Codea's built-in packs, from data/packs.tsv. Names may be given mangled and in any letter case.
#pragma once
#include "base/str.h"

#define RT_PACK_EXTENSIONS "assets spritepack"

typedef struct RtPackItem {
    char pack[128], item[128]; // unmangled as far as can be told
    char extension[8];         // if it is `listed`
    int width, height;         // points; a guess unless `sized`
    bool known_pack, listed, sized;
} RtPackItem;

RtPackItem rt_pack_item(const char *pack, const char *item);

// Appends the file names of a pack, or with NULL the packs. Only some packs are listed in full, and for those it
// returns true.
bool rt_pack_list(const char *pack, RtStrings *names);
