#include "formats/osg/reader.h"

#include "core/wire.h"
#include "formats/osg/kept.h"
#include "formats/osg/rig/reading.h"
#include "scene/nodes/group.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n-lib.h>
#include <glib/gstdio.h>

void dio_osg_problem(DioOsgReader *self, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    DioObject *object = self->frame ? self->frame->item.object : NULL;
    dio_problems_add(self->problems, self->scene->file, self->lexer.line,
                     object && object->graph ? object : NULL, "%s", message);
}

void dio_osg_notice(DioOsgReader *self, const char *message)
{
    DioProblem *notice = dio_problems_add(self->problems, self->scene->file, self->frame->mark.line,
                                          self->frame->item.object, "%s", message);
    if (notice)
        notice->is_notice = TRUE;
}

void dio_osg_fail(DioOsgReader *self, DioError code, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    if (!self->error)
        dio_fail(&self->error, code, "%s:%u: %s", self->scene->file, self->lexer.line, message);
    dio_osg_lexer_stop(&self->lexer);
}

static void read_header(DioOsgReader *self)
{
    DioOsgLexer *lexer = &self->lexer;
    g_autoptr(GString) domains = g_string_new(NULL);

    if (lexer->end == lexer->start)
        dio_osg_fail(self, DIO_ERROR_SYNTAX, _("the file is empty"));
    else if (memchr(lexer->start, 0, MIN(lexer->end - lexer->start, 64)))
        dio_osg_fail(self, DIO_ERROR_SYNTAX,
                     _("not an OpenSceneGraph text file: it is binary, or saved as UTF-16"));
    if (!dio_osg_lexer_is(lexer, "#Ascii"))
        return;

    self->syntax = DIO_OSGT;
    while (lexer->token == DIO_TOKEN_WORD && !dio_osg_at_object(self)) {
        if (dio_osg_lexer_take(lexer, "#Version")) {
            self->version = dio_osg_read_count(self);
        } else if (dio_osg_lexer_take(lexer, "#CustomDomain")) {
            g_autofree char *domain = dio_osg_read_string(self);
            g_string_append_printf(domains, "#CustomDomain %s %u\n", domain,
                                   dio_osg_read_count(self));
        } else {
            dio_osg_lexer_next(lexer);
        }
    }
    if (domains->len > 0)
        dio_osg_kept_store(dio_scene_get_context(self->scene), DIO_OSGT, NULL, domains->str, NULL,
                           0);
}

/* Leaves the top-level nodes as the members of @top. */
static void read_top_level(DioOsgReader *self, DioOsgFrame *top)
{
    DioOsgLexer *lexer = &self->lexer;

    while (lexer->token != DIO_TOKEN_END) {
        if (dio_osg_at_object(self)) {
            g_auto(DioOsgItem) item = {0};
            if (!dio_osg_read_item(self, DIO_ROLE_NODE, FALSE, &item, NULL))
                continue;
            if (dio_object_is_a(item.object, &dio_node_type) ||
                item.klass->role == DIO_ROLE_DRAWABLE)
                g_ptr_array_add(self->members, dio_object_ref(item.object));
            else
                self->has_strays = TRUE;
        } else if (lexer->token == DIO_TOKEN_CLOSE) {
            dio_osg_problem(self, _("this brace closes nothing"));
            dio_osg_lexer_next(lexer);
        } else {
            if (lexer->token == DIO_TOKEN_WORD && dio_osg_lexer_opens(lexer)) {
                g_autofree char *word = g_utf8_make_valid(lexer->text, MIN(lexer->length, 40));
                dio_osg_problem(self, _("“%s” is no class, and its block was left out"), word);
            }
            dio_osg_lexer_skip(lexer);
        }
    }
    dio_osg_wrap_drawables(self, top);
}

static void read_root(DioOsgReader *self)
{
    DioOsgFrame top = {0};

    read_top_level(self, &top);
    if (self->members->len == 0) {
        self->lexer.line = 1;
        dio_osg_fail(self, DIO_ERROR_SYNTAX, _("there is no OpenSceneGraph node in the file"));
    } else if (self->members->len == 1) {
        dio_object_link(self->scene, "root", self->members->pdata[0]);
    } else {
        top.item.object = dio_osg_create(self, &dio_group_type);
        dio_osg_link_members(self, &top, "children");
        dio_object_link(self->scene, "root", top.item.object);
    }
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

static gboolean read_descriptor(DioScene *scene, int fd, DioProblems *problems,
                                GCancellable *cancellable, GError **error)
{
    DioOsgReader self = {.scene = scene, .problems = problems};
    struct stat status;
    DioContext *context = dio_osg_create(&self, &dio_context_type);

    dio_context_use_osg_defaults(context);
    dio_object_link(scene, "context", context);

    self.size = fstat(fd, &status) == 0 ? status.st_size : 0;
    dio_osg_lexer_init(&self.lexer, fd, cancellable);
    dio_osg_objects_init(&self);
    self.small = g_hash_table_new_full(dio_osg_hash_array, g_bytes_equal,
                                       (GDestroyNotify) g_bytes_unref, NULL);
    read_header(&self);
    read_root(&self);
    dio_osg_objects_clear(&self);
    dio_osg_lexer_clear(&self.lexer);

    if (self.lexer.failure) {
        g_clear_error(&self.error);
        if (!g_cancellable_set_error_if_cancelled(cancellable, &self.error))
            dio_osg_fail(&self, DIO_ERROR_LIMIT, "%s", g_strerror(self.lexer.failure));
    }
    if (self.has_strays && !self.error)
        remove_strays(scene);
    if (self.rigs && !self.error)
        dio_osg_join_rigs(&self);
    g_clear_pointer(&self.rigs, dio_osg_rigs_free);
    g_hash_table_unref(self.small);

    if (self.error)
        g_propagate_error(error, self.error);
    return !self.error;
}

gboolean dio_osg_read_file(DioScene *scene, const char *source, DioProblems *problems,
                           GCancellable *cancellable, GError **error)
{
    /* Opening a pipe must not wait for its writer; reading one then fails. */
    const int fd = g_open(source, O_RDONLY | O_CLOEXEC | O_NONBLOCK, 0);
    if (fd < 0)
        return dio_fail(error, DIO_ERROR_NOT_FOUND, "%s: %s", scene->file, g_strerror(errno));

    const gboolean succeeded = read_descriptor(scene, fd, problems, cancellable, error);
    g_close(fd, NULL);
    return succeeded;
}
