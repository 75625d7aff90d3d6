/* Scenes that are large in one way each, with the panel that has to show them. */
#include "app/timeline/sheet.h"
#include "bench.h"
#include "edit/animation/keying.h"
#include "edit/animation/wiring.h"
#include "edit/state/value-edit.h"
#include "edit/structure.h"
#include "engines/engines.h"
#include "formats/project/project.h"
#include "scene/geometry/solids.h"
#include "scene/nodes/proxy.h"

/* Adds a Transform on a grid to the root, outside undo. Borrowed. */
static DioObject *place(DioDocument *built, guint index, gpointer child)
{
    DioObject *transform = dio_graph_create(dio_document_get_graph(built), &dio_transform_type);

    transform->name = g_strdup_printf("n%u", index);
    ((DioTransform *) transform)->translation = dio_vec3(index % 300, floor(index / 300.0), 0);
    if (child)
        dio_object_link(transform, "children", child);
    dio_object_link(dio_scene_get_root(dio_document_get_scene(built)), "children", transform);
    return transform;
}

static void show(DioDocument *built, const char *panel, const char *name)
{
    dio_document_update(built);
    bench_start();
    dio_window_set_document(window, built);
    bench_attach();
    dio_editor_show_panel(editor, panel);
    bench_stop(name);
}

static DioObject *get_selected(void)
{
    return dio_selection_get_primary(selection)->link->target;
}

static void move(double x)
{
    dio_edit_set_shown(document, get_selected(),
                       dio_object_find_field(get_selected(), "translation"),
                       &DIO_VALUE(VEC3, .vec3 = {x, 1, 1}), NULL);
}

static void act(const char *type_name, const char *action)
{
    if (!gtk_widget_activate_action(bench_find(type_name), action, NULL))
        g_error("there is no action %s", action);
}

static void time_children(DioDocument *built, const char *folder)
{
    DioObject *shape = dio_graph_create(dio_document_get_graph(built), dio_type_find("Shape"));

    dio_object_link(shape, "geometry",
                    dio_graph_create(dio_document_get_graph(built), &dio_box_type));
    for (guint i = 0; i < 100000; i++)
        place(built, i, shape);
    show(built, "connections", "100,000 children: show");

    for (guint round = 0; round < ROUNDS; round++) {
        TIME("100,000 children: select one", bench_select(NULL, 50000 + round * 9000));
        TIME("100,000 children: move one", move(round));
        TIME("100,000 children: add one", dio_editor_run(editor, "add-Box"));
        TIME("100,000 children: delete one", dio_editor_run(editor, "delete"));
    }
    TIME("100,000 children: select all", dio_editor_run(editor, "select-all"));
    g_autoptr(GPtrArray) nodes = dio_selection_get_nodes(selection);
    TIME("100,000 children: set a field of all",
         dio_edit_values(document, nodes, dio_type_find_field(&dio_transform_type, "translation"),
                         &(DioValueEdit){DIO_VALUE_EDIT_COMPONENT, .part = 2, .number.operand = 1},
                         NULL));
    TIME("100,000 children: group all", dio_editor_run(editor, "group"));
    TIME("100,000 children: ungroup", dio_editor_run(editor, "ungroup"));
    TIME("100,000 children: copy all", dio_editor_run(editor, "copy"));
    TIME("100,000 children: delete all", dio_editor_run(editor, "delete"));
    TIME("100,000 children: undo that", dio_editor_run(editor, "undo"));
}

static void time_engines(DioDocument *built, const char *folder)
{
    DioGraph *graph = dio_document_get_graph(built);
    DioObject *clock = dio_graph_create(graph, &dio_elapsed_time_type);

    /* One clock drives them all, so that the canvas has a single tangle to lay out. */
    for (guint i = 0; i < 1000; i++) {
        DioObject *wave = dio_graph_create(graph, &dio_oscillator_type),
                  *vector = dio_graph_create(graph, &dio_compose_type);

        dio_object_set_named(vector, "value-type",
                             &DIO_VALUE(ENUM, .integer = DIO_VALUE_TYPE_VEC3));
        dio_wire_connect(dio_port(clock, "value"), dio_port(wave, "time"));
        dio_wire_connect(dio_port(wave, "value"), dio_port(vector, "z"));
        dio_wire_connect(dio_port(vector, "value"), dio_port(place(built, i, NULL), "translation"));
    }
    show(built, "connections", "2,000 engines: show");

    GtkWidget *canvas = bench_find("DioCanvas");
    for (guint round = 0; round < ROUNDS; round++) {
        dio_selection_set_one(selection, NULL);
        TIME("2,000 engines: put all on the canvas", dio_editor_run(editor, "select-all"));
        TIME("2,000 engines: paint", bench_paint(canvas));
        act("DioCanvas", "canvas.fit");
        TIME("2,000 engines: paint, all in view", bench_paint(canvas));
        TIME("2,000 engines: add one", dio_edit_add_engine(document, &dio_noise_type));
        TIME("2,000 engines: arrange", act("DioCanvas", "canvas.arrange"));
    }
}

static void shift_keys(DioSheet *sheet)
{
    dio_edit_move_keys(document, sheet->keys, NULL, &(DioKeyMove){.scale = 1, .offset = 0.01},
                       NULL);
}

static void time_keys(DioDocument *built, const char *folder)
{
    enum { N_KEYS = 100000 };
    DioObject *track = dio_graph_create(dio_document_get_graph(built), &dio_keyframes_type);
    double *times = g_new(double, N_KEYS);
    DioVec3 *values = g_new(DioVec3, N_KEYS);

    for (guint i = 0; i < N_KEYS; i++) {
        times[i] = i / 30.0;
        values[i] = dio_vec3(sin(i * 0.01), cos(i * 0.003), i % 7);
    }
    g_autoptr(GBytes) time_bytes = g_bytes_new_take(times, N_KEYS * sizeof *times),
                      value_bytes = g_bytes_new_take(values, N_KEYS * sizeof *values);
    dio_object_set_named(track, "value-type", &DIO_VALUE(ENUM, .integer = DIO_VALUE_TYPE_VEC3));
    dio_object_set_named(track, "times", &DIO_VALUE_ARRAY(DOUBLE, time_bytes));
    dio_object_set_named(track, "values", &DIO_VALUE_ARRAY(VEC3, value_bytes));
    dio_wire_connect(dio_port(track, "value"), dio_port(place(built, 0, NULL), "translation"));
    show(built, "timeline", "100,000 keys: show");
    bench_select(NULL, 0);

    GtkWidget *sheet = bench_find("DioSheet");
    for (guint round = 0; round < ROUNDS; round++) {
        dio_sheet_show_curves(DIO_SHEET(sheet), FALSE);
        TIME("100,000 keys: paint the dope sheet", bench_paint(sheet));
        TIME("100,000 keys: scrub", dio_document_set_time(document, 100.01 + round));
        TIME("100,000 keys: add a key", move(round));
        act("DioSheet", "keys.select-now");
        TIME("100,000 keys: move a key", shift_keys(DIO_SHEET(sheet)));
        TIME("100,000 keys: select all", act("DioSheet", "keys.select-all"));
        TIME("100,000 keys: move all", shift_keys(DIO_SHEET(sheet)));
        dio_sheet_show_curves(DIO_SHEET(sheet), TRUE);
        TIME("100,000 keys: paint the curves", bench_paint(sheet));
    }
}

static void time_proxies(DioDocument *built, const char *folder)
{
    g_autoptr(DioDocument) model = dio_document_new();

    dio_edit_add(model, dio_document_get_primary(model), &dio_box_type, NULL, NULL);
    g_autoptr(GString) text = g_string_new(NULL);
    dio_project_write(dio_document_get_scene(model), NULL, text);
    for (guint i = 0; i < 1000; i++) {
        g_autofree char *path = g_strdup_printf("%s/model-%u.diorama", folder, i);
        DioObject *proxy = dio_graph_create(dio_document_get_graph(built), &dio_proxy_type);

        g_file_set_contents_full(path, text->str, -1, G_FILE_SET_CONTENTS_NONE, 0600, NULL);
        dio_object_set_named(proxy, "file", &DIO_VALUE_FILE(path));
        place(built, i, proxy);
    }
    show(built, "files", "1,000 proxies: show");

    for (guint round = 0; round < ROUNDS; round++) {
        dio_editor_show_panel(editor, "scene");
        TIME("1,000 proxies: expand all", dio_editor_run(editor, "expand-all"));
        TIME("1,000 proxies: select one", bench_select(NULL, round * 200));
        TIME("1,000 proxies: move one", move(round));
        TIME("1,000 proxies: duplicate one", dio_editor_run(editor, "duplicate"));
        dio_editor_run(editor, "collapse-all");
    }
}

static void time_history(DioDocument *built, const char *folder)
{
    enum { N_STEPS = 50000 };

    dio_edit_add(built, dio_document_get_primary(built), &dio_box_type, NULL, NULL);
    show(built, "fields", "50,000 steps: show");
    for (guint i = 0; i < N_STEPS; i++)
        move(i);
    TIME("50,000 steps: open the history", dio_editor_show_panel(editor, "history"));

    for (guint round = 0; round < ROUNDS; round++) {
        TIME("50,000 steps: add one", move(round));
        TIME("50,000 steps: undo one", dio_editor_run(editor, "undo"));
        TIME("50,000 steps: undo all", dio_document_go_to(document, 1));
        dio_document_go_to(document, N_STEPS);
    }
}

void bench_wide(const char *folder, const char *name)
{
    static const struct {
        const char *name;
        void (*run)(DioDocument *built, const char *folder);
    } scenes[] = {
        {"children", time_children}, {"engines", time_engines}, {"keys", time_keys},
        {"proxies", time_proxies},   {"history", time_history},
    };

    bench_attach();
    for (gsize i = 0; i < G_N_ELEMENTS(scenes); i++) {
        g_autoptr(DioDocument) built = dio_document_new();

        if (!name || g_str_equal(name, scenes[i].name))
            scenes[i].run(built, folder);
        bench_print();
    }
}
