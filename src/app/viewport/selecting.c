/* What clicks and boxes select. */
#include "app/viewport/viewport-private.h"

#include "scene/pick/bones.h"
#include "scene/pick/model.h"

#include <glib/gi18n-lib.h>

static void warn_unless(DioViewport *self, gboolean whole)
{
    if (!whole)
        dio_editor_toast(self->editor, _("The scene has too many instances to search them all"),
                         FALSE);
}

static GArray *pick(DioViewport *self, DioPickFlags flags)
{
    const DioStage stage = dio_viewport_get_stage(self);
    gboolean whole;
    GArray *hits = dio_pick(&stage, dio_viewport_get_markers(self), self->pointer, flags, &whole);

    warn_unless(self, whole);
    return hits;
}

/* Ctrl goes straight to the shape. */
static DioPath *widen(DioViewport *self, DioPath *hit, GdkModifierType modifiers)
{
    if (modifiers & GDK_CONTROL_MASK)
        return hit;
    return dio_pick_model(hit, self->isolate, dio_selection_get_primary(self->selection));
}

/* What a click means: the joint under the pointer, or else a model. Returns one reference, or NULL.
 */
static DioPath *find_clicked(DioViewport *self, GdkModifierType modifiers, gboolean deeper)
{
    const DioStage stage = dio_viewport_get_stage(self);
    g_autoptr(GArray) bones = dio_viewport_list_bones(self);
    DioPath *joint = dio_bones_pick(bones, &stage, self->pointer);

    if (joint && !(modifiers & GDK_CONTROL_MASK))
        return dio_path_ref(joint);

    g_autoptr(GArray) hits = pick(self, DIO_PICK_NEAREST);
    DioPath *line = dio_markers_find_line(dio_viewport_get_markers(self), &stage, self->pointer);

    if (line && (hits->len == 0 || !g_array_index(hits, DioHit, 0).on_top))
        return dio_path_ref(widen(self, line, modifiers));
    if (hits->len == 0)
        return NULL;

    DioPath *hit = g_array_index(hits, DioHit, 0).path, *model = widen(self, hit, modifiers);
    return dio_path_ref(deeper ? dio_pick_part(hit, model) : model);
}

void dio_viewport_click(DioViewport *self, GdkModifierType modifiers, gboolean twice)
{
    if (modifiers & GDK_ALT_MASK) {
        dio_viewport_select_next(self);
        return;
    }

    g_autoptr(DioPath) path = find_clicked(self, modifiers, twice && !(modifiers & GDK_SHIFT_MASK));

    dio_viewport_choose_point(self, DIO_NO_POINT);
    if (!(modifiers & GDK_SHIFT_MASK))
        dio_selection_set_one(self->selection, path);
    else if (path && dio_selection_contains(self->selection, path))
        dio_selection_remove(self->selection, &path, 1);
    else if (path)
        dio_selection_add(self->selection, &path, 1);
}

void dio_viewport_select_next(DioViewport *self)
{
    g_autoptr(GArray) hits = pick(self, 0);
    g_autoptr(GPtrArray) models = g_ptr_array_new();
    DioPath *primary = dio_selection_get_primary(self->selection);
    guint index;

    for (guint i = 0; i < hits->len; i++) {
        DioPath *model = widen(self, g_array_index(hits, DioHit, i).path, 0);
        if (!g_ptr_array_find_with_equal_func(models, model, dio_path_equal, NULL))
            g_ptr_array_add(models, model);
    }
    if (models->len == 0)
        return;
    if (!primary || !g_ptr_array_find_with_equal_func(models, primary, dio_path_equal, &index))
        index = models->len - 1;
    dio_selection_set_one(self->selection, models->pdata[(index + 1) % models->len]);
}

gboolean dio_viewport_is_selected(DioViewport *self, const DioPath *path)
{
    while (path && !dio_selection_contains(self->selection, path))
        path = path->parent;
    return path != NULL;
}

void dio_viewport_select_for_menu(DioViewport *self)
{
    g_autoptr(DioPath) hit = find_clicked(self, GDK_CONTROL_MASK, FALSE);
    g_autoptr(DioPath) meant = find_clicked(self, 0, FALSE);

    if (meant && !dio_viewport_is_selected(self, meant) && !dio_viewport_is_selected(self, hit))
        dio_selection_set_one(self->selection, meant);
}

void dio_viewport_select_box(DioViewport *self, DioVec2 from, DioVec2 to, GdkModifierType modifiers)
{
    const DioStage stage = dio_viewport_get_stage(self);
    gboolean whole;
    g_autoptr(GPtrArray) hits =
        dio_pick_box(&stage, dio_viewport_get_markers(self), from, to, &whole);
    g_autoptr(GPtrArray) models = g_ptr_array_sized_new(hits->len);

    warn_unless(self, whole);
    for (guint i = 0; i < hits->len; i++)
        g_ptr_array_add(models, widen(self, hits->pdata[i], 0));

    DioPath **paths = (DioPath **) models->pdata;
    if (modifiers & GDK_CONTROL_MASK)
        dio_selection_remove(self->selection, paths, models->len);
    else if (modifiers & GDK_SHIFT_MASK)
        dio_selection_add(self->selection, paths, models->len);
    else
        dio_selection_set(self->selection, paths, models->len);
}
