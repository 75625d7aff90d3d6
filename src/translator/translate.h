/* Takes a program through every step: rewrite, front-end, variables, back-end and polish. */
#pragma once

#include <glib.h>

/* The reply to @request, as scene/shader/translator.h describes both. The caller owns it. */
GBytes *dio_answer_request(GBytes *request);
