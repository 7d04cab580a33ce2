#pragma once
#include "vm/heap.h"
#define rt_heap_create(user, budget, L) rt_heap_open(budget, L)
