#include "app/start-page.h"

#include "app/application.h"
#include "app/opening.h"
#include "app/widgets.h"
#include "config.h"
#include "formats/formats.h"

/* The build tree has a file beside the program that names the folder. An installed program finds
 * it from its own place, so that the prefix can move. */
static char *find_examples(void)
{
    g_autofree char *program = g_file_read_link("/proc/self/exe", NULL);
    if (!program)
        return g_strdup(DIO_EXAMPLES_DIR);

    g_autofree char *folder = g_path_get_dirname(program);
    g_autofree char *pointer = g_build_filename(folder, "examples-folder.txt", NULL);
    g_autofree char *near = g_canonicalize_filename("../share/diorama/examples", folder);
    char *named = NULL;

    if (g_file_get_contents(pointer, &named, NULL, NULL))
        return g_strchomp(named);
    return g_strdup(g_file_test(near, G_FILE_TEST_IS_DIR) ? near : DIO_EXAMPLES_DIR);
}

static void on_example_clicked(GtkWidget *card, DioWindow *window)
{
    dio_window_open(window, g_object_get_data(G_OBJECT(card), "file"),
                    DIO_OPEN_UNTITLED | DIO_OPEN_PLAY);
}

static const char *get_blurb(DioNode *root)
{
    DioValue descriptions, first;

    dio_object_peek_authored(root, dio_object_find_field(root, "descriptions"), &descriptions);
    if (dio_value_get_length(&descriptions) == 0)
        return "";
    dio_value_peek_element(&descriptions, 0, &first);
    return dio_value_get_string(&first);
}

/* NAME.diorama has the picture NAME.png. */
static void set_picture(GtkPicture *picture, const char *project)
{
    g_autofree char *stem = g_strndup(project, strrchr(project, '.') - project);
    g_autofree char *path = g_strconcat(stem, ".png", NULL);
    g_autoptr(GdkTexture) texture = gdk_texture_new_from_filename(path, NULL);

    gtk_picture_set_paintable(picture, GDK_PAINTABLE(texture));
    gtk_widget_set_visible(GTK_WIDGET(picture), texture != NULL);
}

/* NULL if @path does not read. */
static GtkWidget *card_new(DioWindow *window, const char *path)
{
    g_autoptr(DioScene) scene = dio_scene_read(path, NULL, NULL, NULL, NULL);
    if (!scene)
        return NULL;

    DioNode *root = dio_scene_get_root(scene);
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DIO_RESOURCE_PATH "/example-card.ui");
    GObject *card = gtk_builder_get_object(builder, "card");

    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "title")),
                       dio_object_get_label(root));
    gtk_label_set_text(GTK_LABEL(gtk_builder_get_object(builder, "blurb")), get_blurb(root));
    set_picture(GTK_PICTURE(gtk_builder_get_object(builder, "picture")), path);
    gtk_widget_set_tooltip_text(GTK_WIDGET(card), get_blurb(root));
    dio_widget_set_accessible_name(GTK_WIDGET(card), dio_object_get_label(root));
    g_object_set_data_full(card, "file", g_file_new_for_path(path), g_object_unref);
    g_signal_connect(card, "clicked", G_CALLBACK(on_example_clicked), window);
    return g_object_new(GTK_TYPE_FLOW_BOX_CHILD, "child", card, "focusable", FALSE, NULL);
}

static int compare_paths(gconstpointer a, gconstpointer b)
{
    return strcmp(*(const char *const *) a, *(const char *const *) b);
}

static void add_examples(DioWindow *window, GtkFlowBox *box)
{
    g_autofree char *folder = find_examples();
    g_autoptr(GDir) dir = g_dir_open(folder, 0, NULL);
    g_autoptr(GPtrArray) paths = g_ptr_array_new_with_free_func(g_free);

    for (const char *name; dir && (name = g_dir_read_name(dir));)
        if (dio_path_is_project(name))
            g_ptr_array_add(paths, g_build_filename(folder, name, NULL));
    g_ptr_array_sort(paths, compare_paths);
    for (guint i = 0; i < paths->len; i++) {
        GtkWidget *card = card_new(window, paths->pdata[i]);
        if (card)
            gtk_flow_box_append(box, card);
    }
}

static gboolean on_drop(DioWindow *window, const GValue *value)
{
    for (const GSList *item = g_value_get_boxed(value); item; item = item->next)
        dio_window_open(window, item->data, DIO_OPEN_PLAIN);
    return TRUE;
}

GtkWidget *dio_start_page_new(DioWindow *window)
{
    g_autoptr(GtkBuilder) builder =
        gtk_builder_new_from_resource(DIO_RESOURCE_PATH "/start-page.ui");

    g_object_set(gtk_builder_get_object(builder, "logo"), "icon-name", DIO_APPLICATION_ID, NULL);
    add_examples(window, GTK_FLOW_BOX(gtk_builder_get_object(builder, "examples")));

    GtkWidget *self = g_object_new(GTK_TYPE_SCROLLED_WINDOW, "hscrollbar-policy", GTK_POLICY_NEVER,
                                   "child", gtk_builder_get_object(builder, "page"), NULL);
    GtkDropTarget *target = gtk_drop_target_new(GDK_TYPE_FILE_LIST, GDK_ACTION_COPY);
    g_signal_connect_swapped(target, "drop", G_CALLBACK(on_drop), window);
    gtk_widget_add_controller(self, GTK_EVENT_CONTROLLER(target));
    return self;
}
