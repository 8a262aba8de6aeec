/* The commands of ardoise-cli. Each is given the arguments from its own name on. */
#pragma once

typedef enum
{
  ARD_EXIT_OK,
  ARD_EXIT_FAILURE, /* bad input, or a model that failed */
  ARD_EXIT_USAGE,
} ArdExit;

ArdExit ard_command_describe (char **arguments);
ArdExit ard_command_run (char **arguments);
ArdExit ard_command_plot (char **arguments);
ArdExit ard_command_python (char **arguments);
