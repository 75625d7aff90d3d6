#include "edit/animation/diagram.h"
#include "engines/sync/sync.h"
#include "studio.h"

static const DioType *get_best(DioPort port, gboolean as_source)
{
    g_autoptr(GArray) fits = dio_engines_that_fit(&port, as_source);
    return g_array_index(fits, DioEngineFit, 0).type;
}

static void check_offers(DioPort port, gboolean as_source)
{
    g_autoptr(GArray) fits = dio_engines_that_fit(&port, as_source);

    g_assert_cmpuint(fits->len, >, 0);
    for (guint i = 0; i < fits->len; i++) {
        g_autoptr(GError) error = NULL;
        DioObject *engine = (as_source ? dio_edit_feed : dio_edit_drive)(
            document, port, g_array_index(fits, DioEngineFit, i).type, &error);
        g_assert_no_error(error);
        g_assert_nonnull(as_source ? dio_object_get_wires_in(engine) : dio_wire_find(port));
        dio_document_undo(document);
    }
}

static void test_every_engine_offered_can_be_wired(void)
{
    DioObject *text = dio_edit_create(document, dio_type_find("Text")),
              *mesh = dio_edit_create(document, dio_type_find("Mesh"));
    const DioPort ports[] = {
        dio_port(poser, "translation"), dio_port(poser, "rotation"),
        dio_port(poser, "matrix"),      dio_port(poser, "mask"),
        dio_port(poser, "absolute"),    {poser, dio_object_find_field(poser, "scale"), 1},
        dio_port(text, "text"),         dio_port(text, "color"),
        dio_port(text, "align"),        dio_port(text, "size"),
        dio_port(mesh, "positions"),
    };

    for (gsize i = 0; i < 2 * G_N_ELEMENTS(ports); i++)
        check_offers(ports[i / 2], i % 2 == 1);
    g_assert_true(get_best(dio_port(text, "text"), FALSE) == &dio_type_writer_type);
    g_assert_true(get_best(dio_port(poser, "translation"), FALSE) == &dio_keyframes_type);
}

static void test_a_new_engine_starts_from_the_field(void)
{
    const DioType *const types[] = {
        &dio_keyframes_type,  &dio_linear_type,      &dio_one_shot_type,
        &dio_oscillator_type, &dio_follow_path_type, &dio_expression_type,
        &dio_remap_type,      &dio_select_type,      &dio_compose_type};

    studio_move(0, 1, 2.5, 3, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(types); i++) {
        g_assert_nonnull(dio_edit_drive(document, dio_port(poser, "translation"), types[i], NULL));
        assert_at(studio_position(0), 1, 2.5, 3);
    }

    dio_edit_drive(document, dio_port(poser, "translation"), &dio_linear_type, NULL);
    assert_at(studio_position(1), 1, 2.5, 4);
    dio_edit_disconnect_field(document, poser, dio_object_find_field(poser, "translation"));
    assert_at(studio_position(1), 1, 2.5, 3);
}

static void test_look_at_stands_on_its_transform(void)
{
    DioObject *look =
        dio_edit_drive(document, dio_port(poser, "rotation"), &dio_look_at_type, NULL);
    g_assert_true(dio_wire_find(dio_port(look, "position"))->source.object == poser);
}

static DioScope *find_scope(void)
{
    DioScope *scope = dio_scope_new(DIO_SCOPE_LIMIT);
    dio_scope_add_selection(scope, document);
    dio_scope_add_spare_engines(scope, document);
    return scope;
}

static void test_a_shared_clock_does_not_swamp_the_scope(void)
{
    DioObject *clock = dio_edit_add_engine(document, &dio_elapsed_time_type),
              *spare = dio_edit_add_engine(document, &dio_noise_type);

    for (int i = 0; i < 20; i++) {
        DioObject *engine =
            dio_edit_drive(document, dio_port(studio_add_box(), "scale"), &dio_linear_type, NULL);
        dio_edit_connect(document, dio_port(clock, "value"), dio_port(engine, "time"), NULL);
    }

    g_autoptr(DioScope) scope = find_scope();
    g_assert_cmpuint(scope->objects->len, ==, 4);
    g_assert_true(g_hash_table_contains(scope->members, spare));

    g_autoptr(DioScope) glance = dio_scope_new(DIO_SCOPE_LIMIT),
                        whole = dio_scope_new(DIO_SCOPE_LIMIT);
    dio_scope_add_scene(glance, document, 10);
    dio_scope_add_scene(whole, document, DIO_SCOPE_LIMIT);
    g_assert_true(glance->truncated && glance->objects->len == 10);
    g_assert_true(!whole->truncated && whole->objects->len == 41);
}

static void check_layout(const DioDiagram *diagram)
{
    for (guint i = 0; i < diagram->boxes->len; i++) {
        const DioDiagramBox *box = diagram->boxes->pdata[i];
        for (guint k = 0; k < i; k++) {
            const DioDiagramBox *other = diagram->boxes->pdata[k];
            g_assert_true(fabs(box->position.x - other->position.x) >= DIO_BOX_WIDTH ||
                          box->position.y >=
                              other->position.y + dio_diagram_box_get_height(other) ||
                          other->position.y >= box->position.y + dio_diagram_box_get_height(box));
        }
        for (DioWire *wire = dio_object_get_wires_in(box->object); wire; wire = wire->next_in)
            g_assert_cmpfloat(dio_diagram_find(diagram, wire->source.object)->position.x +
                                  DIO_BOX_WIDTH,
                              <, box->position.x);
    }
}

static void test_layout_runs_left_to_right_without_overlap(void)
{
    enum { N = 60 };
    g_autoptr(GRand) random = g_rand_new_with_seed(7);
    g_autoptr(DioDiagram) diagram = dio_diagram_new();
    DioObject *engines[N];

    for (int i = 0; i < N; i++) {
        engines[i] = dio_edit_add_engine(document, &dio_expression_type);
        for (int k = 0; k < 2 && i > 0; k++)
            if (g_rand_int_range(random, 0, 5) < 2)
                dio_edit_connect(document,
                                 dio_port(engines[g_rand_int_range(random, 0, i)], "value"),
                                 dio_port(engines[i], k ? "d" : "a"), NULL);
    }

    g_autoptr(DioScope) scope = find_scope();
    dio_diagram_update(diagram, scope);
    g_assert_cmpuint(diagram->boxes->len, ==, N);
    check_layout(diagram);
}

static void test_positions_are_saved_and_undone(void)
{
    DioObject *engine = dio_edit_drive(document, dio_port(poser, "scale"), &dio_linear_type, NULL);
    g_autoptr(DioScope) scope = find_scope();
    g_autoptr(DioDiagram) diagram = dio_diagram_new();

    dio_diagram_update(diagram, scope);
    DioDiagramBox *box = dio_diagram_find(diagram, engine);
    const DioVec2 automatic = box->position;
    box->selected = TRUE;
    box->position = (DioVec2){-300, 40};
    g_assert_true(dio_edit_place_boxes(document, diagram, NULL));

    g_autofree char *saved = studio_save();
    g_assert_nonnull(strstr(saved, "\"canvas\": [-300, 40]"));
    dio_document_undo(document);
    dio_diagram_update(diagram, scope);
    assert_near(box->position.x, automatic.x);

    dio_document_redo(document);
    g_assert_true(dio_edit_tidy_diagram(document, diagram, NULL));
    assert_near(box->position.x, automatic.x);
}

static void test_a_sync_shows_its_address(void)
{
    g_autoptr(DioObject) sync = dio_object_new(&dio_sync_type);

    dio_object_set_named(sync, "address", &DIO_VALUE_STRING("/engine/speed"));
    g_autofree char *title = dio_object_get_title(sync);
    g_assert_cmpstr(title, ==, "Sync /engine/speed");
}

int main(int argc, char **argv)
{
    studio_init(&argc, &argv);
    studio_add("/wiring/sync-title", test_a_sync_shows_its_address);
    studio_add("/wiring/offers", test_every_engine_offered_can_be_wired);
    studio_add("/wiring/seeds", test_a_new_engine_starts_from_the_field);
    studio_add("/wiring/look-at", test_look_at_stands_on_its_transform);
    studio_add("/wiring/scope", test_a_shared_clock_does_not_swamp_the_scope);
    studio_add("/wiring/layout", test_layout_runs_left_to_right_without_overlap);
    studio_add("/wiring/positions", test_positions_are_saved_and_undone);
    return g_test_run();
}
