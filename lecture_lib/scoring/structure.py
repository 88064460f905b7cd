"""From the tests to a conclusion: the first explanation that the evidence supports."""

from collections.abc import Sequence
from dataclasses import dataclass

from lecture_lib.scoring.clusters import has_clusters, is_bimodal, is_thin
from lecture_lib.scoring.evidence import Evidence
from lecture_lib.scoring.judge import Judge
from lecture_lib.scoring.report import report
from lecture_lib.scoring.shape import is_bent
from lecture_lib.scoring.trials import DRAWABLE, EXACT, FAITHFUL, Trial, choose, replicated

FEWEST_ROWS, ENOUGH_ROWS = 10, 30  # To find structure, and to say that there is none.
APART = 12  # A neighbour graph that is still in pieces at this k has found clusters.
NEAR_CHANCE = 0.6  # Of trustworthiness.
TOO_FEW = "Too few rows to judge"

# Rival readings, which the verdict states when the tests do not rule them out.
TORN = "The tests leave open that it is a closed shape or clusters, torn open."
BENT = "The shape seems bent: it may be closed, clustered, or a sheet that did not unroll."
UNITS = "This rests on a few columns being wider than the rest: standardise if their units differ."


@dataclass(frozen=True)
class Structure:
    """`found` is None if the tests cannot tell. `tests` has a sentence for each that was run."""

    found: bool | None
    finding: str = ""  # What to say instead of recommending an embedding.
    tests: tuple[str, ...] = ()
    clusters: bool | None = False  # None if there is a gap that the tests do not confirm.
    dimensions: tuple[int, int] | None = None  # The range for d, if the tests disagree.
    rival: str = ""  # Another reading of the same evidence.

    @property
    def evidence(self) -> str:
        """All that the tests found."""
        return " ".join(self.tests)


def conclude(
    evidence: Evidence | None, trials: Sequence[Trial], judge: Judge
) -> tuple[Structure, Trial]:
    """What was found, and the embedding to use or, failing that, to look at."""
    linear = [trial for trial in trials if trial.n_neighbors is None]
    look = linear[:2][-1]
    if evidence is None:
        reason = f"It takes {FEWEST_ROWS} distinct rows to tell shape from chance."
        return Structure(None, TOO_FEW, (reason,)), look
    dimension, near = evidence.dimension, evidence.closeness

    # 1. A curved sheet, which Isomap or LLE can unroll.
    if curved := choose(trials, judge) if near.thin else None:
        confirmed = replicated(curved, trials)
        if confirmed or judge.continuity(curved.embedding) >= EXACT:
            # Unrolling distorts densities, so clusters must show in the linear embedding.
            signs = _signs(trials, has_clusters(linear[:DRAWABLE][-1].embedding))
            gap = not signs and curved.n_components == 1 and has_clusters(curved.embedding)
            tests = report(evidence, trials, curved, signs)
            rival = TORN if gap or not confirmed else ""
            d = curved.n_components
            allowed = (d - 1, d) if is_thin(curved.embedding) else None  # It is not yet flat.
            return Structure(True, "", tests, bool(signs), allowed, rival), curved

    # 2. A flat subspace, which may hold clusters or a closed shape.
    d = _flat_dimension(evidence, linear, judge)
    choice = linear[d - 1 if d else -1]  # With no d, seek clusters in every axis.
    related = d or near.significant
    peaks = has_clusters(choice.embedding) if related else False
    signs = _signs(trials, peaks) if related else []
    usable = signs or (d and not evidence.doubt)
    columns = evidence.clustered_columns
    along = ", ".join(columns[:3]) + ", ..." * (len(columns) > 3)
    if columns and not near.thin:  # A bend gives columns peaks too.
        signs.append(f"the dip test finds two peaks along {along}")
    clusters = bool(signs) or (None if columns else peaks)
    if clusters is None:
        signs.append("there is a gap, but chance or a bend could have made it")
    tests = report(evidence, trials, choice if usable else look, signs)
    if usable:
        if min(choice.trustworthiness, judge.continuity(choice.embedding)) < NEAR_CHANCE:
            doubt = "some components stand out, but their embedding scores little above chance"
            return Structure(None, f"Cannot tell: {doubt}", tests, clusters), look
        counts = d, dimension.parallel, dimension.likelihood
        low, high = max(1, min(counts)), max(d, dimension.likelihood)
        drawn = near.thin and d > dimension.d  # The shape has set d, and not the counts.
        settled = drawn or not d or low == high or (dimension.at_floor and d == high)
        rival = UNITS if dimension.by_spread and not dimension.sure else ""
        if not clusters and near.thin and (d < dimension.parallel or is_bent(choice.embedding)):
            rival = BENT
        return Structure(True, "", tests, clusters, None if settled else (low, high), rival), choice

    # 3. Clusters along columns that are otherwise unrelated, which PCA cannot single out.
    if columns and clusters:
        finding = f"The rows fall into clusters along {along}, which PCA may miss: plot the columns"
        return Structure(True, finding, tests, True), look

    # 4. Nothing firm.
    if doubt := evidence.doubt or _hint(evidence):
        return Structure(None, f"Cannot tell: {doubt}", tests), look
    if evidence.n < ENOUGH_ROWS:
        return Structure(None, TOO_FEW, tests), look
    finding = "The evidence shows no low-dimensional structure"
    if dimension.by_spread:
        finding = "The columns seem unrelated, so PCA would only pick out the widest"
    return Structure(False, finding, tests), look


def _flat_dimension(evidence: Evidence, linear: Sequence[Trial], judge: Judge) -> int:
    """The scree test's d, if it stands above chance, as the embeddings bear it out; otherwise 0."""
    dimension, thin = evidence.dimension, evidence.closeness.thin

    def axes_for(score: float) -> int:
        return next((t.n_components for t in linear[:DRAWABLE] if t.trustworthiness >= score), 0)

    # Axes of like size, as of a square or a sphere, hide one another from parallel analysis.
    needed = axes_for(FAITHFUL) if evidence.spare_axes else 0
    cliff = dimension.at_cliff and evidence.n >= ENOUGH_ROWS  # Few rows make one by chance.
    if not (dimension.sure or cliff and not evidence.doubt):
        return needed or (axes_for(EXACT) if thin else 0)
    d = max(dimension.d, needed)
    if thin and (not dimension.at_floor or is_bent(linear[d - 1].embedding)):
        d = min(d, axes_for(FAITHFUL) or d)  # The later components only follow a slight bend.
    for trial in linear[d:]:
        if judge.neighbors_agree(x := trial.embedding[:, -1]) and is_bimodal(x):
            d = trial.n_components  # An axis that parts clusters is not noise, however short.
    return d


def _signs(trials: Sequence[Trial], bimodal: bool | None) -> list[str]:
    """The signs of clusters, in the neighbour graph and in the embedding."""
    k = min((t.n_neighbors or 0 for t in trials if t.method == "Isomap"), default=0)
    signs = {
        f"the neighbour graph is disconnected until k = {k}": k > APART,
        "the dip test finds two peaks in the embedding": bimodal,
    }
    return [sign for sign, seen in signs.items() if seen]


def _hint(evidence: Evidence) -> str:
    if evidence.dimension.parallel:
        return "the first component is only a little larger than chance would make it"
    if evidence.closeness.significant:
        return "neighbours are closer than chance allows, but no embedding shows why"
    return ""
