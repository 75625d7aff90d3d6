#include "render/cull/palette.h"

#include "render/cull/queue.h"

/* Fewer draws than this are not worth another shader. */
#define MIN_JOINED 8
/* A draw with more instances than this is worth a call of its own. */
#define MAX_INSTANCES 16

static gboolean may_join(const DioDraw *draw)
{
    const DioSurface *surface = &draw->key.mesh->surface;

    return draw->key.state->shared->family && draw->n_instances <= MAX_INSTANCES &&
           !draw->n_triangles && !draw->key.deformation && !surface->lines && !surface->points;
}

static gboolean continues(const DioDraw *run, const DioDraw *next, guint64 max_triangles)
{
    const guint total = run->n_instances + next->n_instances;

    return next->key.mesh == run->key.mesh && next->key.scope == run->key.scope &&
           next->key.tint == run->key.tint && next->key.mirrored == run->key.mirrored &&
           next->key.cropping == run->key.cropping && next->space == run->space &&
           next->store == run->store &&
           next->first_instance == run->first_instance + run->n_instances &&
           next->key.state->shared->family == run->key.state->shared->family && may_join(next) &&
           total <= DIO_PALETTE_SIZE &&
           (guint64) total * run->key.mesh->n_triangles <= max_triangles;
}

static void add_entries(GArray *palettes, const DioDraw *draw)
{
    const DioSharedLook *look = draw->key.state->shared;
    DioPaletteEntry entry = {look->uniforms.front};

    if (look->pipeline->features.physical)
        entry.physical = look->uniforms.physical;
    for (guint i = 0; i < draw->n_instances; i++)
        g_array_append_val(palettes, entry);
}

void dio_palette_join(GArray *draws, guint start, GArray *palettes, guint64 max_triangles)
{
    DioDraw *all = (DioDraw *) draws->data;
    guint kept = start;

    for (guint first = start; first < draws->len;) {
        DioDraw run = all[first];
        guint end = first + 1;

        if (may_join(&run))
            while (end < draws->len && continues(&run, &all[end], max_triangles))
                run.n_instances += all[end++].n_instances;
        if (end - first < MIN_JOINED) {
            while (first < end)
                all[kept++] = all[first++];
            continue;
        }
        run.instances = NULL;
        run.has_palette = TRUE;
        run.palette = palettes->len;
        while (first < end)
            add_entries(palettes, &all[first++]);
        all[kept++] = run;
    }
    g_array_set_size(draws, kept);
}
