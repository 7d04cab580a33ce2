// ALSA and mpg123 write their complaints straight to standard error, and neither can be told not to from here.
#pragma once

// Sends standard error nowhere, until the result is passed to rt_stderr_restore.
int rt_stderr_silence(void);
void rt_stderr_restore(int saved_stderr);
