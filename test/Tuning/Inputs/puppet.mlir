// Copies its argument. A script may set the tagged constants, to make it slow,
// to give it other code, or to make it misbehave.
func.func private @usleep(i32) -> i32
func.func private @malloc(i64) -> !llvm.ptr

func.func @puppet(%in: memref<5xf32>, %out: memref<5xf32>) {
  %delay = arith.constant {test.delay} 0 : i64
  %salt = arith.constant {test.salt} 0 : i64
  %fault = arith.constant {test.fault} 0 : i64
  %c0 = arith.constant 0 : index
  %zero = arith.constant 0 : i64
  linalg.copy ins(%in : memref<5xf32>) outs(%out : memref<5xf32>)
  %total = arith.addi %delay, %salt : i64
  %sleeps = arith.cmpi ne, %total, %zero : i64
  scf.if %sleeps {
    %microseconds = arith.trunci %total : i64 to i32
    %status = func.call @usleep(%microseconds) : (i32) -> i32
  }
  %case = arith.index_cast %fault : i64 to index
  scf.index_switch %case
  case 1 { // One wrong element.
    %wrong = arith.constant 9.0 : f32
    memref.store %wrong, %out[%c0] : memref<5xf32>
    scf.yield
  }
  case 2 { // A crash.
    "llvm.intr.trap"() : () -> ()
    scf.yield
  }
  case 3 { // A hang.
    %long = arith.constant 1000000000 : i32
    %status = func.call @usleep(%long) : (i32) -> i32
    scf.yield
  }
  case 4 { // An overrun, with the right result.
    %value = memref.load %in[%c0] : memref<5xf32>
    %base = memref.extract_aligned_pointer_as_index %out : memref<5xf32> -> index
    %address = arith.index_cast %base : index to i64
    %start = llvm.inttoptr %address : i64 to !llvm.ptr
    %past = llvm.getelementptr %start[5] : (!llvm.ptr) -> !llvm.ptr, f32
    llvm.store volatile %value, %past : f32, !llvm.ptr
    scf.yield
  }
  case 5 { // A gigabyte.
    %size = arith.constant 1000000000 : i64
    %memory = func.call @malloc(%size) : (i64) -> !llvm.ptr
    llvm.store volatile %size, %memory : i64, !llvm.ptr
    scf.yield
  }
  case 6 { // A busy loop without end.
    %one = arith.constant 1 : i64
    %cell = llvm.alloca %one x i1 : (i64) -> !llvm.ptr
    %true = arith.constant true
    llvm.store volatile %true, %cell : i1, !llvm.ptr
    scf.while : () -> () {
      %again = llvm.load volatile %cell : !llvm.ptr -> i1
      scf.condition(%again)
    } do {
      scf.yield
    }
    scf.yield
  }
  default {
  }
  return
}
