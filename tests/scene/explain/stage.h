/* A scene to explain: World › Outer › Inner › Shape, with a plane that faces the view. */
#pragma once

#include "scene/explain/explanation.h"

typedef struct {
    DioScene *scene;
    DioView view;
    gpointer outer, inner, shape, plane;
    DioPath *path; /* of the shape */
} Stage;

/* Inner is a Transform. */
void stage_init(Stage *self, const DioType *outer_type);
void stage_clear(Stage *self);
/* Makes a named object, and links it into @field of @owner. */
gpointer stage_add(gpointer owner, const char *field, const DioType *type, const char *name);
DioStateSet *stage_get_state(gpointer holder);
void stage_set_mode(gpointer holder, DioMode mode, DioStateFlags flags);
gpointer stage_add_attribute(gpointer holder, const DioType *type);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Stage, stage_clear)
