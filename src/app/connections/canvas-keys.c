/* The canvas's cursor, with which the keyboard reaches every box and row. */
#include "app/connections/canvas.h"

#include "edit/animation/wiring.h"

#include <glib/gi18n-lib.h>

#define NUDGE 24
#define TITLE (-1)

static int get_cursor_row(const DioCanvas *self, const DioDiagramBox *box)
{
    for (guint row = 0; row < box->rows->len; row++)
        if (dio_port_equal(g_array_index(box->rows, DioPort, row), self->cursor))
            return (int) row;
    return TITLE;
}

static DioVec2 locate(const DioDiagramBox *box, int row)
{
    return (DioVec2){box->position.x + DIO_BOX_WIDTH / 2.0,
                     box->position.y + DIO_BOX_TITLE + (row + 0.5) * DIO_BOX_ROW};
}

gboolean dio_canvas_locate_cursor(const DioCanvas *self, DioVec2 *out)
{
    const DioDiagramBox *box = dio_diagram_find(self->diagram, self->cursor.object);

    if (box)
        *out = locate(box, get_cursor_row(self, box));
    return box != NULL;
}

static char *describe(DioPort port)
{
    if (!port.field)
        return dio_object_get_title(port.object);

    const DioWire *wire = dio_wire_find(port);
    g_autofree char *title = dio_port_get_title(port),
                    *other =
                        wire ? dio_port_get_title(wire->source) : dio_port_get_value_text(port);
    return wire ? g_strdup_printf(_("%s is driven by %s"), title, other)
                : g_strdup_printf("%s: %s", title, other);
}

/* A title selects its box and a row the wire that ends there, so that Delete takes just that. */
static void go_to(DioCanvas *self, DioDiagramBox *box, int row)
{
    dio_canvas_select(self, row == TITLE ? box : NULL);
    if (row != TITLE) {
        self->cursor = g_array_index(box->rows, DioPort, row);
        if (dio_wire_find(self->cursor))
            self->wire = self->cursor;
    }

    g_autofree char *text = describe(self->cursor);
    gtk_accessible_update_property(GTK_ACCESSIBLE(self), GTK_ACCESSIBLE_PROPERTY_DESCRIPTION, text,
                                   -1);
    dio_canvas_reveal(self, locate(box, row));
}

/* The nearest box on that side of @from, where straying sideways counts double. */
static DioDiagramBox *find_neighbour(const DioCanvas *self, const DioDiagramBox *from, int dx,
                                     int dy)
{
    DioDiagramBox *best = NULL;
    double least = HUGE_VAL;

    for (guint i = 0; i < self->diagram->boxes->len; i++) {
        DioDiagramBox *box = self->diagram->boxes->pdata[i];
        const double x = box->position.x - from->position.x, y = box->position.y - from->position.y;
        const double ahead = x * dx + y * dy, cost = ahead + 2 * fabs(x * dy + y * dx);

        if (ahead > 0 && cost < least) {
            least = cost;
            best = box;
        }
    }
    return best;
}

static void step(DioCanvas *self, int dx, int dy)
{
    DioDiagramBox *box = dio_diagram_find(self->diagram, self->cursor.object);

    if (!box) {
        if (self->diagram->boxes->len > 0)
            go_to(self, self->diagram->boxes->pdata[0], TITLE);
        return;
    }

    const int row = get_cursor_row(self, box) + dy;
    DioDiagramBox *next = find_neighbour(self, box, dx, dy);
    if (dy != 0 && row >= TITLE && row < (int) box->rows->len)
        go_to(self, box, row);
    else if (next)
        go_to(self, next, dy < 0 ? (int) next->rows->len - 1 : TITLE);
}

static void nudge(DioCanvas *self, int dx, int dy)
{
    g_autoptr(GError) error = NULL;

    dio_diagram_move_selected(self->diagram, (DioVec2){dx * NUDGE, dy * NUDGE});
    self->follows = FALSE;
    dio_edit_place_boxes(self->document, self->diagram, &error);
    dio_editor_report(self->editor, error);
}

gboolean dio_canvas_handle_arrow(DioCanvas *self, guint key, guint code, GdkModifierType modifiers)
{
    const int dx = (key == GDK_KEY_Right) - (key == GDK_KEY_Left),
              dy = (key == GDK_KEY_Down) - (key == GDK_KEY_Up);

    if ((dx == 0 && dy == 0) || modifiers & (GDK_CONTROL_MASK | GDK_ALT_MASK) ||
        self->drag.gesture != DIO_CANVAS_IDLE)
        return GDK_EVENT_PROPAGATE;
    (modifiers & GDK_SHIFT_MASK ? nudge : step)(self, dx, dy);
    return GDK_EVENT_STOP;
}
