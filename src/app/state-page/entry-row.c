#include "app/state-page/entry-row.h"

#include "app/inspector/controls.h"
#include "app/inspector/value-editor.h"
#include "app/state-page/claim-row.h"
#include "app/widgets.h"
#include "edit/state/state-edit.h"
#include "scene/explain/describe.h"

#include <glib/gi18n-lib.h>

/* A very deep scene may set one entry on every level: the innermost are listed. */
#define MAX_CLAIMS 24

typedef struct {
    DioStateScope *scope;
    DioEntry entry;
    gboolean on;
    DioObject *model; /* owned: what is in effect in a slot with a name; or NULL */
    GtkWidget *swatch, *value, *add, *note;
    GtkWidget *claims[MAX_CLAIMS];
} Row;

static void on_add(Row *self)
{
    if (self->model)
        dio_state_scope_add_like(self->scope, self->entry, self->model);
    else
        dio_state_scope_add(self->scope, self->entry, !self->on);
}

static void show_swatch(Row *self, const DioObject *attribute)
{
    const DioField *field = NULL;

    for (guint i = 0; attribute && !field && i < attribute->type->info->n_fields; i++) {
        const DioField *candidate = attribute->type->info->fields[i];
        if (dio_object_get_kind(attribute, candidate) == DIO_KIND_COLOR &&
            !(candidate->flags & DIO_FIELD_ADVANCED))
            field = candidate;
    }
    gtk_widget_set_visible(self->swatch, field != NULL);
    if (field) {
        DioValue value;
        dio_object_peek((gpointer) attribute, field, &value);
        dio_swatch_set_color(self->swatch, value.color);
    }
}

static void show_heading(Row *self, const DioExplanation *explanation)
{
    const DioEntry entry = self->entry;
    const gboolean claimed = dio_explanation_get_winner(explanation, entry) != NULL;
    gconstpointer holder = self->scope->holders->pdata[0];
    g_autofree char *value = dio_explanation_describe_value(explanation, entry);
    g_autofree char *note = dio_explanation_describe_note(explanation, entry);
    g_autofree char *text = g_strjoin(" · ", value, claimed ? NULL : note, NULL);

    self->on = dio_entry_is_mode(entry) && dio_state_is_on(&explanation->state, entry);
    gtk_label_set_label(GTK_LABEL(self->value), text);
    dio_control_describe(self->value, text, text);
    gtk_label_set_label(GTK_LABEL(self->note), note ? note : "");
    gtk_widget_set_visible(self->note, claimed && note);
    show_swatch(self, dio_state_get_slot(&explanation->state, entry));
    dio_widget_set_drawn(
        self->add, !dio_state_set_has_entry(dio_object_get_state_set(holder), entry) &&
                       dio_document_owns(dio_editor_get_document(self->scope->editor), holder));
}

void dio_entry_row_show(GtkWidget *widget, const DioExplanation *explanation)
{
    Row *self = g_object_get_data(G_OBJECT(widget), "dio-entry");
    guint n = 0;
    const DioClaim *claims =
        explanation ? dio_explanation_get_claims(explanation, self->entry, &n) : NULL;
    gconstpointer model = explanation && dio_entry_get_name(self->entry)
                              ? dio_state_get_slot(&explanation->state, self->entry)
                              : NULL;

    g_clear_pointer(&self->model, dio_object_unref);
    self->model = model ? dio_object_ref((gpointer) model) : NULL;
    gtk_widget_set_visible(widget, explanation != NULL);
    if (explanation)
        show_heading(self, explanation);
    if (n > MAX_CLAIMS) {
        claims += n - MAX_CLAIMS;
        n = MAX_CLAIMS;
    }
    for (guint i = 0; i < MAX_CLAIMS && (i < n || self->claims[i]); i++) {
        if (!self->claims[i])
            self->claims[i] = dio_box_add(widget, dio_claim_row_new(self->scope));
        dio_claim_row_show(self->claims[i], i < n ? &claims[i] : NULL, n > 1);
    }
}

static void row_free(gpointer data)
{
    Row *self = data;

    g_clear_pointer(&self->model, dio_object_unref);
    g_free(self);
}

GtkWidget *dio_entry_row_new(DioStateScope *scope, DioEntry entry)
{
    GtkWidget *widget = gtk_box_new(GTK_ORIENTATION_VERTICAL, 1);
    GtkWidget *line = dio_box_add(widget, gtk_box_new(GTK_ORIENTATION_HORIZONTAL, 6));
    g_autofree char *name = dio_describe_entry(entry);
    g_autofree char *add = g_strdup_printf(_("Set %s Here"), name);
    Row *self = g_new0(Row, 1);

    *self = (Row){scope, entry};
    dio_box_add(line, dio_short_label_new(name, "dio-entry-name"));
    self->swatch = dio_box_add(line, dio_swatch_new());
    self->value = dio_box_add(line, dio_short_label_new("", "dio-note"));
    gtk_label_set_max_width_chars(GTK_LABEL(self->value), 1);
    gtk_widget_set_hexpand(self->value, TRUE);
    self->add =
        dio_box_add(line, dio_small_button_new("list-add-symbolic", add, G_CALLBACK(on_add), self));
    self->note = dio_box_add(widget, dio_long_label_new("dio-caution"));
    gtk_widget_add_css_class(widget, "dio-entry");
    g_object_set_data_full(G_OBJECT(widget), "dio-entry", self, row_free);
    return widget;
}
