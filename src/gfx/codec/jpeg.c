// JPEG, through libjpeg-turbo.
#include "gfx/codec/formats.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

#define MOST_SCANS 500 // a small file can hold enough of them to take minutes
#define EXIF_MARKER (JPEG_APP0 + 1)

typedef struct Decoder {
    struct jpeg_decompress_struct jpeg; // first, so that a callback's argument is the decoder
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    RtPictureFile *file;
    bool lacks_end_marker;
} Decoder;

static _Noreturn void give_up(Decoder *decoder, const char *cause) {
    rt_fail(&decoder->file->cause, "%s", decoder->lacks_end_marker ? RT_PICTURE_CUT_SHORT : cause);
    longjmp(decoder->escape, 1);
}

static void on_error(j_common_ptr jpeg) {
    char message[JMSG_LENGTH_MAX];
    jpeg->err->format_message(jpeg, message);
    give_up((Decoder *)jpeg, message);
}

// Where a file ends early, libjpeg warns and supplies the end marker. It warns again if pixels were still to come,
// but for arithmetic coding.
static void on_message(j_common_ptr jpeg, int level) {
    Decoder *decoder = (Decoder *)jpeg;
    bool has_ended = level < 0 && jpeg->err->msg_code == JWRN_JPEG_EOF;
    if ((level < 0 && decoder->lacks_end_marker) || (has_ended && decoder->jpeg.arith_code)) {
        give_up(decoder, RT_PICTURE_CUT_SHORT);
    }
    decoder->lacks_end_marker |= has_ended;
}

static void on_progress(j_common_ptr jpeg) {
    Decoder *decoder = (Decoder *)jpeg;
    if (decoder->jpeg.input_scan_number > MOST_SCANS) {
        give_up(decoder, "it has too many scans");
    }
}

static bool has_every_scan(const struct jpeg_decompress_struct *jpeg) {
    for (int i = 0; jpeg->coef_bits && i < jpeg->num_components * DCTSIZE2; i++) {
        if (jpeg->coef_bits[i / DCTSIZE2][i % DCTSIZE2] != 0) {
            return false;
        }
    }
    return true;
}

// Files hold inks inverted, so that a channel is already the light that its ink lets through.
static void convert_inks(RtPixel *row, int width) {
    for (RtPixel *pixel = row; pixel < row + width; pixel++) {
        *pixel = (RtPixel){(uint8_t)(pixel->r * pixel->a / 255), (uint8_t)(pixel->g * pixel->a / 255),
                           (uint8_t)(pixel->b * pixel->a / 255), 255};
    }
}

static int orientation_of(jpeg_saved_marker_ptr marker) {
    while (marker && !(marker->data_length > 4 && memcmp(marker->data, "Exif", 4) == 0)) {
        marker = marker->next;
    }
    return marker ? rt_exif_orientation(marker->data, marker->data_length) : 0;
}

static bool decode(Decoder *decoder) {
    struct jpeg_decompress_struct *jpeg = &decoder->jpeg;
    RtPictureFile *file = decoder->file;
    if (setjmp(decoder->escape)) {
        return false;
    }
    jpeg_create_decompress(jpeg);
    jpeg->progress = &decoder->progress;
    jpeg_mem_src(jpeg, file->bytes, file->size);
    jpeg_save_markers(jpeg, EXIF_MARKER, UINT16_MAX);
    jpeg_read_header(jpeg, TRUE);
    if (!rt_picture_begin(file, jpeg->image_width, jpeg->image_height)) {
        return false;
    }
    file->is_opaque = true;
    file->orientation = orientation_of(jpeg->marker_list);
    bool has_inks = jpeg->out_color_space == JCS_CMYK;
    jpeg->out_color_space = has_inks ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg_start_decompress(jpeg);
    for (int y = file->image->height - 1; y >= 0; y--) {
        RtPixel *row = rt_image_at(file->image, 0, y);
        jpeg_read_scanlines(jpeg, &(JSAMPROW){(JSAMPROW)row}, 1);
        if (has_inks) {
            convert_inks(row, file->image->width);
        }
    }
    return !decoder->lacks_end_marker || has_every_scan(jpeg) || rt_fail(&file->cause, RT_PICTURE_CUT_SHORT);
}

bool rt_jpeg_read(RtPictureFile *file) {
    Decoder decoder = {.file = file, .progress.progress_monitor = on_progress};
    decoder.jpeg.err = jpeg_std_error(&decoder.errors);
    decoder.errors.error_exit = on_error;
    decoder.errors.emit_message = on_message;
    bool decoded = decode(&decoder);
    jpeg_destroy_decompress(&decoder.jpeg);
    return decoded;
}
