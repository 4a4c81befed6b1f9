#include <rows/tables.h>

namespace bench {
namespace {

const registration moves([] {
  common_moves(add_from_table);
  thrust_moves(add_from_table);
});

}  // namespace
}  // namespace bench
