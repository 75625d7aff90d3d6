#include "tool/tool.h"

const DioToolCommand dio_tool_bench = {.name = "bench"};
