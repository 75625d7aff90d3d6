#include "formats/export/motion/track.h"

#include "core/wire.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"
#include "scene/sim/dof.h"

DioTrack *dio_track_new(DioInterpolation interpolation, guint width)
{
    DioTrack *self = g_new(DioTrack, 1);
    *self = (DioTrack){interpolation, width, g_array_new(FALSE, FALSE, sizeof(float)),
                       g_array_new(FALSE, FALSE, sizeof(double))};
    return self;
}

void dio_track_free(DioTrack *self)
{
    g_array_unref(self->times);
    g_array_unref(self->values);
    g_free(self);
}

void dio_track_add(DioTrack *self, double time, const double *key)
{
    const guint size = self->width * (self->interpolation == DIO_INTERPOLATION_CUBIC ? 3 : 1);
    const guint count = self->times->len;
    float *times = (float *) self->times->data, now = (float) MAX(time, 0);

    if (count > 0 && now <= times[count - 1]) {
        const double *last = &g_array_index(self->values, double, self->values->len - size);
        const float before = nextafterf(times[count - 1], 0);
        if (memcmp(last, key, size * sizeof(double)) == 0)
            return;
        /* The later value of a jump is the one that holds at its time. */
        now = times[count - 1];
        if (now > 0 && (count == 1 || before > times[count - 2]))
            times[count - 1] = before;
        else
            now = MAX(nextafterf(now, G_MAXFLOAT), FLT_MIN);
    }
    g_array_append_val(self->times, now);
    g_array_append_vals(self->values, key, size);
}

guint dio_mover_get_width(const DioMover *self)
{
    if (self->move == DIO_MOVE_WEIGHTS)
        return dio_shape_count_targets(self->source);
    return self->move == DIO_MOVE_ROTATION || self->move == DIO_MOVE_RESIDUAL_ROTATION ? 4 : 3;
}

static void read_weights(const DioMover *self, double *out)
{
    const DioLinks *weights = &((const DioRiggedShape *) self->source)->weights;

    for (guint i = 0, count = dio_mover_get_width(self); i < count; i++) {
        const DioObject *target = dio_links_target(weights, i);
        out[i] = dio_object_is_a(target, &dio_morph_weight_type)
                     ? ((const DioMorphWeight *) target)->weight
                     : 0;
    }
}

static DioNode *get_child(const DioMover *self)
{
    return dio_links_target(dio_node_get_children(self->source), self->child);
}

void dio_mover_read(const DioMover *self, double *out)
{
    DioPose pose;

    if (self->move == DIO_MOVE_WEIGHTS) {
        read_weights(self, out);
        return;
    }
    if (self->move == DIO_MOVE_SHOWING) {
        out[0] = out[1] = out[2] =
            get_child(self)->mask &&
            dio_node_shows(self->source, self->child, NULL, &dio_mat4_identity);
        return;
    }

    if (self->source->object.type == &dio_dof_type)
        dio_dof_get_pose((const DioDof *) self->source, &pose);
    else
        dio_transform_get_pose((const DioTransform *) self->source, &pose);
    DioPlacing placing = {pose.translation, .scale = pose.scale};
    if (self->move == DIO_MOVE_ROTATION)
        placing.rotation = dio_rotation_to_quat(pose.rotation);
    else if (self->move == DIO_MOVE_PIVOT)
        placing.translation = dio_vec3_scale(pose.pivot, -1);
    else if (self->move >= DIO_MOVE_RESIDUAL_TRANSLATION)
        placing = dio_placing_from_matrix(&pose.residual);

    gconstpointer parts[] = {&placing.translation, &placing.rotation, &placing.scale};
    memcpy(out, parts[self->move % 3], dio_mover_get_width(self) * sizeof(double));
}

static void add_if_driven(gpointer object, const char *name, GArray *ports)
{
    const DioField *field =
        dio_object_get_wires_in(object) ? dio_object_find_field(object, name) : NULL;
    const DioPort port = {object, field, DIO_WHOLE};

    if (field && dio_object_is_driven(object, field))
        g_array_append_val(ports, port);
}

void dio_mover_list_ports(const DioMover *self, GArray *ports)
{
    static const char *const names[] = {"translation", "rotation", "scale", "matrix",
                                        "matrix",      "matrix",   "pivot"};
    const DioTypeInfo *info = self->source->object.type->info;

    if (self->move == DIO_MOVE_WEIGHTS) {
        const DioLinks *weights = &((const DioRiggedShape *) self->source)->weights;
        for (guint i = 0; i < weights->length; i++)
            add_if_driven(dio_links_target(weights, i), "weight", ports);
    } else if (self->move == DIO_MOVE_SHOWING) {
        add_if_driven(get_child(self), "mask", ports);
        for (guint i = 0; dio_node_get_class(self->source)->shows && i < info->n_fields; i++) {
            const DioPort port = {&self->source->object, info->fields[i], DIO_WHOLE};
            if (port.field->flags & DIO_FIELD_OUTPUT ||
                dio_object_is_driven(port.object, port.field))
                g_array_append_val(ports, port);
        }
    } else if (self->source->object.type == &dio_dof_type) {
        const DioDofMotion motion = (DioDofMotion) (self->move - DIO_MOVE_TRANSLATION);
        const DioPort port = {&self->source->object, dio_dof_get_field(motion, TRUE), DIO_WHOLE};

        g_array_append_val(ports, port);
    } else {
        add_if_driven(self->source, names[self->move], ports);
    }
}
