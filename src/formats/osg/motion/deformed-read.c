#include "core/limits.h"
#include "formats/osg/motion/deformed.h"
#include "formats/osg/motion/reading.h"

#include <float.h>
#include <glib/gi18n-lib.h>

const DioOsgAutomatic dio_osg_automatics[] = {
    {DIO_OSG_RIG_GEOMETRY, "UpdateCallback", "osgAnimation::UpdateRigGeometry", TRUE},
    {DIO_OSG_RIG_GEOMETRY, "ComputeBoundingBoxCallback",
     "osgAnimation::RigComputeBoundingBoxCallback", TRUE},
    {DIO_OSG_RIG_GEOMETRY, "RigTransformImplementation", "osgAnimation::RigTransformSoftware"},
    {DIO_OSG_MORPH_GEOMETRY, "UpdateCallback", "osgAnimation::UpdateMorphGeometry", TRUE},
    {DIO_OSG_MORPH_GEOMETRY, "MorphTransformImplementation",
     "osgAnimation::MorphTransformSoftware"},
    {NULL},
};

const char *const dio_osg_base_names[] = {"VertexData", "NormalData"};

void dio_osg_deformation_free(gpointer deformation)
{
    DioOsgDeformation *self = deformation;

    dio_osg_value_clear(&self->influences);
    dio_osg_value_clear(&self->targets);
    g_clear_pointer(&self->numbers, g_hash_table_unref);
    g_free(self);
}

static void copy_links(gconstpointer from, gpointer to, const DioField *field)
{
    const DioLinks *links = dio_object_get_links(from, field);

    dio_object_splice(to, field, 0, dio_object_get_links(to, field)->length, NULL, 0);
    for (guint i = 0; i < links->length; i++)
        dio_object_link(to, field->name, dio_links_target(links, i));
}

void dio_osg_copy_arrays(gconstpointer from, gpointer to)
{
    const DioType *type =
        DIO_OBJECT(from)->type == DIO_OBJECT(to)->type ? DIO_OBJECT(to)->type : &dio_mesh_type;

    for (guint i = dio_geometry_type.info->n_fields; i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        DioValue value;

        if (dio_field_is_reference(field)) {
            copy_links(from, to, field);
            continue;
        }
        dio_object_peek_authored(from, field, &value);
        dio_object_set(to, field, &value);
    }
}

char *dio_osg_dup_mesh_name(const DioObject *mesh)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, mesh, "name");
    return g_strdup(mesh->name || note.form != DIO_OSG_TEXT ? mesh->name : note.text);
}

static void hide_name(DioOsgImport *import, DioObject *mesh)
{
    if (!mesh || !mesh->name || mesh->n_users != 1)
        return;
    dio_osg_set_note(import, mesh, "name", dio_osg_text(mesh->name, -1));
    dio_object_set_named(mesh, "name", &DIO_VALUE_STRING(NULL));
}

static DioObject *get_mesh(const DioOsgRecord *record)
{
    return record && dio_object_is_a(record->object, &dio_mesh_type) ? record->object : NULL;
}

static void note_own(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *holder = dio_osg_record_new_named("osg::Geometry");
    DioObject *own = dio_osg_create(import, &dio_mesh_type);

    dio_osg_copy_arrays(frame->object, own);
    own->name = g_strdup(frame->object->name);
    if (dio_object_get_state_set(frame->object))
        dio_object_link(own, "state", dio_object_get_state_set(frame->object));
    holder->object = dio_object_ref(own);
    holder->is_used = TRUE;
    dio_osg_note(frame, "own", dio_osg_object(holder));
}

/* OpenSceneGraph draws the source, and has the geometry's own arrays only as a cache. */
static void take_source(DioOsgImport *import, DioOsgFrame *frame, DioOsgDeformation *self)
{
    DioObject *mesh = frame->object;
    const DioObject *source = get_mesh(dio_osg_record_get_record(frame->record, "SourceGeometry"));
    if (!source)
        return;

    const DioOsgDeformation *morph = g_hash_table_lookup(import->rigs->meshes, source);
    note_own(import, frame);
    dio_osg_note(frame, "source", dio_osg_record_steal(frame->record, "SourceGeometry"));
    dio_osg_copy_arrays(source, mesh);
    if (!mesh->name)
        mesh->name = g_strdup(source->name);
    if (dio_object_get_state_set(source))
        dio_object_link(mesh, "state", dio_object_get_state_set(source));
    if (morph)
        self->targets = dio_osg_value_copy(&morph->targets);
}

/* A geometry that has been played has its present shape in its arrays, and its base apart. */
static void take_bases(DioOsgImport *import, DioOsgFrame *frame)
{
    DioMesh *mesh = (DioMesh *) frame->object;
    GBytes **arrays[] = {&mesh->positions, &mesh->normals};
    DioOsgValue bases[G_N_ELEMENTS(arrays)];
    gboolean has_own = FALSE;

    for (gsize i = 0; i < G_N_ELEMENTS(arrays); i++) {
        bases[i] = dio_osg_record_steal(frame->record, dio_osg_base_names[i]);

        const DioOsgRecord *array = dio_osg_value_record(&bases[i]);
        g_autoptr(GBytes) base =
            dio_osg_record_is(array, "osg::Vec3Array")
                ? dio_osg_value_pack(dio_osg_record_get(array, "vector"), DIO_OSG_FLOAT)
                : NULL;

        if (!base || !*arrays[i] || g_bytes_get_size(base) != g_bytes_get_size(*arrays[i]) ||
            g_bytes_equal(base, *arrays[i]) || !dio_value_is_finite(&DIO_VALUE_ARRAY(VEC3F, base)))
            continue;
        if (!has_own)
            note_own(import, frame);
        has_own = TRUE;
        g_bytes_unref(*arrays[i]);
        *arrays[i] = g_steal_pointer(&base);
    }
    if (bases[0].form != DIO_OSG_NOTHING || bases[1].form != DIO_OSG_NOTHING)
        dio_osg_note(frame, "bases", dio_osg_list(bases, G_N_ELEMENTS(bases)));
}

/* The offsets of the array at @member of each target from the mesh's own. */
static GBytes *make_offsets(DioOsgImport *import, const DioOsgFrame *frame,
                            const DioOsgValue *targets, gsize member)
{
    const DioMesh *mesh = (const DioMesh *) frame->object;
    const gboolean relative =
        g_str_equal(dio_osg_record_get_word(frame->record, "Method"), "RELATIVE");
    gsize length, own_length, target_length;
    dio_bytes_elements(mesh->positions, sizeof(float), &length);
    const float *own =
        dio_bytes_elements(G_STRUCT_MEMBER(GBytes *, mesh, member), sizeof(float), &own_length);

    if (length == 0 || own_length < length || targets->length == 0)
        return NULL;
    if (length * sizeof(float) * targets->length > DIO_MAX_ARRAY_BYTES) {
        dio_osg_refuse_array(import, frame);
        return NULL;
    }

    float *offsets = g_new0(float, length * targets->length);
    for (gsize i = 0; i < targets->length; i++) {
        const DioObject *other = get_mesh(dio_osg_record_at(&targets->items[i], 1));
        const float *target = dio_bytes_elements(G_STRUCT_MEMBER(GBytes *, other, member),
                                                 sizeof(float), &target_length);

        for (gsize at = 0; at < MIN(length, target_length); at++) {
            const double offset = (double) target[at] - (relative ? 0 : own[at]);
            offsets[i * length + at] = isnan(offset) ? 0 : (float) CLAMP(offset, -FLT_MAX, FLT_MAX);
        }
    }
    return g_bytes_new_take(offsets, length * targets->length * sizeof(float));
}

static void take_targets(DioOsgImport *import, DioOsgFrame *frame, DioOsgDeformation *self)
{
    static const char *const settings[] = {"Method", "MorphNormals"};
    DioRiggedMesh *mesh = (DioRiggedMesh *) frame->object;
    const DioOsgValue all = dio_osg_record_steal(frame->record, "MorphTargets");
    g_autoptr(DioOsgRecord) morph = dio_osg_record_new(frame->record->klass);

    take_bases(import, frame);
    for (gsize i = 0; i < dio_osg_value_count(&all); i++)
        if (get_mesh(dio_osg_record_at(&all.items[i], 1)))
            dio_osg_list_add(&self->targets, dio_osg_value_copy(&all.items[i]));
    dio_osg_note(frame, "targets", all);

    mesh->morph_positions =
        make_offsets(import, frame, &self->targets, offsetof(DioMesh, positions));
    if (dio_osg_record_get_number(frame->record, "MorphNormals") != 0 &&
        mesh->mesh.normal_binding == DIO_BINDING_PER_VERTEX)
        mesh->morph_normals =
            make_offsets(import, frame, &self->targets, offsetof(DioMesh, normals));

    for (gsize i = 0; i < G_N_ELEMENTS(settings); i++)
        dio_osg_record_set(morph, settings[i], dio_osg_record_steal(frame->record, settings[i]));
    if (morph->n_entries > 0)
        dio_osg_note(frame, "morph", dio_osg_object(g_steal_pointer(&morph)));
}

static void read_deformed(DioOsgImport *import, DioOsgFrame *frame)
{
    DioOsgRecord *record = frame->record;
    DioOsgDeformation *self = g_new0(DioOsgDeformation, 1);

    dio_osg_read_geometry(import, frame);
    g_hash_table_insert(dio_osg_get_rigs(import)->meshes, dio_object_ref(frame->object), self);
    for (const DioOsgAutomatic *row = dio_osg_automatics; row->owner; row++) {
        const DioOsgRecord *part = dio_osg_record_get_record(record, row->property);

        if (dio_osg_record_is(record, row->owner) && dio_osg_record_is(part, row->class_name) &&
            part->n_entries == 0)
            dio_osg_record_reset(record, row->property);
    }
    self->influences = dio_osg_record_steal(record, "InfluenceMap");
    if (dio_osg_record_is(record, DIO_OSG_RIG_GEOMETRY))
        take_source(import, frame, self);
    else
        take_targets(import, frame, self);
}

static gboolean are_same_floats(const DioOsgValue *a, const DioOsgValue *b)
{
    const gsize count = dio_osg_value_count(a);
    gboolean same = count == dio_osg_value_count(b);

    for (gsize i = 0; same && i < count; i++)
        same = fabs(dio_osg_value_number(a, i)) < FLT_MAX &&
               (float) dio_osg_value_number(a, i) == (float) dio_osg_value_number(b, i);
    return same;
}

static DioOsgValue describe_influences(const DioOsgDeformation *self, const DioRiggedMesh *mesh)
{
    const DioOsgInfluences influences = dio_osg_get_influences(mesh);
    const gsize count = dio_osg_value_count(&self->influences);
    g_autofree guint *numbers = g_new0(guint, count);
    DioOsgValue note = dio_osg_nothing;
    guint n_joints = 0;

    for (gsize i = 0; self->numbers && i < count; i++) {
        const DioOsgValue *name = dio_osg_value_item(&self->influences.items[i], 0);

        numbers[i] = GPOINTER_TO_UINT(g_hash_table_lookup(self->numbers, dio_osg_value_text(name)));
        n_joints = MAX(n_joints, numbers[i]);
    }

    g_auto(DioOsgValue) lists = dio_osg_gather_influences(&influences, n_joints);
    for (gsize i = 0; i < count; i++) {
        const DioOsgValue *entry = &self->influences.items[i],
                          *pairs = dio_osg_value_item(entry, 1);
        const gboolean is_plain =
            numbers[i] > 0 && are_same_floats(pairs, &lists.items[numbers[i] - 1]);
        const DioOsgValue items[] = {dio_osg_value_copy(dio_osg_value_item(entry, 0)),
                                     dio_osg_number(numbers[i] - 1.0),
                                     is_plain ? dio_osg_nothing : dio_osg_value_copy(pairs)};

        dio_osg_list_add(&note, dio_osg_list(items, G_N_ELEMENTS(items)));
    }
    return note;
}

void dio_osg_finish_deformed(DioOsgImport *import, DioRiggedMesh *mesh)
{
    const DioOsgDeformation *self = g_hash_table_lookup(import->rigs->meshes, mesh);

    hide_name(import, dio_osg_get_kept_object(mesh, "own"));
    hide_name(import, dio_osg_get_kept_object(mesh, "source"));
    for (gsize i = 0; i < dio_osg_value_count(&self->targets); i++)
        hide_name(import, get_mesh(dio_osg_record_at(&self->targets.items[i], 1)));
    dio_osg_set_note(import, mesh, "influences", describe_influences(self, mesh));
    dio_osg_set_note(import, mesh, "digest",
                     dio_osg_number(dio_osg_digest_fields(mesh, &dio_geometry_type)));
    if (dio_osg_value_count(&self->influences) == 0 || self->numbers || !mesh->mesh.positions)
        return;

    DioProblem *notice =
        dio_problems_add(import->reading.problems, import->scene->file, 0, mesh,
                         _("%s is in no Skeleton with bones, so its weights move nothing"),
                         dio_object_get_handle(mesh));
    if (notice)
        notice->is_notice = TRUE;
}

static const DioType *choose_type(const DioOsgRecord *record)
{
    return dio_osg_geometry_is_mesh(record) ? &dio_rigged_mesh_type : NULL;
}

/* What is written is always a stand-in, which is a plain Mesh. */
const DioOsgMapping dio_osg_motion_mappings[] = {
    {DIO_OSG_RIG_GEOMETRY " " DIO_OSG_MORPH_GEOMETRY, &dio_mesh_type, .flags = DIO_OSG_VARIANT,
     .choose = choose_type, .read = read_deformed, .write = dio_osg_write_deformed,
     .fits = dio_osg_fits_deformed},
    {NULL},
};
