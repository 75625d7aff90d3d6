#include "app/application.h"
#include "formats/formats.h"

#include <libintl.h>
#include <locale.h>

int main(int argc, char **argv)
{
    setlocale(LC_ALL, "");
    dio_init();
    textdomain(GETTEXT_PACKAGE);

    g_autoptr(GApplication) application = dio_application_new();
    return g_application_run(application, argc, argv);
}
