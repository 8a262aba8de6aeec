/* Trees, forests and AdaBoost against scikit-learn's answers, which make-expected.py stores. */
#include "../fixtures.h"
#include "base/cpu.h"
#include "base/pool.h"
#include "base/random.h"
#include "support/support.h"

#include <json-glib/json-glib.h>
#include <math.h>

constexpr int N_SEEDS = 10;

/* Rows one after another, to be dealt to training [0] and, every fourth, to the test [1]. */
typedef struct
{
  GArray *values[2];
  GArray *answers[2];
  size_t n_features;
  size_t n_classes;
} Deck;

typedef struct
{
  const ArdLearner *learner;
  ArdFit fit;
  const ArdSamples *test;
} Case;
ARD_DEFINE_AUTOPTR (Case)

static void
deal (Deck *deck, const double *row, size_t n_features, double answer)
{
  bool test = (deck->answers[0]->len + deck->answers[1]->len) % 4 == 3;

  deck->n_features = n_features;
  g_array_append_vals (deck->values[test], row, n_features);
  g_array_append_val (deck->answers[test], answer);
}

static void
generate (Deck *deck, const char *name)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  char *rest;
  size_t n_rows = g_ascii_strtoull (name, &rest, 10);

  deck->n_classes = g_ascii_strtoull (rest + 1, NULL, 10);
  for (size_t i = 0; i < n_rows; i++)
    {
      double u[7];

      for (size_t j = 0; j < G_N_ELEMENTS (u); j++)
        u[j] = ard_random_uniform (random);

      double level = floor (u[2] * 3);
      double mixture = (u[0] + u[1] + u[2] + u[3] + u[4] + u[5] + u[6] * 0.25) * 0.5;
      double row[] = { u[0] - 0.5, floor (u[1] * 9), level == 0,  level == 1,
                       level == 2, u[3] * 1e30,      u[4] * 2e-4, (u[5] > 0.5) + u[5] * 1e-6,
                       3 };

      deal (deck, row, G_N_ELEMENTS (row),
            fmod (floor (mixture * (double)deck->n_classes), (double)deck->n_classes));
    }
}

/* Classes are numbered as they appear. */
static void
read_example (Deck *deck, const char *name)
{
  g_autofree char *path = g_strdup_printf ("data/examples/%s.csv", name);
  g_autofree char *text = NULL;
  g_autoptr (GPtrArray) classes = g_ptr_array_new_with_free_func (g_free);
  bool olives = g_str_equal (name, "olives");

  g_assert_true (g_file_get_contents (test_source_path (path), &text, NULL, NULL));
  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **line = lines + 1; *line != NULL; line++)
    {
      g_auto (GStrv) cells = g_strsplit (*line, ",", -1);
      size_t n_features = g_strv_length (cells) - (olives ? 3 : 1);
      const char *answer = cells[olives ? 2 : n_features];
      double row[32];
      unsigned label = classes->len;

      for (size_t j = 0; j < n_features; j++)
        row[j] = g_ascii_strtod (cells[olives ? j + 3 : j], NULL);
      if (g_str_equal (name, "concrete"))
        deal (deck, row, n_features, g_ascii_strtod (answer, NULL));
      else
        {
          if (!g_ptr_array_find_with_equal_func (classes, answer, g_str_equal, &label))
            g_ptr_array_add (classes, g_strdup (answer));
          deal (deck, row, n_features, label);
        }
    }
  deck->n_classes = classes->len;
}

static void
load_data (Case *c, const char *name)
{
  const ArdSamples **parts[] = { &c->fit.samples, &c->test };
  Deck deck = {};

  for (int i = 0; i < 2; i++)
    {
      deck.values[i] = g_array_new (FALSE, FALSE, sizeof (double));
      deck.answers[i] = g_array_new (FALSE, FALSE, sizeof (double));
    }
  (g_ascii_isdigit (name[0]) ? generate : read_example) (&deck, name);
  for (int i = 0; i < 2; i++)
    {
      *parts[i] = ard_adopt (c, test_samples (deck.answers[i]->len, deck.n_features,
                                              (void *)deck.values[i]->data, deck.n_classes,
                                              (void *)deck.answers[i]->data));
      g_array_unref (deck.values[i]);
      g_array_unref (deck.answers[i]);
    }
}

static Case *
case_new (JsonObject *expected)
{
  Case *c = ard_new (Case);
  JsonObject *given = json_object_get_object_member (expected, "params");

  load_data (c, json_object_get_string_member (expected, "data"));
  c->learner = ard_learner_find (json_object_get_string_member (expected, "learner"));
  c->fit.seed = json_object_get_int_member_with_default (expected, "seed", 0);
  c->fit.params = test_values (c->learner->params, c->test->task, NULL);
  for (size_t i = 0; c->learner->params[i].name != NULL; i++)
    {
      const ArdParam *param = &c->learner->params[i];
      JsonNode *node = json_object_get_member (given, param->name);

      if (node != NULL && param->type != ARD_PARAM_CHOICE)
        c->fit.params.at[i] = json_node_get_double (node);
      for (int w = 0;
           node != NULL && param->type == ARD_PARAM_CHOICE && param->words[w].label != NULL; w++)
        if (g_strcmp0 (param->words[w].name, json_node_get_string (node)) == 0)
          c->fit.params.at[i] = ARD_WORD (w);
    }
  return c;
}

static void
digest (GChecksum *checksum, double number)
{
  uint64_t bits;

  memcpy (&bits, &number, sizeof bits);
  bits = GUINT64_TO_LE (bits);
  g_checksum_update (checksum, (const guchar *)&bits, sizeof bits);
}

/* With a least size for leaves, real weights give up their last bits to count rows: a weight may
 * keep only eight. That shows in the gains, and so in the importances, but not in the leaves. */
static void
assert_near (JsonObject *expected, const char *key, double actual)
{
  double value = json_object_get_double_member (expected, key);
  JsonObject *params = json_object_get_object_member (expected, "params");
  bool coarse =
      json_object_has_member (params, "min_samples_leaf")
      && (json_object_has_member (params, "class_weight")
          || g_str_equal (json_object_get_string_member (expected, "learner"), "adaboost"));
  double tolerance = json_object_has_member (expected, "nodes")  ? 1e-11
                     : coarse && g_str_equal (key, "importance") ? 1e-3
                                                                 : 1e-6;

  g_assert_cmpfloat_with_epsilon (actual, value, tolerance * (value + 1));
}

static void
assert_digest (JsonObject *expected, const char *key, GChecksum *checksum)
{
  if (json_object_has_member (expected, key))
    g_assert_cmpstr (g_checksum_get_string (checksum), ==,
                     json_object_get_string_member (expected, key));
}

static void
check_nodes (const Case *c, const ArdModel *model, JsonObject *expected)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  size_t n_nodes = 0;
  double impurity = 0;

  for (size_t t = 0, n_trees = 1; t < n_trees; t++)
    {
      g_autoptr (ArdDiagram) diagram = c->learner->diagram (model, t, c->fit.samples);

      n_trees = diagram->n_trees;
      n_nodes += diagram->n_nodes;
      for (size_t i = 0; i < diagram->n_nodes; i++)
        {
          digest (checksum, diagram->nodes[i].feature);
          digest (checksum, diagram->nodes[i].threshold);
          digest (checksum, (double)diagram->nodes[i].n_rows);
          impurity += diagram->nodes[i].impurity;
        }
    }
  g_assert_cmpuint (n_nodes, ==, json_object_get_int_member (expected, "n_nodes"));
  assert_digest (expected, "nodes", checksum);
  assert_near (expected, "impurity", impurity);
}

static void
check_answers (const Case *c, const ArdModel *model, JsonObject *expected)
{
  g_autoptr (GChecksum) checksum = g_checksum_new (G_CHECKSUM_MD5);
  g_autoptr (ArdMatrix) scores = test_score (c->learner, model, c->test->n_classes, c->test->x);
  double *shares = ard_array (scores, double, c->test->x->n_columns);
  double squares = 0;
  double importance = 0;

  for (size_t i = 0; i < scores->n_rows * scores->n_columns; i++)
    {
      digest (checksum, scores->data[i]);
      squares += scores->data[i] * scores->data[i];
    }
  assert_digest (expected, "scores", checksum);
  assert_near (expected, "squares", squares);
  c->learner->importance (model, shares);
  for (size_t j = 0; j < c->test->x->n_columns; j++)
    importance += shares[j] * (double)(j + 1);
  assert_near (expected, "importance", importance);
}

static void
test_same_model (const void *data)
{
  JsonObject *expected = (JsonObject *)data;
  g_autoptr (Case) c = case_new (expected);
  bool identical =
      c->learner->identical != NULL && c->learner->identical (&c->fit.params, c->test->task);

  g_assert_true (identical == json_object_has_member (expected, "nodes"));
  for (int plain = 0; plain < 2; plain++)
    {
      ard_cpu_allow_vectors (!plain);
      ard_pool_set_threads (plain ? 1 : 2);

      g_autoptr (ArdModel) model = c->learner->fit (&c->fit, NULL);
      check_nodes (c, model, expected);
      check_answers (c, model, expected);
    }
  ard_cpu_allow_vectors (true);
}

/* Accuracy, or R². */
static double
score (const Case *c)
{
  const ArdSamples *test = c->test;
  size_t n_rows = test->x->n_rows;
  g_autoptr (ArdMatrix) scores = test_fit_and_score (c->learner, &c->fit, test->x);
  int32_t *labels = ard_array (scores, int32_t, n_rows);
  double loss = 0;

  ard_matrix_argmax (scores, labels);
  for (size_t i = 0; i < n_rows; i++)
    loss += test->n_classes > 0 ? labels[i] != test->labels[i]
                                : pow (scores->data[i] - test->values[i], 2);
  if (test->n_classes == 0)
    loss /= ard_variance (test->values, n_rows, ard_mean (test->values, n_rows));
  return 1 - loss / (double)n_rows;
}

static void
test_same_on_average (const void *data)
{
  JsonObject *expected = (JsonObject *)data;
  g_autoptr (Case) c = case_new (expected);
  double error = json_object_get_double_member (expected, "deviation") * sqrt (2.0 / N_SEEDS);
  double mean = 0;

  for (c->fit.seed = 0; c->fit.seed < N_SEEDS; c->fit.seed++)
    mean += score (c) / N_SEEDS;
  g_assert_cmpfloat_with_epsilon (mean, json_object_get_double_member (expected, "mean"),
                                  fmax (0.01, 2 * error));
}

static void
add_cases (JsonObject *all, const char *group, GTestDataFunc func)
{
  JsonArray *cases = json_object_get_array_member (all, group);

  for (unsigned i = 0; i < json_array_get_length (cases); i++)
    {
      JsonObject *expected = json_array_get_object_element (cases, i);
      g_autofree char *path =
          g_strdup_printf ("/%s/%s/%s/%u", json_object_get_string_member (expected, "learner"),
                           group, json_object_get_string_member (expected, "data"), i);

      g_test_add_data_func (path, expected, func);
    }
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);

  g_autoptr (JsonParser) parser = json_parser_new ();
  g_autofree char *path =
      g_test_build_filename (G_TEST_DIST, "tests/learners/trees/expected.json", NULL);

  g_assert_true (json_parser_load_from_file (parser, path, NULL));
  JsonObject *all = json_node_get_object (json_parser_get_root (parser));
  add_cases (all, "identical", test_same_model);
  add_cases (all, "close", test_same_model);
  add_cases (all, "average", test_same_on_average);
  return g_test_run ();
}
