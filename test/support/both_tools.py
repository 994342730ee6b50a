import lit.formats
import lit.TestRunner


class BothTools(lit.formats.ShTest):
    """Runs a test that says %opt twice: with baton-opt, then with stock mlir-opt and the plugin."""

    def __init__(self, stock_opt):
        super().__init__(execute_external=True)
        self.stock_opt = stock_opt

    def execute(self, test, lit_config):
        with open(test.getSourcePath(), encoding="utf-8", errors="replace") as source:
            tools = ["baton-opt", self.stock_opt] if "%opt " in source.read() else ["baton-opt"]
        for tool in tools:
            result = lit.TestRunner.executeShTest(test, lit_config, True, [("%opt ", tool + " ")])
            if result.code.isFailure:
                break
        return result
