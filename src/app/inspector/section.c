#include "app/inspector/section.h"

#include "app/inspector/controls.h"
#include "app/inspector/fold.h"
#include "app/inspector/foreign-view.h"
#include "app/inspector/form.h"
#include "app/inspector/list-form.h"
#include "app/inspector/previews.h"
#include "app/inspector/reference-editor.h"
#include "core/text.h"
#include "edit/animation/wiring.h"
#include "formats/gltf/kept.h"
#include "scene/explain/describe.h"
#include "scene/opaque.h"
#include "scene/shader/shader.h"

#include <glib/gi18n-lib.h>

struct DioSectionView {
    DioEditor *editor;
    const DioType *type;
    const DioPreview *preview;
    GPtrArray *objects, *subjects;
    DioPath *path;
    GtkWidget *revealer; /* hiding the fold itself would have GTK work out all its styles again */
    DioFold fold;
    GtkWidget *sharing, *preview_widget, *form, *list, *foreign; /* made on first unfolding */
    GtkWidget *notice, *notice_line;                             /* the same, for a copyright */
    gboolean listed;
};

static DioObject *get_only_object(const DioSectionView *self)
{
    return self->objects && self->objects->len == 1 ? self->objects->pdata[0] : NULL;
}

static void on_make_unique(DioSectionView *self)
{
    g_autoptr(GError) error = NULL;

    dio_edit_unshare(dio_editor_get_document(self->editor), self->subjects,
                     dio_document_get_selected(dio_editor_get_document(self->editor)),
                     get_only_object(self), &error);
    dio_editor_report(self->editor, error);
}

static void show_sharing(DioSectionView *self)
{
    const DioObject *object = get_only_object(self);

    if (self->sharing && self->fold.open)
        dio_sharing_set(self->sharing, object ? dio_object_count_uses(object) : 0,
                        self->path &&
                            dio_document_owns(dio_editor_get_document(self->editor), object));
}

static void make_body(DioSectionView *self)
{
    GtkWidget *body = self->fold.body;

    self->sharing = dio_box_add(body, dio_sharing_new(G_CALLBACK(on_make_unique), self));
    if (self->preview)
        self->preview_widget = dio_box_add(body, self->preview->create(self->editor));
    self->form = dio_box_add(body, dio_form_new(self->editor, self->type));
    show_sharing(self);
}

/* Which of a material's maps a texture is. */
static const char *get_role(const DioObject *object)
{
    const DioLink *link = object->n_users == 1 ? object->users : NULL;

    return link && !(dio_link_get_field(link)->flags & DIO_FIELD_MULTI) &&
                   dio_object_is_a(link->owner, &dio_attribute_type)
               ? _(dio_link_get_field(link)->label)
               : NULL;
}

static char *describe_objects(const DioSectionView *self)
{
    const DioObject *object = get_only_object(self);
    const guint n = self->objects->len;

    if (self->listed)
        return g_strdup("");
    if (object && get_role(object))
        return g_strdup(get_role(object));
    if (!object)
        return g_strdup_printf(
            g_dngettext(GETTEXT_PACKAGE, "%'u edited together", "%'u edited together", n), n);
    if (dio_object_is_a(object, &dio_use_type)) {
        const DioLink *link = ((const DioUse *) object)->link;
        return link && link->owner
                   ? g_strdup_printf(_("Parent: %s"), dio_object_get_label(link->owner))
                   : g_strdup("");
    }
    if (dio_object_is_opaque(object)) {
        g_autofree char *name = dio_describe_class(object);
        return g_strdup_printf(_("%s, kept from the file"), name);
    }
    if (!object->name && object->type->info->lazy && dio_object_get_wires_out(object))
        return dio_port_get_title(dio_object_get_wires_out(object)->target);
    if (object->name && *object->name && object != self->subjects->pdata[0] &&
        !g_str_equal(object->name, _(self->type->label)))
        return g_strdup(dio_object_get_label(object));

    if (object->type == &dio_shader_type)
        return dio_describe_field(object, dio_object_find_field(object, "stage"));

    g_autofree char *place = self->path ? dio_describe_geometry_place(object) : NULL;
    g_autofree char *summary = self->fold.open ? g_strdup("") : dio_describe_object(object);
    return place ? g_strjoin(" · ", place, *summary ? summary : NULL, NULL)
                 : g_steal_pointer(&summary);
}

/* NULL also where the section of the selected node shows the same. The caller frees it. */
static char *find_notice(const DioSectionView *self, const DioObject *object)
{
    if (!dio_object_is_a(object, &dio_node_type))
        return NULL;

    const DioObject *subject = self->subjects->pdata[0];
    g_autofree char *own = dio_gltf_get_copyright(object);
    g_autofree char *shown = object != subject ? dio_gltf_get_copyright(subject) : NULL;
    return g_strcmp0(own, shown) != 0 ? g_steal_pointer(&own) : NULL;
}

static void show_notice(DioSectionView *self, const DioObject *object)
{
    g_autofree char *notice = dio_text_take_shown(find_notice(self, object));

    if (notice && !self->notice) {
        GtkWidget *label = dio_line_label_new(_("Copyright"));

        self->notice = dio_long_label_new("dio-property");
        g_object_set(self->notice, "selectable", TRUE, "max-width-chars", 8, NULL);
        gtk_widget_set_valign(label, GTK_ALIGN_START);
        self->notice_line = dio_box_add(self->fold.body, dio_line_new(label, self->notice));
    }
    if (self->notice) {
        gtk_label_set_text(GTK_LABEL(self->notice), notice ? notice : "");
        gtk_widget_set_visible(self->notice_line, notice != NULL);
    }
}

static void show_foreign(DioSectionView *self)
{
    DioObject *object = self->fold.open ? get_only_object(self) : NULL;

    show_notice(self, object);
    if (!self->foreign && dio_foreign_view_is_needed(object))
        self->foreign = dio_box_add(self->fold.body, dio_foreign_view_new(self->editor));
    if (self->foreign)
        dio_foreign_view_show(self->foreign, object);
}

void dio_section_view_refresh(DioSectionView *self, gboolean view_only)
{
    if (!self->objects)
        return;
    if (self->fold.open && !self->form)
        make_body(self);
    if (self->fold.open && self->preview)
        self->preview->refresh(self->preview_widget, get_only_object(self), self->path);
    if (view_only)
        return;

    g_autofree char *detail = describe_objects(self);
    dio_fold_set_title(
        &self->fold,
        dio_type_is_a(self->type, &dio_use_type) ? _("As a Child") : _(self->type->label), detail);
    if (!self->form)
        return;

    dio_form_set_objects(DIO_FORM(self->form),
                         self->fold.open && !self->listed ? self->objects : NULL);
    dio_form_refresh(DIO_FORM(self->form));
    gtk_widget_set_visible(self->form, !self->listed);
    if (self->listed && !self->list)
        self->list = dio_box_add(self->fold.body, dio_list_form_new(self->editor));
    if (self->list)
        dio_list_form_show(self->list, self->fold.open && self->listed ? self->objects : NULL);
    show_foreign(self);
}

static void on_toggled(gpointer self)
{
    show_sharing(self);
    dio_section_view_refresh(self, FALSE);
}

static void let_go(DioSectionView *self)
{
    g_clear_pointer(&self->objects, g_ptr_array_unref);
    g_clear_pointer(&self->subjects, g_ptr_array_unref);
    g_clear_pointer(&self->path, dio_path_unref);
}

void dio_section_view_bind(DioSectionView *self, const DioSubjectPart *part, GPtrArray *subjects,
                           DioPath *path)
{
    let_go(self);
    gtk_revealer_set_reveal_child(GTK_REVEALER(self->revealer), part != NULL);
    if (part) {
        self->objects = g_ptr_array_ref(part->objects);
        self->subjects = g_ptr_array_ref(subjects);
        self->path = path ? dio_path_ref(path) : NULL;
        self->listed = part->listed;
        dio_fold_suggest(&self->fold, !part->folded);
        show_sharing(self);
    } else if (self->form) {
        dio_form_set_objects(DIO_FORM(self->form), NULL);
        show_foreign(self);
        if (self->list)
            dio_list_form_show(self->list, NULL);
        if (self->preview)
            self->preview->refresh(self->preview_widget, NULL, NULL);
    }
}

static void section_free(gpointer self)
{
    let_go(self);
    g_free(self);
}

DioSectionView *dio_section_view_new(DioEditor *editor, const DioType *type)
{
    DioSectionView *self = g_new0(DioSectionView, 1);

    self->editor = editor;
    self->type = type;
    self->preview = dio_preview_find(type);
    dio_fold_init(&self->fold, dio_type_get_icon(type), on_toggled, self);
    if (type->description)
        gtk_widget_set_tooltip_text(self->fold.button, _(type->description));
    self->revealer =
        g_object_new(GTK_TYPE_REVEALER, "child", self->fold.widget, "transition-duration", 0, NULL);
    g_object_set_data_full(G_OBJECT(self->fold.widget), "dio-section", self, section_free);
    return self;
}

GtkWidget *dio_section_view_get_widget(const DioSectionView *self)
{
    return self->revealer;
}

const DioType *dio_section_view_get_type(const DioSectionView *self)
{
    return self->type;
}
