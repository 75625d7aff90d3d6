#include "app/inspector/form.h"

#include "app/inspector/controls.h"
#include "app/inspector/field-row.h"
#include "app/inspector/fold.h"
#include "edit/state/relevance.h"
#include "edit/state/value-edit.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

/* How many of the objects decide whether an advanced field shows. */
#define MAX_SAMPLED 64
/* From this many on, finding that nothing has changed is far cheaper than comparing every field. */
#define MANY_OBJECTS 256

/* A heading over a form of its own. */
typedef struct {
    DioFold fold;
    DioForm *form;
} Group;

struct _DioForm {
    GtkBox parent_instance;
    DioEditor *editor;
    const DioType *type;
    GPtrArray *objects;
    guint first, end; /* the fields that it has rows for; its groups have those after them */
    GPtrArray *groups;
    GtkWidget *group_box;
    GtkWidget **rows; /* by field; NULL until it first shows */
    GtkWidget *more;
    guint64 revision; /* of many objects, when they were last shown */
    gboolean shows_all;
    gboolean fresh; /* it has not been refreshed for these objects */
};

G_DEFINE_FINAL_TYPE(DioForm, dio_form, GTK_TYPE_BOX)

typedef enum { NEVER, ON_REQUEST, WHEN_SET, ALWAYS } Showing;

static gboolean has_use_data(const DioType *type, const DioField *field)
{
    while (type && !type->use_type)
        type = type->parent;
    return type && g_str_equal(type->use_field, field->name);
}

static Showing get_showing(const DioType *type, const DioField *field)
{
    if (field->flags & (DIO_FIELD_HIDDEN | DIO_FIELD_TRANSIENT))
        return NEVER;
    /* The shader editor has it. */
    if (field == dio_type_find_field(&dio_shader_type, "source"))
        return NEVER;
    /* The name is in the heading; but a variable's is what it means. */
    if (field == dio_type_find_field(&dio_object_type, "name")) {
        if (type == &dio_uniform_type || type == &dio_define_type)
            return ALWAYS;
        return dio_type_is_a(type, &dio_use_type) ? NEVER : ON_REQUEST;
    }
    /* State has its own page and sections, and plain children are in the tree. */
    if (dio_field_is_reference(field) && !(field->flags & DIO_FIELD_WEAK) &&
        (field->target == &dio_state_set_type ||
         (field->target == &dio_node_type && !has_use_data(type, field))))
        return ON_REQUEST;
    return field->flags & DIO_FIELD_ADVANCED ? WHEN_SET : ALWAYS;
}

static gboolean is_set(const DioForm *self, const DioField *field)
{
    for (guint i = 0; i < MIN(self->objects->len, MAX_SAMPLED); i++) {
        const DioObject *object = self->objects->pdata[i];
        if (dio_object_is_driven(object, field) ||
            (dio_field_is_authored(field) && !dio_object_is_default(object, field)))
            return TRUE;
    }
    return FALSE;
}

static gboolean applies(const DioForm *self, const DioField *field)
{
    for (guint i = 0; i < MIN(self->objects->len, MAX_SAMPLED); i++)
        if (dio_object_heeds(self->objects->pdata[i], field) ||
            dio_object_is_driven(self->objects->pdata[i], field))
            return TRUE;
    return FALSE;
}

/* The files that an object is made from come first, and what is folded away last, after any groups
 * and by the button that unfolds it. */
static guint get_place(const DioForm *self, guint index)
{
    const DioField *field = self->type->info->fields[index];
    const guint rank = get_showing(self->type, field) != ALWAYS
                           ? 2
                           : field->kind != DIO_KIND_FILE || self->type == &dio_context_type;

    return rank * self->type->info->n_fields + index;
}

static void show_link_data(DioEditor *editor, GtkWidget *box, GtkWidget **view, DioObject *data)
{
    if (*view && data && dio_form_get_object_type(DIO_FORM(*view)) != data->type)
        gtk_box_remove(GTK_BOX(box), g_steal_pointer(view));
    if (data && !*view) {
        *view = dio_box_add(box, dio_form_new(editor, data->type));
        gtk_widget_add_css_class(*view, "dio-link-data");
    }
    if (*view) {
        dio_form_set_object(DIO_FORM(*view), data);
        dio_form_refresh(DIO_FORM(*view));
        gtk_widget_set_visible(*view, data != NULL);
    }
}

static void make_row(DioForm *self, guint index)
{
    const guint place = get_place(self, index);
    const guint after_groups = 2 * self->type->info->n_fields;
    GtkWidget *previous = place >= after_groups ? self->group_box : NULL;
    guint previous_place = previous ? after_groups : 0;

    for (guint i = 0; i < self->type->info->n_fields; i++) {
        const guint other = self->rows[i] ? get_place(self, i) : place;
        if (other < place && other >= previous_place) {
            previous = self->rows[i];
            previous_place = other;
        }
    }
    self->rows[index] = dio_field_row_new(self->editor, self->type->info->fields[index]);
    dio_field_row_show_link_data(DIO_FIELD_ROW(self->rows[index]), show_link_data);
    gtk_box_insert_child_after(GTK_BOX(self), self->rows[index], previous);
}

static void show_row(DioForm *self, guint index, gboolean shown)
{
    if (shown && !self->rows[index])
        make_row(self, index);
    if (!self->rows[index])
        return;

    DioFieldRow *row = DIO_FIELD_ROW(self->rows[index]);
    dio_field_row_set_objects(row, shown ? self->objects : NULL);
    dio_field_row_refresh(row);
    gtk_widget_set_visible(GTK_WIDGET(row), shown);
}

static gboolean may_have_changed(DioForm *self)
{
    if (self->objects->len < MANY_OBJECTS)
        return TRUE;

    const guint64 before = self->revision;
    self->revision = dio_document_get_graph(dio_editor_get_document(self->editor))->wiring_revision;
    for (guint i = 0; i < self->objects->len; i++)
        self->revision += DIO_OBJECT(self->objects->pdata[i])->revision;
    return self->fresh || self->revision != before;
}

static void refresh_group(gpointer data)
{
    Group *group = data;
    DioForm *form = group->form;
    gboolean any_applies = FALSE;

    for (guint i = form->first; form->objects && !any_applies && i < form->end; i++)
        any_applies = applies(form, form->type->info->fields[i]);
    gtk_widget_set_visible(group->fold.widget, any_applies);
    /* A folded one too, as its rows must not be left with other objects. */
    dio_form_refresh(form);
}

void dio_form_refresh(DioForm *self)
{
    const DioTypeInfo *info = self->type->info;
    guint n_folded = 0;

    if (!self->objects || !may_have_changed(self))
        return;
    for (guint i = 0; i < self->groups->len; i++)
        refresh_group(self->groups->pdata[i]);
    for (guint i = self->first; i < self->end; i++) {
        const Showing showing =
            applies(self, info->fields[i]) ? get_showing(self->type, info->fields[i]) : NEVER;
        /* A row does not vanish from under the pointer on passing its default. */
        const gboolean stays =
            !self->fresh && self->rows[i] && gtk_widget_get_visible(self->rows[i]);
        const gboolean wanted =
            showing == ALWAYS || (showing == WHEN_SET && (stays || is_set(self, info->fields[i])));

        n_folded += showing != NEVER && !wanted;
        show_row(self, i, showing != NEVER && (wanted || self->shows_all));
    }
    self->fresh = FALSE;

    g_autofree char *more = g_strdup_printf(
        g_dngettext(GETTEXT_PACKAGE, "%'u more field", "%'u more fields", n_folded), n_folded);
    dio_small_button_set_text(self->more, self->shows_all ? _("Fewer fields") : more);
    gtk_widget_set_visible(self->more, n_folded > 0 || self->shows_all);
}

static void on_more(DioForm *self)
{
    self->shows_all = !self->shows_all;
    self->fresh = TRUE;
    dio_form_refresh(self);
}

void dio_form_set_objects(DioForm *self, GPtrArray *objects)
{
    if (dio_objects_equal(self->objects, objects))
        return;
    g_clear_pointer(&self->objects, g_ptr_array_unref);
    self->objects = objects ? g_ptr_array_ref(objects) : NULL;
    self->fresh = TRUE;
    for (guint i = 0; i < self->groups->len; i++)
        dio_form_set_objects(((Group *) self->groups->pdata[i])->form, objects);
    for (guint i = 0; !objects && i < self->type->info->n_fields; i++)
        if (self->rows[i])
            dio_field_row_set_objects(DIO_FIELD_ROW(self->rows[i]), NULL);
}

void dio_form_set_object(DioForm *self, gpointer object)
{
    g_autoptr(GPtrArray) objects = object ? dio_objects_new_one(object) : NULL;
    dio_form_set_objects(self, objects);
}

const DioType *dio_form_get_object_type(DioForm *self)
{
    return self->type;
}

static void dio_form_finalize(GObject *object)
{
    DioForm *self = DIO_FORM(object);

    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_ptr_array_unref(self->groups);
    g_free(self->rows);
    G_OBJECT_CLASS(dio_form_parent_class)->finalize(object);
}

static void dio_form_class_init(DioFormClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_form_finalize;
}

static void dio_form_init(DioForm *self)
{
    gtk_orientable_set_orientation(GTK_ORIENTABLE(self), GTK_ORIENTATION_VERTICAL);
    self->groups = g_ptr_array_new_with_free_func(g_free);
    self->more =
        dio_box_add(GTK_WIDGET(self), dio_small_text_button_new("", G_CALLBACK(on_more), self));
    gtk_widget_set_halign(self->more, GTK_ALIGN_START);
    gtk_widget_add_css_class(self->more, "dio-more");
}

/* For the fields from @first until the next group starts. */
static DioForm *make_form(DioEditor *editor, const DioType *type, guint first)
{
    DioForm *self = g_object_new(DIO_TYPE_FORM, NULL);

    self->editor = editor;
    self->type = type;
    self->rows = g_new0(GtkWidget *, type->info->n_fields);
    self->first = self->end = first;
    while (self->end < type->info->n_fields &&
           (self->end == first || !type->info->fields[self->end]->group))
        self->end++;
    return self;
}

/* Returns the index of the first field after it. */
static guint add_group(DioForm *self, guint first)
{
    Group *group = g_new0(Group, 1);

    if (!self->group_box) {
        self->group_box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 2);
        gtk_box_prepend(GTK_BOX(self), self->group_box);
    }
    g_ptr_array_add(self->groups, group);
    group->form = make_form(self->editor, self->type, first);
    dio_fold_init(&group->fold, NULL, refresh_group, group);
    dio_fold_set_title(&group->fold, _(self->type->info->fields[first]->group), "");
    dio_fold_suggest(&group->fold, TRUE);
    gtk_widget_set_visible(group->fold.icon, FALSE);
    gtk_widget_add_css_class(dio_box_add(self->group_box, group->fold.widget), "dio-group");
    dio_box_add(group->fold.body, GTK_WIDGET(group->form));
    return group->form->end;
}

GtkWidget *dio_form_new(DioEditor *editor, const DioType *type)
{
    DioForm *self = make_form(editor, type, 0);

    for (guint next = self->end; next < type->info->n_fields;)
        next = add_group(self, next);
    return GTK_WIDGET(self);
}
