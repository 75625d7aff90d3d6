#include "tool/tool.h"

const DioToolCommand dio_tool_render = {.name = "render"};
