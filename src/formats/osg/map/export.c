#include "formats/osg/map/export.h"

#include "core/wire.h"
#include "formats/files.h"
#include "formats/osg/map/motion.h"
#include "formats/osg/map/stand-ins.h"
#include "formats/osg/particles/particles.h"
#include "scene/nodes/group.h"
#include "scene/opaque.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

static void lose(gpointer output, DioObject *object, const char *label, const char *message)
{
    /* A stand-in is in no graph, and is gone when the losses are listed. */
    if (object && object->graph)
        dio_output_lose(output, object, "%s", message);
    else
        dio_output_lose(output, NULL, "%s: %s", label, message);
}

void dio_osg_export_lose(DioOsgExport *self, gconstpointer object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    lose(self->output, (DioObject *) object, dio_object_get_label(object), message);
}

gboolean dio_osg_export_is_complete(const DioOsgExport *self)
{
    return self->syntax == &dio_osg_osgt_syntax || self->syntax == &dio_osg_osgb_syntax;
}

DioOsgValue dio_osg_export_path(DioOsgExport *self, const char *path)
{
    g_autofree char *relative = path && *path ? dio_file_relative(path, self->path) : NULL;
    return dio_osg_text(relative, -1);
}

void dio_osg_export_children(DioOsgExport *self, DioOsgJob *job, const DioLinks *children,
                             guint count)
{
    job->has_children = TRUE;
    dio_osg_record_reset(job->record, "Children");
    for (guint i = 0; i < count; i++)
        dio_osg_record_append(
            job->record, "Children",
            dio_osg_export_object(self, dio_links_target(children, i), DIO_OSG_ROLE_NODE));
}

void dio_osg_export_list(DioOsgExport *self, DioOsgJob *job, const char *property,
                         const DioLinks *links)
{
    for (guint i = 0; i < links->length; i++) {
        const DioOsgValue item =
            dio_osg_export_object(self, dio_links_target(links, i), DIO_OSG_ROLE_OTHER);

        if (item.form == DIO_OSG_RECORD)
            dio_osg_record_append(job->record, property, item);
    }
}

DioOsgValue dio_osg_write_part(DioOsgExport *self, DioObject *object, const char *name,
                               const char *key)
{
    DioOsgValue part = dio_osg_get_kept(self, object, key);

    if (!dio_osg_record_is(dio_osg_value_record(&part), name) || part.record->refs > 1) {
        dio_osg_value_clear(&part);
        part = dio_osg_object(dio_osg_record_new_named(name));
    }
    dio_osg_plan_write(dio_osg_plan_get(self->plans, dio_osg_mapping_for_part(name),
                                        part.record->klass, object->type),
                       object, part.record);
    return part;
}

void dio_osg_write_list(DioOsgJob *job, const char *property, const double *numbers, gsize count)
{
    g_auto(DioOsgValue) surplus = dio_osg_record_steal(job->record, property);
    const gsize n_surplus = dio_osg_value_count(&surplus);
    const DioOsgScalar scalar =
        dio_osg_class_find_property(job->record->klass, property)->type->scalar;
    const gsize size = (count + n_surplus) * dio_osg_scalar_size(scalar);
    gpointer all = g_malloc(size);

    for (gsize i = 0; i < count + n_surplus; i++)
        dio_osg_scalar_set(scalar, all, i,
                           i < count ? numbers[i] : dio_osg_value_number(&surplus, i - count));
    dio_osg_record_set(job->record, property, dio_osg_packed(scalar, g_bytes_new_take(all, size)));
}

static void write_common(DioOsgExport *self, DioOsgJob *job)
{
    DioOsgRecord *record = job->record;
    DioObject *object = job->object;
    DioValue mask;

    if (object->name)
        dio_osg_record_set(record, "Name", dio_osg_text(object->name, -1));
    if ((!dio_object_is_a(object, &dio_node_type) &&
         !dio_object_is_a(object, &dio_geometry_type)) ||
        !dio_osg_class_is_a(record->klass, "osg::Node"))
        return;

    dio_object_peek(object, dio_object_find_field(object, "mask"), &mask);
    if (mask.mask != G_MAXUINT32)
        dio_osg_record_set(record, "NodeMask", dio_osg_number(mask.mask));
    if (dio_object_get_state_set(object))
        dio_osg_record_set(
            record, "StateSet",
            dio_osg_export_object(self, dio_object_get_state_set(object), DIO_OSG_ROLE_STATE_SET));
    if (dio_object_is_a(object, &dio_node_type))
        dio_osg_write_user_data(self, job);
}

static void write_children(DioOsgExport *self, DioOsgJob *job)
{
    if (job->has_children || !dio_object_is_a(job->object, &dio_group_type))
        return;

    const DioLinks *children = &((DioGroup *) job->object)->children;
    if (dio_osg_class_find_property(job->record->klass, "Children"))
        dio_osg_export_children(self, job, children, children->length);
    else if (children->length > 0)
        dio_osg_export_lose(self, job->object, _("“%s” is left out"), "children");
}

static void write_job(DioOsgExport *self, DioOsgJob *job, const DioOsgMapping *mapping)
{
    const DioState *state = self->state, *outer_state = self->outer_state;
    const DioOsgClass *klass = job->record->klass;
    DioOsgJob *outer_job = self->job;
    g_autofree DioState *inner = NULL;

    if (state && (klass->role == DIO_OSG_ROLE_NODE || klass->role == DIO_OSG_ROLE_DRAWABLE) &&
        dio_state_is_held_by(job->object)) {
        inner = g_new(DioState, 1);
        dio_state_init_copy(inner, state);
        dio_state_enter(inner, job->object, NULL);
        self->state = inner;
        self->outer_state = state;
    }
    self->job = job;

    dio_osg_restore(self, job->object, job->record);
    write_common(self, job);
    if (mapping)
        dio_osg_plan_write(dio_osg_plan_get(self->plans, mapping, klass, job->object->type),
                           job->object, job->record);
    if (mapping && mapping->write)
        mapping->write(self, job);
    write_children(self, job);
    dio_osg_write_motion(self, job);

    self->job = outer_job;
    if (inner)
        dio_state_clear(inner);
    self->state = state;
    self->outer_state = outer_state;
}

/* Gives the job its record. The result is NULL where only what all classes have applies. */
static const DioOsgMapping *choose_class(DioOsgExport *self, DioOsgJob *job)
{
    const char *cast_as = dio_osg_get_cast_class(self, job->original, job->object);
    const DioOsgClass *klass = cast_as ? dio_osg_class_find(cast_as) : NULL;
    const DioOsgMapping *mapping = NULL;

    if (!klass)
        klass = dio_osg_get_own_class(job->object);
    if (klass)
        mapping = dio_osg_mapping_for_writing(self, klass, job->object);
    if (!mapping && !cast_as) {
        mapping = dio_osg_mapping_for_object(self, job->object);
        klass = dio_osg_mapping_get_class(mapping);
    }
    job->record = dio_osg_record_new(klass);
    return mapping;
}

void dio_osg_lose_wire(DioOsgExport *self, gconstpointer object, const char *name)
{
    dio_osg_export_lose(self, object, _("the connection to “%s” is written as a fixed value"),
                        name);
}

void dio_osg_report_wires(DioOsgExport *self, DioObject *object)
{
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (!dio_osg_motion_takes(self, object, wire->target.field))
            dio_osg_lose_wire(self, object, wire->target.field->name);
    }
}

static DioOsgValue export_resolved(DioOsgExport *self, DioObject *object, DioOsgRole role)
{
    DioOsgJob job = {dio_osg_resolve(self, object, role), object};
    if (!job.object)
        return dio_osg_nothing;

    DioOsgRecord *known = g_hash_table_lookup(self->records, job.object);
    if (known)
        return dio_osg_object(dio_osg_record_ref(known));

    const DioOsgMapping *mapping = choose_class(self, &job);
    job.record->object = dio_object_ref(object);
    /* A wrapper of a text that is written as it is leaves that to the text. */
    if (role != DIO_OSG_ROLE_NODE || !dio_object_is_a(object, &dio_text_type) ||
        !dio_osg_text_is_drawable(self, object))
        dio_osg_report_wires(self, object);
    write_job(self, &job, mapping);
    g_hash_table_insert(self->records, job.object, dio_osg_record_ref(job.record));
    return dio_osg_object(job.record);
}

/* The drawable that a node stood for in its file, if it still can. */
static DioObject *find_drawable(DioOsgExport *self, DioObject *node)
{
    if (!dio_osg_export_is_complete(self) || !dio_osg_has_kept(node, "drawable"))
        return NULL;
    if (node->type == &dio_text_type)
        return dio_osg_text_is_drawable(self, node) ? node : NULL;
    if (node->type != &dio_shape_type || !dio_osg_node_is_bare(node))
        return NULL;

    const DioLinks *geometry = &((DioShape *) node)->geometry;
    return geometry->length == 1 &&
                   dio_osg_resolve(self, dio_links_target(geometry, 0), DIO_OSG_ROLE_DRAWABLE)
               ? dio_links_target(geometry, 0)
               : NULL;
}

DioOsgValue dio_osg_export_object(DioOsgExport *self, gpointer object, DioOsgRole role)
{
    DioObject *drawable = role == DIO_OSG_ROLE_NODE ? find_drawable(self, object) : NULL;

    if (role != DIO_OSG_ROLE_NODE)
        return export_resolved(self, object, role);
    return dio_osg_add_emitters(
        self, object,
        drawable ? export_resolved(self, drawable, DIO_OSG_ROLE_DRAWABLE)
                 : dio_osg_wrap_node(self, object, export_resolved(self, object, role)));
}

static void report_unused(DioOsgExport *self)
{
    g_autoptr(GPtrArray) objects =
        dio_graph_list(dio_scene_get_graph(self->scene), &dio_object_type);

    for (guint at = 0; at < objects->len; at++) {
        const DioObject *object = objects->pdata[at];

        if (object->n_users == 0 && !dio_object_get_wires_out(object) &&
            !dio_osg_manager_takes(self, object))
            dio_osg_export_lose(self, object, _("no node uses it, so it is left out"));
    }
}

static double get_note(gconstpointer object, const char *key)
{
    g_auto(DioOsgValue) note = dio_osg_get_kept(NULL, object, key);
    return dio_osg_value_number(&note, 0);
}

static void restore_header(const DioOsgExport *self, DioOsgHeader *out)
{
    const DioContext *context = dio_scene_get_context(self->scene);
    g_auto(DioOsgValue) syntax = dio_osg_get_kept(NULL, context, "syntax");
    const double version = get_note(context, "version");

    if (!g_str_equal(dio_osg_value_text(&syntax), self->syntax->extension))
        return;
    *out =
        (DioOsgHeader){version > 0 && version < G_MAXUINT16 ? (guint) version : 0,
                       get_note(context, "big-endian") != 0, get_note(context, "compressed") != 0,
                       dio_osg_get_kept(NULL, context, "domains")};
}

void dio_osg_export_file(DioOutput *output, const DioOsgSyntax *syntax)
{
    DioScene *scene = output->scene;
    const GDestroyNotify free_record = (GDestroyNotify) dio_osg_record_unref;
    const DioContext *context = dio_scene_get_context(scene);
    g_autoptr(GHashTable) plans = dio_osg_plans_new();
    g_autoptr(GHashTable) animated = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) placed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lights = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stand_ins =
        g_hash_table_new_full(NULL, NULL, NULL, dio_osg_stand_in_free);
    g_autoptr(GHashTable) wrappers = g_hash_table_new_full(NULL, NULL, NULL, dio_osg_stand_in_free);
    g_autoptr(GPtrArray) held = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_autoptr(GHashTable) arrays =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify) g_bytes_unref, NULL);
    g_autoptr(GPtrArray) wired_uniforms = g_ptr_array_new_with_free_func(free_record);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    DioOsgWriting writing = {syntax, output->bytes, .lose = lose, .listener = output, .open = open};
    g_auto(DioState) state = {0};
    DioOsgExport self = {
        .syntax = syntax,
        .path = output->path,
        .scene = scene,
        .output = output,
        .notes_sharing = dio_osg_has_kept(context, "syntax"),
        .has_wide_indices = dio_osg_has_kept(context, "wide-indices"),
        .plans = plans,
        .arrays = arrays,
        .records = g_hash_table_new_full(NULL, NULL, NULL, free_record),
        .parts = g_hash_table_new_full(NULL, NULL, NULL, free_record),
        .held = held,
        .stand_ins = stand_ins,
        .wrappers = wrappers,
        .animated = animated,
        .lights = lights,
        .placed = placed,
        .wired_uniforms = wired_uniforms,
    };

    dio_graph_evaluate(dio_scene_get_graph(scene));
    if (context->implicit_modes || context->auto_transparency) {
        dio_state_init(&state, context, NULL);
        self.state = self.outer_state = &state;
    }
    self.cast = dio_osg_cast_new(&self);
    report_unused(&self);

    g_autoptr(DioObject) top = dio_osg_place_manager(&self, dio_osg_make_root(&self));
    g_auto(DioOsgValue) root = dio_osg_export_object(&self, top, DIO_OSG_ROLE_NODE);

    if (self.particles)
        dio_osg_finish_particles(&self, &root);
    /* A syntax tells what is shared by the references that are left. */
    g_hash_table_unref(self.records);
    g_hash_table_unref(self.parts);
    g_clear_pointer(&self.locations, g_tree_unref);
    g_clear_pointer(&self.cast, dio_osg_cast_free);
    if (wired_uniforms->len > 0)
        dio_osg_write_flip_books(&self, &root);

    restore_header(&self, &writing.header);
    syntax->write(&writing, root.record);
    dio_osg_value_clear(&writing.header.domains);
}
