#include "app/inspector/controls.h"

#include "app/widgets.h"

/* A refresh may take this share of the time, once it takes more than QUICK_US. */
#define SPACING 8
#define QUICK_US 3000

void dio_widget_set_tooltip(GtkWidget *widget, const char *text)
{
    if (g_strcmp0(gtk_widget_get_tooltip_text(widget), text) != 0)
        gtk_widget_set_tooltip_text(widget, text);
}

void dio_control_describe(GtkWidget *widget, const char *name, const char *tooltip)
{
    /* Rows describe themselves on every refresh, and each update is a message on the bus. */
    if (g_strcmp0(g_object_get_data(G_OBJECT(widget), "dio-name"), name) != 0) {
        g_object_set_data_full(G_OBJECT(widget), "dio-name", g_strdup(name), g_free);
        dio_widget_set_accessible_name(widget, name);
        /* The focus goes to the button inside. */
        if (GTK_IS_MENU_BUTTON(widget))
            dio_widget_set_accessible_name(gtk_widget_get_first_child(widget), name);
    }
    if (tooltip)
        dio_widget_set_tooltip(widget, tooltip);
}

void dio_widget_set_class(GtkWidget *widget, const char *css_class, gboolean present)
{
    if (!gtk_widget_has_css_class(widget, css_class) == !present)
        return;
    if (present)
        gtk_widget_add_css_class(widget, css_class);
    else
        gtk_widget_remove_css_class(widget, css_class);
}

GtkWidget *dio_box_add(GtkWidget *box, GtkWidget *child)
{
    gtk_box_append(GTK_BOX(box), child);
    return child;
}

GtkWidget *dio_short_label_new(const char *text, const char *css_class)
{
    GtkWidget *label = g_object_new(GTK_TYPE_LABEL, "label", text, "xalign", 0.0f, "ellipsize",
                                    PANGO_ELLIPSIZE_END, "single-line-mode", TRUE, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    return label;
}

GtkWidget *dio_long_label_new(const char *css_class)
{
    GtkWidget *label =
        g_object_new(GTK_TYPE_LABEL, "xalign", 0.0f, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "hexpand", TRUE, "max-width-chars", 20, NULL);
    if (css_class)
        gtk_widget_add_css_class(label, css_class);
    return label;
}

static GtkWidget *make_small(GtkWidget *button, GCallback clicked, gpointer data)
{
    gtk_widget_add_css_class(button, "flat");
    gtk_widget_add_css_class(button, "dio-small");
    gtk_widget_set_valign(button, GTK_ALIGN_CENTER);
    if (clicked)
        g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

GtkWidget *dio_small_button_new(const char *icon, const char *name, GCallback clicked,
                                gpointer data)
{
    GtkWidget *button = icon ? gtk_button_new_from_icon_name(icon) : gtk_button_new();
    dio_control_describe(button, name, name);
    return make_small(button, clicked, data);
}

GtkWidget *dio_small_text_button_new(const char *text, GCallback clicked, gpointer data)
{
    GtkWidget *button = gtk_button_new();
    gtk_button_set_child(GTK_BUTTON(button), dio_short_label_new(text, NULL));
    dio_control_describe(button, text, NULL);
    return make_small(button, clicked, data);
}

void dio_small_button_set_text(GtkWidget *button, const char *text)
{
    GtkLabel *label = GTK_LABEL(gtk_button_get_child(GTK_BUTTON(button)));

    if (g_str_equal(gtk_label_get_label(label), text))
        return;
    gtk_label_set_label(label, text);
    dio_control_describe(button, text, NULL);
}

GtkWidget *dio_picker_new(GtkWidget *icon, gboolean arrow, GCallback clicked, gpointer data)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *button = g_object_new(GTK_TYPE_BUTTON, "child", box, "hexpand", TRUE, NULL);
    GtkWidget *text = g_object_new(GTK_TYPE_INSCRIPTION, "hexpand", TRUE, "valign",
                                   GTK_ALIGN_CENTER, "min-chars", 3, "nat-chars", 8,
                                   "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);

    if (icon)
        dio_box_add(box, icon);
    g_object_set_data(G_OBJECT(button), "dio-text", dio_box_add(box, text));
    if (arrow)
        dio_box_add(box, gtk_image_new_from_icon_name("pan-down-symbolic"));
    gtk_widget_add_css_class(button, "dio-picker");
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

void dio_picker_set_text(GtkWidget *self, const char *text, gboolean dim)
{
    GtkInscription *inscription = g_object_get_data(G_OBJECT(self), "dio-text");

    dio_widget_set_class(GTK_WIDGET(inscription), "dim-label", dim);
    if (g_strcmp0(text, gtk_inscription_get_text(inscription)) == 0)
        return;
    gtk_inscription_set_text(inscription, text);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
}

GtkWidget *dio_line_new(GtkWidget *label, GtkWidget *content)
{
    GtkWidget *grid = g_object_new(GTK_TYPE_GRID, "column-homogeneous", TRUE, NULL);

    gtk_grid_attach(GTK_GRID(grid), label, 0, 0, 2, 1);
    gtk_grid_attach(GTK_GRID(grid), content, 2, 0, 3, 1);
    gtk_widget_add_css_class(grid, "dio-line");
    return grid;
}

GtkWidget *dio_line_label_new(const char *text)
{
    /* A label that wraps is measured again for each width, so short ones never do. */
    enum { SHORT = 16 };
    GtkWidget *label = dio_short_label_new(text, "dio-label");

    if (g_utf8_strlen(text, -1) > SHORT)
        g_object_set(label, "single-line-mode", FALSE, "wrap", TRUE, "wrap-mode",
                     PANGO_WRAP_WORD_CHAR, "lines", 2, NULL);
    return label;
}

void dio_line_widen_label(GtkWidget *line, gboolean wide)
{
    GtkLayoutManager *grid = gtk_widget_get_layout_manager(line);
    const int span = wide ? 4 : 2;

    g_object_set(gtk_layout_manager_get_layout_child(grid, gtk_widget_get_first_child(line)),
                 "column-span", span, NULL);
    g_object_set(gtk_layout_manager_get_layout_child(grid, gtk_widget_get_last_child(line)),
                 "column", span, "column-span", 5 - span, NULL);
}

GtkWidget *dio_tail_new(void)
{
    /* Tab goes from number to number; the context menu has what these buttons do. */
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "hexpand", FALSE, "can-focus", FALSE, NULL);

    gtk_widget_add_css_class(box, "dio-tail");
    return box;
}

static void on_report(GSimpleAction *action, GVariant *message, gpointer editor)
{
    dio_editor_toast(editor, g_variant_get_string(message, NULL), FALSE);
}

void dio_widget_report_input_to(GtkWidget *widget, DioEditor *editor)
{
    static const GActionEntry entry = {"report", on_report, "s"};
    g_autoptr(GSimpleActionGroup) group = g_simple_action_group_new();

    g_action_map_add_action_entries(G_ACTION_MAP(group), &entry, 1, editor);
    gtk_widget_insert_action_group(widget, "input", G_ACTION_GROUP(group));
}

GdkRGBA dio_widget_get_color(GtkWidget *widget, const char *name)
{
    GtkStyleContext *style = gtk_widget_get_style_context(widget);
    GdkRGBA color;

    if (!name || !gtk_style_context_lookup_color(style, name, &color))
        gtk_style_context_get_color(style, &color);
    return color;
}

double dio_adjust_alpha(double alpha)
{
    /* What is fainter than this is a tint behind text. */
    const double tint = 0.2;

    return alpha > tint && adw_style_manager_get_high_contrast(adw_style_manager_get_default())
               ? (1 + alpha) / 2
               : alpha;
}

void dio_widget_snapshot_icon(GtkWidget *widget, GtkSnapshot *snapshot, const char *name,
                              const GdkRectangle *box, GdkRGBA color)
{
    g_autoptr(GtkIconPaintable) icon = gtk_icon_theme_lookup_icon(
        gtk_icon_theme_get_for_display(gtk_widget_get_display(widget)), name, NULL, box->width,
        gtk_widget_get_scale_factor(widget), gtk_widget_get_direction(widget), 0);
    const GdkRGBA colors[] = {color, color, color, color};

    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot, &GRAPHENE_POINT_INIT(box->x, box->y));
    gtk_symbolic_paintable_snapshot_symbolic(GTK_SYMBOLIC_PAINTABLE(icon), snapshot, box->width,
                                             box->height, colors, G_N_ELEMENTS(colors));
    gtk_snapshot_restore(snapshot);
}

const char *dio_type_get_icon(const DioType *type)
{
    while (type && !type->icon)
        type = type->parent;
    return type ? type->icon : "dio-inspector-object-symbolic";
}

void dio_image_set_icon(GtkWidget *image, const char *icon)
{
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(image)), icon) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(image), icon);
}

static void detach_popover(GtkWidget *popover)
{
    if (gtk_widget_get_parent(popover))
        gtk_widget_unparent(popover);
}

static gboolean detach_popover_in_idle(gpointer popover)
{
    detach_popover(popover);
    return G_SOURCE_REMOVE;
}

/* A menu closes before its action runs, and the action is found through the parent. */
static void on_popover_closed(GtkWidget *popover)
{
    g_idle_add_full(G_PRIORITY_DEFAULT, detach_popover_in_idle, g_object_ref(popover),
                    g_object_unref);
}

void dio_popover_show_once(GtkPopover *popover, GtkWidget *anchor)
{
    /* Or what expands inside it would stretch the anchor. */
    g_object_set(popover, "hexpand", FALSE, "vexpand", FALSE, NULL);
    gtk_widget_set_parent(GTK_WIDGET(popover), anchor);
    g_signal_connect(popover, "closed", G_CALLBACK(on_popover_closed), NULL);
    g_signal_connect_object(anchor, "destroy", G_CALLBACK(detach_popover), popover,
                            G_CONNECT_SWAPPED);
    gtk_popover_popup(popover);
}

void dio_menu_show_once(GMenu *menu, GtkWidget *anchor, const GdkRectangle *at)
{
    GtkPopover *popover = GTK_POPOVER(gtk_popover_menu_new_from_model(G_MENU_MODEL(menu)));

    gtk_popover_set_has_arrow(popover, FALSE);
    gtk_popover_set_pointing_to(popover, at);
    if (at)
        gtk_widget_set_halign(GTK_WIDGET(popover), GTK_ALIGN_START);
    dio_popover_show_once(popover, anchor);
}

void dio_widget_on_secondary_press(GtkWidget *widget, GCallback pressed, gpointer data)
{
    GtkGesture *click = gtk_gesture_click_new();

    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(click), GDK_BUTTON_SECONDARY);
    gtk_event_controller_set_propagation_phase(GTK_EVENT_CONTROLLER(click), GTK_PHASE_CAPTURE);
    g_signal_connect_swapped(click, "pressed", pressed, data);
    gtk_widget_add_controller(widget, GTK_EVENT_CONTROLLER(click));
}

void dio_list_item_set_name(GtkListItem *item, const char *name)
{
    dio_control_describe(gtk_widget_get_parent(gtk_list_item_get_child(item)), name, NULL);
}

struct DioRefresher {
    GtkWidget *panel;
    void (*refresh)(gpointer panel);
    gint64 not_before;
    guint source;
};

static gboolean run_refresh(gpointer data)
{
    DioRefresher *self = data;
    const gint64 start = g_get_monotonic_time();

    self->source = 0;
    self->refresh(self->panel);

    const gint64 end = g_get_monotonic_time();
    self->not_before = end - start > QUICK_US ? end + (end - start) * SPACING : 0;
    return G_SOURCE_REMOVE;
}

void dio_refresher_queue(DioRefresher *self)
{
    if (self->source || !gtk_widget_get_mapped(self->panel))
        return;

    const gint64 wait = self->not_before - g_get_monotonic_time();
    self->source = g_timeout_add_full(G_PRIORITY_HIGH_IDLE, (guint) (MAX(wait, 0) / 1000),
                                      run_refresh, self, NULL);
}

static void cancel_refresh(DioRefresher *self)
{
    g_clear_handle_id(&self->source, g_source_remove);
}

void dio_refresher_queue_now(DioRefresher *self)
{
    cancel_refresh(self);
    self->not_before = 0;
    dio_refresher_queue(self);
}

DioRefresher *dio_refresher_new(GtkWidget *panel, void (*refresh)(gpointer panel))
{
    DioRefresher *self = g_new0(DioRefresher, 1);

    *self = (DioRefresher){panel, refresh};
    g_object_set_data_full(G_OBJECT(panel), "dio-refresher", self, g_free);
    g_signal_connect_data(panel, "map", G_CALLBACK(dio_refresher_queue_now), self, NULL,
                          G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_swapped(panel, "unmap", G_CALLBACK(cancel_refresh), self);
    return self;
}
