#include "render/paint/texture-store.h"

#include "core/limits.h"
#include "core/pool.h"
#include "render/hash.h"
#include "render/paint/footprint.h"
#include "render/paint/texture.h"
#include "scene/image/findings.h"
#include "scene/image/source.h"
#include "scene/paging/pager.h"
#include "scene/state/physical-material.h"

#define STEP_MICROSECONDS 10000
/* Decoded, and not yet sent. */
#define MAX_BYTES_UNDER_WAY (48u << 20)
/* Up to this size a picture is held whole, and decoded on the spot if its bytes are in memory. */
#define SMALL_SIDE 128
/* What comes first of a picture whose small levels are cheap. */
#define ROUGH_SIDE 256
/* A texture that is blank goes before any that is only blurred. */
#define BLANK_PRIORITY 1e6
/* For pictures that are in no cache, and so cannot say when they have gone. */
#define KEPT_FRAMES 1024

struct DioTextureStore {
    DioTextureLimits limits;
    GHashTable *textures;
    GPtrArray *shown; /* those that this frame wants */
    guint32 frame;
    gsize size;
};

static guint hash_key(gconstpointer key)
{
    return g_direct_hash(((const DioTextureKey *) key)->images[0]);
}

static gboolean keys_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioTextureKey));
}

DioTextureStore *dio_texture_store_new(void)
{
    return g_memdup2(
        &(DioTextureStore){dio_texture_limits_query(),
                           g_hash_table_new_full(hash_key, keys_equal,
                                                 (GDestroyNotify) dio_gpu_texture_free, NULL),
                           g_ptr_array_new()},
        sizeof(DioTextureStore));
}

void dio_texture_store_free(DioTextureStore *self)
{
    g_hash_table_unref(self->textures);
    g_ptr_array_unref(self->shown);
    g_free(self);
}

GLuint dio_texture_store_get(const DioTextureStore *self, const DioLookUnit *unit)
{
    const DioGpuTexture *texture = g_hash_table_lookup(self->textures, unit);
    return texture ? texture->name : 0;
}

gsize dio_texture_store_get_size(const DioTextureStore *self)
{
    return self->size;
}

/* What shows a plain surface until the picture has come, or if it is damaged. */
static const guint8 *choose_blank(const DioSharedLook *look, guint unit)
{
    static const guint8 maps[DIO_N_MAPS][4] = {
        [DIO_MAP_BASE_COLOR] = {255, 255, 255, 255},
        [DIO_MAP_METALLIC_ROUGHNESS] = {255, 255, 255, 255},
        [DIO_MAP_NORMAL] = {128, 128, 255, 255},
        [DIO_MAP_OCCLUSION] = {255, 255, 255, 255},
        [DIO_MAP_EMISSION] = {0, 0, 0, 255},
    };

    return maps[look->pipeline->features.physical && unit < DIO_N_MAPS ? unit : DIO_MAP_BASE_COLOR];
}

static gboolean is_small(const DioImage *image)
{
    return MAX(image->width, image->height) <= SMALL_SIDE;
}

static DioGpuTexture *show(DioTextureStore *self, const DioSharedLook *look, guint unit)
{
    DioGpuTexture *texture = g_hash_table_lookup(self->textures, &look->units[unit]);

    if (!texture) {
        DioTextureKey key;

        memcpy(&key, &look->units[unit], sizeof key);
        texture = dio_gpu_texture_new(&key, &self->limits);
        texture->blank = choose_blank(look, unit);
        g_hash_table_add(self->textures, texture);
    }
    if (texture->used != self->frame) {
        texture->used = self->frame;
        texture->wanted = is_small(texture->key.images[0]) ? 0 : DIO_NO_LEVEL;
        texture->pixels = 0;
        texture->is_rigid = texture->key.target != DIO_TARGET_2D;
        g_ptr_array_add(self->shown, texture);
    }
    texture->is_rigid |= look->pipeline->features.user.stages != 0;
    return texture;
}

static void survey_draw(DioTextureStore *self, const DioPass *pass, const DioDraw *draw,
                        gboolean repeats_look)
{
    const DioSharedLook *look = draw->key.state->shared;

    for (guint unit = 0; unit < look->pipeline->features.n_units; unit++) {
        const DioImage *image = look->units[unit].images[0];

        /* Only alpha can change a shadow or an outline. */
        if (!image || (repeats_look && is_small(image)) ||
            (pass->canvas.kind != DIO_ONTO_PICTURE && !image->translucent &&
             !look->pipeline->features.user.stages))
            continue;

        DioGpuTexture *texture = show(self, look, unit);
        texture->cuts_shadows |= pass->canvas.kind == DIO_ONTO_SHADOW_MAP;
        if (texture->wanted > 0) {
            const DioFootprint footprint = dio_footprint_find(pass, draw, unit);

            texture->wanted = MIN(texture->wanted, footprint.level);
            texture->pixels = MAX(texture->pixels, footprint.pixels);
        }
    }
}

static void survey(DioTextureStore *self, const DioPass *pass)
{
    const DioDraw *draws = pass->list.draws;

    for (guint i = 0; i < pass->list.n_draws; i++)
        survey_draw(self, pass, &draws[i],
                    i > 0 && draws[i].key.state->shared == draws[i - 1].key.state->shared);
    for (guint order = 0; order < G_N_ELEMENTS(pass->inner); order++)
        for (guint i = 0; i < pass->inner[order]->len; i++)
            survey(self, pass->inner[order]->pdata[i]);
}

/* Returns whether it is to go. */
static gboolean sweep(gpointer key, gpointer value, gpointer data)
{
    DioTextureStore *self = data;
    DioGpuTexture *texture = key;
    const DioImageSource *source = texture->key.images[0]->source;

    if (texture->used != self->frame) {
        if (source ? source->is_retired : self->frame - texture->used > KEPT_FRAMES)
            return TRUE;
        /* A shadow map that is used again no longer lists what it waits for. */
        if (texture->cuts_shadows && texture->level > texture->wanted && !texture->has_failed) {
            texture->used = self->frame;
            g_ptr_array_add(self->shown, texture);
        } else {
            dio_gpu_texture_cancel(texture);
        }
    }
    self->size += dio_gpu_texture_measure(texture, texture->level);
    return FALSE;
}

static guint choose_level(const DioGpuTexture *texture, guint blur)
{
    return dio_gpu_texture_clamp_level(texture, texture->wanted + (texture->is_rigid ? 0 : blur));
}

static gsize measure_shown(const DioTextureStore *self, guint blur)
{
    gsize size = 0;

    for (guint i = 0; i < self->shown->len; i++)
        size += dio_gpu_texture_measure(self->shown->pdata[i],
                                        choose_level(self->shown->pdata[i], blur));
    return size;
}

/* Where what is in view does not fit, all of it gets blurred alike. Returns the bytes by which the
 * store will then grow. */
static gsize choose_levels(DioTextureStore *self, gsize room)
{
    gsize growth = 0;
    guint blur = 0;

    while (room < G_MAXSIZE && blur < DIO_MAX_MIPMAPS && measure_shown(self, blur) > room)
        blur++;
    for (guint i = 0; i < self->shown->len; i++) {
        DioGpuTexture *texture = self->shown->pdata[i];

        texture->wanted = choose_level(texture, blur);
        if (texture->wanted < texture->level)
            growth += dio_gpu_texture_measure(texture, texture->wanted) -
                      dio_gpu_texture_measure(texture, texture->level);
    }
    return growth;
}

static int compare_ages(gconstpointer left, gconstpointer right)
{
    const DioGpuTexture *a = *(DioGpuTexture *const *) left, *b = *(DioGpuTexture *const *) right;
    return (a->used > b->used) - (a->used < b->used);
}

/* Takes from those that have been out of view longest. Returns whether that was enough. */
static gboolean make_room(DioTextureStore *self, gsize growth, gsize room)
{
    if (self->size + growth <= room)
        return TRUE;

    g_autoptr(GPtrArray) idle = g_ptr_array_new();
    GHashTableIter iter;
    gpointer key;

    for (g_hash_table_iter_init(&iter, self->textures);
         g_hash_table_iter_next(&iter, &key, NULL);) {
        const DioGpuTexture *texture = key;

        if (texture->used != self->frame && texture->level != DIO_NO_LEVEL &&
            (texture->tail.end == 0 || texture->level < texture->tail.first))
            g_ptr_array_add(idle, key);
    }
    g_ptr_array_sort(idle, compare_ages);
    for (guint i = 0; i < idle->len && self->size + growth > room; i++) {
        DioGpuTexture *texture = idle->pdata[i];

        self->size -= dio_gpu_texture_measure(texture, texture->level);
        texture->cuts_shadows = FALSE;
        dio_gpu_texture_reduce(texture);
        self->size += dio_gpu_texture_measure(texture, texture->level);
    }
    return self->size + growth <= room;
}

/* What the budget leaves beside the scene's files, which do not get all of it. */
static gsize measure_room(const DioScene *scene)
{
    if (!scene->resources)
        return DIO_RESOURCE_BUDGET;

    const gsize budget = dio_resources_get_budget(scene->resources),
                files = dio_resources_get_size(scene->resources);
    return budget - MIN(files, budget / 4 * 3);
}

static double get_priority(const DioGpuTexture *texture)
{
    return 1 + texture->pixels + (texture->level == DIO_NO_LEVEL ? BLANK_PRIORITY : 0);
}

static int compare_priorities(gconstpointer left, gconstpointer right)
{
    const double a = get_priority(*(DioGpuTexture *const *) left),
                 b = get_priority(*(DioGpuTexture *const *) right);
    return (a < b) - (a > b);
}

/* Leaves in `shown` those that have to change, the most urgent first. */
static void keep_unsettled(DioTextureStore *self, DioLoadingMode mode, gboolean fits)
{
    for (guint i = self->shown->len; i-- > 0;) {
        DioGpuTexture *texture = self->shown->pdata[i];

        dio_gpu_texture_adopt_warmed(texture,
                                     mode == DIO_LOADING_EXACT ? DIO_NO_LEVEL : texture->wanted);

        const gboolean is_settled = mode == DIO_LOADING_EXACT
                                        ? texture->level == texture->wanted && texture->is_exact
                                    : fits ? texture->level <= texture->wanted
                                           : texture->level == texture->wanted;
        if (is_settled || texture->has_failed) {
            dio_gpu_texture_cancel(texture);
            g_ptr_array_remove_index_fast(self->shown, i);
        }
    }
    g_ptr_array_sort(self->shown, compare_priorities);
}

/* A few are decoded ahead of the one that is sent, so every core has work and little is in memory.
 */
static void wait_for_all(const DioTextureStore *self)
{
    gsize under_way = 0;

    for (guint i = 0, next = 0; i < self->shown->len; i++) {
        DioGpuTexture *texture = self->shown->pdata[i];

        for (; next < self->shown->len &&
               (next < i + dio_count_cores() ||
                (next < i + 4 * dio_count_cores() && under_way < MAX_BYTES_UNDER_WAY / 4));
             next++) {
            DioGpuTexture *ahead = self->shown->pdata[next];

            dio_gpu_texture_cancel(ahead);
            dio_gpu_texture_request(ahead, ahead->wanted, 2 * BLANK_PRIORITY);
            under_way += dio_gpu_texture_measure(ahead, ahead->wanted);
        }
        dio_gpu_texture_finish(texture);
        under_way -= dio_gpu_texture_measure(texture, texture->wanted);
    }
}

static guint choose_next_level(const DioGpuTexture *texture)
{
    const DioImage *image = texture->key.images[0];
    const guint rough =
        dio_gpu_texture_clamp_level(texture, dio_image_find_level(image, ROUGH_SIDE));

    return texture->level == DIO_NO_LEVEL && !texture->is_rigid && image->source &&
                   image->source->scales && rough > texture->wanted + 1
               ? rough
               : texture->wanted;
}

static gboolean is_at_hand(const DioGpuTexture *texture)
{
    const DioImage *image = texture->key.images[0];
    return is_small(image) && (!image->source || image->source->is_in_memory);
}

static void step(const DioTextureStore *self)
{
    const gint64 deadline = g_get_monotonic_time() + STEP_MICROSECONDS;
    gsize under_way = 0;

    for (guint i = 0; i < self->shown->len; i++) {
        DioGpuTexture *texture = self->shown->pdata[i];
        const gboolean has_time = i == 0 || g_get_monotonic_time() < deadline;

        if (has_time && dio_gpu_texture_advance(texture, deadline) &&
            texture->level <= texture->wanted)
            continue;
        if (texture->errand)
            dio_errand_set_priority(texture->errand, get_priority(texture));
        if (!dio_gpu_texture_is_busy(texture) && !texture->has_failed &&
            under_way < MAX_BYTES_UNDER_WAY) {
            dio_gpu_texture_request(texture, choose_next_level(texture), get_priority(texture));
            if (has_time && is_at_hand(texture))
                dio_gpu_texture_finish(texture);
        }
        if (dio_gpu_texture_is_busy(texture))
            under_way += dio_gpu_texture_measure(texture, texture->next_level);
    }
}

/* A picture that is cut short has damage, and shows all the same. */
static void report_damage(const DioTextureStore *self, DioScene *scene)
{
    for (guint i = 0; i < self->shown->len; i++) {
        const DioTextureKey *key = &((const DioGpuTexture *) self->shown->pdata[i])->key;

        for (guint face = 0; face < DIO_N_FACES && key->images[face]; face++)
            if (dio_image_get_damage(key->images[face]))
                dio_scene_add_paging_problem(scene, dio_image_get_damage(key->images[face]));
    }
}

guint dio_texture_store_load(DioTextureStore *self, const DioFrame *frame, DioScene *scene,
                             DioLoadingMode mode)
{
    const gsize room = measure_room(scene);
    guint pending = 0;

    self->frame++;
    self->size = 0;
    g_ptr_array_set_size(self->shown, 0);
    survey(self, frame->picture);
    if (frame->outlined)
        survey(self, frame->outlined);
    g_hash_table_foreach_remove(self->textures, sweep, self);

    const gsize growth = choose_levels(self, mode == DIO_LOADING_STEP ? room : G_MAXSIZE);
    const gboolean fits = make_room(self, growth, room) || mode != DIO_LOADING_STEP;
    report_damage(self, scene);
    keep_unsettled(self, mode, fits);

    g_autofree guint *before = g_new(guint, self->shown->len);
    for (guint i = 0; i < self->shown->len; i++)
        before[i] = ((DioGpuTexture *) self->shown->pdata[i])->level;
    (mode == DIO_LOADING_STEP ? step : wait_for_all)(self);
    report_damage(self, scene);

    for (guint i = 0; i < self->shown->len; i++) {
        DioGpuTexture *texture = self->shown->pdata[i];

        self->size += dio_gpu_texture_measure(texture, texture->level) -
                      dio_gpu_texture_measure(texture, before[i]);
        if (texture->cuts_shadows && texture->level < before[i] && mode == DIO_LOADING_STEP)
            dio_images_note_surprise();
        if (!texture->name)
            dio_gpu_texture_reduce(texture);
        pending += !texture->has_failed && (texture->level > texture->wanted ||
                                            (!fits && texture->level < texture->wanted));
    }
    return pending;
}
