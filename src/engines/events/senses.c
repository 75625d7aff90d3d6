#include "engines/events/senses.h"

#include "core/wire.h"
#include "scene/pick/pick.h"

/* A sensor that the pointer is over or holds, or that a key holds. */
typedef struct {
    DioPath *path; /* owned */
    guint code;
    DioGrip grip;
    DioMat4 from_world; /* into the grip's space */
} Contact;

struct DioSenses {
    DioEventLog *log;
    GArray *hovered, *held, *keyed; /* of Contact */
    DioVec3 point;                  /* what the pointer is over */
};

static void clear_contact(gpointer data)
{
    dio_path_unref(((Contact *) data)->path);
}

static GArray *contacts_new(void)
{
    GArray *contacts = g_array_new(FALSE, FALSE, sizeof(Contact));
    g_array_set_clear_func(contacts, clear_contact);
    return contacts;
}

static DioSensor *get_sensor(const DioPath *path)
{
    return (DioSensor *) dio_path_get_node(path);
}

static DioSensor *sensor_at(const GArray *contacts, guint index)
{
    return get_sensor(g_array_index(contacts, Contact, index).path);
}

static gboolean has_sensor(const GArray *contacts, const DioSensor *sensor)
{
    for (guint i = 0; i < contacts->len; i++)
        if (sensor_at(contacts, i) == sensor)
            return TRUE;
    return FALSE;
}

DioSenses *dio_senses_new(DioEventLog *log)
{
    DioSenses *self = g_new(DioSenses, 1);
    *self = (DioSenses){log, contacts_new(), contacts_new(), contacts_new()};
    return self;
}

void dio_senses_free(DioSenses *self)
{
    g_array_unref(self->hovered);
    g_array_unref(self->held);
    g_array_unref(self->keyed);
    g_free(self);
}

/* The sensor's state, stamped for an event at @time. */
static DioSensorState begin_event(DioSenses *self, const DioSensor *sensor, double time)
{
    const double stamp = dio_event_log_stamp(self->log, time);
    DioSensorState state = dio_sensor_get_state(sensor, stamp);
    state.time = stamp;
    return state;
}

static gboolean is_awake(const DioPath *path, const DioStage *stage)
{
    return path->parent && get_sensor(path)->enabled && dio_path_is_in_play(path, stage->view);
}

static gboolean takes_pointer(const DioSensor *sensor)
{
    return sensor->node.object.type == &dio_touch_sensor_type || dio_sensor_drags(sensor);
}

/* Adds the sensors in the node at @parent. Going by their uses is quicker than by its children. */
static void add_sensors_in(const GPtrArray *sensors, DioPath *parent, const DioStage *stage,
                           GArray *contacts)
{
    for (guint i = 0; i < sensors->len; i++) {
        DioSensor *sensor = sensors->pdata[i];
        DioLink *link = sensor->node.object.users;

        while (link && link->owner != parent->link->target)
            link = link->next_user;
        if (!link)
            continue;

        const Contact contact = {dio_path_new_child(parent, link)};
        if (is_awake(contact.path, stage))
            g_array_append_val(contacts, contact);
        else
            dio_path_unref(contact.path);
    }
}

static GArray *find_under(DioSenses *self, const DioStage *stage, DioVec2 pixel)
{
    const GPtrArray *places = dio_event_log_get_roster(self->log)->sensors;
    g_autoptr(GPtrArray) sensors = g_ptr_array_new();
    GArray *contacts = contacts_new();

    for (guint i = 0; i < places->len; i++) {
        DioSensor *sensor = get_sensor(places->pdata[i]);
        if (takes_pointer(sensor) && (i == 0 || sensor != get_sensor(places->pdata[i - 1])))
            g_ptr_array_add(sensors, sensor);
    }
    if (sensors->len == 0)
        return contacts;

    g_autoptr(GArray) hits =
        dio_pick(stage, NULL, pixel,
                 DIO_PICK_NEAREST | DIO_PICK_LOCKED | DIO_PICK_INTO_PROXIES | DIO_PICK_SOLID, NULL);
    if (hits->len == 0)
        return contacts;
    self->point = g_array_index(hits, DioHit, 0).point;
    for (DioPath *path = g_array_index(hits, DioHit, 0).path; path && contacts->len == 0;
         path = path->parent)
        add_sensors_in(sensors, path, stage, contacts);
    return contacts;
}

static void log_over(DioSenses *self, const GArray *contacts, const GArray *except, gboolean over,
                     double time)
{
    for (guint i = 0; i < contacts->len; i++) {
        DioSensor *sensor = sensor_at(contacts, i);
        if (has_sensor(except, sensor))
            continue;

        DioSensorState state = begin_event(self, sensor, time);
        state.over = over;
        dio_event_log_add(self->log, sensor, &state);
    }
}

/* Takes @contacts. */
static void hover(DioSenses *self, GArray *contacts, double time)
{
    g_autoptr(GArray) before = self->hovered;

    for (guint i = contacts->len; self->held->len > 0 && i-- > 0;)
        if (!has_sensor(self->held, sensor_at(contacts, i)))
            g_array_remove_index(contacts, i);
    self->hovered = contacts;
    log_over(self, before, contacts, FALSE, time);
    log_over(self, contacts, before, TRUE, time);
}

/* The Transform above the sensor that it moves, or NULL. Borrowed. */
static const DioPath *find_moved(const DioPath *path)
{
    for (const DioPath *above = path->parent; above; above = above->parent)
        for (DioWire *wire = dio_object_get_wires_in(above->link->target); wire;
             wire = wire->next_in)
            if (wire->source.object == path->link->target)
                return above;
    return NULL;
}

/* A sensor that moves what it stands in works in the space outside that. */
static void take_hold(Contact *contact, const DioStage *stage, DioVec3 point, DioRay ray)
{
    const DioPath *moved = find_moved(contact->path);
    const DioPath *turned = moved ? moved : contact->path->parent;
    const DioField *pivot_field = dio_object_find_field(turned->link->target, "pivot");
    DioMat4 world = dio_mat4_identity, inner = dio_mat4_identity;
    DioValue pivot = DIO_VALUE(VEC3, .vec3 = {0});

    dio_stage_get_world(stage, moved ? moved : contact->path, &world);
    dio_stage_get_inner_world(stage, turned, &inner);
    if (pivot_field)
        dio_object_peek(turned->link->target, pivot_field, &pivot);
    if (!dio_mat4_invert(&world, &contact->from_world))
        contact->from_world = dio_mat4_identity;

    const DioMat4 *into = &contact->from_world;
    contact->grip.point = dio_mat4_transform_point(into, point);
    contact->grip.centre =
        dio_mat4_transform_point(into, dio_mat4_transform_point(&inner, pivot.vec3));
    contact->grip.towards_eye =
        dio_vec3_normalize(dio_mat4_transform_vector(into, dio_vec3_scale(ray.direction, -1)));
}

static void drag(DioSenses *self, const Contact *contact, DioRay ray, double time)
{
    DioSensor *sensor = get_sensor(contact->path);
    DioSensorState state = begin_event(self, sensor, time);
    const DioRay local = {
        dio_mat4_transform_point(&contact->from_world, ray.origin),
        dio_vec3_normalize(dio_mat4_transform_vector(&contact->from_world, ray.direction))};

    dio_sensor_drag(sensor, &contact->grip, local, &state);
    dio_event_log_add(self->log, sensor, &state);
}

void dio_senses_move(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time)
{
    gboolean dragging = FALSE;

    for (guint i = 0; i < self->held->len; i++) {
        if (dio_sensor_drags(sensor_at(self->held, i))) {
            drag(self, &g_array_index(self->held, Contact, i),
                 dio_view_get_ray(stage->view, pixel.x, pixel.y), time);
            dragging = TRUE;
        }
    }
    if (!dragging)
        hover(self, find_under(self, stage, pixel), time);
}

void dio_senses_leave(DioSenses *self, double time)
{
    hover(self, contacts_new(), time);
}

static void end_press(DioSenses *self, gboolean may_click, double time)
{
    for (guint i = 0; i < self->held->len; i++) {
        DioSensor *sensor = sensor_at(self->held, i);
        DioSensorState state = begin_event(self, sensor, time);

        dio_sensor_state_set_active(&state, FALSE);
        if (may_click && has_sensor(self->hovered, sensor))
            dio_sensor_state_count(&state);
        dio_event_log_add(self->log, sensor, &state);
    }
    g_array_set_size(self->held, 0);
}

gboolean dio_senses_press(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time)
{
    end_press(self, FALSE, time);
    dio_senses_move(self, stage, pixel, time);
    for (guint i = 0; i < self->hovered->len; i++) {
        Contact contact = {dio_path_ref(g_array_index(self->hovered, Contact, i).path)};
        DioSensor *sensor = get_sensor(contact.path);
        DioSensorState state = begin_event(self, sensor, time);

        contact.grip.before = state;
        take_hold(&contact, stage, self->point, dio_view_get_ray(stage->view, pixel.x, pixel.y));
        g_array_append_val(self->held, contact);
        dio_sensor_state_set_active(&state, TRUE);
        dio_event_log_add(self->log, sensor, &state);
    }
    return self->held->len > 0;
}

void dio_senses_release(DioSenses *self, const DioStage *stage, DioVec2 pixel, double time)
{
    dio_senses_move(self, stage, pixel, time);
    end_press(self, TRUE, time);
}

DioReach dio_senses_get_reach(const DioSenses *self)
{
    const GArray *contacts = self->held->len > 0 ? self->held : self->hovered;

    for (guint i = 0; i < contacts->len; i++)
        if (dio_sensor_drags(sensor_at(contacts, i)))
            return contacts == self->held ? DIO_REACH_DRAGGING : DIO_REACH_DRAG;
    return contacts->len > 0 ? DIO_REACH_TOUCH : DIO_REACH_NONE;
}

gboolean dio_senses_press_key(DioSenses *self, const DioStage *stage, guint code, const char *name,
                              const char *text, double time)
{
    const GPtrArray *places = dio_event_log_get_roster(self->log)->sensors;
    const DioSensor *latest = NULL;

    /* A held key repeats. */
    for (guint i = 0; i < self->keyed->len; i++)
        if (g_array_index(self->keyed, Contact, i).code == code)
            return TRUE;

    for (guint i = 0; i < places->len; i++) {
        DioSensor *sensor = get_sensor(places->pdata[i]);
        if (sensor == latest || sensor->node.object.type != &dio_key_sensor_type ||
            !dio_key_sensor_matches(sensor, name, text) || !is_awake(places->pdata[i], stage))
            continue;

        const Contact contact = {dio_path_ref(places->pdata[i]), code};
        DioSensorState state = begin_event(self, sensor, time);
        g_array_append_val(self->keyed, contact);
        dio_sensor_state_set_active(&state, TRUE);
        dio_sensor_state_count(&state);
        dio_event_log_add(self->log, sensor, &state);
        latest = sensor;
    }
    return latest != NULL;
}

void dio_senses_release_key(DioSenses *self, guint code, double time)
{
    for (guint i = self->keyed->len; i-- > 0;) {
        if (g_array_index(self->keyed, Contact, i).code != code)
            continue;

        g_autoptr(DioPath) path = dio_path_ref(g_array_index(self->keyed, Contact, i).path);
        g_array_remove_index(self->keyed, i);
        if (!has_sensor(self->keyed, get_sensor(path))) {
            DioSensorState state = begin_event(self, get_sensor(path), time);
            dio_sensor_state_set_active(&state, FALSE);
            dio_event_log_add(self->log, get_sensor(path), &state);
        }
    }
}

/* To the middle of the sensor's parent, or to its origin if it has nothing to draw. */
static double measure_distance(const DioPath *path, const DioStage *stage)
{
    const DioBound bound = dio_path_get_bound(path->parent, stage->view);
    DioMat4 world;

    dio_path_get_world(path, stage->view, &world);
    return dio_vec3_distance(dio_view_get_eye(stage->view),
                             bound.radius < 0 ? dio_mat4_column(&world, 3) : bound.center);
}

/* @distance is HUGE_VAL for a sensor that is asleep. */
static gboolean log_distance(DioSenses *self, DioSensor *sensor, double distance, double time)
{
    const DioSensorState known = dio_sensor_get_state(sensor, HUGE_VAL);
    const gboolean near = distance <= dio_proximity_sensor_get_range(sensor);

    if (near == known.active && (!isfinite(distance) || distance == known.distance))
        return FALSE;

    DioSensorState state = begin_event(self, sensor, time);
    if (isfinite(distance))
        state.distance = distance;
    if (near != state.active)
        dio_sensor_state_set_active(&state, near);
    dio_event_log_add(self->log, sensor, &state);
    return TRUE;
}

gboolean dio_senses_follow_eye(DioSenses *self, const DioStage *stage, double time)
{
    const GPtrArray *places = dio_event_log_get_roster(self->log)->sensors;
    double nearest = HUGE_VAL;
    gboolean news = FALSE;

    /* Only the viewer's own hand may cut a replay short. */
    for (guint i = 0; i < places->len && !dio_event_log_is_ahead(self->log, time); i++) {
        DioSensor *sensor = get_sensor(places->pdata[i]);
        if (sensor->node.object.type != &dio_proximity_sensor_type)
            continue;
        if (is_awake(places->pdata[i], stage))
            nearest = fmin(nearest, measure_distance(places->pdata[i], stage));
        if (i + 1 == places->len || get_sensor(places->pdata[i + 1]) != sensor) {
            news |= log_distance(self, sensor, nearest, time);
            nearest = HUGE_VAL;
        }
    }
    return news;
}

void dio_senses_let_go(DioSenses *self, double time)
{
    end_press(self, FALSE, time);
    dio_senses_leave(self, time);
    while (self->keyed->len > 0)
        dio_senses_release_key(self, g_array_index(self->keyed, Contact, 0).code, time);
}
