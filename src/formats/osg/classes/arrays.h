/* A Geometry's arrays, which become a Mesh's floats. One that is more than that has a *model* in
 * the note `arrays`: its class and its other properties, and its own numbers where the floats do
 * not give those back. */
#pragma once

#include "formats/osg/classes/geometry.h"

typedef enum {
    DIO_OSG_POSITIONS,
    DIO_OSG_NORMALS,
    DIO_OSG_COLORS,
    DIO_OSG_UNIT0,
    DIO_OSG_INDICES = DIO_OSG_UNIT0 + DIO_N_UNITS,
} DioOsgChannel;

/* What becomes the notes `arrays` and `shared`. */
typedef struct {
    DioOsgValue models; /* a LIST by channel, or NOTHING */
    guint32 shared;     /* a bit for each channel whose record an earlier Geometry has too */
} DioOsgArrayNotes;

/* Returns one reference to the numbers of @array as floats, @width to an element; NULL if it has
 * none. Positions may give the frame's mesh an origin. */
GBytes *dio_osg_read_array(DioOsgImport *import, DioOsgFrame *frame, DioOsgRecord *array,
                           DioOsgChannel channel, guint width, DioOsgArrayNotes *notes);
/* The reverse, with OpenSceneGraph's @binding. NOTHING if there are no @floats. */
DioOsgValue dio_osg_write_array(DioOsgExport *export, const DioMesh *mesh, GBytes *floats,
                                DioOsgChannel channel, guint width, double binding,
                                const DioOsgArrayNotes *notes);

/* Takes @model. */
void dio_osg_array_notes_add_model(DioOsgArrayNotes *notes, DioOsgChannel channel,
                                   DioOsgValue model);

/* OpenSceneGraph's number for each DioBinding. */
extern const double dio_osg_bindings[DIO_BINDING_PER_PRIMITIVE + 1];
/* The DioBinding of @array; -1 if it is not drawn. */
int dio_osg_array_find_binding(const DioOsgRecord *array);
/* Numbers to an element; 0 unless it is one of OpenSceneGraph's own arrays. */
guint dio_osg_array_get_width(const DioOsgRecord *array);
/* The record that was last made for @data, if this channel is to share it. Borrowed. */
DioOsgRecord *dio_osg_find_shared(DioOsgExport *export, GBytes *data, DioOsgChannel channel,
                                  const DioOsgArrayNotes *notes);
void dio_osg_offer_shared(DioOsgExport *export, GBytes *data, DioOsgChannel channel,
                          DioOsgRecord *record);
