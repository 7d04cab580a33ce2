#include "scene/image.h"

#include <stdlib.h>
#include <string.h>

static size_t charge_for(int width, int height) {
    return sizeof(RtImage) + (size_t)width * (size_t)height * sizeof(RtPixel);
}

static void destroy_image(RtResource *resource) {
    RtImage *image = (RtImage *)resource;
    rt_budget_give(image->budget, charge_for(image->width, image->height));
    free(image->pixels);
    free(image);
}

RtImage *rt_image_create(int width, int height, int scale, RtImageFormat format, RtBudget *budget, RtError *error) {
    if (width < 0 || height < 0 || width > RT_LARGEST_IMAGE || height > RT_LARGEST_IMAGE) {
        rt_fail(error, "an image side must be from 0 to %d pixels, got %d by %d", RT_LARGEST_IMAGE, width, height);
        return NULL;
    }
    if (!rt_budget_take(budget, charge_for(width, height), error)) {
        return NULL;
    }
    RtImage *image = rt_new(RtImage);
    *image = (RtImage){
        .resource = {.references = 1, .destroy = destroy_image},
        .width = width,
        .height = height,
        .scale = scale,
        .format = format,
        .pixels = rt_alloc((size_t)width * (size_t)height, sizeof(RtPixel)),
        .budget = budget,
    };
    return image;
}

RtImage *rt_image_copy(const RtImage *image, RtPixelRect area, RtError *error) {
    RtImage *copy = rt_image_create(area.width, area.height, image->scale, image->format, image->budget, error);
    if (!copy) {
        return NULL;
    }
    copy->premultiplied = image->premultiplied;
    for (int row = 0; row < area.height; row++) {
        memcpy(rt_image_at(copy, 0, row), rt_image_at(image, area.x, area.y + row),
               (size_t)area.width * sizeof(RtPixel));
    }
    return copy;
}

static RtPixel mean_of(const RtImage *image, RtPixelRect block) {
    int sums[4] = {0};
    for (int y = block.y; y < block.y + block.height; y++) {
        const uint8_t *bytes = (const uint8_t *)rt_image_at(image, block.x, y);
        for (int i = 0; i < 4 * block.width; i++) {
            sums[i % 4] += bytes[i];
        }
    }
    int count = block.width * block.height;
    return (RtPixel){(uint8_t)((sums[0] + count / 2) / count), (uint8_t)((sums[1] + count / 2) / count),
                     (uint8_t)((sums[2] + count / 2) / count), (uint8_t)((sums[3] + count / 2) / count)};
}

RtImage *rt_image_shrink(const RtImage *image, int factor, RtError *error) {
    int width = (image->width + factor - 1) / factor;
    int height = (image->height + factor - 1) / factor;
    RtImage *shrunk = rt_image_create(width, height, 1, image->format, image->budget, error);
    if (!shrunk) {
        return NULL;
    }
    shrunk->premultiplied = image->premultiplied;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            RtPixelRect block = {x * factor, y * factor, rt_min(factor, image->width - x * factor),
                                 rt_min(factor, image->height - y * factor)};
            *rt_image_at(shrunk, x, y) = mean_of(image, block);
        }
    }
    return shrunk;
}

void rt_image_replace(RtImage *image, RtImage *source) {
    if (image->resource.mirror) {
        image->resource.mirror->release(image->resource.mirror);
    }
    RtImage old = *image;
    *image = *source;
    image->resource.references = old.resource.references;
    image->resource.version = old.resource.version + 1;

    old.resource = (RtResource){.references = 1, .destroy = destroy_image};
    *source = old;
    rt_image_release(source);
}

bool rt_image_is_opaque(RtImage *image) {
    uint64_t now = image->resource.version + 1;
    if (image->opaque_at != now && image->see_through_at != now) {
        size_t left = (size_t)image->width * (size_t)image->height;
        while (left > 0 && image->pixels[left - 1].a == UINT8_MAX) {
            left--;
        }
        *(left == 0 ? &image->opaque_at : &image->see_through_at) = now;
    }
    return image->opaque_at == now;
}

void rt_flip_rows(RtPixel *pixels, int width, int height) {
    size_t row_size = (size_t)width * sizeof *pixels;
    RtPixel *spare = rt_alloc(1, row_size);
    for (int row = 0; row < height / 2; row++) {
        RtPixel *low = pixels + (size_t)row * (size_t)width;
        RtPixel *high = pixels + (size_t)(height - 1 - row) * (size_t)width;
        memcpy(spare, low, row_size);
        memcpy(low, high, row_size);
        memcpy(high, spare, row_size);
    }
    free(spare);
}
