#include "app/inspector/inspector.h"

#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "app/inspector/paint-row.h"
#include "app/inspector/place-row.h"
#include "app/inspector/section.h"
#include "app/inspector/world-section.h"
#include "edit/state/value-edit.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_INSPECTOR (dio_inspector_get_type())
G_DECLARE_FINAL_TYPE(DioInspector, dio_inspector, DIO, INSPECTOR, GtkBox)

/* Each includes those before it. */
typedef enum { STALE_NOTHING, STALE_VIEW, STALE_VALUES, STALE_PARTS, STALE_SUBJECTS } Staleness;

struct _DioInspector {
    GtkBox parent_instance;
    GtkWidget *header, *back, *icon, *title, *pin, *note, *column, *sections;
    GtkWidget *name, *paint, *place, *world;
    DioEditor *editor;
    DioRefresher *refresher;
    Staleness staleness;
    GPtrArray *subjects; /* never empty once shown: the nodes, or one other object */
    GPtrArray *paths;    /* to the nodes, the primary one last; or NULL */
    GPtrArray *views;    /* of DioSectionView, hidden ones too */
    GPtrArray *trail;    /* the inspected objects whose original properties led to the subject */
};

G_DEFINE_FINAL_TYPE(DioInspector, dio_inspector, GTK_TYPE_BOX)

static DioDocument *get_document(const DioInspector *self)
{
    return dio_editor_get_document(self->editor);
}

static gboolean is_pinned(const DioInspector *self)
{
    return gtk_toggle_button_get_active(GTK_TOGGLE_BUTTON(self->pin));
}

static DioPath *get_primary(const DioInspector *self)
{
    return self->paths ? self->paths->pdata[self->paths->len - 1] : NULL;
}

static void invalidate(DioInspector *self, Staleness staleness)
{
    self->staleness = MAX(self->staleness, staleness);
    if (staleness == STALE_SUBJECTS)
        dio_refresher_queue_now(self->refresher);
    else
        dio_refresher_queue(self->refresher);
}

static gboolean subjects_remain(const DioInspector *self)
{
    if (!self->paths)
        return self->subjects && dio_object_get_scene(self->subjects->pdata[0]) &&
               !(DIO_OBJECT(self->subjects->pdata[0])->flags & DIO_OBJECT_PARKED);
    for (guint i = 0; i < self->paths->len; i++)
        if (!dio_path_is_valid(self->paths->pdata[i]))
            return FALSE;
    return TRUE;
}

static gboolean is_foreign_object(const DioObject *object)
{
    const DioField *field = dio_type_find_field(&dio_object_type, "foreign-objects");
    const DioLink *link = object ? object->users : NULL;

    while (link && dio_link_get_field(link) != field)
        link = link->next_user;
    return link != NULL;
}

/* Before the subjects become @inspected, which may be NULL. */
static void update_trail(DioInspector *self, gpointer inspected)
{
    DioObject *present = self->subjects && !self->paths ? self->subjects->pdata[0] : NULL;
    guint length = 0;

    if (inspected && inspected == present)
        return;
    if (g_ptr_array_find(self->trail, inspected, &length) || !is_foreign_object(inspected))
        g_ptr_array_set_size(self->trail, (int) length);
    else if (present)
        g_ptr_array_add(self->trail, dio_object_ref(present));
}

static void take_subjects(DioInspector *self)
{
    DioSelection *selection = dio_editor_get_selection(self->editor);
    gpointer inspected = dio_selection_get_inspected(selection);
    g_autoptr(GPtrArray) subjects = NULL;

    update_trail(self, inspected);
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    if (!inspected && dio_selection_get_primary(selection)) {
        g_autoptr(GPtrArray) nodes = dio_selection_get_nodes(selection);
        subjects = dio_objects_new_from(nodes);
        self->paths = g_ptr_array_ref((GPtrArray *) dio_selection_get_paths(selection));
    } else {
        DioContext *context = dio_scene_get_context(dio_document_get_scene(get_document(self)));
        subjects = dio_objects_new_one(inspected ? inspected : context);
    }
    if (dio_objects_equal(subjects, self->subjects))
        return;

    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    self->subjects = g_steal_pointer(&subjects);
}

/* The first section for @type from @index on, which it is moved to. */
static DioSectionView *claim_view(DioInspector *self, guint index, const DioType *type)
{
    guint at = index;

    while (at < self->views->len && dio_section_view_get_type(self->views->pdata[at]) != type)
        at++;

    DioSectionView *view = at < self->views->len ? g_ptr_array_steal_index(self->views, at)
                                                 : dio_section_view_new(self->editor, type);
    GtkWidget *widget = dio_section_view_get_widget(view);
    GtkWidget *previous = index ? dio_section_view_get_widget(self->views->pdata[index - 1]) : NULL;

    g_ptr_array_insert(self->views, (int) index, view);
    if (!gtk_widget_get_parent(widget) || gtk_widget_get_prev_sibling(widget) != previous)
        gtk_widget_insert_after(widget, self->sections, previous);
    return view;
}

static void bind_sections(DioInspector *self)
{
    g_autoptr(GArray) parts = dio_subjects_list_parts(self->subjects, self->paths);

    for (guint i = 0; i < parts->len; i++) {
        const DioSubjectPart *part = &g_array_index(parts, DioSubjectPart, i);
        dio_section_view_bind(claim_view(self, i, part->type), part, self->subjects,
                              get_primary(self));
    }
    for (guint i = parts->len; i < self->views->len; i++)
        dio_section_view_bind(self->views->pdata[i], NULL, NULL, NULL);
}

static void show_header(DioInspector *self)
{
    DioSelection *selection = dio_editor_get_selection(self->editor);
    const DioObject *first = self->subjects->pdata[0];
    const guint n = self->subjects->len;
    const gboolean is_context = first->type == &dio_context_type;
    const gboolean named = n == 1 && !is_context;
    g_autofree char *count =
        g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'u node", "%'u nodes", n), n);

    dio_image_set_icon(self->icon, dio_type_get_icon(first->type));
    gtk_label_set_label(GTK_LABEL(self->title), is_context ? _("Scene Settings") : count);
    gtk_widget_set_visible(self->title, !named);
    gtk_widget_set_visible(self->name, named);
    dio_field_row_set_objects(DIO_FIELD_ROW(self->name), named ? self->subjects : NULL);
    gtk_widget_set_visible(self->back,
                           dio_selection_get_inspected(selection) == first &&
                               (dio_selection_get_primary(selection) || self->trail->len > 0));
    const char *way_back = self->trail->len > 0 ? _("Back") : _("Back to the Selection");
    dio_control_describe(self->back, way_back, way_back);

    const char *note = "";
    if (!dio_document_owns(get_document(self), first))
        note = _("This is part of another file, and can only be changed there.");
    else if (is_context && !is_pinned(self) && !dio_selection_get_primary(selection))
        note = _("Select a node to see its fields.");
    gtk_label_set_label(GTK_LABEL(self->note), note);
    gtk_widget_set_visible(self->note, *note != '\0');
}

static void refresh(gpointer data)
{
    DioInspector *self = data;
    const Staleness staleness = self->staleness;

    self->staleness = STALE_NOTHING;
    if (staleness >= STALE_PARTS) {
        if (is_pinned(self) && !subjects_remain(self))
            gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pin), FALSE);
        if (!is_pinned(self) && (staleness == STALE_SUBJECTS || self->staleness == STALE_SUBJECTS))
            take_subjects(self);
        show_header(self);
        bind_sections(self);
    }
    if (staleness >= STALE_VALUES) {
        dio_field_row_refresh(DIO_FIELD_ROW(self->name));
        const gboolean paintable =
            self->paths && dio_document_owns(get_document(self), self->subjects->pdata[0]);
        dio_paint_row_refresh(self->paint, paintable ? self->subjects : NULL);
        dio_place_row_refresh(self->place, get_primary(self), self->subjects->pdata[0]);
    }
    for (guint i = 0; i < self->views->len; i++)
        dio_section_view_refresh(self->views->pdata[i], staleness < STALE_VALUES);
    dio_world_section_refresh(self->world, get_primary(self));
}

static void on_selection_changed(DioInspector *self)
{
    /* Following a reference is a request to see it. */
    if (dio_selection_get_inspected(dio_editor_get_selection(self->editor)) &&
        gtk_widget_get_focus_child(GTK_WIDGET(self)))
        gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pin), FALSE);
    invalidate(self, STALE_SUBJECTS);
}

static void on_document_changed(DioInspector *self, const DioChangeSet *changes)
{
    if (changes->kinds &
        (1u << DIO_CHANGE_SPLICE | 1u << DIO_CHANGE_WIRE | 1u << DIO_CHANGE_REMOVE)) {
        invalidate(self, STALE_PARTS);
        dio_refresher_queue_now(self->refresher);
    }
}

static void on_document_updated(DioInspector *self)
{
    invalidate(self, STALE_VALUES);
}

static void on_view_changed(DioInspector *self)
{
    invalidate(self, STALE_VIEW);
}

static void on_pin_toggled(DioInspector *self)
{
    invalidate(self, STALE_SUBJECTS);
    dio_editor_refresh_commands(self->editor);
}

static void on_back(DioInspector *self)
{
    DioObject *previous = self->trail->len > 0 ? self->trail->pdata[self->trail->len - 1] : NULL;

    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pin), FALSE);
    dio_selection_inspect(dio_editor_get_selection(self->editor),
                          previous && previous->graph ? previous : NULL);
}

static gboolean run_pin(DioEditor *editor, const DioCommand *command, gpointer data, GError **error)
{
    DioInspector *self = data;

    if (!is_pinned(self))
        take_subjects(self);
    gtk_toggle_button_set_active(GTK_TOGGLE_BUTTON(self->pin), !is_pinned(self));
    return TRUE;
}

static gboolean pin_is_active(DioEditor *editor, const DioCommand *command, gpointer self)
{
    return is_pinned(self);
}

static const DioCommand commands[] = {
    {"pin-inspector", N_("Pin Inspector"), DIO_SECTION_PANELS, NULL, run_pin, NULL, pin_is_active},
};

static void dio_inspector_finalize(GObject *object)
{
    DioInspector *self = DIO_INSPECTOR(object);

    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    g_ptr_array_unref(self->views);
    g_ptr_array_unref(self->trail);
    G_OBJECT_CLASS(dio_inspector_parent_class)->finalize(object);
}

static void dio_inspector_class_init(DioInspectorClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_inspector_finalize;
    /* A box would pass the focus that comes with the page to the name, where keys rename. */
    widget_class->focus = GTK_WIDGET_CLASS(g_type_class_peek(GTK_TYPE_WIDGET))->focus;
    gtk_widget_class_set_template_from_resource(widget_class,
                                                "/org/diorama/Diorama/ui/inspector.ui");
    gtk_widget_class_bind_template_child(widget_class, DioInspector, header);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, back);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, icon);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, title);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, pin);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, note);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, column);
    gtk_widget_class_bind_template_child(widget_class, DioInspector, sections);
    gtk_widget_class_bind_template_callback(widget_class, on_back);
    gtk_widget_class_bind_template_callback(widget_class, on_pin_toggled);
}

static void dio_inspector_init(DioInspector *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_focusable(GTK_WIDGET(self), TRUE);
    self->views = g_ptr_array_new();
    self->trail = dio_objects_new();
    self->staleness = STALE_SUBJECTS;
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
}

GtkWidget *dio_inspector_new(DioEditor *editor)
{
    DioInspector *self = g_object_new(DIO_TYPE_INSPECTOR, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = editor;
    self->name = dio_field_row_new_bare(editor, dio_type_find_field(&dio_object_type, "name"));
    gtk_box_insert_child_after(GTK_BOX(self->header), self->name, self->icon);
    self->paint = dio_paint_row_new(editor);
    gtk_box_insert_child_after(GTK_BOX(self->column), self->paint, self->note);
    self->place = dio_place_row_new(editor);
    gtk_box_insert_child_after(GTK_BOX(self->column), self->place, self->paint);
    self->world = dio_box_add(self->column, dio_world_section_new(editor));
    dio_widget_report_input_to(GTK_WIDGET(self), editor);
    dio_editor_add_commands(editor, commands, G_N_ELEMENTS(commands), self);

    g_signal_connect_object(dio_editor_get_selection(editor), "changed",
                            G_CALLBACK(on_selection_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "changed", G_CALLBACK(on_document_changed), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "updated", G_CALLBACK(on_document_updated), self,
                            G_CONNECT_SWAPPED);
    g_signal_connect_object(editor, "view-changed", G_CALLBACK(on_view_changed), self,
                            G_CONNECT_SWAPPED);
    return GTK_WIDGET(self);
}
