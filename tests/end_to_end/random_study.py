"""A config of every kind, with its files, that is edited at random."""

import copy

from samples import experiment, toml

HOT_GAMES = ["{1|0}", "{10|{8|0}}", "+-2", "{3|{2|0}}", "{4|0,{1|-1}}", "{{5|1}|0}", "{2|0}"]
RULES = ["hottest", "hottest+local", "hottest+search", "sentestrat", "own", "hottest+own"]
EXPRESSIONS = ["swing", "reply", "temperature - follow_up/2", "-temperature"]
SMALL_KALAH = {"holes": 2, "seeds": 2}
KALAH = ["1 1 0 / 1 1 0", "2 1 0 / 1 2 0", "2 2 0 / 2 2 0", "0 3 0 / 1 0 0", "3 2 0 / 2 1 0"]
REGIONS = ['Domineering("..|..")', 'Domineering("...|..#")', 'Domineering("...|...")',
           'Domineering(".|.")', 'Domineering("..|.#|..")']
HEAP = """return { params = { heap = 10 }, start = function(p) return tostring(p.heap) end,
  moves = function(s)
    local moves = {}
    for take = 1, math.min(tonumber(s), %d) do moves[take] = tostring(tonumber(s) - take) end
    return moves
  end }"""


def one(*choices):
    """None leaves the key out."""
    return lambda rng: rng.choice(choices)


def some(*items, most=4):
    return lambda rng: rng.sample(items, rng.randint(1, min(most, len(items))))


def grid(**draws):
    return lambda rng: {key: draw(rng) for key, draw in draws.items()}


FLAG = one(False, True)
ALGORITHMS = some("retrograde", "alpha-beta", "memo")
# How to draw each key of each sort of experiment.
SORTS = {
    "sums": dict(
        kind="sums", pool=some("a", "b", "file", "staged"), parts=some(1, 2, 3, 4),
        rule=some(*RULES), bounds=some("t2", "t1/2", "cost(own)"),
        keep_lines=one("none", "costly", "all"),
        group_by=one(None, ["t1"], ["parts", "t2"]), find_mistakes=FLAG, witnesses=one(1, 3),
        slot_order=one(None, ["reversed"], ["shuffled", "reversed"]), outcomes=one(None, True),
        columns=one(None, ["birthday"]),
    ),
    "samples": dict(
        kind="sums", pool=some("a", "fresh"), parts=some(2, 5, 6), samples=one(20, 300),
        seed=some(1, 2), rule=some(*RULES), node_budget=one(None, None, 20),
        confidence=one(0.9, 0.95), keep_lines=one("none", "costly"),
        environment=one(None, ["+-1"], ["Coupons(2, 1)", "+-1"]),
    ),
    "boards": dict(
        kind="sums",
        boards=some("{${t}|0} + {3|{2|0}}", "{${t}|0} + {4|{3|0}}", "+-1 + {${2*t}|0} + *"),
        params=grid(t=some(1, 2, 3)), rule=some(*RULES), keep_lines=one("none", "all"),
    ),
    "tournament": dict(
        kind="tournament", pool=some("a", "fresh"), parts=some(2, 3, 6), samples=one(30, 200),
        rule=some("hottest", "own", "optimal", "random"), seed=one(1, 2),
        opponent=one(None, ["random"], ["own", "hottest"]), keep_lines=one("none", "all"),
    ),
    "hunt": dict(
        kind="hunt", rule=some("hottest", "own"), bounds=some("t2", "cost(own)"), parts=some(2, 3),
        depth=2, seed=some(1, 2), samples=one(20, 40),
    ),
    "positions": dict(
        kind="solve", game="kalah", params=SMALL_KALAH, position=some(*KALAH),
        algorithm=lambda rng: rng.sample(
            ["retrograde", "alpha-beta", *rng.choice([[], ["memo"]])], 2
        ),
        goal=some("distance", "outcome"), node_budget=one(None, 15),
        timings=one("position", "summary"),
    ),
    "details": dict(
        kind="solve", game="kalah", params=SMALL_KALAH, position=some(*KALAH),
        algorithm=lambda rng: ["pvs", *some("retrograde", "mtdf", "minimax")(rng)],
        parallel=one(None, [True], [True, False]), depth=one(None, [2], [0, 2]), each_move=FLAG,
        keep_line=FLAG, trace=FLAG, counters=FLAG, tables=one(None, "kept"), table=256,
    ),
    "switches": dict(
        kind="solve", game="kalah", params=SMALL_KALAH, positions={"file": "kalah.txt"},
        table=some(0, 64), ordering=some(False, True),
        endgame=one(None, "4 0 0 / 0 0 0", "2 0 0 / 0 0 0"),
    ),
    "tables": dict(
        kind="solve", game="divisor-increment", params=grid(target=some(10, 12, 31, 50)),
        algorithm=one(["retrograde"], ["memo", "retrograde"]), keep_table=FLAG,
        positions=one(None, "reachable"),
    ),
    "script": dict(
        kind="solve", game="heap.lua", params=grid(heap=some(5, 8, 13)), algorithm=ALGORITHMS,
        position=one(None, ["4"], ["9", "4"]), misere=one(None, [True], [True, False]),
    ),
    "sum": dict(
        kind="solve", game="sum", position=some("{2|0} + {3|{2|0}}", "+-1 + {4|{3|0}} + *"),
        algorithm=some("alpha-beta", "retrograde", "hottest", "own"),
    ),
    "census": dict(
        kind="census", game="connect-four", params=grid(width=some(2, 3, 4), height=some(2, 3)),
        depth=one(3, 5), symmetry=some(False, True), playouts=one(None, [10], [20, 10]),
    ),
    "strategy": dict(
        kind="strategy", game="divisor-increment", params=grid(target=some(10, 11, 12, 40)),
        player=some("first", "second"),
    ),
    "survey": dict(
        kind="temperatures", game="domineering", width=some(2, 3), height=some(1, 2, 3),
        max_cells=one(None, [4], [5, 4]), hottest=one(2, 5), keep_positions=FLAG, keep_values=FLAG,
        columns=one(None, ["birthday", "atomic_weight"]),
    ),
    "regions": dict(
        kind="temperatures", game="domineering", positions=some(*REGIONS), hottest=one(1, 5),
        keep_values=FLAG, columns=one(None, ["birthday", "reduced_form"], {"a": "G.Freeze"}),
    ),
    "scripted": dict(
        kind="temperatures", game="heap.lua", params=grid(heap=some(5, 8, 13)),
        positions=one(None, ["3"], ["7", "3"]),
    ),
    "lookahead": dict(
        kind="lookahead", game="kalah", params=grid(holes=one(2), seeds=some(1, 2)),
        depth=some(1, 2, 3), algorithm=some("minimax", "alpha-beta"), seed=one(1, 2),
        ordering=some("natural", "random"), scope=one("given", "table"),
        keep_positions=one("none", "costly", "all"), judge=one("auto", "always"),
        evaluation=some("stores", "linear", "signature"),
    ),
    "heaps": dict(
        kind="heaps", code=some("0.77", "0.07", "grundy", "4.3"), heap=one(50, 300),
        subtract=one(None, [1, 3, 4]), algorithm=some("sparse-space", "plain"), keep_values=FLAG,
    ),
    "nim": dict(
        kind="heaps", game="heap.lua", params=grid(heap=some(5, 8, 13)), heap=one(None, 6),
    ),
    "learn": dict(
        kind="learn", game="kalah", params=grid(holes=some(2, 3), seeds=one(2)), seed=some(1, 2),
        samples=some(20, 50, 90), model=some("linear", "signature"), held_out=one(10, 40),
        keep_weights=FLAG,
    ),
    "puzzle": dict(
        kind="puzzle", game="sliding-tiles", params=grid(width=some(2, 3), height=one(2)),
        samples=one(2, 5), seed=one(1, 2), algorithm=some("a-star", "retrograde", "ida-star"),
        heuristic=some("manhattan", "patterns"), node_budget=one(None, 20),
    ),
    "retro": dict(
        kind="retro", game="chess", plies=some(1, 2, 3), limit=one(5, 50), keep_histories=FLAG,
        position=some("8/8/8/1r1b4/B7/8/8/3k4", "4k3/8/8/8/8/8/8/5RK1 b - -"),
    ),
    "chance": dict(
        kind="chance", game="two-sided-bear-off",
        params=grid(points=one(3), checkers=some(1, 2, 3)),
        algorithm=some("backward-induction", "expectimax"), keep_table=FLAG,
    ),
    "recurrence": dict(
        kind="recurrence", problem=some("fibonacci", "world-series"), n=some(1, 4, 9),
        algorithm=some("recursion", "memo", "bottom-up"), call_budget=one(None, 50),
    ),
    "mastermind": dict(
        kind="mastermind", pegs=some(2, 3), colours=some(3, 4), seed=one(1, 2), keep_games=FLAG,
        strategy=lambda rng: ["unix", *some("knuth", "unix-average", "entropy")(rng)],
    ),
}
INPUTS = dict(
    a=some(*HOT_GAMES), b=some(*HOT_GAMES), file=some(*HOT_GAMES), stage=some(*HOT_GAMES, most=2),
    gaps=one("1..9", "1..5"), own=one(*EXPRESSIONS), takes=one(2, 3), kalah=some(*KALAH),
)


class RandomStudy:
    def __init__(self, rng):
        self.rng = rng
        self.inputs = {name: draw(rng) for name, draw in INPUTS.items()}
        self.experiments = [
            (sort, {"name": sort} | {key: self.draw(sort, key) for key in keys})
            for sort, keys in SORTS.items()
        ]
        self.names = 0

    def draw(self, sort, key):
        draw = SORTS[sort][key]
        return draw(self.rng) if callable(draw) else draw

    def new_name(self):
        self.names += 1
        return f"new{self.names}"

    def edit(self):
        rng = self.rng
        for sort, keys in self.experiments:
            for key in rng.sample(sorted(SORTS[sort]), rng.randint(0, 3)):
                keys[key] = self.draw(sort, key)
            if rng.random() < 0.2:
                keys["name"] = self.new_name()
        for name in rng.sample(sorted(INPUTS), rng.randint(0, 2)):
            self.inputs[name] = INPUTS[name](rng)
        sort, keys = rng.choice(self.experiments)
        self.experiments.append((sort, copy.deepcopy(keys) | {"name": self.new_name()}))
        rng.shuffle(self.experiments)
        self.experiments.pop()

    def rearrange(self):
        """Changes nothing that is computed."""
        self.rng.shuffle(self.experiments)
        for _, keys in self.experiments:
            keys["name"] = self.new_name()
            for key in ("pool", "parts", "rule", "n", "width", "strategy", "player", "goal"):
                if key in keys:
                    self.rng.shuffle(keys[key])

    def save(self, folder):
        inputs = self.inputs
        pools = dict(
            a=inputs["a"], b=inputs["b"], file={"file": "pool.txt"},
            staged={"table": "stage/lines"},
            fresh={"generate": "gaps", "depth": 2, "gaps": inputs["gaps"], "fresh": True},
        )
        config = [
            "[pools]", *(f"{name} = {toml(pool)}" for name, pool in pools.items()),
            f"[rules]\nown = {toml(inputs['own'])}",
            experiment("sums", "stage", boards=inputs["stage"], keep_lines="all"),
            *(experiment(**{key: value for key, value in keys.items() if value is not None})
              for _, keys in self.experiments),
        ]
        for name, lines in {
            "a.toml": config, "pool.txt": inputs["file"], "kalah.txt": inputs["kalah"],
            "heap.lua": [HEAP % inputs["takes"]],
        }.items():
            (folder / name).write_text("\n".join(lines), encoding="utf-8")
