#include "building.h"

#include "formats/formats.h"

typedef struct {
    DioDocument *document;
    DioTransform *a, *b;
    GPtrArray *both;
    const DioField *field;
    guint n_steps;
} Fixture;

static void set_up(Fixture *self, gconstpointer data)
{
    DioDocument *document = self->document = dio_document_new();

    self->a = build_box(document, build_root(document));
    self->b = build_box(document, build_root(document));
    self->both = build_list(self->a, self->b, NULL);
    self->field = dio_object_find_field(self->a, "translation");
    dio_edit_set(document, self->a, self->field, &DIO_VALUE(VEC3, .vec3 = {1, 2, 3}), NULL);
    dio_edit_set(document, self->b, self->field, &DIO_VALUE(VEC3, .vec3 = {4, 5, 3}), NULL);
    self->n_steps = dio_document_get_position(document);
}

static void tear_down(Fixture *self, gconstpointer data)
{
    g_ptr_array_unref(self->both);
    g_object_unref(self->document);
}

static void assert_at(const DioTransform *transform, double x, double y, double z)
{
    g_assert_cmpfloat(dio_vec3_distance(transform->translation, dio_vec3(x, y, z)), ==, 0);
}

static gboolean edit_y(Fixture *self, DioNumberOperation operation, double operand)
{
    const DioValueEdit edit = {DIO_VALUE_EDIT_COMPONENT, .part = 1, .number = {operation, operand}};
    return dio_edit_values(self->document, self->both, self->field, &edit, NULL);
}

static void test_one_component_of_many(Fixture *self, gconstpointer data)
{
    DioValue value;

    g_assert_cmphex(dio_objects_peek(self->both, self->field, &value), ==, 0x3);
    g_assert_true(edit_y(self, DIO_NUMBER_ADD, 10));
    assert_at(self->a, 1, 12, 3);
    assert_at(self->b, 4, 15, 3);
    g_assert_true(edit_y(self, DIO_NUMBER_SET, 7));
    assert_at(self->a, 1, 7, 3);
    assert_at(self->b, 4, 7, 3);
    g_assert_cmphex(dio_objects_peek(self->both, self->field, &value), ==, 0x1);
    g_assert_cmpuint(dio_document_get_position(self->document), ==, self->n_steps + 2);
}

static void test_failure_changes_nothing(Fixture *self, gconstpointer data)
{
    /* 2 times this is finite, and 5 times it is not. */
    g_assert_false(edit_y(self, DIO_NUMBER_MULTIPLY, G_MAXDOUBLE / 3));
    assert_at(self->a, 1, 2, 3);
    g_assert_cmpuint(dio_document_get_position(self->document), ==, self->n_steps);
}

static void test_reset(Fixture *self, gconstpointer data)
{
    g_assert_false(dio_objects_are_default(self->both, self->field));
    dio_edit_values(self->document, self->both, self->field, &(DioValueEdit){DIO_VALUE_EDIT_RESET},
                    NULL);
    g_assert_true(dio_objects_are_default(self->both, self->field));
}

static void input(Fixture *self, DioGesture *gesture, DioEditPhase how)
{
    dio_gesture_begin(gesture, self->document, how, "Nudge");
    dio_gesture_end(gesture, self->document, how,
                    how >= DIO_PHASE_FINISH || edit_y(self, DIO_NUMBER_ADD, 1));
}

static void test_gestures(Fixture *self, gconstpointer data)
{
    static const struct {
        DioEditPhase input;
        guint steps;
        double y;
    } script[] = {
        {DIO_PHASE_DRAG, 0, 3},   {DIO_PHASE_DRAG, 0, 4}, {DIO_PHASE_CANCEL, 0, 2},
        {DIO_PHASE_DRAG, 0, 3},   {DIO_PHASE_DRAG, 0, 4}, {DIO_PHASE_FINISH, 1, 4},
        {DIO_PHASE_FINISH, 1, 4}, {DIO_PHASE_ONCE, 2, 5}, {DIO_PHASE_MORE, 2, 6},
        {DIO_PHASE_ONCE, 3, 7},
    };
    DioGesture gesture = {0};

    for (gsize i = 0; i < G_N_ELEMENTS(script); i++) {
        input(self, &gesture, script[i].input);
        g_assert_cmpuint(dio_document_get_position(self->document), ==,
                         self->n_steps + script[i].steps);
        assert_at(self->a, 1, script[i].y, 3);
    }
    dio_document_go_to(self->document, self->n_steps);
    assert_at(self->b, 4, 5, 3);
}

static void test_mask_bit(Fixture *self, gconstpointer data)
{
    dio_edit_set_named(self->document, self->a, "mask", &DIO_VALUE(MASK, .mask = 0x80000001), NULL);
    dio_edit_values(self->document, self->both, dio_object_find_field(self->a, "mask"),
                    &(DioValueEdit){DIO_VALUE_EDIT_KEY, .part = 31}, NULL);
    g_assert_cmphex(DIO_NODE(self->a)->mask, ==, 1);
    g_assert_cmphex(DIO_NODE(self->b)->mask, ==, 0x7fffffff);
}

static void test_arrays(void)
{
    static const float start[] = {1, 2, 3, 4}, expected[] = {3, 4, 3, 14};
    const DioValueEdit edits[] = {
        {DIO_VALUE_EDIT_INSERT, .in_array = TRUE, .element = G_MAXSIZE},
        {DIO_VALUE_EDIT_COMPONENT, .part = 1, .number = {DIO_NUMBER_ADD, 10}, .in_array = TRUE,
         .element = 2},
        {DIO_VALUE_EDIT_REMOVE, .in_array = TRUE, .element = 0},
        {DIO_VALUE_EDIT_REMOVE, .in_array = TRUE, .element = 2},
    };
    g_auto(DioValue) value = DIO_VALUE_ARRAY(VEC2F, g_bytes_new_static(start, sizeof start));

    for (gsize i = 0; i < G_N_ELEMENTS(edits); i++)
        dio_value_edit_apply(&edits[i], (DioRange){0}, &value);
    g_assert_cmpmem(g_bytes_get_data(value.array, NULL), g_bytes_get_size(value.array), expected,
                    sizeof expected);
}

static void test_text_arrays(void)
{
    g_auto(DioValue) value = DIO_VALUE_ARRAY(STRING, NULL);
    const DioValueEdit insert = {DIO_VALUE_EDIT_INSERT, .in_array = TRUE, .element = G_MAXSIZE};
    const DioValueEdit replace = {DIO_VALUE_EDIT_REPLACE, &DIO_VALUE_STRING("note"),
                                  .in_array = TRUE};
    DioValue element;

    dio_value_edit_apply(&insert, (DioRange){0}, &value);
    dio_value_edit_apply(&replace, (DioRange){0}, &value);
    dio_value_edit_apply(&insert, (DioRange){0}, &value);
    dio_value_peek_element(&value, 1, &element);
    g_assert_cmpstr(element.string, ==, "note");
}

static void test_a_chosen_file_replaces_an_embedded_one(Fixture *self, gconstpointer data)
{
    DioObject *texture = dio_edit_create(self->document, dio_type_find("Texture"));
    g_autoptr(GPtrArray) objects = dio_objects_new_one(texture);
    g_autoptr(GBytes) bytes = g_bytes_new_static("image", 5);
    const DioField *embedded = dio_object_find_field(texture, "data");

    dio_edit_set(self->document, texture, embedded, &DIO_VALUE_ARRAY(BYTE, bytes), NULL);
    g_assert_true(dio_edit_values(
        self->document, objects, dio_object_find_field(texture, "file"),
        &(DioValueEdit){DIO_VALUE_EDIT_REPLACE, &DIO_VALUE_FILE("/new.png")}, NULL));
    g_assert_true(dio_object_is_default(texture, embedded));
    dio_document_undo(self->document);
    g_assert_false(dio_object_is_default(texture, embedded));
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    dio_init();
    g_test_add("/value-edit/one-component-of-many", Fixture, NULL, set_up,
               test_one_component_of_many, tear_down);
    g_test_add("/value-edit/failure-changes-nothing", Fixture, NULL, set_up,
               test_failure_changes_nothing, tear_down);
    g_test_add("/value-edit/reset", Fixture, NULL, set_up, test_reset, tear_down);
    g_test_add("/value-edit/gestures", Fixture, NULL, set_up, test_gestures, tear_down);
    g_test_add("/value-edit/mask-bit", Fixture, NULL, set_up, test_mask_bit, tear_down);
    g_test_add("/value-edit/embedded-file", Fixture, NULL, set_up,
               test_a_chosen_file_replaces_an_embedded_one, tear_down);
    g_test_add_func("/value-edit/arrays", test_arrays);
    g_test_add_func("/value-edit/text-arrays", test_text_arrays);
    return g_test_run();
}
