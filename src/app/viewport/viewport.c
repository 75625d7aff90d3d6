#include "app/viewport/viewport.h"

#include "app/gl-context.h"
#include "app/paging.h"
#include "app/play/play-mode.h"
#include "app/viewport/viewport-private.h"
#include "core/error.h"
#include "edit/animation/playback.h"
#include "edit/shading/guard.h"
#include "edit/transform/arrange.h"
#include "edit/transform/viewpoint.h"
#include "render/hash.h"
#include "scene/nodes/camera.h"
#include "scene/nodes/light.h"
#include "scene/pick/markers.h"
#include "scene/walk/offscreen.h"

#include <epoxy/gl.h>
#include <glib/gi18n-lib.h>

G_DEFINE_FINAL_TYPE(DioViewport, dio_viewport, ADW_TYPE_BIN)

const GdkRGBA dio_axis_colors[3] = {
    {0.96f, 0.29f, 0.33f, 1}, {0.45f, 0.8f, 0.2f, 1}, {0.25f, 0.56f, 1, 1}};
const GdkRGBA dio_selection_color = {1, 0.62f, 0.16f, 1};

DioStage dio_viewport_get_stage(DioViewport *self)
{
    return (DioStage){self->scene,
                      &self->view,
                      self->isolate,
                      self->display.force_lod,
                      self->display.lod_level,
                      .section =
                          self->has_section ? dio_section_get_plane(&self->section) : (DioVec4){0}};
}

gboolean dio_viewport_is_live(DioViewport *self)
{
    return dio_playback_is_live(dio_playback_get(self->document));
}

const GArray *dio_viewport_get_markers(DioViewport *self)
{
    if (!self->shows_markers || dio_viewport_is_live(self))
        return NULL;
    if (!self->markers) {
        const DioStage stage = dio_viewport_get_stage(self);
        self->markers = dio_stage_list_markers(&stage);
    }
    return self->markers;
}

gboolean dio_viewport_get_gizmo(DioViewport *self, DioGizmo *out)
{
    const DioStage stage = dio_viewport_get_stage(self);
    DioKnob point;

    if (dio_viewport_get_point(self, &point)) {
        *out = dio_knob_get_gizmo(&point, &self->view);
        return TRUE;
    }
    if (self->tool == DIO_TOOL_SELECT || self->editing.draws || dio_viewport_is_live(self))
        return FALSE;
    if (!self->frame_known)
        self->has_frame = !dio_path_find_offscreen(dio_selection_get_primary(self->selection)) &&
                          dio_poser_find_frame(dio_document_get_selected(self->document), &stage,
                                               self->local[self->tool], &self->frame);
    self->frame_known = TRUE;
    *out = (DioGizmo){self->tool, self->frame, self->view};
    if (self->has_frame) {
        dio_stage_get_view(&stage, dio_selection_get_primary(self->selection), &out->view);
        dio_poser_confine_gizmo(dio_document_get_selected(self->document), &stage, out);
    }
    return self->has_frame;
}

void dio_viewport_forget_marks(DioViewport *self)
{
    g_clear_pointer(&self->markers, g_array_unref);
    self->frame_known = FALSE;
    gtk_widget_queue_draw(self->marks);
}

static void update_view(DioViewport *self)
{
    const int width = self->view.width, height = self->view.height;

    if (self->camera) {
        dio_camera_path_get_view(self->camera, self->picture_size.x, self->picture_size.y,
                                 &self->view);
        self->gate = dio_view_widen(&self->view, width, height);
    } else {
        dio_navigator_get_view(&self->navigator, width, height, &self->view);
    }
    self->view.scale = gtk_widget_get_scale_factor(self->area);
}

void dio_viewport_refresh(DioViewport *self)
{
    const gboolean was_orthographic = self->view.orthographic;

    update_view(self);
    self->anchored = self->trial.is_current = FALSE;
    if (self->view.orthographic != was_orthographic)
        dio_editor_refresh_commands(self->editor);
    /* Most frames of a navigation need not look for the markers again. */
    if (dio_scene_get_root(self->scene)->traits & DIO_TRAIT_VIEW_DEPENDENT)
        dio_viewport_forget_marks(self);
    dio_editor_set_view(self->editor, &self->view);
    dio_viewport_update_modes(self);
    gtk_widget_queue_draw(self->area);
    gtk_widget_queue_draw(self->marks);
    gtk_widget_queue_draw(self->axes);
}

void dio_viewport_leave_camera(DioViewport *self)
{
    if (!self->camera)
        return;

    /* The camera's own lens, so that setting the camera from the view does not widen it. */
    DioView lens = self->view;
    lens.top *= self->gate.y;
    lens.bottom *= self->gate.y;
    dio_navigator_adopt(&self->navigator, &lens);
    dio_navigator_focus(&self->navigator, dio_scene_get_root(self->scene)->bound.center);
    g_clear_pointer(&self->camera, dio_path_unref);
    update_view(self);
    dio_editor_refresh_commands(self->editor);
}

DioAabb dio_viewport_get_box(DioViewport *self, gboolean selection_only)
{
    const DioStage stage = dio_viewport_get_stage(self);
    DioAabb box = DIO_AABB_EMPTY;

    if (selection_only) {
        g_autoptr(GPtrArray) in_world =
            dio_paths_filter_by_display(dio_selection_get_paths(self->selection), NULL);
        box = dio_paths_get_box(in_world, &stage);
    }
    if (dio_aabb_is_empty(&box)) {
        box = dio_stage_get_extent(&stage);
        dio_stage_add_sketches(&stage, NULL, &box);
    }
    return box;
}

static void fit(DioViewport *self, gboolean selection_only)
{
    const DioAabb box = dio_viewport_get_box(self, selection_only);

    if (dio_aabb_is_empty(&box))
        dio_navigator_init(&self->navigator);
    else
        dio_navigator_frame(&self->navigator, &box, self->view.width, self->view.height);
}

void dio_viewport_frame(DioViewport *self, gboolean selection_only)
{
    dio_viewport_leave_camera(self);
    fit(self, selection_only);
    dio_viewport_refresh(self);
}

void dio_viewport_isolate(DioViewport *self, DioPath *path)
{
    dio_viewport_leave_camera(self);
    if (!self->isolate)
        self->before_isolation = self->navigator;
    g_clear_pointer(&self->isolate, dio_path_unref);

    if (path) {
        self->isolate = dio_path_ref(path);
        fit(self, FALSE);
    } else {
        self->navigator = self->before_isolation;
    }
    /* The world is another one now. */
    if (self->has_section) {
        const DioAabb box = dio_viewport_get_box(self, TRUE);
        dio_section_fit(&self->section, &box);
    }
    dio_viewport_forget_marks(self);
    dio_viewport_refresh(self);
    dio_editor_refresh_commands(self->editor);
}

static DioRenderOptions get_options(DioViewport *self)
{
    DioRenderOptions options = self->display;

    options.honour_hidden = TRUE;
    options.isolate = self->isolate;
    options.section = dio_viewport_get_stage(self).section;
    return options;
}

static DioPaging page(gpointer data)
{
    DioViewport *self = data;
    const DioRenderOptions options = get_options(self);

    return self->renderer ? dio_renderer_page(self->renderer, self->scene, &self->view, &options,
                                              DIO_PAGING_STEP)
                          : (DioPaging){0};
}

static gboolean on_render(DioViewport *self)
{
    if (!self->renderer)
        return TRUE;

    const gint64 start = g_get_monotonic_time();
    const GPtrArray *selected = dio_selection_get_paths(self->selection);
    g_autoptr(GArray) guides = dio_viewport_make_guides(self);
    DioRenderOptions options = get_options(self);

    options.outlined = (DioPath *const *) selected->pdata;
    options.n_outlined = dio_viewport_is_live(self) ? 0 : selected->len;
    options.lines = (const DioLine *) guides->data;
    options.n_lines = guides->len;
    options.programs_off = dio_viewport_has_programs_off(self);
    dio_viewport_begin_frame(self);
    dio_renderer_draw(self->renderer, self->scene, &self->view, &options, &self->stats);
    if (!dio_viewport_end_frame(self))
        return TRUE;

    /* Waiting for the drawing costs time, so only do it for someone who reads the figure. */
    if (self->shows_statistics)
        glFinish();
    self->frame_ms = (g_get_monotonic_time() - start) / 1000.0;
    dio_feeder_follow_frame(self->feeder, &self->stats);
    dio_viewport_queue_statistics(self);
    return TRUE;
}

static void find_first_view(DioViewport *self)
{
    const DioStage stage = dio_viewport_get_stage(self);

    fit(self, FALSE);
    dio_navigator_approach(&self->navigator, &stage);
    self->first_view = self->navigator;
    self->is_first_view_loose = (dio_scene_get_root(self->scene)->traits & DIO_TRAIT_PENDING) != 0;
}

/* The area reports its size while it is being drawn, which is too late to tell other widgets. */
static void on_marks_resized(DioViewport *self)
{
    const int scale = gtk_widget_get_scale_factor(self->area);
    const int width = MAX(gtk_widget_get_width(self->area), 1) * scale;
    const int height = MAX(gtk_widget_get_height(self->area), 1) * scale;

    if (self->framed && width == self->view.width && height == self->view.height)
        return;
    self->view.width = width;
    self->view.height = height;
    if (!self->framed)
        find_first_view(self);
    self->framed = TRUE;
    update_view(self);
    g_clear_pointer(&self->markers, g_array_unref);
    dio_editor_set_view(self->editor, &self->view);
}

static GdkGLContext *on_create_context(DioViewport *self)
{
    return dio_gl_area_create_context(self->area);
}

static void on_realize(DioViewport *self)
{
    GtkGLArea *area = GTK_GL_AREA(self->area);
    g_autoptr(GError) error = NULL;

    gtk_gl_area_make_current(area);
    if (gtk_gl_area_get_error(area))
        error = g_error_copy(gtk_gl_area_get_error(area));
    else
        self->renderer = dio_renderer_new(&error);

    if (error) {
        g_autofree char *text = g_markup_printf_escaped(
            _("Diorama needs OpenGL 3.3 or OpenGL ES 3.0 to draw. You can still edit and save the "
              "scene.\n\n%s"),
            error->message);
        adw_status_page_set_description(ADW_STATUS_PAGE(self->failure), text);
    }
    gtk_widget_set_visible(self->failure, error != NULL);

    self->keys = dio_viewport_new_key_controller(self);
    gtk_widget_add_controller(GTK_WIDGET(gtk_widget_get_root(self->area)), self->keys);
}

static void on_unrealize(DioViewport *self)
{
    dio_viewport_cancel_gesture(self);
    gtk_widget_remove_controller(gtk_event_controller_get_widget(self->keys), self->keys);
    self->keys = NULL;
    dio_viewport_end_trial(self);
    if (self->renderer)
        gtk_gl_area_make_current(GTK_GL_AREA(self->area));
    g_clear_pointer(&self->renderer, dio_renderer_free);
}

/* The first thing in an empty scene is framed, unless it already shows well. */
static void reveal_first_model(DioViewport *self)
{
    const DioBound bound = dio_scene_get_root(self->scene)->bound;
    const double reach = dio_vec3_distance(bound.center, self->navigator.center) + bound.radius;

    if (bound.radius > 0 &&
        (bound.radius < self->navigator.distance / 40 || reach > self->navigator.distance / 2))
        dio_viewport_frame(self, FALSE);
}

static void on_updated(DioViewport *self)
{
    const guint64 revision = dio_scene_get_revision(self->scene);

    dio_viewport_forget_marks(self);
    dio_viewport_update_editing(self);
    if (revision == self->drawn_revision)
        return;
    self->drawn_revision = revision;
    self->anchored &= self->gesture.kind != DIO_PRESS_NONE;

    if (self->isolate && !dio_path_is_valid(self->isolate))
        dio_viewport_isolate(self, NULL);
    if (self->camera && !dio_path_is_valid(self->camera))
        dio_viewport_leave_camera(self);
    if (self->camera)
        dio_viewport_refresh(self);
    else if (gtk_widget_get_visible(self->hint))
        reveal_first_model(self);
    dio_viewport_update_modes(self);
    gtk_widget_queue_draw(self->area);
}

/* Once the coarsest files are there it frames them anew, unless the user has moved meanwhile. */
static void on_paged(DioViewport *self)
{
    on_updated(self);
    if (!self->is_first_view_loose || dio_scene_get_root(self->scene)->traits & DIO_TRAIT_PENDING)
        return;
    self->is_first_view_loose = FALSE;
    if (self->camera ||
        !dio_same_bytes(&self->navigator, &self->first_view, sizeof self->navigator))
        return;
    find_first_view(self);
    dio_viewport_refresh(self);
}

static void on_playback_changed(DioViewport *self)
{
    if (self->was_live == dio_viewport_is_live(self))
        return;
    self->was_live ^= TRUE;
    dio_viewport_cancel_gesture(self);
    dio_viewport_update_editing(self);
    gtk_widget_queue_draw(self->area);
    gtk_widget_queue_draw(self->marks);
}

static void on_programs_switched(DioViewport *self)
{
    dio_editor_refresh_commands(self->editor);
    dio_viewport_refresh(self);
}

static DioStage get_stage(gpointer self)
{
    return dio_viewport_get_stage(self);
}

static void on_selection_changed(DioViewport *self)
{
    self->nudge_run++;
    self->frame_known = FALSE;
    self->hovered = DIO_HANDLE_NONE;
    dio_viewport_update_editing(self);
    dio_viewport_update_crumbs(self);
    gtk_widget_queue_draw(self->area);
    gtk_widget_queue_draw(self->marks);
}

/* A new light or camera draws nothing, so the user has to be shown where it went. */
static gboolean reveal_selection(gpointer data)
{
    DioViewport *self = data;
    const DioStage stage = dio_viewport_get_stage(self);
    DioPath *path = dio_selection_get_primary(self->selection);
    DioMat4 world;

    self->reveal_source = 0;
    if (!path || self->camera || !dio_stage_get_inner_world(&stage, path, &world))
        return G_SOURCE_REMOVE;

    const DioVec3 place = dio_mat4_column(&world, 3);
    if (dio_vec3_distance(place, dio_view_get_eye(&self->view)) < 1e-6) {
        dio_editor_toast(self->editor, _("The camera has this view. Press 0 to look through it."),
                         FALSE);
    } else {
        dio_navigator_include(&self->navigator, place, self->view.width, self->view.height);
        dio_viewport_refresh(self);
    }
    return G_SOURCE_REMOVE;
}

static void on_changed(DioViewport *self, const DioChangeSet *set)
{
    if (set->kinds & (1 << DIO_CHANGE_CREATE | 1 << DIO_CHANGE_REMOVE))
        self->n_nodes = 0;
    for (guint i = 0; i < set->length; i++) {
        const DioObject *object = set->changes[i].object;

        if (set->changes[i].kind == DIO_CHANGE_CREATE && !self->reveal_source &&
            (dio_object_is_a(object, &dio_light_type) || dio_object_is_a(object, &dio_camera_type)))
            self->reveal_source = g_idle_add(reveal_selection, self);
        if (set->changes[i].kind == DIO_CHANGE_CREATE)
            dio_viewport_note_created(self, set->changes[i].object);
        if (set->changes[i].kind == DIO_CHANGE_SET &&
            g_str_equal(set->changes[i].field->name, "name")) {
            dio_viewport_update_crumbs(self);
            dio_viewport_update_modes(self);
            return;
        }
    }
}

static void dio_viewport_dispose(GObject *object)
{
    DioViewport *self = DIO_VIEWPORT(object);

    if (self->editor) {
        g_signal_handlers_disconnect_by_data(self->document, self);
        g_signal_handlers_disconnect_by_data(self->selection, self);
    }
    g_clear_handle_id(&self->failure_source, g_source_remove);
    g_clear_handle_id(&self->editing.source, g_source_remove);
    g_clear_pointer(&self->editing.path, dio_path_unref);
    g_clear_handle_id(&self->reveal_source, g_source_remove);
    g_clear_handle_id(&self->statistics_source, g_source_remove);
    g_clear_pointer(&self->feeder, dio_feeder_free);
    g_clear_pointer(&self->context_menu, gtk_widget_unparent);
    g_clear_pointer(&self->markers, g_array_unref);
    g_clear_pointer(&self->camera, dio_path_unref);
    g_clear_pointer(&self->isolate, dio_path_unref);
    G_OBJECT_CLASS(dio_viewport_parent_class)->dispose(object);
    g_clear_object(&self->editor);
}

static gboolean dio_viewport_grab_focus(GtkWidget *widget)
{
    return gtk_widget_grab_focus(DIO_VIEWPORT(widget)->area);
}

/* GTK's own would call grab_focus() on the way through, and Tab would never get past the area. */
static gboolean dio_viewport_focus(GtkWidget *widget, GtkDirectionType direction)
{
    return gtk_widget_child_focus(gtk_widget_get_first_child(widget), direction);
}

static void dio_viewport_class_init(DioViewportClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->dispose = dio_viewport_dispose;
    widget_class->focus = dio_viewport_focus;
    widget_class->grab_focus = dio_viewport_grab_focus;
    gtk_widget_class_set_css_name(widget_class, "scene-viewport");
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/viewport/viewport.ui");
    gtk_widget_class_bind_template_child(widget_class, DioViewport, area);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, marks);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, axes);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, failure);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, hint);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, crumbs);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, modes);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, statistics);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, view_button);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, display_button);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, arrange_button);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, points_bar);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, advice);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, drawing_controls);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, point_controls);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, height);
    gtk_widget_class_bind_template_child(widget_class, DioViewport, level);
    gtk_widget_class_bind_template_callback(widget_class, on_render);
    gtk_widget_class_bind_template_callback(widget_class, on_create_context);
    gtk_widget_class_bind_template_callback(widget_class, on_realize);
    gtk_widget_class_bind_template_callback(widget_class, on_unrealize);
    gtk_widget_class_bind_template_callback(widget_class, on_marks_resized);
}

static void dio_viewport_init(DioViewport *self)
{
    g_type_ensure(DIO_TYPE_VIEWPORT_MARKS);
    gtk_widget_init_template(GTK_WIDGET(self));

    self->display.grid = TRUE;
    self->shows_markers = self->shows_bones = TRUE;
    self->tool = DIO_TOOL_MOVE;
    self->editing.current = DIO_NO_POINT;
    /* Scaling a turned node along the world's axes shears it, which is seldom what is wanted. */
    self->local[DIO_TOOL_SCALE] = TRUE;
    self->hovered = DIO_HANDLE_NONE;
    self->view = (DioView){.width = 1, .height = 1, .scale = 1};
    self->picture_size = (DioVec2){1920, 1080};
    dio_navigator_init(&self->navigator);
}

GtkWidget *dio_viewport_new(DioEditor *editor)
{
    DioViewport *self = g_object_new(DIO_TYPE_VIEWPORT, NULL);

    self->editor = g_object_ref(editor);
    self->document = dio_editor_get_document(editor);
    self->selection = dio_editor_get_selection(editor);
    self->scene = dio_document_get_scene(self->document);

    g_signal_connect_swapped(self->document, "updated", G_CALLBACK(on_updated), self);
    g_signal_connect_swapped(self->document, "paged", G_CALLBACK(on_paged), self);
    g_signal_connect_swapped(self->document, "changed", G_CALLBACK(on_changed), self);
    g_signal_connect_swapped(self->selection, "changed", G_CALLBACK(on_selection_changed), self);
    g_signal_connect_object(editor, "motion-path-changed", G_CALLBACK(gtk_widget_queue_draw),
                            self->area, G_CONNECT_SWAPPED);

    g_signal_connect_object(dio_playback_get(self->document), "changed",
                            G_CALLBACK(on_playback_changed), self, G_CONNECT_SWAPPED);

    g_signal_connect_object(dio_program_guard_get(self->document), "changed",
                            G_CALLBACK(on_programs_switched), self, G_CONNECT_SWAPPED);

    self->feeder = dio_feeder_new(self->document, self->area, page, self);
    dio_editor_provide_stage(editor, get_stage, self);
    dio_viewport_add_commands(self);
    dio_viewport_init_editing(self);
    dio_viewport_init_menus(self);
    dio_viewport_init_pointer(self);
    dio_viewport_init_navigation(self);
    dio_viewport_init_axes(self);
    dio_play_mode_attach(editor, self->area, get_stage, self);
    dio_viewport_update_crumbs(self);
    dio_viewport_refresh(self);
    return GTK_WIDGET(self);
}
