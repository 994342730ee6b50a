"""Tunes on a Slurm cluster of three nodes, which this test starts on loopback and stops again."""
from tuning import command, get_values, kill, read_trials, run, start, wait_until, write_script
import contextlib
import getpass
import json
import os
import signal
import socket
import subprocess
import tempfile
from pathlib import Path

ADDRESS = socket.gethostbyname(socket.gethostname())
assert ADDRESS.startswith("127.")
NODES = ["odd", "one", "two"]


def find_ports(count):
    with contextlib.ExitStack() as stack:
        return [stack.enter_context(socket.create_server((ADDRESS, 0))).getsockname()[1] for _ in range(count)]


@contextlib.contextmanager
def cluster():
    # A socket's path must be short, which the test's own folder may not be.
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        port, *ports = find_ports(1 + len(NODES))
        host, user = socket.gethostname().partition(".")[0], getpass.getuser()
        settings = [
            "ClusterName=test", f"SlurmctldHost={host}({ADDRESS})", f"SlurmctldPort={port}", f"SlurmUser={user}",
            f"SlurmdUser={user}", "AuthType=auth/none", "CredType=cred/none", "ProctrackType=proctrack/linuxproc",
            "TaskPlugin=task/none", "MpiDefault=none", "ReturnToService=2", "KillWait=1", "MailProg=/bin/true",
            "CommunicationParameters=NoCtldInAddrAny,NoInAddrAny", "SlurmdParameters=config_overrides",
            f"StateSaveLocation={folder}/state", f"SlurmctldPidFile={folder}/pid", f"SlurmdSpoolDir={folder}/%n",
            f"SlurmdPidFile={folder}/%n.pid", f"SlurmctldLogFile={os.getcwd()}/controller.log",
            f"SlurmdLogFile={os.getcwd()}/%n.log",
            *(f"NodeName={node} NodeHostname={host} NodeAddr={ADDRESS} Port={own} CPUs=1"
              for node, own in zip(NODES, ports)),
            "PartitionName=like Nodes=one,two", "PartitionName=mixed Nodes=odd,one"]
        os.environ["SLURM_CONF"] = f"{folder}/slurm.conf"
        Path(os.environ["SLURM_CONF"]).write_text("\n".join(settings) + "\n")
        for daemon in (["slurmctld", "-D", "-i"], *(["slurmd", "-D", "-N", node] for node in NODES)):
            process = stack.enter_context(subprocess.Popen(daemon, stderr=subprocess.DEVNULL))
            stack.callback(process.terminate)
        stack.callback(cancel_jobs)
        wait_until(lambda: ask("sinfo", "-hN", "-o%T") == ["idle"] * 4, "the nodes are up")
        yield


def ask(*words):
    return subprocess.run(words, capture_output=True, text=True).stdout.split()


def wait_for_empty_queue():
    wait_until(lambda: not ask("squeue", "-h"), "no job is left")


def cancel_jobs():
    for job in ask("squeue", "-h", "-o%i"):
        ask("scancel", job)
    wait_for_empty_queue()


with cluster():
    # A job that is cancelled in the middle of its task loses no trial.
    write_script('%delay = transform.baton.eval "%salt == 109 ? 0 : 100000"\n', salt=range(100, 112))
    with open("log", "w") as log:
        tuner = start("--slurm", "--partition=like", "--jobs=2", "--strategy=exhaustive", stderr=log)
    wait_until(read_trials, "there is a trial")
    for job in ask("squeue", "-h", "-o%i"):
        run(["scancel", "--signal=KILL", job])
    result = json.loads(tuner.communicate()[0])
    assert tuner.returncode == 0 and "a Slurm job was lost" in Path("log").read_text()
    assert sorted(get_values(trial)[0] for trial in read_trials()) == list(range(100, 112))
    assert result["choices"] == {"salt": 109} and result["speedup"] > 1, result
    wait_for_empty_queue()
    # They are this machine's trials too.
    assert json.loads(run(command("--strategy=exhaustive")).stdout)["resumed_trials"] == 12

    # The first node claims another CPU, and is left out.
    Path("disguise").write_text("""#!/bin/sh
[ "$SLURMD_NODENAME" = odd ] || exec baton "$@"
baton "$@" | sed -u 's/"machine":"/&other-/'
""")
    Path("disguise").chmod(0o755)
    done = run(command("--slurm", "--partition=mixed", "--worker-baton=./disguise", "--trials=1", db="mixed"))
    assert "leaving out the node 'odd'" in done.stderr and "other-" not in Path("mixed").read_text(), done

    # No job outlives its tuner, whether it runs or waits.
    write_script(fault=[0, 3])
    for number in signal.SIGKILL, signal.SIGINT:
        os.remove("db.jsonl")
        tuner = start("--slurm", "--partition=like", "--jobs=3")
        wait_until(read_trials, "there is a trial")
        kill(tuner, number)
        wait_for_empty_queue()

    assert "giving up on Slurm" in run(command("--slurm", "--partition=none"), status=1).stderr
