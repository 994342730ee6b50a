"""Edits a script through baton-lsp-server, as an editor would."""
import json
import subprocess

SCRIPT = """\
transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
  %rows = transform.baton.eval "2 * 3"
  transform.baton.require "%rows < 8"
  transform.include @baton_cleanup failures(propagate) (%module) : (!transform.any_op) -> ()
  transform.yield
}
"""
DOCUMENT = {"uri": "file:///script.mlir"}

server = subprocess.Popen(["baton-lsp-server", "--log=error"], stdin=subprocess.PIPE, stdout=subprocess.PIPE)


def send(method, params, **fields):
    body = json.dumps({"jsonrpc": "2.0", "method": method, "params": params, **fields}).encode()
    server.stdin.write(b"Content-Length: %d\r\n\r\n%s" % (len(body), body))
    server.stdin.flush()


def receive():
    length = int(server.stdout.readline().split(b":")[1])
    server.stdout.readline()
    return json.loads(server.stdout.read(length))


def ask(method, params):
    send(method, params, id=1)
    return receive()["result"]


def ask_at(method, line, column):
    return ask("textDocument/" + method, {"textDocument": DOCUMENT, "position": {"line": line, "character": column}})


def problems():
    return [(problem["range"]["start"]["line"], problem["message"]) for problem in receive()["params"]["diagnostics"]]


def edit(text):
    send("textDocument/didChange", {"textDocument": {**DOCUMENT, "version": 2}, "contentChanges": [{"text": text}]})
    return problems()


assert ask("initialize", {"capabilities": {}})["capabilities"]["hoverProvider"]
send("textDocument/didOpen", {"textDocument": {**DOCUMENT, "languageId": "mlir", "version": 1, "text": SCRIPT}})
assert problems() == []
assert "transform.baton.eval" in ask_at("hover", 1, 15)["contents"]["value"]
assert ask_at("definition", 3, 58)[0]["range"]["start"]["line"] == 0

[(line, message)] = edit(SCRIPT.replace("baton_cleanup", "baton_claenup"))
assert line == 3 and "did you mean '@baton_cleanup'?" in message
assert ask_at("hover", 1, 15)

[(line, message)] = edit(SCRIPT.replace("2 * 3", "2 *"))
assert line == 1

[(line, message)] = edit(SCRIPT + "func.func @kernel() -> i32 {\n  return\n}\n")
assert line == 7 and "func.return" in message

[(line, message)] = edit("module {" * 100000)
assert "nests more than" in message

edit(SCRIPT.replace("transform.baton.require", "transform.\n"))
assert "baton.require" in [item["label"] for item in ask_at("completion", 2, 12)["items"]]

ask("shutdown", None)
send("exit", None)
assert server.wait() == 0
