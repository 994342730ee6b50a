// An op that is written with Baton's traits and syntax.
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception

include "baton/TransformOps/Base.td"

def CountTripsOp
    : Op<Transform_Dialect, "example.count_trips",
         [DeclareOpInterfaceMethods<TransformOpInterface>, Baton_ReadsPayload,
          Baton_KnownAttributesOnly]> {
  let cppNamespace = "::example";
  let summary = "Gives the trip count of each loop";
  let description = [{
    #### Return modes

    Reads `loops`. Fails silenceably if one of its ops is not a loop with a
    constant trip count.
  }];
  let arguments = (ins TransformHandleTypeInterface:$loops);
  let results = (outs Baton_Integers:$trips);
  let assemblyFormat = "custom<Handle>($loops, type($loops)) attr-dict";
}
