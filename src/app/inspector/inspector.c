#include "app/inspector/inspector.h"

GtkWidget *dio_inspector_new(DioEditor *editor)
{
    return adw_bin_new();
}
