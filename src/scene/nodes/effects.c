#include "scene/nodes/effects.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

enum { SURFACE, LINES };

static const DioField fields[] = {
    {DIO_FIELD("enabled", BOOL, DioLineEffect, enabled), .label = N_("Enabled"),
     .tooltip = N_("Off, it is a plain group"), .effect = DIO_EFFECT_BOUNDS, .initial = {TRUE}},
    {0},
};

static const DioField outline_fields[] = {
    {DIO_FIELD("color", COLOR, DioLineEffect, color), .label = N_("Line Colour"),
     .tooltip = N_("The colour of its lines"), .effect = DIO_EFFECT_LOOK, .initial = {1, 1, 1, 1}},
    {DIO_FIELD("width", DOUBLE, DioLineEffect, width), .label = N_("Line Width"),
     .tooltip = N_("The width of lines on the screen"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {2}, .hard = {0, 1000}, .soft = {1, 10}},
    {0},
};

static const DioField scribe_fields[] = {
    {DIO_FIELD("color", COLOR, DioLineEffect, color), .label = N_("Line Colour"),
     .tooltip = N_("The colour of its lines"), .effect = DIO_EFFECT_LOOK, .initial = {1, 1, 1, 1}},
    {DIO_FIELD("width", DOUBLE, DioLineEffect, width), .label = N_("Line Width"),
     .tooltip = N_("The width of lines on the screen"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {1}, .hard = {0, 1000}, .soft = {1, 10}},
    {0},
};

static const DioField cartoon_fields[] = {
    {DIO_FIELD("color", COLOR, DioLineEffect, color), .label = N_("Line Colour"),
     .tooltip = N_("The colour of its lines"), .effect = DIO_EFFECT_LOOK, .initial = {0, 0, 0, 1}},
    {DIO_FIELD("width", DOUBLE, DioLineEffect, width), .label = N_("Line Width"),
     .tooltip = N_("The width of lines on the screen"), .effect = DIO_EFFECT_LOOK,
     .unit = DIO_UNIT_PIXELS, .initial = {2}, .hard = {0, 1000}, .soft = {1, 10}},
    {DIO_FIELD("light", INT, DioLineEffect, light), .label = N_("Light Number"),
     .tooltip = N_("The light whose shading falls in bands"), .effect = DIO_EFFECT_LOOK,
     .hard = {0, DIO_N_LIGHTS - 1}},
    {0},
};

static void force_mode(DioStateSet *set, DioMode mode, gboolean on)
{
    set->modes[mode] = dio_mode_entry(DIO_STATE_OVERRIDE | (on ? DIO_STATE_ON : 0));
}

/* The attribute of @type in @set, which overrides; made if there is none, and marked as changed. */
static gpointer force(DioStateSet *set, const DioType *type)
{
    DioLink *link = dio_state_set_find(set, dio_entry_of(type, 0));
    DioMode mode;

    if (!link) {
        g_autoptr(DioObject) attribute = dio_object_new(type);
        link = dio_object_link(set, "attributes", attribute);
        ((DioAttributeUse *) link->use)->override = TRUE;
    }
    if (dio_attribute_type_get_modes(type, 0, &mode))
        force_mode(set, mode, TRUE);
    dio_object_touch(link->target, DIO_EFFECT_NONE);
    return link->target;
}

static void force_stencil(DioStateSet *set, DioCompareFunction function)
{
    DioStencilSide *side = &((DioStencil *) force(set, &dio_stencil_type))->front;

    side->function = function;
    side->reference = 1;
    side->on_pass = DIO_STENCIL_REPLACE;
}

static void dress_surface(const DioLineEffect *self, DioStateSet *set)
{
    const DioType *type = DIO_OBJECT(self)->type;

    if (type == &dio_outline_type) {
        force_stencil(set, DIO_COMPARE_ALWAYS);
        return;
    }

    DioPolygonOffset *offset = force(set, &dio_polygon_offset_type);
    offset->factor = offset->units = 1;
    force_mode(set, DIO_MODE_POLYGON_OFFSET_LINE, TRUE);
    force_mode(set, DIO_MODE_POLYGON_OFFSET_POINT, TRUE);
    if (type == &dio_cartoon_type) {
        ((DioLightModel *) force(set, &dio_light_model_type))->cel_light =
            (guint) self->light % DIO_N_LIGHTS + 1;
        force_mode(set, DIO_MODE_LIGHTING, TRUE);
        force_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0), FALSE);
    }
}

static void dress_lines(const DioLineEffect *self, DioStateSet *set)
{
    const DioType *type = DIO_OBJECT(self)->type;
    const DioColor black = {0, 0, 0, 1};
    DioPolygonMode *fill = force(set, &dio_polygon_mode_type);
    DioMaterial *material = force(set, &dio_material_type);

    fill->front = fill->back = DIO_FILL_LINE;
    material->color_tracking = DIO_TRACK_OFF;
    material->front = (DioMaterialSide){black, black, black, self->color};
    ((DioLineWidth *) force(set, &dio_line_width_type))->width = self->width;
    force_mode(set, DIO_MODE_LIGHTING, TRUE);
    force_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE, 0), FALSE);
    if (type != &dio_scribe_type) {
        ((DioCullFace *) force(set, &dio_cull_face_type))->face = DIO_FACE_FRONT;
        force_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_1D, 0), FALSE);
    }
    if (type == &dio_outline_type) {
        force_stencil(set, DIO_COMPARE_NOTEQUAL);
        force_mode(set, DIO_MODE_BLEND, FALSE);
        force_mode(set, dio_mode_of_unit(DIO_UNIT_MODE_TEXTURE_3D, 0), FALSE);
    }
}

/* The coats keep their addresses, since a renderer holds on to them. */
static void changed(DioObject *object, const DioField *field)
{
    DioLineEffect *self = (DioLineEffect *) object;

    if (!self->coats[SURFACE])
        return;
    dress_surface(self, self->coats[SURFACE]);
    dress_lines(self, self->coats[LINES]);
}

static guint get_coats(DioNode *node, DioStateSet *const **out)
{
    DioLineEffect *self = (DioLineEffect *) node;

    if (!self->coats[SURFACE]) {
        for (guint i = 0; i < G_N_ELEMENTS(self->coats); i++) {
            self->coats[i] = dio_object_new(&dio_state_set_type);
            self->coats[i]->bin = DIO_BIN_STATE_SORTED;
            self->coats[i]->bin_number = (gint32) i + 1;
        }
        changed(&node->object, NULL);
    }
    *out = self->coats;
    return self->enabled ? G_N_ELEMENTS(self->coats) : 0;
}

static void finalize(DioObject *object)
{
    DioLineEffect *self = (DioLineEffect *) object;

    for (guint i = 0; i < G_N_ELEMENTS(self->coats); i++)
        g_clear_pointer(&self->coats[i], dio_object_unref);
}

static const DioNodeClass klass = {.children = dio_group_get_children, .get_coats = get_coats};

const DioType dio_line_effect_type = {
    DIO_TYPE("LineEffect", DioLineEffect, &dio_group_type),
    .label = N_("Line Effect"),
    .description = N_("Draws its children again as lines"),
    .icon = "dio-polygon-mode-symbolic",
    .fields = fields,
    .flags = DIO_TYPE_ABSTRACT,
    .klass = &klass,
    .finalize = finalize,
    .changed = changed,
};

const DioType dio_outline_type = {
    DIO_TYPE("Outline", DioLineEffect, &dio_line_effect_type),
    .label = N_("Outline"),
    .description = N_("Draws a line around its children"),
    .icon = "dio-polygon-mode-symbolic",
    .fields = outline_fields,
    .klass = &klass,
};

const DioType dio_scribe_type = {
    DIO_TYPE("Scribe", DioLineEffect, &dio_line_effect_type),
    .label = N_("Scribe"),
    .description = N_("Draws the edges of its children over their faces"),
    .icon = "dio-polygon-mode-symbolic",
    .fields = scribe_fields,
    .klass = &klass,
};

const DioType dio_cartoon_type = {
    DIO_TYPE("Cartoon", DioLineEffect, &dio_line_effect_type),
    .label = N_("Cartoon"),
    .description = N_("Shades its children in bands, with a line along their contours"),
    .icon = "dio-polygon-mode-symbolic",
    .fields = cartoon_fields,
    .klass = &klass,
};
