#include "formats/osg/ive/layout.h"

#include <stdlib.h>

/* The last that fits a class counts. */
static const char *const families[DIO_IVE_N_FAMILIES] = {
    "osg::Node",           "osg::Drawable",    "osg::StateSet",      "osg::StateAttribute",
    "osg::Uniform",        "osg::Shader",      "osg::Shape",         "osgTerrain::Layer",
    "osgTerrain::Locator", "osgVolume::Layer", "osgVolume::Locator", "osgVolume::Property",
};

/* In the order of DioOsgScalar. */
static const char letters[] = "bcChHiufd";

void dio_ive_plans_init(DioIvePlans *self, guint version)
{
    *self = (DioIvePlans){
        version,
        g_hash_table_new(NULL, NULL),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new(NULL, NULL),
        g_hash_table_new(NULL, NULL),
        g_ptr_array_new_with_free_func(g_free),
    };
}

void dio_ive_plans_clear(DioIvePlans *self)
{
    g_hash_table_unref(self->by_layout);
    g_hash_table_unref(self->by_tag);
    g_hash_table_unref(self->by_class);
    g_hash_table_unref(self->by_text);
    g_ptr_array_unref(self->memory);
}

static gpointer keep(DioIvePlans *self, gpointer memory)
{
    g_ptr_array_add(self->memory, memory);
    return memory;
}

static gboolean accept(const char **text, char mark)
{
    while (**text == ' ')
        ++*text;
    if (**text != mark)
        return FALSE;
    ++*text;
    return TRUE;
}

static guint parse_count(const char **text, int base, guint otherwise)
{
    return g_ascii_isdigit(**text) ? (guint) strtoul(*text, (char **) text, base) : otherwise;
}

static char *parse_name(const char **text)
{
    const gsize length = strcspn(*text, " ;.+)]}");

    *text += length;
    return g_strndup(*text - length, length);
}

static const DioIveLayout *get_layout(const char *name)
{
    for (const DioIveLayout *layout = dio_ive_layouts; layout->name; layout++)
        if (g_str_equal(layout->name, name))
            return layout;
    g_error(".ive has no layout %s", name);
}

static const DioOsgClass *get_class(const char *layout_name)
{
    g_autofree char *name = g_strndup(layout_name, strcspn(layout_name, "/"));
    const DioOsgClass *klass = dio_osg_class_find(name);

    if (!klass)
        g_error("there is no class %s", name);
    return klass;
}

static const DioIveHook *parse_hook(const char **text)
{
    const DioIveHook *const tables[] = {dio_ive_array_hooks, dio_ive_image_hooks,
                                        dio_ive_kit_hooks,   dio_ive_node_hooks,
                                        dio_ive_state_hooks, dio_ive_terrain_hooks};
    g_autofree char *name = parse_name(text);

    for (gsize i = 0; i < G_N_ELEMENTS(tables); i++)
        for (const DioIveHook *hook = tables[i]; hook->name; hook++)
            if (g_str_equal(hook->name, name))
                return hook;
    g_error(".ive has no hook %s", name);
}

static void parse_numbers(DioIveWire *wire, const char **text)
{
    wire->kind = DIO_IVE_NUMBERS;
    wire->is_uniform = TRUE;
    wire->size = 0;
    while (g_ascii_isalpha(**text)) {
        const char *letter = strchr(letters, *(*text)++);

        g_assert(letter);
        for (guint count = parse_count(text, 10, 1); count > 0; count--) {
            g_assert(wire->width < DIO_IVE_MAX_WIDTH);
            wire->scalars[wire->width++] = (guint8) (letter - letters);
            wire->is_uniform &= wire->scalars[0] == letter - letters;
            wire->size += dio_osg_scalar_size(letter - letters);
        }
    }
    if (accept(text, ':')) {
        wire->codes = *text;
        wire->n_codes = strspn(*text, "0123456789");
        *text += wire->n_codes;
    } else if (accept(text, '=')) {
        wire->constant = g_ascii_strtod(*text, (char **) text);
    }
}

static void parse_object(DioIveWire *wire, const char **text)
{
    wire->is_nullable = accept(text, '^');

    const gboolean has_id = wire->is_nullable || accept(text, '@');
    g_autofree char *name = parse_name(text);

    wire->kind = DIO_IVE_OBJECT;
    wire->holds = get_class(name);
    wire->variant = strchr(name, '/') ? get_layout(name) : NULL;
    wire->family = -1;
    for (int i = 0; has_id && i < DIO_IVE_N_FAMILIES; i++)
        if (dio_osg_class_is_a(wire->holds, families[i]))
            wire->family = i;
}

static DioIveWire *new_wire(DioIvePlans *self, guint32 tag)
{
    DioIveWire *wire = keep(self, g_new0(DioIveWire, 1));

    wire->tag = tag;
    wire->size = 1;
    return wire;
}

static void parse_members(DioIvePlans *self, DioIveWire *wire, const char **text, char end);

static DioIveWire *parse_wire(DioIvePlans *self, const char **text)
{
    DioIveWire *wire = new_wire(self, accept(text, '#') ? parse_count(text, 16, 0) : 0);

    if (accept(text, '[') || accept(text, '{')) {
        wire->kind = DIO_IVE_LIST;
        wire->is_trimmed = (*text)[-1] == '{';
        parse_members(self, wire, text, wire->is_trimmed ? '}' : ']');
    } else if (accept(text, '(')) {
        wire->kind = DIO_IVE_TUPLE;
        parse_members(self, wire, text, ')');
    } else if (accept(text, '?') || accept(text, '%')) {
        wire->kind = DIO_IVE_OPTIONAL;
        wire->scalars[0] = (*text)[-1] == '?' ? DIO_OSG_BOOL : DIO_OSG_UINT32;
        wire->members[0] = parse_wire(self, text);
    } else if (accept(text, '!')) {
        wire->kind = DIO_IVE_HOOK;
        wire->hook = parse_hook(text);
    } else if (accept(text, 's')) {
        wire->kind = DIO_IVE_TEXT;
    } else if (**text && strchr("@^o", **text)) {
        parse_object(wire, text);
    } else {
        parse_numbers(wire, text);
        g_assert(wire->width > 0);
    }
    return wire;
}

static void parse_members(DioIvePlans *self, DioIveWire *wire, const char **text, char end)
{
    while (!accept(text, end))
        wire->members[wire->width++] = parse_wire(self, text);
}

static const DioOsgProperty *parse_property(const DioOsgClass *klass, const char **text)
{
    g_autofree char *name = parse_name(text);
    const DioOsgProperty *property = dio_osg_class_find_property(klass, name);

    if (!property)
        g_error("%s has no property %s", klass->name, name);
    return property;
}

/* The schema knows whether an int has a sign, and whether a list of floats is kept as doubles. */
static void fit_wire(DioIveWire *wire, const DioOsgType *type)
{
    if (wire->kind == DIO_IVE_LIST && type->form == DIO_OSG_LIST)
        fit_wire(wire->members[0], type->members[0]);
    else if (wire->kind == DIO_IVE_LIST && type->scalar == DIO_OSG_DOUBLE)
        wire->members[0]->is_uniform = FALSE;
    for (guint i = 0; wire->kind == DIO_IVE_NUMBERS && i < wire->width; i++)
        if (wire->scalars[i] == DIO_OSG_INT32 && type->scalar == DIO_OSG_UINT32)
            wire->scalars[i] = DIO_OSG_UINT32;
}

static DioIveRow parse_row(DioIvePlans *self, const DioOsgClass *klass, const char **text)
{
    const gboolean is_implied = accept(text, '~');
    DioIveRow row = {.part = -1};

    if (!accept(text, '_')) {
        row.property = parse_property(klass, text);
        row.initial = dio_osg_class_get_default(klass, row.property);
        row.twin = accept(text, '+') ? parse_property(klass, text) : NULL;
        row.part = accept(text, '.') ? (int) parse_count(text, 10, 0) : -1;
    }
    row.wire = is_implied ? new_wire(self, 0) : parse_wire(self, text);
    if (row.property)
        fit_wire(row.wire, row.property->type);
    return row;
}

static void add_rows(DioIvePlans *self, GArray *rows, const DioOsgClass *klass,
                     const DioIveLayout *layout)
{
    if (layout->tag)
        g_array_append_val(rows, ((DioIveRow){new_wire(self, layout->tag)}));
    for (const char *text = layout->rows; *text; accept(&text, ';')) {
        accept(&text, ' ');

        const guint first = parse_count(&text, 10, 0);
        const guint last = accept(&text, '-') ? parse_count(&text, 10, G_MAXUINT) : G_MAXUINT;
        if (self->version < first || self->version > last) {
            text += strcspn(text, ";");
        } else if (accept(&text, '<')) {
            g_autofree char *name = parse_name(&text);
            add_rows(self, rows, klass, get_layout(name));
        } else {
            const DioIveRow row = parse_row(self, klass, &text);
            g_array_append_val(rows, row);
        }
    }
}

const DioIvePlan *dio_ive_plans_get(DioIvePlans *self, const DioIveLayout *layout)
{
    DioIvePlan *plan = g_hash_table_lookup(self->by_layout, layout);
    if (plan)
        return plan;

    GArray *rows = g_array_new(FALSE, FALSE, sizeof(DioIveRow));
    plan = keep(self, g_new(DioIvePlan, 1));
    *plan = (DioIvePlan){layout, get_class(layout->name)};
    add_rows(self, rows, plan->klass, layout);
    plan->n_rows = rows->len;
    plan->rows = keep(self, g_array_free(rows, FALSE));
    g_hash_table_insert(self->by_layout, (gpointer) layout, plan);
    return plan;
}

const DioIvePlan *dio_ive_plans_find_tag(DioIvePlans *self, guint32 tag)
{
    const DioIvePlan *plan = g_hash_table_lookup(self->by_tag, GUINT_TO_POINTER(tag));

    for (const DioIveLayout *layout = dio_ive_layouts; !plan && tag && layout->name; layout++) {
        if (layout->tag == tag && strchr(layout->name, ':')) {
            plan = dio_ive_plans_get(self, layout);
            g_hash_table_insert(self->by_tag, GUINT_TO_POINTER(tag), (gpointer) plan);
        }
    }
    return plan;
}

const DioIvePlan *dio_ive_plans_find_writable(DioIvePlans *self, const DioOsgClass *klass)
{
    gconstpointer plan = NULL;

    if (g_hash_table_lookup_extended(self->by_class, klass, NULL, (gpointer *) &plan))
        return plan;
    for (const DioIveLayout *layout = dio_ive_layouts; !plan && layout->name; layout++)
        if (!layout->is_unwritable && g_str_equal(layout->name, klass->name))
            plan = dio_ive_plans_get(self, layout);
    g_hash_table_insert(self->by_class, (gpointer) klass, (gpointer) plan);
    return plan;
}

DioIveWire *dio_ive_plans_get_wire(DioIvePlans *self, const char *text)
{
    DioIveWire *wire = g_hash_table_lookup(self->by_text, text);

    if (!wire) {
        const char *rest = text;

        wire = parse_wire(self, &rest);
        g_hash_table_insert(self->by_text, (gpointer) text, wire);
    }
    return wire;
}

gboolean dio_ive_wire_holds(const DioIveWire *self, const DioOsgClass *klass)
{
    return self->holds->role == klass->role && dio_osg_class_extends(klass, self->holds);
}
