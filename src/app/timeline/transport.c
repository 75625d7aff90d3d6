#include "app/timeline/transport.h"

GtkWidget *dio_transport_new(DioEditor *editor)
{
    return adw_bin_new();
}
