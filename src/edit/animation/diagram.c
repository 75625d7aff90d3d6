#include "edit/animation/diagram.h"

#include "edit/edit.h"
#include "engines/engines.h"

#include <glib/gi18n-lib.h>

#define COLUMN (DIO_BOX_WIDTH + 56)
#define GAP 14
#define MAX_SPARE_ON_LEFT 3
#define BOTTOM_MARGIN 4
/* Inputs that a box shows before it is expanded, besides its time and those that are wired. */
#define N_USUAL_ROWS 3

static void free_box(gpointer data)
{
    DioDiagramBox *box = data;
    dio_object_unref(box->object);
    g_array_unref(box->rows);
    g_array_unref(box->opened);
    g_free(box);
}

DioDiagram *dio_diagram_new(void)
{
    DioDiagram *self = g_new(DioDiagram, 1);
    self->boxes = g_ptr_array_new();
    self->by_object = g_hash_table_new_full(NULL, NULL, NULL, free_box);
    return self;
}

void dio_diagram_free(DioDiagram *self)
{
    g_ptr_array_unref(self->boxes);
    g_hash_table_unref(self->by_object);
    g_free(self);
}

DioDiagramBox *dio_diagram_find(const DioDiagram *self, gconstpointer object)
{
    return g_hash_table_lookup(self->by_object, object);
}

double dio_diagram_box_get_height(const DioDiagramBox *self)
{
    return DIO_BOX_TITLE + self->rows->len * DIO_BOX_ROW + BOTTOM_MARGIN;
}

/* Bit 0 stands for the whole field, and the next four for its components. */
static guint get_bit(DioPort port, const DioField *field)
{
    return port.field == field ? 1u << (port.component + 1) : 0;
}

static guint find_needed_rows(const DioDiagramBox *self, const DioField *field)
{
    guint bits = 0;
    for (DioWire *wire = dio_object_get_wires_in(self->object); wire; wire = wire->next_in)
        bits |= get_bit(wire->target, field);
    for (DioWire *wire = dio_object_get_wires_out(self->object); wire; wire = wire->next_out)
        bits |= get_bit(wire->source, field);
    for (guint i = 0; i < self->opened->len; i++) {
        const guint bit = get_bit(g_array_index(self->opened, DioPort, i), field);
        bits |= bit > 1 ? G_MAXUINT : bit;
    }
    return bits;
}

static void add_rows(DioDiagramBox *self, const DioField *field, guint bits)
{
    const DioKind kind = dio_object_get_kind(self->object, field);
    for (int component = DIO_WHOLE; component < 4; component++) {
        const DioPort port = {self->object, field, component};
        if (component == DIO_WHOLE ||
            (bits & get_bit(port, field) && !(field->flags & DIO_FIELD_MULTI) &&
             dio_kind_component_name(kind, component)))
            g_array_append_val(self->rows, port);
    }
}

/* What a type declares itself, such as a translation, matters more than what all nodes have. */
static gboolean is_usual(const DioObject *object, const DioField *field)
{
    const DioField *own = object->type->fields;
    while (own && own->name && own != field)
        own++;
    return own == field && field->kind != DIO_KIND_ENUM &&
           !(field->flags & (DIO_FIELD_ADVANCED | DIO_FIELD_RARE | DIO_FIELD_TIME));
}

void dio_diagram_box_refresh(DioDiagramBox *self)
{
    const DioTypeInfo *info = self->object->type->info;
    guint n_usual = 0;

    g_array_set_size(self->rows, 0);
    self->has_more = FALSE;
    for (guint i = 0; i < 2 * info->n_fields; i++) {
        const DioField *field = info->fields[i % info->n_fields];
        const gboolean output = (field->flags & DIO_FIELD_OUTPUT) != 0;
        if (output != (i < info->n_fields) || !dio_field_can_be_source(field))
            continue;

        const guint bits = find_needed_rows(self, field);
        const gboolean usual = !output && is_usual(self->object, field) &&
                               (n_usual++ < N_USUAL_ROWS || field->flags & DIO_FIELD_MULTI);
        const gboolean always = bits || output || usual || field->flags & DIO_FIELD_TIME ||
                                dio_field_takes_event(field);
        const gboolean on_request = !always && !(field->flags & DIO_FIELD_HIDDEN);
        self->has_more |= on_request;
        if (always || (on_request && self->expanded))
            add_rows(self, field, bits);
    }
}

void dio_diagram_box_open(DioDiagramBox *self, DioPort port)
{
    g_array_append_val(self->opened, port);
    dio_diagram_box_refresh(self);
}

void dio_diagram_box_toggle_components(DioDiagramBox *self, const DioField *field)
{
    for (guint i = 0; i < self->opened->len; i++) {
        DioPort *port = &g_array_index(self->opened, DioPort, i);
        if (port->field == field) {
            port->component = port->component == DIO_WHOLE ? 0 : DIO_WHOLE;
            dio_diagram_box_refresh(self);
            return;
        }
    }
    dio_diagram_box_open(self, (DioPort){self->object, field, 0});
}

static const DioField *get_position_field(void)
{
    return dio_type_find_field(&dio_object_type, "canvas");
}

static void read_saved_position(DioDiagramBox *box)
{
    DioValue saved;
    dio_object_peek_authored(box->object, get_position_field(), &saved);

    box->position = saved.vec2.x != 0 || saved.vec2.y != 0 ? saved.vec2 : box->automatic;
}

/* A box that has no place yet has NaN for its x. */
static gboolean is_placed(const DioDiagramBox *box)
{
    return box && !isnan(box->position.x);
}

/* The placed boxes that have one x. */
typedef struct {
    double x, bottom;
    GPtrArray *boxes;
} Column;

/* What has been placed so far, so that finding room does not look at every box. */
typedef struct {
    const DioDiagram *diagram;
    GHashTable *begun;
    GArray *columns;
    DioVec2 min, max;
} Layout;

static void column_clear(gpointer column)
{
    g_ptr_array_unref(((Column *) column)->boxes);
}

static void layout_init(Layout *self, const DioDiagram *diagram)
{
    *self = (Layout){diagram,
                     g_hash_table_new(NULL, NULL),
                     g_array_new(FALSE, FALSE, sizeof(Column)),
                     {HUGE_VAL, HUGE_VAL},
                     {-HUGE_VAL, -HUGE_VAL}};
    g_array_set_clear_func(self->columns, column_clear);
}

static void layout_clear(Layout *self)
{
    g_hash_table_unref(self->begun);
    g_array_unref(self->columns);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Layout, layout_clear)

static void extend(const DioDiagramBox *box, DioVec2 *min, DioVec2 *max)
{
    const DioVec2 at = box->position;

    *min = (DioVec2){MIN(min->x, at.x), MIN(min->y, at.y)};
    *max = (DioVec2){MAX(max->x, at.x + DIO_BOX_WIDTH),
                     MAX(max->y, at.y + dio_diagram_box_get_height(box))};
}

static void layout_add(Layout *self, DioDiagramBox *box)
{
    guint index = self->columns->len;

    while (index > 0 && g_array_index(self->columns, Column, index - 1).x != box->position.x)
        index--;
    if (index == 0)
        index = g_array_append_vals(self->columns,
                                    &(Column){box->position.x, -HUGE_VAL, g_ptr_array_new()}, 1)
                    ->len;

    Column *column = &g_array_index(self->columns, Column, index - 1);
    g_ptr_array_add(column->boxes, box);
    column->bottom = MAX(column->bottom, box->position.y + dio_diagram_box_get_height(box) + GAP);
    extend(box, &self->min, &self->max);
}

/* Stays at @spot if that is free, and otherwise goes below everything in that column. */
static void settle(Layout *self, DioDiagramBox *box, DioVec2 spot)
{
    const double height = dio_diagram_box_get_height(box);
    double bottom = spot.y;
    gboolean taken = FALSE;

    for (guint i = 0; i < self->columns->len; i++) {
        const Column *column = &g_array_index(self->columns, Column, i);
        if (fabs(column->x - spot.x) >= DIO_BOX_WIDTH + GAP || column->bottom <= spot.y)
            continue;

        bottom = MAX(bottom, column->bottom);
        for (guint k = column->boxes->len; k-- > 0 && !taken;) {
            const DioDiagramBox *other = column->boxes->pdata[k];
            taken = spot.y < other->position.y + dio_diagram_box_get_height(other) + GAP &&
                    spot.y + height + GAP > other->position.y;
        }
    }
    box->position = box->automatic = (DioVec2){spot.x, taken ? bottom : spot.y};
    layout_add(self, box);
}

/* Places what the box drives first, so that every wire can run from left to right. The depth is
 * bounded by the scope's limit. */
static void place(Layout *self, DioDiagramBox *box)
{
    DioVec2 spot = {HUGE_VAL, HUGE_VAL};

    if (!box || is_placed(box) || !g_hash_table_add(self->begun, box))
        return;

    for (DioWire *wire = dio_object_get_wires_out(box->object); wire; wire = wire->next_out) {
        DioDiagramBox *target = dio_diagram_find(self->diagram, wire->target.object);
        place(self, target);
        if (is_placed(target))
            spot = (DioVec2){MIN(spot.x, target->position.x - COLUMN),
                             MIN(spot.y, target->position.y)};
    }
    for (DioWire *wire = dio_object_get_wires_in(box->object); wire && isinf(spot.x);
         wire = wire->next_in) {
        const DioDiagramBox *source = dio_diagram_find(self->diagram, wire->source.object);
        if (is_placed(source))
            spot = (DioVec2){source->position.x + COLUMN, source->position.y};
    }
    if (isinf(spot.x))
        spot = self->columns->len > 0 ? (DioVec2){self->max.x - DIO_BOX_WIDTH, self->max.y + GAP}
                                      : (DioVec2){0, 0};
    settle(self, box, spot);
}

/* The boxes with no place that wires join to @first, added to @island. FALSE if one of them
 * is wired to a box that has a place. */
static gboolean find_island(const DioDiagram *self, DioDiagramBox *first, GPtrArray *island,
                            GHashTable *seen)
{
    gboolean apart = TRUE;

    g_hash_table_add(seen, first);
    g_ptr_array_add(island, first);
    for (guint i = 0; i < island->len; i++) {
        const DioObject *object = ((DioDiagramBox *) island->pdata[i])->object;
        DioWire *in = dio_object_get_wires_in(object), *out = dio_object_get_wires_out(object);

        while (in || out) {
            DioDiagramBox *other =
                dio_diagram_find(self, in ? in->source.object : out->target.object);
            if (in)
                in = in->next_in;
            else
                out = out->next_out;
            apart &= !is_placed(other);
            if (other && !is_placed(other) && g_hash_table_add(seen, other))
                g_ptr_array_add(island, other);
        }
    }
    return apart;
}

/* Lays out boxes that share no wire with the rest by themselves, and moves them to @corner.
 * Returns their size. */
static DioVec2 place_island(Layout *self, GPtrArray *boxes, DioVec2 corner)
{
    g_auto(Layout) island;

    layout_init(&island, self->diagram);
    for (guint i = 0; i < boxes->len; i++)
        place(&island, boxes->pdata[i]);
    for (guint i = 0; i < boxes->len; i++) {
        DioDiagramBox *box = boxes->pdata[i];
        box->position = box->automatic = (DioVec2){box->position.x - island.min.x + corner.x,
                                                   box->position.y - island.min.y + corner.y};
        layout_add(self, box);
    }
    return (DioVec2){island.max.x - island.min.x, island.max.y - island.min.y};
}

static int compare_ranks(gconstpointer a, gconstpointer b)
{
    return (int) (*(DioDiagramBox *const *) a)->rank - (int) (*(DioDiagramBox *const *) b)->rank;
}

/* Islands stand side by side, in rows, because the panel is wide and low. */
static void place_all(DioDiagram *self)
{
    g_auto(Layout) layout;
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    g_autoptr(GPtrArray) islands =
        g_ptr_array_new_with_free_func((GDestroyNotify) g_ptr_array_unref);

    layout_init(&layout, self);
    for (guint i = 0; i < self->boxes->len; i++)
        if (is_placed(self->boxes->pdata[i]))
            layout_add(&layout, self->boxes->pdata[i]);

    for (guint i = 0; i < self->boxes->len; i++) {
        DioDiagramBox *box = self->boxes->pdata[i];
        if (is_placed(box) || g_hash_table_contains(seen, box))
            continue;

        g_autoptr(GPtrArray) island = g_ptr_array_new();
        const gboolean apart = find_island(self, box, island, seen);
        g_ptr_array_sort(island, compare_ranks);
        for (guint k = 0; k < island->len && !apart; k++)
            place(&layout, island->pdata[k]);
        if (apart)
            g_ptr_array_add(islands, g_steal_pointer(&island));
    }

    g_autoptr(GPtrArray) spare = g_ptr_array_new();
    for (guint i = islands->len; i-- > 0 && spare->len < MAX_SPARE_ON_LEFT;) {
        DioDiagramBox *box = ((GPtrArray *) islands->pdata[i])->pdata[0];
        if (dio_object_is_engine(box->object) && ((GPtrArray *) islands->pdata[i])->len == 1) {
            g_ptr_array_add(spare, box);
            g_ptr_array_remove_index(islands, i);
        }
    }

    DioVec2 min, max;
    if (!dio_diagram_get_extent(self, &min, &max)) {
        min = (DioVec2){0, 0};
        max = (DioVec2){-2 * GAP, 0};
    }

    const double right = min.x + COLUMN * MAX(3, 1.5 * sqrt(self->boxes->len));
    DioVec2 corner = {max.x + 2 * GAP, min.y};
    for (guint i = 0; i < islands->len; i++) {
        if (corner.x > right)
            corner = (DioVec2){min.x, max.y + 2 * GAP};
        const DioVec2 size = place_island(&layout, islands->pdata[i], corner);
        max.y = MAX(max.y, corner.y + size.y);
        corner.x += size.x + 2 * GAP;
    }

    /* An engine that is not wired yet waits on the left, where its wire will run forwards. */
    for (guint i = 0; i < spare->len; i++)
        settle(&layout, spare->pdata[i], (DioVec2){min.x - (i + 1.0) * COLUMN, min.y});
}

static gboolean is_gone(gpointer object, gpointer box, gpointer scope)
{
    return !g_hash_table_contains(((const DioScope *) scope)->members, object);
}

static DioDiagramBox *make_box(DioDiagram *self, gpointer object, DioVec2 automatic)
{
    DioDiagramBox *box = g_new0(DioDiagramBox, 1);

    box->object = dio_object_ref(object);
    box->rows = g_array_new(FALSE, FALSE, sizeof(DioPort));
    box->opened = g_array_new(FALSE, FALSE, sizeof(DioPort));
    box->automatic = automatic;
    g_hash_table_insert(self->by_object, object, box);
    return box;
}

static DioDiagramBox *list_box(DioDiagram *self, DioDiagramBox *box)
{
    box->rank = self->boxes->len;
    dio_diagram_box_refresh(box);
    read_saved_position(box);
    g_ptr_array_add(self->boxes, box);
    return box;
}

DioDiagramBox *dio_diagram_add(DioDiagram *self, gpointer object, DioVec2 position)
{
    DioDiagramBox *box = dio_diagram_find(self, object);
    return box ? box
               : list_box(self,
                          make_box(self, object, (DioVec2){round(position.x), round(position.y)}));
}

gboolean dio_diagram_update(DioDiagram *self, const DioScope *scope)
{
    gboolean any_new = FALSE;

    g_hash_table_foreach_remove(self->by_object, is_gone, (gpointer) scope);
    g_ptr_array_set_size(self->boxes, 0);
    for (guint i = 0; i < scope->objects->len; i++) {
        DioDiagramBox *box = dio_diagram_find(self, scope->objects->pdata[i]);
        any_new |= !box;
        list_box(self, box ? box : make_box(self, scope->objects->pdata[i], (DioVec2){NAN, 0}));
    }
    place_all(self);
    return any_new;
}

void dio_diagram_lay_out(DioDiagram *self)
{
    for (guint i = 0; i < self->boxes->len; i++) {
        DioDiagramBox *box = self->boxes->pdata[i];
        box->automatic.x = NAN;
        read_saved_position(box);
    }
    place_all(self);
}

gboolean dio_diagram_runs_backwards(const DioDiagram *self)
{
    for (guint i = 0; i < self->boxes->len; i++) {
        const DioDiagramBox *box = self->boxes->pdata[i];

        for (const DioWire *wire = dio_object_get_wires_in(box->object); wire;
             wire = wire->next_in) {
            const DioDiagramBox *source = dio_diagram_find(self, wire->source.object);
            if (source && source != box && source->position.x + DIO_BOX_WIDTH > box->position.x)
                return TRUE;
        }
    }
    return FALSE;
}

void dio_diagram_move_selected(DioDiagram *self, DioVec2 offset)
{
    for (guint i = 0; i < self->boxes->len; i++) {
        DioDiagramBox *box = self->boxes->pdata[i];
        if (box->selected)
            box->position = (DioVec2){box->position.x + offset.x, box->position.y + offset.y};
    }
}

DioDiagramBox *dio_diagram_pick(const DioDiagram *self, DioVec2 point)
{
    for (guint i = self->boxes->len; i-- > 0;) {
        DioDiagramBox *box = self->boxes->pdata[i];
        const double x = point.x - box->position.x, y = point.y - box->position.y;
        if (x >= 0 && x <= DIO_BOX_WIDTH && y >= 0 && y <= dio_diagram_box_get_height(box))
            return box;
    }
    return NULL;
}

gboolean dio_diagram_get_extent(const DioDiagram *self, DioVec2 *min, DioVec2 *max)
{
    *min = (DioVec2){HUGE_VAL, HUGE_VAL};
    *max = (DioVec2){-HUGE_VAL, -HUGE_VAL};
    for (guint i = 0; i < self->boxes->len; i++)
        if (is_placed(self->boxes->pdata[i]))
            extend(self->boxes->pdata[i], min, max);
    return min->x <= max->x;
}

gboolean dio_diagram_locate(const DioDiagram *self, DioPort port, gboolean as_source, DioVec2 *out)
{
    const DioDiagramBox *box = dio_diagram_find(self, port.object);
    if (!box)
        return FALSE;

    *out = (DioVec2){box->position.x + (as_source ? DIO_BOX_WIDTH : 0),
                     box->position.y + DIO_BOX_TITLE / 2.0};
    for (guint i = 0; i < box->rows->len; i++)
        if (dio_port_equal(g_array_index(box->rows, DioPort, i), port))
            out->y = box->position.y + DIO_BOX_TITLE + (i + 0.5) * DIO_BOX_ROW;
    return TRUE;
}

gboolean dio_edit_place_object(DioDocument *self, gpointer object, DioVec2 position, GError **error)
{
    position = (DioVec2){round(position.x), round(position.y)};
    /* The origin stands for no position. */
    position.x += position.x == 0 && position.y == 0;
    return dio_edit_set(self, object, get_position_field(), &DIO_VALUE(VEC2, .vec2 = position),
                        error);
}

gboolean dio_edit_place_boxes(DioDocument *self, const DioDiagram *diagram, GError **error)
{
    gboolean ok = TRUE;
    dio_document_begin(self, _("Move on Canvas"));
    for (guint i = 0; i < diagram->boxes->len && ok; i++) {
        const DioDiagramBox *box = diagram->boxes->pdata[i];
        ok = !box->selected || dio_edit_place_object(self, box->object, box->position, error);
    }
    return dio_document_end(self, ok);
}

gboolean dio_edit_tidy_diagram(DioDocument *self, DioDiagram *diagram, GError **error)
{
    gboolean ok = TRUE;
    dio_document_begin(self, _("Arrange Canvas"));
    for (guint i = 0; i < diagram->boxes->len && ok; i++) {
        const DioDiagramBox *box = diagram->boxes->pdata[i];
        ok = dio_edit_set(self, box->object, get_position_field(), &DIO_VALUE(VEC2, .vec2 = {0, 0}),
                          error);
    }
    dio_diagram_lay_out(diagram);
    return dio_document_end(self, ok);
}
