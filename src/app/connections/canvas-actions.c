#include "app/connections/canvas.h"
#include "app/connections/choosers.h"
#include "app/timeline/tool-bar.h"
#include "edit/animation/wiring.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

#define ZOOM_STEP 1.25

/* Where the context menu was asked for. */
static DioVec2 get_menu_point(DioCanvas *self)
{
    return self->drag.start;
}

static void on_delete(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioCanvas *self = data;
    g_autoptr(GError) error = NULL;

    dio_canvas_cancel_drag(self);
    dio_document_begin(self->document,
                       self->wire.object ? _("Disconnect") : _("Delete from Canvas"));
    if (self->wire.object) {
        g_signal_emit_by_name(self, "pin", self->wire.object, FALSE);
        dio_edit_disconnect(self->document, self->wire);
    }
    for (guint i = 0; i < self->diagram->boxes->len && !error; i++) {
        const DioDiagramBox *box = self->diagram->boxes->pdata[i];
        if (box->selected && dio_edit_remove_from_wiring(self->document, box->object, &error))
            g_signal_emit_by_name(self, "unpin", box->object);
    }
    dio_document_end(self->document, !error);
    dio_editor_report(self->editor, error);
    const DioPort cursor = self->cursor;
    dio_canvas_select(self, NULL);
    self->cursor = cursor;
    g_signal_emit_by_name(self, "settled");
}

static void on_select_all(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioCanvas *self = data;
    dio_canvas_select(self, NULL);
    for (guint i = 0; i < self->diagram->boxes->len; i++)
        ((DioDiagramBox *) self->diagram->boxes->pdata[i])->selected = TRUE;
}

static void on_escape(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dio_canvas_cancel_drag(self);
    dio_canvas_select(self, NULL);
}

static void on_fit(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    dio_canvas_fit(self);
}

static void on_zoom(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const gboolean in = g_str_equal(g_action_get_name(G_ACTION(action)), "zoom-in");
    dio_canvas_zoom(self, in ? ZOOM_STEP : 1 / ZOOM_STEP,
                    (DioVec2){gtk_widget_get_width(self) / 2.0, gtk_widget_get_height(self) / 2.0});
}

static void on_arrange(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioCanvas *self = data;
    g_autoptr(GError) error = NULL;

    dio_edit_tidy_diagram(self->document, self->diagram, &error);
    dio_editor_report(self->editor, error);
    dio_canvas_fit(self);
}

/* The parameter says whether the row under the menu gives the value. */
static void on_choose(GSimpleAction *action, GVariant *as_source, gpointer data)
{
    DioCanvas *self = data;
    const DioVec2 point = get_menu_point(self);
    const DioCanvasHit hit = dio_canvas_pick(self, point);
    const GdkRectangle place = dio_canvas_from_diagram(self, point);

    dio_choose_engine(&(DioChoosing){self->editor, gtk_widget_get_parent(GTK_WIDGET(self)), place,
                                     hit.port, g_variant_get_boolean(as_source), !hit.box, point});
}

static void on_components(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    const DioCanvasHit hit = dio_canvas_pick(self, get_menu_point(self));
    if (hit.port.object)
        dio_diagram_box_toggle_components(hit.box, hit.port.field);
    gtk_widget_queue_draw(self);
}

static void on_expand(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DioDiagramBox *box = dio_canvas_pick(self, get_menu_point(self)).box;

    if (box) {
        box->expanded = !box->expanded;
        dio_diagram_box_refresh(box);
    }
    gtk_widget_queue_draw(self);
}

/* A title shows its object's fields, and a row asks what to wire it to. */
static void on_open(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioCanvas *self = data;

    if (self->drag.gesture != DIO_CANVAS_IDLE || !dio_canvas_locate_cursor(self, &self->drag.start))
        return;

    const DioCanvasHit hit = dio_canvas_pick(self, self->drag.start);
    if (hit.port.object) {
        gtk_widget_activate_action(GTK_WIDGET(self), "canvas.choose", "b",
                                   !dio_field_can_be_driven(hit.port.field));
    } else {
        dio_canvas_inspect(self, hit.box);
        dio_editor_show_panel(self->editor, "fields");
    }
}

static void on_disconnect(GSimpleAction *action, GVariant *parameter, gpointer data)
{
    DioCanvas *self = data;
    const DioPort port = dio_canvas_pick(self, get_menu_point(self)).port;

    dio_canvas_select(self, NULL);
    self->wire = port;
    on_delete(action, parameter, self);
}

static void add_port_items(GMenu *menu, DioPort port)
{
    if (dio_field_can_be_driven(port.field))
        g_menu_append(menu, _("Drive With…"), "canvas.choose(false)");
    if (dio_canvas_shows_output(port))
        g_menu_append(menu, _("Connect To…"), "canvas.choose(true)");
    if (dio_wire_find(port))
        g_menu_append(menu, _("Disconnect"), "canvas.disconnect");
    if (!(port.field->flags & DIO_FIELD_MULTI) &&
        dio_kind_component_name(dio_object_get_kind(port.object, port.field), 0))
        g_menu_append(menu, _("Show or Hide Components"), "canvas.components");
}

static void show_menu(DioCanvas *self, DioVec2 point)
{
    const GdkRectangle place = dio_canvas_from_diagram(self, point);
    const DioCanvasHit hit = dio_canvas_pick(self, point);
    g_autoptr(GMenu) menu = g_menu_new();

    dio_canvas_cancel_drag(self);
    self->drag.start = point;
    if (!hit.box || !hit.box->selected)
        dio_canvas_select(self, hit.box);
    if (!hit.box)
        self->wire = dio_canvas_pick_wire(self, point);

    if (hit.port.object)
        add_port_items(menu, hit.port);
    if (hit.box && hit.box->has_more)
        g_menu_append(menu, hit.box->expanded ? _("Show Fewer Fields") : _("Show More Fields"),
                      "canvas.expand");
    if (hit.box)
        g_menu_append(dio_menu_add_section(menu),
                      dio_object_is_engine(hit.box->object) ? _("Delete Engine")
                                                            : _("Disconnect All and Put Away"),
                      "canvas.delete");
    else if (self->wire.object)
        g_menu_append(menu, _("Disconnect"), "canvas.delete");
    else
        g_menu_append(menu, _("Add Engine…"), "canvas.choose(false)");

    GMenu *section = dio_menu_add_section(menu);
    g_menu_append(section, _("Arrange"), "canvas.arrange");
    g_menu_append(section, _("Fit in View"), "canvas.fit");
    dio_menu_popup_at(menu, gtk_widget_get_parent(GTK_WIDGET(self)), place.x, place.y);
}

static void on_secondary_click(DioCanvas *self, int n_presses, double x, double y)
{
    show_menu(self, dio_canvas_to_diagram(self, x, y));
}

static void on_menu(GSimpleAction *action, GVariant *parameter, gpointer self)
{
    DioVec2 point = dio_canvas_to_diagram(self, 1, 1);

    dio_canvas_locate_cursor(self, &point);
    show_menu(self, point);
}

void dio_canvas_add_actions(DioCanvas *self, GtkWidget *panel)
{
    static const GActionEntry entries[] = {
        {"delete", on_delete},
        {"select-all", on_select_all},
        {"escape", on_escape},
        {"fit", on_fit},
        {"zoom-in", on_zoom},
        {"zoom-out", on_zoom},
        {"arrange", on_arrange},
        {"choose", on_choose, "b"},
        {"components", on_components},
        {"disconnect", on_disconnect},
        {"expand", on_expand},
        {"open", on_open},
        {"menu", on_menu},
    };
    static const char *const keys[][2] = {
        {"Delete|KP_Delete|BackSpace", "canvas.delete"},
        {"<Control>a", "canvas.select-all"},
        {"Escape", "canvas.escape"},
        {"Return|KP_Enter", "canvas.open"},
        {"Menu|<Shift>F10", "canvas.menu"},
        {"Home|f", "canvas.fit"},
        {"plus|equal|KP_Add", "canvas.zoom-in"},
        {"minus|KP_Subtract", "canvas.zoom-out"},
        {"<Shift>a", "editor.add-engine"},
    };

    dio_widget_add_actions(panel, "canvas", entries, G_N_ELEMENTS(entries), self);
    for (gsize i = 0; i < G_N_ELEMENTS(keys); i++)
        dio_widget_add_key(GTK_WIDGET(self), keys[i][0], keys[i][1]);
    dio_widget_add_secondary_click(GTK_WIDGET(self), G_CALLBACK(on_secondary_click));
}
