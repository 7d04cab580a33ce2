// WebP, through libwebp's decoder of animations, which takes still pictures too.
#include "gfx/codec/formats.h"

#include <webp/demux.h>

static bool read_header(RtPictureFile *file, RtError *error) {
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    WebPDemuxer *chunks = WebPDemuxPartial(&(WebPData){file->bytes, file->size}, &state);
    if (state == WEBP_DEMUX_DONE) {
        file->width = (int)WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH);
        file->height = (int)WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT);
        WebPChunkIterator exif;
        if (WebPDemuxGetChunk(chunks, "EXIF", 1, &exif)) {
            file->exif = exif.chunk.bytes;
            file->exif_size = exif.chunk.size;
            WebPDemuxReleaseChunkIterator(&exif);
        }
    }
    WebPDemuxDelete(chunks);
    return state == WEBP_DEMUX_DONE ||
           rt_fail(error, "%s", state == WEBP_DEMUX_PARSE_ERROR ? "its header is damaged" : RT_PICTURE_CUT_SHORT);
}

static RtPixel *read_pixels(const RtPictureFile *file, RtError *error) {
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file->bytes, file->size}, NULL);
    uint8_t *frame;
    RtPixel *pixels = NULL;
    if (decoder && WebPAnimDecoderGetNext(decoder, &frame, &(int){0})) {
        pixels = rt_copy(frame, (size_t)file->width * (size_t)file->height * sizeof *pixels);
    } else {
        rt_fail(error, "its pixels cannot be decoded");
    }
    WebPAnimDecoderDelete(decoder);
    return pixels;
}

const RtPictureReader rt_webp_reader = {read_header, read_pixels};
