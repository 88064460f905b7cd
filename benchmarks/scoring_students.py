"""Kinds of data such as students bring, on which the scorecard's rules were tuned."""

from typing import Any

import numpy as np
from numpy.random import Generator
from scipy.spatial.distance import pdist, squareform
from scoring_cases import CLUSTERS, NOISE, curved, either, flat, table

import lecture_lib as ll
from lecture_lib.support.arrays import Array, Indices

Data = Array | ll.DistanceTable
TAU = 2 * np.pi


def embed(rng: Generator, points: Array, columns: int, noise: float) -> Array:
    """Turn points into more columns, keeping their distances, and add noise."""
    basis = np.linalg.qr(rng.normal(size=(columns, points.shape[1])))[0]
    return points @ basis.T + rng.normal(0, noise, (len(points), columns))


def traits(rng: Generator, rows: int, factors: int, items: int, loading: float) -> Array:
    """Columns of unit variance, a block of `items` for each independent factor."""
    common = np.repeat(rng.normal(size=(rows, factors)), items, axis=1)
    return loading * common + np.sqrt(1 - loading**2) * rng.normal(size=common.shape)


def likert(values: Array, points: int) -> Array:
    return np.digitize(values, np.linspace(-1.5, 1.5, points - 1)) + 1.0


def members(sizes: list[int]) -> Indices:
    return np.repeat(np.arange(len(sizes)), sizes)


def peaks(centres: Any, width: float, channels: int) -> Array:
    return np.exp(
        -0.5 * ((np.linspace(0, 1, channels) - np.asarray(centres)[:, None]) / width) ** 2
    )


def spots(x: Any, y: Any, width: float, side: int) -> Array:
    return (peaks(y, width, side)[:, :, None] * peaks(x, width, side)[:, None, :]).reshape(
        len(x), -1
    )


def jitter(rng: Generator, values: Array, noise: float) -> Array:
    return values + rng.normal(0, noise, values.shape)


def spread(rng: Generator, rows: int) -> Array:
    """Positions in [0, 1] as an experimenter sets them: even steps, imprecisely."""
    return (np.arange(rows) + rng.uniform(size=rows)) / rows


def from_pairs(distances: Array) -> ll.DistanceTable:
    matrix = squareform(distances)
    return ll.DistanceTable(matrix, tuple(map(str, range(len(matrix)))))


# Noise


def dice_rolls(rng: Generator) -> Data:
    return rng.integers(1, 7, (120, 10)).astype(float)


def lottery_of_coins(rng: Generator) -> Data:
    return rng.binomial(1, 0.5, (200, 24)).astype(float)


def waiting_times(rng: Generator) -> Data:
    return rng.exponential(rng.uniform(1, 30, 7), (150, 7))


def unrelated_lab_values(rng: Generator) -> Data:
    return rng.lognormal(rng.uniform(0, 5, 12), 0.6, (90, 12))


def careless_survey(rng: Generator) -> Data:
    return np.column_stack([rng.choice(5, 75, p=rng.dirichlet([4] * 5)) + 1.0 for _ in range(18)])


def background_counts(rng: Generator) -> Data:
    return rng.poisson(rng.uniform(0.5, 20, 60), (48, 60)).astype(float)


def dark_frames(rng: Generator) -> Data:
    return np.round(rng.normal(rng.uniform(95, 105, 144), 3, (60, 144)))


def unrelated_returns(rng: Generator) -> Data:
    return 0.01 * rng.standard_t(3, (250, 15))


def class_measurements(rng: Generator) -> Data:
    return rng.normal([170, 70, 7, 20, 3], [9, 11, 1, 2, 0.5], (32, 5))


def rare_symptoms(rng: Generator) -> Data:
    return rng.binomial(1, rng.uniform(0.05, 0.2, 30), (300, 30)).astype(float)


def rainfall_far_apart(rng: Generator) -> Data:
    return rng.gamma(0.8, 8, (365, 9)) * (rng.uniform(size=(365, 9)) < 0.4)


def percentages_near_the_ends(rng: Generator) -> Data:
    return 100 * rng.beta(0.8, 0.8, (110, 11))


def overdispersed_genes(rng: Generator) -> Data:
    return rng.negative_binomial(3, 3 / (3 + rng.uniform(10, 200, 200)), (36, 200)).astype(float)


def mixed_form(rng: Generator) -> Data:
    return np.column_stack(
        [
            rng.uniform(18, 80, 140),
            rng.lognormal(10, 0.5, 140),
            rng.poisson(2, 140),
            rng.integers(1, 8, (140, 3)),
            rng.normal(size=(140, 3)),
        ]
    )


def distances_of_noise(rng: Generator) -> Data:
    return table(rng.normal(size=(45, 40)))


def arbitrary_dissimilarities(rng: Generator) -> Data:
    return from_pairs(rng.uniform(5, 9, 40 * 39 // 2))


# Linear factors


def bird_sizes(rng: Generator) -> Data:
    return np.array([120, 80, 15, 22, 60, 9]) * (1 + 0.07 * traits(rng, 65, 1, 6, 0.92))


def exam_marks(rng: Generator) -> Data:
    return np.clip(np.round(60 + 13 * traits(rng, 110, 2, 5, 0.85)), 0, 100)


def five_traits(rng: Generator) -> Data:
    return likert(traits(rng, 450, 5, 6, 0.75), 5)


def satisfaction_scale(rng: Generator) -> Data:
    return likert(traits(rng, 130, 1, 10, 0.8) * rng.choice([-1, 1], 10), 7)


def three_dyes(rng: Generator) -> Data:
    return jitter(rng, rng.uniform(size=(70, 3)) @ peaks([0.25, 0.5, 0.75], 0.08, 120), 0.01)


def dilution_series(rng: Generator) -> Data:
    return jitter(rng, np.outer(spread(rng, 36), peaks([0.3, 0.6], 0.1, 80).sum(axis=0)), 0.01)


def three_source_sediment(rng: Generator) -> Data:
    sources = 0.02 + np.kron(np.eye(3), rng.uniform(0.5, 1, 4))
    parts = rng.dirichlet([2, 2, 2], 100) @ sources * rng.lognormal(0, 0.03, (100, 12))
    return 100 * parts / parts.sum(axis=1, keepdims=True)


def market_sectors(rng: Generator) -> Data:
    return np.repeat(rng.standard_t(6, (300, 3)), 6, axis=1) + 0.5 * rng.standard_t(6, (300, 18))


def ability_quiz(rng: Generator) -> Data:
    return (traits(rng, 280, 1, 25, 0.7) > rng.uniform(-0.6, 0.6, 25)).astype(float)


def lit_from_four_sides(rng: Generator) -> Data:
    return jitter(
        rng, rng.uniform(size=(120, 4)) @ spots([0, 0, 1, 1], [0, 1, 0, 1], 0.35, 10), 0.02
    )


def two_gene_programmes(rng: Generator) -> Data:
    return jitter(rng, rng.normal(size=(50, 2)) @ rng.normal(size=(2, 300)), 1.0) + 8


def strain_gauges(rng: Generator) -> Data:
    along = np.linspace(0.1, 0.9, 14)
    return jitter(
        rng, (rng.normal(size=(220, 2)) * [1, 0.6]) @ np.sin(np.pi * np.outer([1, 2], along)), 0.05
    )


def road_distances(rng: Generator) -> Data:
    towns = rng.uniform(size=(40, 2)) * [500, 350]
    return from_pairs(np.round(pdist(towns) * rng.uniform(1.15, 1.25, 780)))


def distances_in_a_room(rng: Generator) -> Data:
    return table(rng.uniform(size=(90, 3)) * [5, 4, 3])


def tasting_panel(rng: Generator) -> Data:
    return np.round(5 + 1.5 * traits(rng, 42, 2, 6, 0.9), 1)


def four_pollution_sources(rng: Generator) -> Data:
    return (
        np.repeat(rng.gamma(4, 1, (200, 4)), 5, axis=1)
        * rng.lognormal(0, 0.12, (200, 20))
        * rng.uniform(1, 3, 20)
    )


# Clusters


def two_species(rng: Generator) -> Data:
    means = np.array([[40, 18, 190, 37, 12], [49, 14, 220, 51, 16]])
    return means[members([45, 35])] * rng.normal(1, 0.04, (80, 5))


def three_cultivars(rng: Generator) -> Data:
    return embed(rng, 7 * np.eye(3)[members([50, 40, 30])], 10, 1.0)


def cell_types(rng: Generator) -> Data:
    rates = 2 + 12 * np.kron(np.eye(5), np.ones(16))
    return rng.poisson(rates[members([120, 80, 50, 30, 20])]).astype(float)


def two_parties(rng: Generator) -> Data:
    line = rng.integers(0, 2, 30)
    return (
        np.array([line, 1 - line])[members([60, 45])] ^ (rng.uniform(size=(105, 30)) < 0.1)
    ).astype(float)


def treated_and_control(rng: Generator) -> Data:
    return jitter(rng, np.outer(members([16, 16]), np.arange(150) < 50) * 3.0, 1.0)


def four_stamps(rng: Generator) -> Data:
    return jitter(rng, rng.integers(0, 2, (4, 64))[members([30] * 4)].astype(float), 0.25)


def three_plastics(rng: Generator) -> Data:
    spectra = peaks([0.15, 0.3, 0.45, 0.6, 0.75, 0.9], 0.04, 100)
    return jitter(
        rng, (spectra[:3] + spectra[3:])[members([25, 20, 15])] * rng.normal(1, 0.06, (60, 1)), 0.02
    )


def three_populations(rng: Generator) -> Data:
    return rng.binomial(2, rng.beta(1.5, 1.5, (3, 200))[members([40, 30, 30])]).astype(float)


def a_few_faulty_parts(rng: Generator) -> Data:
    return jitter(rng, np.outer(members([180, 20]), [7, -6, 6, 7, 0, 0, 5, 0]).astype(float), 1.0)


def tight_and_loose_batches(rng: Generator) -> Data:
    group = members([60, 60, 60])
    return (
        embed(rng, 12 * np.eye(3)[group], 8, 0)
        + rng.normal(size=(180, 8)) * np.array([0.4, 0.8, 1.4])[group, None]
    )


def eight_vowels(rng: Generator) -> Data:
    return embed(rng, 10 * np.eye(8)[members([25] * 8)], 14, 1.0)


def three_growth_stages(rng: Generator) -> Data:
    return jitter(rng, np.outer(members([30, 30, 30]), [4, 3, 5, 4, 3, 4]).astype(float), 0.8)


def island_distances(rng: Generator) -> Data:
    islands = np.array([[0, 0], [100, 10], [30, 90], [120, 110]])
    return table(jitter(rng, islands[members([14, 12, 10, 12])].astype(float), 6))


def habitats_by_bray_curtis(rng: Generator) -> Data:
    rates = 0.3 + 8 * np.kron(np.eye(3), rng.uniform(0.3, 1, 12))
    return table(rng.poisson(rates[members([18, 15, 12])]), "braycurtis")


def two_clays(rng: Generator) -> Data:
    recipes = np.array([[55, 20, 10, 4, 6, 3, 2], [42, 14, 5, 22, 3, 8, 6]])
    return 100 * np.array([rng.dirichlet(8 * recipes[g]) for g in members([35, 28])])


def two_sexes_of_many_sizes(rng: Generator) -> Data:
    size = np.outer(rng.normal(size=160), np.ones(8))
    return jitter(rng, size + np.outer(members([80, 80]), [1.5, -1.5] * 4), 0.25)


# Curves and bent sheets


def drifting_peak(rng: Generator) -> Data:
    return jitter(rng, peaks(0.1 + 0.8 * spread(rng, 120), 0.05, 90), 0.01)


def turning_dial(rng: Generator) -> Data:
    angle = TAU * spread(rng, 90)
    return jitter(rng, spots(0.5 + 0.3 * np.cos(angle), 0.5 + 0.3 * np.sin(angle), 0.09, 14), 0.01)


def species_along_a_slope(rng: Generator) -> Data:
    return rng.poisson(80 * peaks(spread(rng, 100), 0.08, 40)).astype(float)


def wandering_spot(rng: Generator) -> Data:
    return jitter(rng, spots(*rng.uniform(0.15, 0.85, (2, 400)), 0.1, 12), 0.01)


def coiled_spring(rng: Generator) -> Data:
    turn = 3 * TAU * spread(rng, 300)
    return jitter(rng, np.column_stack([np.cos(turn), np.sin(turn), turn / 6]), 0.015)


def rolled_carpet(rng: Generator) -> Data:
    turn = np.sqrt(rng.uniform(3**2, 11**2, 600))
    return embed(
        rng,
        np.column_stack([turn * np.cos(turn), turn * np.sin(turn), rng.uniform(0, 14, 600)]),
        6,
        0.05,
    )


def walking_cycle(rng: Generator) -> Data:
    phase = TAU * spread(rng, 200)[:, None]
    return jitter(
        rng, np.sin(phase * np.repeat([1, 2, 3], 4) + np.tile(np.arange(4) * TAU / 8, 3)), 0.04
    )


def genes_switching_on(rng: Generator) -> Data:
    return jitter(rng, peaks(spread(rng, 180), 0.12, 50), 0.05)


def folded_foil(rng: Generator) -> Data:
    turn = rng.uniform(-1.5 * np.pi, 1.5 * np.pi, 500)
    return embed(
        rng,
        np.column_stack(
            [np.sin(turn), np.sign(turn) * (np.cos(turn) - 1), rng.uniform(0, 2.5, 500)]
        ),
        5,
        0.02,
    )


def direction_tuned_neurons(rng: Generator) -> Data:
    offset = TAU * (spread(rng, 160)[:, None] - np.arange(32) / 32)
    return rng.poisson(2 + 80 * np.exp(4 * (np.cos(offset) - 1))).astype(float)


def signal_strength_in_a_hall(rng: Generator) -> Data:
    beacons = np.stack(np.meshgrid(*[np.linspace(0, 1, 5)] * 2), axis=-1).reshape(-1, 2)
    away = np.linalg.norm(rng.uniform(size=(450, 1, 2)) - beacons, axis=2)
    return jitter(rng, 1 / (1 + (away / 0.22) ** 2), 0.005)


def tones_of_rising_pitch(rng: Generator) -> Data:
    return jitter(
        rng, np.sin(TAU * np.outer(2 + 4 * spread(rng, 150), np.linspace(0, 1, 64))), 0.05
    )


def distances_along_a_spiral(rng: Generator) -> Data:
    turn = np.sqrt(9 + 200 * spread(rng, 220))
    return table(jitter(rng, np.column_stack([turn * np.cos(turn), turn * np.sin(turn)]), 0.05))


def sliding_shutter(rng: Generator) -> Data:
    left = 2 + 30 * spread(rng, 80)[:, None]
    pixel = np.arange(44)
    return jitter(rng, np.clip(pixel - left, 0, 1) * np.clip(left + 9 - pixel, 0, 1), 0.02)


def compass_readings(rng: Generator) -> Data:
    angle = TAU * spread(rng, 130)
    return embed(rng, np.column_stack([np.cos(angle), np.sin(angle)]), 6, 0.02)


def gravity_on_a_tumbled_phone(rng: Generator) -> Data:
    direction = rng.normal(size=(350, 3))
    return jitter(rng, 9.8 * direction / np.linalg.norm(direction, axis=1, keepdims=True), 0.08)


KINDS = [
    (dice_rolls, NOISE),
    (lottery_of_coins, NOISE),
    (waiting_times, NOISE),
    (unrelated_lab_values, NOISE),
    (careless_survey, NOISE),
    (background_counts, NOISE),
    (dark_frames, NOISE),
    (unrelated_returns, NOISE),
    (class_measurements, NOISE),
    (rare_symptoms, NOISE),
    (rainfall_far_apart, NOISE),
    (percentages_near_the_ends, NOISE),
    (overdispersed_genes, NOISE),
    (mixed_form, NOISE),
    (distances_of_noise, NOISE),
    (arbitrary_dissimilarities, NOISE),
    (bird_sizes, flat(1)),
    (exam_marks, flat(2)),
    (five_traits, flat(5)),
    (satisfaction_scale, flat(1)),
    (three_dyes, flat(3)),
    (dilution_series, flat(1)),
    (three_source_sediment, flat(2)),
    (market_sectors, flat(3)),
    (ability_quiz, flat(1)),
    (lit_from_four_sides, flat(4)),
    (two_gene_programmes, flat(2)),
    (strain_gauges, flat(2)),
    (road_distances, flat(2)),
    (distances_in_a_room, flat(3)),
    (tasting_panel, flat(2)),
    (four_pollution_sources, flat(4)),
    (two_species, CLUSTERS),
    (three_cultivars, CLUSTERS),
    (cell_types, CLUSTERS),
    (two_parties, CLUSTERS),
    (treated_and_control, CLUSTERS),
    (four_stamps, CLUSTERS),
    (three_plastics, CLUSTERS),
    (three_populations, CLUSTERS),
    (a_few_faulty_parts, CLUSTERS),
    (tight_and_loose_batches, CLUSTERS),
    (eight_vowels, CLUSTERS),
    (three_growth_stages, CLUSTERS),
    (island_distances, CLUSTERS),
    (habitats_by_bray_curtis, CLUSTERS),
    (two_clays, CLUSTERS),
    (two_sexes_of_many_sizes, CLUSTERS),
    (drifting_peak, curved(1)),
    (turning_dial, either(2, 3)),
    (species_along_a_slope, curved(1)),
    (wandering_spot, curved(2)),
    (coiled_spring, curved(1)),
    (rolled_carpet, curved(2)),
    (walking_cycle, either(2, 3)),
    (genes_switching_on, curved(1)),
    (folded_foil, curved(2)),
    (direction_tuned_neurons, either(2, 3)),
    (signal_strength_in_a_hall, curved(2)),
    (tones_of_rising_pitch, curved(1)),
    (distances_along_a_spiral, curved(1)),
    (sliding_shutter, curved(1)),
    (compass_readings, either(2, 3)),
    (gravity_on_a_tumbled_phone, either(3)),
]
