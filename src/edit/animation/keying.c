#include "edit/animation/keying.h"

gboolean dio_edit_set_shown(DioDocument *self, gpointer object, const DioField *field,
                            const DioValue *value, GError **error)
{
    return dio_edit_set(self, object, field, value, error);
}
