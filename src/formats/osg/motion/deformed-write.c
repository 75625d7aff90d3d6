/* A RiggedMesh as one shape poses it: a RigGeometry, a MorphGeometry, or the first over the second.
 * OpenSceneGraph deforms the arrays in place, so each shape gets its own. */
#include "formats/osg/classes/primitives.h"
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/motion/deformed.h"
#include "formats/osg/motion/writing.h"

#include <glib/gi18n-lib.h>

#define VECTOR_SIZE (3 * sizeof(float))

typedef struct {
    const char *class_name;
    DioRiggedShape *shape;
    const GPtrArray *joints; /* those of the shape's part */
    DioRiggedMesh *as_read;  /* the mesh, if its notes still describe it */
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

const char *dio_osg_deformed_get_class(const DioOsgCast *cast, gconstpointer object)
{
    const Deformed *self = cast ? g_hash_table_lookup(cast->deformed, object) : NULL;
    return self ? self->class_name : NULL;
}

gboolean dio_osg_fits_deformed(DioOsgExport *export, DioObject *object)
{
    return dio_osg_deformed_get_class(export->cast, object) != NULL;
}

/* A plain Mesh with a normal for each vertex, if it needs any, as both classes demand. */
static DioMesh *make_base(DioOsgExport *export, DioMesh *mesh, Deformed *self)
{
    const DioSurface *surface = dio_geometry_get_surface(&mesh->geometry);
    const gboolean needs_normals =
        !surface->normals && surface->triangles && dio_scene_get_context(export->scene)->per_pixel;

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

static DioObject *add_deformed(DioOsgExport *export, Deformed self, const char *class_name,
                               gpointer model)
{
    DioObject *stand_in = dio_osg_recast(model, &dio_mesh_type);

    self.class_name = class_name;
    g_hash_table_insert(export->cast->deformed, stand_in, g_memdup2(&self, sizeof self));
    return stand_in;
}

static void set_state(DioObject *mesh, gpointer state)
{
    const DioField *field = dio_object_find_field(mesh, "state");

    dio_object_splice(mesh, field, 0, dio_object_get_links(mesh, field)->length, NULL, 0);
    if (state)
        dio_object_link(mesh, "state", state);
}

static const char *find_bone_name(const Deformed *self, double number)
{
    const DioOsgBind *bind = self->joints && number >= 0 && number < self->joints->len
                                 ? self->joints->pdata[(guint) number]
                                 : NULL;
    return bind ? bind->name : NULL;
}

static gboolean share_attributes(const DioMesh *a, const DioMesh *b)
{
    for (guint i = 0; i < MAX(a->attributes.length, b->attributes.length); i++)
        if (dio_links_target(&a->attributes, i) != dio_links_target(&b->attributes, i))
            return FALSE;
    return TRUE;
}

static gboolean is_as_read(DioOsgExport *export, DioObject *object)
{
    const char *variant = dio_osg_get_variant(object);
    const DioObject *source = dio_osg_get_kept_object(object, "source");
    const DioObject *arrays = source ? source : dio_osg_get_kept_object(object, "own");
    const DioMesh *mesh = (const DioMesh *) object;

    if (!g_str_equal(variant, DIO_OSG_RIG_GEOMETRY) &&
        !g_str_equal(variant, DIO_OSG_MORPH_GEOMETRY))
        return FALSE;
    if (dio_osg_has_kept(object, "source") &&
        (!dio_object_is_a(source, &dio_mesh_type) ||
         (source->type == &dio_rigged_mesh_type && export->syntax == &dio_osg_osg_syntax)))
        return FALSE;
    if (dio_object_is_a(arrays, &dio_mesh_type) &&
        !share_attributes(mesh, (const DioMesh *) arrays))
        return FALSE;
    /* These would be written with other vertices. */
    if (dio_osg_mesh_has_binding(mesh, DIO_BINDING_PER_PRIMITIVE) ||
        (!mesh->normals && dio_scene_get_context(export->scene)->per_pixel))
        return FALSE;
    return dio_osg_get_noted_number(object, "digest", -1) ==
           dio_osg_digest_fields(object, &dio_geometry_type);
}

/* The stand-in that puts @mesh back as it was read, borrowed; NULL if it has changed. */
static DioObject *add_as_read(DioOsgExport *export, Deformed self, DioObject *mesh,
                              gboolean is_source)
{
    DioObject *source = dio_osg_get_kept_object(mesh, "source"),
              *own = dio_osg_get_kept_object(mesh, "own");
    gpointer state = dio_object_get_state_set(mesh);

    if (!is_as_read(export, mesh) || (source && is_source))
        return NULL;
    if (source && source->type == &dio_rigged_mesh_type &&
        !(source = add_as_read(export, self, source, TRUE)))
        return NULL;
    own = dio_object_is_a(own, &dio_mesh_type) ? own : mesh;

    /* OpenSceneGraph gives a RigGeometry the state of its source. */
    const gboolean state_is_new =
        source &&
        state != dio_object_get_state_set(dio_object_get_state_set(source) ? source : own);
    if (source)
        self.source = state_is_new && source->graph ? dio_osg_recast(source, &dio_mesh_type)
                                                    : dio_object_ref(source);
    if (state_is_new)
        set_state(self.source, state);

    self.as_read = (DioRiggedMesh *) mesh;
    DioObject *stand_in = add_deformed(export, self, dio_osg_get_variant(mesh), mesh);
    dio_osg_copy_arrays(own, stand_in);
    if (source && !state_is_new)
        set_state(stand_in, dio_object_get_state_set(own));

    g_autofree char *own_name = dio_osg_dup_mesh_name(own);
    g_autofree char *source_name = source ? dio_osg_dup_mesh_name(source) : NULL;
    if (!own_name && g_strcmp0(mesh->name, source_name) == 0)
        dio_object_set_named(stand_in, "name", &DIO_VALUE_STRING(NULL));
    return stand_in;
}

/* Whether one geometry can serve both shapes, as it did in the file. */
static gboolean pose_alike(const DioOsgCast *cast, DioRiggedShape *a, DioRiggedShape *b)
{
    const DioOsgPart *first = dio_osg_find_part(cast, a), *second = dio_osg_find_part(cast, b);

    return a == b || (dio_rigged_shape_get_skin(a) == dio_rigged_shape_get_skin(b) &&
                      (a->weights.length + b->weights.length == 0 || first->head == second->head));
}

static DioObject *get_as_read(DioOsgExport *export, Deformed self, DioObject *mesh)
{
    DioOsgCast *cast = export->cast;
    DioObject *stand_in = g_hash_table_lookup(cast->as_read, mesh);

    if (stand_in) {
        const Deformed *first = g_hash_table_lookup(cast->deformed, stand_in);
        return pose_alike(cast, first->shape, self.shape) ? stand_in : NULL;
    }
    if (((DioRiggedMesh *) mesh)->joint_numbers && !self.joints)
        return NULL;
    stand_in = add_as_read(export, self, mesh, FALSE);
    g_hash_table_insert(cast->as_read, mesh, stand_in);
    return stand_in;
}

DioObject *dio_osg_get_deformed(DioOsgExport *export, DioRiggedShape *shape, guint index)
{
    DioGeometry *geometry = dio_links_target(&shape->shape.geometry, index);
    const DioOsgPart *part = dio_osg_find_part(export->cast, shape);

    if (!part || geometry->object.type != &dio_rigged_mesh_type)
        return &geometry->object;

    Deformed self = {.shape = shape, .joints = part->joints, .rig = dio_geometry_get_rig(geometry)};
    DioObject *as_read = get_as_read(export, self, &geometry->object);
    if (as_read || !self.rig)
        return as_read ? as_read : &geometry->object;

    const gboolean is_skinned = self.rig->n_influences > 0 && part->joints;
    gboolean morphs = self.rig->n_targets > 0;
    if (morphs && is_skinned && export->syntax == &dio_osg_osg_syntax) {
        dio_osg_export_lose(export, shape,
                            _(".osg cannot hold morph targets under a skin; .osgt can"));
        morphs = FALSE;
    }
    if (!morphs && !is_skinned)
        return &geometry->object;

    g_autoptr(DioObject) base = DIO_OBJECT(make_base(export, (DioMesh *) geometry, &self));
    DioMesh *source = (DioMesh *) base;
    if (morphs) {
        source = (DioMesh *) add_deformed(export, self, DIO_OSG_MORPH_GEOMETRY, base);
        unshare(&source->positions);
        unshare(&source->normals);
    }
    if (!is_skinned)
        return DIO_OBJECT(source);

    self.source = dio_object_ref(source);
    DioObject *skinned = add_deformed(export, self, DIO_OSG_RIG_GEOMETRY, base);
    dio_osg_forget(source);
    return skinned;
}

static gsize count_vertices(const Deformed *self)
{
    return self->picks ? g_bytes_get_size(self->picks) / sizeof(guint32) : self->n_given;
}

static gsize pick_vertex(const Deformed *self, gsize vertex)
{
    return self->picks ? ((const guint32 *) g_bytes_get_data(self->picks, NULL))[vertex] : vertex;
}

static void add_influence(DioOsgRecord *record, const char *name, const DioOsgValue *pairs)
{
    const DioOsgValue items[] = {
        dio_osg_text(name, -1),
        dio_osg_packed(DIO_OSG_DOUBLE, dio_osg_value_pack(pairs, DIO_OSG_DOUBLE))};

    dio_osg_record_append(record, "InfluenceMap", dio_osg_list(items, G_N_ELEMENTS(items)));
}

static void write_influences(const Deformed *self, DioOsgRecord *record)
{
    const DioOsgInfluences influences = {
        count_vertices(self), self->rig->n_influences, dio_bytes_elements(self->picks, 1, NULL),
        DIO_OSG_UINT16,       self->rig->joints,       self->rig->weights};
    g_auto(DioOsgValue) lists = dio_osg_gather_influences(&influences, self->rig->n_joints);

    for (guint i = 0; i < lists.length; i++)
        if (find_bone_name(self, i) && dio_osg_value_count(&lists.items[i]) > 0)
            add_influence(record, find_bone_name(self, i), &lists.items[i]);
}

static void restore_influences(const Deformed *self, DioOsgRecord *record)
{
    const DioOsgInfluences influences = dio_osg_get_influences(self->as_read);
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, self->as_read, "influences");
    g_auto(DioOsgValue) lists =
        dio_osg_gather_influences(&influences, self->joints ? self->joints->len : 0);

    for (gsize i = 0; i < dio_osg_value_count(&note); i++) {
        const DioOsgValue *entry = dio_osg_value_item(&note, i),
                          *pairs = dio_osg_value_item(entry, 2);
        const double number = dio_osg_value_number(dio_osg_value_item(entry, 1), 0);
        const char *name = find_bone_name(self, number);

        if (name && pairs->form == DIO_OSG_NOTHING)
            pairs = dio_osg_value_item(&lists, (gsize) number);
        if (name || number < 0)
            add_influence(record, name ? name : dio_osg_value_text(dio_osg_value_item(entry, 0)),
                          pairs);
    }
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

/* Takes @geometry. */
static void add_target(DioOsgRecord *record, double weight, DioOsgValue geometry)
{
    dio_osg_record_append(record, "MorphTargets",
                          dio_osg_list((DioOsgValue[]){dio_osg_number(weight), geometry}, 2));
}

static void write_target(DioOsgExport *export, const Deformed *self, DioOsgJob *job, guint index)
{
    const DioMesh *base = (const DioMesh *) job->object;
    const DioObject *weight = dio_links_target(&self->shape->weights, index);
    g_auto(DioOsgValue) now = weight ? dio_osg_describe_weight(weight) : dio_osg_nothing;
    DioMesh *target = dio_object_new(&dio_mesh_type);

    target->geometry.object.name = weight ? g_strdup(weight->name) : NULL;
    target->positions =
        make_target_array(self, base->positions, self->rig->position_offsets, index);
    target->normals = make_target_array(self, base->normals, self->rig->normal_offsets, index);
    target->run_lengths = g_bytes_new(&(guint32){0}, sizeof(guint32));
    g_hash_table_insert(export->cast->deformed, target, g_new0(Deformed, 1));
    add_target(job->record, dio_osg_value_number(dio_osg_value_item(&now, 1), 0),
               dio_osg_export_object(export, target, DIO_OSG_ROLE_OTHER));
}

/* With the names and weights that have been changed since. */
static void restore_targets(DioOsgExport *export, const Deformed *self, DioOsgRecord *record)
{
    g_auto(DioOsgValue) targets = dio_osg_get_kept(export, self->as_read, "targets");

    for (guint i = 0; i < dio_osg_value_count(&targets); i++) {
        const DioObject *weight = dio_links_target(&self->shape->weights, i);
        const DioOsgValue *target = dio_osg_value_item(&targets, i);
        const DioOsgValue *amount = dio_osg_value_item(target, 0);
        DioOsgRecord *geometry = dio_osg_record_at(target, 1);
        if (!geometry)
            continue;

        g_auto(DioOsgValue) now = weight ? dio_osg_describe_weight(weight) : dio_osg_nothing;
        g_auto(DioOsgValue) was =
            weight ? dio_osg_get_kept(NULL, weight, "target") : dio_osg_nothing;

        if (!dio_osg_value_equal(dio_osg_value_item(&now, 1), dio_osg_value_item(&was, 1)))
            amount = &now.items[1];
        if (dio_osg_value_equal(dio_osg_value_item(&now, 0), dio_osg_value_item(&was, 0))) {
            dio_osg_record_ref(geometry);
        } else {
            geometry = dio_osg_copy_without(geometry, "Name");
            dio_osg_record_set(geometry, "Name", dio_osg_value_copy(&now.items[0]));
        }
        add_target(record, dio_osg_value_number(amount, 0), dio_osg_object(geometry));
    }
}

static void restore_morph(DioOsgExport *export, const Deformed *self, DioOsgRecord *record)
{
    g_auto(DioOsgValue) morph = dio_osg_get_kept(NULL, self->as_read, "morph");
    g_auto(DioOsgValue) bases = dio_osg_get_kept(export, self->as_read, "bases");

    restore_targets(export, self, record);
    if (dio_osg_record_is(dio_osg_value_record(&morph), DIO_OSG_MORPH_GEOMETRY))
        for (const DioOsgEntry *entry = morph.record->entries;
             entry && entry < morph.record->entries + morph.record->n_entries; entry++)
            dio_osg_record_set_value(record, entry->property, dio_osg_value_copy(&entry->value));
    for (gsize i = 0; i < G_N_ELEMENTS(dio_osg_base_names); i++)
        if (dio_osg_record_at(&bases, i))
            dio_osg_record_set(record, dio_osg_base_names[i], dio_osg_value_copy(&bases.items[i]));
}

void dio_osg_write_deformed(DioOsgExport *export, DioOsgJob *job)
{
    const Deformed *self = g_hash_table_lookup(export->cast->deformed, job->object);
    DioOsgRecord *record = job->record;

    /* Of two that share an array, the one that was read second says so. */
    if (self->source && dio_osg_has_kept(job->object, "shared")) {
        DioOsgValue source = dio_osg_export_object(export, self->source, DIO_OSG_ROLE_DRAWABLE);
        dio_osg_value_clear(&source);
    }
    dio_osg_write_geometry(export, job);
    for (const DioOsgAutomatic *row = dio_osg_automatics; row->owner; row++)
        if (row->is_written && dio_osg_export_is_complete(export) &&
            dio_osg_record_is(record, row->owner) && !dio_osg_record_find(record, row->property))
            dio_osg_record_set(record, row->property,
                               dio_osg_object(dio_osg_record_new_named(row->class_name)));

    if (dio_osg_record_is(record, DIO_OSG_RIG_GEOMETRY)) {
        (self->as_read ? restore_influences : write_influences)(self, record);
        if (self->source)
            dio_osg_record_set(record, "SourceGeometry",
                               dio_osg_export_object(export, self->source, DIO_OSG_ROLE_DRAWABLE));
    } else if (self->as_read) {
        restore_morph(export, self, record);
    } else {
        for (guint i = 0; i < self->rig->n_targets; i++)
            write_target(export, self, job, i);
    }
}
