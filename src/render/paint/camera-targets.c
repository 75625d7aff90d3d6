#include "render/paint/camera-targets.h"

#define KEPT_FRAMES 120
/* Of all the cameras in one frame, where one of floats counts as four: some 2 GB. */
#define MAX_PIXELS (1u << 28)

typedef struct {
    DioTarget target;
    guint32 drawn;   /* the frame */
    guint mipmapped; /* a bit for each colour */
} Entry;

struct DioCameraTargets {
    GHashTable *entries; /* by the camera's address */
    guint32 frame;
    guint64 n_pixels;
};

static void entry_free(gpointer data)
{
    dio_target_clear(&((Entry *) data)->target);
    g_free(data);
}

DioCameraTargets *dio_camera_targets_new(void)
{
    DioCameraTargets *self = g_new0(DioCameraTargets, 1);

    self->entries = g_hash_table_new_full(NULL, NULL, NULL, entry_free);
    return self;
}

void dio_camera_targets_free(DioCameraTargets *self)
{
    g_hash_table_unref(self->entries);
    g_free(self);
}

static gboolean is_forgotten(gpointer camera, gpointer entry, gpointer data)
{
    return ((const DioCameraTargets *) data)->frame - ((const Entry *) entry)->drawn > KEPT_FRAMES;
}

void dio_camera_targets_advance(DioCameraTargets *self)
{
    self->frame++;
    self->n_pixels = 0;
    g_hash_table_foreach_remove(self->entries, is_forgotten, self);
}

gboolean dio_camera_targets_bind(DioCameraTargets *self, const DioPassTarget *canvas,
                                 gboolean *is_fresh)
{
    Entry *entry = g_hash_table_lookup(self->entries, canvas->camera);

    *is_fresh = !entry || entry->drawn != self->frame;
    if (*is_fresh) {
        self->n_pixels += (guint64) canvas->width * canvas->height * (canvas->more_colors + 1) *
                          (canvas->high_range ? 4 : 1);
        if (self->n_pixels > MAX_PIXELS)
            return FALSE;
    }
    if (!entry) {
        entry = g_new0(Entry, 1);
        g_hash_table_insert(self->entries, (gpointer) canvas->camera, entry);
    }
    entry->drawn = self->frame;
    entry->mipmapped = 0;
    return dio_target_bind(&entry->target,
                           (DioTargetFormat){canvas->width, canvas->height, 1, DIO_DEPTH_TEXTURE,
                                             canvas->more_colors, canvas->high_range},
                           NULL);
}

GLuint dio_camera_targets_get_texture(DioCameraTargets *self, const DioLookUnit *unit,
                                      const DioPassTarget *canvas, gboolean *lacks_mipmaps)
{
    Entry *entry = g_hash_table_lookup(self->entries, unit->camera);

    *lacks_mipmaps = FALSE;
    if (!entry || entry->drawn != self->frame || unit->camera == canvas->camera)
        return 0;
    if (unit->buffer == DIO_BUFFER_DEPTH)
        return entry->target.depth;

    const guint output = dio_camera_buffer_get_output(unit->buffer);
    if (unit->sampling.min_filter > DIO_FILTER_LINEAR && entry->target.colors[output]) {
        *lacks_mipmaps = !(entry->mipmapped >> output & 1);
        entry->mipmapped |= 1u << output;
    }
    return entry->target.colors[output];
}
