/* A Geometry's vertex attribute arrays. Each has its own notes `array` and `shared`, which are as
 * arrays.h has them for one channel. */
#include "formats/osg/classes/arrays.h"
#include "formats/osg/classes/programs.h"
#include "scene/geometry/vertex-attribute.h"

#include <glib/gi18n-lib.h>

#define MAX_LOCATION 255

/* In the order of choice: some drivers keep the others, and the last five, for the fixed arrays. */
static const guint8 spare_locations[] = {6, 7, 1, 15, 14, 13, 12, 11, 10};

/* Whole numbers that are normalised count from 0 to 1, as those of colours do. */
static DioOsgChannel get_channel(const DioOsgRecord *array)
{
    return array && dio_osg_record_get_number(array, "Normalize") != 0 ? DIO_OSG_COLORS
                                                                       : DIO_OSG_UNIT0;
}

/* FALSE if it is empty or not drawn. */
static gboolean read_attribute(DioOsgImport *import, DioOsgFrame *frame, DioOsgRecord *array,
                               guint location, const GArray *runs)
{
    const guint width = dio_osg_array_get_width(array);
    const int binding = width ? dio_osg_array_find_binding(array) : -1;
    if (binding < 0 || location > MAX_LOCATION)
        return FALSE;

    const DioOsgChannel channel = get_channel(array);
    DioOsgArrayNotes notes = {0};
    GBytes *floats = dio_osg_read_array(import, frame, array, channel, width, &notes);
    if (!floats)
        return FALSE;

    DioVertexAttribute *self = dio_osg_create(import, &dio_vertex_attribute_type);
    const DioOsgRecord *model = dio_osg_record_at(&notes.models, channel);

    dio_object_set_named(self, "name", &DIO_VALUE_STRING(dio_osg_record_get_text(array, "Name")));
    self->location = (gint32) location;
    self->components = (gint32) width;
    self->binding = binding;
    self->values = dio_osg_pick_runs(floats, width, binding, runs);
    if (model)
        dio_osg_set_note(import, self, "array", dio_osg_value_copy(&notes.models.items[channel]));
    if (notes.shared)
        dio_osg_set_note(import, self, "shared", dio_osg_number(TRUE));
    dio_osg_value_clear(&notes.models);
    dio_object_link(frame->object, "attributes", self);
    return TRUE;
}

void dio_osg_read_vertex_attributes(DioOsgImport *import, DioOsgFrame *frame, const GArray *runs)
{
    DioOsgValue *list = dio_osg_record_find(frame->record, "VertexAttribArrayList");
    const gsize count = list ? dio_osg_value_count(list) : 0;
    gboolean is_left = count > 0 && !dio_osg_record_at(list, count - 1);

    for (guint i = 0; i < count; i++) {
        if (read_attribute(import, frame, dio_osg_record_at(list, i), i, runs))
            dio_osg_value_clear(&list->items[i]);
        is_left |= list->items[i].form != DIO_OSG_NOTHING;
    }
    if (list && !is_left)
        dio_osg_record_reset(frame->record, "VertexAttribArrayList");
}

static void note_location(GHashTable *locations, guint32 *taken, const char *name, double location)
{
    if (location < 32)
        *taken |= 1U << (guint) location;
    if (location <= MAX_LOCATION && !g_hash_table_contains(locations, name))
        g_hash_table_insert(locations, g_strdup(name), GUINT_TO_POINTER((guint) location + 1));
}

static void note_layouts(GHashTable *locations, guint32 *taken, const DioShader *shader)
{
    g_autofree char *source =
        shader->stage == DIO_STAGE_VERTEX ? dio_osg_shader_load_source(shader, NULL) : NULL;
    if (!source)
        return;

    g_autoptr(GRegex) regex =
        g_regex_new("\\blocation\\s*=\\s*(\\d+)\\s*\\)\\s*in\\s+(?:\\w+\\s+)+(\\w+)\\s*;",
                    G_REGEX_RAW, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;

    for (g_regex_match(regex, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_auto(GStrv) groups = g_match_info_fetch_all(match);
        note_location(locations, taken, groups[2], g_ascii_strtod(groups[1], NULL));
    }
}

/* Returns the locations that shaders and programs state, plus 1, by name. */
static GHashTable *find_stated(DioGraph *graph, guint32 *taken)
{
    GHashTable *stated = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_autoptr(GPtrArray) shaders = dio_graph_list(graph, &dio_shader_type);
    g_autoptr(GPtrArray) programs = dio_graph_list(graph, &dio_program_type);

    for (guint i = 0; i < shaders->len; i++)
        if (DIO_OBJECT(shaders->pdata[i])->type == &dio_shader_type)
            note_layouts(stated, taken, shaders->pdata[i]);
    for (guint i = 0; i < programs->len; i++) {
        g_auto(DioOsgValue) bindings = dio_osg_program_list_bindings(programs->pdata[i]);

        for (guint at = 0; at < bindings.length; at++)
            note_location(stated, taken, bindings.items[at].items[0].text,
                          bindings.items[at].items[1].number);
    }
    return stated;
}

/* The location, plus 1, that each name gets throughout the file. Borrowed. */
static GTree *get_locations(DioOsgExport *export)
{
    if (export->locations)
        return export->locations;

    DioGraph *graph = dio_scene_get_graph(export->scene);
    g_autoptr(GPtrArray) attributes = dio_graph_list(graph, &dio_vertex_attribute_type);
    g_autoptr(GHashTable) stated = NULL;
    guint32 taken = 0;

    export->locations = g_tree_new((GCompareFunc) strcmp);
    for (guint i = 0; i < attributes->len; i++) {
        const gint32 location = ((DioVertexAttribute *) attributes->pdata[i])->location;
        taken |= location >= 0 && location < 32 ? 1U << location : 0;
    }
    for (guint i = 0; i < attributes->len; i++) {
        const DioVertexAttribute *self = attributes->pdata[i];
        char *name = self->object.name;

        if (self->location >= 0 || !name || !*name || g_tree_lookup(export->locations, name))
            continue;
        stated = stated ? stated : find_stated(graph, &taken);

        guint location = GPOINTER_TO_UINT(g_hash_table_lookup(stated, name));
        for (gsize at = 0; !location && at < G_N_ELEMENTS(spare_locations); at++) {
            location = taken & 1U << spare_locations[at] ? 0 : spare_locations[at] + 1;
            taken |= 1U << spare_locations[at];
        }
        if (location)
            g_tree_insert(export->locations, name, GUINT_TO_POINTER(location));
    }
    return export->locations;
}

static gboolean needs_binding(const DioOsgJob *job, const char *name)
{
    const DioOsgValue *bindings = dio_osg_record_get(job->record, "AttribBinding");
    const DioLinks *shaders = &((DioUserProgram *) job->object)->shaders;

    for (gsize i = 0; i < dio_osg_value_count(bindings); i++)
        if (g_str_equal(dio_osg_value_text(dio_osg_value_item(&bindings->items[i], 0)), name))
            return FALSE;
    for (guint i = 0; i < shaders->length; i++) {
        const DioShader *shader = dio_links_target(shaders, i);
        g_autofree char *source = shader->object.type == &dio_shader_type
                                      ? dio_osg_shader_load_source(shader, NULL)
                                      : NULL;

        if (source && strstr(source, name))
            return !strpbrk(name, " \t\n\"{}");
    }
    return FALSE;
}

void dio_osg_bind_named_attributes(DioOsgExport *export, DioOsgJob *job)
{
    for (GTreeNode *at = g_tree_node_first(get_locations(export)); at; at = g_tree_node_next(at)) {
        if (!needs_binding(job, g_tree_node_key(at)))
            continue;

        const DioOsgValue item[] = {dio_osg_text(g_tree_node_key(at), -1),
                                    dio_osg_number(GPOINTER_TO_UINT(g_tree_node_value(at)) - 1)};
        dio_osg_record_append(job->record, "AttribBinding", dio_osg_list(item, 2));
    }
}

/* -1 if there is none for it. */
static int choose_location(DioOsgExport *export, const DioVertexAttribute *self)
{
    if (self->location >= 0 || !self->object.name)
        return self->location;
    return GPOINTER_TO_INT(g_tree_lookup(get_locations(export), self->object.name)) - 1;
}

/* NOTHING if it has no values. */
static DioOsgValue write_attribute(DioOsgExport *export, const DioMesh *mesh,
                                   const DioVertexAttribute *self, const GArray *runs)
{
    const DioOsgValue model = dio_osg_get_kept(export, self, "array");
    const DioOsgChannel channel = get_channel(dio_osg_value_record(&model));
    const guint width = (guint) self->components;
    const double binding = dio_osg_bindings[self->binding];
    /* The older syntaxes name no array, and the programs' bindings have a name that counts. */
    const gboolean is_named =
        self->object.name && (self->location >= 0 || dio_osg_export_is_complete(export));
    const char *name = is_named ? self->object.name : "";
    g_autoptr(GBytes) floats = dio_osg_pick_runs(self->values ? g_bytes_ref(self->values) : NULL,
                                                 width, self->binding, runs);
    DioOsgArrayNotes notes = {.shared = (guint32) dio_osg_has_kept(self, "shared") << channel};

    dio_osg_array_notes_add_model(&notes, channel, model);

    DioOsgValue array = dio_osg_write_array(export, mesh, floats, channel, width, binding, &notes);
    dio_osg_value_clear(&notes.models);
    if (array.form != DIO_OSG_RECORD ||
        (g_str_equal(dio_osg_record_get_text(array.record, "Name"), name) &&
         dio_osg_record_get_number(array.record, "Binding") == binding))
        return array;

    /* Others may share that one. */
    DioOsgRecord *own = dio_osg_record_recast(array.record, array.record->klass);
    dio_osg_value_clear(&array);
    dio_osg_record_set(own, "Name", dio_osg_text(name, -1));
    dio_osg_record_set(own, "Binding", dio_osg_number(binding));
    return dio_osg_object(own);
}

void dio_osg_write_vertex_attributes(DioOsgExport *export, DioOsgJob *job, const GArray *runs)
{
    const DioMesh *mesh = (DioMesh *) job->object;
    DioOsgValue list = dio_osg_record_steal(job->record, "VertexAttribArrayList");

    for (guint i = 0; i < mesh->attributes.length; i++) {
        DioVertexAttribute *self = dio_links_target(&mesh->attributes, i);
        const int location =
            self->object.type == &dio_vertex_attribute_type ? choose_location(export, self) : -1;

        if (location < 0 || dio_osg_record_at(&list, (gsize) location)) {
            dio_osg_export_lose(export, self,
                                _("it has no location of its own, so it is left out"));
            continue;
        }

        const DioOsgValue array = write_attribute(export, mesh, self, runs);
        if (array.form != DIO_OSG_RECORD) {
            dio_osg_export_lose(export, self, _("it has no values, so it is left out"));
            continue;
        }
        dio_osg_report_wires(export, DIO_OBJECT(self));
        while (dio_osg_value_count(&list) <= (gsize) location)
            dio_osg_list_add(&list, dio_osg_nothing);
        list.items[location] = array;
    }
    dio_osg_record_set(job->record, "VertexAttribArrayList", list);
}
