#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] { add_sorts("matrix", "u64_pairs", matrix_shapes(), sort_pairs<u64>); });

}  // namespace
}  // namespace bench
