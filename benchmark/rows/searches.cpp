#include <rows/tables.h>

namespace bench {
namespace {

const registration searches([] {
  common_searches(add_from_table);
  thrust_searches(add_from_table);
});

}  // namespace
}  // namespace bench
