// What stb_image leaves undone for a BMP: run-length encoding.
#include "gfx/codec/formats.h"

// Where the header's fields lie.
enum {
    PIXELS_OFFSET = 10,
    INFO_SIZE = 14,
    WIDTH = 18,
    HEIGHT = 22,
    COMPRESSION = 30,
    SMALLEST_HEADER = 54,
};

enum {
    RLE_8 = 1,
    RLE_4 = 2,
};

// What a run of length 0 means, by its second byte. A larger one counts the pixels that follow as they are.
enum {
    END_OF_ROW,
    END_OF_PICTURE,
    MOVE,
};

static uint32_t field(const RtPictureFile *file, size_t offset) {
    return rt_read_integer(file->bytes + offset, 4, false);
}

static bool has_runs(const RtPictureFile *file) {
    return file->size >= SMALLEST_HEADER && field(file, INFO_SIZE) >= SMALLEST_HEADER - INFO_SIZE &&
           (field(file, COMPRESSION) == RLE_8 || field(file, COMPRESSION) == RLE_4);
}

typedef struct Cursor {
    const RtPictureFile *file;
    uint64_t x, y; // from the bottom left
} Cursor;

// Paints `count` pixels from the colour numbers at `numbers`, or from its first byte again and again.
static void paint(Cursor *cursor, const uint8_t *numbers, size_t count, bool repeats) {
    const RtPictureFile *file = cursor->file;
    bool is_packed = field(file, COMPRESSION) == RLE_4;
    uint64_t palette = (uint64_t)INFO_SIZE + field(file, INFO_SIZE);
    for (size_t i = 0; i < count; i++, cursor->x++) {
        uint8_t byte = numbers[repeats ? 0 : i >> is_packed];
        uint64_t entry = palette + 4 * (uint64_t)(is_packed ? (i % 2 ? byte & 15 : byte >> 4) : byte);
        RtImage *image = file->image;
        if (cursor->x < (uint64_t)image->width && cursor->y < (uint64_t)image->height && entry + 3 <= file->size) {
            const uint8_t *bgr = file->bytes + entry;
            *rt_image_at(image, (int)cursor->x, (int)cursor->y) = (RtPixel){bgr[2], bgr[1], bgr[0], 255};
        }
    }
}

// Returns false if the file ends before the picture does.
static bool unpack_runs(Cursor *cursor) {
    const RtPictureFile *file = cursor->file;
    bool is_packed = field(file, COMPRESSION) == RLE_4;
    for (uint64_t at = field(file, PIXELS_OFFSET); at + 2 <= file->size;) {
        const uint8_t *run = file->bytes + at;
        size_t literal_size = is_packed ? (run[1] + 1U) / 2 : run[1];
        at += 2 + (run[0] > 0 || run[1] < MOVE ? 0 : run[1] == MOVE ? 2 : literal_size + literal_size % 2);
        if (at > file->size) {
            return false;
        }
        if (run[0] > 0) {
            paint(cursor, run + 1, run[0], true);
        } else if (run[1] == END_OF_PICTURE) {
            return true;
        } else if (run[1] > MOVE) {
            paint(cursor, run + 2, run[1], false);
        } else {
            cursor->x = run[1] == MOVE ? cursor->x + run[2] : 0;
            cursor->y += run[1] == MOVE ? run[3] : 1;
        }
    }
    return cursor->y >= (uint64_t)file->image->height;
}

bool rt_bmp_read(RtPictureFile *file) {
    if (!has_runs(file)) {
        return rt_stb_read(file);
    }
    return rt_picture_begin(file, (int32_t)field(file, WIDTH), (int32_t)field(file, HEIGHT)) &&
           (unpack_runs(&(Cursor){file}) || rt_fail(&file->cause, RT_PICTURE_CUT_SHORT));
}
