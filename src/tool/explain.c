#include "tool/tool.h"

#include "core/error.h"
#include "scene/explain/absence.h"
#include "scene/explain/describe.h"
#include "scene/explain/explanation.h"
#include "scene/explain/leaf.h"
#include "tool/picture/shot.h"

#include <glib/gi18n-lib.h>

#define MAX_PATHS 100

static void print_claim(const DioClaim *claim)
{
    g_autofree char *value = dio_claim_describe_value(claim);
    g_autofree char *holder = dio_claim_describe_holder(claim);
    g_autofree char *fate = dio_claim_describe_fate(claim);
    g_autoptr(GString) line = g_string_new(NULL);
    const DioStateSet *set = claim->offer.set;

    if (claim->fate == DIO_FATE_IN_EFFECT)
        g_string_printf(line, _("set by “%s”"), holder);
    else
        g_string_printf(line, _("not %s, set by “%s”"), value, holder);
    if (claim->offer.flags & DIO_STATE_OVERRIDE)
        g_string_append_printf(line, ", %s", _("override"));
    if (claim->offer.flags & DIO_STATE_PROTECTED)
        g_string_append_printf(line, ", %s", _("protected"));
    if (set && set->object.n_users > 1)
        g_string_append_printf(line,
                               g_dngettext(GETTEXT_PACKAGE, ", in a state set with %u user",
                                           ", in a state set with %u users", set->object.n_users),
                               set->object.n_users);
    g_print("      %s%s%s\n", line->str, fate ? ": " : "", fate ? fate : "");
}

static void print_entry(const DioExplanation *explanation, DioEntry entry)
{
    g_autofree char *name = dio_describe_entry(entry);
    g_autofree char *value = dio_explanation_describe_value(explanation, entry);
    g_autofree char *note = dio_explanation_describe_note(explanation, entry);
    const DioClaim *winner = dio_explanation_get_winner(explanation, entry);
    guint n_claims;
    const DioClaim *claims = dio_explanation_get_claims(explanation, entry, &n_claims);

    g_print("    %s: %s\n", name, value);
    if (note)
        g_print("      %s\n", note);
    if (winner)
        print_claim(winner);
    for (guint i = 0; i < n_claims; i++)
        if (&claims[i] != winner)
            print_claim(&claims[i]);
}

static void print_state(const DioScene *scene, DioPath *path, DioGeometry *geometry, guint number)
{
    g_autoptr(DioExplanation) explanation = dio_explanation_new(scene, path, geometry);
    const char *node = dio_object_get_label(dio_path_get_node(path));

    if (number > 0)
        g_print(_("  State in effect on geometry %u (%s) of “%s”:\n"), number,
                dio_object_get_label(geometry), node);
    else
        g_print(_("  State in effect on “%s”:\n"), node);
    for (guint i = 0; i < DIO_N_ENTRIES; i++)
        if (dio_explanation_lists(explanation, dio_explanation_order(i)))
            print_entry(explanation, dio_explanation_order(i));
}

/* Geometry with no state of its own is covered by the shape's. */
static void print_states(const DioScene *scene, DioPath *path, const DioObject *object)
{
    g_autoptr(DioPath) leaf = dio_path_extend_to_leaf(path);
    const DioLinks *list = dio_node_get_geometry(dio_path_get_node(leaf));
    const gboolean one_asked = dio_object_is_a(object, &dio_geometry_type);
    gboolean shape_printed = one_asked;

    if (list->length <= 1) {
        print_state(scene, leaf, dio_links_target(list, 0), 0);
        return;
    }
    for (guint i = 0; i < list->length; i++) {
        DioGeometry *geometry = dio_links_target(list, i);
        if (one_asked ? &geometry->object == object : dio_geometry_get_state(geometry) != NULL) {
            print_state(scene, leaf, geometry, i + 1);
        } else if (!shape_printed) {
            print_state(scene, leaf, NULL, 0);
            shape_printed = TRUE;
        }
    }
}

static void print_path(const DioScene *scene, DioPath *path, const DioObject *object,
                       const DioView *view)
{
    g_autofree char *name = dio_path_to_string(path);
    g_autoptr(GArray) reasons = dio_explain_absence(scene, path, view);

    g_print("%s\n  %s\n", name, reasons->len ? _("Not drawn:") : _("Drawn in this view."));
    for (guint i = 0; i < reasons->len; i++)
        g_print("    %s\n", g_array_index(reasons, DioReason, i).message);
    print_states(scene, path, object);
}

static gboolean run(char **operands, GError **error)
{
    g_auto(DioShot) shot = {0};
    DioView view;

    if (!dio_shot_open_view(&shot, operands[0], error))
        return FALSE;

    DioScene *scene = shot.scene;
    dio_shot_get_view(&shot, 0, &view);

    const DioObject *object = dio_graph_lookup(dio_scene_get_graph(scene), operands[1], error);
    if (!object) {
        g_prefix_error(error, "%s: ", operands[0]);
        return FALSE;
    }

    g_autoptr(GPtrArray) paths = dio_path_find_all(scene, object, MAX_PATHS + 1);
    if (paths->len == 0)
        g_print(_("“%s” is not drawn: nothing in the scene’s tree uses it.\n"),
                dio_object_get_handle(object));
    for (guint i = 0; i < MIN(paths->len, MAX_PATHS); i++) {
        g_print("%s", i ? "\n" : "");
        print_path(scene, paths->pdata[i], object, &view);
    }
    if (paths->len > MAX_PATHS)
        g_print(_("\nThere are more paths: these were the first %d.\n"), MAX_PATHS);
    return TRUE;
}

const DioToolCommand dio_tool_explain = {
    .name = "explain",
    .operands = N_("FILE OBJECT"),
    .summary = N_("Say what state is in effect on an object, who set it, and why it is not drawn"),
    .n_operands = 2,
    .timed = TRUE,
    .add_options = dio_shot_add_options,
    .run = run,
};
