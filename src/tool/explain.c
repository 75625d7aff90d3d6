#include "tool/tool.h"

const DioToolCommand dio_tool_explain = {.name = "explain"};
