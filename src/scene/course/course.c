#include "scene/course/course.h"

#include <glib/gi18n-lib.h>

static const DioField fields[] = {
    {DIO_FIELD("points", VEC3, DioCourse, points), .label = N_("Points"),
     .tooltip = N_("The places to pass through"), .unit = DIO_UNIT_METRES,
     .flags = DIO_FIELD_MULTI | DIO_FIELD_PLACES, .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("closed", BOOL, DioCourse, closed), .label = N_("Closed"),
     .tooltip = N_("Whether the path returns to its first point"), .effect = DIO_EFFECT_BOUNDS},
    {DIO_FIELD("smooth", BOOL, DioCourse, smooth), .label = N_("Smooth"),
     .tooltip = N_("Whether it curves through the points"), .initial = {TRUE},
     .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioSpline *dio_course_get_spline(DioCourse *self)
{
    if (!self->spline)
        self->spline = dio_spline_new(self->points, self->closed, self->smooth);
    return self->spline;
}

static void drop_spline(DioObject *object)
{
    g_clear_pointer(&((DioCourse *) object)->spline, dio_spline_free);
}

static void changed(DioObject *object, const DioField *field)
{
    drop_spline(object);
}

const DioType dio_course_type = {
    DIO_TYPE("Path", DioCourse, &dio_node_type),
    .label = N_("Path"),
    .description = N_("A curve to travel, or to place things along"),
    .icon = "dio-path-symbolic",
    .fields = fields,
    .finalize = drop_spline,
    .changed = changed,
    .klass = &(const DioNodeClass){0},
};
