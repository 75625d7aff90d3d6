#include "app/state-page/state-page.h"

GtkWidget *dio_state_page_new(DioEditor *editor)
{
    return adw_bin_new();
}
