#include "craft/voxels/cvox.h"

#define ZLIB_CONST
#include <zlib.h>

#define RUN_BYTES 10
#define LONGEST_RUN 0xFFFF
#define GZIP (MAX_WBITS + 16)
#define GZIP_OR_ZLIB (MAX_WBITS + 32)

// Runs `step` until it stops or has made more than `limit` bytes, and returns its last result.
static int pump(z_stream *stream, int (*step)(z_stream *, int), int flush, size_t limit, RtBuffer *made) {
    int result = Z_OK;
    while (result == Z_OK && made->count <= limit) {
        Bytef piece[16384];
        stream->next_out = piece;
        stream->avail_out = sizeof piece;
        result = step(stream, flush);
        rt_buffer_append(made, piece, sizeof piece - stream->avail_out);
    }
    stream->next_out = NULL;
    return result;
}

bool rt_cvox_inflate(const void *bytes, size_t size, size_t limit, RtBuffer *text, RtError *error) {
    z_stream stream = {.next_in = bytes, .avail_in = (uInt)size};
    inflateInit2(&stream, GZIP_OR_ZLIB);
    int result = pump(&stream, inflate, Z_NO_FLUSH, limit, text);
    inflateEnd(&stream);
    if (text->count > limit) {
        return rt_fail(error, "it unpacks to more than %zu MB", limit >> 20);
    }
    return result == Z_STREAM_END || rt_fail(error, "it is damaged, or not a .cvox file");
}

void rt_cvox_deflate(const void *text, size_t size, RtBuffer *bytes) {
    z_stream stream = {.next_in = text, .avail_in = (uInt)size};
    deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP, 8, Z_DEFAULT_STRATEGY);
    pump(&stream, deflate, Z_FINISH, SIZE_MAX, bytes);
    deflateEnd(&stream);
}

static uint32_t read_pair(const uint8_t *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8;
}

bool rt_cvox_read_runs(RtVoxelGrid *grid, ivec3s origin, ivec3s size, const void *runs, size_t bytes, RtError *error) {
    const uint8_t *first = runs;
    uint64_t covered = 0, needed = (uint64_t)(size.x + 2) * (uint64_t)(size.y + 2) * (uint64_t)(size.z + 2);
    for (size_t at = 0; at + RUN_BYTES <= bytes; at += RUN_BYTES) {
        covered += read_pair(first + at);
    }
    if (bytes % RUN_BYTES != 0 || covered != needed) {
        return rt_fail(error, "its blocks do not match its size, %d x %d x %d", size.x, size.y, size.z);
    }
    int next = 0;
    for (const uint8_t *run = first; run < first + bytes; run += RUN_BYTES) {
        RtCell cell = {read_pair(run + 2), read_pair(run + 6) | read_pair(run + 8) << 16};
        int end = next + (int)read_pair(run);
        for (; cell.id && next < end; next++) {
            int row = next / (size.z + 2);
            int x = row / (size.y + 2) - 1, y = row % (size.y + 2) - 1, z = next % (size.z + 2) - 1;
            bool inside = x >= 0 && x < size.x && y >= 0 && y < size.y && z >= 0 && z < size.z;
            if (inside && !rt_grid_write(grid, (ivec3s){{origin.x + x, origin.y + y, origin.z + z}}, cell, error)) {
                return false;
            }
        }
        next = end;
    }
    return true;
}

static void append_run(RtBuffer *runs, RtCell cell, uint32_t count) {
    const uint32_t pairs[] = {count, cell.id, 0, cell.state, cell.state >> 16};
    uint8_t bytes[RUN_BYTES];
    for (int i = 0; i < RUN_BYTES; i++) {
        bytes[i] = (uint8_t)(pairs[i / 2] >> i % 2 * 8);
    }
    rt_buffer_append(runs, bytes, RUN_BYTES);
}

bool rt_cvox_write_runs(const RtVoxelGrid *grid, ivec3s origin, ivec3s size, size_t limit, RtBuffer *runs,
                        RtError *error) {
    RtCell *row = rt_alloc((size_t)size.z + 2, sizeof *row);
    RtCell cell = {0};
    uint32_t count = 0;
    for (int x = -1; x <= size.x; x++) {
        for (int y = -1; y <= size.y && runs->count <= limit; y++) {
            if (x >= 0 && x < size.x && y >= 0 && y < size.y) {
                ivec3s first = {{origin.x + x, origin.y + y, origin.z}};
                rt_grid_read_box(grid, first, (ivec3s){{1, 1, size.z}}, row + 1);
            } else {
                memset(row, 0, ((size_t)size.z + 2) * sizeof *row);
            }
            for (int z = 0; z < size.z + 2; z++, count++) {
                if (count == LONGEST_RUN || !rt_cells_equal(row[z], cell)) {
                    append_run(runs, cell, count);
                    cell = row[z];
                    count = 0;
                }
            }
        }
    }
    append_run(runs, cell, count);
    free(row);
    return runs->count <= limit || rt_fail(error, "its blocks need more than the %zu MB that are left", limit >> 20);
}
