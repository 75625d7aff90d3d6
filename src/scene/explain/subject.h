/* One part under examination, and what each of the examinations may find. */
#pragma once

#include "scene/explain/absence.h"
#include "scene/walk/walk.h"

/* Borrowed for a visit. */
typedef struct {
    const DioStage *stage;
    DioWalk *walk;
    const DioVisit *visit;
    DioPath *path; /* of its node, on through proxies */
    const DioPart *part;
    const DioState *state; /* inside its geometry */
    gsize *budget;         /* of triangles; once that is spent, nothing more is found */
    gboolean is_sectioned; /* the section plane applies, so its back faces are not culled */
} DioSubject;

/* Caller-owned, and to be cleared. All is NULL where there is nothing to say. */
typedef struct {
    DioReasonKind kind;
    DioPath *cause;
    char *reason; /* why the part leaves no mark; NULL if it does */
    char *remark; /* what to say instead, where it or another part does */
} DioFinding;

void dio_finding_clear(DioFinding *self);

/* Returns one reference to the path of the node that sets @entry; the subject's own for the scene's
 * settings. The caller frees *@name, which is that of the holder. @name may be NULL. */
DioPath *dio_subject_find_setter(const DioSubject *self, DioEntry entry, char **name);
/* The innermost node above @path that draws its children again under state of its own, as an
 * Outline does. Borrowed, or NULL. */
DioPath *dio_path_find_coating(const DioPath *path);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(DioFinding, dio_finding_clear)
