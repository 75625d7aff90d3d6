/* A graph to try engines in. */
#pragma once

#include "core/wire.h"
#include "engines/engines.h"
#include "engines/keyframes.h"
#include "scene/scene.h"

/* Registers the types, and starts GLib's tests. */
void bench_init(int *argc, char ***argv);
/* Adds a test that gets a fresh graph, and must leave no object behind. */
void bench_add(const char *path, void (*test)(void));

DioGraph *bench_graph(void);
/* An engine of @type, with its variants of @value_type if it has any. Borrowed. */
gpointer bench_make(const DioType *type, DioValueType value_type);
/* Keyframes with @n_keys packed @values, which are not text. Borrowed. */
DioKeyframes *bench_track(DioValueType type, const double *times, gconstpointer values,
                          gsize n_keys);
void bench_set(gpointer object, const char *field, double number);
void bench_set_text(gpointer object, const char *field, const char *text);
void bench_wire(gpointer source, const char *output, gpointer target, const char *input);
guint bench_count_problems(gpointer object);

/* The field at @time, borrowed. */
DioValue bench_get(gpointer object, const char *field, double time);
/* The same, of `value`. */
double bench_number(gpointer object, double time);
const char *bench_text(gpointer object, double time);

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((a), (b), 1e-9)
#define assert_at(point, x, y, z)                                                                  \
    assert_near(dio_vec3_distance((point), dio_vec3((x), (y), (z))), 0)
