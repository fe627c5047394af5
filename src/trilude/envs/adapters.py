"""A batch of games behind Gymnasium's two interfaces. A single environment is a batch of one."""

from collections.abc import Mapping, Sequence
from typing import Any

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from trilude.core.arguments import plain
from trilude.core.errors import IllegalMove, InputError
from trilude.core.options import Option
from trilude.core.text import quote
from trilude.envs.running import RENDER_MODES, Run

Info = dict[str, Any]

_METADATA = {"render_modes": RENDER_MODES, "render_fps": 4}
_NUM_ENVS = Option("num_envs", int, 1, "How many games.", limits=(1, 1_000_000))
_MAX_STEPS = Option("max_episode_steps", int, None, "Ends an episode.", limits=(-1, 2**62))
_ALL = slice(None)


def _as_dict(options: object) -> Info:
    if not isinstance(options, Mapping | None):
        raise InputError(f"The options of a reset are a dict, not {quote(options)}.")
    return dict(options or {})


def _own_random(env: "Env | VectorEnv") -> np.random.Generator | None:
    """Return a generator that was assigned to `np_random`, which Gymnasium gives the seed -1."""
    return env.np_random if env.np_random_seed == -1 else None


class Env(gymnasium.Env[Any, Any]):
    metadata = _METADATA

    def __init__(self, batch: str, render_mode: str | None = None, **options: Any) -> None:
        self._run = run = Run(batch, 1, render_mode, options)
        self.observation_space, self.action_space = run.observation_space, run.action_space
        self.render_mode = render_mode

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Any, Info]:
        seed = plain(seed)
        self._run.reset([seed], np.ones(1, np.bool_), _as_dict(options), _own_random(self))
        super().reset(seed=seed)
        return self._run.observe(0), self._info(illegal=False)

    def step(self, action: Any) -> tuple[Any, float, bool, bool, Info]:
        run, turn = self._run, self._run.turn
        actions = run.checked(action, ())
        if turn.over[0]:
            raise IllegalMove("The game is over. Call reset.")
        illegal = bool(run.step(actions, np.zeros(1, np.bool_))[0])
        return (
            run.observe(0),
            float(turn.rewards[0]),
            bool(turn.over[0]),
            False,
            self._info(illegal),
        )

    def render(self) -> Any:
        return self._run.render(0)

    def action_masks(self) -> NDArray[np.bool_]:
        """Return the mask under the name that sb3-contrib's MaskablePPO looks for."""
        return np.array(self._run.turn.masks[0], np.bool_)

    def move(self, action: int) -> object:
        """Return a legal action as a move that the game's `play` takes. Raises IllegalMove."""
        number = int(self._run.checked(action, ()))
        if self._run.turn.over[0] or not self._run.turn.masks[0, number]:
            raise IllegalMove(f"Action {number} is not legal in this position.")
        return self._run.batch.move(0, number)

    def _info(self, illegal: bool) -> Info:
        turn = self._run.turn
        return {"action_mask": turn.masks[0].copy(), "illegal": illegal, "seed": int(turn.seeds[0])}


class VectorEnv(gymnasium.vector.VectorEnv[Any, Any, Any]):
    """The step after an episode's end ignores its action, and begins the next episode."""

    metadata = {**_METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}  # noqa: RUF012

    def __init__(
        self,
        batch: str,
        num_envs: int = 1,
        max_episode_steps: int | None = None,
        render_mode: str | None = None,
        **options: Any,
    ) -> None:
        self.num_envs, self.render_mode = _NUM_ENVS.check(num_envs), render_mode
        self._run = run = Run(batch, self.num_envs, render_mode, options)
        self.single_observation_space = run.observation_space
        self.single_action_space = run.action_space
        self.observation_space = batch_space(run.observation_space, self.num_envs)
        self.action_space = batch_space(run.action_space, self.num_envs)
        limit = _MAX_STEPS.check(max_episode_steps)
        self._limit = limit if limit and limit > 0 else 2**62  # -1 is Gymnasium's "no limit"
        self._steps = np.zeros(self.num_envs, np.int64)
        self._ended = np.zeros(self.num_envs, np.bool_)

    def reset(
        self, *, seed: int | Sequence[int | None] | None = None, options: Info | None = None
    ) -> tuple[Any, Info]:
        """Game i gets `seed + i`. With `options["reset_mask"]`, only those games are dealt."""
        count, seed = self.num_envs, plain(seed)
        seeds = [*range(seed, seed + count)] if type(seed) is int else seed
        if not isinstance(seeds, list | tuple):
            seeds = [seeds] * count
        options = _as_dict(options)
        chosen = np.asarray(options.pop("reset_mask", np.ones(count)), np.bool_)
        if len(seeds) != count or chosen.shape != (count,):
            raise InputError(f"A list of seeds, or a reset_mask, needs {count:,} items.")
        self._run.reset(seeds, chosen, options, _own_random(self))
        super().reset(seed=seeds[0])
        self._steps[chosen], self._ended[chosen] = 0, False
        return self._run.observe(_ALL), self._info(np.zeros(count, np.bool_))

    def step(self, actions: Any) -> tuple[Any, Any, Any, Any, Info]:
        run, turn = self._run, self._run.turn
        illegal = run.step(run.checked(actions, (self.num_envs,)), self._ended)
        self._steps += 1
        self._steps[self._ended] = 0
        truncated = self._steps >= self._limit
        self._ended = turn.over | truncated
        results = turn.rewards.copy(), turn.over.copy(), truncated
        return run.observe(_ALL), *results, self._info(illegal)

    def render(self) -> tuple[Any, ...] | None:
        return tuple(map(self._run.render, range(self.num_envs))) if self.render_mode else None

    def _info(self, illegal: NDArray[np.bool_]) -> Info:
        """Gymnasium gives each key a twin with an underscore, which says which games have it."""
        turn = self._run.turn
        info = {"action_mask": turn.masks.copy(), "illegal": illegal, "seed": turn.seeds.copy()}
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}
