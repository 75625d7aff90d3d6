/* Thumbnails of a texture's image or a cube map's six, with their size or what is wrong. */
#include "app/inspector/previews.h"

#include "app/inspector/controls.h"
#include "core/text.h"
#include "edit/state/references.h"
#include "scene/state/textures.h"

#include <glib/gi18n-lib.h>

#define SINGLE_SIZE 72
#define FACE_SIZE 40
/* Twice what is shown, for dense screens. */
#define THUMBNAIL_SIZE (2 * SINGLE_SIZE)
#define SAMPLES 3

/* Averages a few samples for each pixel, so that the cost does not grow with the image. */
static void sample(const DioImage *image, double x, double y, double span, guint8 out[4])
{
    guint sum[4] = {0};

    for (guint i = 0; i < SAMPLES * SAMPLES; i++) {
        const guint across = i % SAMPLES, up = i / SAMPLES;
        const gsize column = MIN((gsize) (x + span * (across + 0.5) / SAMPLES), image->width - 1);
        const gsize row = MIN((gsize) (y + span * (up + 0.5) / SAMPLES), image->height - 1);
        for (guint c = 0; c < 4; c++)
            sum[c] += image->pixels[(row * image->width + column) * 4 + c];
    }
    for (guint c = 0; c < 4; c++)
        out[c] = (guint8) (sum[c] / (SAMPLES * SAMPLES));
}

static GdkTexture *make_thumbnail(const DioImage *image)
{
    const double span = (double) MAX(image->width, image->height) / THUMBNAIL_SIZE;
    const gsize width = MAX((gsize) round(image->width / span), 1);
    const gsize height = MAX((gsize) round(image->height / span), 1);
    guint8 *pixels = g_malloc(width * height * 4);

    for (gsize y = 0; y < height; y++)
        for (gsize x = 0; x < width; x++)
            sample(image, x * span, (height - 1 - y) * span, span, &pixels[(y * width + x) * 4]);

    g_autoptr(GBytes) bytes = g_bytes_new_take(pixels, width * height * 4);
    return gdk_memory_texture_new((int) width, (int) height, GDK_MEMORY_R8G8B8A8, bytes, width * 4);
}

static void make_thumbnail_in_thread(GTask *task, gpointer source, gpointer image,
                                     GCancellable *cancellable)
{
    g_autoptr(DioImage) small =
        dio_image_get_level(image, dio_image_find_level(image, 2 * THUMBNAIL_SIZE), NULL);

    g_task_return_pointer(task, small ? make_thumbnail(small) : NULL, g_object_unref);
}

static void on_thumbnail_made(GObject *source, GAsyncResult *result, gpointer data)
{
    g_autoptr(GtkImage) picture = data;
    g_autoptr(GdkTexture) thumbnail = g_task_propagate_pointer(G_TASK(result), NULL);

    if (g_object_get_data(G_OBJECT(picture), "dio-image") == g_task_get_task_data(G_TASK(result)))
        gtk_image_set_from_paintable(picture, GDK_PAINTABLE(thumbnail));
}

static void show_image(GtkWidget *picture, DioImage *image, int size)
{
    gtk_widget_set_visible(picture, image != NULL);
    gtk_image_set_pixel_size(GTK_IMAGE(picture), size);
    if (g_object_get_data(G_OBJECT(picture), "dio-image") == image)
        return;
    gtk_image_clear(GTK_IMAGE(picture));
    g_object_set_data_full(G_OBJECT(picture), "dio-image", image ? dio_image_ref(image) : NULL,
                           (GDestroyNotify) dio_image_unref);
    if (!image)
        return;

    /* The widget is not the task's object, whose last reference could go on another thread. */
    g_autoptr(GTask) task = g_task_new(NULL, NULL, on_thumbnail_made, g_object_ref(picture));
    g_task_set_task_data(task, dio_image_ref(image), (GDestroyNotify) dio_image_unref);
    g_task_run_in_thread(task, make_thumbnail_in_thread);
}

static GtkWidget *create_thumbnails(DioEditor *editor)
{
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);
    GtkWidget *pictures = dio_box_add(box, gtk_grid_new());

    for (int i = 0; i < DIO_N_FACES; i++) {
        GtkWidget *picture = gtk_image_new();
        dio_control_describe(picture, _("Thumbnail"), NULL);
        gtk_grid_attach(GTK_GRID(pictures), picture, i / 2, i % 2, 1, 1);
    }
    dio_box_add(box, dio_long_label_new("dio-note"));
    gtk_widget_add_css_class(box, "dio-thumbnails");
    return box;
}

static char *describe_image(const DioImage *image)
{
    static const char *const channels[] = {N_("grey"), N_("grey with alpha"), N_("RGB"),
                                           N_("RGB with alpha")};

    return g_strdup_printf(_("%u × %u pixels, %s"), image->width, image->height,
                           _(channels[image->channels - 1]));
}

/* What the texture makes of @image, where that is not the picture as it stands; or NULL. */
static char *describe_reading(const DioTexture *texture, const DioImage *image, guint n_slices)
{
    const DioType *type = texture->sampler.object.type;
    const guint height = image->height / n_slices;

    if (type == &dio_texture_1d_type)
        return g_strdup(_("Only the bottom row is used"));
    if (type == &dio_texture_rectangle_type)
        return g_strdup(_("Coordinates count pixels"));
    if (type == &dio_texture_array_type)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE,
                                           "%u layer of %u × %u, for programs only",
                                           "%u layers of %u × %u, for programs only", n_slices),
                               n_slices, image->width, height);
    if (type == &dio_texture_3d_type)
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%u slice of %u × %u",
                                           "%u slices of %u × %u, from the bottom up", n_slices),
                               n_slices, image->width, height);
    return NULL;
}

static char *describe_camera(const DioTexture *texture)
{
    g_autofree char *camera = dio_describe_choice(dio_texture_get_camera(texture));
    int width, height;

    dio_texture_get_resolution(texture, &width, &height);
    return g_strdup_printf(texture->buffer == DIO_BUFFER_DEPTH
                               ? _("The depth that “%s” sees, %d × %d pixels")
                               : _("What “%s” sees, %d × %d pixels"),
                           camera, width, height);
}

/* Returns the image to show, borrowed, or NULL. The caller frees *@text, which may stay NULL. */
static DioImage *inspect_texture(const DioTexture *texture, char **text, GError **error)
{
    guint n_slices;

    if (dio_texture_get_camera(texture)) {
        *text = describe_camera(texture);
        return NULL;
    }

    DioImage *image = dio_texture_get_slices(texture, &n_slices);
    if (!image)
        return dio_texture_get_image(texture, error);

    g_autofree char *reading = describe_reading(texture, image, n_slices);
    g_autofree char *size = describe_image(image);
    *text = g_strconcat(size, reading ? "\n" : "", reading ? reading : "",
                        texture->data ? "\n" : NULL, _("Embedded in the project"), NULL);
    return image;
}

static void refresh_thumbnails(GtkWidget *self, DioObject *object, DioPath *path)
{
    const gboolean cube = dio_object_is_a(object, &dio_cube_map_type);
    GtkWidget *picture = gtk_widget_get_first_child(gtk_widget_get_first_child(self));
    GtkWidget *label = gtk_widget_get_last_child(self);
    g_autoptr(GError) error = NULL;
    g_autofree char *text = NULL;

    for (guint face = 0; picture; face++, picture = gtk_widget_get_next_sibling(picture)) {
        DioImage *image = NULL;
        if (cube)
            image = dio_cube_map_get_image((DioCubeMap *) object, face, error ? NULL : &error);
        else if (object && face == 0)
            image = inspect_texture((DioTexture *) object, &text, &error);
        if (image && !text)
            text = describe_image(image);
        show_image(picture, image, cube ? FACE_SIZE : SINGLE_SIZE);
    }
    gtk_label_set_label(GTK_LABEL(label), error  ? dio_text_show(error->message)
                                          : text ? text
                                                 : _("No image yet"));
    dio_widget_set_class(label, "error", error != NULL);
    gtk_widget_set_visible(self, object != NULL);
}

const DioPreview dio_texture_preview = {&dio_sampler_type, create_thumbnails, refresh_thumbnails};
