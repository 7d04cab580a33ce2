// The names of files: their parts, and the spellings that count as the same. A `char *` is the caller's to free.
#pragma once
#include "base/str.h"

// What follows the last dot of the last part of `path`, or "". A leading dot starts no extension.
const char *rt_name_extension(const char *path);
// True if that is one of `extensions`, which are separated by single spaces, in any letter case.
bool rt_name_has_extension(const char *path, const char *extensions);
// `path` without its extension.
char *rt_name_stem(const char *path);
// 2 for Name@2x.png, 3 for Name@3x.png, otherwise 1.
int rt_name_scale(const char *path);
// `path` without its extension and any @2x or @3x.
char *rt_name_base(const char *path);

// Appends the ways to write a file's name: with and without its extension, and its @2x or @3x.
void rt_name_spellings(const char *name, RtStrings *spellings);

// Orders as strcmp does, but ignores the case of ASCII letters.
int rt_name_compare(const char *a, const char *b);
// The form that all matching names share.
char *rt_name_fold(const char *name);
// True if the names differ at most in letter case and Unicode form.
bool rt_names_match(const char *a, const char *b);
// The item of `names` that is `name`, else the first that matches it, else NULL.
const char *rt_names_find(const RtStrings *names, const char *name);

// As it is written after `asset.`: each character that a Lua name cannot hold becomes an underscore.
char *rt_name_mangle(const char *name);
// True if `field` is the mangled `name`, with or without an underscore before a leading digit.
bool rt_name_is_mangled(const char *name, const char *field, bool any_case);

// True for hidden files and what archivers and file managers leave behind.
bool rt_name_is_litter(const char *name);
// True for a .lua file that is not litter.
bool rt_name_could_be_tab(const char *name);
// True if `name` can only mean an entry of the folder that it is joined to.
bool rt_name_is_plain(const char *name);
