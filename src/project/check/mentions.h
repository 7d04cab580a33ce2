// The places where a program's code names an asset.
#pragma once
#include "project/assets/find.h"
#include "project/check/code.h"

typedef enum RtMentionUse {
    RT_MENTION_KEPT,   // in a variable or a table, for some later use
    RT_MENTION_LOADED, // given straight to sprite, sound or the like
    RT_MENTION_PROBED, // the program expects that it may be missing
    RT_MENTION_RUN,    // by require or dofile
    RT_MENTION_SAVED,
} RtMentionUse;

typedef struct RtMention {
    const RtUnit *unit;
    int line;
    size_t last; // its last token
    RtReachability reach;
    RtMentionUse use;
    RtAssetKind kind; // if `kind_known`
    bool kind_known;
    bool saved;       // the program writes it, here or through a variable
    char *name;       // for rt_asset_find
    bool partial;     // the rest of the name is worked out while running
    char *nil_field;  // if the key is nil: `name` is the library that lacks this field
    bool indexes_nil; // and more fields follow
} RtMention;

typedef RT_ARRAY(RtMention) RtMentions;

// The key that starts with the `asset` at token `first`.
RtMention rt_read_key(const RtProject *project, const RtUnit *unit, size_t first);
void rt_mention_free(RtMention *mention);

void rt_find_mentions(const RtCode *code, RtMentions *mentions);
void rt_mentions_free(RtMentions *mentions);

// Looks for the file. Where the use does not tell its kind, tries each.
void rt_mention_find(const RtProject *project, const RtMention *mention, RtAssetFile *file);
