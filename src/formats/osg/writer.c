#include "formats/osg/writer.h"

#include "config.h"
#include "core/wire.h"
#include "formats/osg/animation.h"
#include "formats/osg/geometry.h"
#include "formats/osg/rig/writing.h"
#include "formats/osg/stand-ins.h"
#include "scene/nodes/group.h"
#include "scene/text/text.h"

#include <glib/gi18n-lib.h>

/* That of OpenSceneGraph 3.6.5. */
#define OSGT_VERSION "161"

void dio_osg_lose(DioOsgWriter *self, gpointer object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    /* A stand-in is in no graph, and would keep its links alive. */
    dio_problems_add(self->losses, NULL, 0, DIO_OBJECT(object)->graph ? object : NULL, "%s: %s",
                     dio_object_get_label(object), message);
}

gboolean dio_osg_get_id(DioOsgWriter *self, gconstpointer identity, guint *id)
{
    *id = GPOINTER_TO_UINT(g_hash_table_lookup(self->ids, identity));
    if (*id)
        return TRUE;

    *id = ++self->last_id;
    g_hash_table_insert(self->ids, (gpointer) identity, GUINT_TO_POINTER(*id));
    return FALSE;
}

static void put_class(DioOsgWriter *self, const char *name)
{
    dio_osg_put_line(self, self->syntax == DIO_OSGT && !strstr(name, "::") ? "osg::" : "");
    g_string_append(self->out, name);
    dio_osg_put_open(self);
}

static void put_id(DioOsgWriter *self, const char *key, const char *name, guint id)
{
    const char *colon = strrchr(name, ':');

    dio_osg_put_line(self, key);
    if (self->syntax == DIO_OSGT)
        dio_osg_put_count(self, id);
    else
        g_string_append_printf(self->out, " %s_%u", colon ? colon + 1 : name, id);
}

static void write_kept_in_order(DioOsgWriter *self, DioOsgJob *job, const char *keys)
{
    g_auto(GStrv) list = g_strsplit(keys, " ", -1);
    for (char **key = list; *key; key++)
        dio_osg_write_kept(self, job, *key);
}

static void write_row(DioOsgWriter *self, DioOsgJob *job, const DioOsgRow *row)
{
    const DioField *field = row->field ? dio_object_find_field(job->object, row->field) : NULL;

    if (row->write)
        row->write(self, job, row);
    else if (field)
        dio_osg_write_field(self, job->object, field, row);
    else if (row->kept && job->properties && job->kept.syntax == DIO_OSGT)
        write_kept_in_order(self, job, row->kept);
    else if (!row->read && !row->kept)
        dio_osg_write_kept_row(self, job, row);
}

static void write_rows(DioOsgWriter *self, DioOsgJob *job, gboolean last)
{
    for (gsize i = 0; i < DIO_OSG_MAX_TABLES && job->klass->rows[i]; i++) {
        for (const DioOsgRow *row = job->klass->rows[i]; !dio_osg_row_is_end(row); row++) {
            if ((row->last && self->syntax == DIO_OSG) == last)
                write_row(self, job, row);
        }
    }
}

static void write_properties(DioOsgWriter *self, DioOsgJob *job)
{
    const DioState *state = self->state, *outer_state = self->outer_state;
    g_autofree DioState *inner = NULL;

    if (state && (job->klass->role == DIO_ROLE_NODE || job->klass->role == DIO_ROLE_DRAWABLE) &&
        dio_state_is_held_by(job->object)) {
        inner = g_memdup2(state, sizeof *state);
        dio_state_enter(inner, job->object, NULL);
        self->state = inner;
        self->outer_state = state;
    }
    job->parent = self->job;
    self->job = job;

    write_rows(self, job, FALSE);
    dio_osg_write_kept(self, job, NULL);
    write_rows(self, job, TRUE);

    self->job = job->parent;
    self->state = state;
    self->outer_state = outer_state;
    g_clear_pointer(&job->properties, g_array_unref);
}

/* Sets the job's class, and its name, which may be put in @buffer. */
static void choose_class(DioOsgWriter *self, DioOsgJob *job, GString **buffer)
{
    const char *foreign = dio_osg_peek_string(job->object, "foreign-class");
    const char *cast_as = dio_osg_part_get_class(job->part, job->object);
    const DioOsgClass *klass;

    dio_osg_kept_get(job->object, &job->kept);
    job->name = cast_as ? cast_as : dio_osg_deformed_get_class(self, job->object);
    if (job->name) {
        job->klass = dio_osg_class_find(job->name);
        return;
    }
    if (*foreign) {
        job->name = foreign;
        job->klass = dio_osg_class_for_kept(job->object);
        return;
    }

    klass = *job->kept.variant ? dio_osg_class_find(job->kept.variant) : NULL;
    if (klass &&
        (klass->fits ? klass->fits(self, job->object) : klass->type == job->object->type)) {
        job->name = job->kept.variant;
    } else {
        klass = dio_osg_class_for_object(self, job->object);
        *buffer = g_string_new(NULL);
        dio_osg_words_append(*buffer, klass->names, 0);
        job->name = (*buffer)->str;
    }
    job->klass = klass;
}

static void report_wires(DioOsgWriter *self, DioObject *object)
{
    for (const DioWire *wire = dio_object_get_wires_in(object); wire; wire = wire->next_in) {
        if (!dio_osg_path_takes(object, wire->target.field) &&
            !dio_osg_channels_take(self, object, wire->target.field))
            dio_osg_lose(self, object, _("the connection to “%s” is written as a fixed value"),
                         wire->target.field->name);
    }
}

static void write_object(DioOsgWriter *self, gpointer object, DioOsgRole role)
{
    const gboolean is_shared = DIO_OBJECT(object)->n_users > 1;
    DioOsgJob job = {.object = role == DIO_ROLE_NONE ? object : dio_osg_resolve(self, object, role),
                     .part = dio_osg_find_part(self, object)};
    g_autoptr(GString) name = NULL;

    if (!job.object)
        return;
    choose_class(self, &job, &name);

    const gboolean written = (self->all_ids || is_shared || job.object->n_users > 1) &&
                             dio_osg_get_id(self, job.object, &job.id);
    if (written && self->syntax == DIO_OSG) {
        put_id(self, "Use", job.name, job.id);
        return;
    }

    put_class(self, job.name);
    if (job.id)
        put_id(self, "UniqueID", job.name, job.id);
    if (!written) {
        /* A wrapper of a text that is written as it is leaves that to the text. */
        if (role != DIO_ROLE_NODE || !dio_object_is_a(object, &dio_text_type) ||
            !dio_osg_text_is_drawable(object))
            report_wires(self, object);
        /* The properties of a kept class mean nothing to a Bone. */
        if (!job.part || !job.part->is_bone || !dio_object_get_foreign_class(job.object))
            dio_osg_job_load_kept(self, &job);
        write_properties(self, &job);
    }
    dio_osg_put_close(self);
}

void dio_osg_write_object(DioOsgWriter *self, gpointer object, DioOsgRole role)
{
    const DioOsgPart *part = role == DIO_ROLE_NODE ? dio_osg_find_part(self, object) : NULL;

    if (part && part->is_wrapped)
        dio_osg_begin_wrapper(self);
    write_object(self, object, role);
    if (part && part->is_wrapped)
        dio_osg_end_wrapper(self);
}

static void begin_value(DioOsgWriter *self, const char *key)
{
    if (key && self->syntax == DIO_OSGT) {
        dio_osg_put_line(self, key);
        dio_osg_put_word(self, "TRUE");
        dio_osg_put_open(self);
    }
}

static void end_value(DioOsgWriter *self, const char *key)
{
    if (key && self->syntax == DIO_OSGT)
        dio_osg_put_close(self);
}

void dio_osg_write_member(DioOsgWriter *self, const char *key, gpointer object, DioOsgRole role)
{
    if (!object || !dio_osg_resolve(self, object, role))
        return;
    begin_value(self, key);
    dio_osg_write_object(self, object, role);
    end_value(self, key);
}

void dio_osg_begin_part(DioOsgWriter *self, const char *key, const char *name)
{
    begin_value(self, key);
    put_class(self, name);
    if (self->syntax == DIO_OSGT)
        put_id(self, "UniqueID", name, ++self->last_id);
}

void dio_osg_end_part(DioOsgWriter *self, const char *key)
{
    dio_osg_put_close(self);
    end_value(self, key);
}

void dio_osg_write_part(DioOsgWriter *self, const char *key, const char *name, gpointer object)
{
    DioOsgJob job = {.klass = dio_osg_class_find(name), .name = name, .object = object};

    dio_osg_begin_part(self, key, name);
    write_properties(self, &job);
    dio_osg_end_part(self, key);
}

void dio_osg_begin_members(DioOsgWriter *self, const DioOsgRow *row, guint count)
{
    dio_osg_put_line(self, row->keys[self->syntax]);
    dio_osg_put_count(self, count);
    if (self->syntax == DIO_OSGT)
        dio_osg_put_open(self);
}

void dio_osg_end_members(DioOsgWriter *self)
{
    if (self->syntax == DIO_OSGT)
        dio_osg_put_close(self);
}

void dio_osg_write_first_children(DioOsgWriter *self, const DioLinks *children, guint count,
                                  const DioOsgRow *row)
{
    if (count == 0)
        return;
    dio_osg_begin_members(self, row, count);
    for (guint i = 0; i < count; i++)
        dio_osg_write_object(self, dio_links_target(children, i), DIO_ROLE_NODE);
    dio_osg_end_members(self);
}

void dio_osg_write_children(DioOsgWriter *self, DioOsgJob *job, const DioOsgRow *row)
{
    if (dio_object_is_a(job->object, &dio_group_type)) {
        const DioLinks *children = &((DioGroup *) job->object)->children;
        dio_osg_write_first_children(self, children, children->length, row);
    }
}

/* .osg gives ids only to what is referred to again, which has to be known beforehand. */
static void survey(DioOsgWriter *self)
{
    g_autoptr(GPtrArray) objects =
        dio_graph_list(dio_scene_get_graph(self->scene), &dio_object_type);

    for (guint at = 0; at < objects->len; at++) {
        gpointer object = objects->pdata[at];

        if (DIO_OBJECT(object)->n_users == 0 && !dio_object_get_wires_out(object) &&
            !dio_osg_manager_takes(self, object))
            dio_osg_lose(self, object, _("no node uses it, so it is left out"));
        self->all_ids |= strstr(dio_osg_peek_string(object, "foreign"), "@^") != NULL;
        if (dio_object_is_a(object, &dio_mesh_type))
            dio_osg_count_arrays(self, object);
    }
}

static void write_header(DioOsgWriter *self)
{
    DioOsgKept domains;

    dio_osg_kept_get(dio_scene_get_context(self->scene), &domains);
    g_string_append(self->out, "#Ascii Scene\n#Version " OSGT_VERSION "\n"
                               "#Generator Diorama " DIO_VERSION "\n");
    g_string_append(self->out, domains.properties);
}

void dio_osg_write_scene(DioScene *scene, DioOsgSyntax syntax, const char *path, GString *out,
                         DioProblems *losses)
{
    const DioContext *context = dio_scene_get_context(scene);
    g_autoptr(GHashTable) ids = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) arrays = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) animated = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) lights = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) stand_ins =
        g_hash_table_new_full(NULL, NULL, NULL, dio_osg_stand_in_free);
    g_autoptr(GHashTable) wrappers = g_hash_table_new_full(NULL, NULL, NULL, dio_osg_stand_in_free);
    g_autoptr(GPtrArray) extras = g_ptr_array_new_with_free_func(dio_object_unref);
    DioState state;
    DioOsgWriter self = {
        .out = out,
        .syntax = syntax,
        .path = path,
        .scene = scene,
        .losses = losses,
        .all_ids = syntax == DIO_OSGT,
        .ids = ids,
        .arrays = arrays,
        .stand_ins = stand_ins,
        .wrappers = wrappers,
        .extras = extras,
        .animated = animated,
        .lights = lights,
    };

    dio_graph_evaluate(dio_scene_get_graph(scene));
    if (context->implicit_modes || context->auto_transparency) {
        dio_state_init(&state, context, NULL);
        self.state = self.outer_state = &state;
    }
    self.cast = dio_osg_cast_new(&self);
    survey(&self);
    if (syntax == DIO_OSGT)
        write_header(&self);

    g_autoptr(DioObject) root = dio_osg_place_manager(&self, dio_osg_make_root(&self));
    dio_osg_write_object(&self, root, DIO_ROLE_NODE);
    g_string_append_c(out, '\n');
    g_clear_pointer(&self.cast, dio_osg_cast_free);
}
