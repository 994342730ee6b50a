from tuning import command, get_values, read_trials, run, tune, write_script
import json

# The options of b depend on a, c is met only for some a, and a constraint ends some runs early.
write_script('''%a = transform.baton.choose "a" from "[1, 2, 3]" default 2
%b = transform.baton.choose "b" from "range(%a, 2 * %a)" default %a
transform.baton.require "%b != 4"
%salt = transform.baton.if "%a != 2" -> !transform.param<i64> {
  %c = transform.baton.choose "c" from "[0, 1]" default 0
  transform.yield %c : !transform.param<i64>
} else {
  transform.yield %b : !transform.param<i64>
}
''')
POINTS = [(1, 1, 0), (1, 1, 1), (2, 2), (2, 3), (3, 3, 0), (3, 3, 1), (3, 4), (3, 5, 0), (3, 5, 1)]
for strategy in ("exhaustive", "random", "model"):
    outcomes = tune(f"--strategy={strategy}", "--trials=100", db=strategy)["outcomes"]
    points = [get_values(trial) for trial in read_trials(strategy)]
    assert points[0] == (2, 2) and sorted(points) == POINTS, points
    # Eight points give four codes, and each is timed once.
    assert outcomes["duplicate"] == 4 and outcomes["pruned"] == 1, outcomes

# The same command has nothing left to do.
before = open("model").read()
assert tune("--trials=100", db="model")["resumed_trials"] == 9 and open("model").read() == before

# A seed repeats its search, in one run or in two, and another seed does not.
write_script(salt=range(100, 140))
for db, seed, steps in ("once", 1, [5]), ("twice", 1, [2, 5]), ("other", 2, [5]):
    for trials in steps:
        assert tune("--strategy=random", f"--seed={seed}", f"--trials={trials}", db=db)["trials"] == trials
once, twice, other = ([get_values(trial) for trial in read_trials(db)] for db in ("once", "twice", "other"))
assert once == twice != other, (once, twice, other)

# A budget ends a search that could go on for days, and always leaves time for the default.
write_script(salt=range(100, 1100), delay=range(1000))
assert json.loads(run(command("--budget=1ms", db="short")).stdout)["trials"] == 1
assert tune("--budget=1s", "--set=salt=107", db="short")["resumed_trials"] == 0
assert "salt = 107" in open("best.mlir").read()
