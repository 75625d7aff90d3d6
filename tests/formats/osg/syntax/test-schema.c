#include "support.h"

static void test_lookup(void)
{
    const DioOsgClass *paged = dio_osg_class_find("osg::PagedLOD");
    const DioOsgClass *group = dio_osg_class_find("osg::Group");
    g_autoptr(DioOsgRecord) record = dio_osg_record_new(paged);

    g_assert_null(dio_osg_class_find("acme::Widget"));
    g_assert_true(dio_osg_class_is_a(paged, "osg::Node"));
    g_assert_false(dio_osg_class_is_a(group, "osg::LOD"));
    g_assert_true(dio_osg_class_find_property(paged, "Children") ==
                  dio_osg_class_find_property(group, "Children"));
    g_assert_cmpstr(dio_osg_record_get_word(record, "CenterMode"), ==, "USER_DEFINED_CENTER");
    g_assert_cmpfloat(dio_osg_record_get_number(record, "NodeMask"), ==, G_MAXUINT32);
    g_assert_cmpstr(dio_osg_class_find_array(DIO_OSG_UINT8, 4)->name, ==, "osg::Vec4ubArray");
    g_assert_null(dio_osg_class_find_array(DIO_OSG_FLOAT, 5));
}

static void test_shapes(void)
{
    g_autoptr(GRand) rand = g_rand_new_with_seed(1);
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++) {
        g_autoptr(DioOsgRecord) record = support_generate(classes[i], rand);
        g_autoptr(DioOsgRecord) node = support_hang(dio_osg_record_ref(record));

        g_assert_cmpint(node->klass->role, ==, DIO_OSG_ROLE_NODE);
        for (guint j = 0; j < classes[i]->n_properties; j++) {
            const DioOsgProperty *property = classes[i]->properties[j];

            g_assert_true(dio_osg_class_find_property(classes[i], property->name) == property);
            g_assert_true(dio_osg_type_accepts(property->type,
                                               dio_osg_class_get_default(classes[i], property)));
            g_assert_true(
                dio_osg_type_accepts(property->type, dio_osg_record_get_value(record, property)));
        }
    }
}

/* What OpenSceneGraph cannot carry, whatever the file. */
static const char *const unwritable_classes[] = {
    /* It crashes. */
    "osgAnimation::ActionStripAnimation", "osgManipulator::AntiSquish", "osgSim::ScalarBar",
    /* It loses its place in the file. */
    "osgGA::KeySwitchMatrixManipulator",
    /* It writes them under names that it cannot read. */
    "osg::NodeTrackerCallback", "osg::UpdateCallback", "osgGA::AnimationPathManipulator",
    "osgGA::DriveManipulator", "osgGA::UFOManipulator",
    /* Of any picture, it keeps only what a plain one has. */
    "osg::ImageS*",
    /* They make their children anew. */
    "osgParticle::*Effect", NULL};

static const char *const faults[] = {
    /* These classes put state of their own into their state sets. */
    "osg::StateSet.*List", "osg::StateSet.Name", "osg::StateSet.Render*", "osg::StateSet.Bin*",
    "osgText::Text3D.StateSet",
    /* A constructor makes these where a file has none. */
    "osgParticle::ModularEmitter.Counter", "osgParticle::ModularEmitter.Placer",
    "osgParticle::ModularEmitter.Shooter", "osgTerrain::Locator.EllipsoidModel",
    "osg::FloatArray.BufferObject",
    /* A particle gains a tile each time. */
    "osgParticle::*ParticleTemplate",
    /* The setter does nothing, or another undoes it. */
    "osgShadow::ShadowVolume.D*", "osgShadow::SoftShadowMap.PolygonOffset",
    "osgText::*.BackdropImplementation", "osg*::ImageLayer.FileName", NULL};

static gboolean is_among(const char *const *patterns, const char *name)
{
    while (*patterns && !g_pattern_match_simple(*patterns, name))
        patterns++;
    return *patterns != NULL;
}

/* OpenSceneGraph confuses the widgets of these two, once it has loaded both. */
static const char *const rivals[] = {"osgGA::", "osgUI::"};

/* Returns a group with a record of each class, which has no entries if @rand is NULL. */
static DioOsgRecord *make_all(GRand *rand, const char *const *left_out, const char *rival)
{
    DioOsgRecord *root = dio_osg_record_new_named("osg::Group");
    guint n_classes;
    const DioOsgClass *const *classes = dio_osg_class_list(&n_classes);

    for (guint i = 0; i < n_classes; i++) {
        if (classes[i]->is_abstract || is_among(unwritable_classes, classes[i]->name) ||
            is_among(left_out, classes[i]->name) || g_str_has_prefix(classes[i]->name, rival))
            continue;

        DioOsgRecord *record =
            rand ? support_generate(classes[i], rand) : dio_osg_record_new(classes[i]);
        dio_osg_record_append(root, "Children", dio_osg_object(support_hang(record)));
    }
    g_assert_cmpuint(dio_osg_record_get(root, "Children")->length, >, 350);
    return root;
}

static void assert_only_mipmaps_lost(const DioProblems *losses)
{
    for (guint i = 0; i < dio_problems_count(losses); i++)
        g_assert_nonnull(strstr(dio_problems_get(losses, i)->message, "Mipmaps"));
}

static void check_every_property(const DioOsgSyntax *syntax, const char *rival)
{
    static const char *const mipmaps[] = {"osg::Image.Mipmaps", "osg::Image.Data", NULL};
    /* Its field has no size, and so no heights. */
    static const char *const left_out[] = {"osgTerrain::HeightFieldLayer", NULL};
    g_autoptr(GRand) rand = g_rand_new_with_seed(7);
    g_autoptr(DioOsgRecord) root = make_all(rand, left_out, rival);
    g_autoptr(DioProblems) losses = dio_problems_new();
    g_autofree char *path = g_strconcat("all", syntax->extension, NULL);

    support_write(syntax, path, root, NULL, syntax->is_binary ? NULL : losses);
    assert_only_mipmaps_lost(losses);

    g_autoptr(DioOsgRecord) own = support_read(syntax, path, NULL);
    support_assert_same(root, own, 0, syntax->is_binary ? NULL : mipmaps);

    support_osgconv(path, "theirs.osgb", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(&dio_osg_osgb_syntax, "theirs.osgb", NULL);
    support_assert_same(own, theirs, 1e-5, faults);
}

static void test_every_property(gconstpointer rival)
{
    check_every_property(&dio_osg_osgb_syntax, rival);
    check_every_property(&dio_osg_osgt_syntax, rival);
}

/* The excuses above would hide a mistake in a state set. */
static void test_state_set(gconstpointer data)
{
    const DioOsgSyntax *syntax = data;
    g_autoptr(GRand) rand = g_rand_new_with_seed(3);
    g_autoptr(DioOsgRecord) root =
        support_hang(support_generate(dio_osg_class_find("osg::StateSet"), rand));
    g_autofree char *path = g_strconcat("state", syntax->extension, NULL);

    support_write(syntax, path, root, NULL, NULL);
    support_osgconv(path, "theirs.osgb", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(&dio_osg_osgb_syntax, "theirs.osgb", NULL);
    support_assert_same(root, theirs, 0, NULL);
}

/* OpenSceneGraph's own text leaves out some values, so it is compared with what it makes of it. */
static void test_their_text(gconstpointer rival)
{
    /* It cannot read back its own text of these. */
    static const char *const left_out[] = {"osg::TriangleMesh",
                                           "osg::ConvexHull",
                                           "osgSim::BlinkSequence",
                                           "osg::ShaderBinary",
                                           "osgTerrain::HeightFieldLayer",
                                           NULL};
    g_autoptr(GRand) rand = g_rand_new_with_seed(8);
    g_autoptr(DioOsgRecord) root = make_all(rand, left_out, rival);
    g_autoptr(DioProblems) losses = dio_problems_new();

    support_write(&dio_osg_osgt_syntax, "all.osgt", root, NULL, losses);
    support_osgconv("all.osgt", "theirs.osgt", NULL);
    support_osgconv("theirs.osgt", "theirs.osgb", NULL);

    g_autoptr(DioOsgRecord) text = support_read(&dio_osg_osgt_syntax, "theirs.osgt", NULL);
    g_autoptr(DioOsgRecord) binary = support_read(&dio_osg_osgb_syntax, "theirs.osgb", NULL);
    support_assert_same(binary, text, 1e-5, faults);
}

static void test_defaults(gconstpointer rival)
{
    /* A picture needs pixels, and the other crashes without a source. */
    static const char *const left_out[] = {"osg::Image", "osgAnimation::RigGeometry", NULL};
    g_autoptr(DioOsgRecord) root = make_all(NULL, left_out, rival);

    support_write(&dio_osg_osgt_syntax, "new.osgt", root, NULL, NULL);
    support_osgconv("new.osgt", "new.osgb", NULL);

    g_autoptr(DioOsgRecord) theirs = support_read(&dio_osg_osgb_syntax, "new.osgb", NULL);
    g_autoptr(GPtrArray) lines = support_compare(root, theirs, 1e-6);
    for (guint i = 0; i < lines->len; i++) {
        const char *line = lines->pdata[i];

        /* Constructors make objects, and a paged node takes its file's folder. */
        if (!strstr(line, "an object has appeared") && !strstr(line, "PagedLOD.DatabasePath"))
            g_assert_cmpstr(line, ==, "");
    }
}

int main(int argc, char **argv)
{
    support_init(&argc, &argv);
    g_test_add_func("/schema/lookup", test_lookup);
    g_test_add_func("/schema/shapes", test_shapes);
    g_test_add_data_func("/schema/defaults/ui", rivals[0], test_defaults);
    g_test_add_data_func("/schema/defaults/ga", rivals[1], test_defaults);
    g_test_add_data_func("/schema/every-property/ui", rivals[0], test_every_property);
    g_test_add_data_func("/schema/every-property/ga", rivals[1], test_every_property);
    g_test_add_data_func("/schema/state-set/osgb", &dio_osg_osgb_syntax, test_state_set);
    g_test_add_data_func("/schema/state-set/osgt", &dio_osg_osgt_syntax, test_state_set);
    g_test_add_data_func("/schema/their-text", rivals[0], test_their_text);
    return g_test_run();
}
