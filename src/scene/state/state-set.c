#include "scene/state/state.h"

#include <glib/gi18n-lib.h>

const DioChoice dio_mode_keys[] = {
    {"lighting", N_("Lighting")},
    {"blend", N_("Blending")},
    {"depth-test", N_("Depth Test")},
    {"cull-face", N_("Face Culling")},
    {"fog", N_("Fog")},
    {"alpha-test", N_("Alpha Test")},
    {"normalize", N_("Normalise")},
    {"rescale-normal", N_("Rescale Normals")},
    {"stipple", N_("Stipple")},
    {"polygon-offset", N_("Polygon Offset")},
    {"polygon-offset-line", N_("Polygon Offset of Lines")},
    {"polygon-offset-point", N_("Polygon Offset of Points")},
    {"stencil-test", N_("Stencil Test")},
    {"scissor-test", N_("Scissor Test")},
    {"logic-op", N_("Logical Operation")},
    {"line-stipple", N_("Line Stipple")},
    {"point-sprite", N_("Point Sprites")},
    {"clip-plane0", N_("Clip Plane 0")},
    {"clip-plane1", N_("Clip Plane 1")},
    {"clip-plane2", N_("Clip Plane 2")},
    {"clip-plane3", N_("Clip Plane 3")},
    {"clip-plane4", N_("Clip Plane 4")},
    {"clip-plane5", N_("Clip Plane 5")},
    {"clip-plane6", N_("Clip Plane 6")},
    {"clip-plane7", N_("Clip Plane 7")},
    {"light0", N_("Light 0")},
    {"light1", N_("Light 1")},
    {"light2", N_("Light 2")},
    {"light3", N_("Light 3")},
    {"light4", N_("Light 4")},
    {"light5", N_("Light 5")},
    {"light6", N_("Light 6")},
    {"light7", N_("Light 7")},
    {"texture", N_("Texturing")},
    {"cube-map", N_("Cube Mapping")},
    {"generate-s", N_("Generate S")},
    {"generate-t", N_("Generate T")},
    {"generate-r", N_("Generate R")},
    {"generate-q", N_("Generate Q")},
    {"texture-1d", N_("1D Texturing")},
    {"texture-3d", N_("3D Texturing")},
    {"texture-rectangle", N_("Rectangle Texturing")},
    {"texture1", N_("Texturing (Unit 1)")},
    {"cube-map1", N_("Cube Mapping (Unit 1)")},
    {"generate-s1", N_("Generate S (Unit 1)")},
    {"generate-t1", N_("Generate T (Unit 1)")},
    {"generate-r1", N_("Generate R (Unit 1)")},
    {"generate-q1", N_("Generate Q (Unit 1)")},
    {"texture-1d1", N_("1D Texturing (Unit 1)")},
    {"texture-3d1", N_("3D Texturing (Unit 1)")},
    {"texture-rectangle1", N_("Rectangle Texturing (Unit 1)")},
    {"texture2", N_("Texturing (Unit 2)")},
    {"cube-map2", N_("Cube Mapping (Unit 2)")},
    {"generate-s2", N_("Generate S (Unit 2)")},
    {"generate-t2", N_("Generate T (Unit 2)")},
    {"generate-r2", N_("Generate R (Unit 2)")},
    {"generate-q2", N_("Generate Q (Unit 2)")},
    {"texture-1d2", N_("1D Texturing (Unit 2)")},
    {"texture-3d2", N_("3D Texturing (Unit 2)")},
    {"texture-rectangle2", N_("Rectangle Texturing (Unit 2)")},
    {"texture3", N_("Texturing (Unit 3)")},
    {"cube-map3", N_("Cube Mapping (Unit 3)")},
    {"generate-s3", N_("Generate S (Unit 3)")},
    {"generate-t3", N_("Generate T (Unit 3)")},
    {"generate-r3", N_("Generate R (Unit 3)")},
    {"generate-q3", N_("Generate Q (Unit 3)")},
    {"texture-1d3", N_("1D Texturing (Unit 3)")},
    {"texture-3d3", N_("3D Texturing (Unit 3)")},
    {"texture-rectangle3", N_("Rectangle Texturing (Unit 3)")},
    {"texture4", N_("Texturing (Unit 4)")},
    {"cube-map4", N_("Cube Mapping (Unit 4)")},
    {"generate-s4", N_("Generate S (Unit 4)")},
    {"generate-t4", N_("Generate T (Unit 4)")},
    {"generate-r4", N_("Generate R (Unit 4)")},
    {"generate-q4", N_("Generate Q (Unit 4)")},
    {"texture-1d4", N_("1D Texturing (Unit 4)")},
    {"texture-3d4", N_("3D Texturing (Unit 4)")},
    {"texture-rectangle4", N_("Rectangle Texturing (Unit 4)")},
    {"texture5", N_("Texturing (Unit 5)")},
    {"cube-map5", N_("Cube Mapping (Unit 5)")},
    {"generate-s5", N_("Generate S (Unit 5)")},
    {"generate-t5", N_("Generate T (Unit 5)")},
    {"generate-r5", N_("Generate R (Unit 5)")},
    {"generate-q5", N_("Generate Q (Unit 5)")},
    {"texture-1d5", N_("1D Texturing (Unit 5)")},
    {"texture-3d5", N_("3D Texturing (Unit 5)")},
    {"texture-rectangle5", N_("Rectangle Texturing (Unit 5)")},
    {"texture6", N_("Texturing (Unit 6)")},
    {"cube-map6", N_("Cube Mapping (Unit 6)")},
    {"generate-s6", N_("Generate S (Unit 6)")},
    {"generate-t6", N_("Generate T (Unit 6)")},
    {"generate-r6", N_("Generate R (Unit 6)")},
    {"generate-q6", N_("Generate Q (Unit 6)")},
    {"texture-1d6", N_("1D Texturing (Unit 6)")},
    {"texture-3d6", N_("3D Texturing (Unit 6)")},
    {"texture-rectangle6", N_("Rectangle Texturing (Unit 6)")},
    {"texture7", N_("Texturing (Unit 7)")},
    {"cube-map7", N_("Cube Mapping (Unit 7)")},
    {"generate-s7", N_("Generate S (Unit 7)")},
    {"generate-t7", N_("Generate T (Unit 7)")},
    {"generate-r7", N_("Generate R (Unit 7)")},
    {"generate-q7", N_("Generate Q (Unit 7)")},
    {"texture-1d7", N_("1D Texturing (Unit 7)")},
    {"texture-3d7", N_("3D Texturing (Unit 7)")},
    {"texture-rectangle7", N_("Rectangle Texturing (Unit 7)")},
    {NULL},
};

G_STATIC_ASSERT(G_N_ELEMENTS(dio_mode_keys) == DIO_N_MODES + 1 && DIO_N_MODES <= DIO_TABLE_SIZE);

static const DioChoice entries[] = {
    {"unset", N_("Unset")},
    {"off", N_("Off")},
    {"on", N_("On")},
    {"off|override", N_("Off, Override")},
    {"on|override", N_("On, Override")},
    {"off|protected", N_("Off, Protected")},
    {"on|protected", N_("On, Protected")},
    {"off|override|protected", N_("Off, Override, Protected")},
    {"on|override|protected", N_("On, Override, Protected")},
    {NULL},
};

static const DioChoice bins[] = {
    {"inherit", N_("Inherit")},
    {"state-sorted", N_("Sorted by State")},
    {"depth-sorted", N_("Far to Near")},
    {"traversal-order", N_("In Tree Order")},
    {NULL},
};

static const DioField use_fields[] = {
    {DIO_FIELD("unit", INT, DioAttributeUse, unit), .label = N_("Unit"),
     .tooltip = N_("The texture unit that it applies to"), .hard = {0, DIO_N_UNITS - 1}},
    {DIO_FIELD("override", BOOL, DioAttributeUse, override), .label = N_("Override"),
     .tooltip = N_("Holds against the state below, unless that is protected")},
    {DIO_FIELD("protected", BOOL, DioAttributeUse, is_protected), .label = N_("Protected"),
     .tooltip = N_("Holds against an override from above")},
    {0},
};

const DioType dio_attribute_use_type = {
    DIO_TYPE("AttributeUse", DioAttributeUse, &dio_use_type),
    .label = N_("Attribute Use"),
    .description = N_("How a state set uses an attribute"),
    .icon = "dio-state-set-symbolic",
    .fields = use_fields,
    .flags = DIO_TYPE_INTERNAL,
};

static const DioField fields[] = {
    {DIO_FIELD("modes", TABLE, DioStateSet, modes), .label = N_("Modes"),
     .tooltip = N_("The features that it switches on or off"), .effect = DIO_EFFECT_LOOK,
     .keys = dio_mode_keys, .choices = entries},
    {DIO_FIELD("attributes", REFERENCE, DioStateSet, attributes), .label = N_("Attributes"),
     .tooltip = N_("Its material, textures and other settings"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_MULTI, .target = &dio_attribute_type},
    {DIO_FIELD("bin", ENUM, DioStateSet, bin), .label = N_("Render Bin"),
     .tooltip = N_("How what it applies to is ordered for drawing"), .effect = DIO_EFFECT_LOOK,
     .choices = bins, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("bin-number", INT, DioStateSet, bin_number), .label = N_("Bin Number"),
     .tooltip = N_("Lower bins are drawn first: opaque is 0, transparent 10"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("bin-nested", BOOL, DioStateSet, bin_nested), .label = N_("Nested Bin"),
     .tooltip = N_("Its number counts within the bin from above, not within the whole picture"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_ADVANCED, .initial = {TRUE}},
    {DIO_FIELD("bin-override", BOOL, DioStateSet, bin_override), .label = N_("Bin Override"),
     .tooltip = N_("Holds against the state below, unless that is protected"),
     .effect = DIO_EFFECT_LOOK, .flags = DIO_FIELD_ADVANCED},
    {DIO_FIELD("bin-protected", BOOL, DioStateSet, bin_protected), .label = N_("Bin Protected"),
     .tooltip = N_("Holds against an override from above"), .effect = DIO_EFFECT_LOOK,
     .flags = DIO_FIELD_ADVANCED},
    {0},
};

static void finalize(DioObject *object)
{
    g_clear_pointer(&((DioStateSet *) object)->muted, g_array_unref);
}

const DioType dio_state_set_type = {
    DIO_TYPE("StateSet", DioStateSet, &dio_object_type),
    .label = N_("State Set"),
    .description = N_("Render state for a node and all below it"),
    .icon = "dio-state-set-symbolic",
    .fields = fields,
    .use_type = &dio_attribute_use_type,
    .use_field = "attributes",
    .finalize = finalize,
};

DioStateSet *dio_object_get_state_set(gconstpointer self)
{
    for (const DioType *type = ((const DioObject *) self)->type; type; type = type->parent) {
        if (type == &dio_node_type)
            return dio_node_get_state(self);
        if (type == &dio_geometry_type)
            return dio_geometry_get_state(self);
        if (type == &dio_context_type)
            return dio_links_target(&((const DioContext *) self)->state, 0);
        if (type == &dio_state_set_type)
            return (DioStateSet *) self;
    }
    return NULL;
}

static gboolean find_muted(const DioStateSet *self, DioEntry entry, guint *index)
{
    for (*index = 0; self->muted && *index < self->muted->len; ++*index)
        if (g_array_index(self->muted, DioEntry, *index) == entry)
            return TRUE;
    return FALSE;
}

gboolean dio_state_set_is_muted(const DioStateSet *self, DioEntry entry)
{
    return find_muted(self, entry, &(guint){0});
}

void dio_state_set_mute(DioStateSet *self, DioEntry entry, gboolean muted)
{
    guint index;

    if (!muted == !find_muted(self, entry, &index))
        return;
    if (!self->muted)
        self->muted = g_array_new(FALSE, FALSE, sizeof(DioEntry));
    if (muted)
        g_array_append_val(self->muted, entry);
    else
        g_array_remove_index_fast(self->muted, index);
    dio_object_touch(self, DIO_EFFECT_LOOK);
}

void dio_state_set_unmute_all(DioStateSet *self)
{
    g_clear_pointer(&self->muted, g_array_unref);
    dio_object_touch(self, DIO_EFFECT_LOOK);
}
