"""Tests the correctness check of `baton run` on the fuzzer's kernels.

`right` expects it to accuse no kernel that Baton scheduled. `mutants` changes one line of the scheduled code, and
expects it to catch each live mutant: one that compiles, and that NumPy's exact results show to be wrong.
"""
import argparse
import collections
import concurrent.futures
import contextlib
import dataclasses
import functools
import itertools
import json
import os
import pathlib
import re
import resource
import shlex
import subprocess
import sys
import tempfile

import fuzz  # First, as it sets up NumPy.
import library
import mutations
import schedules

MUTANTS_PER_SEED = 2
REQUIRED_PERCENT = 99
# In seconds. A mutant that hangs costs both of the first two.
ORACLE_TIMEOUT, MUTANT_TIMEOUT, TIMEOUT = 2, 10, 60
COLUMNS = ["invalid", "equal", "live", "crashed", "caught"]


def execute(command):
    return subprocess.run(command, capture_output=True, text=True, errors="replace")


def run_command(options, case, stem, timeout, *flags):
    return case.write(stem, options.baton, ["run"]) + [
        *case.shape_flags, *flags, "--json", "--time=0", f"--timeout={timeout}"]


def judge(command):
    """The verdict of `baton run`, which is None if it failed otherwise, and its first error."""
    done = execute(command)
    error = re.search(r"error: (.*)", done.stderr, re.IGNORECASE)
    try:
        verdict = json.loads(done.stdout).get("verdict")
    except json.JSONDecodeError:
        verdict = None
    return verdict, (error[1] if error else done.stderr.partition("\n")[0] or f"exit status {done.returncode}")[:300]


def test_right(options, seed):
    """Returns the verdict, and a report if one is due."""
    case = fuzz.draw(options, seed, [])
    with tempfile.TemporaryDirectory() as folder:
        verdict, error = judge(run_command(options, case, f"{folder}/kernel", TIMEOUT))
    if verdict == "right" or verdict == "unknown" and not options.verbose:
        return verdict, None
    command = run_command(options, case, options.folder / str(seed), TIMEOUT)
    return verdict, f"seed {seed}: {verdict or 'failed'}: {error}\n  {shlex.join(command)}"


def signature(text):
    """The entry's types. A script that has bufferized the function has changed them."""
    return re.findall(mutations.TYPE, re.search(r"func\.func @kernel\(.*", text)[0]) if "@kernel(" in text else None


def ask_oracle(options, case, stem):
    """Returns "invalid", "equal", or what is wrong with the kernel."""
    if execute(case.write(stem, options.baton) + [f"--timeout={TIMEOUT}"]).returncode:
        return "invalid"
    failure = library.check(f"{stem}.so", case.kernel, ORACLE_TIMEOUT) or "equal"
    return "invalid" if failure.startswith("not called") else failure


def judge_mutant(options, seed, original, case, mutant, failure, folder):
    """Returns the columns that a live mutant counts in, and a report if it is missed."""
    def write(folder):
        original.write(f"{folder}/{seed}", options.baton)
        return run_command(options, case, f"{folder}/{seed}-{mutant.kind}", MUTANT_TIMEOUT,
                           f"--reference={folder}/{seed}.mlir")
    columns = ["live"] + ["crashed"] * (not failure.startswith("wrong"))
    verdict, error = judge(write(folder))
    if verdict == "wrong":
        return columns + ["caught"], None
    return columns, "\n  ".join([
        f"seed {seed}: missed a mutant of kind {mutant.kind}", f"- {mutant.before.strip()}",
        *(f"+ {line.strip()}" for line in mutant.after.split("\n")), f"oracle: {failure}",
        f"verdict: {verdict or 'failed'}" + f": {error}" * (verdict != "right"), shlex.join(write(options.folder))])


def test_mutants(options, seed):
    """Returns the kind, the columns and the report of each of a seed's mutants."""
    original = fuzz.draw(options, seed, [])
    with tempfile.TemporaryDirectory() as folder:
        text = execute(original.write(f"{folder}/original", options.baton, ["apply", f"--timeout={TIMEOUT}"])).stdout
        if signature(text) != signature(original.payload) or "baton.exported" in text:
            return []
        empty, _ = schedules.user_script(seed, "empty", original.kernel, [])
        scheduled = dataclasses.replace(original, payload=text, script=empty)
        mutants = list(itertools.islice(mutations.draw(seed, text), MUTANTS_PER_SEED))
        cases = [dataclasses.replace(scheduled, payload=mutant.text) for mutant in mutants]
        findings = [ask_oracle(options, case, f"{folder}/mutant") for case in cases]
        # The unmutated text must be right. An equal mutant shows that, and so saves a compile.
        if not mutants or "equal" not in findings and ask_oracle(options, scheduled, f"{folder}/text") != "equal":
            return []
        return [(mutant.kind, [finding], None) if finding in ("invalid", "equal") else
                (mutant.kind, *judge_mutant(options, seed, original, case, mutant, finding, folder))
                for mutant, case, finding in zip(mutants, cases, findings)]


def silence_crashes():
    """Mutants crash by the hundred, and the C library comments on some."""
    resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stderr.fileno())


@contextlib.contextmanager
def in_order(test, options, seeds):
    """The results in the order of the seeds, so that the number of jobs does not change where a run stops."""
    pool = concurrent.futures.ProcessPoolExecutor(options.jobs, initializer=silence_crashes)
    try:
        yield pool.map(functools.partial(test, options), seeds)
    finally:
        pool.shutdown(cancel_futures=True)


def show(report, count, noun):
    if report:
        print(report, flush=True)
    if count % 200 == 0:
        print(f"{count} {noun} so far", file=sys.stderr, flush=True)


def check_right(options):
    verdicts = collections.Counter()
    with in_order(test_right, options, options.seeds or range(options.first, options.first + options.count)) as results:
        for verdict, report in results:
            verdicts[verdict] += 1
            show(report, verdicts.total(), "kernels")
    print(f"{verdicts['right']} verified, {verdicts['unknown']} unknown, {verdicts[None]} failed")
    print(f"{verdicts['wrong']} of {verdicts.total()} right kernels were accused")
    return verdicts["wrong"] + verdicts[None] == 0


def check_mutants(options):
    table = {kind: collections.Counter() for kind in [*mutations.RULES, "all"]}
    total = table["all"]
    # A seed gives about one live mutant. The limit ends a run in which nothing compiles.
    seeds = options.seeds or range(options.first, options.first + 5 * options.count + 20)
    with in_order(test_mutants, options, seeds) as results:
        for kind, columns, report in itertools.chain.from_iterable(results):
            table[kind].update(columns)
            total.update(columns)
            if "live" in columns:
                show(report, total["live"], "live mutants")
                if total["live"] == options.count and not options.seeds:
                    break
    print("Invalid and equal mutants are dropped. A live one counts as crashed also if it hung or wrote out of place.")
    print(f"{'kind':10}" + "".join(f"{column:>9}" for column in COLUMNS))
    for kind, row in table.items():
        print(f"{kind:10}" + "".join(f"{row[column]:9}" for column in COLUMNS))
    is_complete = bool(options.seeds) or total["live"] == options.count
    if not is_complete:
        print(f"{len(seeds)} seeds gave fewer than {options.count} live mutants")
    print(f"{total['caught']} of {total['live']} mutants were caught")
    return is_complete and 100 * total["caught"] >= REQUIRED_PERCENT * total["live"]


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=pathlib.Path, help="where the kernels that are reported are kept")
    parser.add_argument("mode", choices=["mutants", "right"])
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    parser.add_argument("--count", type=int, default=40, help="how many live mutants, or right kernels")
    parser.add_argument("--seeds", type=lambda text: [int(seed) for seed in text.split(",")], metavar="SEED,...",
                        help="these seeds, in place of --first and --count")
    parser.add_argument("--jobs", type=int, default=1)
    parser.add_argument("--baton", default="baton", help="the program to test")
    parser.add_argument("--verbose", action="store_true", help="also report right kernels whose verdict is unknown")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    return not (check_mutants if options.mode == "mutants" else check_right)(options)


if __name__ == "__main__":
    sys.exit(main())
