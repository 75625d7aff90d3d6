/* A RiggedMesh as one shape poses it: a RigGeometry, a MorphGeometry, or the first over the second.
 * OpenSceneGraph deforms the arrays in place, so each shape gets its own. */
#include "formats/osg/geometry.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"

#include <glib/gi18n-lib.h>

#define VECTOR_SIZE (3 * sizeof(float))

typedef struct {
    const char *class_name;
    DioRiggedShape *shape;
    const DioRigSurface *rig;
    gsize n_given; /* vertices in the rig */
    GBytes *picks; /* borrowed: the rig's vertex for each one written; NULL if they are the same */
    DioObject *source; /* owned; of a RigGeometry */
} Deformed;

void dio_osg_deformed_free(gpointer deformed)
{
    g_clear_pointer(&((Deformed *) deformed)->source, dio_object_unref);
    g_free(deformed);
}

static const Deformed *find_deformed(const DioOsgWriter *writer, gconstpointer object)
{
    return writer->cast ? g_hash_table_lookup(writer->cast->deformed, object) : NULL;
}

const char *dio_osg_deformed_get_class(const DioOsgWriter *writer, gconstpointer object)
{
    const Deformed *self = find_deformed(writer, object);
    return self ? self->class_name : NULL;
}

/* A plain Mesh with a normal for each vertex, if it needs any, as both classes demand. */
static DioMesh *make_base(DioOsgWriter *writer, DioMesh *mesh, Deformed *self)
{
    const DioSurface *surface = dio_geometry_get_surface(&mesh->geometry);
    const gboolean needs_normals =
        !surface->normals && surface->triangles && dio_scene_get_context(writer->scene)->per_pixel;

    self->n_given = surface->n_vertices;
    if (surface->triangles && (needs_normals || surface->positions != mesh->positions)) {
        self->picks = surface->normals ? NULL : surface->triangles;
        return (DioMesh *) dio_osg_make_triangles(&mesh->geometry);
    }

    DioMesh *base = dio_osg_recast(mesh, &dio_mesh_type);
    if (surface->normals && surface->positions == mesh->positions) {
        g_bytes_unref(base->normals);
        base->normals = g_bytes_new_from_bytes(surface->normals, 0, self->n_given * VECTOR_SIZE);
        base->normal_binding = DIO_BINDING_PER_VERTEX;
    }
    return base;
}

static void unshare(GBytes **array)
{
    g_autoptr(GBytes) old = *array;
    if (old)
        *array = g_bytes_new(g_bytes_get_data(old, NULL), g_bytes_get_size(old));
}

static DioObject *add_deformed(DioOsgWriter *writer, Deformed self, const char *class_name,
                               gpointer model)
{
    DioObject *stand_in = dio_osg_recast(model, &dio_mesh_type);

    self.class_name = class_name;
    g_hash_table_insert(writer->cast->deformed, stand_in, g_memdup2(&self, sizeof self));
    return stand_in;
}

DioObject *dio_osg_get_deformed(DioOsgWriter *writer, DioRiggedShape *shape, guint index)
{
    DioGeometry *geometry = dio_links_target(&shape->shape.geometry, index);
    const DioOsgPart *part = dio_osg_find_part(writer, shape);
    Deformed self = {.shape = shape, .rig = dio_geometry_get_rig(geometry)};

    if (!self.rig || !part)
        return &geometry->object;

    const gboolean is_skinned = self.rig->n_influences > 0 && part->joints;
    gboolean morphs = self.rig->n_targets > 0;
    if (morphs && is_skinned && writer->syntax == DIO_OSG) {
        dio_osg_lose(writer, shape, _(".osg cannot hold morph targets under a skin; .osgt can"));
        morphs = FALSE;
    }
    if (!morphs && !is_skinned)
        return &geometry->object;

    g_autoptr(DioObject) base = DIO_OBJECT(make_base(writer, (DioMesh *) geometry, &self));
    DioMesh *source = (DioMesh *) base;
    if (morphs) {
        source = (DioMesh *) add_deformed(writer, self, DIO_OSG_MORPH_GEOMETRY, base);
        unshare(&source->positions);
        unshare(&source->normals);
    }
    if (!is_skinned)
        return DIO_OBJECT(source);

    self.source = dio_object_ref(source);
    DioObject *skinned = add_deformed(writer, self, DIO_OSG_RIG_GEOMETRY, base);
    dio_osg_count_arrays(writer, (DioMesh *) skinned);
    dio_object_set_named(source, "foreign", &DIO_VALUE_STRING(""));
    return skinned;
}

/* .osgt would otherwise say that it lacks the callbacks that its constructor gives it. */
void dio_osg_write_automatic(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const char *key = row->keys[DIO_OSGT];
    const gboolean is_rig = g_str_equal(job->name, DIO_OSG_RIG_GEOMETRY),
                   updates = g_str_equal(key, "UpdateCallback");

    if (writer->syntax == DIO_OSG || dio_osg_write_kept(writer, job, key) ||
        !find_deformed(writer, job->object) || (!is_rig && !updates))
        return;
    dio_osg_begin_part(writer, key,
                       !updates ? "osgAnimation::RigComputeBoundingBoxCallback"
                       : is_rig ? "osgAnimation::UpdateRigGeometry"
                                : "osgAnimation::UpdateMorphGeometry");
    dio_osg_end_part(writer, key);
}

static gsize count_vertices(const Deformed *self)
{
    return self->picks ? g_bytes_get_size(self->picks) / sizeof(guint32) : self->n_given;
}

static gsize pick_vertex(const Deformed *self, gsize vertex)
{
    return self->picks ? ((const guint32 *) g_bytes_get_data(self->picks, NULL))[vertex] : vertex;
}

typedef struct {
    guint32 vertex;
    float weight;
} Share;

static void free_shares(gpointer shares)
{
    if (shares)
        g_array_unref(shares);
}

void dio_osg_write_influences(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const Deformed *self = find_deformed(writer, job->object);
    const DioRigSurface *rig = self->rig;
    const GPtrArray *names = dio_osg_find_part(writer, self->shape)->joints;
    g_autoptr(GPtrArray) lists = g_ptr_array_new_with_free_func(free_shares);
    guint n_lists = 0;

    g_ptr_array_set_size(lists, (int) rig->n_joints);
    for (gsize vertex = 0; vertex < count_vertices(self); vertex++) {
        const gsize first = pick_vertex(self, vertex) * rig->n_influences;

        for (gsize i = first; i < first + rig->n_influences && rig->weights[i] > 0; i++) {
            gpointer *list = &lists->pdata[rig->joints[i]];
            if (!names->pdata[rig->joints[i]])
                continue;
            n_lists += *list == NULL;
            *list = *list ? *list : g_array_new(FALSE, FALSE, sizeof(Share));
            g_array_append_val(*list, ((Share){(guint32) vertex, rig->weights[i]}));
        }
    }

    dio_osg_begin_members(writer, &(DioOsgRow){{"num_influences", "InfluenceMap"}}, n_lists);
    for (guint number = 0; number < lists->len; number++) {
        const GArray *shares = lists->pdata[number];
        if (!shares)
            continue;
        dio_osg_put_key(writer, "osgAnimation::VertexInfluence", "VertexInfluence");
        dio_osg_put_string(writer, names->pdata[number]);
        dio_osg_put_count(writer, shares->len);
        dio_osg_put_open(writer);
        for (guint i = 0; i < shares->len; i++) {
            dio_osg_put_line(writer, "");
            dio_osg_put_count(writer, g_array_index(shares, Share, i).vertex);
            dio_osg_put_float(writer, g_array_index(shares, Share, i).weight);
        }
        dio_osg_put_close(writer);
    }
    dio_osg_end_members(writer);
}

void dio_osg_write_source(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    dio_osg_write_member(writer, "SourceGeometry", find_deformed(writer, job->object)->source,
                         DIO_ROLE_DRAWABLE);
}

/* @rest with one target's @offsets added. */
static GBytes *make_target_array(const Deformed *self, GBytes *rest, GBytes *offsets, gsize target)
{
    const gsize count = count_vertices(self);
    const float *all = dio_bytes_elements(offsets, 1, NULL);

    if (!rest || g_bytes_get_size(rest) < count * VECTOR_SIZE)
        return NULL;

    float *out = g_memdup2(g_bytes_get_data(rest, NULL), count * VECTOR_SIZE);
    for (gsize i = 0; all && i < 3 * count; i++)
        out[i] += all[3 * (target * self->n_given + pick_vertex(self, i / 3)) + i % 3];
    return g_bytes_new_take(out, count * VECTOR_SIZE);
}

static void write_target(DioOsgWriter *writer, const Deformed *self, const DioMesh *base,
                         guint index)
{
    const DioObject *weight = dio_links_target(&self->shape->weights, index);
    DioMesh *target = dio_object_new(&dio_mesh_type);
    DioValue amount = DIO_VALUE(DOUBLE);

    if (weight) {
        dio_object_peek_authored(weight, dio_object_find_field(weight, "weight"), &amount);
        dio_object_set_named(target, "name", &DIO_VALUE_STRING(weight->name));
    }
    target->positions =
        make_target_array(self, base->positions, self->rig->position_offsets, index);
    target->normals = make_target_array(self, base->normals, self->rig->normal_offsets, index);
    target->run_lengths = g_bytes_new(&(guint32){0}, sizeof(guint32));
    g_ptr_array_add(writer->extras, target);

    dio_osg_put_line(writer, "MorphTarget");
    if (writer->syntax == DIO_OSG) {
        dio_osg_put_open(writer);
        dio_osg_put_line(writer, "weight");
    }
    dio_osg_put_number(writer, amount.number);
    dio_osg_write_object(writer, target, DIO_ROLE_NONE);
    if (writer->syntax == DIO_OSG)
        dio_osg_put_close(writer);
}

void dio_osg_write_targets(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const Deformed *self = find_deformed(writer, job->object);

    dio_osg_begin_members(writer, &(DioOsgRow){{"num_morphTargets", "MorphTargets"}},
                          self->rig->n_targets);
    for (guint i = 0; i < self->rig->n_targets; i++)
        write_target(writer, self, (DioMesh *) job->object, i);
    dio_osg_end_members(writer);
}
