/* The viewer of a scene that is shown in a widget: the pointer and keys for its sensors, the eye
 * for proximity and sync, and the ears for its sounds. */
#pragma once

#include "edit/play/live.h"

#include <gtk/gtk.h>

typedef struct DioAudience DioAudience;

/* The stage as the widget shows it. */
typedef DioStage (*DioStageFunc)(gpointer data);

typedef enum {
    DIO_ATTENTION_NONE,
    DIO_ATTENTION_SENSORS, /* what no sensor takes goes on to the widget */
    DIO_ATTENTION_ALL,     /* no plain click does */
} DioAttention;

/* @document and @area outlive it. */
DioAudience *dio_audience_new(DioDocument *document, GtkWidget *area, DioStageFunc get_stage,
                              gpointer data);
void dio_audience_free(DioAudience *self);

void dio_audience_set_attention(DioAudience *self, DioAttention attention);
/* Call it after the scene is updated or the view moves. Returns whether it must be called again
 * soon even if neither happens. */
gboolean dio_audience_follow(DioAudience *self);
