#include "render/cull/monitors.h"

#include "scene/nodes/camera.h"

/* Nodes that the search for one camera may visit. */
#define SEARCH_LIMIT 200000

typedef struct {
    const DioLookUnit *units[DIO_MAX_MONITORS];
    guint count;
} Wanted;

typedef struct {
    gconstpointer camera;
    const DioCamera *found;
    DioMat4 world;
} Search;

static void want(Wanted *self, const DioLookUnit *unit)
{
    if (!dio_object_is_a(unit->camera, &dio_camera_type) || self->count == DIO_MAX_MONITORS)
        return;
    for (guint i = 0; i < self->count; i++)
        if (self->units[i]->camera == unit->camera)
            return;
    self->units[self->count++] = unit;
}

static void find_wanted(Wanted *self, const DioPass *pass)
{
    for (guint i = 0; i < pass->list.n_draws && pass->canvas.kind == DIO_ONTO_PICTURE; i++) {
        const DioSharedLook *look = pass->list.draws[i].key.state->shared;
        if (look->pipeline->limits & DIO_LOOK_SHOWS_CAMERA)
            for (guint unit = 0; unit < look->pipeline->features.n_units; unit++)
                want(self, &look->units[unit]);
    }
}

/* The first place counts, of a camera that has several. */
static gboolean find_camera(DioWalk *walk, const DioVisit *visit, gpointer data)
{
    Search *search = data;

    if (visit->node == search->camera) {
        *search = (Search){visit->node, (const DioCamera *) visit->node, visit->world};
        dio_walk_stop(walk);
    }
    return TRUE;
}

static void cull_monitor(const DioCullKit *outer, const DioLookUnit *unit, DioPass *picture,
                         int rank)
{
    Search search = {unit->camera};
    DioCullKit kit = *outer;
    DioCuller culler;
    DioCullPlace place;
    DioView view;

    kit.stage = (DioStage){outer->stage.scene, &picture->view, .limit = SEARCH_LIMIT,
                           .shows_hidden = outer->stage.shows_hidden};
    dio_stage_visit(
        &kit.stage, NULL,
        &(DioVisitor){find_camera, .flags = DIO_VISIT_ABSENT, .wanted = DIO_TRAIT_CAMERA}, &search);
    if (!search.found)
        return;
    dio_camera_get_view(search.found, &search.world, unit->resolution[0], unit->resolution[1],
                        &view);

    DioPass *pass =
        dio_pass_pool_take(kit.pool, &view,
                           (DioPassTarget){DIO_ONTO_PICTURE, 0, TRUE, TRUE, kit.background,
                                           unit->camera, view.width, view.height});
    if (!pass)
        return;
    kit.stage.view = &pass->view;
    kit.stage.limit = 0;
    pass->is_monitor = pass->is_counted = TRUE;
    pass->has_backdrop = picture->has_backdrop;
    pass->rank = rank;
    dio_camera_find_format(unit->camera, &pass->canvas.more_colors, &pass->canvas.high_range);
    dio_culler_init(&culler, &kit, pass);

    DioNode *top = dio_culler_begin(&culler, &place);
    dio_culler_visit(&culler, top, &place);
    dio_culler_finish(&culler);
    dio_pass_add(picture, DIO_PASS_BEFORE, pass);
}

void dio_monitors_cull(const DioCullKit *kit, DioPass *picture)
{
    Wanted wanted = {0};
    guint n_scanned = 0;

    if (!(dio_scene_get_root(kit->stage.scene)->traits & DIO_TRAIT_CAMERA))
        return;
    for (guint i = 0;; i++) {
        while (n_scanned < kit->pool->n_used)
            find_wanted(&wanted, kit->pool->passes[n_scanned++]);
        if (i == wanted.count)
            return;
        /* One that is seen only in another is found later, and must be drawn earlier. */
        cull_monitor(kit, wanted.units[i], picture, G_MININT + DIO_MAX_MONITORS - (int) i);
    }
}
