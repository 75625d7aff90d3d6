#include "support.h"
#include "tests/scratch.h"

#include <fcntl.h>
#include <glib/gstdio.h>
#include <math.h>
#include <stdlib.h>
#include <unistd.h>

/* GLib's own isolated folders leak under the sanitizers. */
static char *scratch;

static void remove_scratch(void)
{
    remove_tree(scratch);
}

void support_make_scratch(void)
{
    scratch = g_dir_make_tmp("diorama-test-XXXXXX", NULL);
    g_assert_nonnull(scratch);
    atexit(remove_scratch);
}

void support_init(int *argc, char ***argv)
{
    g_test_init(argc, argv, NULL);
    support_make_scratch();
}

char *support_get_path(const char *path)
{
    if (g_path_is_absolute(path))
        return g_strdup(path);

    g_autofree char *folder = g_build_filename(scratch, g_test_get_path(), NULL);
    g_assert_cmpint(g_mkdir_with_parents(folder, 0700), ==, 0);
    return g_build_filename(folder, path, NULL);
}

static void assert_no_problems(const DioProblems *problems)
{
    for (guint i = 0; i < dio_problems_count(problems); i++)
        g_printerr("%s\n", dio_problems_get(problems, i)->message);
    g_assert_cmpuint(dio_problems_count(problems), ==, 0);
}

static gboolean has_file(const DioResolver *self, const char *path)
{
    return g_file_test(path, G_FILE_TEST_IS_REGULAR);
}

/* A syntax opens no other file. */
static const DioResolver resolver = {.has = has_file};

void support_try_read(DioOsgReading *reading, const DioOsgSyntax *syntax, const char *path,
                      DioProblems *problems)
{
    g_autofree char *absolute = support_get_path(path);
    g_autoptr(DioProblems) ignored = dio_problems_new();
    g_autoptr(DioSource) source = dio_source_open(absolute, &resolver, NULL);

    g_assert_nonnull(source);
    *reading = (DioOsgReading){syntax, path, source, source->size,
                               .problems = problems ? problems : ignored};
    syntax->read(reading);
    reading->problems = problems;
    g_assert_cmpuint(reading->depth, ==, 0);
    reading->source = NULL;
}

DioOsgRecord *support_read(const DioOsgSyntax *syntax, const char *path, DioProblems *problems)
{
    g_autoptr(DioProblems) unwanted = dio_problems_new();
    g_auto(DioOsgReading) reading = {0};

    support_try_read(&reading, syntax, path, problems ? problems : unwanted);
    g_assert_no_error(reading.error);
    assert_no_problems(unwanted);

    DioOsgRecord *root = dio_osg_value_record(dio_osg_value_item(&reading.roots, 0));
    g_assert_nonnull(root);
    return dio_osg_record_ref(root);
}

void support_write_bytes(const char *path, const char *bytes, gssize length)
{
    g_autofree char *absolute = support_get_path(path);

    /* GLib does not shorten a file that it writes in place. */
    g_remove(absolute);
    g_assert_true(
        g_file_set_contents_full(absolute, bytes, length, G_FILE_SET_CONTENTS_NONE, 0600, NULL));
}

GBytes *support_read_bytes(const char *path)
{
    g_autofree char *absolute = support_get_path(path);
    char *bytes;
    gsize length;

    g_assert_true(g_file_get_contents(absolute, &bytes, &length, NULL));
    return g_bytes_new_take(bytes, length);
}

static void note_loss(gpointer losses, DioObject *object, const char *label, const char *message)
{
    dio_problems_add(losses, NULL, 0, NULL, "%s: %s", label, message);
}

void support_write(const DioOsgSyntax *syntax, const char *path, DioOsgRecord *root,
                   const DioOsgHeader *header, DioProblems *losses)
{
    g_autoptr(DioProblems) unwanted = dio_problems_new();
    g_autoptr(GString) out = g_string_new(NULL);
    g_autoptr(GPtrArray) open = g_ptr_array_new();
    DioOsgWriting writing = {syntax, out, .lose = note_loss, .listener = losses ? losses : unwanted,
                             .open = open};

    if (header)
        writing.header = *header;
    syntax->write(&writing, root);
    g_assert_cmpuint(open->len, ==, 0);
    assert_no_problems(unwanted);
    support_write_bytes(path, out->str, (gssize) out->len);
}

void support_osgconv(const char *from, const char *to, const char *options)
{
    g_autofree char *source = support_get_path(from), *target = support_get_path(to);
    g_autofree char *folder = g_path_get_dirname(target);
    g_autoptr(GSubprocessLauncher) launcher =
        g_subprocess_launcher_new(G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_MERGE);
    g_autoptr(GBytes) said = NULL;
    g_autoptr(GError) error = NULL;

    g_remove(target);
    g_subprocess_launcher_set_cwd(launcher, folder);
    g_subprocess_launcher_setenv(launcher, "OSG_OPTIMIZER", "OFF", TRUE);

    /* On some files that it wrote itself, it never stops. */
    g_autoptr(GSubprocess) process =
        g_subprocess_launcher_spawn(launcher, &error, "timeout", "60", "osgconv", source, target,
                                    options ? "-O" : NULL, options, NULL);
    g_assert_no_error(error);
    g_assert_true(g_subprocess_communicate(process, NULL, NULL, &said, NULL, NULL));
    if (!g_subprocess_get_successful(process) || !g_file_test(target, G_FILE_TEST_EXISTS))
        g_error("osgconv failed on %s: %.*s", source, (int) g_bytes_get_size(said),
                (const char *) g_bytes_get_data(said, NULL));
}

/* Comparing. */

typedef struct {
    GHashTable *partners, *taken;
    GPtrArray *lines;
    double tolerance;
} Comparison;

static void compare_records(Comparison *self, DioOsgRecord *a, DioOsgRecord *b);

static char *compare_numbers(const Comparison *self, const DioOsgValue *a, const DioOsgValue *b)
{
    for (gsize i = 0; i < dio_osg_value_count(a); i++) {
        const double x = dio_osg_value_number(a, i), y = dio_osg_value_number(b, i);

        if (x != y && !(isnan(x) && isnan(y)) &&
            !(fabs(x - y) <= self->tolerance * MAX(1, MIN(fabs(x), fabs(y)))))
            return g_strdup_printf("number %zu is %.17g, not %.17g", i, y, x);
    }
    return NULL;
}

static char *compare_objects(Comparison *self, DioOsgRecord *a, DioOsgRecord *b)
{
    const char *first = dio_osg_record_get_class_name(a),
               *second = dio_osg_record_get_class_name(b);
    const DioOsgRecord *partner = g_hash_table_lookup(self->partners, a);

    if (!g_str_equal(first, second) || a->klass != b->klass)
        return g_strdup_printf("the class is %s, not %s", second, first);
    if (partner == b)
        return NULL;
    if (partner || !g_hash_table_add(self->taken, b))
        return g_strdup_printf("%s is shared differently", first);
    g_hash_table_insert(self->partners, a, b);
    compare_records(self, a, b);
    return NULL;
}

/* Returns the first difference that is not inside another record, or NULL. */
static char *compare_values(Comparison *self, const DioOsgValue *a, const DioOsgValue *b)
{
    char *first = NULL;

    if (a->form != b->form)
        return g_strdup(a->form == DIO_OSG_NOTHING   ? "an object has appeared"
                        : b->form == DIO_OSG_NOTHING ? "an object is missing"
                                                     : "the form differs");
    if (a->form == DIO_OSG_RECORD)
        return compare_objects(self, a->record, b->record);
    if (a->form == DIO_OSG_TEXT || a->form == DIO_OSG_OUTER)
        return dio_osg_value_equal(a, b) ? NULL
                                         : g_strdup_printf("“%s”, not “%s”", b->text, a->text);
    if (dio_osg_value_count(a) != dio_osg_value_count(b))
        return g_strdup_printf("there are %zu, not %zu", dio_osg_value_count(b),
                               dio_osg_value_count(a));
    if (a->form != DIO_OSG_LIST)
        return compare_numbers(self, a, b);

    for (guint i = 0; i < a->length; i++) {
        g_autofree char *difference = compare_values(self, &a->items[i], &b->items[i]);
        if (difference && !first)
            first = g_strdup_printf("item %u: %s", i, difference);
    }
    return first;
}

static void compare_records(Comparison *self, DioOsgRecord *a, DioOsgRecord *b)
{
    for (guint i = 0; i < a->klass->n_properties; i++) {
        const DioOsgProperty *property = a->klass->properties[i];
        g_autofree char *difference = compare_values(self, dio_osg_record_get_value(a, property),
                                                     dio_osg_record_get_value(b, property));

        if (difference)
            g_ptr_array_add(self->lines, g_strdup_printf("%s.%s: %s", a->klass->name,
                                                         property->name, difference));
    }
}

GPtrArray *support_compare(DioOsgRecord *expected, DioOsgRecord *actual, double tolerance)
{
    g_autoptr(GHashTable) partners = g_hash_table_new(NULL, NULL),
                          taken = g_hash_table_new(NULL, NULL);
    Comparison self = {partners, taken, g_ptr_array_new_with_free_func(g_free), tolerance};
    g_autofree char *difference = compare_objects(&self, expected, actual);

    if (difference)
        g_ptr_array_add(self.lines,
                        g_strdup_printf("%s.Class: %s", expected->klass->name, difference));
    return self.lines;
}

void support_assert_same(DioOsgRecord *expected, DioOsgRecord *actual, double tolerance,
                         const char *const *excused)
{
    g_autoptr(GPtrArray) lines = support_compare(expected, actual, tolerance);
    guint n_differences = 0;

    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];
        g_autofree char *name = g_strndup(line, (gsize) (strstr(line, ": ") - line));
        gboolean is_excused = FALSE;

        for (guint j = 0; excused && excused[j] && !is_excused; j++)
            is_excused = g_pattern_match_simple(excused[j], name);
        if (!is_excused) {
            g_printerr("%s\n", line);
            n_differences++;
        }
    }
    g_assert_cmpuint(n_differences, ==, 0);
}
