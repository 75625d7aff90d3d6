/* The two halves of a stencil window. */
#pragma once

#include "edit/edit.h"

typedef enum {
    DIO_STENCIL_PRESET_MARK,  /* draws first, and only into the stencil */
    DIO_STENCIL_PRESET_MARKED /* draws only where that has drawn */
} DioStencilPreset;

/* One undo step over all of @holders, which replaces the entries that it needs. */
gboolean dio_edit_add_stencil(DioDocument *self, const GPtrArray *holders, DioStencilPreset preset,
                              GError **error);
