/* What Diorama and a helper process say to each other, over a socket. A message is a kind and a
 * list of byte strings. Each request gets one reply. */
#pragma once

#include <gio/gio.h>

/* The helper's end of the socket. */
#define DIO_HELPER_FD 3

typedef enum {
    /* Sends the absolute path of a model, its bytes and its DioForeignQuirks. The reply is the text
     * of a project, then what was left out, in sentences that each end with a zero. */
    DIO_HELPER_MODEL,
    /* Sends a compressed mesh, then a list of DioDracoArray. The reply is the elements of each. */
    DIO_HELPER_DRACO,
    /* To the translator: a request of scene/shader/translator.h, which also has the reply. */
    DIO_HELPER_SHADERS,
    DIO_HELPER_DONE,
    DIO_HELPER_FAILED, /* with a message for the user */
} DioHelperKind;

/* How a format, as assimp hands it over, differs from the others. */
typedef enum {
    DIO_QUIRK_AXES_IN_SETTINGS = 1 << 0,  /* and not in the root's matrix */
    DIO_QUIRK_NODE_PROPERTIES = 1 << 1,   /* a node's metadata has the user's own */
    DIO_QUIRK_BLENDER_FINISH = 1 << 2,    /* Blender stores metal and roughness in classic terms */
    DIO_QUIRK_XML_NAMES = 1 << 3,         /* nodes may share a name, so the text is mended first */
    DIO_QUIRK_FLOATS = 1 << 4,            /* the file is no more precise than assimp */
    DIO_QUIRK_NO_NORMALS = 1 << 5,        /* and assimp does not hand over its crease angles */
    DIO_QUIRK_PICTURE_OPACITY = 1 << 6,   /* a colour picture's alpha is the opacity */
    DIO_QUIRK_UNNAMED_MATERIALS = 1 << 7, /* those are the file's own, and not assimp's default */
} DioForeignQuirks;

#define DIO_DRACO_INDICES G_MAXUINT32

typedef struct {
    guint32 id;          /* of an attribute, or DIO_DRACO_INDICES */
    guint32 width, size; /* the numbers in an element, and the bytes in a number */
    gboolean is_float, is_signed;
} DioDracoArray;

gboolean dio_helper_send(GSocket *socket, DioHelperKind kind, GBytes *const *parts, guint n_parts,
                         GCancellable *cancellable, GError **error);
/* The parts, of GBytes, in an array that the caller owns. A zero follows each in memory. */
GPtrArray *dio_helper_receive(GSocket *socket, DioHelperKind *kind, GCancellable *cancellable,
                              GError **error);
