/* One reading of a file into a scene, and what lasts as long as that. */
#include "core/limits.h"
#include "core/wire.h"
#include "formats/osg/classes/attachments.h"
#include "formats/osg/map/motion.h"
#include "formats/osg/particles/particles.h"
#include "scene/nodes/group.h"

#include <glib/gi18n-lib.h>

#define MAX_SHARED_BYTES 65536
#define MAX_SHARED_ARRAYS 4096

DioProblem *dio_osg_problem(DioOsgImport *self, const DioOsgFrame *frame, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    DioProblems *problems = self->reading.problems;
    const guint before = problems ? dio_problems_count(problems) : 0;

    dio_osg_report(&self->reading, frame->record->place, "%s", message);
    if (!problems || dio_problems_count(problems) == before)
        return NULL;

    DioProblem *problem = (DioProblem *) dio_problems_get(problems, before);
    problem->object = frame->object ? dio_object_ref(frame->object) : NULL;
    return problem;
}

void dio_osg_notice(DioOsgImport *self, const DioOsgFrame *frame, const char *message)
{
    DioProblem *notice = dio_osg_problem(self, frame, "%s", message);
    if (notice)
        notice->is_notice = TRUE;
}

void dio_osg_refuse_array(DioOsgImport *self, const DioOsgFrame *frame)
{
    dio_osg_refuse(&self->reading, DIO_ERROR_LIMIT, frame->record->place,
                   _("an array is too large: the limit is 1 GiB"));
}

/* Of its length and of some words from all over it. */
static guint hash_array(gconstpointer array)
{
    gsize count;
    const guint32 *words = dio_bytes_elements((GBytes *) array, sizeof *words, &count);
    guint64 hash = count;

    for (gsize i = 0; i < count; i += 1 + 2 * (count / 24))
        hash = (hash + words[i]) * 0x9e3779b97f4a7c15 ^ hash >> 29;
    return (guint) (hash >> 32);
}

GBytes *dio_osg_share(DioOsgImport *self, GBytes *array)
{
    if (!array || g_bytes_get_size(array) > MAX_SHARED_BYTES)
        return array;

    GBytes *known = g_hash_table_lookup(self->small, array);
    if (known) {
        g_bytes_unref(array);
        return g_bytes_ref(known);
    }
    /* Starting afresh bounds the table, and what is common is soon back in it. */
    if (g_hash_table_size(self->small) == MAX_SHARED_ARRAYS)
        g_hash_table_remove_all(self->small);
    g_hash_table_add(self->small, g_bytes_ref(array));
    return array;
}

const char *dio_osg_find_file(DioOsgImport *self, const char *name)
{
    if (!*name)
        return "";

    char *path = g_hash_table_lookup(self->files, name);
    if (!path) {
        path = dio_source_find(self->reading.source, name, g_getenv("OSG_FILE_PATH"));
        g_hash_table_insert(self->files, g_strdup(name), path);
    }
    return path;
}

static void free_signature(gpointer signature)
{
    g_string_free(signature, TRUE);
}

void dio_osg_import_start(DioOsgImport *self, DioScene *scene, DioProblems *problems)
{
    const GDestroyNotify free_bytes = (GDestroyNotify) g_bytes_unref;

    *self = (DioOsgImport){
        .reading = {.path = scene->file, .problems = problems, .complete = dio_osg_import_complete},
        .scene = scene,
        .plans = dio_osg_plans_new(),
        .trees = g_hash_table_new_full((GHashFunc) g_string_hash, (GEqualFunc) g_string_equal,
                                       free_signature, (GDestroyNotify) g_variant_unref),
        .signature = g_string_new(NULL),
        .small = g_hash_table_new_full(hash_array, g_bytes_equal, free_bytes, NULL),
        .converted = g_hash_table_new_full(NULL, NULL, NULL, free_bytes),
        .held = g_ptr_array_new_with_free_func((GDestroyNotify) dio_osg_record_unref),
        .files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free),
    };
}

void dio_osg_import_end(DioOsgImport *self)
{
    dio_osg_reading_clear(&self->reading);
    g_clear_pointer(&self->rigs, dio_osg_rigs_free);
    g_free(self->routes);
    g_hash_table_unref(self->plans);
    g_hash_table_unref(self->trees);
    g_string_free(self->signature, TRUE);
    g_hash_table_unref(self->small);
    g_hash_table_unref(self->converted);
    g_ptr_array_unref(self->held);
    g_hash_table_unref(self->files);
}

static void link_root(DioOsgImport *self)
{
    const DioOsgValue *roots = &self->reading.roots;
    g_autoptr(DioOsgRecord) top = dio_osg_record_new_named("osg::Group");

    top->place = !self->reading.syntax->is_binary;
    for (gsize i = 0; i < dio_osg_value_count(roots); i++) {
        const DioOsgRecord *root = dio_osg_record_at(roots, i);

        if (root &&
            (root->klass->role == DIO_OSG_ROLE_NODE || root->klass->role == DIO_OSG_ROLE_DRAWABLE))
            dio_osg_record_append(top, "Children", dio_osg_value_copy(&roots->items[i]));
    }

    const DioOsgValue *nodes = dio_osg_record_get(top, "Children");
    if (dio_osg_value_count(nodes) == 0) {
        dio_osg_refuse(&self->reading, DIO_ERROR_SYNTAX, top->place,
                       _("there is no OpenSceneGraph node in the file"));
        return;
    }
    if (nodes->length < roots->length)
        dio_osg_report(&self->reading, top->place,
                       _("what stands beside the nodes at the top of the file was left out"));
    if (nodes->length > 1) {
        dio_object_link(self->scene, "root", dio_osg_import_object(self, top));
        return;
    }

    DioObject *root =
        dio_osg_import_member(self, &(DioOsgFrame){top}, nodes->items, DIO_OSG_ROLE_NODE);
    if (nodes->items->record->klass->role == DIO_OSG_ROLE_DRAWABLE)
        dio_osg_set_note(self, root, "drawable", dio_osg_number(TRUE));
    dio_object_link(self->scene, "root", root);
}

static gboolean drives_any(gconstpointer object, GHashTable *used)
{
    for (const DioWire *wire = dio_object_get_wires_out(object); wire; wire = wire->next_out) {
        if (g_hash_table_contains(used, wire->target.object))
            return TRUE;
    }
    return FALSE;
}

static void remove_strays(DioScene *scene)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_autoptr(GHashTable) used = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) all = dio_graph_list(dio_scene_get_graph(scene), &dio_object_type);

    dio_object_collect(scene, reached, used);
    for (guint i = 0; i < all->len; i++) {
        DioObject *object = all->pdata[i];
        if (g_hash_table_contains(used, object) || drives_any(object, used))
            continue;

        for (DioWire *wire;
             (wire = dio_object_get_wires_in(object)) || (wire = dio_object_get_wires_out(object));)
            dio_wire_disconnect(wire);
        dio_graph_remove(dio_scene_get_graph(scene), object);
    }
}

/* The context keeps how the file was laid out. */
static void note_header(DioOsgImport *self, DioObject *context)
{
    const DioOsgHeader *header = &self->reading.header;
    DioOsgFrame frame = {0};

    dio_osg_note(&frame, "syntax", dio_osg_text(self->reading.syntax->extension, -1));
    if (header->version)
        dio_osg_note(&frame, "version", dio_osg_number(header->version));
    if (header->big_endian)
        dio_osg_note(&frame, "big-endian", dio_osg_number(TRUE));
    if (self->has_wide_indices)
        dio_osg_note(&frame, "wide-indices", dio_osg_number(TRUE));
    if (header->compressed)
        dio_osg_note(&frame, "compressed", dio_osg_number(TRUE));
    if (dio_osg_value_count(&header->domains) > 0)
        dio_osg_note(&frame, "domains", dio_osg_value_copy(&header->domains));
    dio_osg_keep(self, context, NULL, frame.notes, frame.n_notes);
    for (guint i = 0; i < frame.n_notes; i++)
        dio_osg_value_clear(&frame.notes[i].value);
}

static const DioOsgSyntax *choose_syntax(const DioOsgSyntax *const *syntaxes,
                                         const DioOsgSyntax *named, const DioSource *source)
{
    guint8 start[64];
    const gssize length = dio_source_read(source, start, sizeof start, 0);

    /* Almost any text may be .osg, so a damaged binary file is better blamed by its name. */
    for (; *syntaxes && length > 0; syntaxes++)
        if ((*syntaxes)->recognizes(start, (gsize) length) &&
            (*syntaxes != &dio_osg_osg_syntax || !named->is_binary))
            return *syntaxes;
    return named;
}

static void read_scene(DioOsgImport *self)
{
    DioContext *context = dio_osg_create(self, &dio_context_type);
    DioOsgReading *reading = &self->reading;

    dio_context_use_osg_defaults(context);
    dio_object_link(self->scene, "context", context);
    reading->syntax->read(reading);
    if (!reading->error)
        link_root(self);
    if (dio_graph_count(dio_scene_get_graph(self->scene)) > DIO_MAX_OBJECTS)
        dio_osg_refuse(reading, DIO_ERROR_LIMIT, 1, _("there are more than %d objects"),
                       DIO_MAX_OBJECTS);
    if (reading->error)
        return;

    note_header(self, DIO_OBJECT(context));
    if (self->has_flip_books)
        dio_osg_read_flip_books(self);
    if (self->has_targets)
        dio_osg_find_monitors(self);
    if (self->has_strays || self->n_unused > 0)
        remove_strays(self->scene);
    if (self->rigs)
        dio_osg_join_rigs(self);
    if (self->has_particles)
        dio_osg_read_particles(self);
}

gboolean dio_osg_import_file(const DioReading *reading, const DioOsgSyntax *const *syntaxes,
                             GError **error)
{
    DioOsgImport self;

    dio_osg_import_start(&self, reading->scene, reading->problems);
    self.reading.syntax = choose_syntax(syntaxes, reading->format->options, reading->source);
    self.reading.source = reading->source;
    self.reading.size = reading->source->size;
    self.reading.cancellable = reading->cancellable;
    read_scene(&self);

    const gboolean succeeded = !self.reading.error;
    if (!succeeded && !g_cancellable_set_error_if_cancelled(reading->cancellable, error))
        g_propagate_error(error, g_steal_pointer(&self.reading.error));
    dio_osg_import_end(&self);
    return succeeded;
}
