#include "app/inspector/world-section.h"

#include "app/inspector/controls.h"
#include "app/inspector/fold.h"
#include "app/inspector/value-editor.h"
#include "scene/explain/describe.h"
#include "scene/explain/leaf.h"

#include <glib/gi18n-lib.h>

/* The innermost ones, of a deeper stack. */
#define MAX_STEPS 24

typedef enum { POSITION, ROTATION, SCALE, MATRIX, N_VALUES } Value;

static const DioField fields[N_VALUES] = {
    {.kind = DIO_KIND_VEC3, .label = N_("World Position"), .unit = DIO_UNIT_METRES},
    {.kind = DIO_KIND_ROTATION, .label = N_("World Rotation")},
    {.kind = DIO_KIND_VEC3, .label = N_("World Scale")},
    {.kind = DIO_KIND_MATRIX, .label = N_("World Matrix")},
};

typedef struct {
    DioEditor *editor;
    DioPath *path; /* owned */
    GtkWidget *line, *button, *effect;
} Step;

typedef struct {
    DioEditor *editor;
    DioPath *path; /* owned */
    DioFold fold;
    GtkWidget *values[N_VALUES];
    GtkWidget *heading;
    Step steps[MAX_STEPS];
} World;

static void on_step_clicked(Step *step)
{
    dio_selection_set_one(dio_editor_get_selection(step->editor), step->path);
}

/* The components in a few digits; NULL where all are @neutral. The caller frees it. */
static char *describe_vector(DioVec3 vector, double neutral)
{
    if (dio_vec3_distance(vector, dio_vec3(neutral, neutral, neutral)) < 1e-9)
        return NULL;

    g_autofree char *x = dio_describe_number(vector.x, DIO_UNIT_NONE);
    g_autofree char *y = dio_describe_number(vector.y, DIO_UNIT_NONE);
    g_autofree char *z = dio_describe_number(vector.z, DIO_UNIT_NONE);
    return g_strjoin("; ", x, y, z, NULL);
}

static GString *start_line(GString *text)
{
    return g_string_append(text, text->len ? "\n" : "");
}

/* What @step's node does to the child at @index. */
static char *describe_step(const DioPath *step, guint index, const DioView *view)
{
    GString *text = g_string_new(NULL);
    DioMat4 outer, inner, local, unsheared;
    DioVec3 translation, scale;
    DioQuat rotation;

    dio_path_get_world(step, view, &outer);
    inner = outer;
    dio_node_place(dio_path_get_node(step), index, view, &inner);
    if (dio_mat4_invert(&outer, &local)) {
        dio_mat4_multiply(&local, &inner, &local);
    } else {
        local = dio_mat4_identity;
        dio_node_place(dio_path_get_node(step), index, view, &local);
    }
    dio_mat4_decompose(&local, &translation, &rotation, &scale);
    g_autofree char *move = describe_vector(translation, 0), *size = describe_vector(scale, 1),
                    *turn = describe_vector(
                        dio_rotation_to_angles(dio_rotation_from_quat(rotation)), 0);
    if (move)
        g_string_append_printf(start_line(text), _("Move %s"), move);
    if (turn)
        g_string_append_printf(start_line(text), _("Rotate %s"), turn);
    if (size)
        g_string_append_printf(start_line(text), _("Scale %s"), size);
    dio_mat4_compose(translation, rotation, scale, &unsheared);
    if (!dio_mat4_near(&local, &unsheared, 1e-6))
        g_string_append(start_line(text), _("Shear"));
    if (text->len == 0)
        g_string_append(text, _("No change"));
    return g_string_free(text, FALSE);
}

static void show_step(World *self, Step *step, DioPath *path, const DioPath *child)
{
    if (!step->line) {
        step->editor = self->editor;
        step->button = dio_small_text_button_new("", G_CALLBACK(on_step_clicked), step);
        step->effect = dio_long_label_new("dio-note");
        step->line = dio_box_add(self->fold.body, dio_line_new(step->button, step->effect));
        gtk_widget_add_css_class(step->button, "dio-link");
        gtk_widget_set_halign(step->button, GTK_ALIGN_START);
        gtk_widget_set_valign(step->button, GTK_ALIGN_START);
        gtk_widget_set_tooltip_text(step->button, _("Select this node"));
    }

    const DioNode *node = dio_path_get_node(path);
    /* Only links with data of their own are placed apart. */
    const guint index = child && child->link->use ? dio_link_get_index(child->link) : 0;
    g_autofree char *effect = describe_step(path, index, dio_editor_get_view(self->editor));

    step->path = dio_path_ref(path);
    dio_small_button_set_text(step->button, dio_object_get_label(node));
    gtk_label_set_label(GTK_LABEL(step->effect), effect);
}

static gboolean is_placing(const GPtrArray *steps, guint index)
{
    const DioNode *node = dio_path_get_node(steps->pdata[index]);

    if (index + 1 == steps->len)
        return dio_object_is_a(node, &dio_transform_type);
    return dio_node_get_class(node)->place != NULL;
}

static void forget_steps(World *self)
{
    for (guint i = 0; i < MAX_STEPS; i++)
        g_clear_pointer(&self->steps[i].path, dio_path_unref);
}

static void show_stack(World *self)
{
    g_autoptr(GPtrArray) steps = dio_path_list_steps(self->path);
    guint first = steps->len, n = 0;

    while (first > 0 && n < MAX_STEPS)
        n += is_placing(steps, --first);
    n = 0;
    for (guint i = first; i < steps->len; i++)
        if (is_placing(steps, i))
            show_step(self, &self->steps[n++], steps->pdata[i],
                      i + 1 < steps->len ? steps->pdata[i + 1] : NULL);
    for (guint i = 0; i < MAX_STEPS && self->steps[i].line; i++)
        gtk_widget_set_visible(self->steps[i].line, i < n);
    gtk_label_set_label(GTK_LABEL(self->heading), n == 0 ? _("No transform applies")
                                                  : first > 0
                                                      ? _("The innermost transforms")
                                                      : _("Transforms, from the root down"));
}

static void make_body(World *self)
{
    for (guint i = 0; i < N_VALUES; i++) {
        const char *label = _(fields[i].label);
        dio_box_add(self->fold.body, dio_short_label_new(label, "dio-label"));
        self->values[i] = dio_box_add(
            self->fold.body, dio_value_editor_new(label, &fields[i], fields[i].kind, FALSE));
        dio_value_editor_set_read_only(DIO_VALUE_EDITOR(self->values[i]), TRUE);
    }
    self->heading = dio_box_add(self->fold.body, dio_short_label_new("", "dio-label"));
}

static void update(gpointer data)
{
    World *self = data;
    DioValue values[N_VALUES];
    DioQuat rotation;

    forget_steps(self);
    if (!self->path || !self->fold.open)
        return;
    if (!self->heading)
        make_body(self);
    for (guint i = 0; i < N_VALUES; i++)
        dio_value_init(&values[i], fields[i].kind, FALSE);
    dio_path_get_inner_world(self->path, dio_editor_get_view(self->editor), &values[MATRIX].matrix);
    dio_mat4_decompose(&values[MATRIX].matrix, &values[POSITION].vec3, &rotation,
                       &values[SCALE].vec3);
    values[ROTATION].rotation = dio_rotation_from_quat(rotation);
    for (guint i = 0; i < N_VALUES; i++)
        dio_value_editor_set_value(DIO_VALUE_EDITOR(self->values[i]), &values[i], 0);
    show_stack(self);
}

void dio_world_section_refresh(GtkWidget *widget, DioPath *path)
{
    World *self = g_object_get_data(G_OBJECT(widget), "dio-world");

    if (path)
        dio_path_ref(path);
    g_clear_pointer(&self->path, dio_path_unref);
    self->path = path;
    gtk_widget_set_visible(widget, path != NULL);
    update(self);
}

static void world_free(gpointer data)
{
    World *self = data;

    forget_steps(self);
    g_clear_pointer(&self->path, dio_path_unref);
    g_free(self);
}

GtkWidget *dio_world_section_new(DioEditor *editor)
{
    World *self = g_new0(World, 1);

    self->editor = editor;
    dio_fold_init(&self->fold, "dio-inspector-world-symbolic", update, self);
    dio_fold_set_title(&self->fold, _("In the World"), "");
    gtk_widget_set_tooltip_text(self->fold.button,
                                _("The world matrix, and the transforms that make it"));
    g_object_set_data_full(G_OBJECT(self->fold.widget), "dio-world", self, world_free);
    return self->fold.widget;
}
