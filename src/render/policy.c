#include "render/policy.h"

const DioPolicy *dio_policy_for_driver(const char *name)
{
    static const DioPolicy software = {1, (gsize) 6 * 32768, 1000, TRUE, 1};
    static const DioPolicy gpu = {4, G_MAXSIZE / 2, 100000, FALSE, 4};

    return name && g_regex_match_simple("llvmpipe|softpipe|swrast|swiftshader|software", name,
                                        G_REGEX_CASELESS, 0)
               ? &software
               : &gpu;
}
