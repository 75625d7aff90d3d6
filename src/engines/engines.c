#include "engines/engines.h"

#include "core/wire.h"
#include "engines/blend.h"

#include <glib/gi18n-lib.h>

/* @fallback where the object has no such field. */
static double peek_number(DioObject *object, const char *name, double fallback)
{
    const DioField *field = dio_object_find_field(object, name);
    DioValue value;

    if (!field)
        return fallback;
    dio_object_peek(object, field, &value);
    return dio_value_get_component(&value, 0);
}

double dio_engine_rests_until(DioObject *self, double now)
{
    const DioEngineClass *klass = dio_engine_get_class(self);
    const double start = peek_number(self, "start", 0);

    if (!dio_object_get_wires_out(self))
        return HUGE_VAL;
    for (const DioWire *wire = dio_object_get_wires_out(self); wire; wire = wire->next_out)
        if (wire->source.field->flags & DIO_FIELD_TIME)
            return now;
    if (klass->next_change) {
        peek_number(self, "value", 0);
        return klass->next_change(self);
    }
    if (now < start)
        return start;
    return klass->end && peek_number(self, "loop", DIO_LOOP_LOOP) == DIO_LOOP_ONCE &&
                   now >= klass->end(self)
               ? HUGE_VAL
               : now;
}

const DioType dio_engine_type = {
    DIO_TYPE("Engine", DioObject, &dio_object_type),
    .label = N_("Engine"),
    .description = N_("Computes values for other fields"),
    .icon = "dio-engine-symbolic",
    .flags = DIO_TYPE_ABSTRACT | DIO_TYPE_LAZY,
    .rests_until = dio_engine_rests_until,
};

const DioEngineClass *dio_engine_type_get_class(const DioType *type)
{
    static const DioEngineClass none;
    return dio_type_is_a(type, &dio_engine_type) && type->klass ? type->klass : &none;
}

gboolean dio_engine_type_runs_by_itself(const DioType *type)
{
    return type->info->time &&
           !dio_engine_type_has_flags(type,
                                      DIO_ENGINE_WAITS | DIO_ENGINE_WALL_CLOCK | DIO_ENGINE_ECHOES);
}

void dio_engines_register_types(void)
{
#define LIST(name) &dio_##name##_type,
    static const DioType *const types[] = {DIO_ENGINE_TYPES(LIST)};
#undef LIST

    for (gsize i = 0; i < G_N_ELEMENTS(types); i++)
        dio_type_register(types[i]);
}
