/* The state that the viewport's parts share, and what each part offers the others. */
#pragma once

#include "app/editor.h"
#include "edit/course/knob-drag.h"
#include "edit/transform/gizmo.h"
#include "edit/transform/navigator.h"
#include "edit/transform/poser.h"
#include "edit/transform/section.h"
#include "render/renderer.h"
#include "scene/pick/pick.h"

#define DIO_TYPE_VIEWPORT (dio_viewport_get_type())
G_DECLARE_FINAL_TYPE(DioViewport, dio_viewport, DIO, VIEWPORT, AdwBin)

typedef enum {
    DIO_PRESS_NONE,
    DIO_PRESS_BOX,
    DIO_PRESS_GIZMO,
    DIO_PRESS_SECTION,
    DIO_PRESS_KNOB,
    DIO_PRESS_DRAW,
    DIO_PRESS_TAPE,
    DIO_PRESS_ORBIT,
    DIO_PRESS_PAN,
    DIO_PRESS_ZOOM,
    DIO_PRESS_FLY,
} DioPressKind;

/* From a button's press to its release. Positions are in device pixels. */
typedef struct {
    DioPressKind kind;
    guint button;
    GdkModifierType modifiers; /* at the press */
    gboolean dragging;         /* otherwise it may still turn out to be a click */
    DioVec2 start, last;
    DioGizmoDrag drag;
    DioSectionPlane section;   /* as it stood at the press */
    gboolean moves_clip_plane; /* a transaction is open for the selected Clip Node's */
    DioPoser *poser;           /* owned; a transaction is open while there is one */
    DioKnobDrag knob;          /* a transaction is open while it is dragged */
} DioPress;

/* The one selected node, if it has handles. */
typedef struct {
    DioPath *path; /* owned, or NULL */
    int current;   /* the point that has the gizmo, or DIO_NO_POINT */
    gboolean draws, at_start;
    guint added_at; /* the history's position, where the node was added to be drawn; or 0 */
    guint source;
    gboolean has_pointer;
    GdkModifierType modifiers;
} DioEditing;

typedef struct DioTape DioTape;

/* What the programs were last drawn with. */
typedef struct {
    gboolean is_current; /* the view and the display are as they were then */
    guint64 revision;    /* the graph's edit_revision */
    guint source, n_refusals;
} DioProgramTrial;

struct _DioViewport {
    AdwBin parent_instance;
    DioEditor *editor;
    DioDocument *document;
    DioSelection *selection;
    DioScene *scene;

    GtkWidget *area, *marks, *axes, *failure, *hint, *context_menu;
    GtkWidget *crumbs, *modes, *statistics, *view_button, *display_button, *arrange_button;
    GtkWidget *points_bar, *advice, *drawing_controls, *point_controls, *height, *level;
    GtkEventController *keys; /* on the window, while the viewport is in one */

    DioRenderer *renderer;
    struct DioFeeder *feeder;
    DioRenderOptions display; /* only the user's choices */
    gboolean shows_bounds, shows_markers, shows_bones, shows_statistics;
    DioProgramTrial trial;
    DioRenderStats stats;
    double frame_ms;
    guint64 drawn_revision;
    guint statistics_source, n_nodes;

    DioNavigator navigator, before_isolation;
    DioNavigator first_view;
    gboolean is_first_view_loose; /* it went by the spheres of files that have still to come */
    DioView view;
    gboolean framed, was_live;
    guint reveal_source, failure_source;
    DioVec2 picture_size; /* of the last export */
    DioVec2 gate;         /* the part of the view's width and height that such a picture takes */
    DioPath *camera, *isolate; /* owned, or NULL */

    gboolean has_section;
    DioSectionPlane section;

    DioTool tool, tool_before_section;
    gboolean local[DIO_N_TOOLS], snaps;
    DioHandle hovered;
    /* Worked out when they are next needed. */
    GArray *markers;
    gboolean frame_known, has_frame;
    DioMat4 frame;

    DioEditing editing;
    DioTape *tape; /* see tape.h */
    DioPress gesture;
    struct {
        guint button;
        guint32 time;
        DioVec2 place;
        gboolean repeats; /* the one before, as in a double click */
    } last_press;
    guint nudge_run;  /* nudges are one undo step until this changes, with the selection */
    guint warned_run; /* 1 more than the last run that was checked for nodes that stay */
    DioVec2 pointer;  /* where it last was */
    DioVec3 anchor;   /* what navigation turns about, or zooms to */
    gboolean anchored, anchor_is_solid;
    double pinch;
    DioSide hovered_side;
    DioVec2 axes_dragged;
    guint held_keys, fly_tick;
    gboolean flies_fast;
    double fly_speed;
    gint64 fly_time;
};

/* X, Y and Z. */
extern const GdkRGBA dio_axis_colors[3];
extern const GdkRGBA dio_selection_color;

/* viewport.c */
DioStage dio_viewport_get_stage(DioViewport *self);
/* Whether the scene has the pointer and keys, and the editor's additions are put away. */
gboolean dio_viewport_is_live(DioViewport *self);
/* Borrowed until the next update; NULL while they are switched off. */
const GArray *dio_viewport_get_markers(DioViewport *self);
gboolean dio_viewport_get_gizmo(DioViewport *self, DioGizmo *out);
/* Has the markers and the gizmo placed and drawn again. */
void dio_viewport_forget_marks(DioViewport *self);
/* After a change to the navigator, the camera, or anything that the user chose to see. */
void dio_viewport_refresh(DioViewport *self);
/* Call it before changing the navigator, which then carries on from the camera's view. */
void dio_viewport_leave_camera(DioViewport *self);
/* Around the selection if that is asked for and has a place in the world, or else around all. */
DioAabb dio_viewport_get_box(DioViewport *self, gboolean selection_only);
void dio_viewport_frame(DioViewport *self, gboolean selection_only);
/* NULL ends it. */
void dio_viewport_isolate(DioViewport *self, DioPath *path);

/* trial.c */
gboolean dio_viewport_has_programs_off(DioViewport *self);
/* Around the drawing of each frame. FALSE if it has cost the context, and the renderer is gone. */
void dio_viewport_begin_frame(DioViewport *self);
gboolean dio_viewport_end_frame(DioViewport *self);
/* Before the context goes. */
void dio_viewport_end_trial(DioViewport *self);

/* pointer.c */
void dio_viewport_init_pointer(DioViewport *self);
GtkEventController *dio_viewport_new_key_controller(DioViewport *self);
/* Undoes what the gesture under way has done to the scene. */
void dio_viewport_cancel_gesture(DioViewport *self);

/* nudging.c */
/* Translated: the undo step of the tool in use. */
const char *dio_viewport_get_step_label(DioViewport *self);
/* Says so if only some of the selection will move. */
void dio_viewport_warn_of_mixture(DioViewport *self);
/* Whether the key is one that nudges. */
gboolean dio_viewport_press_arrow(DioViewport *self, guint keyval, GdkModifierType state);

/* navigation.c */
void dio_viewport_init_navigation(DioViewport *self);
/* By logical pixels. */
void dio_viewport_navigate(DioViewport *self, DioPressKind kind, double x, double y);
/* Orbits or pans by steps rightwards (x) and up (y), and zooms in by z. */
void dio_viewport_step_view(DioViewport *self, DioVec3 steps, gboolean pans);
/* Whether the key is one to fly with. */
gboolean dio_viewport_hold_key(DioViewport *self, guint keycode, gboolean held);

/* selecting.c */
void dio_viewport_click(DioViewport *self, GdkModifierType modifiers, gboolean twice);
void dio_viewport_select_box(DioViewport *self, DioVec2 from, DioVec2 to,
                             GdkModifierType modifiers);
void dio_viewport_select_next(DioViewport *self);
/* Whether @path, or one above it, is. */
gboolean dio_viewport_is_selected(DioViewport *self, const DioPath *path);
/* Selects what is under the pointer, unless it is part of the selection. */
void dio_viewport_select_for_menu(DioViewport *self);

/* editing.c */
void dio_viewport_init_editing(DioViewport *self);
/* After any change to the selection, the scene or play mode. */
void dio_viewport_update_editing(DioViewport *self);
void dio_viewport_note_created(DioViewport *self, DioObject *object);
/* Of the edited node. The caller owns it; NULL if there is none. */
DioSketch *dio_viewport_sketch(DioViewport *self);
/* The knob of the current point; and the one under the pointer. */
gboolean dio_viewport_get_point(DioViewport *self, DioKnob *out);
gboolean dio_viewport_find_knob(DioViewport *self, DioKnob *out);
void dio_viewport_choose_point(DioViewport *self, int index);
void dio_viewport_click_knob(DioViewport *self, const DioKnob *knob, gboolean twice);
/* While drawing: what a click would do, and doing it. */
DioDrawingAim dio_viewport_aim(DioViewport *self, GdkModifierType modifiers);
void dio_viewport_draw_point(DioViewport *self, GdkModifierType modifiers, gboolean twice);
/* Whether it took the key. */
gboolean dio_viewport_press_editing_key(DioViewport *self, guint keyval);

/* sketch-drawing.c */
void dio_viewport_snapshot_sketch(DioViewport *self, GtkSnapshot *snapshot);

/* commands.c */
void dio_viewport_add_commands(DioViewport *self);

/* sectioning.c */
void dio_viewport_add_section_commands(DioViewport *self);
/* Whether the section plane's gizmo shows, as it does while the selection has none. */
gboolean dio_viewport_holds_section(DioViewport *self);
/* The plane that has that gizmo: the section, or without one the selected Clip Node's first. */
gboolean dio_viewport_get_held_plane(DioViewport *self, DioSectionPlane *out);
/* Puts that plane at @plane, during a drag. */
gboolean dio_viewport_move_held_plane(DioViewport *self, const DioSectionPlane *plane,
                                      GError **error);
void dio_viewport_snapshot_section(DioViewport *self, const DioSectionPlane *plane,
                                   GtkSnapshot *snapshot);

/* menus.c */
void dio_viewport_init_menus(DioViewport *self);
void dio_viewport_show_context_menu(DioViewport *self);

/* guides.c: the DioLine of bounds, lights, cameras, placeholders, the section plane and the motion
 * path. The caller owns the array. */
GArray *dio_viewport_make_guides(DioViewport *self);

/* marks.c: a layer inside the viewport, for what is drawn flat over the scene. It emits "resized"
 * when it is given its size. */
#define DIO_TYPE_VIEWPORT_MARKS (dio_viewport_marks_get_type())
G_DECLARE_FINAL_TYPE(DioViewportMarks, dio_viewport_marks, DIO, VIEWPORT_MARKS, GtkWidget)

/* @layout in the middle of a dark plate over @area. */
void dio_snapshot_append_label(GtkSnapshot *snapshot, PangoLayout *layout,
                               const graphene_rect_t *area, const GdkRGBA *color);

/* projecting.c: to logical pixels. */
/* FALSE behind the eye, or too far out for cairo. */
gboolean dio_view_project_mark(const DioView *view, DioVec3 place, DioVec2 *at);
/* The ends of what is in view of a line; FALSE if nothing is. */
gboolean dio_view_project_line(const DioView *view, DioVec3 from, DioVec3 to, DioVec2 *start,
                               DioVec2 *end);
void dio_cairo_add_line(cairo_t *cr, const DioView *view, DioVec3 from, DioVec3 to);

/* axes.c */
void dio_viewport_init_axes(DioViewport *self);

/* gizmo-drawing.c: in logical pixels. @drag is the one under way, or NULL. */
void dio_gizmo_snapshot(const DioGizmo *gizmo, DioHandle lit, const DioGizmoDrag *drag,
                        GtkSnapshot *snapshot);

/* Strokes the path with a dark rim, which shows on any background. @fill is an opacity. */
void dio_cairo_paint_rimmed(cairo_t *cr, const GdkRGBA *color, double width, double fill);

/* bone-drawing.c. The caller owns the array of DioBoneMark. */
GArray *dio_viewport_list_bones(DioViewport *self);
void dio_viewport_snapshot_bones(DioViewport *self, GtkSnapshot *snapshot);

/* status.c */
void dio_viewport_update_crumbs(DioViewport *self);
void dio_viewport_update_modes(DioViewport *self);
/* Safe to call while drawing. */
void dio_viewport_queue_statistics(DioViewport *self);
