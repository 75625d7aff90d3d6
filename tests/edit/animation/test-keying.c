#include "edit/animation/clips.h"
#include "edit/animation/playback.h"
#include "edit/clipboard.h"
#include "edit/structure.h"
#include "formats/formats.h"
#include "studio.h"

#include <glib/gstdio.h>

static const DioField *get_translation(void)
{
    return dio_object_find_field(poser, "translation");
}

static DioVec3 get_authored(void)
{
    DioValue value;
    dio_object_peek_authored(poser, get_translation(), &value);
    return value.vec3;
}

static void test_key_and_unkey(void)
{
    g_assert_cmpint(dio_field_get_keyed(poser, get_translation()), ==, DIO_KEYED_NOT_YET);
    studio_animate();
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 3);
    g_assert_cmpint(dio_field_get_keyed(poser, get_translation()), ==, DIO_KEYED_NOW);
    assert_at(studio_position(1.5), 20, 0, 0);
    g_assert_cmpint(dio_field_get_keyed(poser, get_translation()), ==, DIO_KEYED_ELSEWHERE);
    assert_at(get_authored(), 0, 0, 0);

    for (int time = 0; time <= 2; time++) {
        dio_document_set_time(document, time);
        g_assert_true(dio_edit_unkey(document, &poser, 1, get_translation(), NULL));
    }
    g_assert_false(dio_object_is_driven(poser, get_translation()));
    assert_at(studio_position(2), 0, 0, 0);
}

static DioKeyToggle press_key_button(void)
{
    DioKeyToggle result;
    g_assert_true(dio_edit_toggle_key(document, &poser, 1, get_translation(), &result, NULL));
    return result;
}

static void test_keying_after_a_change_keeps_the_pose(void)
{
    g_assert_cmpint(press_key_button(), ==, DIO_KEY_ADDED);
    studio_move(2, 5, 0, 0, NULL);
    g_assert_cmpint(press_key_button(), ==, DIO_KEY_KEPT);
    assert_at(studio_position(2), 5, 0, 0);
    g_assert_cmpint(press_key_button(), ==, DIO_KEY_REMOVED);
    assert_at(studio_position(2), 0, 0, 0);
}

static void test_a_bare_node_gets_a_transform_to_key(void)
{
    DioSelection *selection = dio_document_get_selection(document);

    g_assert_true(dio_edit_add(document, dio_document_get_primary(document), dio_type_find("Group"),
                               NULL, NULL));
    g_assert_true(dio_edit_key_paths(document, dio_document_get_selected(document), NULL));

    DioObject *above = dio_path_find_transform(dio_selection_get_primary(selection))->link->target;
    g_assert_true(above != poser && dio_object_is_driven(above, get_translation()));
}

static void test_auto_key(void)
{
    studio_move(1, 2, 0, 0, NULL);
    g_assert_false(dio_object_is_driven(poser, get_translation()));

    dio_playback_get(document)->auto_key = TRUE;
    studio_move(1, 2, 0, 0, NULL);
    g_assert_false(dio_object_is_driven(poser, get_translation()));
    studio_move(2, 4, 0, 0, NULL);
    assert_at(studio_position(1), 3, 0, 0);
    assert_at(get_authored(), 2, 0, 0);
}

static void test_driven_component(void)
{
    g_autoptr(GError) error = NULL;

    dio_edit_drive(document, (DioPort){poser, get_translation(), 2}, &dio_linear_type, NULL);
    g_assert_true(studio_move(0.5, 7, 0, 0.5, NULL));
    assert_at(get_authored(), 7, 0, 0);
    g_assert_false(studio_move(0.5, 8, 0, 3, &error));
    g_assert_cmpstr(error->message, ==, "Translation Z is driven by Linear › Value");
    assert_at(studio_position(1), 7, 0, 1);

    dio_edit_drive(document, (DioPort){poser, get_translation(), 1}, &dio_keyframes_type, NULL);
    g_assert_true(studio_move(3, 7, 4, 1, NULL));
    assert_at(studio_position(2), 7, 2, 1);
}

static void test_editing_a_loop_keeps_it_closed(void)
{
    DioKeyframes *track = studio_animate();

    studio_move(2, 0, 0, 0, NULL);
    dio_edit_set_named(document, track, "loop", &DIO_VALUE(ENUM, .integer = DIO_LOOP_LOOP), NULL);
    studio_move(4, 4, 0, 0, NULL);
    g_assert_cmpuint(dio_keyframes_count(track), ==, 3);
    assert_at(studio_position(0.5), 7, 0, 0);
    assert_at(studio_position(1.5), 7, 0, 0);
}

static void test_every_field_that_offers_keys_takes_them(void)
{
    guint n_types, n_keyed = 0;
    const DioType *const *types = dio_type_list(&n_types);

    for (guint i = 0; i < n_types; i++) {
        if (types[i]->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL) ||
            dio_type_is_a(types[i], &dio_use_type))
            continue;

        DioObject *object = dio_edit_create(document, types[i]);
        for (guint k = 0; k < types[i]->info->n_fields; k++) {
            const DioField *field = types[i]->info->fields[k];
            g_autoptr(GError) error = NULL;
            g_auto(DioValue) before = {0};
            DioValue value;

            if (dio_field_get_keyed(object, field) == DIO_KEYED_NEVER)
                continue;
            dio_object_peek(object, field, &value);
            dio_value_copy(&value, &before);
            dio_edit_key(document, &object, 1, field, &error);
            g_assert_no_error(error);
            dio_object_peek(object, field, &value);
            if (!dio_value_equal(&before, &value))
                g_error("A key changes %s.%s", types[i]->name, field->name);
            n_keyed++;
        }
    }
    g_assert_cmpuint(n_keyed, >, 200);
}

static void test_key_selection(void)
{
    g_assert_true(dio_edit_key_paths(document, dio_document_get_selected(document), NULL));
    g_assert_true(dio_object_is_driven(poser, dio_object_find_field(poser, "scale")));
    dio_document_undo(document);

    DioKeyframes *track = studio_animate();
    dio_document_set_time(document, 3);
    g_assert_true(dio_edit_key_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(dio_keyframes_count(track), ==, 4);
    g_assert_false(dio_object_is_driven(poser, dio_object_find_field(poser, "scale")));
}

static void activate(guint place)
{
    dio_edit_activate_clip(document, dio_document_get_clips(document)->pdata[place]);
}

static void test_clips(void)
{
    studio_animate();
    dio_edit_add_clip(document, dio_document_get_active_clip(document), FALSE);
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 2);
    assert_at(studio_position(1), 0, 0, 0);
    studio_animate();
    studio_move(1, 0, 0, 5, NULL);

    dio_edit_add_clip(document, dio_document_get_active_clip(document), TRUE);
    assert_at(studio_position(1), 0, 0, 5);
    studio_move(1, 0, 6, 0, NULL);

    studio_reopen();
    assert_at(studio_position(1), 0, 6, 0);
    activate(0);
    assert_at(studio_position(1), 10, 0, 0);
    activate(1);
    assert_at(studio_position(1), 0, 0, 5);

    g_assert_true(dio_edit_delete_clip(document, dio_document_get_active_clip(document), NULL));
    assert_at(studio_position(1), 10, 0, 0);
    dio_document_undo(document);
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 3);
    assert_at(studio_position(1), 0, 0, 5);
}

static void test_deleting_a_node_with_inactive_keys(void)
{
    studio_animate();
    dio_edit_add_clip(document, dio_document_get_active_clip(document), FALSE);
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 1);
    g_autofree char *saved = studio_save();
    g_assert_null(strstr(saved, poser->id));

    dio_document_undo(document);
    activate(0);
    assert_at(studio_position(1), 10, 0, 0);
}

static void paste_mover(const char *text)
{
    g_assert_true(dio_edit_paste(document, dio_document_get_primary(document), text, NULL));
    poser = dio_selection_get_primary(dio_document_get_selection(document))->link->target;
}

/* Keys the poser in two clips, of which the second is active, and cuts it. */
static char *cut_with_two_clips(void)
{
    studio_animate();
    dio_edit_add_clip(document, dio_document_get_active_clip(document), FALSE);
    studio_animate();
    studio_move(1, 0, 0, 5, NULL);

    /* Deleting the object rather than the selection leaves the clips, as other keys would. */
    char *text = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(dio_edit_delete(document, poser, NULL));
    return text;
}

static void test_pasted_keys_return_to_their_clips(void)
{
    g_autofree char *text = cut_with_two_clips();

    activate(0);
    paste_mover(text);
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 2);
    assert_at(studio_position(1), 10, 0, 0);
    activate(1);
    assert_at(studio_position(1), 0, 0, 5);
}

static void test_pasted_clips_that_are_new(void)
{
    g_autofree char *text = cut_with_two_clips();

    while (dio_document_get_active_clip(document))
        g_assert_true(dio_edit_delete_clip(document, dio_document_get_active_clip(document), NULL));
    dio_edit_set_named(document, dio_edit_gather_clip(document), "name", &DIO_VALUE_STRING("Own"),
                       NULL);
    paste_mover(text);
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 3);
    assert_at(studio_position(1), 0, 0, 5);
    activate(1);
    assert_at(studio_position(1), 10, 0, 0);
    activate(0);
    assert_at(studio_position(1), 10, 0, 0);
}

static DioObject *embed(DioScene *scene)
{
    dio_document_begin(document, "Embed");
    DioNode *root = dio_edit_absorb(document, scene);
    dio_selection_set_one(dio_document_get_selection(document), NULL);
    g_assert_true(dio_edit_add_nodes(document, dio_document_get_primary(document), &root, 1, NULL));
    dio_document_commit(document);
    return dio_links_target(dio_node_get_children(root), 0);
}

static void test_embedded_models_play_their_own_clips(void)
{
    g_autofree char *text = cut_with_two_clips();
    g_autoptr(DioDocument) model = dio_document_new();

    g_assert_true(dio_edit_paste(model, dio_document_get_primary(model), text, NULL));
    DioObject *first = embed(dio_document_get_scene(model)),
              *second = embed(dio_document_get_scene(model));
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 6);

    activate(2);
    activate(0);
    poser = second;
    assert_at(studio_position(1), 0, 0, 5);
    poser = first;
    assert_at(studio_position(1), 10, 0, 0);

    /* New keys and new clips go to the selected model's group. */
    g_autoptr(GPtrArray) paths = dio_path_find_all(dio_document_get_scene(document), first, 1);
    DioClip *playing = dio_document_get_clips(document)->pdata[2];
    dio_selection_set_one(dio_document_get_selection(document), paths->pdata[0]);
    g_assert_true(dio_edit_key(document, &first, 1, dio_object_find_field(first, "scale"), NULL));
    g_autoptr(GPtrArray) tracks = dio_clip_get_tracks(playing);
    g_assert_cmpuint(tracks->len, ==, 2);
    g_assert_cmpstr(
        dio_edit_add_clip(document, dio_document_get_active_clip(document), FALSE)->group, ==,
        playing->group);
    assert_at(studio_position(1), 0, 0, 0);
    poser = second;
    assert_at(studio_position(1), 0, 0, 5);
}

/* Embeds twice a model with two clips; the first copy plays its first and the other its second. */
static void embed_two(DioObject **first)
{
    g_autofree char *text = cut_with_two_clips();
    g_autoptr(DioDocument) model = dio_document_new();

    while (dio_document_get_active_clip(document))
        g_assert_true(dio_edit_delete_clip(document, dio_document_get_active_clip(document), NULL));
    g_assert_true(dio_edit_paste(model, dio_document_get_primary(model), text, NULL));
    *first = embed(dio_document_get_scene(model));
    poser = embed(dio_document_get_scene(model));
    dio_edit_set_named(document, *first, "name", &DIO_VALUE_STRING("First"), NULL);
    dio_edit_set_named(document, poser, "name", &DIO_VALUE_STRING("Second"), NULL);
    activate(0);
}

static void test_clips_go_with_their_model(void)
{
    DioObject *first;

    embed_two(&first);
    g_autofree char *before = studio_save();
    g_assert_true(dio_edit_delete_paths(document, dio_document_get_selected(document), NULL));
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 2);
    poser = first;
    assert_at(studio_position(1), 10, 0, 0);

    dio_document_undo(document);
    g_autofree char *after = studio_save();
    g_assert_cmpstr(before, ==, after);
    g_assert_cmpuint(dio_document_get_clips(document)->len, ==, 4);
}

static void assert_plays(DioScene *scene, const char *clip, const char *name, double x, double z)
{
    DioMat4 world;

    g_assert_true(dio_clip_select(dio_scene_get_graph(scene), clip, NULL));
    dio_scene_update(scene, 1);
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(scene, dio_graph_lookup(dio_scene_get_graph(scene), name, NULL), 1);
    dio_path_get_inner_world(paths->pdata[0], NULL, &world);
    g_assert_cmpfloat(dio_vec3_distance(dio_mat4_column(&world, 3), dio_vec3(x, 0, z)), <, 1e-4);
}

static void test_exports_play_every_model(void)
{
    static const char *const names[] = {"two.glb", "two.osgt"};
    g_autofree char *folder = g_dir_make_tmp(NULL, NULL);
    DioObject *first;

    embed_two(&first);
    g_autofree char *before = studio_save();
    for (guint i = 0; i < G_N_ELEMENTS(names); i++) {
        g_autofree char *path = g_build_filename(folder, names[i], NULL);
        g_autoptr(DioProblems) losses = dio_problems_new();

        g_assert_true(dio_scene_save(dio_document_get_scene(document), path, losses, NULL));
        g_autofree char *after = studio_save();
        g_assert_cmpstr(before, ==, after);

        g_autoptr(DioDocument) exported = dio_document_open(path, NULL, NULL);
        DioScene *scene = dio_document_get_scene(exported);
        const GPtrArray *clips = dio_document_get_clips(exported);
        g_assert_cmpuint(clips->len, ==, 3);
        g_assert_cmpstr(DIO_OBJECT(clips->pdata[0])->name, ==, "Clip 1, Clip 2");
        assert_plays(scene, "0", "First", 10, 0);
        assert_plays(scene, "0", "Second", 0, 5);
        assert_plays(scene, "Clip 2", "First", 0, 5);
        assert_plays(scene, "Clip 2", "Second", 0, 5);
        assert_plays(scene, "Clip 1", "First", 10, 0);
        assert_plays(scene, "Clip 1", "Second", 10, 0);
        g_remove(path);
    }
    g_rmdir(folder);
}

int main(int argc, char **argv)
{
    studio_init(&argc, &argv);
    studio_add("/keying/key-and-unkey", test_key_and_unkey);
    studio_add("/keying/after-a-change", test_keying_after_a_change_keeps_the_pose);
    studio_add("/keying/bare-node", test_a_bare_node_gets_a_transform_to_key);
    studio_add("/keying/auto-key", test_auto_key);
    studio_add("/keying/driven-component", test_driven_component);
    studio_add("/keying/closed-loop", test_editing_a_loop_keeps_it_closed);
    studio_add("/keying/every-field", test_every_field_that_offers_keys_takes_them);
    studio_add("/keying/selection", test_key_selection);
    studio_add("/keying/clips", test_clips);
    studio_add("/keying/deleted-model", test_clips_go_with_their_model);
    studio_add("/keying/exported-models", test_exports_play_every_model);
    studio_add("/keying/inactive-keys", test_deleting_a_node_with_inactive_keys);
    studio_add("/keying/paste/own-clips", test_pasted_keys_return_to_their_clips);
    studio_add("/keying/paste/new-clips", test_pasted_clips_that_are_new);
    studio_add("/keying/embedded-models", test_embedded_models_play_their_own_clips);
    return g_test_run();
}
