/* What the tests of several layers share. */
#pragma once

#include "edit/document.h"

/* Starts GLib's tests and Diorama; the random numbers are the same on every run. */
void common_init(int *argc, char ***argv);
/* Runs the tests, and checks that they have freed every object. */
int common_run(void);
GRand *common_random(void);

/* A new, empty folder, which is removed at the end. Borrowed. */
const char *common_new_folder(void);
/* Writes @text to @name in @folder, making folders on the way. Returns the path, borrowed. */
const char *common_write(const char *folder, const char *name, const char *text);
/* The caller frees these. */
char *common_read(const char *path);
char *common_to_text(DioScene *scene);

/* A project with these `objects` and `connections`, whose root is "world". Single quotes stand
 * for double ones. The caller frees it. */
char *common_project(const char *objects, const char *connections);
/* Opens that project from a file, and checks that it has no problem. */
DioDocument *common_open(const char *objects, const char *connections);
/* The object with that id, which must exist. Borrowed. */
gpointer common_find(DioDocument *document, const char *id);
/* Returns one reference to the path through those children of the root: "0/2". */
DioPath *common_path(DioDocument *document, const char *indices);

DioVec3 common_random_vec3(double reach);
/* Rotated, moved, and scaled unevenly. */
DioMat4 common_random_matrix(void);
/* A value that the field accepts and that is not its present one. The caller clears it. */
void common_random_value(gconstpointer object, const DioField *field, DioValue *out);

#define assert_vec3(v, X, Y, Z)                                                                    \
    g_assert_cmpfloat(dio_vec3_distance((v), dio_vec3(X, Y, Z)), <, 1e-9)
#define assert_contains(text, part)                                                                \
    g_assert_cmpstr(strstr((text), (part)) ? (part) : (text), ==, (part))
