#include "edit/state/stencils.h"

#include "edit/state/state-edit.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

#define MARK 1
/* Before the default bin, which is 0. */
#define MARK_BIN (-1)

static gboolean draw_first_and_unseen(DioDocument *self, DioStateSet *set, GError **error)
{
    g_autoptr(DioObject) colors = dio_object_new(&dio_color_mask_type);
    g_autoptr(DioObject) depth = dio_object_new(&dio_depth_type);
    DioColorMask *mask = (DioColorMask *) colors;

    mask->red = mask->green = mask->blue = mask->alpha = FALSE;
    ((DioDepth *) depth)->write = FALSE;
    return dio_edit_put_attribute(self, set, colors, 0, error) &&
           dio_edit_put_attribute(self, set, depth, 0, error) &&
           dio_edit_set_named(self, set, "bin", &DIO_VALUE(ENUM, .integer = DIO_BIN_STATE_SORTED),
                              error) &&
           dio_edit_set_named(self, set, "bin-number", &DIO_VALUE(INT, .integer = MARK_BIN), error);
}

static gboolean add_to(DioDocument *self, gpointer holder, gboolean marks, GError **error)
{
    DioStateSet *set = dio_edit_check_owned(self, holder, error)
                           ? dio_edit_ensure_state(self, holder, error)
                           : NULL;
    g_autoptr(DioObject) stencil = dio_object_new(&dio_stencil_type);
    DioStencilSide *side = &((DioStencil *) stencil)->front;

    side->function = marks ? DIO_COMPARE_ALWAYS : DIO_COMPARE_EQUAL;
    side->reference = MARK;
    side->on_pass = marks ? DIO_STENCIL_REPLACE : DIO_STENCIL_KEEP;
    return set && dio_edit_put_attribute(self, set, stencil, 0, error) &&
           (!marks || draw_first_and_unseen(self, set, error));
}

gboolean dio_edit_add_stencil(DioDocument *self, const GPtrArray *holders, DioStencilPreset preset,
                              GError **error)
{
    g_autofree char *label = g_strdup_printf(_("Add %s"), _(dio_stencil_type.label));
    gboolean succeeded = TRUE;

    dio_document_begin(self, label);
    for (guint i = 0; succeeded && i < holders->len; i++)
        succeeded = add_to(self, holders->pdata[i], preset == DIO_STENCIL_PRESET_MARK, error);
    return dio_document_end(self, succeeded);
}
