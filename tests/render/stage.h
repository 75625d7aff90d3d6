/* What the picture tests share: scenes from a short notation, and a renderer for each of OpenGL and
 * OpenGL ES.
 *
 * An object is ['Type', {fields}, object...], as JSON with single quotes. Each inner object goes in
 * the reference field that takes it; state sets and shapes are put between where they are needed.
 * Among the fields, those of the link, the state set and (with "context-") the context may stand.
 * A texture's file is "/RRGGBB" or "/RRGGBBAA" for one colour, "/grey" for white in one channel,
 * or "/quadrants" for red and green under blue and white. Embedded pictures are real. */
#pragma once

#include "render/offscreen.h"
#include "render/renderer.h"

/* The view is from (0, 0, 10), of x and y from -2 to 2, at 16 pixels a metre where z = 0. */
#define STAGE_SIZE 64

typedef struct {
    DioOffscreen *offscreen;
    DioRenderer *renderer;
    DioScene *scene; /* starts with OpenSceneGraph's defaults and a black background */
    DioView view;
    DioRenderOptions options;
    DioRenderStats stats;
    DioImage *picture;
} Stage;

typedef struct {
    double x, y;
    const char *color; /* "R G B", from 0 to 255 */
} Probe;

typedef struct {
    const char *name;
    const char *scene;
    Probe probes[5];
} PictureCase;

/* From -1 to 1, facing the eye. */
#define QUAD_FIELDS "'mode':'quads', 'positions':[[-1,-1,0],[1,-1,0],[1,1,0],[-1,1,0]]"
#define QUAD "['Mesh', {" QUAD_FIELDS ", 'uv':[[0,0],[1,0],[1,1],[0,1]]}]"
#define PAINT(color) "['Material', {'diffuse':[" color "]}]"
/* An unlit quad, moved to @at, with further @fields and @attributes that each begin with a comma.
 */
#define TILE_WITH(at, color, fields, attributes)                                                   \
    "['Transform', {'translation':[" at "], 'modes':{'lighting':'off'}},"                          \
    "['Shape', {'name':'tile'" fields "}, " QUAD ", " PAINT(color) attributes "]]"
#define TILE(at, color) TILE_WITH(at, color, "", "")
#define RED "1,0,0,1"
#define GREEN "0,1,0,1"
#define BLUE "0,0,1,1"

void stage_init(int *argc, char ***argv);
/* Each adds a test for OpenGL and one for OpenGL ES. */
void stage_add(const char *name, void (*test)(Stage *stage));
void stage_add_cases(const PictureCase *cases, guint n_cases);

/* Adds the object to @parent, or to the root. Borrowed. */
gpointer stage_build(Stage *self, gpointer parent, const char *format, ...) G_GNUC_PRINTF(3, 4);
void stage_set(gpointer object, const char *fields);
gpointer stage_find(const Stage *self, const char *name);
/* Returns one reference to the first path to @node. */
DioPath *stage_path(const Stage *self, gconstpointer node);
void stage_look(Stage *self, DioVec3 eye, DioVec3 center);

/* Draws a frame at @time into `picture`, as the viewport does. */
void stage_draw(Stage *self, double time);
/* Pixels count from the bottom left. */
const guint8 *stage_pixel(const Stage *self, int x, int y);
void stage_expect(const Stage *self, double x, double y, const char *color);
/* The pixels of about that colour. */
guint stage_count(const Stage *self, const char *color);
/* Around what is not the background, in pixels. */
DioAabb stage_get_extent(const Stage *self);
/* The pixels that differ from those of @other. */
guint stage_compare(const Stage *self, const DioImage *other);
