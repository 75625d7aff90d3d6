#include "formats/osg/migrate/leftovers.h"

#include "core/tree.h"
#include "formats/osg/classes/primitives.h"
#include "formats/osg/classes/programs.h"

static void read_state_set(DioOsgImport *import, DioOsgFrame *frame)
{
    gboolean is_heir;
    dio_osg_mapping_for_reading(frame->record->klass, &is_heir)->read(import, frame);
}

static void read_mesh(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, frame->object, "sets");
    g_autoptr(GBytes) layout = dio_osg_value_pack(&note, DIO_OSG_UINT32);
    g_autoptr(GArray) run_sets = g_array_new(FALSE, FALSE, sizeof(guint32));
    const gsize n_runs = dio_osg_get_runs((DioMesh *) frame->object).count;
    gsize count;
    const DioOsgSetShape *shapes = dio_bytes_elements(layout, sizeof *shapes, &count);

    for (guint32 set = 0; set < count; set++)
        for (guint32 i = 0; i < MAX(shapes[set].n_lengths, 1) && run_sets->len < n_runs; i++)
            g_array_append_val(run_sets, set);
    dio_osg_read_vertex_attributes(import, frame, run_sets->len > count ? run_sets : NULL);
}

typedef struct {
    const DioType *type;
    const char *klass, *properties[5];
    void (*read)(DioOsgImport *import, DioOsgFrame *frame);
} Kind;

static const Kind kinds[] = {
    {&dio_state_set_type,
     "osg::StateSet",
     {"ModeList", "TextureModeList", "UniformList", "DefineList"},
     read_state_set},
    {&dio_mesh_type, "osg::Geometry", {"VertexAttribArrayList"}, read_mesh},
};

/* Returns a reference to @node with its objects numbered as they are added to @used. */
static GVariant *renumber(GVariant *node, const DioLinks *objects, GPtrArray *used)
{
    GVariantBuilder builder;

    if (g_variant_is_of_type(node, DIO_TREE_OBJECT)) {
        DioObject *target = dio_links_target(objects, (guint) g_variant_get_handle(node));
        if (!target)
            return g_variant_ref_sink(g_variant_new_tuple(NULL, 0));
        g_ptr_array_add(used, dio_object_ref(target));
        return g_variant_ref_sink(g_variant_new_handle((gint32) used->len - 1));
    }
    if (!g_variant_is_of_type(node, DIO_TREE_LIST) &&
        !g_variant_is_of_type(node, DIO_TREE_PROPERTIES))
        return g_variant_ref(node);

    g_variant_builder_init(&builder, g_variant_get_type(node));
    for (gsize i = 0; i < g_variant_n_children(node); i++) {
        g_autofree char *key = NULL;
        g_autoptr(GVariant) child = dio_tree_get_child(node, i, &key);
        g_autoptr(GVariant) again = renumber(child, objects, used);

        if (key)
            g_variant_builder_add(&builder, "{sv}", key, again);
        else
            g_variant_builder_add(&builder, "v", again);
    }
    return g_variant_ref_sink(g_variant_builder_end(&builder));
}

/* Lets go of the foreign objects that the tree no longer names. */
static void tidy_objects(DioObject *object)
{
    const DioField *field = dio_object_find_field(object, "foreign-objects");
    const DioLinks *objects = dio_object_get_links(object, field);
    GVariant *old = dio_object_get_foreign_properties(object);
    g_autoptr(GPtrArray) used = g_ptr_array_new_with_free_func(dio_object_unref);
    g_autoptr(GVariant) tree = old ? renumber(old, objects, used) : NULL;

    dio_object_splice(object, field, 0, objects->length, NULL, 0);
    for (guint i = 0; i < used->len; i++)
        dio_object_link(object, field->name, used->pdata[i]);
    dio_object_set_named(object, "foreign-properties", &DIO_VALUE(TREE, .tree = tree));
    /* Any change of a key counts them anew. */
    dio_osg_set_note(NULL, object, DIO_OSG_COUNT_NOTE, dio_osg_nothing);
}

static gboolean has_all_objects(const DioObject *object)
{
    g_auto(DioOsgValue) count = dio_osg_get_kept(NULL, object, DIO_OSG_COUNT_NOTE);

    return dio_osg_value_number(&count, 0) ==
           dio_object_get_links(object, dio_object_find_field(object, "foreign-objects"))->length;
}

static void reread(DioOsgImport *import, DioObject *object, const Kind *kind,
                   DioOsgResolveFunc resolve, gpointer data)
{
    g_autoptr(DioOsgRecord) before = dio_osg_record_new_named(kind->klass);
    g_autoptr(DioOsgRecord) after = dio_osg_record_new(before->klass);
    gboolean has_changed = FALSE;

    dio_osg_restore_with(object, before, resolve, data);
    for (const char *const *name = kind->properties; *name; name++)
        dio_osg_record_set(after, *name, dio_osg_value_copy(dio_osg_record_get(before, *name)));
    kind->read(import, &(DioOsgFrame){after, object, object});

    for (const char *const *name = kind->properties; *name; name++) {
        if (dio_osg_value_equal(dio_osg_record_get(before, *name),
                                dio_osg_record_get(after, *name)))
            continue;
        dio_osg_set_note(import, object, *name, dio_osg_record_steal(after, *name));
        has_changed = TRUE;
    }
    if (has_changed)
        tidy_objects(object);
}

void dio_osg_reread_leftovers(DioOsgImport *import, DioObject *object, DioOsgResolveFunc resolve,
                              gpointer data)
{
    for (const Kind *kind = kinds; object->has_rare && kind < kinds + G_N_ELEMENTS(kinds); kind++) {
        gboolean has_any = FALSE;

        for (gsize i = 0; dio_object_is_a(object, kind->type) && kind->properties[i]; i++)
            has_any |= dio_osg_has_kept(object, kind->properties[i]);
        if (has_any && has_all_objects(object))
            reread(import, object, kind, resolve, data);
    }
}
