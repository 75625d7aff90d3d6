/* The viewport's own menus, which pick from the editor's commands. */
#include "app/viewport/viewport-private.h"

#include "app/commands/menus.h"

#include <glib/gi18n-lib.h>

/* Adds a section of the commands that @names lists, with spaces between them. */
static void add_section(DioViewport *self, GMenu *menu, const char *names)
{
    g_autoptr(GMenu) section = g_menu_new();

    dio_menu_append_commands(section, self->editor, names);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static void add_operations(DioViewport *self, GMenu *menu, DioMenu run)
{
    g_autoptr(GMenu) section = g_menu_new();

    dio_menu_append_operations(section, self->editor, run);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

static GMenu *make_arrange_menu(DioViewport *self)
{
    g_autoptr(GMenu) align = g_menu_new();
    g_autoptr(GMenu) distribute = g_menu_new();
    g_autoptr(GMenu) both = g_menu_new();
    GMenu *menu = g_menu_new();

    add_operations(self, align, DIO_MENU_ALIGN_X);
    add_operations(self, align, DIO_MENU_ALIGN_Y);
    add_operations(self, align, DIO_MENU_ALIGN_Z);
    add_operations(self, distribute, DIO_MENU_DISTRIBUTE);
    g_menu_append_submenu(both, _("Align"), G_MENU_MODEL(align));
    g_menu_append_submenu(both, _("Distribute"), G_MENU_MODEL(distribute));

    add_operations(self, menu, DIO_MENU_PLACING);
    g_menu_append_section(menu, NULL, G_MENU_MODEL(both));
    add_operations(self, menu, DIO_MENU_PIVOT);
    return menu;
}

static void add_section_plane(DioViewport *self, GMenu *menu)
{
    g_autoptr(GMenu) section = g_menu_new();
    g_autoptr(GMenu) placing = g_menu_new();

    add_section(self, placing, "section-x section-y section-z section-view");
    add_section(self, placing, "section-flip section-more section-less");
    dio_menu_append_commands(section, self->editor, "section");
    g_menu_append_submenu(section, _("Place Section"), G_MENU_MODEL(placing));
    g_menu_append_section(menu, NULL, G_MENU_MODEL(section));
}

void dio_viewport_init_menus(DioViewport *self)
{
    g_autoptr(GMenu) view = g_menu_new();
    g_autoptr(GMenu) display = g_menu_new();
    g_autoptr(GMenu) arrange = make_arrange_menu(self);

    add_section(self, view, "frame-selection frame-all isolate");
    add_section(self, view, "view-front view-back view-right view-left view-top view-bottom");
    add_section(self, view, "orthographic look-through-camera camera-from-view");
    add_section_plane(self, view);
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->view_button), G_MENU_MODEL(view));

    add_section(self, display, "wireframe normals back-faces lod-colors");
    add_section(self, display, "lod-next lod-previous lod-automatic");
    add_section(self, display, "programs grid markers bones bounds statistics");
    add_section(self, display, "show-all unlock-all");
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->display_button), G_MENU_MODEL(display));
    gtk_menu_button_set_menu_model(GTK_MENU_BUTTON(self->arrange_button), G_MENU_MODEL(arrange));
}

static GMenuModel *make_context_menu(DioViewport *self)
{
    if (dio_selection_get_primary(self->selection))
        return dio_menu_new_context(self->editor);

    GMenu *menu = g_menu_new();
    add_section(self, menu, "add paste");
    add_section(self, menu, "measure crop-box crop-polygon");
    add_section(self, menu, "frame-all camera-from-view");
    add_section(self, menu, "show-all unlock-all");
    return G_MENU_MODEL(menu);
}

void dio_viewport_show_context_menu(DioViewport *self)
{
    const int scale = gtk_widget_get_scale_factor(self->area);
    g_autoptr(GMenuModel) menu = make_context_menu(self);
    const char *crs = dio_scene_get_context(self->scene)->crs;

    if (crs && *crs)
        add_section(self, G_MENU(menu), "copy-coordinates copy-degrees");
    g_clear_pointer(&self->context_menu, gtk_widget_unparent);
    self->context_menu = gtk_popover_menu_new_from_model(menu);

    GtkPopover *popover = GTK_POPOVER(self->context_menu);
    gtk_widget_set_parent(self->context_menu, GTK_WIDGET(self));
    /* Beside the pointer, a long menu can slide up to fit the screen. */
    gtk_popover_set_position(popover, GTK_POS_RIGHT);
    gtk_widget_set_valign(self->context_menu, GTK_ALIGN_START);
    gtk_popover_set_has_arrow(popover, FALSE);
    gtk_popover_set_pointing_to(
        popover, &(GdkRectangle){self->pointer.x / scale, self->pointer.y / scale, 1, 1});
    gtk_popover_popup(popover);
}
