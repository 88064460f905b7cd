"""A two-dimensional fluid in a square box whose opposite sides are joined.

The state is the vorticity ω, the local rate of spin. The Navier–Stokes equations say that it is
carried along by the velocity (u, v) and smoothed by the viscosity ν:

    ∂ω/∂t = −(u ∂ω/∂x + v ∂ω/∂y) + ν ∇²ω,   with u = ∂ψ/∂y, v = −∂ψ/∂x and ∇²ψ = −ω.

The bracket equals (∂²/∂x² − ∂²/∂y²)(uv) + ∂²(v² − u²)/∂x∂y, which takes fewer transforms to find.
Fields are held as Fourier coefficients, in which a derivative is a multiplication. The box has
side 2π; rows run along y and columns along x.
"""

import math

import numpy as np
from numpy.typing import NDArray
from scipy.fft import fftfreq, irfft2, rfft2, rfftfreq

from lecture_lib.data.dataset import Dataset
from lecture_lib.support.arguments import check_between, check_size

Field = NDArray[np.float64]
Waves = NDArray[np.complex128]

SIZE = 128
DURATION = 12.0
LAYER_WIDTH = 0.2
LEAST_VISCOSITY = 0.001  # Any less, and the spirals grow finer than the grid.


class Fluid:
    """The equations on a size × size grid."""

    def __init__(self, size: int, viscosity: float):
        self.shape = (size, size)
        kx, ky = np.meshgrid(rfftfreq(size, 1 / size).round(), fftfreq(size, 1 / size).round())
        k_squared = kx**2 + ky**2
        # The product of two finer waves would pass for a coarse one on this grid (aliasing).
        self.resolved = 3 * np.maximum(kx, np.abs(ky)) < size
        self.decay = viscosity * k_squared
        to_stream = 1 / np.maximum(k_squared, 1)  # The constant wave has no slope to scale.
        self.to_velocity = 1j * np.stack([ky, -kx]) * to_stream
        self.to_advection = np.stack([kx**2 - ky**2, kx * ky]) * self.resolved

    def advection(self, waves: Waves) -> Waves:
        """How fast the vorticity changes because the fluid carries it along."""
        u, v = irfft2(self.to_velocity * waves, self.shape)
        return self.to_advection[0] * rfft2(u * v) + self.to_advection[1] * rfft2(v * v - u * u)

    def step(self, waves: Waves, dt: float) -> Waves:
        """One fourth-order Runge–Kutta step. Viscosity fades each wave by its exact factor."""
        fade = np.exp(-self.decay * dt / 2)
        a = self.advection(waves)
        b = self.advection(fade * (waves + dt / 2 * a))
        c = self.advection(fade * waves + dt / 2 * b)
        d = self.advection(fade * (fade * waves + dt * c))
        return fade * (fade * (waves + dt / 6 * a) + dt / 3 * (b + c)) + dt / 6 * d

    def snapshots(self, vorticity: Field, times: Field) -> Field:
        """The vorticity at each of the rising `times`, given its value at time 0."""
        waves = rfft2(vorticity) * self.resolved
        fields = np.empty((len(times), *self.shape))
        for field, remaining in zip(fields, np.diff(times, prepend=0), strict=True):
            while remaining > 0:
                # A step is stable while the fluid crosses no more than about one grid cell.
                speed = np.abs(irfft2(self.to_velocity * waves, self.shape)).sum(axis=0).max()
                cells_crossed = remaining * speed * self.shape[0] / (2 * np.pi)
                dt = remaining / max(1, math.ceil(cells_crossed / 1.25))
                waves = self.step(waves, dt)
                remaining -= dt
            field[:] = irfft2(waves, self.shape)
        return fields


def flow(n: int = 120, *, viscosity: float = LEAST_VISCOSITY) -> Dataset:
    """n snapshots of 128 × 128 vorticities, as the two edges of a stream roll up into vortices.

    The label `time` runs evenly from 0 to 12. Row 0 of a snapshot is the bottom of the box.
    """
    check_size("n", n, SIZE**2)
    check_between("viscosity", viscosity, LEAST_VISCOSITY, 1)
    side = np.linspace(0, 2 * np.pi, SIZE, endpoint=False)
    x, y = np.meshgrid(side, side)

    def edge(height: float, phase: float) -> Field:
        """A thin, slightly rippled layer, across which the speed changes by 2."""
        distance = y - height - 0.03 * np.sin(x + phase)
        return 1 / (LAYER_WIDTH * np.cosh(distance / LAYER_WIDTH) ** 2)

    start = edge(3 * np.pi / 2, 5.0) - edge(np.pi / 2, 4.0)
    times = np.linspace(0, DURATION, n)
    return Dataset.from_array(
        Fluid(SIZE, viscosity).snapshots(start, times),
        labels={"time": times},
        description="Simulated vorticity of a two-dimensional stream whose edges roll up.",
    )
