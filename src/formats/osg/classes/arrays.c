#include "formats/osg/classes/arrays.h"

#include "core/limits.h"

#include <glib/gi18n-lib.h>

/* The last property of an array class is its own. */
static const DioOsgType *get_vector_type(const DioOsgClass *klass)
{
    const DioOsgProperty *last = klass->properties[klass->n_properties - 1];
    return klass->parent && g_str_equal(klass->parent->name, "osg::Array") ? last->type : NULL;
}

guint dio_osg_array_get_width(const DioOsgRecord *array)
{
    const DioOsgType *type = array ? get_vector_type(array->klass) : NULL;
    return type ? type->width : 0;
}

const double dio_osg_bindings[DIO_BINDING_PER_PRIMITIVE + 1] = {4, 1, 2, 3};

int dio_osg_array_find_binding(const DioOsgRecord *array)
{
    const double own = dio_osg_record_get_number(array, "Binding");

    for (int binding = 0; binding <= DIO_BINDING_PER_PRIMITIVE; binding++)
        if (dio_osg_bindings[binding] == own)
            return binding;
    return -1;
}

/* The number that stands for 1. */
static double get_full(DioOsgScalar scalar, DioOsgChannel channel)
{
    static const double fulls[] = {1,          G_MAXINT8,   G_MAXUINT8, G_MAXINT16, G_MAXUINT16,
                                   G_MAXINT32, G_MAXUINT32, 1,          1};
    return channel == DIO_OSG_NORMALS || channel == DIO_OSG_COLORS ? fulls[scalar] : 1;
}

static gboolean are_finite(GBytes *floats)
{
    gsize count;
    const guint32 *bits = dio_bytes_elements(floats, sizeof *bits, &count);
    guint64 carried = 0;
    gsize i = 0;

    /* Two at a time: only a full exponent carries into the sign. */
    for (guint64 pair; i + 1 < count; i += 2) {
        memcpy(&pair, bits + i, sizeof pair);
        carried |= (pair & 0x7f8000007f800000) + 0x0080000000800000;
    }
    if (i < count)
        carried |= (bits[i] & 0x7f800000) + 0x00800000;
    return (carried & 0x8000000080000000) == 0;
}

/* Missing numbers are 0, 0, 0, 1, and those that are not finite are 0. */
static GBytes *convert(const DioOsgRecord *array, DioOsgChannel channel, guint width,
                       DioOsgScalar scalar)
{
    const DioOsgType *type = get_vector_type(array->klass);
    const DioOsgValue *vector = dio_osg_record_get(array, "vector");
    const gsize count = dio_osg_value_count(vector) / type->width;
    const double full = get_full(type->scalar, channel);

    if (count == 0 || vector->form != DIO_OSG_PACKED ||
        count > DIO_MAX_ARRAY_BYTES / sizeof(float) / width)
        return NULL;

    gconstpointer numbers = g_bytes_get_data(vector->packed, NULL);
    gpointer out = g_malloc_n(count * width, dio_osg_scalar_size(scalar));
    for (gsize i = 0; i < count; i++) {
        for (gsize c = 0; c < width; c++) {
            const double number =
                c < type->width
                    ? dio_osg_scalar_get(vector->scalar, numbers, i * type->width + c) / full
                    : c == 3;
            dio_osg_scalar_set(scalar, out, i * width + c, isfinite(number) ? number : 0);
        }
    }
    return g_bytes_new_take(out, count * width * dio_osg_scalar_size(scalar));
}

/* Returns the numbers that an array of @klass would hold for the @floats, from @origin. */
static DioOsgValue convert_back(const DioOsgClass *klass, GBytes *floats, DioOsgChannel channel,
                                guint width, DioVec3 origin)
{
    const DioOsgType *type = get_vector_type(klass);
    const double full = get_full(type->scalar, channel), from[] = {origin.x, origin.y, origin.z, 0};
    gsize count;
    const float *numbers = dio_bytes_elements(floats, width * sizeof(float), &count);

    if (type->scalar == DIO_OSG_FLOAT && type->width == width)
        return dio_osg_packed(DIO_OSG_FLOAT,
                              g_bytes_new_from_bytes(floats, 0, count * width * sizeof(float)));

    gpointer out = g_malloc_n(count * type->width, dio_osg_scalar_size(type->scalar));
    for (gsize i = 0; i < count; i++) {
        for (gsize c = 0; c < type->width; c++) {
            const double number = (c < width ? numbers[i * width + c] + from[c] : c == 3) * full;
            dio_osg_scalar_set(type->scalar, out, i * type->width + c,
                               type->scalar < DIO_OSG_FLOAT ? rint(number) : number);
        }
    }
    return dio_osg_packed(
        type->scalar,
        g_bytes_new_take(out, count * type->width * dio_osg_scalar_size(type->scalar)));
}

static gboolean is_precise(const DioOsgRecord *array, DioOsgChannel channel)
{
    return channel == DIO_OSG_POSITIONS && get_vector_type(array->klass)->scalar == DIO_OSG_DOUBLE;
}

/* Returns one reference. Precise positions set @origin. */
static GBytes *make_floats(const DioOsgRecord *array, DioOsgChannel channel, guint width,
                           DioVec3 *origin)
{
    *origin = dio_vec3(0, 0, 0);
    if (!is_precise(array, channel))
        return convert(array, channel, width, DIO_OSG_FLOAT);

    g_autoptr(GBytes) doubles = convert(array, channel, width, DIO_OSG_DOUBLE);
    g_autoptr(DioObject) scratch = dio_object_new(&dio_mesh_type);
    gsize count;
    const double *xyz = dio_bytes_elements(doubles, sizeof(DioVec3), &count);

    dio_mesh_set_precise_positions((DioMesh *) scratch, xyz, count);
    *origin = dio_mesh_get_origin((DioMesh *) scratch);
    return g_steal_pointer(&((DioMesh *) scratch)->positions);
}

static const char *get_plain_class(guint width)
{
    static const char *const names[] = {"osg::FloatArray", "osg::Vec2Array", "osg::Vec3Array",
                                        "osg::Vec4Array"};
    return names[width - 1];
}

/* Its own numbers, if a Mesh can have them as they are. */
static DioOsgValue *find_plain_floats(DioOsgRecord *array, guint width)
{
    DioOsgValue *vector = dio_osg_record_find(array, "vector");

    return vector && vector->scalar == DIO_OSG_FLOAT &&
                   dio_osg_record_is(array, get_plain_class(width)) &&
                   g_bytes_get_size(vector->packed) % (width * sizeof(float)) == 0
               ? vector
               : NULL;
}

void dio_osg_array_notes_add_model(DioOsgArrayNotes *notes, DioOsgChannel channel,
                                   DioOsgValue model)
{
    while (dio_osg_value_count(&notes->models) <= channel)
        dio_osg_list_add(&notes->models, dio_osg_nothing);
    notes->models.items[channel] = model;
}

/* What an array that is not plain became. */
typedef struct {
    GBytes *floats;
    DioVec3 origin;
    gboolean comes_back;
} Conversion;

static void conversion_free(gpointer self)
{
    g_bytes_unref(((Conversion *) self)->floats);
    g_free(self);
}

/* Many may share one array, so it is converted once for each kind of use. */
static const Conversion *get_conversion(DioOsgImport *import, DioOsgRecord *array,
                                        DioOsgChannel channel, guint width)
{
    const gsize use = 4 * (gsize) MIN(channel, DIO_OSG_UNIT0) + width - 1;
    GBytes *known = g_hash_table_lookup(import->converted, (char *) array + use);
    if (known)
        return g_bytes_get_data(known, NULL);

    Conversion *self = g_new(Conversion, 1);
    self->floats = dio_osg_share(import, make_floats(array, channel, width, &self->origin));
    g_auto(DioOsgValue) back =
        self->floats ? convert_back(array->klass, self->floats, channel, width, self->origin)
                     : dio_osg_nothing;
    self->comes_back = dio_osg_value_equal(&back, dio_osg_record_get(array, "vector"));

    g_ptr_array_add(import->held, dio_osg_record_ref(array));
    g_hash_table_insert(import->converted, (char *) array + use,
                        g_bytes_new_with_free_func(self, sizeof *self, conversion_free, self));
    return self;
}

static gboolean has_bad_number(const DioOsgRecord *array)
{
    const DioOsgValue *vector = dio_osg_record_get(array, "vector");

    for (gsize i = 0; i < dio_osg_value_count(vector); i++)
        if (!isfinite(dio_osg_value_number(vector, i)))
            return TRUE;
    return FALSE;
}

/* Where every mesh has been different for a long while, only some are looked for. */
static GBytes *share_positions(DioOsgImport *import, GBytes *positions)
{
    enum { LONG_WHILE = 1024, SOME = 13 };

    if (++import->n_unique_positions > LONG_WHILE && import->n_unique_positions % SOME != 0)
        return positions;

    const guintptr own = (guintptr) positions;
    GBytes *shared = dio_osg_share(import, positions);
    if ((guintptr) shared != own)
        import->n_unique_positions = 0;
    return shared;
}

GBytes *dio_osg_read_array(DioOsgImport *import, DioOsgFrame *frame, DioOsgRecord *array,
                           DioOsgChannel channel, guint width, DioOsgArrayNotes *notes)
{
    enum { UNUSED, USED, FINITE };
    DioOsgValue *plain = find_plain_floats(array, width);
    const gboolean is_new = array->is_used == UNUSED;
    GBytes *floats;

    notes->shared |= (guint32) !is_new << channel;
    if (is_new)
        array->is_used = plain && are_finite(plain->packed) ? FINITE : USED;
    if (plain && array->is_used == FINITE) {
        if (is_new)
            plain->packed = channel == DIO_OSG_POSITIONS ? share_positions(import, plain->packed)
                                                         : dio_osg_share(import, plain->packed);
        floats = g_bytes_ref(plain->packed);
        if (array->n_entries == 1 + !!dio_osg_record_find(array, "Binding"))
            return floats;
    } else {
        const Conversion *conversion = get_conversion(import, array, channel, width);
        if (!conversion->floats)
            return NULL;

        floats = g_bytes_ref(conversion->floats);
        if (is_precise(array, channel))
            dio_osg_set(frame->object, "origin", &DIO_VALUE(VEC3, .vec3 = conversion->origin));
        if (!conversion->comes_back) {
            if (is_new && channel == DIO_OSG_POSITIONS && has_bad_number(array))
                dio_osg_problem(import, frame, _("a vertex is not a number, and is drawn at 0"));
            dio_osg_array_notes_add_model(notes, channel, dio_osg_import_helper(import, array));
            return floats;
        }
    }

    DioOsgRecord *model = dio_osg_record_recast(array, array->klass);
    dio_osg_record_reset(model, "vector");
    dio_osg_record_reset(model, "Binding");
    dio_osg_array_notes_add_model(notes, channel, dio_osg_object(model));
    return floats;
}

/* Arrays that only happen to be equal are one here, so one is shared only within its kind of use.
 */
static gpointer identify(GBytes *data, DioOsgChannel channel)
{
    return (char *) data + 1 + (channel == DIO_OSG_INDICES ? 4 : MIN(channel, DIO_OSG_UNIT0));
}

/* A project writes a shared array for each user, so those are known again by their numbers. */
static GBytes *get_first_equal(DioOsgExport *export, GBytes *data)
{
    GBytes *first = export->notes_sharing ? g_hash_table_lookup(export->arrays, data) : data;

    if (!first)
        g_hash_table_add(export->arrays, first = g_bytes_ref(data));
    return first;
}

DioOsgRecord *dio_osg_find_shared(DioOsgExport *export, GBytes *data, DioOsgChannel channel,
                                  const DioOsgArrayNotes *notes)
{
    if (export->notes_sharing && !(notes->shared & 1U << channel))
        return NULL;

    GBytes *first = get_first_equal(export, data);
    DioOsgRecord *record = g_hash_table_lookup(export->parts, identify(first, channel));

    for (DioOsgChannel other = 0; export->notes_sharing && !record && other <= DIO_OSG_UNIT0;
         other++)
        record = g_hash_table_lookup(export->parts, identify(first, other));
    return record;
}

void dio_osg_offer_shared(DioOsgExport *export, GBytes *data, DioOsgChannel channel,
                          DioOsgRecord *record)
{
    g_ptr_array_add(export->held, g_bytes_ref(data));
    g_hash_table_insert(export->parts, identify(get_first_equal(export, data), channel),
                        dio_osg_record_ref(record));
}

static gboolean gives(const DioOsgRecord *array, GBytes *floats, DioOsgChannel channel, guint width,
                      DioVec3 origin)
{
    DioVec3 own;
    g_autoptr(GBytes) again = make_floats(array, channel, width, &own);

    return again && g_bytes_equal(again, floats) && dio_vec3_distance(own, origin) == 0;
}

static DioOsgRecord *make_array(const DioOsgRecord *model, const DioOsgClass *klass, GBytes *floats,
                                DioOsgChannel channel, guint width, DioVec3 origin)
{
    DioOsgRecord *array = model ? dio_osg_record_recast(model, klass) : dio_osg_record_new(klass);

    dio_osg_record_set(array, "vector", convert_back(klass, floats, channel, width, origin));
    return array;
}

/* Returns one reference: to the model if that has the numbers, or else to the nearest to it. */
static DioOsgRecord *follow_model(DioOsgRecord *model, GBytes *floats, DioOsgChannel channel,
                                  guint width, DioVec3 origin, double binding)
{
    const gboolean needs_doubles = dio_vec3_length(origin) > 0;
    const DioOsgClass *plain =
        dio_osg_class_find(needs_doubles ? "osg::Vec3dArray" : get_plain_class(width));

    if (model && dio_osg_record_find(model, "vector") &&
        (dio_osg_record_get_number(model, "Binding") == binding ||
         (channel != DIO_OSG_NORMALS && channel != DIO_OSG_COLORS)) &&
        gives(model, floats, channel, width, origin))
        return dio_osg_record_ref(model);

    DioOsgRecord *array =
        make_array(model, model ? model->klass : plain, floats, channel, width, origin);
    if (array->klass != plain && !gives(array, floats, channel, width, origin)) {
        dio_osg_record_unref(array);
        array = make_array(model, plain, floats, channel, width, origin);
        dio_osg_record_reset(array, "Normalize");
    }
    dio_osg_record_set(array, "Binding", dio_osg_number(binding));
    return array;
}

DioOsgValue dio_osg_write_array(DioOsgExport *export, const DioMesh *mesh, GBytes *floats,
                                DioOsgChannel channel, guint width, double binding,
                                const DioOsgArrayNotes *notes)
{
    if (!floats || g_bytes_get_size(floats) < width * sizeof(float))
        return dio_osg_nothing;

    const DioVec3 origin =
        channel == DIO_OSG_POSITIONS ? dio_mesh_get_origin(mesh) : dio_vec3(0, 0, 0);
    DioOsgRecord *model = dio_osg_record_at(&notes->models, channel);
    DioOsgRecord *array = dio_osg_find_shared(export, floats, channel, notes);

    if (!dio_osg_array_get_width(model))
        model = NULL;
    /* Equal floats may stand at different origins. */
    if (array && dio_osg_record_get_number(array, "Binding") == binding &&
        (model ? model->klass == array->klass : dio_osg_record_is(array, get_plain_class(width))) &&
        (is_precise(array, channel) ? gives(array, floats, channel, width, origin)
                                    : dio_vec3_length(origin) == 0))
        return dio_osg_object(dio_osg_record_ref(array));

    array = follow_model(model, floats, channel, width, origin, binding);
    dio_osg_offer_shared(export, floats, channel, array);
    return dio_osg_object(array);
}
