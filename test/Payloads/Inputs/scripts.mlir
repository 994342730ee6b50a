// The entry points that the tests of this folder choose from.
!op = !transform.any_op
!value = !transform.any_value
module attributes {transform.with_named_sequence} {
  transform.named_sequence private @baton_cleanup(!op {transform.readonly})

  transform.named_sequence @cleanup(%root: !op {transform.readonly}) {
    transform.include @baton_cleanup failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @promote(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.baton.promote_forall %loops : !op
    transform.yield
  }
  transform.named_sequence @guard(%root: !op {transform.readonly}) {
    %loops = transform.structured.match ops{["scf.forall"]} in %root : (!op) -> !op
    transform.baton.promote_forall %loops {guard} : !op
    %fors = transform.structured.match ops{["scf.for", "affine.for"]} in %root : (!op) -> !op
    transform.baton.promote_for %fors {guard} : !op
    transform.yield
  }
  transform.named_sequence @generalize(%root: !op {transform.readonly}) {
    %maps = transform.structured.match ops{["linalg.map"]} in %root : (!op) -> !op
    %generics = transform.baton.generalize_map %maps : (!op) -> !op
    transform.yield
  }
  transform.named_sequence @cleanup_and_generalize(%root: !op {transform.readonly}) {
    transform.include @baton_cleanup failures(propagate) (%root) : (!op) -> ()
    transform.include @generalize failures(propagate) (%root) : (!op) -> ()
    transform.yield
  }
  transform.named_sequence @drop(%root: !op {transform.readonly}) {
    transform.baton.drop_loop_unit_dims %root : !op
    transform.yield
  }
  transform.named_sequence @patterns(%root: !op {transform.readonly}) {
    transform.apply_patterns to %root {
      transform.apply_patterns.baton.promote_forall
      transform.apply_patterns.baton.generalize_map
      transform.apply_patterns.baton.drop_loop_unit_dims
    } : !op
    transform.yield
  }
  transform.named_sequence @all_patterns(%root: !op {transform.readonly}) {
    transform.apply_patterns to %root {
      transform.apply_patterns.baton.canonicalization
      transform.apply_patterns.baton.promote_forall {guard}
      transform.apply_patterns.baton.promote_for {guard}
      transform.apply_patterns.baton.generalize_map
      transform.apply_patterns.baton.drop_loop_unit_dims
    } : !op
    transform.yield
  }
  transform.named_sequence @flow_of_for(%root: !op {transform.readonly}) {
    %add = transform.structured.match ops{["arith.addf"]} in %root : (!op) -> !op
    %operand = transform.get_operand %add[0] : (!op) -> !value
    %sources = transform.baton.get_sources %operand : (!value) -> !value
    %producers = transform.get_defining_op %sources : (!value) -> !op
    transform.print %producers {name = "sources"} : !op
    %exp = transform.structured.match ops{["math.exp"]} in %root : (!op) -> !op
    %result = transform.get_result %exp[0] : (!op) -> !value
    %sinks = transform.baton.get_sinks %result : (!value) -> !op
    transform.print %sinks {name = "sinks"} : !op
    transform.yield
  }
  transform.named_sequence @flow_of_forall(%root: !op {transform.readonly}) {
    %users = transform.structured.match ops{["tensor.extract_slice", "func.return"]} in %root : (!op) -> !op
    transform.foreach %users : !op {
    ^bb0(%user: !op):
      %operand = transform.get_operand %user[0] : (!op) -> !value
      %sources = transform.baton.get_sources %operand : (!value) -> !value
      %producers = transform.get_defining_op %sources : (!value) -> !op
      transform.print %producers {name = "sources"} : !op
    }
    transform.yield
  }
  transform.named_sequence @parents(%root: !op {transform.readonly}) {
    %adds = transform.structured.match ops{["arith.addi"]} in %root : (!op) -> !op
    %none = transform.baton.get_parent %adds {op_name = "scf.for", allow_empty_results} : (!op) -> !op
    transform.print %none {name = "none"} : !op
    %both = transform.baton.get_parent %adds {op_name = "scf.for", skip_missing} : (!op) -> !op
    transform.print %both {name = "both"} : !op
    transform.yield
  }
}
