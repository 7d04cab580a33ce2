// Stands in for libFuzzer in an ordinary build: gives a target each file that the command line names.
#include "fuzz.h"
#include "platform/file.h"

int main(int count, char **arguments) {
    for (int i = 1; i < count; i++) {
        size_t size;
        char *bytes = rt_file_read(arguments[i], &size, NULL);
        REQUIRE(bytes);
        fprintf(stderr, "%s\n", arguments[i]);
        LLVMFuzzerTestOneInput((const uint8_t *)bytes, size);
        free(bytes);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}
