/* Pictures as items of a scene's cache. */
#include "scene/image/source.h"
#include "scene/resources.h"

/* A view that needs more of a paged picture asks for it when it is drawn. */
#define MAX_WARMED_SIDE 2048

typedef struct {
    DioImage *image;
    DioMipmaps mipmaps;
} Warming;

static void warming_run(gpointer data)
{
    Warming *self = data;
    const guint level = dio_image_find_level(self->image, MAX_WARMED_SIDE);

    dio_mipmaps_load(&self->mipmaps, self->image, (DioMipmapOrder){level, .takes_blocks = TRUE});
}

static void warming_free(gpointer data)
{
    Warming *self = data;

    dio_mipmaps_clear(&self->mipmaps);
    dio_image_unref(self->image);
    g_free(self);
}

static gboolean warm(gpointer item, double priority)
{
    DioImageSource *source = ((DioImage *) item)->source;

    if (!source || source->is_warm)
        return TRUE;
    if (source->warming)
        dio_errand_set_priority(source->warming, priority);
    else
        source->warming = dio_errand_start(
            warming_run, g_memdup2(&(Warming){dio_image_ref(item)}, sizeof(Warming)), warming_free,
            priority);
    source->is_warm = dio_errand_peek(source->warming) != NULL;
    return source->is_warm;
}

gboolean dio_image_take_warmed(const DioImage *self, DioMipmaps *out)
{
    DioImageSource *source = self->source;
    const Warming *warming = source && source->warming ? dio_errand_peek(source->warming) : NULL;

    if (!warming)
        return FALSE;
    dio_mipmaps_init_from(out, &warming->mipmaps, 0);
    g_clear_pointer(&source->warming, dio_errand_drop);
    source->is_warm = TRUE;
    return out->end > 0;
}

static void retire(gpointer item)
{
    DioImageSource *source = ((DioImage *) item)->source;

    if (source) {
        source->is_retired = TRUE;
        g_clear_pointer(&source->warming, dio_errand_drop);
    }
    dio_image_unref(item);
}

static gsize measure(gconstpointer image)
{
    const DioImage *self = image;

    if (self->source)
        return sizeof *self + self->source->size;
    return (gsize) self->width * self->height * (4 + (self->radiance ? 3 * sizeof(float) : 0));
}

static gsize measure_drawn(gconstpointer image)
{
    return dio_mipmaps_measure(image, (DioMipmapOrder){.takes_blocks = TRUE});
}

const DioResourceKind dio_image_kind = {retire, measure, .measure_drawn = measure_drawn,
                                        .warm = warm};
