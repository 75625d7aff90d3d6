/* Takes the update callbacks that Diorama implements, and joins up those of osgAnimation. */
#include "formats/osg/motion/reading.h"
#include "scene/state/attributes.h"

DioOsgRigs *dio_osg_get_rigs(DioOsgImport *import)
{
    if (!import->rigs) {
        import->rigs = g_new(DioOsgRigs, 1);
        *import->rigs = (DioOsgRigs){
            .callbacks = g_hash_table_new_full(NULL, NULL, dio_object_unref,
                                               (GDestroyNotify) g_ptr_array_unref),
            .meshes = g_hash_table_new_full(NULL, NULL, dio_object_unref, dio_osg_deformation_free),
            .joints = g_hash_table_new(NULL, NULL),
            .inputs = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify) g_array_unref),
            .driven = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
        };
    }
    return import->rigs;
}

void dio_osg_rigs_free(DioOsgRigs *self)
{
    g_hash_table_unref(self->callbacks);
    g_hash_table_unref(self->meshes);
    g_hash_table_unref(self->joints);
    g_hash_table_unref(self->inputs);
    g_hash_table_unref(self->driven);
    g_free(self);
}

const DioOsgRecord *dio_osg_rigs_find(const DioOsgRigs *self, gconstpointer object,
                                      DioOsgCallbackKind kind)
{
    const GPtrArray *callbacks = g_hash_table_lookup(self->callbacks, object);

    for (guint i = 0; callbacks && i < callbacks->len; i++)
        if (dio_osg_callback_get_kind(callbacks->pdata[i]) == kind)
            return callbacks->pdata[i];
    return NULL;
}

static gboolean suits(const DioOsgRecord *callback, DioOsgCallbackKind kind,
                      const DioOsgFrame *frame)
{
    const DioOsgRecord *owner = frame->record;
    const DioType *type = frame->object->type;
    const gboolean is_transform =
        type == &dio_transform_type && !dio_object_get_foreign_class(frame->object);

    switch (kind) {
    case DIO_CALLBACK_PATH:
        return is_transform && !dio_osg_record_is(owner, "osg::Transform") &&
               dio_osg_path_is_plain(callback);
    case DIO_CALLBACK_MANAGER:
        return owner->klass->role == DIO_OSG_ROLE_NODE &&
               dio_osg_record_find(callback, "Animations");
    case DIO_CALLBACK_STACK:
    case DIO_CALLBACK_SKELETON:
        return is_transform && dio_osg_class_is_a(owner->klass, "osg::MatrixTransform");
    case DIO_CALLBACK_MORPH:
        return type == &dio_rigged_shape_type;
    case DIO_CALLBACK_MATERIAL:
        return type == &dio_material_type;
    default:
        return FALSE;
    }
}

/* Fills @chosen with the last of each kind that suits the frame. A path and a stack overwrite each
 * other, so there is only one of those. Returns whether there is any. */
static gboolean choose(const DioOsgFrame *frame, const DioOsgRecord *chosen[DIO_CALLBACK_OTHER])
{
    gboolean any = FALSE;

    for (const DioOsgRecord *callback = dio_osg_record_get_record(frame->record, "UpdateCallback");
         callback; callback = dio_osg_record_get_record(callback, "NestedCallback")) {
        const DioOsgCallbackKind kind = dio_osg_callback_get_kind(callback);

        if (!suits(callback, kind, frame))
            continue;
        if (kind == DIO_CALLBACK_PATH || kind == DIO_CALLBACK_STACK)
            chosen[DIO_CALLBACK_PATH] = chosen[DIO_CALLBACK_STACK] = NULL;
        chosen[kind] = callback;
        any = TRUE;
    }
    return any;
}

void dio_osg_prepare_motion(DioOsgFrame *frame)
{
    const DioOsgRecord *chosen[DIO_CALLBACK_OTHER] = {NULL};

    if (choose(frame, chosen) && (chosen[DIO_CALLBACK_PATH] || chosen[DIO_CALLBACK_STACK]))
        dio_osg_note(frame, "rest", dio_osg_steal_rest(frame->record));
}

void dio_osg_read_motion(DioOsgImport *import, DioOsgFrame *frame)
{
    const DioOsgRecord *chosen[DIO_CALLBACK_OTHER] = {NULL};

    if (!choose(frame, chosen))
        return;

    const DioOsgRecord *path = chosen[DIO_CALLBACK_PATH];
    if (path && dio_osg_read_path(import, frame, path) &&
        path == dio_osg_record_get_record(frame->record, "UpdateCallback")) {
        dio_osg_record_reset(frame->record, "UpdateCallback");
        return;
    }

    g_autoptr(GPtrArray) others = dio_osg_list_callbacks(frame->record);
    g_autoptr(GPtrArray) taken =
        g_ptr_array_new_with_free_func((GDestroyNotify) dio_osg_record_unref);
    DioOsgValue note = {DIO_OSG_LIST};

    for (guint i = others->len; i-- > 0;) {
        const DioOsgCallbackKind kind = dio_osg_callback_get_kind(others->pdata[i]);

        if (kind == DIO_CALLBACK_OTHER || chosen[kind] != others->pdata[i])
            continue;
        dio_osg_list_add(&note, dio_osg_make_callback_note(chosen[kind], i));
        g_ptr_array_add(taken, g_ptr_array_steal_index(others, i));
    }
    dio_osg_note(frame, "callbacks", note);
    dio_osg_set_callbacks(frame->record, others);
    if (taken->len > (path != NULL))
        g_hash_table_insert(dio_osg_get_rigs(import)->callbacks, dio_object_ref(frame->object),
                            g_steal_pointer(&taken));
}

static void clear_input(gpointer input)
{
    g_free(((DioOsgChannelTarget *) input)->key);
}

static void add_input(DioOsgRigs *self, gpointer owner, const char *target, const char *name,
                      DioPort port, double factor)
{
    GArray *inputs = g_hash_table_lookup(self->inputs, owner);

    if (!inputs) {
        inputs = g_array_new(FALSE, FALSE, sizeof(DioOsgChannelTarget));
        g_array_set_clear_func(inputs, clear_input);
        g_hash_table_insert(self->inputs, owner, inputs);
    }
    g_array_append_val(inputs,
                       ((DioOsgChannelTarget){dio_osg_channel_key(target, name), port, factor}));
}

static DioOsgValue find_driven(const DioOsgRigs *rigs, const DioOsgRecord *callback)
{
    const DioOsgValue *elements = dio_osg_record_get(callback, "StackedTransforms");
    const gsize count = dio_osg_value_count(elements);
    guint8 *driven = g_malloc0(count);

    for (gsize i = 0; i < count; i++) {
        const DioOsgRecord *element = dio_osg_record_at(elements, i);
        g_autofree char *key =
            dio_osg_channel_key(dio_osg_record_get_text(callback, "Name"),
                                element ? dio_osg_record_get_text(element, "Name") : "");

        driven[i] = g_hash_table_contains(rigs->driven, key);
    }
    return dio_osg_packed(DIO_OSG_BOOL, g_bytes_new_take(driven, count));
}

static void set_pose(DioObject *transform, const DioPose *pose)
{
    dio_osg_set(transform, "translation", &DIO_VALUE(VEC3, .vec3 = pose->translation));
    dio_osg_set(transform, "rotation", &DIO_VALUE(ROTATION, .rotation = pose->rotation));
    dio_osg_set(transform, "scale", &DIO_VALUE(VEC3, .vec3 = pose->scale));
    dio_osg_set(transform, "matrix", &DIO_VALUE(MATRIX, .matrix = pose->residual));
}

/* Returns a new Transform within @outer, which takes over its children and its name. */
static DioObject *add_level(DioOsgImport *import, DioObject *outer, const char *element)
{
    DioObject *inner = dio_osg_create(import, &dio_transform_type);
    const DioLinks *children = &((DioGroup *) outer)->children;
    g_autofree char *name = outer->name ? g_strdup_printf("%s (%s)", outer->name, element) : NULL;

    for (guint i = 0; i < children->length; i++)
        dio_object_link(inner, "children", dio_links_target(children, i));
    dio_object_splice(outer, dio_group_children_field(), 0, children->length, NULL, 0);
    dio_object_link(outer, "children", inner);
    dio_object_set_named(inner, "name", &DIO_VALUE_STRING(outer->name));
    dio_object_set_named(outer, "name", &DIO_VALUE_STRING(name));
    return inner;
}

static void apply_stack(DioOsgImport *import, DioObject *node, const DioOsgRecord *callback)
{
    const char *target = dio_osg_record_get_text(callback, "Name");
    const DioOsgValue driven = find_driven(import->rigs, callback);
    g_auto(DioOsgStack) stack = dio_osg_stack_resolve(callback, &driven);
    const DioOsgLevel *levels = (const DioOsgLevel *) stack.levels->data;
    DioObject *current = node;

    dio_osg_set_note(import, node, "stack", driven);
    if (!node->name && *target) {
        dio_object_set_named(node, "name", &DIO_VALUE_STRING(target));
        dio_osg_set_note(import, node, "unnamed", dio_osg_number(TRUE));
    }
    for (guint level = 0, next = 0; level < stack.levels->len; level++) {
        if (level > 0)
            current = add_level(import, current, levels[level - 1].first_driven);
        set_pose(current, &levels[level].pose);
        for (; next < stack.offers->len; next++) {
            const DioOsgOffer *offer = &g_array_index(stack.offers, DioOsgOffer, next);
            const DioPort port = {current, dio_object_find_field(current, offer->field),
                                  offer->component};

            if (offer->level > level)
                break;
            add_input(import->rigs, node, target, offer->element, port, offer->factor);
        }
    }
    g_hash_table_insert(import->rigs->joints, node, current);
}

/* A channel is named by its target's number, and aims at the callback or at any name in it. */
static void offer_weights(DioOsgRigs *rigs, DioRiggedShape *shape, const DioOsgRecord *callback)
{
    const char *own = dio_osg_record_get_text(callback, "Name");
    const DioOsgValue *names = dio_osg_record_get(callback, "TargetNames");

    for (gsize at = 0; at <= dio_osg_value_count(names); at++) {
        const char *name = at > 0 ? dio_osg_value_text(dio_osg_value_item(names, at - 1)) : own;

        for (guint i = 0; i < shape->weights.length && (at == 0 || !g_str_equal(name, own)); i++) {
            g_autofree char *number = g_strdup_printf("%u", i),
                            *key = dio_osg_channel_key(name, number);

            if (g_hash_table_contains(rigs->driven, key))
                add_input(rigs, shape, name, number,
                          dio_port(dio_links_target(&shape->weights, i), "weight"), 1);
        }
    }
}

static void follow(DioOsgImport *import, const GPtrArray *objects, DioOsgCallbackKind kind)
{
    for (guint i = 0; i < objects->len; i++) {
        DioObject *object = objects->pdata[i];
        const DioOsgRecord *callback = dio_osg_rigs_find(import->rigs, object, kind);

        if (callback && kind == DIO_CALLBACK_MANAGER)
            dio_osg_list_driven(import->rigs, callback);
        else if (callback && kind == DIO_CALLBACK_STACK)
            apply_stack(import, object, callback);
        else if (callback && kind == DIO_CALLBACK_MORPH)
            offer_weights(import->rigs, (DioRiggedShape *) object, callback);
        else if (callback)
            add_input(import->rigs, object, dio_osg_record_get_text(callback, "Name"), "diffuse",
                      dio_port(object, "diffuse"), 1);
    }
}

void dio_osg_join_rigs(DioOsgImport *import)
{
    g_autoptr(GPtrArray) objects =
        dio_graph_list(dio_scene_get_graph(import->scene), &dio_object_type);

    follow(import, objects, DIO_CALLBACK_MANAGER);
    follow(import, objects, DIO_CALLBACK_STACK);
    dio_osg_make_skins(import, objects);
    follow(import, objects, DIO_CALLBACK_MORPH);
    follow(import, objects, DIO_CALLBACK_MATERIAL);
    dio_osg_make_clips(import, objects);
}
