/* Exporting a document, and looking at what came out. */
#pragma once

#include "../../common.h"

#include <json.h>

/* What one export wrote and lost. */
typedef struct {
    char *path;
    char *losses;      /* a line each */
    json_object *json; /* of a .gltf */
} Exported;

/* To a file with that @name in a new folder. It must succeed. */
Exported *export_as(DioDocument *document, const char *name);
void exported_free(Exported *self);

/* The JSON text at a JSON pointer, with single quotes; "" if there is none. Valid until the next
 * call.
 */
const char *exported_get(const Exported *self, const char *pointer);
double exported_get_number(const Exported *self, const char *pointer);
guint exported_count(const Exported *self, const char *pointer);
/* Reads the file, which must have no problem. Returns one reference. */
DioScene *exported_read(const Exported *self);

/* The box around the triangles of @scene at @time. */
DioAabb measure_at(DioScene *scene, double time);
void assert_same_box(DioAabb a, DioAabb b, double tolerance);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(Exported, exported_free)
