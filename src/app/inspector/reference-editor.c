#include "app/inspector/reference-editor.h"

#include "app/dialogs.h"
#include "app/inspector/controls.h"
#include "app/inspector/pager.h"
#include "app/inspector/pick-list.h"
#include "edit/state/references.h"
#include "scene/explain/describe.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

/* A list this short, whose links carry data, starts open. */
#define MAX_OPEN_LENGTH DIO_PAGE_SIZE

/* The `number` of the choice that asks for a file. */
#define FROM_FILE 1

typedef struct {
    DioReferenceEditor *editor;
    DioLink *link; /* owned */
    GtkWidget *box, *index, *icon, *picker, *remove, *data_view;
    GtkWidget *movers[2]; /* to earlier and to later, where targets are edited in place */
} Line;

struct _DioReferenceEditor {
    GtkBox parent_instance;
    DioEditor *editor;
    const DioField *field;
    GPtrArray *owners;
    DioLinkDataFunc show_data; /* or NULL */
    GtkWidget *icon, *picker, *button, *drawer;
    GtkWidget *sharing;      /* of a single reference */
    GtkWidget *page, *pager; /* of a list */
    Line lines[DIO_PAGE_SIZE];
    gboolean open, folded_by_user;
};

G_DEFINE_FINAL_TYPE(DioReferenceEditor, dio_reference_editor, GTK_TYPE_BOX)

GtkWidget *dio_sharing_new(GCallback make_unique, gpointer data)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    dio_box_add(box, gtk_image_new_from_icon_name("dio-inspector-shared-symbolic"));
    gtk_widget_set_hexpand(dio_box_add(box, dio_short_label_new("", NULL)), TRUE);
    dio_widget_set_tooltip(
        dio_box_add(box, dio_small_text_button_new(_("Make Unique"), make_unique, data)),
        _("Give the selection a copy of its own"));
    gtk_widget_add_css_class(box, "dio-sharing");
    gtk_widget_set_visible(box, FALSE);
    return box;
}

void dio_sharing_set(GtkWidget *self, guint n_users, gboolean can_make_unique)
{
    GtkWidget *button = gtk_widget_get_last_child(self);
    g_autofree char *text = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "Shared by %'u user", "Shared by %'u users", n_users),
        n_users);

    gtk_widget_set_visible(self, n_users > 1);
    gtk_widget_set_visible(button, can_make_unique);
    gtk_label_set_label(GTK_LABEL(gtk_widget_get_prev_sibling(button)), text);
}

static DioDocument *get_document(const DioReferenceEditor *self)
{
    return dio_editor_get_document(self->editor);
}

static gboolean is_list(const DioReferenceEditor *self)
{
    return (self->field->flags & DIO_FIELD_MULTI) != 0;
}

static gboolean is_in_place(const DioReferenceEditor *self)
{
    return (self->field->flags & DIO_FIELD_IN_PLACE) != 0;
}

static const DioLinks *get_links(const DioReferenceEditor *self, guint owner)
{
    return dio_object_get_links(self->owners->pdata[owner], self->field);
}

static gboolean is_editable(const DioReferenceEditor *self)
{
    return self->owners && dio_document_owns(get_document(self), self->owners->pdata[0]);
}

static void follow(DioReferenceEditor *self, gpointer target)
{
    if (dio_object_is_a(target, &dio_node_type)) {
        dio_editor_go_to(self->editor, target);
    } else if (target) {
        dio_selection_inspect(dio_editor_get_selection(self->editor), target);
        dio_editor_show_panel(self->editor, "fields");
    }
}

static void offer_existing(DioReferenceEditor *self, DioPickList *picks, gconstpointer current)
{
    if (self->field == dio_type_find_field(&dio_texture_type, "camera"))
        dio_pick_list_add_cameras(picks, get_document(self), current);
    else
        dio_pick_list_add_all(picks, get_document(self), self->field->target, current);
}

static void offer_new(DioReferenceEditor *self, DioPickList *picks)
{
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    /* A weak reference would leave a new object in no tree. */
    for (guint i = 0; i < n_types && !(self->field->flags & DIO_FIELD_WEAK); i++) {
        if (!dio_type_is_a(types[i], self->field->target) ||
            types[i]->flags & (DIO_TYPE_ABSTRACT | DIO_TYPE_INTERNAL))
            continue;

        /* Translators: %s is a type, of any gender: "New: %s" will do. */
        g_autofree char *label = g_strdup_printf(_("New %s"), _(types[i]->label));
        dio_pick_list_add(picks, "list-add-symbolic", label, NULL,
                          (DioPicked){.pointer = types[i]});
    }
}

static gboolean take_file(DioReferenceEditor *self, GFile *file)
{
    const char *path = file ? g_file_peek_path(file) : NULL;
    g_autoptr(GError) error = NULL;

    if (!path || !is_editable(self))
        return FALSE;
    dio_edit_assign_file(get_document(self), self->owners, self->field, path, &error);
    dio_editor_report(self->editor, error);
    return TRUE;
}

static void on_file_chosen(GListModel *files, GtkFileFilter *filter, gpointer self)
{
    g_autoptr(GFile) file = g_list_model_get_item(files, 0);
    take_file(self, file);
}

static void on_assigned(gpointer data, const DioPicked *chosen)
{
    DioReferenceEditor *self = data;
    g_autoptr(GError) error = NULL;

    if (!is_editable(self))
        return;
    if (chosen->number == FROM_FILE)
        dio_chooser_run(dio_chooser_new(dio_editor_get_window(self->editor), _("Choose a File"),
                                        GTK_FILE_CHOOSER_ACTION_OPEN, _("_Choose"),
                                        dio_document_get_path(get_document(self))),
                        on_file_chosen, self);
    else if (chosen->pointer)
        dio_edit_assign_new(get_document(self), self->owners, self->field, chosen->pointer, &error);
    else
        dio_edit_assign(get_document(self), self->owners, self->field, chosen->object, &error);
    self->open = TRUE;
    dio_editor_report(self->editor, error);
}

static gboolean on_drop(DioReferenceEditor *self, const GValue *value)
{
    if (G_VALUE_HOLDS(value, G_TYPE_FILE))
        return take_file(self, g_value_get_object(value));
    const DioDrag *drag = g_value_get_boxed(value);
    const guint count = drag->paths && is_list(self) ? drag->paths->len : 1;
    g_autofree char *label = g_strdup_printf(_("Set %s"), _(self->field->label));
    g_autoptr(GError) error = NULL;

    if (!is_editable(self) || drag->field)
        return FALSE;

    dio_document_begin(get_document(self), label);
    for (guint i = 0; i < count && !error; i++)
        dio_edit_assign(
            get_document(self), self->owners, self->field,
            count > 1 ? ((DioPath *) drag->paths->pdata[i])->link->target : drag->object, &error);
    dio_document_end(get_document(self), !error);
    dio_editor_report(self->editor, error);
    return TRUE;
}

static void choose_target(DioReferenceEditor *self, GtkWidget *anchor)
{
    DioPickList *picks = dio_pick_list_new(on_assigned, self);

    if (dio_reference_takes_file(self->field))
        dio_pick_list_add(picks, "document-open-symbolic", _("From a File…"), NULL,
                          (DioPicked){FROM_FILE});
    if (!is_list(self))
        dio_pick_list_add(picks, "edit-clear-symbolic", _("None"), NULL, (DioPicked){0});
    offer_new(self, picks);
    offer_existing(self, picks, is_list(self) ? NULL : dio_links_target(get_links(self, 0), 0));
    dio_pick_list_popup(picks, anchor);
}

static void on_follow(DioReferenceEditor *self)
{
    follow(self, dio_links_target(get_links(self, 0), 0));
}

static void on_make_unique(DioReferenceEditor *self)
{
    g_autoptr(GError) error = NULL;

    dio_edit_unshare_reference(get_document(self), self->owners, self->field, &error);
    dio_editor_report(self->editor, error);
}

static void show_target(GtkWidget *picker, GtkWidget *icon, const DioObject *target)
{
    g_autofree char *summary = dio_describe_object(target);

    dio_picker_set_text(picker, dio_object_get_label(target), FALSE);
    dio_widget_set_tooltip(picker, *summary ? summary : NULL);
    dio_image_set_icon(icon, dio_type_get_icon(target->type));
}

static void refresh_single(DioReferenceEditor *self)
{
    const DioObject *target = dio_links_target(get_links(self, 0), 0);
    gboolean mixed = FALSE;

    for (guint i = 1; !mixed && i < self->owners->len; i++)
        mixed = dio_links_target(get_links(self, i), 0) != target;
    if (mixed)
        target = NULL;
    if (target) {
        show_target(self->picker, self->icon, target);
    } else {
        dio_picker_set_text(self->picker, mixed ? _("Mixed") : _("None"), TRUE);
        dio_widget_set_tooltip(self->picker, NULL);
    }
    gtk_widget_set_visible(self->icon, target != NULL);
    gtk_widget_set_sensitive(self->picker, is_editable(self));
    gtk_widget_set_sensitive(self->button, target != NULL);
    dio_sharing_set(self->sharing,
                    target && !(self->field->flags & DIO_FIELD_WEAK) ? target->n_users : 0,
                    is_editable(self));
}

static void on_line_retargeted(gpointer data, const DioPicked *chosen)
{
    const Line *line = data;
    g_autoptr(GError) error = NULL;

    if (line->link && line->link->owner)
        dio_edit_retarget(get_document(line->editor), line->link, chosen->object, &error);
    dio_editor_report(line->editor->editor, error);
}

static void on_line_picker(Line *line)
{
    DioPickList *picks = dio_pick_list_new(on_line_retargeted, line);

    offer_existing(line->editor, picks, line->link->target);
    dio_pick_list_popup(picks, line->picker);
}

static void on_line_follow(Line *line)
{
    follow(line->editor, line->link->target);
}

static void on_line_remove(Line *line)
{
    g_autoptr(GError) error = NULL;

    if (line->link->owner)
        dio_edit_unlink(get_document(line->editor), &line->link, 1, &error);
    dio_editor_report(line->editor->editor, error);
}

static void on_line_move(Line *line, GtkWidget *button)
{
    DioReferenceEditor *self = line->editor;
    const gboolean later = button == line->movers[1];
    const gssize next = line - self->lines + (later ? 1 : -1);
    g_autoptr(GError) error = NULL;

    /* The focus goes along, so that pressing again moves the same item further. */
    if (line->link->owner && dio_edit_shift_link(get_document(self), line->link, later, &error) &&
        next >= 0 && next < DIO_PAGE_SIZE && self->lines[next].box &&
        !gtk_widget_grab_focus(self->lines[next].movers[later]))
        gtk_widget_grab_focus(self->lines[next].movers[!later]);
    dio_editor_report(self->editor, error);
}

static void make_line(DioReferenceEditor *self, Line *line)
{
    line->editor = self;
    line->box = dio_box_add(self->page, gtk_box_new(GTK_ORIENTATION_VERTICAL, 0));

    GtkWidget *head = dio_box_add(line->box, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 2));
    line->index = dio_box_add(head, gtk_label_new(NULL));
    gtk_widget_add_css_class(line->index, "dio-index");
    line->icon = gtk_image_new();
    line->picker =
        dio_box_add(head, dio_picker_new(line->icon, TRUE, G_CALLBACK(on_line_picker), line));
    dio_control_describe(line->picker, _("Replace Item"), NULL);
    if (is_in_place(self)) {
        gtk_widget_add_css_class(line->box, "dio-in-place");
        gtk_widget_set_visible(line->index, FALSE);
        line->movers[0] =
            dio_box_add(head, dio_small_button_new("go-up-symbolic", _("Move Item Up"),
                                                   G_CALLBACK(on_line_move), line));
        line->movers[1] =
            dio_box_add(head, dio_small_button_new("go-down-symbolic", _("Move Item Down"),
                                                   G_CALLBACK(on_line_move), line));
    } else {
        dio_box_add(head, dio_small_button_new("go-next-symbolic", _("Go to Item"),
                                               G_CALLBACK(on_line_follow), line));
    }
    line->remove = dio_box_add(head, dio_small_button_new("list-remove-symbolic", _("Remove Item"),
                                                          G_CALLBACK(on_line_remove), line));
}

static DioObject *get_data(const DioReferenceEditor *self, const DioLink *link)
{
    if (link && is_in_place(self))
        return link->target;
    return link && link->use && link->use->object.type != &dio_use_type ? &link->use->object : NULL;
}

static void show_line(DioReferenceEditor *self, Line *line, DioLink *link, gsize index)
{
    DioObject *data = get_data(self, link);

    if (link && !line->box)
        make_line(self, line);
    if (!line->box)
        return;
    if (link)
        dio_link_ref(link);
    g_clear_pointer(&line->link, dio_link_unref);
    line->link = link;
    gtk_widget_set_visible(line->box, link != NULL);

    if (self->show_data)
        self->show_data(self->editor, line->box, &line->data_view, data);
    if (link) {
        g_autofree char *number = g_strdup_printf("%" G_GSIZE_FORMAT, index);
        gtk_label_set_label(GTK_LABEL(line->index), number);
        show_target(line->picker, line->icon, link->target);
        gtk_widget_set_sensitive(line->picker, is_editable(self));
        gtk_widget_set_sensitive(line->remove, is_editable(self));
    }
    if (link && is_in_place(self)) {
        gtk_widget_set_sensitive(line->movers[0], is_editable(self) && index > 0);
        gtk_widget_set_sensitive(line->movers[1],
                                 is_editable(self) && index + 1 < get_links(self, 0)->length);
    }
}

static void on_turned(gpointer self)
{
    dio_reference_editor_refresh(self);
}

static void refresh_list(DioReferenceEditor *self)
{
    const DioLinks *links = get_links(self, 0);
    const gboolean alone = self->owners->len == 1;
    g_autofree char *count = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'u item", "%'u items", links->length), links->length);

    if (!self->folded_by_user && links->length > 0 && links->length <= MAX_OPEN_LENGTH &&
        get_data(self, dio_links_at(links, 0)))
        self->open = TRUE;
    dio_picker_set_text(self->picker, alone ? count : _("Mixed"), !alone || links->length == 0);
    gtk_widget_set_sensitive(self->picker, alone);
    gtk_widget_set_sensitive(self->button, is_editable(self));
    if (!self->page && !self->open)
        return;
    if (!self->page) {
        self->page = dio_box_add(self->drawer, gtk_box_new(GTK_ORIENTATION_VERTICAL, 2));
        self->pager = dio_box_add(self->drawer, dio_pager_new(on_turned, self));
    }

    const gsize length = self->open && alone ? links->length : 0;
    const gsize first = dio_pager_set_length(self->pager, length);
    for (guint i = 0; i < DIO_PAGE_SIZE; i++)
        show_line(self, &self->lines[i], first + i < length ? dio_links_at(links, first + i) : NULL,
                  first + i);
}

static void on_fold(DioReferenceEditor *self)
{
    self->open = !self->open;
    self->folded_by_user = !self->open;
    dio_reference_editor_refresh(self);
}

void dio_reference_editor_refresh(DioReferenceEditor *self)
{
    if (self->owners && is_list(self))
        refresh_list(self);
    else if (self->owners)
        refresh_single(self);
}

void dio_reference_editor_show_link_data(DioReferenceEditor *self, DioLinkDataFunc show)
{
    self->show_data = show;
}

void dio_reference_editor_set_owners(DioReferenceEditor *self, GPtrArray *owners)
{
    if (owners)
        g_ptr_array_ref(owners);
    g_clear_pointer(&self->owners, g_ptr_array_unref);
    self->owners = owners;
    if (self->pager)
        dio_pager_show(self->pager, 0);
    for (guint i = 0; !owners && i < DIO_PAGE_SIZE; i++)
        show_line(self, &self->lines[i], NULL, 0);
}

static void dio_reference_editor_finalize(GObject *object)
{
    DioReferenceEditor *self = DIO_REFERENCE_EDITOR(object);

    g_clear_pointer(&self->owners, g_ptr_array_unref);
    for (guint i = 0; i < DIO_PAGE_SIZE; i++)
        g_clear_pointer(&self->lines[i].link, dio_link_unref);
    G_OBJECT_CLASS(dio_reference_editor_parent_class)->finalize(object);
}

static void dio_reference_editor_class_init(DioReferenceEditorClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_reference_editor_finalize;
}

static void dio_reference_editor_init(DioReferenceEditor *self)
{
    gtk_box_set_spacing(GTK_BOX(self), 2);
}

GtkWidget *dio_reference_editor_new(DioEditor *editor, const DioField *field, GtkWidget *drawer)
{
    DioReferenceEditor *self = g_object_new(DIO_TYPE_REFERENCE_EDITOR, NULL);
    g_autofree char *action = g_strdup_printf(
        field->flags & DIO_FIELD_MULTI ? _("Add to %s") : _("Go to %s"), _(field->label));

    self->editor = editor;
    self->field = field;
    self->drawer = drawer;
    if (is_list(self)) {
        self->picker = dio_picker_new(NULL, TRUE, G_CALLBACK(on_fold), self);
        self->button =
            dio_small_button_new("list-add-symbolic", action, G_CALLBACK(choose_target), self);
    } else {
        self->icon = gtk_image_new();
        self->picker = dio_picker_new(self->icon, TRUE, G_CALLBACK(choose_target), self);
        self->button =
            dio_small_button_new("go-next-symbolic", action, G_CALLBACK(on_follow), self);
        self->sharing = dio_box_add(drawer, dio_sharing_new(G_CALLBACK(on_make_unique), self));
    }
    if (dio_type_is_a(field->target, &dio_node_type) || dio_reference_takes_file(field)) {
        GtkDropTarget *target = gtk_drop_target_new(
            dio_reference_takes_file(field) ? G_TYPE_FILE : DIO_TYPE_DRAG, GDK_ACTION_COPY);
        g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
        gtk_widget_add_controller(self->picker, GTK_EVENT_CONTROLLER(target));
    }
    dio_control_describe(self->picker, _(field->label), NULL);
    dio_box_add(GTK_WIDGET(self), self->picker);
    dio_box_add(GTK_WIDGET(self), self->button);
    return GTK_WIDGET(self);
}
