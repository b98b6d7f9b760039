/* Whether a failure follows a node, on simulated clusters. */
#include "base/text.h"
#include "judge/inquiry.h"
#include "simulation.h"

typedef struct {
    guint nodes, used;
    int sick;         /* or -1 */
    guint fails_from; /* nodes; 0 for never */
    double chance;    /* of a failure anywhere */
    guint launches;
} Cluster;

static const char *host(guint number)
{
    return intern_printf("n%u", number);
}

static const char *culprit_of(Cluster *cluster, GRand *random)
{
    g_autoptr(GPtrArray) all = g_ptr_array_new(), used = g_ptr_array_new();
    for (guint i = 0; i < cluster->nodes; i++) {
        g_ptr_array_add(all, (gpointer)host(i));
        if (i < cluster->used)
            g_ptr_array_add(used, (gpointer)host(i));
    }
    g_autoptr(Inquiry) inquiry = inquiry_new(used, all);
    for (;; cluster->launches++) {
        Lead lead = inquiry_lead(inquiry);
        g_autoptr(GPtrArray) next = lead.next;
        if (!next)
            return lead.culprit;
        g_assert_cmpuint(cluster->launches, <, 22);
        g_assert_true(next->len == cluster->used || next->len == cluster->used / 2);
        g_autoptr(GHashTable) distinct = g_hash_table_new(NULL, NULL);
        for (guint i = 0; i < next->len; i++)
            g_assert_true(g_hash_table_add(distinct, next->pdata[i]));
        inquiry_add(inquiry, next,
                    g_hash_table_contains(distinct, host((guint)cluster->sick)) ||
                        (cluster->fails_from && next->len >= cluster->fails_from) ||
                        g_rand_double(random) < cluster->chance);
    }
}

static Cluster any_cluster(GRand *random)
{
    guint nodes = (guint)g_rand_int_range(random, 2, g_rand_boolean(random) ? 9 : 300);
    guint used = (guint)g_rand_int_range(random, 1, (gint32)nodes * 3 / 2 + 1);
    return (Cluster){nodes, MIN(nodes, used), .sick = -1};
}

static void sick_node_is_named(GRand *random)
{
    Cluster cluster = any_cluster(random);
    cluster.sick = g_rand_int_range(random, 0, (gint32)cluster.used);
    g_assert_cmpstr(culprit_of(&cluster, random), ==, host((guint)cluster.sick));
}

static void real_limit_blames_no_node(GRand *random)
{
    Cluster cluster = any_cluster(random);
    cluster.fails_from = (guint)g_rand_int_range(random, 1, (gint32)cluster.used + 1);
    g_assert_null(culprit_of(&cluster, random));
    g_assert_cmpuint(cluster.launches, <=, 4);
}

static void one_off_blames_no_node(GRand *random)
{
    Cluster cluster = any_cluster(random);
    g_assert_null(culprit_of(&cluster, random));
}

static void test_race_seldom_blames_a_node(void)
{
    g_autoptr(GRand) random = g_rand_new_with_seed(5);
    guint blamed = 0;
    for (int i = 0; i < 2000; i++) {
        Cluster cluster = any_cluster(random);
        cluster.chance = 0.5;
        blamed += culprit_of(&cluster, random) != NULL;
    }
    g_test_message("%u of 2000", blamed);
    g_assert_cmpuint(blamed, <=, 10);
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    add_property("/inquiry/sick_node_is_named", sick_node_is_named, 1000);
    add_property("/inquiry/real_limit_blames_no_node", real_limit_blames_no_node, 1000);
    add_property("/inquiry/one_off_blames_no_node", one_off_blames_no_node, 1000);
    g_test_add_func("/inquiry/race_seldom_blames_a_node", test_race_seldom_blames_a_node);
    return g_test_run();
}
