#include "app/timeline/timeline-panel.h"

GtkWidget *dio_timeline_panel_new(DioEditor *editor)
{
    return adw_bin_new();
}
