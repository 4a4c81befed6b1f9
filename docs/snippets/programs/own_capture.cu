#include <impulse/deferred.h>
#include <impulse/device_vector.h>
#include <impulse/reduce.h>

#include <stdexcept>

namespace {

void check(cudaError_t status) {
  if (status != cudaSuccess) throw std::runtime_error(cudaGetErrorString(status));
}

}  // namespace

int main() {
  impulse::device_vector<int> numbers{1, 2, 3}, total(1);
  const impulse::stream stream;

  // --8<-- [start:own_capture]
  auto policy = impulse::par_nosync.on(stream);
  cudaGraph_t graph;
  check(cudaStreamBeginCapture(stream, cudaStreamCaptureModeGlobal));
  auto sum = impulse::reduce(policy, numbers.begin(), numbers.end());
  impulse::store(policy, sum, total.begin());  // how a result leaves the graph
  check(cudaStreamEndCapture(stream, &graph));

  cudaGraphExec_t runnable;
  check(cudaGraphInstantiate(&runnable, graph));
  check(cudaGraphLaunch(runnable, stream));
  // --8<-- [end:own_capture]

  const int result = total.front();
  check(cudaGraphExecDestroy(runnable));
  check(cudaGraphDestroy(graph));
  return result == 6 ? 0 : 1;
}
