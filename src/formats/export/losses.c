#include "formats/export/losses.h"

#include "core/number.h"
#include "formats/export/holdings.h"
#include "formats/export/kept-losses.h"
#include "formats/stream/conversion.h"
#include "scene/geo/coordinates.h"

#include <glib/gi18n-lib.h>

typedef struct {
    char *text;
    DioObject *first; /* borrowed; may be NULL */
    GHashTable *objects;
    gboolean is_whole;  /* the format has nothing of their kind */
    gboolean says_what; /* the text needs no name before it */
} Loss;

static void loss_free(gpointer data)
{
    Loss *self = data;
    g_free(self->text);
    g_hash_table_unref(self->objects);
    g_free(self);
}

void dio_output_init_losses(DioOutput *self)
{
    self->losses = g_ptr_array_new_with_free_func(loss_free);
    self->losses_by_text = g_hash_table_new(g_str_hash, g_str_equal);
}

/* Takes @text. */
static Loss *add_loss(DioOutput *self, gconstpointer object, char *text)
{
    Loss *loss = g_hash_table_lookup(self->losses_by_text, text);

    if (loss) {
        g_free(text);
    } else {
        loss = g_new(Loss, 1);
        *loss = (Loss){text, DIO_OBJECT(object), g_hash_table_new(NULL, NULL)};
        g_ptr_array_add(self->losses, loss);
        g_hash_table_insert(self->losses_by_text, text, loss);
    }
    g_hash_table_add(loss->objects, (gpointer) object);
    return loss;
}

void dio_output_lose(DioOutput *self, gconstpointer object, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    add_loss(self, object, g_strdup_vprintf(format, arguments));
    va_end(arguments);
}

void dio_output_advise(DioOutput *self, const char *text)
{
    self->n_advice += !g_hash_table_contains(self->losses_by_text, text);
    add_loss(self, NULL, g_strdup(text));
}

void dio_output_lose_kind(DioOutput *self, gconstpointer object, const char *kind)
{
    const gboolean says_what = g_str_equal(dio_object_get_label(object), kind);
    Loss *loss = add_loss(self, object,
                          says_what ? g_strdup_printf(_("The format has no “%s”"), kind)
                                    : g_strdup_printf(_("the format has no “%s”"), kind));

    loss->is_whole = TRUE;
    loss->says_what = says_what;
}

/* The nearest object above the unnamed @object that has a name, or NULL. */
static const DioObject *find_named_user(const DioObject *object)
{
    while (object && !(object->name && *object->name))
        object = object->n_users > 0 ? object->users->owner : NULL;
    return object;
}

static char *describe_loss(const Loss *loss)
{
    const DioObject *named = find_named_user(loss->first);
    const char *label = dio_object_get_label(loss->first);

    /* Translators: a kind of object, the name of what it is in, and what it loses. */
    return named && !g_str_equal(named->name, label)
               ? g_strdup_printf(_("%s in “%s”: %s"), label, named->name, loss->text)
               : g_strdup_printf("%s: %s", label, loss->text);
}

static void report_loss(const Loss *loss, DioProblems *losses)
{
    const guint more = g_hash_table_size(loss->objects) - 1;
    g_autofree char *line = loss->first && !loss->says_what ? describe_loss(loss) : NULL;

    if (!line || more == 0)
        dio_problems_add(losses, NULL, 0, loss->first, "%s", line ? line : loss->text);
    else
        /* Translators: what one object loses, and how many others lose the same. */
        dio_problems_add(
            losses, NULL, 0, loss->first,
            g_dngettext(GETTEXT_PACKAGE, "%s (%u more like it)", "%s (%u more like it)", more),
            line, more);
}

void dio_output_complete_losses(DioOutput *self)
{
    g_autoptr(GHashTable) listed = g_hash_table_new(NULL, NULL);
    g_autoptr(GHashTable) whole = g_hash_table_new(NULL, NULL);
    GHashTableIter iter;
    gpointer object;

    for (guint i = 0; i < self->losses->len; i++) {
        const Loss *loss = self->losses->pdata[i];

        g_hash_table_iter_init(&iter, loss->objects);
        while (g_hash_table_iter_next(&iter, &object, NULL))
            g_hash_table_add(loss->is_whole ? whole : listed, object);
    }
    dio_output_lose_unheld(self, self->format->holdings, listed, whole);
    dio_output_lose_all_kept(self, self->branch ? NULL : self->format->kept_key);
}

void dio_output_report_losses(const DioOutput *self, DioProblems *losses)
{
    for (guint i = 0; i < self->losses->len; i++)
        report_loss(self->losses->pdata[i], losses);
}

void dio_output_hand_up_losses(DioOutput *self, GPtrArray *lines)
{
    for (guint i = 0; i < self->losses->len; i++) {
        const Loss *loss = self->losses->pdata[i];
        /* Without names, so that all the tiles share a line. */
        g_autofree char *line =
            loss->first && !loss->says_what
                ? g_strdup_printf("%s: %s", _(loss->first->type->label), loss->text)
                : g_strdup(loss->text);

        dio_conversion_lose(self->conversion, line);
        if (lines)
            g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    g_hash_table_remove_all(self->losses_by_text);
    g_ptr_array_set_size(self->losses, 0);
}

char *dio_output_format_origin(const DioOutput *self)
{
    const DioContext *context = dio_scene_get_context(self->scene);
    const DioVec3 origin = context->crs_origin;

    if (!context->crs || !*context->crs)
        return NULL;

    GString *text = g_string_new(NULL);
    dio_append_double(text, origin.x);
    dio_append_double(g_string_append(text, ", "), origin.y);
    dio_append_double(g_string_append(text, ", "), origin.z);
    return g_string_free(text, FALSE);
}

void dio_output_lose_place(DioOutput *self)
{
    const DioContext *context = dio_scene_get_context(self->scene);

    if (!context->crs || !*context->crs)
        return;

    g_autofree char *place = dio_context_describe_place(context);
    dio_output_lose(self, NULL,
                    self->format->up == DIO_UP_Y
                        ? _("The place on Earth is only a remark in the file: %s. The model is in "
                            "metres from there, with Y up.")
                        : _("The place on Earth is only a remark in the file: %s. The model is in "
                            "metres from there."),
                    place);
}
