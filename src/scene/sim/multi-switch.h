/* A Switch with several named sets of flags, of which one is active. */
#pragma once

#include "scene/nodes/switch.h"

typedef struct {
    DioSwitch base;
    GBytes *sets; /* char *: the name of each, which may be empty */
    gint32 active;
    char *active_name;
} DioMultiSwitch;

typedef struct {
    DioUse use;
    GBytes *on_in; /* gboolean by set; a child is on in the sets beyond its end */
} DioMultiSwitchUse;

extern const DioType dio_multi_switch_type, dio_multi_switch_use_type;

guint dio_multi_switch_count_sets(const DioMultiSwitch *self);
/* Never NULL. Borrowed. */
const char *dio_multi_switch_get_name(const DioMultiSwitch *self, guint set);
/* For people: that, or else its number. The caller frees it. */
char *dio_multi_switch_dup_label(const DioMultiSwitch *self, guint set);
/* The set that shows, which need not exist. */
guint dio_multi_switch_get_active(const DioMultiSwitch *self);
gboolean dio_multi_switch_is_on(const DioMultiSwitch *self, guint set, guint child);
/* Returns one reference to the `on-in` for those flags, or NULL if all are on. */
GBytes *dio_multi_switch_pack(const gboolean *flags, guint n_sets);
