#include "app/play/sync-bar.h"

#include "app/dialogs.h"
#include "app/widgets.h"
#include "scene/nodes/proxy.h"

#include <glib/gi18n-lib.h>

#define DIO_TYPE_SYNC_BAR (dio_sync_bar_get_type())
G_DECLARE_FINAL_TYPE(DioSyncBar, dio_sync_bar, DIO, SYNC_BAR, AdwBin)

struct _DioSyncBar {
    AdwBin parent_instance;
    DioDocument *document;
    GtkWidget *label, *button;
    gboolean in_player, dismissed, forced_off;
};

G_DEFINE_FINAL_TYPE(DioSyncBar, dio_sync_bar, ADW_TYPE_BIN)

GtkWidget *dio_play_plate_new(const char *icon, GtkWidget **label)
{
    GtkWidget *plate = gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6);

    *label = g_object_new(GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
    gtk_widget_add_css_class(plate, "play-plate");
    gtk_widget_set_halign(plate, GTK_ALIGN_CENTER);
    gtk_box_append(GTK_BOX(plate),
                   g_object_new(GTK_TYPE_IMAGE, "icon-name", icon, "accessible-role",
                                GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL));
    gtk_box_append(GTK_BOX(plate), *label);
    return plate;
}

static const DioRoster *get_roster(DioDocument *document)
{
    return dio_event_log_get_roster(dio_live_get(document)->log);
}

gboolean dio_document_has_sync(DioDocument *document)
{
    return get_roster(document)->syncs->len > 0;
}

/* The caller frees it. */
static char *list_addresses(DioDocument *document)
{
    g_auto(GStrv) lines = dio_sync_describe_all(get_roster(document));
    return g_strjoinv("\n", lines);
}

static gboolean has_mode(DioDocument *document, DioSyncMode mode)
{
    const GPtrArray *syncs = get_roster(document)->syncs;

    for (guint i = 0; i < syncs->len; i++)
        if (((const DioSync *) syncs->pdata[i])->mode == (gint32) mode)
            return TRUE;
    return FALSE;
}

static gboolean is_checked(GObject *dialog, const char *key)
{
    return gtk_check_button_get_active(g_object_get_data(dialog, key));
}

static void on_agreed(DioDocument *document, const char *response, GObject *dialog)
{
    GtkWindow *parent = g_object_get_data(dialog, "parent");
    const DioSyncOptions options = {is_checked(dialog, "anywhere") ? "0.0.0.0" : NULL,
                                    is_checked(dialog, "leads")};
    g_autofree char *addresses = list_addresses(document);
    g_autoptr(GError) error = NULL;

    /* A proxy's file may have changed behind the dialog. */
    if (!g_str_equal(addresses, gtk_label_get_text(g_object_get_data(dialog, "addresses"))))
        dio_sync_toggle(document, parent);
    else if (!dio_live_start_sync(dio_live_get(document), &options, &error))
        gtk_window_present(GTK_WINDOW(
            dio_message_new(parent, _("Could Not Turn On Sync"), error->message, _("_Close"))));
}

static void add_choice(AdwMessageDialog *dialog, const char *key, const char *label,
                       gboolean applies)
{
    GtkWidget *check = g_object_new(GTK_TYPE_CHECK_BUTTON, "label", label, "use-underline", TRUE,
                                    "visible", applies, NULL);

    gtk_box_append(GTK_BOX(adw_message_dialog_get_extra_child(dialog)), check);
    g_object_set_data(G_OBJECT(dialog), key, check);
}

static void ask(DioDocument *document, GtkWindow *parent, const char *addresses)
{
    AdwMessageDialog *dialog = dio_message_new(
        parent, _("Turn On Sync?"),
        _("Until you turn it off or close the window, this scene will use the network as listed. "
          "It receives only from programs on this computer, unless you choose otherwise."),
        _("_Cancel"));
    GtkWidget *box = gtk_box_new(GTK_ORIENTATION_VERTICAL, 6);
    GtkWidget *list = g_object_new(GTK_TYPE_LABEL, "label", addresses, "xalign", 0.0f, "wrap", TRUE,
                                   "wrap-mode", PANGO_WRAP_WORD_CHAR, NULL);
    const gboolean shares = has_mode(document, DIO_SYNC_SHARE);

    gtk_widget_add_css_class(list, "sync-addresses");
    gtk_box_append(GTK_BOX(box),
                   g_object_new(GTK_TYPE_SCROLLED_WINDOW, "child", list, "has-frame", TRUE,
                                "hscrollbar-policy", GTK_POLICY_NEVER, "propagate-natural-height",
                                TRUE, "max-content-height", 200, "width-request", 380, NULL));
    adw_message_dialog_set_extra_child(dialog, box);
    g_object_set_data(G_OBJECT(dialog), "addresses", list);
    /* By its response, the dialog has let go of its parent. */
    g_object_set_data(G_OBJECT(dialog), "parent", parent);
    add_choice(dialog, "anywhere", _("Receive from _other computers too"),
               shares || has_mode(document, DIO_SYNC_RECEIVE));
    add_choice(dialog, "leads", _("_Lead the other players: send what is shared"), shares);
    dio_message_offer(dialog, "on", _("_Turn On"), ADW_RESPONSE_SUGGESTED, G_CALLBACK(on_agreed),
                      document);
    gtk_window_present(GTK_WINDOW(dialog));
}

void dio_sync_toggle(DioDocument *document, GtkWindow *parent)
{
    g_autofree char *addresses = list_addresses(document);

    if (dio_live_get(document)->link)
        dio_live_stop_sync(dio_live_get(document));
    else if (*addresses)
        ask(document, parent, addresses);
    else
        gtk_window_present(GTK_WINDOW(dio_message_new(
            parent, _("Nothing to Sync"),
            _("No Sync engine in this scene has a usable address. Drive a field with one, or see "
              "the problems that were found."),
            _("_Close"))));
}

/* The caller frees it. */
static char *describe_traffic(const DioSyncCounts *counts)
{
    GString *text = g_string_new(NULL);

    g_string_printf(text, _("Sync is on: %'.0f received, %'.0f sent"), (double) counts->n_received,
                    (double) counts->n_sent);
    if (counts->n_dropped > 0)
        g_string_append_printf(text, _(", %'.0f ignored"), (double) counts->n_dropped);
    if (*counts->stray)
        g_string_append_printf(g_string_append_c(text, '\n'),
                               counts->misfit ? _("The last to %s did not fit the Value Type")
                                              : _("No Sync receives %s on that port"),
                               counts->stray);
    return g_string_free(text, FALSE);
}

static void show_traffic(DioSyncBar *self)
{
    const DioSyncLink *link = dio_live_get(self->document)->link;
    g_autofree char *text =
        link && !self->in_player ? describe_traffic(dio_sync_link_get_counts(link)) : NULL;

    if (text)
        gtk_label_set_label(GTK_LABEL(self->label), text);
}

static void refresh(DioSyncBar *self)
{
    const gboolean on = dio_live_get(self->document)->link != NULL;

    gtk_widget_set_visible(GTK_WIDGET(self),
                           on ? !self->in_player
                              : !self->dismissed && dio_document_has_sync(self->document));
    gtk_label_set_label(GTK_LABEL(self->label), self->forced_off
                                                    ? _("Sync is off: a port or host has changed")
                                                    : _("Sync is off"));
    gtk_button_set_label(GTK_BUTTON(self->button), on ? _("Turn Off") : _("Turn On…"));
    show_traffic(self);
}

static void on_sync_changed(DioSyncBar *self, gboolean forced)
{
    self->forced_off = forced;
    refresh(self);
}

static void on_changed(DioSyncBar *self, const DioChangeSet *set)
{
    for (guint i = 0; i < set->length; i++) {
        const DioType *type = set->changes[i].object->type;
        if (type == &dio_sync_type || type == &dio_proxy_type) {
            refresh(self);
            return;
        }
    }
}

static void on_clicked(DioSyncBar *self)
{
    dio_sync_toggle(self->document, GTK_WINDOW(gtk_widget_get_root(GTK_WIDGET(self))));
}

static void dismiss(DioSyncBar *self)
{
    self->dismissed = TRUE;
    refresh(self);
}

static void dio_sync_bar_finalize(GObject *object)
{
    g_object_unref(DIO_SYNC_BAR(object)->document);
    G_OBJECT_CLASS(dio_sync_bar_parent_class)->finalize(object);
}

static void dio_sync_bar_class_init(DioSyncBarClass *klass)
{
    G_OBJECT_CLASS(klass)->finalize = dio_sync_bar_finalize;
}

static void dio_sync_bar_init(DioSyncBar *self)
{
    GtkWidget *plate = dio_play_plate_new("dio-sync-symbolic", &self->label);

    self->button = g_object_new(GTK_TYPE_BUTTON, "focus-on-click", FALSE, NULL);
    g_signal_connect_swapped(self->button, "clicked", G_CALLBACK(on_clicked), self);
    gtk_box_append(GTK_BOX(plate), self->button);
    adw_bin_set_child(ADW_BIN(self), plate);
}

GtkWidget *dio_sync_bar_new(DioDocument *document, gboolean in_player)
{
    DioSyncBar *self = g_object_new(DIO_TYPE_SYNC_BAR, "halign", GTK_ALIGN_CENTER, NULL);

    self->document = g_object_ref(document);
    self->in_player = in_player;
    if (in_player) {
        GtkWidget *close = g_object_new(GTK_TYPE_BUTTON, "icon-name", "window-close-symbolic",
                                        "focus-on-click", FALSE, NULL);
        dio_widget_describe(close, _("Dismiss"));
        g_signal_connect_swapped(close, "clicked", G_CALLBACK(dismiss), self);
        gtk_box_append(GTK_BOX(adw_bin_get_child(ADW_BIN(self))), close);
    }
    g_signal_connect_object(document, "changed", G_CALLBACK(on_changed), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "paged", G_CALLBACK(refresh), self, G_CONNECT_SWAPPED);
    g_signal_connect_object(document, "updated", G_CALLBACK(show_traffic), self,
                            G_CONNECT_SWAPPED | G_CONNECT_AFTER);
    g_signal_connect_object(dio_live_get(document), "sync-changed", G_CALLBACK(on_sync_changed),
                            self, G_CONNECT_SWAPPED);
    refresh(self);
    return GTK_WIDGET(self);
}
