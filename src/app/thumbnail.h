/* A small picture of a generator's rows: its first two numeric columns, coloured by class. */
#pragma once

#include "table/generator.h"

#include <gtk/gtk.h>

GtkWidget *ard_thumbnail_new (const ArdGenerator *generator);
