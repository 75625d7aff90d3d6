/* Reads a project: the header, the objects on every core, and the connections. */
#include "core/error.h"
#include "core/wire.h"
#include "formats/export/output.h"
#include "formats/files.h"
#include "formats/json-pieces.h"
#include "formats/project/private.h"

#include <glib/gi18n-lib.h>

/* One member of `connections`, with its ends looked up. */
typedef struct {
    DioPort source, target;
    GError *cause; /* why it cannot be made */
    char *json;    /* its value, only then */
} Connection;

typedef struct {
    DioScene *scene;
    const char *name;
    GCancellable *cancellable;
    DioOutline outline;
    GHashTable *arrays;
    GBytes **decoded; /* for each member of `arrays` */
    Connection *connections;
    /* One for each piece of `objects`, and a last one for the rest of the file. */
    DioObjectReader *readers, *rest;
    guint n_pieces, version;
} Reader;

/* The value of a top-level key, or NULL. */
static json_object *parse_header(Reader *self, const char *key, guint *line)
{
    g_autoptr(json_tokener) tokener = dio_tokener_new();
    json_object *json = NULL;
    for (guint i = 0; i < self->outline.top->len && !json; i++) {
        const DioJsonMember *member = &g_array_index(self->outline.top, DioJsonMember, i);
        g_autofree char *found = dio_json_member_get_key(member, self->name, NULL);
        *line = member->line;
        if (g_strcmp0(found, key) == 0)
            dio_json_parse(tokener, member->value, member->value_length, NULL, 0, &json, NULL);
    }
    return json;
}

static gboolean check_header(Reader *self, GError **error)
{
    guint line = 1;
    g_autoptr(json_object) format = parse_header(self, "format", &line);
    if (g_strcmp0(json_object_get_string(format), "diorama") != 0)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("%s:1: not a Diorama project: it has no \"format\": \"diorama\""),
                        self->name);
    g_autoptr(json_object) version = parse_header(self, "version", &line);
    const double number =
        json_object_is_type(version, json_type_string) ? 0 : json_object_get_double(version);
    if (number > DIO_PROJECT_VERSION)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        _("%s:%u: the project is of format version %s, and this Diorama reads up "
                          "to version %d"),
                        self->name, line, json_object_get_string(version), DIO_PROJECT_VERSION);
    if (!(number >= 1) || number != floor(number))
        return dio_fail(error, DIO_ERROR_SYNTAX, _("%s:%u: expected \"version\": %d"), self->name,
                        version ? line : 1, DIO_PROJECT_VERSION);
    self->version = (guint) number;
    return TRUE;
}

static gboolean read_top(const DioJsonMember *member, json_object *json, guint piece, gpointer data,
                         GError **error)
{
    Reader *self = data;
    g_autofree char *key = dio_json_member_get_key(member, self->name, error);
    if (key && !g_str_equal(key, "format") && !g_str_equal(key, "version"))
        dio_object_reader_set(self->rest, &self->scene->object, key, json, member->line);
    return key != NULL;
}

static gboolean decode_array(const DioJsonMember *member, json_object *json, guint piece,
                             gpointer data, GError **error)
{
    Reader *self = data;
    self->decoded[member - (const DioJsonMember *) self->outline.arrays->data] =
        dio_json_get_base64(json);
    return TRUE;
}

static gboolean read_arrays(Reader *self, GError **error)
{
    const GArray *members = self->outline.arrays;
    g_autoptr(GPtrArray) decoded = g_ptr_array_new_with_free_func((GDestroyNotify) g_bytes_unref);
    g_ptr_array_set_size(decoded, (int) members->len);
    self->decoded = (GBytes **) decoded->pdata;
    if (!dio_json_parse_pieces(members, self->name, decode_array, self, self->cancellable, error))
        return FALSE;

    for (guint i = 0; i < members->len; i++) {
        const DioJsonMember *member = &g_array_index(members, DioJsonMember, i);
        g_autofree char *key = dio_json_member_get_key(member, self->name, error);
        if (!key)
            return FALSE;
        if (self->decoded[i]) {
            g_hash_table_insert(self->arrays, g_steal_pointer(&key), g_bytes_ref(self->decoded[i]));
        } else {
            dio_problems_add(self->rest->problems, self->name, member->line, NULL,
                             _("the array “%s” is not base64"), key);
            self->scene->incomplete = TRUE;
        }
    }
    return TRUE;
}

static void keep_connection(Reader *self, const char *target, const char *json)
{
    g_autofree char *key = g_strconcat(DIO_KEPT_CONNECTION, target, NULL);
    dio_object_keep(self->scene, key, json);
}

static gboolean find_ends(const DioJsonMember *member, json_object *json, guint piece,
                          gpointer data, GError **error)
{
    Reader *self = data;
    Connection *found =
        &self->connections[member - (DioJsonMember *) self->outline.connections->data];
    const DioGraph *graph = dio_scene_get_graph(self->scene);
    g_autofree char *key = dio_json_member_get_key(member, self->name, error);
    if (!key)
        return FALSE;

    if (!json_object_is_type(json, json_type_string))
        dio_fail(&found->cause, DIO_ERROR_VALUE, _("expected text in double quotes"));
    else if (dio_port_parse_id(graph, key, &found->target, &found->cause) &&
             dio_port_parse_id(graph, json_object_get_string(json), &found->source, &found->cause))
        dio_wire_fits(found->source, found->target, &found->cause);
    if (found->cause)
        found->json =
            g_strdup(json_object_to_json_string_ext(json, JSON_C_TO_STRING_NOSLASHESCAPE));
    return TRUE;
}

static void connect_ends(Reader *self, const DioJsonMember *member, Connection *found)
{
    if (!found->cause && !dio_wire_find(found->target)) {
        dio_wire_connect(found->source, found->target);
        return;
    }
    if (!found->cause) {
        dio_fail(&found->cause, DIO_ERROR_VALUE, _("it is driven twice; the first counts"));
        found->json = g_strndup(member->value, member->value_length);
        self->scene->incomplete = TRUE;
    }
    g_autofree char *key = dio_json_member_get_key(member, self->name, NULL);
    dio_problems_add(self->rest->problems, self->name, member->line, found->target.object,
                     _("connection to %s: %s"), key, found->cause->message);
    keep_connection(self, key, found->json);
}

static gboolean read_connections(Reader *self, GError **error)
{
    const GArray *members = self->outline.connections;
    g_autofree Connection *connections = g_new0(Connection, members->len);
    self->connections = connections;
    const gboolean parsed =
        dio_json_parse_pieces(members, self->name, find_ends, self, self->cancellable, error);
    for (guint i = 0; i < members->len; i++) {
        if (parsed)
            connect_ends(self, &g_array_index(members, DioJsonMember, i), &connections[i]);
        g_clear_error(&connections[i].cause);
        g_free(connections[i].json);
    }
    return parsed;
}

static void report_cycle(const DioWire *wire, gpointer data)
{
    Reader *self = data;
    g_autofree char *source = dio_port_to_id(wire->source), *target = dio_port_to_id(wire->target);
    g_autoptr(GString) json = g_string_new(NULL);
    dio_append_json_string(json, source);
    keep_connection(self, target, json->str);
    dio_problems_add(self->rest->problems, self->name, 0, wire->target.object,
                     _("the connection from %s to %s closes a cycle, so it has no effect"), source,
                     target);
}

static gboolean read_object(const DioJsonMember *member, json_object *json, guint piece,
                            gpointer data, GError **error)
{
    return dio_object_reader_add(&((Reader *) data)->readers[piece], member, json, error);
}

static gboolean read_outline(Reader *self, GError **error)
{
    const DioOutline *outline = &self->outline;
    if (!check_header(self, error) ||
        !dio_json_parse_each(outline->top, self->name, read_top, self, self->cancellable, error) ||
        !read_arrays(self, error) ||
        !dio_json_parse_pieces(outline->objects, self->name, read_object, self, self->cancellable,
                               error) ||
        !dio_project_assemble(self->scene, self->readers, self->n_pieces + 1, error) ||
        !read_connections(self, error))
        return FALSE;
    if (self->outline.connections->len > 0)
        dio_wire_break_cycles(dio_scene_get_graph(self->scene), report_cycle, self);
    if (!dio_scene_get_root(self->scene))
        dio_problems_add(self->rest->problems, self->name, 1, NULL,
                         _("the project names no \"root\" node"));
    return TRUE;
}

gboolean dio_project_parse(DioScene *scene, const char *text, gsize length, const char *name,
                           DioProblems *problems, GCancellable *cancellable, GError **error)
{
    g_autoptr(GHashTable) arrays =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify) g_bytes_unref);
    g_auto(DioOutline) outline = {0};
    if (!dio_outline_scan(&outline, text, length, name, error))
        return FALSE;

    const guint n_pieces = dio_json_count_pieces(outline.objects);
    g_autoptr(DioTreePool) trees = dio_tree_pool_new();
    g_autofree DioObjectReader *readers = g_new(DioObjectReader, n_pieces + 1);
    for (guint i = 0; i <= n_pieces; i++)
        dio_object_reader_init(&readers[i], name, scene->file, arrays, trees);

    Reader self = {scene,
                   name,
                   cancellable,
                   outline,
                   .arrays = arrays,
                   .readers = readers,
                   .rest = &readers[n_pieces],
                   .n_pieces = n_pieces};
    const gboolean succeeded = read_outline(&self, error);
    gboolean has_foreign = FALSE, has_foreign_class = FALSE;
    for (guint i = 0; i <= n_pieces; i++) {
        if (succeeded)
            dio_problems_take(problems, readers[i].problems);
        has_foreign |= readers[i].has_foreign;
        has_foreign_class |= readers[i].has_foreign_class;
        dio_object_reader_clear(&readers[i]);
    }
    if (succeeded && self.version == 1)
        dio_project_upgrade(scene, has_foreign, name, problems);
    else if (succeeded && has_foreign_class)
        dio_project_revive(scene, name, problems);
    return succeeded;
}

static gboolean read_file(const DioReading *reading, GError **error)
{
    g_autoptr(GBytes) bytes = dio_source_read_all(reading->source, reading->cancellable, error);

    return bytes &&
           dio_project_parse(reading->scene, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                             reading->source->path, reading->problems, reading->cancellable, error);
}

static gboolean write_file(DioOutput *output, GError **error)
{
    dio_project_write(output->scene, output->path, output->bytes);
    return TRUE;
}

const DioFormat dio_project_format = {".diorama", N_("Diorama Project"), read_file, write_file,
                                      .up = DIO_UP_Z};
