#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] { add_sorts("matrix", "f64", matrix_shapes(), sort_keys<f64>); });

}  // namespace
}  // namespace bench
