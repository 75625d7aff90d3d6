/* What the tests of the syntaxes share. A relative path is in a folder that goes with the test. */
#pragma once

#include "formats/osg/record/syntax.h"

/* Instead of g_test_init(). */
void support_init(int *argc, char ***argv);
/* In its place, where GLib's tests are started otherwise. */
void support_make_scratch(void);
/* Returns the absolute path. */
char *support_get_path(const char *path);

/* Fills @reading, whose error may be set. The caller clears it. @problems may be NULL. */
void support_try_read(DioOsgReading *reading, const DioOsgSyntax *syntax, const char *path,
                      DioProblems *problems);
/* Returns the first root of a file that must open. With no @problems, it must have none. */
DioOsgRecord *support_read(const DioOsgSyntax *syntax, const char *path, DioProblems *problems);
/* @header may be NULL. With no @losses, there must be none. */
void support_write(const DioOsgSyntax *syntax, const char *path, DioOsgRecord *root,
                   const DioOsgHeader *header, DioProblems *losses);
/* A @length of -1 is that of the string. */
void support_write_bytes(const char *path, const char *bytes, gssize length);
GBytes *support_read_bytes(const char *path);
/* Must succeed. @options is for -O, and may be NULL. */
void support_osgconv(const char *from, const char *to, const char *options);

/* Returns one line for each difference, "osg::Class.Property: what differs", naming the innermost
 * record's class. Numbers may differ by @tolerance times the larger of 1 and their size. What is
 * one record on one side must be one on the other. */
GPtrArray *support_compare(DioOsgRecord *expected, DioOsgRecord *actual, double tolerance);
/* Fails with those lines, except for any whose "osg::Class.Property" matches one of the patterns
 * in @excused, which may be NULL, and ends with NULL. */
void support_assert_same(DioOsgRecord *expected, DioOsgRecord *actual, double tolerance,
                         const char *const *excused);

/* Returns a record with every property at a valid value that is not its default, as far as they
 * allow each other. Properties that only early versions have are left out. The objects in it have
 * few properties of their own. Its numbers survive six digits. */
DioOsgRecord *support_generate(const DioOsgClass *klass, GRand *rand);
/* Takes @record, and returns a node that holds it where OpenSceneGraph keeps such an object: as a
 * child, a drawable, an attribute and so on, or else among the node's user objects. */
DioOsgRecord *support_hang(DioOsgRecord *record);
