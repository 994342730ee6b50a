// On a CPU without instructions for them, 16-bit floats still need only libc and
// libm, and convert as NumPy does.

// REQUIRES: x86
// RUN: baton compile %s %unscheduled --cpu=x86-64 -o %t.so
// RUN: %python %S/Inputs/halves.py %t.so

func.func @convert(%single: tensor<?xf32>, %double: tensor<?xf64>, %half: tensor<?xf16>)
    -> (tensor<?xf16>, tensor<?xf16>, tensor<?xbf16>, tensor<?xf32>) {
  %a = arith.truncf %single : tensor<?xf32> to tensor<?xf16>
  %b = arith.truncf %double : tensor<?xf64> to tensor<?xf16>
  %c = arith.truncf %single : tensor<?xf32> to tensor<?xbf16>
  %d = arith.extf %half : tensor<?xf16> to tensor<?xf32>
  return %a, %b, %c, %d : tensor<?xf16>, tensor<?xf16>, tensor<?xbf16>, tensor<?xf32>
}
