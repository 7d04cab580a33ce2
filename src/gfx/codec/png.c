// PNG, through libpng. Its simplified interface misreads interlaced files of 16 bits, and gives no EXIF data.
#include "gfx/codec/formats.h"

#include <png.h>

#define SCREEN_GAMMA 220000 // in libpng's fixed point

typedef struct Reader {
    RtPictureFile *file;
    size_t position;
    bool has_pixels;
} Reader;

static void on_error(png_structp png, const char *message) {
    rt_fail(&((Reader *)png_get_error_ptr(png))->file->cause, "%s", message);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, const char *message) {
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep into, size_t count) {
    Reader *reader = png_get_io_ptr(png);
    if (count > reader->file->size - reader->position) {
        png_error(png, RT_PICTURE_CUT_SHORT);
    }
    memcpy(into, reader->file->bytes + reader->position, count);
    reader->position += count;
}

static void ask_for_rgba(png_structp png, png_infop info, RtPictureFile *file) {
    png_fixed_point gamma;
    if (!file->ignores_gamma && png_get_gAMA_fixed(png, info, &gamma)) {
        png_set_gamma_fixed(png, SCREEN_GAMMA, gamma);
    }
    file->is_opaque =
        !(png_get_color_type(png, info) & PNG_COLOR_MASK_ALPHA) && !png_get_valid(png, info, PNG_INFO_tRNS);
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, UINT8_MAX, PNG_FILLER_AFTER);
}

static void read_chunks(png_structp png, png_infop info, Reader *reader) {
    if (setjmp(png_jmpbuf(png))) {
        return;
    }
    RtPictureFile *file = reader->file;
    png_set_read_fn(png, reader, read_bytes);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_AS_DEFAULT, (png_const_bytep) "gAMA\0sRGB\0eXIf", 3);
    png_read_info(png, info);
    if (!rt_picture_begin(file, png_get_image_width(png, info), png_get_image_height(png, info))) {
        return;
    }
    ask_for_rgba(png, info, file);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++) {
        for (int y = file->image->height - 1; y >= 0; y--) {
            png_read_row(png, (png_bytep)rt_image_at(file->image, 0, y), NULL);
        }
    }
    reader->has_pixels = true; // so the file may do without its last chunks
    png_read_end(png, info);
}

bool rt_png_read(RtPictureFile *file) {
    Reader reader = {file};
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    png_infop info = png_create_info_struct(png);
    if (info) {
        read_chunks(png, info, &reader);
    }
    png_uint_32 exif_size;
    png_bytep exif;
    if (png_get_eXIf_1(png, info, &exif_size, &exif)) {
        file->orientation = rt_exif_orientation(exif, exif_size);
    }
    png_destroy_read_struct(&png, &info, NULL);
    return reader.has_pixels;
}
