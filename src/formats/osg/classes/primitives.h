/* Primitive sets, which become the runs of a Mesh. Where that does not say what they were, the note
 * `sets` has three numbers for each: its class, its first vertex, and how many lengths it lists.
 * `set-models` then has any other properties. Indices have 16 bits where that is enough, unless the
 * context has the note `wide-indices`. */
#pragma once

#include "formats/osg/classes/arrays.h"

/* Takes them from the frame for its mesh, which has its positions. Returns the index of each run's
 * set, as guint32 in an array that the caller owns; NULL if every set is one run. */
GArray *dio_osg_read_sets(DioOsgImport *import, DioOsgFrame *frame, DioOsgArrayNotes *notes);
/* Returns the first run of each set in the same way. */
GArray *dio_osg_write_sets(DioOsgExport *export, DioOsgJob *job, const DioOsgArrayNotes *notes);

typedef enum {
    DIO_OSG_DRAW_ARRAYS,
    DIO_OSG_DRAW_LENGTHS,
    DIO_OSG_DRAW_BYTES,
    DIO_OSG_DRAW_SHORTS,
    DIO_OSG_DRAW_INTS,
    DIO_OSG_N_DRAWS,
} DioOsgDraw;

extern const char *const dio_osg_draw_classes[DIO_OSG_N_DRAWS];

/* One entry of the note `sets`. */
typedef struct {
    guint32 draw, first, n_lengths;
} DioOsgSetShape;

/* The runs of a mesh, with what it leaves implied filled in. */
typedef struct {
    const DioMesh *mesh;
    const guint32 *indices, *lengths;
    const gint32 *modes;
    gsize total, n_lengths, n_modes, count;
} DioOsgRuns;

DioOsgRuns dio_osg_get_runs(const DioMesh *mesh);
/* That of @run, which starts at @first. */
gsize dio_osg_runs_get_length(const DioOsgRuns *self, gsize run, gsize first);
int dio_osg_runs_get_mode(const DioOsgRuns *self, gsize run);
gboolean dio_osg_mesh_has_binding(const DioMesh *mesh, DioBinding binding);
