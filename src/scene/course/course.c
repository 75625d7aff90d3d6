#include "scene/course/course.h"

#include "core/graph.h"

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
    {DIO_FIELD("each-tangent", VEC3, DioCourse, tangents), .label = N_("Tangents"),
     .tooltip = N_("For each point, the handle that shapes the curve there; zero is automatic"),
     .unit = DIO_UNIT_METRES, .flags = DIO_FIELD_MULTI | DIO_FIELD_ADVANCED,
     .effect = DIO_EFFECT_BOUNDS},
    {0},
};

const DioSpline *dio_course_get_spline(DioCourse *self)
{
    if (!self->spline)
        self->spline = self->smooth
                           ? dio_spline_new_shaped(self->points, self->tangents, self->closed)
                           : dio_spline_new(self->points, self->closed, FALSE);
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

static DioTraits traits(const DioNode *node)
{
    return DIO_TRAIT_GUIDE;
}

static void follow(DioNode *node)
{
    for (const DioLink *link = node->object.users; link; link = link->next_user)
        if (link->owner->type->info->lazy && link->owner->type->changed)
            link->owner->type->changed(link->owner, dio_link_get_field(link));
    dio_graph_evaluate(node->object.graph);
}

const DioType dio_course_type = {
    DIO_TYPE("Path", DioCourse, &dio_node_type),
    .label = N_("Path"),
    .description = N_("A curve to travel, or to place things along"),
    .icon = "dio-path-symbolic",
    .flags = DIO_TYPE_INDEXED,
    .fields = fields,
    .finalize = drop_spline,
    .changed = changed,
    .klass = &(const DioNodeClass){.traits = traits, .follow = follow},
};
