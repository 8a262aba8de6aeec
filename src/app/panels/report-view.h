/* The scores of the selected model, class by class, as text. */
#pragma once

#include "app/panels/panel.h"

#define ARD_TYPE_REPORT_VIEW (ard_report_view_get_type ())
G_DECLARE_FINAL_TYPE (ArdReportView, ard_report_view, ARD, REPORT_VIEW, ArdPanel)

GtkWidget *ard_report_view_new (ArdDocument *document);
