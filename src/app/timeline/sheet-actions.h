/* What can be done to the sheet's keys and tracks, as the actions "keys.NAME", with their menus. */
#pragma once

#include "app/timeline/sheet.h"

/* Puts the actions on @panel, and their keys and context menu on @sheet, which is inside it. */
void dio_sheet_actions_add(DioSheet *sheet, GtkWidget *panel);
/* The part of that which moves about with the arrow keys. */
void dio_sheet_add_arrow_keys(DioSheet *sheet);
/* Whether the current track plays once, loops or swings. The caller owns it. */
GMenu *dio_sheet_repeat_menu_new(void);
/* The interpolations and tangent resets for the selected keys. The caller owns it. */
GMenu *dio_sheet_easing_menu_new(void);
