/* The program: its windows, its shortcuts and what it is given to open. */
#pragma once

#include <adwaita.h>

#define ARD_TYPE_APPLICATION (ard_application_get_type ())
G_DECLARE_FINAL_TYPE (ArdApplication, ard_application, ARD, APPLICATION, AdwApplication)

ArdApplication *ard_application_new (void);
