#include "render/palette.h"

#include "render/hash.h"
#include "render/queue.h"

/* Fewer draws than this are not worth another shader. */
#define MIN_JOINED 8
/* A draw with more instances than this is worth a call of its own. */
#define MAX_INSTANCES 16

guint64 dio_look_get_family(const DioLook *self)
{
    const DioRaster *raster = &self->raster;
    DioLook rest;

    if (self->features.role != DIO_ROLE_SURFACE || raster->fills[0] != DIO_FILL_SOLID ||
        raster->fills[1] != DIO_FILL_SOLID ||
        (dio_look_draws_backs_first(self) && raster->faces == DIO_FACES_ALL))
        return 0;
    memcpy(&rest, self, dio_look_get_size(self));
    memset(&rest.uniforms.front, 0, sizeof rest.uniforms.front);
    memset(&rest.uniforms.physical, 0, sizeof rest.uniforms.physical);
    return dio_hash_words(1, &rest, dio_look_get_size(self), 1);
}

static gboolean may_join(const DioDraw *draw)
{
    const DioSurface *surface = &draw->key.mesh->surface;

    return draw->key.state->shared->family && draw->n_instances <= MAX_INSTANCES &&
           !draw->n_triangles && !draw->key.deformation && !surface->lines && !surface->points;
}

static gboolean continues(const DioDraw *run, const DioDraw *next)
{
    const guint total = run->n_instances + next->n_instances;

    return next->key.mesh == run->key.mesh && next->key.scope == run->key.scope &&
           next->key.tint == run->key.tint && next->key.mirrored == run->key.mirrored &&
           next->space == run->space && next->buffer == run->buffer &&
           next->first_instance == run->first_instance + run->n_instances &&
           next->key.state->shared->family == run->key.state->shared->family && may_join(next) &&
           total <= DIO_PALETTE_SIZE &&
           (guint64) total * run->key.mesh->n_triangles <= DIO_UNSLICED_TRIANGLES;
}

static void add_entries(GArray *palettes, const DioDraw *draw)
{
    const DioLook *look = dio_state_node_get_look(draw->key.state);
    DioPaletteEntry entry = {look->uniforms.front};

    if (look->features.physical)
        entry.physical = look->uniforms.physical;
    for (guint i = 0; i < draw->n_instances; i++)
        g_array_append_val(palettes, entry);
}

void dio_palette_join(GArray *draws, GArray *palettes)
{
    DioDraw *all = (DioDraw *) draws->data;
    guint kept = 0;

    g_array_set_size(palettes, 0);
    for (guint first = 0; first < draws->len;) {
        DioDraw run = all[first];
        guint end = first + 1;

        if (may_join(&run))
            while (end < draws->len && continues(&run, &all[end]))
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
