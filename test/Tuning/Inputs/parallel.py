from tuning import command, get_values, read_trials, run, tune, write_script
import os

write_script('%delay = transform.baton.eval "%salt == 109 ? 0 : 20000"\n', salt=range(100, 112))
run(command("--strategy=exhaustive", "--emit-tasks=tasks.jsonl"))
assert len(open("tasks.jsonl").readlines()) == 2 and not read_trials()
run("parallel --will-cite -j2 --pipe -N1 baton worker < tasks.jsonl >> db.jsonl", shell=True,
    env={**os.environ, "HOME": os.getcwd()})
assert sorted(get_values(trial)[0] for trial in read_trials()) == list(range(100, 112))
result = tune("--strategy=exhaustive")
assert result["resumed_trials"] == 12 and result["choices"] == {"salt": 109}, result
