// Calls the kernel of compile.mlir. Both C and C++.

#include "kernel.h"

#include <assert.h>
#include <malloc.h>
#include <pthread.h>
#include <stdlib.h>

enum { Rows = 5000, Threads = 4, Calls = 20 };
static float x[Rows * 4];
static int64_t calls;

static void *work(void *unused) {
  const float factor = 1.5F;
  float *result = (float *)malloc(sizeof x);
  for (int call = 0; call < Calls; ++call) {
    scale(x, &factor, &calls, result, Rows);
    for (int i = 0; i < Rows * 4; ++i)
      assert(i % 4 == 3 ? result[i] > 8.15 && result[i] < 8.16
                        : result[i] == 3);
  }
  free(result);
  return unused;
}

int main(void) {
  pthread_t threads[Threads];
  for (int row = 0; row < Rows; ++row)
    x[row * 4 + 1] = 1;
  for (int i = 0; i < Threads; ++i)
    pthread_create(&threads[i], NULL, work, NULL);
  for (int i = 0; i < Threads; ++i)
    pthread_join(threads[i], NULL);
  assert(calls == Threads * Calls);

  struct mallinfo2 before = mallinfo2();
  work(NULL);
  struct mallinfo2 after = mallinfo2();
  assert(after.uordblks + after.hblkhd == before.uordblks + before.hblkhd);
  return 0;
}
