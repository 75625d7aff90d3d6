/* OBJ and MTL. */
#include "meshes.h"
#include "scene/nodes/shape.h"
#include "scene/nodes/transform.h"
#include "scene/rig/rigged-shape.h"

#define QUAD_OBJ "v 0 0 0\nv 1 0 0\nv 1 2 0\nv 0 2 3\nvt 0 0\nvt 1 1\n"

static void test_obj(void)
{
    const char *picture = put_file("Maps/bark.pgm", "P5 1 1 255 x");
    const char *library =
        put_file("tree.mtl", "newmtl Bark\nKd 0.8 0.8 0.8\nmap_Kd maps\\BARK.pgm\n"
                             "newmtl Glass\nKd 1 0.5 0\nd 0.25\nNs 30\n");
    g_autoptr(DioScene) scene = load_clean(
        "tree.OBJ",
        "mtllib Tree.mtl\n" QUAD_OBJ
        "o Trunk\nusemtl Bark\nf 1/1 2/1 3/2 4/2\no Pane\nusemtl Glass\nf 1 2 3\nl 1 4\n");
    const DioPhysicalMaterial *bark = find(scene, "Bark"), *glass = find(scene, "Glass");
    const DioShape *trunk = dio_links_target(dio_node_get_children(find(scene, "Trunk")), 0);
    const DioShape *pane = dio_links_target(dio_node_get_children(find(scene, "Pane")), 0);

    g_assert_cmpuint(count_triangles(scene), ==, 3);
    assert_near(measure(scene, 0).min, dio_vec3(0, -3, 0));
    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
    g_assert_cmpuint(dio_geometry_get_surface(dio_links_target(&trunk->geometry, 0))->n_vertices,
                     ==, 4);
    g_assert_nonnull(dio_geometry_get_surface(dio_links_target(&pane->geometry, 0))->lines);
    g_assert_cmpstr(dio_map_get_texture(&bark->maps[DIO_MAP_BASE_COLOR])->file, ==, picture);
    g_assert_true(bark->base_color.r == 1 && bark->alpha_mode == DIO_ALPHA_OPAQUE);
    g_assert_true(glass->alpha_mode == DIO_ALPHA_BLEND);
    assert_near(dio_vec3(glass->base_color.g, glass->base_color.a, glass->roughness),
                dio_vec3(0.5, 0.25, 0.5));
    g_assert_cmpstr(scene->parts->pdata[0], ==, library);
}

static void test_obj_from_blender(void)
{
    put_file("a.mtl", "# Blender 3.4.1 MTL File\nnewmtl Wall\nNs 250\nKd 1 0.214041 0\n");
    g_autoptr(DioScene) scene =
        load_clean("a.obj", "mtllib a.mtl\n" QUAD_OBJ "usemtl Wall\nf 1 2 3\n");
    const DioPhysicalMaterial *wall = find(scene, "Wall");

    assert_near(dio_vec3(wall->base_color.r, wall->base_color.g, wall->roughness),
                dio_vec3(1, 0.5, 0.5));
}

static void test_untidy_obj(void)
{
    put_file("a.mtl", "\xef\xbb\xbfnewmtl Red #1\r\n\tKd 1 0 0\r\n");
    g_autoptr(DioScene) scene = load_clean(
        "a.obj",
        "\xef\xbb\xbfv 0 0 0\r\n  v 1 0 0\r\n\tv 0 2 0 # top\r\nv 9 9 9\r\nmtllib a.mtl\r\n"
        "o Left wing\r\nusemtl Red #1\r\nf 1 2\\\r\n 3 # a face");

    assert_near(measure(scene, 0).max, dio_vec3(1, 0, 2));
    g_assert_nonnull(find(scene, "Left wing"));
    g_assert_cmpfloat(((const DioPhysicalMaterial *) find(scene, "Red #1"))->base_color.r, ==, 1);
}

static void test_missing_library(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene =
        load_with("a.obj", "mtllib lost.mtl\n" QUAD_OBJ "f 1 2 3\n", problems);

    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_false(find_problem(problems, "lost.mtl is missing")->is_notice);
}

static void test_round_trips(void)
{
    g_autoptr(DioScene) scene = load_clean("a.obj", QUAD_OBJ "f 1 2 3 4\n");

    for (int i = 0; i < 2; i++) {
        const char *path = put_file(i ? "b.stl" : "b.obj", "");

        g_assert_true(dio_scene_save(scene, path, NULL, NULL));
        g_autoptr(DioScene) again = dio_scene_load(path, NULL, NULL, NULL);
        assert_near(measure(again, 0).min, measure(scene, 0).min);
        assert_near(measure(again, 0).max, measure(scene, 0).max);
    }
}

#define WALL                                                                                       \
    "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1\nusemtl m\nf 1/1 2/2 3/3 " \
    "4/4\n"
#define SURVEY "v 500000.1 7 -5400000.1\nv 500000.2 7 -5400000.1\nv 500000.1 7 -5400000.3\n"
#define PICTURE "P5 1 1 255 x"

static void test_survey(void)
{
    g_autoptr(DioScene) scene = load_text("a.obj", SURVEY "f 1 2 3\n", NULL);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = save_text(scene, "b.obj", NULL);

    g_assert_cmpfloat(
        dio_vec3_distance(get_corner(get_only_surface(scene), 2), dio_vec3(500000.1, 5400000.3, 7)),
        <, 1e-7);
    assert_contains(text, "\nv 500000.2 7 -5400000.1\n");
    g_free(save_text(scene, "b.stl", losses));
    g_assert_nonnull(find_problem(losses, "lose precision"));
}

static void test_survey_beyond_one_origin(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) joined = load_text("a.obj", SURVEY QUAD_OBJ "f 1 2 3\nf 4 5 6\n", problems);
    g_autoptr(DioScene) apart =
        load_text("b.obj", SURVEY QUAD_OBJ "o Far\nf 1 2 3\no Near\nf 4 5 6\n", NULL);

    g_assert_nonnull(find_problem(problems, "lose precision"));
    g_assert_true(joined->incomplete);
    assert_near(get_corner(get_surface_of(apart, "Far", 0), 1), dio_vec3(500000.2, 5400000.1, 7));
}

static void test_rigged_survey(void)
{
    g_autoptr(DioScene) scene = dio_scene_new(NULL);
    DioMesh *mesh = dio_graph_create(dio_scene_get_graph(scene), &dio_rigged_mesh_type);
    gpointer shape = dio_graph_create(dio_scene_get_graph(scene), &dio_rigged_shape_type);
    g_autoptr(DioProblems) problems = dio_problems_new();

    dio_mesh_set_precise_positions(
        mesh, (const double[]){5e5, 5400000.1, 7, 500000.1, 5400000.1, 7, 5e5, 5400000.2, 7}, 3);
    dio_object_link(shape, "geometry", mesh);
    dio_object_link(dio_scene_get_root(scene), "children", shape);
    dio_scene_check(scene, problems);
    dio_scene_update(scene, 0);
    g_assert_nonnull(find_problem(problems, "lose precision"));
    for (int i = 0; i < 2; i++) {
        g_autoptr(DioProblems) losses = dio_problems_new();

        g_free(save_text(scene, i ? "a.glb" : "a.obj", losses));
        g_assert_nonnull(find_problem(losses, "lose precision"));
    }
}

static void test_spellings(void)
{
    static const char *const texts[] = {
        "V 0 0 0\rV 1 0 0\rV 0 2 0\rF 1 2 3",
        "v 9 9 9\nv 0 0 0\nv 1 0 0\nv 0 2 0\nvn 0 0 1\nf -3//-1 -2//-1 -1//-1\nv 7 7 7\n",
        "f 1 2 3\nv 0 0 0 1\nv 1 0 0 1\nv 0 2 0 1\n",
        "# C:\\models\\\nv 0 0 0\nv\t1,0  0,0 \\ \r\n 0,0\nv 0 +2e0 0#top\nf 1// 2// 3// \\\n",
    };

    for (gsize i = 0; i < G_N_ELEMENTS(texts); i++) {
        gsize size;
        g_autofree char *wide = g_convert(texts[i], -1, "UTF-16", "UTF-8", NULL, &size, NULL);
        g_autoptr(DioScene) scene = load_text("a.obj", texts[i], NULL),
                            again = load_bytes("b.obj", wide, size, NULL);

        g_assert_cmpfloat(measure_area(get_only_surface(scene), dio_vec3(0, -1, 0)), ==, 1);
        assert_near(measure(again, 0).max, dio_vec3(1, 0, 2));
    }
}

static void test_objects_and_groups(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.obj",
                  QUAD_OBJ "g unused\no \"Caf\xe9\"\ng Roof\nf 1 2 3\ng Wall\nf 1 2 4\ng Roof\nf 1 "
                           "3 4\np 1 2\nl 1 2 3\n",
                  NULL);
    const DioLinks *groups = dio_node_get_children(find(scene, "Caf\xe9"));
    const DioSurface *roof = get_surface_of(scene, "Roof", 0);

    g_assert_cmpuint(dio_node_get_children(dio_scene_get_root(scene))->length, ==, 1);
    g_assert_cmpuint(groups->length, ==, 2);
    g_assert_true(dio_links_target(groups, 1) == find(scene, "Wall"));
    g_assert_cmpuint(dio_surface_count_triangles(roof), ==, 2);
    g_assert_cmpuint(g_bytes_get_size(roof->points), ==, 2 * sizeof(guint32));
    g_assert_cmpuint(g_bytes_get_size(roof->lines), ==, 4 * sizeof(guint32));
}

static void test_attributes(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.obj",
                  "v 0 0 0 255 0 51\nv 1 0 0\nv 0 1 0 0 0 0\nvt 0.25\nvt 0.5 1 0\nvn 0 1 0\nf "
                  "1/1/1 2/1/1 3/1/1\nf 1/2/1 3/1/1 2/1/1\n",
                  NULL);
    const DioSurface *surface = get_only_surface(scene);

    g_assert_cmpuint(surface->n_vertices, ==, 4);
    assert_near(get_at_corner(surface, surface->colors, 4, 3), dio_vec3(1, 0, 0.2));
    assert_near(get_at_corner(surface, surface->uv_sets[0], 2, 0), dio_vec3(0.25, 0, 0));
    assert_near(get_at_corner(surface, surface->uv_sets[0], 2, 3), dio_vec3(0.5, 1, 0));
    assert_near(get_at_corner(surface, surface->normals, 3, 0), dio_vec3(0, 0, 1));
    assert_near(get_at_corner(surface, surface->colors, 4, 1), dio_vec3(1, 1, 1));
}

static void test_smoothing_groups(void)
{
#define FOLD(first, second)                                                                        \
    "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\no A\ns " first "\nf 1 2 3\ns " second "\nf 1 4 2\n"
    g_autoptr(DioScene) smooth = load_text("a.obj", FOLD("1", "1"), NULL);
    g_autoptr(DioScene) sharp = load_text("b.obj", FOLD("1", "2"), NULL);
    g_autoptr(DioScene) mixed = load_text("c.obj", FOLD("off", "1"), NULL);
    const DioSurface *one = get_only_surface(smooth), *two = get_only_surface(sharp);

    assert_near(get_at_corner(one, one->normals, 3, 0), dio_vec3(0, -G_SQRT2 / 2, G_SQRT2 / 2));
    assert_near(get_at_corner(two, two->normals, 3, 0), dio_vec3(0, -1, 0));
    assert_near(get_at_corner(two, two->normals, 3, 3), dio_vec3(0, 0, 1));
    g_assert_null(get_surface_of(mixed, "A", 0)->normals);
    g_assert_nonnull(get_surface_of(mixed, "A", 1)->normals);
}

static void test_concave(void)
{
    /* A comb with a straight corner, and a square whose hole is joined to its outline. */
    static const struct {
        guint count;
        double area, xy[14][2];
    } polygons[] = {
        {13,
         11,
         {{0, 0},
          {2, 0},
          {5, 0},
          {5, 3},
          {4, 3},
          {4, 1},
          {3, 1},
          {3, 3},
          {2, 3},
          {2, 1},
          {1, 1},
          {1, 3},
          {0, 3}}},
        {10, 8, {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}},
        {4, 2, {{0, 0}, {2, 1}, {4, 0}, {2, 2}}},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(polygons); i++) {
        for (guint start = 0, count = polygons[i].count; start < 2 * count; start++) {
            g_autoptr(GString) text = g_string_new(NULL);
            const gboolean is_reversed = start >= count;

            for (guint k = 0; k < count; k++)
                g_string_append_printf(text, "v %g %g 0\n", polygons[i].xy[k][0],
                                       polygons[i].xy[k][1]);
            g_string_append(text, "f");
            for (guint k = 0; k < count; k++)
                g_string_append_printf(text, " %u",
                                       (is_reversed ? start - k : start + k) % count + 1);

            g_autoptr(DioScene) scene = load_text("a.obj", text->str, NULL);
            g_assert_cmpfloat(
                measure_area(get_only_surface(scene), dio_vec3(0, is_reversed ? 1 : -1, 0)), ==,
                polygons[i].area);
        }
    }
}

static void test_map_options(void)
{
    const char *picture = put_file("site scan.pgm", PICTURE), *numbered = put_file("2", PICTURE);
    g_autoptr(DioProblems) problems = dio_problems_new();

    put_file(
        "site scan.mtl",
        "NEWMTL m\nMAP_KD -blendu on -s 2 3 1 -o 0.5 -clamp on -mm 0 1 -t 0 0 0 \"site scan.pgm\"\n"
        "norm site scan.pgm -bm 0.25\nmap_Ke -s 4 2\n");
    put_file("more.mtl", "newmtl n\nmap_Kd -mm 0.5 2 -texres 512 site scan.pgm # a scan\n");
    g_autoptr(DioScene) scene = load_text(
        "a.obj", "mtllib \"site scan.mtl\" more.mtl\n" WALL "usemtl n\nf 1 2 3\n", problems);
    const DioPhysicalMaterial *m = find(scene, "m");
    const DioMap *color = &m->maps[DIO_MAP_BASE_COLOR];

    g_assert_cmpstr(dio_map_get_texture(color)->file, ==, picture);
    g_assert_cmpint(dio_map_get_texture(color)->sampler.wrap_t, ==, DIO_WRAP_CLAMP_TO_EDGE);
    g_assert_true(color->scale.x == 2 && color->scale.y == 3 && color->offset.x == 0.5 &&
                  color->offset.y == 0);
    g_assert_cmpstr(dio_map_get_texture(&m->maps[DIO_MAP_NORMAL])->file, ==, picture);
    g_assert_cmpfloat(m->normal_strength, ==, 0.25);
    g_assert_cmpstr(dio_map_get_texture(&m->maps[DIO_MAP_EMISSION])->file, ==, numbered);
    g_assert_cmpuint(dio_problems_count(problems), ==, 2);
    g_assert_cmpuint(find_problem(problems, "“-mm” is left out")->line, ==, 2);

    /* The coordinates take in the colour map's placement, and the others follow from there. */
    g_autofree char *text = save_text(scene, "b.obj", NULL);
    g_autoptr(DioScene) again = load_text("b.obj", text, NULL);
    const DioPhysicalMaterial *copy = find(again, "m");
    const DioMap *emission = &copy->maps[DIO_MAP_EMISSION];
    assert_near(dio_vec3(emission->scale.x, emission->offset.x, copy->normal_strength),
                dio_vec3(2, -1, 0.25));
}

static void test_physical_keys(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();

    put_file("p.pgm", PICTURE);
    put_file("a.mtl", "newmtl m\nKd 0.5\nPr 0\nPm 0.75\nTr 0.25\nKa 1 1 1\nKs 0.5 0.5 0.5\nPs "
                      "0\nPc 1\nNi 1.5\nmap_Ks p.pgm\n"
                      "newmtl n\nmap_Pr p.pgm\nmap_Pm p.pgm\nnewmtl unused\ndisp p.pgm\n");
    g_autoptr(DioScene) scene = load_text(
        "a.obj", "mtllib a.mtl\n" WALL "usemtl n\nf 1 2 3\nusemtl o\nf 1 2 3\n", problems);
    const DioPhysicalMaterial *m = find(scene, "m"), *n = find(scene, "n");

    assert_near(dio_vec3(m->base_color.b, m->base_color.a, m->metallic), dio_vec3(0.5, 0.75, 0.75));
    g_assert_true(m->roughness == 0 && n->roughness == 1 && n->metallic == 1);
    g_assert_nonnull(dio_map_get_texture(&n->maps[DIO_MAP_METALLIC_ROUGHNESS]));
    g_assert_cmpuint(dio_problems_count(problems), ==, 4);
    g_assert_true(find_problem(problems, "“Pc”") && find_problem(problems, "“Ni”") &&
                  find_problem(problems, "“map_Ks”") &&
                  find_problem(problems, "“o” is not defined"));
    g_assert_true(scene->incomplete);
}

/* The red of the colour map at the wall's top corner. */
static guint get_red_at_top(DioScene *scene)
{
    const DioMap *map = &((const DioPhysicalMaterial *) find(scene, "m"))->maps[DIO_MAP_BASE_COLOR];
    const DioSurface *surface = get_only_surface(scene);
    gsize corner = 0;
    DioMat4 matrix;

    while (get_corner(surface, corner).z < 0.5)
        corner++;
    dio_map_get_matrix(map, &matrix);

    const DioVec3 uv =
        dio_mat4_transform_point(&matrix, get_at_corner(surface, surface->uv_sets[0], 2, corner));
    g_autoptr(DioImage) image =
        dio_image_get_pixels(dio_texture_get_image(dio_map_get_texture(map), NULL), NULL);
    return image->pixels[uv.y > 0.5 ? 4 : 0];
}

static void test_dds_is_upright(void)
{
    /* One column: red over blue. */
    guint32 dds[34] = {0x20534444, 124, 0x1007, 2,      1,        [19] = 32,  0x41,
                       0,          32,  0xff,   0xff00, 0xff0000, 0xff000000, [32] = 0xff0000ff,
                       0xffff0000};

    for (gsize i = 0; i < G_N_ELEMENTS(dds); i++)
        dds[i] = GUINT32_TO_LE(dds[i]);
    g_assert_true(g_file_set_contents(put_file("p.DDS", ""), (const char *) dds, sizeof dds, NULL));
    put_file("a.mtl", "newmtl m\nmap_Kd p.DDS\n");
    g_autoptr(DioScene) scene = load_text("a.obj", "mtllib a.mtl\n" WALL, NULL);

    g_assert_cmpuint(get_red_at_top(scene), ==, 255);
    for (int i = 0; i < 2; i++) {
        const char *path = put_file(i ? "b.glb" : "b.obj", "");

        g_assert_true(dio_scene_save(scene, path, NULL, NULL));
        g_autoptr(DioScene) again = dio_scene_load(path, NULL, NULL, NULL);
        g_assert_cmpuint(get_red_at_top(again), ==, 255);
    }
}

static void test_own_grey_is_meant(void)
{
    put_file("p.pgm", "P5 1 1 255 x");
    put_file("a.mtl", "# Diorama 0.1.0\nnewmtl m\nKd 0.8 0.8 0.8\nmap_Kd p.pgm\n");
    g_autoptr(DioScene) scene = load_text("a.obj", "mtllib a.mtl\n" WALL, NULL);
    const DioPhysicalMaterial *material = find(scene, "m");

    g_assert_cmpfloat_with_epsilon(material->base_color.r, 0.8, 1e-6);
}

static void test_left_out(void)
{
    g_autoptr(DioProblems) problems = dio_problems_new();
    g_autoptr(DioScene) scene = load_text(
        "a.obj", QUAD_OBJ "v nan 0 0\ncurv 0 1 \\\n1 2\ncurv 0 1 2 3\nusemap off\nf 1/7 2/7 5/7\n",
        problems);

    g_assert_cmpuint(count_triangles(scene), ==, 1);
    g_assert_cmpuint(dio_problems_count(problems), ==, 3);
    g_assert_cmpuint(find_problem(problems, "“curv” is left out")->line, ==, 8);
    g_assert_true(find_problem(problems, "not finite") &&
                  find_problem(problems, "that are not there"));
}

/* Lines, continuations and relative indices cross from one slice of the file to the next. */
static void test_large(void)
{
    const guint count = 40000;
    g_autoptr(GString) text = g_string_new(NULL);

    for (guint i = 0; i < count; i++)
        g_string_append_printf(
            text, "v %u 0 0\r\nv %u 0 0\r\nv %u \\\r\n2 0\r\nf -3 \\\r\n-2 -1\r\n", i, i + 1, i);
    g_string_append_printf(text, "#%*s\r\n", 1 << 20, "");

    g_autoptr(DioScene) scene = load_text("a.obj", text->str, NULL);
    g_assert_cmpfloat(measure_area(get_only_surface(scene), dio_vec3(0, -1, 0)), ==, count);
    g_string_append(text, "v 1 2 x\r\n");
    assert_refused("a.obj", text->str, text->len, ":240002: “x” is not a number");
}

static void test_refused(void)
{
    static const char *const cases[][2] = {
        {"Dear reader,\nthis is no model at all.\n", ": it holds no model"},
        {QUAD_OBJ "f 1 2 9\n", ":7: there is no vertex 9"},
        {QUAD_OBJ "f 0 1 2\n", ":7: there is no vertex 0"},
        {QUAD_OBJ "f -5 1 2\n", ":7: there is no vertex -5"},
        {QUAD_OBJ "f 1 2 99999999999\n", ":7: “99999999999” is not a number"},
        {"v 1 2", ":1: the line has too few numbers"},
    };

    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++)
        assert_refused("a.obj", cases[i][0], strlen(cases[i][0]), cases[i][1]);
}

static void test_far_pivots(void)
{
    g_autoptr(DioScene) scene =
        load_text("a.obj",
                  "o Site\ng Plot\nv 500000.1 3 -5400000.1\nv 500000.3 3 -5400000.1\n"
                  "v 500000.1 3 -5400000.3\nf 1 2 3\no Near\nv 5 0 0\nv 6 0 0\nv 5 1 0\nf 4 5 6\n",
                  NULL);
    static const char *const names[] = {"Site", "Plot", "Near"};
    DioPose pose;

    for (gsize i = 0; i < G_N_ELEMENTS(names); i++) {
        dio_transform_get_pose(find(scene, names[i]), &pose);
        assert_near(pose.pivot, i < 2 ? dio_vec3(500000.2, 5400000.2, 3) : dio_vec3(0, 0, 0));
        g_assert_cmpfloat(dio_vec3_distance(pose.pivot, pose.translation), ==, 0);
    }

    g_autofree char *text = save_text(scene, "b.obj", NULL);
    g_autoptr(DioScene) copy = pass_through(scene, "b.glb");
    assert_contains(text, "v 500000.3 3 -5400000.1\n");
    assert_near(measure(copy, 0).max, dio_vec3(500000.3, 5400000.3, 3));
}

int main(int argc, char **argv)
{
    test_init(&argc, &argv);
    g_test_add_func("/obj", test_obj);
    g_test_add_func("/obj-from-blender", test_obj_from_blender);
    g_test_add_func("/untidy-obj", test_untidy_obj);
    g_test_add_func("/missing-library", test_missing_library);
    g_test_add_func("/round-trips", test_round_trips);
    g_test_add_func("/survey", test_survey);
    g_test_add_func("/survey-beyond-one-origin", test_survey_beyond_one_origin);
    g_test_add_func("/rigged-survey", test_rigged_survey);
    g_test_add_func("/spellings", test_spellings);
    g_test_add_func("/objects-and-groups", test_objects_and_groups);
    g_test_add_func("/attributes", test_attributes);
    g_test_add_func("/smoothing-groups", test_smoothing_groups);
    g_test_add_func("/concave", test_concave);
    g_test_add_func("/map-options", test_map_options);
    g_test_add_func("/physical-keys", test_physical_keys);
    g_test_add_func("/dds-is-upright", test_dds_is_upright);
    g_test_add_func("/own-grey-is-meant", test_own_grey_is_meant);
    g_test_add_func("/left-out", test_left_out);
    g_test_add_func("/large", test_large);
    g_test_add_func("/refused", test_refused);
    g_test_add_func("/far-pivots", test_far_pivots);
    return g_test_run();
}
