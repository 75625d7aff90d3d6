#include "app/start-page/start-page.h"

#include "app/resources.h"
#include "app/start-page/card.h"
#include "app/start-page/previews.h"
#include "app/start-page/recent.h"
#include "config.h"
#include "core/install-dirs.h"
#include "formats/formats.h"

#include <glib/gi18n-lib.h>

#define MOST_RECENT 5

#define DIO_TYPE_START_PAGE (dio_start_page_get_type())
G_DECLARE_FINAL_TYPE(DioStartPage, dio_start_page, DIO, START_PAGE, AdwBin)

struct _DioStartPage {
    AdwBin parent_instance;
    GtkImage *logo;
    GtkFlowBox *recent, *examples;

    GQueue undrawn;      /* the cards of recent files that have no preview yet */
    GSubprocess *drawer; /* at work on the first of them */
};

G_DEFINE_FINAL_TYPE(DioStartPage, dio_start_page, ADW_TYPE_BIN)

static void append_card(GtkFlowBox *box, DioCard *card)
{
    gtk_flow_box_append(
        box, g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL));
    gtk_widget_set_visible(GTK_WIDGET(box), TRUE);
}

static const char *get_blurb(DioNode *root)
{
    DioValue descriptions, first;

    dio_object_peek_authored(root, dio_object_find_field(root, "descriptions"), &descriptions);
    if (dio_value_get_length(&descriptions) == 0)
        return "";
    dio_value_peek_element(&descriptions, 0, &first);
    return _(dio_value_get_string(&first));
}

/* NAME.diorama has the picture NAME.png. Its texts are in the catalogues by data/example-texts.h.
 */
static void add_example(DioStartPage *self, const char *path)
{
    g_autoptr(DioScene) scene = dio_scene_read(path, NULL, NULL, NULL, NULL);
    if (!scene)
        return;

    DioNode *root = dio_scene_get_root(scene);
    DioCard *card = dio_card_new(path, DIO_OPEN_UNTITLED | DIO_OPEN_PLAY,
                                 _(dio_object_get_label(root)), get_blurb(root));
    g_autofree char *stem = g_strndup(path, strrchr(path, '.') - path);
    g_autofree char *picture = g_strconcat(stem, ".png", NULL);

    dio_card_load_picture(card, picture);
    append_card(self->examples, card);
}

static const char *get_title(GtkFlowBoxChild *child)
{
    return dio_card_get_title(DIO_CARD(gtk_flow_box_child_get_child(child)));
}

static int compare_titles(GtkFlowBoxChild *a, GtkFlowBoxChild *b, gpointer data)
{
    return g_utf8_collate(get_title(a), get_title(b));
}

static void add_examples(DioStartPage *self)
{
    g_autofree char *folder = dio_find_install_dir(DIO_DIR_EXAMPLES);
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);

    gtk_flow_box_set_sort_func(self->examples, compare_titles, NULL, NULL);
    for (const char *name; dir && (name = g_dir_read_name(dir));) {
        g_autofree char *path = g_build_filename(folder, name, NULL);
        if (dio_path_is_project(name))
            add_example(self, path);
    }
}

static void draw_next_preview(DioStartPage *self);

static void on_preview_drawn(GObject *drawer, GAsyncResult *result, gpointer data)
{
    g_autoptr(DioStartPage) self = data;

    if (!self->drawer)
        return;
    DioCard *card = g_queue_pop_head(&self->undrawn);
    g_autofree char *picture = dio_preview_get_path(dio_card_get_path(card));

    dio_card_load_picture(card, picture);
    g_clear_object(&self->drawer);
    draw_next_preview(self);
}

static void draw_next_preview(DioStartPage *self)
{
    DioCard *card = g_queue_peek_head(&self->undrawn);

    self->drawer = card ? dio_preview_draw(dio_card_get_path(card)) : NULL;
    if (self->drawer)
        g_subprocess_wait_async(self->drawer, NULL, on_preview_drawn, g_object_ref(self));
}

/* With ~ for the home folder. */
static char *describe_folder(const char *path)
{
    g_autoptr(GFile) home = g_file_new_for_path(g_get_home_dir());
    g_autoptr(GFile) file = g_file_new_for_path(path);
    g_autofree char *inside = g_file_get_relative_path(home, file);
    g_autofree char *shown = inside ? g_build_filename("~", inside, NULL) : g_strdup(path);
    g_autofree char *folder = g_path_get_dirname(shown);

    return g_filename_display_name(folder);
}

static void add_recent(DioStartPage *self)
{
    g_auto(GStrv) paths = dio_recent_list(MOST_RECENT);

    dio_previews_keep_only(paths);
    for (char **path = paths; *path; path++) {
        g_autofree char *name = dio_file_get_title(*path);
        g_autofree char *whole = g_filename_display_name(*path);
        g_autofree char *folder = describe_folder(*path);
        g_autofree char *picture = dio_preview_get_path(*path);
        DioCard *card = dio_card_new(*path, DIO_OPEN_PLAIN, name, folder);

        gtk_widget_set_tooltip_text(GTK_WIDGET(card), whole);
        if (g_file_test(picture, G_FILE_TEST_EXISTS))
            dio_card_load_picture(card, picture);
        else
            g_queue_push_tail(&self->undrawn, card);
        append_card(self->recent, card);
    }
    draw_next_preview(self);
}

static gboolean on_drop(GtkWidget *self, const GValue *value)
{
    DioWindow *window = DIO_WINDOW(gtk_widget_get_root(self));

    for (const GSList *item = g_value_get_boxed(value); item; item = item->next)
        dio_window_open(window, item->data, DIO_OPEN_PLAIN);
    return TRUE;
}

static void dio_start_page_unroot(GtkWidget *widget)
{
    DioStartPage *self = DIO_START_PAGE(widget);

    if (self->drawer)
        g_subprocess_force_exit(self->drawer);
    g_clear_object(&self->drawer);
    g_queue_clear(&self->undrawn);
    GTK_WIDGET_CLASS(dio_start_page_parent_class)->unroot(widget);
}

static void dio_start_page_class_init(DioStartPageClass *klass)
{
    GtkWidgetClass *widget_class = GTK_WIDGET_CLASS(klass);

    widget_class->unroot = dio_start_page_unroot;
    gtk_widget_class_set_template_from_resource(widget_class, DIO_RESOURCE_PATH "/start-page.ui");
    gtk_widget_class_bind_template_child(widget_class, DioStartPage, logo);
    gtk_widget_class_bind_template_child(widget_class, DioStartPage, recent);
    gtk_widget_class_bind_template_child(widget_class, DioStartPage, examples);
}

static void dio_start_page_init(DioStartPage *self)
{
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);

    gtk_widget_init_template(GTK_WIDGET(self));
    gtk_image_set_from_icon_name(self->logo, DIO_APPLICATION_ID);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), self);
    gtk_widget_add_controller(GTK_WIDGET(self), GTK_EVENT_CONTROLLER(target));
    add_recent(self);
    add_examples(self);
}

GtkWidget *dio_start_page_new(void)
{
    return g_object_new(DIO_TYPE_START_PAGE, NULL);
}
