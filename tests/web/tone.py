"""Writes sine waves with libsndfile. Usage: tone.py FOLDER NAME:RATE:CHANNELS:FRAMES:HERTZ..."""
import array
import ctypes
import math
import sys

FORMATS = {  # SF_FORMAT_*, a container with an encoding
    "wav": 0x010002, "adpcm.wav": 0x010012, "float.wav": 0x010006, "aiff": 0x020003, "caf": 0x180002,
    "alac.caf": 0x180070, "flac": 0x170002, "ogg": 0x200060, "opus.ogg": 0x200064, "mp3": 0x230082,
}


class Info(ctypes.Structure):
    _fields_ = [("frames", ctypes.c_int64), ("rate", ctypes.c_int), ("channels", ctypes.c_int),
                ("format", ctypes.c_int), ("sections", ctypes.c_int), ("seekable", ctypes.c_int)]


sndfile = ctypes.CDLL("libsndfile.so.1")
sndfile.sf_open.restype = ctypes.c_void_p
for tone in sys.argv[2:]:
    name, *numbers = tone.split(":")
    rate, channels, frames, hertz = map(int, numbers)
    info = Info(0, rate, channels, FORMATS[name.split(".", 1)[1]])
    file = ctypes.c_void_p(sndfile.sf_open(f"{sys.argv[1]}/{name}".encode(), 0x20, ctypes.byref(info)))
    assert file, name
    levels = array.array("f", (math.sin(i // channels * hertz * math.tau / rate) / 2 for i in range(frames * channels)))
    sndfile.sf_writef_float(file, ctypes.c_void_p(levels.buffer_info()[0]), ctypes.c_int64(frames))
    sndfile.sf_close(file)
