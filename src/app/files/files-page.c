#include "app/files/files-page.h"

GtkWidget *dio_files_page_new(DioEditor *editor)
{
    return adw_bin_new();
}
