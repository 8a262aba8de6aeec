#include "learners/recall.h"

constexpr int MEMBERS = 200;

static void
test_only_first_members_are_recalled (void)
{
  g_autoptr (ArdScratch) owner = ard_scratch_new ();
  const ArdMatrix *x = ard_adopt (owner, ard_matrix_new (1, 1));
  const ArdMatrix *sums = ard_adopt (owner, ard_matrix_new (1, 1));
  ArdRecall *recall = ard_adopt (owner, ard_recall_new (x, 0));
  const void *members[4];
  size_t n_known;

  for (size_t i = 0; i < G_N_ELEMENTS (members); i++)
    members[i] = ard_adopt (owner, ard_scratch_new ());
  g_assert_null (ard_recall_find (recall, x, members, 3, &n_known));
  ard_recall_keep (recall, x, members, 2, sums);
  g_assert_true (ard_adopt (owner, ard_recall_find (recall, x, members, 3, &n_known)) == sums);
  g_assert_cmpuint (n_known, ==, 2);
  g_assert_null (ard_recall_find (recall, x, members, 1, &n_known));
  g_assert_null (ard_recall_find (recall, x, members + 1, 3, &n_known));
  g_assert_null (ard_recall_find (recall, sums, members, 3, &n_known));
  g_assert_cmpuint (n_known, ==, 0);
}

/* As in a drag: each new model answers the test rows, and rows that are never seen again. */
static void
test_old_sums_are_let_go (void)
{
  g_autoptr (ArdScratch) owner = ard_scratch_new ();
  const ArdMatrix *training = ard_adopt (owner, ard_matrix_new (1, 1));
  const ArdMatrix *test = ard_adopt (owner, ard_matrix_new (1, 1));
  ArdRecall *recall = ard_adopt (owner, ard_recall_new (training, 0));
  const void *members[MEMBERS];
  const ArdMatrix *sums[MEMBERS];
  size_t n_known;

  for (size_t i = 0; i < MEMBERS; i++)
    {
      g_autoptr (ArdMatrix) passing = ard_matrix_new (1, 1);
      const ArdMatrix *x = i % 2 == 0 ? test : passing;

      members[i] = ard_adopt (owner, ard_scratch_new ());
      sums[i] = ard_adopt (owner, ard_matrix_new (1, 1));
      ard_recall_keep (recall, i == 0 ? training : x, members, i + 1, sums[i]);
    }
  for (size_t i = 0; i < MEMBERS; i++)
    g_assert_cmpint (ard_object_is_shared (sums[i]), ==, i == 0 || i >= MEMBERS - 2);
  ard_unref (ard_recall_find (recall, test, members, MEMBERS, &n_known));
  g_assert_cmpuint (n_known, ==, MEMBERS - 1);
}

int
main (int argc, char **argv)
{
  g_test_init (&argc, &argv, NULL);
  g_test_add_func ("/recall/first-members", test_only_first_members_are_recalled);
  g_test_add_func ("/recall/bounded", test_old_sums_are_let_go);
  return g_test_run ();
}
