#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] { add_sorts("matrix", "f32", matrix_shapes(), sort_keys<f32>); });

}  // namespace
}  // namespace bench
