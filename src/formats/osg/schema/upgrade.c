#include "formats/osg/schema/upgrade.h"

#include "formats/osg/record/indices.h"

#include <glib/gi18n-lib.h>

#define BIND_UNDEFINED (-1)
#define BIND_PER_VERTEX 4
/* Index arrays can be shared, so that a small file could ask for any amount. */
#define EXPANSION_ALLOWANCE ((gint64) 1 << 28)
#define EXPANSION_RATIO 64

/* The items of a `bound_array`. */
enum { ARRAY, INDICES, BINDING, NORMALIZE, N_ITEMS };

typedef enum { DROPPED, BOUND_ARRAY, BOUND_ARRAYS, TEXTURE_ARRAYS, USER_DATA, WEIGHTS } Change;

static const struct {
    const char *old, *now;
    Change change;
} changes[] = {
    {"OldVertexData", "VertexArray", BOUND_ARRAY},
    {"OldNormalData", "NormalArray", BOUND_ARRAY},
    {"OldColorData", "ColorArray", BOUND_ARRAY},
    {"OldSecondaryColorData", "SecondaryColorArray", BOUND_ARRAY},
    {"OldFogCoordData", "FogCoordArray", BOUND_ARRAY},
    {"OldTexCoordData", "TexCoordArrayList", TEXTURE_ARRAYS},
    {"OldVertexAttribData", "VertexAttribArrayList", BOUND_ARRAYS},
    {"OldUserData", "UDC_UserData", USER_DATA},
    {"OldDescriptions", "UDC_Descriptions", USER_DATA},
    {"OldTextureWeights", "TextureWeights", WEIGHTS},
    /* The rest say nothing that is not worked out anew. */
    {"", "", DROPPED},
};

static const char *const short_arrays[] = {
    "ByteArray",   "UByteArray",  "ShortArray", "UShortArray", "IntArray",    "UIntArray",
    "FloatArray",  "DoubleArray", "Vec2bArray", "Vec3bArray",  "Vec4bArray",  "Vec4ubArray",
    "Vec2sArray",  "Vec3sArray",  "Vec4sArray", "Vec2fArray",  "Vec3fArray",  "Vec4fArray",
    "Vec2dArray",  "Vec3dArray",  "Vec4dArray", "Vec2ubArray", "Vec3ubArray", "Vec2usArray",
    "Vec3usArray", "Vec4usArray", "Vec2iArray", "Vec3iArray",  "Vec4iArray",  "Vec2uiArray",
    "Vec3uiArray", "Vec4uiArray",
};
static const char *const short_primitives[] = {
    "DrawArrays", "DrawArraysLength", "DrawElementsUByte", "DrawElementsUShort", "DrawElementsUInt",
};
/* A name in the short notation, and that of its class. */
static const char *const other_names[][2] = {
    {"Vec2fArray", "Vec2Array"},
    {"Vec3fArray", "Vec3Array"},
    {"Vec4fArray", "Vec4Array"},
    {"DrawArraysLength", "DrawArrayLengths"},
};
static const char *const early_colors[] = {"UByte4Array", "UVec4bArray"};

const char *dio_osg_short_get_name(int number)
{
    if ((guint) number < G_N_ELEMENTS(short_arrays))
        return short_arrays[number];
    if ((guint) number - DIO_OSG_FIRST_PRIMITIVES < G_N_ELEMENTS(short_primitives))
        return short_primitives[number - DIO_OSG_FIRST_PRIMITIVES];
    return NULL;
}

/* Without its library; "" if there is none. */
static const char *get_class_name(int number)
{
    const char *name = dio_osg_short_get_name(number);

    for (guint i = 0; name && i < G_N_ELEMENTS(other_names); i++)
        if (g_str_equal(name, other_names[i][0]))
            return other_names[i][1];
    return name ? name : "";
}

const DioOsgClass *dio_osg_short_get_class(guint32 number)
{
    char name[32] = "osg::";

    g_strlcat(name, get_class_name((int) number), sizeof name);
    return dio_osg_class_find(name);
}

static gboolean is_spelled(const char *own, const char *name, gsize length)
{
    return own && *own == *name && strlen(own) == length && memcmp(own, name, length) == 0;
}

int dio_osg_short_find_name(const char *name, gsize length)
{
    const int end = DIO_OSG_FIRST_PRIMITIVES + (int) G_N_ELEMENTS(short_primitives);

    for (int i = 0; i < end; i++)
        if (is_spelled(dio_osg_short_get_name(i), name, length))
            return i;
    for (guint i = 0; i < G_N_ELEMENTS(other_names); i++)
        if (is_spelled(other_names[i][1], name, length))
            return dio_osg_short_find_name(other_names[i][0], strlen(other_names[i][0]));
    for (guint i = 0; i < G_N_ELEMENTS(early_colors); i++)
        if (is_spelled(early_colors[i], name, length))
            return dio_osg_short_find_name("Vec4ubArray", strlen("Vec4ubArray"));
    return -1;
}

int dio_osg_short_find_class(const DioOsgClass *klass)
{
    const char *name = strrchr(klass->name, ':') + 1;
    return dio_osg_short_find_name(name, strlen(name));
}

static guint find_change(const DioOsgProperty *old)
{
    guint i = 0;

    while (changes[i].change != DROPPED && !g_str_equal(changes[i].old, old->name))
        i++;
    return i;
}

gboolean dio_osg_field_stands_for(const DioOsgField *field, const DioOsgProperty *property)
{
    return g_str_equal(changes[find_change(field->property)].now, property->name);
}

static void apply_indices(DioOsgDecoder *decoder, DioOsgRecord *array, const DioOsgValue *indices,
                          guint32 place)
{
    const DioOsgProperty *vector = dio_osg_class_find_property(array->klass, "vector");
    const DioOsgValue *all = dio_osg_record_get_value(array, vector);
    const guint width = vector->type->width;

    decoder->expanded +=
        (gint64) (dio_osg_value_count(indices) * width * dio_osg_scalar_size(all->scalar));
    if (decoder->expanded > EXPANSION_ALLOWANCE + EXPANSION_RATIO * decoder->reading->size)
        dio_osg_refuse(decoder->reading, DIO_ERROR_LIMIT, place,
                       _("an array is too large: the limit is 1 GiB"));
    else
        dio_osg_record_set_value(
            array, vector, dio_osg_apply_indices(decoder->reading, all, width, indices, place));
}

/* An array that is bound in two ways becomes two. */
static DioOsgValue bind_array(DioOsgDecoder *decoder, const DioOsgValue *bound, Change change,
                              guint32 place)
{
    DioOsgRecord *array = dio_osg_value_record(&bound->items[ARRAY]);
    const DioOsgRecord *indices = dio_osg_value_record(&bound->items[INDICES]);
    const double binding =
        change == TEXTURE_ARRAYS ? BIND_PER_VERTEX : bound->items[BINDING].number;
    const double normalize = bound->items[NORMALIZE].number != 0;

    if (!array || !dio_osg_class_find_property(array->klass, "vector"))
        return dio_osg_value_copy(&bound->items[ARRAY]);

    const gboolean differs = binding != BIND_UNDEFINED && dio_osg_record_find(array, "Binding") &&
                             (dio_osg_record_get_number(array, "Binding") != binding ||
                              dio_osg_record_get_number(array, "Normalize") != normalize);
    array =
        indices || differs ? dio_osg_record_recast(array, array->klass) : dio_osg_record_ref(array);
    if (binding != BIND_UNDEFINED) {
        dio_osg_record_set(array, "Binding", dio_osg_number(binding));
        dio_osg_record_set(array, "Normalize", dio_osg_number(normalize));
    }
    if (indices)
        apply_indices(decoder, array, dio_osg_record_get(indices, "vector"), place);
    return dio_osg_object(array);
}

static void change_entry(DioOsgDecoder *decoder, DioOsgRecord *record,
                         const DioOsgProperty *property)
{
    g_auto(DioOsgValue) old = dio_osg_record_steal(record, property->name);
    const guint row = find_change(property);
    const Change change = changes[row].change;
    const char *now = changes[row].now;
    DioOsgRecord *container = dio_osg_record_get_record(record, "UserDataContainer");

    if (change == BOUND_ARRAY) {
        dio_osg_record_set(record, now, bind_array(decoder, &old, change, record->place));
    } else if (change == BOUND_ARRAYS || change == TEXTURE_ARRAYS) {
        dio_osg_record_reset(record, now);
        for (guint i = 0; i < old.length; i++)
            dio_osg_record_append(record, now,
                                  bind_array(decoder, &old.items[i], change, record->place));
    } else if (change == WEIGHTS) {
        DioOsgRecord *array = dio_osg_record_new_named("osg::FloatArray");

        dio_osg_record_set(array, "vector", dio_osg_value_copy(&old));
        dio_osg_record_set(record, now, dio_osg_object(array));
    } else if (change == USER_DATA) {
        /* One that is there may be shared. */
        container = container ? dio_osg_record_recast(
                                    container, dio_osg_class_find("osg::DefaultUserDataContainer"))
                              : dio_osg_record_new_named("osg::DefaultUserDataContainer");
        dio_osg_record_set(container, now, dio_osg_value_copy(&old));
        dio_osg_record_set(record, "UserDataContainer", dio_osg_object(container));
    }
}

void dio_osg_upgrade(DioOsgDecoder *decoder, DioOsgRecord *record)
{
    const DioOsgClass *klass = record->klass;

    for (guint i = 0; i < klass->n_fields; i++)
        if (klass->fields[i].is_old && dio_osg_record_find(record, klass->fields[i].property->name))
            change_entry(decoder, record, klass->fields[i].property);
}

static DioOsgValue unbind_array(const DioOsgValue *value)
{
    const DioOsgRecord *array = dio_osg_value_record(value);
    const DioOsgValue items[N_ITEMS] = {
        [ARRAY] = dio_osg_value_copy(value),
        [BINDING] = dio_osg_number(array ? dio_osg_record_get_number(array, "Binding") : 0),
        [NORMALIZE] = dio_osg_number(array ? dio_osg_record_get_number(array, "Normalize") : 0),
    };

    return dio_osg_list(items, N_ITEMS);
}

DioOsgValue dio_osg_downgrade(const DioOsgRecord *record, const DioOsgField *field)
{
    const guint row = find_change(field->property);
    const DioOsgValue *now = dio_osg_record_find(record, changes[row].now);
    DioOsgValue old = dio_osg_nothing;

    if (!now)
        return old;
    if (changes[row].change == BOUND_ARRAY)
        return unbind_array(now);
    if (changes[row].change == WEIGHTS && now->form == DIO_OSG_RECORD)
        return dio_osg_value_copy(dio_osg_record_get(now->record, "vector"));
    for (guint i = 0; now->form == DIO_OSG_LIST && i < now->length; i++)
        dio_osg_list_add(&old, unbind_array(&now->items[i]));
    return old;
}
