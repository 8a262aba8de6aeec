/* What the solvers of least squares that factor and then refine have in common. */
#pragma once

/* The tolerance of ard_cholesky(). */
constexpr double ARD_DEPENDENT = 1e-9;
constexpr int ARD_MAX_REFINEMENTS = 6;
/* The slope along any column that is left at the answer, for one row. */
constexpr double ARD_SOLVED = 1e-12;
