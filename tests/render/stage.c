#include "stage.h"

#include "core/error.h"
#include "formats/image/image-file.h"
#include "formats/project/json-value.h"
#include "scene/models.h"
#include "scene/nodes/shape.h"
#include "scene/state/attribute.h"

#include <epoxy/gl.h>
#include <json.h>
#include <stdlib.h>

#define TOLERANCE 3

typedef struct {
    DioGlApi api;
    void (*test)(Stage *stage);
    const PictureCase *picture;
} Run;

static gpointer make_image(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    if (need->data)
        return dio_image_open(need->data, error);

    const char *path = need->path;
    static const guint8 quadrants[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                       0,   0, 255, 255, 255, 255, 255, 255};
    char *end = NULL;
    const guint32 value = g_ascii_strtoull(path + 1, &end, 16);
    const guint channels = (end - path) / 2;
    const guint32 rgba = GUINT32_TO_BE(channels == 3 ? value << 8 | 0xff : value);

    if (g_str_equal(path, "/quadrants"))
        return dio_image_new_take(2, 2, 3, g_memdup2(quadrants, sizeof quadrants));
    if (g_str_equal(path, "/grey"))
        return dio_image_new_take(1, 1, 1, g_memdup2(&quadrants[12], 4));
    if (channels >= 3)
        return dio_image_new_take(1, 1, channels, g_memdup2(&rgba, sizeof rgba));
    dio_fail(error, DIO_ERROR_NOT_FOUND, "no such image");
    return NULL;
}

/* Every proxy's file holds a blue tile. */
static gpointer make_scene(const DioNeed *need, GCancellable *cancellable, GError **error)
{
    Stage inner = {.scene = dio_scene_new(NULL)};

    stage_build(&inner, NULL, TILE("0,0,0", BLUE));
    return inner.scene;
}

static void set_field(gpointer object, const DioField *field, json_object *json)
{
    g_auto(DioValue) value = {0};
    g_autoptr(GError) error = NULL;

    g_assert_nonnull(field);
    dio_value_parse_json(object, field, json_object_to_json_string(json), NULL, &value, &error);
    g_assert_no_error(error);
    dio_object_set(object, field, &value);
}

static gpointer ensure_state_set(gpointer holder)
{
    if (!dio_object_get_state_set(holder))
        dio_object_link(holder, "state",
                        dio_graph_create(DIO_OBJECT(holder)->graph, &dio_state_set_type));
    return dio_object_get_state_set(holder);
}

static void set_fields(gpointer object, DioUse *use, json_object *fields)
{
    json_object_object_foreach(fields, key, value)
    {
        const char *name = key;
        gpointer owner = object;

        if (g_str_has_prefix(name, "context-")) {
            owner = dio_scene_get_context(dio_object_get_scene(object));
            name += strlen("context-");
        } else if (!dio_object_find_field(object, name)) {
            owner = use && dio_object_find_field(use, name) ? use : ensure_state_set(object);
        }
        set_field(owner, dio_object_find_field(owner, name), value);
    }
}

void stage_set(gpointer object, const char *fields)
{
    json_object *json = json_tokener_parse(fields);

    g_assert_nonnull(json);
    set_fields(object, NULL, json);
    json_object_put(json);
}

static DioLink *attach(gpointer parent, DioObject *object)
{
    const DioTypeInfo *info = DIO_OBJECT(parent)->type->info;

    for (guint i = 0; i < info->n_fields; i++)
        if (dio_field_is_reference(info->fields[i]) &&
            info->fields[i]->target != &dio_object_type &&
            dio_object_is_a(object, info->fields[i]->target))
            return dio_object_link(parent, info->fields[i]->name, object);
    if (dio_object_is_a(object, &dio_attribute_type))
        return attach(ensure_state_set(parent), object);

    g_assert_true(dio_object_is_a(object, &dio_geometry_type));
    DioObject *shape = dio_graph_create(object->graph, &dio_shape_type);
    attach(shape, object);
    return attach(parent, shape);
}

static gpointer build(gpointer parent, json_object *json)
{
    const DioType *type = dio_type_find(json_object_get_string(json_object_array_get_idx(json, 0)));

    g_assert_nonnull(type);
    DioObject *object = dio_graph_create(DIO_OBJECT(parent)->graph, type);
    const DioLink *link = attach(parent, object);
    for (gsize i = 1; i < json_object_array_length(json); i++) {
        json_object *part = json_object_array_get_idx(json, i);
        if (json_object_is_type(part, json_type_object))
            set_fields(object, link->use, part);
        else
            build(object, part);
    }
    return object;
}

gpointer stage_build(Stage *self, gpointer parent, const char *format, ...)
{
    va_list arguments;

    va_start(arguments, format);
    g_autofree char *text = g_strdup_vprintf(format, arguments);
    va_end(arguments);

    json_object *json = json_tokener_parse(text);
    g_assert_nonnull(json);
    gpointer object = build(parent ? parent : dio_scene_get_root(self->scene), json);
    json_object_put(json);
    return object;
}

gpointer stage_find(const Stage *self, const char *name)
{
    gpointer object = dio_graph_lookup(dio_scene_get_graph(self->scene), name, NULL);

    g_assert_nonnull(object);
    return object;
}

DioPath *stage_path(const Stage *self, gconstpointer node)
{
    g_autoptr(GPtrArray) paths = dio_path_find_all(self->scene, node, 1);

    g_assert_cmpuint(paths->len, ==, 1);
    return dio_path_ref(paths->pdata[0]);
}

void stage_look(Stage *self, DioVec3 eye, DioVec3 center)
{
    dio_view_init(&self->view, eye, center, dio_vec3(0, 1, 0), DIO_DEGREES(2 * atan(0.2)),
                  self->view.width, self->view.height);
}

void stage_draw(Stage *self, double time)
{
    g_assert_true(dio_offscreen_bind(self->offscreen, self->view.width, self->view.height, NULL));
    dio_scene_update(self->scene, time);
    dio_renderer_page(self->renderer, self->scene, &self->view, &self->options, DIO_PAGING_WAIT);

    DioRenderOptions options = self->options;
    options.waits = TRUE;
    dio_renderer_draw(self->renderer, self->scene, &self->view, &options, &self->stats);
    g_clear_pointer(&self->picture, dio_image_unref);
    self->picture = dio_offscreen_read(self->offscreen);
    g_assert_cmphex(glGetError(), ==, GL_NO_ERROR);
}

const guint8 *stage_pixel(const Stage *self, int x, int y)
{
    return &self->picture->pixels[((gsize) y * self->picture->width + x) * 4];
}

static gboolean are_alike(const guint8 *a, const guint8 *b)
{
    return abs(a[0] - b[0]) <= TOLERANCE && abs(a[1] - b[1]) <= TOLERANCE &&
           abs(a[2] - b[2]) <= TOLERANCE && a[3] == b[3];
}

static gboolean has_color(const guint8 *pixel, const char *color)
{
    guint8 wanted[] = {0, 0, 0, 255};
    char *next = (char *) color;

    for (guint i = 0; i < 3; i++)
        wanted[i] = g_ascii_strtoull(next, &next, 10);
    return are_alike(pixel, wanted);
}

void stage_expect(const Stage *self, double x, double y, const char *color)
{
    const guint8 *pixel =
        stage_pixel(self, (int) ((x + 2) * STAGE_SIZE / 4), (int) ((y + 2) * STAGE_SIZE / 4));

    if (!has_color(pixel, color))
        g_test_fail_printf("at %g, %g: %d %d %d with alpha %d, not %s", x, y, pixel[0], pixel[1],
                           pixel[2], pixel[3], color);
}

guint stage_count(const Stage *self, const char *color)
{
    guint count = 0;

    for (gsize i = 0; i < (gsize) self->picture->width * self->picture->height; i++)
        count += has_color(&self->picture->pixels[i * 4], color);
    return count;
}

DioAabb stage_get_extent(const Stage *self)
{
    DioAabb box = DIO_AABB_EMPTY;

    for (int y = 0; y < self->view.height; y++) {
        for (int x = 0; x < self->view.width; x++) {
            if (has_color(stage_pixel(self, x, y), "0 0 0"))
                continue;
            dio_aabb_add_point(&box, dio_vec3(x, y, 0));
            dio_aabb_add_point(&box, dio_vec3(x + 1, y + 1, 0));
        }
    }
    return box;
}

guint stage_compare(const Stage *self, const DioImage *other)
{
    guint count = 0;

    for (gsize i = 0; i < (gsize) other->width * other->height * 4; i += 4)
        count += !are_alike(&self->picture->pixels[i], &other->pixels[i]);
    return count;
}

static void check_picture(Stage *stage, const PictureCase *picture)
{
    stage_build(stage, NULL, "['Group', %s]", picture->scene);
    stage_draw(stage, 0);
    for (guint i = 0; i < G_N_ELEMENTS(picture->probes) && picture->probes[i].color; i++)
        stage_expect(stage, picture->probes[i].x, picture->probes[i].y, picture->probes[i].color);
}

static void run_test(gconstpointer data)
{
    static const DioLoader loaders[] = {
        {&dio_image_kind, make_image}, {&dio_model_kind, make_scene}, {0}};
    const Run *run = data;
    const gsize n_objects = dio_object_count_live();
    g_autoptr(DioResources) resources = dio_resources_new(loaders);
    g_autoptr(GError) error = NULL;
    Stage stage = {.scene = dio_scene_new(resources),
                   .view = {.width = STAGE_SIZE, .height = STAGE_SIZE},
                   .options.samples = 1};

    stage.offscreen = dio_offscreen_new(run->api, &error);
    g_assert_no_error(error);
    g_assert_cmpint(epoxy_is_desktop_gl(), ==, run->api == DIO_GL_DESKTOP);
    stage.renderer = dio_renderer_new(&error);
    g_assert_no_error(error);
    dio_context_use_osg_defaults(dio_scene_get_context(stage.scene));
    stage_set(dio_scene_get_context(stage.scene), "{'background':[0,0,0,1]}");
    stage_look(&stage, dio_vec3(0, 0, 10), dio_vec3(0, 0, 0));

    if (run->picture)
        check_picture(&stage, run->picture);
    else
        run->test(&stage);

    g_clear_pointer(&stage.picture, dio_image_unref);
    dio_renderer_free(stage.renderer);
    dio_offscreen_free(stage.offscreen);
    dio_object_unref(stage.scene);
    g_clear_pointer(&resources, dio_resources_unref);
    g_assert_cmpuint(dio_object_count_live(), ==, n_objects);
}

static void add_runs(const char *name, Run run)
{
    for (run.api = DIO_GL_DESKTOP; run.api <= DIO_GL_ES; run.api++) {
        g_autofree char *path = g_strconcat(run.api == DIO_GL_ES ? "/gles/" : "/gl/", name, NULL);
        g_test_add_data_func_full(path, g_memdup2(&run, sizeof run), run_test, g_free);
    }
}

void stage_add(const char *name, void (*test)(Stage *stage))
{
    add_runs(name, (Run){.test = test});
}

void stage_add_cases(const PictureCase *cases, guint n_cases)
{
    for (guint i = 0; i < n_cases; i++)
        add_runs(cases[i].name, (Run){.picture = &cases[i]});
}

void stage_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    g_test_set_nonfatal_assertions();
    dio_scene_register_types();
}
