/* Reading primitive sets. */
#include "formats/osg/classes/primitives.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

const char *const dio_osg_draw_classes[DIO_OSG_N_DRAWS] = {
    "osg::DrawArrays",         "osg::DrawArrayLengths", "osg::DrawElementsUByte",
    "osg::DrawElementsUShort", "osg::DrawElementsUInt",
};

/* DIO_OSG_N_DRAWS for any other. */
static DioOsgDraw classify(const DioOsgRecord *set)
{
    for (DioOsgDraw draw = DIO_OSG_N_DRAWS; draw-- > 0;)
        if (dio_osg_record_is(set, dio_osg_draw_classes[draw]))
            return draw;
    return DIO_OSG_N_DRAWS;
}

static double get_setting(const DioOsgRecord *set, const char *name)
{
    const DioOsgValue *value = dio_osg_record_find(set, name);
    return value ? dio_osg_value_number(value, 0) : 0;
}

/* @set may be NULL. */
static double get_copies(const DioOsgRecord *set)
{
    return set ? MAX(get_setting(set, "NumInstances"), 1) : 1;
}

gboolean dio_osg_geometry_is_mesh(const DioOsgRecord *record)
{
    const DioOsgValue *sets = dio_osg_record_get(record, "PrimitiveSetList");

    for (gsize i = 0; i < dio_osg_value_count(sets); i++) {
        const DioOsgRecord *set = dio_osg_record_at(sets, i);

        if (set && (classify(set) == DIO_OSG_N_DRAWS || get_setting(set, "Mode") < 0 ||
                    get_setting(set, "Mode") > DIO_PRIMITIVE_POLYGON ||
                    get_copies(set) != get_copies(dio_osg_record_at(sets, 0))))
            return FALSE;
    }
    return TRUE;
}

/* Its indices or lengths as guint32, which it holds in place of its own from now on. Borrowed. */
static GBytes *get_list(DioOsgImport *import, DioOsgRecord *set)
{
    DioOsgValue *vector = dio_osg_record_find(set, "vector");

    /* A set that a project has kept comes as used already, and with numbers of its own size. */
    if (vector &&
        (!set->is_used || vector->form != DIO_OSG_PACKED || vector->scalar != DIO_OSG_UINT32)) {
        GBytes *list = dio_osg_value_pack(vector, DIO_OSG_UINT32);

        dio_osg_value_clear(vector);
        *vector = dio_osg_packed(DIO_OSG_UINT32, dio_osg_share(import, list));
    }
    set->is_used = TRUE;
    return vector && g_bytes_get_size(vector->packed) > 0 ? vector->packed : NULL;
}

typedef struct {
    DioOsgImport *import;
    DioOsgFrame *frame;
    gsize n_vertices;
    GArray *lengths, *sets, *modes, *shapes;
    GArray *indices; /* NULL while the vertices are drawn in order */
    gsize total;
    gsize overreach; /* the most vertices that a run wants, if there are fewer */
} Runs;

static void add_range(GArray *indices, gsize first, gsize count)
{
    const guint start = indices->len;

    g_array_set_size(indices, start + count);
    for (gsize i = 0; i < count; i++)
        g_array_index(indices, guint32, start + i) = first + i;
}

/* Without @indices, the run is of vertices in order. */
static void add_run(Runs *self, gint32 mode, const guint32 *indices, gsize first, gsize count)
{
    if (!indices && first + count > self->n_vertices) {
        if (count > 0)
            self->overreach = MAX(self->overreach, first + count);
        count = first < self->n_vertices ? self->n_vertices - first : 0;
    }
    if (MAX(self->total + count, self->lengths->len) > DIO_MAX_ARRAY_BYTES / sizeof(guint32)) {
        dio_osg_refuse_array(self->import, self->frame);
        return;
    }

    if (!self->indices && count > 0 && (indices || first != self->total)) {
        self->indices = g_array_new(FALSE, FALSE, sizeof(guint32));
        add_range(self->indices, 0, self->total);
    }
    if (self->indices && indices)
        g_array_append_vals(self->indices, indices, count);
    else if (self->indices)
        add_range(self->indices, first, count);

    self->total += count;
    g_array_append_val(self->lengths, (guint32){count});
    g_array_append_val(self->sets, self->shapes->len);
    g_array_append_val(self->modes, mode);
}

static guint32 get_count(const DioOsgRecord *set, const char *name)
{
    return (guint32) CLAMP(get_setting(set, name), 0, G_MAXUINT32);
}

static void add_set(Runs *self, DioOsgRecord *set)
{
    const gint32 mode = (gint32) get_setting(set, "Mode");
    DioOsgSetShape shape = {classify(set), get_count(set, "First")};
    gsize count, first = shape.first;
    const guint32 *list = dio_bytes_elements(get_list(self->import, set), sizeof *list, &count);

    if (shape.draw == DIO_OSG_DRAW_LENGTHS)
        shape.n_lengths = (guint32) count;
    if (shape.n_lengths == 0)
        add_run(self, mode, list, first, list ? count : get_count(set, "Count"));
    for (gsize i = 0; i < shape.n_lengths; first += list[i++])
        add_run(self, mode, NULL, first, list[i]);
    g_array_append_val(self->shapes, shape);
}

static GBytes *array_to_bytes(const GArray *array)
{
    return g_bytes_new(array->data, array->len * sizeof(guint32));
}

static void note_shapes(DioOsgImport *import, DioOsgFrame *frame, const DioOsgSetShape *shapes,
                        gsize count, gsize n_vertices)
{
    const gboolean is_large = n_vertices > G_MAXUINT16 + 1;

    if (!import->has_indices && !is_large && count == 1 && shapes->draw >= DIO_OSG_DRAW_BYTES) {
        import->has_indices = TRUE;
        import->has_wide_indices = shapes->draw == DIO_OSG_DRAW_INTS;
    }

    const DioOsgDraw usual =
        is_large || import->has_wide_indices ? DIO_OSG_DRAW_INTS : DIO_OSG_DRAW_SHORTS;
    if (count > 1 || (count == 1 && shapes->draw != usual &&
                      (shapes->draw != DIO_OSG_DRAW_ARRAYS || shapes->first > 0)))
        dio_osg_note(frame, "sets",
                     dio_osg_packed(DIO_OSG_UINT32, g_bytes_new(shapes, count * sizeof *shapes)));
}

static void note_models(DioOsgFrame *frame, const DioOsgValue *sets)
{
    static const char *const taken[] = {"Mode", "vector", "First", "Count"};
    DioOsgValue models = {0};

    for (gsize i = 0, place = 0; i < dio_osg_value_count(sets); i++) {
        const DioOsgRecord *set = dio_osg_record_at(sets, i);
        guint n_taken = 0;

        for (gsize at = 0; set && n_taken < set->n_entries && at < G_N_ELEMENTS(taken); at++)
            n_taken += dio_osg_record_find(set, taken[at]) != NULL;
        if (set && n_taken < set->n_entries) {
            DioOsgRecord *model = dio_osg_record_recast(set, set->klass);

            for (gsize at = 0; at < G_N_ELEMENTS(taken); at++)
                dio_osg_record_reset(model, taken[at]);
            while (dio_osg_value_count(&models) < place)
                dio_osg_list_add(&models, dio_osg_nothing);
            dio_osg_list_add(&models, dio_osg_object(model));
        }
        place += set != NULL;
    }
    dio_osg_note(frame, "set-models", models);
}

GArray *dio_osg_read_sets(DioOsgImport *import, DioOsgFrame *frame, DioOsgArrayNotes *notes)
{
    g_auto(DioOsgValue) sets = dio_osg_record_steal(frame->record, "PrimitiveSetList");
    DioOsgRecord *only = dio_osg_value_count(&sets) == 1 ? dio_osg_record_at(&sets, 0) : NULL;
    DioMesh *mesh = (DioMesh *) frame->object;
    const DioOsgDraw draw = classify(only);
    Runs runs = {import, frame};

    dio_bytes_elements(mesh->positions, 3 * sizeof(float), &runs.n_vertices);
    note_models(frame, &sets);
    if (get_copies(dio_osg_record_at(&sets, 0)) > 1)
        dio_osg_set(mesh, "copies",
                    &DIO_VALUE(INT, .integer = (gint32) MIN(get_copies(dio_osg_record_at(&sets, 0)),
                                                            G_MAXINT32)));
    if (only && only->is_used)
        notes->shared |= 1U << DIO_OSG_INDICES;
    if (only && draw >= DIO_OSG_DRAW_BYTES && get_list(import, only)) {
        mesh->mode = (gint32) get_setting(only, "Mode");
        mesh->indices = g_bytes_ref(get_list(import, only));
        note_shapes(import, frame, &(DioOsgSetShape){draw}, 1, runs.n_vertices);
        return NULL;
    }

    g_autoptr(GArray) lengths = runs.lengths = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) run_sets = runs.sets = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) modes = runs.modes = g_array_new(FALSE, FALSE, sizeof(gint32));
    g_autoptr(GArray) shapes = runs.shapes = g_array_new(FALSE, FALSE, sizeof(DioOsgSetShape));

    for (gsize i = 0; i < dio_osg_value_count(&sets) && !import->reading.error; i++)
        if (dio_osg_record_at(&sets, i))
            add_set(&runs, dio_osg_record_at(&sets, i));
    note_shapes(import, frame, (DioOsgSetShape *) (gpointer) shapes->data, shapes->len,
                runs.n_vertices);
    if (runs.overreach > 0)
        dio_osg_problem(import, frame,
                        _("the primitive sets of this Geometry need %zu vertices, but it has %zu"),
                        runs.overreach, runs.n_vertices);
    if (lengths->len == 0)
        g_array_append_val(lengths, (guint32){0});
    else
        mesh->mode = g_array_index(modes, gint32, 0);

    if (lengths->len > 1 || (!runs.indices && runs.total != runs.n_vertices))
        mesh->run_lengths = array_to_bytes(lengths);
    for (guint i = 0; i < modes->len && !mesh->run_modes; i++) {
        if (g_array_index(modes, gint32, i) != mesh->mode)
            mesh->run_modes = array_to_bytes(modes);
    }
    if (runs.indices)
        mesh->indices = dio_bytes_take_array(runs.indices);
    return run_sets->len > shapes->len ? g_steal_pointer(&run_sets) : NULL;
}
