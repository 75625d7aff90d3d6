#include "edit/animation/wiring.h"

#include "core/error.h"
#include "core/number.h"
#include "core/text.h"
#include "edit/animation/clips.h"
#include "edit/animation/keys.h"
#include "edit/animation/scope.h"
#include "engines/engines.h"
#include "engines/sync/sync.h"
#include "scene/nodes/switch.h"

#include <glib/gi18n-lib.h>
#include <locale.h>

gboolean dio_port_can_be_driven(DioPort self)
{
    return self.object->id && dio_field_can_be_driven(self.field);
}

gboolean dio_port_has_parts(DioPort self)
{
    return !(self.field->flags & DIO_FIELD_MULTI) &&
           dio_kind_component_name(dio_port_get_kind(self), 0);
}

gboolean dio_port_needs_part(DioPort self, DioPort other)
{
    return dio_port_has_parts(self) && !(other.field->flags & DIO_FIELD_MULTI) &&
           dio_kind_components(dio_port_get_kind(other)) == 1;
}

char *dio_port_get_label(DioPort self)
{
    if (self.component == DIO_WHOLE)
        return g_strdup(_(self.field->label));

    const DioKind kind = dio_object_get_kind(self.object, self.field);
    g_autofree char *component = g_ascii_strup(dio_kind_component_name(kind, self.component), -1);
    return g_strjoin(" ", _(self.field->label), component, NULL);
}

/* Unnamed parts of one list, such as morph weights, are told apart by number. The caller frees it.
 */
static char *get_numbered_label(const DioObject *self)
{
    const DioLink *use = self->n_users == 1 && !(self->name && *self->name) ? self->users : NULL;
    const DioLinks *list = use && !dio_object_is_a(self, &dio_node_type)
                               ? dio_object_get_links(use->owner, dio_link_get_field(use))
                               : NULL;
    guint number = 0, count = 0;

    for (guint i = 0; list && i < list->length; i++) {
        count += dio_links_at(list, i)->target->type == self->type;
        number = dio_links_at(list, i) == use ? count : number;
    }
    return count > 1 ? g_strdup_printf("%s %u", dio_object_get_label(self), number)
                     : g_strdup(dio_object_get_label(self));
}

char *dio_object_get_title(gconstpointer self)
{
    /* From a material: its state set, its shape, and the shape's transform. */
    enum { MAX_STEPS = 4 };
    const DioObject *named = self;

    for (int i = 0; i < MAX_STEPS && !(named->name && *named->name) && named->n_users == 1; i++) {
        DioObject *owner = named->users->owner;
        if (dio_object_is_a(self, &dio_node_type) ||
            (dio_object_is_a(owner, &dio_node_type) && dio_object_is_a(named, &dio_node_type) &&
             dio_node_get_children(DIO_NODE(owner))->length > 1))
            break;
        named = owner;
    }

    g_autofree char *label = get_numbered_label(self);
    /* A Sync's address is not a port, so no row shows it. */
    if (dio_object_is_a(self, &dio_sync_type) && ((const DioSync *) self)->address)
        return g_strjoin(" ", label, ((const DioSync *) self)->address, NULL);
    if (named == self || !named->name || !*named->name || dio_object_is_engine(self))
        return g_steal_pointer(&label);
    return g_strdup_printf(C_("a node's name and the type of its part", "%s %s"),
                           dio_object_get_label(named), label);
}

char *dio_port_get_title(DioPort self)
{
    g_autofree char *object = dio_object_get_title(self.object), *field = dio_port_get_label(self);
    return g_strjoin(" › ", object, field, NULL);
}

static void append_rounded(GString *text, double number)
{
    const double step = fabs(number) < 100 ? 100 : 1;
    g_string_append_printf(text, "%.7g", round(number * step) / step + 0.0);
}

char *dio_port_get_value_text(DioPort self)
{
    enum { MAX_CHARACTERS = 40 };
    DioValue value;

    dio_object_peek(self.object, self.field, &value);
    if (value.is_array) {
        const gsize length = dio_value_get_length(&value);
        return g_strdup_printf(g_dngettext(GETTEXT_PACKAGE, "%'zu item", "%'zu items", length),
                               length);
    }
    if (dio_kind_is_text(value.kind)) {
        g_autofree char *shown = dio_text_take_shown(g_strdup(dio_value_get_string(&value)));
        g_autofree char *start = g_malloc(4 * MAX_CHARACTERS + 1);
        return g_strdup_printf(
            _("“%s”"), g_strdelimit(g_utf8_strncpy(start, shown, MAX_CHARACTERS), "\r\n", ' '));
    }
    if (value.kind == DIO_KIND_BOOL)
        return g_strdup(value.boolean ? _("On") : _("Off"));
    if (value.kind == DIO_KIND_ENUM &&
        (guint) value.integer < dio_choices_count(self.field->choices))
        return g_strdup(_(self.field->choices[value.integer].label));
    if (value.kind == DIO_KIND_MATRIX)
        return g_strdup("4×4");
    if (value.kind == DIO_KIND_DOUBLE && value.number >= DIO_NEVER)
        return g_strdup(_("Never"));

    GString *text = g_string_new(NULL);
    for (int i = 0; i < (int) dio_kind_components(value.kind); i++) {
        if (self.component == DIO_WHOLE || self.component == i) {
            g_string_append(text, text->len == 0                        ? ""
                                  : *localeconv()->decimal_point == ',' ? "; "
                                                                        : ", ");
            append_rounded(text, dio_value_get_component(&value, i));
        }
    }
    return g_string_free(text, FALSE);
}

typedef enum { FIT_NONE, FIT_CONVERTS, FIT_EXACT, FIT_TEXT, FIT_NAMED } Fit;

static Fit rate_field(const DioField *field, DioPort port, gboolean as_source)
{
    const DioKind kind = dio_port_get_kind(port);
    const gboolean is_array = (field->flags & DIO_FIELD_MULTI) != 0;

    if (!(as_source ? dio_field_can_be_driven(field) : (field->flags & DIO_FIELD_OUTPUT) != 0) ||
        (as_source && field->flags & DIO_FIELD_RARE) ||
        is_array != ((port.field->flags & DIO_FIELD_MULTI) != 0))
        return FIT_NONE;
    if (as_source ? dio_field_is_event(port.field) && dio_field_takes_event(field)
                  : dio_field_is_event(field) && dio_field_takes_event(port.field))
        return FIT_NAMED;
    if (dio_field_is_event(field) || dio_field_is_trigger(field))
        return as_source && (kind == DIO_KIND_BOOL || kind == DIO_KIND_INT) ? FIT_EXACT : FIT_NONE;
    if (field->kind == DIO_KIND_VARIANT)
        return kind == DIO_KIND_FILE && !as_source ? FIT_NONE : FIT_EXACT;
    if (!(as_source ? dio_kind_converts(kind, field->kind) : dio_kind_converts(field->kind, kind)))
        return FIT_NONE;
    if (is_array && g_str_has_suffix(field->name, port.field->name))
        return FIT_NAMED;
    if (field->kind == DIO_KIND_STRING && kind == DIO_KIND_STRING)
        return FIT_TEXT;

    const DioKind natural = dio_value_type_to_kind(dio_value_type_for_kind(kind));
    /* A side output, such as a distance, suits any number and is seldom what is meant. */
    const gboolean aside =
        !as_source && kind != DIO_KIND_ROTATION && !g_str_equal(field->name, "value");
    return field->kind == natural && !aside ? FIT_EXACT : FIT_CONVERTS;
}

/* The first of the engine's fields that fit best. */
static Fit rate_engine(const DioType *type, DioPort port, gboolean as_source, const DioField **best)
{
    Fit rating = FIT_NONE;
    for (const DioField *field = type->fields; field->name; field++) {
        const Fit fit = rate_field(field, port, as_source);
        if (fit > rating) {
            rating = fit;
            *best = field;
        }
    }

    /* A clock belongs in a time input. */
    if (as_source && dio_engine_type_has_flags(port.object->type, DIO_ENGINE_CLOCK) &&
        type->info->time) {
        *best = type->info->time;
        return FIT_NAMED;
    }
    if (!as_source && port.field->flags & DIO_FIELD_TIME &&
        dio_engine_type_has_flags(type, DIO_ENGINE_CLOCK))
        return FIT_NAMED;
    return rating;
}

GArray *dio_engines_that_fit(const DioPort *port, gboolean as_source)
{
    GArray *fits = g_array_new(FALSE, FALSE, sizeof(DioEngineFit));
    guint n_types;
    const DioType *const *types = dio_type_list(&n_types);

    for (Fit wanted = FIT_NAMED; wanted > FIT_NONE; wanted--) {
        for (guint i = 0; i < n_types; i++) {
            DioEngineFit fit = {types[i], NULL, wanted == FIT_CONVERTS};
            if (dio_type_is_a(types[i], &dio_engine_type) && dio_type_is_offered(types[i]) &&
                (port ? rate_engine(types[i], *port, as_source, &fit.field) : FIT_EXACT) == wanted)
                g_array_append_val(fits, fit);
        }
    }
    return fits;
}

/* Something plainly different from @value, so that a new engine is seen to work. */
static void make_different(DioValue *value, gboolean is_angle)
{
    if (value->kind == DIO_KIND_COLOR) {
        const double grey = MIN(MIN(value->color.r, value->color.g), value->color.b) > 0.7 ? 0 : 1;
        value->color = (DioColor){grey, grey, grey, value->color.a};
    } else if (value->kind == DIO_KIND_BOOL) {
        value->boolean = !value->boolean;
    } else if (dio_kind_is_text(value->kind)) {
        g_clear_pointer(&value->string, g_free);
    } else {
        const guint last =
            value->kind == DIO_KIND_MATRIX ? 14 : MIN(dio_kind_components(value->kind), 3) - 1;
        const double step = is_angle ? 90 : 1;
        dio_value_set_component(value, last, dio_value_get_component(value, last) + step);
    }
}

/* A ring that sets out from @start. */
static GBytes *make_ring(DioVec3 start)
{
    DioVec3 points[] = {{0, 0, 0}, {2, 2, 0}, {0, 4, 0}, {-2, 2, 0}};
    for (gsize i = 0; i < G_N_ELEMENTS(points); i++)
        points[i] = dio_vec3_add(points[i], start);
    return g_bytes_new(points, sizeof points);
}

/* Engines name their inputs alike, so the name says what each should start as. */
static void seed_input(DioObject *engine, const DioField *input, const DioValue *now,
                       gboolean is_angle)
{
    static const char *const same[] = {"from", "before", "a", "text", "input", NULL};
    static const char *const other[] = {"to", "after", "b", NULL};
    static const char *const components[] = {"x", "y", "z", "w"};
    const char *name = input->name;
    g_auto(DioValue) value = {0};

    if (input->kind == DIO_KIND_VARIANT || input->kind == DIO_KIND_STRING) {
        if (g_strv_contains(same, name) || g_strv_contains(other, name))
            dio_value_convert(now, dio_object_get_kind(engine, input), &value);
        if (g_strv_contains(other, name))
            make_different(&value, is_angle);
    }
    if (g_str_equal(name, "initial") && dio_kind_components(now->kind) == 1)
        dio_value_convert(now, input->kind, &value);
    for (guint i = 0; i < MIN(dio_kind_components(now->kind), 4); i++)
        if (g_str_equal(name, components[i]))
            value = DIO_VALUE(DOUBLE, .number = dio_value_get_component(now, i));
    if (g_str_equal(name, "expression") && dio_kind_components(now->kind) > 0) {
        GString *numbers = g_string_new(NULL);
        for (guint i = 0; i < dio_kind_components(now->kind); i++)
            dio_append_double(g_string_append(numbers, i ? ", " : ""),
                              dio_value_get_component(now, i));
        value = DIO_VALUE_STRING(g_string_free(numbers, FALSE));
    }
    if (g_str_equal(name, "points"))
        value = DIO_VALUE_ARRAY(
            VEC3, make_ring(now->kind == DIO_KIND_VEC3 ? now->vec3 : dio_vec3(0, 0, 0)));

    if (value.kind != DIO_KIND_NONE)
        dio_object_set(engine, input, &value);
}

/* Makes an engine whose field @wired, if it is a variant, is of @now's kind. Its inputs start
 * from that value if it is to drive the field of @port, which may be empty. */
static DioObject *make_engine(DioDocument *self, const DioType *type, const DioField *wired,
                              const DioValue *now, DioPort port)
{
    const DioField *driven = port.field;
    g_autoptr(DioObject) engine = dio_object_new(type);
    g_autofree char *name = dio_document_make_name(self, _(type->label));
    const gboolean is_angle =
        driven && (driven->kind == DIO_KIND_ROTATION || driven->unit == DIO_UNIT_DEGREES ||
                   now->kind == DIO_KIND_ROTATION);

    dio_object_set_named(engine, "name", &DIO_VALUE_STRING(name));
    if (wired && wired->kind == DIO_KIND_VARIANT)
        dio_object_set(engine, type->info->retypes,
                       &DIO_VALUE(ENUM, .integer = dio_value_type_for_kind(now->kind)));
    for (const DioField *field = type->fields; field->name; field++)
        if (dio_field_is_authored(field) && !now->is_array &&
            (driven || field->flags & DIO_FIELD_MULTI))
            seed_input(engine, field, now, is_angle);
    /* There is nothing between two choices of an enum. */
    if (now->kind == DIO_KIND_ENUM && dio_object_find_field(engine, "interpolation"))
        dio_object_set_named(engine, "interpolation",
                             &DIO_VALUE(ENUM, .integer = DIO_INTERPOLATION_STEP));

    dio_edit_adopt(self, engine);
    if (type == &dio_keyframes_type)
        dio_edit_join_active_clip(self, (DioKeyframes *) engine, port.object);
    return engine;
}

gpointer dio_edit_add_engine(DioDocument *self, const DioType *type)
{
    dio_document_begin(self, _("Add Engine"));
    DioObject *engine =
        make_engine(self, type, NULL, &DIO_VALUE(DOUBLE, .number = 0), (DioPort){0});
    dio_document_commit(self);
    return engine;
}

/* Gives a new Sync its direction, and an address such as "/needle/rotation/z". */
static gboolean aim_sync(DioDocument *self, DioObject *sync, DioPort port, gboolean sends,
                         GError **error)
{
    /* What the engines lead to says more than "/format/input". */
    for (int i = 0; i < 4 && !sends && dio_object_is_engine(port.object) &&
                    dio_object_get_wires_out(port.object);
         i++)
        port = dio_object_get_wires_out(port.object)->target;

    g_autofree char *title = dio_object_get_title(port.object), *plain = g_str_to_ascii(title, "C"),
                    *name = g_ascii_strdown(plain, -1);
    const char *component =
        dio_kind_component_name(dio_object_get_kind(port.object, port.field), port.component);

    g_strcanon(name, G_CSET_a_2_z G_CSET_DIGITS, '-');
    g_autofree char *address = g_strdup_printf("/%.64s/%s%s%s", name, port.field->name,
                                               component ? "/" : "", component ? component : "");
    return dio_edit_set_named(self, sync, "address", &DIO_VALUE_STRING(address), error) &&
           dio_edit_set_named(self, sync, "mode",
                              &DIO_VALUE(ENUM, .integer = sends ? DIO_SYNC_SEND : DIO_SYNC_RECEIVE),
                              error);
}

/* Makes the engine, once it is known to fit, and gives the port's value in @now. */
static gboolean make_for_port(DioDocument *self, const DioType *type, DioPort port,
                              gboolean as_source, DioPort *made, DioValue *now, GError **error)
{
    DioValue peeked;

    *made = (DioPort){NULL, NULL, DIO_WHOLE};
    if (rate_engine(type, port, as_source, &made->field) == FIT_NONE)
        return dio_fail(error, DIO_ERROR_REFUSED, _("%s does not fit %s"), _(type->label),
                        _(port.field->label));

    dio_object_peek(port.object, port.field, &peeked);
    if (port.component != DIO_WHOLE)
        peeked = DIO_VALUE(DOUBLE, .number = dio_value_get_component(&peeked, port.component));
    dio_value_copy(&peeked, now);
    made->object = make_engine(self, type, made->field, now, as_source ? (DioPort){0} : port);
    return type != &dio_sync_type || aim_sync(self, made->object, port, as_source, error);
}

/* Some engines need more of the object than the one field: the outputs of a Morph start as the
 * mesh is, and a LookAt stands where its transform does. */
static gboolean attach_siblings(DioDocument *self, DioObject *engine, DioPort target,
                                GError **error)
{
    const DioField *translation = dio_object_find_field(target.object, "translation");
    if (dio_object_find_field(engine, "position") && translation && translation != target.field)
        return dio_edit_connect(self, dio_port(target.object, "translation"),
                                dio_port(engine, "position"), error);

    for (const DioField *output = engine->type->fields; output->name; output++) {
        g_autofree char *name = g_strconcat("from-", output->name, NULL);
        const DioField *sibling = dio_object_find_field(target.object, output->name);
        DioValue value;
        if (!sibling || !dio_object_find_field(engine, name) ||
            dio_object_is_driven(target.object, sibling))
            continue;

        dio_object_peek_authored(target.object, sibling, &value);
        if (!dio_edit_set_named(self, engine, name, &value, error) ||
            !dio_edit_connect(self, dio_port(engine, output->name),
                              dio_port(target.object, output->name), error))
            return FALSE;
    }
    return TRUE;
}

static gboolean name_track(DioDocument *self, DioObject *track, DioPort target, GError **error)
{
    g_autofree char *object = dio_object_get_title(target.object),
                    *field = dio_port_get_label(target);
    g_autofree char *wanted =
        g_strdup_printf(C_("an object's name and one of its fields", "%s %s Keys"), object, field);
    g_autofree char *name = dio_document_make_name(self, wanted);
    return dio_edit_set_named(self, track, "name", &DIO_VALUE_STRING(name), error);
}

/* A Counter goes round the choices that there are: a Switch's children, or an enum's. */
static gboolean limit_counter(DioDocument *self, DioObject *counter, DioPort target, GError **error)
{
    guint count = target.field->choices ? dio_choices_count(target.field->choices) : 0;
    DioValue initial;

    if (target.object->type == &dio_switch_type && target.field->kind == DIO_KIND_INT)
        count = dio_node_get_children(DIO_NODE(target.object))->length;
    if (count == 0)
        return TRUE;
    dio_object_peek(counter, dio_object_find_field(counter, "initial"), &initial);
    initial.integer = MAX(initial.integer, 0);
    return dio_edit_set_named(self, counter, "initial", &initial, error) &&
           dio_edit_set_named(self, counter, "maximum", &DIO_VALUE(INT, .integer = count - 1),
                              error);
}

/* An effect goes on top of what already drives the field, so that several can take turns. */
static gboolean chain_effect(DioDocument *self, DioObject *engine, DioPort target, GError **error)
{
    const DioWire *wire = dio_wire_find(target);
    return !wire || !dio_object_is_a(engine, &dio_effect_type) ||
           dio_edit_connect(self, wire->source, dio_port(engine, "before"), error);
}

gpointer dio_edit_drive(DioDocument *self, DioPort target, const DioType *type, GError **error)
{
    g_auto(DioValue) now = {0};
    DioPort source;

    dio_document_begin(self, _("Drive Field"));
    gboolean ok = make_for_port(self, type, target, FALSE, &source, &now, error) &&
                  attach_siblings(self, source.object, target, error) &&
                  chain_effect(self, source.object, target, error) &&
                  dio_edit_connect(self, source, target, error);
    if (ok && type == &dio_counter_type)
        ok = limit_counter(self, source.object, target, error);
    if (ok && type == &dio_keyframes_type)
        ok = name_track(self, source.object, target, error) &&
             dio_edit_put_key(self, (DioKeyframes *) source.object, dio_document_get_time(self),
                              &now, error);
    return dio_document_end(self, ok) ? source.object : NULL;
}

gpointer dio_edit_feed(DioDocument *self, DioPort source, const DioType *type, GError **error)
{
    g_auto(DioValue) now = {0};
    DioPort target;

    dio_document_begin(self, _("Add Engine"));
    const gboolean ok = make_for_port(self, type, source, TRUE, &target, &now, error) &&
                        dio_edit_connect(self, source, target, error);
    return dio_document_end(self, ok) ? target.object : NULL;
}

/* The engine by which an event changes @target, or NULL where that wants the time itself. */
static const DioType *choose_reaction(DioPort target)
{
    const DioKind kind = dio_port_get_kind(target);

    if (target.field->unit == DIO_UNIT_SECONDS || target.field->flags & DIO_FIELD_MULTI ||
        (kind == DIO_KIND_DOUBLE && dio_object_is_engine(target.object)))
        return NULL;
    if (kind == DIO_KIND_INT || kind == DIO_KIND_ENUM)
        return &dio_counter_type;
    if (kind == DIO_KIND_BOOL)
        return &dio_toggle_type;
    return kind == DIO_KIND_STRING ? &dio_type_text_type : &dio_fade_type;
}

gboolean dio_edit_wire(DioDocument *self, DioPort source, DioPort target, GError **error)
{
    const DioType *type = dio_field_is_event(source.field) ? choose_reaction(target) : NULL;
    if (!type)
        return dio_edit_connect(self, source, target, error);

    dio_document_begin(self, _("Connect"));
    DioObject *engine = dio_edit_drive(self, target, type, error);
    return dio_document_end(
        self, engine && dio_edit_connect(self, source, dio_port(engine, "trigger"), error));
}

void dio_edit_disconnect_field(DioDocument *self, gpointer object, const DioField *field)
{
    dio_document_begin(self, _("Disconnect"));
    for (DioWire *wire = dio_object_get_wires_in(object), *next; wire; wire = next) {
        next = wire->next_in;
        if (wire->target.field == field)
            dio_edit_disconnect(self, wire->target);
    }
    dio_document_commit(self);
}

/* The rest of an effect's chain closes up. */
static gboolean delete_engine(DioDocument *self, DioObject *engine, GError **error)
{
    const DioWire *before = dio_object_is_a(engine, &dio_effect_type)
                                ? dio_wire_find(dio_port(engine, "before"))
                                : NULL;

    dio_document_begin(self, _("Delete"));
    for (DioWire *wire = before ? dio_object_get_wires_out(engine) : NULL, *next; wire;
         wire = next) {
        next = wire->next_out;
        if (dio_port_equal(wire->source, dio_port(engine, "value")))
            dio_edit_connect(self, before->source, wire->target, NULL);
    }
    return dio_document_end(self, dio_edit_delete(self, engine, error));
}

gboolean dio_edit_remove_from_wiring(DioDocument *self, gpointer object, GError **error)
{
    if (dio_object_is_engine(object))
        return !dio_document_owns(self, object) || delete_engine(self, object, error);

    dio_document_begin(self, _("Disconnect"));
    for (DioWire *wire;
         (wire = dio_object_get_wires_in(object)) || (wire = dio_object_get_wires_out(object));)
        dio_edit_disconnect(self, wire->target);
    dio_document_commit(self);
    return TRUE;
}
