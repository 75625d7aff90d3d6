#include "support.h"

#include "formats/formats.h"
#include "scene/walk/census.h"

Exported *export_as(DioDocument *document, const char *name)
{
    Exported *self = g_new0(Exported, 1);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autoptr(GError) error = NULL;
    GString *lines = g_string_new(NULL);

    self->path = g_build_filename(common_new_folder(), name, NULL);
    dio_scene_save(dio_document_get_scene(document), self->path, losses, &error);
    g_assert_no_error(error);
    for (guint i = 0; i < dio_problems_count(losses); i++)
        g_string_append_printf(lines, "%s\n", dio_problems_get(losses, i)->message);
    self->losses = g_string_free(lines, FALSE);
    if (g_str_has_suffix(name, ".gltf")) {
        self->json = json_object_from_file(self->path);
        g_assert_nonnull(self->json);
    }
    return self;
}

void exported_free(Exported *self)
{
    json_object_put(self->json);
    g_free(self->path);
    g_free(self->losses);
    g_free(self);
}

static json_object *find(const Exported *self, const char *pointer)
{
    json_object *found = NULL;
    return json_pointer_get(self->json, pointer, &found) == 0 ? found : NULL;
}

const char *exported_get(const Exported *self, const char *pointer)
{
    static char text[1024];
    json_object *found = find(self, pointer);

    g_strlcpy(text, found ? json_object_to_json_string_ext(found, JSON_C_TO_STRING_PLAIN) : "",
              sizeof text);
    return g_strdelimit(text, "\"", '\'');
}

double exported_get_number(const Exported *self, const char *pointer)
{
    g_assert_nonnull(find(self, pointer));
    return json_object_get_double(find(self, pointer));
}

guint exported_count(const Exported *self, const char *pointer)
{
    return find(self, pointer) ? json_object_array_length(find(self, pointer)) : 0;
}

DioScene *exported_read(const Exported *self)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(GError) error = NULL;
    DioScene *scene = dio_scene_load(self->path, problems, NULL, &error);

    g_assert_no_error(error);
    g_assert_cmpstr(dio_problems_count(problems) ? dio_problems_get(problems, 0)->message : NULL,
                    ==, NULL);
    return scene;
}

DioAabb measure_at(DioScene *scene, double time)
{
    DioCensus census;

    dio_scene_update(scene, time);
    dio_census_take(&census, dio_scene_get_root(scene), &dio_mat4_identity);
    return census.box;
}

void assert_same_box(DioAabb a, DioAabb b, double tolerance)
{
    g_assert_false(dio_aabb_is_empty(&a));
    g_assert_cmpfloat(dio_vec3_distance(a.min, b.min), <, tolerance);
    g_assert_cmpfloat(dio_vec3_distance(a.max, b.max), <, tolerance);
}
