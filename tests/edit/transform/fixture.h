/* A document and a view of it, for the tests of moving things. */
#pragma once

#include "edit/edit.h"
#include "scene/walk/box.h"

/* The eye is 10 m in front of the origin, looking along +Y. */
typedef struct {
    DioDocument *document;
    DioSelection *selection;
    DioNode *root;
    DioView view;
    DioStage stage;
} Fixture;

typedef struct {
    const char *path;
    void (*run)(Fixture *, gconstpointer);
} Test;

/* @tests ends with {0}. */
int run_tests(int argc, char **argv, const Test *tests);

/* These return borrowed objects. */
gpointer add(Fixture *f, gpointer parent, const char *field, const DioType *type);
/* A Transform over a box. */
DioTransform *add_box(Fixture *f, gpointer parent, DioVec3 place, DioVec3 size);
void set(Fixture *f, gpointer object, const char *field, const DioValue *value);
/* Adds every path of @node to the selection. */
void select_node(Fixture *f, gpointer node);
/* Where @point, inside @node, is in the world at the node's first path. */
DioVec3 to_world(Fixture *f, gpointer node, DioVec3 point);

#define assert_near(a, ...) g_assert_cmpfloat(dio_vec3_distance((a), (__VA_ARGS__)), <, 1e-6)
