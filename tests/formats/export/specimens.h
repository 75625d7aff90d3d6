/* For any registered type, a small scene in which an object of it has effect, and for any of its
 * fields, other values. */
#pragma once

#include "../../common.h"

typedef struct {
    DioScene *scene;
    DioObject *subject; /* of the type; the rest are borrowed */
    DioObject *named;   /* what a loss would name: the subject, or the owner of its link */
    DioPort driven;     /* by an engine */
    DioObject *host;    /* what an engine drives, or the shape of a rig; or NULL */
    const char *folder;
} Specimen;

/* @type is not abstract. Its files go in @folder, which is from specimen_make_folder(). */
void specimen_init(Specimen *self, const DioType *type, const char *folder);
void specimen_clear(Specimen *self);
/* With the pictures and models that specimens name. Borrowed. */
const char *specimen_make_folder(void);

/* Changes @field of the subject: an enum to each other choice in turn, as @number counts from 0,
 * and anything else once. FALSE when there are no more. */
gboolean specimen_vary(Specimen *self, const DioField *field, guint number);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Specimen, specimen_clear)
