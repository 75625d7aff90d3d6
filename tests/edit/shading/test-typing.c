/* Text on its way from the shader editor to the document. */
#include "edit/shading/typing.h"
#include "scene/shader/shader.h"
#include "tests/common.h"

#define PLAIN "void main() { gl_FragColor = vec4(1.0); }"

static const char sample[] =
    "'world': {'type': 'Group', 'state': 'set'},"
    "'set': {'type': 'StateSet', 'attributes': ['program']},"
    "'program': {'type': 'Program', 'shaders': ['shader']},"
    "'shader': {'type': 'Shader', 'stage': 'fragment', 'source': '" PLAIN "'}";

static void wait_for(DioTyping *typing)
{
    while (dio_typing_is_waiting(typing))
        g_main_context_iteration(NULL, TRUE);
}

static void test_a_burst_is_one_step(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    DioShader *shader = common_find(document, "shader");
    g_autoptr(DioTyping) typing = dio_typing_new(document, shader);

    dio_typing_take(typing, g_strdup(PLAIN "/"));
    dio_typing_take(typing, g_strdup(PLAIN "//"));
    g_assert_cmpstr(shader->source, ==, PLAIN);
    wait_for(typing);
    g_assert_cmpstr(shader->source, ==, PLAIN "//");
    dio_typing_take(typing, g_strdup(PLAIN "// a"));
    dio_typing_finish(typing);
    g_assert_cmpstr(shader->source, ==, PLAIN "// a");
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 1);

    dio_typing_take(typing, g_strdup(PLAIN "// ab"));
    dio_typing_finish(typing);
    g_assert_cmpuint(dio_document_get_n_steps(document), ==, 2);
    dio_document_go_to(document, 0);
    g_assert_cmpstr(shader->source, ==, PLAIN);
}

static void test_it_stays_out_of_a_drag(void)
{
    g_autoptr(DioDocument) document = common_open(sample, "");
    DioShader *shader = common_find(document, "shader");
    g_autoptr(DioTyping) typing = dio_typing_new(document, shader);

    dio_typing_take(typing, g_strdup(PLAIN "//"));
    dio_document_begin(document, "Drag");
    dio_typing_finish(typing);
    dio_document_rollback(document);
    wait_for(typing);
    g_assert_cmpstr(shader->source, ==, PLAIN "//");
}

int main(int argc, char **argv)
{
    common_init(&argc, &argv);
    g_test_add_func("/typing/a-burst-is-one-step", test_a_burst_is_one_step);
    g_test_add_func("/typing/it-stays-out-of-a-drag", test_it_stays_out_of_a_drag);
    return common_run();
}
