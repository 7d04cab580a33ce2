// The checks that need a project's files as well as its text. Each adds what it finds.
#pragma once
#include "project/check/code.h"

void rt_check_modules(const RtCode *code, RtFindings *findings);
void rt_check_assets(const RtCode *code, RtFindings *findings);
