/* Numbers and text as the bytes of a binary file, in either byte order. */
#pragma once

#include "formats/osg/record/value.h"

typedef struct {
    GString *bytes; /* borrowed */
    gboolean swap;  /* the file has the other byte order */
} DioOsgOutput;

/* Appends @count elements of @size bytes. */
void dio_osg_output_elements(DioOsgOutput *self, gconstpointer elements, gsize size, gsize count);

static inline void dio_osg_output_u8(DioOsgOutput *self, guint8 bits)
{
    g_string_append_c(self->bytes, (char) bits);
}

static inline void dio_osg_output_u32(DioOsgOutput *self, guint32 bits)
{
    dio_osg_output_elements(self, &bits, sizeof bits, 1);
}

void dio_osg_output_number(DioOsgOutput *self, DioOsgScalar scalar, double number);
/* All the numbers of @value, with no count. */
void dio_osg_output_packed(DioOsgOutput *self, DioOsgScalar scalar, const DioOsgValue *value);
/* With its length first. A @length of -1 is that of the string. */
void dio_osg_output_text(DioOsgOutput *self, const char *text, gssize length);
/* Replaces everything from @start on by a gzip stream of it. */
void dio_osg_output_deflate(DioOsgOutput *self, gsize start);
