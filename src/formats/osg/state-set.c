/* StateSet. A mode that Diorama lacks is kept as `Mode UNIT NAME FLAGS`, with -1 for no unit. */
#include "formats/osg/reader.h"
#include "formats/osg/stand-ins.h"
#include "scene/state/attributes.h"

#include <glib/gi18n-lib.h>
#include <stdlib.h>

#define NO_UNIT (-1)
#define INHERIT (-1)
#define TRANSPARENT_BIN 10
#define OTHER_MODE "Mode"
#define OTHER_BIN "OtherBin" /* the name of a bin that sorts in some way of its own */

/* By DioMode, and then by DioUnitMode. .osg has no name for the stipple. */
#define MODE_WORDS                                                                                 \
    "GL_LIGHTING,2896 GL_BLEND,3042 GL_DEPTH_TEST,2929 GL_CULL_FACE,2884 GL_FOG,2912 "             \
    "GL_ALPHA_TEST,3008 GL_NORMALIZE,2977 GL_RESCALE_NORMAL,32826 GL_POLYGON_STIPPLE,2882 "        \
    "GL_POLYGON_OFFSET_FILL,32823 GL_POLYGON_OFFSET_LINE,10754 GL_POLYGON_OFFSET_POINT,10753 "     \
    "GL_LIGHT0,16384 GL_LIGHT1,16385 GL_LIGHT2,16386 GL_LIGHT3,16387 GL_LIGHT4,16388 "             \
    "GL_LIGHT5,16389 GL_LIGHT6,16390 GL_LIGHT7,16391 GL_TEXTURE_2D,3553 "                          \
    "GL_TEXTURE_CUBE_MAP,34067 GL_TEXTURE_GEN_S,3168 GL_TEXTURE_GEN_T,3169 "                       \
    "GL_TEXTURE_GEN_R,3170 GL_TEXTURE_GEN_Q,3171"

/* By DioStateFlags. */
#define OSG_FLAG_WORDS                                                                             \
    "OFF ON OVERRIDE|OFF OVERRIDE|ON PROTECTED|OFF PROTECTED|ON PROTECTED|OVERRIDE|OFF "           \
    "PROTECTED|OVERRIDE|ON"
#define OSGT_FLAG_WORDS                                                                            \
    "OFF ON OVERRIDE ON|OVERRIDE PROTECTED ON|PROTECTED OVERRIDE|PROTECTED ON|OVERRIDE|PROTECTED"

/* None, and then by whether it overrides, plus twice whether it is protected. */
#define OSG_BIN_MODES "INHERIT USE,ENCLOSE OVERRIDE PROTECTED OVERRIDE|PROTECTED"
#define OSGT_BIN_MODES                                                                             \
    "INHERIT_RENDERBIN_DETAILS USE_RENDERBIN_DETAILS OVERRIDE_RENDERBIN_DETAILS "                  \
    "PROTECTED_RENDERBIN_DETAILS OVERRIDE_PROTECTED_RENDERBIN_DETAILS"
/* By DioBin, from 1. */
#define BIN_NAMES "RenderBin,StateSortedBin DepthSortedBin,SORT_BACK_TO_FRONT TraversalOrderBin"

typedef struct {
    int unit; /* of the open block, plus 1 */
    int bin_mode;
    DioAttributeUse *last; /* borrowed */
} Draft;

static gboolean token_has(const DioOsgLexer *lexer, const char *part)
{
    return g_strstr_len(lexer->text, (gssize) lexer->length, part) != NULL;
}

/* DioStateFlags, or INHERIT. */
static int read_flags(DioOsgReader *reader)
{
    DioOsgLexer *lexer = &reader->lexer;
    const int flags = (token_has(lexer, "ON") ? DIO_STATE_ON : 0) |
                      (token_has(lexer, "OVERRIDE") ? DIO_STATE_OVERRIDE : 0) |
                      (token_has(lexer, "PROTECTED") ? DIO_STATE_PROTECTED : 0);
    const gboolean inherits = token_has(lexer, "INHERIT");

    if (flags == 0 && !inherits && !dio_osg_lexer_is(lexer, "OFF")) {
        dio_osg_problem(reader, _("a mode needs ON, OFF or INHERIT"));
        return INHERIT;
    }
    dio_osg_lexer_next(lexer);
    return inherits ? INHERIT : flags;
}

static gboolean check_unit(DioOsgReader *reader, int unit)
{
    if (unit >= DIO_N_UNITS)
        dio_osg_problem(reader, _("there are only %d texture units; the rest are left out"),
                        DIO_N_UNITS);
    return unit < DIO_N_UNITS;
}

static gboolean read_mode(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioOsgLexer *lexer = &reader->lexer;
    const int unit = ((Draft *) frame->item.draft)->unit - 1;
    g_autofree char *name = NULL;
    double number;

    if (dio_osg_lexer_take_numbers(lexer, &number, 1))
        name = g_strdup_printf("%u", (guint) CLAMP(number, 0, G_MAXUINT));
    else if (lexer->token == DIO_TOKEN_WORD && strncmp(lexer->text, "GL_", 3) == 0)
        name = dio_osg_read_string(reader);
    else
        return FALSE;

    const int mode = dio_osg_words_find(MODE_WORDS, name, strlen(name)), flags = read_flags(reader);
    if (!check_unit(reader, unit))
        return TRUE;
    if (mode >= 0)
        ((DioStateSet *) frame->item.object)
            ->modes[mode < DIO_MODE_UNIT0 ? (DioMode) mode
                                          : dio_mode_of_unit(mode - DIO_MODE_UNIT0, MAX(unit, 0))] =
            flags == INHERIT ? DIO_MODE_UNSET : dio_mode_entry(flags);
    else if (flags != INHERIT)
        g_string_append_printf(reader->kept, OTHER_MODE " %d %s %d\n", unit, name, flags);
    return TRUE;
}

static gboolean adopt_attribute(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgItem *item)
{
    Draft *self = frame->item.draft;

    self->last = NULL;
    if (item->klass->role != DIO_ROLE_ATTRIBUTE)
        return FALSE;
    if (!check_unit(reader, self->unit - 1)) {
        reader->has_strays = TRUE;
        return TRUE;
    }

    self->last =
        (DioAttributeUse *) dio_object_link(frame->item.object, "attributes", item->object)->use;
    if (item->klass->flags & (DIO_CLASS_PER_UNIT | DIO_CLASS_KEPT))
        self->last->unit = MAX(self->unit - 1, 0);
    return TRUE;
}

/* Any block of modes and attributes, in either syntax. */
static void read_entries(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;

    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        if (dio_osg_at_object(reader)) {
            self->last = NULL;
            dio_osg_read_member(reader, frame);
        } else if (dio_osg_lexer_take(&reader->lexer, "Value")) {
            const int flags = read_flags(reader);
            if (self->last && flags != INHERIT) {
                self->last->override = (flags & DIO_STATE_OVERRIDE) != 0;
                self->last->is_protected = (flags & DIO_STATE_PROTECTED) != 0;
            }
        } else if (!read_mode(reader, frame)) {
            dio_osg_lexer_skip(&reader->lexer);
        }
    }
}

static void read_unit(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;
    const guint32 unit = dio_osg_read_count(reader);

    self->unit = (int) MIN(unit, DIO_N_UNITS) + 1;
    read_entries(reader, frame, row);
    self->unit = 0;
}

static void read_units(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    Draft *self = frame->item.draft;

    for (const gboolean entered = dio_osg_enter(reader); entered && dio_osg_more(reader);) {
        if (dio_osg_lexer_take(&reader->lexer, "Data")) {
            self->unit = MIN(self->unit, DIO_N_UNITS) + 1;
            read_entries(reader, frame, row);
        } else {
            dio_osg_lexer_skip(&reader->lexer);
        }
    }
    self->unit = 0;
}

static void read_hint(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    DioStateSet *set = (DioStateSet *) frame->item.object;
    const int hint = dio_osg_words_find("OPAQUE_BIN,1 TRANSPARENT_BIN,2", reader->lexer.text,
                                        reader->lexer.length);

    g_free(dio_osg_read_string(reader));
    ((Draft *) frame->item.draft)->bin_mode = hint >= 0;
    set->bin = hint + 1;
    set->bin_number = set->bin == DIO_BIN_DEPTH_SORTED ? TRANSPARENT_BIN : 0;
}

static void read_bin_mode(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    const int mode = dio_osg_read_choice(reader, row->words[reader->syntax]);
    if (mode >= 0)
        ((Draft *) frame->item.draft)->bin_mode = mode;
}

static void read_bin_name(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    /* .osg writes an empty name as nothing at all. */
    g_autofree char *name = reader->lexer.starts_line ? g_strdup("") : dio_osg_read_string(reader);
    const int known = dio_osg_words_find(BIN_NAMES, name, strlen(name));

    ((DioStateSet *) frame->item.object)->bin = *name ? MAX(known, 0) + 1 : DIO_BIN_INHERIT;
    if (*name && known < 0) {
        g_string_append(reader->kept, OTHER_BIN);
        dio_osg_put_string(&(DioOsgWriter){.out = reader->kept}, name);
        g_string_append_c(reader->kept, '\n');
    }
}

/* BlendColor is an attribute of its own there, and a field of BlendFunc here. */
static void merge_blend_color(DioOsgReader *reader, DioStateSet *set)
{
    const DioLink *function = dio_state_set_find(set, DIO_SLOT_BLEND_FUNC);
    DioValue color = {.kind = DIO_KIND_COLOR};

    for (guint i = 0; function && function->target->n_users == 1 && i < set->attributes.length;
         i++) {
        const DioObject *attribute = dio_links_target(&set->attributes, i);

        if (strcmp(dio_osg_peek_string(attribute, "foreign-class"), "BlendColor") == 0 &&
            dio_osg_kept_get_numbers(attribute, "constantColor", "ConstantColor", color.numbers,
                                     4)) {
            dio_osg_set(reader, function->target, "constant", &color);
            dio_object_splice(set, dio_link_get_field(function), i, 1, NULL, 0);
            reader->has_strays = TRUE;
            return;
        }
    }
}

static void finish_state_set(DioOsgReader *reader, DioOsgFrame *frame)
{
    DioStateSet *set = (DioStateSet *) frame->item.object;
    const int mode = set->bin == DIO_BIN_INHERIT ? 0 : ((Draft *) frame->item.draft)->bin_mode;

    if (mode == 0) {
        set->bin = DIO_BIN_INHERIT;
        set->bin_number = 0;
    } else {
        set->bin_override = (mode - 1) & 1;
        set->bin_protected = (mode - 1) >> 1;
    }
    merge_blend_color(reader, set);
}

/* A mode or an attribute, ready to be written. */
typedef struct {
    int unit, flags;
    DioObject *attribute; /* borrowed; NULL for a mode */
    char name[64];
} Entry;

static void list_modes(DioOsgWriter *writer, DioOsgJob *job, GArray *entries)
{
    const DioStateSet *set = (DioStateSet *) job->object;

    for (int mode = 0; mode < DIO_N_MODES; mode++) {
        if (set->modes[mode] == DIO_MODE_UNSET)
            continue;

        const int within = mode - DIO_MODE_UNIT0;
        Entry entry = {within < 0 ? NO_UNIT : within / DIO_N_UNIT_MODES,
                       dio_mode_entry_flags(set->modes[mode])};
        g_autoptr(GString) name = g_string_new(NULL);
        dio_osg_words_append(name, MODE_WORDS,
                             within < 0 ? mode : DIO_MODE_UNIT0 + within % DIO_N_UNIT_MODES);
        g_strlcpy(entry.name,
                  mode == DIO_MODE_STIPPLE && writer->syntax == DIO_OSG ? "0xb42" : name->str,
                  sizeof entry.name);
        g_array_append_val(entries, entry);
    }

    for (DioOsgLexer lexer; dio_osg_job_take(job, OTHER_MODE, &lexer);) {
        Entry entry = {(int) strtol(lexer.text, NULL, 10)};

        dio_osg_lexer_next(&lexer);
        g_strlcpy(entry.name, lexer.text, MIN(lexer.length + 1, sizeof entry.name));
        entry.flags = (int) strtol(lexer.at, NULL, 10) & 7;
        entry.unit = CLAMP(entry.unit, NO_UNIT, DIO_N_UNITS - 1);
        g_array_append_val(entries, entry);
    }
}

static gboolean is_per_unit(const DioLink *link)
{
    const char *name = dio_osg_peek_string(link->target, "foreign-class");
    const DioOsgClass *klass = *name ? dio_osg_class_find(name) : NULL;

    if (klass)
        return (klass->flags & DIO_CLASS_PER_UNIT) != 0;
    return *name ? ((DioAttributeUse *) link->use)->unit > 0
                 : dio_attribute_type_is_per_unit(link->target->type);
}

static void write_constant(DioOsgWriter *writer, gconstpointer function)
{
    const DioColor color = ((const DioBlendFunc *) function)->constant;

    dio_osg_put_key(writer, "constantColor", "ConstantColor");
    dio_osg_put_numbers(writer, (double[]){color.r, color.g, color.b, color.a}, 4);
}

static void list_attributes(DioOsgWriter *writer, DioStateSet *set, GArray *entries)
{
    for (guint i = 0; i < set->attributes.length; i++) {
        const DioLink *link = dio_links_at(&set->attributes, i);
        const DioAttributeUse *use = (DioAttributeUse *) link->use;
        Entry entry = {is_per_unit(link) ? use->unit : NO_UNIT,
                       (use->override ? DIO_STATE_OVERRIDE : 0) |
                           (use->is_protected ? DIO_STATE_PROTECTED : 0),
                       link->target};

        if (!dio_osg_resolve(writer, link->target, DIO_ROLE_ATTRIBUTE))
            continue;
        if (entry.flags && writer->syntax == DIO_OSG)
            dio_osg_lose(writer, link->target,
                         _(".osg cannot override or protect an attribute; .osgt can"));
        g_array_append_val(entries, entry);

        if (link->target->type == &dio_blend_func_type &&
            !dio_object_is_default(link->target, dio_object_find_field(link->target, "constant"))) {
            entry.attribute =
                dio_osg_make_foreign(writer, "BlendColor", write_constant, link->target, NULL);
            g_ptr_array_add(writer->extras, entry.attribute);
            g_array_append_val(entries, entry);
        }
    }
}

enum { MODES = 1, ATTRIBUTES = 2 };

static gboolean is_among(const Entry *entry, int unit, int kinds)
{
    return entry->unit == unit && kinds & (entry->attribute ? ATTRIBUTES : MODES);
}

static guint count_entries(const GArray *entries, int unit, int kinds)
{
    guint count = 0;
    for (guint i = 0; i < entries->len; i++)
        count += is_among(&g_array_index(entries, Entry, i), unit, kinds);
    return count;
}

static void put_entries(DioOsgWriter *writer, const GArray *entries, int unit, int kinds)
{
    for (guint i = 0; i < entries->len; i++) {
        const Entry *entry = &g_array_index(entries, Entry, i);

        if (!is_among(entry, unit, kinds))
            continue;
        if (entry->attribute)
            dio_osg_write_object(writer, entry->attribute, DIO_ROLE_ATTRIBUTE);
        if (entry->attribute && writer->syntax == DIO_OSG)
            continue;
        dio_osg_put_line(writer, entry->attribute ? "Value" : entry->name);
        dio_osg_put_choice(writer, writer->syntax == DIO_OSG ? OSG_FLAG_WORDS : OSGT_FLAG_WORDS,
                           entry->flags);
    }
}

/* The number is the count in .osgt, where an empty list has no braces, and the unit in .osg. */
static void put_block(DioOsgWriter *writer, const char *key, const GArray *entries, int unit,
                      int kinds)
{
    const guint count = count_entries(entries, unit, kinds);

    if (count == 0 && (unit == NO_UNIT || writer->syntax == DIO_OSG))
        return;
    dio_osg_put_line(writer, key);
    dio_osg_put_count(writer, writer->syntax == DIO_OSG ? (guint) unit : count);
    if (count == 0)
        return;
    dio_osg_put_open(writer);
    put_entries(writer, entries, unit, kinds);
    dio_osg_put_close(writer);
}

static void put_unit_list(DioOsgWriter *writer, const char *key, const GArray *entries, int kinds)
{
    int n_units = DIO_N_UNITS;

    while (n_units > 0 && count_entries(entries, n_units - 1, kinds) == 0)
        n_units--;
    if (n_units == 0)
        return;
    dio_osg_put_line(writer, key);
    dio_osg_put_count(writer, n_units);
    dio_osg_put_open(writer);
    for (int unit = 0; unit < n_units; unit++)
        put_block(writer, "Data", entries, unit, kinds);
    dio_osg_put_close(writer);
}

static void write_entries(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    g_autoptr(GArray) entries = g_array_new(FALSE, FALSE, sizeof(Entry));

    list_modes(writer, job, entries);
    list_attributes(writer, (DioStateSet *) job->object, entries);
    if (writer->syntax == DIO_OSGT) {
        put_block(writer, "ModeList", entries, NO_UNIT, MODES);
        put_block(writer, "AttributeList", entries, NO_UNIT, ATTRIBUTES);
        put_unit_list(writer, "TextureModeList", entries, MODES);
        put_unit_list(writer, "TextureAttributeList", entries, ATTRIBUTES);
        return;
    }
    put_entries(writer, entries, NO_UNIT, MODES | ATTRIBUTES);
    for (int unit = 0; unit < DIO_N_UNITS; unit++)
        put_block(writer, "textureUnit", entries, unit, MODES | ATTRIBUTES);
}

static void write_bin(DioOsgWriter *writer, DioOsgJob *job, const DioOsgRow *row)
{
    const DioStateSet *set = (DioStateSet *) job->object;
    g_autoptr(GString) name = g_string_new(NULL);
    DioOsgLexer other;

    if (dio_osg_job_take(job, OTHER_BIN, &other) && set->bin == DIO_BIN_STATE_SORTED) {
        g_autofree char *kept = dio_osg_lexer_dup(&other);
        g_string_append(name, kept);
    } else {
        dio_osg_words_append(name, BIN_NAMES, set->bin - 1);
    }
    if (set->bin == DIO_BIN_INHERIT)
        return;

    if (set->bin == DIO_BIN_DEPTH_SORTED)
        dio_osg_put_key(writer, "rendering_hint TRANSPARENT_BIN", "RenderingHint 2");
    else if (set->bin == DIO_BIN_STATE_SORTED && set->bin_number == 0)
        dio_osg_put_key(writer, "rendering_hint OPAQUE_BIN", "RenderingHint 1");
    dio_osg_put_line(writer, row->keys[writer->syntax]);
    dio_osg_put_choice(writer, row->words[writer->syntax],
                       1 + !!set->bin_override + 2 * !!set->bin_protected);
    dio_osg_put_key(writer, "binNumber", "BinNumber");
    dio_osg_put_number(writer, set->bin_number);
    dio_osg_put_key(writer, "binName", "BinName");
    dio_osg_put_string(writer, name->str);
}

static void read_bin_number(DioOsgReader *reader, DioOsgFrame *frame, const DioOsgRow *row)
{
    dio_osg_read_field(reader, frame->item.object,
                       dio_object_find_field(frame->item.object, "bin-number"), row);
}

static const DioOsgRow rows[] = {
    {{NULL, "ModeList"}, .read = read_entries, .write = write_entries},
    {{NULL, "AttributeList"}, .read = read_entries},
    {{NULL, "TextureModeList"}, .read = read_units},
    {{NULL, "TextureAttributeList"}, .read = read_units},
    {{"textureUnit"}, .read = read_unit},
    {.kept = "UniformList"},
    {{"rendering_hint", "RenderingHint"}, .read = read_hint},
    {{"renderBinMode", "RenderBinMode"},
     .words = {OSG_BIN_MODES, OSGT_BIN_MODES},
     .read = read_bin_mode,
     .write = write_bin},
    {{"binNumber", "BinNumber"}, .read = read_bin_number},
    {{"binName", "BinName"}, .read = read_bin_name},
    {{NULL}},
};

const DioOsgClass dio_osg_state_set_classes[] = {
    {"StateSet",
     DIO_ROLE_STATE_SET,
     &dio_state_set_type,
     {dio_osg_object_rows, rows},
     DIO_ROLE_ATTRIBUTE,
     .draft_size = sizeof(Draft),
     .read_other = read_mode,
     .adopt = adopt_attribute,
     .finish = finish_state_set},
    {NULL},
};
