// A product, whose halves go to two results. The inserts are not in the results' order.
!half = tensor<4x8xf32>
!whole = tensor<8x8xf32>
func.func @kernel(%a: !whole, %b: !whole, %c: !whole) -> (!whole, !whole) {
  %product = linalg.matmul ins(%a, %b : !whole, !whole) outs(%c : !whole) -> !whole
  %top = tensor.extract_slice %product[0, 0] [4, 8] [1, 1] : !whole to !half
  %bottom = tensor.extract_slice %product[4, 0] [4, 8] [1, 1] : !whole to !half
  %r:2 = scf.forall (%i) in (1) shared_outs(%first = %a, %second = %b) -> (!whole, !whole) {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %bottom into %second[4, 0] [4, 8] [1, 1] : !half into !whole
      tensor.parallel_insert_slice %top into %first[0, 0] [4, 8] [1, 1] : !half into !whole
    }
  }
  return %r#0, %r#1 : !whole, !whole
}
