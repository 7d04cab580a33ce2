// WebP, through libwebp's decoder of animations, which takes still pictures too.
#include "gfx/codec/formats.h"

#include <webp/demux.h>

static bool read_header(RtPictureFile *file) {
    WebPDemuxState state = WEBP_DEMUX_PARSE_ERROR;
    WebPDemuxer *chunks = WebPDemuxPartial(&(WebPData){file->bytes, file->size}, &state);
    WebPChunkIterator exif;
    if (state == WEBP_DEMUX_DONE && WebPDemuxGetChunk(chunks, "EXIF", 1, &exif)) {
        file->orientation = rt_exif_orientation(exif.chunk.bytes, exif.chunk.size);
        WebPDemuxReleaseChunkIterator(&exif);
    }
    bool begun = state == WEBP_DEMUX_DONE
                     ? rt_picture_begin(file, WebPDemuxGetI(chunks, WEBP_FF_CANVAS_WIDTH),
                                        WebPDemuxGetI(chunks, WEBP_FF_CANVAS_HEIGHT))
                     : rt_fail(&file->cause, "%s",
                               state == WEBP_DEMUX_PARSE_ERROR ? "its header is damaged" : RT_PICTURE_CUT_SHORT);
    WebPDemuxDelete(chunks);
    return begun;
}

bool rt_webp_read(RtPictureFile *file) {
    if (!read_header(file)) {
        return false;
    }
    WebPAnimDecoder *decoder = WebPAnimDecoderNew(&(WebPData){file->bytes, file->size}, NULL);
    uint8_t *frame;
    bool decoded = decoder && WebPAnimDecoderGetNext(decoder, &frame, &(int){0});
    if (decoded) {
        rt_picture_fill(file, frame);
    }
    WebPAnimDecoderDelete(decoder);
    return decoded || rt_fail(&file->cause, "its pixels cannot be decoded");
}
