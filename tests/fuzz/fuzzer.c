/* libFuzzer's entry points. FUZZ_TARGET names the parser, and FUZZ_FOLDER a folder for scratch. */
#include "formats/formats.h"
#include "tests/fuzz/targets.h"

#include <stdint.h>

int LLVMFuzzerInitialize(int *argc, char ***argv);
int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

static const FuzzTarget *target = fuzz_targets;

int LLVMFuzzerInitialize(int *argc, char ***argv)
{
    g_log_set_always_fatal(G_LOG_LEVEL_CRITICAL | G_LOG_LEVEL_WARNING);
    dio_init();
    while (target->name && g_strcmp0(target->name, g_getenv("FUZZ_TARGET")) != 0)
        target++;
    g_assert_nonnull(target->name);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    target->run((const char *) data, size, g_getenv("FUZZ_FOLDER"));
    return 0;
}
