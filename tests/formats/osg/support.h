/* A folder of files for a test, and scenes that go to and from text in it. */
#pragma once

#include "formats/formats.h"

#define TRIANGLE                                                                                   \
    "Geometry { PrimitiveSets 1 { DrawArrays TRIANGLES 0 3 } "                                     \
    "VertexArray Vec3Array 3 { 0 0 0  1 0 0  0 0 1 } }\n"
#define GEODE "Geode { num_drawables 1 " TRIANGLE "}\n"
#define OSGT(version) "#Ascii Scene\n#Version " #version "\n#Generator OpenSceneGraph 3.0.0\n"

void test_init(int *argc, char ***argv);
/* The running test's own folder, which is removed afterwards. */
const char *get_folder(void);
/* Returns the path, which lasts as long as the test program. */
const char *put_file(const char *name, const char *text);
/* These return one reference. The first demands that there be nothing worse than notices. */
DioScene *load_clean(const char *name, const char *text);
DioScene *load_with(const char *name, const char *text, DioProblems *problems);
/* Saves as @name and returns the file's text. The caller frees it. */
char *save_text(DioScene *scene, const char *name, DioProblems *losses);
/* Saves as @name, with nothing lost, and reads that. */
DioScene *pass_through(DioScene *scene, const char *name);
/* The same with any @losses, which may be NULL. */
DioScene *export_and_read(DioScene *scene, const char *name, DioProblems *losses);
/* A project whose root is 'top'. The JSON has single quotes for double. */
DioScene *make_project(const char *objects, const char *connections);

/* By name, borrowed. */
gpointer find(DioScene *scene, const char *name);
/* The only one of its type. */
gpointer find_only(DioScene *scene, const DioType *type);
guint64 count_triangles(DioScene *scene);
DioAabb measure(DioScene *scene, double time);
/* The first whose message has @text, or NULL. */
const DioProblem *find_problem(const DioProblems *problems, const char *text);
guint count_occurrences(const char *text, const char *part);

#define assert_contains(text, part) g_assert_cmpuint(count_occurrences(text, part), >, 0)
void assert_near(DioVec3 actual, DioVec3 expected);
