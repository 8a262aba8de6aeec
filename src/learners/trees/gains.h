/* What eight cuts of a node gain, by each criterion. @cells holds each sum on their left, in lines
 * that are @stride apart, and @left the weight there. */
#pragma once

#include "learners/trees/node.h"
#include "learners/trees/vectors.h"

#if ARD_HAVE_AVX2
#include <immintrin.h>
#endif

/* The sum of the squares of each number's two halves. */
typedef ArdInts (*SquaresFunc) (ArdInts pairs);

/* The lines of a table of sums. */
typedef struct
{
  size_t n_sums;
  bool regression;    /* weights have a line, as they are not the total of the sums */
  bool counted;       /* rows have one too, the last, as weights do not tell their number */
  SquaresFunc paired; /* or NULL */
} Lines;

constexpr int EXTRA_LINES = 2; /* for weights and for rows */

ARD_INLINE size_t
count_lines (Lines lines)
{
  return lines.n_sums + lines.regression + lines.counted;
}

/* From the @total of the sums, or of the weights' line. */
ARD_INLINE ArdInts
weight_of (ArdInts total, Lines lines)
{
  if (lines.paired != NULL)
    return ARD_FIRST_OF (total) + ARD_SECOND_OF (total);
  return total;
}

/* The variance between the two sides, which is the fall in squared error, and in Gini impurity
 * too. It is worked out from the lighter side, where rounding does least harm. */
ARD_INLINE ArdFloats
score_variance (const ArdNode *node, const int32_t *cells, size_t stride, size_t n_sums,
                ArdInts left)
{
  ArdInts right = node->weight - left;
  ArdInts flip = left > right;
  ArdFloats side = FLOATS (left - (flip & node->weight));
  ArdFloats squares = {};

  for (size_t k = 0; k < n_sums; k++, cells += stride)
    {
      ArdFloats excess =
          FLOATS (*(ArdInts *)cells - (flip & node->totals[k])) - side * node->means[k];
      squares += excess * excess;
    }
  return squares * ((float)node->weight / (FLOATS (left) * FLOATS (right)));
}

/* The fall in Gini impurity from paired classes. A side's impurity times its squared weight is
 * a whole number, so only the last steps round. */
ARD_INLINE ArdFloats
score_pairs (const ArdNode *node, const int32_t *cells, size_t stride, size_t n_sums, ArdInts left,
             SquaresFunc squares)
{
  ArdInts right = node->weight - left;
  ArdInts mixed_left = squares (left), mixed_right = squares (right);

  for (size_t k = 0; k < n_sums; k++, cells += stride)
    {
      mixed_left -= squares (*(ArdInts *)cells);
      mixed_right -= squares (node->totals[k] - *(ArdInts *)cells);
    }

  ArdFloats gain = (float)node->cost
                   - (FLOATS (mixed_left) * FLOATS (right) + FLOATS (mixed_right) * FLOATS (left))
                         / (FLOATS (left) * FLOATS (right));
  return (ArdFloats)ints_max ((ArdInts)gain, (ArdInts){});
}

/* The information gain, times the node's weight. */
ARD_INLINE ArdFloats
score_entropy (const ArdNode *node, const int32_t *cells, size_t stride, size_t n_sums,
               ArdInts left)
{
  ArdFloats per_left = 1 / FLOATS (left);
  ArdFloats per_right = 1 / FLOATS (node->weight - left);
  ArdFloats gain = {};

  for (size_t k = 0; k < n_sums; k++, cells += stride)
    {
      ArdFloats on_left = FLOATS (*(ArdInts *)cells);
      ArdFloats on_right = FLOATS (node->totals[k] - *(ArdInts *)cells);
      float rarity = 1 / node->means[k];

      gain += on_left * floats_log (on_left * per_left * rarity)
              + on_right * floats_log (on_right * per_right * rarity);
    }
  return (ArdFloats)ints_max ((ArdInts)gain, (ArdInts){});
}

ARD_INLINE ArdFloats
score_gain (const ArdNode *node, const int32_t *cells, size_t stride, Lines lines, ArdInts left)
{
  if (lines.paired != NULL)
    return score_pairs (node, cells, stride, lines.n_sums, left, lines.paired);
  if (!lines.regression && node->rules->criterion == ARD_ENTROPY)
    return score_entropy (node, cells, stride, lines.n_sums, left);
  return score_variance (node, cells, stride, lines.n_sums, left);
}

/* Calls @func with the lines of @node and the other arguments, so that it is compiled apart for the
 * commonest lines. */
#define WITH_LINES(node, counted, squares, func, ...)                                              \
  G_STMT_START                                                                                     \
  {                                                                                                \
    if ((node)->paired && (counted))                                                               \
      func ((Lines){ (node)->n_sums, false, true, squares }, __VA_ARGS__);                         \
    else if ((node)->paired && (node)->n_sums == 1)                                                \
      func ((Lines){ 1, .paired = (squares) }, __VA_ARGS__);                                       \
    else if ((node)->paired && (node)->n_sums == 2)                                                \
      func ((Lines){ 2, .paired = (squares) }, __VA_ARGS__);                                       \
    else if ((node)->paired)                                                                       \
      func ((Lines){ (node)->n_sums, .paired = (squares) }, __VA_ARGS__);                          \
    else if ((node)->rules->criterion == ARD_SQUARED_ERROR)                                        \
      func ((Lines){ 1, true, counted }, __VA_ARGS__);                                             \
    else if (counted)                                                                              \
      func ((Lines){ (node)->n_sums, false, true }, __VA_ARGS__);                                  \
    else if ((node)->n_sums == 2)                                                                  \
      func ((Lines){ 2 }, __VA_ARGS__);                                                            \
    else if ((node)->n_sums == 3)                                                                  \
      func ((Lines){ 3 }, __VA_ARGS__);                                                            \
    else if ((node)->n_sums == 4)                                                                  \
      func ((Lines){ 4 }, __VA_ARGS__);                                                            \
    else if ((node)->n_sums == 5)                                                                  \
      func ((Lines){ 5 }, __VA_ARGS__);                                                            \
    else if ((node)->n_sums == 6)                                                                  \
      func ((Lines){ 6 }, __VA_ARGS__);                                                            \
    else if ((node)->n_sums == 7)                                                                  \
      func ((Lines){ 7 }, __VA_ARGS__);                                                            \
    else                                                                                           \
      func ((Lines){ (node)->n_sums }, __VA_ARGS__);                                               \
  }                                                                                                \
  G_STMT_END

ARD_INLINE ArdInts
squares_plain (ArdInts pairs)
{
  return ARD_SQUARES_OF (pairs);
}

ARD_AVX2 ARD_INLINE ArdInts
squares_avx2 (ArdInts pairs)
{
#if ARD_HAVE_AVX2
  return (ArdInts)_mm256_madd_epi16 ((__m256i)pairs, (__m256i)pairs);
#else
  return squares_plain (pairs);
#endif
}

#define UNWRAP(...) __VA_ARGS__

/* Like ARD_KERNEL, with no result. The body also gets the processor's SquaresFunc, as "squares". */
/* NOLINTBEGIN(bugprone-macro-parentheses) */
#define SQUARES_KERNEL(name, parameters, arguments)                                                \
  ARD_INLINE void name##_body (UNWRAP parameters, SquaresFunc squares);                            \
  ARD_AVX2 static void name##_avx2 parameters { name##_body (UNWRAP arguments, squares_avx2); }    \
  [[gnu::noinline]] static void name##_plain parameters                                            \
  {                                                                                                \
    name##_body (UNWRAP arguments, squares_plain);                                                 \
  }                                                                                                \
  static void name parameters { (ard_cpu_vectors () ? name##_avx2 : name##_plain) arguments; }     \
  ARD_INLINE void name##_body (UNWRAP parameters, SquaresFunc squares)
/* NOLINTEND(bugprone-macro-parentheses) */
