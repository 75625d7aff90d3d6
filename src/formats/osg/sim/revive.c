#include "formats/osg/sim/revive.h"

#include "core/wire.h"
#include "formats/osg/sim/sim.h"
#include "scene/nodes/switch.h"
#include "scene/nodes/transform.h"

static gboolean is_kept_as(gconstpointer object, const char *name)
{
    return g_strcmp0(dio_object_get_foreign_class(object), name) == 0;
}

/* Flags that the user has changed choose the set that has them, or else are a new one. */
static void prepare_switch(DioOsgImport *import, DioSwitch *self)
{
    g_autoptr(DioOsgRecord) record = dio_osg_peek_kept(self, DIO_OSG_MULTI_SWITCH);
    const DioLinks *children = &self->group.children;
    g_autofree double *flags = g_new(double, children->length + 1);

    for (guint i = 0; i < children->length; i++)
        flags[i] = ((const DioSwitchUse *) dio_links_at(children, i)->use)->on;
    dio_osg_choose_switch_set(record, flags, children->length);
    dio_osg_set_note(import, self, "Values", dio_osg_record_steal(record, "Values"));
    dio_osg_set_note(import, self, "ActiveSwitchSet",
                     dio_osg_record_steal(record, "ActiveSwitchSet"));
}

/* That of the joint which it will become. Returns how far from the origin that has its frame. */
static double get_kept_matrix(gconstpointer transform, DioMat4 *out)
{
    g_autoptr(DioOsgRecord) record = dio_osg_peek_kept(transform, DIO_OSG_DOF);
    g_autoptr(GHashTable) plans = dio_osg_plans_new();
    g_autoptr(DioObject) dof = dio_object_new(&dio_dof_type);
    gboolean is_heir;

    /* Version 1 showed the values as they were, whatever an animation would make of them. */
    dio_osg_record_reset(record, "AnimationOn");
    dio_osg_plan_read(dio_osg_plan_get(plans, dio_osg_mapping_for_reading(record->klass, &is_heir),
                                       record->klass, dof->type),
                      record, dof);
    dio_dof_get_matrix((DioDof *) dof, out);
    return dio_vec3_length(((DioDof *) dof)->origin);
}

static void move_links(gpointer from, gpointer to, const char *name)
{
    const DioField *field = dio_object_find_field(from, name);
    const DioLinks *links = dio_object_get_links(from, field);

    for (guint i = 0; i < links->length; i++)
        dio_object_link(to, name, dio_links_target(links, i));
    dio_object_splice(from, field, 0, links->length, NULL, 0);
}

static DioObject *make_transform(DioOsgImport *import, const DioMat4 *matrix, gpointer child)
{
    DioTransform *transform = dio_osg_create(import, &dio_transform_type);

    dio_transform_set_matrix(transform, matrix);
    dio_object_link(transform, "children", child);
    return DIO_OBJECT(transform);
}

/* A Transform above it makes up the difference. */
static void put_above(DioOsgImport *import, DioObject *old, const DioMat4 *difference)
{
    g_autoptr(GPtrArray) uses = g_ptr_array_new();

    for (DioLink *use = old->users; use; use = use->next_user)
        if (dio_link_is_owning(use))
            g_ptr_array_add(uses, use);

    DioObject *above = make_transform(import, difference, old);
    for (guint i = 0; i < uses->len; i++) {
        DioLink *use = uses->pdata[i];
        const DioField *field = dio_link_get_field(use);
        g_autoptr(DioLink) link = dio_link_new_like(use->owner, field, above, use);

        dio_object_splice(use->owner, field, dio_link_get_index(use), 1, &link, 1);
    }
}

/* It stays the Transform that others know, and the joint goes below it, with its pose undone. */
static void put_below(DioOsgImport *import, DioObject *old, const DioMat4 *undoing)
{
    DioObject *joint = dio_osg_create(import, &dio_transform_type);

    joint->name = old->name ? g_strconcat(old->name, " DOF", NULL) : NULL;
    dio_object_set_named(joint, "foreign-class", &DIO_VALUE_STRING(DIO_OSG_DOF));
    dio_object_set_named(joint, "foreign-properties",
                         &DIO_VALUE(TREE, .tree = dio_object_get_foreign_properties(old)));
    move_links(old, joint, "foreign-objects");
    move_links(old, joint, "children");
    dio_osg_forget(old);
    dio_object_link(old, "children",
                    dio_mat4_near(undoing, &dio_mat4_identity, 0)
                        ? joint
                        : make_transform(import, undoing, joint));
}

static gboolean must_stay_transform(const DioObject *object)
{
    for (const DioLink *use = object->users; use; use = use->next_user)
        if (!dio_link_is_owning(use) &&
            (use->use || !dio_type_is_a(&dio_dof_type, dio_link_get_field(use)->target)))
            return TRUE;
    return dio_object_get_wires_in(object) || dio_object_get_wires_out(object) ||
           dio_transform_is_absolute((const DioTransform *) object);
}

static void prepare_dof(DioOsgImport *import, DioObject *old)
{
    const gboolean stays = must_stay_transform(old);
    DioMat4 now, kept, undoing = dio_mat4_identity;
    const double reach = get_kept_matrix(old, &kept);

    dio_transform_get_matrix((DioTransform *) old, &now);
    /* Nothing undoes a scale of zero; and version 1 took a missing one for 1. */
    if (!dio_mat4_invert(&kept, &undoing) && (stays || dio_mat4_determinant(&now) != 0)) {
        dio_osg_set_note(import, old, "CurrentScale", dio_osg_vec3(dio_vec3(1, 1, 1)));
        get_kept_matrix(old, &kept);
        dio_mat4_invert(&kept, &undoing);
    }
    /* A frame has six digits. */
    if (!stays && dio_mat4_near(&now, &kept, 1e-5 * (1 + reach)))
        return;
    dio_mat4_multiply(&now, &undoing, &now);
    if (stays)
        put_below(import, old, &undoing);
    else
        put_above(import, old, &now);
}

void dio_osg_sim_prepare_revival(DioOsgImport *import)
{
    g_autoptr(GPtrArray) groups =
        dio_graph_list(dio_scene_get_graph(import->scene), &dio_group_type);

    for (guint i = 0; i < groups->len; i++) {
        DioObject *object = groups->pdata[i];

        if (object->type == &dio_transform_type && is_kept_as(object, DIO_OSG_DOF))
            prepare_dof(import, object);
        else if (object->type == &dio_switch_type && is_kept_as(object, DIO_OSG_MULTI_SWITCH))
            prepare_switch(import, (DioSwitch *) object);
    }
}
