#include "app/inspector/previews.h"

#include "app/inspector/controls.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

static GtkWidget *create_note(DioEditor *editor)
{
    return dio_long_label_new("dio-caution");
}

/* Otherwise a colour is picked, nothing changes, and nothing says why. */
static void refresh_tracking_note(GtkWidget *self, DioObject *object, DioPath *path)
{
    const int tracking = object ? ((DioMaterial *) object)->color_tracking : DIO_TRACK_OFF;

    gtk_widget_set_visible(self, tracking != DIO_TRACK_OFF);
    if (tracking == DIO_TRACK_OFF)
        return;

    const DioField *field = dio_object_find_field(object, "color-tracking");
    g_autofree char *note =
        g_strdup_printf(_("Where geometry has vertex colours, they replace %s."),
                        _(field->choices[tracking].label));
    gtk_label_set_label(GTK_LABEL(self), note);
}

static const DioPreview material_preview = {&dio_material_type, create_note, refresh_tracking_note};

const DioPreview *dio_preview_find(const DioType *type)
{
    static const DioPreview *const previews[] = {
        &dio_texture_preview,      &dio_lod_preview,
        &dio_lod_use_preview,      &material_preview,
        &dio_program_preview,      &dio_shader_preview,
        &dio_multi_switch_preview, &dio_multi_switch_use_preview};

    for (gsize i = 0; i < G_N_ELEMENTS(previews); i++)
        if (dio_type_is_a(type, previews[i]->type))
            return previews[i];
    return NULL;
}
