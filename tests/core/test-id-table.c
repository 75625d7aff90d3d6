#include "core/id-table.h"
#include "tests/common.h"

#define N_IDS 3000

/* Dense serials, serials that the array reaches only later or never, and near misses. */
static char *make_id(guint i)
{
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyz";
    static const guint strides[] = {1, 3, 20000, 1, 1};
    char *id = g_strdup("_00000");
    guint number = i * strides[i % 5];

    for (int at = DIO_ID_LENGTH - 1; at > 0; at--, number /= 36)
        id[at] = digits[number % 36];
    if (i % 5 == 3)
        id[0] = 'x';
    if (i % 5 == 4)
        id[1] = 'A';
    return id;
}

static void assert_holds(const DioIdTable *table, GHashTable *expected)
{
    g_autoptr(GPtrArray) list = dio_id_table_list_by_address(table);
    g_autoptr(GHashTable) seen = g_hash_table_new(NULL, NULL);
    DioIdIter iter = {table};

    g_assert_cmpuint(table->count, ==, g_hash_table_size(expected));
    for (DioObject *object; (object = dio_id_iter_next(&iter));) {
        g_assert_true(g_hash_table_lookup(expected, object->id) == object);
        g_assert_true(g_hash_table_add(seen, object));
    }
    g_assert_null(dio_id_iter_next(&iter));
    for (guint i = 0; i < list->len; i++)
        g_assert_true(g_hash_table_remove(seen, list->pdata[i]));
    g_assert_cmpuint(list->len, ==, table->count);
    g_assert_cmpuint(g_hash_table_size(seen), ==, 0);
}

static void test_agrees_with_a_hash_table(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(16);
    g_autoptr(GHashTable) expected = g_hash_table_new(g_str_hash, g_str_equal);
    g_autofree DioObject *objects = g_new0(DioObject, N_IDS);
    DioIdTable table;

    dio_id_table_init(&table);
    for (guint i = 0; i < N_IDS; i++)
        objects[i].id = make_id(i);
    for (guint step = 0; step < 10 * N_IDS; step++) {
        DioObject *object = &objects[g_rand_int_range(random, 0, N_IDS)];
        const DioObject *held = g_hash_table_lookup(expected, object->id);

        g_assert_true(dio_id_table_find(&table, object->id) == held);
        if (held) {
            dio_id_table_remove(&table, held);
            g_hash_table_remove(expected, held->id);
        } else {
            dio_id_table_add(&table, object);
            g_hash_table_insert(expected, object->id, object);
        }
        if (step % 1000 == 0)
            assert_holds(&table, expected);
    }
    g_assert_cmpuint(table.serials->len, <, 6 * N_IDS);
    dio_id_table_clear(&table);
    for (guint i = 0; i < N_IDS; i++)
        g_free(objects[i].id);
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/id-table/agrees-with-a-hash-table", test_agrees_with_a_hash_table);
    return common_run();
}
