/* Writing a Mesh's runs as primitive sets: as its file had them, if they are still like that. */
#include "formats/osg/classes/primitives.h"

#include "scene/geometry/vertex-attribute.h"

DioOsgRuns dio_osg_get_runs(const DioMesh *mesh)
{
    DioOsgRuns self = {mesh};

    self.indices = dio_bytes_elements(mesh->indices, sizeof(guint32), &self.total);
    if (self.total == 0) {
        self.indices = NULL;
        dio_bytes_elements(mesh->positions, 3 * sizeof(float), &self.total);
    }
    self.lengths = dio_bytes_elements(mesh->run_lengths, sizeof(guint32), &self.n_lengths);
    self.modes = dio_bytes_elements(mesh->run_modes, sizeof(gint32), &self.n_modes);
    self.count = MAX(self.n_lengths, 1);
    return self;
}

gsize dio_osg_runs_get_length(const DioOsgRuns *self, gsize run, gsize first)
{
    return self->n_lengths ? MIN(self->lengths[run], self->total - first) : self->total;
}

int dio_osg_runs_get_mode(const DioOsgRuns *self, gsize run)
{
    return run < self->n_modes ? self->modes[run] : self->mesh->mode;
}

gboolean dio_osg_mesh_has_binding(const DioMesh *mesh, DioBinding binding)
{
    for (guint i = 0; i < mesh->attributes.length; i++) {
        const DioVertexAttribute *attribute = dio_mesh_get_attribute(mesh, i);

        if (attribute && attribute->values && attribute->binding == (gint32) binding)
            return TRUE;
    }
    return (mesh->normals && mesh->normal_binding == (gint32) binding) ||
           (mesh->colors && mesh->color_binding == (gint32) binding);
}

static guint32 get_vertex(const DioOsgRuns *runs, gsize at)
{
    return runs->indices ? runs->indices[at] : (guint32) at;
}

static gboolean same_element(GBytes *array, gint32 binding, gsize size, gsize a, gsize b)
{
    gsize length;
    const guint8 *elements = dio_bytes_elements(array, size, &length);

    return binding != DIO_BINDING_PER_RUN || length == 0 ||
           memcmp(elements + MIN(a, length - 1) * size, elements + MIN(b, length - 1) * size,
                  size) == 0;
}

/* Whether two runs can be in one set. */
static gboolean go_together(const DioOsgRuns *runs, gsize a, gsize b)
{
    const DioMesh *mesh = runs->mesh;

    for (guint i = 0; i < mesh->attributes.length; i++) {
        const DioVertexAttribute *attribute = dio_mesh_get_attribute(mesh, i);

        if (attribute && !same_element(attribute->values, attribute->binding,
                                       (gsize) attribute->components * sizeof(float), a, b))
            return FALSE;
    }
    return dio_osg_runs_get_mode(runs, a) == dio_osg_runs_get_mode(runs, b) &&
           same_element(mesh->normals, mesh->normal_binding, 3 * sizeof(float), a, b) &&
           same_element(mesh->colors, mesh->color_binding, 4 * sizeof(float), a, b);
}

static gsize count_runs(const DioOsgSetShape *shape)
{
    return shape->draw == DIO_OSG_DRAW_LENGTHS ? MAX(shape->n_lengths, 1) : 1;
}

static gboolean can_draw(const DioOsgRuns *runs, const DioOsgSetShape *shapes, gsize n_shapes)
{
    static const guint32 highest[] = {[DIO_OSG_DRAW_BYTES] = G_MAXUINT8, G_MAXUINT16, G_MAXUINT32};
    gsize run = 0, at = 0;

    for (gsize n = 0; n < n_shapes; n++) {
        const DioOsgSetShape *shape = &shapes[n];
        const gsize first_run = run, start = at;

        if (shape->draw >= DIO_OSG_N_DRAWS || count_runs(shape) > runs->count - run)
            return FALSE;
        for (; run < first_run + count_runs(shape); run++) {
            if (!go_together(runs, first_run, run))
                return FALSE;
            at += dio_osg_runs_get_length(runs, run, at);
        }
        if (shape->draw == DIO_OSG_DRAW_LENGTHS && shape->n_lengths == 0 && at > start)
            return FALSE;
        for (gsize i = start; i < at; i++) {
            if (shape->draw >= DIO_OSG_DRAW_BYTES ? get_vertex(runs, i) > highest[shape->draw]
                                                  : get_vertex(runs, i) != shape->first + i - start)
                return FALSE;
        }
    }
    return n_shapes > 0 && run == runs->count;
}

static GBytes *choose_shapes(const DioOsgRuns *runs, gboolean is_wide)
{
    GArray *shapes = g_array_new(FALSE, FALSE, sizeof(DioOsgSetShape));
    const gboolean stays_apart = dio_osg_mesh_has_binding(runs->mesh, DIO_BINDING_PER_RUN);
    gsize n_vertices;

    dio_bytes_elements(runs->mesh->positions, 3 * sizeof(float), &n_vertices);
    for (gsize run = 0, at = 0; run < runs->count;) {
        DioOsgSetShape shape = {DIO_OSG_DRAW_SHORTS};
        const gsize first_run = run, start = at;

        do
            at += dio_osg_runs_get_length(runs, run++, at);
        while (!runs->indices && !stays_apart && run < runs->count &&
               go_together(runs, first_run, run));

        if (!runs->indices)
            shape =
                (DioOsgSetShape){run - first_run > 1 ? DIO_OSG_DRAW_LENGTHS : DIO_OSG_DRAW_ARRAYS,
                                 (guint32) start, (guint32) (run - first_run)};
        for (gsize i = start; i < at && shape.draw == DIO_OSG_DRAW_SHORTS; i++)
            if (is_wide || runs->indices[i] > G_MAXUINT16 || n_vertices > G_MAXUINT16 + 1)
                shape.draw = DIO_OSG_DRAW_INTS;
        if (at > 0 || runs->count > 1)
            g_array_append_val(shapes, shape);
    }
    return dio_bytes_take_array(shapes);
}

/* Moves @at past its vertices. */
static DioOsgRecord *make_set(const DioOsgRuns *runs, const DioOsgSetShape *shape,
                              const DioOsgRecord *model, gsize run, gsize *at)
{
    const DioOsgClass *klass = dio_osg_class_find(dio_osg_draw_classes[shape->draw]);
    DioOsgRecord *set = model ? dio_osg_record_recast(model, klass) : dio_osg_record_new(klass);
    const gsize start = *at, n_runs = count_runs(shape);
    g_autofree guint32 *lengths = g_new(guint32, n_runs);

    for (gsize i = 0; i < n_runs; *at += lengths[i++])
        lengths[i] = (guint32) dio_osg_runs_get_length(runs, run + i, *at);
    dio_osg_record_set(set, "Mode", dio_osg_number(dio_osg_runs_get_mode(runs, run)));
    if (shape->draw < DIO_OSG_DRAW_BYTES)
        dio_osg_record_set(set, "First", dio_osg_number(shape->first));

    GBytes *list = NULL;
    if (shape->draw == DIO_OSG_DRAW_ARRAYS) {
        dio_osg_record_set(set, "Count", dio_osg_number(lengths[0]));
    } else if (shape->draw == DIO_OSG_DRAW_LENGTHS) {
        list = g_bytes_new(lengths, shape->n_lengths * sizeof *lengths);
    } else if (runs->indices) {
        list = g_bytes_new_from_bytes(runs->mesh->indices, start * sizeof(guint32),
                                      lengths[0] * sizeof(guint32));
    } else {
        guint32 *range = g_new(guint32, lengths[0]);
        for (guint32 i = 0; i < lengths[0]; i++)
            range[i] = (guint32) start + i;
        list = g_bytes_new_take(range, lengths[0] * sizeof *range);
    }
    if (list)
        dio_osg_record_set(set, "vector", dio_osg_packed(DIO_OSG_UINT32, list));
    return set;
}

/* Takes @set, the only one of its mesh, and returns it or the one that it shares. */
static DioOsgRecord *share_set(DioOsgExport *export, DioOsgRecord *set, GBytes *indices,
                               const DioOsgArrayNotes *notes)
{
    DioOsgRecord *known = dio_osg_find_shared(export, indices, DIO_OSG_INDICES, notes);

    if (known && known->klass == set->klass &&
        dio_osg_record_get_number(known, "Mode") == dio_osg_record_get_number(set, "Mode")) {
        dio_osg_record_unref(set);
        return dio_osg_record_ref(known);
    }
    dio_osg_offer_shared(export, indices, DIO_OSG_INDICES, set);
    return set;
}

GArray *dio_osg_write_sets(DioOsgExport *export, DioOsgJob *job, const DioOsgArrayNotes *notes)
{
    const DioOsgRuns runs = dio_osg_get_runs((DioMesh *) job->object);
    const guint copies = dio_mesh_get_copies(runs.mesh);
    g_auto(DioOsgValue) noted = dio_osg_get_kept(NULL, job->object, "sets");
    g_auto(DioOsgValue) models = dio_osg_get_kept(export, job->object, "set-models");
    g_autoptr(GBytes) layout = dio_osg_value_pack(&noted, DIO_OSG_UINT32);
    g_autoptr(GArray) first_runs = g_array_new(FALSE, FALSE, sizeof(guint32));
    gsize count;
    const DioOsgSetShape *shapes = dio_bytes_elements(layout, sizeof *shapes, &count);

    if (!can_draw(&runs, shapes, count)) {
        g_bytes_unref(layout);
        layout = choose_shapes(&runs, export->has_wide_indices);
        shapes = dio_bytes_elements(layout, sizeof *shapes, &count);
    }
    for (gsize i = 0, run = 0, at = 0; i < count; run += count_runs(&shapes[i++])) {
        DioOsgRecord *set = make_set(&runs, &shapes[i], dio_osg_record_at(&models, i), run, &at);

        if (copies > 1 || dio_osg_record_get_number(set, "NumInstances") > 1)
            dio_osg_record_set(set, "NumInstances", dio_osg_number(copies));
        if (export->notes_sharing && copies == 1 && runs.indices && runs.n_lengths == 0 &&
            shapes->draw >= DIO_OSG_DRAW_BYTES)
            set = share_set(export, set, runs.mesh->indices, notes);
        dio_osg_record_append(job->record, "PrimitiveSetList", dio_osg_object(set));
        g_array_append_val(first_runs, (guint32){run});
    }
    return count > 0 && count < runs.count ? g_steal_pointer(&first_runs) : NULL;
}
