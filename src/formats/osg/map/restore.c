/* Turning an object's kept tree back into values. A project may have been edited by hand, so
 * nothing in a tree is trusted. */
#include "core/tree.h"
#include "formats/osg/map/export.h"

#include <glib/gi18n-lib.h>

typedef struct {
    DioOsgExport *export; /* may be NULL */
    const DioObject *object;
    DioOsgResolveFunc resolve; /* may be NULL */
    gpointer data;
    gboolean lacks_object; /* a reference could not be followed */
} Restorer;

/* Returns one reference, or NULL. */
static GVariant *look_up(gconstpointer object, const char *key, const GVariantType *type)
{
    GVariant *tree = dio_object_get_foreign_properties(object);
    return tree ? g_variant_lookup_value(tree, key, type) : NULL;
}

gboolean dio_osg_has_kept(gconstpointer object, const char *key)
{
    g_autoptr(GVariant) value = look_up(object, key, NULL);
    return value != NULL;
}

/* What other formats keep has a key that starts with a dot, and every export lists it. */
static gboolean is_note(const char *key)
{
    return g_ascii_islower(*key) || *key == '.';
}

gboolean dio_osg_keeps_properties(gconstpointer object)
{
    GVariant *tree = dio_object_get_foreign_properties(object);

    for (gsize i = 0; tree && i < g_variant_n_children(tree); i++) {
        const char *key;
        g_variant_get_child(tree, i, "{&sv}", &key, NULL);
        if (!is_note(key))
            return TRUE;
    }
    return FALSE;
}

static const DioOsgClass *find_named_class(GVariant *properties)
{
    g_autoptr(GVariant) name =
        properties ? g_variant_lookup_value(properties, "class", DIO_TREE_TEXT) : NULL;
    return name ? dio_osg_class_find(g_variant_get_bytestring(name)) : NULL;
}

const char *dio_osg_get_variant(gconstpointer object)
{
    const DioOsgClass *klass = find_named_class(dio_object_get_foreign_properties(object));
    return klass ? klass->name : "";
}

const DioOsgClass *dio_osg_get_kept_class(gconstpointer object)
{
    const char *name = dio_object_get_foreign_class(object);
    if (!name || dio_osg_has_kept(object, "Class"))
        return NULL;

    g_autofree char *whole = g_strconcat(strstr(name, "::") ? "" : "osg::", name, NULL);
    return dio_osg_class_find(whole);
}

void dio_osg_forget(gpointer object)
{
    const DioField *objects = dio_object_find_field(object, "foreign-objects");

    dio_object_set_named(object, "foreign-class", &DIO_VALUE_STRING(""));
    dio_object_set_named(object, "foreign-properties", &DIO_VALUE(TREE));
    dio_object_splice(object, objects, 0, dio_object_get_links(object, objects)->length, NULL, 0);
}

/* NULL once any of the objects has been deleted, since the indices have then moved. */
static DioObject *follow(gconstpointer object, gint32 index)
{
    const DioLinks *links =
        dio_object_get_links(object, dio_object_find_field(object, "foreign-objects"));
    g_autoptr(GVariant) count = look_up(object, DIO_OSG_COUNT_NOTE, DIO_TREE_NUMBER);

    return count && g_variant_get_double(count) == links->length
               ? dio_links_target(links, (guint) index)
               : NULL;
}

DioObject *dio_osg_get_kept_object(gconstpointer object, const char *key)
{
    g_autoptr(GVariant) node = look_up(object, key, DIO_TREE_OBJECT);
    return node ? follow(object, g_variant_get_handle(node)) : NULL;
}

static DioOsgValue restore_reference(Restorer *self, gint32 index)
{
    DioObject *target = follow(self->object, index);

    if (target && self->resolve)
        return self->resolve(target, self->data);
    if (!self->export || !target) {
        self->lacks_object = TRUE;
        return dio_osg_nothing;
    }
    if (g_str_equal(dio_osg_peek_string(target, "foreign-class"), DIO_OSG_FILE) &&
        dio_object_find_field(target, "file"))
        return dio_osg_export_path(self->export, dio_osg_peek_string(target, "file"));
    return dio_osg_export_object(self->export, target, DIO_OSG_ROLE_OTHER);
}

static DioOsgValue restore_packed(GVariant *node)
{
    const char *name;
    g_autoptr(GVariant) bytes = NULL;

    g_variant_get(node, "(&s@ay)", &name, &bytes);
    for (DioOsgScalar scalar = DIO_OSG_BOOL; scalar <= DIO_OSG_DOUBLE; scalar++) {
        if (!g_str_equal(name, dio_osg_scalar_name(scalar)))
            continue;

        /* A tree that has been flattened does not align them. */
        gconstpointer data = g_variant_get_data(bytes);
        return dio_osg_packed(scalar, GPOINTER_TO_SIZE(data) % dio_osg_scalar_size(scalar)
                                          ? g_bytes_new(data, g_variant_get_size(bytes))
                                          : g_variant_get_data_as_bytes(bytes));
    }
    return dio_osg_nothing;
}

static void restore_properties(Restorer *self, GVariant *tree, DioOsgRecord *record);

static DioOsgValue restore_inside(Restorer *self, GVariant *node)
{
    const DioOsgClass *klass = find_named_class(node);
    const char *outer;
    double nearer;

    if (klass) {
        DioOsgRecord *record = dio_osg_record_new(klass);
        restore_properties(self, node, record);
        return dio_osg_object(record);
    }
    if (!g_variant_lookup(node, "outer", "^&ay", &outer) ||
        !g_variant_lookup(node, "nearer", "d", &nearer) || !(nearer >= 0 && nearer < G_MAXUINT16))
        return dio_osg_nothing;
    return (DioOsgValue){DIO_OSG_OUTER, .length = (guint32) nearer,
                         .outer = g_intern_string(outer)};
}

static DioOsgValue restore_value(Restorer *self, GVariant *node, const DioOsgType *type)
{
    DioOsgValue list = {DIO_OSG_LIST};
    double number;
    gsize count;

    if (g_variant_is_of_type(node, DIO_TREE_BOOL))
        return dio_osg_number(g_variant_get_boolean(node));
    if (g_variant_is_of_type(node, DIO_TREE_NUMBER))
        return dio_osg_number(g_variant_get_double(node));
    if (g_variant_is_of_type(node, DIO_TREE_NUMBERS)) {
        const double *numbers = g_variant_get_fixed_array(node, &count, sizeof *numbers);
        return dio_osg_numbers(numbers, (guint) count);
    }
    if (g_variant_is_of_type(node, DIO_TREE_TEXT)) {
        const char *text = g_variant_get_bytestring(node);
        return type && type->kind == DIO_OSG_TYPE_ENUM &&
                       dio_osg_type_find_word(type, text, strlen(text), &number)
                   ? dio_osg_number(number)
                   : dio_osg_text(text, -1);
    }
    if (g_variant_is_of_type(node, DIO_TREE_PACKED))
        return restore_packed(node);
    if (g_variant_is_of_type(node, DIO_TREE_OBJECT))
        return restore_reference(self, g_variant_get_handle(node));
    if (g_variant_is_of_type(node, DIO_TREE_PROPERTIES))
        return restore_inside(self, node);
    if (!g_variant_is_of_type(node, DIO_TREE_LIST))
        return dio_osg_nothing;

    for (gsize i = 0; i < g_variant_n_children(node); i++) {
        g_autoptr(GVariant) item = NULL;
        g_variant_get_child(node, i, "v", &item);
        dio_osg_list_add(&list, restore_value(self, item, dio_osg_get_member_type(type, i)));
    }
    return list;
}

static void restore_properties(Restorer *self, GVariant *tree, DioOsgRecord *record)
{
    for (gsize i = 0; tree && i < g_variant_n_children(tree); i++) {
        g_autoptr(GVariant) node = NULL;
        const char *key;

        g_variant_get_child(tree, i, "{&sv}", &key, &node);
        if (is_note(key))
            continue;

        const DioOsgProperty *property =
            dio_osg_class_find_property(record->klass, g_str_equal(key, "Vector") ? "vector" : key);
        Restorer own = {self->export, self->object, self->resolve, self->data};
        DioOsgValue value = property ? restore_value(&own, node, property->type) : dio_osg_nothing;

        if (property && !own.lacks_object && dio_osg_type_accepts(property->type, &value)) {
            /* An entry at its default is an original that the mapping would not give. */
            dio_osg_record_set_value(record, property, dio_osg_nothing);
            if (value.form != DIO_OSG_NOTHING)
                dio_osg_record_add_entry(record, property, value);
            continue;
        }
        dio_osg_value_clear(&value);
        if (self->export && own.lacks_object)
            dio_osg_export_lose(
                self->export, self->object,
                _("an object that it refers to was deleted, so its references are left out"));
        else if (self->export)
            dio_osg_export_lose(self->export, self->object, _("“%s” is left out"), key);
    }
}

DioOsgValue dio_osg_get_kept(DioOsgExport *export, gconstpointer object, const char *key)
{
    g_autoptr(GVariant) node = look_up(object, key, NULL);
    return node ? restore_value(&(Restorer){export, object}, node, NULL) : dio_osg_nothing;
}

void dio_osg_restore(DioOsgExport *export, gconstpointer object, DioOsgRecord *record)
{
    restore_properties(&(Restorer){export, object}, dio_object_get_foreign_properties(object),
                       record);
}

void dio_osg_restore_with(gconstpointer object, DioOsgRecord *record, DioOsgResolveFunc resolve,
                          gpointer data)
{
    restore_properties(&(Restorer){NULL, object, resolve, data},
                       dio_object_get_foreign_properties(object), record);
}

DioOsgRecord *dio_osg_peek_kept(gconstpointer object, const char *name)
{
    DioOsgRecord *record = dio_osg_record_new_named(name);

    dio_osg_restore(NULL, object, record);
    return record;
}
