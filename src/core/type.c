#include "core/error.h"
#include "core/private.h"

#include <glib/gi18n-lib.h>

#define MAX_REFERENCE_FIELDS 4096

const DioChoice dio_value_type_choices[] = {
    {"bool", N_("On or Off")},
    {"int", N_("Whole Number")},
    {"double", N_("Number")},
    {"vec2", N_("2D Vector")},
    {"vec3", N_("3D Vector")},
    {"vec4", N_("4D Vector")},
    {"color", N_("Colour")},
    {"rotation", N_("Rotation")},
    {"matrix", N_("Matrix")},
    {"string", N_("Text")},
    {NULL},
};

const DioChoice dio_range_components[] = {
    {"from", N_("From")},
    {"to", N_("To")},
    {NULL},
};

const DioChoice dio_frustum_components[] = {
    {"left", N_("L")}, {"right", N_("R")}, {"bottom", N_("B")}, {"top", N_("T")}, {NULL},
};
const DioChoice dio_area_components[] = {
    {"x", N_("X")}, {"y", N_("Y")}, {"width", N_("W")}, {"height", N_("H")}, {NULL},
};
const DioChoice dio_attenuation_components[] = {
    {"constant", N_("1")},
    {"linear", N_("d")},
    {"quadratic", N_("d²")},
    {NULL},
};

static const DioKind value_type_kinds[] = {
    DIO_KIND_BOOL, DIO_KIND_INT,   DIO_KIND_DOUBLE,   DIO_KIND_VEC2,   DIO_KIND_VEC3,
    DIO_KIND_VEC4, DIO_KIND_COLOR, DIO_KIND_ROTATION, DIO_KIND_MATRIX, DIO_KIND_STRING,
};

const DioField *dio_reference_fields[MAX_REFERENCE_FIELDS];
static guint n_reference_fields;
static GPtrArray *types;
static GHashTable *types_by_name;

DioKind dio_value_type_to_kind(DioValueType type)
{
    return value_type_kinds[type];
}

DioValueType dio_value_type_for_kind(DioKind kind)
{
    for (guint i = 0; i < G_N_ELEMENTS(value_type_kinds); i++)
        if (value_type_kinds[i] == kind)
            return (DioValueType) i;
    switch (kind) {
    case DIO_KIND_FLOAT:
    case DIO_KIND_MASK:
        return DIO_VALUE_TYPE_DOUBLE;
    case DIO_KIND_VEC2F:
        return DIO_VALUE_TYPE_VEC2;
    case DIO_KIND_VEC3F:
        return DIO_VALUE_TYPE_VEC3;
    case DIO_KIND_VEC4F:
        return DIO_VALUE_TYPE_VEC4;
    case DIO_KIND_FILE:
        return DIO_VALUE_TYPE_STRING;
    default:
        return DIO_VALUE_TYPE_INT;
    }
}

static void list_fields(const DioType *type)
{
    DioTypeInfo *info = type->info;
    GPtrArray *fields = g_ptr_array_new();
    if (type->parent) {
        *info = *type->parent->info;
        for (guint i = 0; i < info->n_fields; i++)
            g_ptr_array_add(fields, (gpointer) info->fields[i]);
    }
    for (const DioField *field = type->fields; field && field->name; field++) {
        g_ptr_array_add(fields, (gpointer) field);
        if (field->flags & DIO_FIELD_TIME)
            info->time = field;
        if (field->flags & DIO_FIELD_RETYPES)
            info->retypes = field;
        if (field->flags & DIO_FIELD_OUTPUT)
            info->output = field;
        if (field->kind == DIO_KIND_FILE)
            info->has_files = TRUE;
        if (field->initial_text)
            info->has_text_defaults = TRUE;
    }
    g_assert(n_reference_fields + fields->len < MAX_REFERENCE_FIELDS);
    info->references = &dio_reference_fields[n_reference_fields];
    for (guint i = 0; i < fields->len; i++)
        if (dio_field_is_reference(fields->pdata[i]))
            dio_reference_fields[n_reference_fields++] = fields->pdata[i];
    dio_reference_fields[n_reference_fields++] = NULL;
    info->lazy = info->lazy || (type->flags & DIO_TYPE_LAZY);
    info->n_fields = fields->len;
    info->fields = (const DioField **) g_ptr_array_free(fields, FALSE);
}

/* The bytes of a new object, but for default strings, which each object owns. */
static void make_prototype(const DioType *type)
{
    DioObject *prototype = g_malloc0(type->size);
    *prototype = (DioObject){.type = type,
                             .refs = 1,
                             .flags = DIO_OBJECT_STALE | (type->evaluate ? DIO_OBJECT_DIRTY : 0)};
    /* Variants last: they need `value-type`. */
    for (int variants = FALSE; variants <= TRUE; variants++) {
        for (guint i = 0; i < type->info->n_fields; i++) {
            const DioField *field = type->info->fields[i];
            if (dio_field_is_reference(field) || (field->flags & DIO_FIELD_RARE) ||
                (field->kind == DIO_KIND_VARIANT) != variants)
                continue;
            DioValue initial;
            dio_object_peek_default(prototype, field, &initial);
            if (dio_kind_is_text(initial.kind))
                initial.string = NULL;
            dio_storage_set(field, dio_object_find_storage(prototype, field), &initial);
        }
    }
    type->info->prototype = prototype;
}

void dio_type_prepare(const DioType *type)
{
    if (type->info->prototype)
        return;
    list_fields(type);
    make_prototype(type);
}

void dio_type_register(const DioType *type)
{
    if (!type || type->info->prototype)
        return;
    dio_type_register(type->parent);
    if (!types) {
        types = g_ptr_array_new();
        types_by_name = g_hash_table_new(g_str_hash, g_str_equal);
    }
    dio_type_prepare(type);
    g_ptr_array_add(types, (gpointer) type);
    if (!g_hash_table_insert(types_by_name, (gpointer) type->name, (gpointer) type))
        g_error("two types are named %s", type->name);
    dio_type_register(type->use_type);
    dio_type_register(&dio_use_type);
}

const DioType *const *dio_type_list(guint *n_types)
{
    *n_types = types->len;
    return (const DioType *const *) types->pdata;
}

const DioType *dio_type_find(const char *name)
{
    return g_hash_table_lookup(types_by_name, name);
}

const DioType *dio_type_parse(const char *name, const DioType *family, GError **error)
{
    const DioType *type = name ? dio_type_find(name) : NULL;

    if (!type)
        dio_fail(error, DIO_ERROR_NOT_FOUND, _("there is no type “%s”"), name ? name : "");
    else if (family && !(dio_type_is_a(type, family) && dio_type_is_offered(type)))
        dio_fail(error, DIO_ERROR_REFUSED, _("%s is no kind of %s that can be added"), name,
                 family->name);
    else
        return type;
    return NULL;
}

const DioField *dio_type_find_field(const DioType *self, const char *name)
{
    /* Backwards, since a type's own fields are the ones most asked for. */
    for (guint i = self->info->n_fields; i-- > 0;) {
        const DioField *field = self->info->fields[i];
        if (field->name[0] == name[0] && g_str_equal(field->name, name))
            return field;
    }
    return NULL;
}

guint dio_choices_count(const DioChoice *choices)
{
    guint count = 0;
    while (choices[count].name)
        count++;
    return count;
}

int dio_choices_find(const DioChoice *choices, const char *name)
{
    for (int i = 0; choices[i].name; i++)
        if (g_str_equal(choices[i].name, name))
            return i;
    return -1;
}
