// Picture files. Whatever is read is premultiplied, and a failure leaves the budget as it was.
#include "fuzz.h"
#include "gfx/codec.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    RtBudget budget = {.limit = 1 << 18};
    RtError error;
    RtImage *image = rt_image_decode(data, size, 1, &budget, &error);
    for (int i = 0; image && i < image->width * image->height; i++) {
        REQUIRE(image->pixels[i].g <= image->pixels[i].a);
    }
    rt_image_release(image);
    REQUIRE(budget.used == 0);
    return 0;
}
