"""Kinds of data that were written without sight of the scorecard's rules, and are held out.

A kind that has guided a change is no fair test of it: move it to the others, and write new ones.
"""

import numpy as np
from numpy.random import Generator
from scoring_cases import CLUSTERS, NOISE, curved, either, flat, table

import lecture_lib as ll
from lecture_lib.support.arrays import Array

Data = Array | ll.DistanceTable


def scaled(X: Array) -> Array:
    return (X - X.mean(axis=0)) / X.std(axis=0)


def measured(rng: Generator, X: Array, noise: float, slips: int = 0) -> Array:
    """Add noise, as a share of the typical column's spread; `slips` rows get three times it."""
    error = rng.normal(size=X.shape) * rng.uniform(0.8, 1.2, X.shape[1])
    error[rng.choice(len(X), slips, replace=False)] *= 3
    return X + noise * np.sqrt(X.var(axis=0).mean()) * error


def mixed(rng: Generator, Z: Array, columns: int) -> Array:
    return Z @ np.linalg.qr(rng.normal(size=(columns, Z.shape[1])))[0].T


def items(rng: Generator, rows: int, factors: int, each: int, shared: float = 0) -> Array:
    Z = rng.normal(size=(rows, factors)) + shared * rng.normal(size=(rows, 1))
    loading = rng.uniform(0.68, 0.88, factors * each)
    unique = rng.normal(size=(rows, factors * each)) * np.sqrt(1 - loading**2)
    return np.repeat(scaled(Z), each, axis=1) * loading + unique


def groups(rng: Generator, sizes: list[int], rank: int, gap: float, vary: float = 0) -> Array:
    """Groups of spread about 1, whose nearest centres lie `gap` apart."""
    tries = rng.normal(size=(30, len(sizes), rank))
    apart = np.linalg.norm(tries[:, :, None] - tries[:, None], axis=3)
    nearest = np.where(apart > 0, apart, np.inf).min(axis=(1, 2))
    best = np.argmax(nearest / apart.max(axis=(1, 2)))
    spread = np.repeat(rng.uniform(1 - vary, 1 + vary, (len(sizes), rank)), sizes, axis=0)
    centres = np.repeat(tries[best] * gap / nearest[best], sizes, axis=0)
    return rng.permutation(centres + spread * rng.normal(size=spread.shape))


def peaks(centres: Array, columns: int, width: float) -> Array:
    return np.exp(-0.5 * ((np.linspace(0, 1, columns) - centres[:, None]) / width) ** 2)


def unrelated_reaction_times(rng: Generator) -> Data:
    return rng.normal(400, 40, (140, 12)) + rng.exponential(rng.uniform(90, 105, 12), (140, 12))


def colony_counts_on_plates(rng: Generator) -> Data:
    return rng.negative_binomial(4, 0.35, (96, 20)).astype(float)


def questionnaire_ticked_at_random(rng: Generator) -> Data:
    return rng.choice(np.arange(1.0, 6), (260, 25), p=[0.08, 0.15, 0.22, 0.35, 0.2])


def unrelated_daily_returns(rng: Generator) -> Data:
    return scaled(rng.standard_t(4, (500, 15)))


def blank_spectra(rng: Generator) -> Data:
    return rng.normal(size=(64, 180)) * rng.uniform(0.0095, 0.0105, 180)


def unrelated_household_measures(rng: Generator) -> Data:
    money, people = rng.lognormal(0, 0.6, (320, 3)), rng.poisson(2.5, (320, 2))
    return scaled(np.c_[money, people, rng.beta(5, 2, (320, 2)), rng.uniform(18, 80, 320)])


def stars_scattered_in_a_box(rng: Generator) -> Data:
    return rng.uniform(-50, 50, (400, 3))


def lifetimes_of_five_parts(rng: Generator) -> Data:
    return scaled(rng.weibull([1.2, 1.5, 2, 2.5, 3.5], (85, 5)))


def unrelated_trace_metals(rng: Generator) -> Data:
    return scaled(rng.lognormal(0, rng.uniform(0.3, 0.7, 10), (180, 10)))


def distances_between_unlinked_genotypes(rng: Generator) -> Data:
    return table(rng.binomial(2, rng.uniform(0.35, 0.5, 120), (90, 120)).astype(float))


def words_used_at_random(rng: Generator) -> Data:
    return (rng.random((220, 50)) < rng.uniform(0.25, 0.4, 50)).astype(float)


def bone_lengths_of_one_species(rng: Generator) -> Data:
    return scaled(measured(rng, rng.lognormal(0, 0.2, (110, 1)) * rng.uniform(1, 2, 9), 0.3, 2))


def one_anxiety_scale(rng: Generator) -> Data:
    return np.clip(np.round(2.7 + 1.1 * items(rng, 240, 1, 14)), 1, 5)


def three_rain_gauges(rng: Generator) -> Data:
    return measured(rng, rng.gamma(5, 15, (72, 1)) * np.array([1, 0.85, 1.2]), 0.15, 1)


def verbal_and_spatial_tests(rng: Generator) -> Data:
    return np.round(100 + 15 * items(rng, 190, 2, 6, shared=0.5))


def road_distances_between_towns(rng: Generator) -> Data:
    return table(measured(rng, mixed(rng, rng.random((80, 2)) * [300, 190], 12), 0.08))


def strain_gauges_under_two_loads(rng: Generator) -> Data:
    loads = np.c_[rng.gamma(6, 1, 350), rng.normal(0, 1.6, 350)]
    return measured(rng, mixed(rng, loads, 16), 0.25, 5)


def spectra_of_three_dyes(rng: Generator) -> Data:
    dyes = peaks(np.array([0.25, 0.48, 0.72]), 150, 0.08)
    return measured(rng, rng.uniform(0.1, 1, (75, 3)) * [1, 0.8, 0.6] @ dyes, 0.12, 2)


def bond_yields_with_three_factors(rng: Generator) -> Data:
    shapes = np.polynomial.legendre.legvander(np.linspace(-1, 1, 14), 2).T
    return measured(rng, rng.standard_t(7, (420, 3)) * [1, 0.9, 0.7] @ shapes, 0.12)


def distances_between_wines(rng: Generator) -> Data:
    return table(measured(rng, mixed(rng, rng.normal(size=(100, 3)) * [3, 2.4, 1.8], 24), 0.3))


def river_chemistry_from_four_sources(rng: Generator) -> Data:
    shares = np.repeat(np.eye(4), 6, axis=1) + rng.uniform(0, 0.25, (4, 24))
    return scaled(rng.gamma(4, 1, (210, 4)) @ shares * rng.lognormal(0, 0.12, (210, 24)))


def genes_in_four_pathways(rng: Generator) -> Data:
    activity = rng.normal(size=(90, 4)) * [2, 1.7, 1.4, 1.1]
    return 8 + measured(rng, activity @ rng.laplace(0, 0.15, (4, 200)), 0.7)


def five_personality_traits(rng: Generator) -> Data:
    return np.clip(np.round(4.4 + 1.4 * items(rng, 480, 5, 7) * rng.choice([-1, 1], 35)), 1, 7)


def six_vibration_modes(rng: Generator) -> Data:
    modes = np.sin(np.pi * np.outer(np.arange(1, 7), np.linspace(0.02, 0.98, 40)))
    return measured(rng, rng.normal(size=(600, 6)) * np.linspace(1, 0.45, 6) @ modes, 0.25, 6)


def two_species_of_beetle(rng: Generator) -> Data:
    return scaled(np.exp(0.08 * mixed(rng, groups(rng, [45, 40], 5, 8), 5)))


def patients_and_many_controls(rng: Generator) -> Data:
    return scaled(measured(rng, mixed(rng, groups(rng, [230, 30], 4, 9, 0.3), 18), 0.4, 3))


def three_cultivars(rng: Generator) -> Data:
    return scaled(measured(rng, mixed(rng, groups(rng, [59, 71, 48], 4, 7.5, 0.3), 13), 0.25))


def formants_of_five_vowels(rng: Generator) -> Data:
    hertz = [[290, 2300, 3000], [480, 1900, 2600], [780, 1250, 2500], [520, 850, 2500]]
    vowels = np.repeat([*hertz, [300, 800, 2300]], 50, axis=0)
    return scaled(vowels * rng.lognormal(0, [0.055, 0.05, 0.03], (250, 3)))


def counts_from_six_cell_types(rng: Generator) -> Data:
    level = np.repeat(rng.lognormal(1, 0.8, (6, 150)), [160, 120, 90, 60, 45, 25], axis=0)
    return np.log1p(rng.poisson(level * rng.lognormal(0, 0.15, (500, 1))))


def pottery_from_eight_kilns(rng: Generator) -> Data:
    return scaled(np.exp(0.1 * mixed(rng, groups(rng, [30] * 8, 7, 8.5, 0.3), 11)))


def distances_between_four_dialects(rng: Generator) -> Data:
    usage = np.repeat(rng.beta(0.5, 0.5, (4, 120)), [35, 25, 20, 14], axis=0)
    return table((rng.random(usage.shape) < usage).astype(float), "hamming")


def distances_between_three_habitats(rng: Generator) -> Data:
    abundance = np.repeat(rng.lognormal(1.5, 1, (3, 45)), [30, 24, 18], axis=0)
    return table(rng.poisson(abundance * rng.gamma(6, 1 / 6, (72, 45))) ** 0.5, "braycurtis")


def star_clusters_with_field_stars(rng: Generator) -> Data:
    members = groups(rng, [170, 110, 60], 5, 11, 0.5)
    return scaled(np.r_[members, rng.uniform(members.min(0) - 3, members.max(0) + 3, (14, 5))])


def tight_and_loose_batches(rng: Generator) -> Data:
    parts = np.r_[rng.normal(0, 0.5, (120, 6)), rng.normal(3.8, 1.5, (70, 6))]
    return 20 + 0.01 * rng.permutation(parts)


def four_kinds_of_shopper(rng: Generator) -> Data:
    habits = np.repeat(np.eye(4), 2, axis=1) * rng.uniform(1, 1.4, 8)
    return scaled(rng.lognormal(np.repeat(habits, [180, 110, 70, 40], axis=0), 0.22))


def spectra_of_seven_plastics(rng: Generator) -> Data:
    pure = rng.gamma(1, 1, (7, 16)) @ peaks(np.linspace(0.05, 0.95, 16), 120, 0.02)
    sample = np.repeat(pure, [28, 22, 20, 16, 14, 12, 10], axis=0)
    return measured(rng, sample * rng.normal(1, 0.06, (122, 1)), 0.2, 2)


def two_long_sequences_of_galaxies(rng: Generator) -> Data:
    cloud = np.c_[rng.normal(0, 3, 380), rng.normal(np.repeat([0, 5.5], [230, 150]), 0.75)]
    return measured(rng, mixed(rng, cloud, 5), 0.2, 4)


def plants_along_a_hillside(rng: Generator) -> Data:
    return np.sqrt(rng.poisson(40 * peaks(rng.permutation(np.linspace(0, 1, 130)), 35, 0.11)))


def spectral_line_at_many_redshifts(rng: Generator) -> Data:
    return measured(rng, 1 - 0.6 * peaks(rng.uniform(0.15, 0.85, 260), 110, 0.06), 0.2, 3)


def particle_on_a_helix(rng: Generator) -> Data:
    angle = np.linspace(0, 5 * np.pi, 320)
    return measured(rng, mixed(rng, np.c_[np.cos(angle), np.sin(angle), 0.2 * angle], 3), 0.05)


def scan_of_a_rolled_sheet(rng: Generator) -> Data:
    t = np.sqrt(rng.uniform(4.5**2, 12**2, 600))
    return measured(rng, np.c_[t * np.cos(t), t * np.sin(t), 15 * rng.random(600)], 0.03)


def pictures_of_a_wandering_spot(rng: Generator) -> Data:
    across, down = (peaks(rng.uniform(0.1, 0.9, 450), 12, 0.13) for _ in range(2))
    return measured(rng, (across[:, :, None] * down[:, None]).reshape(450, 144), 0.15)


def distances_between_graves_over_time(rng: Generator) -> Data:
    return table(measured(rng, peaks(np.linspace(0, 1, 100) ** 1.2, 40, 0.1), 0.15))


def cells_switching_genes_in_turn(rng: Generator) -> Data:
    time = rng.beta(1.1, 1.3, 340)
    return scaled(measured(rng, peaks(time, 60, 0.13) * rng.uniform(1, 2, 60), 0.25, 3))


def joint_angles_through_a_stride(rng: Generator) -> Data:
    phase = rng.uniform(0, 2 * np.pi, (280, 1)) * [1, 2]
    loop = np.c_[np.cos(phase), np.sin(phase)] * [1, 0.45, 0.9, 0.4]
    return measured(rng, mixed(rng, loop, 10), 0.1, 3)


def weather_round_the_year(rng: Generator) -> Data:
    day = np.linspace(0, 2 * np.pi, 365, endpoint=False)[:, None]
    return scaled(measured(rng, np.cos(day - np.linspace(0, 2.6, 7)), 0.18))


def earthquakes_over_the_globe(rng: Generator) -> Data:
    direction = rng.normal(size=(420, 3))
    return direction / np.linalg.norm(direction, axis=1)[:, None] * rng.normal(6300, 60, (420, 1))


def sweep_of_a_two_jointed_arm(rng: Generator) -> Data:
    angles = np.cumsum(rng.uniform(-1, 1, (500, 2)) * [2.2, 1.7], axis=1)
    return measured(rng, np.c_[np.cos(angles).cumsum(axis=1), np.sin(angles).cumsum(axis=1)], 0.03)


KINDS = [
    (unrelated_reaction_times, NOISE),
    (colony_counts_on_plates, NOISE),
    (questionnaire_ticked_at_random, NOISE),
    (unrelated_daily_returns, NOISE),
    (blank_spectra, NOISE),
    (unrelated_household_measures, NOISE),
    (stars_scattered_in_a_box, NOISE),
    (lifetimes_of_five_parts, NOISE),
    (unrelated_trace_metals, NOISE),
    (distances_between_unlinked_genotypes, NOISE),
    (words_used_at_random, NOISE),
    (bone_lengths_of_one_species, flat(1)),
    (one_anxiety_scale, flat(1)),
    (three_rain_gauges, flat(1)),
    (verbal_and_spatial_tests, flat(2)),
    (road_distances_between_towns, flat(2)),
    (strain_gauges_under_two_loads, flat(2)),
    (spectra_of_three_dyes, flat(3)),
    (bond_yields_with_three_factors, flat(3)),
    (distances_between_wines, flat(3)),
    (river_chemistry_from_four_sources, flat(4)),
    (genes_in_four_pathways, flat(4)),
    (five_personality_traits, flat(5)),
    (six_vibration_modes, flat(6)),
    (two_species_of_beetle, CLUSTERS),
    (patients_and_many_controls, CLUSTERS),
    (three_cultivars, CLUSTERS),
    (formants_of_five_vowels, CLUSTERS),
    (counts_from_six_cell_types, CLUSTERS),
    (pottery_from_eight_kilns, CLUSTERS),
    (distances_between_four_dialects, CLUSTERS),
    (distances_between_three_habitats, CLUSTERS),
    (star_clusters_with_field_stars, CLUSTERS),
    (tight_and_loose_batches, CLUSTERS),
    (four_kinds_of_shopper, CLUSTERS),
    (spectra_of_seven_plastics, CLUSTERS),
    (two_long_sequences_of_galaxies, CLUSTERS),
    (plants_along_a_hillside, curved(1)),
    (spectral_line_at_many_redshifts, curved(1)),
    (particle_on_a_helix, curved(1)),
    (scan_of_a_rolled_sheet, curved(2)),
    (pictures_of_a_wandering_spot, curved(2)),
    (distances_between_graves_over_time, curved(1)),
    (cells_switching_genes_in_turn, curved(1)),
    (joint_angles_through_a_stride, either(2, 3, 4)),
    (weather_round_the_year, either(2, 3)),
    (earthquakes_over_the_globe, either(2, 3)),
    (sweep_of_a_two_jointed_arm, either(2, 3, 4)),
]
