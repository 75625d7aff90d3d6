/* A document to play in. */
#pragma once

#include "edit/animation/playback.h"
#include "edit/edit.h"
#include "tests/common.h"

extern DioDocument *document;
extern DioLive *live;

/* Adds a test after which the document is closed. */
void theatre_add(const char *path, void (*test)(void));
/* Replaces the document; the arguments are common_open()'s. */
void theatre_open(const char *objects, const char *connections);
/* Takes @opened, which may be NULL. */
void theatre_take(DioDocument *opened);

/* Ports are "OBJECT.FIELD", at the document's time. The values are borrowed. */
DioValue theatre_get(const char *port);
double theatre_number(const char *port);
double theatre_number_at(const char *port, double time);
const char *theatre_text_at(const char *port, double time);
void theatre_set(const char *port, double number);
void theatre_click(const char *sensor, double time);

#define assert_near(a, b) g_assert_cmpfloat_with_epsilon((a), (b), 1e-6)
#define assert_at(port, time, expected) assert_near(theatre_number_at((port), (time)), (expected))
