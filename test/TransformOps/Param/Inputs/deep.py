"""Prints one script for each way to nest an expression far too deep."""
N = 20000
for text in ["(" * N + "1" + ")" * N, "[" * N, "-" * N + "1", "not " * N + "1", "1" + "+1" * N, "1" + "[0]" * N,
             "0 ? 0 : " * N + "1", "let " + "x = 1, " * N + "y = 1 in 1", "[1" + " for x in 1" * N + "]"]:
    print("// expected-error @below {{the expression nests more than 200 deep}}")
    print(f'%r = transform.baton.eval "{text}"\n// -----')
