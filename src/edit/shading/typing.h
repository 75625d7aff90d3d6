/* Brings what is typed into a shader to the document, without stalling the typist: after a short
 * pause the text is translated on a worker, and only then set. A burst of typing is one undo step.
 */
#pragma once

#include "edit/document.h"

#define DIO_TYPE_TYPING (dio_typing_get_type())
G_DECLARE_FINAL_TYPE(DioTyping, dio_typing, DIO, TYPING, GObject)

/* Takes references to both. Text that still waits when it is disposed of is dropped. */
DioTyping *dio_typing_new(DioDocument *document, gpointer shader);
/* Takes @text: all of the source as it stands now. */
void dio_typing_take(DioTyping *self, char *text);
/* Whether text has yet to reach the document. */
gboolean dio_typing_is_waiting(DioTyping *self);
/* Sets that text now, unless a transaction is open, and ends the burst. */
void dio_typing_finish(DioTyping *self);
