/* RigGeometry and MorphGeometry, which become RiggedMeshes. */
#include "core/limits.h"
#include "formats/osg/rig/reading.h"
#include "formats/osg/rig/writing.h"
#include "scene/rig/rigged-shape.h"

#include <float.h>
#include <glib/gi18n-lib.h>

void dio_osg_deformation_clear(DioOsgDeformation *self)
{
    g_clear_pointer(&self->influences, g_array_unref);
    g_clear_pointer(&self->source, dio_object_unref);
    g_clear_pointer(&self->targets, g_ptr_array_unref);
    g_clear_pointer(&self->weights, g_array_unref);
}

const DioType *dio_osg_shape_type_for(gpointer const *members, guint count)
{
    for (guint i = 0; i < count; i++)
        if (DIO_OBJECT(members[i])->type == &dio_rigged_mesh_type)
            return &dio_rigged_shape_type;
    return &dio_shape_type;
}

static void clear_influence(gpointer data)
{
    g_free(((DioOsgInfluence *) data)->bone);
    g_bytes_unref(((DioOsgInfluence *) data)->pairs);
}

static void read_influence(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgDeformation *self = frame->item.draft;
    DioOsgInfluence influence = {dio_osg_read_string(reader)};

    influence.pairs = dio_osg_read_list(reader, DIO_KIND_DOUBLE);
    if (!self->influences) {
        self->influences = g_array_new(FALSE, FALSE, sizeof influence);
        g_array_set_clear_func(self->influences, clear_influence);
    }
    g_array_append_val(self->influences, influence);
}

static void read_influences(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        if (dio_osg_lexer_take(&reader->lexer, "VertexInfluence"))
            read_influence(reader, frame, row);
        else
            dio_osg_lexer_skip(&reader->lexer);
    }
}

gboolean dio_osg_adopt_source(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    DioOsgDeformation *self = frame->item.draft;

    if (self->source || !dio_object_is_a(item->object, &dio_mesh_type))
        return FALSE;
    self->source = dio_object_ref(item->object);
    reader->has_strays = TRUE;
    return TRUE;
}

/* .osg has a block for each target, and .osgt one for all. */
static void read_targets(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioOsgDeformation *self = frame->item.draft;
    double weight = 1;

    if (!self->targets) {
        self->targets = g_ptr_array_new_with_free_func(dio_object_unref);
        self->weights = g_array_new(FALSE, FALSE, sizeof weight);
    }
    reader->has_strays = TRUE;
    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        g_auto(DioOsgItem) item = {0};

        if (!dio_osg_at_object(reader)) {
            if (!dio_osg_lexer_take_numbers(&reader->lexer, &weight, 1))
                dio_osg_lexer_skip(&reader->lexer);
        } else if (dio_osg_read_item(reader, DIO_ROLE_DRAWABLE, FALSE, &item, NULL) &&
                   dio_object_is_a(item.object, &dio_mesh_type)) {
            g_ptr_array_add(self->targets, dio_object_ref(item.object));
            g_array_append_val(self->weights, weight);
        }
    }
}

static void read_method(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((DioOsgDeformation *) frame->item.draft)->relative =
        dio_osg_read_choice(reader, "NORMALIZED RELATIVE") == 1;
}

static void read_morph_normals(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    ((DioOsgDeformation *) frame->item.draft)->keeps_normals =
        dio_osg_read_choice(reader, "FALSE TRUE") == 0;
}

/* The offsets of the array at @member of each target from the mesh's own. */
static GBytes *make_offsets(DioOsgReader *reader, const DioOsgDeformation *self,
                            const DioMesh *mesh, gsize member)
{
    gsize length, own_length, target_length;
    dio_bytes_elements(mesh->positions, sizeof(float), &length);
    const float *own =
        dio_bytes_elements(G_STRUCT_MEMBER(GBytes *, mesh, member), sizeof(float), &own_length);

    if (length == 0 || own_length < length)
        return NULL;
    if (length * sizeof(float) * self->targets->len > DIO_MAX_ARRAY_BYTES) {
        dio_osg_fail(reader, DIO_ERROR_LIMIT, _("an array is too large: the limit is 1 GiB"));
        return NULL;
    }

    float *offsets = g_new0(float, length * self->targets->len);
    for (gsize i = 0; i < self->targets->len; i++) {
        const float *target =
            dio_bytes_elements(G_STRUCT_MEMBER(GBytes *, self->targets->pdata[i], member),
                               sizeof(float), &target_length);
        for (gsize at = 0; at < MIN(length, target_length); at++) {
            const double offset = (double) target[at] - (self->relative ? 0 : own[at]);
            offsets[i * length + at] = (float) CLAMP(offset, -FLT_MAX, FLT_MAX);
        }
    }
    return g_bytes_new_take(offsets, length * self->targets->len * sizeof(float));
}

/* OpenSceneGraph draws the source, and has the geometry's own arrays only as a cache. */
static void take_source(DioOsgDeformation *self, DioObject *mesh, const DioOsgRigs *rigs)
{
    const DioObject *source = self->source;
    const DioOsgDeformation *morph = g_hash_table_lookup(rigs->meshes, source);
    const DioTypeInfo *info = source->type->info;

    for (guint i = dio_geometry_type.info->n_fields; i < info->n_fields; i++) {
        DioValue value;
        dio_object_peek_authored(source, info->fields[i], &value);
        dio_object_set(mesh, info->fields[i], &value);
    }
    if (!mesh->name)
        dio_object_set_named(mesh, "name", &DIO_VALUE_STRING(source->name));
    if (dio_geometry_get_state(DIO_GEOMETRY(source)))
        dio_object_link(mesh, "state", dio_geometry_get_state(DIO_GEOMETRY(source)));
    if (morph && morph->targets && !self->targets) {
        self->targets = g_ptr_array_ref(morph->targets);
        self->weights = g_array_ref(morph->weights);
    }
}

void dio_osg_finish_deformed(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOsgDeformation *self = frame->item.draft;
    DioRiggedMesh *mesh = (DioRiggedMesh *) frame->item.object;
    DioOsgRigs *rigs = dio_osg_get_rigs(reader);

    if (self->source) {
        take_source(self, DIO_OBJECT(mesh), rigs);
    } else if (self->targets && self->targets->len > 0) {
        mesh->morph_positions =
            make_offsets(reader, self, &mesh->mesh, offsetof(DioMesh, positions));
        if (!self->keeps_normals && mesh->mesh.normal_binding == DIO_BINDING_PER_VERTEX)
            mesh->morph_normals =
                make_offsets(reader, self, &mesh->mesh, offsetof(DioMesh, normals));
    }
    g_hash_table_insert(rigs->meshes, dio_object_ref(mesh), g_memdup2(self, sizeof *self));
    *self = (DioOsgDeformation){0};
}

const DioOsgRow dio_osg_rig_geometry_rows[] = {
    {{NULL, "InfluenceMap"}, .read = read_influences, .write = dio_osg_write_influences},
    {{"num_influences"}, .read = dio_osg_read_obsolete},
    {{"osgAnimation::VertexInfluence"}, .read = read_influence},
    {{NULL, "SourceGeometry"}, .read = dio_osg_read_members, .write = dio_osg_write_source},
    {{NULL}},
};

const DioOsgRow dio_osg_morph_geometry_rows[] = {
    {{"method", "Method"}, .read = read_method},
    {{"num_morphTargets"}, .read = dio_osg_read_obsolete},
    {{"MorphTarget", "MorphTargets"}, .read = read_targets, .write = dio_osg_write_targets},
    {{"morphNormals", "MorphNormals"}, .read = read_morph_normals},
    {{NULL}},
};
