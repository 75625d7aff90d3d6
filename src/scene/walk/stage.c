#include "scene/walk/walk.h"

#include "scene/nodes/transform.h"
#include "scene/placing.h"

/* What a walk down one path finds at its end. */
typedef struct {
    DioMat4 world;
    DioView *view; /* the caller's, or NULL */
    DioAbsence absence;
    gboolean is_reached;
} End;

static gboolean note_end(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    End *self = data;

    self->absence |= visit->absence;
    if (visit->is_above)
        return TRUE;
    self->world = visit->world;
    if (self->view)
        *self->view = *visit->view;
    self->is_reached = TRUE;
    return FALSE;
}

static End follow(const DioStage *self, const DioPath *path, DioView *view, DioVisitFlags flags)
{
    End end = {.view = view};

    if (!self->isolate || dio_path_starts_with(path, self->isolate))
        dio_stage_visit(self, (DioPath *) path,
                        &(DioVisitor){note_end, .flags = flags | DIO_VISIT_ABSENT}, &end);
    return end;
}

gboolean dio_stage_pins(const DioStage *self, const DioPath *path)
{
    return self->isolate && path && dio_path_equal(path, self->isolate) &&
           dio_object_is_a(dio_path_get_node(path), &dio_transform_type);
}

gboolean dio_stage_get_world(const DioStage *self, const DioPath *path, DioMat4 *out)
{
    const End end = follow(self, path, NULL, 0);

    if (end.is_reached)
        *out = end.world;
    return end.is_reached;
}

gboolean dio_stage_get_inner_world(const DioStage *self, const DioPath *path, DioMat4 *out)
{
    DioView view;
    const End end = follow(self, path, self->view ? &view : NULL, 0);

    if (!end.is_reached)
        return FALSE;
    *out = end.world;
    if (dio_node_is_placing(dio_path_get_node(path)) && !dio_stage_pins(self, path))
        dio_node_place(dio_path_get_node(path), 0, end.view, out);
    return TRUE;
}

void dio_stage_get_view(const DioStage *self, const DioPath *path, DioView *out)
{
    *out = *self->view;
    follow(self, path, out, 0);
}

gboolean dio_path_has_flags(const DioPath *path, DioObjectFlags flags)
{
    while (path && !(path->link->target->flags & flags))
        path = path->parent;
    return path != NULL;
}

gboolean dio_path_is_in_play(const DioPath *path, const DioView *view)
{
    return !follow(&(DioStage){.view = view, .shows_hidden = TRUE}, path, NULL, DIO_VISIT_ABOVE)
                .absence;
}
