/* Vertex arrays. .osg and early .osgt have a notation of their own for them, with ids of its own;
 * later .osgt has them as objects. */
#pragma once

#include "formats/osg/classes.h"

typedef enum {
    DIO_OSG_BIND_OFF,
    DIO_OSG_BIND_PER_VERTEX, /* from here on, a DioBinding plus 1 */
    DIO_OSG_BIND_OVERALL,
    DIO_OSG_BIND_PER_SET,
    DIO_OSG_BIND_PER_PRIMITIVE,
} DioOsgBinding;

#define DIO_OSG_BINDING_WORDS                                                                      \
    "OFF,BIND_OFF,BIND_UNDEFINED PER_VERTEX,BIND_PER_VERTEX OVERALL,BIND_OVERALL "                 \
    "PER_PRIMITIVE_SET,BIND_PER_PRIMITIVE_SET PER_PRIMITIVE,BIND_PER_PRIMITIVE"
#define DIO_OSGT_BINDING_WORDS "BIND_OFF BIND_PER_VERTEX BIND_OVERALL BIND_PER_PRIMITIVE_SET"

/* Also the draft of the array classes. */
typedef struct {
    GBytes *numbers; /* floats; NULL if there is no array */
    guint components;
    float full; /* the number that stands for 1 in a colour or normal */
    DioOsgBinding binding;
    gboolean normalize, was_double;
} DioOsgArray;

void dio_osg_array_clear(DioOsgArray *self);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioOsgArray, dio_osg_array_clear)
void dio_osg_shared_array_free(gpointer shared);

/* These replace the numbers of @out. The first reads the notation, where an array that names no
 * class has @components. */
void dio_osg_read_array(DioOsgReader *reader, guint components, DioOsgArray *out);
/* An object or NULL, which also has the binding. */
void dio_osg_read_array_object(DioOsgReader *reader, DioOsgArray *out);
/* Early .osgt's block of an array, its indices and its binding. The indices are applied. */
void dio_osg_read_array_data(DioOsgReader *reader, DioOsgArray *out);
DioOsgBinding dio_osg_read_binding(DioOsgReader *reader);
/* Replaces the elements by those that @indices picks. */
void dio_osg_array_apply_indices(DioOsgReader *reader, DioOsgArray *self,
                                 const DioOsgArray *indices);

/* The elements with @components floats each, the missing ones 0, 0, 0, 1, and integers brought to
 * unit range if @normalize. The caller unrefs them. */
GBytes *dio_osg_array_convert(const DioOsgArray *self, guint components, gboolean normalize);

/* Keeps a reference to the array in the notation that is at the token. */
void dio_osg_keep_array(DioOsgReader *reader, DioOsgFrame *frame);
/* Keeps a reference to a new object of later .osgt with these numbers. */
void dio_osg_keep_array_as_object(DioOsgReader *reader, DioOsgFrame *frame,
                                  const DioOsgArray *array);
/* Writes the properties of such an object. */
void dio_osg_put_array_body(DioOsgWriter *writer, const DioOsgArray *array);
/* "Vec3Array" and so on, for floats. */
const char *dio_osg_array_class_name(guint components);
