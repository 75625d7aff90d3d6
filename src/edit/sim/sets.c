#include "edit/sim/sets.h"

#include "edit/animation/keying.h"

#include <glib/gi18n-lib.h>

/* The caller owns the array, which owns the names. */
static GPtrArray *list_names(const DioMultiSwitch *node)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);

    for (guint set = 0; set < dio_multi_switch_count_sets(node); set++)
        g_ptr_array_add(names, g_strdup(dio_multi_switch_get_name(node, set)));
    return names;
}

/* Takes @names. */
static gboolean set_names(DioDocument *self, DioMultiSwitch *node, GPtrArray *names, GError **error)
{
    g_ptr_array_add(names, NULL);

    g_autoptr(GBytes) bytes = dio_bytes_take_strings((char **) g_ptr_array_free(names, FALSE));
    return dio_edit_set_named(self, node, "sets", &DIO_VALUE_ARRAY(STRING, bytes), error);
}

/* One for each set. The caller owns the array. */
static GArray *list_flags(const DioLink *link)
{
    const guint n_sets = dio_multi_switch_count_sets((const DioMultiSwitch *) link->owner);
    GArray *flags = g_array_new(FALSE, FALSE, sizeof(gboolean));
    gsize count;
    const gboolean *own =
        dio_bytes_elements(((const DioMultiSwitchUse *) link->use)->on_in, sizeof *own, &count);

    for (guint set = 0; set < n_sets; set++)
        g_array_append_val(flags, (gboolean){set >= count || own[set]});
    return flags;
}

static gboolean set_flags(DioDocument *self, const DioLink *link, const GArray *flags,
                          GError **error)
{
    g_autoptr(GBytes) bytes = dio_multi_switch_pack(&g_array_index(flags, gboolean, 0), flags->len);
    return dio_edit_set_named(self, link->use, "on-in", &DIO_VALUE_ARRAY(BOOL, bytes), error);
}

static gboolean check_set(const DioMultiSwitch *node, guint set, GError **error)
{
    return set < dio_multi_switch_count_sets(node) ||
           dio_fail(error, DIO_ERROR_REFUSED, _("“%s” has no set %u"), dio_object_get_label(node),
                    set);
}

static gboolean check_name(const DioMultiSwitch *node, guint set, const char *name, GError **error)
{
    for (guint other = 0; *name && other < dio_multi_switch_count_sets(node); other++)
        if (other != set && g_str_equal(dio_multi_switch_get_name(node, other), name))
            return dio_fail(error, DIO_ERROR_REFUSED, _("“%s” has a set “%s” already"),
                            dio_object_get_label(node), name);
    return TRUE;
}

static gboolean is_chosen_by_name(const DioMultiSwitch *node, guint set)
{
    return node->active_name && *node->active_name &&
           g_str_equal(node->active_name, dio_multi_switch_get_name(node, set));
}

gboolean dio_edit_activate_set(DioDocument *self, DioMultiSwitch *node, guint set, GError **error)
{
    const gboolean by_name = is_chosen_by_name(node, dio_multi_switch_get_active(node));
    const char *name = dio_multi_switch_get_name(node, set);
    gboolean ok = check_set(node, set, error);

    dio_document_begin(self, _("Choose Set"));
    if (ok && by_name)
        ok = dio_edit_set_shown(self, node, dio_object_find_field(node, "active-name"),
                                &DIO_VALUE_STRING(name), error);
    if (ok && !(by_name && *name))
        ok = dio_edit_set_shown(self, node, dio_object_find_field(node, "active"),
                                &DIO_VALUE(INT, .integer = (gint32) set), error);
    return dio_document_end(self, ok);
}

gboolean dio_edit_add_set(DioDocument *self, DioMultiSwitch *node, const char *name, GError **error)
{
    const DioLinks *children = &node->base.group.children;
    const guint added = dio_multi_switch_count_sets(node),
                model = dio_multi_switch_get_active(node);
    gboolean ok = check_name(node, added, name ? name : "", error);

    dio_document_begin(self, _("Add Set"));
    for (guint i = 0; ok && i < children->length; i++) {
        g_autoptr(GArray) flags = list_flags(dio_links_at(children, i));

        g_array_append_val(flags, (gboolean){dio_multi_switch_is_on(node, model, i)});
        ok = set_flags(self, dio_links_at(children, i), flags, error);
    }
    if (ok) {
        GPtrArray *names = list_names(node);

        g_ptr_array_add(names, g_strdup(name ? name : ""));
        ok = set_names(self, node, names, error);
    }
    return dio_document_end(self, ok && (dio_object_get_wires_in(node) ||
                                         dio_edit_activate_set(self, node, added, error)));
}

gboolean dio_edit_rename_set(DioDocument *self, DioMultiSwitch *node, guint set, const char *name,
                             GError **error)
{
    if (!check_set(node, set, error) || !check_name(node, set, name, error))
        return FALSE;

    const gboolean is_chosen = is_chosen_by_name(node, set);
    GPtrArray *names = list_names(node);

    g_free(names->pdata[set]);
    names->pdata[set] = g_strdup(name);
    dio_document_begin(self, _("Rename Set"));

    gboolean ok = set_names(self, node, names, error);
    if (ok && is_chosen)
        ok = dio_edit_set_named(self, node, "active-name", &DIO_VALUE_STRING(name), error) &&
             dio_edit_set_named(self, node, "active", &DIO_VALUE(INT, .integer = (gint32) set),
                                error);
    return dio_document_end(self, ok);
}

gboolean dio_edit_remove_set(DioDocument *self, DioMultiSwitch *node, guint set, GError **error)
{
    const DioLinks *children = &node->base.group.children;
    const guint count = dio_multi_switch_count_sets(node);
    DioValue active;

    if (!check_set(node, set, error))
        return FALSE;
    if (count == 1)
        return dio_fail(error, DIO_ERROR_REFUSED, _("The only set cannot be removed"));

    dio_document_begin(self, _("Remove Set"));
    gboolean ok = !is_chosen_by_name(node, set) ||
                  dio_edit_set_named(self, node, "active-name", &DIO_VALUE_STRING(""), error);
    for (guint i = 0; ok && i < children->length; i++) {
        g_autoptr(GArray) flags = list_flags(dio_links_at(children, i));
        ok = set_flags(self, dio_links_at(children, i), g_array_remove_index(flags, set), error);
    }
    if (ok) {
        GPtrArray *names = list_names(node);

        g_ptr_array_remove_index(names, set);
        ok = set_names(self, node, names, error);
    }
    dio_object_peek_authored(node, dio_object_find_field(node, "active"), &active);
    active.integer -= (guint) active.integer > set || (guint) active.integer == count - 1;
    return dio_document_end(self, ok && dio_edit_set_named(self, node, "active", &active, error));
}

gboolean dio_edit_show_in_set(DioDocument *self, DioLink *link, guint set, gboolean on,
                              GError **error)
{
    if (!check_set((DioMultiSwitch *) link->owner, set, error))
        return FALSE;

    g_autoptr(GArray) flags = list_flags(link);
    g_array_index(flags, gboolean, set) = on != FALSE;
    dio_document_begin(self, on ? _("Show in Set") : _("Hide in Set"));
    return dio_document_end(self, set_flags(self, link, flags, error));
}
