/* What is shown above the fields of a few types: thumbnails, range bars and notes. */
#pragma once

#include "app/editor.h"

typedef struct {
    const DioType *type; /* and its subtypes */
    GtkWidget *(*create)(DioEditor *editor);
    /* @path is the primary selection's, or NULL. A NULL @object hides the preview. */
    void (*refresh)(GtkWidget *self, DioObject *object, DioPath *path);
} DioPreview;

/* NULL for most types. */
const DioPreview *dio_preview_find(const DioType *type);

extern const DioPreview dio_texture_preview, dio_lod_preview, dio_lod_use_preview,
    dio_program_preview, dio_shader_preview, dio_multi_switch_preview, dio_multi_switch_use_preview;
