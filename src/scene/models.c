#include "scene/models.h"
#include "scene/geometry/mesh.h"

/* An object's id, name, links and place in the table. */
#define OBJECT_OVERHEAD 160
/* For each point of a cloud: its number in the surface, and its share of the index. */
#define CLOUD_POINT_SIZE 10

void dio_model_open(DioScene *model)
{
    dio_scene_check(model, model->problems);
    model->is_open = TRUE;
    g_ptr_array_add(dio_resources_get_models(model->resources)->scenes, model);
}

const GPtrArray *dio_resources_list_scenes(DioResources *self)
{
    return dio_resources_get_models(self)->scenes;
}

static void model_move(gpointer item, DioResources *to)
{
    DioScene *model = item;

    if (model->resources)
        model->resources = to;
    if (model->is_open)
        g_ptr_array_add(dio_resources_get_models(to)->scenes, model);
}

static void model_free(gpointer item)
{
    DioScene *model = item;

    if (model->is_open) {
        DioOpenModels *models = dio_resources_get_models(model->resources);

        models->retired_revision += dio_scene_get_graph(model)->revision + 1;
        g_ptr_array_remove(models->scenes, model);
    }
    /* Its pointer back is borrowed, and others may keep the scene a while longer. */
    dio_scene_release_files(model);
    model->resources = NULL;
    dio_object_unref(model);
}

/* An array counts for each object that has it. */
static gsize measure_object(const DioObject *object)
{
    const DioType *type = object->type;
    gsize size = type->size + OBJECT_OVERHEAD;

    for (guint i = 0; i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        DioValue value;

        if ((field->flags & (DIO_FIELD_MULTI | DIO_FIELD_RARE)) != DIO_FIELD_MULTI ||
            dio_field_is_reference(field))
            continue;
        dio_object_peek_authored(object, field, &value);
        size += value.array ? g_bytes_get_size(value.array) : 0;
    }
    return size;
}

/* The driver has a copy of its arrays. A cloud has an index too, and is drawn from patches, which
 * are one more copy; both copies number their points. */
static gsize measure_drawn_object(const DioObject *object)
{
    const gboolean has_points =
        object->type == &dio_mesh_type && ((const DioMesh *) object)->mode == DIO_PRIMITIVE_POINTS;
    const DioSurface *surface = has_points ? dio_geometry_get_surface(DIO_GEOMETRY(object)) : NULL;

    if (!surface || !surface->cloud)
        return measure_object(object);
    return 2 * (measure_object(object) + g_bytes_get_size(surface->points)) +
           (gsize) surface->n_vertices * CLOUD_POINT_SIZE;
}

static gsize sum(const DioScene *model, gsize (*measure)(const DioObject *object))
{
    gsize total = 0;
    DioIdIter iter = {&dio_scene_get_graph(model)->objects};

    for (DioObject *object; (object = dio_id_iter_next(&iter));)
        total += measure(object);
    return total;
}

static gsize model_measure(gconstpointer item)
{
    return sum(item, measure_object);
}

static gsize model_measure_drawn(gconstpointer item)
{
    return sum(item, measure_drawn_object);
}

const DioResourceKind dio_model_kind = {model_free, model_measure, .follows_links = TRUE,
                                        .move = model_move, .measure_drawn = model_measure_drawn};

static void forget(DioResources *self, const char *path, gboolean with_embedded)
{
    g_autoptr(GPtrArray) handles = dio_resources_find(self, path);

    for (guint i = 0; i < handles->len; i++) {
        DioResource *handle = handles->pdata[i];
        const gboolean is_model = dio_resource_get_need(handle)->kind == &dio_model_kind;

        if (with_embedded && is_model && dio_resource_peek(handle, NULL))
            dio_scene_forget_embedded(dio_resource_peek(handle, NULL));
        dio_resource_forget(handle);
    }
}

void dio_resources_forget(DioResources *self, const char *path)
{
    forget(self, path, TRUE);
}

void dio_resources_forget_scene(DioResources *self, const char *path)
{
    forget(self, path, FALSE);
}
