// QR codes for a terminal. libqrencode is loaded when one is made.
#pragma once
#include "base/str.h"

// Appends lines of block characters that draw `text`, black on white whatever the terminal's colours.
bool rt_qr_code_draw(const char *text, RtBuffer *lines, RtError *error);
