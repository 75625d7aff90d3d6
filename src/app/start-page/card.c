#include "app/start-page/card.h"

#include "app/resources.h"
#include "app/start-page/previews.h"
#include "app/widgets.h"
#include "edit/task.h"

struct _DioCard {
    GtkButton parent_instance;
    GtkPicture *picture;
    GtkWidget *icon;
    GtkLabel *title, *detail;

    GFile *file;
    DioOpenFlags flags;
};

G_DEFINE_FINAL_TYPE(DioCard, dio_card, GTK_TYPE_BUTTON)

static void dio_card_clicked(GtkButton *button)
{
    DioCard *self = DIO_CARD(button);
    dio_window_open(DIO_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))), self->file, self->flags);
}

static void dio_card_finalize(GObject *object)
{
    g_object_unref(DIO_CARD(object)->file);
    G_OBJECT_CLASS(dio_card_parent_class)->finalize(object);
}

static void dio_card_class_init(DioCardClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    G_OBJECT_CLASS(klass)->finalize = dio_card_finalize;
    GTK_BUTTON_CLASS(klass)->clicked = dio_card_clicked;
    gtk_widget_class_set_template_from_resource(widget_class, DIO_RESOURCE_PATH "/card.ui");
    gtk_widget_class_bind_template_child(widget_class, DioCard, picture);
    gtk_widget_class_bind_template_child(widget_class, DioCard, icon);
    gtk_widget_class_bind_template_child(widget_class, DioCard, title);
    gtk_widget_class_bind_template_child(widget_class, DioCard, detail);
}

static void dio_card_init(DioCard *self)
{
    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_widget_set_size_request(self->icon, DIO_PREVIEW_WIDTH, DIO_PREVIEW_HEIGHT);
}

DioCard *dio_card_new(const char *path, DioOpenFlags flags, const char *title, const char *detail)
{
    DioCard *self = g_object_new(DIO_TYPE_CARD, NULL);

    self->file = g_file_new_for_path(path);
    self->flags = flags;
    gtk_label_set_text(self->title, title);
    gtk_label_set_text(self->detail, detail);
    dio_widget_set_accessible_name(GTK_WIDGET(self), title);
    return self;
}

const char *dio_card_get_title(DioCard *self)
{
    return gtk_label_get_text(self->title);
}

const char *dio_card_get_path(DioCard *self)
{
    return g_file_peek_path(self->file);
}

static gpointer read_in_thread(gpointer path, GCancellable *cancellable, GError **error)
{
    return gdk_texture_new_from_filename(path, error);
}

static void on_read(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkPicture) picture = data;
    g_autoptr(GdkTexture) texture = g_task_propagate_pointer(G_TASK(result), NULL);

    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
}

void dio_card_load_picture(DioCard *self, const char *picture)
{
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_read, g_object_ref(self->picture));

    g_task_set_task_data(task, g_strdup(picture), g_free);
    dio_task_make(task, read_in_thread, g_object_unref);
}
