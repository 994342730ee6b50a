// Rewrites linalg.map as linalg.generic.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

#include "baton/Transforms/GeneralizeMap.h"
#include "mlir/Dialect/Linalg/IR/Linalg.h"

using namespace mlir;

linalg::GenericOp baton::generalizeMap(RewriterBase &rewriter,
                                       linalg::MapOp map) {
  rewriter.setInsertionPoint(map);
  auto generic = linalg::GenericOp::create(
      rewriter, map.getLoc(), map->getResultTypes(), map.getInputs(),
      ValueRange(map.getInit()), map.getIndexingMapsArray(),
      map.getIteratorTypesArray());
  generic->setDiscardableAttrs(map->getDiscardableAttrDictionary());
  rewriter.inlineRegionBefore(map.getMapper(), generic.getRegion(),
                              generic.getRegion().end());
  rewriter.replaceOp(map, generic);
  return generic;
}

void baton::populateGeneralizeMapPatterns(RewritePatternSet &patterns) {
  patterns.add(+[](linalg::MapOp map, PatternRewriter &rewriter) {
    generalizeMap(rewriter, map);
    return success();
  });
}
