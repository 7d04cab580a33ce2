// Recognises the errors of programs that need a part of Codea that Reticle lacks.
#pragma once

// One sentence that names the missing part, if `message` is how Lua fails on reaching for objc or Codea 4.
// Otherwise NULL. The sentence is static.
const char *rt_explain_unsupported(const char *message);
