#include "theatre.h"

DioDocument *document;
DioLive *live;

void theatre_take(DioDocument *opened)
{
    g_clear_object(&document);
    document = opened;
    live = opened ? dio_live_get(opened) : NULL;
}

void theatre_open(const char *objects, const char *connections)
{
    theatre_take(common_open(objects, connections));
}

static void run(gconstpointer test)
{
    (*(void (*const *)(void)) test)();
    theatre_take(NULL);
}

void theatre_add(const char *path, void (*test)(void))
{
    g_test_add_data_func_full(path, g_memdup2(&test, sizeof test), run, g_free);
}

static DioPort find(const char *text)
{
    g_autoptr(GError) error = NULL;
    DioPort port;

    dio_port_parse(dio_document_get_graph(document), text, &port, &error);
    g_assert_no_error(error);
    return port;
}

DioValue theatre_get(const char *port)
{
    DioValue value;
    dio_object_peek(find(port).object, find(port).field, &value);
    return value;
}

double theatre_number(const char *port)
{
    const DioValue value = theatre_get(port);
    return dio_value_get_component(&value, MAX(find(port).component, 0));
}

double theatre_number_at(const char *port, double time)
{
    dio_document_set_time(document, time);
    return theatre_number(port);
}

const char *theatre_text_at(const char *port, double time)
{
    dio_document_set_time(document, time);
    const DioValue value = theatre_get(port);
    return dio_value_get_string(&value);
}

void theatre_set(const char *port, double number)
{
    g_assert_true(dio_edit_set_named(document, find(port).object, find(port).field->name,
                                     &DIO_VALUE(DOUBLE, .number = number), NULL));
}

void theatre_click(const char *sensor, double time)
{
    dio_event_log_click(live->log, common_find(document, sensor), time);
}
