#include "render/state/look-table.h"

#include "render/hash.h"
#include "scene/image/findings.h"

#define COMPARED offsetof(DioSharedLook, pipeline)
#define MAX_SIZE (sizeof(DioSharedLook) + sizeof(DioLook))

typedef struct {
    DioPipeline pipeline;
    guint refs;
} SharedPipeline;

struct DioLookTable {
    GHashTable *looks, *pipelines;
    GArray *spare_indices;
    DioSharedLook *wanted; /* room for the largest so far */
    gsize room;
};

static guint hash_look(gconstpointer key)
{
    return ((const DioSharedLook *) key)->hash;
}

static gboolean looks_equal(gconstpointer a, gconstpointer b)
{
    const DioSharedLook *x = a, *y = b;
    return x->size == y->size && dio_same_bytes(&x->pipeline, &y->pipeline, x->size);
}

static guint hash_pipeline(gconstpointer key)
{
    return (guint) dio_hash_words(0, key, sizeof(DioPipeline), 1);
}

static gboolean pipelines_equal(gconstpointer a, gconstpointer b)
{
    return dio_same_bytes(a, b, sizeof(DioPipeline));
}

static void pipeline_free(gpointer data)
{
    g_clear_pointer(&((DioPipeline *) data)->features.user.translation, dio_translation_unref);
    g_free(data);
}

DioLookTable *dio_look_table_new(void)
{
    DioLookTable *self = g_new(DioLookTable, 1);

    self->looks = g_hash_table_new(hash_look, looks_equal);
    self->pipelines = g_hash_table_new_full(hash_pipeline, pipelines_equal, pipeline_free, NULL);
    self->spare_indices = g_array_new(FALSE, FALSE, sizeof(guint));
    self->wanted = g_malloc0(MAX_SIZE);
    self->room = MAX_SIZE;
    return self;
}

void dio_look_table_free(DioLookTable *self)
{
    g_hash_table_unref(self->looks);
    g_hash_table_unref(self->pipelines);
    g_array_unref(self->spare_indices);
    g_free(self->wanted);
    g_free(self);
}

static SharedPipeline *find_pipeline(DioLookTable *self, const DioPipeline *pipeline)
{
    SharedPipeline *shared = g_hash_table_lookup(self->pipelines, pipeline);

    if (!shared) {
        shared = g_new0(SharedPipeline, 1);
        memcpy(&shared->pipeline, pipeline, sizeof *pipeline);
        if (pipeline->features.user.translation)
            dio_translation_ref(pipeline->features.user.translation);
        g_hash_table_add(self->pipelines, shared);
    }
    return shared;
}

/* Spoils the material's values in @look. */
static guint64 take_family(DioSharedLook *look)
{
    const DioPipeline *pipeline = look->pipeline;
    const DioRaster *raster = &pipeline->raster;

    if (pipeline->features.role != DIO_ROLE_SURFACE || raster->fills[0] != DIO_FILL_SOLID ||
        raster->fills[1] != DIO_FILL_SOLID ||
        dio_user_features_run(&pipeline->features.user, DIO_GLSL_GEOMETRY) ||
        (dio_pipeline_draws_backs_first(pipeline) && raster->faces == DIO_FACES_ALL))
        return 0;
    memset(&look->uniforms.front, 0, sizeof look->uniforms.front);
    memset(&look->uniforms.physical, 0, sizeof look->uniforms.physical);
    return dio_hash_words(1, &look->pipeline, look->size, 1);
}

static guint take_index(DioLookTable *self)
{
    GArray *spare = self->spare_indices;

    if (spare->len == 0)
        return g_hash_table_size(self->looks);

    const guint index = g_array_index(spare, guint, spare->len - 1);
    g_array_set_size(spare, spare->len - 1);
    return index;
}

DioSharedLook *dio_look_table_share(DioLookTable *self, const DioLook *look, const GArray *numbers)
{
    const DioFeatures *features = &look->pipeline.features;
    const gsize unit_size = features->n_units * sizeof(DioLookUnit);
    const gsize value_size = features->n_values * sizeof(DioSnippetValue);
    SharedPipeline *pipeline = find_pipeline(self, &look->pipeline);
    const gsize number_size = numbers ? numbers->len * sizeof(DioProgramNumber) : 0;

    if (MAX_SIZE + number_size > self->room) {
        self->room = MAX_SIZE + number_size;
        self->wanted = g_realloc(self->wanted, self->room);
    }

    DioSharedLook *wanted = self->wanted;
    wanted->pipeline = &pipeline->pipeline;
    wanted->raster = look->raster;
    wanted->uniforms = look->uniforms;
    memcpy(wanted->units, look->units, unit_size);
    memcpy(&wanted->units[features->n_units], look->values, value_size);
    if (number_size)
        memcpy((gpointer) dio_shared_look_get_numbers(wanted), numbers->data, number_size);
    wanted->size = offsetof(DioSharedLook, units) - COMPARED + unit_size + value_size + number_size;
    wanted->hash = (guint) dio_hash_words(0, &wanted->pipeline, wanted->size, 1);

    DioSharedLook *shared = g_hash_table_lookup(self->looks, wanted);
    if (!shared) {
        shared = g_memdup2(wanted, COMPARED + wanted->size);
        shared->index = take_index(self);
        shared->family = take_family(wanted);
        pipeline->refs++;
        for (guint unit = 0; unit < features->n_units; unit++)
            for (guint i = 0; i < DIO_N_FACES && shared->units[unit].images[i]; i++)
                dio_image_ref(shared->units[unit].images[i]);
        g_hash_table_add(self->looks, shared);
    }
    shared->refs++;
    return shared;
}

gboolean dio_shared_look_may_be_misled(const DioSharedLook *self)
{
    const DioFeatures *features = &self->pipeline->features;

    for (guint unit = 0; unit < features->n_units; unit++)
        if (self->units[unit].images[0] && dio_image_has_surprised(self->units[unit].images[0]))
            return TRUE;
    /* The picture that made it blend need not be among those that it reads. */
    return features->blended &&
           (features->user.stages || features->units[0].target != DIO_TARGET_2D);
}

void dio_look_table_release(DioLookTable *self, DioSharedLook *shared)
{
    SharedPipeline *pipeline = (SharedPipeline *) shared->pipeline;

    if (--shared->refs)
        return;
    g_hash_table_remove(self->looks, shared);
    g_array_append_val(self->spare_indices, shared->index);
    for (guint unit = 0; unit < pipeline->pipeline.features.n_units; unit++)
        for (guint i = 0; i < DIO_N_FACES && shared->units[unit].images[i]; i++)
            dio_image_unref(shared->units[unit].images[i]);
    if (--pipeline->refs == 0)
        g_hash_table_remove(self->pipelines, pipeline);
    g_free(shared);
}
