/* Reading and writing scenes, in the format that a file's extension names in any letter case.
 * Whatever reads a path also takes the folder of a survey or of a tileset. */
#pragma once

#include "core/source.h"
#include "scene/scene.h"

#include <gio/gio.h>

typedef struct DioOutput DioOutput;
typedef struct DioHoldings DioHoldings;
typedef struct DioFormat DioFormat;

/* The axis that points up in a file. The first is what the file itself says. */
typedef enum { DIO_UP_OWN, DIO_UP_Z, DIO_UP_Y, DIO_UP_X } DioUpAxis;

typedef enum {
    /* A ProxyNode can name such a file: OpenSceneGraph reads it as Diorama does, or else by a
     * plugin, though not always at the same scale or way up. */
    DIO_FORMAT_OSG_NATIVE = 1 << 0,
    DIO_FORMAT_OSG_PLUGIN = 1 << 1,
    /* It is written without a generator line, and a user's text must not be taken for one. */
    DIO_FORMAT_NO_GENERATOR = 1 << 2,
} DioFormatFlags;

/* What a format's `read` is given. All of it is borrowed. */
typedef struct {
    const DioFormat *format;
    const DioSource *source;
    DioScene *scene; /* bare; its `file` is the source's path */
    DioProblems *problems;
    GCancellable *cancellable;
} DioReading;

/* All that is known of a format. Error messages start "FILE:LINE: " or "FILE: ". */
struct DioFormat {
    const char *extension; /* with its dot, in lower case */
    const char *label;     /* N_ */
    /* Fills the scene from the source, and reaches other files only through that. What opens
     * despite a fault adds to the problems. In a model, each of those but a notice makes the scene
     * `incomplete`; a reader sets that itself for a notice of something left out, and gives that
     * notice no object. All these stay listed: see formats/left-out.h. */
    gboolean (*read)(const DioReading *reading, GError **error);
    /* Optional: makes the files in memory. See formats/export/output.h. */
    gboolean (*write)(DioOutput *output, GError **error);
    DioUpAxis up; /* what `read` takes to be up, and turns to Z */
    DioFormatFlags flags;
    /* What tells apart the formats that share a reader or a writer; its type is theirs to say. */
    gconstpointer options;
    /* Optional: the name of the file that stands for its whole folder, as "metadata.xml" does. */
    const char *index_name;

    /* The rest is for a format that is written, and is not the project's. */
    const DioHoldings *holdings; /* see formats/export/holdings.h */
    const char *kept_key;        /* of what its reader keeps in `foreign-properties`, or NULL */
    /* How far into a file the names of its pictures and libraries can be, where they are plain
     * text; and the extension of such a library. See formats/export/ownership.h. */
    gsize names_within;
    const char *library_extension;
};

static inline gboolean dio_format_can_write(const DioFormat *self)
{
    return self->write != NULL;
}

/* Sets up translations and registers every type. Call it first, on the main thread. */
void dio_init(void);

/* NULL-terminated; the project format is first. */
const DioFormat *const *dio_format_list(void);
const DioFormat *dio_format_for_path(const char *path, GError **error);
gboolean dio_path_is_project(const char *path);
/* Whether the file at @path is likely a model. Of a format with an `index_name`, whose extension
 * much else has, only that file is. */
gboolean dio_path_is_model(const char *path);
/* What opening @path reads: itself; or for a folder that is a model, its index, or the folder of a
 * survey that has none. NULL for any other folder. The caller frees it. */
char *dio_file_locate(const char *path);
/* For people: the file's name, or for an index its folder's. The caller frees it. */
char *dio_file_get_title(const char *path);

/* Returns one reference to an empty cache that loads through this layer. */
DioResources *dio_formats_new_resources(void);

/* Returns one reference to a complete scene at time 0, with its textures and proxies loaded,
 * but for those that are paged, and every problem reported. Any thread may call it. @problems may
 * be NULL. */
DioScene *dio_scene_load(const char *path, DioProblems *problems, GCancellable *cancellable,
                         GError **error);
/* The same, and every picture is decoded, so that a damaged one is a problem. */
DioScene *dio_scene_verify(const char *path, DioProblems *problems, GCancellable *cancellable,
                           GError **error);
/* As dio_scene_load(), without loading or checking what the scene refers to, into the cache
 * @resources. */
DioScene *dio_scene_read(const char *path, DioResources *resources, DioProblems *problems,
                         GCancellable *cancellable, GError **error);
/* The same for one @part of the file, as in DioSource. */
DioScene *dio_scene_read_part(const char *path, const char *part, DioResources *resources,
                              DioProblems *problems, GCancellable *cancellable, GError **error);
/* The same from any @source, such as bytes in memory. */
DioScene *dio_format_read(const DioFormat *self, const DioSource *source, DioResources *resources,
                          DioProblems *problems, GCancellable *cancellable, GError **error);
/* Refuses a save to the absolute @path that would make the file include itself. */
gboolean dio_scene_may_save_as(const DioScene *scene, const char *path, GError **error);
/* Replaces @path atomically: a failure leaves the old files. It does not change scene->file. */
gboolean dio_scene_save(DioScene *scene, const char *path, DioProblems *losses, GError **error);
