#include "app/shaders/shader-panel.h"

#include "app/commands/menus.h"
#include "app/inspector/controls.h"
#include "app/inspector/pick-list.h"
#include "app/shaders/error-list.h"
#include "app/shaders/shader-commands.h"
#include "app/shaders/shader-tabs.h"
#include "app/shaders/uniform-list.h"
#include "app/timeline/tool-bar.h"
#include "edit/shading/guard.h"
#include "scene/explain/describe.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_SHADER_PANEL (dio_shader_panel_get_type())
G_DECLARE_FINAL_TYPE(DioShaderPanel, dio_shader_panel, DIO, SHADER_PANEL, AdwBin)

struct _DioShaderPanel {
    AdwBin parent_instance;
    /* Built when it is first shown. */
    GtkWidget *picker, *note, *empty, *errors, *uniforms;
    GtkStack *tabs;

    DioEditor *editor;
    DioRefresher *refresher;
    DioShaderFocus focus;
    gconstpointer followed;    /* the selection's program when it was last looked for, or NULL */
    DioTranslation *declaring; /* the program's last one without errors, or NULL */
    guint64 edit_revision;
    gboolean is_stale;
};

G_DEFINE_FINAL_TYPE(DioShaderPanel, dio_shader_panel, ADW_TYPE_BIN)

static DioDocument *get_document(const DioShaderPanel *self)
{
    return dio_editor_get_document(self->editor);
}

static DioScene *get_scene(const DioShaderPanel *self)
{
    return dio_document_get_scene(get_document(self));
}

static gboolean is_alive(const DioObject *object)
{
    return object && object->graph && !(object->flags & DIO_OBJECT_PARKED);
}

static void hold(DioObject **place, DioObject *object)
{
    if (object)
        dio_object_ref(object);
    g_clear_pointer(place, dio_object_unref);
    *place = object;
}

static void set_program(DioShaderPanel *self, DioObject *program)
{
    if (program != self->focus.program)
        g_clear_pointer(&self->declaring, dio_translation_unref);
    hold(&self->focus.program, program);
}

/* The selection's program when that becomes another; otherwise it stays, or is the first. */
static void choose_program(DioShaderPanel *self)
{
    DioPath *primary = dio_document_get_primary(get_document(self));
    g_autoptr(DioExplanation) site = primary ? dio_path_find_site(get_scene(self), primary) : NULL;
    DioObject *program = site ? dio_site_get_program(site) : NULL;

    if (program && program != self->followed)
        set_program(self, program);
    self->followed = program;
    if (!is_alive(self->focus.program)) {
        g_autoptr(GPtrArray) programs = dio_scene_list_all_programs(get_scene(self));
        set_program(self, programs->len > 0 ? programs->pdata[0] : NULL);
    }
}

/* The caller frees it. */
static DioExplanation *find_site(const DioShaderPanel *self)
{
    return dio_program_find_site(get_scene(self), self->focus.program,
                                 dio_document_get_primary(get_document(self)));
}

static void on_front_changed(DioShaderPanel *self)
{
    DioSourceView *front = dio_shader_tabs_get_front(self->tabs);

    hold(&self->focus.shader, front ? dio_source_view_get_shader(front) : NULL);
    dio_editor_refresh_commands(self->editor);
}

static const char *get_note(const DioShaderPanel *self, gboolean is_in_effect)
{
    if (dio_program_guard_get_mode(dio_program_guard_get(get_document(self))) != DIO_PROGRAMS_ON)
        return _("Programs are off in this view");
    if (!is_in_effect)
        return _("It draws nothing");
    return dio_document_get_primary(get_document(self)) && self->followed != self->focus.program
               ? _("Not the selection’s program")
               : "";
}

static void show_program(DioShaderPanel *self)
{
    const DioObject *program = self->focus.program;
    g_autoptr(DioExplanation) site = find_site(self);
    const gboolean is_in_effect = dio_site_get_program(site) == program;
    g_autoptr(DioTranslation) translation =
        dio_program_translate(program, is_in_effect ? &site->state : NULL);
    g_autoptr(DioProblems) errors = dio_program_list_errors(program, translation);
    g_autofree char *name = dio_describe_identity(program);

    if (translation->n_errors == 0) {
        g_clear_pointer(&self->declaring, dio_translation_unref);
        self->declaring = g_steal_pointer(&translation);
    }
    dio_picker_set_text(self->picker, name, FALSE);
    gtk_label_set_text(GTK_LABEL(self->note), get_note(self, is_in_effect));
    dio_shader_tabs_mark(self->tabs, errors);
    dio_error_list_show(self->errors, errors);
    dio_uniform_list_show(DIO_UNIFORM_LIST(self->uniforms), &site->state, self->declaring);
}

static void build(DioShaderPanel *self);

static void refresh(gpointer data)
{
    DioShaderPanel *self = data;
    const guint64 revision = dio_scene_get_graph(get_scene(self))->edit_revision;

    if (!self->tabs)
        build(self);
    /* Muting is no change to the document, and shows only in the revision. */
    if (!self->is_stale && revision == self->edit_revision) {
        dio_uniform_list_refresh(DIO_UNIFORM_LIST(self->uniforms));
        return;
    }
    self->is_stale = FALSE;
    self->edit_revision = revision;
    choose_program(self);
    dio_shader_tabs_show(self->tabs, self->editor, self->focus.program);
    gtk_widget_set_visible(self->empty, !dio_shader_tabs_get_front(self->tabs));
    if (self->focus.program)
        show_program(self);
    else
        dio_uniform_list_show(DIO_UNIFORM_LIST(self->uniforms), NULL, NULL);
    on_front_changed(self);
}

static void queue_refresh(DioShaderPanel *self)
{
    self->is_stale = TRUE;
    dio_refresher_queue_now(self->refresher);
}

static void update_presence(DioShaderPanel *self)
{
    g_autoptr(GPtrArray) programs = dio_scene_list_all_programs(get_scene(self));

    gtk_widget_set_visible(GTK_WIDGET(self), programs->len > 0 || is_alive(self->focus.program));
}

static void on_changed(DioShaderPanel *self, const DioChangeSet *set)
{
    queue_refresh(self);
    for (guint i = 0; i < set->length; i++) {
        const DioType *type = set->changes[i].object->type;

        if (type == &dio_program_type || type == &dio_proxy_type) {
            update_presence(self);
            return;
        }
    }
}

static void on_updated(DioShaderPanel *self)
{
    dio_refresher_queue(self->refresher);
}

static void on_selection_changed(DioShaderPanel *self)
{
    self->followed = NULL;
    queue_refresh(self);
}

/* @object's program, which for a shader that several share is the one that is shown. */
static DioObject *find_program(const DioShaderPanel *self, DioObject *object)
{
    DioObject *program = object->type == &dio_program_type ? object : NULL;

    for (const DioLink *link = object->users; object != program && link; link = link->next_user)
        if (link->owner->type == &dio_program_type &&
            (!program || link->owner == self->focus.program))
            program = link->owner;
    return program;
}

static void on_show_source(DioShaderPanel *self, DioObject *object, guint line)
{
    choose_program(self);
    if (object && find_program(self, object))
        set_program(self, find_program(self, object));
    if (!self->focus.program)
        return;
    gtk_widget_set_visible(GTK_WIDGET(self), TRUE);
    dio_editor_show_panel(self->editor, "shaders");
    self->is_stale = TRUE;
    refresh(self);

    DioSourceView *view = dio_shader_tabs_find(self->tabs, object);
    if (view)
        gtk_stack_set_visible_child(self->tabs, GTK_WIDGET(view));
    if (dio_shader_tabs_get_front(self->tabs))
        dio_source_view_go_to(dio_shader_tabs_get_front(self->tabs), view ? line : 0);
}

static void on_program_picked(gpointer self, const DioPicked *picked)
{
    on_show_source(self, picked->object, 0);
}

static void on_choose_program(DioShaderPanel *self)
{
    g_autoptr(GPtrArray) programs = dio_scene_list_all_programs(get_scene(self));
    DioPickList *picks = dio_pick_list_new(on_program_picked, self);

    for (guint i = 0; i < programs->len; i++) {
        dio_pick_list_add_object(picks, programs->pdata[i]);
        if (programs->pdata[i] == self->focus.program)
            dio_pick_list_mark(picks);
    }
    dio_pick_list_popup(picks, self->picker);
}

static void add_uniform(GtkWidget *widget, const char *action, GVariant *parameter)
{
    DioShaderPanel *self = DIO_SHADER_PANEL(widget);
    const char *name = g_variant_get_string(parameter, NULL);
    g_autoptr(GError) error = NULL;

    dio_editor_finish_typing(self->editor);
    if (!is_alive(self->focus.program))
        return;

    g_autoptr(DioExplanation) site = find_site(self);
    if (dio_site_get_program(site) == self->focus.program)
        dio_edit_add_needed_uniforms(get_document(self), site, *name ? name : NULL, &error);
    else
        dio_fail(&error, DIO_ERROR_REFUSED, _("The program is in effect nowhere"));
    dio_editor_report(self->editor, error);
}

static void add_menu(DioShaderPanel *self, GtkWidget *bar, const char *commands, const char *icon,
                     const char *tooltip)
{
    g_autoptr(GMenu) menu = g_menu_new();

    dio_menu_append_commands(menu, self->editor, commands);
    dio_tool_bar_add_menu(bar, menu, icon, NULL, tooltip);
}

static void build(DioShaderPanel *self)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource("/org/diorama/Diorama/ui/shader-panel.ui");
    GtkWidget *bar = GTK_WIDGET(gtk_builder_get_object(builder, "bar"));

    self->tabs = GTK_STACK(gtk_builder_get_object(builder, "tabs"));
    self->empty = GTK_WIDGET(gtk_builder_get_object(builder, "empty"));
    self->picker = dio_picker_new(gtk_image_new_from_icon_name(dio_program_type.icon), TRUE,
                                  G_CALLBACK(on_choose_program), self);
    dio_control_describe(self->picker, _("Program"), _("Choose among the scene’s programs"));
    gtk_box_append(GTK_BOX(gtk_builder_get_object(builder, "picker_box")), self->picker);

    add_menu(self, bar, "add-vertex-shader add-geometry-shader add-fragment-shader",
             "list-add-symbolic", _("Add Shader"));
    self->note = dio_box_add(bar, dio_short_label_new("", "dio-caution"));
    g_object_set(self->note, "hexpand", TRUE, "xalign", 1.0f, "margin-end", 4, NULL);
    add_menu(self, bar, "extract-shader embed-shader remove-shader", "view-more-symbolic",
             _("Shader Menu"));

    self->errors = dio_box_add(GTK_WIDGET(gtk_builder_get_object(builder, "sources")),
                               dio_error_list_new(self->editor));
    self->uniforms = dio_uniform_list_new(self->editor);
    adw_bin_set_child(ADW_BIN(gtk_builder_get_object(builder, "uniforms")), self->uniforms);
    adw_bin_set_child(ADW_BIN(self), GTK_WIDGET(gtk_builder_get_object(builder, "panel")));
    g_signal_connect_object(self->tabs, "notify::visible-child", G_CALLBACK(on_front_changed), self,
                            G_CONNECT_SWAPPED);
}

static void on_shown_or_hidden(DioShaderPanel *self)
{
    self->focus.is_shown = gtk_widget_get_mapped(GTK_WIDGET(self));
    dio_editor_refresh_commands(self->editor);
}

static void dio_shader_panel_dispose(GObject *object)
{
    DioShaderPanel *self = DIO_SHADER_PANEL(object);

    if (self->tabs)
        g_signal_handlers_disconnect_by_data(g_steal_pointer(&self->tabs), self);
    set_program(self, NULL);
    hold(&self->focus.shader, NULL);
    G_OBJECT_CLASS(dio_shader_panel_parent_class)->dispose(object);
}

static void dio_shader_panel_class_init(DioShaderPanelClass *klass)
{
    G_OBJECT_CLASS(klass)->dispose = dio_shader_panel_dispose;
    gtk_widget_class_install_action(GTK_WIDGET_CLASS(klass), "shaders.add-uniform", "s",
                                    add_uniform);
}

static void dio_shader_panel_init(DioShaderPanel *self)
{
    self->is_stale = TRUE;
    self->refresher = dio_refresher_new(GTK_WIDGET(self), refresh);
    g_signal_connect_after(self, "map", G_CALLBACK(on_shown_or_hidden), NULL);
    g_signal_connect_after(self, "unmap", G_CALLBACK(on_shown_or_hidden), NULL);
}

static void follow(DioShaderPanel *self, gpointer instance, const char *signal, GCallback handler)
{
    g_signal_connect_object(instance, signal, handler, self, G_CONNECT_SWAPPED);
}

GtkWidget *dio_shader_panel_new(DioEditor *editor)
{
    DioShaderPanel *self = g_object_new(DIO_TYPE_SHADER_PANEL, NULL);
    DioDocument *document = dio_editor_get_document(editor);

    self->editor = editor;
    dio_add_shader_commands(editor, &self->focus);
    follow(self, editor, "show-source", G_CALLBACK(on_show_source));
    follow(self, document, "changed", G_CALLBACK(on_changed));
    follow(self, document, "updated", G_CALLBACK(on_updated));
    follow(self, document, "problems-changed", G_CALLBACK(queue_refresh));
    follow(self, dio_program_guard_get(document), "changed", G_CALLBACK(queue_refresh));
    follow(self, dio_editor_get_selection(editor), "changed", G_CALLBACK(on_selection_changed));
    update_presence(self);
    return GTK_WIDGET(self);
}
