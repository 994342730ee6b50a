// Unrolls a loop by half its trip count, with the example's op and Baton's. Try:
//   example-opt unroll.mlir --transform-interpreter
//   baton run unroll.mlir --load-dialect-plugin=build/ExamplePlugin.so
module attributes {transform.with_named_sequence} {
  func.func @sum(%x: tensor<6xf32>) -> f32 {
    %c0 = arith.constant 0 : index
    %c1 = arith.constant 1 : index
    %c6 = arith.constant 6 : index
    %zero = arith.constant 0.0 : f32
    %total = scf.for %i = %c0 to %c6 step %c1 iter_args(%sum = %zero) -> f32 {
      %term = tensor.extract %x[%i] : tensor<6xf32>
      %next = arith.addf %sum, %term : f32
      scf.yield %next : f32
    }
    return %total : f32
  }

  transform.named_sequence @__transform_main(%module: !transform.any_op {transform.readonly}) {
    %loop = transform.structured.match ops{["scf.for"]} in %module : (!transform.any_op) -> !transform.any_op
    %trips = transform.example.count_trips %loop
    transform.baton.bind factor = "%trips / 2" {
      transform.loop.unroll %loop {factor = 1} : !transform.any_op
    }
    transform.yield
  }
}
