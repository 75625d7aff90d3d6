/* Whatever is in the registry gets the generic machinery: this walks all of it. */
#include "edit/clipboard.h"
#include "edit/structure.h"
#include "tests/common.h"

static gboolean is_creatable(const DioType *type)
{
    return !(type->flags & DIO_TYPE_ABSTRACT) && type != &dio_scene_type &&
           !dio_type_is_a(type, &dio_use_type);
}

static const DioType *find_creatable(const DioType *ancestor)
{
    guint count;
    const DioType *const *types = dio_type_list(&count);
    for (guint i = 0; i < count; i++)
        if (is_creatable(types[i]) &&
            (types[i] == ancestor ||
             (!(types[i]->flags & DIO_TYPE_INTERNAL) && dio_type_is_a(types[i], ancestor))))
            return types[i];
    g_error("nothing is a %s", ancestor->name);
}

static void assert_text(DioDocument *document, const char *expected)
{
    g_autofree char *text = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(text, ==, expected);
}

static void change_fields(DioDocument *document, gpointer object);

/* Changes the field in one step, and checks that the file shows it, and undo and redo too. */
static void change_field(DioDocument *document, gpointer object, const DioField *field)
{
    g_autofree char *before = common_to_text(dio_document_get_scene(document));
    g_autoptr(GError) error = NULL;
    g_auto(DioValue) value = {0};
    DioLink *link = NULL;
    dio_document_begin(document, "Test");
    if (dio_field_is_reference(field)) {
        link = dio_edit_link(document, object, field, DIO_APPEND,
                             dio_edit_create(document, find_creatable(field->target)), &error);
    } else {
        common_random_value(object, field, &value);
        dio_edit_set(document, object, field, &value, &error);
    }
    dio_document_commit(document);
    g_assert_no_error(error);

    g_autofree char *after = common_to_text(dio_document_get_scene(document));
    g_assert_cmpstr(before, !=, after);
    g_assert_true(dio_document_undo(document));
    assert_text(document, before);
    g_assert_true(dio_document_redo(document));
    assert_text(document, after);
    if (link && link->use)
        change_fields(document, link->use);
}

static void change_fields(DioDocument *document, gpointer object)
{
    const DioTypeInfo *info = DIO_OBJECT(object)->type->info;
    for (guint i = 0; i < info->n_fields; i++)
        if (dio_field_is_authored(info->fields[i]) &&
            !(dio_field_is_reference(info->fields[i]) && dio_object_is_a(object, &dio_use_type)))
            change_field(document, object, info->fields[i]);
}

static void assert_same(const DioObject *a, const DioObject *b)
{
    g_assert_true(a->type == b->type);
    for (guint i = 0; i < a->type->info->n_fields; i++) {
        const DioField *field = a->type->info->fields[i];
        if (!dio_field_is_authored(field) || (field->flags & DIO_FIELD_WEAK))
            continue;
        if (!dio_field_is_reference(field)) {
            DioValue ours, theirs;
            dio_object_peek_authored(a, field, &ours);
            dio_object_peek_authored(b, field, &theirs);
            g_assert_cmpstr(dio_value_equal(&ours, &theirs) ? NULL : field->name, ==, NULL);
            continue;
        }
        const DioLinks *ours = dio_object_get_links(a, field),
                       *theirs = dio_object_get_links(b, field);
        g_assert_cmpuint(ours->length, ==, theirs->length);
        for (guint j = 0; j < ours->length; j++) {
            assert_same(dio_links_target(ours, j), dio_links_target(theirs, j));
            if (dio_links_at(ours, j)->use)
                assert_same(&dio_links_at(ours, j)->use->object,
                            &dio_links_at(theirs, j)->use->object);
        }
    }
}

static void check_type(gconstpointer data)
{
    g_autoptr(DioDocument) document = dio_document_new();
    const DioField *holds_anything = dio_type_find_field(&dio_group_type, "foreign-objects");
    g_assert_true(
        dio_edit_add(document, dio_document_get_primary(document), &dio_group_type, NULL, NULL));
    DioNode *holder =
        dio_path_get_node(dio_selection_get_primary(dio_document_get_selection(document)));
    DioObject *object = dio_edit_create(document, data);
    g_assert_nonnull(dio_edit_link(document, holder, holds_anything, 0, object, NULL));
    change_fields(document, object);

    const char *path = common_write(common_new_folder(), "a.diorama", "");
    g_assert_true(dio_document_save(document, path, NULL));
    g_autoptr(DioDocument) reopened = dio_document_open(path, NULL, NULL);
    g_autofree char *saved = common_read(path);
    assert_same(object, common_find(reopened, object->id));
    assert_text(reopened, saved);

    g_autoptr(DioDocument) other = dio_document_new();
    g_autofree char *copied = dio_edit_copy(document, dio_document_get_selected(document));
    g_assert_true(dio_edit_paste(other, dio_document_get_primary(other), copied, NULL));
    assert_same(
        &holder->object,
        &dio_path_get_node(dio_selection_get_primary(dio_document_get_selection(other)))->object);
}

static void test_descriptors_are_complete(void)
{
    guint count;
    const DioType *const *types = dio_type_list(&count);
    for (guint i = 0; i < count; i++) {
        const DioType *type = types[i];
        g_assert_true(type->label && type->description && type->icon &&
                      g_ascii_isupper(type->name[0]));
        g_assert_true(type->klass || !type->parent || !type->parent->klass);
        for (guint j = 0; j < type->info->n_fields; j++) {
            const DioField *field = type->info->fields[j];
            g_assert_true(g_regex_match_simple("^[a-z][a-z0-9-]*$", field->name, 0, 0) &&
                          field->label && field->tooltip);
            g_assert_true(dio_type_find_field(type, field->name) == field &&
                          !g_str_equal(field->name, "type"));
            if (dio_field_is_reference(field) || !dio_field_is_authored(field))
                continue;
            DioValue initial;
            dio_object_peek_default(type->info->prototype, field, &initial);
            g_assert_true(dio_object_accepts(type->info->prototype, field, &initial, NULL));
        }
    }
}

static void add_type_tests(void)
{
    guint count;
    const DioType *const *types = dio_type_list(&count);
    for (guint i = 0; i < count; i++) {
        g_autofree char *name = g_strconcat("/registry/", types[i]->name, NULL);
        if (is_creatable(types[i]))
            g_test_add_data_func(name, types[i], check_type);
    }
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/registry/descriptors-are-complete", test_descriptors_are_complete);
    add_type_tests();
    return common_run();
}
