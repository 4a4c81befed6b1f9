#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] { add_sorts("matrix", "u32_pairs", matrix_shapes(), sort_pairs<u32>); });

}  // namespace
}  // namespace bench
