/* StateSet. Modes that Diorama lacks, and the units past its last, stay in their lists. */
#include "formats/osg/classes/planes.h"
#include "formats/osg/classes/uniforms.h"
#include "formats/osg/map/stand-ins.h"
#include "scene/opaque.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>

#define NO_UNIT (-1)
#define INHERIT 8
#define STATE_FLAGS (DIO_STATE_ON | DIO_STATE_OVERRIDE | DIO_STATE_PROTECTED)
enum { OPAQUE_HINT = 1, TRANSPARENT_HINT };
enum { USE_BIN = 1, OVERRIDE_BIN = 2, PROTECTED_BIN = 4 };

/* OpenGL's numbers, by DioMode and then by DioUnitMode. */
static const guint16 modes[DIO_MODE_UNIT0 + DIO_N_UNIT_MODES] = {
    0xb50,  0xbe2,  0xb71,  0xb44,  0xb60,  0xbc0,  0xba1,  0x803a, 0xb42,  0x8037, 0x2a02,
    0x2a01, 0xb90,  0xc11,  0xbf2,  0xb24,  0x8861, 0x3000, 0x3001, 0x3002, 0x3003, 0x3004,
    0x3005, 0x3006, 0x3007, 0x4000, 0x4001, 0x4002, 0x4003, 0x4004, 0x4005, 0x4006, 0x4007,
    0xde1,  0x8513, 0xc60,  0xc61,  0xc62,  0xc63,  0xde0,  0x806f, 0x84f5,
};

/* By DioBin. Any other sorts in a way of its own, and is drawn as the first. */
static const char *const bin_names[] = {"", "RenderBin", "DepthSortedBin", "TraversalOrderBin"};

static int get_bits(double number)
{
    return number >= 0 && number <= G_MAXUINT16 ? (int) number : 0;
}

static gboolean decode_bin(const DioOsgRecord *record, DioObject *object)
{
    DioStateSet *self = (DioStateSet *) object;
    const char *name = dio_osg_record_get_text(record, "BinName");
    const int mode = get_bits(dio_osg_record_get_number(record, "RenderBinMode"));

    if (mode == 0 || !*name)
        return mode == 0 && !*name && !dio_osg_record_find(record, "RenderingHint") &&
               !dio_osg_record_find(record, "BinNumber");

    self->bin = g_str_equal(name, bin_names[DIO_BIN_TRAVERSAL_ORDER]) ? DIO_BIN_TRAVERSAL_ORDER
                : g_str_equal(name, bin_names[DIO_BIN_DEPTH_SORTED]) ||
                        g_str_equal(name, "SORT_BACK_TO_FRONT")
                    ? DIO_BIN_DEPTH_SORTED
                    : DIO_BIN_STATE_SORTED;
    DioValue number = {.kind = DIO_KIND_INT};
    dio_value_set_component(&number, 0, dio_osg_record_get_number(record, "BinNumber"));
    dio_osg_set(self, "bin-number", &number);
    self->bin_override = (mode & OVERRIDE_BIN) != 0;
    self->bin_protected = (mode & PROTECTED_BIN) != 0;
    return FALSE;
}

static void encode_bin(DioObject *object, DioOsgRecord *record)
{
    const DioStateSet *self = (DioStateSet *) object;
    const gboolean inherits = self->bin == DIO_BIN_INHERIT;
    const int flags =
        (self->bin_override ? OVERRIDE_BIN : 0) | (self->bin_protected ? PROTECTED_BIN : 0);
    const int hint = self->bin == DIO_BIN_DEPTH_SORTED                            ? TRANSPARENT_HINT
                     : self->bin == DIO_BIN_STATE_SORTED && self->bin_number == 0 ? OPAQUE_HINT
                                                                                  : 0;

    dio_osg_record_set(record, "RenderingHint", dio_osg_number(hint));
    dio_osg_record_set(record, "RenderBinMode", dio_osg_number(inherits ? 0 : MAX(flags, USE_BIN)));
    dio_osg_record_set(record, "BinNumber", dio_osg_number(inherits ? 0 : self->bin_number));
    dio_osg_record_set(record, "BinName", dio_osg_text(bin_names[self->bin], -1));
}

/* Takes the pairs of a mode and its flags that the set has a place for, and returns the rest. */
static DioOsgValue read_modes(DioStateSet *self, const DioOsgValue *pairs, int unit)
{
    g_autoptr(GArray) rest = NULL;

    for (gsize i = 0; i + 1 < dio_osg_value_count(pairs); i += 2) {
        const double pair[] = {dio_osg_value_number(pairs, i), dio_osg_value_number(pairs, i + 1)};
        const int flags = get_bits(pair[1]);
        gsize mode = 0;

        while (mode < G_N_ELEMENTS(modes) && modes[mode] != pair[0])
            mode++;
        if (mode < G_N_ELEMENTS(modes)) {
            self->modes[mode < DIO_MODE_UNIT0
                            ? (DioMode) mode
                            : dio_mode_of_unit(mode - DIO_MODE_UNIT0, MAX(unit, 0))] =
                flags & INHERIT ? DIO_MODE_UNSET : dio_mode_entry(flags & STATE_FLAGS);
        } else if (!(flags & INHERIT)) {
            rest = rest ? rest : g_array_new(FALSE, FALSE, sizeof(double));
            g_array_append_vals(rest, pair, 2);
        }
    }
    return rest ? dio_osg_doubles((double *) (gpointer) rest->data, rest->len) : dio_osg_nothing;
}

static gboolean is_per_unit(gconstpointer attribute)
{
    static const char *const bases[] = {
        "osg::Texture", "osg::TexEnvFilter", "osg::PointSprite",  "osg::TexEnv",
        "osg::TexGen",  "osg::TexMat",       "osg::TexEnvCombine"};
    const DioOsgClass *klass = dio_osg_get_kept_class(attribute);

    for (gsize i = 0; klass && i < G_N_ELEMENTS(bases); i++)
        if (dio_osg_class_is_a(klass, bases[i]))
            return TRUE;
    return dio_attribute_type_is_per_unit(((const DioObject *) attribute)->type) ||
           dio_osg_has_kept(attribute, "per-unit");
}

/* BlendColor is an attribute of its own there, and a field of BlendFunc here. Returns the item of
 * @list that has gone into that. */
static const DioOsgValue *merge_blend_color(DioOsgImport *import, DioOsgFrame *frame,
                                            const DioOsgValue *list)
{
    const DioOsgValue *function = NULL, *color = NULL;

    for (gsize i = 0; i < dio_osg_value_count(list); i++) {
        const DioOsgValue *item = dio_osg_value_item(list, i);

        if (dio_osg_record_is(dio_osg_record_at(item, 0), "osg::BlendFunc"))
            function = item;
        if (dio_osg_record_is(dio_osg_record_at(item, 0), "osg::BlendColor"))
            color = item;
    }
    if (!function)
        return NULL;

    const gboolean is_new = !dio_osg_record_at(function, 0)->object;
    DioObject *object = dio_osg_import_object(import, dio_osg_record_at(function, 0));
    const DioField *field = dio_object_find_field(object, "constant");
    const DioOsgRecord *record = color ? dio_osg_record_at(color, 0) : NULL;
    DioValue constant = {.kind = DIO_KIND_COLOR};

    if (field && record && is_new && !record->object) {
        dio_osg_value_numbers(dio_osg_record_get(record, "ConstantColor"), constant.numbers, 4);
        if (dio_osg_set_field(object, field, &constant) && !dio_object_is_default(object, field) &&
            record->n_entries == (dio_osg_record_find(record, "ConstantColor") != NULL) &&
            dio_osg_value_equal(dio_osg_value_item(function, 1), dio_osg_value_item(color, 1)))
            return color;
    }
    if (field && !dio_object_is_default(object, field))
        dio_osg_note(frame, "own-blend-color", dio_osg_number(TRUE));
    return NULL;
}

static DioOsgValue read_attributes(DioOsgImport *import, DioOsgFrame *frame,
                                   const DioOsgValue *list, int unit)
{
    const DioOsgValue *merged = unit == NO_UNIT ? merge_blend_color(import, frame, list) : NULL;

    for (gsize i = 0; i < dio_osg_value_count(list); i++) {
        const DioOsgValue *item = dio_osg_value_item(list, i);
        const int flags = get_bits(dio_osg_value_number(dio_osg_value_item(item, 1), 0));
        DioObject *attribute =
            item == merged ? NULL
                           : dio_osg_import_member(import, frame, dio_osg_value_item(item, 0),
                                                   DIO_OSG_ROLE_ATTRIBUTE);
        if (!attribute)
            continue;

        DioAttributeUse *use = dio_osg_link_attribute(frame->object, attribute, flags);
        dio_osg_put_planes_at_first_shape(attribute);
        if (unit == NO_UNIT)
            continue;
        if (attribute->type == &dio_opaque_attribute_type && !dio_osg_get_kept_class(attribute))
            dio_osg_set_note(import, attribute, "per-unit", dio_osg_number(TRUE));
        if (is_per_unit(attribute))
            use->unit = unit;
    }
    return dio_osg_nothing;
}

static void read_units(DioOsgImport *import, DioOsgFrame *frame, const char *property,
                       gboolean of_modes)
{
    DioOsgValue units = dio_osg_record_steal(frame->record, property);
    gboolean is_left = FALSE, is_past = FALSE;

    for (guint unit = 0; unit < dio_osg_value_count(&units); unit++) {
        DioOsgValue *list = &units.items[unit];

        if (unit < DIO_N_UNITS) {
            const DioOsgValue rest =
                of_modes ? read_modes((DioStateSet *) frame->object, list, (int) unit)
                         : read_attributes(import, frame, list, (int) unit);
            dio_osg_value_clear(list);
            *list = rest.form  ? rest
                    : of_modes ? dio_osg_packed(DIO_OSG_DOUBLE, NULL)
                               : dio_osg_list(NULL, 0);
        }
        is_left |= dio_osg_value_count(list) > 0;
        is_past |= dio_osg_value_count(list) > 0 && unit >= DIO_N_UNITS;
    }
    if (is_past && !of_modes)
        dio_osg_notice(import, frame,
                       _("only the first eight texture units are drawn; the rest are kept"));
    if (is_left)
        dio_osg_record_set(frame->record, property, units);
    else
        dio_osg_value_clear(&units);
}

static void read_state_set(DioOsgImport *import, DioOsgFrame *frame)
{
    g_auto(DioOsgValue) pairs = dio_osg_record_steal(frame->record, "ModeList");
    g_auto(DioOsgValue) attributes = dio_osg_record_steal(frame->record, "AttributeList");
    const DioOsgValue rest = read_modes((DioStateSet *) frame->object, &pairs, NO_UNIT);

    if (rest.form)
        dio_osg_record_set(frame->record, "ModeList", rest);
    read_attributes(import, frame, &attributes, NO_UNIT);
    read_units(import, frame, "TextureModeList", TRUE);
    read_units(import, frame, "TextureAttributeList", FALSE);
    dio_osg_read_variables(import, frame);
}

static int compare_modes(gconstpointer a, gconstpointer b)
{
    const double first = *(const double *) a, second = *(const double *) b;
    return (first > second) - (first < second);
}

/* Takes the @kept pairs, and returns them with those of @unit, in OpenSceneGraph's order. */
static DioOsgValue write_modes(const DioStateSet *self, DioOsgValue kept, int unit)
{
    g_autoptr(GArray) pairs = g_array_new(FALSE, FALSE, sizeof(DioVec2));
    const gsize first = unit == NO_UNIT ? 0 : DIO_MODE_UNIT0,
                end = unit == NO_UNIT ? DIO_MODE_UNIT0 : G_N_ELEMENTS(modes);

    for (gsize mode = first; mode < end; mode++) {
        const guint8 entry =
            self->modes[unit == NO_UNIT ? (DioMode) mode : dio_mode_of_unit(mode - first, unit)];
        if (entry != DIO_MODE_UNSET)
            g_array_append_val(pairs, ((DioVec2){modes[mode], dio_mode_entry_flags(entry)}));
    }
    for (gsize i = 0; i + 1 < dio_osg_value_count(&kept); i += 2)
        g_array_append_val(
            pairs, ((DioVec2){dio_osg_value_number(&kept, i), dio_osg_value_number(&kept, i + 1)}));
    dio_osg_value_clear(&kept);
    g_array_sort(pairs, compare_modes);
    return dio_osg_doubles((double *) (gpointer) pairs->data, 2 * (gsize) pairs->len);
}

static void add_attribute(DioOsgValue *list, DioOsgValue attribute, const DioAttributeUse *use)
{
    const DioOsgValue item[] = {attribute, dio_osg_number(dio_osg_get_use_flags(use))};
    if (attribute.form == DIO_OSG_RECORD)
        dio_osg_list_add(list, dio_osg_list(item, 2));
}

static DioOsgValue make_blend_color(const DioBlendFunc *function)
{
    DioOsgRecord *record = dio_osg_record_new_named("osg::BlendColor");
    const DioColor color = function->constant;

    dio_osg_record_set(record, "ConstantColor",
                       dio_osg_numbers((double[]){color.r, color.g, color.b, color.a}, 4));
    return dio_osg_object(record);
}

static DioOsgValue write_attributes(DioOsgExport *export, const DioStateSet *self, int unit)
{
    DioOsgValue list = {DIO_OSG_LIST};

    for (guint i = 0; i < self->attributes.length; i++) {
        const DioLink *link = dio_links_at(&self->attributes, i);
        const DioAttributeUse *use = (DioAttributeUse *) link->use;
        DioObject *attribute = link->target;
        const gboolean per_unit =
            is_per_unit(attribute) || (use->unit > 0 && dio_osg_has_kept(attribute, "Class"));

        if (unit != (per_unit ? use->unit : NO_UNIT) || dio_osg_is_variable(attribute) ||
            !dio_osg_stays_in_state_set(export, attribute))
            continue;
        add_attribute(&list, dio_osg_export_object(export, attribute, DIO_OSG_ROLE_ATTRIBUTE), use);
        if (attribute->type == &dio_blend_func_type &&
            !dio_object_is_default(attribute, dio_object_find_field(attribute, "constant")) &&
            !dio_osg_has_kept(self, "own-blend-color"))
            add_attribute(&list, make_blend_color((DioBlendFunc *) attribute), use);
    }
    return list;
}

static void write_units(DioOsgExport *export, DioOsgJob *job, const char *property,
                        gboolean of_modes)
{
    const DioStateSet *self = (DioStateSet *) job->object;
    DioOsgValue units = dio_osg_record_steal(job->record, property);

    for (guint unit = 0; unit < DIO_N_UNITS; unit++) {
        if (dio_osg_value_count(&units) == unit)
            dio_osg_list_add(&units, dio_osg_nothing);
        if (!of_modes)
            dio_osg_value_clear(&units.items[unit]);
        units.items[unit] = of_modes ? write_modes(self, units.items[unit], (int) unit)
                                     : write_attributes(export, self, (int) unit);
    }
    while (units.length > 0 && dio_osg_value_count(&units.items[units.length - 1]) == 0)
        dio_osg_value_clear(&units.items[--units.length]);
    dio_osg_record_set(job->record, property, units);
}

static void write_state_set(DioOsgExport *export, DioOsgJob *job)
{
    const DioStateSet *self = (DioStateSet *) job->object;

    dio_osg_record_set(job->record, "ModeList",
                       write_modes(self, dio_osg_record_steal(job->record, "ModeList"), NO_UNIT));
    dio_osg_record_set(job->record, "AttributeList", write_attributes(export, self, NO_UNIT));
    write_units(export, job, "TextureModeList", TRUE);
    write_units(export, job, "TextureAttributeList", FALSE);
    dio_osg_write_variables(export, job);
}

static const DioOsgRow rows[] = {{"RenderingHint"},
                                 {"RenderBinMode"},
                                 {"BinNumber"},
                                 {"BinName"},
                                 {"NestRenderBins", "bin-nested"},
                                 {NULL}};

const DioOsgMapping dio_osg_state_set_mappings[] = {
    {"osg::StateSet",
     &dio_state_set_type,
     {rows},
     .decode = decode_bin,
     .encode = encode_bin,
     .read = read_state_set,
     .write = write_state_set},
    {NULL},
};
