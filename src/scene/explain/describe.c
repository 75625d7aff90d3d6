#include "scene/explain/describe.h"

#include "core/text.h"
#include "core/wire.h"
#include "scene/explain/leaf.h"
#include "scene/opaque.h"

#include <glib/gi18n-lib.h>

#define MAX_ITEMS 4
#define MAX_TEXT_CHARS 40

static const char *const unit_symbols[] = {
    [DIO_UNIT_NONE] = "",      [DIO_UNIT_METRES] = " m",  [DIO_UNIT_DEGREES] = "°",
    [DIO_UNIT_SECONDS] = " s", [DIO_UNIT_PIXELS] = " px", [DIO_UNIT_SPEED] = " m/s",
    [DIO_UNIT_SPIN] = "°/s",
};

char *dio_describe_number(double number, DioUnit unit)
{
    const double size = fabs(number);

    /* What is left of a rotation by a right angle is noise, and so is the sign of zero. */
    if (size < 1e-12)
        return g_strconcat("0", unit_symbols[unit], NULL);
    if (size < 0.01 || size >= 1e9)
        return g_strdup_printf("%.3g%s", number, unit_symbols[unit]);
    return g_strdup_printf("%.15g%s", round(number * 1000) / 1000, unit_symbols[unit]);
}

static guint to_byte(double channel)
{
    return (guint) round(CLAMP(channel, 0, 1) * 255);
}

char *dio_describe_color(DioColor color)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, "#%02X%02X%02X", to_byte(color.r), to_byte(color.g), to_byte(color.b));
    if (color.a < 1)
        g_string_append_printf(text, " %.0f%%", color.a * 100);
    return g_string_free(text, FALSE);
}

static char *describe_text(const DioValue *value)
{
    g_autofree char *text = dio_text_take_shown(g_strdup(dio_value_get_string(value)));

    if (value->kind == DIO_KIND_FILE && *text)
        return g_path_get_basename(text);
    if (g_utf8_strlen(text, -1) <= MAX_TEXT_CHARS)
        return g_strdelimit(g_strdup(text), "\n", ' ');

    g_autofree char *start = g_utf8_substring(text, 0, MAX_TEXT_CHARS);
    return g_strconcat(g_strdelimit(start, "\n", ' '), "…", NULL);
}

static char *describe_components(const DioValue *value, DioUnit unit)
{
    const guint n = dio_kind_components(value->kind);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < n; i++) {
        g_autofree char *number =
            dio_describe_number(dio_value_get_component(value, i), n == 1 ? unit : DIO_UNIT_NONE);
        g_string_append_printf(text, "%s%s", i ? "; " : "", number);
    }
    return g_string_free(text, FALSE);
}

char *dio_describe_field(gconstpointer object, const DioField *field)
{
    DioValue value;
    dio_object_peek((gpointer) object, field, &value);

    if (value.is_array)
        return g_strdup_printf("(%" G_GSIZE_FORMAT ")", dio_value_get_length(&value));
    if (dio_kind_is_text(value.kind))
        return describe_text(&value);
    if (value.kind == DIO_KIND_BOOL)
        return g_strdup(value.boolean ? _("on") : _("off"));
    if (value.kind == DIO_KIND_ENUM)
        return g_strdup(_(field->choices[value.integer].label));
    if (value.kind == DIO_KIND_COLOR)
        return dio_describe_color(value.color);
    if (value.kind == DIO_KIND_MASK)
        return g_strdup_printf("0x%08x", value.mask);
    return describe_components(&value, field->unit);
}

static void add_item(GString *text, guint *n_items, const char *label, const char *value)
{
    if (*n_items < MAX_ITEMS)
        g_string_append_printf(text, "%s%s%s%s", *n_items ? " · " : "", label, *value ? " " : "",
                               value);
    else if (*n_items == MAX_ITEMS)
        g_string_append(text, " …");
    ++*n_items;
}

static char *describe_state_set(const DioStateSet *set)
{
    const DioChoice *entries = dio_object_find_field(set, "modes")->choices;
    GString *text = g_string_new(NULL);
    guint n_items = 0;

    for (guint i = 0; i < set->attributes.length; i++)
        add_item(text, &n_items, dio_object_get_label(dio_links_target(&set->attributes, i)), "");
    for (guint mode = 0; mode < DIO_N_MODES; mode++)
        if (set->modes[mode] != DIO_MODE_UNSET)
            add_item(text, &n_items, _(dio_mode_keys[mode].label),
                     _(entries[set->modes[mode]].label));
    return g_string_free(text, FALSE);
}

char *dio_describe_object(gconstpointer object)
{
    if (dio_object_is_a(object, &dio_state_set_type))
        return describe_state_set(object);

    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;
    GString *text = g_string_new(NULL);
    guint n_items = 0;

    for (guint i = dio_object_type.info->n_fields; i < info->n_fields; i++) {
        const DioField *field = info->fields[i];
        const DioObject *target = dio_field_is_reference(field)
                                      ? dio_links_target(dio_object_get_links(object, field), 0)
                                      : NULL;

        if (dio_object_is_a(target, &dio_attribute_type))
            add_item(text, &n_items, _(field->label), "");
        if (dio_field_is_reference(field) || !dio_field_is_authored(field) ||
            field->flags & DIO_FIELD_HIDDEN ||
            (dio_object_is_default(object, field) && !dio_object_is_driven(object, field)))
            continue;

        g_autofree char *value = dio_describe_field(object, field);
        add_item(text, &n_items, _(field->label), value);
    }
    return g_string_free(text, FALSE);
}

static gboolean has_name(const DioObject *object)
{
    return object->name && *object->name;
}

/* What @object is taken to be part of: a user, or the one group that only wraps a node. */
static const DioObject *find_whole(const DioObject *object)
{
    const gboolean is_node = dio_object_is_a(object, &dio_node_type);
    const DioLink *link = object->users;

    while (link && !dio_link_is_owning(link))
        link = link->next_user;
    if (!link ||
        (is_node && (object->n_users > 1 || !dio_object_is_a(link->owner, &dio_node_type) ||
                     !dio_node_get_only_child(DIO_NODE(link->owner)))))
        return NULL;
    return link->owner;
}

char *dio_describe_identity(gconstpointer object)
{
    const DioObject *whole = object;

    while (whole && !has_name(whole))
        whole = find_whole(whole);
    if (whole == object)
        return g_strdup(dio_object_get_label(whole));
    /* Imported nodes seldom have names, and one "Group" is much like another. */
    if (!whole)
        return g_strdup_printf("%s (%s)", dio_object_get_label(object),
                               dio_object_get_handle(object));
    /* Translators: a type and a name, as in "Material of Wing". */
    return g_strdup_printf(_("%s of %s"), dio_object_get_label(object),
                           dio_object_get_label(whole));
}

char *dio_describe_class(gconstpointer object)
{
    DioValue foreign;
    GTree *kept = dio_object_get_kept(object);
    const char *type = kept ? g_tree_lookup(kept, "type") : NULL;

    dio_object_peek_authored(object, dio_object_find_field(object, "foreign-class"), &foreign);
    if (dio_object_is_opaque(object) && *dio_value_get_string(&foreign))
        return g_strdup(dio_text_show(foreign.string));
    /* It is kept as JSON, in quotes. */
    if (type)
        return g_strstrip(g_strdelimit(g_strdup(type), "\"", ' '));
    return g_strdup(_(DIO_OBJECT(object)->type->label));
}

static char *describe_sibling(const DioPath *path)
{
    const DioObject *node = path->link->target;

    if (has_name(node))
        return g_strdup(dio_object_get_label(node));
    if (!path->parent)
        return g_strdup_printf(_("Root %s"), dio_object_get_label(node));
    return g_strdup_printf("%s %u", dio_object_get_label(node), dio_link_get_index(path->link) + 1);
}

char *dio_describe_instance(const DioPath *path)
{
    const DioPath *whole = path;

    while (!has_name(whole->link->target) && whole->parent &&
           dio_node_get_children(dio_path_get_node(whole->parent))->length == 1)
        whole = whole->parent;

    g_autofree char *name = describe_sibling(whole);
    return whole == path
               ? g_steal_pointer(&name)
               : g_strdup_printf(_("%s of %s"), dio_object_get_label(path->link->target), name);
}

char *dio_describe_geometry_place(gconstpointer object)
{
    while (object && !dio_object_is_a(object, &dio_geometry_type) &&
           !dio_object_is_a(object, &dio_node_type))
        object = find_whole(object);

    const DioLink *link =
        dio_object_is_a(object, &dio_geometry_type) ? DIO_OBJECT(object)->users : NULL;
    if (!link || dio_object_get_links(link->owner, dio_link_get_field(link))->length == 1)
        return NULL;
    return g_strdup_printf("%s %u", dio_object_get_label(object), dio_link_get_index(link) + 1);
}

char *dio_describe_entry(DioEntry entry)
{
    if (entry == DIO_ENTRY_BIN)
        return g_strdup(_("Render Bin"));
    if (dio_entry_is_mode(entry))
        return g_strdup(_(dio_mode_keys[entry].label));

    const int unit = dio_entry_get_unit(entry);
    const DioType *type = dio_entry_get_type(entry);
    if (dio_entry_get_name(entry))
        return g_strdup_printf("%s %s", _(type->label), dio_text_show(dio_entry_get_name(entry)));
    return unit > 0 ? g_strdup_printf(_("%s (Unit %d)"), _(type->label), unit)
                    : g_strdup(_(type->label));
}
