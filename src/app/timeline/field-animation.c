#include "app/timeline/field-animation.h"

GtkWidget *dio_field_animation_new(DioEditor *editor, const DioField *field)
{
    return adw_bin_new();
}

void dio_field_animation_set_objects(GtkWidget *self, GPtrArray *objects)
{
}

void dio_field_animation_fill_menu(GtkWidget *self, GtkWidget *row, GMenu *menu)
{
}
