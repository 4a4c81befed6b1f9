#include <rows/tables.h>

namespace bench {
namespace {

const registration merges([] {
  common_merges(add_from_table);
  thrust_merges(add_from_table);
});

}  // namespace
}  // namespace bench
