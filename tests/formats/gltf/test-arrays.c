/* However a mesh's numbers are stored, they arrive the same. */
#include "model.h"
#include "scene/geometry/mesh.h"

#include <meshoptimizer.h>

#define N_VERTICES 12
#define ONE_MESH(primitive)                                                                        \
    SHOWN ",'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" primitive "}]}]"

static const struct {
    int code;
    gsize size;
    int least, most;
} components[] = {{5120, 1, -128, 127},
                  {5121, 1, 0, 255},
                  {5122, 2, -32768, 32767},
                  {5123, 2, 0, 65535},
                  {5126, 4, -1000, 1000}};

/* Stores a random number, and returns what it means. */
static double put_number(GRand *random, gsize component, gboolean normalized, guint8 *out)
{
    const gint32 number =
        g_rand_int_range(random, components[component].least, components[component].most + 1);
    const float real = (float) number / 8;

    memcpy(out, components[component].size == 4 ? (gconstpointer) &real : &number,
           components[component].size);
    if (components[component].size == 4)
        return real;
    return normalized ? MAX((double) number / components[component].most, -1) : number;
}

static void check_layout(GRand *random, gsize component)
{
    const gsize size = components[component].size,
                offset = 4 * (gsize) g_rand_int_range(random, 0, 3);
    const gsize stride = 12 + offset + 4 * (gsize) g_rand_int_range(random, 0, 3);
    const gboolean normalized = size < 4 && g_rand_boolean(random),
                   has_base = g_rand_boolean(random);
    const guint8 places[] = {1, 5, N_VERTICES - 1};
    guint8 base[N_VERTICES * 32] = {0}, changes[sizeof places * 12];
    double expected[N_VERTICES][3] = {{0}};
    g_auto(Model) model;

    for (gsize i = 0; has_base && i < (gsize) N_VERTICES * 3; i++)
        expected[i / 3][i % 3] = put_number(random, component, normalized,
                                            base + i / 3 * stride + offset + i % 3 * size);
    for (gsize i = 0; i < sizeof places * 3; i++)
        expected[places[i / 3]][i % 3] =
            put_number(random, component, normalized, changes + i * size);

    model_init(&model);
    g_autofree char *spacing = g_strdup_printf(",'byteStride':%zu", stride);
    g_autofree char *view = g_strdup_printf("'bufferView':0,'byteOffset':%zu,", offset);
    model_add_view(&model, base, (N_VERTICES - 1) * stride + offset + 3 * size, spacing);
    model_add_view(&model, places, sizeof places, "");
    model_add_view(&model, changes, sizeof places * 3 * size, "");
    model_add_accessor(
        &model,
        "%s'componentType':%d,'normalized':%s,'type':'VEC3','count':%d,'sparse':{'count':3,"
        "'indices':{'bufferView':1,'componentType':5121},'values':{'bufferView':2}}",
        has_base ? view : "", components[component].code, normalized ? "true" : "false",
        N_VERTICES);

    g_autoptr(DioScene) scene = model_load(&model, ONE_MESH("'attributes':{'POSITION':0}"));
    const DioMesh *mesh = find_only(scene, &dio_mesh_type);
    const float *positions = g_bytes_get_data(mesh->positions, NULL);
    for (gsize i = 0; i < N_VERTICES; i++)
        assert_near(dio_vec3_from_floats(positions + 3 * i),
                    Y_UP(expected[i][0], expected[i][1], expected[i][2]));
}

static void test_layouts(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(7);

    for (gsize i = 0; i < 12 * G_N_ELEMENTS(components); i++)
        check_layout(random, i % G_N_ELEMENTS(components));
}

static void test_modes(void)
{
    static const gsize points[] = {6, 0, 0, 0, 0, 0, 0}, lines[] = {0, 3, 6, 5, 0, 0, 0},
                       triangles[] = {0, 0, 0, 0, 2, 4, 4};
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS " 1 2 0  0 3 0  1 3 0");
    for (int mode = 0; mode < 7; mode++) {
        g_autoptr(DioScene) scene =
            model_load(&model, ONE_MESH("'mode':%d,'attributes':{'POSITION':0}"), mode);
        const DioSurface *surface = dio_geometry_get_surface(find_only(scene, &dio_mesh_type));

        g_assert_cmpuint(surface->points ? g_bytes_get_size(surface->points) / 4 : 0, ==,
                         points[mode]);
        g_assert_cmpuint(surface->lines ? g_bytes_get_size(surface->lines) / 8 : 0, ==,
                         lines[mode]);
        g_assert_cmpuint(count_triangles(scene), ==, triangles[mode]);
    }
}

static void test_attributes(void)
{
    g_auto(Model) model;

    model_init(&model);
    model_add_floats(&model, "VEC3", CORNERS);
    model_add_floats(&model, "VEC3", "0 0.214041 1  0 0 0  0 0 0");
    model_add_floats(&model, "VEC2", "0.5 0.25  0 0  0 0");
    model_add_accessor(&model, "'bufferView':%u,'componentType':5123,'type':'SCALAR','count':3",
                       model_add_view(&model, (guint16[]){2, 0, 1}, 6, ""));
    g_autoptr(DioScene) scene = model_load(
        &model, ONE_MESH("'indices':3,'attributes':{'POSITION':0,'COLOR_0':1,'TEXCOORD_1':2}"));
    const DioSurface *surface = dio_geometry_get_surface(find_only(scene, &dio_mesh_type));
    const float *color = g_bytes_get_data(surface->colors, NULL);
    const float uv[] = {0.5f, 0.75f};
    const guint32 indices[] = {2, 0, 1};

    assert_near(dio_vec3_from_floats(color), dio_vec3(0, 0.5, 1));
    g_assert_cmpfloat(color[3], ==, 1);
    g_assert_null(surface->uv_sets[0]);
    g_assert_cmpmem(g_bytes_get_data(surface->uv_sets[1], NULL), sizeof uv, uv, sizeof uv);
    g_assert_cmpmem(g_bytes_get_data(surface->triangles, NULL), sizeof indices, indices,
                    sizeof indices);
}

static void add_packed(Model *model, const guint8 *packed, gsize size, const char *layout)
{
    g_autofree char *more = g_strdup_printf(",'extensions':{'EXT_meshopt_compression':{'buffer':0,'"
                                            "byteOffset':%u,'byteLength':%zu,%s}}",
                                            model->binary->len, size, layout);

    model_add_view(model, packed, size, more);
}

static void test_meshopt(void)
{
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 2, 0, 1, 2, 3};
    const guint32 indices[] = {0, 1, 2, 2, 1, 3};
    guint32 filtered[12];
    guint8 packed[2048];
    g_auto(Model) model;

    model_init(&model);
    /* With the exponential filter, the top byte is a power of two. */
    for (gsize i = 0; i < G_N_ELEMENTS(corners); i++)
        filtered[i] = 0xFF000000 | (guint32) (corners[i] * 2);
    meshopt_encodeVertexVersion(0);
    meshopt_encodeIndexVersion(1);
    add_packed(&model, packed, meshopt_encodeVertexBuffer(packed, sizeof packed, filtered, 4, 12),
               "'mode':'ATTRIBUTES','filter':'EXPONENTIAL','count':4,'byteStride':12");
    add_packed(&model, packed, meshopt_encodeIndexBuffer(packed, sizeof packed, indices, 6),
               "'mode':'TRIANGLES','count':6,'byteStride':2");
    model_add_accessor(&model, "'bufferView':0,'componentType':5126,'type':'VEC3','count':4");
    model_add_accessor(&model, "'bufferView':1,'componentType':5123,'type':'SCALAR','count':6");

    g_autoptr(DioScene) scene =
        model_load(&model, "'extensionsRequired':['EXT_meshopt_compression']," ONE_MESH(
                               "'indices':1,'attributes':{'POSITION':0}"));
    g_assert_cmpuint(count_triangles(scene), ==, 2);
    assert_near(measure(scene, 0).min, dio_vec3(0, -3, 0));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
}

static void test_draco(void)
{
    /* A tetrahedron with corners at 2, 3 and 4 along the axes, from draco_encoder. */
    char text[] =
        "RFJBQ08CAgEBAAAABAQAAwAAAS8BARAB/wAAAQAJAwAAAAAAAAAAAAAAAACAQAAAAAAAAEBAAAAAAAAAAAAA"
        "AAAAAAAAAAAAAEAAAAAAAAAAAA==";
    const char *members =
        ONE_MESH("'indices':1,'attributes':{'POSITION':0},'extensions':{"
                 "'KHR_draco_mesh_compression':{'bufferView':0,'attributes':{'POSITION':0}}}");
    gsize size;
    const guchar *packed = g_base64_decode_inplace(text, &size);
    g_autoptr(GError) error = NULL;
    g_auto(Model) model;

    model_init(&model);
    model_add_view(&model, packed, size, "");
    model_add_accessor(&model, "'componentType':5126,'type':'VEC3','count':4");
    model_add_accessor(&model, "'componentType':5123,'type':'SCALAR','count':12");
    g_autoptr(DioScene) scene = model_load(&model, "%s", members);
    g_assert_cmpuint(count_triangles(scene), ==, 4);
    assert_near(measure(scene, 0).min, dio_vec3(0, -4, 0));
    assert_near(measure(scene, 0).max, dio_vec3(2, 0, 3));

    model.binary->data[0] = 'X';
    g_autoptr(GBytes) damaged = model_pack(&model, members);
    g_assert_null(model_open(damaged, NULL, &error));
    assert_contains(error->message, "meshes[0]: its compressed data is damaged");
}

static void test_buffer_files(void)
{
    /* The second is how the first is escaped; the third is not escaped, and the last from Windows.
     */
    static const char *const names[][2] = {{"a b.bin", "a%20b.bin"},
                                           {"c%20d.bin", "c%20d.bin"},
                                           {"100%.bin", "100%.bin"},
                                           {"parts/e.bin", "Parts\\\\E.BIN"}};

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        const char *path = put_file(names[i][0], "\1\1\1\2\1\1\1\3\1");
        g_autofree char *text = g_strdup_printf(
            "\xef\xbb\xbf{'asset':{'version':'2.0'},'buffers':[{'uri':'%s','byteLength':9}],\r\n"
            "'bufferViews':[{'buffer':0,'byteLength':9}],'accessors':[{'bufferView':0,"
            "'componentType':5121,'type':'VEC3','count':3}]," MESH "}",
            names[i][1]);
        g_autoptr(DioScene) scene = load_clean("model.GLTF", g_strdelimit(text, "'", '"'));

        assert_near(measure(scene, 0).max, Y_UP(2, 3, 1));
        g_assert_cmpstr(scene->parts->pdata[0], ==, path);
    }
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/layouts", test_layouts);
    g_test_add_func("/modes", test_modes);
    g_test_add_func("/attributes", test_attributes);
    g_test_add_func("/meshopt", test_meshopt);
    g_test_add_func("/draco", test_draco);
    g_test_add_func("/buffer-files", test_buffer_files);
    return g_test_run();
}
