/* The grid search of the selected model: what to try, and how each candidate did. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_SEARCH_VIEW (ard_search_view_get_type ())
G_DECLARE_FINAL_TYPE (ArdSearchView, ard_search_view, ARD, SEARCH_VIEW, ArdPanel)

GtkWidget *ard_search_view_new (ArdDocument *document);
