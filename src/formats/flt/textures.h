/* The entries of the texture palette, with what their .attr files say. */
#pragma once

#include "formats/flt/reader.h"

typedef struct {
    char *path;
    DioOsgRecord *texture;
    DioOsgRecord *environment; /* may be NULL */
    gboolean is_examined, is_translucent;
} DioFltTexture;

/* Borrowed; NULL if the palette has no such entry. */
DioFltTexture *dio_flt_get_texture(const DioFltScope *self, gint32 index);
/* Reads the picture, the first time. */
gboolean dio_flt_texture_is_translucent(DioFltTexture *self, const DioFltScope *scope);
void dio_flt_texture_free(DioFltTexture *self);

/* The path of the picture that an @entry of the palette of @file names. The caller frees it. */
char *dio_flt_find_picture(const DioFltFile *file, const DioFltBead *entry);
