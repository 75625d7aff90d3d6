/* Surveys to convert, and a reading of tilesets that shares nothing with their writer. */
#pragma once

#include "../../../common.h"
#include "formats/export/output.h"

#define BLOCK 64
#define CELLS 8
#define TEXELS 64

/* As common_write(), also in place of a longer file. */
const char *rewrite(const char *folder, const char *name, const char *text);
/* Writes a project with these objects as NAME.diorama, and returns its path, borrowed. */
const char *write_scene(const char *folder, const char *name, const char *objects);
/* Appends the members of a Mesh of @cells squares a side, whose middle vertex is raised by @peak.
 */
void append_grid(GString *text, double x, double y, double side, guint cells, double peak);
/* Writes survey.diorama, with @n_blocks in rows of three. Block N is in bN.diorama; each tile pages
 * four, from bN0.diorama on, for @depth levels. All are unlit, and show ground.png. */
const char *write_survey(const char *folder, guint n_blocks, guint depth);

/* Returns what was listed, a line each, for the caller to free. @request may be NULL. */
char *convert(const char *from, const char *to, const DioExportRequest *request, GError **error);

typedef struct {
    char *file;
    double error;
    guint depth; /* counting only tiles with meshes */
    gboolean is_leaf;
    guint n_triangles;
    GArray *vertices; /* DioVec3, under the tileset's transform */
} Content;

/* The meshes of a tileset, parents first. It checks that errors never grow downwards and end at 0,
 * and that each box is tight around all below it. */
GPtrArray *read_tileset(const char *path);
guint count_leaf_triangles(const GPtrArray *contents);
