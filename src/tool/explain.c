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
        g_string_printf(line, _("“%s” asks for %s"), holder, value);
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
    g_autoptr(GArray) entries = dio_explanation_list(explanation);
    const char *node = dio_object_get_label(dio_path_get_node(path));

    if (number > 0)
        g_print(_("  State in effect on geometry %u (%s) of “%s”:\n"), number,
                dio_object_get_label(geometry), node);
    else
        g_print(_("  State in effect on “%s”:\n"), node);
    for (guint i = 0; i < entries->len; i++)
        print_entry(explanation, g_array_index(entries, DioEntry, i));

    g_autofree char *kept = dio_explanation_describe_kept(explanation);
    g_auto(GStrv) lines = g_strsplit(kept ? kept : "", "\n", -1);
    for (char **line = lines; *line; line++)
        g_print("    %s\n", *line);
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

/* With the ids of nodes that have no name, which tell instances apart and can be asked for. */
static char *describe_path(DioPath *path)
{
    g_autoptr(GPtrArray) steps = dio_path_list_steps(path);
    GString *text = g_string_new(NULL);

    for (guint i = 0; i < steps->len; i++) {
        const DioObject *node = DIO_OBJECT(dio_path_get_node(steps->pdata[i]));
        g_string_append_printf(text, "%s%s", i ? " › " : "", dio_object_get_label(node));
        if (!node->name || !*node->name)
            g_string_append_printf(text, " (%s)", dio_object_get_handle(node));
    }
    return g_string_free(text, FALSE);
}

static void print_path(DioScene *scene, DioPath *path, const DioObject *object, const DioView *view)
{
    g_autofree char *name = describe_path(path);
    g_autoptr(GArray) reasons = dio_explain_presence(&(DioStage){scene, view}, path);

    g_print("%s\n  %s\n", name,
            dio_reasons_mean_absence(reasons)  ? _("Not drawn:")
            : dio_reasons_leave_doubt(reasons) ? _("In view, but may not show:")
                                               : _("Drawn in this view."));
    for (guint i = 0; i < reasons->len; i++)
        g_print("    %s\n", g_array_index(reasons, DioReason, i).message);
    print_states(scene, path, object);
}

/* Borrowed, in an array that the caller owns; or NULL. */
static GPtrArray *find_objects(const DioGraph *graph, const char *text, GError **error)
{
    const DioType *type = dio_type_find(text);
    g_autoptr(GError) not_found = NULL;
    gpointer object = dio_graph_lookup(graph, text, &not_found);
    g_autoptr(GPtrArray) objects =
        !object && type ? dio_graph_list(graph, type) : g_ptr_array_new();

    if (object)
        g_ptr_array_add(objects, object);
    if (objects->len > 0)
        return g_steal_pointer(&objects);
    dio_fail(error, DIO_ERROR_NOT_FOUND, _("%s; a type, such as Shape, explains all its objects"),
             not_found->message);
    return NULL;
}

static gboolean run(char **operands, GError **error)
{
    g_auto(DioShot) shot = {0};
    DioView view;

    if (!dio_shot_open_view(&shot, operands[0], error))
        return FALSE;

    DioScene *scene = shot.scene;
    dio_shot_get_view(&shot, 0, &view);
    dio_scene_page(&(DioStage){scene, &view}, 1, DIO_PAGING_WAIT);

    g_autoptr(GPtrArray) objects = find_objects(dio_scene_get_graph(scene), operands[1], error);
    guint n_printed = 0;
    if (!objects) {
        g_prefix_error(error, "%s: ", operands[0]);
        return FALSE;
    }
    for (guint i = 0; i < objects->len && n_printed <= MAX_PATHS; i++) {
        g_autoptr(GPtrArray) paths = dio_path_find_all(scene, objects->pdata[i], MAX_PATHS + 1);
        if (paths->len == 0)
            g_print(_("“%s” is not drawn: nothing in the scene’s tree uses it.\n"),
                    dio_object_get_handle(objects->pdata[i]));
        for (guint p = 0; p < paths->len && ++n_printed <= MAX_PATHS; p++) {
            g_print("%s", n_printed > 1 ? "\n" : "");
            print_path(scene, paths->pdata[p], objects->pdata[i], &view);
        }
    }
    if (n_printed > MAX_PATHS)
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
