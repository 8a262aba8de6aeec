/* For tests of what happens on the main loop. */
#pragma once

#include "app/document.h"

/* Runs the main loop until @condition holds. The test's own time limit ends a wait in vain. */
#define test_wait_until(condition)                                                                 \
  while (!(condition))                                                                             \
  g_main_context_iteration (NULL, TRUE)

/* Whether nothing is loading or at work. */
static inline bool
test_is_settled (ArdDocument *document)
{
  const ArdResults *results = ard_document_get_results (document);
  return !ard_document_get_loading (document) && !(results && ard_results_busy (results));
}
