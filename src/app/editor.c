#include "app/editor-private.h"

#include "core/text.h"

struct _DioEditor {
    GObject parent_instance;
    GtkWindow *window; /* weak */
    DioDocument *document;
    GSimpleActionGroup *actions;
    GPtrArray *bindings;
    guint n_batches;
    DioView view;
    DioStage (*get_stage)(gpointer data);
    gpointer stage_data;
    GArray *motion_path;
};

G_DEFINE_FINAL_TYPE(DioEditor, dio_editor, G_TYPE_OBJECT)

enum {
    VIEW_CHANGED,
    MOTION_PATH_CHANGED,
    SHOW_PANEL,
    SHOW_SOURCE,
    FINISH_TYPING,
    TOAST,
    N_SIGNALS
};
static guint signals[N_SIGNALS];

static DioDrag *drag_copy(const DioDrag *self)
{
    DioDrag *copy = g_new0(DioDrag, 1);
    copy->paths = self->paths ? g_ptr_array_ref(self->paths) : NULL;
    copy->object = self->object ? dio_object_ref(self->object) : NULL;
    copy->field = self->field;
    return copy;
}

static void drag_free(DioDrag *self)
{
    g_clear_pointer(&self->paths, g_ptr_array_unref);
    g_clear_pointer(&self->object, dio_object_unref);
    g_free(self);
}

G_DEFINE_BOXED_TYPE(DioDrag, dio_drag, drag_copy, drag_free)

static void binding_free(gpointer data)
{
    DioBoundCommand *binding = data;
    g_signal_handlers_disconnect_by_data(binding->action, binding);
    g_object_unref(binding->action);
    g_clear_object(&binding->trigger);
    g_free((gpointer) binding->command);
    g_free(binding);
}

static void refresh_binding(const DioBoundCommand *binding)
{
    const DioCommand *command = binding->command;
    if (command->enabled)
        g_simple_action_set_enabled(binding->action,
                                    command->enabled(binding->editor, command, binding->data));
    if (command->active) {
        gboolean active = command->active(binding->editor, command, binding->data);
        g_simple_action_set_state(binding->action, g_variant_new_boolean(active));
    }
}

void dio_editor_refresh_commands(DioEditor *self)
{
    for (guint i = 0; i < self->bindings->len; i++)
        refresh_binding(self->bindings->pdata[i]);
}

static void on_activate(GSimpleAction *action, GVariant *parameter, DioBoundCommand *binding)
{
    /* The command may close the window, or give it another editor. */
    g_autoptr(DioEditor) self = g_object_ref(binding->editor);
    g_autoptr(GError) error = NULL;

    if (dio_document_in_transaction(self->document))
        return;
    dio_editor_finish_typing(self);
    if (!binding->command->run(self, binding->command, binding->data, &error))
        dio_editor_report(self, error);
    dio_editor_refresh_commands(self);
}

void dio_editor_add_commands(DioEditor *self, const DioCommand *commands, gsize n_commands,
                             gpointer data)
{
    for (const DioCommand *command = commands; command < commands + n_commands; command++) {
        if (dio_editor_find_command(self, command->name)) {
            g_critical("Two commands are named %s", command->name);
            continue;
        }
        DioBoundCommand *binding = g_new0(DioBoundCommand, 1);
        *binding = (DioBoundCommand){g_memdup2(command, sizeof *command), self, data,
                                     .batch = self->n_batches};
        binding->action =
            command->active
                ? g_simple_action_new_stateful(command->name, NULL, g_variant_new_boolean(FALSE))
                : g_simple_action_new(command->name, NULL);
        if (command->shortcut) {
            binding->trigger = gtk_shortcut_trigger_parse_string(command->shortcut);
            if (!binding->trigger)
                g_critical("The shortcut of %s does not parse", command->name);
        }
        g_signal_connect(binding->action, "activate", G_CALLBACK(on_activate), binding);
        g_ptr_array_add(self->bindings, binding);
        g_action_map_add_action(G_ACTION_MAP(self->actions), G_ACTION(binding->action));
    }
    self->n_batches++;
}

const GPtrArray *dio_editor_get_commands(DioEditor *self)
{
    return self->bindings;
}

const DioBoundCommand *dio_editor_find_command(DioEditor *self, const char *name)
{
    for (guint i = 0; i < self->bindings->len; i++) {
        const DioBoundCommand *binding = self->bindings->pdata[i];
        if (g_str_equal(binding->command->name, name))
            return binding;
    }
    return NULL;
}

void dio_editor_run(DioEditor *self, const char *name)
{
    const DioBoundCommand *binding = dio_editor_find_command(self, name);
    if (binding)
        g_action_activate(G_ACTION(binding->action), NULL);
}

static gboolean is_typing(DioEditor *self, GdkEvent *event)
{
    GtkWidget *focus = self->window ? gtk_window_get_focus(self->window) : NULL;
    guint key = gdk_key_event_get_keyval(event);

    if (!GTK_IS_EDITABLE(focus) && !GTK_IS_TEXT_VIEW(focus))
        return FALSE;
    /* An entry lets these through when it has nothing to select, cut, copy or paste. */
    for (const char *letter = "axcv"; *letter; letter++)
        if (gdk_key_event_matches(event, *letter, GDK_CONTROL_MASK))
            return TRUE;
    return !(gdk_event_get_modifier_state(event) & GDK_CONTROL_MASK) &&
           (key < GDK_KEY_F3 || key > GDK_KEY_F12);
}

gboolean dio_editor_handle_key(DioEditor *self, GdkEvent *event)
{
    GAction *best = NULL;
    gboolean is_ours = FALSE;
    GdkKeyMatch best_match = GDK_KEY_MATCH_NONE;

    if (is_typing(self, event))
        return FALSE;
    /* A partial match is the same key in another layout, so that Ctrl+S works in Cyrillic. */
    for (guint i = 0; i < self->bindings->len; i++) {
        const DioBoundCommand *binding = self->bindings->pdata[i];
        if (!binding->trigger)
            continue;
        GdkKeyMatch match = gtk_shortcut_trigger_trigger(binding->trigger, event, FALSE);
        is_ours |= match != GDK_KEY_MATCH_NONE;
        if (match > best_match && g_action_get_enabled(G_ACTION(binding->action))) {
            best = G_ACTION(binding->action);
            best_match = match;
        }
    }
    if (best)
        g_action_activate(best, NULL);
    /* A disabled command keeps its Ctrl shortcut, or Ctrl+Shift+D would open GTK's debugger. */
    return best || (is_ours && gdk_event_get_modifier_state(event) & GDK_CONTROL_MASK);
}

DioDocument *dio_editor_get_document(DioEditor *self)
{
    return self->document;
}

DioSelection *dio_editor_get_selection(DioEditor *self)
{
    return dio_document_get_selection(self->document);
}

GtkWindow *dio_editor_get_window(DioEditor *self)
{
    return self->window;
}

void dio_editor_toast(DioEditor *self, const char *message, gboolean undoable)
{
    g_signal_emit(self, signals[TOAST], 0, dio_text_show(message), undoable);
}

static void on_notice(DioEditor *self, const char *message)
{
    dio_editor_toast(self, message, TRUE);
}

void dio_editor_report(DioEditor *self, const GError *error)
{
    if (error && !g_error_matches(error, G_IO_ERROR, G_IO_ERROR_CANCELLED))
        dio_editor_toast(self, error->message, FALSE);
}

void dio_editor_show_panel(DioEditor *self, const char *name)
{
    g_signal_emit(self, signals[SHOW_PANEL], 0, name);
}

void dio_editor_show_source(DioEditor *self, gpointer object, guint line)
{
    g_signal_emit(self, signals[SHOW_SOURCE], 0, object, line);
}

void dio_editor_finish_typing(DioEditor *self)
{
    g_signal_emit(self, signals[FINISH_TYPING], 0);
}

void dio_editor_go_to(DioEditor *self, gpointer object)
{
    DioSelection *selection = dio_editor_get_selection(self);
    g_autoptr(GPtrArray) paths =
        dio_path_find_all(dio_document_get_scene(self->document), object, 1);

    if (paths->len > 0)
        dio_selection_set_one(selection, paths->pdata[0]);
    else if (dio_document_owns(self->document, object))
        dio_selection_inspect(selection, object);
}

const DioView *dio_editor_get_view(DioEditor *self)
{
    return &self->view;
}

void dio_editor_set_view(DioEditor *self, const DioView *view)
{
    self->view = *view;
    g_signal_emit(self, signals[VIEW_CHANGED], 0);
}

DioStage dio_editor_get_stage(DioEditor *self)
{
    return self->get_stage
               ? self->get_stage(self->stage_data)
               : (DioStage){.scene = dio_document_get_scene(self->document), .view = &self->view};
}

void dio_editor_provide_stage(DioEditor *self, DioStage (*get)(gpointer data), gpointer data)
{
    self->get_stage = get;
    self->stage_data = data;
}

GArray *dio_editor_get_motion_path(DioEditor *self)
{
    return self->motion_path;
}

void dio_editor_set_motion_path(DioEditor *self, GArray *points)
{
    g_autoptr(GArray) old = self->motion_path;
    self->motion_path = points ? g_array_ref(points) : NULL;
    if (old || points)
        g_signal_emit(self, signals[MOTION_PATH_CHANGED], 0);
}

void dio_editor_close(DioEditor *self)
{
    g_ptr_array_set_size(self->bindings, 0);
    self->get_stage = NULL;
}

static void dio_editor_finalize(GObject *object)
{
    DioEditor *self = DIO_EDITOR(object);

    g_clear_weak_pointer(&self->window);
    g_ptr_array_unref(self->bindings);
    g_object_unref(self->actions);
    g_object_unref(self->document);
    g_clear_pointer(&self->motion_path, g_array_unref);
    G_OBJECT_CLASS(dio_editor_parent_class)->finalize(object);
}

static void dio_editor_class_init(DioEditorClass *klass)
{
    GType type = G_TYPE_FROM_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_editor_finalize;
    signals[VIEW_CHANGED] =
        g_signal_new("view-changed", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[MOTION_PATH_CHANGED] = g_signal_new("motion-path-changed", type, G_SIGNAL_RUN_LAST, 0,
                                                NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[SHOW_PANEL] = g_signal_new("show-panel", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                       G_TYPE_NONE, 1, G_TYPE_STRING);
    signals[SHOW_SOURCE] = g_signal_new("show-source", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                        G_TYPE_NONE, 2, G_TYPE_POINTER, G_TYPE_UINT);
    signals[FINISH_TYPING] =
        g_signal_new("finish-typing", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL, G_TYPE_NONE, 0);
    signals[TOAST] = g_signal_new("toast", type, G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                  G_TYPE_NONE, 2, G_TYPE_STRING, G_TYPE_BOOLEAN);
}

static void dio_editor_init(DioEditor *self)
{
    self->actions = g_simple_action_group_new();
    self->bindings = g_ptr_array_new_with_free_func(binding_free);
    dio_view_init(&self->view, (DioVec3){0, -10, 0}, (DioVec3){0, 0, 0}, (DioVec3){0, 0, 1}, 45,
                  1280, 720);
}

DioEditor *dio_editor_new(GtkWindow *window, DioDocument *document)
{
    DioEditor *self = g_object_new(DIO_TYPE_EDITOR, NULL);

    g_set_weak_pointer(&self->window, window);
    self->document = g_object_ref(document);
    gtk_widget_insert_action_group(GTK_WIDGET(window), "editor", G_ACTION_GROUP(self->actions));
    g_signal_connect_object(document, "notice", G_CALLBACK(on_notice), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "history-changed", G_CALLBACK(dio_editor_refresh_commands),
                            self, G_CONNECT_SWAPPED);
    g_signal_connect_object(dio_editor_get_selection(self), "changed",
                            G_CALLBACK(dio_editor_refresh_commands), self, G_CONNECT_SWAPPED);
    return self;
}
