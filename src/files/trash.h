// Where files go that a program replaced or deleted. Each lies whole in `files/NAME`, and `origins/NAME` holds the
// path that it had.
#pragma once
#include "base/str.h"

#define RT_TRASH_DAYS 30

typedef struct RtTrashItem {
    char *name, *origin;
    double time; // when it came, in seconds since 1970
} RtTrashItem;

typedef RT_ARRAY(RtTrashItem) RtTrashItems;

// Moves a file or folder in, or with `copy` leaves it in place too.
bool rt_trash_put(const char *trash, const char *path, bool copy, RtError *error);
// Oldest first.
void rt_trash_list(const char *trash, RtTrashItems *items);
void rt_trash_items_free(RtTrashItems *items);
// Moves an item back. What is in its place goes to the trash.
bool rt_trash_restore(const char *trash, const RtTrashItem *item, RtError *error);
// Deletes what came more than RT_TRASH_DAYS ago.
void rt_trash_expire(const char *trash);
