#include "plot/theme.h"

#include <glib.h>
#include <math.h>

/* The colours of Okabe and Ito, then some of Paul Tol's, as they are on white and lightened for a
 * dark ground. */
static const struct
{
  guint32 light, dark;
} palette[] = {
  { 0x0072b2, 0x4fb0f0 }, { 0xd55e00, 0xff8a3d }, { 0x009e73, 0x2fd0a0 }, { 0xcc79a7, 0xe89cc8 },
  { 0xe69f00, 0xf0e442 }, { 0x332288, 0x9a8cff }, { 0x56b4e9, 0xb5e6ff }, { 0x882255, 0xf2607f },
  { 0x999933, 0xb5b545 }, { 0x555555, 0xd0d0d0 }, { 0x117733, 0x5aa860 }, { 0x8c5a2b, 0xc79a6b },
};

static ArdColour
from_hex (guint32 hex)
{
  return (ArdColour){ (hex >> 16) / 255.0, (hex >> 8 & 0xff) / 255.0, (hex & 0xff) / 255.0, 1 };
}

ArdColour
ard_theme_background (const ArdTheme *theme)
{
  return from_hex (theme->dark ? 0x1e1e1e : 0xffffff);
}

ArdColour
ard_theme_foreground (const ArdTheme *theme)
{
  return from_hex (theme->dark ? 0xf2f2f2 : 0x1c1c22);
}

/* Past the palette, its colours come round again, nearer to the foreground and then further. */
ArdColour
ard_theme_class_colour (const ArdTheme *theme, size_t look)
{
  size_t slot = look % G_N_ELEMENTS (palette), round = look / G_N_ELEMENTS (palette) % 3;
  ArdColour colour = from_hex (theme->dark ? palette[slot].dark : palette[slot].light);

  if (round == 0)
    return colour;
  return ard_colour_mix (
      colour, round == 1 ? ard_theme_foreground (theme) : ard_theme_background (theme), 0.35);
}

ArdColour
ard_theme_model_colour (const ArdTheme *theme, size_t colour)
{
  /* The first model is usually the baseline, so the three strongest colours go to the next. */
  static const size_t first[] = { 3, 0, 1, 2, 5, 4 };

  return ard_theme_class_colour (theme, colour < G_N_ELEMENTS (first) ? first[colour] : colour);
}

ArdColour
ard_colour_fade (ArdColour colour, double alpha)
{
  colour.alpha *= alpha;
  return colour;
}

ArdColour
ard_colour_mix (ArdColour from, ArdColour to, double share)
{
  return (ArdColour){ from.red + share * (to.red - from.red),
                      from.green + share * (to.green - from.green),
                      from.blue + share * (to.blue - from.blue),
                      from.alpha + share * (to.alpha - from.alpha) };
}

ArdColour
ard_colour_ink (ArdColour colour)
{
  double luminance = 0.2126 * pow (colour.red, 2.2) + 0.7152 * pow (colour.green, 2.2)
                     + 0.0722 * pow (colour.blue, 2.2);

  return from_hex (luminance > 0.2 ? 0x000000 : 0xffffff);
}
