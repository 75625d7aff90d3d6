/* The editor for a colour: a swatch that opens GTK's picker, with presets and exact components. */
#include "app/inspector/value-editor-private.h"

#include "scene/explain/describe.h"

#define CHECK_SIZE 5
#define PLANE_SIZE 150

static const struct {
    const char *name;
    DioColor color;
} presets[] = {
    {N_("Red"), {0.88, 0.11, 0.14, 1}},    {N_("Orange"), {1, 0.47, 0, 1}},
    {N_("Yellow"), {0.96, 0.83, 0.18, 1}}, {N_("Green"), {0.18, 0.76, 0.35, 1}},
    {N_("Blue"), {0.21, 0.52, 0.89, 1}},   {N_("Purple"), {0.57, 0.25, 0.67, 1}},
    {N_("Brown"), {0.6, 0.42, 0.27, 1}},   {N_("White"), {1, 1, 1, 1}},
    {N_("Grey"), {0.5, 0.5, 0.5, 1}},      {N_("Black"), {0, 0, 0, 1}},
};

static void draw_swatch(GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer data)
{
    const DioColor *color = data;

    cairo_set_source_rgb(cr, 0.85, 0.85, 0.85);
    cairo_paint(cr);
    cairo_set_source_rgb(cr, 0.55, 0.55, 0.55);
    for (int y = 0; color->a < 1 && y < height; y += CHECK_SIZE)
        for (int x = y % (2 * CHECK_SIZE); x < width; x += 2 * CHECK_SIZE)
            cairo_rectangle(cr, x, y, CHECK_SIZE, CHECK_SIZE);
    cairo_fill(cr);
    cairo_set_source_rgba(cr, color->r, color->g, color->b, color->a);
    cairo_paint(cr);
}

GtkWidget *dio_swatch_new(void)
{
    GtkWidget *self = g_object_new(GTK_TYPE_DRAWING_AREA, "overflow", GTK_OVERFLOW_HIDDEN, "valign",
                                   GTK_ALIGN_CENTER, NULL);
    DioColor *color = g_new0(DioColor, 1);

    g_object_set_data_full(G_OBJECT(self), "dio-color", color, g_free);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(self), draw_swatch, color, NULL);
    gtk_widget_add_css_class(self, "dio-swatch");
    return self;
}

static DioColor *get_swatch_color(GtkWidget *swatch)
{
    return g_object_get_data(G_OBJECT(swatch), "dio-color");
}

void dio_swatch_set_color(GtkWidget *self, DioColor color)
{
    const DioValue old = DIO_VALUE(COLOR, .color = *get_swatch_color(self));

    if (dio_value_equal(&old, &DIO_VALUE(COLOR, .color = color)))
        return;
    *get_swatch_color(self) = color;
    gtk_widget_queue_draw(self);
}

static GtkColorChooser *get_picker(DioValueEditor *self)
{
    return self->popover ? g_object_get_data(G_OBJECT(self->popover), "dio-picker") : NULL;
}

static double tidy(float channel)
{
    return round((double) channel * 1000) / 1000;
}

/* All that is tried while the picker is open is one step. */
static void take_color(DioValueEditor *self, DioColor color)
{
    const DioEditPhase input = self->started ? DIO_PHASE_MORE : DIO_PHASE_ONCE;

    self->started = TRUE;
    dio_value_editor_replace(self, &DIO_VALUE(COLOR, .color = color), input);
}

static void on_picked(DioValueEditor *self, GParamSpec *spec, GtkColorChooser *picker)
{
    GdkRGBA rgba;

    if (self->showing)
        return;
    gtk_color_chooser_get_rgba(picker, &rgba);
    /* Setting the picker from its own colour would lose the hue of a grey. */
    self->typed = TRUE;
    take_color(self,
               (DioColor){tidy(rgba.red), tidy(rgba.green), tidy(rgba.blue), tidy(rgba.alpha)});
    self->typed = FALSE;
}

static void on_preset(DioValueEditor *self, GtkButton *button)
{
    DioColor color = *get_swatch_color(gtk_button_get_child(button));

    color.a = self->value.color.a;
    take_color(self, color);
}

static GtkWidget *make_presets(DioValueEditor *self)
{
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, NULL);

    for (gsize i = 0; i < G_N_ELEMENTS(presets); i++) {
        GtkWidget *button = dio_box_add(
            box, dio_small_button_new(NULL, _(presets[i].name), G_CALLBACK(on_preset), self));
        GtkWidget *swatch = dio_swatch_new();

        dio_swatch_set_color(swatch, presets[i].color);
        gtk_button_set_child(GTK_BUTTON(button), swatch);
        gtk_widget_add_css_class(button, "dio-preset");
    }
    return box;
}

static GtkWidget *find_descendant(GtkWidget *widget, const char *css_name)
{
    GtkWidget *found = g_str_equal(gtk_widget_get_css_name(widget), css_name) ? widget : NULL;

    for (GtkWidget *child = gtk_widget_get_first_child(widget); child && !found;
         child = gtk_widget_get_next_sibling(child))
        found = find_descendant(child, css_name);
    return found;
}

/* GTK has no properties for these, so they are done only where its parts are as expected. */
static void adapt_picker(GtkWidget *picker, DioValueEditor *self)
{
    GtkWidget *plane = find_descendant(picker, "plane");
    GtkWidget *entry = find_descendant(picker, "entry");

    /* It asks for 300 pixels square, which would hide the scene that is being coloured. */
    if (plane)
        gtk_widget_set_size_request(plane, PLANE_SIZE, PLANE_SIZE);
    if (GTK_IS_ENTRY(entry))
        g_signal_connect_object(entry, "activate", G_CALLBACK(dio_value_editor_finish), self,
                                G_CONNECT_SWAPPED | G_CONNECT_AFTER);
}

static void on_popover_closed(DioValueEditor *self)
{
    dio_value_editor_finish_numbers(self);
    memset(self->parts, 0, sizeof self->parts);
    g_clear_weak_pointer(&self->popover);
}

static void on_clicked(DioValueEditor *self)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *picker = g_object_new(GTK_TYPE_COLOR_CHOOSER_WIDGET, "show-editor", TRUE,
                                     "use-alpha", !self->opaque, NULL);
    GtkWidget *numbers = g_object_new(GTK_TYPE_BOX, "homogeneous", TRUE, "spacing", 2, NULL);

    adapt_picker(picker, self);
    dio_box_add(box, make_presets(self));
    dio_box_add(box, picker);
    dio_box_add(box, numbers);
    for (guint i = 0; i < (self->opaque ? 3 : 4); i++)
        dio_box_add(numbers, dio_value_editor_add_number(self, i, (DioRange){0, 1}));

    self->started = FALSE;
    dio_value_editor_pop_up(self, box);
    g_object_set_data(G_OBJECT(self->popover), "dio-picker", picker);
    dio_value_editor_update(self);
    GtkWidget *entry = find_descendant(picker, "entry");
    if (entry)
        gtk_widget_grab_focus(entry);
    g_signal_connect_object(picker, "notify::rgba", G_CALLBACK(on_picked), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(self->popover, "closed", G_CALLBACK(on_popover_closed), self,
                            G_CONNECT_SWAPPED);
}

static void build_color(DioValueEditor *self)
{
    self->body = dio_swatch_new();
    self->control = dio_box_add(GTK_WIDGET(self),
                                dio_picker_new(self->body, FALSE, G_CALLBACK(on_clicked), self));
}

static void update_picker(GtkColorChooser *picker, DioColor color)
{
    GdkRGBA old;

    gtk_color_chooser_get_rgba(picker, &old);
    if (tidy(old.red) == color.r && tidy(old.green) == color.g && tidy(old.blue) == color.b &&
        tidy(old.alpha) == color.a)
        return;
    gtk_color_chooser_set_rgba(picker, &(GdkRGBA){CLAMP(color.r, 0, 1), CLAMP(color.g, 0, 1),
                                                  CLAMP(color.b, 0, 1), CLAMP(color.a, 0, 1)});
}

static void show_color(DioValueEditor *self)
{
    const DioColor color = self->value.color;
    g_autofree char *text = dio_describe_color(color);

    dio_picker_set_text(self->control, self->mixed ? _("Mixed") : text, self->mixed != 0);
    dio_swatch_set_color(self->body, self->mixed ? (DioColor){0} : color);
    gtk_widget_set_sensitive(self->control, !self->read_only);
    dio_value_editor_show_numbers(self);
    if (get_picker(self) && !self->typed)
        update_picker(get_picker(self), color);
}

const DioEditorKind dio_color_editor = {build_color, show_color, dio_value_editor_finish_numbers};
