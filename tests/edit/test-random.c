/* Long seeded runs of every kind of operation. */
#include "edit/clipboard.h"
#include "edit/structure.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/billboard.h"
#include "scene/nodes/lod.h"
#include "scene/nodes/switch.h"
#include "scene/walk/census.h"
#include "tests/common.h"

#define ROUNDS 50
#define STEPS 200

static guint64 count_instances(DioDocument *document)
{
    DioCensus census;
    dio_census_take(&census, dio_scene_get_root(dio_document_get_scene(document)),
                    &dio_mat4_identity);
    return census.instances;
}

static guint pick(guint count)
{
    return (guint) g_rand_int_range(common_random(), 0, (int) count);
}

static DioPath *random_path(DioDocument *document)
{
    DioPath *path = dio_path_new_root(dio_document_get_scene(document));
    for (;;) {
        const DioLinks *children = dio_node_get_children(dio_path_get_node(path));
        if (children->length == 0 || g_rand_int_range(common_random(), 0, 5) == 0)
            return path;
        g_autoptr(DioPath) parent = path;
        path = dio_path_new_child(
            parent,
            dio_links_at(children, g_rand_int_range(common_random(), 0, (int) children->length)));
    }
}

static void edit_tree(DioDocument *document)
{
    static const DioType *const groups[] = {&dio_group_type, &dio_transform_type, &dio_lod_type,
                                            &dio_switch_type, &dio_billboard_type};
    static gboolean (*const operations[])(DioDocument *, const GPtrArray *, GError **) = {
        dio_edit_delete_paths, dio_edit_ungroup, dio_edit_duplicate, dio_edit_instance,
        dio_edit_make_paths_unique};
    DioSelection *selection = dio_document_get_selection(document);
    g_autoptr(DioPath) first = random_path(document), second = random_path(document),
                       third = random_path(document);
    dio_selection_set(selection, (DioPath *[]){first, second},
                      g_rand_int_range(common_random(), 1, 3));
    const int choice =
        count_instances(document) > 150 ? 0 : g_rand_int_range(common_random(), 0, 14);
    const DioMat4 matrix = common_random_matrix();
    g_autofree char *text =
        choice == 5 ? dio_edit_copy(document, dio_document_get_selected(document)) : NULL;
    g_autoptr(DioPath) placed =
        choice >= 12 ? dio_edit_ensure_transform(document, first, NULL) : NULL;
    if (choice < 5)
        operations[choice](document, dio_selection_get_paths(selection), NULL);
    else if (choice == 5)
        g_assert_true(dio_edit_paste(document, dio_document_get_primary(document), text, NULL));
    else if (choice == 6)
        dio_edit_group(document, dio_document_get_selected(document),
                       groups[g_rand_int_range(common_random(), 0, G_N_ELEMENTS(groups))], NULL);
    else if (choice < 10)
        dio_edit_drop(document, (DioPath *[]){first, second}, 2, third,
                      g_rand_int_range(common_random(), 0, 3), (DioDrop) (choice - 7), NULL);
    else if (choice < 12)
        g_assert_true(dio_edit_add(document, dio_document_get_primary(document), &dio_box_type,
                                   &matrix, NULL));
    else if (placed && choice == 12)
        g_assert_true(dio_edit_set_matrix(document, (DioTransform *) dio_path_get_node(placed),
                                          &matrix, NULL));
    else if (placed && dio_path_find_transform(second))
        dio_edit_connect(
            document, dio_port(dio_path_get_node(dio_path_find_transform(second)), "translation"),
            dio_port(dio_path_get_node(placed), "translation"), NULL);
}

static DioPort random_port(const GPtrArray *objects)
{
    DioObject *object = objects->pdata[pick(objects->len)];
    return (DioPort){object, object->type->info->fields[pick(object->type->info->n_fields)],
                     DIO_WHOLE};
}

static const DioType *random_type(const DioType *ancestor)
{
    guint count;
    const DioType *const *types = dio_type_list(&count);
    for (guint tries = 0; tries < 1000; tries++) {
        const DioType *type = types[pick(count)];
        if (!(type->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL)) &&
            dio_type_is_a(type, ancestor))
            return type;
    }
    return &dio_group_type;
}

static void edit_reference(DioDocument *document, DioPort port, const GPtrArray *objects)
{
    const DioLinks *links = dio_object_get_links(port.object, port.field);
    DioLink *link = links->length ? dio_links_at(links, pick(links->length)) : NULL;
    const guint choice = pick(4);
    dio_document_begin(document, "Link");
    if (choice == 0 && link)
        dio_document_end(document, dio_edit_unlink(document, &link, 1, NULL));
    else if (choice == 1 && link && link->target->type != &dio_context_type)
        dio_document_end(document, dio_edit_make_unique(document, link, NULL) != NULL);
    else
        dio_document_end(
            document,
            dio_edit_link(document, port.object, port.field, pick(3),
                          choice == 2 ? random_port(objects).object
                                      : dio_edit_create(document, random_type(port.field->target)),
                          NULL) != NULL);
}

/* By the descriptors alone, so that every type and field is met. */
static void edit_fields(DioDocument *document)
{
    g_autoptr(GPtrArray) objects =
        dio_graph_list(dio_document_get_graph(document), &dio_object_type);
    const DioPort port = random_port(objects);
    const guint choice = pick(12);
    g_auto(DioValue) value = {0};
    if (choice == 0) {
        dio_edit_create(document, random_type(&dio_object_type));
    } else if (choice == 1) {
        dio_edit_delete(document, port.object, NULL);
    } else if (choice == 2) {
        dio_document_set_time(document, pick(100) / 10.0);
    } else if (choice == 3 && dio_object_get_wires_in(port.object)) {
        dio_edit_disconnect(document, dio_object_get_wires_in(port.object)->target);
    } else if (choice < 6) {
        for (guint tries = 0;
             tries < 20 && !dio_edit_connect(document, random_port(objects), port, NULL); tries++)
            continue;
    } else if (dio_field_is_authored(port.field) && dio_field_is_reference(port.field)) {
        edit_reference(document, port, objects);
    } else if (dio_field_is_authored(port.field)) {
        common_random_value(port.object, port.field, &value);
        g_assert_true(dio_edit_set(document, port.object, port.field, &value, NULL));
    }
}

static void assert_whole(DioDocument *document, gboolean has_spares)
{
    g_autoptr(GPtrArray) reached = g_ptr_array_new();
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    dio_object_collect(dio_document_get_scene(document), reached, seen);
    for (guint i = 0; i < reached->len; i++)
        g_assert_true(dio_document_owns(document, reached->pdata[i]));
    g_assert_true(has_spares ||
                  dio_graph_count(dio_document_get_graph(document)) == reached->len - 1);
    const GPtrArray *selected = dio_selection_get_paths(dio_document_get_selection(document));
    for (guint i = 0; i < selected->len; i++)
        g_assert_true(dio_path_is_valid(selected->pdata[i]));
}

static void assert_text(DioDocument *document, const char *expected)
{
    g_autofree char *text = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(text, ==, expected);
}

static void assert_reloads(DioDocument *document)
{
    const char *path = dio_document_get_path(document);
    g_assert_true(dio_document_save(document, path, NULL));
    g_autoptr(DioDocument) reopened =
        dio_document_open(dio_document_get_path(document), NULL, NULL);
    g_autofree char *saved = common_read(dio_document_get_path(document));
    g_assert_nonnull(dio_document_get_path(reopened));
    assert_text(reopened, saved);

    /* What was kept up to date edit by edit is what a fresh start computes. */
    dio_graph_set_epoch(dio_document_get_graph(reopened), dio_document_get_graph(document)->epoch);
    dio_document_set_time(reopened, dio_document_get_time(document));
    g_assert_cmpuint(count_instances(reopened), ==, count_instances(document));
    g_assert_cmpfloat(dio_scene_get_root(dio_document_get_scene(reopened))->bound.radius, ==,
                      dio_scene_get_root(dio_document_get_scene(document))->bound.radius);
}

static void test_random_edits_undo_to_the_byte(void)
{
    for (int round = 0; round < ROUNDS; round++) {
        /* New ids come from GLib's own numbers, and the order of ids decides what is picked. */
        g_random_set_seed((guint32) round);
        g_autoptr(DioDocument) document = common_open("'world': {'type': 'Group'}", "");
        g_autofree char *original = common_to_text(dio_document_get_scene(document));
        const gboolean with_fields = round % 3 > 0;
        for (int step = 1; step <= STEPS; step++) {
            (with_fields && pick(3) > 0 ? edit_fields : edit_tree)(document);
            if (pick(10) == 0)
                dio_document_undo(document);
            if (pick(3) == 0)
                dio_document_redo(document);
            assert_whole(document, with_fields);
            if (step % 100 == 0)
                assert_reloads(document);
        }
        const guint end = dio_document_get_position(document);
        g_autofree char *final = common_to_text(dio_document_get_scene(document));
        g_assert_cmpuint(end, >, STEPS / 4);
        dio_document_go_to(document, 0);
        assert_text(document, original);
        dio_document_go_to(document, end);
        assert_text(document, final);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/random/random-edits-undo-to-the-byte", test_random_edits_undo_to_the_byte);
    return common_run();
}
