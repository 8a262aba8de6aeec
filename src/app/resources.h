/* The templates, styles and icons compiled into the program. */
#pragma once

#define ARD_RESOURCE_PATH "/io/github/ardoise/Ardoise"
#define ARD_TEMPLATE(name) ARD_RESOURCE_PATH "/ui/" name ".ui"

/* Gives the default display the styles and icons. Call it once, after adw_init(). */
void ard_resources_load (void);
