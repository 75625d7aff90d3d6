#include "app/history/history-page.h"

GtkWidget *dio_history_page_new(DioEditor *editor)
{
    return adw_bin_new();
}
