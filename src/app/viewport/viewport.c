#include "app/viewport/viewport.h"

GtkWidget *dio_viewport_new(DioEditor *editor)
{
    return adw_bin_new();
}
