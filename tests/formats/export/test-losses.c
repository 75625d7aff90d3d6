/* For every registered type and field, a value other than the default comes back from each format
 * that Diorama writes, or is in the export's list of losses. */
#include "specimens.h"
#include "support.h"

#include "formats/export/holdings.h"
#include "formats/project/project.h"
#include "scene/geometry/vertex-attribute.h"
#include "scene/state/attribute.h"

#include <glib/gstdio.h>
#include <glob.h>

/* Motion is compared so many times, so many seconds apart. */
#define N_MOMENTS 8
#define MOMENT 0.37

static const char *folder;

/* One export, and what reading it gives. */
typedef struct {
    const DioFormat *format;
    DioOutput *output;
    GPtrArray *losses; /* the messages */
    gboolean names_subject, names_host;
} Trip;

static void trip_clear(Trip *self)
{
    g_clear_pointer(&self->output, dio_output_free);
    g_ptr_array_unref(self->losses);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trip, trip_clear)

/* The lines of tiles give only the kind of object, so that all the tiles share one. */
static gboolean is_about(const DioProblem *loss, const DioObject *object, gboolean is_tiled)
{
    if (loss->object || !is_tiled)
        return loss->object == object;

    g_autofree char *start = g_strconcat(object->type->label, ": ", NULL);
    return g_str_has_prefix(loss->message, start);
}

static void trip_init(Trip *self, const Specimen *specimen, const DioFormat *format)
{
    static guint n_tilesets;
    const gboolean is_tiled = format->holdings->is_tiled;
    /* A tileset would take up the tiles of another at the same place. */
    g_autofree char *path = is_tiled ? g_strdup_printf("%s/%u.json", folder, ++n_tilesets)
                                     : g_strconcat(folder, "/out", format->extension, NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GError) error = NULL;

    dio_scene_update(specimen->scene, 0);
    *self = (Trip){format, dio_output_new(specimen->scene, path, losses, NULL, &error),
                   g_ptr_array_new_with_free_func(g_free)};
    /* There is no tileset of nothing, or in an unknown coordinate system. */
    if (!is_tiled || !error ||
        !(strstr(error->message, "shows nothing") || specimen->subject->type == &dio_context_type))
        g_assert_no_error(error);
    for (guint i = 0; i < dio_problems_count(losses); i++) {
        const DioProblem *loss = dio_problems_get(losses, i);

        self->names_subject |= is_about(loss, specimen->named, is_tiled);
        self->names_host |= specimen->host && is_about(loss, specimen->host, is_tiled);
        g_ptr_array_add(self->losses, g_strdup(loss->message));
    }
}

/* A file with nothing in it may not be readable. The caller frees it. */
static char *describe(DioScene *scene)
{
    return scene ? common_to_text(scene) : g_strdup("");
}

/* The meshes are on the disk before it is committed. The tileset itself would tell nothing, as the
 * names of its folders change with every field. Returns the last of them. */
static DioScene *read_tiles(const DioOutput *output, char **text)
{
    g_autofree char *pattern = g_strdup_printf(
        "%.*s-tiles/*/*.glb", (int) (strlen(output->path) - strlen(".json")), output->path);
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    GString *all = g_string_new(NULL);
    DioScene *scene = NULL;
    glob_t found;

    g_assert_cmpint(glob(pattern, 0, NULL, &found), ==, 0);
    for (gsize i = 0; i < found.gl_pathc; i++) {
        g_clear_pointer(&scene, dio_object_unref);
        scene = dio_scene_read(found.gl_pathv[i], resources, NULL, NULL, NULL);
        g_assert_nonnull(scene);

        g_autofree char *own = describe(scene);
        g_string_append(all, own);
    }
    globfree(&found);
    *text = g_string_free(all, FALSE);
    return scene;
}

static DioScene *read_file(const Trip *self)
{
    DioOutput *output = self->output;
    g_autoptr(DioResources) resources = dio_formats_new_resources();
    g_autoptr(GError) error = NULL;

    /* Committing waits for the disk, which would take most of the time. */
    g_remove(output->path);
    if (output->side_files->len > 0)
        dio_output_commit(output, NULL, &error);
    else
        g_file_set_contents_full(output->path, output->bytes->str, (gssize) output->bytes->len,
                                 G_FILE_SET_CONTENTS_NONE, 0644, &error);
    g_assert_no_error(error);
    return dio_scene_read(output->path, resources, NULL, NULL, NULL);
}

/* Returns one reference, or NULL, and in @text a description for the caller to free. */
static DioScene *trip_read(const Trip *self, char **text)
{
    if (self->output && self->format->holdings->is_tiled)
        return read_tiles(self->output, text);

    DioScene *scene = self->output ? read_file(self) : NULL;
    *text = describe(scene);
    return scene;
}

/* Whether its lines are not those of @plain, or one names @field or the type of the subject. */
static gboolean trip_lists(const Trip *self, const Trip *plain, const DioObject *subject,
                           const DioField *field)
{
    g_autofree char *word = g_strconcat("the ", field->name, " is ", NULL);
    g_autofree char *label = g_strconcat("“", field->label, "”", NULL);
    g_autofree char *kind = g_strconcat("has no “", subject->type->label, "”", NULL);

    for (guint i = 0; i < self->losses->len; i++) {
        const char *line = self->losses->pdata[i];

        if ((self->names_subject &&
             (strstr(line, word) || strstr(line, label) || strstr(line, kind))) ||
            !g_ptr_array_find_with_equal_func(plain->losses, line, g_str_equal, NULL))
            return TRUE;
    }
    /* Where the specimen had the value, it is the plain export that loses something. */
    return self->losses->len > plain->losses->len ||
           (self->losses->len < plain->losses->len && dio_object_is_default(subject, field));
}

static const DioType *find_declarer(const DioType *type, const DioField *field)
{
    while (type->parent && dio_type_find_field(type->parent, field->name) == field)
        type = type->parent;
    return type;
}

static gboolean is_exempt(const DioType *type, const DioField *field)
{
    /* Outputs, the time and caches are not saved even in a project. */
    return !dio_field_is_authored(field) ||
           /* A reference to just anything only serves another field, which says what it is for. */
           field->target == &dio_object_type ||
           /* Nothing gives a link's data a name or notes. */
           (dio_type_is_a(type, &dio_use_type) && find_declarer(type, field) == &dio_object_type) ||
           /* The numbers that every object has, and the inspector hides, are the editor's layout.
            */
           (find_declarer(type, field) == &dio_object_type && field->flags & DIO_FIELD_HIDDEN &&
            dio_kind_components(field->kind) > 0);
}

/* An engine is worth what it drives. The caller frees it. */
static GArray *trace(const Specimen *specimen)
{
    GArray *hashes = g_array_new(FALSE, FALSE, sizeof(guint));

    for (guint i = 0; specimen->driven.object && i < N_MOMENTS; i++) {
        DioValue value;

        dio_scene_update(specimen->scene, MOMENT * i);
        dio_object_peek(specimen->driven.object, specimen->driven.field, &value);

        const guint hash =
            value.is_array ? (value.array ? g_bytes_hash(value.array) : 0)
            : value.kind == DIO_KIND_STRING
                ? g_str_hash(dio_value_get_string(&value))
                : g_double_hash(&(double){value.vec3.x + 2 * value.vec3.y + 3 * value.vec3.z});
        g_array_append_val(hashes, hash);
    }
    return hashes;
}

static gboolean are_near(const DioValue *a, const DioValue *b)
{
    if (a->is_array || a->kind == DIO_KIND_ROTATION || dio_kind_components(a->kind) == 0)
        return dio_value_equal(a, b);
    /* Most colours have no use for their alpha. */
    for (guint i = 0; i < (a->kind == DIO_KIND_COLOR ? 3 : dio_kind_components(a->kind)); i++)
        if (fabs(dio_value_get_component(a, i) - dio_value_get_component(b, i)) > 1e-4)
            return FALSE;
    return TRUE;
}

/* The value of @field in the only object of @type in @scene, borrowed. FALSE if there is none. */
static gboolean peek_twin(const DioScene *scene, const DioType *type, const DioField *field,
                          DioValue *out)
{
    g_autoptr(GPtrArray) twins = scene ? dio_graph_list(dio_scene_get_graph(scene), type) : NULL;

    if (!twins || twins->len != 1 || dio_field_is_reference(field))
        return FALSE;
    dio_object_peek_authored(twins->pdata[0], field, out);
    return TRUE;
}

static gboolean move_alike(DioScene *a, DioScene *b)
{
    for (guint i = 0; i < N_MOMENTS; i++) {
        const DioAabb x = measure_at(a, MOMENT * i), y = measure_at(b, MOMENT * i);

        if (!(dio_vec3_distance(x.min, y.min) + dio_vec3_distance(x.max, y.max) < 0.01))
            return FALSE;
    }
    return TRUE;
}

static gboolean is_of_geometry(const DioType *type)
{
    return dio_type_is_a(type, &dio_geometry_type) || type == &dio_vertex_attribute_type;
}

typedef enum { FATE_LISTED, FATE_BACK, FATE_ALTERED, FATE_SILENT } Fate;

/* The export of a specimen as it is, to one format. */
typedef struct {
    Trip trip;
    DioScene *scene;
    char *text;
    GHashTable *reached; /* the set of the types of whose own fields any has come back */
    GPtrArray *silent;   /* each such field, and then a description of its value */
} Baseline;

static Fate find_fate(const Specimen *specimen, const DioField *field, const Baseline *plain)
{
    const DioType *type = specimen->subject->type;
    g_auto(Trip) trip;
    DioValue given, before, after;

    trip_init(&trip, specimen, plain->trip.format);
    if (!trip.output || trip_lists(&trip, &plain->trip, specimen->subject, field))
        return FATE_LISTED;

    g_autofree char *text = NULL;
    g_autoptr(DioScene) scene = trip_read(&trip, &text);
    if (peek_twin(scene, type, field, &after)) {
        dio_object_peek_authored(specimen->subject, field, &given);
        if (are_near(&given, &after))
            return FATE_BACK;
        /* A single value that reaches the same field again must reach it true. Arrays, the modes
         * that go with them, and angles have other forms that are as good. */
        if (!given.is_array && given.kind != DIO_KIND_ROTATION && !specimen->driven.object &&
            !(given.kind == DIO_KIND_ENUM && is_of_geometry(type)) &&
            dio_kind_components(given.kind) > 0 && !trip.names_subject &&
            peek_twin(plain->scene, type, field, &before) && !are_near(&before, &after))
            return FATE_ALTERED;
    }

    return !g_str_equal(text, plain->text) ||
                   (specimen->driven.object && scene && move_alike(specimen->scene, scene))
               ? FATE_BACK
               : FATE_SILENT;
}

static void baseline_free(gpointer data)
{
    Baseline *self = data;

    trip_clear(&self->trip);
    g_clear_pointer(&self->scene, dio_object_unref);
    g_free(self->text);
    g_hash_table_unref(self->reached);
    g_ptr_array_unref(self->silent);
    g_free(self);
}

static GPtrArray *make_baselines(const Specimen *specimen)
{
    GPtrArray *all = g_ptr_array_new_with_free_func(baseline_free);

    /* The first format is the project's. */
    for (const DioFormat *const *format = dio_format_list() + 1; *format; format++) {
        if (!dio_format_can_write(*format))
            continue;

        Baseline *self = g_new(Baseline, 1);
        trip_init(&self->trip, specimen, *format);
        self->scene = trip_read(&self->trip, &self->text);
        self->reached = g_hash_table_new(NULL, NULL);
        self->silent = g_ptr_array_new();
        g_ptr_array_add(all, self);
    }
    return all;
}

static void complain(const DioType *type, const DioField *field, guint number,
                     const Baseline *plain, const char *fault)
{
    g_test_message("%s.%s, value %u, %s %s", type->name, field->name, number, fault,
                   plain->trip.format->extension);
    g_test_fail();
}

/* FALSE if the field has no value of that @number. */
static gboolean try_value(const DioType *type, const DioField *field, guint number,
                          const GPtrArray *baselines, const GArray *plain_trace)
{
    const DioType *declarer = find_declarer(type, field);
    g_auto(Specimen) specimen;

    specimen_init(&specimen, type, folder);
    if (!specimen_vary(&specimen, field, number))
        return FALSE;

    /* A value that changes nothing that its engine gives has nothing to come back as. */
    g_autoptr(GArray) varied = trace(&specimen);
    if (varied->len > 0 && declarer != &dio_object_type &&
        memcmp(varied->data, plain_trace->data, varied->len * sizeof(guint)) == 0)
        return TRUE;

    for (guint i = 0; i < baselines->len; i++) {
        const Baseline *plain = baselines->pdata[i];
        const Fate fate = find_fate(&specimen, field, plain);

        if (fate == FATE_BACK)
            g_hash_table_add(plain->reached, (gpointer) declarer);
        if (fate == FATE_ALTERED)
            complain(type, field, number, plain, "comes back as another from");
        if (fate == FATE_SILENT) {
            g_ptr_array_add(plain->silent, (gpointer) field);
            g_ptr_array_add(plain->silent, GUINT_TO_POINTER(number));
        }
    }
    return TRUE;
}

/* A line about the object as a whole stands for its fields, but not for one among others that do
 * come back. One about its host stands for what the object does there. */
static void judge_silence(const DioType *type, const Baseline *plain)
{
    for (guint i = 0; i < plain->silent->len; i += 2) {
        const DioField *field = plain->silent->pdata[i];
        const DioType *declarer = find_declarer(type, field);

        if (!(plain->trip.names_subject && !g_hash_table_contains(plain->reached, declarer)) &&
            !(plain->trip.names_host && declarer != &dio_object_type))
            complain(type, field, GPOINTER_TO_UINT(plain->silent->pdata[i + 1]), plain,
                     "is lost without a word in");
    }
}

static void test_type(gconstpointer data)
{
    const DioType *type = data;
    g_auto(Specimen) specimen;

    specimen_init(&specimen, type, folder);
    g_autoptr(GArray) plain_trace = trace(&specimen);
    g_autoptr(GPtrArray) baselines = make_baselines(&specimen);

    for (guint i = 0; i < type->info->n_fields; i++) {
        const DioField *field = type->info->fields[i];
        guint number = 0;

        while (!is_exempt(type, field) && try_value(type, field, number, baselines, plain_trace))
            number++;
    }
    for (guint i = 0; i < baselines->len; i++)
        judge_silence(type, baselines->pdata[i]);
}

static void test_like_losses_share_a_line(void)
{
    g_autoptr(GString) objects = g_string_new("'world': {'type': 'Group', 'children': ['s']},"
                                              "'spare': {'type': 'Material'},"
                                              "'s': {'type': 'Shape', 'geometry': ['b0'");

    for (guint i = 1; i < 300; i++)
        g_string_append_printf(objects, ", 'b%u'", i);
    g_string_append(objects, "]}");
    for (guint i = 0; i < 300; i++)
        g_string_append_printf(objects, ", 'b%u': {'type': 'Box', 'mask': 3}", i);

    g_autoptr(DioDocument) document = common_open(objects->str, "");
    g_autoptr(Exported) exported = export_as(document, "a.glb");
    assert_contains(exported->losses, "Material: no node uses it, so it is left out\n");
    assert_contains(exported->losses, "the field “Mask” is not kept (299 more like it)\n");
    g_assert_cmpuint(strlen(exported->losses), <, 200);
}

/* No writer has heard of this one. */
static const DioField novel_fields[] = {
    {.name = "flavour", .kind = DIO_KIND_DOUBLE, .label = "Flavour", .flags = DIO_FIELD_RARE},
    {0},
};
static const DioType novel_type = {DIO_TYPE("Novelty", DioObject, &dio_attribute_type),
                                   .label = "Novelty", .fields = novel_fields,
                                   .klass = DIO_ATTRIBUTE_CLASS(0)};

int main(int argc, char **argv)
{
    guint count;

    common_init(&argc, &argv);
    dio_type_register(&novel_type);
    folder = specimen_make_folder();
    g_test_add_func("/export/losses/like-losses-share-a-line", test_like_losses_share_a_line);

    const DioType *const *types = dio_type_list(&count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *path = g_strconcat("/export/losses/", types[i]->name, NULL);

        /* The Scene's own values only say how the editor plays it, and a bare Use has none. */
        if (!(types[i]->flags & DIO_TYPE_ABSTRACT) && types[i] != &dio_scene_type &&
            types[i] != &dio_use_type)
            g_test_add_data_func(path, types[i], test_type);
    }
    return common_run();
}
