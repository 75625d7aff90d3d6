/* Arithmetic as people type it, compiled once and evaluated often.
 *
 * Operators, loosest first:  ?:   ||   &&   == !=   < <= > >=   + -   * / %   - !   ^ (or **)
 * Constants: pi, tau, e, true, false. docs/animation.md lists the functions. */
#pragma once

#include <glib.h>

typedef struct DioFormula DioFormula;

/* Brackets and operators within one another. */
#define DIO_FORMULA_MAX_DEPTH 64
/* Results that commas may separate: enough for a matrix. */
#define DIO_FORMULA_MAX_RESULTS 16

/* @variables is NULL-terminated, or NULL. An error names the character where it is. */
DioFormula *dio_formula_compile(const char *text, const char *const *variables, GError **error);
void dio_formula_free(DioFormula *self);
/* Given a number for each variable, fills @results, which may not be finite, and returns how many
 * there are. */
guint dio_formula_evaluate(const DioFormula *self, const double *variables,
                           double results[DIO_FORMULA_MAX_RESULTS]);

/* For number entries: one finite result. "1,5" is 1.5, except among a function's arguments. */
gboolean dio_formula_calculate(const char *text, double *result, GError **error);

G_DEFINE_AUTOPTR_CLEANUP_FUNC(DioFormula, dio_formula_free)
