// Finds a name in a folder by any of its spellings, in a time that does not grow with the folder.
#pragma once
#include "base/map.h"
#include "base/str.h"

// Remembers the folders that it was asked about, and reads one again when it has changed. Zeroed, it is empty.
typedef struct RtFolderIndex {
    RtMap folders;
} RtFolderIndex;

// Appends the names that `word` may stand for: in any letter case or Unicode form, mangled or not, with or without
// the extension and a mark such as @2x. Some may have been removed since.
void rt_folder_index_find(RtFolderIndex *index, const char *folder, const char *word, RtStrings *names);

// Calling these before and after a change to `path` saves reading its folder again.
void rt_folder_index_before_change(RtFolderIndex *index, const char *path);
void rt_folder_index_after_change(RtFolderIndex *index, const char *path);

void rt_folder_index_clear(RtFolderIndex *index);
