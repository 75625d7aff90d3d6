#include "app/tree/row-look.h"

#include "app/inspector/controls.h"
#include "scene/nodes/proxy.h"
#include "scene/nodes/switch.h"
#include "scene/rig/rigged-shape.h"
#include "scene/sim/multi-switch.h"

#include <glib/gi18n-lib.h>

#define INDENT 12
#define DEEPEST_INDENT 100
#define GAP 5

static const struct {
    int width, icon_size;
    const char *icons[2]; /* without and with its mark */
    const char *meaning;
} parts[DIO_N_ROW_PARTS] = {
    [DIO_ROW_EXPANDER] = {18, 14, {"pan-end-symbolic", "pan-down-symbolic"}},
    [DIO_ROW_ICON] = {16, 16},
    [DIO_ROW_SHARED] = {.meaning = N_("Shared: an edit changes every use")},
    [DIO_ROW_DRIVEN] = {12, 12, {NULL, "dio-driven-badge-symbolic"}, N_("Driven by a connection")},
    [DIO_ROW_STATE] = {12, 12, {NULL, "dio-state-set-symbolic"}, N_("Sets render state")},
    [DIO_ROW_WAITING] = {12,
                         12,
                         {NULL, "content-loading-symbolic"},
                         N_("Not loaded: it comes when the view needs it, or when it is selected")},
    [DIO_ROW_PROBLEM] = {12, 12, {NULL, "dialog-warning-symbolic"}, N_("Has a problem")},
    [DIO_ROW_LOCKED] = {19,
                        14,
                        {"changes-allow-symbolic", "changes-prevent-symbolic"},
                        N_("Locked")},
    [DIO_ROW_HIDDEN] = {19, 14, {"view-reveal-symbolic", "view-conceal-symbolic"}, N_("Hidden")},
};

/* A part that is absent has no width. */
typedef struct {
    int x[DIO_N_ROW_PARTS], width[DIO_N_ROW_PARTS];
    PangoLayout *name, *count;
} Places;

/* A Shape looks like its geometry. */
static const char *get_icon(const DioNode *node)
{
    const DioLinks *geometry = dio_node_get_geometry(node);

    if (geometry->length == 1)
        return dio_type_get_icon(dio_links_at(geometry, 0)->target->type);
    return dio_node_is_joint(node) ? "dio-joint-symbolic" : dio_type_get_icon(node->object.type);
}

/* The tiles of a paged scene have no names, and differ only in their files. */
static char *make_name(const DioNode *node)
{
    const char *file =
        node->object.type == &dio_proxy_type ? ((const DioProxy *) node)->file : NULL;

    return file && *file && !(node->object.name && *node->object.name)
               ? g_filename_display_basename(file)
               : g_strdup(dio_object_get_label(node));
}

static gboolean is_turned_off(const DioPath *path)
{
    const DioUse *use = path->link->use;

    if (dio_object_is_a(path->link->owner, &dio_multi_switch_type) &&
        !dio_object_get_wires_in(path->link->owner) &&
        !dio_node_shows(DIO_NODE(path->link->owner), dio_link_get_index(path->link), NULL, NULL))
        return TRUE;
    return dio_path_get_node(path)->mask == 0 ||
           (path->link->owner && dio_object_is_a(use, &dio_switch_use_type) &&
            !((const DioSwitchUse *) use)->on && ((const DioSwitch *) path->link->owner)->only < 0);
}

int dio_row_get_indent(const DioPath *path)
{
    return INDENT * (int) MIN(path->depth, DEEPEST_INDENT);
}

void dio_row_look_init(DioRowLook *self, DioTreeModel *model, guint row, const DioPath *path)
{
    DioDocument *document = dio_tree_model_get_document(model);
    DioNode *node = dio_path_get_node(path);
    const DioObject *object = &node->object;
    const gboolean expanded = dio_tree_model_is_expanded(model, row),
                   hidden = (object->flags & DIO_OBJECT_HIDDEN) != 0;
    const gboolean marks[] = {
        [DIO_ROW_EXPANDER] =
            dio_tree_model_is_filtered(model) ? expanded : dio_node_get_children(node)->length > 0,
        [DIO_ROW_SHARED] = object->n_users > 1,
        [DIO_ROW_DRIVEN] = dio_object_get_wires_in(node) != NULL,
        [DIO_ROW_STATE] = dio_node_get_state(node) != NULL,
        [DIO_ROW_WAITING] = dio_node_has_own(node, DIO_TRAIT_PAGED) &&
                            node->traits & DIO_TRAIT_PENDING &&
                            dio_node_get_children(node)->length == 0,
        [DIO_ROW_PROBLEM] = dio_document_has_problem(document, node),
        [DIO_ROW_LOCKED] = (object->flags & DIO_OBJECT_LOCKED) != 0,
        [DIO_ROW_HIDDEN] = hidden,
        [DIO_ROW_EXPANDED] = expanded,
        [DIO_ROW_FAINT] = hidden || is_turned_off(path) || !dio_document_owns(document, node) ||
                          !dio_tree_model_matches(model, row),
    };

    *self = (DioRowLook){make_name(node), get_icon(node), object->type, object->n_users,
                         dio_row_get_indent(path)};
    for (guint part = 0; part < G_N_ELEMENTS(marks); part++)
        self->marks |= marks[part] ? 1u << part : 0;
}

void dio_row_look_clear(DioRowLook *self)
{
    g_clear_pointer(&self->name, g_free);
}

gboolean dio_row_look_equal(const DioRowLook *a, const DioRowLook *b)
{
    return a->icon == b->icon && a->type == b->type && a->n_users == b->n_users &&
           a->indent == b->indent && a->marks == b->marks && g_strcmp0(a->name, b->name) == 0;
}

char *dio_row_look_describe(const DioRowLook *self)
{
    GString *text = g_string_new(NULL);

    for (DioRowPart part = DIO_ROW_SHARED; part < DIO_N_ROW_PARTS; part++)
        if (dio_row_look_has(self, part))
            g_string_append_printf(text, "%s%s", text->len ? "\n" : "", _(parts[part].meaning));
    return g_string_free(text, FALSE);
}

static void places_clear(Places *self)
{
    g_clear_object(&self->name);
    g_clear_object(&self->count);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Places, places_clear)

static gboolean is_mirrored(GtkWidget *widget)
{
    return gtk_widget_get_direction(widget) == GTK_TEXT_DIR_RTL;
}

static PangoLayout *lay_out_count(GtkWidget *widget, guint count, int *width)
{
    g_autofree char *text = g_strdup_printf("×%'u", count);
    g_autoptr(PangoAttrList) attributes = pango_attr_list_new();
    PangoLayout *layout = gtk_widget_create_pango_layout(widget, text);

    pango_attr_list_insert(attributes, pango_attr_scale_new(PANGO_SCALE_SMALL));
    pango_layout_set_attributes(layout, attributes);
    pango_layout_get_pixel_size(layout, width, NULL);
    return layout;
}

/* The badges follow the name, which gives way to them; the switches are at the far end, where the
 * name has their room while neither shows. */
static void places_init(Places *self, const DioRowLook *look, GtkWidget *widget, gboolean hovered)
{
    const int width = gtk_widget_get_width(widget);
    const gboolean has_switches =
        hovered || dio_row_look_has(look, DIO_ROW_LOCKED) || dio_row_look_has(look, DIO_ROW_HIDDEN);
    int spare = width - look->indent - (has_switches ? 0 : GAP), x = look->indent;

    *self = (Places){.name = gtk_widget_create_pango_layout(widget, look->name)};
    for (DioRowPart part = DIO_ROW_EXPANDER; part < DIO_N_ROW_PARTS; part++) {
        const gboolean is_badge = part >= DIO_ROW_SHARED && part <= DIO_ROW_PROBLEM;

        if (is_badge ? !dio_row_look_has(look, part) : part >= DIO_ROW_LOCKED && !has_switches)
            continue;
        self->width[part] = parts[part].width;
        if (part == DIO_ROW_SHARED)
            self->count = lay_out_count(widget, look->n_users, &self->width[part]);
        spare -= self->width[part] + (is_badge || part == DIO_ROW_NAME ? GAP : 0);
    }

    pango_layout_set_single_paragraph_mode(self->name, TRUE);
    pango_layout_set_auto_dir(self->name, FALSE);
    pango_layout_set_ellipsize(self->name, PANGO_ELLIPSIZE_MIDDLE);
    pango_layout_set_width(self->name, MAX(spare, 1) * PANGO_SCALE);
    pango_layout_get_pixel_size(self->name, &self->width[DIO_ROW_NAME], NULL);

    for (DioRowPart part = DIO_ROW_EXPANDER; part < DIO_N_ROW_PARTS; part++) {
        if (part == DIO_ROW_LOCKED)
            x = width - self->width[DIO_ROW_LOCKED] - self->width[DIO_ROW_HIDDEN];
        else if (part >= DIO_ROW_NAME && part < DIO_ROW_LOCKED && self->width[part] > 0)
            x += GAP;
        self->x[part] = is_mirrored(widget) ? width - x - self->width[part] : x;
        x += self->width[part];
    }
}

DioRowPart dio_row_look_pick(const DioRowLook *self, GtkWidget *widget, double x)
{
    g_auto(Places) places;

    places_init(&places, self, widget, TRUE);
    for (DioRowPart part = DIO_ROW_EXPANDER; part < DIO_N_ROW_PARTS; part++)
        if (x >= places.x[part] && x < places.x[part] + places.width[part] &&
            (part != DIO_ROW_EXPANDER || dio_row_look_has(self, part)))
            return part;
    return DIO_ROW_NAME;
}

const char *dio_row_look_get_tooltip(const DioRowLook *self, GtkWidget *widget, DioRowPart part)
{
    g_auto(Places) places = {0};

    switch (part) {
    case DIO_ROW_EXPANDER:
        return _("With Shift, also everything below");
    case DIO_ROW_ICON:
        return _(self->type->label);
    case DIO_ROW_NAME:
        places_init(&places, self, widget, TRUE);
        return pango_layout_is_ellipsized(places.name) ? self->name : NULL;
    case DIO_ROW_LOCKED:
        return dio_row_look_has(self, part) ? _("Unlock") : _("Lock Against Picking");
    case DIO_ROW_HIDDEN:
        return dio_row_look_has(self, part) ? _("Show in the Editor") : _("Hide in the Editor");
    default:
        return parts[part].meaning ? _(parts[part].meaning) : NULL;
    }
}

GtkAllocation dio_row_look_get_entry_place(const DioRowLook *self, GtkWidget *widget)
{
    const int start = self->indent + parts[DIO_ROW_EXPANDER].width + parts[DIO_ROW_ICON].width + 2;

    return (GtkAllocation){is_mirrored(widget) ? 0 : start, 0, gtk_widget_get_width(widget) - start,
                           gtk_widget_get_height(widget)};
}

static GdkRGBA get_color(const DioRowLook *self, GtkWidget *widget, DioRowPart part,
                         DioRowPart hovered)
{
    GdkRGBA color = dio_widget_get_color(widget, part == DIO_ROW_ICON      ? "accent_color"
                                                 : part == DIO_ROW_PROBLEM ? "warning_color"
                                                                           : NULL);
    double alpha = part == DIO_ROW_PROBLEM ? 1 : 0.65;

    if (part == DIO_ROW_ICON || part == DIO_ROW_NAME)
        alpha = dio_row_look_has(self, DIO_ROW_FAINT) ? 0.5 : 1;
    else if (part >= DIO_ROW_LOCKED)
        alpha = dio_row_look_has(self, part) || part == hovered ? 0.9 : hovered ? 0.45 : 0;
    else if (part == DIO_ROW_EXPANDER && !dio_row_look_has(self, part))
        alpha = 0;
    color.alpha *= (float) dio_adjust_alpha(alpha);
    return color;
}

static void snapshot_text(PangoLayout *layout, int x, int height, GdkRGBA color,
                          GtkSnapshot *snapshot)
{
    PangoRectangle box;

    pango_layout_get_pixel_extents(layout, NULL, &box);
    gtk_snapshot_save(snapshot);
    gtk_snapshot_translate(snapshot,
                           &GRAPHENE_POINT_INIT(x - box.x, floor((height - box.height) / 2.0)));
    gtk_snapshot_append_layout(snapshot, layout, &color);
    gtk_snapshot_restore(snapshot);
}

void dio_row_look_snapshot(const DioRowLook *self, GtkWidget *widget, DioRowPart hovered,
                           gboolean renaming, GtkSnapshot *snapshot)
{
    const int height = gtk_widget_get_height(widget);
    g_auto(Places) places;

    places_init(&places, self, widget, hovered != DIO_ROW_NOTHING);
    for (DioRowPart part = DIO_ROW_EXPANDER; part < (renaming ? DIO_ROW_NAME : DIO_N_ROW_PARTS);
         part++) {
        const GdkRGBA color = get_color(self, widget, part, hovered);
        const int size = parts[part].icon_size;
        const gboolean marked =
            dio_row_look_has(self, part == DIO_ROW_EXPANDER ? DIO_ROW_EXPANDED : part);

        if (places.width[part] == 0 || color.alpha == 0)
            continue;
        if (part == DIO_ROW_NAME || part == DIO_ROW_SHARED)
            snapshot_text(part == DIO_ROW_NAME ? places.name : places.count, places.x[part], height,
                          color, snapshot);
        else
            dio_widget_snapshot_icon(
                widget, snapshot, part == DIO_ROW_ICON ? self->icon : parts[part].icons[marked],
                &(GdkRectangle){places.x[part] + (places.width[part] - size) / 2,
                                (height - size) / 2, size, size},
                color);
    }
}
