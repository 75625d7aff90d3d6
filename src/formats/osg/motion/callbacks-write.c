/* Bones, Skeletons, and the update callbacks of every object. */
#include "formats/osg/motion/deformed.h"
#include "formats/osg/motion/writing.h"

/* A callback, and its place in the chain. */
typedef struct {
    double place;
    DioOsgRecord *record;
} Placed;

const char *dio_osg_get_cast_class(const DioOsgExport *export, gconstpointer original,
                                   gconstpointer object)
{
    const DioOsgPart *part = dio_osg_find_part(export->cast, original);

    if (!part || !dio_object_is_a(object, &dio_group_type))
        return dio_osg_deformed_get_class(export->cast, object);
    if (part->is_bone)
        return DIO_OSG_BONE;
    if (part->is_skeleton)
        return DIO_OSG_SKELETON;
    return part->head->is_aimed ? "osg::MatrixTransform" : NULL;
}

static DioOsgRecord *make_named(const char *class_name, const char *name)
{
    DioOsgRecord *record = dio_osg_record_new_named(class_name);

    dio_osg_record_set(record, "Name", dio_osg_text(name, -1));
    return record;
}

/* Takes @value. Returns the element, borrowed. */
static DioOsgRecord *add_element(DioOsgRecord *callback, const char *kind, const char *name,
                                 const char *property, DioOsgValue value)
{
    g_autofree char *class_name = g_strdup_printf("osgAnimation::Stacked%sElement", kind);
    DioOsgRecord *element = make_named(class_name, name);

    dio_osg_record_set(element, property, value);
    dio_osg_record_append(callback, "StackedTransforms", dio_osg_object(element));
    return element;
}

/* The elements have the names that Blender's exporter gives them. */
static void write_stack(const DioOsgPart *part, DioOsgRecord *callback)
{
    const DioPose pose = dio_osg_get_authored_pose(part->object);
    const DioValue rotation = DIO_VALUE(ROTATION, .rotation = pose.rotation);

    add_element(callback, "Matrix", "bindmatrix", "Matrix", dio_osg_numbers(pose.residual.m, 16));
    add_element(callback, "Translate", "translate", "Translate", dio_osg_vec3(pose.translation));
    if (!dio_osg_part_has_angles(part))
        add_element(callback, "Quaternion", "quaternion", "Quaternion",
                    dio_osg_rotation(pose.rotation));
    for (guint axis = 3; dio_osg_part_has_angles(part) && axis-- > 0;) {
        const char name[] = {'e', 'u', 'l', 'e', 'r', '_', "xyz"[axis], '\0'};
        DioOsgRecord *turn = add_element(callback, "RotateAxis", name, "Axis",
                                         dio_osg_vec3(dio_vec3(axis == 0, axis == 1, axis == 2)));

        dio_osg_record_set(turn, "Angle",
                           dio_osg_number(DIO_RADIANS(dio_value_get_component(&rotation, axis))));
    }
    add_element(callback, "Scale", "scale", "Scale", dio_osg_vec3(pose.scale));
    if (dio_vec3_length(pose.pivot) > 0)
        add_element(callback, "Translate", "pivot", "Translate",
                    dio_osg_vec3(dio_vec3_scale(pose.pivot, -1)));
}

/* Adds to @chain the callback that @model was read with, or else a new one of @class_name, which
 * may be NULL. Returns it, borrowed. */
static DioOsgRecord *add_callback(DioOsgExport *export, GArray *chain, gconstpointer model,
                                  DioOsgCallbackKind kind, const char *class_name)
{
    /* A new one goes last, where nothing can overwrite what it does. */
    Placed placed = {G_MAXINT};

    if (model)
        placed.record = dio_osg_get_noted_callback(export, model, kind, &placed.place);
    /* These syntaxes have no place for what is nested in those two. */
    if (dio_osg_export_is_complete(export) &&
        (kind == DIO_CALLBACK_PATH || kind == DIO_CALLBACK_MANAGER))
        placed.place = HUGE_VAL;
    if (!placed.record && class_name)
        placed.record = dio_osg_record_new_named(class_name);
    if (placed.record)
        g_array_append_val(chain, placed);
    return placed.record;
}

static void add_stack(DioOsgExport *export, DioOsgJob *job, const DioOsgPart *part, GArray *chain)
{
    const char *class_name =
        part->is_bone ? "osgAnimation::UpdateBone" : "osgAnimation::UpdateMatrixTransform";
    DioOsgRecord *callback =
        add_callback(export, chain, part->object, DIO_CALLBACK_STACK, class_name);

    if (part->is_bone && (part->tail ? part->tail : part)->binds) {
        Placed *placed = &g_array_index(chain, Placed, chain->len - 1);
        g_autoptr(DioOsgRecord) old = callback;

        callback = placed->record = dio_osg_record_recast(old, dio_osg_class_find(class_name));
    }
    dio_osg_record_set(callback, "Name", dio_osg_text(part->name, -1));
    if (part->tail) {
        dio_osg_restore_rest(job->record, part->object, 0);
        return;
    }
    dio_osg_record_reset(callback, "StackedTransforms");
    if (part->object->type == &dio_transform_type)
        write_stack(part, callback);
}

static void add_morph(DioOsgExport *export, const DioOsgPart *part, GArray *chain)
{
    const gboolean is_as_read = export->cast->is_as_read && part->noted && part->head->noted;
    DioOsgRecord *callback =
        add_callback(export, chain, part->object, DIO_CALLBACK_MORPH, "osgAnimation::UpdateMorph");
    const DioOsgValue name = dio_osg_text(part->head->name, -1);
    g_auto(DioOsgValue) names = dio_osg_list(&name, 1);

    if (is_as_read)
        return;
    dio_osg_record_set(callback, "Name", dio_osg_value_copy(&name));
    dio_osg_record_set(callback, "TargetNames",
                       dio_osg_export_is_complete(export) ? dio_osg_value_copy(&names)
                                                          : dio_osg_nothing);
}

static void add_part_callbacks(DioOsgExport *export, DioOsgJob *job, const DioOsgPart *part,
                               GArray *chain)
{
    if (part->object->type == &dio_rigged_shape_type) {
        if (part->noted || part->head->is_aimed)
            add_morph(export, part, chain);
    } else if (!dio_object_is_a(part->object, &dio_node_type)) {
        DioOsgRecord *callback =
            add_callback(export, chain, part->object, DIO_CALLBACK_MATERIAL, NULL);
        if (callback)
            dio_osg_record_set(callback, "Name", dio_osg_text(part->name, -1));
    } else if (part->is_aimed) {
        add_stack(export, job, part, chain);
    }
}

static void add_path(DioOsgExport *export, DioOsgJob *job, GArray *chain)
{
    DioObject *source = g_hash_table_lookup(export->animated, job->object);

    source = source ? source : job->object;
    if (!dio_osg_has_path(source))
        return;

    DioOsgRecord *callback =
        add_callback(export, chain, source, DIO_CALLBACK_PATH, "osg::AnimationPathCallback");
    if (!dio_osg_write_path(export, job, source, callback)) {
        dio_osg_record_unref(callback);
        g_array_set_size(chain, chain->len - 1);
    }
}

/* Takes the records of @chain, and puts them among the callbacks that @record has kept. */
static void join_callbacks(DioOsgRecord *record, GArray *chain)
{
    g_autoptr(GPtrArray) all = dio_osg_list_callbacks(record);
    /* Nothing can be nested in one of a third party's. */
    const guint n_closed =
        all->len > 0 && !dio_osg_class_find_property(
                            ((DioOsgRecord *) all->pdata[all->len - 1])->klass, "NestedCallback");

    g_array_sort_with_data(chain, dio_osg_compare_times, NULL);
    for (guint i = 0; i < chain->len; i++) {
        const Placed *placed = &g_array_index(chain, Placed, i);
        const double place = fmin(fmax(placed->place, i), all->len - n_closed);

        g_ptr_array_insert(all, (int) place, placed->record);
    }
    dio_osg_set_callbacks(record, all);
}

/* The Transforms that a stack came to are one node again. */
static void merge_levels(DioOsgRecord *record, const DioOsgPart *part)
{
    const DioOsgRecord *inner = record;

    for (guint i = 0; inner && i < part->tail->number; i++)
        inner = dio_osg_record_at(dio_osg_record_get(inner, "Children"), 0);
    if (inner && inner != record) {
        dio_osg_record_set(record, "Name", dio_osg_value_copy(dio_osg_record_get(inner, "Name")));
        dio_osg_record_set(record, "Children",
                           dio_osg_value_copy(dio_osg_record_get(inner, "Children")));
    }
    if (dio_osg_has_kept(part->object, "unnamed") && !part->tail->binds &&
        g_str_equal(dio_osg_record_get_text(record, "Name"), part->name))
        dio_osg_record_reset(record, "Name");
}

static void set_inverse_bind(DioOsgRecord *bone, const DioOsgBind *bind)
{
    dio_osg_record_set(bone, "Name", dio_osg_text(bind->name, -1));
    dio_osg_record_set(bone, "InvBindMatrixInSkeletonSpace", dio_osg_numbers(bind->inverse.m, 16));
}

static void write_bone(const DioOsgCast *cast, const DioOsgPart *part, DioOsgRecord *record)
{
    const GPtrArray *binds = (part->tail ? part->tail : part)->binds;
    const gboolean sorts =
        !cast->is_as_read || !g_str_equal(dio_osg_get_variant(part->object), record->klass->name);
    g_auto(DioOsgValue) children = dio_osg_record_steal(record, "Children");

    if (part->is_bone && binds)
        set_inverse_bind(record, binds->pdata[0]);
    else if (part->is_bone && sorts)
        dio_osg_record_set(record, "Name", dio_osg_text(part->bone_name, -1));
    for (guint i = 1; part->is_bone && binds && i < binds->len; i++) {
        DioOsgRecord *bone = dio_osg_record_new_named(DIO_OSG_BONE);
        const DioOsgBind *bind = binds->pdata[i];

        set_inverse_bind(bone, bind);
        dio_osg_record_set(bone, "UpdateCallback",
                           dio_osg_object(make_named("osgAnimation::UpdateBone", bind->name)));
        dio_osg_record_append(record, "Children", dio_osg_object(bone));
    }

    /* OpenSceneGraph poses the bones in order, and wants them before what they bend. */
    for (gboolean early = TRUE; early >= FALSE; early--)
        for (gsize i = 0; i < dio_osg_value_count(&children); i++)
            if ((!sorts || dio_osg_record_is(dio_osg_record_at(&children, i), DIO_OSG_BONE)) ==
                early)
                dio_osg_record_append(record, "Children", dio_osg_value_copy(&children.items[i]));
}

void dio_osg_write_motion(DioOsgExport *export, DioOsgJob *job)
{
    const DioOsgPart *part = dio_osg_find_part(export->cast, job->original);
    const DioOsgManager *manager =
        export->cast ? g_hash_table_lookup(export->cast->managed, job->original) : NULL;
    const gboolean is_transform = job->object->type == &dio_transform_type;

    if (job->object->type == &dio_mesh_type && export->cast && !job->object->name) {
        g_autofree char *name = dio_osg_dup_mesh_name(job->object);
        dio_osg_record_set(job->record, "Name", dio_osg_text(name, -1));
    }
    if ((!part && !manager && !is_transform) || (part && part->head->tail && part->head != part))
        return;

    g_autoptr(GArray) chain = g_array_new(FALSE, FALSE, sizeof(Placed));
    const gboolean is_new_skeleton =
        part && part->is_skeleton &&
        !g_str_equal(dio_osg_get_variant(part->object), DIO_OSG_SKELETON);

    if (manager)
        dio_osg_write_animations(export, manager,
                                 add_callback(export, chain, manager->model, DIO_CALLBACK_MANAGER,
                                              "osgAnimation::BasicAnimationManager"));
    add_callback(export, chain, job->object, DIO_CALLBACK_SKELETON,
                 is_new_skeleton ? "osgAnimation::UpdateSkeleton" : NULL);
    if (part)
        add_part_callbacks(export, job, part, chain);
    if (is_transform && (!part || part->keeps_path))
        add_path(export, job, chain);
    if (chain->len > 0)
        join_callbacks(job->record, chain);

    if (part && part->tail)
        merge_levels(job->record, part);
    if (part && (dio_osg_record_is(job->record, DIO_OSG_BONE) ||
                 dio_osg_record_is(job->record, DIO_OSG_SKELETON)))
        write_bone(export->cast, part, job->record);
}

DioOsgValue dio_osg_wrap_node(DioOsgExport *export, gconstpointer node, DioOsgValue value)
{
    const DioOsgPart *part = dio_osg_find_part(export->cast, node);
    if (!part || !part->is_wrapped)
        return value;

    DioOsgRecord *skeleton = dio_osg_record_new_named(DIO_OSG_SKELETON);
    dio_osg_record_set(skeleton, "UpdateCallback",
                       dio_osg_object(dio_osg_record_new_named("osgAnimation::UpdateSkeleton")));
    dio_osg_record_append(skeleton, "Children", value);
    return dio_osg_object(skeleton);
}
