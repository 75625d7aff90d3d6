/* A flip-book becomes its node again, with Keyframes on the uniforms. One that has been changed in
 * a way that those cannot say stays a Sequence. */
#include "core/wire.h"
#include "engines/keyframes.h"
#include "formats/osg/classes/uniforms.h"
#include "formats/osg/motion/flip-book.h"
#include "scene/nodes/sequence.h"
#include "scene/nodes/shape.h"
#include "scene/shader/shader.h"

static DioObject *get_node(const DioLinks *frames, guint index)
{
    return dio_links_target(dio_node_get_children(dio_links_target(frames, index)), 0);
}

static const DioLinks *get_uniforms(const DioLinks *frames, guint index)
{
    return &dio_object_get_state_set(dio_links_target(frames, index))->attributes;
}

static int get_flags(const DioLinks *uniforms, guint column)
{
    return dio_osg_get_use_flags((DioAttributeUse *) dio_links_at(uniforms, column)->use);
}

static double get_duration(const DioLinks *frames, guint index)
{
    return ((DioSequenceUse *) dio_links_at(frames, index)->use)->duration;
}

/* Whether nothing would be lost with @object but the NULL-terminated @fields. */
static gboolean has_only(const DioObject *object, const char *const *fields)
{
    const DioTypeInfo *info = object->type->info;

    for (guint i = 0; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];

        if (dio_field_is_authored(field) && !g_str_equal(field->name, "foreign-properties") &&
            !g_strv_contains(fields, field->name) && !dio_object_is_default(object, field))
            return FALSE;
    }
    return TRUE;
}

/* A drawable that stands as a node gets a Shape for each use. */
static gboolean are_one_node(const DioObject *a, const DioObject *b)
{
    return a == b || (a->type == b->type && dio_object_is_a(a, &dio_shape_type) &&
                      dio_osg_has_kept(a, "drawable") && dio_osg_has_kept(b, "drawable") &&
                      dio_links_target(&((const DioShape *) a)->geometry, 0) ==
                          dio_links_target(&((const DioShape *) b)->geometry, 0));
}

/* Whether frame @index differs from the first, which has passed, only in its values. */
static gboolean is_frame(const DioLinks *frames, guint index)
{
    DioObject *group = dio_links_target(frames, index);
    const DioObject *set = (DioObject *) dio_object_get_state_set(group);

    if (group->type != &dio_group_type || group->n_users != 1 || !set || set->n_users != 1 ||
        ((DioGroup *) group)->children.length != 1 ||
        get_duration(frames, index) > DIO_OSG_FOR_EVER ||
        !has_only(group, (const char *const[]){"state", "children", NULL}) ||
        !has_only(set, (const char *const[]){"attributes", NULL}) ||
        !are_one_node(get_node(frames, 0), get_node(frames, index)))
        return FALSE;

    const DioLinks *models = get_uniforms(frames, 0), *uniforms = get_uniforms(frames, index);
    for (guint i = 0; i < MIN(uniforms->length, models->length); i++) {
        const DioUniform *uniform = dio_links_target(uniforms, i),
                         *model = dio_links_target(models, i);

        if (uniform->object.type != &dio_uniform_type || uniform->type != model->type ||
            g_strcmp0(uniform->object.name, model->object.name) != 0 ||
            get_flags(uniforms, i) != get_flags(models, i) ||
            !dio_osg_flip_book_takes(uniform, dio_object_find_field(uniform, "value")))
            return FALSE;
    }
    return uniforms->length == models->length;
}

/* Adds the drawables of what was a Geode, a Billboard or a drawable; FALSE for any other node. */
static gboolean list_drawables(DioObject *node, gboolean is_top, GPtrArray *out)
{
    const DioLinks *children = dio_node_get_children(DIO_NODE(node));

    if (dio_object_is_a(node, &dio_shape_type)) {
        const DioLinks *geometry = &((DioShape *) node)->geometry;

        for (guint i = 0; i < geometry->length; i++)
            g_ptr_array_add(out, dio_links_target(geometry, i));
    } else if (children->length == 0) {
        g_ptr_array_add(out, node);
    }
    for (guint i = 0; i < children->length; i++)
        if (!is_top || !list_drawables(dio_links_target(children, i), FALSE, out))
            return FALSE;
    return TRUE;
}

/* Appends, for each word of the name, the array of the objects whose state had that uniform. */
static gboolean list_holders(const DioSequence *book, GPtrArray *holders)
{
    DioObject *node = get_node(&book->group.children, 0);
    const char *words = DIO_OBJECT(book)->name + strlen(DIO_OSG_FLIP_BOOK);

    while (*words) {
        const gboolean is_own = g_str_has_prefix(words, DIO_OSG_OF_NODE);
        GPtrArray *objects = g_ptr_array_new();

        g_ptr_array_add(holders, objects);
        if (is_own)
            g_ptr_array_add(objects, node);
        else if (!g_str_has_prefix(words, DIO_OSG_OF_DRAWABLES) ||
                 !list_drawables(node, TRUE, objects))
            return FALSE;
        for (guint i = 0; i < objects->len; i++)
            if (!dio_object_get_state_set(objects->pdata[i]))
                return FALSE;
        words += strlen(is_own ? DIO_OSG_OF_NODE : DIO_OSG_OF_DRAWABLES);
    }
    return holders->len == get_uniforms(&book->group.children, 0)->length;
}

static gboolean is_flip_book(const DioSequence *self)
{
    const DioObject *object = DIO_OBJECT(self);
    const DioLinks *frames = &self->group.children;

    if (!object->name || !g_str_has_prefix(object->name, DIO_OSG_FLIP_BOOK) || frames->length < 2 ||
        !has_only(object, (const char *const[]){"name", "children", NULL}))
        return FALSE;
    for (guint i = 0; i < frames->length; i++)
        if (!is_frame(frames, i))
            return FALSE;
    return TRUE;
}

static void add_key(GArray *times, GArray *values, DioKind kind, double time,
                    const DioUniform *uniform)
{
    g_auto(DioValue) value = {0};

    dio_value_convert(&uniform->value, kind, &value);
    g_array_append_val(times, time);
    g_array_append_vals(values, value.numbers, 1);
}

/* The first frame's uniform gets a key wherever its value changes. */
static void add_keys(DioOsgImport *import, const DioLinks *frames, guint column)
{
    DioUniform *uniform = dio_links_target(get_uniforms(frames, 0), column);
    const gboolean loops = get_duration(frames, frames->length - 1) < DIO_OSG_FOR_EVER;
    const DioKind kind = dio_value_type_to_kind(dio_value_type_for_kind(uniform->value.kind));
    const guint size = (guint) dio_kind_size(kind);
    GArray *times = g_array_new(FALSE, FALSE, sizeof(double));
    GArray *values = g_array_new(FALSE, FALSE, size);
    const DioUniform *before = NULL;
    double time = 0;

    for (guint i = 0; i < frames->length; i++) {
        const DioUniform *now = dio_links_target(get_uniforms(frames, i), column);

        if (!before || !dio_value_equal(&before->value, &now->value))
            add_key(times, values, kind, time, now);
        before = now;
        time += get_duration(frames, i);
    }
    if (loops)
        add_key(times, values, kind, time, uniform);

    DioKeyframes *keys = dio_osg_create(import, &dio_keyframes_type);
    keys->interpolation = DIO_INTERPOLATION_STEP;
    keys->loop = loops ? DIO_LOOP_LOOP : DIO_LOOP_ONCE;
    dio_keyframes_take_keys(keys, kind, dio_bytes_take_array(times), dio_bytes_take_array(values));
    dio_wire_connect(dio_port(keys, "value"), dio_port(uniform, "value"));
}

/* A set that several nodes share has the uniform from the first of their flip-books. */
static void give_back(DioStateSet *set, DioObject *uniform, int flags)
{
    for (guint i = 0; i < set->attributes.length; i++)
        if (dio_links_target(&set->attributes, i) == uniform)
            return;
    dio_osg_link_attribute(DIO_OBJECT(set), uniform, flags);
}

static void replace_uses(const DioObject *book, DioObject *node)
{
    while (book->users) {
        const DioLink *old = book->users;
        const DioField *field = dio_link_get_field(old);
        g_autoptr(DioLink) link = dio_link_new_like(old->owner, field, node, old);

        dio_object_splice(old->owner, field, dio_link_get_index(old), 1, &link, 1);
    }
}

static void dissolve(DioOsgImport *import, DioSequence *book)
{
    g_autoptr(GPtrArray) holders =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);
    const DioLinks *frames = &book->group.children;

    if (!is_flip_book(book) || !list_holders(book, holders))
        return;

    const DioLinks *uniforms = get_uniforms(frames, 0);
    for (guint column = 0; column < uniforms->length; column++) {
        DioObject *uniform = dio_links_target(uniforms, column);
        const GPtrArray *objects = holders->pdata[column];

        if (!dio_object_get_wires_in(uniform))
            add_keys(import, frames, column);
        for (guint i = 0; i < objects->len; i++)
            give_back(dio_object_get_state_set(objects->pdata[i]), uniform,
                      get_flags(uniforms, column));
    }
    replace_uses(DIO_OBJECT(book), get_node(frames, 0));
    /* What looks at the tree before the strays are gone must not find these ways to the node. */
    for (guint i = 0; i < frames->length; i++)
        dio_object_splice(dio_links_target(frames, i), dio_group_children_field(), 0, 1, NULL, 0);
    import->has_strays = TRUE;
}

void dio_osg_read_flip_books(DioOsgImport *import)
{
    g_autoptr(GPtrArray) sequences =
        dio_graph_list(dio_scene_get_graph(import->scene), &dio_sequence_type);

    for (guint i = 0; i < sequences->len; i++)
        dissolve(import, sequences->pdata[i]);
}
