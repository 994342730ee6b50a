"""payloads.py PAYLOADS FOLDER RUNNER...: runs each payload that can be, after each lowering."""
import subprocess
import sys
from pathlib import Path

# These are for a GPU or for scalable vectors, call out, or take what C cannot pass.
UNRUNNABLE = {"forall_mapping_in_launch", "vec_for_scalable_unit", "vec_while", "map_memref_0d_strided",
              "vec_masked_read", "vec_two_result_elementwise"}


def script(body):
    path = Path(sys.argv[2], f"{len(body)}.mlir")
    path.write_text(f"""module attributes {{transform.with_named_sequence}} {{
      transform.named_sequence @__transform_main(%m: !transform.any_op {{transform.readonly}}) {{
        {body}
        transform.yield
      }}
    }}""")
    return path


def pipe(text, *command):
    return subprocess.run(command, input=text, stdout=subprocess.PIPE, text=True, check=True).stdout


lowerings = [script(f"transform.include @{name} failures(propagate) (%m) : (!transform.any_op) -> ()")
             for name in ("baton_lower", "baton_lower_reference")]
payloads = [path for path in sorted(Path(sys.argv[1]).glob("*.mlir")) if path.stem not in UNRUNNABLE]
assert len(payloads) > 30
faults = 0
for path in payloads:
    text = path.read_text()
    try:
        if "@main(" not in text:
            pipe("", "baton", "run", path, "-s", script(""), "--time=0")
            continue
        text = text.replace("func.func @", "func.func private @").replace("private @main(", "@main(")
        for lowering in lowerings:
            printed = pipe(pipe(text, "baton", "apply", "-", "-s", lowering), *sys.argv[3:])
            pipe(printed, "FileCheck", path, "--check-prefix=PRINTS", "--match-full-lines")
    except subprocess.CalledProcessError as error:
        print(path.name, error)
        faults += 1
sys.exit(faults)
