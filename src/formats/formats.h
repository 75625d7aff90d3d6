/* Reading and writing scenes, in the format that a file's extension names in any letter case. */
#pragma once

#include "scene/scene.h"

#include <gio/gio.h>

typedef struct DioOutput DioOutput;
typedef struct DioHoldings DioHoldings;

/* Error messages start "FILE:LINE: " or "FILE: ". */
typedef struct {
    const char *extension; /* with its dot, in lower case */
    const char *label;     /* N_ */
    /* Fills the bare @scene from scene->file. What opens despite a fault adds to @problems.
     * In a model, each of those but a notice makes the scene `incomplete`; a reader sets that
     * itself for a notice of something left out, and gives that notice no object. All these stay
     * listed: see formats/left-out.h. */
    gboolean (*read)(DioScene *scene, DioProblems *problems, GCancellable *cancellable,
                     GError **error);
    /* Appends the bytes of a file that is to be at the absolute @path. What the format cannot
     * hold goes to @losses. Optional. */
    gboolean (*write)(DioScene *scene, const char *path, GString *out, DioProblems *losses,
                      GError **error);
    /* In place of `write`, for a format that has side files or takes a while to make: see
     * formats/export/output.h. */
    gboolean (*export)(DioOutput *output, GError **error);
    /* Of a format that is written and is not the project's: see formats/export/holdings.h. */
    const DioHoldings *holdings;
} DioFormat;

static inline gboolean dio_format_can_write(const DioFormat *self)
{
    return self->write || self->export;
}

/* Sets up translations and registers every type. Call it first, on the main thread. */
void dio_init(void);

/* NULL-terminated; the project format is first. */
const DioFormat *const *dio_format_list(void);
const DioFormat *dio_format_for_path(const char *path, GError **error);
gboolean dio_path_is_project(const char *path);

/* Returns one reference to an empty cache that loads through this layer. */
DioResources *dio_formats_new_resources(void);

/* Returns one reference to a complete scene at time 0, with its textures and proxies loaded and
 * every problem reported. Any thread may call it. @problems may be NULL. */
DioScene *dio_scene_load(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error);
/* The same for a scene that is only to be measured: its embedded pictures are checked as far as
 * their headers, and come out blank. */
DioScene *dio_scene_skim(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error);
/* As dio_scene_load(), without loading or checking what the scene refers to, into the cache
 * @resources. */
DioScene *dio_scene_read(const char *path, DioResources *resources, DioProblems *problems,
                         GCancellable *cancellable, GError **error);
/* Refuses a save to the absolute @path that would make the file include itself. */
gboolean dio_scene_may_save_as(const DioScene *scene, const char *path, GError **error);
/* Replaces @path atomically: a failure leaves the old files. It does not change scene->file. */
gboolean dio_scene_save(DioScene *scene, const char *path, DioProblems *losses, GError **error);
