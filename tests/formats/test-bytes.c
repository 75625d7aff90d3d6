/* Names, texts and paths that are not UTF-8 keep their bytes. */
#include "edit/clipboard.h"
#include "engines/characters.h"
#include "formats/files.h"
#include "formats/formats.h"
#include "scene/state/textures.h"
#include "tests/common.h"

#define LATIN_1 "T\xfcr"
#define GBK "\xb3\xb5"
#define PICTURE "P6 1 1 255 abc"

static const char objects[] =
    "'world': {'type': 'Group', 'children': ['door']},"
    "'door': {'type': 'Shape', 'name': {'$bytes': 'T%FCr'}, 'geometry': ['box'], 'state': 'state',"
    "  'descriptions': ['plain', {'$bytes': '100%25 %B3%B5'}],"
    "  'user-data': [{'$bytes': '%B3=\\\"%FC\\\"'}, {'$bytes': '%B5=2'}]},"
    "'box': {'type': 'Box'}, 'state': {'type': 'StateSet', 'attributes': ['map']},"
    "'map': {'type': 'Texture', 'file': {'$bytes': '%B3%B5.ppm'}}";

/* The project, in a folder and under a name that are not UTF-8 either. */
static DioDocument *open_door(void)
{
    const char *folder = common_new_folder();
    g_autofree char *text = common_project(objects, "");
    common_write(folder, LATIN_1 "/" GBK ".ppm", PICTURE);
    DioDocument *document =
        dio_document_open(common_write(folder, LATIN_1 "/" GBK ".diorama", text), NULL, NULL);
    g_assert_cmpuint(dio_problems_count(dio_document_get_problems(document)), ==, 0);
    return document;
}

static void test_project_and_clipboard(void)
{
    g_autoptr(DioDocument) document = open_door(), other = dio_document_new();
    const DioObject *door = common_find(document, "door");
    g_assert_cmpstr(door->name, ==, LATIN_1);
    g_assert_cmpstr(dio_object_get_label(door), ==, "T\uFFFDr");
    g_assert_nonnull(dio_texture_get_image(common_find(document, "map"), NULL));

    g_assert_true(dio_document_save(document, dio_document_get_path(document), NULL));
    g_autofree char *saved = common_read(dio_document_get_path(document));
    g_assert_true(g_utf8_validate(saved, -1, NULL));
    assert_contains(saved, "\"descriptions\": [\"plain\", {\"$bytes\": \"100%25 %B3%B5\"}]");
    assert_contains(saved, "\"file\": {\"$bytes\": \"%B3%B5.ppm\"}");

    g_autoptr(DioPath) path = common_path(document, "0");
    dio_selection_set_one(dio_document_get_selection(document), path);
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(g_utf8_validate(copied, -1, NULL));
    g_assert_true(dio_edit_paste(other, dio_document_get_primary(other), copied, NULL));
    g_assert_nonnull(dio_graph_lookup(dio_document_get_graph(other), LATIN_1, NULL));
    g_autofree char *pasted = common_to_text(dio_document_get_scene(other));
    assert_contains(pasted, "T%FCr/%B3%B5.ppm");
}

static void test_file_search(void)
{
    /* What a model says, the file that is there, and whether that is the one. */
    static const struct {
        const char *written, *present;
        gboolean found;
    } cases[] = {
        {GBK ".png", GBK ".png", TRUE},
        {"MAPS\\t\xfcr.PNG", "maps/" LATIN_1 ".png", TRUE},
        {"C:\\" GBK "\\" GBK ".png", GBK ".png", TRUE},
        {GBK "\\a.png", GBK "/a.png", TRUE},
        /* Characters of two bytes, the second of which looks like ASCII. */
        {"maps\\\x95\\.png", "maps/\x95\\.png", TRUE},
        {"\x83"
         "A.png",
         "\x83"
         "a.png",
         FALSE},
        {"\xb3\xb6.png", GBK ".png", FALSE},
    };
    for (gsize i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *folder = g_build_filename(common_new_folder(), LATIN_1, NULL);
        const char *model = common_write(folder, GBK ".osg", "");
        const char *present = common_write(folder, cases[i].present, "");
        g_autofree char *missing = g_build_filename(folder, cases[i].written, NULL);
        g_autofree char *path = dio_file_find(cases[i].written, model, NULL);
        g_assert_cmpstr(path, ==, cases[i].found ? present : missing);
    }
}

/* Returns the text of the main file, having read it back with its picture. */
static char *export(const char *name, DioProblems *losses)
{
    g_autoptr(DioDocument) document = open_door();
    const char *path = common_write(common_new_folder(), name, "");
    g_assert_true(dio_scene_save(dio_document_get_scene(document), path, losses, NULL));

    g_autoptr(DioDocument) back = dio_document_open(path, NULL, NULL);
    g_autoptr(GPtrArray) maps = dio_graph_list(dio_document_get_graph(back), &dio_texture_type);
    g_assert_cmpuint(maps->len, ==, 1);
    g_assert_nonnull(dio_texture_get_image(maps->pdata[0], NULL));
    return common_read(path);
}

static void test_gltf(void)
{
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *text = export(LATIN_1 ".gltf", losses), *binary = export("a.glb", NULL);
    g_assert_true(g_utf8_validate(text, -1, NULL));
    assert_contains(text, "\"uri\":\"T%FCr.bin\"");
    assert_contains(text, "\"uri\":\"%B3%B5.png\"");
    assert_contains(text, "\"name\":\"T\uFFFDr\"");
    assert_contains(text, "\"extras\":{\"\uFFFD\":\"\uFFFD\",\"descriptions\"");
    assert_contains(dio_problems_get(losses, dio_problems_count(losses) - 1)->message, "not UTF-8");
    g_assert_cmpstr(binary, !=, "");
}

static void test_obj(void)
{
    g_autofree char *text = export(LATIN_1 ".obj", NULL);
    assert_contains(text, "\nmtllib " LATIN_1 ".mtl\n");
    assert_contains(text, "\no " LATIN_1 "\n");
}

static void test_text_is_laid_out_and_typed(void)
{
    g_autoptr(DioDocument) document = common_open(
        "'world': {'type': 'Group', 'children': ['raw', 'shown']},"
        "'raw': {'type': 'Text', 'text': {'$bytes': 'T%FCr %F0'}, 'font': {'$bytes': '%CB'}},"
        "'shown': {'type': 'Text', 'text': 'T\uFFFDr \uFFFD', 'font': '\uFFFD'}",
        "");
    const double radius = dio_node_get_bound(common_find(document, "raw")).radius;
    g_assert_cmpfloat(radius, >, 0);
    g_assert_cmpfloat(radius, ==, dio_node_get_bound(common_find(document, "shown")).radius);

    g_autoptr(GArray) ends = dio_text_find_characters("é\xfc"
                                                      "a\xf0");
    const gsize expected[] = {0, 2, 3, 4, 5};
    g_assert_cmpmem(ends->data, ends->len * sizeof(gsize), expected, sizeof expected);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/bytes/project-and-clipboard", test_project_and_clipboard);
    g_test_add_func("/bytes/file-search", test_file_search);
    g_test_add_func("/bytes/gltf", test_gltf);
    g_test_add_func("/bytes/obj", test_obj);
    g_test_add_func("/bytes/text-is-laid-out-and-typed", test_text_is_laid_out_and_typed);
    return common_run();
}
