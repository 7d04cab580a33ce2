// Whether programs can have raw sockets here.
#pragma once

// Why they cannot, and the way out; or NULL.
const char *rt_sockets_refusal(void);
