/* What there is to open: files, recent files, lessons, example data and generated data. It uses the
 * actions of opening.h. */
#pragma once

#include <adwaita.h>

#define ARD_TYPE_START_PAGE (ard_start_page_get_type ())
G_DECLARE_FINAL_TYPE (ArdStartPage, ard_start_page, ARD, START_PAGE, AdwBin)

GtkWidget *ard_start_page_new (void);
