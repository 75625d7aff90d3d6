/* Turning what is left of a record into an object's kept tree. */
#include "core/tree.h"
#include "formats/osg/map/import.h"
#include "formats/osg/text/unknown.h"
#include "scene/opaque.h"

#define MAX_SIGNATURE 512
#define MAX_SHARED_TREES 4096

typedef struct {
    DioOsgImport *import;
    DioObject *object;
} Keeper;

static const DioLinks *get_foreign_objects(gconstpointer object)
{
    return dio_object_get_links(object, dio_object_find_field(object, "foreign-objects"));
}

static GVariant *refer_to(const Keeper *self, DioObject *target)
{
    dio_object_link(self->object, "foreign-objects", target);
    return g_variant_new_handle((gint32) get_foreign_objects(self->object)->length - 1);
}

static GVariant *keep_file(const Keeper *self, const char *name)
{
    const char *path = dio_osg_find_file(self->import, name);

    if (!dio_source_has(self->import->reading.source, path))
        return g_variant_new_bytestring(name);

    DioObject *holder = dio_osg_create(self->import, &dio_opaque_type);
    dio_object_set_named(holder, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_FILE));
    dio_object_set_named(holder, "file", &DIO_VALUE_FILE(path));
    return refer_to(self, holder);
}

static GVariant *keep_number(double number, const DioOsgType *type)
{
    const char *word =
        type && type->kind == DIO_OSG_TYPE_ENUM ? dio_osg_type_get_word(type, number) : NULL;

    if (word)
        return g_variant_new_bytestring(word);
    if (type && type->scalar == DIO_OSG_BOOL)
        return g_variant_new_boolean(number != 0);
    return g_variant_new_double(number);
}

static void add_key(GVariantBuilder *builder, const char *key, GVariant *value)
{
    g_variant_builder_add_value(
        builder, g_variant_new_dict_entry(g_variant_new_string(key), g_variant_new_variant(value)));
}

static void add_properties(const Keeper *self, GVariantBuilder *builder,
                           const DioOsgRecord *record);

static GVariant *keep_inside(const Keeper *self, const DioOsgValue *value)
{
    GVariantBuilder builder;

    g_variant_builder_init(&builder, DIO_TREE_PROPERTIES);
    if (value->form == DIO_OSG_OUTER) {
        add_key(&builder, "outer", g_variant_new_bytestring(value->outer));
        add_key(&builder, "nearer", g_variant_new_double(value->length));
    } else {
        add_key(&builder, "class", g_variant_new_bytestring(value->record->klass->name));
        add_properties(self, &builder, value->record);
    }
    return g_variant_builder_end(&builder);
}

/* Among a third party's properties, a syntax has a record stand for the name of a file. */
static gboolean is_file_name(const DioOsgRecord *record)
{
    return g_str_equal(dio_osg_record_get_class_name(record), DIO_OSG_FILE_CLASS);
}

/* @type is NULL in a note. Records that have no object are put @inside. */
static GVariant *keep_value(const Keeper *self, const DioOsgValue *value, const DioOsgType *type,
                            gboolean inside)
{
    GVariantBuilder items;

    switch (value->form) {
    case DIO_OSG_NUMBER:
        return keep_number(value->number, type);
    case DIO_OSG_NUMBERS:
        return g_variant_new_fixed_array(DIO_TREE_NUMBER, value->numbers, value->length,
                                         sizeof(double));
    case DIO_OSG_TEXT:
        return type && type->kind == DIO_OSG_TYPE_FILE && !inside
                   ? keep_file(self, value->text)
                   : g_variant_new_bytestring(value->text);
    case DIO_OSG_PACKED:
        return g_variant_new("(s@ay)", dio_osg_scalar_name(value->scalar),
                             g_variant_new_from_bytes(G_VARIANT_TYPE("ay"), value->packed, TRUE));
    case DIO_OSG_LIST:
        g_variant_builder_init(&items, DIO_TREE_LIST);
        for (guint i = 0; i < value->length; i++) {
            const DioOsgType *member = dio_osg_get_member_type(type, i);
            g_variant_builder_add(&items, "v", keep_value(self, &value->items[i], member, inside));
        }
        return g_variant_builder_end(&items);
    case DIO_OSG_RECORD:
        if ((inside || is_file_name(value->record)) && !value->record->object)
            return keep_inside(self, value);
        return refer_to(self, dio_osg_import_object(self->import, value->record));
    case DIO_OSG_OUTER:
        return keep_inside(self, value);
    default:
        return g_variant_new_tuple(NULL, 0);
    }
}

/* An image's name is only a label where the picture itself follows. A uniform's numbers are an
 * array there, but no object to anyone who reads them. */
static gboolean stays_inside(const DioOsgRecord *record, const DioOsgProperty *property)
{
    if (g_str_equal(property->name, "FileName") && dio_osg_class_is_a(record->klass, "osg::Image"))
        return (!record->is_used && !is_file_name(record)) || dio_osg_record_find(record, "Data") ||
               dio_osg_record_find(record, "File");
    return g_str_equal(property->name, "Elements");
}

/* In the order of the class. */
static void add_properties(const Keeper *self, GVariantBuilder *builder, const DioOsgRecord *record)
{
    for (guint i = 0; record->n_entries > 0 && i < record->klass->n_properties; i++) {
        const DioOsgProperty *property = record->klass->properties[i];

        for (guint at = 0; at < record->n_entries; at++) {
            if (record->entries[at].property == property)
                add_key(builder, g_str_equal(property->name, "vector") ? "Vector" : property->name,
                        keep_value(self, &record->entries[at].value, property->type,
                                   stays_inside(record, property)));
        }
    }
}

static void store(const Keeper *self, GVariant *tree)
{
    dio_object_set_named(self->object, "foreign-properties", &DIO_VALUE(TREE, .tree = tree));
}

static GVariant *finish(const Keeper *self, GVariantBuilder *builder)
{
    const guint count = get_foreign_objects(self->object)->length;

    if (count > 0)
        add_key(builder, DIO_OSG_COUNT_NOTE, g_variant_new_double(count));
    return g_variant_ref_sink(g_variant_builder_end(builder));
}

static gboolean sign_entries(GString *out, const DioOsgRecord *record);

static void sign_bytes(GString *out, gconstpointer bytes, gsize size)
{
    g_string_append_len(out, bytes, (gssize) MIN(size, MAX_SIGNATURE));
}

/* Appends bytes that only an equal value gives. FALSE if it refers to anything, or is long. */
static gboolean sign(GString *out, const DioOsgValue *value, gboolean inside)
{
    const gsize count = dio_osg_value_count(value);

    sign_bytes(out, (guint32[]){value->form | value->scalar << 8, count, value->length}, 12);
    switch (value->form) {
    case DIO_OSG_NUMBER:
    case DIO_OSG_NUMBERS:
        sign_bytes(out, value->form == DIO_OSG_NUMBER ? &value->number : value->numbers,
                   count * sizeof(double));
        break;
    case DIO_OSG_TEXT:
        sign_bytes(out, value->text, value->length);
        return inside && out->len < MAX_SIGNATURE;
    case DIO_OSG_PACKED:
        sign_bytes(out, g_bytes_get_data(value->packed, NULL), g_bytes_get_size(value->packed));
        break;
    case DIO_OSG_LIST:
        for (guint i = 0; i < count; i++)
            if (!sign(out, &value->items[i], inside))
                return FALSE;
        break;
    case DIO_OSG_RECORD:
        return inside && !value->record->object && sign_entries(out, value->record);
    default:
        return value->form == DIO_OSG_NOTHING;
    }
    return out->len < MAX_SIGNATURE;
}

static gboolean sign_entries(GString *out, const DioOsgRecord *record)
{
    sign_bytes(out, (guint32[]){record->klass->number, record->n_entries}, 8);
    for (guint i = 0; i < record->n_entries; i++) {
        const DioOsgEntry *entry = &record->entries[i];

        sign_bytes(out, &entry->property, sizeof entry->property);
        if (!sign(out, &entry->value, entry->property->type->kind == DIO_OSG_TYPE_TEXT))
            return FALSE;
    }
    return TRUE;
}

void dio_osg_keep(DioOsgImport *import, DioObject *object, const DioOsgRecord *record,
                  const DioOsgNote *notes, guint n_notes)
{
    if (n_notes == 0 && (!record || record->n_entries == 0))
        return;

    /* Most objects of a large file keep the same few things, and can share one tree. */
    const Keeper self = {import, object};
    GString *signature = g_string_truncate(import->signature, 0);
    gboolean is_plain = !record || sign_entries(signature, record);
    for (guint i = 0; is_plain && i < n_notes; i++) {
        sign_bytes(signature, notes[i].key, strlen(notes[i].key) + 1);
        is_plain = sign(signature, &notes[i].value, TRUE);
    }

    GVariant *known = is_plain ? g_hash_table_lookup(import->trees, signature) : NULL;
    if (known) {
        store(&self, known);
        return;
    }

    GVariantBuilder builder;
    g_variant_builder_init(&builder, DIO_TREE_PROPERTIES);
    if (record)
        add_properties(&self, &builder, record);
    for (guint i = 0; i < n_notes; i++)
        add_key(&builder, notes[i].key, keep_value(&self, &notes[i].value, NULL, TRUE));

    g_autoptr(GVariant) tree = finish(&self, &builder);
    store(&self, tree);
    if (!is_plain)
        return;
    /* Flat, a small tree takes a third of the memory. */
    g_variant_get_data(tree);
    if (g_hash_table_size(import->trees) == MAX_SHARED_TREES)
        g_hash_table_remove_all(import->trees);
    g_hash_table_insert(import->trees, g_string_new_len(signature->str, (gssize) signature->len),
                        g_steal_pointer(&tree));
}

void dio_osg_set_note(DioOsgImport *import, gpointer object, const char *key, DioOsgValue value)
{
    const Keeper self = {import, object};
    GVariant *old = dio_object_get_foreign_properties(object);
    GVariantBuilder builder;

    g_variant_builder_init(&builder, DIO_TREE_PROPERTIES);
    for (gsize i = 0; old && i < g_variant_n_children(old); i++) {
        g_autoptr(GVariant) entry = g_variant_get_child_value(old, i);
        const char *own;

        g_variant_get_child(entry, 0, "&s", &own);
        if (!g_str_equal(own, key) && !g_str_equal(own, DIO_OSG_COUNT_NOTE))
            g_variant_builder_add_value(&builder, entry);
    }
    if (value.form != DIO_OSG_NOTHING)
        add_key(&builder, key, keep_value(&self, &value, NULL, TRUE));
    dio_osg_value_clear(&value);

    g_autoptr(GVariant) tree = finish(&self, &builder);
    store(&self, g_variant_n_children(tree) > 0 ? tree : NULL);
}
