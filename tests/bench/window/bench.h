/* What the parts of the window's benchmark share. */
#pragma once

#include "app/window.h"

/* Each step is timed this often, and its median is printed. */
#define ROUNDS 5

extern DioWindow *window;
/* Of the window's document. */
extern DioEditor *editor;
extern DioDocument *document;
extern DioSelection *selection;

/* Call it when the window has another document. Nothing is painted from then on. */
void bench_attach(void);
/* Runs the main loop until the panels are up to date and laid out. */
void bench_settle(void);
/* The first widget in the window whose type has that name. Borrowed. */
GtkWidget *bench_find(const char *type_name);
/* Paints @widget alone, in software. */
void bench_paint(GtkWidget *widget);
/* Selects the child at @index of @parent, or of the root if that is NULL. */
void bench_select(DioPath *parent, guint index);

void bench_start(void);
/* Settles, and notes the processor time that this thread has taken since the start. */
void bench_stop(const char *name);
void bench_note(const char *name, double figure);
/* Prints and forgets the notes: a line for each name, with its median and its worst figure. */
void bench_print(void);

#define TIME(name, step)                                                                           \
    G_STMT_START                                                                                   \
    {                                                                                              \
        bench_start();                                                                             \
        step;                                                                                      \
        bench_stop(name);                                                                          \
    }                                                                                              \
    G_STMT_END

/* The root holds groups of nodes, as a city holds blocks of buildings. */
void bench_edits(void);
/* Builds scenes that are large in one way each, in @folder. With a @name, only that one. */
void bench_wide(const char *folder, const char *name);
/* Opens a paged scene, and flies over it for two minutes, with painting. */
void bench_flight(GFile *file);
