/* The experiment as a scikit-learn script, which follows the document. */
#pragma once

#include "app/window.h"

#include <adwaita.h>

#define ARD_TYPE_PYTHON_WINDOW (ard_python_window_get_type ())
G_DECLARE_FINAL_TYPE (ArdPythonWindow, ard_python_window, ARD, PYTHON_WINDOW, AdwWindow)

/* Raises the one that @parent has already, if any. */
void ard_python_window_present (ArdWindow *parent);
