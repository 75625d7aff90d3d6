#include "app/connections/connections-panel.h"

GtkWidget *dio_connections_panel_new(DioEditor *editor)
{
    return adw_bin_new();
}
