#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] { add_sorts("matrix", "u64", matrix_shapes(), sort_keys<u64>); });

}  // namespace
}  // namespace bench
