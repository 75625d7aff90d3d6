/* A document with one selected box, to animate. */
#pragma once

#include "edit/animation/key-set.h"
#include "edit/animation/keying.h"
#include "edit/animation/wiring.h"
#include "engines/engines.h"

extern DioDocument *document;
/* The box's Transform. */
extern DioObject *poser;

void studio_init(int *argc, char ***argv);
/* Adds a test that gets a fresh document, and that undoing everything must take back to the same
 * bytes. */
void studio_add(const char *path, void (*test)(void));
/* Adds and selects another box, and returns its Transform, borrowed. */
DioObject *studio_add_box(void);
/* The project as it would be saved. The caller frees it. */
char *studio_save(void);
void studio_reopen(void);

/* Goes to @time, and sets the poser's translation as the inspector would. */
gboolean studio_move(double time, double x, double y, double z, GError **error);
DioVec3 studio_position(double time);
/* Keys the poser's x: 0 at 0, 10 at 1 and 30 at 2 seconds. Borrowed. */
DioKeyframes *studio_animate(void);

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((a), (b), 1e-9)
#define assert_at(point, x, y, z)                                                                  \
    assert_near(dio_vec3_distance((point), dio_vec3((x), (y), (z))), 0)
