#include "steps/step.h"

#include "steps/step-list.h"

#define DECLARE(name) extern const ArdStep ard_step_##name;
#define ADDRESS(name) &ard_step_##name,

ARD_STEPS (DECLARE)
const ArdStep *const ard_steps[] = { ARD_STEPS (ADDRESS) NULL };

const ArdStep *
ard_step_find (const char *name)
{
  for (size_t i = 0; ard_steps[i] != NULL; i++)
    if (g_strcmp0 (ard_steps[i]->name, name) == 0)
      return ard_steps[i];
  return NULL;
}
