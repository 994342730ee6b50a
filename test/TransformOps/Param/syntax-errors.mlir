// RUN: %opt %s --split-input-file --verify-diagnostics

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected a value before the expression ends}}
  %x = transform.baton.eval "1 +"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected ')', found ']'}}
  %x = transform.baton.eval "(1]"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected an operator, found '%2'; a remainder is written 'a % b'}}
  %x = transform.baton.eval "7 %2"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected a value, found 'é'}}
  %x = transform.baton.eval "é"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unknown name 'rows'; a param is written '%rows'}}
  %x = transform.baton.eval "rows"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unknown name 'i'}}
  %x = transform.baton.eval "[i for i in [1]] + i"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unknown function 'celdiv'; there are abs,}}
  %x = transform.baton.eval "celdiv(4, 2)"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'range' takes at most 3 arguments, not 4}}
  %x = transform.baton.eval "range(1, 2, 3, 4)"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{comparisons do not chain}}
  %x = transform.baton.eval "1 < 2 < 3"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'9223372036854775808' is not a 64-bit decimal integer}}
  %x = transform.baton.eval "9223372036854775808"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{use of undeclared SSA value name}}
  %x = transform.baton.eval "%missing + 1"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{the result number is too large}}
  %x = transform.baton.eval "%op#4000000000"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected a param, an integer, or an expression in quotes}}
  %x = transform.baton.eval [1]
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{the expression does not use this param}}
  %x = transform.baton.eval 1 typed(%op : !transform.any_param)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{"%a" names 1 params, but is given 0}}
  "transform.baton.require"() <{condition = "%a"}> : () -> ()
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{in "1 1": expected an operator}}
  "transform.baton.require"() <{condition = "1 1"}> : () -> ()
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'transform.baton.if' needs this to yield ('!transform.any_op')}}
  %x = transform.baton.if 1 -> !transform.any_op {}
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'arith.constant' is not a transform op}}
  transform.baton.if 1 { %c = arith.constant 1 : i32 }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'transform.loop.unroll' has no attribute 'facter' to bind; did you mean 'factor'?}}
  transform.baton.bind facter = 2 { transform.loop.unroll %op {factor = 1} : !transform.any_op }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'factor' is bound twice}}
  transform.baton.bind factor = 2, factor = 3 { transform.loop.unroll %op {factor = 1} : !transform.any_op }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{expected an op to bind}}
  transform.baton.bind factor = 2 {}
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{must hold exactly one op to bind}}
  transform.baton.bind factor = 2 { transform.yield }
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unknown query 'extent'; did you mean 'extents'?}}
  %x = transform.baton.query extent of %op
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'l1' takes no operand number}}
  %x = transform.baton.query l1(0)
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'lanes' needs a payload op}}
  %x = transform.baton.query lanes
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{a choice's name consists of}}
  %x = transform.baton.choose "a@b" from 1 default 1
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{the value of "k" must be a 64-bit integer}}
  transform.baton.fix_choices {k = "4"}
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{unknown kind of op 'matmul'; there are linalg,}}
  %x = transform.baton.filter %op is "matmul"
}

// -----

transform.sequence failures(propagate) {
^bb0(%op: !transform.any_op):
  // expected-error @below {{'transform.loop.unroll' is not a match op}}
  %x = transform.baton.filter %op if { ^bb0(%one: !transform.any_op): transform.loop.unroll %one {factor = 2} : !transform.any_op }
}
