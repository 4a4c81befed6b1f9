#include <rows/sort.h>

namespace bench {
namespace {

const registration sorts([] {
  add_sorts("matrix", "u32", matrix_shapes(), sort_keys<u32>);
  add_calls("sort/u32", [](trial& row) { return sort_keys<u32>(row, shape::uniform); });
});

}  // namespace
}  // namespace bench
