#include "formats/formats.h"
#include "formats/project/project.h"

const DioFormat *const *dio_format_list(void)
{
    static const DioFormat *const formats[] = {&dio_project_format, NULL};
    return formats;
}
